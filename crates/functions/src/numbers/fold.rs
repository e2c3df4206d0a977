//! Accumulators: all that the commonest aggregates need to keep of the values that they have seen.

use std::marker::PhantomData;

use cellwise_base::{CellError, Value};

use super::resume::Strip;
use crate::prelude::Result;

/// An accumulator that a later cell can take up where an earlier one left it.
pub(crate) trait Fold: Copy + Default + Send + 'static {
    /// Joins the folds of two stretches, where that is exactly the fold of both.
    const JOIN: Option<fn(Self, Self) -> Self> = None;

    /// Whether it asks of numbers only how many they are, and which are least and greatest.
    const NEEDS_ONLY_EXTREMES: bool = false;

    fn push(&mut self, value: &Value, times: usize);

    /// Whether nothing so far has counted.
    fn is_empty(&self) -> bool;

    /// Whether such values give one result in any order.
    fn takes_in_any_order(_value: &Value) -> bool {
        false
    }

    /// The folds of a strip from its first line on, from its second on, and so forth, for as many
    /// lines as cost little more than one.
    fn suffixes(strip: Strip) -> Vec<Self> {
        vec![strip.fold(Self::default(), 0..strip.len())]
    }
}

/// How a [`Running`] result takes in a number. A second 0 in succession must change nothing.
pub(crate) trait Step: Copy + Default + Send + 'static {
    fn apply(so_far: Option<f64>, number: f64) -> f64;
}

/// A result that each number changes in turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Running<S> {
    so_far: Option<f64>,
    error: Option<CellError>,
    step: PhantomData<S>,
}

impl<S> Running<S> {
    /// It is 0 if there was no number.
    pub(crate) fn result(self) -> Result<f64> {
        self.error.map_or(Ok(self.so_far.unwrap_or(0.0)), Err)
    }
}

impl<S: Step> Fold for Running<S> {
    #[inline]
    fn push(&mut self, value: &Value, times: usize) {
        match *value {
            Value::Number(number) => {
                let times = if number == 0.0 { 1 } else { times };
                (0..times).for_each(|_| self.so_far = Some(S::apply(self.so_far, number)));
            }
            Value::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
    }

    fn is_empty(&self) -> bool {
        self.so_far.is_none() && self.error.is_none()
    }
}

/// A state that takes in numbers one at a time, and so can go on from a shorter range's.
pub(crate) trait Accumulator: Copy + Default + Send + 'static {
    fn add(&mut self, number: f64);
}

/// An accumulator as a fold, with the count of its numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Counted<A> {
    pub(super) state: A,
    pub(super) count: usize,
    pub(super) error: Option<CellError>,
}

impl<A: Accumulator> Fold for Counted<A> {
    #[inline]
    fn push(&mut self, value: &Value, times: usize) {
        match *value {
            Value::Number(number) => {
                for _ in 0..times {
                    self.state.add(number);
                }
                self.count += times;
            }
            Value::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
    }

    fn is_empty(&self) -> bool {
        self.count == 0 && self.error.is_none()
    }
}

/// Counts and extremes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CountsAndExtremes {
    pub(crate) numbers: usize,
    /// The values of any type.
    pub(crate) filled: usize,
    least: f64,
    greatest: f64,
    error: Option<CellError>,
}

impl CountsAndExtremes {
    /// The least and the greatest number, which are 0 if there is none.
    #[inline]
    pub(crate) fn extremes(self) -> Result<(f64, f64)> {
        let extremes = if self.numbers == 0 { (0.0, 0.0) } else { (self.least, self.greatest) };
        self.error.map_or(Ok(extremes), Err)
    }

    #[inline]
    fn join(self, later: Self) -> Self {
        Self {
            numbers: self.numbers + later.numbers,
            filled: self.filled + later.filled,
            least: self.least.min(later.least),
            greatest: self.greatest.max(later.greatest),
            error: self.error.or(later.error),
        }
    }
}

impl Default for CountsAndExtremes {
    fn default() -> Self {
        Self { numbers: 0, filled: 0, least: f64::MAX, greatest: f64::MIN, error: None }
    }
}

impl Fold for CountsAndExtremes {
    const JOIN: Option<fn(Self, Self) -> Self> = Some(Self::join);
    const NEEDS_ONLY_EXTREMES: bool = true;

    #[inline]
    fn push(&mut self, value: &Value, times: usize) {
        match *value {
            Value::Blank => return,
            Value::Number(number) => {
                self.numbers += times;
                self.least = if number < self.least { number } else { self.least };
                self.greatest = if number > self.greatest { number } else { self.greatest };
            }
            Value::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
        self.filled += times;
    }

    fn is_empty(&self) -> bool {
        self.filled == 0
    }

    fn takes_in_any_order(value: &Value) -> bool {
        value.ok().is_ok()
    }

    fn suffixes(strip: Strip) -> Vec<Self> {
        const MOST: usize = 8192;
        let mut suffixes = vec![Self::default(); MOST.min(strip.len())];
        let mut below = strip.fold(Self::default(), suffixes.len()..strip.len());
        for (line, suffix) in suffixes.iter_mut().enumerate().rev() {
            below = strip.fold(Self::default(), line..line + 1).join(below);
            *suffix = below;
        }
        suffixes
    }
}
