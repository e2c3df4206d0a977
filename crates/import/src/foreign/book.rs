//! All that a reader makes of a file.

use std::collections::BTreeSet;

use cellwise_base::{Area, Cells, SheetId};
use cellwise_model::style::{Style, StyleSheet};
use cellwise_model::{Document, Link, Model, Sheet, SheetKind, StyleFacts};
pub use cellwise_xlsx::Macros;
use cellwise_xlsx::{Furnishings, Package, SheetFurnishings};
use foldhash::HashMap;

use super::fault::{Fault, Result};
use super::sheet::SheetDraft;
use crate::{FileKind, Imported};

/// A workbook in no file format.
#[derive(Default)]
pub struct BookDraft {
    pub model: Model,
    /// The constants of each of the model's sheets.
    pub values: Vec<Cells>,
    pub styles: StyleSheet,
    /// For each of the workbook's own sheets, which come first.
    pub sheets: Vec<SheetFurnishings>,
    pub macros: Option<Macros>,
    pub left_out: LeftOut,
    /// The old and new name of each sheet whose name an xlsx does not allow.
    pub renamed: Vec<(String, String)>,
}

/// What a file holds and its document does not, in the user's words.
#[derive(Clone, Default)]
pub struct LeftOut(pub BTreeSet<String>);

impl LeftOut {
    pub const CHARTS: &str = "charts";
    pub const PIVOT_TABLES: &str = "the definitions of pivot tables";
    pub const PICTURES: &str = "some pictures";
    pub const SHAPES: &str = "shapes and controls";
    pub const RICH_TEXT: &str = "fonts that change within a cell";
    pub const CRITERIA: &str = "the criteria of filters";
    pub const CONDITIONAL_FORMATS: &str = "some conditional formats";
    pub const VALIDATIONS: &str = "some validations";
    pub const QUERIES: &str = "queries";
    pub const SCENARIOS: &str = "scenarios";
    pub const SPARKLINES: &str = "sparklines";
    pub const SHEET_PASSWORDS: &str = "the passwords of protected sheets";
    pub const MACRO_SHEETS: &str = "the formulas of Excel 4 macro sheets";

    pub fn add(&mut self, what: &str) {
        if !self.0.contains(what) {
            self.0.insert(what.into());
        }
    }
}

/// Another workbook that formulas read. The scopes of its names count from its own first sheet.
#[derive(Default)]
pub struct LinkDraft {
    pub link: Link,
    pub sheets: Vec<(Sheet, Cells)>,
}

impl LinkDraft {
    pub fn new(target: String) -> Self {
        Self { link: Link { target, ..Link::default() }, sheets: Vec::new() }
    }

    pub fn add_sheet(&mut self, name: &str) {
        self.sheets.push((Sheet { name: name.into(), ..Sheet::default() }, Cells::default()));
    }
}

impl BookDraft {
    /// Sheets are added in the order of their ids, and before any link.
    pub(super) fn add_sheet(&mut self, mut draft: SheetDraft) {
        draft.finish();
        self.model.sheets.push(draft.sheet);
        self.model.tables.extend(draft.tables);
        self.values.push(draft.constants);
        let SheetDraft { features, code_name, is_very_hidden, images, drawing, .. } = draft;
        self.sheets.push(SheetFurnishings { features, code_name, is_very_hidden, images, drawing });
        self.left_out.0.extend(draft.left_out.0);
    }

    pub(super) fn add_link(&mut self, mut draft: LinkDraft) {
        let first = self.model.sheets.len() as u32;
        for scope in draft.link.names.iter_mut().filter_map(|name| name.scope.as_mut()) {
            *scope = SheetId(first + scope.0);
        }
        for (sheet, values) in draft.sheets {
            self.model
                .sheets
                .push(Sheet { kind: SheetKind::Linked(self.model.links.len()), ..sheet });
            self.values.push(values);
        }
        self.model.links.push(draft.link);
    }

    pub(super) fn finish(mut self, kind: FileKind) -> Result<Imported> {
        let model = &mut self.model;
        if model.tabs().next().is_none() {
            return Err(Fault::new("it has no worksheet"));
        }
        model.number_formats =
            self.styles.styles.iter().map(|style| style.number.clone()).collect();
        model.style_facts = self.styles.styles.iter().map(StyleFacts::of).collect();
        // In none of these formats does a plain formula spill.
        model.settings.saved_by_excel = true;
        if model.tabs().all(|(_, sheet)| sheet.hidden) {
            model.sheets[0].hidden = false;
        }
        if has_only_placeholders(model) {
            model.sheets.iter_mut().for_each(|sheet| sheet.saved = Cells::default());
        }
        let Self { model, values, styles, sheets, macros, left_out, renamed } = self;
        let package = Package::converted(&model, &values, Furnishings { styles, sheets, macros })?;
        let left_out = left_out.0.into_iter().collect();
        Ok(Imported {
            kind,
            document: Document::new(model, values),
            package,
            formulas: Vec::new(),
            left_out,
            renamed,
        })
    }
}

/// A library that cannot calculate saves an empty text for every formula.
fn has_only_placeholders(model: &Model) -> bool {
    let mut saved = model.tabs().flat_map(|(id, sheet)| sheet.saved.filled(Area::whole_sheet(id)));
    saved.all(|(.., value)| value.as_text() == Some(""))
}

/// Numbers each distinct style once. The first is the default.
#[derive(Default)]
pub struct StyleNumbers {
    numbers: HashMap<Style, u32>,
    pub styles: Vec<Style>,
    with_format: HashMap<(u32, &'static str), u32>,
}

impl StyleNumbers {
    pub fn of(&mut self, style: Style) -> u32 {
        *self.numbers.entry(style).or_insert_with_key(|style| {
            self.styles.push(style.clone());
            self.styles.len() as u32 - 1
        })
    }

    /// The same style, with the format that a date or percentage needs if it has none.
    pub fn or_format(&mut self, style: u32, code: &'static str) -> u32 {
        if let Some(&known) = self.with_format.get(&(style, code)) {
            return known;
        }
        let number = match &self.styles[style as usize] {
            plain if plain.number == "General" => {
                self.of(Style { number: code.into(), ..plain.clone() })
            }
            _ => style,
        };
        self.with_format.insert((style, code), number);
        number
    }
}
