//! Reads the workbooks of other formats, and those that are encrypted.
//!
//! Each reader fills in a [`BookDraft`], and nothing is calculated. A formula that cannot be put as
//! an xlsx would hold it is `NOT_RECOVERED()`, and keeps its saved value.

mod binary;
mod book;
mod compound;
mod encryption;
mod fault;
mod literal;
mod markup;
mod names;
mod ods;
mod parallel;
mod picture;
mod sheet;
mod xls;
mod xlsb;
mod xml;

use cellwise_model::{Error, Result};
use cellwise_xlsx::Zip;

use self::book::BookDraft;
use self::compound::Compound;
use self::encryption::Decrypted;
pub use self::encryption::encrypt;
use self::fault::Fault;
use self::markup::{html, spreadsheet_2003};
use crate::{Claim, Content, FileKind, Opened, Options, csv, text};

/// How much of a file's start shows which markup it is in.
const HEAD_CHARS: usize = 4096;

/// What a file holds. What is in none of these formats is handed back.
pub fn open(bytes: Vec<u8>, options: &Options) -> Result<Opened> {
    if !Compound::is_one(&bytes) {
        return open_plain(bytes, options);
    }
    let mut file = Compound::open(bytes).map_err(unreadable)?;
    if !encryption::holds_package(&file) {
        return finish_xls(xls::read(file, options.password));
    }
    let Decrypted { content, is_secret } =
        encryption::decrypt(&mut file, options.password).map_err(unreadable)?;
    Ok(Opened { is_secret, ..open_plain(content, options)? })
}

fn open_plain(bytes: Vec<u8>, options: &Options) -> Result<Opened> {
    if xls::is_stream(&bytes) {
        return finish_xls(xls::read_stream(bytes, None, options.password));
    }
    let content = match Zip::open(&bytes) {
        Ok(zip) if let Some(main) = xlsb::main_part(&zip) => {
            Some(finish(FileKind::Xlsb, xlsb::read(&zip, &main))?)
        }
        Ok(zip) if ods::is_one(&zip) => {
            Some(finish(FileKind::Ods, ods::read(&zip, options.spell))?)
        }
        Err(cellwise_xlsx::Error::NoArchive) if text::is_markup(&bytes) => {
            open_markup(&bytes, options)?
        }
        _ => None,
    };
    Ok(Opened { content: content.unwrap_or(Content::Other(bytes)), is_secret: false })
}

fn open_markup(bytes: &[u8], options: &Options) -> Result<Option<Content>> {
    let page = markup::decode(bytes, options.csv.encoding.as_deref());
    let head = &page[..page.floor_char_boundary(HEAD_CHARS)];
    if head.contains(spreadsheet_2003::NAMESPACE)
        && head.contains("Workbook")
        && !head.contains("<html")
    {
        return finish(FileKind::Xml, spreadsheet_2003::read(&page, options.spell)).map(Some);
    }
    // A page under the name of a newer workbook is a failed download, whatever tables it has.
    if options.claim == Claim::Workbook {
        return Ok(None);
    }
    let Some(table) = html::delimited(&page).map_err(unreadable)? else { return Ok(None) };
    let csv = csv::Options {
        delimiter: Some(b'\t'),
        encoding: Some("utf-8".into()),
        unguarded: true,
        ..options.csv.clone()
    };
    let mut imported = text::read(table.into(), &csv, FileKind::Html)?;
    imported.left_out.push("formatting, and text outside tables".into());
    Ok(Some(Content::Imported(imported.into())))
}

fn finish_xls(read: Result<Decrypted<BookDraft>, Fault>) -> Result<Opened> {
    let is_secret = read.as_ref().is_ok_and(|read| read.is_secret);
    Ok(Opened { content: finish(FileKind::Xls, read.map(|read| read.content))?, is_secret })
}

fn finish(kind: FileKind, draft: Result<BookDraft, Fault>) -> Result<Content> {
    match draft.and_then(|draft| draft.finish(kind)) {
        Ok(imported) => Ok(Content::Imported(imported.into())),
        Err(fault) => {
            Err(Error::Format(format!("the file cannot be read as {}: {fault}", kind.name())))
        }
    }
}

fn unreadable(fault: Fault) -> Error {
    Error::Format(format!("the file cannot be read: {fault}"))
}
