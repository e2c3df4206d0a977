//! Dates and times of the real calendar, and their serial numbers.

use std::fmt;

use cellwise_base::format::Category;
use cellwise_base::{DateSystem, date};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

const MILLISECONDS_A_DAY: i64 = date::SECONDS_PER_DAY as i64 * 1000;

/// A date, a time of day or both, in no time zone. It displays in ISO 8601.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// `2027-01-31`
    Date(Date),
    /// `09:30:00`
    Time(Time),
    /// `2027-01-31T09:30:00`
    DateTime(DateTime),
}

impl Moment {
    #[doc(hidden)]
    pub const DATE_FORMAT: &str = "yyyy-mm-dd";
    #[doc(hidden)]
    pub const TIME_FORMAT: &str = "hh:mm:ss";
    #[doc(hidden)]
    pub const DATE_TIME_FORMAT: &str = "yyyy-mm-dd hh:mm:ss";

    /// What a number in a format of that kind stands for, to the millisecond. A duration, or a
    /// serial such as that of 29 February 1900, stands for nothing.
    #[doc(hidden)]
    pub fn of(serial: f64, category: Category, system: DateSystem) -> Option<Self> {
        if !matches!(category, Category::Date | Category::Time | Category::DateTime) || serial < 0.0
        {
            return None;
        }
        let milliseconds = (serial * MILLISECONDS_A_DAY as f64).round() as i64;
        let day = milliseconds / MILLISECONDS_A_DAY;
        let part = milliseconds % MILLISECONDS_A_DAY;
        let time = Time::midnight().wrapping_add(SignedDuration::from_millis(part));
        if category == Category::Time && day == 0 {
            return Some(Self::Time(time));
        }
        let date::Date { year, month, day } = system.date(system.whole_day(day as f64).ok()?);
        let date = Date::new(year as i16, month as i8, day as i8).ok()?;
        Some(match category {
            Category::Date if part == 0 => Self::Date(date),
            _ => Self::DateTime(date.to_datetime(time)),
        })
    }

    /// Its serial number and a format that shows it; nothing if it is before the first day.
    #[doc(hidden)]
    pub fn serial(self, system: DateSystem) -> Option<(f64, &'static str)> {
        let days = |date: Date| {
            let year = date.year().into();
            let month = date.month().into();
            let day = date.day().into();
            let first = if system == DateSystem::From1900 { 1 } else { 0 };
            Some(system.serial(date::Date { year, month, day })).filter(|&serial| serial >= first)
        };
        let seconds = |time: Time| time.duration_since(Time::midnight()).as_secs_f64();
        let fraction = |time| seconds(time) / f64::from(date::SECONDS_PER_DAY);
        Some(match self {
            Self::Date(date) => (days(date)?.into(), Self::DATE_FORMAT),
            Self::Time(time) => (fraction(time), Self::TIME_FORMAT),
            Self::DateTime(both) => {
                (f64::from(days(both.date())?) + fraction(both.time()), Self::DATE_TIME_FORMAT)
            }
        })
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Date(date) => date.fmt(f),
            Self::Time(time) => time.fmt(f),
            Self::DateTime(both) => both.fmt(f),
        }
    }
}
