//! How a file spells its numbers and dates, and what each field therefore means.
//!
//! One file has one decimal mark and one order of dates. A field that can be read in only one way
//! settles it for the others, and failing that the locale does.

use cellwise_base::{CellError, Locale, coerce};
use cellwise_model::{Input, Result, check_length};
use foldhash::HashSet;

use super::dates::{self, YearLast};
use super::numbers::Numeral;
use super::plain::PlainNumber;
use super::records::{Document, Records};
use super::{DateOrder, DecimalMark, Options, guard};

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];

/// More dates than this in one file probably have times, and never repeat.
const MAX_DAYS_SEEN: usize = 1 << 15;

pub struct Conventions {
    decimal: DecimalMark,
    /// Absent if no date depends on it.
    dates: Option<DateOrder>,
    pub locale: Locale,
    formulas: bool,
    unguarded: bool,
}

/// The first field that allows only one reading, only the other, and both; each with its offset.
#[derive(Default)]
struct Evidence([Option<(String, usize)>; 3]);

impl Conventions {
    /// Surveys the rows after the first `skipped`.
    pub fn of(document: &Document, options: &Options, skipped: usize) -> Result<Self> {
        let (marks, orders) = survey(document, options.locale, skipped)?;
        let Options { mut decimal, mut dates, locale, formulas, unguarded, .. } = *options;
        if decimal.is_none() {
            let remedy = r#"`decimal="point"` or `decimal="comma"`"#;
            let usual = locale.map(DecimalMark::of);
            decimal = marks.verdict(document, MARKS, usual, "decimal mark", remedy)?;
        }
        if dates.is_none() {
            let remedy = r#"`dates="dmy"` or `dates="mdy"`"#;
            let usual = locale.and_then(DateOrder::of);
            dates = orders.verdict(document, ORDERS, usual, "order of day and month", remedy)?;
        }
        let decimal = decimal.unwrap_or_else(|| usual_mark(document, locale));
        Ok(Self { decimal, dates, locale: locale.unwrap_or_default(), formulas, unguarded })
    }

    /// What the fields of the current record mean, up to the last that has anything in it.
    pub fn inputs(&self, records: &Records) -> Result<Vec<Input>> {
        let width = records.width();
        let mut repeats = records.repeats.borrow_mut();
        let mut inputs = Vec::with_capacity(width);
        for (col, (written, field)) in records.fields_as_written().take(width).enumerate() {
            if let Some(number) = PlainNumber::of(field).and_then(|it| it.read(self.decimal)) {
                inputs.push(number.into());
                continue;
            }
            check_length(field).map_err(|problem| records.error(problem))?;
            let read = || self.read(field).unwrap_or_else(|| self.text(records.text(col)).into());
            // Whether spaces around a text count depends on its quotes.
            inputs.push(if written.len() == field.len() {
                repeats.meaning(col, field, read)
            } else {
                read()
            });
        }
        Ok(inputs)
    }

    pub fn text<'a>(&self, field: &'a str) -> &'a str {
        guard::remove(field).filter(|_| !self.unguarded).unwrap_or(field)
    }

    /// What a field is, unless it is text.
    fn read(&self, field: &str) -> Option<Input> {
        match field.as_bytes() {
            [] => return Some(Input::BLANK),
            [b'#', ..] => return CellError::parse(field).map(Input::from),
            // Exports write `="007"` so that a spreadsheet keeps the text as it is.
            [b'=', b'"', .., b'"'] if let Some(text) = marked_text(field) => {
                return Some(text.into());
            }
            [b'=', _, ..] => return self.formulas.then(|| Input::formula(field)),
            _ => {}
        }
        let locale = self.locale;
        if let Some(date) = YearLast::of(field, locale) {
            let order = date.own_order().or(self.dates)?;
            return date.read(order).or_else(|| dates::read_as_typed(field, locale));
        }
        let logical = || match locale.is_translated() {
            true => coerce::local_text_to_bool(field, dates::calendar(locale)),
            false => coerce::text_to_bool(field),
        };
        (Numeral::of(field, locale).and_then(|numeral| numeral.read(self.decimal)))
            .or_else(|| logical().map(Input::from))
            .or_else(|| dates::read_unambiguous(field, locale))
    }
}

/// Semicolons are what Excel saves where the comma is the decimal mark.
fn usual_mark(document: &Document, locale: Option<Locale>) -> DecimalMark {
    match locale {
        Some(locale) => DecimalMark::of(locale),
        None if document.delimiter == b';' => DecimalMark::Comma,
        None => DecimalMark::Point,
    }
}

/// What the rows after the first `skipped` show of the decimal mark, and of the order of dates.
fn survey(
    document: &Document,
    locale: Option<Locale>,
    skipped: usize,
) -> Result<(Evidence, Evidence)> {
    let mut marks = Evidence::default();
    let mut orders = Evidence::default();
    let mut records = document.records();
    let expects_points = usual_mark(document, locale) == DecimalMark::Point;
    let locale = locale.unwrap_or_default();
    // Only the first field that shows something is kept, so others like it can be passed over.
    let mut outlines_seen = 0_u64;
    let mut days_seen = HashSet::default();
    while records.advance()? {
        for field in records.fields().filter(|_| records.row > skipped) {
            let outline = PlainNumber::of(field).map_or(0, |plain| 1 << plain.outline());
            if outlines_seen & outline != 0 {
                continue;
            }
            outlines_seen |= outline;
            if let Some(date) = YearLast::of(field, locale) {
                if date.own_order().is_none() && !days_seen.contains(field) {
                    if days_seen.len() < MAX_DAYS_SEEN {
                        days_seen.insert(field.to_owned());
                    }
                    orders.note(ORDERS.map(|order| date.read(order).is_some()), field, &records);
                }
            } else if field.bytes().any(|byte| matches!(byte, b'.' | b','))
                && let Some(numeral) = Numeral::of(field, locale).filter(Numeral::has_mark)
            {
                let fits @ [point, comma] = MARKS.map(|mark| numeral.fits(mark));
                // Where points are usual, `1.234` and `192.168.100.200` raise no doubt.
                let is_everyday = !field.contains(',') && (point || numeral.is_dotted());
                if !(expects_points && is_everyday && comma) {
                    marks.note(fits, field, &records);
                }
            }
        }
    }
    Ok((marks, orders))
}

/// Whether a field is text however the file spells numbers and dates.
pub fn is_text(field: &str, locale: Locale) -> bool {
    let under = |(decimal, dates)| Conventions {
        decimal,
        dates: Some(dates),
        locale,
        formulas: false,
        unguarded: false,
    };
    MARKS.into_iter().zip(ORDERS).map(under).all(|conventions| conventions.read(field).is_none())
}

impl Evidence {
    fn note(&mut self, fits: [bool; 2], field: &str, records: &Records) {
        let kind = match fits {
            [true, false] => 0,
            [false, true] => 1,
            [true, true] => 2,
            [false, false] => return,
        };
        self.0[kind].get_or_insert_with(|| (field.into(), records.offset));
    }

    fn verdict<T: Copy>(
        &self,
        document: &Document,
        choices: [T; 2],
        usual: Option<T>,
        what: &str,
        options: &str,
    ) -> Result<Option<T>> {
        match &self.0 {
            [None, None, None] => Ok(None),
            [Some(_), None, _] => Ok(Some(choices[0])),
            [None, Some(_), _] => Ok(Some(choices[1])),
            [Some((one, at)), Some((other, elsewhere)), _] => Err(document.error(
                *at,
                format!(
                    "\"{one}\" and \"{other}\" on line {} differ in their {what}; say which to read with {options}",
                    document.line(*elsewhere)
                ),
            )),
            [None, None, Some(_)] if usual.is_some() => Ok(usual),
            [None, None, Some((field, at))] => Err(document.error(
                *at,
                format!("\"{field}\" is ambiguous, as no field shows the {what}; give {options}"),
            )),
        }
    }
}

/// What is inside `="…"`, unless that is a longer formula, such as `="a"&"b"`.
fn marked_text(field: &str) -> Option<String> {
    let inner = field.strip_prefix("=\"")?.strip_suffix('"')?;
    inner.split("\"\"").all(|piece| !piece.contains('"')).then(|| inner.replace("\"\"", "\""))
}
