//! A workbook as a document, in no file format. This crate calculates nothing and reads no file.

mod data;
mod document;
pub mod drawing;
mod error;
pub mod features;
mod formula;
pub mod hint;
mod history;
mod iso;
mod model;
pub mod pivot;
mod provenance;
mod restructure;
mod restyle;
mod runs;
mod snapshot;
mod spills;
pub mod style;
mod styles;
mod warning;
pub mod wording;

pub use data::{Address, Content, Frame, Input, Moment, Output, Outputs, check_length};
pub use document::Document;
pub use error::{Error, ErrorKind, Result};
pub use features::Validation;
pub use formula::{Formula, FormulaKind, Formulas, NOT_RECOVERED, Span};
pub use history::{History, Journal};
pub use iso::read_iso;
pub use model::{
    DerivedStyle, Iteration, Link, Model, Name, Settings, Sheet, SheetKind, StyleFacts, Table,
};
pub use pivot::Pivot;
pub use provenance::Provenance;
pub use restructure::{Refill, Restructure, Restructuring, TableChange};
pub use runs::{Run, Runs};
pub use snapshot::{Calculation, FirstValue, Snapshot};
pub use spills::Spills;
pub use styles::{Line, Styles};
pub use warning::{Warning, WarningKind, Warnings};
