//! The pictures of an xls, which are in OfficeArt records (MS-ODRAW), and what else it draws.

use std::io::Read;
use std::sync::Arc;

use cellwise_model::drawing::{Anchor, Position};
use flate2::read::ZlibDecoder;

use super::globals::Globals;
use super::id;
use super::records::Record;
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::book::LeftOut;
use crate::foreign::fault::Result;
use crate::foreign::picture;
use crate::foreign::sheet::SheetDraft;

const STORED_IMAGE: u16 = 0xF007;
const SHAPE: u16 = 0xF00A;
const PROPERTIES: u16 = 0xF00B;
const ANCHOR: u16 = 0xF010;
/// The property that numbers a shape's image, from 1.
const IMAGE_NUMBER: u32 = 0x104;
/// The most that a workbook's compressed metafiles may inflate to.
const MAX_INFLATED: u64 = 256 << 20;

/// The images that a workbook's pictures show. One in a format that an xlsx cannot hold is absent.
#[derive(Default)]
pub struct Images(Vec<Option<Arc<[u8]>>>);

impl Images {
    pub fn new(group: Vec<u8>) -> Self {
        let mut room = MAX_INFLATED;
        let stored = atoms(&group).filter(|&(kind, ..)| kind == STORED_IMAGE);
        Self(stored.map(|(.., data)| image(data, &mut room).map(Arc::from)).collect())
    }
}

/// The type, instance and data of each record that is no container. A container may be cut short,
/// since a sheet's drawing is spread over many `MsoDrawing` records.
fn atoms(bytes: &[u8]) -> impl Iterator<Item = (u16, u32, Bytes<'_>)> {
    let mut rest = Bytes(bytes);
    std::iter::from_fn(move || {
        loop {
            let head = rest.u16().ok()?;
            let kind = rest.u16().ok()?;
            let size = rest.u32().ok()?;
            if head.bits(0, 4) != 0xF {
                return Some((kind, head.bits(4, 12), Bytes(rest.take(size as usize).ok()?)));
            }
        }
    })
}

/// The file in an `OfficeArtFBSE`.
fn image(mut entry: Bytes, room: &mut u64) -> Option<Vec<u8>> {
    let name_size = entry.take(36).ok()?[33];
    let (kind, instance, mut data) = atoms(entry.skip(name_size.into()).ok()?.0).next()?;
    data.skip(if instance.bit(0) { 32 } else { 16 }).ok()?;
    match kind {
        // JPEG, PNG, TIFF, and JPEG in CMYK.
        0xF01D | 0xF01E | 0xF029 | 0xF02A => Some(data.skip(1).ok()?.0.into()),
        // EMF.
        0xF01A => {
            if data.take(34).ok()?[32] != 0 {
                return Some(data.0.into());
            }
            let mut bytes = Vec::new();
            let outcome = ZlibDecoder::new(data.0).take(*room).read_to_end(&mut bytes);
            *room -= bytes.len() as u64;
            (outcome.is_ok() && *room > 0).then_some(bytes)
        }
        _ => None,
    }
}

/// What is known of the shape that the next `Obj` record completes.
#[derive(Default)]
pub struct Drawings {
    image: Option<u32>,
    anchor: Option<Anchor>,
}

impl Drawings {
    pub fn add(&mut self, record: Record, globals: &Globals, sheet: &mut SheetDraft) -> Result<()> {
        match record.id {
            id::MSO_DRAWING => self.describe(&record.joined(), sheet),
            id::OBJ => {
                self.complete({ record.data }.skip(4)?.u16()?, &globals.images, sheet);
                // In a long drawing, the next shape comes as this record's continuation.
                self.describe(&record.joined()[record.data.0.len()..], sheet)
            }
            _ => Ok(()),
        }
    }

    fn describe(&mut self, drawing: &[u8], sheet: &SheetDraft) -> Result<()> {
        for (kind, count, mut data) in atoms(drawing) {
            match kind {
                SHAPE => *self = Self::default(),
                PROPERTIES => {
                    for _ in 0..count {
                        let property = data.u16()?;
                        let value = data.u32()?;
                        if property.bits(0, 14) == IMAGE_NUMBER {
                            self.image = Some(value);
                        }
                    }
                }
                ANCHOR => {
                    self.anchor = Some(Anchor::Between(
                        point(data.skip(2)?, sheet)?,
                        point(&mut data, sheet)?,
                    ))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn complete(&mut self, kind: u16, images: &Images, sheet: &mut SheetDraft) {
        let Self { image, anchor } = std::mem::take(self);
        match kind {
            5 => sheet.left_out.add(LeftOut::CHARTS),
            8 => {
                let image = image
                    .and_then(|number| images.0.get((number as usize).checked_sub(1)?)?.clone());
                picture::add(sheet, image, anchor);
            }
            // A group, the arrow of a filter or a list, and a note's box.
            0 | 0x14 | 0x19 => {}
            _ => sheet.left_out.add(LeftOut::SHAPES),
        }
    }
}

/// Offsets are in 1024ths of a column's width and 256ths of a row's height.
fn point(data: &mut Bytes, sheet: &SheetDraft) -> Result<Position> {
    let col = data.u16()?;
    let across = data.u16()?;
    let row = data.u16()?;
    let down = data.u16()?;
    let cell = sheet.cell(row.into(), col.into())?;
    Ok(picture::within(cell, f64::from(across) / 1024.0, f64::from(down) / 256.0, sheet))
}
