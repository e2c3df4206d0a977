//! Bars and columns, which also make waterfalls and histograms.

use cellwise_model::drawing::{Grouping, LabelPosition, Outline, PlotKind};
use cellwise_model::style::Rgb;

use super::axis::draw_strokes;
use super::cartesian::Plane;
use super::labels::Label;
use crate::drawing::draw_styled;
use crate::geometry::{Path, Rect};
use crate::scene::Item;

impl Plane<'_> {
    /// Where the bars of the `nth` series start and end, from the middle of their category.
    pub fn bar_sides(&self, nth: usize) -> [f64; 2] {
        let plot = self.group.plot;
        let pitch = f64::from(1.0 - plot.overlap);
        let cluster = 1.0 + (self.group.series.len() - 1) as f64 * pitch;
        let width = 1.0 / (cluster + f64::from(plot.gap));
        let start = (nth as f64 * pitch - cluster / 2.0) * width;
        [start, start + width]
    }
}

pub fn draw(plane: &Plane, out: &mut Vec<Item>, labels: &mut Vec<Item>) {
    let Plane { canvas, group, .. } = *plane;
    for (nth, series) in group.series.iter().enumerate() {
        let [start, end] = plane.bar_sides(nth);
        let mut tops = Vec::new();
        for (at, (x, y)) in plane.xs(series).into_iter().zip(&series.ys).enumerate() {
            let (Some(x), Some(y)) = (x, *y) else { continue };
            let base =
                series.bases.get(at).copied().filter(|&base| base != 0.0).unwrap_or(plane.floor());
            let rect = Rect::between(plane.at(x + start, base), plane.at(x + end, y))
                .intersect(plane.rect);
            if rect.width() < 0.0 || rect.height() < 0.0 {
                continue;
            }
            let mut style = canvas.series_style(group, series, Some(at));
            if series.series.inverts_negatives
                && series.values.get(at).copied().flatten().is_some_and(|value| value < 0.0)
            {
                style.fill = Some(Rgb::WHITE.into());
                style.line = style.line.or(&Outline::solid(Rgb::BLACK, 0.75));
            }
            if !rect.is_empty() {
                draw_styled(Path::rect(rect), &style, out);
            }
            tops.push([plane.at(x + start, y), plane.at(x + end, y)]);
            let Some(label) = Label::new(canvas, group, series, at, None) else { continue };
            let scale = plane.y.ruler.scale;
            let [foot, tip] = [base, y].map(|value| {
                plane.at(x + start.midpoint(end), value.max(scale.min).min(scale.max))
            });
            let upwards = plane.at(x, scale.max).distance(plane.at(x, scale.min)).max(0.01);
            let sign = if y < base { -1.0 } else { 1.0 } / upwards;
            let high = plane.at(x, scale.max);
            let low = plane.at(x, scale.min);
            let (dx, dy) = (sign * (high.x - low.x), sign * (high.y - low.y));
            let automatic = if group.plot.grouping == Grouping::Apart {
                LabelPosition::OutsideEnd
            } else {
                LabelPosition::Center
            };
            match label.position.unwrap_or(automatic) {
                LabelPosition::Center => label.draw(rect.center(), 0.0, 0.0, labels),
                LabelPosition::InsideEnd => label.draw(tip, -dx, -dy, labels),
                LabelPosition::InsideBase => label.draw(foot, dx, dy, labels),
                _ => label.draw(tip, dx, dy, labels),
            }
        }
        if let Some(line) = &group.plot.series_lines {
            let is_level = matches!(group.plot.kind, PlotKind::Waterfall(_));
            let join = |pair: &[[crate::geometry::Point; 2]]| {
                let from = pair[0][1];
                let mut to = pair[1][0];
                to.y = if is_level { from.y } else { to.y };
                [from, to]
            };
            draw_strokes(tops.windows(2).map(join), &line.or(&canvas.dark_line()), out);
        }
    }
}
