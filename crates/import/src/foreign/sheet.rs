//! A worksheet that is being put together, and held to Excel's limits.

use std::sync::Arc;

use cellwise_base::{
    Area, Cell, Cells, MAX_COLS, MAX_ROWS, MAX_TEXT_LEN, SheetId, Value, is_longer_than,
};
use cellwise_model::features::Features;
use cellwise_model::{Formula, FormulaKind, Line, NOT_RECOVERED, Sheet, Span, Table};
use cellwise_syntax::shape;
use cellwise_xlsx::{CopiedDrawing, PlacedImage};
use foldhash::HashMap;

use super::book::LeftOut;
use super::fault::{Fault, Result};

/// The most cells that the arrays of a sheet may claim. Each needs memory, however short the file.
const MAX_ARRAY_CELLS: u64 = cellwise_base::MAX_ARRAY_CELLS as u64;
const MAX_HEIGHT: f64 = 409.5;
const MAX_WIDTH: f64 = 255.0;

#[derive(Default)]
pub struct SheetDraft {
    pub id: SheetId,
    pub sheet: Sheet,
    pub constants: Cells,
    pub features: Features,
    pub tables: Vec<Table>,
    pub images: Vec<PlacedImage>,
    pub drawing: Option<CopiedDrawing>,
    /// What VBA calls it.
    pub code_name: String,
    pub is_very_hidden: bool,
    pub left_out: LeftOut,
    /// The plain formulas by what their copies share.
    by_shape: HashMap<Box<[u8]>, Arc<Formula>>,
    shape: Vec<u8>,
    data_tables: Vec<Arc<Formula>>,
    array_cells: u64,
    has_line_styles: bool,
}

impl SheetDraft {
    pub fn new(id: SheetId, name: &str, hidden: bool) -> Self {
        Self {
            id,
            sheet: Sheet { name: name.into(), hidden, ..Sheet::default() },
            ..Self::default()
        }
    }

    /// `state` is 0 if it is visible, 1 if it is hidden, and 2 if only a macro can show it.
    pub fn in_state(id: SheetId, name: &str, state: u32) -> Self {
        Self { is_very_hidden: state == 2, ..Self::new(id, name, state != 0) }
    }

    #[inline]
    pub fn cell(&self, row: u32, col: u32) -> Result<Cell> {
        if row >= MAX_ROWS || col >= MAX_COLS {
            return Err(Fault::new(format_args!(
                "a cell lies beyond the limit of {MAX_ROWS} rows and {MAX_COLS} columns"
            )));
        }
        Ok(Cell::new(self.id, row, col))
    }

    /// The rectangle between two corners, cut to the sheet.
    pub fn area(&self, [top, bottom, left, right]: [u32; 4]) -> Result<Area> {
        let last = self.cell(bottom.min(MAX_ROWS - 1), right.min(MAX_COLS - 1))?;
        Ok(Area::from(self.cell(top, left)?).hull(last.into()))
    }

    #[inline]
    pub fn set_style(&mut self, cell: Cell, style: u32) {
        let styles = &mut self.sheet.styles;
        if style != 0 || (self.has_line_styles && styles.inherited(cell.row, cell.col) != 0) {
            styles.set(cell.row, cell.row, cell.col, style);
        }
    }

    pub fn set_rows(&mut self, first: u32, last: u32, line: Line) {
        if let Some(line) =
            self.admit(line, MAX_HEIGHT).filter(|_| first <= last && first < MAX_ROWS)
        {
            self.sheet.styles.rows.set(first, last.min(MAX_ROWS - 1), line);
        }
    }

    pub fn set_columns(&mut self, first: u32, last: u32, line: Line) {
        if let Some(line) =
            self.admit(line, MAX_WIDTH).filter(|_| first <= last && first < MAX_COLS)
        {
            self.sheet.styles.columns.set(first, last.min(MAX_COLS - 1), line);
        }
    }

    /// The height of a row that has none, in points.
    pub fn set_default_height(&mut self, points: f64, is_custom: bool) {
        self.sheet.styles.is_default_height_custom = is_custom;
        self.sheet.styles.default_height =
            Some(points).filter(|points| (1.0..=MAX_HEIGHT).contains(points));
    }

    /// Notes that a filter hid the hidden rows of an area.
    pub fn filter_by_hiding(&mut self, area: Area) {
        self.sheet.filters.push(area);
        self.left_out.add(LeftOut::CRITERIA);
    }

    /// The line within Excel's limits, unless it is plain.
    fn admit(&mut self, line: Line, max_size: f64) -> Option<Line> {
        self.has_line_styles |= line.style.is_some();
        let size = line.size.filter(|size| *size >= 0.0).map(|size| size.min(max_size));
        Some(Line { size, outline: line.outline.min(7), ..line })
            .filter(|line| *line != Line::default())
    }

    #[inline]
    pub fn set_value(&mut self, cell: Cell, value: Value) -> Result<()> {
        self.constants.set(cell.row, cell.col, fitting(value, cell)?);
        Ok(())
    }

    #[inline]
    pub fn set_formula(&mut self, cell: Cell, formula: &Arc<Formula>, saved: Value) -> Result<()> {
        self.put(cell, formula, fitting(saved, cell)?);
        Ok(())
    }

    /// The one formula for all plain copies of this text. Without a text, it is not recovered.
    pub fn formula(
        &mut self,
        text: Option<String>,
        origin: Cell,
        kind: FormulaKind,
    ) -> Arc<Formula> {
        self.spelled_formula(text, origin, kind, Some)
    }

    /// The same for a text that is yet to be spelled as a file does, which only the first copy is.
    pub fn spelled_formula(
        &mut self,
        text: Option<String>,
        origin: Cell,
        kind: FormulaKind,
        spell: impl FnOnce(String) -> Option<String>,
    ) -> Arc<Formula> {
        self.shape.clear();
        shape::key(text.as_deref().unwrap_or_default(), origin, &mut self.shape);
        let is_plain = kind == FormulaKind::Plain;
        if let Some(known) = self.by_shape.get(&self.shape[..]).filter(|_| is_plain) {
            return known.clone();
        }
        // No pivot table carries over, so a formula that reads one would lose its value.
        let text = text.and_then(spell).filter(|text| !text.contains("GETPIVOTDATA("));
        let formula = Formula::new(text.unwrap_or_else(|| NOT_RECOVERED.into()), origin, kind);
        if is_plain {
            self.by_shape.insert(self.shape[..].into(), formula.clone());
        }
        formula
    }

    /// The kind of an array formula that covers `area`.
    pub fn array_kind(&mut self, area: Area, spills: bool) -> Result<FormulaKind> {
        let (rows, cols) = self.claim(area)?;
        Ok(if spills {
            FormulaKind::Dynamic { rows, cols }
        } else {
            FormulaKind::Array { rows, cols }
        })
    }

    /// Its results are set as values, before or after.
    pub fn add_data_table(
        &mut self,
        area: Area,
        row_input: Option<Cell>,
        col_input: Option<Cell>,
    ) -> Result<()> {
        let (rows, cols) = self.claim(area)?;
        let kind = FormulaKind::DataTable { rows, cols, row_input, col_input };
        self.data_tables.push(Formula::new("", area.corner(), kind));
        Ok(())
    }

    /// Reads something that the cells do not depend on. If it is damaged, it is left out by name.
    pub fn optional(&mut self, what: &str, read: impl FnOnce(&mut Self) -> Result<()>) {
        if read(self).is_err() {
            self.left_out.add(&format!("the damaged {what} of sheet {:?}", self.sheet.name));
        }
    }

    pub(super) fn finish(&mut self) {
        for formula in std::mem::take(&mut self.data_tables) {
            let Cell { row, col, .. } = formula.origin();
            let saved = self.constants.get(row, col).clone();
            self.constants.set(row, col, Value::Blank);
            self.put(formula.origin(), &formula, saved);
        }
        drop_overlaps(&mut self.sheet.merged);
    }

    #[inline]
    fn put(&mut self, Cell { row, col, .. }: Cell, formula: &Arc<Formula>, saved: Value) {
        if !self.sheet.formulas.extend(row, col, formula) {
            self.sheet.formulas.set(col, Span { top: row, bottom: row, formula: formula.clone() });
        }
        self.sheet.saved.set(row, col, saved);
    }

    fn claim(&mut self, area: Area) -> Result<(u32, u32)> {
        self.array_cells += area.size();
        if self.array_cells > MAX_ARRAY_CELLS {
            let cause = format_args!("arrays cover more than the limit of {MAX_ARRAY_CELLS} cells");
            return Err(Fault::new(cause).at(area));
        }
        Ok((area.rows() as u32, area.cols() as u32))
    }
}

#[inline]
fn fitting(value: Value, cell: Cell) -> Result<Value> {
    if value.as_text().is_some_and(|text| is_longer_than(text, MAX_TEXT_LEN)) {
        let cause = format_args!("its text has more than the limit of {MAX_TEXT_LEN} characters");
        return Err(Fault::new(cause).at(cell));
    }
    Ok(value)
}

/// An xls may have merged ranges that overlap, which in an xlsx is damage. The upper one stays.
fn drop_overlaps(merged: &mut Vec<Area>) {
    merged.sort_unstable();
    // For each column, the first row that no range covers.
    let mut free_from =
        vec![0; merged.iter().map(|area| area.right as usize + 1).max().unwrap_or(0)];
    merged.retain(|area| {
        let columns = &mut free_from[area.left as usize..=area.right as usize];
        let is_kept = !area.is_cell() && columns.iter().all(|&row| row <= area.top);
        if is_kept {
            columns.fill(area.bottom + 1);
        }
        is_kept
    });
}
