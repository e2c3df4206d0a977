//! One borrowed view of a range, an array or a single value.

use std::sync::Arc;

use crate::{Area, Array, Cells, Column, Curve, Index, Lane, SheetId, Value, work};

/// A smaller rectangle is quick to visit whole, however empty it is.
const MIN_SCATTERED: usize = 1 << 14;

/// What an array formula sees past the end of a grid.
static MISSING: Value = Value::Error(crate::CellError::NA);

/// A rectangle of values to read. Positions count from its own top-left corner.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    rows: usize,
    cols: usize,
    source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Range {
        cells: &'a Cells,
        area: Area,
    },
    /// The array is no view. `shared` is the same array, where its `Arc` is known.
    Array {
        array: &'a Array,
        shared: Option<&'a Arc<Array>>,
        top: u32,
        left: u32,
    },
    Single(&'a Value),
}

impl<'a> Grid<'a> {
    #[inline]
    pub fn range(cells: &'a Cells, area: Area) -> Self {
        Self { rows: area.rows(), cols: area.cols(), source: Source::Range { cells, area } }
    }

    /// All of an array, of whose parts [`Self::to_view`] can make views.
    #[inline]
    pub fn shared(array: &'a Arc<Array>) -> Self {
        let mut grid = Self::from(&**array);
        if let Source::Array { shared, .. } = &mut grid.source {
            shared.get_or_insert(array);
        }
        grid
    }

    /// An array of its values that copies none, if it is part of a shared one.
    pub fn to_view(&self) -> Option<Array> {
        let Source::Array { shared, top, left, .. } = self.source else { return None };
        Some(Array::view(shared?, (top, left), self.shape(), self.distinct_shape()))
    }

    /// Where the values lie, for a cache that other parts of the same sheet or array can use. An
    /// array is known by its id. Nothing for all of one, or for a part that only repeats.
    #[inline]
    pub fn place(&self) -> Option<(Option<u64>, Area)> {
        let Source::Array { array, top, left, .. } = self.source else {
            return Some((None, self.area()?));
        };
        let bottom = top + self.rows as u32 - 1;
        let right = left + self.cols as u32 - 1;
        let is_part = self.as_array().is_none() && self.distinct_shape() == self.shape();
        is_part.then(|| (Some(array.id()), Area { sheet: SheetId(0), top, left, bottom, right }))
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The rows and the columns.
    #[inline]
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The number of cells.
    #[inline]
    pub fn size(&self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// Where the values lie, if on a sheet.
    #[inline]
    pub fn area(&self) -> Option<Area> {
        if let Source::Range { area, .. } = self.source { Some(area) } else { None }
    }

    /// The array, if this is all of one.
    #[inline]
    pub fn as_array(&self) -> Option<&'a Array> {
        let Source::Array { array, .. } = self.source else { return None };
        (self.shape() == (array.rows(), array.cols())).then_some(array)
    }

    /// The storage behind a range one column wide, and the row at which the range starts.
    #[inline]
    pub fn as_column(&self) -> Option<(&'a Column, u32)> {
        let Source::Range { cells, area } = self.source else { return None };
        let column = cells.columns().get(area.left as usize).filter(|_| self.cols == 1)?;
        Some((column, area.top))
    }

    /// The values of a range one row tall, up to the last column that stores anything.
    #[inline]
    pub fn as_row(&self) -> Option<impl Iterator<Item = &'a Value> + use<'a>> {
        let Source::Range { cells, area } = self.source else { return None };
        let columns = cells.columns().get(area.left as usize..).filter(|_| self.rows == 1)?;
        work::add(self.cols.min(columns.len()));
        Some(columns.iter().take(self.cols).map(move |column| column.get(area.top)))
    }

    /// The index of a grid one column wide, if searches have paid for one, and the index's row at
    /// which the grid starts. Each call pays for one scan.
    #[inline]
    pub fn index(&self) -> Option<(&'a Index, u32)> {
        self.index_for_quick_scan(1)
    }

    /// The same for a caller whose scan is `speedup` times as quick as most, and so pays less.
    #[inline]
    pub fn index_for_quick_scan(&self, speedup: usize) -> Option<(&'a Index, u32)> {
        if let (Source::Array { array, top, left, .. }, 1) = (self.source, self.cols) {
            let rows = top as usize..top as usize + self.rows;
            return Some((array.index(rows, left as usize, speedup)?, top));
        }
        let (column, top) = self.as_column()?;
        Some((column.index(|| column.stored(top, top + self.rows as u32 - 1) / speedup)?, top))
    }

    /// The value at a position, which must lie inside the grid.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> &'a Value {
        match self.source {
            Source::Range { cells, area } => {
                cells.get(area.top + row as u32, area.left + col as u32)
            }
            Source::Array { array, top, left, .. } => {
                array.get(top as usize + row, left as usize + col)
            }
            Source::Single(value) => value,
        }
    }

    /// The value at a position as array formulas see it: a single row or column repeats, and
    /// anything else ends in `#N/A`.
    #[inline]
    pub fn broadcast(&self, row: usize, col: usize) -> &'a Value {
        let row = if self.rows == 1 { 0 } else { row };
        let col = if self.cols == 1 { 0 } else { col };
        if row < self.rows && col < self.cols { self.get(row, col) } else { &MISSING }
    }

    /// A column from `row` down, as [`Self::broadcast`] sees it, for as far as it lies in one piece.
    pub fn lane(&self, row: usize, col: usize) -> Lane<'a> {
        let row = if self.rows == 1 { 0 } else { row };
        let col = if self.cols == 1 { 0 } else { col };
        if row >= self.rows || col >= self.cols {
            return Lane::of_one(&MISSING);
        }
        let lane = match self.source {
            Source::Range { cells, area } => {
                cells.lane(area.top + row as u32, area.left + col as u32)
            }
            Source::Array { array, top, left, .. } => {
                array.lane(top as usize + row, left as usize + col)
            }
            Source::Single(value) => Lane::of_one(value),
        };
        if self.rows == 1 { lane.first_repeated() } else { lane.at_most(self.rows - row) }
    }

    /// The first row whose first value is accepted.
    #[inline]
    pub fn position(&self, mut accepts: impl FnMut(&'a Value) -> bool) -> Option<usize> {
        let mut top = 0;
        if let Some(found) = self.position_by_bands(&mut accepts) {
            return found;
        }
        if let Some(mut runs) = self.sparse_runs().filter(|_| self.cols == 1) {
            return runs.find_map(|(value, times)| {
                top += times;
                accepts(value).then_some(top - times)
            });
        }
        while top < self.rows {
            let lane = self.lane(top, 0).at_most(self.rows - top);
            let found = lane.position(&mut accepts);
            work::add(if lane.repeats() { 1 } else { found.unwrap_or(lane.rows()) });
            if let Some(row) = found {
                return Some(top + row);
            }
            top += lane.rows();
        }
        None
    }

    fn position_by_bands(
        &self,
        accepts: &mut impl FnMut(&'a Value) -> bool,
    ) -> Option<Option<usize>> {
        /// So many rows are tried one by one before the ranking is asked.
        const NEARBY: usize = 8;
        let Source::Array { array, top, .. } = self.source else { return None };
        let (bands, dictionary) = array.bands().zip(array.dictionary())?;
        let near = (0..self.rows.min(NEARBY)).find(|&row| accepts(self.get(row, 0)));
        if near.is_some() || self.rows <= NEARBY {
            return Some(near);
        }
        let first = bands.first_row(top, |code| accepts(&dictionary[code as usize]))?;
        Some(first.map(|row| (row - top) as usize).filter(|&row| row < self.rows))
    }

    /// The last row of a column that holds an accepted value. Unknown unless the column is sparse.
    pub fn last_position_if_sparse(
        &self,
        accepts: impl Fn(&'a Value) -> bool,
    ) -> Option<Option<usize>> {
        let mut end = 0;
        let mut last = None;
        for (value, times) in self.sparse_runs().filter(|_| self.cols == 1)? {
            end += times;
            last = accepts(value).then_some(end - 1).or(last);
        }
        Some(last)
    }

    /// Its values row by row in runs of like ones, if it is whole rows of a sparse array.
    #[inline]
    fn sparse_runs(&self) -> Option<impl Iterator<Item = (&'a Value, usize)> + use<'a>> {
        let Source::Array { array, top, .. } = self.source else { return None };
        let sparse = (self.cols == array.cols()).then(|| array.as_sparse())??;
        work::add(sparse.positions().len().min(self.size()));
        let start = top as usize * self.cols;
        Some(sparse.runs(start..start + self.size()))
    }

    /// Its few distinct values, each with the number of its rows, if it is a column for which that
    /// is known without visiting them.
    #[inline]
    pub fn counts(&self) -> Option<impl Iterator<Item = (&'a Value, usize)> + use<'a>> {
        self.as_array()?.counts()
    }

    /// The curve, if this is all of one.
    #[inline]
    pub fn curve(&self) -> Option<&'a Curve> {
        self.as_array()?.curve()
    }

    /// Some rows of a grid one column wide. They must ascend, and there must be one.
    pub fn pick(&self, rows: &[u32]) -> Array {
        match self.as_array() {
            Some(array) => array.pick(rows),
            None => {
                Array::new(1, rows.iter().map(|&row| self.get(row as usize, 0).clone()).collect())
            }
        }
    }

    /// The values that the codes of its lanes stand for, if it is part of a coded array.
    pub fn dictionary(&self) -> Option<&'a [Value]> {
        if let Source::Array { array, .. } = self.source { array.dictionary() } else { None }
    }

    /// All the values, if they are one column that is stored in one piece.
    #[inline]
    pub fn as_slice(&self) -> Option<&'a [Value]> {
        if self.dictionary().is_some() {
            return None;
        }
        let values = self.lane(0, 0).as_slice().filter(|values| values.len() == self.size())?;
        work::add(values.len());
        Some(values)
    }

    /// A part of the grid, which must lie inside it and not be empty.
    #[inline]
    pub fn slice(&self, row: usize, col: usize, rows: usize, cols: usize) -> Self {
        let source = match self.source {
            Source::Range { cells, area } => {
                let (top, left) = (area.top + row as u32, area.left + col as u32);
                let (bottom, right) = (top + rows as u32 - 1, left + cols as u32 - 1);
                Source::Range { cells, area: Area { top, left, bottom, right, ..area } }
            }
            Source::Array { array, shared, top, left } => {
                Source::Array { array, shared, top: top + row as u32, left: left + col as u32 }
            }
            single @ Source::Single(_) => single,
        };
        Self { rows, cols, source }
    }

    #[inline]
    pub fn row(&self, row: usize) -> Self {
        self.slice(row, 0, 1, self.cols)
    }

    #[inline]
    pub fn col(&self, col: usize) -> Self {
        self.slice(0, col, self.rows, 1)
    }

    /// Its first column, without the rows that only repeat.
    pub fn distinct_column(&self) -> Self {
        self.slice(0, 0, self.distinct_shape().0, 1)
    }

    /// The rows and columns worth visiting: past them, the last of them only repeats. For `A:A`
    /// that is the used rows and one blank one.
    pub fn distinct_shape(&self) -> (usize, usize) {
        let (rows, cols) = match self.source {
            Source::Range { cells, area } => {
                let columns = cells.columns().get(area.left as usize..).unwrap_or_default();
                let end =
                    columns.iter().take(self.cols).map(|column| column.end()).max().unwrap_or(0);
                (end.saturating_sub(area.top) as usize + 1, columns.len() + 1)
            }
            Source::Array { array, top, left, .. } => {
                let (rows, cols) = array.stored_shape();
                (rows.saturating_sub(top as usize), cols.saturating_sub(left as usize))
            }
            Source::Single(_) => (1, 1),
        };
        (rows.clamp(1, self.rows), cols.clamp(1, self.cols))
    }

    /// The positions at which any of some ranges is not blank, row by row, if they are a small part
    /// of `shape`: one stray cell can stretch a sheet's used area to 17 billion.
    pub fn scattered(grids: &[Self], (rows, cols): (usize, usize)) -> Option<Vec<(usize, usize)>> {
        let range = |grid: &Self| match grid.source {
            Source::Range { cells, area } => Some((cells, area)),
            _ => None,
        };
        let stored = |(cells, area): (&Cells, Area)| {
            let columns = cells.columns().iter().skip(area.left as usize).take(cols);
            columns.map(|column| column.stored(area.top, area.bottom)).sum::<usize>()
        };
        if rows * cols < MIN_SCATTERED
            || grids.iter().map(|grid| range(grid).map(stored)).sum::<Option<usize>>()? * 32
                > rows * cols
        {
            return None;
        }
        let filled = grids.iter().filter_map(range).flat_map(|(cells, area)| {
            cells
                .filled(area)
                .map(move |(row, col, _)| ((row - area.top) as usize, (col - area.left) as usize))
        });
        let mut positions: Vec<_> = filled.collect();
        positions.sort_unstable();
        positions.dedup();
        Some(positions)
    }

    /// Every value, row by row, blanks too. `A:XFD` has 17 billion: prefer [`Self::visit`].
    pub fn values(self) -> impl Iterator<Item = &'a Value> {
        work::add(self.size());
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| self.get(row, col)))
    }

    /// Visits the values that are not blank, row by row, each with the times that it occurs in
    /// succession. Stops at the first failure.
    #[inline]
    pub fn visit<E>(
        &self,
        mut visit: impl FnMut(&'a Value, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut filled =
            |value: &'a Value, times| if value.is_blank() { Ok(()) } else { visit(value, times) };
        if let Some((column, top)) = self.as_column() {
            for (_, values) in column.runs(top, top + self.rows as u32 - 1) {
                values.iter().try_for_each(|value| filled(value, 1))?;
            }
            return Ok(());
        }
        if let Some(mut runs) = self.sparse_runs() {
            return runs.try_for_each(|(value, times)| filled(value, times));
        }
        if self.cols == 1 {
            let mut top = 0;
            while top < self.rows {
                let lane = self.lane(top, 0).at_most(self.rows - top);
                if lane.repeats() {
                    filled(self.get(top, 0), lane.rows())?;
                } else {
                    work::add(lane.rows());
                    lane.try_for_each(|value| filled(value, 1))?;
                }
                top += lane.rows();
            }
            return Ok(());
        }
        let (rows, cols) = if self.size() <= 64 { self.shape() } else { self.distinct_shape() };
        if let Some(positions) = Self::scattered(&[*self], (rows, cols)) {
            return positions.into_iter().try_for_each(|(row, col)| filled(self.get(row, col), 1));
        }
        work::add(rows * cols);
        let last_repeats = self.cols - cols + 1;
        let mut visit_row = |row| {
            (0..cols - 1).try_for_each(|col| filled(self.get(row, col), 1))?;
            filled(self.get(row, cols - 1), last_repeats)
        };
        (0..rows).try_for_each(&mut visit_row)?;
        let corner = self.get(rows - 1, 0);
        if rows == self.rows {
            Ok(())
        } else if (1..cols).all(|col| self.get(rows - 1, col) == corner) {
            filled(corner, (self.rows - rows) * self.cols)
        } else {
            (rows..self.rows).try_for_each(visit_row)
        }
    }
}

impl<'a> From<&'a Array> for Grid<'a> {
    #[inline]
    fn from(array: &'a Array) -> Self {
        let source = match array.as_view() {
            Some(view) => Source::Array {
                array: &view.whole,
                shared: Some(&view.whole),
                top: view.top,
                left: view.left,
            },
            None => Source::Array { array, shared: None, top: 0, left: 0 },
        };
        Self { rows: array.rows(), cols: array.cols(), source }
    }
}

impl<'a> From<&'a Value> for Grid<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        Self { rows: 1, cols: 1, source: Source::Single(value) }
    }
}
