//! Conversions between operands and the Rust types in a function's signature.

use std::borrow::Cow;

use cellwise_base::{Area, Array, CellError, Grid, MAX_TEXT_LEN, Value, is_longer_than};
use smallvec::SmallVec;

use crate::numbers::{EXACT_LIMIT, Numbers};
use crate::prelude::Result;
use crate::{Class, Context, Lambda, Operand, Returns};

/// All further arguments.
pub(crate) type Rest<T> = SmallVec<[T; 4]>;

/// All further arguments, two at a time.
pub(crate) type Pairs<A, B> = SmallVec<[(A, B); 4]>;

/// A value by the rules of the Analysis ToolPak, which refuses logicals, ranges and empty arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strict<T>(pub(crate) T);

/// A type that a parameter can have.
pub(crate) trait Input<'a>: Sized {
    const CLASS: Class = Class::Scalar;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self>;
}

impl<'a> Input<'a> for &'a Value {
    #[inline]
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        operand.first(cx)
    }
}

impl Input<'_> for f64 {
    #[inline]
    fn from_operand(cx: &dyn Context, operand: &Operand) -> Result<Self> {
        match operand.first(cx)? {
            Value::Number(number) => Ok(*number),
            other => other.to_number(cx.calendar()),
        }
    }
}

impl Input<'_> for i64 {
    #[inline]
    fn from_operand(cx: &dyn Context, operand: &Operand) -> Result<Self> {
        // Clamped where doubles stop being whole, so that sums of a few cannot overflow.
        f64::from_operand(cx, operand).map(|number| number.clamp(-EXACT_LIMIT, EXACT_LIMIT) as i64)
    }
}

impl Input<'_> for bool {
    #[inline]
    fn from_operand(cx: &dyn Context, operand: &Operand) -> Result<Self> {
        operand.first(cx)?.to_bool()
    }
}

impl<'a> Input<'a> for Cow<'a, str> {
    #[inline]
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        match operand.first(cx)? {
            Value::Text(text) => Ok(text.as_str().into()),
            other => other.to_local_text(cx.calendar()),
        }
    }
}

impl<'a, T: Input<'a>> Input<'a> for Strict<T> {
    const CLASS: Class = Class::Strict;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        if matches!(operand, Operand::Omitted) {
            return Err(CellError::NA);
        }
        if operand.is_plural() || matches!(operand.first(cx)?, Value::Bool(_)) {
            return Err(CellError::Value);
        }
        T::from_operand(cx, operand).map(Strict)
    }
}

impl<'a> Input<'a> for Grid<'a> {
    const CLASS: Class = Class::Range;
    #[inline]
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        match operand {
            Operand::Value(Value::Error(error)) => Err(*error),
            _ => operand.grid(cx),
        }
    }
}

impl Input<'_> for Area {
    const CLASS: Class = Class::Range;
    fn from_operand(_: &dyn Context, operand: &Operand) -> Result<Self> {
        match operand {
            Operand::Area(area) => Ok(*area),
            Operand::Value(Value::Error(error)) => Err(*error),
            _ => Err(CellError::Value),
        }
    }
}

impl<'a> Input<'a> for &'a Lambda {
    const CLASS: Class = Class::Range;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        match operand {
            Operand::Lambda(lambda) => Ok(lambda),
            _ => operand.first(cx)?.ok().and(Err(CellError::Value)),
        }
    }
}

impl<'a> Input<'a> for &'a Operand {
    const CLASS: Class = Class::Range;
    fn from_operand(_: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        Ok(operand)
    }
}

impl<'a> Input<'a> for Numbers<'a> {
    const CLASS: Class = Class::Range;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        Ok(Numbers::of(cx, operand))
    }
}

/// The arguments that are yet to be taken.
pub(crate) struct Args<'a> {
    cx: &'a dyn Context,
    left: &'a [Operand],
    skip_empty: bool,
}

impl<'a> Args<'a> {
    #[inline]
    pub(crate) fn new(cx: &'a dyn Context, left: &'a [Operand], skip_empty: bool) -> Self {
        Self { cx, left, skip_empty }
    }

    #[inline]
    pub(crate) fn required<T: Input<'a>>(&mut self) -> Result<T> {
        T::from_operand(self.cx, self.left.split_off_first().ok_or(CellError::Value)?)
    }

    #[inline]
    pub(crate) fn optional<T: Input<'a>>(&mut self) -> Result<Option<T>> {
        match self.left.split_off_first() {
            Some(Operand::Omitted) if self.skip_empty || T::CLASS == Class::Strict => Ok(None),
            operand => operand.map(|operand| T::from_operand(self.cx, operand)).transpose(),
        }
    }

    pub(crate) fn rest<T: Input<'a>>(&mut self) -> Result<Rest<T>> {
        (0..self.left.len()).map(|_| self.required()).collect()
    }

    pub(crate) fn pairs<A: Input<'a>, B: Input<'a>>(&mut self) -> Result<Pairs<A, B>> {
        (0..self.left.len() / 2).map(|_| Ok((self.required()?, self.required()?))).collect()
    }

    #[inline]
    pub(crate) fn numbers(&mut self) -> Numbers<'a> {
        Numbers::new(self.cx, std::mem::take(&mut self.left))
    }
}

/// A type that a function can return.
pub(crate) trait Output {
    const KIND: Returns;
    fn into_operand(self) -> Result<Operand>;
}

macro_rules! outputs {
    ($($type:ty: $kind:ident, |$result:ident| $operand:expr;)*) => {$(
        impl Output for $type {
            const KIND: Returns = Returns::$kind;
            #[inline]
            fn into_operand(self) -> Result<Operand> {
                let $result = self;
                Ok($operand)
            }
        }
    )*};
}

outputs! {
    f64: Number, |number| number.into();
    i64: Number, |number| (number as f64).into();
    usize: Number, |number| (number as f64).into();
    bool: Bool, |truth| truth.into();
    &str: Text, |text| text_operand(text)?;
    String: Text, |text| text_operand(&text)?;
    Cow<'_, str>: Text, |text| text_operand(&text)?;
    Value: Value, |value| value.into();
    Array: Array, |array| Operand::array(array);
    Area: Any, |area| Operand::Area(area);
    Operand: Any, |operand| operand;
}

impl<T: Output> Output for Result<T> {
    const KIND: Returns = T::KIND;
    #[inline]
    fn into_operand(self) -> Result<Operand> {
        self?.into_operand()
    }
}

fn text_operand(text: &str) -> Result<Operand> {
    if is_longer_than(text, MAX_TEXT_LEN) {
        return Err(CellError::Value);
    }
    Ok(text.into())
}
