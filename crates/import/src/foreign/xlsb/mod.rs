//! Reads xlsb, as MS-XLSB defines it.

mod cells;
mod conditions;
mod id;
mod layout;
mod links;
mod parts;
mod records;
mod styles;
mod tables;
mod workbook;
mod worksheet;

use cellwise_base::{CharacterSet, SheetId, Text};
use cellwise_model::style::Differential;
use cellwise_xlsx::Zip;

use self::parts::Part;
use self::workbook::Workbook;
use super::binary::formula::{Dialect, Language};
use super::binary::{Bits, define_names};
use super::book::{BookDraft, LeftOut, Macros};
use super::fault::{Fault, Result};
use super::parallel;
use super::sheet::SheetDraft;

/// What the sheets of a workbook share.
struct Shared<'a> {
    language: Language<'a>,
    strings: Vec<Text>,
    /// The document's style for each `BrtXF` record of cells.
    styles: Vec<u32>,
    differentials: Vec<Differential>,
}

/// The main part, if the zip is an xlsb.
pub fn main_part(zip: &Zip) -> Option<String> {
    let main = zip.relationships("").ok()?.into_iter().find(|to| to.kind == "officeDocument");
    let name = main.map_or("xl/workbook.bin".into(), |to| to.target);
    Some(name).filter(|name| name.to_ascii_lowercase().ends_with(".bin") && zip.contains(name))
}

pub fn read(zip: &Zip, main: &str) -> Result<BookDraft> {
    let main = Part::new(zip, main)?;
    let mut document = BookDraft::default();
    if let Some(project) = main.related("vbaProject").next() {
        document.macros = Some(Macros { project: project?.bytes()?, ..Macros::default() });
    }
    if zip.text("docProps/app.xml").is_ok_and(|xml| xml.contains(">Microsoft Macintosh Excel<")) {
        document.model.settings.character_set = CharacterSet::Macintosh;
    }
    let mut workbook = Workbook::read(&main, &mut document)?;
    let mut worksheets = Vec::new();
    let mut ids = Vec::new();
    let mut drawn = Default::default();
    for (tab, name) in workbook.tabs.iter().zip(&workbook.scope.own.sheets) {
        let id = SheetId(worksheets.len() as u32);
        ids.push(tab.part.as_ref().map(|_| id));
        let Some(part) = &tab.part else { continue };
        let mut sheet = SheetDraft::in_state(id, name, tab.state);
        tables::read(part, &mut sheet, &mut workbook.scope.tables)?;
        for drawing in part.related("drawing").take(1) {
            sheet.drawing = Some(zip.drawing(&drawing?.name, &mut drawn)?);
        }
        worksheets.push((sheet, part, tab.has_formulas));
    }
    let (styles, differentials) = styles::read(&main, &mut document.styles)?;
    let language = Language {
        dialect: Dialect::Biff12,
        code_page: Default::default(),
        scope: &workbook.scope,
    };
    let shared = Shared {
        language,
        strings: strings(&main, &mut document.left_out)?,
        styles,
        differentials,
    };
    let sheets =
        parallel::map(worksheets, zip.inflated_size(), |(mut sheet, part, has_formulas)| {
            worksheet::read(part, &shared, has_formulas, &mut sheet).map(|()| sheet)
        })?;
    sheets.into_iter().for_each(|sheet| document.add_sheet(sheet));
    document.model.names = define_names(&workbook.names, language, &ids);
    workbook.links.into_iter().for_each(|link| document.add_link(link));
    if main.has("connections") {
        document.left_out.add(LeftOut::QUERIES);
    }
    Ok(document)
}

fn strings(main: &Part, left_out: &mut LeftOut) -> Result<Vec<Text>> {
    let mut strings = Vec::new();
    let mut text = String::new();
    for part in main.related("sharedStrings").take(1) {
        part?.each(|kind, mut data| {
            if kind == id::SST_ITEM {
                if data.u8()?.bit(0) {
                    left_out.add(LeftOut::RICH_TEXT);
                }
                let units = data.u32()?;
                strings.push(data.utf16_in(units as usize, &mut text)?.into());
            }
            Ok(())
        })?;
    }
    Ok(strings)
}

impl Shared<'_> {
    #[inline]
    fn style(&self, xf: u32) -> u32 {
        self.styles.get(xf as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn string(&self, index: u32) -> Result<Text> {
        self.strings
            .get(index as usize)
            .cloned()
            .ok_or_else(|| Fault::missing_string(index, self.strings.len()))
    }
}
