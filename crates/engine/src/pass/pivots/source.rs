//! Which cells a pivot table's source stands for, and whether they have changed.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, Cell};
use cellwise_model::pivot::{Pivot, SourceKind};

use crate::eval::ReadMode;
use crate::model::{FirstValue, Formula, FormulaKind, Table};
use crate::pass::Pass;

/// A source that is one block of this workbook.
#[derive(Clone, Copy)]
pub(super) struct SourceCells<'a> {
    /// With its header row, unless it is in a table that hides that.
    pub(super) area: Area,
    pub(super) headless_table: Option<&'a Table>,
}

impl<'a> Pass<'a> {
    /// A table's source as it is now, and all the areas that the table depends on.
    pub(super) fn find_source(&mut self, pivot: &Pivot) -> (Option<SourceCells<'a>>, Vec<Area>) {
        let tables = &self.structure.model.tables;
        let named = match &pivot.source_kind {
            SourceKind::Name(name, scope) => {
                let at = Cell::new(scope.unwrap_or(pivot.area.sheet), 0, 0);
                let table = tables.iter().find(|table| same_text(&table.name, name));
                table.map(|table| (table.area, Vec::new())).or_else(|| self.follow_name(name, at))
            }
            SourceKind::Range => {
                let cells = |&area: &Area| SourceCells { area, headless_table: None };
                return (pivot.sources.first().map(cells), pivot.sources.clone());
            }
            SourceKind::Cube | SourceKind::Outside => None,
        };
        let Some((mut area, mut watched)) = named else { return (None, pivot.sources.clone()) };
        // The rows of a table stand for them with its header, and never with its totals.
        let table = tables.iter().find(|table| {
            let is_inside = table.area.intersect(area) == Some(area);
            is_inside && area.top <= table.area.top + u32::from(table.has_header)
        });
        if let Some(table) = table {
            let last = table.area.bottom.saturating_sub(table.has_totals.into());
            area = Area {
                top: table.area.top,
                bottom: area.bottom.min(last).max(table.area.top),
                ..area
            };
        }
        watched.push(area);
        (Some(SourceCells { area, headless_table: table.filter(|it| !it.has_header) }), watched)
    }

    /// The area of a name, and what its formula reads to find that.
    fn follow_name(&mut self, name: &str, at: Cell) -> Option<(Area, Vec<Area>)> {
        let formula = Formula::new(name, at, FormulaKind::Dynamic { rows: 1, cols: 1 });
        while !self.watch.has_stopped() {
            let mut evaluator = self.evaluator(ReadMode::Traced);
            let operand = evaluator.operand_of(&formula, at);
            let notes = evaluator.take_notes().unwrap_or_default();
            match (notes.need, operand.areas()) {
                (Some(needed), _) => self.settle_in_rounds(&[needed]),
                (None, &[area]) => return Some((area, notes.trace)),
                (None, _) => break,
            }
        }
        None
    }

    pub(super) fn has_source_changed(&self, tables: &[usize], watched: &[Area]) -> bool {
        let book = self.state.snapshot(self.structure);
        let history = &self.state.history;
        // A formula that was saved without a value can only be trusted while nothing is edited.
        let is_as_read = history.edited.is_empty() && self.state.overruled.is_empty();
        let first = if is_as_read { FirstValue::IsNoChange } else { FirstValue::IsChange };
        tables.iter().any(|&at| history.outdated.contains(self.pivot(at).area.corner()))
            || watched.iter().any(|&area| book.has_changed(area, first))
    }
}
