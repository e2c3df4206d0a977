//! How often numbers occur.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::element_map::MIN_SPARSE_ROWS;
use crate::prelude::*;

functions![mode_sngl, mode, mode_mult, frequency];

/// The commonest number; of several, the one that comes first. Text never counts.
///
/// ```formula
/// =MODE.SNGL({5,3,1,3,5})  → 5
/// =MODE.SNGL(1,2,"2")      → #N/A
/// ```
#[function(xlfn, arrays)]
pub(crate) fn mode_sngl(numbers: Numbers) -> Result<f64> {
    with_counts(numbers, |counts| counts.commonest.filter(|it| it.count > 1).map(|it| it.number))
}

/// The older form of `MODE.SNGL`, in which an argument of one value must be a number.
///
/// ```formula
/// =MODE(5.6,4,4,3,2,4)  → 4
/// =MODE(1,"1",2)        → #VALUE!
/// =MODE(2,2,A1)         → #VALUE!
/// ```
#[function(arrays)]
fn mode(numbers: Numbers) -> Result<f64> {
    for arg in numbers.args.iter().filter(|arg| !arg.is_plural() && arg.areas().len() < 2) {
        arg.first(numbers.cx)?.ok()?.as_number().ok_or(CellError::Value)?;
    }
    mode_sngl(numbers)
}

/// A column of all the commonest numbers, in the order in which they first occur.
///
/// ```formula
/// =MODE.MULT({5,3,1,3,5})  → {5;3}
/// ```
#[function(xlfn, arrays)]
fn mode_mult(numbers: Numbers) -> Result<Array> {
    with_counts(numbers, |counts| {
        let most = counts.commonest.filter(|it| it.count > 1)?.count;
        let mut modes: Vec<_> = counts.of_each.values().filter(|it| it.count == most).collect();
        modes.sort_unstable_by_key(|mode| mode.place);
        Some(Array::new(1, modes.into_iter().map(|mode| mode.number.into()).collect()))
    })
}

#[derive(Default)]
struct Counts {
    of_each: HashMap<u64, Occurrences>,
    /// Of several, the one that comes first.
    commonest: Option<Occurrences>,
}

#[derive(Clone, Copy)]
struct Occurrences {
    number: f64,
    count: usize,
    /// How many distinct numbers come before it.
    place: usize,
}

impl Counts {
    fn add(&mut self, number: f64) {
        let first = Occurrences { number, count: 0, place: self.of_each.len() };
        let seen = self.of_each.entry(number.to_bits()).or_insert(first);
        seen.count += 1;
        let standing = |it: Occurrences| (it.count, Reverse(it.place));
        if self.commonest.is_none_or(|best| standing(*seen) > standing(best)) {
            self.commonest = Some(*seen);
        }
    }
}

/// What `read` finds in the counts of the numbers, or `#N/A`.
fn with_counts<T>(numbers: Numbers, read: impl FnOnce(&Counts) -> Option<T>) -> Result<T> {
    let add = |counts: &mut Counts, numbers: Numbers| {
        numbers.args.iter().try_for_each(|arg| match arg {
            Operand::Omitted => Err(CellError::Value),
            Operand::Value(Value::Text(_)) => Ok(()),
            _ => numbers.only(arg).for_each(|number| counts.add(number)),
        })
    };
    numbers.resume(0, add, read)?.ok_or(CellError::NA)
}

/// A column that counts the numbers up to each of the `bounds`, and then those above them all.
///
/// The bounds may be in any order. One that repeats an earlier one counts nothing.
///
/// ```formula
/// =FREQUENCY({79,85,78,85,50,81,95,88,97},{70,79,89})  → {1;2;4;2}
/// =FREQUENCY({1,2,2,3},{2,1,2})                        → {2;1;0;1}
/// ```
#[function(arrays)]
fn frequency(cx: &dyn Context, data: &Operand, bounds: &Operand) -> Result<Array> {
    let data = Numbers::of(cx, data).list()?;
    if let Some(counts) = frequency_by_rank(cx, &data, bounds) {
        return Ok(counts);
    }
    let mut bounds: Vec<_> = Numbers::of(cx, bounds).list()?.into_iter().zip(0_usize..).collect();
    if bounds.is_empty() {
        bounds.push((0.0, 0));
    }
    bounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut counts = vec![0.0; bounds.len() + 1];
    for number in data {
        let bin = bounds.get(bounds.partition_point(|&(bound, _)| bound < number));
        counts[bin.map_or(bounds.len(), |&(_, place)| place)] += 1.0;
    }
    Ok(Array::new(1, counts.into_iter().map(Value::from).collect()))
}

/// The same as a sparse array, where a few numbers fall among the many bounds of an indexed column.
fn frequency_by_rank(cx: &dyn Context, data: &[f64], bounds: &Operand) -> Option<Array> {
    let bounds = cx.caches().and(bounds.grid(cx).ok())?;
    if bounds.rows() < MIN_SPARSE_ROWS.max(4 * data.len()) {
        return None;
    }
    let (index, top) = bounds.index()?;
    let bottom = top + bounds.rows() as u32 - 1;
    let ranking = index.ranking();
    let numbers = ranking.numbers();
    let bins_up_to = |row| ranking.count(0..numbers.len(), top, row) as u32;
    let bins = bins_up_to(bottom);
    if bins == 0 || !index.error_rows(top, bottom).is_empty() {
        return None;
    }
    let bin_of = |number: &f64| {
        let not_below = numbers.partition_point(|bound| bound < number)..numbers.len();
        ranking.lowest(not_below, top, bottom).map_or(bins, |row| bins_up_to(row) - 1)
    };
    let mut hits: Vec<_> = data.iter().map(bin_of).collect();
    hits.sort_unstable();
    let (filled, counts): (_, Vec<_>) =
        hits.chunk_by(u32::eq).map(|run| (run[0], Value::Number(run.len() as f64))).unzip();
    let counts = (!counts.is_empty()).then(|| Array::new(1, counts));
    Some(Array::sparse((bins as usize + 1, 1), Value::Number(0.0), filled, counts))
}
