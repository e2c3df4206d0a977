//! A column's distinct values, each with the rows that hold it.
//!
//! Values are distinct unless they are identical, so any test gives one answer for all the rows of
//! a code. The index therefore only proposes rows and knows none of the rules for matching.

mod lazy;
mod numerals;
mod ranking;
mod row_set;
mod substrings;
mod wavelet;

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{Calendar, Key, Lane, Value, work};
use lazy::Lazy;
use numerals::Numerals;
pub use ranking::Ranking;
pub use row_set::RowSet;
pub use substrings::Fragment;
use substrings::Substrings;

/// Building an index costs about as much as this many scans of its column.
const SCANS_PER_BUILD: usize = 3;

/// A column with this many distinct values gets room for a new one in every row.
const MANY_VALUES: usize = 1 << 11;

/// The code of a blank, whose rows are not listed.
const BLANK: u32 = 0;

/// The index of one column. A *code* is a position in [`Self::values`].
#[derive(Debug)]
pub struct Index {
    values: Vec<Value>,
    /// Codes by the hash of their [`Key`], so that the spellings of a word lie together.
    table: HashTable<u32>,
    hasher: RandomState,
    /// The code of each row.
    codes: Vec<u32>,
    /// The rows of code `c` are `rows[starts[c]..starts[c + 1]]`, ascending.
    starts: Vec<u32>,
    rows: Vec<u32>,
    /// The common codes, each with room for the set of its rows.
    common: Vec<(u32, OnceLock<RowSet>)>,
    ranking: OnceLock<Arc<Ranking>>,
    error_rows: OnceLock<Vec<u32>>,
    irregular_rows: OnceLock<Vec<u32>>,
    rows_without_text: OnceLock<Vec<u32>>,
    numerals: OnceLock<Numerals>,
    substrings: OnceLock<Substrings>,
}

impl Index {
    /// Indexes `count` values, each with its row, which must be less than `end`.
    pub(crate) fn new<'a>(
        cells: impl Iterator<Item = (u32, &'a Value)>,
        count: usize,
        end: usize,
    ) -> Self {
        let hasher = RandomState::default();
        let hash = |value: &Value| hasher.hash_one(Key::from(value));
        let mut table = HashTable::with_capacity(count.min(MANY_VALUES));
        let mut values = vec![Value::Blank];
        let mut codes = vec![BLANK; end];
        cells.filter(|(_, value)| !value.is_blank()).for_each(|(row, value)| {
            if table.len() == MANY_VALUES {
                let room = count - MANY_VALUES;
                table.reserve(room, |&code| hash(&values[code as usize]));
                values.reserve_exact(room);
            }
            let entry = table.entry(
                hash(value),
                |&code: &u32| values[code as usize] == *value,
                |&code| hash(&values[code as usize]),
            );
            let new_code = || {
                values.push(value.clone());
                values.len() as u32 - 1
            };
            codes[row as usize] = *entry.or_insert_with(new_code).get();
        });
        let (starts, rows) = rows_by_code(&codes, values.len());
        let is_common = |&code: &usize| (starts[code + 1] - starts[code]) as usize * 64 > end;
        let common = (0..values.len())
            .filter(is_common)
            .map(|code| (code as u32, OnceLock::new()))
            .collect();
        Self {
            values,
            table,
            hasher,
            codes,
            starts,
            rows,
            common,
            ranking: OnceLock::new(),
            error_rows: OnceLock::new(),
            irregular_rows: OnceLock::new(),
            rows_without_text: OnceLock::new(),
            numerals: OnceLock::new(),
            substrings: OnceLock::new(),
        }
    }

    /// The distinct values, the first of which is a blank.
    #[inline]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub fn code_at(&self, row: u32) -> u32 {
        self.codes.get(row as usize).copied().unwrap_or(BLANK)
    }

    /// The column from `row` down, as codes.
    pub fn lane(&self, row: usize) -> Lane<'_> {
        match self.codes.get(row..) {
            Some(codes @ [_, ..]) => Lane::of_codes(&self.values, codes, 1),
            _ => Lane::of_codes(&self.values, &[BLANK], 1).first_repeated(),
        }
    }

    /// The codes of all values that equal `key`, and perhaps of others. Never that of a blank.
    #[inline]
    pub fn codes_like(&self, key: Key) -> impl Iterator<Item = u32> {
        self.table.iter_hash(self.hasher.hash_one(key)).copied()
    }

    /// The codes of the texts that read as `number`; unknown under a second calendar.
    pub fn codes_spelling(&self, number: f64, calendar: Calendar) -> Option<Vec<u32>> {
        let numerals = self.numerals.get_or_init(|| Numerals::new(&self.values, calendar));
        numerals.spelling(&self.values, number, calendar)
    }

    /// The codes of all texts that have every fragment, but for case, and perhaps of others.
    /// Unknown if each fragment occurs more than `most` times.
    pub fn codes_containing(&self, fragments: &[Fragment], most: usize) -> Option<Vec<u32>> {
        self.substrings.get_or_init(|| Substrings::new(&self.values)).containing(fragments, most)
    }

    /// The rows in `top..=bottom` that have a code, ascending. None for a blank.
    #[inline]
    pub fn rows(&self, code: u32, top: u32, bottom: u32) -> &[u32] {
        let start = self.starts[code as usize] as usize;
        let end = self.starts[code as usize + 1] as usize;
        within(&self.rows[start..end], top, bottom)
    }

    /// The rows in `top..=bottom` that hold an error, ascending.
    pub fn error_rows(&self, top: u32, bottom: u32) -> &[u32] {
        let list = || self.rows_where(|value| value.ok().is_err());
        within(self.error_rows.get_or_init(list), top, bottom)
    }

    /// The rows in `top..=bottom` on which arithmetic may fail, ascending.
    pub fn irregular_rows(&self, top: u32, bottom: u32) -> &[u32] {
        within(
            self.irregular_rows.get_or_init(|| self.rows_where(Value::is_irregular)),
            top,
            bottom,
        )
    }

    /// The rows in `top..=bottom` that hold a number, a logical or an error, ascending.
    pub fn rows_without_text(&self, top: u32, bottom: u32) -> &[u32] {
        let list = || self.rows_where(|value| !matches!(value, Value::Blank | Value::Text(_)));
        within(self.rows_without_text.get_or_init(list), top, bottom)
    }

    fn rows_where(&self, accepts: impl Fn(&Value) -> bool) -> Vec<u32> {
        let rows = 0..self.codes.len() as u32;
        rows.filter(|&row| accepts(&self.values[self.code_at(row) as usize])).collect()
    }

    /// The rows of a code that more than one row in 64 has. The set fits a processor's first cache
    /// where the column's codes do not.
    pub fn row_set(&self, code: u32) -> Option<&RowSet> {
        let (_, set) = self.common.iter().find(|(common, _)| *common == code)?;
        Some(set.get_or_init(|| {
            let mut rows = RowSet::new(self.codes.len() as u32);
            rows.toggle_where(0, &self.codes, |&other| other == code);
            rows
        }))
    }

    /// The values that are not blank in order, sorted on first use.
    pub fn ranking(&self) -> &Arc<Ranking> {
        self.ranking.get_or_init(|| {
            Ranking::new(self.codes.iter().map(|&code| &self.values[code as usize]).zip(0..)).into()
        })
    }

    /// Whether [`Self::ranking`] has been paid for.
    pub fn is_ranked(&self) -> bool {
        self.ranking.get().is_some()
    }
}

/// The part of some ascending rows that lies in `top..=bottom`.
#[inline]
fn within(rows: &[u32], top: u32, bottom: u32) -> &[u32] {
    let rows =
        &rows[rows.partition_point(|&row| row < top)..rows.partition_point(|&row| row <= bottom)];
    work::add(rows.len());
    rows
}

/// A counting sort of the rows that are not blank: where each code starts, and the rows.
fn rows_by_code(codes: &[u32], distinct: usize) -> (Vec<u32>, Vec<u32>) {
    let filled = || codes.iter().enumerate().filter(|&(_, &code)| code != BLANK);
    let mut starts = vec![0; distinct + 1];
    filled().for_each(|(_, &code)| starts[code as usize] += 1);
    let mut total = 0;
    for end in &mut starts {
        total += *end;
        *end = total;
    }
    let mut rows = vec![0; total as usize];
    for (row, &code) in filled().rev() {
        starts[code as usize] -= 1;
        rows[starts[code as usize] as usize] = row as u32;
    }
    (starts, rows)
}

/// The index of a column, which must be cleared whenever that is written to.
pub(crate) type LazyIndex = Lazy<Index>;

impl LazyIndex {
    /// The index, if it is paid for. `scan` gives the cells that the caller must visit without
    /// it, of `len` in all.
    #[inline]
    pub(crate) fn get(
        &self,
        scan: impl FnOnce() -> usize,
        len: usize,
        build: impl FnOnce() -> Index,
    ) -> Option<&Index> {
        self.pay(scan, SCANS_PER_BUILD * len, build)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Column;

    #[test]
    fn an_index_comes_after_repeated_scans_and_goes_with_a_write() {
        let mut column = Column::default();
        (0..100).for_each(|row| column.set(row, f64::from(row % 7).into()));
        let scans_until_built =
            |column: &Column| (0..).take_while(|_| column.index(|| 100).is_none()).count();
        assert_eq!(scans_until_built(&column), SCANS_PER_BUILD + 1);
        assert_eq!(scans_until_built(&column.clone()), 0);

        column.set(0, 3.0.into());
        assert_eq!(scans_until_built(&column), SCANS_PER_BUILD + 1);
        let index = column.index(|| 0).unwrap();
        assert_eq!(index.rows(index.code_at(3), 0, 16), [0, 3, 10]);
    }
}
