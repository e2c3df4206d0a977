//! Charts. A three-dimensional one is known as its flat kind.

use super::{Axis, Frame, Object, Outline, Series, ShapeStyle, Source, TextBody, TextStyle};
use crate::style::Theme;

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: Option<Title>,
    pub plots: Vec<Plot>,
    pub axes: Vec<Axis>,
    pub legend: Option<Legend>,
    pub data_table: Option<DataTable>,
    pub style: ShapeStyle,
    pub plot_style: ShapeStyle,
    pub plot_layout: Layout,
    pub text: TextStyle,
    /// Which of Excel's 48 styles gives what is automatic, from 1.
    pub preset: u8,
    pub theme: Theme,
    /// The width of the theme's thinnest line.
    pub line_width: f32,
    pub has_round_corners: bool,
    pub has_picture_fill: bool,
    pub blanks: Blanks,
    /// Whether cells in hidden rows and columns are plotted.
    pub shows_hidden: bool,
    /// The sheet and the name of the pivot table that it shows, if it is a pivot chart.
    pub pivot: Option<(String, String)>,
    /// What is drawn over it. Each frame is in shares of the chart's.
    pub shapes: Vec<(Frame, Object)>,
}

/// The series of one kind on one pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub kind: PlotKind,
    pub grouping: Grouping,
    pub series: Vec<Series>,
    /// The ids of the category or x axis, and of the value axis.
    pub axes: [i64; 2],
    /// Whether each point has a colour of its own.
    pub varies_colors: bool,
    /// Between clusters, as a share of a bar's width.
    pub gap: f32,
    /// Of neighbouring bars, as a share of their width.
    pub overlap: f32,
    /// Of the first slice, in degrees.
    pub angle: f32,
    pub drop_lines: Option<Outline>,
    pub high_low_lines: Option<Outline>,
    /// Between the bars of a stack or a waterfall.
    pub series_lines: Option<Outline>,
    /// Between the first and last series, where that rises and where it falls.
    pub up_down_bars: Option<[ShapeStyle; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum PlotKind {
    #[default]
    Column,
    Bar,
    Line,
    Area,
    Scatter,
    /// With the factor of the bubbles' size.
    Bubble(f32),
    /// With the hole's share of the radius.
    Pie(f32),
    Radar {
        is_filled: bool,
    },
    /// With the points that are totals.
    Waterfall(Vec<usize>),
    Histogram(Bins),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bins {
    pub width: Option<f64>,
    pub count: Option<usize>,
    /// Values up to this share the first bin.
    pub underflow: Option<f64>,
    /// Values above this share the last.
    pub overflow: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Apart,
    Stacked,
    Percent,
}

/// What a line does at an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    #[default]
    Gap,
    Zero,
    Span,
}

/// Where something was dragged, in shares of the chart. What is absent is automatic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub x: Option<f32>,
    pub y: Option<f32>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    /// Whether `x` and `y` count from the chart's corner, and not from the automatic place.
    pub is_absolute: bool,
    /// Whether it gives the plot without the labels of its axes.
    pub is_inner: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// Without text or a source, it is automatic.
    pub text: TextBody,
    pub source: Source,
    pub layout: Layout,
    /// Whether it takes no room from the plot.
    pub overlays: bool,
    pub style: ShapeStyle,
}

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub side: Side,
    pub layout: Layout,
    pub overlays: bool,
    /// The positions of the entries that are left out.
    pub deleted: Vec<usize>,
    pub text: TextStyle,
    pub style: ShapeStyle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Left,
    Top,
    #[default]
    Right,
    Bottom,
    TopRight,
}

/// The values, in a table below the plot.
#[derive(Clone, Debug, Default)]
pub struct DataTable {
    pub shows_keys: bool,
    pub line: Outline,
    pub text: TextStyle,
}

impl Chart {
    /// The titles, names and labels that may come from cells.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let titles = self
            .axes
            .iter_mut()
            .flat_map(|axis| [&mut axis.title, &mut axis.display_unit_label])
            .chain([&mut self.title]);
        let names = self.plots.iter_mut().flat_map(|plot| &mut plot.series).flat_map(|series| {
            let labels = series.point_labels.iter_mut().filter_map(|(_, label)| label.as_mut());
            labels.map(|label| &mut label.source).chain([&mut series.name])
        });
        titles.flatten().map(|title| &mut title.source).chain(names)
    }
}
