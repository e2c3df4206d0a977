//! Digits other than 0 to 9, and numbers spelled out in East Asian numerals.

use crate::locale::EastAsian;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Numerals {
    #[default]
    Western,
    /// Ten digits that follow this zero in Unicode.
    From(char),
    /// What `[DBNum1]` to `[DBNum4]` ask for in a language.
    Spelled(EastAsian, u8),
}

/// How an East Asian language spells a number.
struct Spelling {
    digits: &'static str,
    /// Ten, a hundred and a thousand, and then the powers of ten thousand.
    units: &'static str,
    /// Whether 100 is "one hundred" and not "hundred".
    says_one: bool,
    /// Whether 101 has a zero in it.
    says_zero: bool,
}

const WIDE_DIGITS: &str = "０１２３４５６７８９";

impl Numerals {
    /// The system with that number in a code such as `[$-2000401]`.
    pub(super) fn numbered(number: u8) -> Option<Self> {
        use EastAsian::{Japanese, Korean, SimplifiedChinese, TraditionalChinese};
        const ZEROS: &str = "٠۰०০੦૦୦௦౦೦൦๐໐༠၀";
        Some(match number {
            0 | 1 => Self::Western,
            0x02..=0x10 => Self::From(ZEROS.chars().nth(usize::from(number) - 2)?),
            0x12 => Self::From('០'),
            0x13 => Self::From('᠐'),
            0x1b..=0x1d => Self::Spelled(Japanese, number - 0x1a),
            0x1e..=0x20 => Self::Spelled(SimplifiedChinese, number - 0x1d),
            0x21..=0x23 => Self::Spelled(TraditionalChinese, number - 0x20),
            0x24..=0x27 => Self::Spelled(Korean, number - 0x23),
            _ => return None,
        })
    }

    /// The counterpart of an ASCII digit.
    #[inline]
    pub(super) fn digit(self, digit: char) -> char {
        let own = |value| match self {
            Self::Western => None,
            Self::From(zero) => char::from_u32(u32::from(zero) + value),
            Self::Spelled(language, style) => {
                Spelling::of(language, style).digits.chars().nth(value as usize)
            }
        };
        digit.to_digit(10).and_then(own).unwrap_or(digit)
    }

    /// Writes a whole number, with its units if these numerals have any.
    pub(super) fn write_count(self, digits: &str, out: &mut String) {
        let spelling = match self {
            Self::Spelled(language, style) if digits != "0" => Spelling::of(language, style),
            _ => return out.extend(digits.chars().map(|digit| self.digit(digit))),
        };
        let unit = |index: usize| spelling.units.chars().nth(index);
        let mut owes_zero = false;
        let mut has_myriad = false;
        for (digit, power) in digits.chars().zip((0..digits.len()).rev()) {
            let place = power % 4;
            if digit == '0' {
                owes_zero = spelling.says_zero;
            } else {
                if std::mem::take(&mut owes_zero) {
                    out.push(self.digit('0'));
                }
                if digit != '1' || place == 0 || spelling.says_one {
                    out.push(self.digit(digit));
                }
                out.extend(place.checked_sub(1).and_then(unit));
                has_myriad = true;
            }
            if place == 0 && power > 0 && std::mem::take(&mut has_myriad) {
                out.extend(unit(2 + power / 4));
                owes_zero = false;
            }
        }
    }

    /// Writes a month, a day or a part of a time, in which twelve is "ten two".
    pub(super) fn write_ordinal(self, digits: &str, out: &mut String) {
        match self {
            Self::Spelled(language, style) if style != 3 && !digits.starts_with('0') => {
                let start = out.len();
                self.write_count(digits, out);
                let is_teen = digits.len() == 2 && digits.starts_with('1');
                if is_teen && style != 2 && Spelling::of(language, style).says_one {
                    out.remove(start);
                }
            }
            _ => out.extend(digits.chars().map(|digit| self.digit(digit))),
        }
    }
}

impl Spelling {
    fn of(language: EastAsian, style: u8) -> Self {
        use EastAsian::{Japanese, Korean, SimplifiedChinese, TraditionalChinese};
        let digits = match (language, style) {
            (Korean, 1) => "０一二三四五六七八九",
            (_, 1) => "〇一二三四五六七八九",
            (Japanese, 2) => "〇壱弐参四伍六七八九",
            (SimplifiedChinese, 2) => "零壹贰叁肆伍陆柒捌玖",
            (TraditionalChinese, 2) => "零壹貳參肆伍陸柒捌玖",
            (Korean, 2) => "零壹貳參四伍六七八九",
            (Korean, 4) => "영일이삼사오육칠팔구",
            _ => WIDE_DIGITS,
        };
        let units = match (language, style) {
            (Japanese | Korean, 2) => "拾百阡萬億兆",
            (SimplifiedChinese, 2) => "拾佰仟万亿兆",
            (TraditionalChinese, 2) => "拾佰仟萬億兆",
            (Korean, 4) => "십백천만억조",
            (SimplifiedChinese, _) => "十百千万亿兆",
            (TraditionalChinese, _) => "十百千萬億兆",
            _ => "十百千万億兆",
        };
        let says_one = !matches!((language, style), (Japanese, 1 | 3) | (Korean, 3));
        let says_zero = matches!(language, SimplifiedChinese | TraditionalChinese);
        Self { digits, units, says_one, says_zero }
    }
}
