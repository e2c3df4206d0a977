//! Reading values and reports. A report crosses over as JSON, so that it is what the command prints.

use std::sync::atomic::Ordering;

use cellwise::{Output, Range, Warning, WarningKind, Workbook};
use cellwise_cli::table::Table;
use pyo3::prelude::*;

use super::{Book, Warnings, json};
use crate::arrow::{Batch, from_range};
use crate::errors::{CellValueError, advice};
use crate::outputs::rectangle;

/// The width and the number of rows that a view may take.
const VIEW_ROOM: (usize, usize) = (240, 100);

/// A table as text, and as HTML unless it cannot be drawn.
type View = (String, Option<String>);

#[pymethods]
impl Book {
    fn sheets(&self, py: Python) -> PyResult<Vec<String>> {
        self.shared_in_engine(py, |workbook| {
            Ok(workbook.sheets().into_iter().map(str::to_owned).collect())
        })
    }

    fn get<'py>(&self, py: Python<'py>, reference: &str, raw: bool) -> PyResult<Bound<'py, PyAny>> {
        rectangle(
            py,
            &self.alone_in_engine(py, |workbook| outputs(workbook.range(reference)?, raw))?,
        )
    }

    fn eval<'py>(&self, py: Python<'py>, formula: &str) -> PyResult<Bound<'py, PyAny>> {
        rectangle(
            py,
            &self.alone_in_engine(py, |workbook| outputs(workbook.eval(formula)?, false))?,
        )
    }

    fn formula(&self, py: Python, reference: &str) -> PyResult<Option<String>> {
        self.alone_in_engine(py, |workbook| workbook.formula(reference))
    }

    /// Whether a reference is several cells side by side.
    fn is_row(&self, py: Python, reference: &str) -> PyResult<bool> {
        self.alone_in_engine(py, |workbook| {
            Ok(matches!(workbook.address(reference)?.shape(), (1, 2..)))
        })
    }

    fn table(
        &self,
        py: Python,
        reference: &str,
        header: bool,
        null_errors: bool,
    ) -> PyResult<Batch> {
        let columns = self.alone(py, |workbook| {
            let own_names = workbook.table_header(reference).filter(|_| header);
            let range = range_or_sheet(workbook, reference)?.within_limit()?;
            let first_row = usize::from(header && own_names.is_none());
            let top_row = || {
                (0..range.cols() * first_row).map(|col| range.output(0, col).to_string()).collect()
            };
            Ok(from_range(&range, first_row, own_names.unwrap_or_else(top_row), null_errors))
        })?;
        columns.map(Batch).map_err(|problem| {
            CellValueError::new_err(format!(
                "{reference}: {problem}; errors=\"null\" reads it as missing"
            ))
        })
    }

    fn view(&self, py: Python, reference: &str) -> PyResult<View> {
        self.alone(py, |workbook| {
            let table = Table::new(&range_or_sheet(workbook, reference)?, Some(VIEW_ROOM));
            Ok((table.to_string(), workbook.html_view(reference).ok()))
        })
    }

    fn calculate(&self, py: Python) -> PyResult<String> {
        self.alone_in_engine(py, |workbook| json(&workbook.calculate()?))
    }

    /// What `calc` says of a file that it has written, apart from its links.
    fn notes(&self, py: Python) -> PyResult<Warnings> {
        self.shared(py, |workbook| {
            let mut notes = workbook.report().notes();
            notes.retain(|note| note.kind != WarningKind::CachedLink);
            let left_out = |note| Warning::new(WarningKind::LeftOut, "", note);
            notes.extend(workbook.import_note().map(left_out));
            Ok(advice(&notes))
        })
    }

    /// Says, the first time that it is asked, whether formulas read values cached from other files.
    fn link_warnings(&self, py: Python) -> PyResult<Warnings> {
        if self.has_warned_of_links.swap(true, Ordering::Relaxed) {
            return Ok(Vec::new());
        }
        let notes = self.shared(py, |workbook| Ok(workbook.report().notes()))?;
        Ok(advice(notes.iter().filter(|note| note.kind == WarningKind::CachedLink)))
    }

    fn info(&self, py: Python) -> PyResult<String> {
        self.alone(py, |workbook| json(&workbook.info()?))
    }
}

fn outputs(range: Range, raw: bool) -> cellwise::Result<Vec<Vec<Output>>> {
    let range = if raw { range.raw() } else { range };
    Ok(range.within_limit()?.to_rows().collect())
}

fn range_or_sheet<'a>(workbook: &'a mut Workbook, reference: &str) -> cellwise::Result<Range<'a>> {
    match workbook.is_hidden(reference).is_ok() && workbook.table_header(reference).is_none() {
        true => workbook.sheet(reference),
        false => workbook.range(reference),
    }
}
