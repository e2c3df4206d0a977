//! What a sheet holds besides cells and drawings. Each file reads one feature from the XML, and
//! changes it with all other bytes kept.

mod carve;
mod conditional;
mod hyperlinks;
mod note_boxes;
mod notes;
pub(crate) mod page;
mod queue;
mod tables;
pub(crate) mod validations;
mod view;
mod workbook;

use cellwise_base::{Area, SheetId};
use cellwise_model::Model;
use cellwise_model::features::{Features, Hyperlink, PageSetup, View};
use cellwise_model::style::StyleSheet;
use cellwise_syntax::Axis;

pub(crate) use self::queue::Queue;
use crate::xml::{Element, element};
use crate::{Error, Package};

impl Package {
    /// Reads what a sheet holds besides cells and drawings.
    pub fn features(&self, sheet: SheetId, styles: &StyleSheet) -> Result<Features, Error> {
        let Some(part) = self.sheet_part(sheet) else { return Ok(Features::default()) };
        let package = self.flushed()?;
        let parts = package.parts();
        let frame = parts.document(&part.name)?;
        let relationships = parts.relationships(&part.name)?;
        let root = frame.root();
        let mut features = Features {
            view: view::read(root),
            page: page::read(root),
            conditional_formats: conditional::read(root, sheet, &styles.differentials),
            validations: validations::read(root, sheet),
            hyperlinks: hyperlinks::read(root, sheet, &relationships),
            filter: tables::filter(root, sheet),
            protected: root.child("sheetProtection").is_some_and(|it| it.flag("sheet")),
            ..Features::default()
        };
        for part in parts.targets(&relationships, "comments") {
            features.notes.extend(notes::read(parts.document(part)?.root(), sheet));
        }
        for part in parts.targets(&relationships, "table") {
            features.tables.push(tables::design(parts.document(part)?.root(), sheet));
        }
        for part in parts.targets(&relationships, "pivotTable") {
            features.pivots.extend(tables::pivot_design(parts.document(part)?.root()));
        }
        Ok(features)
    }

    /// Gives a sheet that has none of them all these features. Its tables are those of `model`.
    pub fn set_features(
        &mut self,
        model: &Model,
        sheet: SheetId,
        all: &Features,
    ) -> Result<(), Error> {
        self.change_view(sheet, |view| view.clone_from(&all.view))?;
        self.set_page_setup(sheet, &all.page)?;
        self.set_filter(sheet, all.filter.as_ref().map(|filter| filter.area))?;
        self.protect(sheet, all.protected)?;
        for design in &all.tables {
            if let Some(table) = model.tables.iter().find(|table| table.name == design.name) {
                self.add_table(table, design, &tables::calculated(model, table))?;
            }
        }
        all.conditional_formats.iter().for_each(|it| self.add_conditional_format(it.clone()));
        all.validations.iter().for_each(|rule| self.add_validation(rule.clone()));
        all.hyperlinks.iter().for_each(|link| self.set_hyperlink(link.area, Some(link.clone())));
        all.notes.iter().try_for_each(|note| self.set_note(note.cell, Some(note.clone())))
    }

    pub fn change_view(
        &mut self,
        sheet: SheetId,
        change: impl FnOnce(&mut View),
    ) -> Result<(), Error> {
        let mut view = self.read_sheet(sheet, view::read)?;
        change(&mut view);
        self.transact(|all| all.change_sheet(sheet, |it| view::write(it, &view)))
    }

    pub fn page_setup(&self, sheet: SheetId) -> Result<PageSetup, Error> {
        self.read_sheet(sheet, page::read)
    }

    pub fn set_page_setup(&mut self, sheet: SheetId, page: &PageSetup) -> Result<(), Error> {
        self.transact(|all| all.change_sheet(sheet, |it| page::write(it, page)))
    }

    /// The cells of a sheet's own filter.
    pub fn filter(&self, sheet: SheetId) -> Result<Option<Area>, Error> {
        self.read_sheet(sheet, |root| tables::filter(root, sheet).map(|filter| filter.area))
    }

    pub fn hyperlinks(&self, sheet: SheetId) -> Result<Vec<Hyperlink>, Error> {
        self.features(sheet, &StyleSheet::default()).map(|all| all.hyperlinks)
    }

    /// Protects a sheet without a password, or lifts its protection.
    pub fn protect(&mut self, sheet: SheetId, protected: bool) -> Result<(), Error> {
        let is_protected =
            |root: Element| root.child("sheetProtection").is_some_and(|it| it.flag("sheet"));
        if self.read_sheet(sheet, is_protected)? == protected {
            return Ok(());
        }
        let all = ["sheet", "objects", "scenarios"].into_iter();
        let protection = all.fold(element("sheetProtection"), |it, part| it.attr(part, 1));
        let protection = protected.then_some(protection);
        self.transact(|all| {
            all.change_sheet(sheet, |it| it.put(&[], "sheetProtection", protection))
        })
    }

    /// Excel leaves room for the buttons of so many levels of groups.
    pub fn set_outline_level(
        &mut self,
        sheet: SheetId,
        axis: Axis,
        level: u8,
    ) -> Result<(), Error> {
        const FORMAT: &[&str] = &["sheetFormatPr"];
        let name = if axis == Axis::Rows { "outlineLevelRow" } else { "outlineLevelCol" };
        self.transact(|all| {
            all.change_sheet(sheet, |worksheet| {
                if worksheet.find(FORMAT).is_none() {
                    worksheet.set(FORMAT, "defaultRowHeight", Some(15))?;
                }
                worksheet.set(FORMAT, name, Some(level))
            })
        })
    }

    /// Reads the frame of a worksheet, for what is never queued.
    fn read_sheet<T: Default>(
        &self,
        sheet: SheetId,
        read: impl FnOnce(Element) -> T,
    ) -> Result<T, Error> {
        let Some(part) = self.sheet_part(sheet) else { return Ok(T::default()) };
        Ok(read(self.parts().document(&part.name)?.root()))
    }
}

/// The cells of a rule, which an extension gives in a child.
fn areas(rule: Element, sheet: SheetId) -> Vec<Area> {
    let list = rule.attribute("sqref").or_else(|| Some(rule.child("sqref")?.text()));
    let area = |text| Area::parse(sheet, text).or_else(|| whole_lines(sheet, text));
    list.as_deref().unwrap_or_default().split_whitespace().filter_map(area).collect()
}

/// Libraries write `A:A` where Excel writes `A1:A1048576`.
fn whole_lines(sheet: SheetId, text: &str) -> Option<Area> {
    let (first, last) = text.split_once(':')?;
    Area::parse(sheet, &format!("{first}1:{last}1048576"))
        .filter(|area| area.top == 0)
        .or_else(|| Area::parse(sheet, &format!("A{first}:XFD{last}")))
}

/// The items of a list that an extension of the worksheet holds.
fn extended<'a>(worksheet: Element<'a>, list: &'a str) -> impl Iterator<Item = Element<'a>> {
    worksheet.list("extLst").flat_map(move |extension| extension.list(list))
}
