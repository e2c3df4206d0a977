//! Storing a formula's result in the cells that it covers.

use cellwise_base::{Area, Cell, CellError, Grid, MAX_COLS, MAX_ROWS, Value};
use cellwise_functions::{Cause, MAX_ARRAY_CELLS};

use super::Pass;
use crate::eval::{Computed, Notes};
use crate::model::{Formula, FormulaKind};
use crate::state::Mark;

/// A spill that changes size this often in one pass has no size: it is `#SPILL!`, as in Excel.
const MAX_RESIZES: u8 = 16;

impl Pass<'_> {
    /// Whether storing single values in `cells` takes nothing but writing them.
    #[inline(always)]
    pub(super) fn commits_plainly(&self, cells: Area, formula: &Formula) -> bool {
        let alone = || cells.cells().all(|cell| self.state.spills.is_alone(cell));
        (formula.kind() == FormulaKind::Plain || alone())
            && self.log.is_none()
            && !self.structure.model.settings.precision_as_displayed
            && self.state.marks.first_in(cells).is_none()
            && self.state.truncated.first_in(cells).is_none()
    }

    #[inline(always)]
    pub(super) fn commit(&mut self, cell: Cell, formula: &Formula, computed: Computed) {
        match computed {
            Computed::Value(value) if self.commits_plainly(cell.into(), formula) => {
                self.state.set(cell, value);
                self.state.stale.remove_cell(cell);
            }
            _ => self.commit_marked(cell, formula, &computed, None),
        }
    }

    pub(super) fn commit_noted(
        &mut self,
        cell: Cell,
        formula: &Formula,
        computed: Computed,
        notes: Notes,
    ) {
        let mark = match notes.cause {
            Some(cause) => Some(Mark { cause: cause.into(), inherited: false, kept: false }),
            None => notes.tainted.and_then(|area| self.state.marks.inherit(area)),
        };
        self.commit_marked(cell, formula, &computed, mark);
        if notes.truncated {
            self.state.truncated.insert(cell.into());
        }
    }

    pub(super) fn commit_marked(
        &mut self,
        anchor: Cell,
        formula: &Formula,
        computed: &Computed,
        mark: Option<Mark>,
    ) {
        let values = match computed {
            Computed::Value(value) => Grid::from(value),
            Computed::Array(array) => Grid::from(&**array),
        };
        if let Some(log) = &mut self.log {
            log.push(anchor);
        }
        self.state.marks.remove(anchor);
        self.state.truncated.remove_cell(anchor);
        if !formula.kind().is_dynamic() {
            return self.store(self.state.spills.area(anchor), values, mark);
        }
        match Area::sized(anchor, values.rows(), values.cols()) {
            Some(wanted) if wanted.size() > MAX_ARRAY_CELLS as u64 => {
                let cause = Cause::Limit(format!("{MAX_ARRAY_CELLS} cells in one spill")).into();
                let mark = Mark { cause, inherited: false, kept: false };
                self.spill(anchor.into(), (&Value::from(CellError::Name)).into(), Some(mark));
            }
            Some(wanted) if self.has_room(wanted) => self.spill(wanted, values, mark),
            wanted => {
                self.spill(anchor.into(), (&Value::from(CellError::Spill)).into(), mark);
                self.state.spills.block(anchor, wanted.unwrap_or(anchor.into()));
            }
        }
    }

    fn store(&mut self, area: Area, values: Grid, mark: Option<Mark>) {
        let structure = self.structure;
        self.state.fill(area, |row, col| {
            let cell = Cell::new(area.sheet, area.top + row as u32, area.left + col as u32);
            structure.as_stored(cell, values.broadcast(row, col).clone().or_zero())
        });
        self.state.stale.remove(area);
        if let Some(mark) = mark {
            self.state.marks.insert(area, mark);
        }
    }

    fn has_room(&self, wanted: Area) -> bool {
        let anchor = wanted.corner();
        let model = &self.structure.model;
        let own = self.state.spills.area(anchor);
        if wanted.is_cell() || wanted == own {
            return true;
        }
        let tables = model.tables.iter().map(|table| &table.area);
        let mut no_go = model.sheet(anchor.sheet).merged.iter().chain(tables);
        let is_free = |area: Area| {
            self.state.sheets[area.sheet.index()].filled(area).next().is_none()
                && self.structure.spans_within(area).next().is_none()
                && self.state.spills.overlapping(area).next().is_none()
        };
        self.resizes.get(&anchor).is_none_or(|&resizes| resizes < MAX_RESIZES)
            && no_go.all(|area| area.intersect(wanted).is_none())
            && beyond(wanted, own).all(is_free)
    }

    /// Gives the anchor of `area` that extent and those values.
    fn spill(&mut self, area: Area, values: Grid, mark: Option<Mark>) {
        let anchor = area.corner();
        let old = self.state.spills.area(anchor);
        self.state.spills.resize(anchor, area);
        self.store(area, values, mark);
        if area == old {
            return;
        }
        let resizes = self.resizes.entry(anchor).or_default();
        *resizes = resizes.saturating_add(1);
        for freed in beyond(old, area) {
            self.state.clear(freed);
            self.state.stale.remove(freed);
            self.state.wake_blocked(self.structure, freed);
        }
        for taken in beyond(area, old) {
            self.state.pending.push(taken);
            self.regrown = Some(taken);
        }
        if !self.state.pending.is_empty() {
            self.state.spread(self.structure);
            self.drop_caches();
        }
    }
}

/// The parts of `area` below and to the right of `other`, which has the same corner.
fn beyond(area: Area, other: Area) -> impl Iterator<Item = Area> {
    let below = Area { top: other.bottom + 1, bottom: MAX_ROWS, right: MAX_COLS, ..other };
    let beside = Area { left: other.right + 1, right: MAX_COLS, ..other };
    [below, beside].into_iter().filter_map(move |part| area.intersect(part))
}
