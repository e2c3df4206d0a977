//! Binding cell references, defined names and structured references.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, CellError, SheetId};
use cellwise_functions::Cause;
use cellwise_syntax::ast::{Identifier, Qualifier, Reference, TableReference, TableRows};
use cellwise_syntax::find_column;

use super::catalog::BookId;
use super::{Binder, Flaw, NameId, Node, NodeKind, RelativeArea};
use crate::model::Table;

impl Binder<'_> {
    #[inline(always)]
    pub(super) fn reference(&mut self, qualifier: Option<&Qualifier>, at: Reference) -> Node {
        match qualifier {
            None => self.on_sheet(self.sheet, at),
            Some(qualifier) => self.qualified(qualifier, at),
        }
    }

    #[inline(always)]
    fn on_sheet(&mut self, sheet: Option<SheetId>, at: Reference) -> Node {
        let area = RelativeArea::new(sheet, at, self.origin);
        if sheet.is_some_and(|sheet| self.model.sheet(sheet).unreachable) {
            self.reads.push(area);
            return NodeKind::Unreachable(area).into();
        }
        self.area(area)
    }

    fn qualified(&mut self, qualifier: &Qualifier, at: Reference) -> Node {
        let sheet = match self.place(Some(qualifier)) {
            Ok((_, sheet)) => sheet,
            Err(failure) => return failure,
        };
        let Some(last) = qualifier.last_sheet.clone() else { return self.on_sheet(sheet, at) };
        let last = self.place(Some(&Qualifier { sheet: Some(last), ..qualifier.clone() }));
        let (Some(first), Ok((_, Some(last)))) = (sheet, last) else {
            return CellError::Ref.into();
        };
        let sheets = self.model.sheets_between(first, last).into_iter();
        let areas: Box<[_]> =
            sheets.map(|sheet| RelativeArea::new(Some(sheet), at, self.origin)).collect();
        self.reads.extend_from_slice(&areas);
        NodeKind::Areas(areas).into()
    }

    pub(super) fn name(&mut self, qualifier: Option<&Qualifier>, name: Identifier) -> Node {
        let may_be_function = self.takes_lambdas || !name.prefix.is_empty();
        self.traits.may_be_misspelled |= self.takes_lambdas && name.prefix.is_empty();
        self.find_name(qualifier, name)
            .or_else(|| may_be_function.then(|| self.function_by_name(name.name))?)
            .unwrap_or(CellError::Name.into())
    }

    /// A variable, a defined name or a table.
    pub(super) fn find_name(
        &mut self,
        qualifier: Option<&Qualifier>,
        Identifier { prefix, name }: Identifier,
    ) -> Option<Node> {
        if prefix.eq_ignore_ascii_case("_xleta.") {
            return None;
        }
        if let Some(depth) = self.variable(name).filter(|_| qualifier.is_none()) {
            return Some(NodeKind::Variable(depth).into());
        }
        let (book, sheet) = match self.place(qualifier) {
            Ok(place) => place,
            Err(failure) => return Some(failure),
        };
        if let Some(id) = self.catalog.name(book, sheet, name)
            && (book.is_none() || self.catalog.is_defined(self.model, id))
        {
            return Some(self.defined(id));
        }
        if let Some(link) = book {
            return Some(self.missing_link(link));
        }
        let table = &self.model.tables[self.catalog.table(name)?];
        self.traits.may_be_misspelled = true;
        Some(self.table_part(table, TableRows::Data, table.area))
    }

    /// Whether a name is another workbook's, and the link holds no formula for it.
    pub(super) fn is_of_add_in(&mut self, qualifier: &Qualifier, name: Identifier) -> bool {
        let Ok((book @ Some(_), sheet)) = self.place(Some(qualifier)) else { return false };
        let id = self.catalog.name(book, sheet, name.name);
        id.is_none_or(|id| !self.catalog.is_defined(self.model, id))
    }

    pub(super) fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().rev().position(|variable| same_text(variable, name))
    }

    pub(super) fn note_name(&mut self, id: NameId) {
        if !self.names.contains(&id) {
            self.names.push(id);
        }
    }

    pub(super) fn table(&mut self, reference: &TableReference) -> Node {
        match self.place(reference.qualifier.as_ref()) {
            Ok((None, _)) => {}
            Ok((Some(link), _)) => return self.missing_link(link),
            Err(failure) => return failure,
        }
        self.traits.may_be_misspelled |=
            reference.table.is_none() || reference.rows == TableRows::ThisRow;
        let tables = &self.model.tables;
        let table = match reference.table {
            Some(name) => self.catalog.table(name).map(|position| &tables[position]),
            None => tables.iter().find(|table| table.area.contains(self.origin)),
        };
        let Some(table) = table else {
            return self.broken(Flaw::UnknownTable(reference.table.unwrap_or_default().into()));
        };
        let Some((first, last)) = &reference.columns else {
            return self.table_part(table, reference.rows, table.area);
        };
        let column = |name: &str| {
            let offset = find_column(table.columns.iter(), name)?;
            Some(table.area.left + offset as u32).filter(|&col| col <= table.area.right)
        };
        let Some((first, last)) = column(first).zip(column(last)) else {
            let missing = if column(first).is_none() { first } else { last };
            return self.broken(Flaw::UnknownColumn(table.name.clone(), missing.to_string()));
        };
        let columns = Area { left: first.min(last), right: first.max(last), ..table.area };
        self.table_part(table, reference.rows, columns)
    }

    fn table_part(&mut self, table: &Table, rows: TableRows, columns: Area) -> Node {
        let first = columns.top;
        let last = columns.bottom;
        let data_top = first + u32::from(table.has_header);
        let data_bottom = last.saturating_sub(table.has_totals.into());
        let (top, bottom) = match rows {
            TableRows::All => (first, last),
            TableRows::Data | TableRows::ThisRow => (data_top, data_bottom),
            TableRows::Headers if table.has_header => (first, first),
            TableRows::Totals if table.has_totals => (last, last),
            TableRows::Headers | TableRows::Totals => return CellError::Ref.into(),
            TableRows::HeadersAndData => (first, data_bottom),
            TableRows::DataAndTotals => (data_top, last),
        };
        let area = Area { top, bottom, ..columns };
        if top > bottom {
            CellError::Ref.into()
        } else if rows == TableRows::ThisRow {
            self.reads.push(RelativeArea::fixed(area).in_callers_row());
            NodeKind::ThisRow(area).into()
        } else {
            self.area(RelativeArea::fixed(area))
        }
    }

    #[inline(always)]
    fn area(&mut self, area: RelativeArea) -> Node {
        self.reads.push(area);
        Node::from(NodeKind::Area(area))
    }

    /// A formula takes in a name that is only a reference or a number. A name never takes in
    /// another, which might be waiting for it.
    fn defined(&mut self, id: NameId) -> Node {
        if !self.in_name {
            match self.catalog.bound(self.model, id).program.root.kind {
                NodeKind::Area(area) => return self.area(area),
                NodeKind::Number(number) => return NodeKind::Number(number).into(),
                _ => {}
            }
        }
        self.note_name(id);
        NodeKind::Name(id).into()
    }

    /// The workbook and sheet that a qualifier names, or else what the reference gives.
    fn place(&mut self, qualifier: Option<&Qualifier>) -> Result<(BookId, Option<SheetId>), Node> {
        let Some(qualifier) = qualifier else { return Ok((self.book, self.sheet)) };
        let book = match qualifier.book.as_deref() {
            None => self.book,
            Some("0") => None,
            // `CELL("address",…)` names the workbook itself, and `INDIRECT` must find it again.
            Some(book) if self.is_own_book(book) => None,
            Some(book) => Some(
                (self.model.find_link(book))
                    .ok_or_else(|| Cause::MissingLink(format!("[{book}]")))?,
            ),
        };
        let Some(name) = &qualifier.sheet else { return Ok((book, None)) };
        match (self.catalog.sheet(book, name), book) {
            (Some(sheet), _) => Ok((book, Some(sheet))),
            (None, Some(link)) => Err(self.missing_link(link)),
            (None, None) => Err(self.broken(Flaw::UnknownSheet(name.to_string()))),
        }
    }

    fn is_own_book(&self, name: &str) -> bool {
        same_text(name, self.model.settings.book_name()) && self.model.find_link(name).is_none()
    }

    fn broken(&mut self, flaw: Flaw) -> Node {
        self.flaw.get_or_insert(flaw);
        CellError::Ref.into()
    }

    fn missing_link(&self, link: usize) -> Node {
        Cause::MissingLink(self.model.links[link].target.clone()).into()
    }
}
