//! The labels of points.

use cellwise_model::drawing::{DataLabel, LabelPosition, Layout};

use super::Canvas;
use super::data::{Group, Plotted, number_at};
use super::legend::{GAP, Key};
use crate::drawing::draw_styled;
use crate::geometry::{Path, Point, Rect};
use crate::scene::Item;
use crate::text::Block;

/// Around a label's text.
const PADDING: (f32, f32) = (3.0, 1.5);

pub struct Label<'a> {
    canvas: &'a Canvas<'a>,
    design: &'a DataLabel,
    block: Block,
    key: Option<Key>,
    pub position: Option<LabelPosition>,
}

impl<'a> Label<'a> {
    /// The label of a point, if it has one. `share` is that of a slice in its pie.
    pub fn new(
        canvas: &'a Canvas<'a>,
        group: &Group,
        series: &'a Plotted,
        at: usize,
        share: Option<f64>,
    ) -> Option<Self> {
        let design = series.series.label_of(at)?;
        let value = (*series.values.get(at)?)?;
        let own = design.format.as_deref();
        let shows_percent = design.shows_percent && share.is_some();
        let value_format = own.filter(|code| !(shows_percent && code.contains('%'))).or(series
            .series
            .values
            .format
            .as_deref());
        let field = |name: &str| {
            Some(match name {
                "CELLRANGE" => {
                    let cells = &series.series.label_texts;
                    let format =
                        canvas.renderer.number_format(cells.format.as_deref().unwrap_or("General"));
                    canvas.renderer.formatted(cells.values.get(at)?, &format)
                }
                "SERIESNAME" => series.name.clone(),
                "CATEGORYNAME" | "XVALUE" => series.categories.get(at)?.clone(),
                "VALUE" | "YVALUE" => canvas.format(value, value_format),
                "PERCENTAGE" => {
                    canvas.format(share?, own.filter(|code| code.contains('%')).or(Some("0%")))
                }
                "BUBBLESIZE" if !series.series.sizes.values.is_empty() => canvas.format(
                    number_at(&series.series.sizes, at),
                    series.series.sizes.format.as_deref(),
                ),
                _ => return None,
            })
        };
        let font = canvas.font(&design.text.style);
        let room = (canvas.frame.width() / 5.0).max(7.0 * font.size);
        let block = if let Some(text) = design.source.values.first() {
            canvas.wrapped(&text.to_string(), &font, room)
        } else if design.text.has_text() {
            let mut body = design.text.clone();
            for run in body.paragraphs.iter_mut().flat_map(|paragraph| &mut paragraph.runs) {
                if let Some(text) = run.field.as_deref().and_then(field) {
                    run.text = text;
                }
            }
            canvas.rich(&body, &design.text.style, 2.0 * room)
        } else {
            let parts = [
                (design.shows_cell, "CELLRANGE"),
                (design.shows_series, "SERIESNAME"),
                (design.shows_category, "CATEGORYNAME"),
                (design.shows_value, "VALUE"),
                (shows_percent, "PERCENTAGE"),
                (design.shows_size, "BUBBLESIZE"),
            ];
            let parts: Vec<_> = parts
                .into_iter()
                .filter(|&(is_shown, _)| is_shown)
                .filter_map(|(_, name)| field(name))
                .collect();
            let automatic = if shows_percent && !design.shows_value { "\n" } else { ", " };
            canvas.wrapped(
                &parts.join(design.separator.as_deref().unwrap_or(automatic)),
                &font,
                room,
            )
        };
        let key = design.shows_key.then(|| Key::new(canvas, group, series, Some(at)));
        (block.width() > 0.0).then_some(Self { key, ..Self::of(canvas, design, block) })
    }

    pub fn of(canvas: &'a Canvas<'a>, design: &'a DataLabel, block: Block) -> Self {
        Self { canvas, design, block, key: None, position: design.position }
    }

    pub fn was_dragged(&self) -> bool {
        self.design.layout.x.is_some()
    }

    pub fn size(&self) -> (f32, f32) {
        let (width, height) = self.block.turned_size(self.design.text.rotation.unwrap_or(0.0));
        (self.key_room() + width + 2.0 * PADDING.0, height + 2.0 * PADDING.1)
    }

    fn key_room(&self) -> f32 {
        let font = || self.canvas.font(&self.design.text.style);
        self.key.as_ref().map_or(0.0, |key| key.width(&font()) + GAP)
    }

    /// Its box if it touches a point, and lies from there in a direction of length 1 or 0.
    pub fn bounds(&self, anchor: Point, dx: f32, dy: f32) -> Rect {
        let (width, height) = self.size();
        let rect = Rect::around(
            anchor.offset(dx * (width / 2.0 + 1.0), dy * (height / 2.0 + 1.0)),
            width,
            height,
        );
        let rect =
            self.canvas.placed(Layout { width: None, height: None, ..self.design.layout }, rect);
        let frame = self.canvas.frame;
        let inwards = |before: f32, after: f32| before.max(0.0) + after.min(0.0);
        rect.offset(
            inwards(frame.left - rect.left, frame.right - rect.right),
            inwards(frame.top - rect.top, frame.bottom - rect.bottom),
        )
    }

    pub fn draw(self, anchor: Point, dx: f32, dy: f32, out: &mut Vec<Item>) {
        let rect = self.bounds(anchor, dx, dy);
        self.draw_in(rect, out);
    }

    pub fn draw_in(self, rect: Rect, out: &mut Vec<Item>) {
        draw_styled(Path::rect(rect), &self.design.style, out);
        if let Some(key) = &self.key {
            let font = self.canvas.font(&self.design.text.style);
            let width = key.width(&font);
            key.draw(rect.at(0.0, 0.5).offset(PADDING.0 + width / 2.0, 0.0), width, &font, out);
        }
        let center = rect.center().offset(self.key_room() / 2.0, 0.0);
        self.block.draw_turned(center, self.design.text.rotation.unwrap_or(0.0), 0.5, out);
    }
}
