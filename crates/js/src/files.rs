//! Workbooks from bytes and to bytes.

use cellwise::{OpenOptions, Password, SaveOptions, Transfer, Workbook, csv};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::{Book, locale_of, parse};

/// A workbook on its way from one module to a larger one.
#[wasm_bindgen(getter_with_clone)]
pub struct Parcel {
    pub xlsx: Vec<u8>,
    pub provenance: String,
    pub is_encrypted: bool,
}

#[wasm_bindgen]
impl Book {
    pub fn open(
        bytes: Vec<u8>,
        name: Option<String>,
        password: Option<String>,
        locale: Option<String>,
        csv: &str,
    ) -> Result<Book> {
        let mut table = parse::<csv::Options>(csv)?;
        table.locale = locale_of(locale)?;
        let mut options = OpenOptions::default();
        options.password = password.as_deref().map(Password::new);
        options.csv = (name.is_some() || csv != "{}").then_some(table);
        Ok(Self::from(match name {
            Some(name) => options.read_named(name, bytes)?,
            None => options.read(bytes)?,
        }))
    }

    pub fn is_imported(&self) -> bool {
        self.workbook.imported_from().is_some()
    }

    pub fn import_note(&self) -> Option<String> {
        self.workbook.import_note()
    }

    pub fn write(&mut self, format: Option<String>, options: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let options = parse::<SaveOptions>(options)?;
        match format {
            Some(format) => self.workbook.write_as(&mut bytes, &format, &options)?,
            None => self.workbook.write(&mut bytes, &options)?,
        }
        Ok(bytes)
    }

    /// It stays in this process, so it need not be encrypted.
    pub fn transfer(&self) -> Result<Parcel> {
        let mut plain = self.workbook.clone();
        plain.set_password(None);
        let Transfer { xlsx, provenance } = plain.transfer()?;
        Ok(Parcel { xlsx, provenance, is_encrypted: self.workbook.is_encrypted() })
    }

    pub fn from_transfer(
        xlsx: Vec<u8>,
        provenance: String,
        password: Option<String>,
    ) -> Result<Book> {
        let mut workbook = Workbook::from_transfer(Transfer { xlsx, provenance })?;
        workbook.set_password(password.as_deref().map(Password::new));
        Ok(workbook.into())
    }
}
