//! Complex numbers, which a cell holds as text such as `3-4i`.

use cellwise_base::number::{representable, to_text_within};

use crate::convert::{Input, Output};
use crate::prelude::*;
use crate::{Class, Returns};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Complex {
    pub(super) real: f64,
    pub(super) imaginary: f64,
    /// `i` or `j`, if it was written with one.
    pub(super) unit: Option<char>,
}

impl Complex {
    pub(super) fn from_real(real: f64) -> Self {
        Self { real, ..Self::default() }
    }

    pub(super) fn from_value(value: &Value) -> Result<Self> {
        match value.ok()? {
            Value::Number(real) => Ok(Self::from_real(*real)),
            Value::Text(text) => Self::parse(text).ok_or(CellError::Num),
            Value::Blank => Ok(Self::default()),
            _ => Err(CellError::Value),
        }
    }

    /// Another number, written with the same unit.
    pub(super) fn with(self, real: f64, imaginary: f64) -> Self {
        Self { real, imaginary, ..self }
    }

    pub(super) fn with_polar(self, modulus: f64, angle: f64) -> Self {
        self.with(modulus * angle.cos(), modulus * angle.sin())
    }

    /// The same number with the unit that it shares with another; `None` if they mix `i` and `j`.
    pub(super) fn with_common_suffix(self, other: Self) -> Option<Self> {
        let unit = self.unit.or(other.unit);
        (unit == other.unit.or(unit)).then_some(Self { unit, ..self })
    }

    pub(super) fn modulus(self) -> f64 {
        // These are Excel's steps, which `hypot` would round differently.
        let real = self.real.abs();
        let imaginary = self.imaginary.abs();
        let larger = real.max(imaginary);
        let smaller = real.min(imaginary);
        if smaller == 0.0 { larger } else { larger * (1.0 + (smaller / larger).powi(2)).sqrt() }
    }

    pub(super) fn angle(self) -> f64 {
        self.imaginary.atan2(self.real)
    }

    /// By Smith's method, which squares nothing that could overflow.
    pub(super) fn over(self, divisor: Self) -> Self {
        if divisor.real.abs() < divisor.imaginary.abs() {
            let turned = |number: Self| number.with(number.imaginary, -number.real);
            return turned(self).over(turned(divisor));
        }
        let slope = divisor.imaginary / divisor.real;
        let scale = divisor.real + divisor.imaginary * slope;
        self.with(
            (self.real + self.imaginary * slope) / scale,
            (self.imaginary - self.real * slope) / scale,
        )
    }

    fn parse(text: &str) -> Option<Self> {
        let Some(parts) = text.strip_suffix(['i', 'j']) else {
            return if text.is_empty() {
                Some(Self::default())
            } else {
                decimal(text).map(Self::from_real)
            };
        };
        let starts_part = |&at: &usize| at > 0 && !parts[..at].ends_with(['e', 'E']);
        let split = parts.rmatch_indices(['+', '-']).map(|(at, _)| at).find(starts_part);
        let (real, imaginary) = split.map_or(("0", parts), |at| parts.split_at(at));
        let imaginary = match imaginary {
            "" | "+" => 1.0,
            "-" => -1.0,
            digits => decimal(digits)?,
        };
        Some(Self { real: decimal(real)?, imaginary, unit: text.chars().next_back() })
    }
}

/// Adding 0 turns -0 into 0, which would otherwise flip an angle.
fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number + 0.0)
}

impl<'a> Input<'a> for Complex {
    const CLASS: Class = Class::Strict;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        Self::from_value(Strict::from_operand(cx, operand)?.0)
    }
}

impl Output for Complex {
    const KIND: Returns = Returns::Text;
    fn into_operand(self) -> Result<Operand> {
        let to_text = |part| to_text_within(part, 21);
        let real = representable(self.real)?;
        let imaginary = representable(self.imaginary)?;
        if imaginary == 0.0 {
            return to_text(real).into_operand();
        }
        let mut text = if real == 0.0 { String::new() } else { to_text(real) };
        if imaginary < 0.0 {
            text.push('-');
        } else if real != 0.0 {
            text.push('+');
        }
        let size = to_text(imaginary.abs());
        if size != "1" {
            text.push_str(&size);
        }
        text.push(self.unit.unwrap_or('i'));
        text.into_operand()
    }
}
