//! Telling a title, or notes on an export, from the table below them.

use cellwise_base::Locale;
use cellwise_model::Result;

use super::conventions::is_text;
use super::records::Document;

const SAMPLE_ROWS: usize = 50;
/// A line of a title is a text, or a label and its value.
const MAX_TITLE_FIELDS: usize = 2;

struct Outline {
    row: usize,
    width: usize,
    filled: usize,
    texts: usize,
}

/// How many rows stand above the table.
pub fn rows_above_table(document: &Document, locale: Locale) -> Result<usize> {
    let mut records = document.records();
    let mut rows = Vec::new();
    while rows.len() < SAMPLE_ROWS && records.advance()? {
        rows.push(Outline {
            row: records.row,
            width: records.width(),
            filled: records.fields().filter(|field| !field.is_empty()).count(),
            texts: records.fields().filter(|field| is_text(field, locale)).count(),
        });
    }
    Ok(header(&rows).or(rows.first()).map_or(0, |first| first.row - 1))
}

/// The row of names that is as wide as the table, if only slighter rows are above it.
fn header(rows: &[Outline]) -> Option<&Outline> {
    let mut widths: Vec<_> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    let width = rows.last()?.width.max(widths[widths.len() / 2]);
    if width == 1 {
        return header_of_one_column(rows);
    }
    let position = rows.iter().position(|row| row.width >= width && row.filled * 2 > width)?;
    let above = &rows[..position];
    let header = &rows[position];
    let is_set_off = above.last().is_some_and(|last| last.row + 1 < header.row);
    let is_slight = |row: &Outline| row.texts > 0 && row.filled <= MAX_TITLE_FIELDS;
    let is_names = header.texts == header.filled || (is_set_off && header.texts > 0);
    (is_names && above.iter().all(is_slight)).then_some(header)
}

/// Only an empty row and the start of the numbers show where such a table begins.
fn header_of_one_column(rows: &[Outline]) -> Option<&Outline> {
    let names = &rows[..rows.iter().position(|row| row.texts == 0)?];
    let [.., last, header] = names else { return None };
    (last.row + 1 < header.row).then_some(header)
}
