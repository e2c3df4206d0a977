//! Small workbooks made from XML, and ways to look into saved ones.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use cellwise_base::{Area, Cell, SheetId, Value};
use cellwise_engine::Book;
use cellwise_model::Document;
use cellwise_xlsx::{Loaded, Options, Package};
use rawzip::{ZipArchive, ZipArchiveWriter};

pub const SHEET: &str = "xl/worksheets/sheet1.xml";
pub const WORKBOOK: &str = "xl/workbook.xml";
pub const RELATIONSHIPS: &str = "xl/_rels/workbook.xml.rels";
pub const CONTENT_TYPES: &str = "[Content_Types].xml";

/// The parts of a workbook, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct File(pub BTreeMap<String, String>);

impl File {
    /// A workbook of one sheet with these rows.
    pub fn new(rows: &str) -> Self {
        Self::with_sheet(&format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
    }

    pub fn with_sheet(xml: &str) -> Self {
        let tabs = r#"<sheets><sheet name="Data" sheetId="1" r:id="worksheet"/></sheets>"#;
        let file = Self([(CONTENT_TYPES.into(), "<Types></Types>".into())].into());
        file.relate(
            "_rels/.rels",
            "officeDocument",
            WORKBOOK,
            &format!("<workbook>{tabs}</workbook>"),
        )
        .part("worksheet", SHEET, xml)
    }

    /// Adds a part that the workbook points at. The relationship's id is its kind.
    pub fn part(self, kind: &str, name: &str, xml: &str) -> Self {
        self.relate(RELATIONSHIPS, kind, name, xml)
    }

    pub fn relate(mut self, listing: &str, kind: &str, name: &str, xml: &str) -> Self {
        self.0.insert(name.into(), xml.into());
        self.0.entry(listing.into()).or_insert("<Relationships></Relationships>".into());
        let relationship =
            format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="/{name}"/>"#);
        let entry = format!(r#"<Override PartName="/{name}" ContentType="{kind}"/>"#);
        self.append(listing, &relationship).append(CONTENT_TYPES, &entry)
    }

    /// Adds XML at the end of a part's root element.
    pub fn append(mut self, part: &str, xml: &str) -> Self {
        let text = self.0.get_mut(part).unwrap();
        text.insert_str(text.rfind("</").unwrap(), xml);
        self
    }

    pub fn replace(mut self, part: &str, old: &str, new: &str) -> Self {
        assert!(self.0[part].contains(old), "{part} lacks {old}");
        self.0.insert(part.into(), self.0[part].replace(old, new));
        self
    }

    /// The file, with its parts stored uncompressed.
    pub fn bytes(&self) -> Vec<u8> {
        zip(self.0.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())))
    }

    /// Inflates a saved file and checks its checksums.
    pub fn unzip(bytes: &[u8]) -> Self {
        let archive = ZipArchive::from_slice(bytes).unwrap();
        let parts = archive.entries().map(Result::unwrap).map(|record| {
            let entry = archive.get_entry(record.wayfinder()).unwrap();
            let mut xml = String::new();
            let inflater = flate2::read::DeflateDecoder::new(entry.data());
            entry.verifying_reader(inflater).read_to_string(&mut xml).unwrap();
            (String::from_utf8(record.file_path().as_bytes().into()).unwrap(), xml)
        });
        Self(parts.collect())
    }

    pub fn read(&self) -> Document {
        cellwise_xlsx::read(self.bytes()).unwrap().document
    }

    pub fn open(&self) -> Open {
        Open::new(cellwise_xlsx::read(self.bytes()).unwrap())
    }

    /// The file after a recalculation.
    pub fn recalculated(&self) -> Self {
        self.open().save()
    }

    /// The content of the first sheet's `sheetData`.
    pub fn rows(&self) -> &str {
        let (_, rest) = self.0[SHEET].split_once("sheetData>").unwrap();
        &rest[..rest[..rest.find("sheetData>").unwrap()].rfind("</").unwrap()]
    }
}

pub fn zip<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in parts {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// A book with the package that it came from.
pub struct Open {
    pub book: Book,
    pub package: Package,
}

impl Open {
    pub fn new(Loaded { document, package }: Loaded) -> Self {
        Self { book: document.into(), package }
    }

    pub fn blank() -> Self {
        let document = Document::blank();
        Self::new(Loaded { package: Package::new(&document.model), document })
    }

    pub fn add_sheet(&mut self, name: &str) -> SheetId {
        let id = self.book.add_sheet(name);
        self.package.add_sheet(id, name).unwrap();
        id
    }

    pub fn set(mut self, cells: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.book.set_values(area(cells), |_, _| value.clone()).unwrap();
        self
    }

    pub fn set_formula(mut self, cells: &str, typed: &str) -> Self {
        let formula = self.book.compose(typed, area(cells).corner()).unwrap();
        self.book.set_formula(area(cells), &formula).unwrap();
        self
    }

    pub fn try_bytes(&mut self, options: Options) -> Result<Vec<u8>, cellwise_xlsx::Error> {
        self.book.calculate();
        let mut bytes = Vec::new();
        cellwise_xlsx::write(&self.package, &self.book, &options, &mut bytes).map(|()| bytes)
    }

    pub fn save_with(mut self, options: Options) -> File {
        File::unzip(&self.try_bytes(options).unwrap())
    }

    pub fn save(self) -> File {
        self.save_with(Options::default())
    }
}

/// An area of the first sheet.
pub fn area(text: &str) -> Area {
    Area::parse(SheetId(0), text).unwrap()
}

pub fn cell(text: &str) -> Cell {
    area(text).corner()
}
