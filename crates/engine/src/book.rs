//! A workbook in memory: calculating it, and reading its cells.

use std::sync::Arc;

use cellwise_base::format::NumberFormat;
use cellwise_base::{Area, Array, Calendar, Cell, CellSet, Cells, Grid, SheetId};
use cellwise_functions::{Cause, Operand};

use crate::eval::{Computed, Evaluator, Notes, ReadMode};
use crate::locale::Evidence;
use crate::model::{Document, FirstValue, Formula, FormulaKind, Model, Snapshot};
use crate::pass::Pass;
use crate::pool::Pool;
use crate::program::NodeKind;
use crate::state::{Mark, State};
use crate::structure::Structure;
use crate::{Environment, Watch};

/// A workbook and its values. A copy shares the formulas, and has values of its own.
///
/// Nothing is calculated until [`Self::calculate`] or [`Self::settle`] asks for it. Until then a
/// formula's cell holds its last value, at first the one saved in the file.
#[derive(Clone)]
pub struct Book {
    pub(crate) structure: Arc<Structure>,
    pub(crate) state: State,
    pub(crate) watch: Watch,
    pub(crate) pool: Pool,
}

/// The result of a formula that is in no cell.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub values: Arc<Array>,
    /// Why the result is not computed, if it is not.
    pub cause: Option<Cause>,
}

impl From<Document> for Book {
    fn from(Document { model, values, spills, history }: Document) -> Self {
        let structure = Arc::new(Structure::new(model));
        let evidence = Evidence::new(&structure, &values);
        let state = State { evidence, ..State::new(&structure, values, spills, history) };
        Self { structure, state, watch: Watch::default(), pool: Pool::default() }
    }
}

impl Book {
    /// `values` has the constants of each sheet, with what array formulas had filled in.
    pub fn new(model: Model, values: Vec<Cells>) -> Self {
        Document::new(model, values).into()
    }

    /// The document as it stands.
    pub fn snapshot(&self) -> Snapshot<'_> {
        self.state.snapshot(&self.structure)
    }

    pub fn model(&self) -> &Model {
        &self.structure.model
    }

    /// How a typed value is read: as in `en-US`, unless a locale was given.
    pub fn calendar(&self) -> Calendar<'static> {
        let Environment { this_year, locale, .. } = *self.environment();
        Calendar::new(self.model().settings.date_system, this_year, locale.unwrap_or_default())
    }

    pub fn environment(&self) -> &Environment {
        &self.structure.environment
    }

    /// Changes the seed, the clock or the user's functions. What depends on them becomes stale.
    pub fn configure(&mut self, change: impl FnOnce(&mut Environment)) {
        self.pool = Pool::default();
        self.amend(|structure| change(&mut structure.environment));
        self.state.expire_volatile(&self.structure);
    }

    /// Gives the name that `CELL` reports for the workbook.
    pub fn set_file_name(&mut self, name: &str) {
        self.amend(|structure| structure.model.settings.file_name = Some(name.into()));
        self.state.expire_volatile(&self.structure);
    }

    /// Sets what can stop a calculation.
    pub fn set_watch(&mut self, watch: Watch) {
        self.pool = Pool::default();
        self.watch = watch;
    }

    /// Asks the watch whether to stop, for work that is done outside a calculation.
    pub fn should_stop(&self) -> bool {
        self.watch.clone().poll()
    }

    /// Whether the watch has stopped a calculation. Asking lets the next one run.
    pub fn take_stopped(&mut self) -> bool {
        self.watch.has_stopped() && {
            self.watch = self.watch.clone();
            true
        }
    }

    /// Brings every cell up to date.
    pub fn calculate(&mut self) {
        let sheets = self.model().whole_sheets();
        if !self.state.untouched {
            return self.settle(&sheets);
        }
        self.assuming_en_us(|Self { structure, state, watch, .. }| {
            structure.bind_during(watch, |_| Pass::new(structure, state, watch).settle(&sheets));
        });
        self.adopt_pivots();
    }

    /// Brings some areas up to date, calculating little but what they need.
    pub fn settle(&mut self, areas: &[Area]) {
        self.settle_by_chain(areas);
        self.adopt_pivots();
    }

    /// Whether every cell is up to date.
    pub fn is_current(&self) -> bool {
        let has_pivots_in_line = self.state.pivots.are_checked || self.model().pivots.is_empty();
        has_pivots_in_line
            && !self.state.is_disturbed
            && self.state.pending.is_empty()
            && self.state.stale.is_empty()
    }

    /// Takes the values saved in the file as right, as Excel does on opening it.
    pub fn trust_saved_values(&mut self) {
        self.pool = Pool::default();
        self.state.stale = CellSet::default();
        self.state.untouched = false;
    }

    /// The values of a sheet as they stand.
    pub fn cells(&self, sheet: SheetId) -> &Cells {
        &self.state.sheets[sheet.index()]
    }

    /// The values of an area as they stand.
    pub fn grid(&self, area: Area) -> Grid<'_> {
        self.state.grid(area)
    }

    /// The formula that a cell holds a copy of.
    pub fn formula(&self, cell: Cell) -> Option<&Arc<Formula>> {
        self.structure.span_at(cell).map(|span| &span.formula)
    }

    /// What the formula in a cell covers; nothing if it is a blocked spill.
    pub fn extent(&self, anchor: Cell) -> Option<Area> {
        self.state.spills.extent(anchor)
    }

    /// The array formulas, spills and data tables of several cells that reach into an area.
    pub fn extents_within(&self, area: Area) -> impl Iterator<Item = Area> {
        self.state.spills.overlapping(area)
    }

    /// The cell whose formula fills this one, among others.
    pub fn anchor_of(&self, cell: Cell) -> Option<Cell> {
        self.state.spills.anchor_of(cell)
    }

    /// The cells whose constant or formula has been set or cleared.
    pub fn edited(&self) -> &CellSet {
        &self.state.history.edited
    }

    /// A settled cell's value as text: a number in the cell's format, and all else as it is.
    pub fn shown(&self, cell: Cell) -> String {
        let model = self.model();
        let value = self.cells(cell.sheet).get(cell.row, cell.col);
        let format = value.as_number().and_then(|_| NumberFormat::parse(model.number_format(cell)));
        let shown = format.and_then(|format| format.format(value, model.settings.date_system).ok());
        shown.unwrap_or_else(|| value.to_string())
    }

    /// Whether a cell of a settled area was given another value, or had a saved value and now has
    /// another.
    pub fn has_changed(&self, area: Area) -> bool {
        self.snapshot().has_changed(area, FirstValue::IsNoChange)
    }

    /// The mark of a cell in a settled area that is not computed or reads one, if there is any.
    pub fn mark(&self, area: Area) -> Option<&Mark> {
        self.state.marks.find(area)
    }

    /// Every settled cell or extent with a mark, in order.
    pub fn marks(&self) -> Vec<(Area, &Mark)> {
        let settled =
            self.state.marks.iter().filter(|(at, _)| !self.state.stale.contains(at.corner()));
        let mut marks: Vec<_> = settled.map(|(area, mark)| (*area, mark)).collect();
        marks.sort_unstable_by_key(|(area, _)| *area);
        marks
    }

    /// The plain formulas that cut an array to one value, if Excel did not save the file.
    pub fn truncated(&self) -> &CellSet {
        &self.state.truncated
    }

    /// Computes a formula as if it were in the cell `at`, first settling what it reads.
    pub fn evaluate(&mut self, formula: &Formula, at: Cell) -> Evaluation {
        let (computed, notes) = self.until_settled(|on| on.run(formula, at));
        let inherited = || Some((*self.mark(notes.tainted?)?.cause).clone());
        Evaluation { values: array_of(computed), cause: notes.cause.clone().or_else(inherited) }
    }

    /// The values that [`Self::evaluate`] gives, if all that the formula reads is settled already.
    pub fn peek(&self, formula: &Formula, at: Cell) -> Option<Arc<Array>> {
        let mut evaluator =
            Evaluator::new(&self.structure, &self.state, &self.watch, ReadMode::Checked);
        let computed = evaluator.run(formula, at);
        evaluator.take_notes().is_none_or(|notes| notes.need.is_none()).then(|| array_of(computed))
    }

    /// For each defined name of that spelling, the sheet that it belongs to unless it is global.
    pub fn scopes_of_name(&self, name: &str) -> Vec<Option<SheetId>> {
        self.structure.catalog.scopes(name)
    }

    /// The areas that a reference, a name or a formula such as `A1#` stands for, seen from `at`.
    pub fn resolve(&mut self, text: &str, at: Cell) -> Vec<Area> {
        let formula = Formula::new(text, at, FormulaKind::Dynamic { rows: 1, cols: 1 });
        if let NodeKind::Area(area) = self.structure.program(&formula).root.kind {
            return vec![area.at(at)];
        }
        let (operand, _) = self.until_settled(|on| on.operand_of(&formula, at));
        Operand::areas(&operand).to_vec()
    }

    fn until_settled<T>(&mut self, work: impl Fn(&mut Evaluator) -> T) -> (T, Notes) {
        let mut needed = Vec::new();
        loop {
            self.settle(&needed);
            let mut evaluator =
                Evaluator::new(&self.structure, &self.state, &self.watch, ReadMode::Checked);
            let result = work(&mut evaluator);
            let notes = *evaluator.take_notes().unwrap_or_default();
            match notes.need {
                Some(area) if !self.watch.has_stopped() => needed = vec![area],
                _ => return (result, notes),
            }
        }
    }
}

pub(crate) fn array_of(computed: Computed) -> Arc<Array> {
    match computed {
        Computed::Value(value) => Arc::new(Array::new(1, vec![value])),
        Computed::Array(array) => array,
    }
}
