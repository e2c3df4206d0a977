//! Saves a book by patching the package that it came from.
//!
//! A part that needs no change is copied still compressed. A worksheet that does is inflated again,
//! and patched and deflated chunk by chunk, so it is never in memory as a whole.

pub(crate) mod cell;
pub(crate) mod charts;
pub(crate) mod file_type;
mod frames;
pub(crate) mod links;
mod metadata;
mod patch;
pub(crate) mod placement;
mod plan;
mod relocation;
mod rows;
mod sheets;
mod strings;
mod tables;

use std::io::Write;

use cellwise_model::Calculation;

pub(crate) use self::cell::copy_tag_without;
pub use self::file_type::FileType;
use self::plan::Plan;

use crate::transaction::Transaction;
use crate::{Error, Package};

/// How to save. By default only values and the user's edits change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Replace every formula with its value.
    pub values_only: bool,
    /// Leave out the VBA project. Unless `file_type` is given, the file is then an xlsx.
    pub drop_macros: bool,
    /// What the file is to be, if not what it was.
    pub file_type: Option<FileType>,
}

/// Writes a document over the package that it was read with, and that has followed its edits.
///
/// The same book gives the same bytes on any number of cores. After an error, `out` may hold the
/// start of a file.
pub fn write(
    package: &Package,
    calculation: &dyn Calculation,
    options: &Options,
    out: &mut impl Write,
) -> Result<(), Error> {
    let package = &*package.flushed()?;
    let book = calculation.snapshot();
    let mut plan = Plan::new(package, book, options);
    let mut parts = package.parts().clone();
    plan.metadata = metadata::provide(package, &plan.needs, &mut parts)?;
    Transaction { package, parts: &mut parts }.add_derived_styles(book.model())?;
    tables::update(package, book, options, &mut parts)?;
    strings::blank_replaced(package, book, &mut parts)?;
    links::refresh(package, calculation, &mut parts)?;
    charts::refresh(package, calculation, &mut parts)?;
    crate::pivot::write(package, calculation, &mut parts)?;
    for (id, sheet) in book.model.tabs().filter(|(id, _)| plan.restyles(*id)) {
        if let Some(part) = package.sheet_part(id) {
            parts.edit(&part.name, |root, edits| frames::update(root, id, sheet, edits))?;
        }
    }
    if options.drop_macros {
        file_type::drop_macros(package, &mut parts)?;
    }
    if let Some(file_type) = options.file_type.or(options.drop_macros.then_some(FileType::Xlsx)) {
        file_type::set(package, file_type, &mut parts)?;
    }
    if let Some(chain) = package.workbook_related("calcChain").filter(|_| plan.breaks_chain) {
        parts.remove(package.workbook_part(), chain)?;
    }
    sheets::write(&plan, &parts, out)
}
