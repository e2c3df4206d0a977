//! One value as it is read from a workbook, and its spelling in JSON and plain text.

use std::fmt;

use cellwise_base::{Array, MAX_COLS, MAX_ROWS, Value};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Moment;

/// A value as it leaves cellwise: a number in a date or time format is a [`Moment`].
///
/// It serialises as a number, string, boolean, `null` or `{"error": "#N/A"}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Anything but a date or time.
    Value(Value),
    /// A number whose format shows a date or time.
    Moment(Moment),
}

impl Output {
    /// An argument of a user's function as rows, without the blanks that end a whole row or column.
    pub fn rows_of(array: &Array) -> Vec<Vec<Self>> {
        let (stored_rows, stored_cols) = array.stored_shape();
        let rows =
            if array.rows() >= MAX_ROWS as usize { stored_rows.max(2) } else { array.rows() };
        let cols =
            if array.cols() >= MAX_COLS as usize { stored_cols.max(2) } else { array.cols() };
        let row = |row| (0..cols).map(|col| Self::Value(array.get(row, col).clone())).collect();
        (0..rows).map(row).collect()
    }
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Moment(moment) => serializer.collect_str(moment),
            Self::Value(Value::Blank) => serializer.serialize_none(),
            Self::Value(Value::Number(number)) if is_whole(*number) => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Value(Value::Number(number)) => serializer.serialize_f64(*number),
            Self::Value(Value::Bool(truth)) => serializer.serialize_bool(*truth),
            Self::Value(Value::Text(text)) => serializer.serialize_str(text),
            Self::Value(Value::Error(error)) => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry("error", error.code())?;
                map.end()
            }
        }
    }
}

/// Plain text that loses nothing: a number has all the digits that tell it from its neighbours.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Moment(moment) => moment.fmt(f),
            Self::Value(Value::Number(number)) => Self::with_digits(*number, |it| f.pad(it)),
            Self::Value(other) => other.fmt(f),
        }
    }
}

impl Output {
    /// Lets `write` have a number as it displays.
    #[doc(hidden)]
    #[inline]
    pub fn with_digits<T>(number: f64, write: impl FnOnce(&str) -> T) -> T {
        match is_whole(number) {
            true => write(itoa::Buffer::new().format(number as i64)),
            false => write(zmij::Buffer::new().format_finite(number)),
        }
    }
}

#[inline]
fn is_whole(number: f64) -> bool {
    number as i64 as f64 == number && number.abs() < 1e16
}

/// A rectangle of calculated cells, as an export reads it. Positions count from its corner.
pub trait Outputs {
    /// The rows and the columns.
    fn shape(&self) -> (usize, usize);

    fn value(&self, row: usize, col: usize) -> &Value;

    fn output(&self, row: usize, col: usize) -> Output;

    /// A value as its number format shows it.
    fn text(&self, row: usize, col: usize) -> String;
}
