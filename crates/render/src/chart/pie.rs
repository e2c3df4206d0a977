//! Pies and doughnuts.

use std::f32::consts::TAU;

use cellwise_model::drawing::{LabelPosition, PlotKind};

use super::Canvas;
use super::axis::draw_strokes;
use super::data::{Group, Plotted};
use super::labels::Label;
use crate::drawing::draw_styled;
use crate::geometry::{Path, Point, Rect};
use crate::scene::Item;

struct Slice<'a> {
    at: usize,
    start: f32,
    sweep: f32,
    /// How far it is pulled out, as a share of the radius.
    explosion: f32,
    label: Option<Label<'a>>,
}

pub fn draw(canvas: &Canvas, group: &Group, room: Rect, out: &mut Vec<Item>) {
    let PlotKind::Pie(hole) = group.plot.kind else { return };
    let rings = if hole > 0.0 { &group.series[..] } else { &group.series[..1] };
    let all: Vec<_> = rings.iter().map(|series| slices(canvas, group, series)).collect();
    let outer = &all[all.len() - 1];
    let labels = outer
        .iter()
        .filter_map(|slice| slice.label.as_ref())
        .filter(|_| hole == 0.0 && canvas.chart.plot_layout.width.is_none());
    let side = room.width().min(room.height());
    let margin = labels.map(|label| match label.position {
        Some(LabelPosition::OutsideEnd) => label.size().1.min(side / 7.0),
        None | Some(LabelPosition::BestFit) => label.size().1.min(side / 15.0),
        Some(_) => 0.0,
    });
    let explosion = outer.iter().map(|slice| slice.explosion).fold(0.0, f32::max);
    let radius = (side / 2.0 - margin.fold(0.0, f32::max)).max(0.0) / (1.0 + explosion);
    let thickness = radius * (1.0 - hole) / rings.len() as f32;
    let mut labels = Vec::new();
    let mut taken = Vec::new();
    for (nth, (series, slices)) in rings.iter().zip(all).enumerate() {
        let inner = radius * hole + nth as f32 * thickness;
        let outer = inner + thickness;
        for Slice { at, start, sweep, explosion, label } in slices {
            let middle = start + sweep / 2.0;
            let center = room
                .center()
                .polar(if nth + 1 == rings.len() { explosion * radius } else { 0.0 }, middle);
            let mut path = Path::default();
            path.arc(Rect::around(center, 2.0 * outer, 2.0 * outer), start, sweep);
            if hole > 0.0 || sweep < TAU - 1e-3 {
                path.arc(Rect::around(center, 2.0 * inner, 2.0 * inner), start + sweep, -sweep);
            }
            let mut style = canvas.series_style(group, series, Some(at));
            style.line.is_round = Some(true);
            if sweep > 0.0 {
                draw_styled(path.closed(), &style, out);
            }
            match label {
                Some(label) if hole > 0.0 => {
                    label.draw(center.polar(inner.midpoint(outer), middle), 0.0, 0.0, &mut labels)
                }
                Some(label) => draw_label(
                    canvas,
                    label,
                    Wedge { center, radius, middle, sweep },
                    &mut taken,
                    &mut labels,
                ),
                None => {}
            }
        }
    }
    out.append(&mut labels);
}

fn slices<'a>(canvas: &'a Canvas<'a>, group: &Group, series: &'a Plotted) -> Vec<Slice<'a>> {
    let total: f64 = series.values.iter().flatten().map(|value| value.abs()).sum();
    let mut start = group.plot.angle.to_radians();
    let slice = |(at, value): (usize, &Option<f64>)| {
        let share = if total > 0.0 { value.unwrap_or(0.0).abs() / total } else { 0.0 };
        let sweep = TAU * share as f32;
        let explosion =
            series.series.point(at).and_then(|it| it.explosion).or(series.series.format.explosion);
        start += sweep;
        Slice {
            at,
            start: start - sweep,
            sweep,
            explosion: explosion.unwrap_or(0.0),
            label: Label::new(canvas, group, series, at, Some(share)),
        }
    };
    series.values.iter().enumerate().map(slice).collect()
}

struct Wedge {
    center: Point,
    radius: f32,
    middle: f32,
    sweep: f32,
}

/// `taken` has the boxes of the labels outside the pie, which the next one keeps clear of.
fn draw_label(
    canvas: &Canvas,
    label: Label,
    Wedge { center, radius, middle, sweep }: Wedge,
    taken: &mut Vec<Rect>,
    out: &mut Vec<Item>,
) {
    let (dx, dy) = (middle.sin(), -middle.cos());
    let (width, height) = label.size();
    let depth = (dx * width).abs() + (dy * height).abs();
    let breadth = (dy * width).abs() + (dx * height).abs();
    let fits = depth < 0.9 * radius && 0.8 * breadth < sweep * (0.95 * radius - depth / 2.0);
    match label.position.unwrap_or(LabelPosition::BestFit) {
        LabelPosition::Center => label.draw(center.polar(radius / 2.0, middle), 0.0, 0.0, out),
        LabelPosition::InsideEnd => label.draw(center.polar(0.95 * radius, middle), -dx, -dy, out),
        LabelPosition::BestFit if fits && !label.was_dragged() => {
            label.draw(center.polar(0.92 * radius, middle), -dx, -dy, out)
        }
        _ => {
            let rim = center.polar(radius, middle);
            let usual = label.bounds(rim, dx, dy);
            let is_free = |rect: &Rect| {
                taken
                    .iter()
                    .rev()
                    .take(8)
                    .all(|other| other.intersect(rect.inset(2.0, 1.5)).is_empty())
            };
            let mut moved = (0..12)
                .map(|step| label.bounds(center.polar(radius + 3.0 * step as f32, middle), dx, dy));
            let rect = moved.find(is_free).unwrap_or(usual);
            let near = crate::geometry::point(
                rim.x.clamp(rect.left, rect.right),
                rim.y.clamp(rect.top, rect.bottom),
            );
            if near.distance(rim) > 8.0 && near.distance(center) > radius {
                draw_strokes([[rim, near]], &canvas.gray_line(), out);
            }
            taken.push(rect);
            label.draw_in(rect, out);
        }
    }
}
