//! Sets of cells, as one bit for each row of each column.

use crate::{Area, Cell, SheetId};

/// A set of cells that answers "is any in this area?" without visiting the area.
#[derive(Clone, Debug, Default)]
pub struct CellSet {
    sheets: Vec<SheetBits>,
}

#[derive(Clone, Debug, Default)]
struct SheetBits {
    columns: Vec<RowBits>,
    count: usize,
}

#[derive(Debug, Default)]
struct RowBits {
    words: Vec<u64>,
    count: u32,
    /// No member lies outside the rows `start..end`.
    start: u32,
    end: u32,
}

impl CellSet {
    pub fn is_empty(&self) -> bool {
        self.sheets.iter().all(|sheet| sheet.count == 0)
    }

    pub fn len(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.count).sum()
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let sheet = self.sheets.get(cell.sheet.index());
        let column = sheet.and_then(|sheet| sheet.columns.get(cell.col as usize));
        let word = column.and_then(|column| column.words.get(cell.row as usize / 64));
        word.is_some_and(|word| word >> (cell.row % 64) & 1 == 1)
    }

    /// Adds an area, and tells whether any of it was new.
    pub fn insert(&mut self, area: Area) -> bool {
        if self.sheets.len() <= area.sheet.index() {
            self.sheets.resize_with(area.sheet.index() + 1, SheetBits::default);
        }
        let sheet = &mut self.sheets[area.sheet.index()];
        if sheet.columns.len() <= area.right as usize {
            sheet.columns.resize_with(area.right as usize + 1, RowBits::default);
        }
        let columns = &mut sheet.columns[area.left as usize..=area.right as usize];
        let added: usize = columns.iter_mut().map(|bits| bits.insert(area.top, area.bottom)).sum();
        sheet.count += added;
        added > 0
    }

    /// All the members, as vertical stretches.
    pub fn all_stretches(&self) -> Vec<Area> {
        let sheets = (0..self.sheets.len() as u32).map(|sheet| Area::whole_sheet(SheetId(sheet)));
        sheets.flat_map(|sheet| self.stretches(sheet)).collect()
    }

    /// The members that `other` lacks, as vertical stretches.
    pub fn difference(&self, other: &Self) -> Vec<Area> {
        let mut stretches: Vec<Area> = Vec::new();
        for (sheet, bits) in (0..).map(SheetId).zip(&self.sheets) {
            for (col, bits) in (0..).zip(&bits.columns).filter(|(_, bits)| bits.count > 0) {
                let column =
                    other.sheets.get(sheet.index()).and_then(|it| it.columns.get(col as usize));
                let other_words = column.map_or(&[][..], |column| &column.words);
                for word in bits.start as usize / 64..bits.end.div_ceil(64) as usize {
                    let mut rest = bits.words[word] & !other_words.get(word).copied().unwrap_or(0);
                    while rest != 0 {
                        let skipped = rest.trailing_zeros();
                        let rows = (rest >> skipped).trailing_ones();
                        let top = Cell::new(sheet, word as u32 * 64 + skipped, col);
                        let is_above =
                            |last: &Area| Cell { row: last.bottom + 1, ..last.corner() } == top;
                        match stretches.last_mut() {
                            Some(last) if is_above(last) => last.bottom += rows,
                            _ => stretches.push(Area { bottom: top.row + rows - 1, ..top.into() }),
                        }
                        // Adding the lowest bit carries through its run, and clears it.
                        rest &= rest.wrapping_add(1 << skipped);
                    }
                }
            }
        }
        stretches
    }

    pub fn remove(&mut self, area: Area) {
        if let Some(sheet) = self.sheets.get_mut(area.sheet.index()) {
            for bits in sheet.columns.iter_mut().skip(area.left as usize).take(area.cols()) {
                sheet.count -= bits.remove(area.top, area.bottom);
            }
        }
    }

    #[inline]
    pub fn remove_cell(&mut self, cell: Cell) {
        if let Some(sheet) = self.sheets.get_mut(cell.sheet.index())
            && let Some(bits) = sheet.columns.get_mut(cell.col as usize)
            && let Some(word) = bits.words.get_mut(cell.row as usize / 64)
        {
            let removed = (*word >> (cell.row % 64) & 1) as u32;
            sheet.count -= removed as usize;
            bits.count -= removed;
            *word &= !(1 << (cell.row % 64));
            bits.tighten(cell.row, cell.row);
        }
    }

    /// The first member in `area`, going down each column in turn.
    #[inline]
    pub fn first_in(&self, area: Area) -> Option<Cell> {
        let sheet = self.sheets.get(area.sheet.index()).filter(|sheet| sheet.count > 0)?;
        let columns = sheet.columns.get(area.left as usize..)?;
        (area.left..=area.right).zip(columns).find_map(|(col, bits)| {
            Some(Cell::new(area.sheet, bits.first(area.top, area.bottom)?, col))
        })
    }

    /// The first member in `area` at or after `from`, in the same order.
    #[inline]
    pub fn first_from(&self, area: Area, from: Cell) -> Option<Cell> {
        let below = Area { top: from.row, left: from.col, right: from.col, ..area };
        self.first_in(below).or_else(|| self.first_in(Area { left: from.col + 1, ..area }))
    }

    /// The members in `area`, in the same order.
    pub fn cells(&self, area: Area) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.first_in(area), move |last| {
            self.first_from(area, Cell { row: last.row + 1, ..*last })
        })
    }

    /// The first vertical stretch of members in `area` at or after `from`.
    pub fn stretch_from(&self, area: Area, from: Cell) -> Option<Area> {
        let start = self.first_from(area, from)?;
        let bits = &self.sheets[start.sheet.index()].columns[start.col as usize];
        let gap = bits.first_where(start.row, area.bottom, |word| !word);
        Some(Area { bottom: gap.map_or(area.bottom, |gap| gap - 1), ..start.into() })
    }

    /// The members in `area`, as vertical stretches.
    pub fn stretches(&self, area: Area) -> impl Iterator<Item = Area> {
        std::iter::successors(self.stretch_from(area, area.corner()), move |last| {
            self.stretch_from(area, Cell::new(area.sheet, last.bottom + 1, last.left))
        })
    }
}

impl FromIterator<Area> for CellSet {
    fn from_iter<Areas: IntoIterator<Item = Area>>(areas: Areas) -> Self {
        let mut set = Self::default();
        areas.into_iter().for_each(|area| _ = set.insert(area));
        set
    }
}

/// The words that hold rows `top..=bottom`, each with the mask of those rows.
#[inline]
fn masks(top: u32, bottom: u32) -> impl Iterator<Item = (usize, u64)> {
    (top / 64..bottom / 64 + 1).map(move |word| {
        let from = if word == top / 64 { top % 64 } else { 0 };
        let to = if word == bottom / 64 { bottom % 64 } else { 63 };
        (word as usize, (u64::MAX << from) & (u64::MAX >> (63 - to)))
    })
}

/// A copy leaves out the words that have been emptied, so that of a calculated book is quick.
impl Clone for RowBits {
    fn clone(&self) -> Self {
        let words = self.words[..self.words.len().min(self.end.div_ceil(64) as usize)].to_vec();
        Self { words, ..*self }
    }
}

impl RowBits {
    fn insert(&mut self, top: u32, bottom: u32) -> usize {
        if self.words.len() <= bottom as usize / 64 {
            self.words.resize(bottom as usize / 64 + 1, 0);
        }
        (self.start, self.end) = match self.start < self.end {
            true => (self.start.min(top), self.end.max(bottom + 1)),
            false => (top, bottom + 1),
        };
        let mut added = 0;
        for (word, mask) in masks(top, bottom) {
            added += (mask & !self.words[word]).count_ones() as usize;
            self.words[word] |= mask;
        }
        self.count += added as u32;
        added
    }

    fn remove(&mut self, top: u32, bottom: u32) -> usize {
        let Some((top, bottom)) = self.clip(top, bottom) else { return 0 };
        let mut removed = 0;
        for (word, mask) in masks(top, bottom) {
            removed += (mask & self.words[word]).count_ones() as usize;
            self.words[word] &= !mask;
        }
        self.count -= removed as u32;
        self.tighten(top, bottom);
        removed
    }

    /// Narrows the bounds, given that the rows `top..=bottom` are no members.
    #[inline]
    fn tighten(&mut self, top: u32, bottom: u32) {
        if self.count == 0 {
            (self.start, self.end) = (0, 0);
        } else if top == self.start {
            self.start = bottom + 1;
        } else if bottom + 1 == self.end {
            self.end = top;
        }
    }

    #[inline]
    fn clip(&self, top: u32, bottom: u32) -> Option<(u32, u32)> {
        let top = top.max(self.start);
        let end = (bottom + 1).min(self.end);
        (top < end).then(|| (top, end - 1))
    }

    #[inline]
    fn first(&self, top: u32, bottom: u32) -> Option<u32> {
        let (top, bottom) = self.clip(top, bottom)?;
        self.first_where(top, bottom, |word| word)
    }

    #[inline]
    fn first_where(&self, top: u32, bottom: u32, wanted: impl Fn(u64) -> u64) -> Option<u32> {
        masks(top, bottom).find_map(|(word, mask)| {
            let hits = wanted(self.words.get(word).copied().unwrap_or(0)) & mask;
            (hits != 0).then(|| word as u32 * 64 + hits.trailing_zeros())
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn set() -> impl Strategy<Value = CellSet> {
        let stretch = (0..2_u32, 0..200_u32, 0..140_u32).prop_map(|(col, top, more)| Area {
            bottom: top + more,
            ..Cell::new(SheetId(0), top, col).into()
        });
        vec(stretch, 0..5).prop_map(CellSet::from_iter)
    }

    proptest! {
        #[test]
        fn a_difference_is_what_removal_leaves(first in set(), second in set()) {
            let mut left = first.clone();
            second.all_stretches().into_iter().for_each(|area| left.remove(area));
            prop_assert_eq!(first.difference(&second), left.all_stretches());
        }
    }
}
