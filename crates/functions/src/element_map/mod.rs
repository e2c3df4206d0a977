//! The quick way through long arrays, element by element. It gives what [`crate::elementwise`] does.
//!
//! Columns are read in [`Lane`]s. Where every operand is known to have few distinct values, as the
//! result of a comparison or an indexed column of labels has, each combination is worked out once
//! and the result is stored as codes in a dictionary. So in `(D:D=x)*(MONTH(C:C)=3)` each step but
//! the first only translates small numbers. Sparse, banded and curved columns stay so where they can.

mod comparison;
mod ranked;
mod searching;
mod sparse;

use std::array::from_fn;
use std::ops::Range;

use cellwise_base::{Index, Lane};

pub use self::comparison::compare_by_index;
pub(crate) use self::searching::search_by_index;
pub use self::sparse::{Decided, Decider};
pub(crate) use self::sparse::{MIN_SPARSE_ROWS, Positions};
use crate::MAX_ARRAY_CELLS;
use crate::lift::shapes;
use crate::prelude::*;

/// With fewer rows, finding the lanes costs more than it saves.
pub(crate) const MIN_ROWS: usize = 16;
/// So many values are read at a time, which keeps them in the processor's first cache.
const CHUNK: usize = 512;
/// Combinations are worth remembering if each occurs this often on average.
const MIN_REPEATS: usize = 4;

/// Grids that are to be combined by a pure function, broadcast to one shape.
pub struct ElementMap<'a, const N: usize> {
    grids: [Grid<'a>; N],
    shape: (usize, usize),
    stored: (usize, usize),
    is_costly: bool,
    decider: Option<Decider<'a, N>>,
}

impl<'a, const N: usize> ElementMap<'a, N> {
    /// Nothing, if the grids are too short to gain or the result is too large to hold.
    #[inline]
    pub fn new(grids: [Grid<'a>; N]) -> Option<Self> {
        let is_long = grids.iter().any(|grid| grid.rows() >= MIN_ROWS);
        let (shape, stored) = is_long.then(|| shapes(&grids))?;
        let fits = stored.0.saturating_mul(stored.1) <= MAX_ARRAY_CELLS
            && shape.0.checked_mul(shape.1).is_some();
        fits.then_some(Self { grids, shape, stored, is_costly: false, decider: None })
    }

    /// Says that the function is slow enough for an index of numbers to pay, as one of text does.
    pub(crate) fn costly(self) -> Self {
        Self { is_costly: true, ..self }
    }

    /// Says what the function gives when only some of its operands are known.
    pub fn decided_by(self, decider: Decider<'a, N>) -> Self {
        Self { decider: Some(decider), ..self }
    }

    #[inline]
    pub fn values(self, mut combine: impl FnMut([&Value; N]) -> Value) -> Array {
        let array = self.by_shortcut(&mut combine).unwrap_or_else(|| {
            Array::new(self.stored.1, collect(self.grids, self.stored, combine))
        });
        array.repeated_to(self.shape.0, self.shape.1)
    }

    /// The same for a test, whose results are always stored as codes.
    #[inline]
    pub fn truths(self, mut test: impl FnMut([&Value; N]) -> Result<bool>) -> Array {
        let array = self.by_shortcut(&mut |values| test(values).into()).unwrap_or_else(|| {
            let mut dictionary = vec![false.into(), true.into()];
            let codes = collect(self.grids, self.stored, |values| {
                test(values)
                    .map_or_else(|error| Array::intern(&mut dictionary, error.into()), u32::from)
            });
            Array::coded(self.stored.1, dictionary, codes)
        });
        array.repeated_to(self.shape.0, self.shape.1)
    }

    fn by_shortcut(&self, combine: &mut dyn FnMut([&Value; N]) -> Value) -> Option<Array> {
        self.by_structure(combine).or_else(|| self.by_codes(combine))
    }

    /// The result as a banded, curved or sparse array, if it is one.
    fn by_structure(&self, combine: &mut dyn FnMut([&Value; N]) -> Value) -> Option<Array> {
        let (rows, cols) = self.shape;
        let fits =
            |grid: &Grid| [1, rows].contains(&grid.rows()) && [1, cols].contains(&grid.cols());
        if rows < MIN_SPARSE_ROWS || self.stored.1 < cols || !self.grids.iter().all(fits) {
            return None;
        }
        (cols == 1)
            .then(|| self.by_ranks(combine))
            .flatten()
            .or_else(|| self.by_exceptions(combine))
    }

    /// The operands that are one value.
    fn singles(&self) -> [Option<&'a Value>; N] {
        self.grids.map(|grid| (grid.size() == 1).then(|| grid.get(0, 0)))
    }

    /// Calls `combine` once for each combination that occurs, if there can be only few.
    fn by_codes(&self, combine: &mut dyn FnMut([&Value; N]) -> Value) -> Option<Array> {
        const UNSEEN: u32 = u32::MAX;
        let (rows, cols) = self.stored;
        let mut combinations = 1_usize;
        let mut sources = [(0, None); N];
        for (grid, source) in self.grids.iter().zip(&mut sources) {
            let (distinct, indexed) = self.codes_of(grid)?;
            *source = (combinations as u32, indexed);
            combinations = combinations
                .checked_mul(distinct)
                .filter(|&all| all <= rows * cols / MIN_REPEATS)?;
        }
        // Each element is first the number of its combination, and then the code of its result.
        let mut codes = vec![0; rows * cols];
        for (grid, (weight, indexed)) in
            self.grids.iter().zip(sources).filter(|(grid, _)| grid.size() > 1)
        {
            let lane_at = |row, col| match indexed {
                Some((index, top)) => index.lane(top as usize + row),
                None => grid.lane(row, col),
            };
            for_each_lane(lane_at, 0..rows, &mut codes, |lane, sums| {
                lane.add_codes(sums, cols, weight)
            });
        }
        let mut dictionary = Vec::new();
        let mut results = vec![UNSEEN; combinations];
        for (at, code) in codes.iter_mut().enumerate() {
            let result = &mut results[*code as usize];
            if *result == UNSEEN {
                *result = Array::intern(&mut dictionary, combine(self.values_at(at)));
            }
            *code = *result;
        }
        Some(Array::coded(cols, dictionary, codes))
    }

    /// The values at a position of the stored part. Inlined, its division would slow the loop.
    #[cold]
    #[inline(never)]
    fn values_at(&self, at: usize) -> [&'a Value; N] {
        self.grids.map(|grid| grid.broadcast(at / self.stored.1, at % self.stored.1))
    }

    /// How many codes a grid has, and the index that gives them unless its own lanes do.
    fn codes_of(&self, grid: &Grid<'a>) -> Option<(usize, Option<Indexed<'a>>)> {
        // The `#N/A` past the end of a short grid has no code.
        if ![1, self.shape.0].contains(&grid.rows()) || ![1, self.shape.1].contains(&grid.cols()) {
            return None;
        }
        if let Some(dictionary) = grid.dictionary() {
            return Some((dictionary.len(), None));
        }
        if grid.size() == 1 {
            return Some((1, None));
        }
        let is_text = || grid.broadcast(self.stored.0 / 2, 0).as_text().is_some();
        let needed = grid.slice(0, 0, grid.rows().min(self.stored.0), grid.cols());
        let (index, top) = (self.is_costly || is_text()).then(|| needed.index())??;
        Some((index.values().len(), Some((index, top))))
    }
}

/// An index, and its row at which a grid starts.
type Indexed<'a> = (&'a Index, u32);

/// What `combine` gives at each position of a shape, row by row, as [`Grid::broadcast`] sees them.
#[inline]
pub(crate) fn collect<'a, T, const N: usize>(
    grids: [Grid<'a>; N],
    shape: (usize, usize),
    mut combine: impl FnMut([&'a Value; N]) -> T,
) -> Vec<T> {
    let mut results = Vec::with_capacity(shape.0 * shape.1);
    for_each_chunk(grids, shape, &mut |chunks| {
        let len = chunks[0].len();
        let combine = &mut combine;
        let chunks = chunks.map(|chunk| &chunk[..len]);
        results.extend((0..len).map(move |at| combine(from_fn(|each| chunks[each][at]))));
    });
    results
}

/// Gives `visit` the values of each grid for a few rows of that shape at a time.
pub(crate) fn for_each_chunk<'a, const N: usize>(
    grids: [Grid<'a>; N],
    (rows, cols): (usize, usize),
    visit: &mut dyn FnMut([&[&'a Value]; N]),
) {
    cellwise_base::work::add(rows * cols * N);
    let height = (CHUNK / cols).max(MIN_ROWS).min(rows);
    let mut chunks: [_; N] = from_fn(|_| vec![&Value::Blank; height * cols]);
    for top in (0..rows).step_by(height) {
        let rows = top..rows.min(top + height);
        for (grid, chunk) in grids.iter().zip(&mut chunks) {
            chunk.truncate(rows.len() * cols);
            let lane_at = |row, col| grid.lane(row, col);
            for_each_lane(lane_at, rows.clone(), chunk, |lane, slots| lane.read_into(slots, cols));
        }
        visit(from_fn(|each| &chunks[each][..]));
    }
}

/// `slots` stand for some rows of a rectangle, end to end. Visits each lane in those rows, with the
/// slots from its first value to its last.
#[inline]
fn for_each_lane<'a, T>(
    lane_at: impl Fn(usize, usize) -> Lane<'a>,
    rows: Range<usize>,
    slots: &mut [T],
    mut visit: impl FnMut(Lane<'a>, &mut [T]),
) {
    let cols = slots.len() / rows.len();
    for col in 0..cols {
        let mut row = rows.start;
        while row < rows.end {
            let lane = lane_at(row, col);
            let first = (row - rows.start) * cols + col;
            let len = lane.rows().min(rows.end - row);
            visit(lane, &mut slots[first..=first + (len - 1) * cols]);
            row += len;
        }
    }
}

#[cfg(test)]
mod tests {
    use cellwise_base::Cell;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, SHEET};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(48))]

        #[test]
        fn lanes_hold_what_single_reads_give(
            cells in testing::cells(3),
            (top, rows, cols) in (0..120_u32, 1..600_usize, 1..5_usize),
            wanted in testing::value(),
        ) {
            let area = Area::sized(Cell::new(SHEET, top, 0), rows, cols).unwrap();
            let range = Grid::range(&cells, area);
            let stored = range.slice(0, 0, rows.div_ceil(2), cols.div_ceil(2));
            let plain = Array::new(stored.cols(), stored.values().cloned().collect());
            let mut dictionary = Vec::new();
            let codes = stored.values().map(|value| Array::intern(&mut dictionary, value.clone())).collect();
            let coded = Array::coded(stored.cols(), dictionary, codes);
            let [plain, coded] = [plain, coded].map(|array| array.repeated_to(rows, cols));
            for whole in [range, Grid::from(&plain), Grid::from(&coded)] {
                for grid in [whole, whole.row(rows / 3), whole.slice(rows / 3, cols / 2, rows - rows / 3, 1)] {
                    let outreaching = (rows + 2, cols + 1);
                    let singly = (0..rows + 2).flat_map(|row| (0..=cols).map(move |col| grid.broadcast(row, col)));
                    prop_assert!(singly.eq(collect([grid], outreaching, |[value]| value)));

                    let first = (0..grid.rows()).find(|&row| *grid.get(row, 0) == wanted);
                    prop_assert_eq!(grid.position(|value| *value == wanted), first);

                    let mut visited = Vec::new();
                    grid.visit(|value, times| {
                        visited.extend(std::iter::repeat_n(value, times));
                        Ok::<_, TestCaseError>(())
                    })?;
                    prop_assert!(grid.values().filter(|value| !value.is_blank()).eq(visited));
                }
            }
        }
    }
}
