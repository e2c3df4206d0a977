//! How much of a sheet has anything to show.

use cellwise_base::{Area, MAX_COLS, MAX_ROWS};
use cellwise_model::SheetKind;
use cellwise_model::drawing::Object;

use super::{Content, Sheet};

impl Sheet<'_> {
    /// The drawing that fills a chart sheet.
    pub fn only_object(&self) -> Option<&Object> {
        let is_chart_sheet =
            self.renderer.book.model().sheet(self.subject.sheet).kind == SheetKind::Other;
        self.subject
            .drawings
            .objects
            .first()
            .filter(|_| is_chart_sheet)
            .map(|anchored| &anchored.object)
    }

    /// Places the drawings, and measures some areas. With none, that is all that shows, from `A1`.
    /// An area that runs to the sheet's edge ends where that does.
    pub fn lay_out(&mut self, areas: &[Area]) -> Vec<Area> {
        let is_open_below = |area: &Area| area.bottom + 1 == MAX_ROWS;
        let is_open_right = |area: &Area| area.right + 1 == MAX_COLS;
        let is_open = |area: &Area| is_open_below(area) || is_open_right(area);
        self.inked = self.place_objects();
        if areas.is_empty() || areas.iter().any(is_open) {
            self.inked.append(&mut self.inked_cells());
        }
        let used = self.inked.iter().copied().reduce(Area::hull).map(|used| Area {
            top: 0,
            left: 0,
            ..used
        });
        let (last_row, last_col) = used.map_or((0, 0), |used| (used.bottom, used.right));
        let closed = |&area: &Area| Area {
            bottom: if is_open_below(&area) { last_row.max(area.top) } else { area.bottom },
            right: if is_open_right(&area) { last_col.max(area.left) } else { area.right },
            ..area
        };
        let areas: Vec<_> = if areas.is_empty() {
            used.into_iter().collect()
        } else {
            areas.iter().map(closed).collect()
        };
        areas.iter().for_each(|&area| self.measure_area(area));
        areas
    }

    /// The last row in which some columns show anything, once the whole sheet is laid out.
    pub fn last_inked_row(&self, left: u32, right: u32) -> Option<u32> {
        self.inked
            .iter()
            .filter(|area| area.left <= right && left <= area.right)
            .map(|area| area.bottom)
            .max()
    }

    /// Areas that include, for each column, its last cell with a value, a fill, a border or a
    /// sparkline, or that text runs into.
    fn inked_cells(&self) -> Vec<Area> {
        let whole = Area::whole_sheet(self.subject.sheet);
        let styled = (0..).zip(self.styles().cells()).filter_map(|(col, runs)| {
            let last = runs.iter().rev().find(|run| self.renderer.look(run.value).has_ink())?;
            Some(Area::from(self.cell(last.last, col)))
        });
        let sparklines = self
            .subject
            .drawings
            .sparklines
            .iter()
            .flat_map(|group| &group.cells)
            .map(|&(cell, _)| cell.into());
        let merges = self
            .merges
            .within(whole)
            .map(|&(merge, ())| merge)
            .filter(|merge| !self.value(merge.corner()).is_blank());
        let mut all: Vec<_> = styled
            .chain(sparklines)
            .chain(merges)
            .chain(self.tables.iter().map(|table| table.area))
            .collect();
        (0..self.cells().columns().len() as u32).for_each(|col| self.add_values(col, &mut all));
        all
    }

    /// Adds a column's last value, and each text above it that runs further than those below.
    fn add_values(&self, col: u32, all: &mut Vec<Area>) {
        let metrics = &self.metrics;
        let width = metrics.column_width(self.styles(), col);
        let runs = self.cells().columns()[col as usize].runs(0, MAX_ROWS - 1).rev();
        let values =
            runs.flat_map(|(first, values)| (first..first + values.len() as u32).zip(values).rev());
        let mut values = values.filter(|(_, value)| !value.is_blank()).peekable();
        all.extend(values.peek().map(|&(row, _)| Area::from(self.cell(row, col))));
        // From the start of this column to the end of `last`.
        let mut span = width;
        let mut last = col;
        for (row, value) in values.filter(|&(row, value)| {
            width > 0.0 && value.as_text().is_some() && self.is_free(row, col + 1)
        }) {
            let look = self.renderer.look(self.styles().get(row, col));
            let may_reach =
                value.as_text().is_some_and(|text| text.len() as f32 * look.font.size > span);
            if !may_reach || !look.overflows() || self.styles().row(row).hidden {
                continue;
            }
            let Some(content) = Content::new(self.renderer, metrics, value, look) else { continue };
            let own = content.width(metrics) + look.indent(metrics) + metrics.padding(&look.font);
            let reach = width + (own - width) * (1.0 - look.across(value));
            if span >= reach || !(col + 1..=last).all(|next| self.is_free(row, next)) {
                continue;
            }
            while span < reach && self.is_free(row, last + 1) {
                last += 1;
                span += metrics.column_width(self.styles(), last);
            }
            all.push(Area { right: last, ..self.cell(row, col).into() });
        }
    }

    /// Whether text may run into a cell.
    pub fn is_free(&self, row: u32, col: u32) -> bool {
        let cell = self.cell(row, col);
        col < MAX_COLS
            && self.value(cell).is_blank()
            && self.merges.within(cell.into()).next().is_none()
    }
}
