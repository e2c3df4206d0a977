//! Settling the cells of a span one after another, as one that reads itself needs.

use cellwise_base::schedule::Attempt;
use cellwise_base::{Area, Cell};

use super::{ATTEMPTS_BETWEEN_POLLS, Pass};
use crate::eval::{Computed, ReadMode};
use crate::model::{Formula, FormulaKind, Span};
use crate::program::{Program, RelativeArea};

/// Fewer cells are settled sooner than it is proved that they need no checks.
const MIN_UNCHECKED_ROWS: usize = 8;

/// Which of its own cells a span reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SelfReference {
    None,
    Above,
    Below,
}

pub(super) fn self_reference(program: &Program, cells: Area, span: &Span) -> SelfReference {
    let own = Area { top: span.top, bottom: span.bottom, ..cells };
    let middle = Cell { row: own.top.midpoint(own.bottom), ..own.corner() };
    let mut read = program.reads_at(middle).filter_map(|area| area.intersect(own));
    match read.next() {
        None => SelfReference::None,
        Some(area) if area.top < middle.row => SelfReference::Above,
        Some(_) => SelfReference::Below,
    }
}

impl Pass<'_> {
    /// Goes cell by cell, away from the side that they read, until one is not ready.
    pub(super) fn sweep(&mut self, cells: Area, formula: &Formula, side: SelfReference) -> bool {
        let nth = |nth: u32| {
            let row =
                if side == SelfReference::Below { cells.bottom - nth } else { cells.top + nth };
            Cell { row, ..cells.corner() }
        };
        let count = cells.rows() as u32;
        let mut done = 0;
        if self.needs_no_checks(cells, formula, side) {
            while done < count && self.settle_unchecked(nth(done), formula) {
                done += 1;
            }
        }
        if done > 0 {
            self.state.stale.remove(Area::from(nth(0)).hull(nth(done - 1).into()));
        }
        (done..count).map(nth).all(|cell| {
            !self.watch.has_stopped() && matches!(self.try_cell(cell, formula, None), Attempt::Done)
        })
    }

    /// Whether all that each cell reads is computed, and is settled by the time that its turn comes.
    fn needs_no_checks(&self, cells: Area, formula: &Formula, side: SelfReference) -> bool {
        let program = self.structure.program(formula);
        let is_ready = |read: &RelativeArea| {
            let footprint = read.footprint(cells);
            let first = read.at(cells.corner());
            let last = read.at(Cell { row: cells.bottom, ..cells.corner() });
            let is_own = read.as_cell().is_some_and(|cell| !cell.has_fixed_row())
                && (first.sheet, first.left) == (cells.sheet, cells.left)
                && first.top <= last.top;
            let outside = match side {
                SelfReference::Above if is_own && first.top < cells.top => {
                    Area { bottom: footprint.bottom.min(cells.top - 1), ..footprint }
                }
                SelfReference::Below if is_own && first.top > cells.top => {
                    Area { top: footprint.top.max(cells.bottom + 1), ..footprint }
                }
                _ => footprint,
            };
            self.state.stale.first_in(outside).is_none()
                && self.state.marks.first_in(footprint).is_none()
        };
        cells.rows() >= MIN_UNCHECKED_ROWS
            && !program.traits.reads_unknown
            && !matches!(formula.kind(), FormulaKind::DataTable { .. })
            && program.reads.iter().all(is_ready)
            && self.commits_plainly(cells, formula)
    }

    /// Stores the result and leaves the cell stale, unless there is more to it than a value.
    #[inline]
    fn settle_unchecked(&mut self, cell: Cell, formula: &Formula) -> bool {
        self.attempts = self.attempts.wrapping_add(1);
        if self.attempts.is_multiple_of(ATTEMPTS_BETWEEN_POLLS) && self.watch.poll() {
            return false;
        }
        let mut evaluator = self.evaluator(ReadMode::Unchecked);
        let computed = evaluator.run(formula, cell);
        let is_plain = evaluator.take_notes().is_none() && !self.watch.has_stopped();
        drop(evaluator);
        let (Computed::Value(value), true) = (computed, is_plain) else { return false };
        self.state.set(cell, value);
        true
    }
}
