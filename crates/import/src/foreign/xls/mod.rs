//! Reads xls: BIFF8 as MS-XLS defines it, BIFF5, and the values of older versions.

mod annotations;
mod cells;
mod code_page;
mod conditions;
mod decrypt;
mod drawings;
mod early;
mod globals;
mod id;
mod layout;
mod links;
mod macros;
mod records;
mod styles;
mod worksheet;

use cellwise_base::SheetId;
use cellwise_model::Iteration;

pub use self::code_page::CodePage;
use self::globals::{Globals, Tab, TabKind};
use self::records::Records;
use super::binary::formula::{Dialect, Language};
use super::binary::{Bytes, define_names};
use super::book::{BookDraft, LeftOut, Macros};
use super::compound::Compound;
use super::encryption::{Decrypted, Password};
use super::fault::{Fault, Result};
use super::parallel;
use super::sheet::SheetDraft;

/// How the records of a file are laid out, and how their text is encoded.
#[derive(Clone, Copy)]
struct Version {
    dialect: Dialect,
    code_page: CodePage,
}

/// Whether some bytes start as a stream of records does, with no compound file round it.
pub fn is_stream(bytes: &[u8]) -> bool {
    Records(bytes)
        .next()
        .is_ok_and(|first| Version::is_bof(first.id) && (4..=20).contains(&first.data.0.len()))
}

pub fn read(mut file: Compound, password: Option<&Password>) -> Result<Decrypted<BookDraft>> {
    // A file that has both was saved for Excel 95 and 97 at once.
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| file.contains(name)) else {
        return Err(Fault::new("it is another kind of Office document"));
    };
    let stream = file.stream(name)?;
    let macros = macros::project(&mut file)?.map(|project| Macros { project, ..Macros::default() });
    drop(file);
    read_stream(stream, macros, password)
}

pub fn read_stream(
    mut stream: Vec<u8>,
    macros: Option<Macros>,
    password: Option<&Password>,
) -> Result<Decrypted<BookDraft>> {
    let is_secret = decrypt::in_place(&mut stream, password)?;
    let mut first = Records(&stream).next()?;
    let content = match (first.id, first.data.u16()?) {
        (id::BOF, 0x0200 | 0x0300 | 0x0400) => early::read(&stream)?,
        (id::BOF, 0x0600) => workbook(&stream, Dialect::Biff8, macros)?,
        // Some writers give no version, but the record grew in BIFF8.
        (id::BOF, version) if version != 0x0500 && first.data.0.len() >= 14 => {
            workbook(&stream, Dialect::Biff8, macros)?
        }
        (id::BOF, _) => workbook(&stream, Dialect::Biff5, macros)?,
        (other, _) if Version::is_bof(other) => early::read(&stream)?,
        _ => return Err(Fault::new("its records do not start as a workbook's do")),
    };
    Ok(Decrypted { content, is_secret })
}

fn workbook(stream: &[u8], dialect: Dialect, macros: Option<Macros>) -> Result<BookDraft> {
    let mut document = BookDraft { macros, ..BookDraft::default() };
    let mut globals = Globals::read(stream, dialect, &mut document)?;
    let mut worksheets = Vec::new();
    let mut ids = Vec::new();
    for (at, substream) in substreams(stream, &globals.tabs)?.into_iter().enumerate() {
        let id =
            (globals.tabs[at].kind != TabKind::Other).then_some(SheetId(worksheets.len() as u32));
        ids.push(id);
        let Some(id) = id else { continue };
        let scope = (dialect == Dialect::Biff5)
            .then(|| globals.links.biff5_scope(substream, globals.version));
        worksheets.push((id, at, substream, scope.transpose()?));
    }
    let sheets = parallel::map(worksheets, stream.len() as u64, |(id, at, substream, scope)| {
        let tab = &globals.tabs[at];
        let name = &globals.links.scope.own.sheets[at];
        let language = globals.version.language(scope.as_ref().unwrap_or(&globals.links.scope));
        let mut sheet = SheetDraft::in_state(id, name, tab.state);
        let read = worksheet::read(substream, &globals, language, tab.kind, &mut sheet);
        read.map(|layout| (sheet, layout)).map_err(|fault| fault.at(format_args!("sheet {name:?}")))
    })?;
    document.model.names =
        define_names(&globals.names, globals.version.language(&globals.links.scope), &ids);
    if globals.tabs.iter().any(|tab| tab.kind == TabKind::Macros) {
        document.left_out.add(LeftOut::MACRO_SHEETS);
    }
    let mut iteration: Option<Iteration> = None;
    for (mut sheet, layout) in sheets {
        iteration = iteration.or(layout.iteration());
        layout.add_filter(&mut sheet, &document.model.names);
        document.add_sheet(sheet);
    }
    document.model.settings.iteration = iteration;
    globals.links.drafts.drain(..).for_each(|link| document.add_link(link));
    Ok(document)
}

/// The records of each tab. They end where the next tab's start, so none is read twice.
fn substreams<'a>(stream: &'a [u8], tabs: &[Tab]) -> Result<Vec<&'a [u8]>> {
    let mut starts: Vec<_> = tabs.iter().map(|tab| tab.start).collect();
    starts.sort_unstable();
    if starts.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Fault::new("two sheets share their records"));
    }
    let of = |tab: &Tab| {
        let next = starts.get(starts.partition_point(|&start| start <= tab.start));
        stream
            .get(tab.start..next.map_or(stream.len(), |&next| next.min(stream.len())))
            .unwrap_or_default()
    };
    Ok(tabs.iter().map(of).collect())
}

impl Version {
    fn is_bof(id: u16) -> bool {
        matches!(id, 0x0009 | 0x0209 | 0x0409 | id::BOF)
    }

    fn is_biff8(self) -> bool {
        self.dialect == Dialect::Biff8
    }

    fn language(self, scope: &super::binary::formula::Scope) -> Language<'_> {
        Language { dialect: self.dialect, code_page: self.code_page, scope }
    }

    fn chars(self, data: &mut Bytes, count: usize) -> Result<String> {
        match self.is_biff8() {
            true => data.flagged_chars(count),
            false => Ok(self.code_page.decode(data.take(count)?)),
        }
    }

    /// After a length of one byte.
    fn short_string(self, data: &mut Bytes) -> Result<String> {
        data.u8().and_then(|count| self.chars(data, count.into()))
    }

    /// After a length of two.
    fn string(self, data: &mut Bytes) -> Result<String> {
        data.u16().and_then(|count| self.chars(data, count.into()))
    }

    /// After a length that BIFF8 widened.
    fn widened_string(self, data: &mut Bytes) -> Result<String> {
        if self.is_biff8() { self.string(data) } else { self.short_string(data) }
    }
}

/// A `Ref8`. One that reaches the end of an xls sheet reaches that of an xlsx sheet.
fn area(data: &mut Bytes, sheet: &SheetDraft) -> Result<cellwise_base::Area> {
    let [top, bottom, left, right] =
        [data.u16()?, data.u16()?, data.u16()?, data.u16()?].map(u32::from);
    let bottom = if bottom == 0xFFFF { u32::MAX } else { bottom };
    sheet.area([top, bottom, left, if right >= 0xFF { u32::MAX } else { right }])
}

/// Some of them, after their count.
fn areas(data: &mut Bytes, sheet: &SheetDraft) -> Result<Vec<cellwise_base::Area>> {
    (0..data.u16()?).map(|_| area(data, sheet)).collect()
}
