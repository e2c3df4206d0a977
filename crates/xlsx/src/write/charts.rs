//! The copies of cells that a chart keeps, which previewers draw without calculating.
//!
//! Only the points of cells that have a new value are touched, so an unchanged chart keeps its bytes.

use cellwise_base::{Area, Cell, CellError, MAX_ROWS, Value};
use cellwise_model::{Calculation, Snapshot};

use crate::opc::Parts;
use crate::reference::Ranges;
use crate::xml::{Edits, Element, element, text, val};
use crate::{Error, Package};

/// The relative difference below which a number has not changed.
const TOLERANCE: f64 = 1e-12;

/// Brings the cached points of every chart up to date.
pub fn refresh(
    package: &Package,
    calculation: &dyn Calculation,
    parts: &mut Parts,
) -> Result<(), Error> {
    for part in chart_parts(package)? {
        parts.edit(&part, |chart, edits| {
            // The series of a pivot chart copy its pivot table, whatever cells they name.
            let is_of_pivot = chart.child("pivotSource").is_some();
            let titles = chart.descendants().filter(|element| element.name() == "title");
            let scopes = if is_of_pivot { titles.collect() } else { vec![chart] };
            for reference in scopes.into_iter().flat_map(Element::descendants) {
                refresh_reference(calculation, reference, edits);
            }
            link_axes(calculation.snapshot(), chart, edits);
        })?;
    }
    Ok(())
}

pub fn chart_parts(package: &Package) -> Result<Vec<String>, Error> {
    let parts = package.parts();
    let mut charts = Vec::new();
    for kind in ["worksheet", "chartsheet"] {
        for sheet in parts.targets(&package.0.relationships, kind) {
            for drawing in parts.related(sheet, "drawing")? {
                charts.extend(parts.related(&drawing, "chart")?);
            }
        }
    }
    Ok(charts)
}

/// Refreshes the cache in `reference`, if that is an element with a formula and a cache.
fn refresh_reference(
    calculation: &dyn Calculation,
    reference: Element,
    edits: &mut Edits,
) -> Option<()> {
    let book = calculation.snapshot();
    let formula = reference.child("f")?.text();
    let cache = reference.elements().find(|child| child.name().ends_with("Cache"))?;
    let Ranges { areas, is_plain } = Ranges::of(book.model(), &formula)?;
    let areas = if is_plain { areas } else { calculation.areas_of(&formula) };
    if areas.is_empty() || areas.iter().map(|area| area.size()).sum::<u64>() > MAX_ROWS.into() {
        return None;
    }
    if cache.elements().next().is_none() {
        fill(calculation, cache, &areas, edits);
        return Some(());
    }
    let stated = cache.child("ptCount")?;
    let count: usize = stated.parsed("val")?;
    let levels: Vec<_> = cache.children("lvl").collect();
    if let ([area], [_, ..]) = (&areas[..], &levels[..]) {
        // The first level is the innermost: the last column, or the last row.
        let columns =
            (area.left..=area.right).rev().map(|col| Area { left: col, right: col, ..*area });
        let rows =
            (area.top..=area.bottom).rev().map(|row| Area { top: row, bottom: row, ..*area });
        let is_tall = area.cols() == levels.len()
            && plotted(book, &[Area { right: area.left, ..*area }], count).is_some();
        let lines: Vec<_> = if is_tall { columns.collect() } else { rows.collect() };
        for (level, line) in levels.into_iter().zip(lines) {
            refresh_points(
                calculation,
                level,
                &plotted(book, &[line], count)?,
                |cell| is_new(book, cell),
                edits,
            );
        }
    } else if is_plain {
        refresh_points(
            calculation,
            cache,
            &plotted(book, &areas, count)?,
            |cell| is_new(book, cell),
            edits,
        );
    } else if levels.is_empty() {
        // A name may have come to stand for other cells.
        let cells: Vec<_> = areas.iter().flat_map(|area| area.cells()).collect();
        if cells.len() != count {
            edits.set_attribute(stated, "val", cells.len());
        }
        refresh_points(calculation, cache, &cells, |_| true, edits);
    }
    Some(())
}

/// Gives the axes of new references the number format of their cells. Excel does that by itself,
/// and other programs take the axis at its word.
fn link_axes(book: Snapshot, chart: Element, edits: &mut Edits) {
    let parts = || chart.child("chart").into_iter().flat_map(|chart| chart.list("plotArea"));
    for axis in parts().filter(|part| part.name().ends_with("Ax")) {
        let id = axis.child("axId").and_then(|id| id.attribute("val")).unwrap_or_default();
        let new_source = |plot: Element| {
            let side = plot.children("axId").position(|other| other.has("val", &id))?;
            let roles = [["cat", "xVal"], ["val", "yVal"]].into_iter().nth(side)?;
            let source = roles
                .into_iter()
                .find_map(|role| plot.child("ser")?.child(role))?
                .child("numRef")?;
            source.child("numCache").filter(|cache| cache.elements().next().is_none())?;
            Ranges::of(book.model(), &source.child("f")?.text())?.areas.first().copied()
        };
        let format = axis.child("numFmt").filter(|format| format.flag("sourceLinked"));
        if let Some((format, cells)) = format.zip(parts().find_map(new_source)) {
            edits.set_attribute(format, "formatCode", book.model().number_format(cells.corner()));
        }
    }
}

/// Gives the empty cache of a new reference all its points.
fn fill(calculation: &dyn Calculation, cache: Element, areas: &[Area], edits: &mut Edits) {
    let book = calculation.snapshot();
    let is_numeric = cache.name() == "numCache";
    let cells: Vec<_> = areas.iter().flat_map(|area| area.cells()).collect();
    let format =
        is_numeric.then(|| element("formatCode").text(book.model().number_format(cells[0])));
    let point = |(index, &cell): (usize, &Cell)| {
        let value = element("v").text(point_of(calculation, cell, is_numeric)?);
        Some(element("pt").attr("idx", index).child(value))
    };
    let points = cells.iter().enumerate().filter_map(point);
    let all: Vec<_> =
        format.into_iter().chain([val("ptCount", cells.len())]).chain(points).collect();
    edits.add(cache, &all);
}

fn point_of(calculation: &dyn Calculation, cell: Cell, is_numeric: bool) -> Option<String> {
    let value = calculation.snapshot().value(cell);
    if is_numeric {
        plotted_number(value)
    } else {
        (!value.is_blank()).then(|| calculation.shown(cell))
    }
}

/// The cell of each of `count` points. A chart may leave out hidden rows.
fn plotted(book: Snapshot, areas: &[Area], count: usize) -> Option<Vec<Cell>> {
    let mut cells: Vec<_> = areas.iter().flat_map(|area| area.cells()).collect();
    if cells.len() != count {
        cells.retain(|cell| !book.model().sheet(cell.sheet).styles.row(cell.row).hidden);
    }
    (cells.len() == count).then_some(cells)
}

/// Whether a cell may hold something other than it did in the file.
fn is_new(book: Snapshot, cell: Cell) -> bool {
    book.edited().contains(cell)
        || book.history.resaved.contains(cell)
        || match book.model().sheet(cell.sheet).saved.get(cell.row, cell.col) {
            Value::Blank => book.formula(cell).is_some() || book.spills.anchor_of(cell).is_some(),
            saved => !saved.is_close(book.cells(cell.sheet).get(cell.row, cell.col), TOLERANCE),
        }
}

/// Makes the points in `list` those of `cells`, looking only at the cells that are `suspect`.
fn refresh_points(
    calculation: &dyn Calculation,
    list: Element,
    cells: &[Cell],
    suspect: impl Fn(Cell) -> bool,
    edits: &mut Edits,
) {
    let is_numeric = list.name() == "numCache";
    // The cache of an extension has another namespace than its points.
    let prefix = list.child("ptCount").unwrap_or(list).prefix();
    let index = |point: &Element| point.parsed::<usize>("idx");
    let mut points: Vec<_> = list.children("pt").filter_map(|it| Some((index(&it)?, it))).collect();
    points.sort_by_key(|(index, _)| *index);
    let mut appended = String::new();
    for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| suspect(**cell)) {
        let now = point_of(calculation, cell, is_numeric);
        let next = points.get(points.partition_point(|point| point.0 < index));
        let point = next.filter(|point| point.0 == index).map(|point| point.1);
        let Some(now) = now else {
            point.into_iter().for_each(|point| edits.remove(point));
            continue;
        };
        let element = format!("<{prefix}v>{}</{prefix}v>", text::encode(&now));
        let whole = format!("<{prefix}pt idx=\"{index}\">{element}</{prefix}pt>");
        match (point, point.and_then(|point| point.child("v")), next) {
            (_, Some(old), _) if is_same(&old.text(), &now, is_numeric) => {}
            (_, Some(old), _) => edits.replace(old.span(), element),
            (Some(point), ..) => edits.replace(point.span(), whole),
            (.., Some((_, next))) => edits.insert(next.span().start, whole),
            _ => appended += &whole,
        }
    }
    points.iter().filter(|point| point.0 >= cells.len()).for_each(|point| edits.remove(point.1));
    match list.child("extLst") {
        _ if appended.is_empty() => {}
        Some(extensions) => edits.insert(extensions.span().start, appended),
        None => edits.append(list, &appended),
    }
}

fn is_same(old: &str, now: &str, is_numeric: bool) -> bool {
    let number = |text: &str| text.parse().ok().filter(|_| is_numeric).map(Value::Number);
    old == now || number(old).zip(number(now)).is_some_and(|(a, b)| a.is_close(&b, TOLERANCE))
}

/// A chart leaves a gap for a blank or `#N/A`, and draws all else that is no number as 0.
pub fn plotted_number(value: &Value) -> Option<String> {
    match value {
        Value::Blank => None,
        Value::Number(number) => {
            Some(zmij::Buffer::new().format(*number).trim_end_matches(".0").into())
        }
        Value::Error(CellError::NA) => Some(value.to_string()),
        _ => Some("0".into()),
    }
}
