//! Tests on workbooks that Excel saved. They are skipped unless the corpus is beside the project, or
//! `CORPUS` names its folder.

use std::path::{Path, PathBuf};

use cellwise_model::FormulaKind;
use cellwise_syntax::ast::{Expr, ExprKind};
use foldhash::HashSet;

use crate::Workbook;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn corpus() -> Vec<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let root = std::env::var_os("CORPUS").map_or_else(beside, PathBuf::from);
    let sources = ["functions", "real", "wild"].into_iter().flat_map(|it| entries(&root.join(it)));
    sources.flat_map(|source| entries(&source)).collect()
}

#[test]
fn typing_a_formula_as_excel_shows_it_gives_what_excel_stored() {
    let mut misses = Vec::new();
    for path in corpus() {
        let book = Workbook::open(&path).unwrap().book;
        let mut seen = HashSet::default();
        for (_, span) in book.model().spans() {
            let stored = span.formula.text();
            let at = span.formula.origin();
            if matches!(span.formula.kind(), FormulaKind::DataTable { .. }) || !seen.insert(stored)
            {
                continue;
            }
            // Excel 2007 left out the table's name inside it, which later versions add.
            let is_unnamed =
                |part: &Expr| matches!(&part.kind, ExprKind::Table(it) if it.table.is_none());
            if cellwise_syntax::parse(stored).is_ok_and(|tree| tree.contains(&is_unnamed)) {
                continue;
            }
            let table = book.model().tables.iter().find(|table| table.area.contains(at));
            let shown = cellwise_syntax::to_formula_bar(stored, table.map(|table| &*table.name));
            let typed = book.stored_spelling(&shown, at).map_err(|error| error.to_string());
            let typed = book.check_grammar(&shown).and(typed);
            if typed.as_deref() != Ok(stored.trim()) {
                misses.push(format!("{}: {stored} became {typed:?}", path.display()));
            }
        }
    }
    assert!(misses.is_empty(), "{} formulas:\n{}", misses.len(), misses.join("\n"));
}
