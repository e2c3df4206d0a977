//! The WebAssembly part of the npm package. Everything but files crosses over as JSON, which
//! JavaScript engines read and write faster than they could take it value by value.

mod edits;
mod failure;
mod files;
mod reads;
#[cfg(feature = "review")]
mod review;
mod values;
mod what_if;

use cellwise::{Locale, Threads, Warning, Workbook};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use failure::Result;

#[wasm_bindgen]
pub struct Book {
    workbook: Workbook,
    /// Of runs, which leave the workbook as it is.
    warnings: Vec<Warning>,
}

/// What a workbook has besides its file.
#[derive(Deserialize)]
struct Settings {
    seed: u64,
    now: String,
    allow_not_computed: bool,
    sheet: Option<String>,
    locale: Option<String>,
}

#[wasm_bindgen]
impl Book {
    pub fn blank() -> Self {
        Workbook::new().into()
    }

    pub fn copy(&self) -> Self {
        self.workbook.clone().into()
    }

    pub fn configure(&mut self, settings: &str) -> Result<()> {
        let Settings { seed, now, allow_not_computed, sheet, locale } = parse(settings)?;
        if let Some(locale) = locale_of(locale)? {
            self.workbook.set_locale(locale);
        }
        self.workbook.set_seed(seed);
        self.workbook
            .set_now(now.parse().map_err(|error| failure::refused(format!("`now`: {error}")))?);
        self.workbook.allow_not_computed(allow_not_computed);
        Ok(sheet.map_or(Ok(()), |sheet| self.workbook.set_default_sheet(&sheet))?)
    }

    pub fn default_sheet(&self) -> Option<String> {
        self.workbook.default_sheet().map(String::from)
    }

    /// The warnings since they were last taken, if there are any.
    pub fn take_warnings(&mut self) -> Result<Option<String>> {
        let mut warnings = self.workbook.take_warnings();
        warnings.append(&mut self.warnings);
        (!warnings.is_empty()).then(|| json(&warnings)).transpose()
    }
}

impl From<Workbook> for Book {
    fn from(mut workbook: Workbook) -> Self {
        workbook.set_threads(Threads::One);
        Self { workbook, warnings: Vec::new() }
    }
}

/// For the types of the edits.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn edit_schema() -> String {
    cellwise::Edit::schema().to_string()
}

fn locale_of(tag: Option<String>) -> Result<Option<Locale>> {
    tag.map(|tag| tag.parse()).transpose().map_err(failure::refused)
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json)?)
}

fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
