//! Putting values and formulas in cells. An edit that is refused changes nothing.

use std::sync::Arc;

use cellwise_base::{Area, Cell, MAX_COLS, MAX_ROWS, Value};
use cellwise_engine::{EditError, MAX_ARRAY_CELLS};
use cellwise_model::Formula;
use cellwise_model::{Content, Moment};
use cellwise_syntax::ast::{BinaryOp, Expr, ExprKind};

use crate::Editor;
use cellwise_model::{Error, Frame, Input, Result};

impl Editor<'_> {
    pub(crate) fn set(&mut self, reference: &str, input: &Input) -> Result<()> {
        let area = self.writable(reference)?;
        let content = input.content(self.book.calendar());
        let content = content.map_err(|problem| Error::reference(reference, problem))?;
        let is_blank = matches!(content, Content::Constant(Value::Blank, _));
        if !is_blank && area.size() > MAX_ARRAY_CELLS as u64 {
            let problem = format!("one edit may set {MAX_ARRAY_CELLS} cells at most");
            return Err(Error::reference(reference, problem));
        }
        self.edit_with_headers(area, |this| this.put(area, content))
    }

    pub(crate) fn set_rows(&mut self, reference: &str, frame: &Frame) -> Result<()> {
        let area = self.writable(reference)?;
        if let Some(labels) = frame.labels().filter(|_| area.is_cell()) {
            let headed = labels
                .into_iter()
                .zip(frame.columns())
                .map(|(label, column)| [&[label][..], column].concat());
            return self.set_rows(reference, &Frame::from_columns(headed.collect()));
        }
        let shape = (frame.rows(), frame.cols());
        if !area.is_cell() && (area.rows(), area.cols()) != shape {
            let (rows, cols) = (area.rows(), area.cols());
            let problem =
                format!("it is {rows} by {cols} cells, but the data is {} by {}", shape.0, shape.1);
            return Err(Error::reference(reference, problem));
        }
        let written = Area::sized(area.corner(), shape.0, shape.1).unwrap_or(area);
        self.edit_with_headers(written, |this| this.write_columns(area.corner(), frame.columns()))
    }

    fn put(&mut self, area: Area, content: Content) -> Result<()> {
        let done = match content {
            Content::Constant(Value::Blank, _) => self.book.clear(area),
            Content::Constant(value, format) => {
                let losses = self.losses(area, |_| &value);
                self.book.set_values(area, |_, _| value.clone()).map(|()| {
                    self.warn_of_edit(area, losses);
                    if let Some(code) = format {
                        self.suggest_formats(area.cells().map(|cell| (cell, code)));
                    }
                })
            }
            Content::Formula(text) => {
                let formula = self.compose(text, area.corner())?;
                self.book.set_formula(area, &formula).map(|()| {
                    if let Some(code) = format_of(text) {
                        self.suggest_formats(area.cells().map(|cell| (cell, code)));
                    }
                })
            }
        };
        done.map_err(|error| self.refusal(area, error))
    }

    /// Writes columns of one length from a top-left cell.
    pub fn write_columns(&mut self, corner: Cell, columns: &[impl AsRef<[Input]>]) -> Result<()> {
        let rows = columns.first().map_or(0, |column| column.as_ref().len());
        let Some(area) = Area::sized(corner, rows, columns.len()) else {
            let problem =
                format!("the data goes past the sheet's {MAX_ROWS} rows or {MAX_COLS} columns");
            return if rows == 0 {
                Ok(())
            } else {
                Err(Error::reference(&self.place(corner), problem))
            };
        };
        let calendar = self.book.calendar();
        let mut values = Vec::with_capacity(rows * columns.len());
        let mut formats = Vec::new();
        let mut formulas = Vec::new();
        for (col, column) in (corner.col..).zip(columns) {
            for (row, input) in (corner.row..).zip(column.as_ref()) {
                let cell = Cell::new(corner.sheet, row, col);
                let unfit = |problem| Error::reference(&self.place(cell), problem);
                values.push(match input.content(calendar).map_err(unfit)? {
                    Content::Constant(value, format) => {
                        formats.extend(format.map(|code| (cell, code)));
                        value
                    }
                    Content::Formula(text) => {
                        formulas.push((cell, self.compose(text, cell)?));
                        formats.extend(format_of(text).map(|code| (cell, code)));
                        Value::Blank
                    }
                });
            }
        }
        let position =
            |cell: Cell| (cell.col - area.left) as usize * rows + (cell.row - area.top) as usize;
        let losses = self.losses(area, |cell| &values[position(cell)]);
        let written =
            self.book.set_values(area, |row, col| std::mem::take(&mut values[col * rows + row]));
        let all = written.and_then(|()| {
            formulas
                .iter()
                .try_for_each(|(cell, formula)| self.book.set_formula((*cell).into(), formula))
        });
        all.map_err(|error| self.refusal(area, error))?;
        self.warn_of_edit(area, losses);
        self.suggest_formats(formats);
        Ok(())
    }

    fn compose(&self, text: &str, at: Cell) -> Result<Arc<Formula>> {
        let formula = cellwise_engine::read::compose(self.book, text, at, text)?;
        match self.book.check_grammar(text) {
            Ok(()) => Ok(formula),
            Err(problem) => Err(Error::reference(&self.place(at), problem)),
        }
    }

    /// Gives cells that have no number format the one that their input suggests, as typing does.
    fn suggest_formats(&mut self, formats: impl IntoIterator<Item = (Cell, &'static str)>) {
        for (cell, code) in formats {
            if self.book.model().number_format(cell) == "General" {
                self.book.restyle(|model| {
                    let style = model.sheet(cell.sheet).styles.get(cell.row, cell.col);
                    let style = model.style_with_format(style, code);
                    model.sheets[cell.sheet.index()]
                        .styles
                        .set(cell.row, cell.row, cell.col, style);
                });
            }
        }
    }

    fn refusal(&self, area: Area, error: EditError) -> Error {
        Error::Refused(format!("{} cannot be set: {error}", self.place(area)))
    }
}

/// The format that Excel gives a cell when a formula that makes a date or a time is typed there.
fn format_of(formula: &str) -> Option<&'static str> {
    fn of(expr: &Expr) -> Option<&'static str> {
        let is_offset = |(op, by): &(BinaryOp, Expr)| {
            matches!(op, BinaryOp::Add | BinaryOp::Subtract)
                && matches!(by.kind, ExprKind::Number(_))
        };
        match &expr.kind {
            ExprKind::Call(function, _) => match function.name.to_ascii_uppercase().as_str() {
                "DATE" | "TODAY" => Some(Moment::DATE_FORMAT),
                "NOW" => Some(Moment::DATE_TIME_FORMAT),
                "TIME" => Some(Moment::TIME_FORMAT),
                _ => None,
            },
            ExprKind::Chain(first, rest) if rest.iter().all(is_offset) => of(first),
            _ => None,
        }
    }
    // Each of them starts with one of these letters, and most formulas need not be parsed again.
    let start = formula.trim_start_matches(['=', ' ']);
    start
        .starts_with(['D', 'T', 'N', 'd', 't', 'n'])
        .then(|| of(&cellwise_syntax::parse(start).ok()?))?
}
