//! Cells that depend on each other: not computed, unless the workbook asks for iteration.

use std::sync::Arc;

use cellwise_base::Cell;
use cellwise_functions::Cause;

use super::Pass;
use crate::eval::ReadMode;
use crate::model::Formula;

impl<'a> Pass<'a> {
    pub(super) fn cycle(&mut self, cells: &[Cell]) {
        let mut members: Vec<_> = cells.to_vec();
        members.retain(|&cell| self.state.stale.contains(cell));
        members.sort_unstable();
        for &cell in &members {
            self.state.stale.remove(self.state.spills.area(cell));
            self.state.marks.remove(cell);
        }
        let scratch = self.scratch.take();
        match self.structure.model.settings.iteration {
            Some(iteration) => self.iterate_or_defer(members, iteration),
            None => self.refuse(&members),
        }
        self.scratch = scratch;
    }

    pub(super) fn with_formulas(&self, cells: &[Cell]) -> Vec<(Cell, &'a Formula)> {
        cells.iter().filter_map(|&cell| Some((cell, self.formula_at(cell)?))).collect()
    }

    /// The cells keep their saved values together or not at all.
    fn refuse(&mut self, members: &[Cell]) {
        let members = self.with_formulas(members);
        let cause = Arc::new(Cause::Cycle);
        for &(cell, formula) in &members {
            self.commit_not_computed(cell, formula, self.saved(cell, formula), Arc::clone(&cause));
        }
        let mut seen = foldhash::HashSet::default();
        let is_still_right = |&(cell, formula): &(Cell, &Formula)| {
            let notes =
                || self.evaluate(cell, formula, None, ReadMode::Traced).1.unwrap_or_default();
            self.saved(cell, formula).is_some() && {
                let notes = notes();
                notes.need.is_none()
                    && !notes.trace.iter().any(|&area| seen.insert(area) && self.has_changed(area))
            }
        };
        let are_still_right = members.iter().all(is_still_right);
        if self.watch.has_stopped() {
            for (cell, _) in members {
                self.state.make_stale(self.structure, cell.into());
            }
        } else if !are_still_right {
            for (cell, formula) in members {
                self.commit_not_computed(cell, formula, None, Arc::clone(&cause));
            }
        }
    }
}
