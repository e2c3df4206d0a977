//! What a cell reads, and what reads it.

use cellwise_base::{Area, Cell, CellSet};
use foldhash::HashSet;

use crate::Book;
use crate::eval::{Evaluator, ReadMode};
use crate::model::{Formula, FormulaKind};
use crate::readers::Readers;
use crate::state::Spread;

/// The cells that depend on some others.
#[derive(Clone, Debug, Default)]
pub struct Dependents {
    pub cells: CellSet,
    /// Whether one of them works out what to read, as `OFFSET` does, and so might read anything.
    pub has_dynamic_references: bool,
    /// Whether a spill or a pivot table may change its size, and so reach other cells.
    pub can_resize: bool,
}

impl Book {
    /// The areas that the formula in a cell refers to, and those that it works out for itself.
    pub fn precedents(&self, cell: Cell) -> Vec<Area> {
        let Some(formula) = self.formula(cell) else { return Vec::new() };
        let program = self.structure.program(formula);
        let mut areas: Vec<_> = program.reads_at(cell).collect();
        if let FormulaKind::DataTable { row_input, col_input, .. } = formula.kind() {
            let results = self.state.spills.area(cell);
            let (top, left) = (results.top.saturating_sub(1), results.left.saturating_sub(1));
            areas.extend([
                Area { top, left, bottom: top, ..results },
                Area { left, right: left, ..results },
            ]);
            areas.extend(row_input.into_iter().chain(col_input).map(Area::from));
        } else if program.traits.reads_unknown {
            let mut evaluator =
                Evaluator::new(&self.structure, &self.state, &self.watch, ReadMode::Traced);
            evaluator.run(formula, cell);
            let notes = evaluator.take_notes().unwrap_or_default();
            areas.extend(notes.trace.iter().chain(&notes.need));
        }
        areas.sort_unstable();
        areas.dedup();
        areas
    }

    /// For each reference in a formula and in its names, all that copies in one column can read.
    pub fn footprints(&self, formula: &Formula, cells: Area) -> Vec<Area> {
        self.structure.program(formula).footprints(cells).collect()
    }

    /// Whether a formula may read cells that it does not name, as `INDIRECT` does.
    pub fn reads_unknown(&self, formula: &Formula) -> bool {
        self.structure.program(formula).traits.reads_unknown
    }

    /// Whether a formula may change though no cell does, as `RAND` and `NOW` do.
    pub fn is_volatile(&self, formula: &Formula) -> bool {
        self.structure.program(formula).traits.volatile
    }

    /// The stretches of formulas that refer to an area directly, in order.
    pub fn readers(&self, area: Area) -> Vec<Area> {
        let mut found = Vec::new();
        self.structure.readers().of(area, |_, part| {
            found.extend(self.structure.spans_within(part).map(|(cells, _)| cells));
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// All that depends on some areas, directly or not. A formula that works out what to read
    /// counts by what it reads with the present values, which should be current.
    pub fn dependents(&self, areas: &[Area]) -> Dependents {
        let mut areas = areas.to_vec();
        let mut pivots: Vec<_> = self.model().pivots.iter().collect();
        let given = areas.len();
        loop {
            let mut found = self.formula_dependents(&areas);
            let is_reached = |source: Area| {
                found.cells.first_in(source).is_some()
                    || areas.iter().any(|area| area.intersect(source).is_some())
            };
            let reached = pivots.extract_if(.., |pivot| self.pivot_sources(pivot).any(is_reached));
            let reached: Vec<_> = reached.map(|pivot| pivot.area).collect();
            if reached.is_empty() {
                areas[given..].iter().for_each(|&pivot| _ = found.cells.insert(pivot));
                found.can_resize |= areas.len() > given;
                return found;
            }
            areas.extend(reached);
        }
    }

    /// Whether any cell of some areas is among the dependents of a cell.
    pub fn leads_to(&self, cell: Cell, areas: &[Area]) -> bool {
        let is_reached = |cells: &CellSet| areas.iter().any(|&area| cells.first_in(area).is_some());
        let readers = self.structure.readers();
        if !readers.of_anything.is_empty() || !self.model().pivots.is_empty() {
            return is_reached(&self.dependents(&[cell.into()]).cells);
        }
        // The search need not go on from a sheet that the areas' own do not depend on.
        let mut sources: HashSet<_> = areas.iter().map(|area| area.sheet).collect();
        let mut count = 0;
        while count < sources.len() {
            count = sources.len();
            for &(read, reader) in &readers.across_sheets {
                if sources.contains(&reader) {
                    sources.insert(read);
                }
            }
        }
        let mut spread = Spread {
            structure: &self.structure,
            spills: &self.state.spills,
            reached: &mut CellSet::default(),
            anchors: &mut Vec::new(),
            pending: &mut vec![cell.into()],
        };
        while let Some(area) = spread.pending.pop() {
            if sources.contains(&area.sheet) {
                spread.add_readers(readers, area);
            }
        }
        is_reached(spread.reached)
    }

    /// The dependents, without going through pivot tables.
    fn formula_dependents(&self, areas: &[Area]) -> Dependents {
        let structure = &self.structure;
        let spills = &self.state.spills;
        let mut cells = CellSet::default();
        let anchors = &mut Vec::new();
        let pending = &mut areas.to_vec();
        let mut spread = Spread { structure, spills, reached: &mut cells, anchors, pending };
        spread.finish();
        let open_ended = structure.readers().of_anything.all_stretches();
        let has_dynamic_references =
            open_ended.iter().any(|&cells| spread.reached.first_in(cells).is_some());
        if !open_ended.is_empty() {
            let cells = open_ended.iter().flat_map(|cells| cells.cells());
            let traced = Readers::of_traces(cells.map(|cell| (cell, self.precedents(cell))));
            let sheets = self.model().whole_sheets().into_iter();
            spread.pending.extend(sheets.flat_map(|sheet| spread.reached.stretches(sheet)));
            spread.pending.extend(areas);
            while let Some(area) = spread.pending.pop() {
                spread.add_readers(&traced, area);
                spread.add_readers(structure.readers(), area);
            }
        }
        let can_resize =
            spread.can_resize() || areas.iter().any(|&area| !spills.blocked_by(area).is_empty());
        Dependents { cells, has_dynamic_references, can_resize }
    }
}
