//! The legend, whose keys the data table also shows.

use cellwise_model::drawing::{Grouping, Legend, Marker, PlotKind, ShapeStyle, Side};

use super::Canvas;
use super::data::{Group, Plotted};
use super::lines::draw_marker;
use super::trend::trend_name;
use crate::drawing::{draw_line, draw_styled};
use crate::font::Font;
use crate::geometry::{Path, Point, Rect, point};
use crate::scene::Item;
use crate::text::Block;

/// No legend has room for more.
const MAX_ENTRIES: usize = 256;
/// Between a key and its text.
pub const GAP: f32 = 2.2;

/// The sample of a series.
#[derive(Clone)]
pub struct Key {
    style: ShapeStyle,
    marker: Option<Marker>,
    is_line: bool,
}

impl Key {
    pub fn new(canvas: &Canvas, group: &Group, series: &Plotted, point: Option<usize>) -> Self {
        let marker = canvas.marker(group, series, point);
        Self {
            style: canvas.series_style(group, series, point),
            marker,
            is_line: group.has_lines(),
        }
    }

    pub fn width(&self, font: &Font) -> f32 {
        let has_line = self.is_line
            && self.style.line.brush.as_ref().is_some_and(|brush| brush.color().is_some());
        if has_line { 19.2 } else { 0.55 * font.size }
    }

    pub fn draw(&self, center: Point, width: f32, font: &Font, out: &mut Vec<Item>) {
        let rect = Rect::around(center, width, 0.55 * font.size);
        if self.is_line {
            draw_line(Path::line(rect.at(0.0, 0.5), rect.at(1.0, 0.5)), &self.style.line, out);
        } else {
            draw_styled(Path::rect(rect), &self.style, out);
        }
        if let Some(marker) = &self.marker {
            draw_marker(
                &Marker {
                    size: marker.size.map(|size| size.min(0.7 * font.size)),
                    ..marker.clone()
                },
                center,
                out,
            );
        }
    }
}

fn entries(canvas: &Canvas, legend: &Legend, groups: &[Group]) -> Vec<(Key, String)> {
    let is_upright = !matches!(legend.side, Side::Top | Side::Bottom);
    let mut entries = Vec::new();
    let mut order = Vec::new();
    for group in groups {
        let start = entries.len();
        let first = &group.series[0];
        if let PlotKind::Waterfall(_) = group.plot.kind {
            let key = |nth| Key {
                style: ShapeStyle {
                    fill: Some(canvas.color(nth, 3).into()),
                    ..ShapeStyle::default()
                },
                marker: None,
                is_line: false,
            };
            entries
                .extend((0..3).map(key).zip(["Increase", "Decrease", "Total"].map(String::from)));
        } else if group.varies_colors || matches!(group.plot.kind, PlotKind::Pie(_)) {
            let points = first.categories.iter().enumerate().take(MAX_ENTRIES);
            entries.extend(
                points.map(|(at, name)| (Key::new(canvas, group, first, Some(at)), name.clone())),
            );
        } else {
            entries.extend(
                group
                    .series
                    .iter()
                    .map(|series| (Key::new(canvas, group, series, None), series.name.clone())),
            );
        }
        let is_stacked = group.plot.grouping != Grouping::Apart;
        // Beside the plot, the entries are in the order in which the series lie from the top.
        let is_reversed =
            is_upright && !group.varies_colors && is_stacked != (group.plot.kind == PlotKind::Bar);
        order.extend(start..entries.len());
        if is_reversed {
            order[start..].reverse();
        }
    }
    for series in groups.iter().flat_map(|group| &group.series) {
        for line in &series.series.trendlines {
            let key = Key {
                style: ShapeStyle::new(None, line.line.or(&canvas.dark_line())),
                marker: None,
                is_line: true,
            };
            order.push(entries.len());
            entries.push((key, trend_name(line, &series.name)));
        }
    }
    order
        .into_iter()
        .filter(|at| !legend.deleted.contains(at))
        .map(|at| entries[at].clone())
        .collect()
}

/// Draws the legend, and takes what it needs from the room.
pub fn draw(
    canvas: &Canvas,
    legend: &Legend,
    groups: &[Group],
    room: &mut Rect,
    out: &mut Vec<Item>,
) {
    let frame = canvas.frame;
    let font = canvas.font(&legend.text);
    let entries = entries(canvas, legend, groups);
    let Some(key_width) = entries.iter().map(|(key, _)| key.width(&font)).reduce(f32::max) else {
        return;
    };
    let is_upright = !matches!(legend.side, Side::Top | Side::Bottom);
    let given = legend.layout.width.map(|share| share * frame.width());
    let most = given.unwrap_or(if is_upright { frame.width() / 3.0 } else { 0.9 * frame.width() });
    let wrap = |name: &str| {
        canvas.wrapped(name, &font, (most - key_width - GAP - 2.0).max(3.0 * font.size))
    };
    let entries: Vec<(Key, Block)> =
        entries.into_iter().map(|(key, name)| (key, wrap(&name))).collect();
    let spacing = 0.9 * font.size;
    let widths: Vec<_> =
        entries.iter().map(|(_, text)| key_width + GAP + text.width() + spacing).collect();
    let widest = widths.iter().copied().fold(0.0, f32::max);
    let tallest = entries.iter().map(|(_, text)| text.height()).fold(0.0, f32::max);
    let total: f32 = widths.iter().sum();
    let is_one_row = (given.is_some() || !is_upright)
        && total - spacing <= most
        && legend
            .layout
            .height
            .is_none_or(|share| share * frame.height() < 2.0 * tallest || !is_upright);
    let columns = if is_one_row {
        entries.len()
    } else if is_upright && given.is_none() {
        1
    } else {
        (((most + spacing) / widest) as usize).max(1)
    };
    let rows = entries.len().div_ceil(columns);
    let columns = entries.len().div_ceil(rows);
    let width = if is_one_row { total } else { widest * columns as f32 };
    let pitch = tallest + 5.85;
    let highest = if is_upright { room.height() } else { frame.height() / 3.0 };
    let height = pitch * rows.min((highest / pitch).max(1.0) as usize) as f32;
    let center = match legend.side {
        Side::Right => point(frame.right - 7.0 - width / 2.0, room.center().y),
        Side::Left => point(frame.left + 7.0 + width / 2.0, room.center().y),
        Side::TopRight => point(frame.right - 7.0 - width / 2.0, room.top - 4.0 + height / 2.0),
        Side::Top => point(frame.center().x, room.top - 4.0 + height / 2.0),
        Side::Bottom => point(frame.center().x, frame.bottom - 6.0 - height / 2.0),
    };
    match legend.side {
        _ if legend.overlays => {}
        Side::Right | Side::TopRight => room.right -= width + 7.0,
        Side::Left => room.left += width + 7.0,
        Side::Top => room.top += height + 4.0,
        Side::Bottom => room.bottom -= height + 4.0,
    }
    let rect = canvas.placed(legend.layout, Rect::around(center, width, height));
    draw_styled(Path::rect(rect), &legend.style, out);
    let shown = rows
        .min((rect.height() / if given.is_some() { 0.8 * tallest } else { pitch - 0.01 }).max(1.0)
            as usize);
    let spare = (rect.width() - width) / columns as f32;
    let mut left = rect.left;
    for (nth, ((key, text), own)) in
        entries.into_iter().zip(widths).enumerate().take(shown * columns)
    {
        if nth % columns == 0 {
            left = rect.left + (spare + spacing) / 2.0;
        }
        let top = rect.at(0.0, ((nth / columns) as f32 + 0.5) / shown as f32).y - tallest / 2.0;
        key.draw(
            point(left + key_width / 2.0, top + canvas.line_height(&font) / 2.0),
            key_width,
            &font,
            out,
        );
        text.draw(Rect::sized(left + key_width + GAP, top, 0.0, 0.0), 0.0, 0.0, out);
        left += spare + if is_one_row { own } else { widest };
    }
}
