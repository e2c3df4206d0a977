//! The rule by which `SUM` and its kin find their numbers, and the ways to consume them.

mod filter;
mod fold;
pub(crate) mod growing;
mod moments;
mod ordered;
mod pairs;
mod resume;
#[cfg(test)]
mod tests;
mod total;

use std::convert::Infallible;

use cellwise_base::{Area, CellError, Grid, Value};
use smallvec::SmallVec;

pub(crate) use self::filter::{Filter, SkipRows};
pub(crate) use self::fold::{Accumulator, CountsAndExtremes, Fold, Running, Step};
pub(crate) use self::moments::{JointSpread, MIN_ONE_PASS, PowerSums, Shape, Spread};
pub(crate) use self::ordered::Ordered;
pub(crate) use self::pairs::{for_each_pair, for_each_pair_of_rows, paired, require_numbers};
pub(crate) use self::total::{Total, adds_exactly};
use crate::prelude::Result;
use crate::{Context, Operand};

/// From here on, doubles skip whole numbers.
pub(crate) const EXACT_LIMIT: f64 = (1_u64 << 53) as f64;

/// A smaller range is read again sooner than it is found in a cache.
const MIN_CACHED_CELLS: usize = 32;

/// Numbers in the order of their cells. A short list needs no allocation.
pub(crate) type List = SmallVec<[f64; 16]>;

/// The fold of a column that knows how often each value occurs, if their order does not matter.
#[inline]
pub(crate) fn fold_by_counts<F: Fold>(column: Grid) -> Option<F> {
    let push = |mut fold: F, (value, times): (&Value, usize)| {
        F::takes_in_any_order(value).then(|| fold.push(value, times))?;
        Some(fold)
    };
    if F::NEEDS_ONLY_EXTREMES
        && let Some(curve) = column.curve()
    {
        return curve
            .outline()
            .iter()
            .map(|(value, times)| (value, *times))
            .try_fold(F::default(), push);
    }
    column.counts()?.try_fold(F::default(), push)
}

/// The numbers in a list of arguments. Text and logicals count when given directly, but not from
/// inside a range or an array. The first error wins.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<'a> {
    pub(crate) cx: &'a dyn Context,
    pub(crate) args: &'a [Operand],
    filter: Filter,
}

impl<'a> Numbers<'a> {
    #[inline]
    pub(crate) fn new(cx: &'a dyn Context, args: &'a [Operand]) -> Self {
        Self { cx, args, filter: Filter::NONE }
    }

    /// The numbers in one argument.
    #[inline]
    pub(crate) fn of(cx: &'a dyn Context, arg: &'a Operand) -> Self {
        Self::new(cx, std::slice::from_ref(arg))
    }

    /// The numbers in one of the arguments, by the same rule.
    pub(crate) fn only(self, arg: &'a Operand) -> Self {
        Self { args: std::slice::from_ref(arg), ..self }
    }

    /// The range, if these are all the numbers of one.
    pub(crate) fn as_plain_range(self) -> Option<Area> {
        match self.args {
            [Operand::Area(area)] if self.filter == Filter::NONE => Some(*area),
            _ => None,
        }
    }

    pub(crate) fn filtered(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same, but text in a range counts as 0 and a logical as 0 or 1, as for `AVERAGEA`.
    pub(crate) fn counting_all(self) -> Self {
        self.filtered(Filter { counts_all: true, ..self.filter })
    }

    /// Passes a state through each number in turn.
    #[inline]
    pub(crate) fn reduce<S: Copy>(
        self,
        mut state: S,
        mut step: impl FnMut(S, f64) -> S,
    ) -> Result<S> {
        for arg in self.args {
            match self.direct(arg) {
                Some(value) => state = self.step_over(&value, 1, state, &mut step)?,
                None => arg.for_each_grid(self.cx, |grid| {
                    state = self.filter.try_fold(
                        self.cx,
                        grid,
                        state,
                        #[inline(always)]
                        |state, value, times| self.step_over(value, times, state, &mut step),
                    )?;
                    Ok(())
                })?,
            }
        }
        Ok(state)
    }

    #[inline]
    pub(crate) fn for_each(self, mut visit: impl FnMut(f64)) -> Result<()> {
        self.reduce((), |(), number| visit(number))
    }

    #[inline]
    pub(crate) fn list(self) -> Result<List> {
        let mut numbers = List::new();
        self.for_each(|number| numbers.push(number))?;
        Ok(numbers)
    }

    /// What an accumulator makes of the numbers, and their count.
    #[inline]
    pub(crate) fn accumulate<A: Accumulator>(self) -> Result<(A, usize)> {
        let fold::Counted { state, count, error } = self.fold()?;
        error.map_or(Ok((state, count)), Err)
    }

    /// Folds every value. An error among them is noted in the fold, and is no failure.
    #[inline]
    pub(crate) fn fold<F: Fold>(self) -> Result<F> {
        self.fold_onto(F::default())
    }

    #[inline]
    pub(crate) fn fold_onto<F: Fold>(self, mut fold: F) -> Result<F> {
        for arg in self.args {
            match self.direct(arg) {
                Some(value) => fold.push(&value, 1),
                None => arg.for_each_grid(self.cx, |grid| {
                    self.fold_grid(&mut fold, grid);
                    Ok(())
                })?,
            }
        }
        Ok(fold)
    }

    #[inline]
    fn fold_grid<F: Fold>(self, fold: &mut F, grid: Grid) {
        let join = F::JOIN.or(fold.is_empty().then_some(|_, later| later));
        if grid.size() >= MIN_CACHED_CELLS
            && let (Some(join), Some(place), Some(caches)) = (join, grid.place(), self.cx.caches())
        {
            *fold = join(*fold, resume::fold(caches, self, grid, place));
            return;
        }
        if self.filter == Filter::NONE
            && let Some(join) = join
            && let Some(counted) = fold_by_counts(grid)
        {
            *fold = join(*fold, counted);
            return;
        }
        // A step that could fail would keep the fold out of registers.
        let Ok(folded) = self.filter.try_fold(
            self.cx,
            grid,
            *fold,
            #[inline(always)]
            |mut fold, value, times| {
                let is_slow =
                    times > 1 && F::JOIN.is_none() && value.as_number().is_some_and(|n| n != 0.0);
                match is_slow.then(|| self.cx.check_size(times, 1)) {
                    Some(Err(error)) => fold.push(&error.into(), 1),
                    _ => fold.push(value, times),
                }
                Ok::<_, Infallible>(fold)
            },
        );
        *fold = folded;
    }

    /// Takes a step for each time that a number occurs.
    #[inline(always)]
    fn step_over<S>(
        self,
        value: &Value,
        times: usize,
        state: S,
        step: &mut impl FnMut(S, f64) -> S,
    ) -> Result<S> {
        let Value::Number(number) = *value.ok()? else { return Ok(state) };
        let times = if times > 1 { self.cx.check_size(times, 1)? } else { 1 };
        Ok((0..times).fold(state, |state, _| step(state, number)))
    }

    /// What an argument counts as, unless it is a range or an array.
    #[inline]
    fn direct(self, arg: &Operand) -> Option<Value> {
        match arg {
            Operand::Value(Value::Error(_)) if self.filter.skips_errors => Some(Value::Blank),
            Operand::Value(value) => Some(value.to_number(self.cx.calendar()).into()),
            Operand::Omitted => Some(Value::Number(0.0)),
            Operand::Lambda(_) => Some(CellError::Value.into()),
            _ => None,
        }
    }
}
