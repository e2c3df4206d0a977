//! Searching one row or column whatever its order. An index, where there is one, finds the same
//! position as the scan.

use std::cmp::Ordering;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::{Range, RangeBounds};

use cellwise_base::{Column, Fragment, Index, Key};

use crate::Caches;
use crate::criterion::Test;
use crate::dimension::Dimension;
use crate::indexed_copy::{ColumnPart, IndexedCopy};
use crate::prelude::*;

/// A shorter line is quicker to scan.
const MIN_INDEXED_LEN: usize = 12;

/// Up to this length, finding where a line's blank end starts costs more than it saves.
const SHORT: usize = 1024;

/// So many values are looked at before an index is asked where the next of some kind lies.
const NEARBY: usize = 64;

/// Which of several matches is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prefer {
    First,
    Last,
}

impl Prefer {
    /// The wanted one of the rows in some ascending lists, counted from `top`.
    #[inline]
    fn position_among<'a>(self, lists: impl Iterator<Item = &'a [u32]>, top: u32) -> Option<usize> {
        let row = match self {
            Self::First => lists.filter_map(<[u32]>::first).min(),
            Self::Last => lists.filter_map(<[u32]>::last).max(),
        };
        row.map(|row| (row - top) as usize)
    }
}

/// A row or a column of values.
pub(super) struct Line<'a> {
    grid: Grid<'a>,
    dimension: Dimension,
    /// The storage and the first row, if it is a column on a sheet.
    column: Option<(&'a Column, u32)>,
    may_index: bool,
    /// Absent also if the line is a copy, whose area is no key for them.
    caches: Option<&'a Caches>,
}

impl<'a> Line<'a> {
    /// Lets `search` work on a grid. `None` if that has several rows and several columns.
    #[inline]
    pub(super) fn search<T>(
        cx: &dyn Context,
        grid: Grid,
        search: impl FnOnce(&Line) -> T,
    ) -> Option<T> {
        let caches = (grid.size() >= MIN_INDEXED_LEN).then(|| cx.caches()).flatten();
        let copy = caches.and_then(|caches| IndexedCopy::of_row(caches, grid));
        Some(search(&match &copy {
            Some(copy) => Line::of_copy(copy.grid()),
            None => {
                let dimension = Dimension::of_line(grid.shape())?;
                let column = grid.as_column();
                Line { grid, dimension, column, may_index: caches.is_some(), caches }
            }
        }))
    }

    fn of_copy(grid: Grid<'a>) -> Self {
        Self {
            grid,
            dimension: Dimension::Rows,
            column: grid.as_column(),
            may_index: true,
            caches: None,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.grid.size()
    }

    #[inline]
    pub(super) fn get(&self, position: usize) -> &'a Value {
        match self.column {
            Some((column, top)) => column.get(top + position as u32),
            None => self.dimension.get(&self.grid, position, 0),
        }
    }

    /// The length past which the last value only repeats.
    fn distinct_len(&self) -> usize {
        if self.len() <= SHORT {
            self.len()
        } else {
            self.dimension.count(self.grid.distinct_shape())
        }
    }

    /// The first of `positions` whose value is accepted.
    #[inline]
    pub(super) fn scan(
        &self,
        positions: Range<usize>,
        mut accepts: impl FnMut(&'a Value) -> bool,
    ) -> Option<usize> {
        let Range { start, end } = positions;
        if start >= end {
            return None;
        }
        if let Some((column, top)) = self.column.filter(|_| !accepts(&Value::Blank)) {
            return column.runs(top + start as u32, top + end as u32 - 1).find_map(
                |(first, run)| Some((first - top) as usize + run.iter().position(&mut accepts)?),
            );
        }
        if self.dimension == Dimension::Rows {
            return Some(start + self.grid.slice(start, 0, end - start, 1).position(accepts)?);
        }
        if accepts(self.get(start)) {
            return Some(start);
        }
        (start + 1..end.min(self.distinct_len())).find(|&position| accepts(self.get(position)))
    }

    /// The first of `positions` whose value has the type of `key` and is within a `limit`.
    pub(super) fn scan_like(
        &self,
        positions: Range<usize>,
        key: Key,
        limit: Bound<Key>,
    ) -> Option<usize> {
        let is_within = |value| {
            Key::from(value).kind() == key.kind() && (Unbounded, limit).contains(&Key::from(value))
        };
        let near = positions.start..(positions.start + NEARBY).min(positions.end);
        self.scan(near.clone(), is_within).or_else(|| {
            let far = near.end..positions.end.min(self.distinct_len());
            let Some((index, top, _)) = self.part(far.clone())?.index() else {
                return self.scan(far, is_within);
            };
            let ranking = index.ranking();
            let (least, greatest) = key.type_bounds();
            let bounds = (least, if limit == Unbounded { greatest } else { limit });
            let row = ranking.first_row(ranking.between(bounds), top)?;
            Some(far.start + (row - top) as usize).filter(|position| far.contains(position))
        })
    }

    /// The position of a value that is accepted.
    #[inline]
    pub(super) fn find(
        &self,
        prefer: Prefer,
        accepts: impl Fn(&'a Value) -> bool,
    ) -> Option<usize> {
        match prefer {
            Prefer::First => self.scan(0..self.len(), accepts),
            Prefer::Last if accepts(self.get(self.len() - 1)) => Some(self.len() - 1),
            Prefer::Last if let Some(last) = self.grid.last_position_if_sparse(&accepts) => last,
            Prefer::Last => (0..self.distinct_len()).rfind(|&position| accepts(self.get(position))),
        }
    }

    /// The position of a value that passes a test.
    #[inline]
    pub(super) fn find_passing(&self, prefer: Prefer, test: &Test) -> Option<usize> {
        if prefer == Prefer::First
            && let Some(curve) = self.grid.curve()
            && let Some(Key::Number(wanted)) = test.key()
        {
            let order = |number| Key::Number(number).cmp(&Key::Number(wanted));
            let passes = curve.compared(&order, &|value| test.passes(value).into());
            return Grid::from(&passes).position(|passes| *passes == true.into());
        }
        // An array such as `A:A&B:B` indexes only its stored part, where any first match lies.
        if prefer == Prefer::First && self.column.is_none() && self.distinct_len() < self.len() {
            return self.part(0..self.distinct_len())?.find_passing(prefer, test);
        }
        let scan = || self.find(prefer, |value| test.passes(value));
        if test.passes_blanks() {
            return scan();
        }
        let Some((index, top, bottom)) = self.index() else {
            return self.find_in_pieces(prefer, test).unwrap_or_else(scan);
        };
        // If more values than this may match a pattern, a scan soon meets one.
        let most = if test.key().is_some() { 0 } else { 4 * self.len().isqrt() };
        let Some(codes) = test.codes(index, self.len(), most) else { return scan() };
        prefer.position_among(codes.iter().map(|&code| index.rows(code, top, bottom)), top)
    }

    /// The position of a value that is accepted, as only texts that have every fragment are.
    pub(super) fn find_containing(
        &self,
        prefer: Prefer,
        fragments: &[Fragment],
        accepts: impl Fn(&'a Value) -> bool,
    ) -> Option<usize> {
        let Some((index, top, bottom)) = self.index() else { return self.find(prefer, accepts) };
        let Some(codes) = index.codes_containing(fragments, 4 * self.len().isqrt()) else {
            return self.find(prefer, accepts);
        };
        let lists = codes.into_iter().map(|code| (code, index.rows(code, top, bottom)));
        let accepted = lists
            .filter(|(code, rows)| !rows.is_empty() && accepts(&index.values()[*code as usize]));
        prefer.position_among(accepted.map(|(_, rows)| rows), top)
    }

    /// The position of a value that passes a test in a column that has no index, if copies of its pieces have.
    fn find_in_pieces(&self, prefer: Prefer, test: &Test) -> Option<Option<usize>> {
        let mut pieces = IndexedCopy::pieces(self.caches?, self.grid)?.into_iter();
        let find = |piece: ColumnPart| {
            Some(piece.start + Line::of_copy(piece.grid()).find_passing(prefer, test)?)
        };
        Some(match prefer {
            Prefer::First => pieces.find_map(find),
            Prefer::Last => pieces.rev().find_map(find),
        })
    }

    /// The position of the key, or else of the nearest value on one side of it. Errors are skipped.
    pub(super) fn find_nearest(&self, prefer: Prefer, key: Key, side: Ordering) -> Option<usize> {
        let nearest = self.nearest_by_rank(key, side).unwrap_or_else(|| {
            let keys = (0..self.distinct_len()).map(|position| Key::from(self.get(position)));
            let eligible =
                keys.filter(|found| !matches!(found, Key::Error(_)) && key.cmp(found) != side);
            if side == Ordering::Less { eligible.max() } else { eligible.min() }
        })?;
        self.find_passing(prefer, &Test::Is(nearest))
    }

    /// The nearest value or none, if an index can tell.
    fn nearest_by_rank(&self, key: Key, side: Ordering) -> Option<Option<Key<'a>>> {
        let (index, top, bottom) =
            self.index().filter(|_| !matches!(key, Key::Blank | Key::Error(_)))?;
        let ranking = index.ranking();
        let key_at = |row| self.get((row - top) as usize).into();
        if side == Ordering::Less {
            let below = ranking.between((Unbounded, Included(key)));
            return Some(ranking.highest(below, top, bottom).map(key_at));
        }
        let above = ranking.between((Included(key), Excluded(Key::Error(CellError::Null))));
        let has_blank = || ranking.count(0..ranking.rows().len(), top, bottom) < self.len();
        let lowest = ranking.lowest(above, top, bottom).map(key_at);
        Some(lowest.or_else(|| has_blank().then_some(Key::Blank)))
    }

    /// `None` if there are no positions.
    fn part(&self, positions: Range<usize>) -> Option<Self> {
        let (row, col) = self.dimension.orient((positions.start, 0));
        let (rows, cols) = self.dimension.orient((positions.len(), 1));
        let grid = (!positions.is_empty()).then(|| self.grid.slice(row, col, rows, cols))?;
        Some(Self { grid, column: grid.as_column(), ..*self })
    }

    /// The index, with the first and last rows of the line.
    #[inline]
    fn index(&self) -> Option<(&'a Index, u32, u32)> {
        let (index, top) = self.may_index.then(|| self.grid.index())??;
        Some((index, top, top + self.len() as u32 - 1))
    }
}
