//! The notes and hyperlinks of an xls worksheet.

use cellwise_model::features::{Hyperlink, Note};
use foldhash::HashMap;

use super::records::Record;
use super::{CodePage, Version, area, id};
use crate::foreign::binary::{Bits, Bytes, utf16};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;

// How the class ids of the two kinds of address start (MS-OSHARED 2.3.7.2).
const URL_MONIKER: u32 = 0x79EA_C9E0;
const FILE_MONIKER: u32 = 0x0000_0303;

#[derive(Default)]
pub struct Annotations {
    /// The id of the latest object, whose text may follow.
    object: u16,
    texts: HashMap<u16, String>,
    /// Each with the object that holds its text.
    notes: Vec<(Note, Option<u16>)>,
}

impl Annotations {
    pub fn add(&mut self, record: Record, version: Version, sheet: &mut SheetDraft) -> Result<()> {
        let mut data = record.data;
        match record.id {
            id::OBJ => self.object = data.skip(6)?.u16()?,
            id::TXO => {
                let count = data.skip(10)?.u16()?;
                let mut pieces = record.pieces();
                let mut text = String::new();
                if count > 0 {
                    pieces.advance()?;
                    let flags = pieces.current.u8()?;
                    pieces.chars(count.into(), flags, &mut text)?;
                }
                self.texts.insert(self.object, text);
            }
            id::NOTE => {
                let row = data.u16()?;
                let col = data.u16()?;
                let _ = data.u16()?;
                let cell = sheet.cell(row.into(), col.into())?;
                let mut note = Note { cell, text: String::new(), author: String::new() };
                if version.is_biff8() {
                    let object = data.u16()?;
                    note.author = version.string(&mut data)?;
                    self.notes.push((note, Some(object)));
                } else if let Some((last, _)) = self.notes.last_mut().filter(|_| row == u16::MAX) {
                    last.text += &version.code_page.decode(data.0);
                } else {
                    note.text = version.code_page.decode(data.0);
                    self.notes.push((note, None));
                }
            }
            id::HLINK => {
                let joined = record.joined();
                let link = hyperlink(Bytes(&joined), sheet)?;
                sheet.features.hyperlinks.extend(link);
            }
            id::HLINK_TOOLTIP if let Some(link) = sheet.features.hyperlinks.last_mut() => {
                link.tooltip = Some(until_nul(utf16(data.skip(10)?.0)));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(mut self, sheet: &mut SheetDraft) {
        for (mut note, object) in self.notes {
            if let Some(text) = object.and_then(|object| self.texts.remove(&object)) {
                note.text = text;
            }
            sheet.features.notes.push(note);
        }
    }
}

/// An `HLink`, which holds a hyperlink object (MS-OSHARED 2.3.7.1).
fn hyperlink(mut data: Bytes, sheet: &SheetDraft) -> Result<Option<Hyperlink>> {
    let area = area(&mut data, sheet)?;
    let flags = data.skip(20)?.u32()?;
    let string = |data: &mut Bytes, is_there: bool| {
        is_there.then(|| data.wide_string().map(until_nul)).transpose()
    };
    // The text that it shows, and its target frame.
    string(&mut data, flags.bit(4))?;
    string(&mut data, flags.bit(7))?;
    let address = match flags.bit(8) {
        true => string(&mut data, flags.bit(0))?,
        false => flags.bit(0).then(|| moniker(&mut data)).transpose()?,
    };
    let address = address.filter(|address| !address.is_empty());
    let location = string(&mut data, flags.bit(3))?.filter(|location| !location.is_empty());
    let leads_somewhere = address.is_some() || location.is_some();
    Ok(leads_somewhere.then_some(Hyperlink { area, address, location, tooltip: None }))
}

fn moniker(data: &mut Bytes) -> Result<String> {
    match Bytes(data.take(16)?).u32()? {
        URL_MONIKER => Ok(until_nul(utf16(data.counted()?))),
        FILE_MONIKER => {
            let parents = r"..\".repeat(data.u16()?.into());
            let narrow = until_nul(CodePage::default().decode(data.counted()?));
            let wide = data.skip(24)?.counted()?;
            Ok(parents + &wide.get(6..).map_or(narrow, utf16))
        }
        _ => Err(Fault::new("its kind of address is unknown")),
    }
}

fn until_nul(mut text: String) -> String {
    text.truncate(text.find('\0').unwrap_or(text.len()));
    text
}
