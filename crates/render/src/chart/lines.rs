//! Lines, scatters, bubbles and areas, with their markers.

use cellwise_base::Value;
use cellwise_model::drawing::{Blanks, LabelPosition, Marker, PlotKind, Symbol};
use cellwise_model::style::Rgb;

use super::Canvas;
use super::axis::draw_strokes;
use super::cartesian::Plane;
use super::data::{Group, Plotted, number_at};
use super::labels::Label;
use crate::drawing::{draw_line, draw_styled};
use crate::geometry::{Path, Point, Rect, Segment};
use crate::scene::Item;

/// A point that is plotted, with its place in its series.
pub type Spot = (usize, Point);

pub fn draw(plane: &Plane, out: &mut Vec<Item>, labels: &mut Vec<Item>) {
    let Plane { canvas, group, .. } = *plane;
    let all: Vec<_> = group.series.iter().map(|series| spots(plane, series)).collect();
    draw_links(plane, out);
    for (series, spots) in group.series.iter().zip(&all) {
        let mut clipped = Vec::new();
        match group.plot.kind {
            PlotKind::Area => draw_area(plane, series, &mut clipped, labels),
            PlotKind::Bubble(scale) => {
                draw_bubbles(plane, series, spots, scale, &mut clipped, labels)
            }
            _ => draw_curve(canvas, group, series, spots, &mut clipped),
        }
        out.push(Item::Clip(plane.rect.inset(-1.5, -1.5), clipped));
        if group.has_lines() {
            let inside: Vec<_> =
                spots.iter().copied().filter(|&(_, at)| plane.contains(at)).collect();
            draw_points(canvas, group, series, &inside, out, labels);
        }
    }
}

fn spots(plane: &Plane, series: &Plotted) -> Vec<Spot> {
    let is_plotted = |y: &f64| !plane.y.ruler.scale.is_logarithmic || *y > 0.0;
    let points = plane.xs(series).into_iter().zip(&series.ys).enumerate();
    let mut points: Vec<_> =
        points.filter_map(|(at, (x, y))| Some((at, x?, y.filter(is_plotted)?))).collect();
    if plane.x.ruler.is_categorical {
        // Dates are plotted in their order, whatever the cells'.
        points.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    points.into_iter().map(|(at, x, y)| (at, plane.at(x, y))).collect()
}

/// Joins points. An empty cell may leave a gap; an error never does.
pub fn draw_curve(
    canvas: &Canvas,
    group: &Group,
    series: &Plotted,
    spots: &[Spot],
    out: &mut Vec<Item>,
) {
    let values = &series.series.values.values;
    let is_joined = |a: &Spot, b: &Spot| {
        canvas.chart.blanks != Blanks::Gap
            || a.0 > b.0
            || !(a.0 + 1..b.0).any(|at| values.get(at).is_none_or(Value::is_blank))
    };
    let is_uniform = !group.varies_colors && series.series.points.is_empty();
    for run in spots.chunk_by(is_joined).filter(|run| run.len() > 1) {
        let segment = |at: usize| {
            let near = |offset: isize| run[at.saturating_add_signed(offset).min(run.len() - 1)].1;
            let from = near(-1);
            let to = near(0);
            if !series.series.is_smooth {
                return Segment::Line(to);
            }
            // A handle runs along the line between its point's neighbours, and never overshoots.
            let handle = |own: Point, before: Point, after: Point| {
                let share =
                    (1.0 / 6.0f32).min(from.distance(to) / 2.0 / before.distance(after).max(0.01));
                own.offset(share * (after.x - before.x), share * (after.y - before.y))
            };
            Segment::Cubic(handle(from, near(-2), to), handle(to, near(1), from), to)
        };
        if is_uniform {
            let path = [Segment::Move(run[0].1)].into_iter().chain((1..run.len()).map(segment));
            draw_line(Path(path.collect()), &canvas.series_style(group, series, None).line, out);
            continue;
        }
        for at in 1..run.len() {
            let style = canvas.series_style(group, series, Some(run[at].0));
            draw_line(Path(vec![Segment::Move(run[at - 1].1), segment(at)]), &style.line, out);
        }
    }
}

/// The markers and labels of some points.
pub fn draw_points(
    canvas: &Canvas,
    group: &Group,
    series: &Plotted,
    spots: &[Spot],
    out: &mut Vec<Item>,
    labels: &mut Vec<Item>,
) {
    let usual = canvas.marker(group, series, None);
    for &(at, center) in spots {
        let own = (group.varies_colors || series.series.point(at).is_some())
            .then(|| canvas.marker(group, series, Some(at)));
        let marker = own.as_ref().unwrap_or(&usual);
        if let Some(marker) = marker {
            draw_marker(marker, center, out);
        }
        if let Some(label) = Label::new(canvas, group, series, at, None) {
            label.draw_beside(
                center,
                marker.as_ref().and_then(|marker| marker.size).unwrap_or(2.0) / 2.0,
                labels,
            );
        }
    }
}

pub fn draw_marker(marker: &Marker, center: Point, out: &mut Vec<Item>) {
    let size = marker.size.unwrap_or(5.0);
    let rect = Rect::around(center, size, size);
    let polygon = |points: &[(f32, f32)]| Path::polygon(points.iter().map(|&(x, y)| rect.at(x, y)));
    let strokes = [
        [(0.0, 0.0), (1.0, 1.0)],
        [(1.0, 0.0), (0.0, 1.0)],
        [(0.5, 0.0), (0.5, 1.0)],
        [(0.0, 0.5), (1.0, 0.5)],
    ];
    let strokes = match marker.symbol.unwrap_or(Symbol::None) {
        Symbol::None => return,
        Symbol::Square => return draw_styled(Path::rect(rect), &marker.style, out),
        Symbol::Circle => return draw_styled(Path::ellipse(rect), &marker.style, out),
        Symbol::Diamond => {
            return draw_styled(
                polygon(&[(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]),
                &marker.style,
                out,
            );
        }
        Symbol::Triangle => {
            return draw_styled(polygon(&[(0.5, 0.0), (1.0, 1.0), (0.0, 1.0)]), &marker.style, out);
        }
        Symbol::Dash => {
            return draw_styled(Path::rect(rect.inset(0.0, 0.4 * size)), &marker.style, out);
        }
        Symbol::Dot => {
            return draw_styled(
                Path::rect(rect.inset(0.25 * size, 0.4 * size)),
                &marker.style,
                out,
            );
        }
        Symbol::X => &strokes[..2],
        Symbol::Star => &strokes[..3],
        Symbol::Plus => &strokes[2..],
    };
    draw_strokes(
        strokes.iter().map(|ends| ends.map(|(x, y)| rect.at(x, y))),
        &marker.style.line,
        out,
    );
}

fn draw_area(plane: &Plane, series: &Plotted, out: &mut Vec<Item>, labels: &mut Vec<Item>) {
    let column = |(at, (x, y)): (usize, (Option<f64>, &Option<f64>))| {
        let base =
            series.bases.get(at).copied().filter(|&base| base != 0.0).unwrap_or(plane.floor());
        Some((at, x?, base, y.unwrap_or(0.0)))
    };
    let mut columns: Vec<_> =
        plane.xs(series).into_iter().zip(&series.ys).enumerate().filter_map(column).collect();
    columns.sort_by(|a, b| a.1.total_cmp(&b.1));
    let top = columns.iter().map(|&(_, x, _, y)| plane.at(x, y));
    let bottom = columns.iter().rev().map(|&(_, x, base, _)| plane.at(x, base));
    draw_styled(
        Path::polygon(top.chain(bottom)),
        &plane.canvas.series_style(plane.group, series, None),
        out,
    );
    for (at, x, base, y) in columns {
        if let Some(label) = Label::new(plane.canvas, plane.group, series, at, None) {
            label.draw(plane.at(x, base.midpoint(y)), 0.0, 0.0, labels);
        }
    }
}

/// The largest bubble is a quarter of the plot's shorter side across.
fn draw_bubbles(
    plane: &Plane,
    series: &Plotted,
    spots: &[Spot],
    scale: f32,
    out: &mut Vec<Item>,
    labels: &mut Vec<Item>,
) {
    let sizes = plane.group.series.iter().flat_map(|series| &series.series.sizes.values);
    let largest = sizes.filter_map(Value::as_number).fold(0.0, f64::max);
    for &(at, center) in spots {
        let share = if largest > 0.0 {
            number_at(&series.series.sizes, at).max(0.0) / largest
        } else {
            1.0
        };
        let diameter = scale.clamp(0.0, 3.0) * plane.rect.width().min(plane.rect.height()) / 4.0
            * share.sqrt() as f32;
        let style = plane.canvas.series_style(plane.group, series, Some(at));
        draw_styled(Path::ellipse(Rect::around(center, diameter, diameter)), &style, out);
        if let Some(label) = Label::new(plane.canvas, plane.group, series, at, None) {
            label.draw_beside(center, diameter / 2.0, labels);
        }
    }
}

/// What joins the series of one category: drop lines, high-low lines and the bars of a stock chart.
fn draw_links(plane: &Plane, out: &mut Vec<Item>) {
    let Plane { canvas, group, .. } = *plane;
    let plot = group.plot;
    let places = || plane.x.ruler.places.iter().enumerate().filter_map(|(at, x)| Some((at, (*x)?)));
    let value = |series: &Plotted, at: usize| series.ys.get(at).copied().flatten();
    let mut items = Vec::new();
    for (line, floor) in [(&plot.drop_lines, Some(plane.floor())), (&plot.high_low_lines, None)] {
        let Some(line) = line else { continue };
        let stroke = |(at, x)| {
            let ends = crate::drawing::range(
                group.series.iter().filter_map(|series| value(series, at)).chain(floor),
            );
            (ends[0] < ends[1]).then(|| ends.map(|y| plane.at(x, y)))
        };
        draw_strokes(places().filter_map(stroke), &line.or(&canvas.dark_line()), &mut items);
    }
    if let (Some(styles), [first, .., last]) = (&plot.up_down_bars, &group.series[..]) {
        let half = 0.5 / f64::from(1.0 + plot.gap);
        for (at, x) in places() {
            let (Some(open), Some(close)) = (value(first, at), value(last, at)) else { continue };
            let fill = if close < open { Rgb::hex(0x404040) } else { Rgb::WHITE };
            let automatic =
                cellwise_model::drawing::ShapeStyle::new(Some(fill.into()), canvas.dark_line());
            let rect = Rect::between(plane.at(x - half, open), plane.at(x + half, close));
            draw_styled(
                Path::rect(rect),
                &styles[usize::from(close < open)].or(&automatic),
                &mut items,
            );
        }
    }
    out.push(Item::Clip(plane.rect, items));
}

impl Label<'_> {
    /// Draws it on the side of a marker that it asks for.
    fn draw_beside(self, center: Point, radius: f32, out: &mut Vec<Item>) {
        let (dx, dy) = match self.position {
            Some(LabelPosition::Center) => (0.0, 0.0),
            Some(LabelPosition::Left) => (-1.0, 0.0),
            Some(LabelPosition::Above) => (0.0, -1.0),
            Some(LabelPosition::Below) => (0.0, 1.0),
            _ => (1.0, 0.0),
        };
        self.draw(center.offset(dx * radius, dy * radius), dx, dy, out);
    }
}
