//! An axis on the page: its line, marks, gridlines and labels.

use cellwise_base::Value;
use cellwise_model::drawing::{Axis, Crossing, LabelPlace, Outline, TickMark};

use super::Canvas;
use super::ruler::Ruler;
use crate::drawing::draw_line;
use crate::font::Font;
use crate::geometry::{Path, Point, Rect, point};
use crate::scene::Item;
use crate::text::Block;

const TICK: f32 = 3.0;
/// The most lines of a category's label, before the labels are turned instead.
const MAX_LINES: usize = 4;

pub struct AxisView<'a> {
    pub axis: &'a Axis,
    pub ruler: Ruler,
    pub font: Font,
    pub is_horizontal: bool,
    /// The outer levels of its categories.
    pub levels: &'a [Vec<Value>],
    /// Where it lies across the plot: 0 at the left or the bottom, and 1 at the other side.
    pub line_at: f32,
    pub labels_at: f32,
    /// Whether its labels are above it or to its right.
    pub is_far: bool,
    labels: Vec<(f64, Block)>,
    degrees: f32,
}

impl<'a> AxisView<'a> {
    pub fn new(
        axis: &'a Axis,
        ruler: Ruler,
        font: Font,
        is_horizontal: bool,
        levels: &'a [Vec<Value>],
    ) -> Self {
        Self {
            axis,
            ruler,
            font,
            is_horizontal,
            levels,
            line_at: 0.0,
            labels_at: 0.0,
            is_far: false,
            labels: Vec::new(),
            degrees: 0.0,
        }
    }

    /// How far a value lies from the left or the bottom, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        let share = self.ruler.scale.share(value);
        if self.axis.is_reversed { 1.0 - share } else { share }
    }

    /// The value on this axis at which another crosses it.
    pub fn crossing(&self, other: &Axis) -> f64 {
        let scale = self.ruler.scale;
        match other.crosses {
            Crossing::Max => scale.max,
            Crossing::Min => scale.min,
            Crossing::Zero if self.ruler.is_categorical => scale.min,
            Crossing::Zero => 0f64.max(scale.min).min(scale.max),
            Crossing::At(nth) if self.ruler.is_categorical => {
                (scale.min + nth - 1.0).max(scale.min).min(scale.max)
            }
            Crossing::At(value) => value.max(scale.min).min(scale.max),
        }
    }

    /// Where it and its labels lie on the axis that it crosses, and whether the labels are beyond it.
    pub fn placing(&self, other: &Self) -> (f32, f32, bool) {
        let line = other.crossing(self.axis);
        let scale = other.ruler.scale;
        let (labels, is_high) = match self.axis.labels {
            LabelPlace::Low => (scale.min, false),
            LabelPlace::High => (scale.max, true),
            _ => (line, self.axis.crosses == Crossing::Max),
        };
        (other.share(line), other.share(labels), is_high != other.axis.is_reversed)
    }

    /// Sets the labels so that they do not touch: wrapped, or else turned, or else only some.
    pub fn set_labels(&mut self, canvas: &Canvas, length: f32) {
        let labels = &self.ruler.labels;
        if self.axis.is_deleted || self.axis.labels == LabelPlace::None || labels.is_empty() {
            return;
        }
        let apart =
            |pair: &[(f64, String)]| (self.share(pair[1].0) - self.share(pair[0].0)).abs() * length;
        let pitch = labels.windows(2).map(apart).fold(length, f32::min).max(0.01);
        let line = canvas.line_height(&self.font);
        let width = |text: &str| canvas.setter.width(text, &self.font);
        let words = labels.iter().flat_map(|(_, text)| text.split([' ', '\n']));
        let longest_word = words.map(width).fold(0.0, f32::max);
        let wraps = |room: f32| {
            longest_word <= room
                && labels.iter().all(|(_, text)| {
                    canvas.wrapped(text, &self.font, room).lines.len() <= MAX_LINES
                })
        };
        self.degrees = match self.axis.text.rotation {
            Some(degrees) => degrees.clamp(-90.0, 90.0),
            None if !self.is_horizontal || !self.ruler.is_categorical || wraps(pitch - 2.0) => 0.0,
            // Short labels are thinned out rather than turned.
            None if labels.iter().all(|(_, text)| text.chars().count() <= 3) && pitch < line => 0.0,
            None if pitch >= 1.25 * line && self.levels.is_empty() => -45.0,
            None => -90.0,
        };
        let is_level = self.is_horizontal && self.degrees == 0.0;
        let needed = match (is_level, self.is_horizontal) {
            (true, _) => longest_word + 2.0,
            (_, true) => 0.9 * line / self.degrees.to_radians().sin().abs().max(0.2),
            _ => 0.85 * line,
        };
        let interval =
            if self.axis.label_interval.is_some() { 1.0 } else { (needed / pitch).ceil().max(1.0) };
        let block = |text: &str| match (self.ruler.is_categorical, is_level, self.is_horizontal) {
            (false, ..) => canvas.setter.label(text, &self.font),
            (_, true, _) => {
                canvas.wrapped(text, &self.font, (interval * pitch - 2.0).max(longest_word))
            }
            (_, _, false) if interval * pitch >= 2.0 * line => {
                canvas.wrapped(text, &self.font, (0.4 * canvas.frame.width()).max(longest_word))
            }
            (_, _, false) => self.shortened(canvas, text, 0.45 * canvas.frame.width()),
            _ => self.shortened(
                canvas,
                text,
                0.4 * canvas.frame.height() / self.degrees.to_radians().sin().abs().max(0.5),
            ),
        };
        self.labels = labels
            .iter()
            .step_by(interval as usize)
            .map(|(value, text)| (*value, block(text)))
            .collect();
    }

    /// One line, cut short with an ellipsis if it is too long.
    fn shortened(&self, canvas: &Canvas, text: &str, room: f32) -> Block {
        let mut text: String =
            text.chars().take(255).map(|c| if c == '\n' { ' ' } else { c }).collect();
        if canvas.setter.width(&text, &self.font) > room {
            while canvas.setter.width(&text, &self.font) > room - self.font.size
                && text.pop().is_some()
            {}
            text.push('…');
        }
        canvas.setter.label(&text, &self.font)
    }

    fn gap(&self) -> f32 {
        self.font.size * if self.is_horizontal { 0.65 } else { 0.85 }
    }

    fn inner_depth(&self) -> f32 {
        let depth = |block: &Block| {
            if self.is_horizontal {
                block.turned_size(self.degrees).1
            } else {
                block.turned_size(self.degrees).0
            }
        };
        self.labels.iter().map(|(_, block)| self.gap() + depth(block)).fold(0.0, f32::max)
    }

    /// The box around its labels.
    pub fn bounds(&self, plot: Rect) -> Rect {
        let boxes = self.labels.iter().map(|(value, block)| self.label_box(plot, *value, block));
        let end = self.beside(
            plot,
            0.5,
            self.inner_depth() + self.levels.len() as f32 * self.level_depth(),
        );
        let levels = (!self.labels.is_empty()).then(|| Rect::between(end, end));
        boxes.chain(levels).fold(plot, Rect::hull)
    }

    fn level_depth(&self) -> f32 {
        1.9 * self.font.size
    }

    fn at(&self, plot: Rect, along: f32, across: f32) -> Point {
        if self.is_horizontal { plot.at(along, 1.0 - across) } else { plot.at(across, 1.0 - along) }
    }

    /// A point at a distance from another, towards the labels' side.
    fn outward(&self, from: Point, distance: f32) -> Point {
        let distance = if self.is_far { distance } else { -distance };
        if self.is_horizontal { from.offset(0.0, -distance) } else { from.offset(distance, 0.0) }
    }

    fn beside(&self, plot: Rect, along: f32, distance: f32) -> Point {
        self.outward(self.at(plot, along, self.labels_at), distance)
    }

    fn label_box(&self, plot: Rect, value: f64, block: &Block) -> Rect {
        let (width, height) = block.turned_size(self.degrees);
        let center = self.beside(
            plot,
            self.share(value),
            self.gap() + if self.is_horizontal { height } else { width } / 2.0,
        );
        // A slanted label ends at its mark.
        let is_slanted = self.is_horizontal && self.degrees % 90.0 != 0.0;
        let side = if self.is_far { -self.degrees.signum() } else { self.degrees.signum() };
        let shift = if is_slanted {
            side * block.width() / 2.0 * self.degrees.to_radians().cos()
        } else {
            0.0
        };
        Rect::around(point(center.x + shift, center.y), width, height)
    }

    pub fn draw_gridlines(&self, canvas: &Canvas, plot: Rect, out: &mut Vec<Item>) {
        for (line, ticks) in [
            (&self.axis.minor_gridlines, &self.ruler.minor_ticks),
            (&self.axis.major_gridlines, &self.ruler.ticks),
        ] {
            let Some(line) = line else { continue };
            let shares = ticks.iter().map(|&tick| self.share(tick));
            draw_strokes(
                shares.map(|share| [self.at(plot, share, 0.0), self.at(plot, share, 1.0)]),
                &line.or(&canvas.gray_line()),
                out,
            );
        }
    }

    pub fn draw(&self, canvas: &Canvas, plot: Rect, out: &mut Vec<Item>) {
        if self.axis.is_deleted {
            return;
        }
        let on_line = |share| self.at(plot, share, self.line_at);
        let mut strokes = vec![[on_line(0.0), on_line(1.0)]];
        for (mark, ticks, length) in [
            (self.axis.major_ticks, &self.ruler.ticks, TICK),
            (self.axis.minor_ticks, &self.ruler.minor_ticks, 0.7 * TICK),
        ] {
            let reach = match mark {
                TickMark::None => continue,
                TickMark::Inside => [-length, 0.0],
                TickMark::Outside => [0.0, length],
                TickMark::Across => [-length, length],
            };
            strokes.extend(ticks.iter().map(|&tick| {
                reach.map(|distance| self.outward(on_line(self.share(tick)), distance))
            }));
        }
        for (value, block) in &self.labels {
            let across = if self.is_horizontal { 0.5 } else { f32::from(u8::from(!self.is_far)) };
            block.clone().draw_turned(
                self.label_box(plot, *value, block).center(),
                self.degrees,
                across,
                out,
            );
        }
        for (nth, level) in self.levels.iter().enumerate().filter(|_| !self.labels.is_empty()) {
            let depth = self.inner_depth() + (nth + 1) as f32 * self.level_depth();
            let starts: Vec<_> = (0..level.len())
                .filter(|&at| !level[at].to_string().is_empty())
                .chain([self.ruler.places.len()])
                .collect();
            let edge = |at: usize| self.share(at as f64 - 0.5).clamp(0.0, 1.0);
            strokes.extend(
                starts
                    .iter()
                    .map(|&at| [0.0, depth].map(|distance| self.beside(plot, edge(at), distance))),
            );
            for pair in starts.windows(2) {
                let center = self.beside(
                    plot,
                    edge(pair[0]).midpoint(edge(pair[1])),
                    depth - 0.7 * self.font.size,
                );
                let room = (edge(pair[1]) - edge(pair[0])).abs()
                    * if self.is_horizontal { plot.width() } else { plot.height() };
                let label = self.shortened(
                    canvas,
                    &level[pair[0]].to_string(),
                    room.max(2.5 * self.font.size),
                );
                label.draw_turned(center, if self.is_horizontal { 0.0 } else { -90.0 }, 0.5, out);
            }
        }
        draw_strokes(strokes, &self.axis.line.or(&canvas.gray_line()), out);
    }
}

/// Draws straight lines, each between two points.
pub fn draw_strokes(
    strokes: impl IntoIterator<Item = [Point; 2]>,
    line: &Outline,
    out: &mut Vec<Item>,
) {
    let mut path = Path::default();
    for [from, to] in strokes {
        path.move_to(from);
        path.line_to(to);
    }
    draw_line(path, line, out);
}
