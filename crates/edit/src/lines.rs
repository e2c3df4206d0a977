//! Sizing, hiding, grouping and merging rows, columns and cells, and ordering and hiding tabs.

use cellwise_base::{Area, MAX_COLS, MAX_ROWS, SheetId};
use cellwise_model::{Error, Line, Result};
use cellwise_syntax::Axis;

use crate::Editor;
use crate::format::words::{invalid, within};

/// How many groups a row or column can lie in.
const MAX_OUTLINE: u8 = 7;

impl Editor<'_> {
    /// A width of 0 hides, as in Excel, and none gives the sheet's usual one.
    pub(crate) fn set_width(&mut self, reference: &str, width: Option<f64>) -> Result<()> {
        let size = within("width", width, 0.0, 255.0)?.map(|width| match width {
            0.0 => 0.0,
            // Excel stores 256ths of a digit.
            _ => (Line::width_of(width).min(255.0) * 256.0).trunc() / 256.0,
        });
        self.resize(reference, Axis::Columns, size)
    }

    pub(crate) fn set_height(&mut self, reference: &str, height: Option<f64>) -> Result<()> {
        self.resize(reference, Axis::Rows, within("height", height, 0.0, 409.0)?)
    }

    fn resize(&mut self, reference: &str, axis: Axis, size: Option<f64>) -> Result<()> {
        let area = self.writable(reference)?;
        if whole_lines(area) == Some(axis.other()) && area != Area::whole_sheet(area.sheet) {
            let lines = if axis == Axis::Rows { "rows, as in 1:3" } else { "columns, as in A:C" };
            return Err(Error::reference(reference, format!("name {lines}")));
        }
        self.change_lines(area, axis, |line| match size {
            Some(0.0) => Line { hidden: true, ..line },
            _ => Line { size, is_custom: size.is_some(), is_fitted: false, ..line },
        });
        Ok(())
    }

    pub(crate) fn hide(&mut self, reference: &str, hidden: bool) -> Result<()> {
        let model = self.book.model();
        if let Ok(sheet) = self.find_sheet(reference) {
            if hidden && model.tabs().all(|(id, other)| id == sheet || other.hidden) {
                return Err(Error::reference(reference, "a workbook must keep a visible sheet"));
            }
            self.package.hide_tab(model, sheet, hidden)?;
            self.book.restyle(|model| model.sheets[sheet.index()].hidden = hidden);
            return Ok(());
        }
        let (area, axis) = self.lines(reference)?;
        self.change_lines(area, axis, |line| {
            let size = line.size.filter(|&size| size > 0.0);
            Line { hidden, size, is_custom: line.is_custom && size.is_some(), ..line }
        });
        Ok(())
    }

    pub(crate) fn group(&mut self, reference: &str, collapsed: bool) -> Result<()> {
        let (area, axis) = self.lines(reference)?;
        let (first, last) = axis.run(area);
        if self
            .runs(area.sheet, axis)
            .within(first, last)
            .any(|run| run.value.outline >= MAX_OUTLINE)
        {
            return Err(Error::reference(
                reference,
                format!("groups nest at most {MAX_OUTLINE} deep"),
            ));
        }
        self.regroup(area, axis, collapsed.then_some(true), |line| Line {
            outline: line.outline + 1,
            hidden: line.hidden || collapsed,
            ..line
        })
    }

    /// Lines that were folded away are shown again.
    pub(crate) fn ungroup(&mut self, reference: &str) -> Result<()> {
        let (area, axis) = self.lines(reference)?;
        self.regroup(area, axis, Some(false), |line| match line.outline {
            0 => line,
            level => Line { outline: level - 1, hidden: line.hidden && level > 1, ..line },
        })
    }

    /// The line after a group says whether it is `collapsed`.
    fn regroup(
        &mut self,
        area: Area,
        axis: Axis,
        collapsed: Option<bool>,
        change: impl Fn(Line) -> Line,
    ) -> Result<()> {
        let deepest =
            |this: &Self| this.runs(area.sheet, axis).iter().map(|run| run.value.outline).max();
        let (first, last) = axis.run(area);
        let mut changed = self.runs(area.sheet, axis).clone();
        changed.update(first, last, |line| Some(change(line.unwrap_or_default())));
        let level = changed.iter().map(|run| run.value.outline).max();
        if level != deepest(self) {
            self.package.set_outline_level(area.sheet, axis, level.unwrap_or(0))?;
        }
        self.change_lines(area, axis, change);
        if let Some(collapsed) = collapsed.filter(|_| last + 1 < axis.limit()) {
            let next = match axis {
                Axis::Rows => Area { top: last + 1, bottom: last + 1, ..area },
                Axis::Columns => Area { left: last + 1, right: last + 1, ..area },
            };
            self.change_lines(next, axis, |line| Line { collapsed, ..line });
        }
        Ok(())
    }

    fn runs(&self, sheet: SheetId, axis: Axis) -> &cellwise_model::Runs<Line> {
        let styles = &self.book.model().sheet(sheet).styles;
        if axis == Axis::Rows { &styles.rows } else { &styles.columns }
    }

    fn lines(&mut self, reference: &str) -> Result<(Area, Axis)> {
        let area = self.writable(reference)?;
        let problem = "name whole rows or columns, as in 5:7 or C:E";
        Ok((area, whole_lines(area).ok_or_else(|| Error::reference(reference, problem))?))
    }

    pub(crate) fn change_lines(&mut self, area: Area, axis: Axis, change: impl Fn(Line) -> Line) {
        let (first, last) = axis.run(area);
        let changed = |line: Option<Line>| {
            Some(change(line.unwrap_or_default())).filter(|it| *it != Line::default())
        };
        let hides = |line: Line| change(line).hidden != line.hidden;
        let old = || self.runs(area.sheet, axis).within(first, last).map(|run| run.value);
        let affects_totals = axis == Axis::Rows && old().chain([Line::default()]).any(hides);
        self.book.reformat(area, |model| {
            let styles = model.sheets[area.sheet.index()].restyle();
            let lines = if axis == Axis::Rows { &mut styles.rows } else { &mut styles.columns };
            lines.update(first, last, changed);
        });
        if affects_totals {
            self.book.disturb(Area { left: 0, right: MAX_COLS - 1, ..area });
        }
    }

    /// Merges that lie wholly inside become part of the new one.
    pub(crate) fn merge(&mut self, reference: &str) -> Result<()> {
        let area = self.writable(reference)?;
        if area.is_cell() {
            return Err(Error::reference(reference, "it is one cell"));
        }
        self.book.settle(&[area]);
        let model = self.book.model();
        let document = self.book.snapshot();
        let overlaps = |other: Area| other.intersect(area).is_some();
        let mut merged = model.sheet(area.sheet).merged.iter();
        let beside =
            (area.cols() > 1).then(|| Area { left: area.left + 1, bottom: area.top, ..area });
        let below = (area.rows() > 1).then(|| Area { top: area.top + 1, ..area });
        let obstacle = if let Some(table) = model.tables.iter().find(|table| overlaps(table.area)) {
            format!("it reaches into the table {}", table.name)
        } else if let Some(pivot) = model.pivots.iter().find(|pivot| overlaps(pivot.area)) {
            format!("it reaches into the pivot table {}", pivot.name)
        } else if let Some(other) =
            merged.find(|&&it| overlaps(it) && it.intersect(area) != Some(it))
        {
            format!("it covers part of the merged cells {other}")
        } else if let Some(extent) = self.book.extents_within(area).next() {
            format!("it reaches into the array {extent}")
        } else if beside.into_iter().chain(below).any(|rest| document.holds_anything(rest)) {
            "only its top-left cell would be kept; clear the others first".into()
        } else {
            self.change_merges(area, Some(area));
            return Ok(());
        };
        Err(Error::reference(reference, obstacle))
    }

    /// Puts `new` in the place of all the merges that reach into an area.
    pub(crate) fn change_merges(&mut self, area: Area, new: Option<Area>) {
        let mut reach = area;
        self.book.restyle(|model| {
            let sheet = &mut model.sheets[area.sheet.index()];
            let old = sheet.merged.extract_if(.., |old| old.intersect(area).is_some());
            reach = old.fold(area, Area::hull);
            sheet.merged.extend(new);
            sheet.journal.is_restyled = true;
        });
        self.book.disturb(reach);
    }

    pub(crate) fn move_sheet(&mut self, sheet: &str, position: usize) -> Result<()> {
        let id = self.find_sheet(sheet)?;
        let model = self.book.model();
        let mut order: Vec<_> = model.tabs().map(|(id, _)| id).collect();
        if !(1..=order.len()).contains(&position) {
            return Err(invalid(
                "position",
                format_args!("the sheets count from 1 to {}", order.len()),
            ));
        }
        if order[position - 1] == id {
            return Ok(());
        }
        self.package.move_tab(model, id, position - 1)?;
        order.retain(|&other| other != id);
        order.insert(position - 1, id);
        let tabless = (0..model.sheets.len() as u32).map(SheetId).filter(|id| !order.contains(id));
        order.extend(tabless.collect::<Vec<_>>());
        // `Jan:Dec!A1` reads the sheets between two tabs.
        self.book.relink(|model| model.tab_order = order);
        Ok(())
    }
}

/// Whether an area is whole columns or whole rows. A whole sheet counts as its columns.
pub(crate) fn whole_lines(area: Area) -> Option<Axis> {
    if area.rows() == MAX_ROWS as usize {
        Some(Axis::Columns)
    } else {
        (area.cols() == MAX_COLS as usize).then_some(Axis::Rows)
    }
}
