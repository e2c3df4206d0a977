//! Tries each suggestion in the engine, and withdraws those that would do harm.

use std::sync::Arc;

use cellwise_base::{Area, Cell, Value};
use cellwise_engine::Book;
use cellwise_engine::model::Formula;
use rayon::prelude::*;

use crate::Finding;
use crate::correction::Correction;

/// A finding whose suggestion is for a formula that the engine can try.
struct Trial {
    cell: Cell,
    formula: Arc<Formula>,
    /// What the suggestion reads and the cell does not read already.
    new_reads: Vec<Area>,
}

/// No suggestion that is left makes a cycle or a new error.
pub fn withdraw_harmful(book: &Book, findings: Vec<Finding>) -> Vec<Finding> {
    let trials: Vec<_> = findings.iter().map(|finding| Trial::new(book, finding)).collect();
    // One search rules out a cycle for most, so that few need a search of their own.
    let cells: Vec<Area> = trials.iter().flatten().map(|trial| trial.cell.into()).collect();
    if cells.is_empty() {
        return findings;
    }
    let downstream = book.dependents(&cells).cells;
    let judge = |(mut finding, trial): (Finding, Option<Trial>)| {
        let Some(trial) = trial else { return Some(finding) };
        let may_cycle = trial.new_reads.iter().any(|&read| downstream.first_in(read).is_some());
        let makes_cycle =
            trial.reads_itself() || may_cycle && book.leads_to(trial.cell, &trial.new_reads);
        // A typed number from which the others are calculated is their input, and no mistake.
        if makes_cycle && book.formula(trial.cell).is_none() && finding.also.is_empty() {
            return None;
        }
        if makes_cycle || trial.makes_error(book) {
            finding.suggestion = None;
        }
        Some(finding)
    };
    findings.into_par_iter().zip(trials).filter_map(judge).collect()
}

impl Trial {
    fn new(book: &Book, finding: &Finding) -> Option<Self> {
        let Correction { area, formula } = Correction::new(book, finding)?;
        let cell = area.corner();
        let old = book.formula(cell);
        let old_reads = old.map(|old| book.footprints(old, cell.into())).unwrap_or_default();
        let mut new_reads = book.footprints(&formula, cell.into());
        new_reads.retain(|read| !old_reads.contains(read));
        Some(Self { cell, formula, new_reads })
    }

    fn reads_itself(&self) -> bool {
        self.new_reads.iter().any(|read| read.contains(self.cell))
    }

    fn makes_error(&self, book: &Book) -> bool {
        let is_error = |value: &Value| value.ok().is_err();
        let result = book.peek(&self.formula, self.cell);
        !is_error(book.cells(self.cell.sheet).get(self.cell.row, self.cell.col))
            && result.is_some_and(|values| is_error(values.get(0, 0)))
    }
}
