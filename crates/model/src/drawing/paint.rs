//! The fills and lines of shapes and charts.

use crate::style::Rgb;

/// A colour, and its opacity up to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba(pub Rgb, pub u8);

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    None,
    Solid(Rgba),
    Gradient {
        /// At least one colour, each after its position from 0 to 1, in ascending order.
        stops: Vec<(f32, Rgba)>,
        /// Clockwise from one that runs to the right. Without it, it runs out from the centre.
        degrees: Option<f32>,
    },
    Pattern {
        /// Such as `wdUpDiag` (ECMA-376 part 1, 20.1.10.51).
        name: String,
        foreground: Rgba,
        background: Rgba,
    },
}

/// What is absent is automatic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub brush: Option<Brush>,
    pub width: Option<f32>,
    /// Dashes and gaps in turn, in widths of the line.
    pub dashes: Option<&'static [f32]>,
    pub is_round: Option<bool>,
    pub starts_with_arrow: bool,
    pub ends_with_arrow: bool,
}

/// What is absent is automatic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapeStyle {
    pub fill: Option<Brush>,
    pub line: Outline,
    pub shadow: Option<Shadow>,
}

/// One that falls outside its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub color: Rgba,
    pub dx: f32,
    pub dy: f32,
    /// The width of its soft edge.
    pub blur: f32,
}

impl From<Rgb> for Brush {
    fn from(color: Rgb) -> Self {
        Self::Solid(Rgba(color, 255))
    }
}

impl Rgb {
    /// Changes each channel's share of light, in which DrawingML gives its shades and tints.
    pub fn in_linear_light(self, change: impl Fn(f64) -> f64) -> Self {
        let [red, green, blue] = [self.0, self.1, self.2].map(|channel| {
            let level = f64::from(channel) / 255.0;
            let light =
                if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
            let light = change(light).clamp(0.0, 1.0);
            let level = if light <= 0.003_130_8 {
                light * 12.92
            } else {
                1.055 * light.powf(1.0 / 2.4) - 0.055
            };
            (level * 255.0).round() as u8
        });
        Self(red, green, blue)
    }
}

impl Brush {
    /// The one colour that stands for it.
    pub fn color(&self) -> Option<Rgba> {
        match self {
            Self::None => None,
            Self::Solid(color) | Self::Pattern { foreground: color, .. } => Some(*color),
            Self::Gradient { stops, .. } => stops.get(stops.len() / 2).map(|&(_, color)| color),
        }
    }
}

impl Outline {
    pub fn solid(color: Rgb, width: f32) -> Self {
        Self { brush: Some(color.into()), width: Some(width), ..Self::default() }
    }

    /// With what it leaves open taken from another.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            brush: self.brush.clone().or_else(|| other.brush.clone()),
            width: self.width.or(other.width),
            dashes: self.dashes.or(other.dashes),
            is_round: self.is_round.or(other.is_round),
            ..*self
        }
    }
}

impl ShapeStyle {
    pub fn new(fill: Option<Brush>, line: Outline) -> Self {
        Self { fill, line, shadow: None }
    }

    /// With what it leaves open taken from another.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            fill: self.fill.clone().or_else(|| other.fill.clone()),
            line: self.line.or(&other.line),
            shadow: self.shadow.or(other.shadow),
        }
    }
}
