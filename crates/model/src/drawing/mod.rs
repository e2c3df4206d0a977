//! What floats over a sheet's cells: pictures, shapes and charts. Lengths are in points, and
//! colours are as they look in the workbook's theme.

mod axis;
mod chart;
mod paint;
mod series;
mod sparkline;
mod text;

use std::sync::Arc;

use cellwise_base::Cell;

pub use axis::{Axis, AxisKind, Crossing, LabelPlace, TickMark, TimeUnit};
pub use chart::{
    Bins, Blanks, Chart, DataTable, Grouping, Layout, Legend, Plot, PlotKind, Side, Title,
};
pub use paint::{Brush, Outline, Rgba, Shadow, ShapeStyle};
pub use series::{
    DataLabel, ErrorAmount, ErrorBars, LabelPosition, Marker, PointFormat, Series, Source, Symbol,
    Trend, Trendline,
};
pub use sparkline::{SparklineKind, SparklineLimit, Sparklines};
pub use text::{FontRun, Paragraph, RichTexts, TextBody, TextRun, TextStyle};

/// All that is drawn on one sheet.
#[derive(Clone, Debug, Default)]
pub struct Drawings {
    /// From the back to the front. Hidden ones are left out.
    pub objects: Vec<Anchored>,
    pub sparklines: Vec<Sparklines>,
    /// The pictures of headers and footers, each after its place, such as `LH` or `CFEVEN`.
    pub margin_pictures: Vec<(String, Frame, Arc<[u8]>)>,
    /// The picture that is tiled behind the cells, on the screen alone.
    pub background: Option<Arc<[u8]>>,
    pub cell_pictures: Vec<(Cell, CellPicture)>,
}

/// The picture that is a cell's value, or else what kind of value that is.
pub type CellPicture = Result<Arc<[u8]>, &'static str>;

#[derive(Clone, Debug)]
pub struct Anchored {
    pub anchor: Anchor,
    pub object: Object,
    pub prints: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Between(Position, Position),
    /// With its width and height.
    At(Position, f32, f32),
    Absolute(Frame),
}

/// A point that lies some way into a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub row: u32,
    pub col: u32,
    pub dx: f32,
    pub dy: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    /// For those who cannot see it.
    pub description: String,
    /// Clockwise, in degrees.
    pub rotation: f32,
    pub flips_across: bool,
    pub flips_down: bool,
    pub link: Option<String>,
    /// Whether a part of it is filled with a picture, which is not drawn.
    pub has_picture_fill: bool,
    pub kind: ObjectKind,
}

#[derive(Clone, Debug)]
pub enum ObjectKind {
    Picture(Picture),
    Shape(Box<Shape>),
    Chart(Box<Chart>),
    /// Each frame is in shares of the group's.
    Group(Vec<(Frame, Object)>),
    /// Something that is not understood, such as `slicer`.
    Other(String),
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub file: Arc<[u8]>,
    /// The shares that are cut from the left, top, right and bottom.
    pub crop: [f32; 4],
    pub style: ShapeStyle,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub geometry: Geometry,
    pub style: ShapeStyle,
    pub text: TextBody,
    /// The cell whose text it shows, if it has one.
    pub text_link: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Geometry {
    /// A name such as `roundRect` (ECMA-376 part 1, 20.1.10.56), and its handles, as fractions.
    Preset(String, Vec<f32>),
    Freeform(Vec<PathStep>),
}

/// Its points are in shares of the shape's width and height.
#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Move([f32; 2]),
    Line([f32; 2]),
    Quadratic([[f32; 2]; 2]),
    Cubic([[f32; 2]; 3]),
    Close,
}
