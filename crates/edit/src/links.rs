//! Reading linked workbooks afresh, from files that the user names.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, Cell, Cells, SheetId};
use cellwise_engine::Book;
use cellwise_engine::read::{reference, require_computed};
use cellwise_model::hint;
use cellwise_model::{Link, Model, Name, Sheet, SheetKind};
use cellwise_syntax::ast::{Expr, ExprKind, Qualifier};
use foldhash::HashSet;

use crate::Editor;
use cellwise_model::{Error, Result};

impl Editor<'_> {
    /// Replaces what is cached from the linked workbook of that name with what `source` has now.
    pub fn link(&mut self, name: &str, source: &mut Book) -> Result<()> {
        let model = self.book.model();
        let mut book = self.book.clone();
        let link = model.find_link(name);
        let mentions = Mentions::of(model, |book| match link {
            Some(_) => model.find_link(book) == link,
            None => same_text(book, name),
        });
        if link.is_none() && mentions.sheets.is_empty() && mentions.names.is_empty() {
            let known = model.links.iter().map(Link::file_name);
            return Err(Error::Refused(hint::missing("link", name, known)));
        }
        mentions.check_names(source.model())?;
        cellwise_engine::read::calculate(source)?;
        let link = link.unwrap_or(model.links.len());
        book.relink(|model| mentions.provide(model, link, name, source.model()));
        for (own, theirs) in matching_sheets(&book, link, source)? {
            replace_cached(&mut book, own, source.cells(theirs));
        }
        *self.book = book;
        Ok(())
    }
}

/// The sheets and names of another workbook that formulas speak of, in lower case for names.
#[derive(Default)]
struct Mentions {
    sheets: Vec<String>,
    names: HashSet<String>,
    /// Those of the names that a cell's formula has.
    needed_names: HashSet<String>,
}

impl Mentions {
    fn of(model: &Model, is_the_book: impl Fn(&str) -> bool) -> Self {
        let mut mentions = Self::default();
        model.spans().for_each(|(_, span)| mentions.read(span.formula.text(), &is_the_book));
        // A workbook's own names often point at what is long gone, and harm nothing.
        mentions.needed_names = mentions.names.clone();
        model.names.iter().for_each(|name| mentions.read(&name.formula, &is_the_book));
        mentions
    }

    fn read(&mut self, formula: &str, is_the_book: impl Fn(&str) -> bool) {
        if formula.contains('[')
            && let Ok(parsed) = cellwise_syntax::parse(formula)
        {
            parsed.walk(&mut |part| self.note(part, &is_the_book));
        }
    }

    fn note(&mut self, part: &Expr, is_the_book: impl Fn(&str) -> bool) {
        let (ExprKind::Reference(Some(qualifier), _) | ExprKind::Name(Some(qualifier), _)) =
            &part.kind
        else {
            return;
        };
        let Qualifier { book: Some(book), sheet, last_sheet } = &**qualifier else { return };
        if !is_the_book(book) {
            return;
        } else if let ExprKind::Name(_, name) = &part.kind {
            self.names.insert(name.name.to_lowercase());
        }
        for sheet in sheet.iter().chain(last_sheet) {
            if !self.sheets.iter().any(|known| known == sheet) {
                self.sheets.push(sheet.to_string());
            }
        }
    }

    /// A name that formulas read must not turn into `#NAME?` without a word.
    fn check_names(&self, source: &Model) -> Result<()> {
        let cells = source.names.iter().filter(|name| sheet_of_reference(&name.formula).is_some());
        let known: Vec<_> = cells.map(|name| name.name.as_str()).collect();
        let is_missing = |name: &&String| !known.iter().any(|other| same_text(other, name));
        match self.needed_names.iter().filter(is_missing).min() {
            Some(name) => Err(Error::Refused(hint::missing("named range", name, known))),
            None => Ok(()),
        }
    }

    /// Gives a link the sheets that it lacks, and its names as they are defined now.
    fn provide(&self, model: &mut Model, link: usize, target: &str, source: &Model) {
        for sheet in self.sheets.iter().filter(|sheet| source.find_sheet(sheet).is_some()) {
            provide_sheet(model, link, target, sheet);
        }
        let mut names = model.links.get(link).map(|link| link.names.clone()).unwrap_or_default();
        names.retain(|name| !self.names.contains(&name.name.to_lowercase()));
        for name in
            source.names.iter().filter(|name| self.names.contains(&name.name.to_lowercase()))
        {
            // Excel too caches only the names that stand for cells.
            let Some(sheet) = sheet_of_reference(&name.formula) else { continue };
            let mut provide = |sheet: &str| provide_sheet(model, link, target, sheet);
            provide(&sheet);
            let scope = name.scope.map(|scope| provide(&source.sheet(scope).name));
            names.push(Name { scope, ..name.clone() });
        }
        model.links.get_mut(link).into_iter().for_each(|link| link.names = names.clone());
    }
}

fn sheet_of_reference(formula: &str) -> Option<String> {
    let parsed = cellwise_syntax::parse(formula).ok()?;
    let ExprKind::Reference(Some(qualifier), _) = &parsed.kind else { return None };
    qualifier.sheet.as_deref().filter(|_| qualifier.book.is_none()).map(str::to_owned)
}

fn sheets_of(model: &Model, link: usize) -> impl Iterator<Item = (SheetId, &Sheet)> {
    (0..)
        .map(SheetId)
        .zip(&model.sheets)
        .filter(move |(_, sheet)| sheet.kind == SheetKind::Linked(link))
}

/// A formula that a library wrote may name a file that the workbook has no link to.
fn provide_sheet(model: &mut Model, link: usize, target: &str, name: &str) -> SheetId {
    if link == model.links.len() {
        model.links.push(Link { target: target.into(), names: Vec::new() });
    }
    let known = sheets_of(model, link).find(|(_, sheet)| same_text(&sheet.name, name));
    let id = known.map_or(SheetId(model.sheets.len() as u32), |(id, _)| id);
    if id.index() == model.sheets.len() {
        model.sheets.push(Sheet {
            name: name.into(),
            kind: SheetKind::Linked(link),
            ..Sheet::default()
        });
    }
    model.sheets[id.index()].unreachable = false;
    id
}

/// Pairs the link's sheets with the source's. Fails if a formula reads what the source lacks or
/// has not computed.
fn matching_sheets(book: &Book, link: usize, source: &Book) -> Result<Vec<(SheetId, SheetId)>> {
    let spans = book.model().spans();
    let footprints: Vec<_> =
        spans.flat_map(|(cells, span)| book.footprints(&span.formula, cells)).collect();
    let mut pairs = Vec::new();
    for (own, sheet) in sheets_of(book.model(), link) {
        let mut read = footprints.iter().filter(|area| area.sheet == own);
        match reference::find_sheet(source.model(), &sheet.name) {
            Ok(theirs) => {
                read.try_for_each(|&area| {
                    require_computed(source, Area { sheet: theirs, ..area })
                })?;
                pairs.push((own, theirs));
            }
            Err(problem) if read.next().is_some() => {
                return Err(Error::reference(&sheet.name, problem));
            }
            Err(_) => {}
        }
    }
    Ok(pairs)
}

fn replace_cached(book: &mut Book, sheet: SheetId, values: &Cells) {
    // A cached sheet has no formulas, so no edit of it is refused.
    _ = book.clear(Area::whole_sheet(sheet));
    for (col, column) in (0..).zip(values.columns()) {
        for (top, run) in column.runs(0, column.end()) {
            let area = Area::sized(Cell::new(sheet, top, col), run.len(), 1);
            _ = area.map(|area| book.set_values(area, |row, _| run[row].clone()));
        }
    }
}
