//! Leaves a workbook one sheet, with nothing of the others. A formula that read them keeps its value.

use cellwise_base::compare::{fold_case, same_text};
use cellwise_base::{Area, Cell, SheetId};
use cellwise_engine::read::calculate;
use cellwise_model::{
    Error, FormulaKind, Model, Name, Restructure, Restructuring, Result, Warning, WarningKind,
};
use cellwise_syntax::ast::{Expr, ExprKind, Qualifier};
use foldhash::HashSet;

use crate::Editor;

/// These ask about the other sheets or the pivot tables, whatever their arguments.
const WORKBOOK_FUNCTIONS: [&str; 3] = ["GETPIVOTDATA", "SHEET", "SHEETS"];

impl Editor<'_> {
    /// A failure leaves the workbook half changed, so this is for a copy.
    pub fn keep_only(&mut self, name: &str) -> Result<()> {
        let sheet = self.worksheet(name)?;
        calculate(self.book)?;
        let before = self.book.clone();
        let outside = Outside::new(before.model(), sheet);
        let frozen = self.cells_to_freeze(&outside);
        self.book.relink(|model| {
            model.pivots.clear();
            model.sheets[sheet.index()].hidden = false;
        });
        for area in frozen {
            let values = before.cells(sheet);
            let value =
                |row, col| values.get(area.top + row as u32, area.left + col as u32).clone();
            self.book.set_values(area, value).map_err(|error| Error::Refused(error.to_string()))?;
            // As a constant, a value that is not computed would pass for a fresh one.
            for cell in area.cells().filter(|&cell| before.mark(cell.into()).is_some()) {
                self.book
                    .freeze_not_computed(cell, values.get(cell.row, cell.col))
                    .map_err(|error| Error::Refused(error.to_string()))?;
            }
        }
        let names = outside.names_to_keep(self.book.model(), &self.package.formulas_around(sheet)?);
        for what in self.package.keep_only(&before, sheet, &names, &|it| outside.is_read_by(it))? {
            let problem = format!("{what} that reads another sheet is left out");
            self.warnings.push(Warning::new(WarningKind::LeftOut, name, problem));
        }
        self.book.relink(|model| model.names = names);
        for (other, _) in before.model().tabs().filter(|&(id, _)| id != sheet) {
            let plan = Restructure::new(self.book.snapshot(), other, Restructuring::Delete)?;
            self.book.restructure(&plan);
        }
        *self.default_sheet = None;
        Ok(())
    }

    fn cells_to_freeze(&self, outside: &Outside) -> Vec<Area> {
        let book = &*self.book;
        let model = self.book.model();
        let extent = |cell: Cell| book.extent(cell).unwrap_or(cell.into());
        let mut frozen = Vec::new();
        let mut data_tables = Vec::new();
        for (cells, span) in
            model.sheet(outside.sheet).formulas.within(Area::whole_sheet(outside.sheet))
        {
            let strays =
                |cell: &Cell| book.precedents(*cell).iter().any(|it| it.sheet != outside.sheet);
            match (span.formula.kind(), outside.is_read_by(span.formula.text())) {
                (FormulaKind::DataTable { .. }, _) => data_tables.push(extent(cells.corner())),
                (FormulaKind::Plain, true) => frozen.push(cells),
                (_, true) => frozen.extend(cells.cells().map(extent)),
                _ if book.reads_unknown(&span.formula) => {
                    frozen.extend(cells.cells().filter(strays).map(extent))
                }
                _ => {}
            }
        }
        // A data table may run through a formula that is now a constant.
        if !frozen.is_empty() {
            frozen.append(&mut data_tables);
        }
        frozen.extend(
            model.pivots.iter().map(|pivot| pivot.extent()).filter(|it| it.sheet == outside.sheet),
        );
        frozen
    }
}

/// All that lies outside one sheet, by the names that formulas have for it.
struct Outside<'a> {
    model: &'a Model,
    sheet: SheetId,
    /// The tables and defined names, as the sheet sees them, in folded case.
    names: HashSet<String>,
}

impl<'a> Outside<'a> {
    fn new(model: &'a Model, sheet: SheetId) -> Self {
        let tables = model.tables.iter().filter(|table| table.area.sheet != sheet);
        let mut outside =
            Self { model, sheet, names: tables.map(|it| fold_case(&it.name).into()).collect() };
        // A name is outside if it mentions one that is, so each round may find more.
        loop {
            let inside = outside.visible_names().filter(|name| !outside.has(&name.name));
            let found: Vec<_> = inside.filter(|name| outside.is_read_by(&name.formula)).collect();
            if found.is_empty() {
                return outside;
            }
            outside.names.extend(found.into_iter().map(|name| fold_case(&name.name).into()));
        }
    }

    /// The sheet's own names, and the global ones that those do not hide.
    fn visible_names(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        let all = &self.model.names;
        let scope = Some(self.sheet);
        let own = all.iter().filter(|name| name.scope == scope);
        let own: HashSet<String> = own.map(|name| fold_case(&name.name).into()).collect();
        all.iter().filter(move |it| {
            it.scope == scope || it.scope.is_none() && !own.contains(&*fold_case(&it.name))
        })
    }

    fn has(&self, name: &str) -> bool {
        self.names.contains(&*fold_case(name))
    }

    /// One that cannot be read may mention anything.
    fn is_read_by(&self, formula: &str) -> bool {
        let own = &self.model.sheet(self.sheet).name;
        let is_elsewhere = |it: &Qualifier| {
            it.book.as_deref().is_some_and(|book| book != "0")
                || it.sheet.iter().chain(&it.last_sheet).any(|sheet| !same_text(sheet, own))
        };
        let names_sheet = |text: &str| {
            let mut others = self.model.tabs().filter(|&(id, _)| id != self.sheet);
            let text = fold_case(&text.replace('\'', "")).to_string();
            others.any(|(_, other)| {
                text.contains(&format!("{}!", fold_case(&other.name.replace('\'', ""))))
            })
        };
        let is_outside = |part: &Expr| match &part.kind {
            ExprKind::Reference(qualifier, _) => qualifier.as_deref().is_some_and(is_elsewhere),
            ExprKind::Name(qualifier, it) => {
                qualifier.as_deref().is_some_and(is_elsewhere) || self.has(it.name)
            }
            ExprKind::Table(it) => {
                it.qualifier.as_ref().is_some_and(is_elsewhere)
                    || it.table.is_some_and(|it| self.has(it))
            }
            ExprKind::Call(it, _) => {
                self.has(it.name)
                    || WORKBOOK_FUNCTIONS.iter().any(|known| same_text(known, it.name))
            }
            ExprKind::Text(text) => text.contains('!') && names_sheet(text),
            ExprKind::Error(_) => names_sheet(&formula[part.span.clone()]),
            _ => false,
        };
        cellwise_syntax::parse(formula).map_or(formula.contains('!'), |it| it.contains(&is_outside))
    }

    /// Those that stand for the sheet's cells, and those that it uses. `around` are the formulas of
    /// its rules and charts.
    fn names_to_keep(&self, model: &Model, around: &[String]) -> Vec<Name> {
        let mut used = HashSet::default();
        let note = |formula: &str, used: &mut HashSet<String>| {
            let Ok(parsed) = cellwise_syntax::parse(formula) else { return };
            parsed.walk(&mut |part| match &part.kind {
                ExprKind::Name(_, it) | ExprKind::Call(it, _) => {
                    used.insert(fold_case(it.name).into());
                }
                ExprKind::Text(text) => used.extend([fold_case(text).into()]),
                _ => {}
            });
        };
        let spans = model.sheet(self.sheet).formulas.within(Area::whole_sheet(self.sheet));
        let formulas =
            spans.map(|(_, span)| span.formula.text()).chain(around.iter().map(String::as_str));
        formulas.for_each(|formula| note(formula, &mut used));
        let has_cells = |name: &Name| {
            let is_cells =
                |part: &Expr| matches!(part.kind, ExprKind::Reference(..) | ExprKind::Table(_));
            cellwise_syntax::parse(&name.formula).is_ok_and(|it| it.contains(&is_cells))
        };
        let mut left: Vec<_> = self.visible_names().filter(|name| !self.has(&name.name)).collect();
        let mut kept = Vec::new();
        loop {
            let is_wanted = |it: &mut &Name| {
                it.scope.is_some() || has_cells(it) || used.contains(&*fold_case(&it.name))
            };
            let found: Vec<_> = left.extract_if(.., is_wanted).cloned().collect();
            if found.is_empty() {
                return kept;
            }
            found.iter().for_each(|name| note(&name.formula, &mut used));
            kept.extend(found);
        }
    }
}
