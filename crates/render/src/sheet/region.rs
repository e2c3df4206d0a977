//! A rectangle of cells that is drawn as one: a picture, or a page's body or titles.
//!
//! As in Excel, the line between two cells takes the first pixel of the second, so a region is
//! one pixel wider and taller than its cells.

use std::sync::Arc;

use cellwise_base::{Area, Cell};
use cellwise_model::style::Fill;
use cellwise_model::style::Pattern::{DarkGray, Gray125, Gray0625, LightGray, MediumGray};
use foldhash::HashMap;

use super::conditional::{Rule, Visuals};
use super::edges::Edges;
use super::look::LayerKey;
use super::{Bounds, Look, Sheet};
use crate::drawing::Artist;
use crate::geometry::{Path, Rect};
use crate::scene::{Item, Paint, Rgba};

pub struct Region<'a> {
    pub sheet: &'a Sheet<'a>,
    pub area: Area,
    /// Those that are not hidden.
    pub rows: Vec<u32>,
    pub cols: Vec<u32>,
    /// Row by row.
    slots: Vec<Slot<'a>>,
    /// For each row, how far its deepest font reaches below the baseline.
    descents: Vec<f32>,
}

/// How one cell shows.
#[derive(Clone)]
pub struct Slot<'a> {
    pub look: Arc<Look>,
    pub visuals: Visuals<'a>,
    pub merge: Option<Area>,
}

/// Finds how cells look, and makes each mixture of styles once.
struct Stylist<'a> {
    sheet: &'a Sheet<'a>,
    rules: Vec<(Area, &'a Rule<'a>)>,
    mixed: HashMap<(u32, Vec<LayerKey>), Arc<Look>>,
}

impl<'a> Stylist<'a> {
    fn new(sheet: &'a Sheet<'a>, area: Area) -> Self {
        Self { sheet, rules: sheet.rules_within(area), mixed: HashMap::default() }
    }

    fn slot(&mut self, cell: Cell) -> Slot<'a> {
        let Sheet { renderer, tables, .. } = self.sheet;
        let style = self.sheet.styles().get(cell.row, cell.col);
        let mut layers = Vec::new();
        for table in tables.iter().filter(|table| table.area.contains(cell)) {
            table.apply(cell, &mut layers);
        }
        let visuals = self.sheet.apply_rules(&self.rules, cell, &mut layers);
        let look = if layers.is_empty() {
            renderer.look(style)
        } else {
            let known = self.mixed.entry((style, layers.iter().map(|layer| layer.key()).collect()));
            known.or_insert_with(|| {
                Arc::new(Look::layered(renderer, renderer.styles.get(style), &layers))
            })
        };
        Slot { look: look.clone(), visuals, merge: None }
    }
}

impl<'a> Region<'a> {
    /// The sheet has measured the area.
    pub fn new(sheet: &'a Sheet<'a>, area: Area) -> Self {
        let rows: Vec<_> = sheet.rows.visible(area.top..=area.bottom).collect();
        let cols: Vec<_> = sheet.columns.visible(area.left..=area.right).collect();
        let mut stylist = Stylist::new(sheet, area);
        let cells = rows.iter().flat_map(|&row| cols.iter().map(move |&col| sheet.cell(row, col)));
        let mut slots: Vec<_> = cells.map(|cell| stylist.slot(cell)).collect();
        let span = |lines: &[u32], first, last| {
            lines.partition_point(|&it| it < first)..lines.partition_point(|&it| it <= last)
        };
        for &(merge, ()) in sheet.merges.within(area) {
            for y in span(&rows, merge.top, merge.bottom) {
                for x in span(&cols, merge.left, merge.right) {
                    slots[y * cols.len() + x].merge = Some(merge);
                }
            }
        }
        let descent = |slot: &Slot| sheet.metrics.setter.extent(&slot.look.font).1;
        let deepest = |row: &[Slot]| {
            row.iter()
                .filter(|slot| slot.merge.is_none_or(|merge| merge.rows() == 1))
                .map(descent)
                .fold(0.0, f32::max)
        };
        let descents = slots.chunks(cols.len().max(1)).map(deepest).collect();
        Self { sheet, area, rows, cols, slots, descents }
    }

    pub(super) fn descent_of(&self, row: u32) -> f32 {
        self.rows.binary_search(&row).map_or(0.0, |y| self.descents[y])
    }

    /// By its place among the rows and columns that show.
    pub fn slot(&self, y: usize, x: usize) -> &Slot<'a> {
        &self.slots[y * self.cols.len() + x]
    }

    /// Any cell of the sheet.
    pub fn slot_of(&self, cell: Cell) -> Slot<'a> {
        match (self.rows.binary_search(&cell.row), self.cols.binary_search(&cell.col)) {
            (Ok(y), Ok(x)) => self.slot(y, x).clone(),
            _ => {
                let merge = self.sheet.merges.within(cell.into()).next().map(|&(merge, ())| merge);
                Slot { merge, ..Stylist::new(self.sheet, cell.into()).slot(cell) }
            }
        }
    }

    /// The cells that start at a place: one cell, or a merge if this is the first of it that shows.
    pub fn block(&self, y: usize, x: usize) -> Option<(Area, std::borrow::Cow<'_, Slot<'a>>)> {
        use std::borrow::Cow;
        let slot = self.slot(y, x);
        let Some(merge) = slot.merge else {
            return Some((self.sheet.cell(self.rows[y], self.cols[x]).into(), Cow::Borrowed(slot)));
        };
        let is_first =
            (y == 0 || self.rows[y - 1] < merge.top) && (x == 0 || self.cols[x - 1] < merge.left);
        is_first.then(|| {
            (merge, Cow::Owned(Slot { merge: Some(merge), ..self.slot_of(merge.corner()) }))
        })
    }

    pub fn width(&self) -> f32 {
        self.sheet.columns.extent(self.area.left, self.area.right)
    }

    pub fn height(&self) -> f32 {
        self.sheet.rows.extent(self.area.top, self.area.bottom)
    }

    /// Where something lies, from the region's top left corner.
    pub fn place(&self, Bounds { x, y, width, height }: Bounds) -> Rect {
        let left = (x - self.sheet.columns.start(self.area.left)) as f32;
        let top = (y - self.sheet.rows.start(self.area.top)) as f32;
        let left = if self.sheet.is_right_to_left() { self.width() - left - width } else { left };
        Rect::sized(left, top, width, height)
    }

    pub fn rect(&self, area: Area) -> Rect {
        let Sheet { rows, columns, .. } = self.sheet;
        let (width, height) =
            (columns.extent(area.left, area.right), rows.extent(area.top, area.bottom));
        self.place(Bounds { x: columns.start(area.left), y: rows.start(area.top), width, height })
    }

    /// The colour or pattern of a cell.
    pub fn paint(&self, slot: &Slot, rect: Rect) -> Option<Paint> {
        let metrics = &self.sheet.metrics;
        if metrics.is_printed && self.sheet.subject.features.page.black_and_white {
            return None;
        }
        let fill = &slot.look.style.fill;
        let is_gray = matches!(
            fill,
            Fill::Pattern { pattern: DarkGray | MediumGray | LightGray | Gray125 | Gray0625, .. }
        );
        match slot
            .visuals
            .fill
            .map(Paint::Solid)
            .or_else(|| self.sheet.renderer.cell_paint(fill, rect, metrics.pixel))
        {
            // A printer's dots are too fine to see.
            Some(Paint::Hatch(hatch)) if metrics.is_printed && is_gray => {
                Some(Paint::Solid(hatch.average()))
            }
            paint => paint,
        }
    }

    /// All that shows in it, with gridlines if they have a colour.
    pub fn draw(&self, gridlines: Option<Rgba>) -> Vec<Item> {
        let pixel = self.sheet.metrics.pixel;
        let mut edges = Edges::new(self, gridlines);
        let mut fills = self.background();
        let [mut marks, mut text] = [const { Vec::new() }; 2];
        for y in 0..self.rows.len() {
            self.draw_overflow(y, false, &mut edges, &mut text);
            for x in 0..self.cols.len() {
                let Some((area, slot)) = self.block(y, x) else { continue };
                let rect = self.rect(area);
                if slot.visuals.fill.is_some() || slot.look.style.fill != Fill::None {
                    self.draw_fill(&slot, rect, &mut fills);
                }
                self.draw_marks(area.corner(), &slot, rect, &mut marks);
                self.draw_text(area, &slot, &mut edges, &mut text);
            }
            self.draw_overflow(y, true, &mut edges, &mut text);
        }
        let whole = Rect::sized(0.0, 0.0, self.width() + pixel, self.height() + pixel);
        fills.append(&mut marks);
        let mut items = vec![Item::Clip(whole, fills)];
        edges.draw(&mut items);
        self.draw_buttons(&mut text);
        let links = self
            .sheet
            .links
            .within(self.area)
            .map(|(area, link)| (self.rect(self.merge_of(*area)), link));
        text.extend(
            links
                .filter(|(rect, _)| !rect.is_empty())
                .map(|(rect, link)| Item::Link(rect, link.clone())),
        );
        self.draw_objects(&mut text);
        items.push(Item::Clip(whole, text));
        items
    }

    fn merge_of(&self, area: Area) -> Area {
        self.sheet.merges.within(area).fold(area, |whole, (merge, ())| whole.hull(*merge))
    }

    fn draw_fill(&self, slot: &Slot, rect: Rect, out: &mut Vec<Item>) {
        let metrics = &self.sheet.metrics;
        // A fill covers the gridlines around it. On paper that would show, so it takes half of each.
        let margin = if metrics.is_printed { 0.4 * metrics.pixel } else { 0.0 };
        let rect =
            Rect { right: rect.right + metrics.pixel, bottom: rect.bottom + metrics.pixel, ..rect }
                .inset(margin, margin);
        match (self.paint(slot, rect), out.last_mut()) {
            (Some(Paint::Solid(color)), Some(Item::Rect(last, same)))
                if color == *same
                    && (last.top, last.bottom) == (rect.top, rect.bottom)
                    && !last.intersect(rect).is_empty() =>
            {
                *last = last.hull(rect);
            }
            (Some(Paint::Solid(color)), _) => out.push(Item::Rect(rect, color)),
            (Some(paint), _) => out.push(Item::Fill(Path::rect(rect), paint)),
            (None, _) => {}
        }
    }

    pub fn draw_objects(&self, out: &mut Vec<Item>) {
        for &(cells, at) in self.sheet.objects.within(self.area) {
            let anchored = &self.sheet.subject.drawings.objects[at];
            let artist = Artist {
                renderer: self.sheet.renderer,
                place: format!("{}!{}", self.sheet.name(), cells.corner()),
            };
            artist.draw(&anchored.object, self.place(self.sheet.bounds(anchored.anchor)), out);
        }
    }
}
