//! The fonts, number formats, cell styles and colours of an xls.

use cellwise_model::style::{
    Alignment, Border, Color, Fill, Font, Protection, Rgb, Rotation, Style, StyleSheet, Theme,
};
use cellwise_xlsx::Zip;

use super::records::Record;
use super::{Version, id};
use crate::foreign::binary::gallery::{Gallery, built_in_name};
use crate::foreign::binary::style::{self, NumberFormats, edge, indexed};
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::book::StyleNumbers;
use crate::foreign::fault::Result;

/// The `XF` of a cell that was never formatted.
const DEFAULT_XF: usize = 15;
/// The colours of Office 2007, which a file that has no theme of its own uses.
const DEFAULT_THEME: [u32; 12] = [
    0xFFFFFF, 0x000000, 0xEEECE1, 0x1F497D, 0x4F81BD, 0xC0504D, 0x9BBB59, 0x8064A2, 0x4BACC6,
    0xF79646, 0x0000FF, 0x800080,
];

#[derive(Default)]
pub struct StyleRecords {
    pub formats: NumberFormats,
    fonts: Vec<Font>,
    xfs: Vec<Xf>,
    /// Of the named styles, each after the number of its `XF`.
    names: Vec<(usize, String)>,
    palette: Vec<Rgb>,
    theme: Option<Theme>,
}

#[derive(Default)]
struct Xf {
    style: Style,
    format: u16,
    /// The `XF` of its named style.
    parent: usize,
    /// If it is a named style, the parts that it leaves out.
    left_out: u8,
    /// Whether an `XFExt` record for it still holds.
    is_extended: bool,
}

impl StyleRecords {
    /// A damaged font or style still takes its number.
    pub fn add(&mut self, record: Record, version: Version) -> Result<()> {
        let mut data = record.data;
        match record.id {
            id::FONT => {
                // No font has the number 4.
                let at = self.fonts.len() + usize::from(self.fonts.len() == 4);
                self.fonts.resize(at + 1, Font::default());
                let height = data.u16()?;
                let flags = data.u16()?;
                let color = indexed(data.u16()?.into());
                let font = Font { color, ..style::font(height, flags, &mut data)? };
                self.fonts[at] = Font { name: version.short_string(&mut data)?, ..font };
            }
            id::FORMAT => {
                drop(self.formats.0.insert(data.u16()?, version.widened_string(&mut data)?))
            }
            id::XF => {
                let at = self.xfs.len();
                self.xfs.push(Xf::default());
                self.xfs[at] = self.xf(data, version)?;
            }
            id::STYLE => {
                let xf = data.u16()?;
                let name = match xf.bit(15) {
                    true => built_in_name(data.u8()?, data.u8()?),
                    false => version.widened_string(&mut data).ok(),
                };
                self.names.extend(name.map(|name| (xf.bits(0, 12) as usize, name)));
            }
            id::XF_EXT => self.extend(data)?,
            id::PALETTE => {
                self.palette = (0..8).filter_map(Rgb::indexed).collect();
                for _ in 0..data.u16()?.min(56) {
                    let [red, green, blue, _] = data.array()?;
                    self.palette.push(Rgb(red, green, blue));
                }
                self.palette.extend((self.palette.len() as u8..64).filter_map(Rgb::indexed));
            }
            id::THEME => {
                let joined = record.joined();
                let zip = joined.get(16..).and_then(|zip| Zip::open(zip).ok());
                self.theme = zip.and_then(|zip| zip.theme("theme/theme/theme1.xml").ok());
            }
            _ => {}
        }
        Ok(())
    }

    fn xf(&self, mut data: Bytes, version: Version) -> Result<Xf> {
        let font = self
            .fonts
            .get(usize::from(data.u16()?))
            .or(self.fonts.first())
            .cloned()
            .unwrap_or_default();
        let format = data.u16()?;
        let flags = data.u16()?;
        let [align, rotation] = data.array()?;
        let mut alignment = Alignment {
            horizontal: style::horizontal(align.bits(0, 3)),
            wrap: align.bit(3),
            vertical: style::vertical(align.bits(4, 3)),
            justify_last_line: align.bit(7),
            ..Alignment::default()
        };
        let (border, fill, is_extended, left_out);
        if version.is_biff8() {
            let [more, parts] = data.array()?;
            left_out = parts >> 2;
            alignment.rotation = Rotation::from_code(rotation);
            alignment.indent = more.bits(0, 4) as u8;
            alignment.shrink = more.bit(4);
            alignment.reading_order = style::reading_order(more.bits(6, 2));
            let first = data.u32()?;
            let second = data.u32()?;
            let colors = data.u16()?;
            border = biff8_border(first, second);
            fill = style::fill(
                second.bits(26, 6),
                indexed(colors.bits(0, 7)),
                indexed(colors.bits(7, 7)),
            );
            is_extended = second.bit(25);
        } else {
            alignment.rotation = Rotation::from_code([0, 255, 90, 180][usize::from(rotation & 3)]);
            let area = data.u32()?;
            let lines = data.u32()?;
            let side =
                |field: u32, line, color| edge(field.bits(line, 3), indexed(field.bits(color, 7)));
            let top = side(lines, 0, 9);
            let left = side(lines, 3, 16);
            let right = side(lines, 6, 23);
            border = Border { top, left, right, bottom: side(area, 22, 25), ..Border::default() };
            fill =
                style::fill(area.bits(16, 6), indexed(area.bits(0, 7)), indexed(area.bits(7, 7)));
            is_extended = false;
            left_out = rotation >> 2;
        }
        let protection = Protection { locked: flags.bit(0), formula_hidden: flags.bit(1) };
        let style = Style {
            font,
            fill,
            border,
            alignment,
            protection,
            quote_prefix: flags.bit(3),
            ..Style::default()
        };
        Ok(Xf { style, format, parent: flags.bits(4, 12) as usize, left_out, is_extended })
    }

    /// Excel 2007 and later keep the exact colours here, and the palette's nearest in the `XF`.
    fn extend(&mut self, mut data: Bytes) -> Result<()> {
        let xf = self.xfs.get_mut(usize::from(data.skip(14)?.u16()?));
        let Some(Xf { style, is_extended: true, .. }) = xf else { return Ok(()) };
        for _ in 0..data.skip(2)?.u16()? {
            let kind = data.u16()?;
            let size = data.u16()?;
            let mut property = Bytes(data.take(usize::from(size).saturating_sub(4))?);
            let border = &mut style.border;
            let target = match (kind, &mut style.fill) {
                (4, Fill::Solid(color) | Fill::Pattern { foreground: color, .. }) => Some(color),
                (5, Fill::Pattern { background, .. }) => Some(background),
                (7..=11, _) => {
                    let edges = [
                        &mut border.top,
                        &mut border.bottom,
                        &mut border.left,
                        &mut border.right,
                        &mut border.diagonal,
                    ];
                    edges
                        .into_iter()
                        .nth(usize::from(kind - 7))
                        .and_then(|edge| Some(&mut edge.as_mut()?.color))
                }
                (13, _) => Some(&mut style.font.color),
                (15, _) => {
                    style.alignment.indent = property.u8()?;
                    None
                }
                _ => None,
            };
            if let Some(target) = target {
                *target = full_color(property)?;
            }
        }
        Ok(())
    }

    /// Fills in the style sheet, and gives the number there of each `XF`.
    pub fn finish(&mut self, sheet: &mut StyleSheet) -> Vec<u32> {
        let style = |xf: &Xf| Style { number: self.formats.code(xf.format), ..xf.style.clone() };
        let mut gallery = Gallery::default();
        for (at, name) in &self.names {
            if let Some(xf) = self.xfs.get(*at) {
                gallery.add(sheet, *at, name, style(xf), xf.left_out);
            }
        }
        let style = |xf: &Xf| Style { named: gallery.position(xf.parent), ..style(xf) };
        let normal =
            Style { font: self.fonts.first().cloned().unwrap_or_default(), ..Style::default() };
        let mut numbers = StyleNumbers::default();
        numbers.of(self.xfs.get(DEFAULT_XF).map_or_else(|| normal.clone(), style));
        let by_xf = self.xfs.iter().map(|xf| numbers.of(style(xf))).collect();
        sheet.styles = numbers.styles;
        sheet.named[0].style = normal;
        sheet.palette = std::mem::take(&mut self.palette);
        sheet.theme = self.theme.take().unwrap_or_else(|| Theme {
            colors: DEFAULT_THEME.map(Rgb::hex),
            heading_font: "Cambria".into(),
            body_font: "Calibri".into(),
        });
        by_xf
    }
}

/// The two fields that both an `XF` and a conditional format keep their borders in.
pub fn biff8_border(first: u32, second: u32) -> Border {
    let side = |line, colors: u32, color| edge(first.bits(line, 4), indexed(colors.bits(color, 7)));
    let diagonal = edge(second.bits(21, 4), indexed(second.bits(14, 7)));
    Border {
        left: side(0, first, 16),
        right: side(4, first, 23),
        top: side(8, second, 0),
        bottom: side(12, second, 7),
        diagonal: diagonal.filter(|_| first.bits(30, 2) != 0),
        diagonal_down: first.bit(30),
        diagonal_up: first.bit(31),
        ..Border::default()
    }
}

/// A `FullColorExt`.
fn full_color(mut data: Bytes) -> Result<Color> {
    let kind = data.u16()?;
    let tint = style::tint(data.i16()?);
    Ok(style::color(kind.into(), data.array()?, tint))
}
