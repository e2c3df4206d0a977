//! The charts that have a horizontal and a vertical axis, or two of each.

use cellwise_model::drawing::{Axis, AxisKind, PlotKind};

use super::axis::AxisView;
use super::data::{Group, Plotted};
use super::ruler::Request;
use super::{Canvas, axis_titles, bars, data_table, lines, trend};
use crate::drawing::draw_styled;
use crate::geometry::{Path, Point, Rect};
use crate::scene::Item;

/// Labels change the plot's size, which changes the labels; this settles them.
const ROUNDS: usize = 3;

/// The plot as one group sees it.
pub struct Plane<'a> {
    pub canvas: &'a Canvas<'a>,
    pub group: &'a Group<'a>,
    pub rect: Rect,
    /// The axis of the categories or x values, which is the vertical one for bars that lie down.
    pub x: &'a AxisView<'a>,
    pub y: &'a AxisView<'a>,
}

impl Plane<'_> {
    pub fn at(&self, x: f64, y: f64) -> Point {
        let along = self.x.share(x);
        let up = self.y.share(y);
        if self.x.is_horizontal {
            self.rect.at(along, 1.0 - up)
        } else {
            self.rect.at(up, 1.0 - along)
        }
    }

    /// The value at which bars and areas start.
    pub fn floor(&self) -> f64 {
        self.y.crossing(self.x.axis)
    }

    /// Where each point lies on the x axis.
    pub fn xs(&self, series: &Plotted) -> Vec<Option<f64>> {
        if self.x.ruler.is_categorical { self.x.ruler.places.clone() } else { series.xs() }
    }

    pub fn contains(&self, at: Point) -> bool {
        let rect = self.rect.inset(-0.5, -0.5);
        (rect.left..=rect.right).contains(&at.x) && (rect.top..=rect.bottom).contains(&at.y)
    }
}

/// An axis, with what is plotted against it.
struct Use<'a> {
    axis: &'a Axis,
    groups: Vec<&'a Group<'a>>,
    is_x: bool,
    is_horizontal: bool,
    /// The place of the axis that it crosses.
    partner: usize,
}

pub fn draw(canvas: &Canvas, groups: &[&Group], mut room: Rect, out: &mut Vec<Item>) {
    let absent = Axis { is_deleted: true, ..Axis::default() };
    let (uses, pairs) = assign(canvas, groups, &absent);
    let layout = canvas.chart.plot_layout;
    let is_fixed = layout.is_inner && layout.width.is_some();
    let titles = axis_titles::set(canvas, &view(canvas, &uses, room, true), &mut room);
    let table = canvas.chart.data_table.as_ref().filter(|_| !groups[0].has_x_values());
    let table = table.map(|table| data_table::Table::new(canvas, table, groups));
    // Under bars that lie down, it hangs below the labels of the values.
    let replaces_labels = table.is_some() && uses[0].is_horizontal;
    let above_table = |views: &[AxisView], rect: Rect| match replaces_labels {
        true => rect,
        false => Rect { bottom: with_labels(views, rect).bottom + data_table::GAP, ..rect },
    };
    let wanted = canvas.placed(layout, room);
    // A plot that was dragged gives way only where its labels would leave the chart.
    let outer = if is_fixed { canvas.frame.inset(1.0, 1.0) } else { wanted };
    let mut rect = wanted;
    let mut views = view(canvas, &uses, rect, replaces_labels);
    for _ in 0..ROUNDS {
        let table = table.iter().map(|table| table.bounds(above_table(&views, rect)));
        let taken = table.fold(with_labels(&views, rect), Rect::hull);
        let most = |excess: f32, whole: f32| excess.min(0.6 * whole);
        rect = Rect {
            left: outer.left + most(rect.left - taken.left, outer.width()),
            top: outer.top + most(rect.top - taken.top, outer.height()),
            right: outer.right - most(taken.right - rect.right, outer.width()),
            bottom: outer.bottom - most(taken.bottom - rect.bottom, outer.height()),
        }
        .intersect(wanted);
        views = view(canvas, &uses, rect, replaces_labels);
    }
    if rect.is_empty() {
        return;
    }
    draw_styled(Path::rect(rect), &canvas.plot_style(), out);
    views.iter().for_each(|view| view.draw_gridlines(canvas, rect, out));

    let mut planes: Vec<_> = groups
        .iter()
        .zip(&pairs)
        .map(|(group, &[x, y])| (y, Plane { canvas, group, rect, x: &views[x], y: &views[y] }))
        .collect();
    planes.sort_by_key(|(y, plane)| {
        (*y, plane.group.plot.kind != PlotKind::Area, !plane.group.has_bars())
    });
    let mut labels = Vec::new();
    let mut layers = [Vec::new(), Vec::new()];
    for (y, plane) in &planes {
        // The axes lie over the first bars and areas, and under the lines.
        let layer = &mut layers[usize::from(*y > 1 || plane.group.has_lines())];
        if plane.group.has_bars() {
            bars::draw(plane, layer, &mut labels)
        } else {
            lines::draw(plane, layer, &mut labels)
        }
        trend::draw(plane, &mut layers[1], &mut labels);
    }
    out.append(&mut layers[0]);
    views.iter().for_each(|view| view.draw(canvas, rect, out));
    out.append(&mut layers[1]);
    out.append(&mut labels);
    if let Some(table) = table {
        table.draw(above_table(&views, rect), out);
    }
    let around = with_labels(&views, rect);
    for title in titles {
        title.draw(canvas, rect, around, out);
    }
}

fn with_labels(views: &[AxisView], plot: Rect) -> Rect {
    views.iter().map(|view| view.bounds(plot)).fold(plot, Rect::hull)
}

/// The axes that are used, and the places among them of each group's two.
fn assign<'a>(
    canvas: &Canvas<'a>,
    groups: &[&'a Group<'a>],
    absent: &'a Axis,
) -> (Vec<Use<'a>>, Vec<[usize; 2]>) {
    let mut uses: Vec<Use> = Vec::new();
    let mut pairs = Vec::new();
    for &group in groups {
        let pair = [true, false].map(|is_x| {
            let id = group.plot.axes[usize::from(!is_x)];
            let axis = canvas.chart.axes.iter().find(|axis| axis.id == id).unwrap_or(absent);
            let is_horizontal = is_x != (group.plot.kind == PlotKind::Bar);
            // A series whose second value axis was deleted goes by the first.
            let shares = |other: &Use| {
                std::ptr::eq(other.axis, axis)
                    || axis.is_deleted
                        && !other.axis.is_deleted
                        && axis.kind == AxisKind::Value
                        && other.axis.kind == axis.kind
            };
            let known = uses.iter().position(|other| {
                other.is_x == is_x && other.is_horizontal == is_horizontal && shares(other)
            });
            let at = known.unwrap_or(uses.len());
            if known.is_none() {
                uses.push(Use { axis, groups: Vec::new(), is_x, is_horizontal, partner: 0 });
            }
            uses[at].groups.push(group);
            at
        });
        for [own, other] in [pair, [pair[1], pair[0]]] {
            if uses[own].groups.len() == 1 {
                uses[own].partner = other;
            }
        }
        pairs.push(pair);
    }
    (uses, pairs)
}

/// The axes for a plot of a size.
fn view<'a>(
    canvas: &'a Canvas<'a>,
    uses: &'a [Use<'a>],
    rect: Rect,
    has_table: bool,
) -> Vec<AxisView<'a>> {
    let measure = |own: &'a Use<'a>| {
        let Use { axis, is_x, is_horizontal, .. } = *own;
        let font = canvas.font(&axis.text.style);
        let length = if is_horizontal { rect.width() } else { rect.height() }.max(1.0);
        let request =
            Request { canvas, axis, groups: &own.groups, font: &font, length, is_horizontal };
        let is_categorical = is_x && !own.groups.iter().all(|group| group.has_x_values());
        let is_between = has_table
            || own.groups.iter().any(|group| group.has_bars())
            || uses[own.partner]
                .axis
                .crosses_between
                .unwrap_or(own.groups[0].plot.kind != PlotKind::Area);
        let ruler =
            if is_categorical { request.categories(is_between) } else { request.values(is_x) };
        let levels = if is_categorical {
            &own.groups[0].series[0].series.categories.groups[..]
        } else {
            &[]
        };
        let mut view = AxisView::new(axis, ruler, font, is_horizontal, levels);
        if !(has_table && is_x) {
            view.set_labels(canvas, length);
        }
        view
    };
    let mut views: Vec<_> = uses.iter().map(measure).collect();
    for (at, own) in uses.iter().enumerate() {
        (views[at].line_at, views[at].labels_at, views[at].is_far) =
            views[at].placing(&views[own.partner]);
    }
    views
}
