//! Excel's rules for doubles: it computes in 53 bits, but shows and compares 15 digits.

use std::cmp::Ordering;

use crate::CellError;
pub use crate::decimal::Rounding;
use crate::decimal::{Decimal, POWERS_OF_TEN};

/// A result as a cell can hold it: overflow is `#NUM!`, and subnormals and -0 are 0.
#[inline]
pub fn representable(number: f64) -> Result<f64, CellError> {
    match number.abs() {
        f64::MIN_POSITIVE..=f64::MAX => Ok(number),
        ..f64::MIN_POSITIVE => Ok(0.0),
        _ => Err(CellError::Num),
    }
}

/// The nearest number of 15 significant digits.
#[inline]
pub fn round15(number: f64) -> f64 {
    let rounded = Decimal::of(number).to_f64().copysign(number);
    if rounded.is_finite() && number.is_finite() { rounded } else { number }
}

/// Rounds to `digits` places after the point, going by the number's 15 decimal digits: 1.005 is a
/// little less in binary, yet `=ROUND(1.005,2)` is 1.01.
#[inline]
pub fn round(number: f64, digits: i32, rounding: Rounding) -> f64 {
    if !number.is_finite() {
        return number;
    }
    round_in_binary(number.abs(), digits, rounding)
        .unwrap_or_else(|| Decimal::of(number).round(digits, rounding).to_f64())
        .copysign(number)
}

/// Rounds a magnitude that is too far from a boundary for its 15th digit to matter.
#[inline]
fn round_in_binary(magnitude: f64, digits: i32, rounding: Rounding) -> Option<f64> {
    let scale = POWERS_OF_TEN.get(usize::try_from(digits).ok()?)?;
    let scaled = magnitude * scale;
    let whole = scaled as i64 as f64;
    let fraction = scaled - whole;
    let (is_up, clearance) = match rounding {
        Rounding::Nearest => (fraction > 0.5, (fraction - 0.5).abs()),
        _ => (rounding == Rounding::Up, fraction.min(1.0 - fraction)),
    };
    (scaled < 1e13 && clearance > scaled * 1e-14).then(|| (whole + f64::from(is_up)) / scale)
}

/// An argument as a whole number. It rounds down, unless it is just under the next one:
/// `=DATE(2025.9999999,1,1)` is in 2026.
#[inline]
pub fn whole(number: f64) -> i64 {
    const TOLERANCE: f64 = 1.0 / (1 << 22) as f64;
    let nudged = number + TOLERANCE;
    let truncated = nudged as i64;
    truncated.saturating_sub((truncated as f64 > nudged).into())
}

/// Compares as the comparison operators do, which see 15 digits.
#[inline]
pub fn compare15(a: f64, b: f64) -> Ordering {
    let gap = a - b;
    if gap.abs() > a.abs() * 2e-14 {
        // Unlike `partial_cmp`, this has no branch to mispredict.
        if gap > 0.0 { Ordering::Greater } else { Ordering::Less }
    } else if a == b {
        Ordering::Equal
    } else {
        compare_rounded(a, b)
    }
}

#[cold]
fn compare_rounded(a: f64, b: f64) -> Ordering {
    round15(a).partial_cmp(&round15(b)).unwrap_or(Ordering::Equal)
}

/// A formula's last addition, which gives 0 if it nearly cancels: `=0.5-0.4-0.1`.
#[inline]
pub fn final_sum(a: f64, b: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    let eight_ulps = f64::from_bits(a.to_bits() & EXPONENT) * (8.0 * f64::EPSILON);
    if (a + b).abs() < eight_ulps { 0.0 } else { a + b }
}

/// `base ^ exponent`.
pub fn power(base: f64, exponent: f64) -> Result<f64, CellError> {
    if base == 0.0 && exponent <= 0.0 {
        return Err(if exponent == 0.0 { CellError::Num } else { CellError::Div0 });
    }
    // An odd root of a negative number is real, but `(-8)^(2/3)` is `#NUM!`.
    if base < 0.0 && exponent.abs() < 1.0 && round15(exponent.recip()).abs() % 2.0 == 1.0 {
        return representable(-raise(-base, exponent));
    }
    match raise(base, exponent) {
        // The reciprocal of a power that underflowed.
        result if result.is_infinite() && exponent < 0.0 => Err(CellError::Div0),
        result => representable(result),
    }
}

/// A power by Excel's steps, which show in the last digit: `1.02^3` is 1.061208, and `8^(1/3)` is
/// just under 2.
pub fn raise(base: f64, exponent: f64) -> f64 {
    let size = exponent.abs();
    let power = if size == f64::from(size as u32) {
        whole_power(base, size as u32)
    } else if size == 0.5 {
        base.sqrt()
    } else {
        (size * base.ln()).exp()
    };
    if exponent < 0.0 { power.recip() } else { power }
}

/// By squaring, except that powers of ten are read as if typed.
fn whole_power(base: f64, mut exponent: u32) -> f64 {
    if base == 10.0 {
        return Decimal { digits: 1, exponent: exponent.min(400) as i32 }.to_f64();
    }
    let mut power = 1.0;
    let mut square = base;
    while exponent > 0 {
        power *= if exponent & 1 == 1 { square } else { 1.0 };
        square *= square;
        exponent >>= 1;
    }
    power
}

/// A number as `&` joins it: 15 digits, in scientific notation if they would take over 20 places.
pub fn to_text(number: f64) -> String {
    to_text_within(number, 20)
}

/// The same with another limit on the places.
pub fn to_text_within(number: f64, places: i32) -> String {
    let mut text = String::with_capacity(24);
    if number < 0.0 {
        text.push('-');
    }
    let decimal = Decimal::of(number).trimmed();
    if decimal.leading_power().abs() >= 99 {
        // Excel drops a digit to make room for an exponent that may round up to three.
        let places = 13 - decimal.leading_power();
        decimal.round(places, Rounding::Nearest).trimmed().write_scientific(&mut text);
    } else if decimal.leading_power() >= places || decimal.exponent < 2 - places {
        decimal.write_scientific(&mut text);
    } else {
        decimal.write_plain(&mut text);
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Rounding::{Down, Nearest, Up};
    use super::*;

    #[test]
    fn rounding_ignores_binary_noise() {
        assert_eq!(round(1.005, 2, Nearest), 1.01);
        assert_eq!(round(21.9 / 0.2, 0, Nearest), 110.0);
        assert_eq!(round(2.21 + 2.19, 2, Up), 4.4);
        assert_eq!(round(2.26 + 2.94, 2, Down), 5.2);
    }

    #[test]
    fn rounding_is_symmetric_and_reaches_left_of_the_point() {
        assert_eq!(round(-2.5, 0, Nearest), -3.0);
        assert_eq!(round(-31_415.9, -2, Up), -31_500.0);
        assert_eq!(round(626.3, -3, Nearest), 1000.0);
        assert_eq!(round(626.3, i32::MIN, Nearest), 0.0);
        assert_eq!(round(626.3, i32::MAX, Down), 626.3);
    }

    #[test]
    fn powers_have_excels_last_digit() {
        assert_eq!(power(1.02, 3.0), Ok(1.061208));
        assert_eq!(power(-8.0, 1.0 / 3.0), Ok(-1.999_999_999_999_999_8));
        assert_eq!(power(-27.0, 1.0 / 3.0), Ok(-2.999_999_999_999_999_6));
        assert_eq!(power(0.001, -700.0), Err(CellError::Div0));
    }

    #[test]
    fn text_turns_scientific_past_twenty_places() {
        assert_eq!(to_text(0.1 + 0.2), "0.3");
        assert_eq!(to_text(-1.0 / 3.0), "-0.333333333333333");
        assert_eq!(to_text(1.234_567_890_123_456_7e19), "12345678901234600000");
        assert_eq!(to_text(1.234_567_890_123_456_7e20), "1.23456789012346E+20");
        assert_eq!(to_text(1.234_567_890_123_456_7e-4), "0.000123456789012346");
        assert_eq!(to_text(1.234_567_890_123_456_7e-5), "1.23456789012346E-05");
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn binary_rounding_agrees_with_decimal(
            whole in 0..10_000_000_000_u64,
            power in 0..12,
            noise in -60..60_i64,
            digits in 0..12,
            rounding in prop::sample::select(&[Nearest, Up, Down]),
        ) {
            let near_boundary = (whole * 5 + 5) as f64 / 10_f64.powi(power);
            let number = f64::from_bits(near_boundary.to_bits().wrapping_add_signed(noise));
            let expected = Decimal::of(number).round(digits, rounding).to_f64();
            prop_assert_eq!(round(number, digits, rounding), expected);
        }

        #[test]
        fn text_reads_back_as_fifteen_digits(digits in -10.0..10.0_f64, power in -90..90) {
            let number = digits * 10_f64.powi(power);
            prop_assert_eq!(to_text(number).parse(), Ok(round15(number)));
        }
    }
}
