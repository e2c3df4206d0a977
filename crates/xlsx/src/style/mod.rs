//! The style sheet and the theme. Calculation needs only number formats, so the rest is read when
//! it is first asked for.

pub(crate) mod markup;
pub(crate) mod read;
pub(crate) mod theme;
mod write;

use std::sync::Arc;

use cellwise_model::Model;
use cellwise_model::style::{Differential, NamedStyle, Style, StylePool, StyleSheet, Theme};

use crate::transaction::{PartKind, Transaction};
use crate::xml::{DECLARATION, Markup};
use crate::{Error, Package};

impl Package {
    /// Reads the styles that the file holds, and adds those that the model has derived from them.
    pub fn style_sheet(&self, model: &Model) -> Result<StyleSheet, Error> {
        let package = self.flushed()?;
        let mut sheet = match package.workbook_related("styles") {
            Some(part) => read::style_sheet(package.parts().document(part)?.root()),
            None => StyleSheet::default(),
        };
        if let Some(part) = package.workbook_related("theme") {
            sheet.theme = theme::read(package.parts().document(part)?.root());
        }
        sheet.add_derived(model);
        Ok(sheet)
    }

    /// The same, kept from one edit to the next.
    pub fn style_pool(&mut self, model: &Model) -> Result<&StylePool, Error> {
        let pool = match Arc::make_mut(&mut self.0).cache.styles.take() {
            Some(pool) => pool,
            None => StylePool::new(self.style_sheet(model)?).into(),
        };
        let pool = Arc::make_mut(&mut self.0).cache.styles.insert(pool);
        pool.catch_up(model);
        Ok(pool)
    }

    /// Adds a named style, and gives its position among them.
    pub fn add_named_style(&mut self, name: &str, style: &Style) -> Result<usize, Error> {
        self.transact(|all| {
            let part = all.provide_styles()?;
            let named =
                NamedStyle { name: name.into(), style: style.clone(), ..NamedStyle::default() };
            all.change_part(&part, |part| write::add_named(part, &[named]))
        })
    }

    /// Gives a new package these styles in place of its default one, and their theme.
    pub fn set_style_sheet(&mut self, sheet: &StyleSheet) -> Result<(), Error> {
        self.transact(|all| {
            let part = all.provide_styles()?;
            let skeleton = write::skeleton(sheet, all.namespaces().main);
            all.parts.put(&part, format!("{DECLARATION}{skeleton}"));
            all.change_part(&part, |part| {
                write::add_named(part, &sheet.named)?;
                write::add_styles(part, sheet.styles.iter().map(|style| (0, style)))
            })?;
            all.provide_theme(&sheet.theme)
        })
    }

    /// Without a theme, other programs have no colours for its roles.
    pub fn provide_theme(&mut self) -> Result<(), Error> {
        match self.workbook_related("theme") {
            Some(_) => Ok(()),
            None => self.transact(|all| all.provide_theme(&Theme::default())),
        }
    }
}

impl Transaction<'_> {
    pub fn provide_theme(&mut self, theme: &Theme) -> Result<(), Error> {
        let namespace = format!("{}/main", self.namespaces().drawing);
        self.provide(PartKind::THEME, || theme::markup(theme, &namespace)).map(drop)
    }

    /// The number of each, once those that the style sheet lacks are added.
    pub fn add_differentials(&mut self, styles: &[&Differential]) -> Result<Vec<usize>, Error> {
        let part = self.provide_styles()?;
        self.change_part(&part, |part| write::add_differentials(part, styles))
    }

    /// Appends the styles that a model has derived from the file's.
    pub fn add_derived_styles(&mut self, model: &Model) -> Result<(), Error> {
        if model.derived_styles.is_empty() {
            return Ok(());
        }
        let part = self.provide_styles()?;
        self.change_part(&part, |part| {
            let mut sheet = read::style_sheet(part.root());
            let known = read::items(part.root(), "cellXfs").count();
            sheet.add_derived(model);
            // A file without cell styles still has a style 0.
            let first = sheet.styles.len() - model.derived_styles.len();
            let bases =
                (known..first).map(|_| 0).chain(model.derived_styles.iter().map(|it| it.base));
            write::add_styles(part, bases.zip(&sheet.styles[known..]))
        })
    }

    fn provide_styles(&mut self) -> Result<String, Error> {
        let namespace = self.namespaces().main;
        let empty = || -> Markup { write::skeleton(&StyleSheet::default(), namespace) };
        self.provide(PartKind::STYLES, empty)
    }
}
