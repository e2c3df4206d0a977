//! Settling stale cells.
//!
//! The restarting scheduler of [`cellwise_base::schedule`] is always right, and is the whole of the
//! reference strategy. The tuned strategy only settles blocks ahead of it, when it safely can.

mod blocks;
pub(crate) mod chain;
mod commit;
mod cycles;
mod data_table;
mod iteration;
mod not_computed;
mod pivots;
mod sweep;

use cellwise_base::schedule::{self, Attempt, Open, Worklist};
use cellwise_base::{Area, Cell, CellSet};
use foldhash::HashMap;

use crate::eval::{Computed, Evaluator, Notes, ReadMode, Scratch};
use crate::model::{Formula, FormulaKind};
use crate::state::State;
use crate::structure::Structure;
use crate::{Strategy, Watch};

const ATTEMPTS_BETWEEN_POLLS: u32 = 256;

pub(crate) struct Pass<'a> {
    structure: &'a Structure,
    state: &'a mut State,
    watch: &'a Watch,
    /// Absent while a cycle is being settled, since its cells change.
    scratch: Option<Scratch>,
    /// One for each thread that helps this one.
    helpers: Vec<Scratch>,
    /// The cells that have had their chance to be settled as part of a block.
    tried_as_block: CellSet,
    /// How often each spill has changed its size.
    resizes: HashMap<Cell, u8>,
    /// The cells that formulas have spilled into since all readers were last told.
    regrown: Option<Area>,
    /// The cells settled, in order, while a cycle wants to know.
    log: Option<Vec<Cell>>,
    cycles: iteration::Cycles,
    attempts: u32,
}

/// An area to settle, and the next cell to look at.
pub(crate) struct Goal {
    area: Area,
    next: Cell,
}

impl From<Area> for Goal {
    fn from(area: Area) -> Self {
        Self { area, next: area.corner() }
    }
}

impl<'a> Pass<'a> {
    pub(crate) fn new(structure: &'a Structure, state: &'a mut State, watch: &'a Watch) -> Self {
        Self {
            structure,
            scratch: Some(state.scratch.take()),
            state,
            watch,
            helpers: Vec::new(),
            tried_as_block: CellSet::default(),
            resizes: HashMap::default(),
            regrown: None,
            log: None,
            cycles: iteration::Cycles::default(),
            attempts: 0,
        }
    }

    /// Brings the areas up to date, with all that they need.
    pub(crate) fn settle(&mut self, areas: &[Area]) {
        self.check_pivots();
        self.settle_in_rounds(areas);
        while !self.watch.has_stopped() && self.withdraw_assumptions() {
            self.settle_in_rounds(areas);
        }
        self.abandon_deferred_cycles();
        if !self.state.stale.is_empty() && !self.watch.has_stopped() {
            self.forget_open_parts();
            self.state.scratch.keep(self.scratch.take());
        }
    }

    /// A spill that grows can make stale what was settled, so one round may not be enough.
    fn settle_in_rounds(&mut self, areas: &[Area]) {
        while !self.watch.has_stopped() {
            if let Some(area) = self.regrown.take() {
                self.state.pending.push(area.corner().into());
            }
            if !self.state.pending.is_empty() {
                self.drop_caches();
            }
            self.state.spread_widely(self.structure);
            self.state.untouched = false;
            if !self.state.stale_anchors.is_empty() {
                self.settle_anchors();
            } else if areas.iter().any(|&area| self.state.stale.first_in(area).is_some()) {
                for &area in areas {
                    schedule::settle(self, area.into());
                }
            } else {
                return;
            }
        }
        self.state.pending.extend(self.regrown.take());
    }

    /// Any blank cell may turn out to lie in a spill, so those come before all else.
    fn settle_anchors(&mut self) {
        let mut anchors = std::mem::take(&mut self.state.stale_anchors);
        anchors.sort_unstable_by_key(|cells| (cells.sheet, cells.left, cells.top));
        for &cells in &anchors {
            if self.state.stale.first_in(cells).is_some() && self.structure.can_spill(cells) {
                schedule::settle(self, cells.into());
            }
        }
        if self.watch.has_stopped() {
            self.state.stale_anchors.append(&mut anchors);
        }
    }

    /// Drops the caches, because settled cells are about to change.
    fn drop_caches(&mut self) {
        if let Some(scratch) = &mut self.scratch {
            *scratch = Scratch::default();
        }
        self.helpers.clear();
    }

    fn formula_at(&self, cell: Cell) -> Option<&'a Formula> {
        self.structure.span_at(cell).map(|span| &*span.formula)
    }

    #[inline]
    fn evaluator(&self, read_mode: ReadMode) -> Evaluator<'_> {
        let scratch = self.scratch.as_ref().filter(|_| read_mode != ReadMode::Traced);
        Evaluator::new(self.structure, self.state, self.watch, read_mode).with_scratch(scratch)
    }

    #[inline(always)]
    fn evaluate(
        &self,
        cell: Cell,
        formula: &Formula,
        open: Option<&Open<Cell>>,
        read_mode: ReadMode,
    ) -> (Computed, Option<Box<Notes>>) {
        let mut evaluator = self.evaluator(read_mode).with_open(open);
        if matches!(formula.kind(), FormulaKind::DataTable { .. }) {
            return self.data_table(cell, formula.kind(), evaluator);
        }
        (evaluator.run(formula, cell), evaluator.take_notes())
    }

    /// Evaluates a cell, and stores the result if it read nothing stale.
    #[inline]
    fn try_cell(
        &mut self,
        cell: Cell,
        formula: &Formula,
        open: Option<&Open<Cell>>,
    ) -> Attempt<Goal> {
        self.attempts = self.attempts.wrapping_add(1);
        if self.attempts.is_multiple_of(ATTEMPTS_BETWEEN_POLLS) {
            self.watch.poll();
        }
        let (computed, notes) = self.evaluate(cell, formula, open, ReadMode::Checked);
        let Some(notes) = notes else {
            self.commit(cell, formula, computed);
            return Attempt::Done;
        };
        if let Some(unfinished) = self.unfinished(&notes) {
            return unfinished;
        }
        if notes.cause.is_some() {
            return self.abandon(cell, formula, open);
        }
        self.commit_noted(cell, formula, computed, *notes);
        Attempt::Done
    }

    /// A goal that starts after the cells which are known to be open.
    fn goal_of(&self, area: Area) -> Goal {
        let known = self
            .scratch
            .as_ref()
            .and_then(|scratch| scratch.open_parts.borrow().get(&area).copied());
        Goal { area, next: known.map_or(area.corner(), |(next, _)| next) }
    }

    fn has_open_parts(&self) -> bool {
        self.scratch.as_ref().is_some_and(|scratch| !scratch.open_parts.borrow().is_empty())
    }

    fn forget_open_parts(&mut self) {
        if let Some(scratch) = &mut self.scratch {
            scratch.open_parts.get_mut().clear();
        }
    }

    /// What became of an evaluation whose result is void.
    fn unfinished(&self, notes: &Notes) -> Option<Attempt<Goal>> {
        let stopped = self.watch.has_stopped().then_some(Attempt::Done);
        let needs = || notes.need.map(|area| Attempt::Needs(self.goal_of(area)));
        stopped.or_else(needs).or(notes.circular.map(Attempt::Circular))
    }
}

impl Worklist for Pass<'_> {
    type Cell = Cell;
    type Goal = Goal;

    fn next_stale(&mut self, goal: &mut Goal) -> Option<Cell> {
        let structure = self.structure;
        while !self.watch.has_stopped() {
            let cell = self.state.stale.first_from(goal.area, goal.next)?;
            goal.next = Cell { row: cell.row + 1, ..cell };
            let Some(span) = structure.span_at(cell) else {
                return self.state.spills.anchor_of(cell).or(Some(cell));
            };
            if structure.environment.strategy != Strategy::Reference && blocks::is_long(span) {
                let bottom = span.bottom.min(goal.area.bottom);
                self.evaluate_long_block_early(Area { bottom, ..cell.into() }, span);
            }
            if self.state.stale.contains(cell) {
                return Some(cell);
            }
        }
        None
    }

    fn attempt(&mut self, cell: Cell, open: &Open<Cell>) -> Attempt<Goal> {
        if self.watch.has_stopped() || !self.state.stale.contains(cell) {
            return Attempt::Done;
        }
        let Some(formula) = self.formula_at(cell) else {
            self.state.stale.remove_cell(cell);
            return Attempt::Done;
        };
        let attempt = self.try_cell(cell, formula, Some(open));
        if matches!(attempt, Attempt::Done) && self.has_open_parts() && open.rank(cell).is_some() {
            self.forget_open_parts();
        }
        attempt
    }

    fn settle_cycle(&mut self, cells: &[Cell]) {
        self.forget_open_parts();
        self.cycle(cells);
    }
}
