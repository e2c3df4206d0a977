//! The rows that a reference stands for, and the header above them.

use cellwise_base::{Area, MAX_COLS};
use cellwise_engine::Book;
use cellwise_model::Table;

use super::header::Header;
use cellwise_model::{Frame, Result};

pub struct List {
    /// Its rows of data, without a header or totals.
    pub area: Area,
    /// The table whose rows these are.
    pub table: Option<Table>,
    /// The heading of each column.
    pub names: Vec<String>,
    /// Whether only its top-left cell is given.
    pub is_open_ended: bool,
}

impl List {
    /// The list, and how the frame's header relates to it.
    pub fn find(book: &mut Book, area: Area, frame: &Frame) -> Result<(Self, Header)> {
        if let Some(table) = book.model().tables.iter().find(|table| stands_for(area, table)) {
            let area = table.body();
            let names = table.columns.clone();
            let header = Header::of_table(frame, &names);
            return Ok((
                Self { area, table: Some(table.clone()), names, is_open_ended: false },
                header,
            ));
        }
        let is_open_ended = area.is_cell();
        let area = if is_open_ended { Area { right: MAX_COLS - 1, ..area } } else { area };
        let mut names_in =
            |row| headings(book, Area { top: row, bottom: row, ..area }, is_open_ended);
        let own = names_in(area.top);
        let above = area.top.checked_sub(1).map(names_in).unwrap_or_default();
        cellwise_engine::read::fail_if_stopped(book)?;
        // A range may be given with its header.
        let (area, names) = if Header::is_all_in(frame, &own) && (is_open_ended || area.rows() > 1)
        {
            (Area { top: area.top + 1, bottom: area.bottom.max(area.top + 1), ..area }, own)
        } else {
            (area, above)
        };
        let header = Header::of_range(frame, &names);
        Ok((Self { area, table: None, names, is_open_ended }, header))
    }

    pub fn column(&self, col: u32) -> Area {
        Area { left: col, right: col, ..self.area }
    }

    /// The runs of neighbouring columns that hold data.
    pub fn inputs(&self, holds_data: impl Fn(u32) -> bool) -> Vec<Area> {
        let cols: Vec<_> =
            (self.area.left..=self.area.right).filter(|&col| holds_data(col)).collect();
        let runs = cols.chunk_by(|one, next| one + 1 == *next);
        runs.map(|run| Area { left: run[0], right: run[run.len() - 1], ..self.area }).collect()
    }

    /// The row after the last one that has data.
    pub fn end_of_data(&self, book: &Book, inputs: &[Area]) -> u32 {
        let formulas = &book.model().sheet(self.area.sheet).formulas;
        let values = inputs.iter().filter_map(|&area| book.cells(area.sheet).last_filled_row(area));
        let results =
            inputs.iter().flat_map(|&area| formulas.within(area).map(|(cells, _)| cells.bottom));
        values.chain(results).max().map_or(self.area.top, |row| row + 1)
    }
}

/// Whether the area is the table, with or without its header and totals, or its first cell.
fn stands_for(area: Area, table: &Table) -> bool {
    let body = table.body();
    let starts_there = [body.corner(), table.area.corner()].contains(&area.corner());
    starts_there
        && (area.is_cell()
            || area.right == body.right && [body.bottom, table.area.bottom].contains(&area.bottom))
}

fn headings(book: &mut Book, row: Area, ends_at_blank: bool) -> Vec<String> {
    book.settle(&[row]);
    let values = (row.left..=row.right).map(|col| book.cells(row.sheet).get(row.top, col));
    values
        .take_while(|value| !(ends_at_blank && value.is_blank()))
        .map(ToString::to_string)
        .collect()
}
