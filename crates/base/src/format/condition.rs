//! Which numbers each section of a format takes.

use std::cmp::Ordering::{self, Equal, Greater, Less};

/// A test such as `[>=100]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    passing: &'static [Ordering],
    bound: f64,
    /// A section meant for negative numbers writes its own sign, if it wants one.
    pub(super) implies_minus: bool,
}

impl Condition {
    /// Reads what stands between the brackets.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let bound = text.trim_start_matches(['<', '=', '>']);
        let passing: &[_] = match &text[..text.len() - bound.len()] {
            "<" => &[Less],
            "<=" => &[Less, Equal],
            "=" => &[Equal],
            "<>" => &[Less, Greater],
            ">=" => &[Equal, Greater],
            ">" => &[Greater],
            _ => return None,
        };
        Some(Self::new(passing, bound.trim().parse().ok()?))
    }

    pub(super) fn holds(&self, number: f64) -> bool {
        number.partial_cmp(&self.bound).is_some_and(|order| self.passing.contains(&order))
    }

    fn new(passing: &'static [Ordering], bound: f64) -> Self {
        let stops_below_zero = if passing.contains(&Equal) { bound < 0.0 } else { bound <= 0.0 };
        Self { passing, bound, implies_minus: stops_below_zero && !passing.contains(&Greater) }
    }

    /// The condition of the only other section. Excel takes that for the negative one, unless this
    /// picks out one number or the large ones.
    fn otherwise(self) -> Self {
        let keeps_sign = match self.passing {
            [Equal] => true,
            [Greater] | [Equal, Greater] => self.bound > 0.0,
            _ => false,
        };
        Self { implies_minus: !keeps_sign, ..Self::any() }
    }

    fn any() -> Self {
        Self::new(&[Less, Equal, Greater], 0.0)
    }
}

/// Fills in the conditions that a code leaves unsaid. One more than there are sections means that
/// the remaining numbers show as `General`.
pub(super) fn complete(written: &[Option<Condition>]) -> Option<Vec<Condition>> {
    let positive = Condition::new(&[Greater], 0.0);
    let negative = Condition::new(&[Less], 0.0);
    Some(match *written {
        [] | [None] => vec![Condition::any()],
        [Some(first)] | [Some(first), None] => vec![first, first.otherwise()],
        [None, None] => vec![Condition::new(&[Equal, Greater], 0.0), negative],
        [first, Some(second)] => vec![first.unwrap_or(positive), second],
        [first, second, None] => {
            vec![first.unwrap_or(positive), second.unwrap_or(negative), Condition::any()]
        }
        _ => return None,
    })
}
