//! Arithmetic, comparison and `&`, on single values and over arrays.

use std::cmp::Ordering;

use cellwise_base::{
    Array, Calendar, CellError, MAX_TEXT_LEN, Step, Value, compare, is_longer_than, number,
};
use cellwise_functions::{Decided, Operand, compare_by_index};
use cellwise_syntax::ast::{BinaryOp, UnaryOp};
use smallvec::smallvec;

use super::{Evaluator, Scope};
use crate::program::Node;

type Number = Result<f64, CellError>;

/// A number, which means nothing if there is an error. Unlike a `Result`, it is passed in registers.
#[derive(Clone, Copy)]
pub(super) struct Outcome(pub(super) f64, pub(super) Option<CellError>);

impl From<Number> for Outcome {
    #[inline(always)]
    fn from(number: Number) -> Self {
        Self(number.unwrap_or(0.0), number.err())
    }
}

impl Evaluator<'_> {
    pub(super) fn unary(&self, op: UnaryOp, inner: Operand) -> Operand {
        match op {
            UnaryOp::Plus => self.map([&inner], |[value]| value.clone()),
            UnaryOp::Negate | UnaryOp::Percent => {
                let divisor = if op == UnaryOp::Negate { -1.0 } else { 100.0 };
                self.map_sparsely(
                    [&inner],
                    |[value]| self.to_number(value).map(|number| number / divisor).into(),
                    |_| Some(Decided::Follows(0, smallvec![Step::Divide(divisor)])),
                )
            }
            UnaryOp::Single => self.intersect(inner, true),
            UnaryOp::Spill => self.spill_of(inner),
            UnaryOp::TrimLeading => self.trim(inner, 1),
            UnaryOp::TrimTrailing => self.trim(inner, 2),
            UnaryOp::TrimBoth => self.trim(inner, 3),
        }
    }

    /// Applies arithmetic or comparison operators from the left, over arrays if need be.
    pub(super) fn fold(
        &self,
        first: &Node,
        rest: &[(BinaryOp, Node)],
        last: bool,
        scope: &Scope,
    ) -> Operand {
        use BinaryOp::{Add, Divide, Multiply, Power, Subtract};
        let mut left = self.operand(first, scope);
        for (done, &(op, ref right)) in rest.iter().enumerate() {
            let operands = [&left, &self.operand(right, scope)];
            let ends = last && done + 1 == rest.len();
            left = match op {
                Add | Subtract if let Some(shifted) = shifted_count(op, operands) => shifted,
                Power | Multiply | Divide | Add | Subtract => self.map_sparsely(
                    operands,
                    #[inline(always)]
                    move |[a, b]| {
                        let result = calculate(op, self.to_number(a), self.to_number(b), ends);
                        result.map_or_else(Value::Error, Value::Number)
                    },
                    |known| decide(op, known.map(|value| value.map(|it| self.to_number(it))), ends),
                ),
                _ => self.compare(Comparison::of(op), operands),
            };
        }
        left
    }

    fn compare(&self, comparison: Comparison, operands: [&Operand; 2]) -> Operand {
        if let Some(array) = self.compare_by_index(comparison, operands) {
            return Operand::array(array);
        }
        match operands {
            // The loop is half as long if it knows the number.
            [left, &Operand::Value(Value::Number(number))] => self.test(
                [left],
                #[inline(always)]
                move |[a]| comparison.holds_against(a, number),
            ),
            _ => self.test(
                operands,
                #[inline(always)]
                move |[a, b]| self.holds(comparison, a, b),
            ),
        }
    }

    /// Texts are in the order of the locale.
    #[inline(always)]
    fn holds(&self, comparison: Comparison, a: &Value, b: &Value) -> Result<bool, CellError> {
        match (a, b) {
            (Value::Text(_), Value::Text(_)) if !comparison.is_equality() => {
                Ok(comparison.accepts(compare::order_in(a.into(), b.into(), self.local_calendar())))
            }
            _ => comparison.holds(a, b),
        }
    }

    fn compare_by_index(&self, comparison: Comparison, operands: [&Operand; 2]) -> Option<Array> {
        let (column, key, comparison) = match operands.map(Operand::is_plural) {
            [true, false] if self.typed => (operands[0], operands[1], comparison),
            [false, true] if self.typed => (operands[1], operands[0], comparison.reversed()),
            _ => return None,
        };
        // In the order of the operands, so that all paths need the same cells first.
        operands.iter().try_for_each(|operand| operand.grid(self).map(drop)).ok()?;
        let key = self.single(key);
        let holds = |value: &Value| comparison.holds(value, key).into();
        compare_by_index(column.grid(self).ok()?, key, comparison.is_equality(), holds)
    }

    /// Every operand is evaluated even after an error, so that all paths read the same cells.
    pub(super) fn arithmetic(
        &self,
        first: &Node,
        rest: &[(BinaryOp, Node)],
        last: bool,
        scope: &Scope,
    ) -> Outcome {
        let Outcome(mut left, mut error) = self.number(first, scope);
        for (done, (op, right)) in rest.iter().enumerate() {
            let Outcome(right, right_error) = self.number(right, scope);
            let ends = last && done + 1 == rest.len();
            let Outcome(result, own_error) = calculate(*op, Ok(left), Ok(right), ends).into();
            left = result;
            error = error.or(right_error).or(own_error);
        }
        Outcome(left, error)
    }

    pub(super) fn compare_values(
        &self,
        first: &Node,
        rest: &[(BinaryOp, Node)],
        scope: &Scope,
    ) -> Result<bool, CellError> {
        let holds = |left: &Value, (op, right): &(BinaryOp, Node)| {
            self.holds(Comparison::of(*op), left, &self.value(right, scope))
        };
        let (second, others) = rest.split_first().ok_or(CellError::Value)?;
        let truth = holds(&self.value(first, scope), second);
        others.iter().fold(truth, |truth, next| holds(&truth.into(), next))
    }

    pub(super) fn concat_operands(&self, parts: &[Node], scope: &Scope) -> Operand {
        let operands = parts.iter().map(|part| self.operand(part, scope));
        let joined = operands.reduce(|left, right| {
            self.map([&left, &right], |values| {
                let mut joined = Joined::default();
                values.into_iter().for_each(|value| joined.push(value, self.local_calendar()));
                joined.into()
            })
        });
        joined.unwrap_or(Operand::Omitted)
    }

    pub(super) fn concat_values(&self, parts: &[Node], scope: &Scope) -> Value {
        let mut joined = Joined::default();
        for part in parts {
            joined.push(&self.value(part, scope), self.local_calendar());
        }
        joined.into()
    }
}

#[inline(always)]
pub(crate) fn calculate(op: BinaryOp, a: Number, b: Number, ends_formula: bool) -> Number {
    let a = a?;
    let b = b?;
    let sum = |b| if ends_formula { number::final_sum(a, b) } else { a + b };
    number::representable(match op {
        BinaryOp::Add => sum(b),
        BinaryOp::Subtract => sum(-b),
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide if b == 0.0 => return Err(CellError::Div0),
        BinaryOp::Divide => a / b,
        _ => return number::power(a, b),
    })
}

/// What arithmetic gives when only one operand is known.
fn decide(op: BinaryOp, known: [Option<Number>; 2], ends_formula: bool) -> Option<Decided> {
    let unknown = usize::from(known[0].is_some());
    Some(match (op, known) {
        (_, [Some(Err(error)), _]) => Decided::Always(error.into()),
        (_, [None, Some(Err(error))]) => Decided::ForNumbers(error.into()),
        (BinaryOp::Multiply, [Some(Ok(0.0)), None] | [None, Some(Ok(0.0))]) => {
            Decided::ForNumbers(Value::Number(0.0))
        }
        (BinaryOp::Divide, [Some(Ok(0.0)), None]) => Decided::ForPositives(Value::Number(0.0)),
        (BinaryOp::Divide, [None, Some(Ok(0.0))]) => Decided::ForNumbers(CellError::Div0.into()),
        (BinaryOp::Multiply, [Some(Ok(factor)), None] | [None, Some(Ok(factor))]) => {
            Decided::Follows(unknown, smallvec![Step::Multiply(factor)])
        }
        (BinaryOp::Divide, [None, Some(Ok(divisor))]) => {
            Decided::Follows(0, smallvec![Step::Divide(divisor)])
        }
        // A last sum that nearly cancels is 0, which no step gives.
        _ if ends_formula => return None,
        (BinaryOp::Add, [Some(Ok(term)), None] | [None, Some(Ok(term))]) => {
            Decided::Follows(unknown, smallvec![Step::Add(term)])
        }
        (BinaryOp::Subtract, [None, Some(Ok(term))]) => {
            Decided::Follows(0, smallvec![Step::Add(-term)])
        }
        (BinaryOp::Subtract, [Some(Ok(term)), None]) => {
            Decided::Follows(1, smallvec![Step::Multiply(-1.0), Step::Add(term)])
        }
        _ => return None,
    })
}

/// Consecutive numbers stay so in `ROW(A:A)-1`.
fn shifted_count(op: BinaryOp, operands: [&Operand; 2]) -> Option<Operand> {
    let [Operand::Array(array), &Operand::Value(Value::Number(step))] = operands else {
        return None;
    };
    let first = f64::from(array.counts_from()?) + if op == BinaryOp::Add { step } else { -step };
    let is_whole = step.fract() == 0.0 && f64::from(first as i32) == first;
    is_whole.then(|| Operand::array(Array::counting(first as i32, array.rows() as u32)))
}

/// A comparison operator, as a bit for each of less, equal and greater that satisfies it.
#[derive(Clone, Copy)]
struct Comparison(u8);

impl Comparison {
    const LESS: u8 = 1;
    const EQUAL: u8 = 2;
    const GREATER: u8 = 4;

    #[inline]
    fn of(op: BinaryOp) -> Self {
        Self(match op {
            BinaryOp::Equal => Self::EQUAL,
            BinaryOp::NotEqual => Self::LESS | Self::GREATER,
            BinaryOp::Less => Self::LESS,
            BinaryOp::LessOrEqual => Self::LESS | Self::EQUAL,
            BinaryOp::Greater => Self::GREATER,
            _ => Self::GREATER | Self::EQUAL,
        })
    }

    /// The operator that means the same with its operands swapped.
    fn reversed(self) -> Self {
        Self(self.0 & Self::EQUAL | (self.0 & Self::LESS) << 2 | (self.0 & Self::GREATER) >> 2)
    }

    /// Whether it is `=` or `<>`.
    fn is_equality(self) -> bool {
        self.accepts(Ordering::Less) == self.accepts(Ordering::Greater)
    }

    #[inline(always)]
    fn holds(self, a: &Value, b: &Value) -> Result<bool, CellError> {
        match b {
            Value::Number(b) => self.holds_against(a, *b),
            _ => self.holds_of_any(a, b),
        }
    }

    #[inline(always)]
    fn holds_against(self, a: &Value, b: f64) -> Result<bool, CellError> {
        match a {
            Value::Number(a) => Ok(self.accepts(number::compare15(*a, b))),
            _ => self.holds_of_any(a, &Value::Number(b)),
        }
    }

    #[inline(never)]
    fn holds_of_any(self, a: &Value, b: &Value) -> Result<bool, CellError> {
        if self.is_equality() {
            return Ok(compare::equal(a, b)? == self.accepts(Ordering::Equal));
        }
        compare::compare(a, b).map(|order| self.accepts(order))
    }

    #[inline(always)]
    fn accepts(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }
}

/// The text so far, or the first error.
struct Joined(Result<String, CellError>);

impl Default for Joined {
    fn default() -> Self {
        Self(Ok(String::with_capacity(64)))
    }
}

impl Joined {
    #[inline]
    fn push(&mut self, value: &Value, calendar: Calendar) {
        let Ok(text) = &mut self.0 else { return };
        match value.to_local_text(calendar) {
            Ok(part) => text.push_str(&part),
            Err(error) => return self.0 = Err(error),
        }
        if is_longer_than(text, MAX_TEXT_LEN) {
            self.0 = Err(CellError::Value);
        }
    }
}

impl From<Joined> for Value {
    fn from(joined: Joined) -> Self {
        joined.0.into()
    }
}
