//! Putting a refreshed pivot table in its cells.

use cellwise_base::{Area, Cause, Cell, CellError, Value};
use cellwise_model::pivot::{Pivot, Staleness};
use cellwise_model::wording::some_of;
use cellwise_pivot::{Drawing, Failure};

use super::refresh::Refreshed;
use crate::pass::Pass;
use crate::state::Mark;

/// The relative difference below which a refresh on opening has not changed a number.
const TOLERANCE: f64 = 1e-9;

impl Pass<'_> {
    pub(super) fn shows_already(&self, at: usize, table: &Refreshed) -> bool {
        let (pivot, Ok(drawing)) = (self.pivot(at), &table.drawing) else { return false };
        let is_same = |area: Area, values: &[Value]| {
            let mut pairs = self.state.grid(area).values().zip(values);
            pairs.all(|(old, new)| {
                old.is_close(new, TOLERANCE) || (new.is_blank() && old.as_text() == Some(""))
            })
        };
        let mut pages = pivot.page_cells().zip(&drawing.pages);
        (pivot.area.rows(), pivot.area.cols()) == (drawing.height, drawing.width)
            && is_same(pivot.area, &drawing.cells)
            && pages.all(|(cells, values)| cells.is_none_or(|cells| is_same(cells, values)))
    }

    /// `mark` is what the table inherits from its source. If it has no room it shows `#SPILL!`, and
    /// no old total.
    pub(super) fn draw(&mut self, at: usize, table: Refreshed, mut mark: Option<Mark>) {
        let Refreshed { mut definition, drawing } = table;
        let mut pivot = self.pivot(at).clone();
        let corner = pivot.area.corner();
        let placed = drawing.map_err(|failure| failure.to_string()).and_then(|drawing| {
            let area = Area::sized(corner, drawing.height, drawing.width);
            let area = area.ok_or_else(|| Failure::TooLarge.to_string())?;
            self.check_room(at, area).map(|()| (drawing, area))
        });
        match placed {
            Ok((drawing, area)) => {
                self.write_drawing(&pivot, area, &drawing);
                pivot.area = area;
            }
            Err(reason) => {
                definition.table.rows.lines.clear();
                definition.table.columns.lines.clear();
                self.write(pivot.area, |cell| {
                    Some(if cell == corner { CellError::Spill.into() } else { Value::Blank })
                });
                // Any edit may make room.
                self.state.pivots.in_line_with.remove(&pivot.cache_id);
                let cause = Cause::BrokenPivot(pivot.name.clone(), reason).into();
                mark = Some(Mark { cause, inherited: false, kept: false });
            }
        }
        // Its cells no longer follow from the file's, whatever becomes of the source.
        self.state.history.outdated.insert(corner.into());
        pivot.refreshed = Some(definition.into());
        self.state.pivots.newer.insert(at, pivot.into());
        let staleness = mark.as_ref().map(|_| Staleness::Outdated);
        self.set_mark(at, mark, staleness);
    }

    fn write_drawing(&mut self, old: &Pivot, area: Area, drawing: &Drawing) {
        self.write(old.area, |cell| (!area.contains(cell)).then_some(Value::Blank));
        self.write(area, |cell| {
            let (row, col) = ((cell.row - area.top) as usize, (cell.col - area.left) as usize);
            Some(drawing.cells[row * drawing.width + col].clone())
        });
        for (cells, values) in old.page_cells().zip(&drawing.pages) {
            let Some(cells) = cells else { continue };
            self.write(cells, |cell| Some(values[(cell.col - cells.left) as usize].clone()));
        }
    }

    /// Fails, naming them, if a table would grow over cells that hold anything.
    fn check_room(&self, at: usize, wanted: Area) -> Result<(), String> {
        let model = &self.structure.model;
        let own = self.pivot(at).area;
        let pivots = self.state.pivots.all(model).enumerate().filter(|(other, _)| *other != at);
        let merged = model.sheet(own.sheet).merged.iter().copied();
        let labels =
            if self.pivot(at).saved.table.options.merges_labels { own.hull(wanted) } else { own };
        let merged = merged.filter(|&merged| labels.intersect(merged) != Some(merged));
        let solids = (pivots.flat_map(|(_, pivot)| pivot.cells()))
            .chain(model.tables.iter().map(|table| table.area))
            .chain(merged)
            .chain(self.state.spills.overlapping(wanted))
            .chain(self.structure.spans_within(wanted).map(|(cells, _)| cells));
        let mut taken: Vec<_> = solids.filter_map(|area| area.intersect(wanted)).collect();
        let filled = self.state.sheets[own.sheet.index()].filled(wanted);
        let filled = filled.filter(|(.., value)| value.as_text() != Some(""));
        let constants: Vec<_> = (filled.map(|(row, col, _)| Cell::new(own.sheet, row, col)))
            .filter(|&cell| !own.contains(cell) && !taken.iter().any(|area| area.contains(cell)))
            .collect();
        taken.extend(constants.into_iter().map(Area::from));
        taken.sort_unstable();
        match taken.is_empty() {
            true => Ok(()),
            false => Err(format!("as {wanted} it would cover {}", some_of(&taken))),
        }
    }

    /// Gives the constants of an area new values, as an edit would. Only what changes is told.
    fn write(&mut self, area: Area, value_at: impl Fn(Cell) -> Option<Value>) {
        let structure = self.structure;
        let mut changed: Option<Area> = None;
        for col in area.left..=area.right {
            for cell in (Area { left: col, right: col, ..area }).cells() {
                let Some(value) = value_at(cell).filter(|new| new != self.state.get(cell)) else {
                    continue;
                };
                if structure.span_at(cell).is_none() && self.state.spills.anchor_of(cell).is_none()
                {
                    self.state.record_edit(structure, cell.into());
                    self.state.set(cell, value);
                    changed = Some(changed.map_or(cell.into(), |area| area.hull(cell.into())));
                }
            }
        }
        if let Some(changed) = changed {
            self.state.pending.push(changed);
            self.state.wake_blocked(structure, changed);
        }
    }
}
