//! The letters and marks in which a format code is written.

use std::borrow::Cow;

use super::lex::{Placeholder, Token, Unit};
use crate::Locale;
use crate::locale::EastAsian;

/// How a code is written, and the locale in which it shows values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Dialect {
    /// In English, as a file holds the format of a cell.
    Stored(Locale),
    /// In the locale's own letters and marks.
    Typed(Locale),
}

const UNITS: [Unit; 6] =
    [Unit::Year, Unit::Month, Unit::Day, Unit::Hour, Unit::Minute, Unit::Second];
const THAI_LETTERS: [(char, Unit); 6] = [
    ('ป', Unit::BuddhistYear),
    ('ด', Unit::Month),
    ('ว', Unit::Day),
    ('ช', Unit::Hour),
    ('น', Unit::Minute),
    ('ท', Unit::Second),
];

impl Dialect {
    pub(super) fn locale(self) -> Locale {
        let (Self::Stored(locale) | Self::Typed(locale)) = self;
        locale
    }

    fn spelling(self) -> Locale {
        if let Self::Typed(locale) = self { locale } else { Locale::EN_US }
    }

    pub(super) fn is_translated(self) -> bool {
        self.spelling().language.general != "General"
    }

    /// Whether one letter stands for both, so that its neighbours decide.
    pub(super) fn has_minutes_like_months(self) -> bool {
        let [_, month, _, _, minute, _] = self.spelling().letters;
        lower(month) == minute
    }

    /// East Asian Excel escapes with `!`. In Japan and Korea the backslash is the currency's sign.
    pub(super) fn is_escape(self, character: char) -> bool {
        match (character, self.spelling().east_asian) {
            ('\\', Some(EastAsian::Japanese | EastAsian::Korean)) => false,
            ('\\', _) | ('!', Some(_)) => true,
            _ => false,
        }
    }

    /// The word that starts a code, and the rest.
    pub(super) fn keyword(self, code: &str) -> Option<(Token, &str)> {
        let strip = |word: &str| {
            let (start, rest) = code.split_at_checked(word.len())?;
            start.chars().map(lower).eq(word.chars().map(lower)).then_some((start.as_bytes(), rest))
        };
        if let Some((_, rest)) = strip(self.spelling().language.general) {
            return Some((Token::General, rest));
        }
        for (word, halves) in [("AM/PM", ["AM", "PM"]), ("上午/下午", ["上午", "下午"])] {
            if let Some((_, rest)) = strip(word) {
                return Some((Token::HalfOfDay(halves), rest));
            }
        }
        let (letters, rest) = strip("A/P")?;
        let halves = [
            if letters[0] == b'a' { "a" } else { "A" },
            if letters[2] == b'p' { "p" } else { "P" },
        ];
        Some((Token::HalfOfDay(halves), rest))
    }

    /// The part of a date or time that starts a code, how many letters spell it, and the rest.
    pub(super) fn part(self, code: &str) -> Option<(Unit, usize, &str)> {
        let unit = self.unit(code.chars().next().filter(|first| first.is_alphabetic())?)?;
        let rest = code.trim_start_matches(|letter| self.unit(letter) == Some(unit));
        let width = code[..code.len() - rest.len()].chars().count();
        (unit != Unit::Weekday || width >= 3).then_some((unit, width, rest))
    }

    /// The unit and width of an elapsed time, from what stands between its brackets.
    pub(super) fn elapsed(self, inside: &str) -> Option<(Unit, usize)> {
        match self.part(inside)? {
            (Unit::Month, width, "") if self.has_minutes_like_months() => {
                Some((Unit::Minute, width))
            }
            (unit, width, "") if unit >= Unit::Hour => Some((unit, width)),
            _ => None,
        }
    }

    fn unit(self, letter: char) -> Option<Unit> {
        let spelling = self.spelling();
        let own = |is_it: &dyn Fn(char) -> bool| {
            spelling
                .letters
                .into_iter()
                .zip(UNITS)
                .find(|&(own, _)| is_it(own))
                .map(|(_, unit)| unit)
        };
        // Case counts only where it tells months from minutes, as in German.
        let exact = own(&|own| own == letter);
        exact.or_else(|| own(&|own| lower(own) == lower(letter))).or_else(|| match lower(letter) {
            'g' => Some(Unit::Era),
            'e' => Some(Unit::EraYear),
            'b' => Some(Unit::BuddhistYear),
            'a' => Some(Unit::Weekday),
            _ if !self.locale().is_thai() => None,
            _ => THAI_LETTERS.into_iter().find(|&(thai, _)| thai == letter).map(|(_, unit)| unit),
        })
    }

    /// The token for a character that is no letter of a date, given what stands around it.
    pub(super) fn symbol(self, character: char, before: Option<&Token>, after: &str) -> Token {
        let spelling = self.spelling();
        let is_group = match (spelling.group, character) {
            (',', _) => character == ',',
            ('\u{a0}', ' ') => starts_group(before, after) && !after.contains('/'),
            ('’', '\'') => starts_group(before, after),
            // `=TEXT(1234,"0.00")` is "12.34" in German.
            (mark, _) if mark == character => {
                let is_last = !after.split(';').next().unwrap_or(after).contains(PLACEHOLDERS);
                is_last || starts_group(before, after)
            }
            _ => false,
        };
        match character {
            '0' => Token::Digit(Placeholder::Zero),
            '?' => Token::Digit(Placeholder::Space),
            '#' => Token::Digit(Placeholder::Nothing),
            '1'..='9' => Token::Numeral(character),
            '%' => Token::Percent,
            '/' => Token::Slash,
            '@' => Token::At,
            _ if character == spelling.decimal => Token::Point,
            _ if is_group => Token::Comma,
            _ => Token::Literal(character),
        }
    }

    /// A token as it shows where there are no digits for its mark to divide.
    pub(super) fn as_written(self, token: Token) -> Token {
        match token {
            Token::Point => Token::Literal(self.spelling().decimal),
            Token::Comma => Token::Literal(self.spelling().group),
            other => other,
        }
    }

    /// The same in a date, where a stored slash stands for the locale's separator.
    pub(super) fn in_date(self, token: Token) -> Token {
        match (token, self) {
            (Token::Slash, Self::Stored(locale)) => Token::Literal(locale.date_separator),
            (Token::Slash, Self::Typed(_)) => Token::Literal('/'),
            _ => self.as_written(token),
        }
    }

    /// A condition with a point as its decimal mark.
    pub(super) fn with_point(self, condition: &str) -> Cow<'_, str> {
        match self.spelling().decimal {
            '.' => condition.into(),
            mark => condition.replace(mark, ".").into(),
        }
    }
}

/// A test for the locales in which a typed code is sure to show a number as it does in `first`.
pub fn shows_alike(code: &str, first: Locale) -> impl Fn(Locale) -> bool + use<> {
    let is_letter_of = |byte: u8, own: &char| lower(*own) == lower(byte.into());
    let [year, ..] = &first.letters;
    let is_name = |run: &[u8]| {
        let is_same = run.iter().all(|byte| byte.eq_ignore_ascii_case(&run[0]));
        run[0].is_ascii_alphabetic() && is_same && !is_letter_of(run[0], year)
    };
    let is_word = |byte: u8| {
        byte.is_ascii_alphabetic() && !first.letters.iter().any(|own| is_letter_of(byte, own))
    };
    let has_words =
        !code.is_ascii() || code.bytes().any(is_word) || code.as_bytes().windows(3).any(is_name);
    let has_marks = has_words || code.contains(['.', ',', '\'', ' ', '@']);
    let is_comparable = !code.contains('[') && first.east_asian.is_none();
    move |other| {
        let has_same_words =
            std::ptr::eq(other.language, first.language) && other.halves == first.halves;
        is_comparable
            && other.east_asian.is_none()
            && other.letters == first.letters
            && (!has_words || has_same_words)
            && (!has_marks || other.marks() == first.marks())
    }
}

/// A locale's own code for a built-in format, if that is not the one of `en-US`.
pub(super) fn built_in(code: &str, locale: Locale) -> Option<String> {
    let unbracketed = |code: &str| code.replace("_)", "").replace('(', "-").replace(')', "");
    match code {
        _ if locale == Locale::EN_US => None,
        "m/d/yyyy" => Some(locale.short_date.to_owned()),
        "m/d/yyyy h:mm" => {
            let time = if locale.long_time.contains("hh") { "hh:mm" } else { "h:mm" };
            Some(format!("{} {time}", locale.short_date))
        }
        "#,##0_);(#,##0)"
        | "#,##0_);[Red](#,##0)"
        | "#,##0.00_);(#,##0.00)"
        | "#,##0.00_);[Red](#,##0.00)" => {
            (!locale.has_bracketed_losses()).then(|| unbracketed(code))
        }
        _ => None,
    }
}

const PLACEHOLDERS: [char; 3] = ['0', '#', '?'];

/// Whether a mark stands between a placeholder and three more.
fn starts_group(before: Option<&Token>, after: &str) -> bool {
    before.is_some_and(Token::is_digit)
        && after.len() - after.trim_start_matches(PLACEHOLDERS).len() == 3
}

fn lower(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    letter.to_lowercase().next().unwrap_or(letter)
}
