//! From a reference as typed to the cells that it names.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, Cell, SheetId};
use cellwise_model::{Error, Model, Result, hint};
use cellwise_syntax::ast::ExprKind;
use cellwise_syntax::{quote_sheet, unquote_sheet};

use super::describe;
use crate::Book;

/// What a reference stands for.
pub enum Target {
    Cells(Area),
    /// A defined name that is no rectangle of cells: its spelling, and a cell to evaluate it from.
    Computed(String, Cell),
}

impl Target {
    pub(super) fn area(self, reference: &str) -> Result<Area> {
        match self {
            Self::Cells(area) => Ok(area),
            Self::Computed(..) => {
                Err(Error::reference(reference, "it is no cell or rectangle of cells"))
            }
        }
    }

    pub(super) fn cell(self, reference: &str) -> Result<Cell> {
        let area = self.area(reference)?;
        if area.is_cell() { Ok(area.corner()) } else { Err(Error::several_cells(reference)) }
    }
}

pub fn find_sheet(model: &Model, name: &str) -> Result<SheetId, String> {
    let name = unquote_sheet(name);
    model.find_sheet(&name).ok_or_else(|| hint::missing_sheet(model, &name))
}

/// The sheet that a bare `B2` is on: the one chosen, or the only one.
pub fn implied_sheet(model: &Model, chosen: Option<SheetId>) -> Result<SheetId, String> {
    let mut tabs = model.tabs();
    match (chosen, tabs.next(), tabs.next()) {
        (Some(sheet), ..) | (None, Some((sheet, _)), None) => Ok(sheet),
        (None, first, _) => Err(format!(
            "the workbook has several sheets, so say which, as in {}!A1",
            quote_sheet(first.map_or("Sheet1", |(_, sheet)| &sheet.name))
        )),
    }
}

/// The cells that a reference names.
pub fn area(book: &mut Book, chosen: Option<SheetId>, reference: &str) -> Result<Area> {
    target(book, chosen, reference)?.area(reference)
}

pub fn target(book: &mut Book, chosen: Option<SheetId>, reference: &str) -> Result<Target> {
    resolve(book, chosen, reference.trim()).map_err(|problem| Error::reference(reference, problem))
}

/// Like [`target`], but all that is not plain cells is left to be computed, as it may move.
pub fn unresolved(book: &Book, chosen: Option<SheetId>, reference: &str) -> Result<Target> {
    let target = spell(book, chosen, reference.trim());
    target.map_err(|problem| Error::reference(reference, problem))
}

fn resolve(book: &mut Book, chosen: Option<SheetId>, text: &str) -> Result<Target, String> {
    let (spelling, at) = match spell(book, chosen, text)? {
        Target::Computed(spelling, at) => (spelling, at),
        cells => return Ok(cells),
    };
    let formula = book.compose(&spelling, at).map_err(|flaw| describe(book.model(), flaw))?;
    match book.resolve(formula.text(), at)[..] {
        [area] => Ok(Target::Cells(area)),
        _ => Ok(Target::Computed(spelling, at)),
    }
}

fn spell(book: &Book, chosen: Option<SheetId>, text: &str) -> Result<Target, String> {
    let model = book.model();
    // A table's column may have a `!` in its name, and a sheet cannot have a `[`.
    let before_brackets = text.find('[').unwrap_or(text.len());
    let (named, local) = match text[..before_brackets].rfind('!') {
        Some(at) => (Some(find_sheet(model, &text[..at])?), &text[at + 1..]),
        None => (None, text),
    };
    let sheet = named.or(chosen);
    if let Some(area) = Area::parse(SheetId(0), local) {
        return Ok(Target::Cells(Area { sheet: implied_sheet(model, sheet)?, ..area }));
    }
    let parsed = cellwise_syntax::parse(local);
    let (spelling, sheet) = match parsed.as_ref().map(|expr| &expr.kind) {
        Ok(ExprKind::Name(None, _)) => find_name(book, sheet, local)?,
        Ok(ExprKind::Table(_)) => (local.to_owned(), sheet.unwrap_or_default()),
        Ok(ExprKind::Reference(..) | ExprKind::Unary(..)) => {
            (local.to_owned(), implied_sheet(model, sheet)?)
        }
        _ => return Err(missing_name(model, local)),
    };
    Ok(Target::Computed(spelling, Cell::new(sheet, 0, 0)))
}

/// How to spell a name or table so that it is found, and from which sheet. A name that belongs to
/// one sheet is found from any, unless another sheet has the same.
fn find_name(book: &Book, from: Option<SheetId>, name: &str) -> Result<(String, SheetId), String> {
    let model = book.model();
    let scopes = book.scopes_of_name(name);
    match (from, &scopes[..]) {
        (Some(sheet), _) if scopes.contains(&from) => Ok((name.to_owned(), sheet)),
        _ if scopes.contains(&None)
            || model.tables.iter().any(|table| same_text(&table.name, name)) =>
        {
            Ok((format!("[0]!{name}"), from.unwrap_or_default()))
        }
        (None, &[Some(only)]) => Ok((name.to_owned(), only)),
        (_, &[Some(first), ..]) => Err(format!(
            "the name belongs to a sheet, so say which, as in {}!{name}",
            quote_sheet(&model.sheet(first).name)
        )),
        _ => Err(missing_name(model, name)),
    }
}

fn missing_name(model: &Model, name: &str) -> String {
    if let Some(sheet) = model.find_sheet(name) {
        return format!(
            "that is a sheet; name cells on it, as in {}!A1",
            quote_sheet(&model.sheet(sheet).name)
        );
    }
    let names = model.names.iter().filter(|name| !name.hidden).map(|name| &*name.name);
    hint::missing("cell or name", name, names.chain(model.tables.iter().map(|table| &*table.name)))
}

/// The one cell that a reference names.
pub fn cell(book: &mut Book, chosen: Option<SheetId>, reference: &str) -> Result<Cell> {
    target(book, chosen, reference)?.cell(reference)
}
