//! Files that are in no container: delimited text, and what only looks like it.

use cellwise_base::{Cell, MAX_ROWS, SheetId};
use cellwise_model::{Content, Error, Result};

use crate::draft::Draft;
use crate::{Claim, FileKind, Imported, Options, csv};

/// How much of a file's start shows what it is.
const SAMPLE_BYTES: usize = 1024;
/// How a page may start that closes no element in its first lines.
const PAGE_STARTS: [&str; 9] =
    ["<!", "<?", "<html", "<head", "<meta", "<body", "<style", "<script", "<table"];

/// Reads text as a table, if it can be one and was not meant to be a workbook.
pub fn open(bytes: Vec<u8>, options: &Options) -> Result<Imported> {
    let reason = why_no_table(&bytes).filter(|_| options.csv.encoding.is_none());
    let problem = match (options.claim, reason) {
        (Claim::Anything, None) => return read(bytes, options.csv, FileKind::Text),
        (Claim::Xls, None) if sample(&bytes).contains('\t') => {
            return read(bytes, options.csv, FileKind::Text);
        }
        (Claim::Anything, Some(reason)) => {
            format!("the file is neither a workbook nor a table: {reason}")
        }
        (_, Some(reason)) => format!("the file is not a workbook: {reason}"),
        (_, None) => {
            "the file is not a workbook: it is text; name it .csv to read it as a table".into()
        }
    };
    Err(Error::Format(problem))
}

/// A workbook of one sheet, with each field in the cell where a spreadsheet would show it.
pub fn read(bytes: Vec<u8>, options: &csv::Options, kind: FileKind) -> Result<Imported> {
    let reader = csv::Reader::from_bytes(bytes, options)?;
    let mut draft = Draft::default();
    let mut formulas = Vec::new();
    draft.add_sheet("Sheet1", false);
    let skipped = options.skip_rows.unwrap_or(0);
    for row in reader.all_rows() {
        let csv::Row { number, inputs } = row?;
        let Some(row) = number.checked_sub(skipped + 1) else { continue };
        if row >= MAX_ROWS as usize {
            return Err(Error::Format(format!("it has more than a sheet's {MAX_ROWS} rows")));
        }
        for (col, input) in (0..).zip(&inputs) {
            let cell = Cell::new(SheetId(0), row as u32, col);
            match input
                .content(draft.calendar())
                .map_err(|problem| Error::reference(&cell.to_string(), problem))?
            {
                Content::Constant(value, format) => draft.put_value(cell, value, format),
                Content::Formula(_) => formulas.push((cell, input.clone())),
            }
        }
    }
    drop(reader);
    Ok(Imported { formulas, ..draft.finish(kind) })
}

/// A header such as `<SYMBOL>,<CLOSE>` is not.
pub fn is_markup(bytes: &[u8]) -> bool {
    let sample = sample(bytes).trim_start().to_ascii_lowercase();
    sample.starts_with('<')
        && (sample.contains("</") || PAGE_STARTS.iter().any(|start| sample.starts_with(start)))
}

/// Why some bytes are no delimited text, if their start shows that.
fn why_no_table(bytes: &[u8]) -> Option<&'static str> {
    let sample = sample(bytes);
    let controls = sample.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    if is_markup(bytes) {
        Some("it is a web page, or other markup")
    } else if sample.trim_start().starts_with("MIME-Version:") {
        Some("it is a web archive; open it in Excel, and save it as xlsx")
    } else if sample.trim_start().starts_with("%PDF") {
        Some("it is a PDF")
    } else {
        let is_binary = controls > 2 && controls * 16 > bytes.len().min(SAMPLE_BYTES);
        is_binary.then_some("it is binary, or text that needs its `encoding`")
    }
}

fn sample(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(SAMPLE_BYTES)]).0
}
