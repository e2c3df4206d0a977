//! Pours a number's digits into placeholders, on either side of the point.

use super::lex::{Placeholder, Token};
use super::shown::Writer;
use crate::decimal::Decimal;

/// A magnitude's digits by their power of ten.
pub(super) struct Digits {
    /// The significant ones, from the right.
    digits: [u8; 20],
    lowest: i32,
    /// How many stand before the point; none for a magnitude below 1.
    whole: i32,
}

impl Digits {
    pub(super) fn new(decimal: Decimal) -> Self {
        let Decimal { digits: mut rest, exponent: lowest } = decimal.trimmed();
        let mut digits = [0; 20];
        let mut count = 0;
        while rest > 0 {
            digits[count] = (rest % 10) as u8;
            (rest, count) = (rest / 10, count + 1);
        }
        Self { digits, lowest, whole: (count as i32 + lowest).max(0) }
    }

    /// Shows at least so many digits before the point.
    pub(super) fn padded(self, whole: i32) -> Self {
        Self { whole: self.whole.max(whole), ..self }
    }

    /// Writes the part before the point. The first placeholder takes all digits that have none.
    pub(super) fn write_whole(&self, tokens: &[Token], is_grouped: bool, out: &mut Writer) {
        let mut place = count_placeholders(tokens);
        let mut unwritten = self.whole.max(place);
        for token in tokens {
            if let Token::Digit(placeholder) = token {
                place -= 1;
                for power in (place..unwritten).rev() {
                    self.write_whole_digit(power, *placeholder, is_grouped, out);
                }
                unwritten = place;
            } else {
                out.literal(token);
            }
        }
    }

    /// Writes the part after the point.
    pub(super) fn write_fraction(&self, tokens: &[Token], out: &mut Writer) {
        let mut power = 0;
        for token in tokens {
            if let Token::Digit(placeholder) = token {
                power -= 1;
                let shown =
                    if power >= self.lowest { Some(self.at(power)) } else { placeholder.filler() };
                if let Some(shown) = shown {
                    out.digit(shown);
                }
            } else {
                out.literal(token);
            }
        }
    }

    fn write_whole_digit(
        &self,
        power: i32,
        placeholder: Placeholder,
        is_grouped: bool,
        out: &mut Writer,
    ) {
        let shown = if power < self.whole { Some(self.at(power)) } else { placeholder.filler() };
        let Some(shown) = shown else { return };
        out.digit(shown);
        if is_grouped && power >= 3 && (power - 3) % out.locale.group_size == 0 {
            let mark = out.locale.group;
            if shown == ' ' { out.pad(mark) } else { out.push(mark) }
        }
    }

    fn at(&self, power: i32) -> char {
        let index = usize::try_from(power - self.lowest).ok();
        char::from(b'0' + index.and_then(|index| self.digits.get(index)).unwrap_or(&0))
    }
}

impl Placeholder {
    pub(super) fn filler(self) -> Option<char> {
        match self {
            Self::Zero => Some('0'),
            Self::Space => Some(' '),
            Self::Nothing => None,
        }
    }
}

pub(super) fn count_placeholders(tokens: &[Token]) -> i32 {
    tokens.iter().filter(|token| token.is_digit()).count() as i32
}

/// What the commas of a format ask for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Commas {
    pub(super) is_grouped: bool,
    /// Each comma after the last placeholder divides by 1,000.
    pub(super) thousands: i32,
}

impl Commas {
    /// The tokens without the commas that follow a placeholder. Other commas are literals.
    pub(super) fn extract(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut kept = Vec::with_capacity(tokens.len());
        for (at, &token) in tokens.iter().enumerate() {
            if token != Token::Comma || !matches!(kept.last(), Some(Token::Digit(_) | Token::Point))
            {
                kept.push(token);
            } else if tokens[at..].iter().any(Token::is_digit) {
                self.is_grouped = true;
            } else {
                self.thousands += 1;
            }
        }
        kept
    }
}
