//! The criteria of `COUNTIF`, its kin and the database functions.

use std::borrow::Cow;
use std::ops::{Bound, RangeBounds};

use cellwise_base::coerce::{local_text_to_bool, text_to_number};
use cellwise_base::number::round15;
use cellwise_base::{Calendar, Index, Key, is_longer_than};
use smallvec::SmallVec;

use crate::prelude::*;
use crate::wildcard;

/// The longest text that a criterion, or the key of a classic lookup, may be.
const MAX_LEN: usize = 255;

/// Less of a column than one in this many of its values is tested sooner than they are searched.
const SEARCHED_SHARE: usize = 64;

/// Codes of an [`Index`].
pub(crate) type Codes = SmallVec<[u32; 4]>;

/// A condition on one cell, such as `">5"` or `"a*"`.
#[derive(Clone, Debug)]
pub(crate) struct Criterion<'a> {
    pub(crate) test: Test<'a>,
    /// Whether it accepts what fails the test.
    pub(crate) negated: bool,
}

pub(crate) type Bounds<'a> = (Bound<Key<'a>>, Bound<Key<'a>>);

#[derive(Clone, Debug)]
pub(crate) enum Test<'a> {
    /// This logical, error or blank.
    Is(Key<'a>),
    /// A blank or the empty text.
    Empty,
    /// This number, or a text that reads as it.
    Numeral(f64, Calendar<'a>),
    /// A number within these inclusive bounds.
    Between(f64, f64),
    /// This text, but for case.
    Text(&'a str),
    Pattern(Cow<'a, str>),
    /// A text, logical or error within bounds, which enclose no other type.
    Within(Bounds<'a>),
}

/// `#VALUE!` for a text too long to search for.
#[inline]
pub(crate) fn check_length(value: &Value) -> Result<()> {
    match value.as_text() {
        Some(text) if is_longer_than(text, MAX_LEN) => Err(CellError::Value),
        _ => Ok(()),
    }
}

impl<'a> Criterion<'a> {
    pub(crate) fn new(value: &'a Value, calendar: Calendar<'a>) -> Self {
        let (operator, operand) = match value.into() {
            Key::Text("") => return Test::Empty.into(),
            Key::Text(text) => {
                let (operator, operand) = split_operator(text);
                (operator, read_operand(operand, calendar))
            }
            Key::Blank => ("", Key::Number(0.0)),
            key => ("", key),
        };
        match (operator, operand) {
            // `"<>1"` accepts the text "1", though `"=1"` does too.
            ("<>", _) => Self { test: Test::exactly(operand), negated: true },
            ("" | "=", Key::Number(number)) => Test::Numeral(number, calendar).into(),
            ("" | "=", _) => Test::exactly(operand).into(),
            _ => Test::inequality(operator, operand).into(),
        }
    }

    /// As the database functions read it: text without an operator matches how a cell begins.
    pub(crate) fn with_prefixes(value: &'a Value, calendar: Calendar<'a>) -> Self {
        let criterion = Self::new(value, calendar);
        match (&criterion.test, value.as_text().map(split_operator)) {
            (Test::Text(_) | Test::Pattern(_), Some(("", text))) | (_, Some(("", text @ ""))) => {
                Test::Pattern(format!("{text}*").into()).into()
            }
            _ => criterion,
        }
    }

    #[inline]
    pub(crate) fn accepts(&self, value: &Value) -> bool {
        self.test.passes(value) != self.negated
    }

    #[inline]
    pub(crate) fn accepts_blanks(&self) -> bool {
        self.test.passes_blanks() != self.negated
    }

    /// Whether it accepts just one value, in any of its spellings.
    pub(crate) fn is_equality(&self) -> bool {
        !self.negated && self.test.key().is_some()
    }

    /// The bounds, if it accepts just the numbers between two.
    pub(crate) fn interval(&self) -> Option<(f64, f64)> {
        match self.test {
            Test::Between(low, high) if !self.negated => Some((low, high)),
            _ => None,
        }
    }
}

impl<'a> From<Test<'a>> for Criterion<'a> {
    fn from(test: Test<'a>) -> Self {
        Self { test, negated: false }
    }
}

impl<'a> Test<'a> {
    /// Equality with a value of the same type, with wildcards in text.
    #[inline]
    pub(crate) fn exactly(key: Key<'a>) -> Self {
        match key {
            Key::Number(number) => Self::Between(number, number),
            Key::Text(text) if wildcard::is_pattern(text) => Self::Pattern(text.into()),
            Key::Text(text) => Self::Text(text),
            key => Self::Is(key),
        }
    }

    fn inequality(operator: &str, limit: Key<'a>) -> Self {
        let is_below = operator.starts_with('<');
        let is_strict = !operator.ends_with('=');
        match limit {
            Key::Number(limit) => {
                let greatest_equal = || -least_equal(-limit);
                match (is_below, is_strict) {
                    (true, true) => Self::Between(f64::MIN, least_equal(limit).next_down()),
                    (true, false) => Self::Between(f64::MIN, greatest_equal()),
                    (false, true) => Self::Between(greatest_equal().next_up(), f64::MAX),
                    (false, false) => Self::Between(least_equal(limit), f64::MAX),
                }
            }
            Key::Blank => Self::Between(f64::MAX, f64::MIN),
            _ => {
                let (least, greatest) = limit.type_bounds();
                let limit = if is_strict { Bound::Excluded(limit) } else { Bound::Included(limit) };
                Self::Within(if is_below { (least, limit) } else { (limit, greatest) })
            }
        }
    }

    /// The bounds of what passes, if it is an inequality.
    pub(crate) fn bounds(&self) -> Option<Bounds<'a>> {
        match *self {
            Self::Between(low, high) if low != high => {
                Some((Bound::Included(Key::Number(low)), Bound::Included(Key::Number(high))))
            }
            Self::Within(bounds) => Some(bounds),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn passes(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Between(low, high), Value::Number(number)) => (low <= number) & (number <= high),
            (Self::Numeral(wanted, _), Value::Number(number)) => wanted == number,
            (Self::Numeral(wanted, calendar), Value::Text(text)) => {
                text_to_number(text, *calendar) == Some(*wanted)
            }
            (Self::Text(wanted), Value::Text(text)) => wildcard::matches_plain(wanted, text),
            (Self::Pattern(pattern), Value::Text(text)) => wildcard::matches(pattern, text),
            (Self::Empty, Value::Text(text)) => text.is_empty(),
            (Self::Empty, Value::Blank) => true,
            (Self::Is(wanted), _) => *wanted == value.into(),
            (Self::Within(bounds), _) => bounds.contains(&Key::from(value)),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn passes_blanks(&self) -> bool {
        matches!(self, Self::Empty | Self::Is(Key::Blank))
    }

    /// The codes of the values that pass an equality or a pattern. Unknown if finding them would take
    /// longer than testing a range of so many `rows`, or mean testing more than `most` values.
    #[inline]
    pub(crate) fn codes(&self, index: &Index, rows: usize, most: usize) -> Option<Codes> {
        let values = index.values();
        let passes = |code: &u32| self.passes(&values[*code as usize]);
        match (self, self.key()) {
            (Self::Numeral(number, calendar), Some(key)) => {
                let is_number = |code: &u32| values[*code as usize].as_number() == Some(*number);
                let numbers = index.codes_like(key).filter(is_number);
                Some(numbers.chain(index.codes_spelling(*number, *calendar)?).collect())
            }
            (_, Some(key)) => Some(index.codes_like(key).filter(passes).collect()),
            (Self::Pattern(pattern), _) if rows * SEARCHED_SHARE >= values.len() => {
                let all = || (values.len() <= most).then(|| (1..values.len() as u32).collect());
                let proposed = index.codes_containing(&wildcard::fragments(pattern), most);
                Some(proposed.or_else(all)?.into_iter().filter(passes).collect())
            }
            _ => None,
        }
    }

    /// The key that all values which pass equal, if there is one; but for the texts of a numeral.
    #[inline]
    pub(crate) fn key(&self) -> Option<Key<'a>> {
        match *self {
            Self::Is(Key::Blank) => None,
            Self::Is(key) => Some(key),
            Self::Text(text) => Some(Key::Text(text)),
            Self::Numeral(number, _) => Some(Key::Number(number)),
            Self::Between(low, high) if low == high => Some(Key::Number(low)),
            _ => None,
        }
    }
}

/// The least number that equals this one to 15 digits. An inequality sees no more than those, so
/// `COUNTIF(A1,">"&A1)` is 0 though `&` has rounded its limit.
fn least_equal(number: f64) -> f64 {
    let rounded = round15(number);
    let mut unequal = number - number.abs() * 2e-14;
    let mut equal = number;
    loop {
        let middle = unequal.midpoint(equal);
        if middle <= unequal || middle >= equal {
            return equal;
        }
        *(if round15(middle) == rounded { &mut equal } else { &mut unequal }) = middle;
    }
}

fn split_operator(text: &str) -> (&str, &str) {
    text.split_at(match text.as_bytes() {
        [b'<', b'>' | b'=', ..] | [b'>', b'=', ..] => 2,
        [b'<' | b'>' | b'=', ..] => 1,
        _ => 0,
    })
}

/// Reads what follows the operator as if it were typed into a cell.
fn read_operand<'t>(text: &'t str, calendar: Calendar) -> Key<'t> {
    if text.is_empty() {
        return Key::Blank;
    }
    (text_to_number(text, calendar).map(Key::Number))
        .or_else(|| local_text_to_bool(text, calendar).map(Key::Bool))
        .or_else(|| CellError::parse(text).map(Key::Error))
        .unwrap_or(Key::Text(text))
}
