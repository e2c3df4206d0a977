//! What drawing needs of a pivot table: the parts that its style tells apart, and its chart's series.

use cellwise_base::{Area, Cell, Value};
use cellwise_engine::Book;
use cellwise_model::Pivot;
use cellwise_model::drawing::{Chart, Series, Source};
use cellwise_model::features::PivotDesign;
use cellwise_model::pivot::{LineKind, PivotAxis};
use cellwise_model::style::TableRegion::{self, *};

/// The cells of each part, from the lowest part to the one that prevails.
pub fn parts(pivot: &Pivot, design: &PivotDesign) -> Vec<(TableRegion, Area)> {
    let table = &pivot.definition().table;
    let area = pivot.area;
    let body = Area { top: area.top + table.offsets.data_row, ..area };
    let data = Area { left: area.left + table.offsets.data_col, ..body };
    let mut parts = vec![(WholeTable, area)];
    for cells in pivot.page_cells().flatten() {
        parts.push((PageFieldLabels, cells));
    }
    parts.extend(design.banded_columns.then_some((FirstColumnStripe, data)));
    parts.extend(design.banded_rows.then_some((FirstRowStripe, body)));
    parts.extend(
        (design.row_headers && data.left > area.left)
            .then(|| (FirstColumn, Area { right: data.left - 1, ..body })),
    );
    parts.extend(
        (design.column_headers && body.top > area.top)
            .then(|| (HeaderRow, Area { bottom: body.top - 1, ..area })),
    );
    for (col, line) in (data.left..).zip(&table.columns.lines) {
        let region = match line.kind {
            LineKind::Subtotal(_) => level(
                line.path.len(),
                [FirstSubtotalColumn, SecondSubtotalColumn, ThirdSubtotalColumn],
            ),
            LineKind::GrandTotal => LastColumn,
            _ => continue,
        };
        parts.push((region, Area { left: col, right: col, ..body }));
    }
    for (row, line) in (body.top..).zip(&table.rows.lines) {
        let region = match line.kind {
            LineKind::Item if line.path.len() >= table.rows.levels.len() || !design.row_headers => {
                continue;
            }
            LineKind::Item => level(
                line.path.len(),
                [FirstRowSubheading, SecondRowSubheading, ThirdRowSubheading],
            ),
            LineKind::Subtotal(_) => {
                level(line.path.len(), [FirstSubtotalRow, SecondSubtotalRow, ThirdSubtotalRow])
            }
            LineKind::Blank => BlankRow,
            LineKind::GrandTotal => TotalRow,
        };
        parts.push((region, Area { top: row, bottom: row, ..area }));
    }
    parts.retain(|(_, cells)| cells.top <= cells.bottom && cells.left <= cells.right);
    parts
}

/// Below the outermost level, the second and the third look take turns.
fn level(depth: usize, regions: [TableRegion; 3]) -> TableRegion {
    regions[if depth <= 1 { 0 } else { 1 + depth % 2 }]
}

/// The places of the lines that are neither headings nor totals.
fn leaves(axis: &PivotAxis) -> Vec<u32> {
    let is_leaf = |at: &u32| {
        axis.lines
            .get(*at as usize)
            .is_none_or(|line| line.kind == LineKind::Item && line.path.len() >= axis.levels.len())
    };
    (0..axis.lines.len().max(1) as u32).filter(is_leaf).collect()
}

/// Gives a pivot chart a series for each column of its table, and a category for each row.
pub fn plot(book: &Book, pivot: &Pivot, chart: &mut Chart) {
    let table = &pivot.definition().table;
    let area = pivot.area;
    let (top, left) = (area.top + table.offsets.data_row, area.left + table.offsets.data_col);
    let shown = |row, col| book.shown(Cell::new(area.sheet, row, col));
    let rows: Vec<_> = leaves(&table.rows).into_iter().map(|at| top + at).collect();
    let categories = Source {
        values: rows
            .iter()
            .map(|&row| {
                (area.left..left)
                    .rev()
                    .map(|col| shown(row, col))
                    .find(|text| !text.is_empty())
                    .unwrap_or("Total".into())
                    .into()
            })
            .collect(),
        groups: (1..table.rows.levels.len())
            .rev()
            .map(|depth| group(book, pivot, &rows, depth))
            .collect(),
        ..Source::default()
    };
    let mut old = chart
        .plots
        .iter()
        .enumerate()
        .flat_map(|(at, plot)| plot.series.iter().map(move |series| (at, series)));
    let mut all = Vec::new();
    for (index, col) in leaves(&table.columns).into_iter().map(|at| left + at).enumerate() {
        let (plot, look) =
            old.next().map_or((0, Series { index, ..Series::default() }), |(plot, series)| {
                (plot, series.clone())
            });
        let name = if table.columns.levels.is_empty() {
            "Total".into()
        } else {
            shown(top.saturating_sub(1), col)
        };
        let values = rows.iter().map(|&row| book.cells(area.sheet).get(row, col).clone()).collect();
        let format = Some(book.model().number_format(Cell::new(area.sheet, top, col)).into());
        let name = Source { values: vec![name.into()], ..Source::default() };
        all.push((
            plot,
            Series {
                name,
                categories: categories.clone(),
                values: Source { values, format, ..Source::default() },
                ..look
            },
        ));
    }
    for (at, plot) in chart.plots.iter_mut().enumerate() {
        plot.series = all.extract_if(.., |(own, _)| *own == at).map(|(_, series)| series).collect();
    }
}

/// For each of some rows, the label of its item at a depth if that item starts there.
fn group(book: &Book, pivot: &Pivot, rows: &[u32], depth: usize) -> Vec<Value> {
    let table = &pivot.definition().table;
    let area = pivot.area;
    let top = area.top + table.offsets.data_row;
    let line = |row: u32| &table.rows.lines[(row - top) as usize];
    let mut start = top;
    let label = |&row: &u32| {
        let opening = (std::mem::replace(&mut start, row + 1)..=row).rfind(|&row| {
            line(row).kind == LineKind::Item
                && line(row).repeated < depth
                && depth <= line(row).path.len()
        })?;
        let labels = (area.left..area.left + table.offsets.data_col)
            .map(|col| book.shown(Cell::new(area.sheet, opening, col)));
        labels.filter(|text| !text.is_empty()).nth(depth - 1 - line(opening).repeated)
    };
    rows.iter()
        .filter(|_| !table.rows.lines.is_empty())
        .map(label)
        .map(|text| text.map_or(Value::Blank, Value::from))
        .collect()
}
