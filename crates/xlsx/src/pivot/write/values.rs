//! Values as a cache holds them: its shared items, its groups and its records.

use std::fmt::Write;

use cellwise_base::{DateSystem, Value, is_longer_than};
use cellwise_model::pivot::{CacheItem, RecordColumn, Records};
use rayon::prelude::*;

use crate::pivot::spelling::moment;
use crate::write::cell::push_number;
use crate::xml::text;

/// Fewer records are written before a pool of threads would have started.
const RECORDS_PER_JOB: usize = 8192;
/// A cache must announce any text longer than this.
const SHORT_TEXT_LEN: usize = 255;

/// Writes the element of a value without its end. `x` is the prefix of elements.
fn open_value(x: &str, value: &Value, is_date: bool, system: DateSystem, out: &mut String) {
    let date = value.as_number().filter(|_| is_date).and_then(|serial| moment(serial, system));
    out.push('<');
    out.push_str(x);
    _ = match (value, date) {
        (_, Some(date)) => write!(out, r#"d v="{date}""#),
        (Value::Blank, _) => out.write_char('m'),
        (Value::Number(number), _) => {
            out.push_str(r#"n v=""#);
            push_number(*number, out);
            out.write_char('"')
        }
        (Value::Bool(truth), _) => write!(out, r#"b v="{}""#, u8::from(*truth)),
        // The errors of dynamic arrays are younger than the format of a cache.
        (Value::Error(error), _) if *error as u8 > 7 => out.write_str(r##"e v="#VALUE!""##),
        (Value::Error(error), _) => write!(out, r#"e v="{error}""#),
        (Value::Text(value), _) => write!(out, r#"s v="{}""#, text::encode_attribute(value)),
    };
}

/// An element that lists items, with more attributes.
pub fn items(
    x: &str,
    name: &str,
    attributes: &str,
    items: &[CacheItem],
    system: DateSystem,
) -> String {
    if items.is_empty() {
        return format!("<{x}{name}{attributes}/>");
    }
    let mut xml = format!(r#"<{x}{name}{attributes} count="{}">"#, items.len());
    for item in items {
        open_value(x, &item.value, item.is_date, system, &mut xml);
        xml += if item.is_calculated { r#" f="1"/>"# } else { "/>" };
    }
    xml + &format!("</{x}{name}>")
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Default)]
pub struct Extremes(pub Option<(f64, f64)>);

impl Extremes {
    fn add(&mut self, number: f64) {
        let (least, greatest) = self.0.unwrap_or((number, number));
        self.0 = Some((least.min(number), greatest.max(number)));
    }
}

/// What kinds of value a column holds.
#[derive(Default)]
pub struct Contents {
    blank: bool,
    text: bool,
    long_text: bool,
    logical: bool,
    fraction: bool,
    numbers: Extremes,
    pub dates: Extremes,
}

impl Contents {
    pub fn of(shared: &[CacheItem], column: &RecordColumn, system: DateSystem) -> Self {
        let mut contents = Self::default();
        match column {
            RecordColumn::Shared(_) => {
                shared.iter().for_each(|item| contents.add(&item.value, item.is_date, system));
            }
            RecordColumn::Plain { values, dates } => {
                values
                    .iter()
                    .zip(dates)
                    .for_each(|(value, &date)| contents.add(value, date, system));
            }
        }
        contents
    }

    fn add(&mut self, value: &Value, is_date: bool, system: DateSystem) {
        match value {
            Value::Blank => self.blank = true,
            &Value::Number(serial) if is_date && system.whole_day(serial).is_ok() => {
                self.dates.add(serial);
            }
            &Value::Number(number) => {
                self.numbers.add(number);
                self.fraction |= f64::from(number as i32) != number;
            }
            Value::Bool(_) => self.logical = true,
            Value::Error(_) => self.text = true,
            Value::Text(text) => {
                self.text = true;
                self.long_text |= is_longer_than(text, SHORT_TEXT_LEN);
            }
        }
    }

    /// Those of `sharedItems`. Excel takes a file for damaged if they do not fit its values.
    pub fn attributes(&self, system: DateSystem) -> String {
        let number = self.numbers.0.is_some();
        let date = self.dates.0.is_some();
        let string = self.text || self.logical;
        let kinds = [self.text, self.logical, number, date].into_iter().filter(|&has| has).count();
        let flags = [
            ("containsSemiMixedTypes", string || self.blank, true),
            ("containsNonDate", string || number, true),
            ("containsDate", date, false),
            ("containsString", string, true),
            ("containsBlank", self.blank, false),
            ("containsMixedTypes", kinds > 1, false),
            ("containsNumber", number && !date, false),
            ("containsInteger", number && !date && !self.fraction, false),
            ("longText", self.long_text, false),
        ];
        let mut xml = String::new();
        for (name, is_set, _) in flags.into_iter().filter(|(_, is_set, default)| is_set != default)
        {
            _ = write!(xml, r#" {name}="{}""#, u8::from(is_set));
        }
        if let Some((least, greatest)) = self.dates.0 {
            // Excel ends whole dates with the day after the last.
            let end = moment(greatest + f64::from(greatest.fract() == 0.0), system);
            if let Some((least, end)) = moment(least, system).zip(end.or(moment(greatest, system)))
            {
                _ = write!(xml, r#" minDate="{least}" maxDate="{end}""#);
            }
        } else if let Some((least, greatest)) = self.numbers.0 {
            _ = write!(
                xml,
                r#" minValue="{}" maxValue="{}""#,
                number_text(least),
                number_text(greatest)
            );
        }
        xml
    }
}

pub fn number_text(number: f64) -> String {
    let mut text = String::new();
    push_number(number, &mut text);
    text
}

/// The `r` elements of all records, in pieces.
pub fn records(records: &Records, system: DateSystem) -> Vec<String> {
    let piece = |first: usize| {
        let rows = first..records.count.min(first + RECORDS_PER_JOB);
        let mut xml = String::with_capacity(rows.len() * (8 + 14 * records.columns.len()));
        for row in rows {
            xml.push_str("<r>");
            for (_, column) in &records.columns {
                match column {
                    RecordColumn::Shared(codes) => {
                        xml.push_str(r#"<x v=""#);
                        xml.push_str(itoa::Buffer::new().format(codes[row]));
                        xml.push_str(r#""/>"#);
                    }
                    RecordColumn::Plain { values, dates } => {
                        open_value("", &values[row], dates[row], system, &mut xml);
                        xml.push_str("/>");
                    }
                }
            }
            xml.push_str("</r>");
        }
        xml
    };
    match records.count {
        ..=RECORDS_PER_JOB => vec![piece(0)],
        count => (0..count).into_par_iter().step_by(RECORDS_PER_JOB).map(piece).collect(),
    }
}
