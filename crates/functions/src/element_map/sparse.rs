//! Combining arrays only where the result can differ from its usual value.
//!
//! In `(A:A="x")*B:B` those are the rows of `"x"`, and the few at which `B` is no number.

use std::array::from_fn;

use cellwise_base::Step;
use smallvec::SmallVec;

use super::ElementMap;
use crate::prelude::*;

/// A shorter column is quicker to visit whole.
pub(crate) const MIN_SPARSE_ROWS: usize = 64;
/// Picking out more than one row in this many costs as much as visiting them all.
const PICKED_SHARE: usize = 4;
/// Listing more than one row in this many costs as much as a set of them all.
const LISTED_SHARE: usize = 64;
/// A wider array has too many columns to index.
const MAX_SPARSE_COLS: usize = 256;
/// With more combinations of dictionaries than this, nobody asks whether they all agree.
const MAX_COMBINATIONS: usize = 16;

/// A result that some operands decide by themselves.
pub enum Decided {
    Always(Value),
    /// The result wherever the other operands are numbers, logicals or blanks.
    ForNumbers(Value),
    /// The result if the other operands are all positive numbers, as counts are.
    ForPositives(Value),
    /// Where the operand at that position is a number, the result is that after some steps.
    Follows(usize, SmallVec<[Step; 2]>),
}

/// Tells what follows from knowing only some operands.
pub type Decider<'a, const N: usize> = &'a dyn Fn([Option<&Value>; N]) -> Option<Decided>;

impl<'a, const N: usize> ElementMap<'a, N> {
    /// The result as a sparse array, if it is one.
    pub(super) fn by_exceptions(
        &self,
        combine: &mut dyn FnMut([&Value; N]) -> Value,
    ) -> Option<Array> {
        let (usual, positions) = self.overlap(combine).or_else(|| self.sparsest(combine))?;
        let count = positions.listed.len();
        let values = (count > 0).then(|| {
            let picked = self.grids.map(|grid| (grid.size() > 1).then(|| positions.pick(grid)));
            let grids = from_fn(|each| picked[each].as_ref().map_or(self.grids[each], Grid::from));
            Self::of_picked_rows(grids, count, combine)
        });
        Some(Array::sparse(self.stored, usual, positions.listed, values))
    }

    /// The value that each of several banded columns gives by itself in many rows, and the few rows
    /// in which none does: `(A:A<=x)*(B:B>=x)`.
    fn overlap(&self, combine: &mut dyn FnMut([&Value; N]) -> Value) -> Option<(Value, Positions)> {
        let mut positions = Positions::new(self.stored)?;
        let mut usual = None;
        positions.add_overlap(&self.grids, &mut |each, value| {
            let mut known = self.singles();
            known[each] = Some(value);
            let decided = self.agreed(known, combine);
            decided.is_none_or(|value| *usual.get_or_insert_with(|| value.clone()) != value)
        })?;
        Some((usual?, positions))
    }

    /// Takes in the sparsest columns, until their usual values decide the result.
    fn sparsest(
        &self,
        combine: &mut dyn FnMut([&Value; N]) -> Value,
    ) -> Option<(Value, Positions)> {
        let mut known = self.singles();
        let mut positions = Positions::new(self.stored)?;
        let counts = self.grids.map(|grid| positions.exception_count(grid));
        let usual = loop {
            let next =
                (0..N).filter(|&each| known[each].is_none()).min_by_key(|&each| counts[each])?;
            known[next] = Some(positions.add_exceptions(self.grids[next])?);
            if let Some(usual) = self.agreed(known, combine) {
                break usual;
            }
            let mut others = (0..N).filter(|&each| known[each].is_none()).map(|it| self.grids[it]);
            match self.decider.and_then(|decide| decide(known)) {
                Some(Decided::Always(usual)) => break usual,
                Some(Decided::ForNumbers(usual))
                    if others.all(|it| positions.add_irregular(it)) =>
                {
                    break usual;
                }
                Some(Decided::ForPositives(usual)) if others.all(is_positive) => break usual,
                _ => {}
            }
        };
        Some((usual, positions))
    }

    fn of_picked_rows(
        grids: [Grid; N],
        rows: usize,
        combine: &mut dyn FnMut([&Value; N]) -> Value,
    ) -> Array {
        let shape = (rows, 1);
        let map = ElementMap { grids, shape, stored: shape, is_costly: false, decider: None };
        if rows >= super::MIN_ROWS {
            let coded = map.has_dictionaries().then(|| map.by_codes(combine)).flatten();
            return coded.unwrap_or_else(|| Array::new(1, super::collect(grids, shape, combine)));
        }
        let value_at = |row| combine(grids.map(|grid| grid.broadcast(row, 0)));
        Array::new(1, (0..rows).map(value_at).collect())
    }

    fn has_dictionaries(&self) -> bool {
        self.grids.iter().all(|grid| grid.size() == 1 || grid.dictionary().is_some())
    }

    /// The result, if it is the same for all that the dictionaries of the unknown operands hold.
    fn agreed(
        &self,
        known: [Option<&'a Value>; N],
        combine: &mut dyn FnMut([&Value; N]) -> Value,
    ) -> Option<Value> {
        let mut choices: [&[Value]; N] = [&[]; N];
        for each in 0..N {
            let only = known[each].map(std::slice::from_ref);
            choices[each] = only.or_else(|| self.grids[each].dictionary())?;
        }
        let combinations = choices.iter().fold(1_usize, |all, it| all.saturating_mul(it.len()));
        if combinations > MAX_COMBINATIONS {
            return None;
        }
        let mut results = (0..combinations).map(|mut number| {
            combine(choices.map(|choices| {
                let choice = &choices[number % choices.len()];
                number /= choices.len();
                choice
            }))
        });
        let first = results.next()?;
        results.all(|result| result == first).then_some(first)
    }
}

/// Whether a column's index tells that it holds only positive numbers.
fn is_positive(column: Grid) -> bool {
    column.index().is_some_and(|(index, top)| {
        let ranking = index.ranking();
        let numbers = ranking.numbers();
        let positive = numbers.partition_point(|&number| number <= 0.0)..numbers.len();
        ranking.count(positive, top, top + column.rows() as u32 - 1) == column.rows()
    })
}

/// The positions, row by row, at which a result must be worked out. The grids that it is given
/// broadcast to the shape of that result.
pub(crate) struct Positions {
    pub(crate) listed: Vec<u32>,
    cols: usize,
    /// With more than this many, it is quicker to visit them all.
    most: usize,
}

impl Positions {
    /// None yet, of a result of which that much is stored.
    pub(crate) fn new((rows, cols): (usize, usize)) -> Option<Self> {
        let most = rows * cols / PICKED_SHARE;
        (cols <= MAX_SPARSE_COLS).then_some(Self { listed: Vec::new(), cols, most })
    }

    /// How many positions [`Self::add_exceptions`] would add. In any column, the rows before those
    /// that only repeat will do.
    pub(crate) fn exception_count(&self, grid: Grid) -> usize {
        match (grid.as_array().and_then(Array::exception_count), grid.cols()) {
            (Some(count), cols) => count * (self.cols / cols),
            (None, 1) => (grid.distinct_shape().0 - 1) * self.cols,
            (None, _) => usize::MAX,
        }
    }

    /// Gives a grid's usual value, and adds the positions that may hold another, if they are few.
    pub(crate) fn add_exceptions<'a>(&mut self, grid: Grid<'a>) -> Option<&'a Value> {
        if self.exception_count(grid) > self.most.saturating_sub(self.listed.len()) {
            return None;
        }
        if let Some(sparse) = grid.as_array().and_then(Array::as_sparse) {
            self.add(grid, sparse.positions().iter().copied());
            return Some(sparse.usual());
        }
        let last = grid.distinct_shape().0 - 1;
        self.add(grid, 0..last as u32);
        Some(grid.get(last, 0))
    }

    /// Adds the rows in which every banded column has a value that `matters`, if they are few and
    /// each column has many. `matters` is also given the column's position in `grids`.
    pub(crate) fn add_overlap<'a>(
        &mut self,
        grids: &[Grid<'a>],
        matters: &mut dyn FnMut(usize, &'a Value) -> bool,
    ) -> Option<()> {
        let banded = || {
            let arrays =
                grids.iter().enumerate().filter_map(|(at, grid)| Some((at, grid.as_array()?)));
            arrays.filter_map(|(at, array)| Some((at, array, array.bands()?)))
        };
        let (first, _, _) = banded().nth(1).filter(|_| self.cols == 1)?;
        let stored = grids[first].distinct_shape().0;
        let is_dense = |&grid: &Grid| self.exception_count(grid) > stored / LISTED_SHARE;
        if !banded().all(|(_, array, _)| array.stored_shape().0 == stored)
            || !grids.iter().filter(|grid| grid.size() > 1).all(is_dense)
        {
            return None;
        }
        let sets = banded().map(|(at, _, bands)| {
            let dictionary = grids[at].dictionary().unwrap_or_default();
            bands.rows_where(|code| matters(at, &dictionary[code as usize]))
        });
        let shared = sets.reduce(|mut shared, rows| {
            shared.intersect(&rows);
            shared
        })?;
        let repeats = stored < grids[first].rows() && shared.contains(stored as u32 - 1);
        (!repeats && shared.count() <= self.most).then(|| self.add(grids[first], shared.iter()))
    }

    /// Adds the positions at which arithmetic may fail. Tells whether they are known, and few.
    pub(crate) fn add_irregular(&mut self, grid: Grid) -> bool {
        let is_regular = |value: &Value| !value.is_irregular();
        let is_short = |dictionary: &&[Value]| dictionary.len() <= MAX_COMBINATIONS;
        if let Some(curve) = grid.curve() {
            return curve.outline().iter().all(|(value, _)| is_regular(value));
        }
        if grid.as_array().and_then(Array::counts_from).is_some()
            || grid.dictionary().filter(is_short).is_some_and(|it| it.iter().all(is_regular))
        {
            return true;
        }
        if grid.rows() == 1 {
            return grid.values().all(is_regular);
        }
        // Every column is asked, since asking pays for its index.
        let unknown = (0..grid.cols()).filter(|&col| !self.add_irregular_of_column(grid, col));
        unknown.count() == 0 && self.listed.len() <= self.most
    }

    fn add_irregular_of_column(&mut self, grid: Grid, col: usize) -> bool {
        let last = grid.col(col).distinct_shape().0 - 1;
        let Some((index, top)) = grid.slice(0, col, last + 1, 1).index() else { return false };
        let rows = index.irregular_rows(top, top + last as u32);
        if rows.len() > self.most || (last + 1 < grid.rows() && grid.get(last, col).is_irregular())
        {
            return false;
        }
        self.add(grid, rows.iter().map(|row| (row - top) * grid.cols() as u32 + col as u32));
        true
    }

    /// Adds some of a grid's own positions, which ascend. A row of one column stands for a whole row.
    fn add(&mut self, grid: Grid, own: impl Iterator<Item = u32>) {
        let before = self.listed.len();
        match (self.cols / grid.cols()) as u32 {
            1 => self.listed.extend(own),
            cols => self.listed.extend(own.flat_map(|row| row * cols..(row + 1) * cols)),
        }
        if before > 0 && self.listed.len() > before {
            // The stable sort finds the two runs, and merges them.
            self.listed.sort();
            self.listed.dedup();
        }
    }

    /// The column of a grid's values at these positions, of which there must be one.
    pub(crate) fn pick(&self, grid: Grid) -> Array {
        if self.cols == 1 {
            return grid.pick(&self.listed);
        }
        let value = |&at: &u32| grid.broadcast(at as usize / self.cols, at as usize % self.cols);
        Array::new(1, self.listed.iter().map(value).cloned().collect())
    }
}
