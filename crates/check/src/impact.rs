//! How far a suggestion would move the workbook's outputs, found by making it in a copy.

use std::fmt;

use cellwise_base::{Area, Cell, CellSet, Value};
use cellwise_engine::Book;
use cellwise_engine::model::Output;
use serde::Serialize;

use crate::Finding;
use crate::correction::Correction;
use crate::wording::counted;

/// All trials together may calculate half of the formulas, or this many.
const LEAST_BUDGET: u64 = 20_000;

/// Results that differ by no more than this fraction have not moved.
const TOLERANCE: f64 = 1e-9;

/// What a finding's suggestion would do to the outputs: the formulas that nothing reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// How many would move.
    pub outputs: usize,
    /// The one that would move by the greatest fraction of itself.
    #[serde(flatten)]
    pub largest: Option<Movement>,
}

/// A cell's value without and with a suggestion.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Movement {
    /// With its sheet.
    pub cell: String,
    pub old: Output,
    pub new: Output,
    /// From 0 to 1, which is also for a value that is no number or changes its sign.
    #[serde(skip)]
    pub(crate) fraction: f64,
    #[serde(skip)]
    shown: [String; 2],
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Movement { cell, shown, .. }) = &self.largest else {
            return f.write_str("with today's inputs the fix moves no output");
        };
        let [old, new] = shown.each_ref().map(|value| match value.as_str() {
            "" => "nothing".to_owned(),
            value => format!("`{value}`"),
        });
        write!(f, "the fix moves {cell} from {old} to {new}")?;
        match self.outputs - 1 {
            0 => Ok(()),
            others => write!(f, ", and {}", counted(others, "other output")),
        }
    }
}

/// Gives findings their impacts as far as the budget goes, and withdraws a suggestion that would
/// turn any cell into an error.
pub fn measure(book: &Book, findings: &mut [Finding]) {
    // A cycle that is swept again moves by itself.
    if book.model().settings.iteration.is_some() {
        return;
    }
    let formulas: u64 = book.model().spans().map(|(cells, _)| cells.size()).sum();
    let mut budget = (formulas / 2).max(LEAST_BUDGET);
    let mut copy = None;
    for finding in findings {
        let Some(fix) = Correction::new(book, finding).filter(Correction::is_fillable) else {
            continue;
        };
        let mut affected = book.dependents(&[fix.area]).cells;
        affected.insert(fix.area);
        let Some(left) = budget.checked_sub(affected.len() as u64) else { return };
        budget = left;
        let trial = copy.get_or_insert_with(|| book.clone());
        if book.extents_within(fix.area).any(|extent| !extent.is_cell())
            || trial.set_formula(fix.area, &fix.formula).is_err()
        {
            continue;
        }
        trial.calculate();
        if !trial.is_current() {
            return;
        }
        let moved = moved_cells(book, trial, &affected);
        if moved.iter().any(|&cell| is_error(trial, cell) && !is_error(book, cell)) {
            finding.suggestion = None;
        } else {
            finding.impact = Some(impact(book, trial, moved));
        }
        if restore(trial, book, fix.area).is_none() {
            copy = None;
        }
    }
}

fn value(book: &Book, cell: Cell) -> &Value {
    book.cells(cell.sheet).get(cell.row, cell.col)
}

fn is_error(book: &Book, cell: Cell) -> bool {
    value(book, cell).ok().is_err()
}

/// Cells that are not computed are left out, since nothing is known of them.
fn moved_cells(book: &Book, trial: &Book, affected: &CellSet) -> Vec<Cell> {
    let cells = affected.all_stretches().into_iter().flat_map(Area::cells);
    let has_moved = |&cell: &Cell| {
        !value(trial, cell).is_close(value(book, cell), TOLERANCE)
            && trial.mark(cell.into()).is_none()
    };
    cells.filter(has_moved).collect()
}

fn impact(book: &Book, trial: &Book, mut moved: Vec<Cell>) -> Impact {
    moved.retain(|&cell| book.readers(cell.into()).is_empty());
    let fraction = |cell| match (value(book, cell), value(trial, cell)) {
        (Value::Number(old), Value::Number(new)) => {
            ((new - old).abs() / old.abs().max(new.abs())).min(1.0)
        }
        _ => 1.0,
    };
    let largest = moved.iter().max_by(|&&a, &&b| fraction(a).total_cmp(&fraction(b)));
    let movement = |&cell: &Cell| Movement {
        cell: format!(
            "{}!{cell}",
            cellwise_syntax::quote_sheet(&book.model().sheet(cell.sheet).name)
        ),
        old: Output::Value(value(book, cell).clone()),
        new: Output::Value(value(trial, cell).clone()),
        fraction: fraction(cell),
        shown: [book.shown(cell), trial.shown(cell)].map(|shown| shown.trim().into()),
    };
    Impact { outputs: moved.len(), largest: largest.map(movement) }
}

/// Puts back what an area holds in the original.
fn restore(trial: &mut Book, book: &Book, area: Area) -> Option<()> {
    let values = book.grid(area);
    trial.set_values(area, |row, col| values.get(row, col).clone()).ok()?;
    for (cells, span) in book.model().sheet(area.sheet).formulas.within(area) {
        trial.set_formula(cells, &span.formula).ok()?;
    }
    Some(())
}
