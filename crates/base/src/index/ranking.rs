//! Values in ascending order, for inequalities and order statistics over any stretch of rows.

use std::ops::{Bound, Range};
use std::sync::OnceLock;

use super::RowSet;
use super::wavelet::Wavelet;
use crate::{Key, Value};

/// The ranks are cut into this many stages, and the rows before each are kept as a set.
const STAGES: usize = 32;

/// So many neighbouring ranks are tried one by one before a wavelet is asked.
const NEARBY: usize = 8;

/// The starts of so many distinct values that are no numbers are listed.
const MAX_OTHERS: usize = 8;

/// Values with their rows, in the order of their keys. A *rank* is a position in that order, in
/// which numbers come first. Blanks have none.
#[derive(Debug)]
pub struct Ranking {
    numbers: Vec<f64>,
    others: Vec<Value>,
    rows: Vec<u32>,
    /// From the first row that holds a number to the last. A heading lies outside it.
    number_rows: Range<u32>,
    /// The row after the last value.
    end: u32,
    starts_of_others: OnceLock<Vec<u32>>,
    ranks: OnceLock<Vec<u32>>,
    ranks_by_row: OnceLock<Wavelet>,
    rows_by_rank: OnceLock<Wavelet>,
    stages: OnceLock<Vec<RowSet>>,
}

impl Ranking {
    /// Takes the values in row order, which equal ones keep.
    pub fn new<'a>(values: impl Iterator<Item = (&'a Value, u32)>) -> Self {
        let mut numbers = Vec::new();
        let mut others = Vec::new();
        let mut end = 0;
        for (value, row) in values.filter(|(value, _)| !value.is_blank()) {
            match value {
                Value::Number(number) => numbers.push((*number, row)),
                _ => others.push((value.clone(), row)),
            }
            end = row + 1;
        }
        let number_rows = numbers.first().zip(numbers.last()).map_or(0..0, |(a, b)| a.1..b.1 + 1);
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        others.sort_by(|a, b| Key::from(&a.0).cmp(&Key::from(&b.0)));
        Self {
            rows: numbers.iter().map(|it| it.1).chain(others.iter().map(|it| it.1)).collect(),
            numbers: numbers.iter().map(|it| it.0).collect(),
            others: others.into_iter().map(|it| it.0).collect(),
            number_rows,
            end,
            starts_of_others: OnceLock::new(),
            ranks: OnceLock::new(),
            ranks_by_row: OnceLock::new(),
            rows_by_rank: OnceLock::new(),
            stages: OnceLock::new(),
        }
    }

    /// The numbers, by rank.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// The row of each rank.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The rank after the last, which stands for any blank.
    pub fn blank_rank(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The value of a rank.
    pub fn value(&self, rank: u32) -> Value {
        match (rank as usize).checked_sub(self.numbers.len()) {
            None => Value::Number(self.numbers[rank as usize]),
            Some(other) => self.others.get(other).cloned().unwrap_or_default(),
        }
    }

    /// The first rank of each value that is no number, if those are few.
    pub(crate) fn starts_of_others(&self) -> Option<&[u32]> {
        let starts = self.starts_of_others.get_or_init(|| {
            let mut rank = self.numbers.len();
            let start = |run: &[Value]| {
                rank += run.len();
                (rank - run.len()) as u32
            };
            self.others.chunk_by(Value::eq).map(start).take(MAX_OTHERS + 1).collect()
        });
        (starts.len() <= MAX_OTHERS).then_some(starts)
    }

    /// What gives the rank of any row.
    #[inline]
    pub(crate) fn rank_of_row(&self) -> impl Fn(u32) -> u32 {
        let ranks = self.ranks.get_or_init(|| self.all_ranks());
        let blank = self.blank_rank();
        move |row| ranks.get(row as usize).copied().unwrap_or(blank)
    }

    /// The ranks of the values within two bounds.
    pub fn between(&self, (low, high): (Bound<Key>, Bound<Key>)) -> Range<usize> {
        let start = match low {
            Bound::Included(key) => self.count_before(key, false),
            Bound::Excluded(key) => self.count_before(key, true),
            Bound::Unbounded => 0,
        };
        let end = match high {
            Bound::Included(key) => self.count_before(key, true),
            Bound::Excluded(key) => self.count_before(key, false),
            Bound::Unbounded => self.rows.len(),
        };
        start..end.max(start)
    }

    /// How many of those ranks lie in rows `top..=bottom`, without visiting them.
    pub fn count(&self, ranks: Range<usize>, top: u32, bottom: u32) -> usize {
        let span = if ranks.end <= self.numbers.len() { &self.number_rows } else { &(0..self.end) };
        if ranks.is_empty() || (top <= span.start && span.end <= bottom + 1) {
            return ranks.len();
        }
        let below = |rank| self.ranks_by_row().count_below(self.clip(top, bottom), rank as u32);
        below(ranks.end) - below(ranks.start)
    }

    /// The rank of the value in rows `top..=bottom` that has `place` others of them before it.
    pub fn nth(&self, place: usize, top: u32, bottom: u32) -> Option<usize> {
        let rank = self.ranks_by_row().nth_smallest(self.clip(top, bottom), place)? as usize;
        (rank < self.rows.len()).then_some(rank)
    }

    /// The row of the lowest of those ranks that lies in rows `top..=bottom`.
    pub fn lowest(&self, ranks: Range<usize>, top: u32, bottom: u32) -> Option<u32> {
        self.nearby(ranks.clone(), top, bottom).unwrap_or_else(|| {
            let rank = self.nth(self.count(0..ranks.start, top, bottom), top, bottom)?;
            ranks.contains(&rank).then(|| self.rows[rank])
        })
    }

    /// The row of the highest of those ranks that lies in rows `top..=bottom`.
    pub fn highest(&self, ranks: Range<usize>, top: u32, bottom: u32) -> Option<u32> {
        self.nearby(ranks.clone().rev(), top, bottom).unwrap_or_else(|| {
            let place = self.count(0..ranks.end, top, bottom).checked_sub(1)?;
            let rank = self.nth(place, top, bottom)?;
            ranks.contains(&rank).then(|| self.rows[rank])
        })
    }

    /// The first row from `top` on that has one of those ranks.
    pub fn first_row(&self, ranks: Range<usize>, top: u32) -> Option<u32> {
        let rows = self.rows_by_rank.get_or_init(|| Wavelet::new(self.rows.clone()));
        rows.nth_smallest(ranks.clone(), rows.count_below(ranks, top))
    }

    /// Toggles the rows of those ranks, counted from `top`, and visits few of them singly.
    pub fn toggle_rows(&self, set: &mut RowSet, ranks: Range<usize>, top: u32) {
        let stride = self.rows.len().div_ceil(STAGES).max(1);
        let stages = self.stages.get_or_init(|| {
            let mut so_far = RowSet::new(self.end);
            let stage = |rows| {
                so_far.toggle(rows, 0);
                so_far.clone()
            };
            self.rows.chunks(stride).map(stage).collect()
        });
        // The rows below the start are toggled twice, and so left as they were.
        for rank in [ranks.start, ranks.end] {
            let passed = (rank + stride / 2) / stride;
            if let Some(stage) = passed.checked_sub(1) {
                set.toggle_set(&stages[stage], top);
            }
            let reached = (passed * stride).min(self.rows.len());
            set.toggle(&self.rows[rank.min(reached)..rank.max(reached)], top);
        }
    }

    /// How many values are less than `key`, or perhaps equal to it.
    #[inline]
    fn count_before(&self, key: Key, or_equal: bool) -> usize {
        let Key::Number(limit) = key else {
            let is_before =
                |value: &Value| Key::from(value) < key || (or_equal && key == value.into());
            return self.numbers.len() + self.others.partition_point(is_before);
        };
        let limit = if or_equal { limit.next_up() } else { limit };
        // An inequality has one end past all the numbers.
        match self.numbers.first().zip(self.numbers.last()) {
            Some((_, &last)) if last < limit => self.numbers.len(),
            Some((&first, _)) if first < limit => self.numbers.partition_point(|&it| it < limit),
            _ => 0,
        }
    }

    /// The row of the first of `ranks` in rows `top..=bottom`; unknown if that takes long.
    fn nearby(
        &self,
        ranks: impl ExactSizeIterator<Item = usize>,
        top: u32,
        bottom: u32,
    ) -> Option<Option<u32>> {
        let are_few = ranks.len() <= NEARBY;
        let mut rows = ranks.take(NEARBY).map(|rank| self.rows[rank]);
        let found = rows.find(|row| (top..=bottom).contains(row));
        (found.is_some() || are_few).then_some(found)
    }

    fn ranks_by_row(&self) -> &Wavelet {
        self.ranks_by_row.get_or_init(|| Wavelet::new(self.all_ranks()))
    }

    fn all_ranks(&self) -> Vec<u32> {
        let mut ranks = vec![self.blank_rank(); self.end as usize];
        for (&row, rank) in self.rows.iter().zip(0..) {
            ranks[row as usize] = rank;
        }
        ranks
    }

    fn clip(&self, top: u32, bottom: u32) -> Range<usize> {
        top.min(self.end) as usize..(bottom + 1).min(self.end) as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn value() -> impl Strategy<Value = Value> {
        prop_oneof![
            6 => (0..40).prop_map(|number| f64::from(number).into()),
            1 => "[abB]".prop_map(Value::from),
            1 => Just(Value::Blank),
        ]
    }

    proptest! {
        #[test]
        fn answers_for_any_rows_as_a_scan_does(
            values in vec(value(), 0..200),
            (low, high) in (value(), value()),
            (top, len, place) in (0..150_u32, 1..200_u32, 0..40_usize),
        ) {
            let ranking = Ranking::new(values.iter().zip(0..));
            let bottom = top + len - 1;
            let low = Key::from(&low);
            let high = Key::from(&high);
            let ranks = ranking.between((Bound::Included(low), Bound::Excluded(high)));
            let key = |row: &u32| Key::from(values.get(*row as usize).unwrap_or(&Value::Blank));
            let is_within = |row: &u32| (low..high).contains(&key(row));

            let mut within: Vec<_> = (top..=bottom).filter(is_within).collect();
            prop_assert_eq!(ranking.count(ranks.clone(), top, bottom), within.len());
            prop_assert_eq!(ranking.first_row(ranks.clone(), top), (top..200).find(is_within));
            let mut set = RowSet::new(len);
            ranking.toggle_rows(&mut set, ranks.clone(), top);
            prop_assert!(set.iter().map(|offset| top + offset).eq(within.iter().copied()));

            within.sort_by_key(key);
            prop_assert_eq!(ranking.lowest(ranks.clone(), top, bottom), within.first().copied());
            prop_assert_eq!(ranking.highest(ranks, top, bottom), within.last().copied());

            let mut filled: Vec<_> = (top..=bottom).filter(|row| key(row) != Key::Blank).collect();
            filled.sort_by_key(key);
            let nth = ranking.nth(place, top, bottom).map(|rank| ranking.rows()[rank]);
            prop_assert_eq!(nth, filled.get(place).copied());
        }
    }
}
