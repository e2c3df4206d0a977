//! The first substream of an xls, which holds what the sheets share.

use cellwise_base::{CharacterSet, DateSystem, Text};

use super::drawings::Images;
use super::links::Links;
use super::records::{Record, Records};
use super::styles::StyleRecords;
use super::{CodePage, Version, id};
use crate::foreign::binary::formula::Dialect;
use crate::foreign::binary::style::NumberFormats;
use crate::foreign::binary::{Bits, Bytes, NameRecord};
use crate::foreign::book::{BookDraft, LeftOut};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::names::sheet_names;

/// The type that a `BOF` record gives a workbook's first substream.
const WORKBOOK: u16 = 0x0005;

pub struct Globals {
    pub version: Version,
    pub tabs: Vec<Tab>,
    pub strings: Vec<Text>,
    pub names: Vec<NameRecord>,
    pub links: Links,
    /// The document's style for each `XF` record.
    pub styles: Vec<u32>,
    pub formats: NumberFormats,
    pub images: Images,
}

pub struct Tab {
    name: String,
    pub kind: TabKind,
    pub state: u32,
    /// Where its records start in the stream.
    pub start: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TabKind {
    Worksheet,
    /// An Excel 4 macro sheet, whose values other sheets may read.
    Macros,
    /// A chart or a VBA module.
    Other,
}

impl Globals {
    /// Also gives the document its settings and styles.
    pub fn read(stream: &[u8], dialect: Dialect, document: &mut BookDraft) -> Result<Self> {
        let mut globals = Self {
            version: Version { dialect, code_page: CodePage::default() },
            tabs: Vec::new(),
            strings: Vec::new(),
            names: Vec::new(),
            links: Links::new(dialect),
            styles: Vec::new(),
            formats: NumberFormats::default(),
            images: Images::default(),
        };
        let mut records = Records(stream);
        let mut styles = StyleRecords::default();
        let mut drawings = Vec::new();
        let mut bof = records.next()?.data;
        if bof.skip(2)?.u16()? != WORKBOOK {
            globals.tabs.push(Tab {
                name: "Sheet1".into(),
                kind: TabKind::Worksheet,
                state: 0,
                start: 0,
            });
        }
        // The flag for a file that was last saved on a Macintosh.
        if bof
            .skip(4)
            .and_then(Bytes::u32)
            .is_ok_and(|flags| dialect == Dialect::Biff8 && !flags.bit(0) && flags.bit(4))
        {
            document.model.settings.character_set = CharacterSet::Macintosh;
        }
        loop {
            let record = records.next()?;
            match record.id {
                id::EOF | id::BOF => break,
                id::MSO_DRAWING_GROUP => drawings.extend_from_slice(&record.joined()),
                _ => {}
            }
            globals.add(record, document).map_err(|fault| record.blame(fault))?;
            if styles.add(record, globals.version).is_err() {
                document.left_out.add("some damaged styles");
            }
        }
        globals.images = Images::new(drawings);
        globals.styles = styles.finish(&mut document.styles);
        globals.formats = styles.formats;
        globals.finish_scope();
        Ok(globals)
    }

    fn add(&mut self, record: Record, document: &mut BookDraft) -> Result<()> {
        let mut data = record.data;
        let settings = &mut document.model.settings;
        match record.id {
            id::CODE_PAGE if !self.version.is_biff8() => {
                self.version.code_page = CodePage::read(data)?
            }
            id::DATE_1904 if data.u8()? == 1 => settings.date_system = DateSystem::From1904,
            id::CALC_PRECISION => settings.precision_as_displayed = data.u8()? == 0,
            id::BOUND_SHEET => {
                let start = data.u32()? as usize;
                let [state, kind] = data.array()?;
                if kind == 2 {
                    document.left_out.add(LeftOut::CHARTS);
                }
                let kind = [TabKind::Worksheet, TabKind::Macros].get(usize::from(kind));
                let name = self.version.short_string(&mut data)?;
                self.tabs.push(Tab {
                    name,
                    kind: *kind.unwrap_or(&TabKind::Other),
                    state: state.bits(0, 2),
                    start,
                });
            }
            id::SST => self.read_strings(record, &mut document.left_out)?,
            id::LBL => self.names.push(self.name(Bytes(&record.joined()))?),
            id::CODE_NAME if let Some(macros) = &mut document.macros => {
                macros.code_name = self.version.string(&mut data)?;
            }
            _ => self.links.add(record, self.version)?,
        }
        Ok(())
    }

    /// The count of strings is often wrong, so the records decide.
    fn read_strings(&mut self, record: Record, left_out: &mut LeftOut) -> Result<()> {
        let mut pieces = record.pieces();
        let count = pieces.current.skip(4)?.u32()? as usize;
        let mut text = String::new();
        while !pieces.is_empty() {
            match pieces.rich_string(&mut text) {
                Ok(true) => left_out.add(LeftOut::RICH_TEXT),
                Ok(false) => {}
                Err(_) if self.strings.len() >= count => break,
                Err(fault) => {
                    return Err(fault.at(format_args!("shared string {}", self.strings.len())));
                }
            }
            self.strings.push(text.as_str().into());
        }
        Ok(())
    }

    fn name(&self, mut data: Bytes) -> Result<NameRecord> {
        let flags = data.u16()?;
        let count = data.skip(1)?.u8()?;
        let size = data.u16()?;
        let tab = usize::from(data.skip(2)?.u16()?).checked_sub(1);
        let name = self.version.chars(data.skip(4)?, count.into())?;
        let tokens = data.take(size.into())?.into();
        let name = NameRecord::spelling(&name, flags.bit(5));
        Ok(NameRecord { name, tab, hidden: flags.bit(0), tokens, extra: data.0.into() })
    }

    fn finish_scope(&mut self) {
        let names = sheet_names(self.tabs.iter().map(|tab| tab.name.as_str()));
        let kept = |(tab, name): (&Tab, String)| {
            if tab.kind == TabKind::Other { String::new() } else { name }
        };
        let own = &mut self.links.scope.own;
        own.sheets = self.tabs.iter().zip(names).map(kept).collect();
        own.names = self.names.iter().map(|record| (record.name.clone(), record.tab)).collect();
    }

    #[inline]
    pub fn style(&self, xf: u16) -> u32 {
        self.styles.get(usize::from(xf)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn string(&self, index: u32) -> Result<Text> {
        self.strings
            .get(index as usize)
            .cloned()
            .ok_or_else(|| Fault::missing_string(index, self.strings.len()))
    }
}
