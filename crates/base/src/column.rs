//! The storage of a sheet's values: columns of runs, so that a range is a few slices.

use triomphe::Arc;

use crate::index::LazyIndex;
use crate::{Area, Index, Lane, MAX_ROWS, SheetId, Value, work};

/// A longer stretch of blanks than this starts a new run.
const MAX_GAP: u32 = 64;

static BLANK: Value = Value::Blank;

/// The values of one sheet. A copy shares each column, and its index, until either writes to it.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// This `Arc` has no weak count, so a write finds that it is unshared with a plain load.
    columns: Vec<Arc<Column>>,
}

impl Cells {
    #[inline]
    pub fn get(&self, row: u32, col: u32) -> &Value {
        self.columns.get(col as usize).map_or(&BLANK, |column| column.get(row))
    }

    /// A column from `row` to the end of its run, or the blanks before the next one.
    #[inline]
    pub(crate) fn lane(&self, row: u32, col: u32) -> Lane<'_> {
        let column = self.columns.get(col as usize);
        match column.and_then(|column| column.runs.get(column.run_reaching(row))) {
            Some(run) if run.first <= row => {
                Lane::of_values(&run.values[(row - run.first) as usize..], 1)
            }
            Some(run) => Lane::of_one(&BLANK).at_most((run.first - row) as usize),
            None => Lane::of_one(&BLANK),
        }
    }

    #[inline]
    pub fn set(&mut self, row: u32, col: u32, value: Value) {
        self.column_mut(col).set(row, value);
    }

    /// The columns from `A` to the last that stores anything.
    #[inline]
    pub fn columns(&self) -> &[Arc<Column>] {
        &self.columns
    }

    #[inline]
    pub fn column_mut(&mut self, col: u32) -> &mut Column {
        if self.columns.len() <= col as usize {
            self.columns.resize(col as usize + 1, Arc::default());
        }
        Arc::make_mut(&mut self.columns[col as usize])
    }

    /// The columns, to insert or remove some.
    pub fn columns_mut(&mut self) -> &mut Vec<Arc<Column>> {
        &mut self.columns
    }

    /// Blanks an area, at the cost of what it holds.
    pub fn clear(&mut self, area: Area) {
        for column in self.columns.iter_mut().skip(area.left as usize).take(area.cols()) {
            Arc::make_mut(column).clear(area.top, area.bottom);
        }
    }

    /// The row, column and value of each cell of `area` that is not blank, column by column.
    pub fn filled(&self, area: Area) -> impl Iterator<Item = (u32, u32, &Value)> {
        let columns = self.columns.iter().skip(area.left as usize);
        (area.left..=area.right).zip(columns).flat_map(move |(col, column)| {
            let runs = column.runs(area.top, area.bottom);
            runs.flat_map(|(first, values)| (first..).zip(values))
                .filter(|(_, value)| !value.is_blank())
                .map(move |(row, value)| (row, col, value))
        })
    }

    /// The last row of `area` that has a value.
    pub fn last_filled_row(&self, area: Area) -> Option<u32> {
        let last_in = |(first, values): (u32, &[Value])| {
            Some(first + values.iter().rposition(|value| !value.is_blank())? as u32)
        };
        let columns = self.columns.iter().skip(area.left as usize).take(area.cols());
        columns
            .filter_map(|column| column.runs(area.top, area.bottom).rev().find_map(last_in))
            .max()
    }

    /// The first row from `row` on in which a column is blank. It may be past the sheet.
    pub fn first_blank_row(&self, mut row: u32, col: u32) -> u32 {
        let runs = self
            .columns
            .get(col as usize)
            .into_iter()
            .flat_map(move |column| column.runs(row, MAX_ROWS));
        for (first, values) in runs {
            if first > row {
                break;
            }
            row += values.iter().take_while(|value| !value.is_blank()).count() as u32;
        }
        row
    }

    /// The smallest area that holds every value.
    pub fn used(&self, sheet: SheetId) -> Option<Area> {
        let extents = (0..).zip(&self.columns).filter_map(|(col, column)| {
            let (top, bottom) = column.filled_bounds()?;
            Some(Area { sheet, top, bottom, left: col, right: col })
        });
        extents.reduce(Area::hull)
    }
}

/// The values of one column.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// In row order, and never overlapping.
    runs: Vec<StoredRows>,
    /// Cleared by every write.
    index: LazyIndex,
}

#[derive(Clone, Debug)]
struct StoredRows {
    first: u32,
    values: Vec<Value>,
}

impl StoredRows {
    #[inline]
    fn end(&self) -> u32 {
        self.first + self.values.len() as u32
    }

    /// Where it stores those of the rows `start..end` that it has.
    fn positions(&self, start: u32, end: u32) -> std::ops::Range<usize> {
        let position = |row: u32| (row.clamp(self.first, self.end()) - self.first) as usize;
        position(start)..position(end)
    }
}

impl Column {
    pub const fn new() -> Self {
        Self { runs: Vec::new(), index: LazyIndex::new() }
    }

    #[inline]
    pub fn get(&self, row: u32) -> &Value {
        let run = match self.runs.as_slice() {
            [only] => Some(only),
            runs => runs.get(self.run_reaching(row)),
        };
        run.and_then(|run| run.values.get(row.wrapping_sub(run.first) as usize)).unwrap_or(&BLANK)
    }

    #[inline]
    pub fn set(&mut self, row: u32, value: Value) {
        self.index.clear();
        if let Some(last) = self.runs.last_mut() {
            if let Some(slot) = last.values.get_mut(row.wrapping_sub(last.first) as usize) {
                *slot = value;
                return;
            }
            if row == last.end() {
                return last.values.push(value);
            }
        }
        if !(value.is_blank() && self.get(row).is_blank()) {
            self.slots(row, row)[0] = value;
        }
    }

    /// The rows `top..=bottom` as one slice to write to, with room made for them.
    pub fn slots(&mut self, top: u32, bottom: u32) -> &mut [Value] {
        self.index.clear();
        let mut at = self.run_reaching(top);
        if self.runs.get(at).is_none_or(|run| run.first > top) {
            match at.checked_sub(1).filter(|&above| top - self.runs[above].end() <= MAX_GAP) {
                Some(above) => at = above,
                None => self.runs.insert(at, StoredRows { first: top, values: Vec::new() }),
            }
        }
        let swallowed = self.runs[at + 1..].partition_point(|run| run.first <= bottom);
        for next in self.runs.drain(at + 1..at + 1 + swallowed).collect::<Vec<_>>() {
            let run = &mut self.runs[at];
            run.values.resize((next.first - run.first) as usize, Value::Blank);
            run.values.extend(next.values);
        }
        let run = &mut self.runs[at];
        let start = (top - run.first) as usize;
        let end = (bottom - run.first) as usize + 1;
        if run.values.len() < end {
            run.values.resize(end, Value::Blank);
        }
        &mut run.values[start..end]
    }

    fn clear(&mut self, top: u32, bottom: u32) {
        self.index.clear();
        let from = self.run_reaching(top);
        for run in self.runs[from..].iter_mut().take_while(|run| run.first <= bottom) {
            let cleared = run.positions(top, bottom + 1);
            run.values[cleared].fill(Value::Blank);
        }
    }

    /// Inserts blank rows, of which `at` is the first. What is pushed off the sheet is dropped.
    pub fn insert_rows(&mut self, at: u32, count: u32) {
        self.delete_rows((MAX_ROWS - count).max(at), count);
        let mut below = self.run_reaching(at);
        if let Some(run) = self.runs.get_mut(below).filter(|run| run.first < at) {
            let position = (at - run.first) as usize;
            below += 1;
            if count <= MAX_GAP {
                run.values.splice(position..position, vec![Value::Blank; count as usize]);
            } else {
                let values = run.values.split_off(position);
                self.runs.insert(below, StoredRows { first: at, values });
            }
        }
        for run in &mut self.runs[below..] {
            run.first += count;
        }
    }

    /// Deletes rows from `at` on, and moves up those below.
    pub fn delete_rows(&mut self, at: u32, count: u32) {
        self.index.clear();
        let from = self.run_reaching(at);
        for run in &mut self.runs[from..] {
            run.values.drain(run.positions(at, at + count));
            run.first -= run.first.saturating_sub(at).min(count);
        }
        self.runs.retain(|run| !run.values.is_empty());
    }

    /// The stored parts of rows `top..=bottom`, each with its first row. All else is blank.
    #[inline]
    pub fn runs(&self, top: u32, bottom: u32) -> impl DoubleEndedIterator<Item = (u32, &[Value])> {
        self.stored_parts(top, bottom).inspect(|(_, values)| work::add(values.len()))
    }

    #[inline]
    fn stored_parts(
        &self,
        top: u32,
        bottom: u32,
    ) -> impl DoubleEndedIterator<Item = (u32, &[Value])> {
        let from = &self.runs[self.run_reaching(top)..];
        from[..from.partition_point(|run| run.first <= bottom)].iter().map(move |run| {
            let first = run.first.max(top);
            let end = run.end().min(bottom + 1);
            (first, &run.values[(first - run.first) as usize..(end - run.first) as usize])
        })
    }

    /// How many of rows `top..=bottom` are stored.
    pub fn stored(&self, top: u32, bottom: u32) -> usize {
        self.stored_parts(top, bottom).map(|(_, values)| values.len()).sum()
    }

    /// The index, if searches have paid for one. `scan` gives the number of cells that the caller
    /// must visit without it.
    #[inline]
    pub fn index(&self, scan: impl FnOnce() -> usize) -> Option<&Index> {
        let end = self.end() as usize;
        let last = MAX_ROWS - 1;
        self.index.get(scan, end, || {
            let cells = self.runs(0, last).flat_map(|(first, values)| (first..).zip(values));
            Index::new(cells, self.stored(0, last), end)
        })
    }

    /// The row after the last stored one.
    #[inline]
    pub fn end(&self) -> u32 {
        self.runs.last().map_or(0, StoredRows::end)
    }

    /// The first and last rows that are not blank.
    fn filled_bounds(&self) -> Option<(u32, u32)> {
        let mut rows = self.runs.iter().flat_map(|run| {
            let filled = run.values.iter().enumerate().filter(|(_, value)| !value.is_blank());
            filled.map(|(offset, _)| run.first + offset as u32)
        });
        let top = rows.next()?;
        Some((top, rows.next_back().unwrap_or(top)))
    }

    /// The position of the first run that ends below `row`.
    #[inline]
    fn run_reaching(&self, row: u32) -> usize {
        self.runs.partition_point(|run| run.end() <= row)
    }
}
