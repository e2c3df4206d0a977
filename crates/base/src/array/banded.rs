//! Columns whose value depends only on how a sorted column's value ranks, as in `A:A>5`.
//!
//! The ranks are cut into a few *bands* of one value each, so making such a column takes a few
//! bisections, and reading a row takes its rank.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::sparse::Exceptions;
use super::{Array, Storage};
use crate::{Ranking, RowSet, Value, work};

/// The exceptions are worth listing up to one row in this many.
const LISTED_SHARE: usize = 8;

/// Some rows of a ranking, the last of which repeats to make a column of that `height`.
#[derive(Clone, Debug)]
pub struct RankedRows {
    pub ranking: Arc<Ranking>,
    pub top: u32,
    pub rows: u32,
    pub height: usize,
}

impl PartialEq for RankedRows {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ranking, &other.ranking)
            && (self.top, self.rows, self.height) == (other.top, other.rows, other.height)
    }
}

/// The bands of a column.
#[derive(Clone, Debug)]
pub struct Bands {
    source: RankedRows,
    /// In the order of their ranks. Each has a row.
    bands: Vec<Band>,
    exceptions: OnceLock<Exceptions>,
}

#[derive(Clone, Copy, Debug)]
struct Band {
    start: u32,
    end: u32,
    code: u32,
    rows: usize,
}

impl Array {
    /// A column whose value changes only at the ranks `cuts`. `value_at` is asked for one rank of
    /// each band that has a row.
    pub fn banded(
        source: RankedRows,
        cuts: Vec<u32>,
        mut value_at: impl FnMut(u32) -> Value,
    ) -> Self {
        let RankedRows { rows, height, .. } = source;
        let mut dictionary = Vec::new();
        let mut code_of = |ranks: Range<u32>| Self::intern(&mut dictionary, value_at(ranks.start));
        let storage = Storage::Banded(Box::new(Bands::new(source, cuts, &mut code_of)));
        Self::with_storage(rows as usize, 1, dictionary, storage).repeated_to(height, 1)
    }

    /// The bands, if it was made by [`Self::banded`].
    pub fn bands(&self) -> Option<&Bands> {
        if let Storage::Banded(bands) = &self.storage { Some(bands) } else { None }
    }
}

impl Bands {
    /// `code_of` is asked for each band that has a row.
    pub(super) fn new(
        source: RankedRows,
        mut cuts: Vec<u32>,
        code_of: &mut dyn FnMut(Range<u32>) -> u32,
    ) -> Self {
        let RankedRows { ref ranking, top, rows, .. } = source;
        let blank = ranking.blank_rank();
        cuts.extend([0, blank, blank + 1]);
        cuts.sort_unstable();
        cuts.dedup();
        let mut bands = Vec::with_capacity(cuts.len());
        let mut below = 0;
        for &[start, end] in cuts.array_windows() {
            let up_to_end = match end > blank {
                true => rows as usize,
                false => ranking.count(0..end as usize, top, top + rows - 1),
            };
            if up_to_end > below {
                bands.push(Band { start, end, code: code_of(start..end), rows: up_to_end - below });
            }
            below = up_to_end;
        }
        Self { source, bands, exceptions: OnceLock::new() }
    }

    pub fn source(&self) -> &RankedRows {
        &self.source
    }

    /// The ranks of each band, its code, and the number of its rows with those that repeat.
    pub(super) fn each(&self) -> impl Iterator<Item = (Range<usize>, u32, usize)> {
        let RankedRows { ref ranking, top, rows, height } = self.source;
        let last = ranking.rank_of_row()(top + rows - 1);
        self.bands.iter().map(move |&Band { start, end, code, rows: own }| {
            let repeats = if (start..end).contains(&last) { height - rows as usize } else { 0 };
            (start as usize..end as usize, code, own + repeats)
        })
    }

    /// The ranks at which its value may change.
    pub fn cuts(&self) -> impl Iterator<Item = u32> {
        self.bands.iter().flat_map(|band| [band.start, band.end])
    }

    /// The stored rows whose code is accepted.
    pub fn rows_where(&self, mut accepts: impl FnMut(u32) -> bool) -> RowSet {
        let RankedRows { ref ranking, top, rows, .. } = self.source;
        // Blanks have no ranks, so the rows that are listed are those that fare otherwise.
        let last = self.bands[self.bands.len() - 1];
        let accepts_last = accepts(last.code);
        let mut set = RowSet::new(rows);
        for like in self.bands.chunk_by(|a, b| a.code == b.code) {
            if accepts(like[0].code) != accepts_last {
                let ranks = like[0].start as usize..like[like.len() - 1].end as usize;
                ranking.toggle_rows(&mut set, ranks, top);
            }
        }
        if accepts_last {
            set.invert();
        }
        set
    }

    /// The position in the dictionary of the value at a rank that lies in a band.
    #[inline]
    pub fn code_of_rank(&self, rank: u32) -> u32 {
        let later = self.bands[1..].iter();
        later.fold(
            self.bands[0].code,
            |code, band| if band.start <= rank { band.code } else { code },
        )
    }

    pub(super) fn code_at(&self, row: u32) -> u32 {
        self.code_of_rank(self.source.ranking.rank_of_row()(self.source.top + row))
    }

    pub(super) fn codes_at(&self, rows: impl Iterator<Item = u32>) -> Vec<u32> {
        let rank_of_row = self.source.ranking.rank_of_row();
        let ranks: Vec<_> = rows.map(|row| rank_of_row(self.source.top + row)).collect();
        self.codes_of_ranks(&ranks)
    }

    pub(super) fn codes_of_ranks(&self, ranks: &[u32]) -> Vec<u32> {
        // A pass for each band is quicker than a search for each row, since it is vectorised.
        let mut codes = vec![self.bands[0].code; ranks.len()];
        for [_, band] in self.bands.array_windows().filter(|[a, b]| a.code != b.code) {
            for (code, &rank) in codes.iter_mut().zip(ranks) {
                *code = if band.start <= rank { band.code } else { *code };
            }
        }
        codes
    }

    /// The first row from `from` on whose code is accepted, among the stored ones. Unknown if it may
    /// be blank, since blanks have no ranks.
    pub(crate) fn first_row(
        &self,
        from: u32,
        mut accepts: impl FnMut(u32) -> bool,
    ) -> Option<Option<u32>> {
        let RankedRows { ref ranking, top, rows, .. } = self.source;
        let mut first = None::<u32>;
        for band in self.bands.iter().filter(|band| accepts(band.code)) {
            if band.start == ranking.blank_rank() {
                return None;
            }
            let row = ranking.first_row(band.start as usize..band.end as usize, top + from);
            first = first.into_iter().chain(row).min();
        }
        Some(first.map(|row| row - top).filter(|&row| row < rows))
    }

    /// Counts the rows of each code in a column of that height, whose last stored row repeats.
    pub(super) fn count(&self, height: usize, counts: &mut [usize]) {
        for band in &self.bands {
            counts[band.code as usize] += band.rows;
        }
        counts[self.code_at(self.source.rows - 1) as usize] += height - self.source.rows as usize;
    }

    pub(super) fn exception_count(&self) -> Option<usize> {
        let usual = self.usual()?;
        Some(self.bands.iter().filter(|band| band.code != usual).map(|band| band.rows).sum())
    }

    pub(super) fn exceptions(&self) -> Option<&Exceptions> {
        if let Some(listed) = self.exceptions.get() {
            return Some(listed);
        }
        let usual = self.usual()?;
        Some(self.exceptions.get_or_init(|| {
            let mut rows = Vec::new();
            for band in self.bands.iter().filter(|band| band.code != usual) {
                let ranked = &self.source.ranking.rows()[band.start as usize..band.end as usize];
                let offsets = ranked.iter().map(|row| row.wrapping_sub(self.source.top));
                rows.extend(offsets.filter(|&row| row < self.source.rows));
                work::add(ranked.len());
            }
            rows.sort_unstable();
            Exceptions { usual, codes: self.codes_at(rows.iter().copied()), positions: rows }
        }))
    }

    /// The code of all but a few rows. Neither blank rows nor those that repeat can be listed.
    pub(super) fn usual(&self) -> Option<u32> {
        let RankedRows { ref ranking, rows, height, .. } = self.source;
        let usual = match height > rows as usize {
            true => self.code_at(rows - 1),
            false => self.bands.iter().max_by_key(|band| band.rows)?.code,
        };
        let mut ranks = 0;
        for band in self.bands.iter().filter(|band| band.code != usual) {
            if band.start == ranking.blank_rank() {
                return None;
            }
            ranks += (band.end - band.start) as usize;
        }
        (ranks <= rows as usize / LISTED_SHARE).then_some(usual)
    }
}
