//! What is drawn in a cell besides its text: diagonals, bars, icons, sparklines and buttons.

use cellwise_base::{Cell, Value};

use super::conditional::Bar;
use super::{Look, Region, Slot, icons};
use crate::drawing::linear_gradient;
use crate::geometry::{Path, Rect};
use crate::scene::{Item, Paint, Rgba, Stroke};

impl Region<'_> {
    pub fn icon_size(&self, look: &Look) -> f32 {
        look.font.size * 12.0 / 11.0
    }

    pub fn draw_marks(&self, cell: Cell, slot: &Slot, rect: Rect, out: &mut Vec<Item>) {
        let look = &*slot.look;
        let pixel = self.sheet.metrics.pixel;
        let inside = Rect { left: rect.left + pixel, top: rect.top + pixel, ..rect };
        self.draw_cell_picture(cell, inside, out);
        if let Some(bar) = slot.visuals.bar {
            self.draw_bar(bar, inside, out);
        }
        if let Some(side) = look.diagonal {
            let rect = rect.offset(pixel / 2.0, pixel / 2.0);
            let border = look.style.border;
            for (_, start) in [(border.diagonal_down, 0.0), (border.diagonal_up, 1.0)]
                .into_iter()
                .filter(|it| it.0)
            {
                out.push(Item::Stroke(
                    Path::line(rect.at(0.0, start), rect.at(1.0, 1.0 - start)),
                    side.stroke(pixel),
                ));
            }
        }
        let square = |size: f32, across: f32| {
            let size = size.min(inside.height() - pixel);
            Rect::around(
                inside.inset(size / 2.0 + pixel, size / 2.0 + pixel).at(across, look.down()),
                size,
                size,
            )
        };
        if let Some(icon) = slot.visuals.icon {
            let across = if slot.visuals.hides_value { look.across(&Value::Blank) } else { 0.0 };
            icons::draw(icon, square(self.icon_size(look), across), out);
        }
        if look.style.checkbox
            && let value @ Value::Bool(is_ticked) = self.sheet.value(cell)
        {
            icons::checkbox(
                *is_ticked,
                square(0.9 * look.font.size, look.across(value)),
                look.font.color,
                out,
            );
        }
        if !self.sheet.subject.drawings.sparklines.is_empty() {
            for (_, sparkline) in self.sheet.sparklines.within(cell.into()) {
                sparkline.draw(self.sheet.renderer, inside, out);
            }
        }
    }

    fn draw_bar(
        &self,
        Bar { design, axis, end, is_negative }: Bar,
        inside: Rect,
        out: &mut Vec<Item>,
    ) {
        let renderer = self.sheet.renderer;
        let pixel = self.sheet.metrics.pixel;
        let room = inside.inset(pixel, pixel);
        let is_mirrored = design.right_to_left != self.sheet.is_right_to_left();
        let at = |share: f32, down| room.at(if is_mirrored { 1.0 - share } else { share }, down);
        let rect = Rect::between(at(axis, 0.0), at(end, 1.0));
        let color =
            renderer.ink(design.negative_color.filter(|_| is_negative).unwrap_or(design.color));
        if !rect.is_empty() {
            let degrees = if (end < axis) == is_mirrored { 0.0 } else { 180.0 };
            let faded = || {
                linear_gradient(
                    rect,
                    degrees,
                    vec![(0.0, color), (1.0, color.mix(Rgba::WHITE, 0.92))],
                )
            };
            out.push(if design.gradient {
                Item::Fill(Path::rect(rect), Paint::Gradient(faded()))
            } else {
                Item::Rect(rect, color)
            });
            let border = design
                .border
                .map(|border| design.negative_border.filter(|_| is_negative).unwrap_or(border));
            let outline = Path::rect(rect.inset(pixel / 2.0, pixel / 2.0));
            out.extend(
                border
                    .map(|border| Item::Stroke(outline, Stroke::new(renderer.ink(border), pixel))),
            );
        }
        if axis > 0.0 && axis < 1.0 {
            let pen = Stroke {
                dashes: vec![2.0 * pixel; 2],
                ..Stroke::new(renderer.ink(design.axis_color), pixel)
            };
            out.push(Item::Stroke(
                Path::line(at(axis, 0.0).offset(0.0, -pixel), at(axis, 1.0).offset(0.0, pixel)),
                pen,
            ));
        }
    }

    /// The buttons of filters, which are not printed.
    pub(super) fn draw_buttons(&self, out: &mut Vec<Item>) {
        let features = &self.sheet.subject.features;
        let metrics = &self.sheet.metrics;
        let filters =
            features.filter.iter().chain(features.tables.iter().flat_map(|table| &table.filter));
        for filter in filters.filter(|filter| {
            !metrics.is_printed && self.rows.binary_search(&filter.area.top).is_ok()
        }) {
            let has_button = |col: &&u32| {
                (filter.area.left..=filter.area.right).contains(col)
                    && !filter.hidden_buttons.contains(col)
            };
            for col in self.cols.iter().filter(has_button) {
                let cell = self.rect(self.sheet.cell(filter.area.top, *col).into());
                let side = metrics.setter.snap(12.7).min(cell.width());
                let left = if self.sheet.is_right_to_left() {
                    cell.left + metrics.pixel
                } else {
                    cell.right - side
                };
                let button = Rect::sized(left, cell.bottom - metrics.pixel - side, side, side);
                icons::filter_button(filter.active.contains(col), button, metrics.pixel, out);
            }
        }
    }
}
