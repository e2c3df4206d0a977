//! The numbers of a chart, and how they are marked and labelled.

use cellwise_base::Value;

use super::{Layout, Outline, ShapeStyle, TextBody};

/// Values that come from cells, or are written out.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// In the file's spelling.
    pub formula: Option<String>,
    pub values: Vec<Value>,
    /// The groups of categories, from the innermost. Each starts where its label is.
    pub groups: Vec<Vec<Value>>,
    /// The code of their number format.
    pub format: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Its place among the automatic colours and markers.
    pub index: usize,
    pub name: Source,
    /// Or the x values.
    pub categories: Source,
    pub values: Source,
    /// Of bubbles.
    pub sizes: Source,
    /// The cells that its labels show.
    pub label_texts: Source,
    pub format: PointFormat,
    /// The points that look different, in ascending order.
    pub points: Vec<(usize, PointFormat)>,
    pub label: Option<DataLabel>,
    /// The points whose label is different, or absent, in ascending order.
    pub point_labels: Vec<(usize, Option<DataLabel>)>,
    pub is_smooth: bool,
    pub inverts_negatives: bool,
    pub trendlines: Vec<Trendline>,
    pub error_bars: Vec<ErrorBars>,
}

#[derive(Clone, Debug, Default)]
pub struct PointFormat {
    pub style: ShapeStyle,
    pub marker: Marker,
    /// How far a slice is pulled out, as a share of the radius.
    pub explosion: Option<f32>,
}

/// What is absent is automatic.
#[derive(Clone, Debug, Default)]
pub struct Marker {
    pub symbol: Option<Symbol>,
    pub size: Option<f32>,
    pub style: ShapeStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    None,
    Diamond,
    Square,
    Triangle,
    X,
    Star,
    Circle,
    Plus,
    Dot,
    Dash,
}

#[derive(Clone, Debug, Default)]
pub struct DataLabel {
    pub shows_series: bool,
    pub shows_category: bool,
    pub shows_value: bool,
    pub shows_percent: bool,
    pub shows_size: bool,
    pub shows_cell: bool,
    /// Whether its text follows the legend's sample of its series.
    pub shows_key: bool,
    pub separator: Option<String>,
    pub position: Option<LabelPosition>,
    /// How far it was dragged.
    pub layout: Layout,
    pub format: Option<String>,
    /// If it has text, that is the label.
    pub text: TextBody,
    /// The cell that gives that text.
    pub source: Source,
    pub style: ShapeStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelPosition {
    Center,
    InsideEnd,
    InsideBase,
    OutsideEnd,
    Left,
    Right,
    Above,
    Below,
    BestFit,
}

#[derive(Clone, Debug)]
pub struct Trendline {
    pub trend: Trend,
    pub name: Option<String>,
    pub forward: f64,
    pub backward: f64,
    pub intercept: Option<f64>,
    pub shows_equation: bool,
    pub shows_r_squared: bool,
    pub line: Outline,
    pub label: DataLabel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Linear,
    Polynomial(usize),
    Exponential,
    Logarithmic,
    Power,
    MovingAverage(usize),
}

#[derive(Clone, Debug)]
pub struct ErrorBars {
    pub is_along_x: bool,
    pub amount: ErrorAmount,
    pub has_plus: bool,
    pub has_minus: bool,
    pub has_caps: bool,
    pub line: Outline,
}

#[derive(Clone, Debug)]
pub enum ErrorAmount {
    Fixed(f64),
    Percent(f64),
    Deviations(f64),
    StandardError,
    /// Upwards and downwards.
    Custom(Box<[Source; 2]>),
}

impl Series {
    pub fn point(&self, at: usize) -> Option<&PointFormat> {
        let found = self.points.binary_search_by_key(&at, |&(point, _)| point).ok()?;
        Some(&self.points[found].1)
    }

    pub fn label_of(&self, at: usize) -> Option<&DataLabel> {
        let own = self.point_labels.binary_search_by_key(&at, |&(point, _)| point);
        own.map_or(&self.label, |found| &self.point_labels[found].1).as_ref()
    }

    /// What it reads from cells, a value to a point, besides its categories.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        let errors = self.error_bars.iter_mut().flat_map(|bars| match &mut bars.amount {
            ErrorAmount::Custom(sources) => &mut sources[..],
            _ => &mut [],
        });
        [&mut self.values, &mut self.sizes, &mut self.label_texts].into_iter().chain(errors)
    }
}
