//! The table of values below a plot.

use cellwise_model::drawing::DataTable;

use super::Canvas;
use super::axis::draw_strokes;
use super::data::{Group, Plotted};
use super::legend::Key;
use crate::font::Font;
use crate::geometry::{Rect, point};
use crate::scene::Item;

const PADDING: f32 = 3.0;
/// Between the table and any labels above it.
pub const GAP: f32 = 4.0;

pub struct Table<'a> {
    canvas: &'a Canvas<'a>,
    design: &'a DataTable,
    rows: Vec<(Key, &'a Plotted<'a>)>,
    font: Font,
    key_width: f32,
    row_height: f32,
}

impl<'a> Table<'a> {
    pub fn new(canvas: &'a Canvas<'a>, design: &'a DataTable, groups: &[&'a Group<'a>]) -> Self {
        let font = canvas.font(&design.text);
        let row = |&group: &&'a Group<'a>| {
            group.series.iter().map(move |series| (Key::new(canvas, group, series, None), series))
        };
        let rows: Vec<_> = groups.iter().flat_map(row).collect();
        let key_width = rows
            .iter()
            .filter(|_| design.shows_keys)
            .map(|(key, _)| key.width(&font))
            .fold(0.0, f32::max);
        Self {
            canvas,
            design,
            rows,
            key_width,
            row_height: canvas.line_height(&font) + PADDING,
            font,
        }
    }

    pub fn bounds(&self, plot: Rect) -> Rect {
        let names = self
            .rows
            .iter()
            .map(|(_, series)| self.canvas.setter.width(&series.name, &self.font))
            .fold(0.0, f32::max);
        let bottom = plot.bottom + (self.rows.len() + 1) as f32 * self.row_height;
        Rect {
            left: plot.left - names - self.key_width - 3.0 * PADDING,
            top: plot.bottom,
            bottom,
            ..plot
        }
    }

    pub fn draw(&self, plot: Rect, out: &mut Vec<Item>) {
        let whole = self.bounds(plot);
        let categories = &self.rows[0].1.categories;
        let width = plot.width() / categories.len().max(1) as f32;
        let cell = |row: usize, col: usize| {
            Rect::sized(
                plot.left + col as f32 * width,
                whole.top + row as f32 * self.row_height,
                width,
                self.row_height,
            )
        };
        let mut write = |text: &str, rect: Rect, across| {
            let mut items = Vec::new();
            self.canvas.setter.label(text, &self.font).draw(rect, across, 0.5, &mut items);
            out.push(Item::Clip(rect, items));
        };
        categories.iter().enumerate().for_each(|(col, name)| write(name, cell(0, col), 0.5));
        for (row, (_, series)) in (1..).zip(&self.rows) {
            write(
                &series.name,
                Rect {
                    left: whole.left + self.key_width + 2.0 * PADDING,
                    right: plot.left,
                    ..cell(row, 0)
                },
                0.0,
            );
            for (col, value) in
                series.values.iter().enumerate().filter_map(|(col, value)| Some((col, (*value)?)))
            {
                write(
                    &self.canvas.format(value, series.series.values.format.as_deref()),
                    cell(row, col),
                    0.5,
                );
            }
        }
        for (row, (key, _)) in (1..).zip(&self.rows).filter(|_| self.design.shows_keys) {
            key.draw(
                point(whole.left + PADDING + self.key_width / 2.0, cell(row, 0).center().y),
                self.key_width,
                &self.font,
                out,
            );
        }
        let level = (1..=self.rows.len() + 1)
            .map(|row| [whole.left, whole.right].map(|x| point(x, cell(row, 0).top)));
        let upright = (0..=categories.len())
            .map(|col| [whole.top, whole.bottom].map(|y| point(cell(0, col).left, y)));
        let first = [cell(1, 0).top, whole.bottom].map(|y| point(whole.left, y));
        draw_strokes(
            level.chain(upright).chain([first]),
            &self.design.line.or(&self.canvas.gray_line()),
            out,
        );
    }
}
