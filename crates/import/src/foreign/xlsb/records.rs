//! The records of a binary part, and the fields that many of them have.

use cellwise_base::Area;
use cellwise_model::style::Color;

use crate::foreign::binary::formula::Tokens;
use crate::foreign::binary::{Bits, Bytes, style};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub id: u16,
    pub data: Bytes<'a>,
}

#[derive(Clone, Copy)]
pub struct Records<'a>(pub Bytes<'a>);

impl<'a> Records<'a> {
    #[inline]
    pub fn next(&mut self) -> Result<Record<'a>> {
        let id = self.number(2)? as u16;
        let size = self.number(4)?;
        Ok(Record { id, data: Bytes(self.0.take(size as usize)?) })
    }

    /// Seven bits to a byte, whose top bit says that more follow.
    #[inline]
    fn number(&mut self, max_bytes: u32) -> Result<u32> {
        let mut number = 0;
        for at in 0..max_bytes {
            let byte = self.0.u8()?;
            number |= byte.bits(0, 7) << (7 * at);
            if !byte.bit(7) {
                break;
            }
        }
        Ok(number)
    }
}

impl Record<'_> {
    /// Says that a fault lies in this record.
    #[cold]
    pub fn blame(self, fault: Fault) -> Fault {
        fault.at(format_args!("a record of type {}", self.id))
    }
}

/// Visits each record of a part with its type and data.
pub fn each<'a>(part: &'a [u8], mut visit: impl FnMut(u16, Bytes<'a>) -> Result<()>) -> Result<()> {
    let mut records = Records(Bytes(part));
    while !records.0.is_empty() {
        let record = records.next()?;
        visit(record.id, record.data).map_err(|fault| record.blame(fault))?;
    }
    Ok(())
}

#[inline]
pub fn tokens<'a>(data: &mut Bytes<'a>) -> Result<Tokens<'a>> {
    Ok(Tokens { tokens: data.counted()?, extra: data.counted()? })
}

/// An `RfX`.
pub fn area(data: &mut Bytes, sheet: &SheetDraft) -> Result<Area> {
    sheet.area([data.u32()?, data.u32()?, data.u32()?, data.u32()?])
}

/// Some of them, after their count.
pub fn areas(data: &mut Bytes, sheet: &SheetDraft) -> Result<Vec<Area>> {
    (0..data.u32()?).map(|_| area(data, sheet)).collect()
}

/// A `BrtColor`.
pub fn color(data: &mut Bytes) -> Result<Color> {
    let kind = data.u8()?.bits(1, 7);
    let index = data.u8()?;
    let tint = data.i16()?;
    let rgb = data.array()?;
    Ok(style::color(kind, if kind == 2 { rgb } else { [index, 0, 0, 0] }, style::tint(tint)))
}
