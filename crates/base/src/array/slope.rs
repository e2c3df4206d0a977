//! What a curve does along one band.

use smallvec::SmallVec;

use crate::{CellError, Value, number};

/// A longer chain, as a loop makes, is quicker to spell out than to carry along.
const MAX_STEPS: usize = 8;

/// What a column holds in the rows of some neighbouring ranks.
#[derive(Clone, Debug, PartialEq)]
pub enum Course {
    Level(Value),
    /// Numbers that follow from the ranked ones, and only rise or only fall with them.
    Slope(Slope),
}

impl Course {
    pub fn level(&self) -> Option<&Value> {
        if let Self::Level(value) = self { Some(value) } else { None }
    }

    /// A slope with more steps, unless they are too many.
    pub fn then(&self, steps: &[Step]) -> Option<Self> {
        let Self::Slope(Slope(own)) = self else { return None };
        let all = own.iter().chain(steps).copied();
        (own.len() + steps.len() <= MAX_STEPS).then(|| Self::Slope(Slope(all.collect())))
    }
}

/// Arithmetic with a fixed number. Even rounded, it keeps the order of numbers or reverses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Add(f64),
    Multiply(f64),
    Divide(f64),
}

impl Step {
    #[inline(always)]
    fn apply(self, number: f64) -> f64 {
        match self {
            Self::Add(term) => number + term,
            Self::Multiply(factor) => number * factor,
            Self::Divide(divisor) => number / divisor,
        }
    }
}

/// Some steps in turn. Between two numbers at which none fails, none does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slope(SmallVec<[Step; 2]>);

impl Slope {
    pub(super) fn at(&self, number: f64) -> Result<f64, CellError> {
        self.0.iter().try_fold(number, |number, step| number::representable(step.apply(number)))
    }

    /// Takes many numbers along, a step at a time, which is vectorised. One that fails becomes 0.
    pub(super) fn apply_to(&self, numbers: &mut [f64]) {
        for step in &self.0 {
            for number in &mut *numbers {
                *number = number::representable(step.apply(*number)).unwrap_or(0.0);
            }
        }
    }
}
