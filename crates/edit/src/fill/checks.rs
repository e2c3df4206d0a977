//! What would leave a filled workbook with a wrong total.

use cellwise_base::Area;
use cellwise_model::{Error, Result, Warning, WarningKind};

use super::data::Data;
use super::formulas::FormulaColumn;
use super::list::List;
use crate::Editor;

impl Editor<'_> {
    /// Refuses data that lacks a column of the list which formulas read.
    pub(super) fn require_columns(
        &self,
        list: &List,
        formulas: &[FormulaColumn],
        data: &Data,
    ) -> Result<()> {
        let is_given = |col: u32| {
            data.columns.iter().any(|column| column.col == col)
                || formulas.iter().any(|column| column.col == col)
        };
        let named = (list.area.left..=list.area.right).zip(&list.names);
        for (col, name) in
            named.filter(|(col, name)| data.rows() > 0 && !is_given(*col) && !name.is_empty())
        {
            let pivot = self.book.model().pivots.iter().find(|pivot| {
                pivot.sources.iter().any(|source| source.intersect(list.column(col)).is_some())
                    && pivot.definition().uses_column(name)
            });
            let readers = self.book.readers(list.column(col));
            if let Some(reader) = readers.first().copied().or(pivot.map(|pivot| pivot.area)) {
                let reader = self.place(reader);
                let problem = format!("the data lacks the column \"{name}\", which {reader} reads");
                return Err(Error::Refused(problem));
            }
        }
        Ok(())
    }

    /// Points out a range that took in all the old rows, and stops short of the new ones.
    pub(super) fn warn_of_short_ranges(&mut self, data: Area, old_end: u32) {
        let stops_short = |read: &Area| {
            read.intersect(data).is_some()
                && read.rows() > 1
                && (read.top..=read.top + 1).contains(&data.top)
                && (old_end..=data.bottom).contains(&(read.bottom + 1))
        };
        // Copies that slide down a column, as a running total does, are not meant to read it all.
        let spans = self.book.model().spans().filter(|_| old_end <= data.bottom);
        let mut spans = spans.filter(|(cells, _)| cells.sheet != data.sheet || cells.is_cell());
        let found = spans.find_map(|(cells, span)| {
            Some((cells, self.book.footprints(&span.formula, cells).into_iter().find(stops_short)?))
        });
        if let Some((cells, read)) = found {
            let cells = self.place(cells);
            let read = self.place(read);
            let last = data.bottom + 1;
            let problem = format!("it reads {read}, but the data now goes on to row {last}");
            self.warnings.push(Warning::new(WarningKind::ShortRange, cells, problem));
        }
    }
}
