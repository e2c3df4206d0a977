//! Serial numbers and the dates that they stand for.
//!
//! Serials follow Excel, with its 29 February 1900. Lengths of months and years follow the real
//! calendar, as Excel's month arithmetic does: `=EOMONTH(31,1)` is 59.

use std::fmt;

use crate::locale::Setting;
use crate::{CellError, Locale};

pub const SECONDS_PER_DAY: i32 = 86_400;

/// The day from which a workbook counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DateSystem {
    /// Serial 1 is 1 January 1900, and 60 is a 29 February that never was.
    #[default]
    From1900,
    /// Serial 0 is 1 January 1904.
    From1904,
}

/// What converting between text and values depends on.
#[derive(Clone, Copy)]
pub struct Calendar<'a> {
    pub system: DateSystem,
    /// The year of a date that is typed without one.
    pub this_year: i32,
    pub setting: &'a dyn Setting,
}

/// A day of the calendar. Months and days count from 1, but serial 0 is "0 January 1900".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
}

/// A time of day, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
}

impl Calendar<'_> {
    /// For a locale that is known.
    pub fn new(system: DateSystem, this_year: i32, locale: Locale) -> Self {
        Self { system, this_year, setting: locale.conventions() }
    }

    /// Runs a rule that depends on the locale, and tells the setting if its candidates disagree.
    #[inline]
    pub fn in_locale<T: PartialEq>(self, rule: impl Fn(Locale) -> T) -> T {
        self.in_locale_unless(|_| |_| false, rule)
    }

    /// The same, but quicker where many locales fit. Given the first, `alike` makes a test for
    /// those that are sure to agree with it.
    #[inline]
    pub fn in_locale_unless<T: PartialEq, Test: Fn(Locale) -> bool>(
        self,
        alike: impl FnOnce(Locale) -> Test,
        rule: impl Fn(Locale) -> T,
    ) -> T {
        let candidates = self.setting.candidates();
        let first = candidates.first();
        let result = rule(first);
        if candidates != first.into() {
            let is_alike = alike(first);
            if candidates.iter().skip(1).any(|other| !is_alike(other) && rule(other) != result) {
                self.setting.note_disagreement();
            }
        }
        result
    }
}

/// It leaves out the locale, since asking for that may start its inference.
impl fmt::Debug for Calendar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} in {}", self.system, self.this_year)
    }
}

impl DateSystem {
    /// The serial of 31 December 9999.
    #[inline]
    pub fn last_serial(self) -> i32 {
        2_958_465 - self.offset()
    }

    /// The whole day in which a number falls, or `#NUM!` if it is no date.
    #[inline]
    pub fn whole_day(self, number: f64) -> Result<i32, CellError> {
        let is_date = (0.0..f64::from(self.last_serial() + 1)).contains(&number);
        if is_date { Ok(number as i32) } else { Err(CellError::Num) }
    }

    /// The date of a serial. Negative ones count on backwards.
    #[inline]
    pub fn date(self, serial: i32) -> Date {
        match i64::from(serial) + i64::from(self.offset()) {
            0 => Date::new(1900, 1, 0),
            60 => Date::new(1900, 2, 29),
            serial @ ..60 => Date::from_day_number(serial + 1 + DAY_NUMBER_OF_EPOCH),
            serial => Date::from_day_number(serial + DAY_NUMBER_OF_EPOCH),
        }
    }

    /// The serial of a date, which may lie outside the system. Spare days run into other months.
    #[inline]
    pub fn serial(self, date: Date) -> i32 {
        let before_phantom_day = (date.year, date.month) < (1900, 3);
        let serial = date.day_number() - DAY_NUMBER_OF_EPOCH - i64::from(before_phantom_day);
        (serial - i64::from(self.offset())).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// The day of the week, from 0 for Sunday. Before March 1900 it is Excel's, a day early.
    #[inline]
    pub fn weekday(self, serial: i32) -> i32 {
        (serial % 7 + self.offset() + 6).rem_euclid(7)
    }

    #[inline]
    fn offset(self) -> i32 {
        match self {
            Self::From1900 => 0,
            Self::From1904 => 1462,
        }
    }
}

impl Date {
    #[inline]
    pub const fn new(year: i32, month: i32, day: i32) -> Self {
        Self { year, month, day }
    }

    /// The same day so many months on, or the last day of that month if it is too short.
    #[inline]
    pub fn add_months(self, months: i32) -> Self {
        let index = i64::from(self.year) * 12 + i64::from(self.month - 1) + i64::from(months);
        let year = index.div_euclid(12) as i32;
        let month = index.rem_euclid(12) as i32 + 1;
        Self { year, month, day: self.day.min(days_in_month(year, month)) }
    }

    /// The last day of its month.
    #[inline]
    pub fn month_end(self) -> Self {
        Self { day: days_in_month(self.year, self.month), ..self }
    }

    #[inline]
    pub fn is_month_end(self) -> bool {
        self.day >= days_in_month(self.year, self.month)
    }

    /// Days since 1 March of year 0. Years that start in March have their leap day last.
    #[inline]
    const fn day_number(self) -> i64 {
        let year = self.year as i64 - (self.month < 3) as i64;
        let months_since_march = (self.month as i64 + 9) % 12;
        days_before_year(year) + (153 * months_since_march + 2) / 5 + self.day as i64 - 1
    }

    #[inline]
    fn from_day_number(number: i64) -> Self {
        let estimate = ((number + 2) * 400).div_euclid(DAYS_IN_400_YEARS);
        let year = estimate - i64::from(days_before_year(estimate) > number);
        let day_of_year = (number - days_before_year(year)) as i32;
        let months_since_march = (5 * day_of_year + 2) / 153;
        let month = (months_since_march + 2) % 12 + 1;
        let day = day_of_year - (153 * months_since_march + 2) / 5 + 1;
        Self { year: year as i32 + i32::from(month < 3), month, day }
    }
}

impl Time {
    /// The time that a serial's fraction stands for, to the nearest second.
    #[inline]
    pub fn of(serial: f64) -> Self {
        let seconds = (serial.fract() * f64::from(SECONDS_PER_DAY) + 0.5) as i32;
        Self { hour: seconds / 3600 % 24, minute: seconds / 60 % 60, second: seconds % 60 }
    }
}

#[inline]
pub fn is_leap_year(year: i32) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

#[inline]
pub fn days_in_month(year: i32, month: i32) -> i32 {
    match month {
        2 => 28 + i32::from(is_leap_year(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

const DAYS_IN_400_YEARS: i64 = 146_097;
const DAY_NUMBER_OF_EPOCH: i64 = Date::new(1899, 12, 30).day_number();

#[inline]
const fn days_before_year(year: i64) -> i64 {
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
}

#[cfg(test)]
mod tests {
    use super::DateSystem::{From1900, From1904};
    use super::*;

    #[test]
    fn february_1900_has_a_phantom_day() {
        let dates = [(0, 1, 0), (1, 1, 1), (59, 2, 28), (60, 2, 29), (61, 3, 1)];
        for (serial, month, day) in dates {
            assert_eq!(From1900.date(serial), Date::new(1900, month, day));
            assert_eq!(From1900.serial(Date::new(1900, month, day)), serial);
        }
    }

    #[test]
    fn every_serial_is_the_day_after_the_last() {
        let mut date = Date::new(1904, 1, 1);
        for serial in 0..=From1904.last_serial() {
            assert_eq!((From1904.date(serial), From1904.serial(date)), (date, serial));
            date = if date.is_month_end() {
                Date { day: 1, ..date.add_months(1) }
            } else {
                Date { day: date.day + 1, ..date }
            };
        }
        assert_eq!(date, Date::new(10_000, 1, 1));
    }

    #[test]
    fn both_systems_agree_on_weekdays() {
        let thursday = Date::new(2008, 2, 14);
        assert_eq!(From1900.serial(thursday), 39_492);
        assert_eq!(From1900.weekday(39_492), 4);
        assert_eq!(From1904.weekday(From1904.serial(thursday)), 4);
    }
}
