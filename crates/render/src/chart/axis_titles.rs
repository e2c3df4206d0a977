//! The titles of axes, and the labels that name their display units.

use cellwise_model::drawing::Title;

use super::axis::AxisView;
use super::{Canvas, TEXT_SIZE};
use crate::geometry::{Rect, point};
use crate::scene::Item;
use crate::text::Block;

/// Between a title and the labels of a plot that was dragged.
const GAP: f32 = 4.0;

pub struct AxisTitle<'a> {
    title: &'a Title,
    block: Block,
    degrees: f32,
    is_horizontal: bool,
    /// Whether it lies above the plot or to its right.
    is_far: bool,
    /// Where its centre lies across its axis.
    edge: f32,
    /// Whether it lies at the top or right end of its axis, and not in the middle.
    is_at_end: bool,
}

/// Sets them along the sides of the room, and takes what they need from it.
pub fn set<'a>(canvas: &Canvas, views: &[AxisView<'a>], room: &mut Rect) -> Vec<AxisTitle<'a>> {
    let mut titles = Vec::new();
    for view in views {
        if let Some(title) = &view.axis.title {
            titles.push(AxisTitle::new(canvas, view, title, "Axis Title", room));
        }
        let unit = view.axis.display_unit.filter(|_| !view.axis.is_deleted);
        if let Some((unit, label)) = unit.zip(view.axis.display_unit_label.as_ref()) {
            let label = AxisTitle::new(canvas, view, label, &unit_name(unit), room);
            titles.push(AxisTitle { is_at_end: true, ..label });
        }
    }
    titles
}

fn unit_name(unit: f64) -> String {
    let words = [
        (1e2, "Hundreds"),
        (1e3, "Thousands"),
        (1e6, "Millions"),
        (1e9, "Billions"),
        (1e12, "Trillions"),
    ];
    let word = words.iter().find(|&&(size, _)| size == unit);
    word.map_or_else(|| format!("x {unit}"), |&(_, word)| word.into())
}

impl<'a> AxisTitle<'a> {
    fn new(
        canvas: &Canvas,
        view: &AxisView,
        title: &'a Title,
        automatic: &str,
        room: &mut Rect,
    ) -> Self {
        let &AxisView { is_horizontal, is_far, .. } = view;
        let degrees = title.text.rotation.unwrap_or(if is_horizontal { 0.0 } else { -90.0 });
        let length = if degrees == 0.0 { canvas.frame.width() } else { canvas.frame.height() };
        let size = canvas.text.size.unwrap_or(TEXT_SIZE);
        let block = canvas.title_block(title, size, automatic, 0.8 * length);
        let (width, height) = block.turned_size(degrees);
        let (side, depth, inwards) = match (is_horizontal, is_far) {
            (true, false) => (&mut room.bottom, height, -1.0),
            (true, true) => (&mut room.top, height, 1.0),
            (false, false) => (&mut room.left, width, 1.0),
            (false, true) => (&mut room.right, width, -1.0),
        };
        let edge = *side + inwards * (1.5 + depth / 2.0);
        if !title.overlays {
            *side += inwards * (depth + 6.0);
        }
        Self { title, block, degrees, is_horizontal, is_far, edge, is_at_end: false }
    }

    /// `labels` is the box around the plot and the labels of its axes.
    pub fn draw(self, canvas: &Canvas, plot: Rect, labels: Rect, out: &mut Vec<Item>) {
        let (width, height) = self.block.turned_size(self.degrees);
        let across = match (self.is_horizontal, self.is_far) {
            _ if canvas.chart.plot_layout.width.is_none() => self.edge,
            (true, false) => self.edge.min(labels.bottom + GAP + height / 2.0),
            (true, true) => self.edge.max(labels.top - GAP - height / 2.0),
            (false, false) => self.edge.max(labels.left - GAP - width / 2.0),
            (false, true) => self.edge.min(labels.right + GAP + width / 2.0),
        };
        let center = match (self.is_horizontal, self.is_at_end) {
            (true, false) => point(plot.center().x, across),
            (true, true) => point(plot.right - width / 2.0, across),
            (false, false) => point(across, plot.center().y),
            (false, true) => point(across, plot.top + height / 2.0),
        };
        canvas.place_title(self.title, self.block, center, self.degrees, out);
    }
}
