//! The part of a book that calculation writes: its values, and what is known about them.
//!
//! Once pending changes have been spread, a formula's cell is either stale or right.

mod marks;

mod pivots;
mod spread;

use std::sync::Mutex;

use cellwise_base::{Area, Cell, CellSet, Cells, Grid, Value};

use cellwise_model::{History, Snapshot, Spills};

use crate::eval::Scratch;
use crate::locale::Evidence;
use crate::structure::Structure;

pub use marks::Mark;
use marks::Marks;
use pivots::Pivots;

pub(crate) use spread::Spread;

#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) sheets: Vec<Cells>,
    /// Cells that hold a formula or lie in the extent of one, and are to be calculated.
    pub(crate) stale: CellSet,
    pub(crate) spills: Spills,
    pub(crate) marks: Marks,
    /// Plain formulas that cut an array to one value, in a file that Excel did not save.
    pub(crate) truncated: CellSet,
    pub(crate) history: History,
    pub(crate) evidence: Evidence,
    /// Something other than a cell has changed, which formulas that may read anything are yet to learn.
    pub(crate) is_disturbed: bool,
    /// Changed areas whose readers are not yet stale.
    pub(crate) pending: Vec<Area>,
    /// Formulas whose cells hold the input of a what-if run, and so never go stale.
    pub(crate) overruled: Vec<Cell>,
    pub(crate) scratch: KeptScratch,
    /// Which set of random numbers is in use.
    pub(crate) round: u64,
    /// Nothing has been calculated, so no change has readers to tell.
    pub(crate) untouched: bool,
    /// The dynamic formulas that have gone stale since the last pass.
    pub(crate) stale_anchors: Vec<Area>,
    pub(crate) pivots: Pivots,
    /// A cycle has been iterated, so some values depend on those before them.
    pub(crate) has_iterated: bool,
    /// Data tables keep the values that they hold, because this is a run of one of them.
    pub(crate) freeze_tables: bool,
    /// Whether a formula that does not parse may keep its saved value.
    pub(crate) drift: Drift,
}

/// What the last pass left for the next, so that reading cell by cell is as quick as all at once.
/// Any change drops it, and a copy starts without it.
#[derive(Default)]
pub(crate) struct KeptScratch(Mutex<Option<Scratch>>);

impl KeptScratch {
    pub(crate) fn take(&mut self) -> Scratch {
        self.0.get_mut().ok().and_then(Option::take).unwrap_or_default()
    }

    pub(crate) fn keep(&mut self, scratch: Option<Scratch>) {
        self.0 = Mutex::new(scratch);
    }
}

impl Clone for KeptScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What is known of whether any cell at all differs from the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Drift {
    #[default]
    Unknown,
    /// A cell has kept its saved value on the assumption that none does.
    Unchecked,
    Found,
}

impl State {
    /// Every formula is stale. A cycle starts from the values that its cells hold.
    pub(crate) fn new(
        structure: &Structure,
        sheets: Vec<Cells>,
        spills: Spills,
        history: History,
    ) -> Self {
        let model = &structure.model;
        let extents = model.whole_sheets().into_iter().flat_map(|sheet| spills.overlapping(sheet));
        let stale = model.formula_cells().chain(extents).collect();
        let stale_anchors = model.anchors();
        Self { sheets, spills, history, stale, stale_anchors, untouched: true, ..Self::default() }
    }

    pub(crate) fn snapshot<'a>(&'a self, structure: &'a Structure) -> Snapshot<'a> {
        let Self { sheets: values, spills, history, .. } = self;
        Snapshot { model: &structure.model, values, spills, history }
    }

    /// Notes that an area is about to be edited.
    pub(crate) fn record_edit(&mut self, structure: &Structure, area: Area) {
        let values = &self.sheets[area.sheet.index()];
        self.history.record_edit(&structure.model, &self.spills, values, area);
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> &Value {
        self.sheets[cell.sheet.index()].get(cell.row, cell.col)
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: Value) {
        self.sheets[cell.sheet.index()].set(cell.row, cell.col, value);
    }

    #[inline]
    pub(crate) fn grid(&self, area: Area) -> Grid<'_> {
        Grid::range(&self.sheets[area.sheet.index()], area)
    }

    /// The cells of one column, to write to.
    pub(crate) fn slots(&mut self, cells: Area) -> &mut [Value] {
        self.sheets[cells.sheet.index()].column_mut(cells.left).slots(cells.top, cells.bottom)
    }

    /// Writes an area. Positions count from its corner.
    pub(crate) fn fill(&mut self, area: Area, mut value_at: impl FnMut(usize, usize) -> Value) {
        for (offset, col) in (area.left..=area.right).enumerate() {
            let slots = self.slots(Area { left: col, right: col, ..area });
            slots.iter_mut().enumerate().for_each(|(row, slot)| *slot = value_at(row, offset));
        }
    }

    /// Blanks an area, at the cost of what it holds.
    pub(crate) fn clear(&mut self, area: Area) {
        self.sheets[area.sheet.index()].clear(area);
    }

    /// Makes the formulas in `cells` stale, and leaves it pending to tell their readers.
    pub(crate) fn make_stale(&mut self, structure: &Structure, cells: Area) {
        self.staleness(structure).add_formulas(cells);
    }

    fn staleness<'a>(&'a mut self, structure: &'a Structure) -> Spread<'a> {
        let Self { spills, stale, stale_anchors, pending, .. } = self;
        Spread { structure, spills, reached: stale, anchors: stale_anchors, pending }
    }

    /// Makes stale all that reads the pending changes, as far as that is known from the formulas.
    pub(crate) fn spread(&mut self, structure: &Structure) {
        if !self.pending.is_empty() {
            self.scratch.keep(None);
        }
        if self.untouched {
            return self.pending.clear();
        }
        if self.pending.is_empty() || self.pivots.in_line_with.is_empty() {
            self.staleness(structure).finish();
        } else {
            self.pivots
                .touch(|source| self.pending.iter().any(|area| area.intersect(source).is_some()));
            self.staleness(structure).finish();
            self.pivots.touch(|source| self.stale.first_in(source).is_some());
        }
        self.overruled.iter().for_each(|&cell| self.stale.remove_cell(cell));
    }

    /// Spreads the pending changes, to the formulas that might read anything too.
    pub(crate) fn spread_widely(&mut self, structure: &Structure) {
        let is_disturbed = std::mem::take(&mut self.is_disturbed) || !self.pending.is_empty();
        if is_disturbed && !self.untouched {
            self.drift = Drift::Unknown;
            self.pivots.are_checked = false;
            for cells in structure.readers().of_anything.difference(&self.stale) {
                self.make_stale(structure, cells);
            }
        }
        self.spread(structure);
    }

    /// Makes stale what depends on the seed, the round, the clock or the user's functions.
    pub(crate) fn expire_volatile(&mut self, structure: &Structure) {
        if !self.untouched {
            for &cells in &structure.readers().volatile {
                self.make_stale(structure, cells);
            }
        }
    }

    /// Whether other edits before the last could have led to other values. An iterated cycle starts
    /// from its last values, and a spill keeps the cells that it took first.
    pub(crate) fn depends_on_order(&self) -> bool {
        self.has_iterated || self.spills.any_is_blocked()
    }

    /// Lets blocked spills try again, now that `area` has changed.
    pub(crate) fn wake_blocked(&mut self, structure: &Structure, area: Area) {
        for anchor in self.spills.blocked_by(area) {
            self.make_stale(structure, anchor.into());
        }
    }

    /// Gives cells other values for a what-if run. A formula among them stays, but is overruled.
    pub(crate) fn overrule(&mut self, structure: &Structure, inputs: &[(Cell, Value)]) {
        for &(cell, _) in inputs {
            self.pending.push(cell.into());
            self.wake_blocked(structure, cell.into());
        }
        self.spread_widely(structure);
        for (cell, value) in inputs {
            match structure.span_at(*cell) {
                Some(_) => self.overruled.push(*cell),
                None => self.record_edit(structure, (*cell).into()),
            }
            self.stale.remove_cell(*cell);
            self.marks.remove(*cell);
            self.set(*cell, value.clone());
        }
    }
}
