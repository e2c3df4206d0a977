//! The numbers by which xls and xlsb name the parts of a style.

use cellwise_model::style::{
    BaseColor, Color, Edge, Fill, Font, HorizontalAlignment, LineStyle, Pattern, ReadingOrder, Rgb,
    Script, Underline, VerticalAlignment,
};
use foldhash::HashMap;

use super::{Bits, Bytes};
use crate::foreign::fault::Result;

/// The number formats that a file defines, by their ids.
#[derive(Default)]
pub struct NumberFormats(pub HashMap<u16, String>);

impl NumberFormats {
    pub fn code(&self, id: u16) -> String {
        let own = self.0.get(&id).map(String::as_str).filter(|code| !code.is_empty());
        own.unwrap_or_else(|| cellwise_xlsx::built_in_code(id.into())).into()
    }
}

/// A font from its height and flags, and the fields from its weight on, up to its name or colour.
pub fn font(height: u16, flags: u16, data: &mut Bytes) -> Result<Font> {
    let weight = data.u16()?;
    let position = data.u16()?;
    let [line, family, charset, _] = data.array()?;
    Ok(Font {
        size: (f64::from(height) / 20.0).clamp(1.0, 409.0),
        bold: is_bold(weight),
        italic: flags.bit(1),
        strike: flags.bit(3),
        outline: flags.bit(4),
        shadow: flags.bit(5),
        script: script(position),
        underline: underline(line),
        family: Some(family).filter(|family| (1..=5).contains(family)),
        charset: Some(charset).filter(|&charset| charset != 0),
        ..Font::default()
    })
}

pub fn is_bold(weight: u16) -> bool {
    weight >= 600
}

pub fn script(code: u16) -> Script {
    match code {
        1 => Script::Superscript,
        2 => Script::Subscript,
        _ => Script::Baseline,
    }
}

pub fn underline(code: u8) -> Underline {
    match code {
        0x01 => Underline::Single,
        0x02 => Underline::Double,
        0x21 => Underline::SingleAccounting,
        0x22 => Underline::DoubleAccounting,
        _ => Underline::None,
    }
}

pub fn indexed(index: u32) -> Color {
    if index < 64 { BaseColor::Indexed(index as u8).into() } else { Color::AUTOMATIC }
}

/// `value` is an index, or red, green and blue, as the `XColorType` says.
pub fn color(kind: u32, value: [u8; 4], tint: f64) -> Color {
    let base = match kind {
        1 => indexed(value[0].into()).base,
        2 => BaseColor::Rgb(Rgb(value[0], value[1], value[2])),
        3 => BaseColor::Theme(value[0]),
        _ => BaseColor::Automatic,
    };
    Color { base, tint: if tint.is_nan() { 0.0 } else { tint.clamp(-1.0, 1.0) } }
}

pub fn tint(stored: i16) -> f64 {
    f64::from(stored) / f64::from(i16::MAX)
}

pub fn edge(line: u32, color: Color) -> Option<Edge> {
    use LineStyle::*;
    const LINES: [LineStyle; 13] = [
        Thin,
        Medium,
        Dashed,
        Dotted,
        Thick,
        Double,
        Hair,
        MediumDashed,
        DashDot,
        MediumDashDot,
        DashDotDot,
        MediumDashDotDot,
        SlantDashDot,
    ];
    Some(Edge { line: *LINES.get((line as usize).checked_sub(1)?)?, color })
}

pub fn fill(pattern: u32, foreground: Color, background: Color) -> Fill {
    use Pattern::*;
    const PATTERNS: [Pattern; 17] = [
        MediumGray,
        DarkGray,
        LightGray,
        DarkHorizontal,
        DarkVertical,
        DarkDown,
        DarkUp,
        DarkGrid,
        DarkTrellis,
        LightHorizontal,
        LightVertical,
        LightDown,
        LightUp,
        LightGrid,
        LightTrellis,
        Gray125,
        Gray0625,
    ];
    match pattern {
        1 => Fill::Solid(foreground),
        2..=18 => Fill::Pattern { pattern: PATTERNS[pattern as usize - 2], foreground, background },
        _ => Fill::None,
    }
}

/// In a conditional format, a solid fill is in the background colour, and needs no pattern.
pub fn differential_fill(
    pattern: Option<u32>,
    foreground: Option<Color>,
    background: Option<Color>,
) -> Option<Fill> {
    match pattern {
        None | Some(1) => background.map(Fill::Solid),
        Some(pattern) => {
            Some(fill(pattern, foreground.unwrap_or_default(), background.unwrap_or_default()))
        }
    }
}

pub fn horizontal(code: u32) -> HorizontalAlignment {
    use HorizontalAlignment::*;
    [General, Left, Center, Right, Fill, Justify, CenterAcross, Distributed][code as usize % 8]
}

pub fn vertical(code: u32) -> VerticalAlignment {
    use VerticalAlignment::*;
    [Top, Center, Bottom, Justify, Distributed].get(code as usize).copied().unwrap_or_default()
}

pub fn reading_order(code: u32) -> ReadingOrder {
    match code {
        1 => ReadingOrder::LeftToRight,
        2 => ReadingOrder::RightToLeft,
        _ => ReadingOrder::Context,
    }
}
