//! What a function may ask of the workbook that it runs in.

use cellwise_base::pivot::Layout;
use cellwise_base::{
    Area, Array, Calendar, Cause, Cell, CellError, CharacterSet, Grid, MAX_ARRAY_CELLS, SheetId,
    Value,
};

use crate::{Caches, Lambda, Operand};

/// The workbook and the cell being calculated.
pub trait Context {
    /// The values of an area. If some are not yet calculated this fails, and the engine discards
    /// the formula's result and tries it again later: a function need only pass the error on.
    fn grid(&self, area: Area) -> Result<Grid<'_>, CellError>;
    /// Whether reading a whole area would close a cycle, which reading only some of it may not.
    fn closes_cycle(&self, _area: Area) -> bool {
        false
    }
    /// The cell being calculated, or all cells of its array formula.
    fn caller(&self) -> Area;
    /// The date system, the year and the locale.
    fn calendar(&self) -> Calendar<'_>;
    fn character_set(&self) -> CharacterSet {
        CharacterSet::default()
    }
    /// Whether `LEN` and its kin count a character beyond U+FFFF as one.
    fn counts_code_points(&self) -> bool {
        false
    }
    /// The serial number of the present moment.
    fn now(&self) -> f64;
    /// The cell's next random number, in `0..1`.
    fn random(&self) -> f64;
    fn call(&self, lambda: &Lambda, args: &[Operand]) -> Operand;
    /// The same, and whether any call with other cells of the same values would give that too.
    fn call_by_value(&self, lambda: &Lambda, args: &[Operand]) -> (Operand, bool) {
        (self.call(lambda, args), false)
    }
    /// Marks the cell as not computed, and gives the error to return.
    fn give_up(&self, cause: Cause) -> CellError;
    /// Room for work to be reused. Absent on the reference path, and once the formula has read a
    /// cell that is not final, so ask for it after reading.
    fn caches(&self) -> Option<&Caches>;

    /// The reference that a text names, as for `INDIRECT`.
    fn resolve(&self, text: &str, notation: Notation) -> Result<Operand, CellError>;
    fn sheet_name(&self, sheet: SheetId) -> &str;
    /// The folder that the workbook was saved in, which may be empty, and the name of its file.
    fn location(&self) -> (&str, &str);
    /// The workbook's own sheets, in the order of their tabs.
    fn tabs(&self) -> Vec<SheetId>;
    /// A cell's formula as Excel displays it, with its `=`.
    fn formula_text(&self, cell: Cell) -> Option<String>;
    /// What a cell's formula would give some rows further down. Unknown if a reference that moves
    /// leaves `table`, which must have been read, or if the formula may read anything.
    fn evaluate_below(&self, cell: Cell, rows: u32, table: Area) -> Option<Value>;
    /// The stretches of an area whose formulas call `SUBTOTAL` or `AGGREGATE`.
    fn subtotals(&self, area: Area) -> Vec<Area>;
    fn row_state(&self, sheet: SheetId, row: u32) -> RowState;
    /// The code of a cell's number format.
    fn number_format(&self, cell: Cell) -> &str;
    /// The mark of a text's alignment in a cell, as Lotus 1-2-3 had it, if the style is known.
    fn label_prefix(&self, _cell: Cell) -> Option<&'static str> {
        Some("'")
    }
    /// Whether a protected sheet would refuse to change a cell, if the style is known.
    fn is_locked(&self, _cell: Cell) -> Option<bool> {
        Some(true)
    }
    /// The width of a column in digits, and whether that is the sheet's default.
    fn column_width(&self, sheet: SheetId, col: u32) -> (f64, bool);
    /// The area of the pivot table that has some of these cells, and its map unless it shows a cube.
    fn pivot_at(&self, cells: Area) -> Option<(Area, Option<&Layout>)>;
}

impl dyn Context + '_ {
    /// The error for a word that English Excel does not know. Where Excel is translated it may
    /// know it, as `CELL("nomfichier")` or `Z1S1`, so the cell is not computed.
    pub(crate) fn unknown_word(&self, feature: &str, error: CellError) -> CellError {
        match self.calendar().in_locale(|locale| locale.is_translated()) {
            true => self.give_up(Cause::Unsupported(format!("{feature} in another language"))),
            false => error,
        }
    }

    /// Notes that the result has English letters, which translated Excel may spell otherwise.
    pub(crate) fn spells_in_english(&self, feature: &'static str) {
        if self.calendar().in_locale(|locale| locale.is_translated()) {
            self.estimate(feature);
        }
    }

    /// Refuses to hold `rows` by `cols` values if that is none (`#CALC!`) or past the limit.
    pub fn check_size(&self, rows: usize, cols: usize) -> Result<usize, CellError> {
        match rows.saturating_mul(cols) {
            0 => Err(CellError::Calc),
            size @ ..=MAX_ARRAY_CELLS => Ok(size),
            _ => Err(self.give_up(Cause::Limit(format!("{MAX_ARRAY_CELLS} cells in one array")))),
        }
    }

    /// Refuses to count more cells than a `usize` can, which in WebAssembly is 4,096 whole columns.
    pub(crate) fn check_count(&self, (rows, cols): (usize, usize)) -> Result<(), CellError> {
        match rows.checked_mul(cols) {
            Some(_) => Ok(()),
            None => Err(self.give_up(Cause::Limit(format!("{} cells in one count", usize::MAX)))),
        }
    }

    /// Says that Excel's rule for `what` is not known. The cell keeps its saved value while that
    /// must still be right, and otherwise takes the function's result with a mark.
    pub fn estimate(&self, what: &str) {
        self.give_up(Cause::Estimate(what.into()));
    }

    /// Builds an array, row by row, within the limit on size.
    #[inline]
    pub fn array(
        &self,
        rows: usize,
        cols: usize,
        mut value_at: impl FnMut(usize, usize) -> Value,
    ) -> Result<Array, CellError> {
        let mut row = 0;
        let mut col = 0;
        let next = move |_| {
            let value = value_at(row, col);
            (row, col) = if col + 1 < cols { (row, col + 1) } else { (row + 1, 0) };
            value
        };
        let values = (0..self.check_size(rows, cols)?).map(next).collect();
        Ok(Array::new(cols, values))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    A1,
    R1C1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowState {
    Visible,
    /// Hidden by hand.
    Hidden,
    /// Hidden by a filter.
    Filtered,
}
