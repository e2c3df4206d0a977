//! The value that a cell's text stands for.

use cellwise_base::{CellError, Value};
use cellwise_model::read_iso;

use super::Context;
use crate::error::Fault;
use crate::scan::{CellType, Chunk, RawCell, strings};
use crate::xml::{is_true, parse_index, text};

/// A cell's value, which may have to wait for the shared strings.
#[derive(Debug)]
pub enum Content {
    Value(Value),
    Shared(u32),
}

#[inline(always)]
pub(super) fn content(
    cell: &RawCell,
    chunk: &Chunk,
    context: &Context,
    buffer: &mut String,
) -> Result<Content, Fault> {
    let Some(span) = cell.value.clone() else { return Ok(Content::Value(Value::Blank)) };
    let bytes = &chunk.xml.as_bytes()[span.clone()];
    let common = match cell.cell_type {
        _ if cell.is_inline => None,
        CellType::Unstated | CellType::Number if bytes.is_empty() => {
            Some(Content::Value(Value::Blank))
        }
        CellType::Unstated | CellType::Number => {
            short_decimal(bytes).map(|number| Content::Value(Value::Number(number)))
        }
        CellType::Shared => parse_index(bytes).map(Content::Shared),
        _ => None,
    };
    common.map_or_else(|| any_content(cell, &chunk.xml[span], chunk, context, buffer), Ok)
}

fn any_content(
    cell: &RawCell,
    raw: &str,
    chunk: &Chunk,
    context: &Context,
    buffer: &mut String,
) -> Result<Content, Fault> {
    if cell.is_inline {
        return Ok(Content::Value(Value::Text(strings::item(raw, chunk.preserves_space, buffer)?)));
    }
    let text = text::decode_in(raw, buffer)?;
    let invalid = |what| Fault::not_a(what, text);
    Ok(Content::Value(match (cell.cell_type, text.trim_ascii()) {
        (CellType::Text | CellType::Inline, _) => text.into(),
        (_, "") => Value::Blank,
        (CellType::Shared, index) => {
            let index = parse_index(index.as_bytes());
            return index.map(Content::Shared).ok_or_else(|| invalid("a shared string's number"));
        }
        (CellType::Bool, truth) => is_true(truth.to_ascii_lowercase().as_bytes()).into(),
        (CellType::Error, code) => {
            context.metadata.error(cell.value_metadata).unwrap_or_else(|| error(code)).into()
        }
        (CellType::Date, date) => {
            read_iso(date, context.date_system).ok_or_else(|| invalid("a date"))?.0
        }
        (_, digits) => number(digits).ok_or_else(|| invalid("a number"))?,
    }))
}

/// Reads an `xsd:double`. No cell can hold `NaN` or `INF`, so they are `#NUM!`.
pub fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim_ascii().parse().ok()?;
    Some(if number.is_finite() { Value::Number(number) } else { CellError::Num.into() })
}

/// An error that only another program knows, such as `Err:502`, is `#VALUE!`.
pub fn error(code: &str) -> CellError {
    CellError::parse(code).unwrap_or(CellError::Value)
}

/// Reads up to 15 plain digits. They and their power of ten are exact, so one division rounds right.
#[inline(always)]
pub fn short_decimal(text: &[u8]) -> Option<f64> {
    const POWERS: [f64; 15] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let (sign, digits) = text.strip_prefix(b"-").map_or((1.0, text), |digits| (-1.0, digits));
    if digits.len() > 15 || !digits.first()?.is_ascii_digit() {
        return None;
    }
    let mut mantissa = 0_i64;
    let mut decimals = None;
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => mantissa = mantissa * 10 + i64::from(byte - b'0'),
            b'.' if decimals.is_none() => decimals = Some(digits.len() - 1 - at),
            _ => return None,
        }
    }
    let whole = sign * mantissa as f64;
    Some(decimals.map_or(whole, |decimals| whole / POWERS[decimals]))
}
