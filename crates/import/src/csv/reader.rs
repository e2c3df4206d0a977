//! Reading a file as a table.

use std::fmt;
use std::path::{Path, PathBuf};

use cellwise_base::{MAX_COLS, Value};
use cellwise_model::{Error, Frame, Input, Result, Warning, WarningKind};

use super::conventions::{Conventions, is_text};
use super::records::{Document, Records};
use super::{Options, doubts, title};

/// A file of delimited text. It holds the text, and makes each row when it is asked for.
pub struct Reader {
    document: Document,
    pub(super) conventions: Conventions,
    /// How many rows stand above the table.
    skipped: usize,
    path: Option<PathBuf>,
}

/// A row that has something in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The row that a spreadsheet would show it in, counting from 1.
    pub number: usize,
    /// What its fields mean.
    pub inputs: Vec<Input>,
}

impl Reader {
    /// Reads a file. Errors, then and later, name it.
    ///
    /// # Errors
    ///
    /// An [`Error::InFile`] that holds an [`Error::Io`], or an error of [`Self::from_bytes`].
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let read = || Self::from_bytes(std::fs::read(&path)?, options);
        Ok(read().map_err(|error| error.in_file(&path))?.named(path))
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    ///
    /// [`Error::Format`] if they are not text, if a quote is never closed, or if the delimiter or
    /// any number or date is ambiguous. [`Error::Refused`] if an option makes no sense.
    pub fn from_bytes(bytes: Vec<u8>, options: &Options) -> Result<Self> {
        let document = Document::decode(bytes, options)?;
        let skipped = options.skip_rows.map_or_else(
            || title::rows_above_table(&document, options.locale.unwrap_or_default()),
            Ok,
        )?;
        if options.delimiter.is_none() {
            document.refuse_doubtful_commas()?;
        }
        let conventions = Conventions::of(&document, options, skipped)?;
        Ok(Self { document, conventions, skipped, path: None })
    }

    /// Gives it the name by which errors and warnings call it.
    pub fn named(self, path: impl AsRef<Path>) -> Self {
        Self { path: Some(path.as_ref().into()), ..self }
    }

    /// What separates its fields.
    pub fn delimiter(&self) -> u8 {
        self.document.delimiter
    }

    /// The names of the columns: the first row below any title.
    pub fn header(&self) -> Result<Vec<String>> {
        let records = self.at_first_row().map_err(|error| self.in_file(error))?;
        let names = records.fields().take(records.width());
        Ok(names.map(|name| self.conventions.text(name).to_owned()).collect())
    }

    /// The rows below the header, each as wide as the header. Empty rows are left out,
    /// and one that is wider ends them with an error.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> + '_ {
        let mut records = self.document.records();
        let mut width = None;
        let mut next = move || {
            if width.is_none() {
                records = self.at_first_row()?;
            }
            let width = *width.get_or_insert(records.width());
            let Some(mut row) = self.next_row(&mut records)? else { return Ok(None) };
            if row.inputs.len() > width {
                return Err(too_wide(&records, width));
            }
            row.inputs.resize(width, Input::BLANK);
            Ok(Some(row))
        };
        self.until_error(std::iter::from_fn(move || next().transpose()))
    }

    /// Every row that has something in it, the title and the header too, as wide as it is.
    pub fn all_rows(&self) -> impl Iterator<Item = Result<Row>> + '_ {
        let mut records = self.document.records();
        self.until_error(std::iter::from_fn(move || self.next_row(&mut records).transpose()))
    }

    /// The whole table. Its first row is its header if that is all text and the rest is not. A last
    /// row of totals is left out. A workbook that is filled from it warns of that, and of text among
    /// numbers.
    pub fn frame(&self) -> Result<Frame> {
        let first = self.at_first_row().map_err(|error| self.in_file(error))?;
        let starts_with_names =
            first.fields().all(|field| field.is_empty() || is_text(field, self.conventions.locale));
        let has_names = starts_with_names && self.rows().any(|row| row.is_ok_and(has_data));
        let is_in_table =
            |row: &Result<Row>| !row.as_ref().is_ok_and(|row| row.number <= self.skipped);
        let mut rows: Vec<Row> = match has_names {
            true => self.rows().collect::<Result<_>>()?,
            false => self.all_rows().filter(is_in_table).collect::<Result<_>>()?,
        };
        let totals = doubts::ends_in_totals(&rows).then(|| rows.pop()).flatten();
        let totals = totals.map(|row| {
            self.warning(WarningKind::LeftOut, row.number, "it holds totals, and is left out")
        });
        let stray = |(row, text)| {
            self.warning(
                WarningKind::StrayText,
                row,
                &format!("\"{text}\" is text, among numbers or dates"),
            )
        };
        let warnings = doubts::stray_texts(&rows).into_iter().map(stray).chain(totals).collect();
        let spellings = self.spellings(&rows).map_err(|error| self.in_file(error))?;
        let mut frame = Frame::from_rows(rows.into_iter().map(|row| row.inputs));
        frame.warnings = warnings;
        frame.spellings = spellings.into();
        Ok(if has_names { frame.with_header(self.header()?) } else { frame })
    }

    /// The fields of some rows as text, column by column, for cells in the Text format.
    fn spellings(&self, rows: &[Row]) -> Result<Vec<String>> {
        let width = rows.iter().map(|row| row.inputs.len()).max().unwrap_or(0);
        let mut columns = vec![String::new(); width];
        let mut records = self.document.records();
        for row in rows {
            while records.advance()? && records.row < row.number {}
            for (col, column) in columns.iter_mut().enumerate() {
                let field = if col < records.width() { records.text(col) } else { "" };
                column.extend(self.conventions.text(field).split('\0').chain(["\0"]));
            }
        }
        Ok(columns)
    }

    /// Says so if the table has a title, which its header and rows leave out.
    pub fn title_warning(&self) -> Option<Warning> {
        let mut records = self.document.records();
        let header = self.at_first_row().ok()?;
        let has_title = records.advance().ok()? && records.row < header.row;
        let problem =
            "the table starts here, and what is above is left out; `skip_rows` changes that";
        has_title.then(|| self.warning(WarningKind::LeftOut, header.row, problem))
    }

    fn warning(&self, kind: WarningKind, row: usize, problem: &str) -> Warning {
        Warning::new(kind, self.in_file(Error::Format(format!("row {row}"))), problem)
    }

    pub(super) fn at_first_row(&self) -> Result<Records<'_>> {
        let mut records = self.document.records();
        while records.advance()? {
            if records.row > self.skipped {
                return Ok(records);
            }
        }
        Err(Error::Format("it is empty".into()))
    }

    fn next_row(&self, records: &mut Records) -> Result<Option<Row>> {
        if !records.advance()? {
            return Ok(None);
        } else if records.width() > MAX_COLS as usize {
            return Err(records.error(format!("a sheet has at most {MAX_COLS} columns")));
        }
        Ok(Some(Row { number: records.row, inputs: self.conventions.inputs(records)? }))
    }

    pub(super) fn until_error(
        &self,
        rows: impl Iterator<Item = Result<Row>>,
    ) -> impl Iterator<Item = Result<Row>> {
        rows.scan(false, |has_failed, row| {
            let is_over = std::mem::replace(has_failed, row.is_err());
            (!is_over).then(|| row.map_err(|error| self.in_file(error)))
        })
    }

    fn in_file(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reader").field("path", &self.path).finish_non_exhaustive()
    }
}

fn has_data(row: Row) -> bool {
    row.inputs.iter().any(|input| !matches!(input, Input::Value(Value::Text(_) | Value::Blank)))
}

pub(super) fn too_wide(records: &Records, header: usize) -> Error {
    records.error(format!(
        "it has {} fields, but the header has {header}; quote a field that holds the delimiter, or give `delimiter` or `skip_rows`",
        records.width()
    ))
}
