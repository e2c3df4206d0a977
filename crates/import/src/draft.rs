//! A workbook that is being put together from another kind of file.

use cellwise_base::{Calendar, Cell, Cells, Locale, SheetId, Value};
use cellwise_model::{Document, Line, Model, Sheet};
use cellwise_xlsx::Package;
use foldhash::HashMap;

use crate::{FileKind, Imported};

/// A longer format needs a wider column, or Excel shows `####`.
const DEFAULT_WIDTH: usize = 8;

#[derive(Clone, Default)]
pub struct Draft {
    pub model: Model,
    pub values: Vec<Cells>,
    /// The last format that each column was given, and its style.
    last_formats: HashMap<(SheetId, u32), (String, u32)>,
}

impl Draft {
    pub fn add_sheet(&mut self, name: &str, hidden: bool) -> SheetId {
        self.model.sheets.push(Sheet { name: name.into(), hidden, ..Sheet::default() });
        self.values.push(Cells::default());
        SheetId(self.values.len() as u32 - 1)
    }

    pub fn calendar(&self) -> Calendar<'static> {
        Calendar::new(self.model.settings.date_system, 0, Locale::EN_US)
    }

    pub fn put_value(&mut self, cell: Cell, value: Value, format: Option<&str>) {
        if !value.is_blank() {
            self.values[cell.sheet.index()].set(cell.row, cell.col, value);
        }
        let Some(code) = format else { return };
        let column = (cell.sheet, cell.col);
        if let Some((_, style)) = self.last_formats.get(&column).filter(|(last, _)| last == code) {
            let styles = &mut self.model.sheets[cell.sheet.index()].styles;
            return styles.set(cell.row, cell.row, cell.col, *style);
        }
        let style = self.model.style_with_format(0, code);
        self.last_formats.insert(column, (code.to_owned(), style));
        let styles = &mut self.model.sheets[cell.sheet.index()].styles;
        styles.set(cell.row, cell.row, cell.col, style);
        if code.starts_with("yyyy") && code.len() > DEFAULT_WIDTH {
            let width = code.len() as f64 + 2.0;
            let size = Some(styles.column(cell.col).size.unwrap_or(0.0).max(width));
            styles.columns.set(
                cell.col,
                cell.col,
                Line { size, is_custom: true, ..Line::default() },
            );
        }
    }

    pub fn finish(self, kind: FileKind) -> Imported {
        let package = Package::new(&self.model);
        let document = Document::new(self.model, self.values);
        Imported {
            kind,
            document,
            package,
            formulas: Vec::new(),
            left_out: Vec::new(),
            renamed: Vec::new(),
        }
    }
}
