//! Combining columns that all follow from one ranked column, a band of its ranks at a time.

use std::array::from_fn;

use cellwise_base::{Bands, Course, RankedRows};

use super::{Decided, ElementMap};
use crate::prelude::*;

/// A column of numbers is visited this many times faster than it is indexed and ranked.
const NUMBER_SPEEDUP: usize = 16;
/// Arithmetic on a shorter column is done sooner than its bands are found.
const MIN_CURVED_ROWS: usize = 256;

impl<const N: usize> ElementMap<'_, N> {
    /// The result as a banded column or a curve, if it is one.
    pub(super) fn by_ranks(&self, combine: &mut dyn FnMut([&Value; N]) -> Value) -> Option<Array> {
        let given = self.grids.map(|grid| grid.as_array().filter(|it| it.any_bands().is_some()));
        let is_plain = |each: &usize| given[*each].is_none() && self.grids[*each].size() > 1;
        let mut all_bands = given.into_iter().flatten().filter_map(Array::any_bands);
        let common = all_bands.next().map(Bands::source);
        if all_bands.any(|bands| Some(bands.source()) != common) {
            return None;
        }
        let mut plain = (0..N).filter(is_plain).map(|each| self.grids[each]);
        let own = match (plain.next(), plain.next()) {
            (None, _) => None,
            (Some(column), None) => Some(self.as_curve(column, common)?),
            _ => return None,
        };
        let arrays: [_; N] =
            from_fn(|each| if is_plain(&each) { own.as_ref() } else { given[each] });
        let all_bands = || arrays.into_iter().flatten().filter_map(Array::any_bands);
        let source = all_bands().next()?.source();
        if source.height != self.shape.0 {
            return None;
        }
        Array::curved(source, all_bands().flat_map(Bands::cuts).collect(), &mut |rank| {
            let courses: [_; N] = from_fn(|each| {
                let course = arrays[each].and_then(|array| array.course_at(rank));
                course.unwrap_or_else(|| Course::Level(self.grids[each].get(0, 0).clone()))
            });
            let known = courses.each_ref().map(Course::level);
            if known.iter().all(Option::is_some) {
                return Some(Course::Level(combine(known.map(|it| it.unwrap_or(&Value::Blank)))));
            }
            match self.decider?(known)? {
                Decided::Always(value) | Decided::ForNumbers(value) => Some(Course::Level(value)),
                Decided::Follows(operand, steps) => courses[operand].then(&steps),
                Decided::ForPositives(_) => None,
            }
        })
    }

    /// A plain column as a curve: if the other operands stand for its own ranked rows, or are
    /// single values with which the result follows it.
    fn as_curve(&self, column: Grid, common: Option<&RankedRows>) -> Option<Array> {
        let decide = self.decider?;
        if column.cols() > 1 || self.stored.0 < MIN_CURVED_ROWS || column.dictionary().is_some() {
            return None;
        }
        let is_worthwhile = match common {
            // Another column is not to be indexed or ranked for being asked.
            Some(_) => column.distinct_column().index_for_quick_scan(usize::MAX)?.0.is_ranked(),
            None => matches!(decide(self.singles()), Some(Decided::Follows(..))),
        };
        let source = is_worthwhile.then(|| ranked_rows(column))??;
        common.is_none_or(|common| *common == source).then(|| Array::of_ranked(&source))?
    }
}

/// The rows of a column in its ranking, if visits have paid for one.
pub(super) fn ranked_rows(column: Grid) -> Option<RankedRows> {
    let stored = column.distinct_column();
    let (index, top) = stored.index_for_quick_scan(NUMBER_SPEEDUP)?;
    let ranking = index.ranking().clone();
    Some(RankedRows { ranking, top, rows: stored.rows() as u32, height: column.rows() })
}
