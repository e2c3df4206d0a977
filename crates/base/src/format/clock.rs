//! Layouts of dates, times and durations, such as `d mmm yyyy`, `h:mm AM/PM` and `[h]:mm:ss.0`.

use super::Category;
use super::lex::{Dialect, Placeholder, Token, Unit};
use super::shown::Writer;
use crate::DateSystem;
use crate::date::{Date, SECONDS_PER_DAY};
use crate::era::Reckoning;
use crate::locale::{EastAsian, Language};

#[derive(Clone, Debug)]
pub(super) struct Clock {
    tokens: Vec<Token>,
    /// The digits of a second that are shown, to which the whole moment is rounded.
    precision: u32,
    is_twelve_hour: bool,
    shows_day: bool,
}

impl Clock {
    pub(super) fn new(source: &[Token], dialect: Dialect) -> Option<Self> {
        let mut tokens = Vec::new();
        let mut precision = 0;
        for &token in source {
            match (token, tokens.last_mut()) {
                (Token::Digit(Placeholder::Zero), Some(Token::Point)) => {
                    tokens.push(Token::Part(Unit::Subsecond, 1))
                }
                (
                    Token::Digit(Placeholder::Zero),
                    Some(Token::Part(Unit::Subsecond, width @ ..3)),
                ) => *width += 1,
                (Token::Digit(_) | Token::Exponent(..) | Token::Percent, _) => return None,
                _ => tokens.push(token),
            }
            if let Some(Token::Part(Unit::Subsecond, width)) = tokens.last() {
                precision = precision.max(*width as u32);
            }
        }
        for at in 0..tokens.len() {
            if !matches!(tokens.get(at + 1), Some(Token::Part(Unit::Subsecond, _))) {
                tokens[at] = dialect.in_date(tokens[at]);
            }
        }
        find_minutes(&mut tokens, dialect);
        // Beside `[h]`, a plain `h` counts the whole duration too.
        if let Some(&Token::Elapsed(elapsed, _)) =
            source.iter().find(|token| matches!(token, Token::Elapsed(..)))
        {
            for token in &mut tokens {
                if let Token::Part(unit, width) = *token
                    && unit == elapsed
                {
                    *token = Token::Elapsed(unit, width.min(2));
                }
            }
        }
        let is_twelve_hour = tokens.iter().any(|token| matches!(token, Token::HalfOfDay(_)));
        let shows_day = tokens.iter().any(|token| matches!(token, Token::Part(Unit::Day, ..3)));
        Some(Self { tokens, precision, is_twelve_hour, shows_day })
    }

    pub(super) fn category(&self) -> Category {
        let units = || self.tokens.iter().filter_map(unit_of);
        match (units().any(|unit| unit <= Unit::Day), units().any(|unit| unit > Unit::Day)) {
            _ if self.tokens.iter().any(|token| matches!(token, Token::Elapsed(..))) => {
                Category::Duration
            }
            (true, true) => Category::DateTime,
            (true, false) => Category::Date,
            (false, _) => Category::Time,
        }
    }

    /// In the 1900 system only a plain count can, such as `[h]`.
    pub(super) fn can_be_negative(&self, system: DateSystem) -> bool {
        system == DateSystem::From1904
            || !self
                .tokens
                .iter()
                .any(|token| matches!(token, Token::Part(..) | Token::HalfOfDay(_)))
    }

    /// Writes a serial that is not negative, unless it lies past the last date.
    pub(super) fn write(&self, serial: f64, system: DateSystem, out: &mut Writer) -> Option<()> {
        let ticks_per_second = 10_i64.pow(self.precision);
        let day_length = i64::from(SECONDS_PER_DAY);
        let whole_days = system.whole_day(serial).ok()?;
        let ticks = ((serial - f64::from(whole_days)) * (day_length * ticks_per_second) as f64
            + 0.5) as i64;
        let seconds = i64::from(whole_days) * day_length + ticks / ticks_per_second;
        let day = system.whole_day((seconds / day_length) as f64).ok()?;
        let date = system.date(day);
        let hour = seconds / 3600 % 24;
        let weekday = system.weekday(day) as usize;
        for token in &self.tokens {
            match *token {
                Token::Part(unit, width) if unit < Unit::Month => {
                    write_year(date, unit, width, out)
                }
                Token::Part(Unit::Month, width @ ..3) => {
                    write_padded(date.month.into(), width, out)
                }
                Token::Part(Unit::Month, width) => self.write_month(date, width, out),
                Token::Part(Unit::Day, width @ ..3) => write_padded(date.day.into(), width, out),
                Token::Part(Unit::Day, width) => write_weekday(names(out), weekday, width, out),
                Token::Part(Unit::Weekday, width) => write_own_weekday(weekday, width, out),
                Token::Part(Unit::Hour, width) => {
                    let shown = if self.is_twelve_hour { (hour + 11) % 12 + 1 } else { hour };
                    write_padded(shown, width.min(2), out);
                }
                Token::Part(Unit::Minute, width) => write_padded(seconds / 60 % 60, width, out),
                Token::Part(Unit::Second, width) => write_padded(seconds % 60, width.min(2), out),
                Token::Part(Unit::Subsecond, width) => {
                    let unshown = 10_i64.pow(self.precision - width as u32);
                    write_padded(ticks % ticks_per_second / unshown, width, out);
                }
                Token::Elapsed(Unit::Hour, width) => write_padded(seconds / 3600, width, out),
                Token::Elapsed(Unit::Minute, width) => write_padded(seconds / 60, width, out),
                Token::Elapsed(_, width) => write_padded(seconds, width, out),
                Token::HalfOfDay(names) => {
                    let plain = Some(out.locale).filter(|locale| locale.east_asian.is_none());
                    let own = out.style.language.or(plain).filter(|_| names == ["AM", "PM"]);
                    out.push_str(own.map_or(names, |own| own.halves)[usize::from(hour >= 12)]);
                }
                _ => out.literal(token),
            }
        }
        Some(())
    }

    fn write_month(&self, date: Date, width: usize, out: &mut Writer) {
        let names = names(out);
        let month = date.month as usize - 1;
        // Russian and Ukrainian have a code for the genitive, and the others take it after a day.
        let declines = |tag: &str| self.shows_day && !matches!(tag, "ru-RU" | "uk-UA");
        let is_genitive = out.style.has_genitive_months
            || out.style.language.is_some_and(|language| declines(language.tag));
        match width {
            3 => write_abbreviation(names.short_months[month], out),
            5 => out.shown.text.extend(names.months[month].chars().next()),
            _ if is_genitive => out.push_str(names.genitive_months[month]),
            _ => out.push_str(names.months[month]),
        }
    }
}

/// `m` and `mm` are minutes after hours, before seconds, and after seconds that have no minutes yet.
fn find_minutes(tokens: &mut [Token], dialect: Dialect) {
    if !dialect.has_minutes_like_months() {
        return;
    }
    let mut previous = None;
    let mut has_minutes = false;
    for at in 0..tokens.len() {
        if let Token::Part(Unit::Month, width @ ..3) = tokens[at] {
            let follows_time =
                previous == Some(Unit::Hour) || (previous >= Some(Unit::Second) && !has_minutes);
            if follows_time || tokens[at + 1..].iter().find_map(unit_of) >= Some(Unit::Second) {
                tokens[at] = Token::Part(Unit::Minute, width);
                has_minutes = true;
            }
        }
        previous = unit_of(&tokens[at]).or(previous);
    }
}

fn unit_of(token: &Token) -> Option<Unit> {
    match token {
        Token::Part(unit, _) | Token::Elapsed(unit, _) => Some(*unit),
        _ => None,
    }
}

fn names(out: &Writer) -> &'static Language {
    out.style.language.map_or_else(|| out.locale.plain_language(), |named| named.language)
}

/// It keeps its point only if the format names its language.
fn write_abbreviation(name: &str, out: &mut Writer) {
    out.push_str(if out.style.language.is_some() { name } else { name.trim_end_matches('.') });
}

fn write_weekday(names: &Language, weekday: usize, width: usize, out: &mut Writer) {
    match width {
        3 => write_abbreviation(names.short_days[weekday], out),
        _ => out.push_str(names.days[weekday]),
    }
}

/// `aaa`, which is in the locale's own language even where `ddd` is English.
fn write_own_weekday(weekday: usize, width: usize, out: &mut Writer) {
    let language = out.style.language.unwrap_or(out.locale);
    let is_simplified = out.locale.east_asian == Some(EastAsian::SimplifiedChinese);
    if width == 3 && is_simplified && out.style.language.is_none() {
        out.push_str(language.language.short_days[weekday].trim_start_matches('周'));
    } else {
        write_weekday(language.language, weekday, width, out);
    }
}

fn write_year(date: Date, unit: Unit, width: usize, out: &mut Writer) {
    let reckoning = match unit {
        Unit::Year => out.style.reckoning.unwrap_or_default(),
        Unit::BuddhistYear => Reckoning::Buddhist,
        _ => out.style.era_reckoning(out.locale),
    };
    let (year, era) = reckoning.year_of(date);
    match (unit, reckoning) {
        (Unit::Era, _) => out.push_str(era[width.min(3) - 1]),
        (_, Reckoning::Japanese) if year == 1 && out.style.has_gannen => out.push('元'),
        (Unit::EraYear, Reckoning::Japanese | Reckoning::Minguo) => {
            write_padded(year.into(), width.min(2), out)
        }
        (_, Reckoning::Japanese | Reckoning::Minguo) => write_padded(year.into(), 1, out),
        _ => {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(year);
            let skipped = if width < 3 && unit != Unit::EraYear { digits.len() - 2 } else { 0 };
            digits.chars().skip(skipped).for_each(|digit| out.digit(digit));
        }
    }
}

fn write_padded(number: i64, width: usize, out: &mut Writer) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number);
    (digits.len()..width).for_each(|_| out.digit('0'));
    out.numerals.write_ordinal(digits, &mut out.shown.text);
}
