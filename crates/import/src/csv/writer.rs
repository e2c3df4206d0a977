//! Writing rows that a spreadsheet opens as they are meant.

use std::io::{self, BufWriter, Write};

use cellwise_base::Value;
use cellwise_model::{Output, Outputs};

use super::guard;
use super::layout::{Layout, Spelling};

const BUFFER_BYTES: usize = 1 << 16;

/// Any usual delimiter is quoted, as a spreadsheet splits at the one of its own locale.
const ALWAYS_QUOTED: &[u8] = b",;\t\"\r\n";

/// Writes delimited text in UTF-8, a field at a time. Give it a buffered stream.
///
/// Text that starts with `=`, `+`, `-` or `@` gets a leading `'`, so that no spreadsheet runs it.
///
/// ```
/// # use cellwise_import::csv;
/// # use cellwise_model::Output;
/// let mut bytes = Vec::new();
/// let mut writer = csv::Writer::new(&mut bytes, b',');
/// writer.text("=1+1")?;
/// writer.output(&Output::Value((-2.5).into()))?;
/// writer.end_row()?;
/// assert_eq!(bytes, b"'=1+1,-2.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    delimiter: u8,
    spelling: Spelling,
    guards: bool,
    is_in_row: bool,
    scratch: String,
}

impl<W: Write> Writer<W> {
    /// A writer that puts `delimiter` between fields.
    pub fn new(out: W, delimiter: u8) -> Self {
        let spelling = Spelling::of(&Layout::default());
        Self { out, delimiter, spelling, guards: true, is_in_row: false, scratch: String::new() }
    }

    /// Spells numbers and dates as a layout says, and takes its delimiter if it has one.
    pub fn with_layout(self, layout: &Layout) -> Self {
        let delimiter = layout.delimiter.unwrap_or(self.delimiter);
        Self { delimiter, spelling: Spelling::of(layout), ..self }
    }

    /// Whether text that looks like a formula gets its `'`, as it does by default.
    pub fn guarded(self, guards: bool) -> Self {
        Self { guards, ..self }
    }

    /// Writes a field of text.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        match self.guards && guard::is_needed(text) {
            true => self.field(&format!("'{text}")),
            false => self.field(text),
        }
    }

    /// Writes a value with all its digits.
    pub fn output(&mut self, output: &Output) -> io::Result<()> {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        let written = match output {
            Output::Value(Value::Text(own)) => self.text(own),
            other => {
                let spelled = self.spelling.write(other, &mut text).map_err(io::Error::other);
                spelled.and_then(|()| self.number(&text))
            }
        };
        self.scratch = text;
        written
    }

    /// Ends the row.
    pub fn end_row(&mut self) -> io::Result<()> {
        self.is_in_row = false;
        self.out.write_all(b"\n")
    }

    /// Writes the rows of a range, as plain values or as their number formats show them.
    pub fn range(&mut self, range: &impl Outputs, formatted: bool) -> io::Result<()> {
        // Fields are tiny, and the stream may be behind a pointer.
        let Self { ref mut out, delimiter, ref spelling, guards, is_in_row, .. } = *self;
        let out = BufWriter::with_capacity(BUFFER_BYTES, out);
        let mut writer = Writer {
            out,
            delimiter,
            spelling: spelling.clone(),
            guards,
            is_in_row,
            scratch: String::new(),
        };
        let (rows, cols) = range.shape();
        for row in 0..rows {
            for col in 0..cols {
                match range.value(row, col) {
                    value if formatted => writer.shown(value, &range.text(row, col))?,
                    Value::Text(text) => writer.text(text)?,
                    _ => writer.output(&range.output(row, col))?,
                }
            }
            writer.end_row()?;
        }
        self.is_in_row = writer.is_in_row;
        writer.out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
    }

    /// A number's format can hold any text, so one that shows more than an amount is guarded too.
    fn shown(&mut self, value: &Value, text: &str) -> io::Result<()> {
        let could_run = text.starts_with(['=', '@']) || text.contains(['(', '|', '!']);
        if value.as_text().is_some() || could_run { self.text(text) } else { self.number(text) }
    }

    /// A decimal comma needs no quotes between semicolons.
    fn number(&mut self, text: &str) -> io::Result<()> {
        self.quoted_for(text, if self.delimiter == b';' { b"\t\"\r\n" } else { ALWAYS_QUOTED })
    }

    fn field(&mut self, text: &str) -> io::Result<()> {
        self.quoted_for(text, ALWAYS_QUOTED)
    }

    fn quoted_for(&mut self, text: &str, special: &[u8]) -> io::Result<()> {
        if std::mem::replace(&mut self.is_in_row, true) {
            self.out.write_all(&[self.delimiter])?;
        }
        let is_ordinary = |byte: u8| (byte >= b'-') & (byte != b';') & (byte != self.delimiter);
        let is_special =
            |byte| !is_ordinary(byte) && (byte == self.delimiter || special.contains(&byte));
        let has_outer_spaces =
            text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace);
        match text.bytes().any(is_special) || has_outer_spaces {
            true => write!(self.out, "\"{}\"", text.replace('"', "\"\"")),
            false => self.out.write_all(text.as_bytes()),
        }
    }
}
