//! Comparing an indexed column with one value, without visiting its rows.

use std::ops::Bound::{Excluded, Unbounded};

use cellwise_base::{Key, number};

use super::MIN_SPARSE_ROWS;
use super::ranked::ranked_rows;
use crate::prelude::*;

/// The rows that equal a text are listed up to one row in this many.
const LISTED_SHARE: usize = 8;

/// What `holds` gives for each value of a column, if its index can tell. `holds` must compare its
/// argument with `key` as an operator does; `is_equality` says that it is `=` or `<>`.
pub fn compare_by_index(
    column: Grid,
    key: &Value,
    is_equality: bool,
    holds: impl Fn(&Value) -> Value,
) -> Option<Array> {
    if column.cols() > 1 || column.rows() < MIN_SPARSE_ROWS {
        return None;
    }
    if let (Some(curve), &Value::Number(limit)) = (column.curve(), key) {
        return Some(curve.compared(&|number| number::compare15(number, limit), &holds));
    }
    // Such an array is compared by its dictionary, as quickly.
    if column.as_array().is_some_and(|it| it.bands().is_some() || it.exception_count().is_some()) {
        return None;
    }
    match key {
        Value::Number(limit) => by_rank(column, *limit, holds),
        Value::Text(text) if is_equality && !text.is_empty() => {
            by_rows(column.distinct_column(), column.rows(), key, holds)
        }
        _ => None,
    }
}

/// Numbers are below the limit, equal to it or above it. Texts and logicals are all above it.
fn by_rank(column: Grid, limit: f64, holds: impl Fn(&Value) -> Value) -> Option<Array> {
    let source = ranked_rows(column)?;
    let ranking = &source.ranking;
    let numbers = ranking.numbers();
    let below = numbers.partition_point(|&number| number::compare15(number, limit).is_lt());
    let up_to = numbers.partition_point(|&number| number::compare15(number, limit).is_le());
    let mut cuts = vec![below as u32, up_to as u32, numbers.len() as u32];
    let errors = ranking.between(Key::Error(CellError::NA).type_bounds());
    if !errors.is_empty() {
        let starts = CellError::ALL
            .map(|(error, _)| ranking.between((Unbounded, Excluded(Key::Error(error)))).end);
        cuts.extend(starts.map(|start| start as u32));
    }
    Some(Array::banded(source.clone(), cuts, |rank| holds(&ranking.value(rank))))
}

/// Only the spellings of the text, and errors, fare otherwise than a blank.
fn by_rows(
    stored: Grid,
    height: usize,
    text: &Value,
    holds: impl Fn(&Value) -> Value,
) -> Option<Array> {
    let (index, top) = stored.index()?;
    let bottom = top + stored.rows() as u32 - 1;
    let usual = holds(&Value::Blank);
    let is_match = |&code: &u32| holds(&index.values()[code as usize]) != usual;
    let errors = index.error_rows(top, bottom);
    let matches = index.codes_like(text.into()).filter(is_match);
    let lists: Rest<_> =
        matches.map(|code| index.rows(code, top, bottom)).chain([errors]).collect();
    if lists.iter().map(|rows| rows.len()).sum::<usize>() > stored.rows() / LISTED_SHARE {
        return None;
    }
    let mut rows = lists.concat();
    rows.iter_mut().for_each(|row| *row -= top);
    if rows.len() > lists[0].len() {
        rows.sort_unstable();
    }
    if height > stored.rows() && rows.last() == Some(&(bottom - top)) {
        return None;
    }
    let values = match (rows.len(), errors) {
        (0, _) => None,
        (len, []) => Some(Array::coded(1, vec![holds(text)], vec![0; len])),
        _ => Some(Array::new(
            1,
            rows.iter().map(|&row| holds(stored.get(row as usize, 0))).collect(),
        )),
    };
    Some(Array::sparse(stored.shape(), usual, rows, values).repeated_to(height, 1))
}
