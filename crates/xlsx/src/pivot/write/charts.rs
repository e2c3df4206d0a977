//! The series of a pivot chart: one for each column of its table, with a point for each row.
//! Totals are left out.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, Cell, MAX_COLS, MAX_ROWS};
use cellwise_model::Calculation;
use cellwise_model::pivot::{LineKind, NO_ITEM, Pivot, PivotAxis};

use crate::opc::Parts;
use crate::write::charts::{chart_parts, plotted_number};
use crate::xml::{Edits, Element, text};
use crate::{Error, Package};

/// The children of a series that a copy of it must not have.
const OWN_CHILDREN: [&str; 3] = ["spPr", "dPt", "extLst"];

pub fn update(package: &Package, book: &dyn Calculation, parts: &mut Parts) -> Result<(), Error> {
    let model = book.snapshot().model;
    for part in chart_parts(package)? {
        parts.edit(&part, |root, edits| {
            // It is spelled `[Book.xlsx]My sheet!PivotTable1`.
            let name = root.child("pivotSource")?.child("name")?.text();
            let name = name.split_once(']').map_or(&*name, |(_, rest)| rest);
            let is_named = |pivot: &&Pivot| {
                same_text(name, &format!("{}!{}", model.sheet(pivot.area.sheet).name, pivot.name))
            };
            let pivot = model.pivots.iter().find(is_named).filter(|it| it.refreshed.is_some())?;
            Plot::new(book, pivot, root.prefix()).update(root, edits)
        })?;
    }
    Ok(())
}

/// A row or column that is plotted.
struct Leaf {
    /// Its row or column on the sheet.
    at: u32,
    /// The text of each of its items, from the outermost.
    labels: Vec<String>,
    /// How many of them the one before has too.
    repeated: usize,
}

struct Plot<'a> {
    book: &'a dyn Calculation,
    pivot: &'a Pivot,
    /// The prefix of a chart's elements.
    c: &'a str,
    rows: Vec<Leaf>,
    columns: Vec<Leaf>,
}

impl<'a> Plot<'a> {
    fn new(book: &'a dyn Calculation, pivot: &'a Pivot, c: &'a str) -> Self {
        let (table, Area { sheet, top, left, .. }) = (&pivot.definition().table, pivot.area);
        let level_columns = table.level_columns();
        let shown = |row: u32, col: u32| book.shown(Cell::new(sheet, row, col));
        let rows = leaves(&table.rows, top + table.offsets.data_row, |row, level| {
            shown(row, left + level_columns[level] as u32)
        });
        let columns = leaves(&table.columns, left + table.offsets.data_col, |col, level| {
            shown(top + table.offsets.header_row + level as u32, col)
        });
        Self { book, pivot, c, rows, columns }
    }

    /// Each series keeps its look and its type of chart. New ones follow the last.
    fn update(&self, root: Element, edits: &mut Edits) -> Option<()> {
        let plots = root.child("chart")?.child("plotArea")?.elements();
        let mut series: Vec<_> = plots.flat_map(|plot| plot.children("ser")).collect();
        series.sort_by_key(|it| it.child("order").and_then(|order| order.parsed::<u32>("val")));
        let last = *series.last()?;
        let index = |series: &Element| series.child("idx")?.parsed::<usize>("val");
        let next_index = series.iter().filter_map(index).max().map_or(0, |most| most + 1);
        let mut added = String::new();
        // One series stays even if the table is empty, as the pattern for those to come.
        for at in 0..series.len().max(self.columns.len()) {
            match (series.get(at), self.columns.get(at)) {
                (Some(&old), None) if at > 0 => edits.remove(old),
                (Some(&old), column) => edits.replace(old.span(), self.series(old, column, None)),
                (None, column) => {
                    added += &self.series(last, column, Some(next_index + at - series.len()));
                }
            }
        }
        edits.insert(last.span().end, added);
        Some(())
    }

    /// A series like `old`, or with `index` a copy of it.
    fn series(&self, old: Element, column: Option<&Leaf>, index: Option<usize>) -> String {
        let c = self.c;
        let table = &self.pivot.definition().table;
        let mut xml = format!("<{c}ser>");
        for child in old.elements() {
            let name = child.name();
            let content = match (name, index) {
                ("idx" | "order", Some(index)) => {
                    xml += &format!(r#"<{c}{name} val="{index}"/>"#);
                    continue;
                }
                (_, Some(_)) if OWN_CHILDREN.contains(&name) => continue,
                ("tx", _) if !table.columns.levels.is_empty() => self.name(column),
                ("cat", _) if !table.rows.levels.is_empty() => self.categories(),
                ("val", _) => self.values(column),
                _ => {
                    xml += &old.document().xml()[child.span()];
                    continue;
                }
            };
            xml += &format!("<{c}{name}>{content}</{c}{name}>");
        }
        xml + &format!("</{c}ser>")
    }

    fn name(&self, column: Option<&Leaf>) -> String {
        let area = self.pivot.area;
        let offsets = self.pivot.definition().table.offsets;
        let col = column.map_or(area.right, |column| column.at);
        let bottom = area.top + offsets.data_row.saturating_sub(1);
        let name = column.map(|column| column.labels.join(" - "));
        let cache = self.count(1) + &self.points([name].into_iter());
        self.reference("str", Area { bottom, left: col, right: col, ..area }, &cache)
    }

    fn categories(&self) -> String {
        let c = self.c;
        let offsets = self.pivot.definition().table.offsets;
        let right = self.pivot.area.left + offsets.data_col.saturating_sub(1);
        let cells = Area { right, ..self.body() };
        let level = |level: usize| {
            let label =
                |row: &Leaf| row.labels.get(level).filter(|_| level >= row.repeated).cloned();
            self.points(self.rows.iter().map(label))
        };
        let count = self.count(self.rows.len());
        match self.rows.iter().map(|row| row.labels.len()).max().unwrap_or(0) {
            ..=1 => self.reference("str", cells, &(count + &level(0))),
            depth => {
                let levels = (0..depth).rev().map(|at| format!("<{c}lvl>{}</{c}lvl>", level(at)));
                self.reference("multiLvlStr", cells, &(count + &levels.collect::<String>()))
            }
        }
    }

    fn values(&self, column: Option<&Leaf>) -> String {
        let c = self.c;
        let book = self.book.snapshot();
        let col = column.map_or(self.pivot.area.right, |column| column.at);
        let cells = Area { left: col, right: col, ..self.body() };
        let number =
            |row: &Leaf| plotted_number(book.value(Cell::new(cells.sheet, row.at, column?.at)));
        let first = self.rows.first().map_or(cells.top, |row| row.at);
        let format = text::encode(book.model.number_format(Cell::new(cells.sheet, first, col)));
        let head =
            format!("<{c}formatCode>{format}</{c}formatCode>") + &self.count(self.rows.len());
        self.reference("num", cells, &(head + &self.points(self.rows.iter().map(number))))
    }

    /// The rows below the headings.
    fn body(&self) -> Area {
        let area = self.pivot.area;
        Area {
            top: area.bottom.min(area.top + self.pivot.definition().table.offsets.data_row),
            ..area
        }
    }

    fn reference(&self, kind: &str, cells: Area, cache: &str) -> String {
        let c = self.c;
        let sheet = &self.book.snapshot().model.sheet(cells.sheet).name;
        let corner = |row: u32, col: u32| {
            let col = cellwise_base::column_name(col.min(MAX_COLS - 1));
            format!("${col}${}", row.min(MAX_ROWS - 1) + 1)
        };
        let mut formula =
            format!("{}!{}", cellwise_syntax::quote_sheet(sheet), corner(cells.top, cells.left));
        if !cells.is_cell() {
            formula += &format!(":{}", corner(cells.bottom, cells.right));
        }
        let formula = text::encode(&formula);
        format!(
            "<{c}{kind}Ref><{c}f>{formula}</{c}f><{c}{kind}Cache>{cache}</{c}{kind}Cache></{c}{kind}Ref>"
        )
    }

    fn count(&self, count: usize) -> String {
        format!(r#"<{}ptCount val="{count}"/>"#, self.c)
    }

    fn points(&self, texts: impl Iterator<Item = Option<String>>) -> String {
        let c = self.c;
        let point = |(at, text): (usize, Option<String>)| {
            Some(format!(r#"<{c}pt idx="{at}"><{c}v>{}</{c}v></{c}pt>"#, text::encode(&text?)))
        };
        texts.enumerate().filter_map(point).collect()
    }
}

/// The lines that have no others inside them. `label` takes a line's row or column, and a level.
fn leaves(axis: &PivotAxis, first: u32, label: impl Fn(u32, usize) -> String) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    let mut labels = Vec::new();
    let mut repeated = 0;
    for (index, (line, at)) in axis.lines.iter().zip(first..).enumerate() {
        if line.kind != LineKind::Item {
            continue;
        }
        labels.truncate(line.repeated);
        repeated = repeated.min(line.repeated);
        let levels = line.repeated..line.path.len();
        labels.extend(levels.map(|level| (line.path[level] != NO_ITEM).then(|| label(at, level))));
        let next = axis.lines.get(index + 1).filter(|next| next.kind == LineKind::Item);
        if next.is_none_or(|next| next.repeated < line.path.len()) {
            leaves.push(Leaf { at, labels: labels.iter().flatten().cloned().collect(), repeated });
            repeated = usize::MAX;
        }
    }
    leaves
}
