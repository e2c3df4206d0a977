//! Fraction layouts, such as `# ?/?`, `0/000` and `# ??/16`.

use super::digits::{Commas, Digits};
use super::lex::{Placeholder, Token};
use super::shown::Writer;
use crate::decimal::{Decimal, Rounding};
use crate::number;

#[derive(Clone, Debug)]
pub(super) struct Fraction {
    /// Up to the last placeholder of the whole part; only literals for an improper fraction.
    whole: Vec<Token>,
    separator: Vec<Token>,
    numerator: Vec<Token>,
    /// The slash and any literals around it.
    bar: Vec<Token>,
    denominator: Vec<Token>,
    suffix: Vec<Token>,
    fixed_denominator: Option<f64>,
    is_grouped: bool,
    scale: f64,
}

impl Fraction {
    pub(super) fn new(tokens: &[Token]) -> Option<Self> {
        let bars = tokens.iter().filter(|&&token| token == Token::Slash).count();
        if bars > 1 || tokens.iter().any(|token| matches!(token, Token::Exponent(..))) {
            return None;
        }
        let is_figure = |token: &Token| matches!(token, Token::Digit(_) | Token::Numeral(_));
        let slash = tokens.iter().position(|&token| token == Token::Slash)?;
        let numerator_end = tokens[..slash].iter().rposition(Token::is_digit)? + 1;
        let numerator_len =
            tokens[..numerator_end].iter().rev().take_while(|token| token.is_digit()).count();
        let numerator_start = numerator_end - numerator_len;
        let whole_end = tokens[..numerator_start].iter().rposition(Token::is_digit);
        let whole_end = whole_end.map_or(numerator_start, |last| last + 1);
        let denominator_start = slash + tokens[slash..].iter().position(is_figure)?;
        let denominator_len =
            tokens[denominator_start..].iter().take_while(|token| is_figure(token)).count();
        let (denominator, suffix) = tokens[denominator_start..].split_at(denominator_len);
        let mut commas = Commas::default();
        Some(Self {
            whole: commas.extract(&tokens[..whole_end]),
            separator: tokens[whole_end..numerator_start].to_vec(),
            numerator: tokens[numerator_start..numerator_end].to_vec(),
            bar: tokens[numerator_end..denominator_start].to_vec(),
            denominator: denominator.to_vec(),
            suffix: suffix.to_vec(),
            fixed_denominator: spelled_number(denominator),
            is_grouped: commas.is_grouped,
            scale: if tokens.contains(&Token::Percent) { 100.0 } else { 1.0 },
        })
    }

    pub(super) fn write(&self, magnitude: f64, out: &mut Writer) {
        let magnitude = magnitude * self.scale;
        let is_mixed = self.whole.iter().any(Token::is_digit);
        let mut whole = if is_mixed { magnitude.floor() } else { 0.0 };
        let (mut numerator, denominator) = self.approximate(magnitude - whole);
        if is_mixed && numerator == denominator {
            (whole, numerator) = (whole + 1.0, 0.0);
        }
        let has = |tokens: &[Token], placeholder| tokens.contains(&Token::Digit(placeholder));
        let is_hidden = is_mixed && numerator == 0.0 && !has(&self.numerator, Placeholder::Zero);
        let has_spaces = |tokens: &[Token]| has(tokens, Placeholder::Space);
        let is_aligned = has_spaces(&self.whole)
            || has_spaces(&self.numerator)
            || (is_hidden && has_spaces(&self.denominator));
        let write_blanks = |tokens: &[Token], out: &mut Writer| {
            for token in tokens.iter().filter(|_| is_aligned) {
                out.pad(match *token {
                    Token::Literal(character) | Token::Pad(character) => character,
                    Token::Slash => '/',
                    _ => '0',
                });
            }
        };

        // Zero shows as `0 0/1` if the whole part has a `?`, and as `0/1` if it has only `#`.
        let shows_zero = is_hidden || (numerator == 0.0 && has_spaces(&self.whole));
        let digits = Digits::new(Decimal::of(whole)).padded(shows_zero.into());
        digits.write_whole(&self.whole, self.is_grouped, out);
        if !is_hidden && (whole > 0.0 || shows_zero || has(&self.whole, Placeholder::Zero)) {
            out.literals(&self.separator);
        } else {
            write_blanks(&self.separator, out);
        }
        if is_hidden {
            for tokens in [&self.numerator, &self.bar, &self.denominator] {
                write_blanks(tokens, out);
            }
        } else {
            Digits::new(Decimal::of(numerator)).padded(1).write_whole(&self.numerator, false, out);
            out.literals(&self.bar);
            self.write_denominator(denominator, out);
        }
        out.literals(&self.suffix);
    }

    /// The last convergent of the continued fraction whose denominator fits.
    fn approximate(&self, value: f64) -> (f64, f64) {
        if let Some(denominator) = self.fixed_denominator {
            return (number::round(value * denominator, 0, Rounding::Nearest), denominator);
        }
        let limit = 10_f64.powi(self.denominator.len().min(7) as i32);
        let mut before = (1.0, 0.0);
        let mut best = (value.floor(), 1.0);
        let mut rest = value.fract();
        while rest > 0.0 {
            let term = (1.0 / rest).floor();
            let next = (term * best.0 + before.0, term * best.1 + before.1);
            if next.1 >= limit {
                break;
            }
            (before, best, rest) = (best, next, 1.0 / rest - term);
        }
        best
    }

    /// Zeros pad it on the left, but spaces on the right.
    fn write_denominator(&self, denominator: f64, out: &mut Writer) {
        let digits = number::to_text(denominator);
        let spare = self.denominator.len().saturating_sub(digits.len());
        let padding = |wanted: Placeholder| {
            let spare = self.denominator[..spare].iter();
            spare
                .filter(move |&&token| token == Token::Digit(wanted))
                .filter_map(move |_| wanted.filler())
        };
        let padded =
            padding(Placeholder::Zero).chain(digits.chars()).chain(padding(Placeholder::Space));
        padded.for_each(|digit| out.digit(digit));
    }
}

/// The number that tokens such as `16` spell, if they are not placeholders.
fn spelled_number(tokens: &[Token]) -> Option<f64> {
    let figure = |token: &Token| if let Token::Numeral(figure) = token { *figure } else { '0' };
    tokens.iter().map(figure).collect::<String>().parse().ok().filter(|&number| number > 0.0)
}
