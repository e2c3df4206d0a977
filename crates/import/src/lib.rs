//! Turning other kinds of file into workbooks, and opening those that are encrypted.
//!
//! A reader gives a document and a new package for it. Nothing is calculated.

pub mod csv;
mod draft;
#[cfg(feature = "foreign")]
mod foreign;
mod password;
mod text;

use cellwise_base::Cell;
use cellwise_model::{Document, Input, Result};
use cellwise_xlsx::{Package, Zip};

pub use self::password::Password;

/// Spells a formula as an xlsx stores it, or gives nothing if Excel would not let it be typed.
pub type Spell = fn(&str) -> Option<String>;

pub struct Options<'a> {
    pub claim: Claim,
    pub csv: &'a csv::Options,
    pub password: Option<&'a Password>,
    pub spell: Spell,
}

/// What a file is said to be. That only matters if it is text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Text is a failed download or export.
    Workbook,
    /// Programs export web pages and tab-separated text under this name.
    Xls,
    Anything,
}

pub struct Opened {
    pub content: Content,
    /// Whether it took the password that was given.
    pub is_secret: bool,
}

pub enum Content {
    Imported(Box<Imported>),
    /// An xlsx, or a file on which its reader has the best message.
    Other(Vec<u8>),
}

/// A file of another kind, as an xlsx workbook.
pub struct Imported {
    pub kind: FileKind,
    pub document: Document,
    pub package: Package,
    /// Formulas that are yet to be typed into it.
    pub formulas: Vec<(Cell, Input)>,
    /// What the file holds and the workbook does not, such as `charts`.
    pub left_out: Vec<String>,
    /// The old and new name of each sheet whose name an xlsx does not allow.
    pub renamed: Vec<(String, String)>,
}

/// A kind of file other than xlsx.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Xls,
    Xlsb,
    Ods,
    Xml,
    Html,
    Text,
}

impl FileKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Xls => "xls",
            Self::Xlsb => "xlsb",
            Self::Ods => "ods",
            Self::Xml => "SpreadsheetML 2003",
            Self::Html => "HTML",
            Self::Text => "CSV",
        }
    }
}

/// Reads a file for what it holds.
pub fn open(bytes: Vec<u8>, options: &Options) -> Result<Opened> {
    let Opened { content, is_secret } = foreign::open(bytes, options)?;
    let content = match content {
        Content::Other(bytes)
            if matches!(Zip::open(&bytes), Err(cellwise_xlsx::Error::NoArchive)) =>
        {
            Content::Imported(text::open(bytes, options)?.into())
        }
        content => content,
    };
    Ok(Opened { content, is_secret })
}

pub use foreign::encrypt;

#[cfg(not(feature = "foreign"))]
mod foreign {
    use std::io;

    use super::{Content, Opened, Options, Password, Result};

    pub fn open(bytes: Vec<u8>, _: &Options) -> Result<Opened> {
        Ok(Opened { content: Content::Other(bytes), is_secret: false })
    }

    pub fn encrypt(_: &[u8], _: &Password) -> io::Result<Vec<u8>> {
        Err(io::Error::other("encrypting needs the feature \"import\""))
    }
}
