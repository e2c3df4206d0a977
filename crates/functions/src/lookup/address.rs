//! Addresses and links as text.

use cellwise_base::{MAX_COLS, MAX_ROWS, column_name};
use cellwise_syntax::quote_sheet;

use crate::prelude::*;

functions![address, hyperlink];

/// The address of a cell, as text.
///
/// `kind` is 1 for an absolute address (the default), 2 for an absolute row, 3 for an absolute
/// column and 4 for neither. With `a1` `FALSE` it is in R1C1 notation.
///
/// ```formula
/// =ADDRESS(2,3)                  → "$C$2"
/// =ADDRESS(23.4,34.7,2)          → "AH$23"
/// =ADDRESS(23,45,3,FALSE)        → "R[23]C45"
/// =ADDRESS(2,3,4,,"My sheet")    → "'My sheet'!C2"
/// =ADDRESS(2,3,3,,"[Book1]Top")  → "[Book1]Top!$C2"
/// =ADDRESS(0,3)                  → #VALUE!
/// ```
#[function(skip_empty)]
fn address(
    cx: &dyn Context,
    row: i64,
    column: i64,
    #[default(1)] kind: i64,
    #[default(true)] a1: bool,
    sheet: Option<&str>,
) -> Result<String> {
    let fixed_row = kind <= 2;
    let fixed_col = kind % 2 == 1;
    let is_valid = |number: i64, fixed: bool, limit: u32| {
        if a1 || fixed { (1..=limit.into()).contains(&number) } else { number.abs() < limit.into() }
    };
    if !((1..=4).contains(&kind)
        && is_valid(row, fixed_row, MAX_ROWS)
        && is_valid(column, fixed_col, MAX_COLS))
    {
        return Err(CellError::Value);
    }
    let prefix = sheet.map(sheet_prefix).unwrap_or_default();
    if a1 {
        let dollar = |fixed| if fixed { "$" } else { "" };
        let letters = column_name(column as u32 - 1);
        return Ok(format!("{prefix}{}{letters}{}{row}", dollar(fixed_col), dollar(fixed_row)));
    }
    cx.spells_in_english("R1C1 notation in another language");
    let part = |number: i64, fixed| match number {
        _ if fixed => number.to_string(),
        0 => String::new(),
        _ => format!("[{number}]"),
    };
    Ok(format!("{prefix}R{}C{}", part(row, fixed_row), part(column, fixed_col)))
}

fn sheet_prefix(name: &str) -> String {
    // The brackets around a workbook's name call for no quotes.
    let is_plain = |part: &str| part.is_empty() || quote_sheet(part) == part;
    let is_plain = match name.strip_prefix('[').and_then(|name| name.split_once(']')) {
        Some((book, sheet)) => is_plain(book) && is_plain(sheet),
        None => is_plain(name),
    };
    format!("{}!", if is_plain { name.into() } else { quote_sheet(name) })
}

/// What a link shows: its label, or else its target. The link is never followed.
///
/// ```formula
/// =HYPERLINK("#Totals!A1","See the totals")  → "See the totals"
/// =HYPERLINK("#Totals!A1")                   → "#Totals!A1"
/// ```
#[function]
fn hyperlink(target: &str, label: Option<&Value>) -> Value {
    label.cloned().unwrap_or_else(|| target.into())
}
