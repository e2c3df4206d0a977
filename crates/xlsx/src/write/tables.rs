//! Keeps what a table's part says of its cells true.
//!
//! Excel calls a file damaged if the label or formula that a column gives for its total is not
//! what the cell holds (MS-XLSB, 2.4.101; MS-OI29500, 2.1.681).

use cellwise_base::{Area, Cell};
use cellwise_model::Snapshot;
use cellwise_model::features::Total;
use cellwise_model::{Formula, FormulaKind, Table};

use super::Options;
use crate::keywords::Keyword;
use crate::opc::Parts;
use crate::xml::{Edits, Element, text};
use crate::{Error, Package};

pub fn update(
    package: &Package,
    book: Snapshot,
    &Options { values_only, .. }: &Options,
    parts: &mut Parts,
) -> Result<(), Error> {
    for table @ Table { area, has_totals, .. } in &book.model.tables {
        let is_rewritten = |cells| values_only || book.edited().first_in(cells).is_some();
        let totals = Area { top: area.bottom, ..*area };
        if !(values_only || *has_totals && is_rewritten(totals)) {
            continue;
        }
        let Some(part) = package.table_part(table)? else { continue };
        parts.edit(&part, |root, edits| {
            for (column, cell) in root.list("tableColumns").zip(totals.cells()) {
                if values_only {
                    column.children("calculatedColumnFormula").for_each(|old| edits.remove(old));
                }
                if *has_totals && is_rewritten(cell.into()) {
                    match book.formula(cell).filter(|_| !values_only) {
                        Some(formula) => set_formula(table, column, formula, cell, edits),
                        None => set_label(column, book, cell, edits),
                    }
                }
            }
        })?;
    }
    Ok(())
}

fn set_formula(table: &Table, column: Element, formula: &Formula, cell: Cell, edits: &mut Edits) {
    edits.remove_attribute(column, "totalsRowLabel");
    let name = column.attribute("name").unwrap_or_default();
    if let Some(total) = Total::of_formula(&formula.text_at(cell), &table.name, &name) {
        column.children("totalsRowFormula").for_each(|old| edits.remove(old));
        return edits.set_attribute(column, "totalsRowFunction", total.keyword());
    }
    edits.set_attribute(column, "totalsRowFunction", "custom");
    let array = if formula.kind() == FormulaKind::Plain { "" } else { r#" array="1""# };
    let x = column.prefix();
    let text = text::encode(&formula.text_at(cell));
    let xml = format!("<{x}totalsRowFormula{array}>{text}</{x}totalsRowFormula>");
    match column.elements().find(|child| child.name() != "calculatedColumnFormula") {
        Some(old) if old.name() == "totalsRowFormula" => edits.replace(old.span(), xml),
        Some(next) => edits.insert(next.span().start, xml),
        None => edits.append(column, &xml),
    }
}

/// A constant that is no text is no label, and the column says nothing of it.
fn set_label(column: Element, book: Snapshot, cell: Cell, edits: &mut Edits) {
    edits.remove_attribute(column, "totalsRowFunction");
    column.children("totalsRowFormula").for_each(|old| edits.remove(old));
    match book.cells(cell.sheet).get(cell.row, cell.col).as_text() {
        Some(label) if column.has("totalsRowLabel", label) => {}
        Some(label) => edits.set_attribute(column, "totalsRowLabel", label),
        None => edits.remove_attribute(column, "totalsRowLabel"),
    }
}
