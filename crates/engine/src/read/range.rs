//! Values read from a workbook, with what their number formats say of them.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use cellwise_base::format::NumberFormat;
use cellwise_base::{
    Area, Array, Calendar, Cause, Cell, Cells, Grid, Locale, MAX_COLS, MAX_ROWS, Value,
};
use cellwise_model::{Address, Error, Moment, Output, Result};
use foldhash::HashMap;
use serde::ser::{Serialize, Serializer};

use crate::{Book, Evaluation};

/// One value far from the rest would otherwise fill memory or a disk with blanks.
const MAX_CELLS: u64 = 200_000_000;

/// A rectangle of current values. Positions count from 0 at its top-left corner, and all
/// that lies outside it reads as blank.
///
/// It serialises as an array of rows of [`Output`], or as just one if it is a single cell.
pub struct Range<'a> {
    book: &'a Book,
    source: Source<'a>,
    cause: Option<Cause>,
    /// The number formats parsed so far, by style. Absent if formats are to be ignored.
    formats: Option<RefCell<Formats>>,
}

type Formats = HashMap<(u32, Locale), Option<NumberFormat>>;

enum Source<'a> {
    Cells(&'a Cells, Area),
    Computed(Arc<Array>),
}

impl<'a> Range<'a> {
    /// The area must be settled. Whole rows and columns end where the sheet's values do.
    #[doc(hidden)]
    pub fn of_cells(book: &'a Book, mut area: Area) -> Self {
        let is_tall = area.bottom + 1 == MAX_ROWS;
        let is_wide = area.right + 1 == MAX_COLS;
        if is_tall || is_wide {
            let used = book.used(area.sheet).unwrap_or(area.corner().into());
            area.bottom = if is_tall { used.bottom.max(area.top) } else { area.bottom };
            area.right = if is_wide { used.right.max(area.left) } else { area.right };
        }
        Self::of_exactly(book, area)
    }

    /// The area must be settled.
    #[doc(hidden)]
    pub fn of_exactly(book: &'a Book, area: Area) -> Self {
        let cause = book.mark(area).map(|mark| (*mark.cause).clone());
        let source = Source::Cells(book.cells(area.sheet), area);
        Self { book, source, cause, formats: Some(RefCell::default()) }
    }

    #[doc(hidden)]
    pub fn of_evaluation(book: &'a Book, Evaluation { values, cause }: Evaluation) -> Self {
        Self { book, source: Source::Computed(values), cause, formats: None }
    }

    /// The same values without their formats, so that a date stays a serial number.
    pub fn raw(self) -> Self {
        Self { formats: None, ..self }
    }

    /// The same range, for a caller that is to copy out every cell.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if it has more than 200 million.
    pub fn within_limit(self) -> Result<Self> {
        if self.rows() as u64 * self.cols() as u64 <= MAX_CELLS {
            return Ok(self);
        }
        let place = self.address().map_or_else(|| "the result".into(), |it| it.to_string());
        let problem =
            format!("{place} is past the limit of {MAX_CELLS} cells; ask for a smaller range");
        Err(Error::Refused(problem))
    }

    /// Where it is, unless it is the result of a formula in no cell.
    pub fn address(&self) -> Option<Address> {
        self.grid().area().map(|area| Address::new(self.book.model(), area))
    }

    /// Why some of it is not computed. Only a workbook that allows that gives such a range.
    pub fn not_computed(&self) -> Option<&Cause> {
        self.cause.as_ref()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.grid().rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.grid().cols()
    }

    /// Whether it has one row and one column.
    pub fn is_cell(&self) -> bool {
        self.grid().size() == 1
    }

    /// The value at a position. A date is its serial number.
    pub fn value(&self, row: usize, col: usize) -> &Value {
        static ZERO: Value = Value::Number(0.0);
        let grid = self.grid();
        if row >= grid.rows() || col >= grid.cols() {
            // The cells around the range may not be up to date.
            return &Value::Blank;
        }
        match (&self.source, grid.get(row, col)) {
            (Source::Computed(_), Value::Blank) => &ZERO,
            (_, value) => value,
        }
    }

    /// Its one value. An error calls it `reference`.
    #[doc(hidden)]
    pub fn only_value(&self, reference: &str) -> Result<Value> {
        match self.is_cell() {
            true => Ok(self.value(0, 0).clone()),
            false => Err(Error::several_cells(reference)),
        }
    }

    /// The date or time at a position, if the number there has such a format.
    pub fn moment(&self, row: usize, col: usize) -> Option<Moment> {
        self.moment_of(self.value(row, col), row, col)
    }

    /// The value at a position, as a date or time if it has such a format.
    pub fn output(&self, row: usize, col: usize) -> Output {
        let value = self.value(row, col);
        self.moment_of(value, row, col).map_or_else(|| Output::Value(value.clone()), Output::Moment)
    }

    /// The value at a position as Excel shows it in the workbook's locale, in a column that is wide enough.
    pub fn text(&self, row: usize, col: usize) -> String {
        let value = self.value(row, col);
        let system = self.book.model().settings.date_system;
        if value.is_blank() {
            return String::new();
        }
        let locale = self.book.locale();
        let shown = |format: &NumberFormat| format.format(value, system).ok();
        self.with_format(row, col, locale, shown).flatten().unwrap_or_else(|| {
            let plain = value.to_local_text(Calendar::new(system, 0, locale));
            plain.map_or_else(|error| error.to_string(), String::from)
        })
    }

    /// Each row's values, as [`Self::output`] gives them.
    pub fn to_rows(&self) -> impl ExactSizeIterator<Item = Vec<Output>> {
        (0..self.rows()).map(|row| (0..self.cols()).map(|col| self.output(row, col)).collect())
    }

    /// The rows that hold anything, and the columns that do.
    pub fn filled_lines(&self) -> (Vec<usize>, Vec<usize>) {
        let Source::Cells(cells, area) = self.source else {
            return ((0..self.rows()).collect(), (0..self.cols()).collect());
        };
        let (mut rows, mut cols) = (vec![false; self.rows()], vec![false; self.cols()]);
        for (row, col, _) in cells.filled(area) {
            (rows[(row - area.top) as usize], cols[(col - area.left) as usize]) = (true, true);
        }
        let positions = |lines: Vec<bool>| (0..lines.len()).filter(|&line| lines[line]).collect();
        (positions(rows), positions(cols))
    }

    /// Something that serialises as an array of rows, even if there is only one cell.
    pub fn as_rows(&self) -> impl Serialize {
        Rows(self)
    }

    #[inline]
    #[doc(hidden)]
    pub fn grid(&self) -> Grid<'_> {
        match &self.source {
            Source::Cells(cells, area) => Grid::range(cells, *area),
            Source::Computed(array) => (&**array).into(),
        }
    }

    fn moment_of(&self, value: &Value, row: usize, col: usize) -> Option<Moment> {
        let serial = value.as_number()?;
        let category = self.with_format(row, col, Locale::EN_US, NumberFormat::category)?;
        Moment::of(serial, category, self.book.model().settings.date_system)
    }

    fn with_format<T>(
        &self,
        row: usize,
        col: usize,
        locale: Locale,
        read: impl FnOnce(&NumberFormat) -> T,
    ) -> Option<T> {
        let area = self.grid().area()?;
        let model = self.book.model();
        let cell = Cell::new(area.sheet, area.top + row as u32, area.left + col as u32);
        let style = model.sheet(cell.sheet).styles.get(cell.row, cell.col);
        let mut formats = self.formats.as_ref()?.borrow_mut();
        let parse = || NumberFormat::stored(model.number_format(cell), locale);
        formats.entry((style, locale)).or_insert_with(parse).as_ref().map(read)
    }
}

impl fmt::Debug for Range<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.to_rows()).finish()
    }
}

impl Serialize for Range<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.is_cell() {
            true => self.output(0, 0).serialize(serializer),
            false => Rows(self).serialize(serializer),
        }
    }
}

struct Rows<'r, 'a>(&'r Range<'a>);

impl Serialize for Rows<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.to_rows())
    }
}

impl cellwise_model::Outputs for Range<'_> {
    fn shape(&self) -> (usize, usize) {
        (self.rows(), self.cols())
    }

    #[inline]
    fn value(&self, row: usize, col: usize) -> &Value {
        self.value(row, col)
    }

    #[inline]
    fn output(&self, row: usize, col: usize) -> Output {
        self.output(row, col)
    }

    fn text(&self, row: usize, col: usize) -> String {
        self.text(row, col)
    }
}
