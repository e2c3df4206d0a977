//! What a cell holds when it cannot be computed: its saved value while that must still be right,
//! and otherwise an error. An outdated number never flows on.

use std::sync::Arc;

use cellwise_base::schedule::{Attempt, Open};
use cellwise_base::{Area, Array, Cell, CellError, Grid};
use cellwise_functions::Cause;

use super::{Goal, Pass};
use crate::eval::{Computed, ReadMode};
use crate::model::{FirstValue, Formula};
use crate::state::{Drift, Mark};

impl Pass<'_> {
    /// Settles a cell whose formula gave up.
    pub(super) fn abandon(
        &mut self,
        cell: Cell,
        formula: &Formula,
        open: Option<&Open<Cell>>,
    ) -> Attempt<Goal> {
        let (computed, notes) = self.evaluate(cell, formula, open, ReadMode::Traced);
        let mut notes = *notes.unwrap_or_default();
        // The true result might have taken any branch.
        let mut reader = self.evaluator(ReadMode::Traced).with_open(open);
        self.structure.program(formula).reads_at(cell).for_each(|area| _ = reader.admit(area));
        let mut references = reader.take_notes().unwrap_or_default();
        // A mere mention closes no cycle: `=Fee(ROW(B2))` in `B2` never reads its own cell.
        references.circular = None;
        if let Some(unfinished) = self.unfinished(&notes).or_else(|| self.unfinished(&references)) {
            return unfinished;
        }
        let Some(cause) = notes.cause.take() else {
            self.commit_noted(cell, formula, computed, notes);
            return Attempt::Done;
        };
        let history = &self.state.history;
        let reads_everything = match cause {
            Cause::Syntax(_) => true,
            // Its value is all that is left of it, so a mere `TODAY()` elsewhere must not cost that.
            Cause::NotRecovered => history.is_edited && !history.frozen.contains(cell),
            Cause::Limit(_) => self.structure.program(formula).traits.reads_unknown,
            _ => false,
        };
        let is_outdated = (reads_everything && self.state.drift == Drift::Found)
            || notes.trace.iter().chain(&references.trace).any(|&area| self.has_changed(area));
        let saved = self.saved(cell, formula).filter(|_| !is_outdated);
        if reads_everything && saved.is_some() {
            self.state.drift = Drift::Unchecked;
        }
        if saved.is_none() && matches!(cause, Cause::Estimate(_)) {
            notes.cause = Some(cause);
            self.commit_noted(cell, formula, computed, notes);
        } else {
            self.commit_not_computed(cell, formula, saved, cause.into());
        }
        Attempt::Done
    }

    pub(super) fn commit_not_computed(
        &mut self,
        cell: Cell,
        formula: &Formula,
        saved: Option<Computed>,
        cause: Arc<Cause>,
    ) {
        let error = if *cause == Cause::Cycle { CellError::Ref } else { CellError::Name };
        let mark = Mark { cause, inherited: false, kept: saved.is_some() };
        let computed = saved.unwrap_or(Computed::Value(error.into()));
        self.commit_marked(cell, formula, &computed, Some(mark));
    }

    pub(super) fn has_changed(&self, area: Area) -> bool {
        self.state.snapshot(self.structure).has_changed(area, FirstValue::IsChange)
    }

    /// What the file held for a formula that is still the file's own.
    pub(super) fn saved(&self, cell: Cell, formula: &Formula) -> Option<Computed> {
        let area = formula.kind().area_from(cell);
        let saved = Grid::range(&self.structure.model.sheet(cell.sheet).saved, area);
        let history = &self.state.history;
        if saved.get(0, 0).is_blank()
            || (history.edited.contains(cell) || history.outdated.contains(cell))
                && !history.frozen.contains(cell)
        {
            return None;
        }
        Some(match area.is_cell() {
            true => Computed::Value(saved.get(0, 0).clone()),
            false => {
                Computed::Array(Array::new(area.cols(), saved.values().cloned().collect()).into())
            }
        })
    }

    /// Checks what cells took for granted, since that needs more of the book than they read.
    /// Tells whether any must be calculated again.
    pub(super) fn withdraw_assumptions(&mut self) -> bool {
        self.iterate_cycles() || self.check_pivots() || self.check_drift()
    }

    fn check_drift(&mut self) -> bool {
        if self.state.drift != Drift::Unchecked {
            return false;
        }
        let sheets = self.structure.model.whole_sheets();
        self.settle_in_rounds(&sheets);
        if self.watch.has_stopped() {
            return false;
        }
        self.state.drift = Drift::Unknown;
        if !sheets.iter().any(|&sheet| self.has_changed(sheet)) {
            return false;
        }
        // Formulas that do not parse are among those that might read anything.
        self.state.is_disturbed = true;
        self.state.spread_widely(self.structure);
        self.state.drift = Drift::Found;
        self.drop_caches();
        true
    }
}
