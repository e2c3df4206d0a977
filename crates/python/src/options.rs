//! Python's keyword arguments as the facade's options.

use cellwise::csv;
use cellwise::{Locale, Missing, OpenOptions, Password, SaveOptions};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, IntoDeserializer};

pub fn open_options(
    password: Option<&str>,
    csv: &Bound<PyDict>,
    is_path: bool,
) -> PyResult<OpenOptions> {
    let mut options = OpenOptions::default();
    options.password = password.map(Password::new);
    options.csv = (is_path || csv.len() > usize::from(csv.contains("locale")?))
        .then(|| csv_options(csv))
        .transpose()?;
    Ok(options)
}

/// The options for reading CSV. One that is `None` keeps its default.
pub fn csv_options(keywords: &Bound<PyDict>) -> PyResult<csv::Options> {
    let mut options = csv::Options::default();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        match name.extract()? {
            "delimiter" => options.delimiter = Some(delimiter(value.extract()?)?),
            "encoding" => options.encoding = value.extract()?,
            "decimal" => options.decimal = Some(word("decimal", value.extract()?)?),
            "dates" => options.dates = Some(word("dates", value.extract()?)?),
            "locale" => options.locale = Some(locale(value.extract()?)?),
            "skip_rows" => options.skip_rows = value.extract()?,
            "formulas" => options.formulas = value.extract()?,
            "no_guard" => options.unguarded = value.extract()?,
            other => return Err(unexpected(other)),
        }
    }
    Ok(options)
}

/// The options for saving. One that is `None` keeps its default.
pub fn save_options(keywords: &Bound<PyDict>) -> PyResult<SaveOptions> {
    let mut options = SaveOptions::default();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        match name.extract()? {
            "values_only" => options.values_only = value.extract()?,
            "drop_macros" => options.drop_macros = value.extract()?,
            "sheet" => options.sheet = value.extract()?,
            "range" => options.range = value.extract()?,
            "formatted" => options.formatted = value.extract()?,
            "delimiter" => options.delimiter = Some(delimiter(value.extract()?)?),
            "decimal" => options.decimal = Some(word("decimal", value.extract()?)?),
            "dates" => options.dates = Some(word("dates", value.extract()?)?),
            "dpi" => options.dpi = value.extract()?,
            "paper" => options.paper = value.extract()?,
            "headings" => options.headings = value.extract()?,
            "font_dir" => options.font_dir = value.extract()?,
            "raw" => options.raw = value.extract()?,
            "no_guard" => options.unguarded = value.extract()?,
            other => return Err(unexpected(other)),
        }
    }
    Ok(options)
}

pub fn locale(tag: &str) -> PyResult<Locale> {
    tag.parse().map_err(|error| PyValueError::new_err(format!("{error}")))
}

pub fn missing(text: &str) -> PyResult<Missing> {
    word("missing", text)
}

fn delimiter(text: &str) -> PyResult<u8> {
    csv::parse_delimiter(text).map_err(PyValueError::new_err)
}

/// The member of an enum that an argument names.
fn word<T: DeserializeOwned>(argument: &str, text: &str) -> PyResult<T> {
    let refuse = |error: Error| PyValueError::new_err(format!("{argument}: {error}"));
    T::deserialize(text.into_deserializer()).map_err(refuse)
}

fn unexpected(name: &str) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))
}
