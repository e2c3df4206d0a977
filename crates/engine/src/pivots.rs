//! Asking for pivot tables to be refreshed, and telling the model of those that were.

use std::sync::Arc;

use cellwise_base::Area;
use cellwise_base::compare::same_text;
use cellwise_model::pivot::{Pivot, Refresh, SourceKind};
use cellwise_pivot::{CellFormat, Formats, merges};
use foldhash::HashMap;

use crate::Book;
use crate::model::Model;

impl Book {
    /// Has every pivot table refreshed by the next calculation, even if its source is as it was.
    pub fn refresh_pivots(&mut self) {
        self.change_pivots(|pivots| {
            pivots.iter_mut().for_each(|pivot| pivot.refresh = Refresh::Always);
        });
    }

    pub fn add_pivot(&mut self, pivot: Pivot) {
        self.change_pivots(|pivots| pivots.push(pivot));
    }

    fn change_pivots(&mut self, change: impl FnOnce(&mut Vec<Pivot>)) {
        self.pool = Default::default();
        self.amend(|structure| change(&mut structure.model.pivots));
        self.state.pivots.in_line_with.clear();
        self.state.is_disturbed = true;
    }

    /// Notes the tables whose source is a name that has another formula in `new`.
    pub(crate) fn outdate_redefined_pivots(&mut self, new: &Model) {
        for pivot in &new.pivots {
            let SourceKind::Name(name, _) = &pivot.source_kind else { continue };
            let formulas = |model: &Model| {
                let names = model.names.iter().filter(|known| same_text(&known.name, name));
                names.map(|known| known.formula.clone()).collect::<Vec<_>>()
            };
            if formulas(new) != formulas(&self.structure.model) {
                self.state.history.outdated.insert(pivot.area.corner().into());
            }
        }
        self.state.pivots.in_line_with.clear();
        self.state.is_disturbed = true;
    }

    /// All the areas that a pivot table is known to depend on.
    pub(crate) fn pivot_sources<'a>(&'a self, pivot: &'a Pivot) -> impl Iterator<Item = Area> {
        let watched = self.state.pivots.in_line_with.get(&pivot.cache_id);
        watched.unwrap_or(&pivot.sources).iter().copied()
    }

    /// Moves what a pass has made of the tables into the model, and formats their cells.
    pub(crate) fn adopt_pivots(&mut self) {
        if self.state.pivots.newer.is_empty() || self.state.pivots.is_run {
            return;
        }
        let mut newer = Vec::from_iter(std::mem::take(&mut self.state.pivots.newer));
        newer.sort_unstable_by_key(|&(at, _)| at);
        let model = &mut Arc::make_mut(&mut self.structure).model;
        for (at, new) in newer {
            let old = std::mem::replace(&mut model.pivots[at], Arc::unwrap_or_clone(new));
            let new = model.pivots[at].clone();
            let is_drawn = !new.definition().table.rows.lines.is_empty();
            if is_drawn && !std::ptr::eq(old.definition(), new.definition()) {
                format(model, &old, &new);
            }
        }
    }
}

/// Gives the cells of a refreshed table their styles, and takes those of the cells that it has left.
fn format(model: &mut Model, old: &Pivot, new: &Pivot) {
    let Area { sheet, top, left, .. } = new.area;
    let styles = &model.sheet(sheet).styles;
    let style_at = |row: usize, col: usize| styles.get(top + row as u32, left + col as u32);
    let formats = Formats::new(old.definition(), new.definition(), style_at);
    let cells = new.area.cells().zip(formats.cells);
    let pages = new.page_cells().zip(Formats::of_pages(new.definition()));
    let pages = pages.filter_map(|(cells, number_format)| {
        Some((cells?.cells().last()?, CellFormat { number_format, ..CellFormat::default() }))
    });
    let vacated = old.area.cells().filter(|&cell| !new.area.contains(cell)).map(|cell| {
        (
            cell,
            CellFormat { style: Some(styles.inherited(cell.row, cell.col)), ..Default::default() },
        )
    });
    let wanted: Vec<_> = cells.chain(pages).chain(vacated).collect();

    let mut known = HashMap::default();
    for (cell, format) in wanted {
        let present = model.sheet(sheet).styles.get(cell.row, cell.col);
        let format = CellFormat { style: format.style.or(Some(present)), ..format };
        let style = *known.entry(format).or_insert_with(|| style_of(model, format));
        if style != present {
            model.sheets[sheet.index()].restyle().set(cell.row, cell.row, cell.col, style);
        }
    }
    merge_labels(model, old, new);
}

/// Cells that were merged by hand stay so while the lines do.
fn merge_labels(model: &mut Model, old: &Pivot, new: &Pivot) {
    let before = &old.definition().table;
    let after = &new.definition().table;
    if (&before.rows.lines, &before.columns.lines) == (&after.rows.lines, &after.columns.lines) {
        return;
    }
    let is_inside =
        |&merged: &Area| [old.area, new.area].iter().any(|it| it.intersect(merged).is_some());
    let sheet = &mut model.sheets[new.area.sheet.index()];
    if after.options.merges_labels || sheet.merged.iter().any(is_inside) {
        sheet.restyle();
        sheet.merged.retain(|merged| !is_inside(merged));
    }
    if after.options.merges_labels {
        sheet.merged.extend(merges(after, new.area.corner()));
    }
}

fn style_of(model: &mut Model, format: CellFormat) -> u32 {
    let style = format.style.unwrap_or_default();
    let style = format.indent.map_or(style, |indent| model.style_with_indent(style, indent));
    let is_general = model.number_formats.get(style as usize).is_none_or(|code| code == "General");
    match format.number_format {
        Some(code) if is_general => model.style_with_format(style, code),
        _ => style,
    }
}
