//! Opening a file for what it is, whatever its name says.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use cellwise_import::{self as import, Claim, Content, FileKind, Imported, Opened, Password};

use crate::{Result, Workbook, csv};

/// The extensions of the workbooks that can be opened, in lower case.
pub const WORKBOOK_EXTENSIONS: [&str; 8] =
    ["xlsx", "xlsm", "xltx", "xltm", "xlam", "xls", "xlsb", "ods"];

/// Where a workbook that was no xlsx came from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub kind: FileKind,
    /// The file, which is never written over.
    pub path: Option<PathBuf>,
    left_out: Vec<String>,
    renamed: Vec<(String, String)>,
}

/// How to open a file.
///
/// ```
/// use cellwise::{OpenOptions, Password, Workbook};
///
/// let mut book = Workbook::new();
/// book.set_password(Some(Password::new("open sesame")));
/// let encrypted = book.to_bytes()?;
///
/// let mut options = OpenOptions::default();
/// assert!(options.read(encrypted.clone()).is_err());
/// options.password = Some(Password::new("open sesame"));
/// assert!(options.read(encrypted)?.is_encrypted());
/// # Ok::<(), cellwise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// For an encrypted file. The workbook is then saved under it.
    pub password: Option<Password>,
    /// For delimited text. Bytes have no name, so they are taken for a table only with these.
    pub csv: Option<csv::Options>,
}

impl OpenOptions {
    /// Like [`Workbook::open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Workbook> {
        let path = path.as_ref();
        let read = || self.read_named(path, std::fs::read(path)?);
        let mut book = read().map_err(|error| error.in_file(path))?;
        book.origin.iter_mut().for_each(|origin| origin.path = path.canonicalize().ok());
        Ok(book)
    }

    /// Reads bytes as if they were a file of that name, as for an upload.
    pub fn read_named(&self, name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Workbook> {
        let path = name.as_ref();
        let claim = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "xls" => Claim::Xls,
            other if WORKBOOK_EXTENSIONS.contains(&other) => Claim::Workbook,
            _ => Claim::Anything,
        };
        let mut book = self.read_as(bytes, claim)?;
        book.book.set_file_name(&path.file_name().unwrap_or_default().to_string_lossy());
        Ok(book)
    }

    /// Like [`Workbook::from_bytes`].
    pub fn read(&self, bytes: Vec<u8>) -> Result<Workbook> {
        self.read_as(bytes, if self.csv.is_some() { Claim::Anything } else { Claim::Workbook })
    }

    fn read_as(&self, bytes: Vec<u8>, claim: Claim) -> Result<Workbook> {
        let csv = &self.csv.clone().unwrap_or_default();
        let password = self.password.as_ref();
        let options =
            import::Options { claim, csv, password, spell: cellwise_engine::imported_spelling };
        let Opened { content, is_secret } = import::open(bytes, &options)?;
        let mut workbook = match content {
            Content::Other(bytes) => Workbook::from_loaded(cellwise_xlsx::read(bytes)?),
            Content::Imported(imported) => Workbook::from_imported(*imported)?,
        };
        workbook.password = password.filter(|_| is_secret).cloned();
        Ok(workbook)
    }
}

/// # Opening
impl Workbook {
    /// Reads an xlsx, xlsm, xls, xlsb, ods, CSV or TSV file. No other file is ever opened on its
    /// behalf. One that has a password needs [`OpenOptions`].
    ///
    /// # Errors
    ///
    /// An [`InFile`](crate::Error::InFile) that holds an [`Io`](crate::Error::Io), or a
    /// [`Format`](crate::Error::Format) if the file is
    /// damaged, encrypted, ambiguous or of another kind.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        OpenOptions::default().open(path)
    }

    /// Reads a file, with these options if it is delimited text.
    pub fn open_with(path: impl AsRef<Path>, options: &csv::Options) -> Result<Self> {
        OpenOptions { csv: Some(options.clone()), password: None }.open(path)
    }

    /// Reads the bytes of an xlsx, xlsm, xls, xlsb or ods file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        OpenOptions::default().read(bytes)
    }

    /// Reads the bytes of a workbook, or of delimited text with these options.
    pub fn from_bytes_with(bytes: Vec<u8>, options: &csv::Options) -> Result<Self> {
        OpenOptions { csv: Some(options.clone()), password: None }.read(bytes)
    }

    /// What it was read from, such as `xls` or `CSV`, unless that was an xlsx or xlsm file.
    pub fn imported_from(&self) -> Option<&'static str> {
        self.origin.as_ref().map(|origin| origin.kind.name())
    }

    /// A line on what the file that it was read from holds and the workbook does not, if anything.
    pub fn import_note(&self) -> Option<String> {
        let Origin { kind, left_out, renamed, .. } = self.origin.as_ref()?;
        let mut note = String::new();
        if !left_out.is_empty() {
            _ = write!(note, "; not carried over from {}: {}", kind.name(), left_out.join("; "));
        }
        for (old, new) in renamed {
            _ = write!(note, "; an xlsx allows no sheet {old:?}, so it is now {new:?}");
        }
        note.strip_prefix("; ").map(String::from)
    }

    fn from_imported(imported: Imported) -> Result<Self> {
        let Imported { kind, document, package, formulas, left_out, renamed } = imported;
        let mut workbook = Self::from_parts(document.into(), package);
        workbook.origin = Some(Origin { kind, path: None, left_out, renamed });
        for (cell, formula) in formulas {
            workbook.editor().write_columns(cell, &[[formula]])?;
        }
        Ok(workbook)
    }
}
