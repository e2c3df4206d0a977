//! Changing cells. An edit calculates nothing: it only leaves its readers to be made stale.

use std::sync::{Arc, OnceLock};

use cellwise_base::{Area, Cell, SheetId, Value};

use crate::Book;
use crate::model::{Formula, FormulaKind, Model, NOT_RECOVERED, Sheet, Span};
use crate::pool::Pool;
use crate::program::{Binder, Catalog, Flaw, Mode};

/// An edit that was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("it would change part of the array formula or data table in {0}")]
    PartOfArray(Area),
    #[error("it would change the pivot table in {0}")]
    PartOfPivot(Area),
}

impl Book {
    /// Replaces what an area holds with constants. Positions count from its corner.
    pub fn set_values(
        &mut self,
        area: Area,
        value_at: impl FnMut(usize, usize) -> Value,
    ) -> Result<(), EditError> {
        let followers = Pool::take_followers(self, area);
        self.vacate(area)?;
        self.state.fill(area, value_at);
        if let Some(followers) = followers {
            self.pool = followers.follow(self, area);
        }
        Ok(())
    }

    /// Empties an area, at the cost of what it holds.
    pub fn clear(&mut self, area: Area) -> Result<(), EditError> {
        let is_small = area.size() < 1 << 12;
        let used = if is_small {
            Some(area)
        } else {
            self.used(area.sheet).and_then(|used| used.intersect(area))
        };
        let Some(area) = used else { return Ok(()) };
        self.vacate(area)?;
        self.state.clear(area);
        Ok(())
    }

    /// What Excel makes of a formula typed into the cell `at`: a dynamic one, unless a plain one
    /// would mean the same.
    pub fn compose(&self, typed: &str, at: Cell) -> Result<Arc<Formula>, Flaw> {
        let text = self.stored_spelling(typed, at);
        let text = text.map_err(|error| Flaw::Syntax(error.to_string()))?;
        let mut binder = Binder::new(self.model(), &self.structure.catalog, at);
        let is_plain = binder.formula(&text, Mode::Intersecting).scalar && !binder.intersects;
        let kind =
            if is_plain { FormulaKind::Plain } else { FormulaKind::Dynamic { rows: 1, cols: 1 } };
        binder.flaw.map_or_else(|| Ok(Formula::new(text, at, kind)), Err)
    }

    /// Fills an area with copies of a formula. An array formula goes in the corner of its area.
    pub fn set_formula(&mut self, area: Area, formula: &Arc<Formula>) -> Result<(), EditError> {
        self.vacate(area)?;
        self.state.clear(area);
        let is_fixed = !matches!(formula.kind(), FormulaKind::Plain | FormulaKind::Dynamic { .. });
        if is_fixed {
            self.state.spills.resize(area.corner(), area);
        }
        let holders = if is_fixed { area.corner().into() } else { area };
        let structure = Arc::make_mut(&mut self.structure);
        for col in holders.left..=holders.right {
            let cells = Area { left: col, right: col, ..holders };
            let span = Span { top: cells.top, bottom: cells.bottom, formula: Arc::clone(formula) };
            structure.model.sheets[area.sheet.index()].formulas.set(col, span);
            let program = structure.program(formula);
            let readers = structure.readers.take().and_then(|readers| readers.with(cells, program));
            structure.readers = readers.map(OnceLock::from).unwrap_or_default();
            self.state.slots(cells);
        }
        self.state.make_stale(structure, holders);
        Ok(())
    }

    /// Makes a cell `NOT_RECOVERED()`, which is marked as not computed. If `result` is what the file
    /// had saved for it, it keeps that.
    pub fn freeze_not_computed(&mut self, cell: Cell, result: &Value) -> Result<(), EditError> {
        self.set_formula(cell.into(), &Formula::new(NOT_RECOVERED, cell, FormulaKind::Plain))?;
        if self.model().sheet(cell.sheet).saved.get(cell.row, cell.col) == result {
            self.state.history.frozen.insert(cell.into());
        }
        Ok(())
    }

    /// Adds an empty sheet after the others. No sheet may have that name already.
    pub fn add_sheet(&mut self, name: &str) -> SheetId {
        self.pool = Pool::default();
        let structure = Arc::make_mut(&mut self.structure);
        structure.model.sheets.push(Sheet { name: name.to_owned(), ..Sheet::default() });
        structure.catalog = Catalog::new(&structure.model);
        self.state.sheets.push(Default::default());
        let id = SheetId(structure.model.sheets.len() as u32 - 1);
        self.welcome_sheet(id);
        id
    }

    /// Lets the formulas learn of a new sheet. A library may have written some that name it.
    pub(crate) fn welcome_sheet(&mut self, id: SheetId) {
        let model = self.model();
        let is_named = self.may_name(&model.sheet(id).name, Some(id));
        // A link's names are numbered after the workbook's own, of which a copy adds some.
        if is_named || model.links.iter().any(|link| !link.names.is_empty()) {
            self.relink(|_| {});
        }
        self.tell_of_sheets();
    }

    /// Whether any formula but those of one sheet may refer to a sheet of this name.
    pub(crate) fn may_name(&self, sheet: &str, except: Option<SheetId>) -> bool {
        let model = self.model();
        let sheet = sheet.replace('\'', "''").to_lowercase();
        let names_it = |text: &str| text.contains('!') && text.to_lowercase().contains(&sheet);
        let mut spans = model.spans().filter(|(cells, _)| Some(cells.sheet) != except);
        let mut names =
            model.names.iter().filter(|name| name.scope.is_none() || name.scope != except);
        spans.any(|(_, span)| names_it(span.formula.text()))
            || names.any(|name| names_it(&name.formula))
    }

    /// Makes stale what may depend on the sheets in ways that its references do not show.
    pub(crate) fn tell_of_sheets(&mut self) {
        self.state.is_disturbed = true;
        self.state.pivots.in_line_with.clear();
        self.state.expire_volatile(&self.structure);
    }

    /// Changes styles and number formats, on which no formula's binding depends.
    pub fn restyle(&mut self, change: impl FnOnce(&mut Model)) {
        self.pool = Pool::default();
        change(&mut Arc::make_mut(&mut self.structure).model);
    }

    /// The same for the formats of an area, which formulas such as `CELL` read.
    pub fn reformat(&mut self, area: Area, change: impl FnOnce(&mut Model)) {
        self.restyle(change);
        self.state.is_disturbed = true;
        if self.model().settings.precision_as_displayed {
            self.state.make_stale(&self.structure, area);
        }
    }

    /// Makes stale all that reads an area or waits to spill into it, once rows there are hidden or
    /// shown, or cells merged or parted.
    pub fn disturb(&mut self, area: Area) {
        self.state.pending.push(area);
        self.state.wake_blocked(&self.structure, area);
    }

    /// The smallest area that holds a sheet's values and formulas.
    pub fn used(&self, sheet: SheetId) -> Option<Area> {
        self.snapshot().used(sheet)
    }

    /// Removes the formulas of an area that is about to be written, and the spills that reach it.
    fn vacate(&mut self, area: Area) -> Result<(), EditError> {
        let extents: Vec<_> = self.extents_within(area).collect();
        let is_split = |extent: &&Area| {
            let kind = self.formula(extent.corner()).map(|formula| formula.kind());
            !kind.is_some_and(FormulaKind::is_dynamic) && area.intersect(**extent) != Some(**extent)
        };
        if let Some(&extent) = extents.iter().find(is_split) {
            return Err(EditError::PartOfArray(extent));
        }
        let mut pivots = self.model().pivots.iter();
        if let Some(pivot) = pivots.find(|it| it.cells().any(|own| own.intersect(area).is_some())) {
            return Err(EditError::PartOfPivot(pivot.extent()));
        }
        self.pool = Pool::default();
        self.state.record_edit(&self.structure, area);
        self.state.pending.push(area);
        self.state.wake_blocked(&self.structure, area);
        extents.into_iter().for_each(|extent| self.withdraw(extent));
        if self.structure.spans_within(area).next().is_some() {
            self.remove_formulas(area);
        }
        Ok(())
    }

    /// Takes back the cells of a spill. If its anchor stays, it will spill again or be blocked.
    fn withdraw(&mut self, extent: Area) {
        let anchor = extent.corner();
        self.state.spills.resize(anchor, anchor.into());
        self.state.clear(extent);
        self.state.stale.remove(extent);
        self.state.marks.remove(anchor);
        self.state.pending.push(extent);
        self.state.wake_blocked(&self.structure, extent);
        self.state.make_stale(&self.structure, anchor.into());
    }

    fn remove_formulas(&mut self, area: Area) {
        let structure = Arc::make_mut(&mut self.structure);
        for (cells, span) in structure.spans_within(area) {
            let kind = span.formula.kind();
            for cell in cells.cells() {
                self.state.marks.remove(cell);
                if kind != FormulaKind::Plain {
                    self.state.spills.resize(cell, cell.into());
                    // What it had filled in the file is gone too.
                    self.state.record_edit(structure, kind.area_from(cell));
                }
            }
        }
        structure.model.sheets[area.sheet.index()].formulas.clear(area);
        self.state.stale.remove(area);
        self.state.truncated.remove(area);
    }
}
