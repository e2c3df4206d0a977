//! The style sheet and theme of an xlsb.

use cellwise_model::style::{
    Alignment, Border, Differential, Edge, Fill, Font, FontScheme, Gradient, GradientShape,
    Protection, Rgb, Rotation, Style, StyleSheet,
};

use super::id;
use super::parts::Part;
use super::records::color;
use crate::foreign::binary::gallery::Gallery;
use crate::foreign::binary::style::{self, NumberFormats};
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::book::StyleNumbers;
use crate::foreign::fault::Result;

/// The pattern that stands for a gradient.
const GRADIENT: u32 = 0x28;

#[derive(Default)]
struct Components {
    formats: NumberFormats,
    fonts: Vec<Font>,
    fills: Vec<Fill>,
    borders: Vec<Border>,
}

/// Fills in the style sheet. It gives the number there of each cell's `BrtXF`, and the differentials.
pub fn read(main: &Part, sheet: &mut StyleSheet) -> Result<(Vec<u32>, Vec<Differential>)> {
    let mut known = Components::default();
    let mut gallery = Gallery::default();
    let mut named_xfs = Vec::new();
    let mut cell_xfs = Vec::new();
    let mut differentials = Vec::new();
    let mut is_for_cells = false;
    for part in main.related("styles").take(1) {
        part?.each(|kind, mut data| {
            match kind {
                id::FMT => drop(known.formats.0.insert(data.u16()?, data.wide_string()?)),
                id::FONT => known.fonts.push(font(data)?),
                id::FILL => known.fills.push(fill(data)?),
                id::BORDER => known.borders.push(border(data)?),
                id::BEGIN_CELL_XFS | id::END_CELL_XFS => is_for_cells = kind == id::BEGIN_CELL_XFS,
                id::XF if is_for_cells => cell_xfs.push((data.u16()?, known.style(&mut data)?)),
                id::XF => named_xfs.push((known.style(data.skip(2)?)?, data.u8()?)),
                id::STYLE => {
                    let xf = data.u32()? as usize;
                    let name = data.skip(4)?.wide_string()?;
                    if let Some((style, left_out)) = named_xfs.get(xf).cloned() {
                        gallery.add(sheet, xf, &name, style, left_out);
                    }
                }
                id::DXF => differentials.push(differential(data, &known.formats)?),
                id::INDEXED_COLOR => sheet.palette.push(Rgb(data.u8()?, data.u8()?, data.u8()?)),
                _ => {}
            }
            Ok(())
        })?;
    }
    let mut numbers = StyleNumbers::default();
    let number = |(parent, style): (u16, Style)| {
        numbers.of(Style { named: gallery.position(parent.into()), ..style })
    };
    let by_xf = cell_xfs.into_iter().map(number).collect();
    if !numbers.styles.is_empty() {
        sheet.styles = numbers.styles;
    }
    sheet.named[0].style.font = known.fonts.into_iter().next().unwrap_or_default();
    if let Some(theme) = main.related("theme").next() {
        sheet.theme = main.zip.theme(&theme?.name)?;
    }
    Ok((by_xf, differentials))
}

impl Components {
    /// A `BrtXF`, from its number format to its flags.
    fn style(&self, data: &mut Bytes) -> Result<Style> {
        fn pick<T: Clone + Default>(list: &[T], data: &mut Bytes) -> Result<T> {
            Ok(list.get(usize::from(data.u16()?)).cloned().unwrap_or_default())
        }
        let number = self.formats.code(data.u16()?);
        let font = pick(&self.fonts, data)?;
        let fill = pick(&self.fills, data)?;
        let border = pick(&self.borders, data)?;
        let rotation = Rotation::from_code(data.u8()?);
        let indent = data.u8()?;
        let flags = data.u16()?;
        let alignment = Alignment {
            horizontal: style::horizontal(flags.bits(0, 3)),
            vertical: style::vertical(flags.bits(3, 3)),
            wrap: flags.bit(6),
            justify_last_line: flags.bit(7),
            shrink: flags.bit(8),
            reading_order: style::reading_order(flags.bits(10, 2)),
            indent,
            rotation,
        };
        let protection = Protection { locked: flags.bit(12), formula_hidden: flags.bit(13) };
        Ok(Style {
            number,
            font,
            fill,
            border,
            alignment,
            protection,
            quote_prefix: flags.bit(15),
            ..Style::default()
        })
    }
}

fn font(mut data: Bytes) -> Result<Font> {
    let font = style::font(data.u16()?, data.u16()?, &mut data)?;
    let color = color(&mut data)?;
    let scheme = match data.u8()? {
        1 => Some(FontScheme::Heading),
        2 => Some(FontScheme::Body),
        _ => None,
    };
    Ok(Font { color, scheme, name: data.wide_string()?, ..font })
}

fn fill(mut data: Bytes) -> Result<Fill> {
    let pattern = data.u32()?;
    let foreground = color(&mut data)?;
    let background = color(&mut data)?;
    if pattern != GRADIENT {
        return Ok(style::fill(pattern, foreground, background));
    }
    let finite =
        |data: &mut Bytes| data.f64().map(|number| if number.is_finite() { number } else { 0.0 });
    let is_path = data.u32()? == 1;
    let degrees = finite(&mut data)?;
    let mut side = || finite(&mut data);
    let path = GradientShape::Path { left: side()?, right: side()?, top: side()?, bottom: side()? };
    let stops = (0..data.u32()?)
        .map(|_| color(&mut data).and_then(|color| Ok((finite(&mut data)?, color))));
    let shape = if is_path { path } else { GradientShape::Linear { degrees } };
    Ok(Fill::Gradient(Gradient { shape, stops: stops.collect::<Result<_>>()? }.into()))
}

fn border(mut data: Bytes) -> Result<Border> {
    let flags = data.u8()?;
    let mut edge =
        || -> Result<Option<Edge>> { Ok(style::edge(data.u16()?.bits(0, 8), color(&mut data)?)) };
    Ok(Border {
        top: edge()?,
        bottom: edge()?,
        left: edge()?,
        right: edge()?,
        diagonal: edge()?,
        diagonal_down: flags.bit(0),
        diagonal_up: flags.bit(1),
        ..Border::default()
    })
}

/// A `BrtDXF`, which is a list of `XFProp`s.
fn differential(mut data: Bytes, formats: &NumberFormats) -> Result<Differential> {
    let mut style = Differential::default();
    let mut pattern = None;
    let mut foreground = None;
    let mut background = None;
    for _ in 0..data.skip(4)?.u16()? {
        let kind = data.u16()?;
        let size = data.u16()?;
        let mut value = Bytes(data.take(usize::from(size).saturating_sub(4))?);
        let mut edge = || -> Result<_> {
            color(&mut value).and_then(|color| Ok(style::edge(value.u16()?.into(), color)))
        };
        match kind {
            0x06 => style.border.top = edge()?,
            0x07 => style.border.bottom = edge()?,
            0x08 => style.border.left = edge()?,
            0x09 => style.border.right = edge()?,
            0x00 => pattern = Some(value.u8()?.into()),
            0x01 => foreground = Some(color(&mut value)?),
            0x02 => background = Some(color(&mut value)?),
            0x05 => style.font.color = Some(color(&mut value)?),
            0x19 => style.font.bold = Some(style::is_bold(value.u16()?)),
            0x1A => style.font.underline = Some(style::underline(value.u8()?)),
            0x1B => style.font.script = Some(style::script(value.u16()?)),
            0x1C => style.font.italic = Some(value.u8()? != 0),
            0x1D => style.font.strike = Some(value.u8()? != 0),
            0x26 => style.number = Some(value.u16().and_then(|units| value.utf16(units.into()))?),
            0x29 if style.number.is_none() => style.number = Some(formats.code(value.u16()?)),
            _ => {}
        }
    }
    style.fill = style::differential_fill(pattern, foreground, background);
    Ok(style)
}
