//! Writes the values that were read afresh from a linked workbook into the link's cache.
//!
//! Only cells that formulas read, or that were cached before, go in: the rest of the other
//! workbook may be private.

use std::collections::BTreeMap;
use std::fmt::Write;

use cellwise_base::{Area, Cell, CellSet, Cells, SheetId, Value};
use cellwise_model::{Calculation, Model, Name, SheetKind};

use super::cell::{push_number, space_attribute};
use crate::opc::Parts;
use crate::xml::{Element, text};
use crate::{Error, Package};

const LISTS: [&str; 3] = ["sheetNames", "definedNames", "sheetDataSet"];

pub fn refresh(
    package: &Package,
    calculation: &dyn Calculation,
    parts: &mut Parts,
) -> Result<(), Error> {
    let book = calculation.snapshot();
    for (link, part) in package.0.links.iter().enumerate() {
        let all = (0..).map(SheetId).zip(&book.model().sheets);
        let sheets: Vec<_> = all
            .filter(|(_, sheet)| sheet.kind == SheetKind::Linked(link))
            .map(|(id, _)| id)
            .collect();
        let is_fresh = |&id: &SheetId| book.edited().first_in(Area::whole_sheet(id)).is_some();
        let Some(part) = part.as_ref().filter(|_| sheets.iter().any(is_fresh)) else { continue };
        parts.edit(part, |root, edits| {
            let old = root.child("externalBook")?;
            let cache = Cache {
                model: book.model(),
                values: book.values,
                link,
                sheets: &sheets,
                prefix: old.prefix(),
            };
            LISTS
                .into_iter()
                .filter_map(|list| old.child(list))
                .for_each(|list| edits.remove(list));
            let wanted = wanted_cells(calculation, &sheets, old);
            let xml = cache.lists(|sheet| wanted.stretches(Area::whole_sheet(sheet)).collect());
            edits.append(old, &xml);
            Some(())
        })?;
    }
    Ok(())
}

fn wanted_cells(calculation: &dyn Calculation, sheets: &[SheetId], old: Element) -> CellSet {
    let book = calculation.snapshot();
    let mut wanted = CellSet::default();
    let spans = book.model().spans();
    let read = spans.flat_map(|(cells, span)| calculation.footprints(&span.formula, cells));
    let read = read.filter(|area| sheets.contains(&area.sheet));
    for area in read.filter_map(|area| book.used(area.sheet)?.intersect(area)) {
        wanted.insert(area);
    }
    for data in old.list("sheetDataSet") {
        let sheet = data.parsed::<usize>("sheetId").and_then(|at| sheets.get(at));
        let cells = data.elements().flat_map(Element::elements);
        for cell in cells.filter_map(|cell| Cell::parse(*sheet?, &cell.attribute("r")?)) {
            wanted.insert(cell.into());
        }
    }
    wanted
}

pub(crate) struct Cache<'a> {
    pub model: &'a Model,
    pub values: &'a [Cells],
    pub link: usize,
    /// The link's sheets, in the order by which its part numbers them.
    pub sheets: &'a [SheetId],
    pub prefix: &'a str,
}

impl Cache<'_> {
    /// The children of an `externalBook`, with the cells that `wanted` gives for each sheet.
    pub fn lists(&self, wanted: impl Fn(SheetId) -> Vec<Area>) -> String {
        let data =
            self.sheets.iter().enumerate().map(|(at, &id)| self.sheet_data(at, id, wanted(id)));
        let contents = [self.sheet_names(), self.defined_names(), data.collect()];
        let lists = LISTS.iter().zip(contents).filter(|(_, content)| !content.is_empty());
        let x = self.prefix;
        lists.map(|(list, content)| format!("<{x}{list}>{content}</{x}{list}>")).collect()
    }

    fn sheet_names(&self) -> String {
        let name = |&id: &SheetId| text::encode_attribute(&self.model.sheet(id).name);
        self.sheets
            .iter()
            .map(|id| format!(r#"<{}sheetName val="{}"/>"#, self.prefix, name(id)))
            .collect()
    }

    fn defined_names(&self) -> String {
        let element = |Name { name, scope, formula, .. }: &Name| {
            let scope = self.sheets.iter().position(|id| Some(*id) == *scope);
            let scope = scope.map(|at| format!(r#" sheetId="{at}""#)).unwrap_or_default();
            let name = text::encode_attribute(name);
            let formula = text::encode_attribute(formula);
            format!(r#"<{}definedName name="{name}" refersTo="={formula}"{scope}/>"#, self.prefix)
        };
        self.model.links[self.link].names.iter().map(element).collect()
    }

    fn sheet_data(&self, position: usize, sheet: SheetId, wanted: Vec<Area>) -> String {
        let (x, mut rows) = (self.prefix, BTreeMap::<u32, String>::new());
        for stretch in wanted {
            for (row, col, value) in self.values[sheet.index()].filled(stretch) {
                let ((kind, value), cell) = (spelled(value), Cell::new(sheet, row, col));
                let xml = rows.entry(row + 1).or_default();
                let space = space_attribute(&value);
                _ = write!(
                    xml,
                    r#"<{x}cell r="{cell}"{kind}><{x}v{space}>{value}</{x}v></{x}cell>"#
                );
            }
        }
        let rows: String = rows
            .iter()
            .map(|(row, cells)| format!(r#"<{x}row r="{row}">{cells}</{x}row>"#))
            .collect();
        let failed = if self.model.sheet(sheet).unreachable { r#" refreshError="1""# } else { "" };
        format!(r#"<{x}sheetData sheetId="{position}"{failed}>{rows}</{x}sheetData>"#)
    }
}

/// The attribute that gives a value's type, and its text.
fn spelled(value: &Value) -> (&'static str, String) {
    match value {
        Value::Blank => ("", String::new()),
        Value::Number(number) => {
            let mut digits = String::new();
            push_number(*number, &mut digits);
            ("", digits)
        }
        Value::Bool(truth) => (r#" t="b""#, u8::from(*truth).to_string()),
        Value::Text(own) => (r#" t="str""#, text::encode(own)),
        Value::Error(error) if crate::metadata::Metadata::is_rich(*error) => {
            (r#" t="e""#, "#VALUE!".into())
        }
        Value::Error(error) => (r#" t="e""#, error.code().into()),
    }
}
