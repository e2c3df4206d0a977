//! Numbers by rank.
//!
//! A range that is asked for again is sorted once and kept. Windows that move along a column share
//! the ranking in its index.

use std::sync::Arc;

use cellwise_base::{Array, CellError, Curve, Grid, Key, Ranking, stats};

use super::{Filter, List, MIN_CACHED_CELLS, Numbers};
use crate::prelude::Result;
use crate::{Caches, MAX_ARRAY_CELLS, Operand};

/// In a shorter window, selecting a number is quicker than asking a ranking.
const MIN_RANKED_ROWS: usize = 128;

/// A selection is this many times quicker than the scans by which an index is priced.
const SELECTION_SPEEDUP: usize = 4;

/// More exceptions than this are not sorted afresh for every request.
const MAX_SORTED_EXCEPTIONS: usize = 256;

/// Numbers whose order in the sheet does not matter.
pub(crate) enum Ordered<'a> {
    Unsorted(List),
    Sorted(Arc<[f64]>),
    /// Sorted numbers, and one more that occurs many `times` and comes at the rank `from`.
    Sparse {
        others: List,
        usual: f64,
        from: usize,
        times: usize,
    },
    Curve(&'a Curve),
    /// The `len` numbers in rows `top..=bottom` of a column.
    Window {
        ranking: &'a Ranking,
        top: u32,
        bottom: u32,
        len: usize,
    },
}

impl Ordered<'_> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Unsorted(numbers) => numbers.len(),
            Self::Sorted(numbers) => numbers.len(),
            Self::Sparse { others, times, .. } => others.len() + times,
            Self::Curve(curve) => curve.count_low(&|_| true),
            Self::Window { len, .. } => *len,
        }
    }

    /// The number that has `rank` others before it.
    pub(crate) fn nth(&mut self, rank: usize) -> Option<f64> {
        match self {
            Self::Sorted(numbers) => numbers.get(rank).copied(),
            Self::Unsorted(numbers) => stats::nth_smallest(numbers, rank),
            Self::Sparse { others, usual, from, times } => match rank.checked_sub(*from) {
                None => Some(others[rank]),
                Some(later) if later < *times => Some(*usual),
                Some(_) => others.get(rank - *times).copied(),
            },
            Self::Curve(curve) => curve.nth(rank),
            Self::Window { ranking, top, bottom, .. } => {
                ranking.numbers().get(ranking.nth(rank, *top, *bottom)?).copied()
            }
        }
    }

    /// The two middle numbers, which are the same one if the count is odd.
    pub(crate) fn middle(&mut self) -> Option<(f64, f64)> {
        match self {
            Self::Unsorted(numbers) => stats::middle(numbers),
            _ => self.nth(self.len().checked_sub(1)? / 2).zip(self.nth(self.len() / 2)),
        }
    }

    /// How many are low, by a test that holds up to some number and not beyond.
    #[inline]
    pub(crate) fn count_low(&self, is_low: impl Fn(f64) -> bool) -> usize {
        match self {
            Self::Sorted(numbers) => numbers.partition_point(|&number| is_low(number)),
            Self::Unsorted(numbers) => numbers.iter().filter(|&&number| is_low(number)).count(),
            Self::Sparse { others, usual, times, .. } => {
                others.partition_point(|&number| is_low(number))
                    + usize::from(is_low(*usual)) * times
            }
            Self::Curve(curve) => curve.count_low(&is_low),
            Self::Window { ranking, top, bottom, .. } => {
                let low = ranking.numbers().partition_point(|&number| is_low(number));
                ranking.count(0..low, *top, *bottom)
            }
        }
    }
}

impl<'a> Numbers<'a> {
    pub(crate) fn ordered(self) -> Result<Ordered<'a>> {
        // The source is read first, since a cache may be used only for settled cells.
        if let [source @ (Operand::Area(_) | Operand::Array(_))] = self.args
            && let grid = source.grid(self.cx)?
            && grid.size() >= MIN_CACHED_CELLS
            && let Some(caches) = self.cx.caches()
        {
            if let Some(known) = self.curve(grid).or_else(|| self.sparse(grid)) {
                return Ok(known);
            }
            if let Some(sorted) = self.sorted_copy(caches, source) {
                return sorted.map(Ordered::Sorted);
            }
            if let Some(window) = self.window(grid) {
                return Ok(window);
            }
        }
        self.list().map(Ordered::Unsorted)
    }

    /// The numbers of a curve, if no error is to be returned.
    fn curve(self, grid: Grid<'a>) -> Option<Ordered<'a>> {
        let curve = grid.curve().filter(|_| !self.filter.counts_all)?;
        let is_sound =
            self.filter.skips_errors || curve.outline().iter().all(|it| it.0.ok().is_ok());
        (is_sound && grid.size() <= MAX_ARRAY_CELLS).then_some(Ordered::Curve(curve))
    }

    /// The numbers of a sparse array whose usual value is one, if its few exceptions have no error.
    fn sparse(self, grid: Grid) -> Option<Ordered<'a>> {
        let sparse = grid.as_array()?.as_sparse().filter(|_| !self.filter.counts_all)?;
        let usual = sparse.usual().as_number()?;
        if sparse.positions().len() > MAX_SORTED_EXCEPTIONS || grid.size() > MAX_ARRAY_CELLS {
            return None;
        }
        let mut others = List::new();
        for (_, value) in sparse.exceptions() {
            others.extend(value.ok().ok()?.as_number());
        }
        others.sort_unstable_by(f64::total_cmp);
        let from = others.partition_point(|&number| number < usual);
        Some(Ordered::Sparse { others, usual, from, times: grid.size() - sparse.positions().len() })
    }

    /// Sorting costs more than one selection, so it waits for a second request.
    fn sorted_copy(self, caches: &Caches, source: &Operand) -> Option<Sorted> {
        let sort = || {
            let mut numbers = self.list()?;
            numbers.sort_unstable_by(f64::total_cmp);
            Ok(Arc::from(&*numbers))
        };
        let Operand::Array(array) = source else {
            let sort = || {
                let sorted: Sorted = sort();
                let cells = sorted.as_ref().map_or(0, |numbers| numbers.len());
                (sorted, cells)
            };
            return caches.reuse((source.areas()[0], self.filter), 1, sort).as_deref().cloned();
        };
        caches.with(|latest: &mut Option<LatestArray>| match latest {
            Some(latest) if Arc::ptr_eq(&latest.array, array) && latest.filter == self.filter => {
                Some(latest.sorted.get_or_insert_with(sort).clone())
            }
            _ => {
                *latest =
                    Some(LatestArray { array: array.clone(), filter: self.filter, sorted: None });
                None
            }
        })
    }

    /// The numbers by their column's ranking, if that is paid for and no error is to be returned.
    fn window(self, grid: Grid<'a>) -> Option<Ordered<'a>> {
        let counts_numbers = Filter { skips_errors: false, ..self.filter } == Filter::NONE;
        let (column, top) = grid.as_column().filter(|_| counts_numbers)?;
        let bottom = top + grid.rows() as u32 - 1;
        let stored = Some(column.stored(top, bottom)).filter(|&rows| rows >= MIN_RANKED_ROWS)?;
        let ranking = column.index(|| stored / SELECTION_SPEEDUP)?.ranking();
        let errors = || ranking.between(Key::Error(CellError::NA).type_bounds());
        if !self.filter.skips_errors && ranking.count(errors(), top, bottom) > 0 {
            return None;
        }
        let len = ranking.count(0..ranking.numbers().len(), top, bottom);
        Some(Ordered::Window { ranking, top, bottom, len })
    }
}

type Sorted = Result<Arc<[f64]>>;

/// Of arrays only the latest is kept, which serves `LARGE(array, SEQUENCE(n))`.
struct LatestArray {
    array: Arc<Array>,
    filter: Filter,
    sorted: Option<Sorted>,
}
