//! The axes of a new chart. The second value axis needs a hidden twin of the first axis.

use cellwise_model::features::{AxisDesign, ChartDesign, ChartKind, Stacking};

use super::looks::{AXIS_TITLE_SIZE, FAINT, LABEL_SIZE, font, line, no_line, title};
use crate::xml::{Markup, element, val};

/// Those of the category axis and the value axis.
pub fn ids(secondary: bool) -> [u32; 2] {
    if secondary { [3, 4] } else { [1, 2] }
}

/// Only the first series' own kind is stacked, so that a line may run over stacked columns.
pub fn stacking(design: &ChartDesign, secondary: bool, kind: ChartKind) -> Stacking {
    let first = design.series.iter().flatten().next();
    match first.is_some_and(|first| (first.secondary, first.kind) == (secondary, kind)) {
        true => design.stacking,
        false => Stacking::None,
    }
}

pub fn all(design: &ChartDesign) -> Vec<Markup> {
    let has_second = design.series.iter().flatten().any(|series| series.secondary);
    let pairs = [false].into_iter().chain(has_second.then_some(true));
    pairs.flat_map(|secondary| pair(design, secondary)).collect()
}

fn pair(design: &ChartDesign, secondary: bool) -> [Markup; 2] {
    let kinds = || design.series.iter().flatten().map(|series| series.kind);
    let is_bar = kinds().any(|kind| kind == ChartKind::Bar);
    let is_scatter = kinds().any(ChartKind::is_scatter);
    let spans_edges = is_scatter || kinds().all(|kind| kind == ChartKind::Area);
    let between = val("crossBetween", if spans_edges { "midCat" } else { "between" });
    let [x_id, y_id] = ids(secondary);
    let hidden = AxisDesign { title: None, ..design.x_axis.clone() };
    let x = NewAxis {
        id: x_id,
        crosses: (y_id, "autoZero"),
        side: if is_bar { "l" } else { "b" },
        // Bars then run down the page in the order of their rows.
        is_reversed: is_bar,
        is_hidden: secondary,
        has_gridlines: is_scatter && !secondary,
        has_line: true,
        design: if secondary { &hidden } else { &design.x_axis },
    };
    let x = match is_scatter {
        true => x.markup("valAx").child(between.clone()),
        false => x.markup("catAx").child(val("auto", 0)).child(val("noMultiLvlLbl", 0)),
    };
    let own = if secondary { &design.second_axis } else { &design.y_axis };
    let percent = (design.stacking == Stacking::Percent && !secondary).then(|| "0%".into());
    let y = NewAxis {
        id: y_id,
        crosses: (x_id, if secondary != is_bar { "max" } else { "autoZero" }),
        side: [["l", "r"], ["b", "t"]][usize::from(is_bar)][usize::from(secondary)],
        is_reversed: false,
        is_hidden: false,
        has_gridlines: !secondary,
        has_line: false,
        design: &AxisDesign { number: own.number.clone().or(percent), ..own.clone() },
    };
    [x, y.markup("valAx").child(between)]
}

struct NewAxis<'a> {
    id: u32,
    /// The other axis, and where on it this one lies.
    crosses: (u32, &'static str),
    side: &'static str,
    is_reversed: bool,
    is_hidden: bool,
    has_gridlines: bool,
    has_line: bool,
    design: &'a AxisDesign,
}

impl NewAxis<'_> {
    fn markup(&self, name: &str) -> Markup {
        let AxisDesign { title: text, min, max, number } = self.design;
        let scaling = element("scaling")
            .child(val("orientation", if self.is_reversed { "maxMin" } else { "minMax" }))
            .children(max.map(|max| val("max", max)))
            .children(min.map(|min| val("min", min)));
        let faint = || element("spPr").child(line(FAINT, 0.75));
        let text = text.as_deref().filter(|text| !text.is_empty());
        element(name)
            .child(val("axId", self.id))
            .child(scaling)
            .child(val("delete", u8::from(self.is_hidden)))
            .child(val("axPos", self.side))
            .children(self.has_gridlines.then(|| element("majorGridlines").child(faint())))
            .children(text.map(|text| title(text, AXIS_TITLE_SIZE, matches!(self.side, "l" | "r"))))
            .child(number_format(number.as_deref()))
            .children(["majorTickMark", "minorTickMark"].map(|name| val(name, "none")))
            // Labels beside the axis would run into negative values.
            .child(val("tickLblPos", if self.has_line { "low" } else { "nextTo" }))
            .child(if self.has_line { faint() } else { element("spPr").child(no_line()) })
            .child(font(LABEL_SIZE))
            .child(val("crossAx", self.crosses.0))
            .child(val("crosses", self.crosses.1))
    }
}

pub fn number_format(code: Option<&str>) -> Markup {
    let format = element("numFmt").attr("formatCode", code.unwrap_or("General"));
    format.attr("sourceLinked", u8::from(code.is_none()))
}
