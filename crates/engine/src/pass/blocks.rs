//! The tuned strategy: settling whole spans in a good order, and large ones on every core.
//!
//! All of this is speculation. A result is stored only if it read nothing stale, and whatever is
//! left over goes to the scheduler, so a poor guess costs time and nothing else.

use std::sync::{Mutex, PoisonError};

use cellwise_base::work::{self, Meter};
use cellwise_base::{Area, Cell, Value};

use super::Pass;
use super::sweep::{SelfReference, self_reference};
use crate::Strategy;
use crate::eval::{Computed, Evaluator, ReadMode, Scratch};
use crate::model::{Formula, FormulaKind, Span};

/// Fewer cells than this are not worth treating as a block.
const MIN_ROWS: usize = 8;
/// How many spans deep the search for an order goes.
const MAX_DEPTH: usize = 200;
/// Batches double in size until they have this many rows.
const MAX_BATCH_ROWS: usize = 1 << 16;
/// The least work of evaluating a cell.
const CELL_WORK: usize = 24;
/// The least work that is worth waking other threads for.
const PARALLEL_WORK: usize = 100_000;
const WORK_BETWEEN_POLLS: usize = 1 << 20;
const CHUNKS_PER_THREAD: usize = 8;

pub(super) fn is_long(span: &Span) -> bool {
    (span.bottom - span.top) as usize + 1 >= MIN_ROWS
}

impl Pass<'_> {
    /// Tries to settle `cells`, which are part of `span`, if they are many or need many.
    pub(super) fn evaluate_long_block_early(&mut self, cells: Area, span: &Span) {
        if !self.tried_as_block.contains(cells.corner()) {
            let program = self.structure.program(&span.formula);
            if cells.rows() >= MIN_ROWS
                || self_reference(program, cells, span) != SelfReference::None
            {
                self.evaluate_block(cells, span, 0);
            }
        }
    }

    fn evaluate_block(&mut self, cells: Area, span: &Span, depth: usize) {
        let structure = self.structure;
        let program = structure.program(&span.formula);
        let self_reference = self_reference(program, cells, span);
        let cells = match self_reference {
            SelfReference::None => cells,
            SelfReference::Above => Area { top: span.top, ..cells },
            SelfReference::Below => Area { bottom: span.bottom, ..cells },
        };
        self.tried_as_block.insert(cells);
        let mut next = cells.corner();
        while let Some(stretch) = self.state.stale.stretch_from(cells, next) {
            next.row = stretch.bottom + 1;
            if depth < MAX_DEPTH {
                program
                    .footprints(stretch)
                    .for_each(|area| self.evaluate_blocks_within(area, depth + 1));
            }
            let is_ready = stretch.rows() >= MIN_ROWS
                && program
                    .footprints(stretch)
                    .all(|area| self.state.stale.first_in(area).is_none());
            if is_ready && !matches!(span.formula.kind(), FormulaKind::DataTable { .. }) {
                self.run_in_batches(stretch, &span.formula);
            } else if !self.sweep(stretch, &span.formula, self_reference) {
                return;
            }
        }
    }

    fn evaluate_blocks_within(&mut self, area: Area, depth: usize) {
        let structure = self.structure;
        let mut next = area.corner();
        while let Some(cell) = self.state.stale.first_from(area, next) {
            let Some(span) = structure.span_at(cell) else {
                next = Cell { row: self.end_of_extent(cell).min(area.bottom) + 1, ..cell };
                continue;
            };
            let cells = Area { bottom: span.bottom.min(area.bottom), ..cell.into() };
            next = Cell { row: cells.bottom + 1, ..cell };
            if !self.tried_as_block.contains(cell) && !self.watch.has_stopped() {
                self.evaluate_block(cells, span, depth);
            }
        }
    }

    fn end_of_extent(&self, cell: Cell) -> u32 {
        self.state.spills.overlapping(cell.into()).next().map_or(cell.row, |extent| extent.bottom)
    }

    /// Evaluates cells that need nothing stale. Their cost shows whether to use other threads.
    fn run_in_batches(&mut self, cells: Area, formula: &Formula) {
        let program = self.structure.program(formula);
        let needs_no_checks = !program.traits.reads_unknown
            && program.footprints(cells).all(|area| self.state.marks.first_in(area).is_none());
        let read_mode = if needs_no_checks { ReadMode::Unchecked } else { ReadMode::Checked };
        let is_eager = self.structure.environment.strategy == Strategy::Eager;
        let mut top = cells.top;
        let mut rows = MIN_ROWS;
        let mut in_parallel = is_eager;
        let mut results = Vec::new();
        while top <= cells.bottom && !self.watch.poll() {
            let batch = Area { top, bottom: cells.bottom.min(top + rows as u32 - 1), ..cells };
            results.resize(batch.rows(), Value::Blank);
            let meter = Meter::start();
            if in_parallel && self.scratch.is_some() {
                self.run_in_parallel(batch.corner(), formula, read_mode, &mut results);
            } else {
                run_down(self.evaluator(read_mode), batch.corner(), formula, &mut results);
            }
            if !self.commit_batch(batch, formula, &mut results) {
                return;
            }
            top = batch.bottom + 1;
            let rows_worth_sharing = PARALLEL_WORK * batch.rows() / meter.read().max(1);
            if !in_parallel && rows_worth_sharing <= (cells.bottom + 1 - top) as usize {
                in_parallel = true;
                rows = rows.max(rows_worth_sharing);
            }
            rows = (rows * 2).min(MAX_BATCH_ROWS);
        }
    }

    fn run_in_parallel(
        &mut self,
        first: Cell,
        formula: &Formula,
        read_mode: ReadMode,
        results: &mut [Value],
    ) {
        let Self { structure, watch, .. } = *self;
        let state = &*self.state;
        let threads = &structure.environment.threads;
        self.helpers.resize_with(threads.count() - 1, Scratch::default);
        let rows = results.len().div_ceil((self.helpers.len() + 1) * CHUNKS_PER_THREAD);
        let chunks = Mutex::new(results.chunks_mut(rows).zip((first.row..).step_by(rows)));
        let next_chunk = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |scratch: Option<&Scratch>, formula: &Formula| {
            while let Some((results, row)) = next_chunk().filter(|_| !watch.has_stopped()) {
                let evaluator = Evaluator::new(structure, state, watch, read_mode);
                run_down(evaluator.with_scratch(scratch), Cell { row, ..first }, formula, results);
            }
        };
        let work = &work;
        // Each helper binds a copy, or the threads would contend for the counts of its texts.
        let copy = || Formula::new(formula.text(), formula.origin(), formula.kind());
        let helpers = self.helpers.iter_mut().map(|scratch| move || work(Some(scratch), &copy()));
        threads.share(watch, helpers, || work(self.scratch.as_ref(), formula));
    }

    /// Takes the results, and tells whether they were all plain values.
    fn commit_batch(&mut self, cells: Area, formula: &Formula, results: &mut [Value]) -> bool {
        let all_plain = !results.iter().any(Value::is_blank);
        if all_plain && self.commits_plainly(cells, formula) {
            let slots = self.state.slots(cells).iter_mut();
            slots.zip(results).for_each(|(slot, result)| *slot = std::mem::take(result));
            self.state.stale.remove(cells);
            return true;
        }
        // A spill that changes size may change what the later results were computed from.
        let resizes = self.resizes.len();
        for (cell, result) in cells.cells().zip(results) {
            if !result.is_blank() && self.resizes.len() == resizes {
                self.commit(cell, formula, Computed::Value(std::mem::take(result)));
            }
        }
        all_plain && self.resizes.len() == resizes
    }
}

/// Evaluates cells from `first` downwards. A result is left blank if there is more to it than a value.
fn run_down(mut evaluator: Evaluator, first: Cell, formula: &Formula, results: &mut [Value]) {
    let mut since_poll = Meter::start();
    work::add(CELL_WORK * results.len());
    for (row, result) in (first.row..).zip(results) {
        match (evaluator.run(formula, Cell { row, ..first }), evaluator.take_notes()) {
            (Computed::Value(value), None) => *result = value,
            _ => return,
        }
        if since_poll.read() >= WORK_BETWEEN_POLLS {
            if evaluator.watch().poll() {
                return;
            }
            since_poll = Meter::start();
        }
    }
}
