//! Brings what a sheet's frame says of its columns and merged cells in line with the model.

use cellwise_base::{Area, SheetId};
use cellwise_model::{Line, Run, Sheet};

use crate::lines;
use crate::read::sheet::{columns, merges};
use crate::xml::{Edits, Element};

/// The children of a worksheet that come between its rows and its merged cells.
const BEFORE_MERGES: [&str; 9] = [
    "sheetData",
    "sheetCalcPr",
    "sheetProtection",
    "protectedRanges",
    "scenarios",
    "autoFilter",
    "sortState",
    "dataConsolidate",
    "customSheetViews",
];

pub fn update(root: Element, id: SheetId, sheet: &Sheet, edits: &mut Edits) -> Option<()> {
    let x = root.prefix();
    let rows = root.child("sheetData")?;
    if columns(root.list("cols").map(Element::tag)) != sheet.styles.columns {
        let formatted = sheet.styles.columns.iter().filter(|run| run.value != Line::default());
        let default_width = Line::width_of(sheet.styles.default_width.unwrap_or(8.43));
        let items: String = formatted.map(|run| column(x, run, default_width)).collect();
        root.children("cols").for_each(|old| edits.remove(old));
        if !items.is_empty() {
            edits.insert(rows.span().start, format!("<{x}cols>{items}</{x}cols>"));
        }
    }
    if !merges(root, id).eq(sheet.merged.iter().copied()) {
        let merge = |area: &Area| format!(r#"<{x}mergeCell ref="{area}"/>"#);
        let count = sheet.merged.len();
        let items = String::from_iter(sheet.merged.iter().map(merge));
        root.children("mergeCells").for_each(|old| edits.remove(old));
        let before =
            root.elements().filter(|child| BEFORE_MERGES.contains(&child.name())).last()?;
        if count > 0 {
            let list = format!(r#"<{x}mergeCells count="{count}">{items}</{x}mergeCells>"#);
            edits.insert(before.span().end, list);
        }
    }
    Some(())
}

/// Excel shows a listed column that has no width as hidden.
fn column(x: &str, Run { first, last, value }: Run<Line>, default_width: f64) -> String {
    let mut xml = format!(r#"<{x}col min="{}" max="{}""#, first + 1, last + 1);
    lines::write_column(Line { size: value.size.or(Some(default_width)), ..value }, &mut xml);
    xml + "/>"
}
