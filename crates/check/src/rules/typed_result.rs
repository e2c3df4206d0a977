use std::sync::Arc;

use cellwise_base::{Area, Cell, CellSet};
use cellwise_engine::model::{Formula, FormulaKind};
use cellwise_syntax::Axis;
use foldhash::HashMap;

use crate::block::spelled;
use crate::geometry::{beyond, neighbours, stretches};
use crate::numbers::{is_rounding_of, is_year, significant_digits};
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A typed number that is the result of a formula.
    ///
    /// It is what the formula in the next column or row would give in its place, or nearly so if that is
    /// a total, or it has all the many digits of a result on its sheet. So it was pasted as a value, or
    /// worked out by hand, and will not move with the cells that it was made from.
    ///
    /// Short numbers, which often agree by chance, and counts such as years are not reported.
    "typed-result", Warning, by_default: true, Book(check)
}

/// How far to look along a line, and after how many numbers that do not fit to stop.
const REACH: usize = 24;
const MOST_MISSES: usize = 2;
/// After this many lines of a block with nothing beside them, the rest are taken to be alike.
const SAMPLE: usize = 12;
/// How far a typed total may be from the sum, as its parts have changed since.
const DRIFT: f64 = 0.25;
/// The same where its parts do not lie next to it, so that it may be no total at all.
const SLIGHT_DRIFT: f64 = 0.02;
/// Two numbers with this many digits in common are one number.
const UNMISTAKABLE: usize = 9;

/// What a typed cell should hold.
enum Source<'a> {
    Formula(&'a Arc<Formula>),
    Cell(Cell),
}

fn check(survey: &Survey, report: &mut Report) {
    let mut found = HashMap::default();
    beside_formulas(survey, &mut found);
    copies_of_results(survey, &mut found);
    let mut cells: Vec<_> = found.keys().copied().collect();
    cells.sort_unstable_by_key(|cell| (cell.sheet, cell.col, cell.row));
    for area in stretches(cells) {
        let cell = area.corner();
        // Numbers are pasted many at a time, so all on a sheet are one mistake.
        report.add_named(area, String::new(), |finding| {
            finding.help("let a formula keep it right");
            match found[&cell] {
                Source::Formula(formula) => {
                    finding.suggest(spelled(formula, cell));
                    let result =
                        survey.book.peek(formula, cell).map(|values| values.get(0, 0).clone());
                    format!(
                        "this number is typed, where the formula beside it would give {}",
                        result.unwrap_or_default()
                    )
                }
                Source::Cell(result) => {
                    let result = survey.address(result.into(), cell.sheet);
                    finding.suggest(format!("={result}"));
                    format!("this number is a pasted copy of the result in {result}")
                }
            }
        });
    }
}

fn beside_formulas<'a>(survey: &Survey<'a>, found: &mut HashMap<Cell, Source<'a>>) {
    for &(area, formula) in
        survey.rectangles.iter().filter(|(_, formula)| formula.kind() == FormulaKind::Plain)
    {
        for (axis, direction) in
            [(Axis::Columns, -1), (Axis::Columns, 1), (Axis::Rows, -1), (Axis::Rows, 1)]
        {
            let (first, last) = axis.run(area);
            let edge = if direction < 0 { first } else { last };
            let mut idle_lines = 0;
            for copy in axis.with_run(area, (edge, edge)).cells() {
                let cells = results_past(survey, formula, copy, axis, direction);
                idle_lines = if cells.is_empty() { idle_lines + 1 } else { 0 };
                for cell in cells {
                    found.entry(cell).or_insert(Source::Formula(formula));
                }
                if idle_lines == SAMPLE {
                    break;
                }
            }
        }
    }
}

/// The typed numbers on one side of a formula that it would give in their places.
fn results_past(
    survey: &Survey,
    formula: &Formula,
    copy: Cell,
    axis: Axis,
    direction: i32,
) -> Vec<Cell> {
    let line = beyond(copy.into(), axis, direction).take(REACH);
    let line = line.take_while(|&cell| survey.book.formula(cell).is_none());
    let mut cells = Vec::new();
    let mut misses = 0;
    for (cell, typed) in line.filter_map(|cell| Some((cell, survey.typed_number(cell)?))) {
        if gives(survey, formula, cell, typed, axis) {
            cells.push(cell);
        } else if typed != 0.0 {
            misses += 1;
            if misses == MOST_MISSES {
                break;
            }
        }
    }
    cells
}

/// Whether a formula gives a number in a cell, and too well for that to be chance.
fn gives(survey: &Survey, formula: &Formula, cell: Cell, typed: f64, axis: Axis) -> bool {
    let result = || survey.book.peek(formula, cell)?.get(0, 0).as_number();
    let drift = || {
        let touches = |read: &Area| neighbours(cell, axis.other()).any(|next| read.contains(next));
        if survey.book.footprints(formula, cell.into()).iter().any(touches) {
            DRIFT
        } else {
            SLIGHT_DRIFT
        }
    };
    let is_near = |result: f64| {
        let distance = (result - typed).abs();
        distance <= 0.5 && is_rounding_of(typed, result)
            || distance <= drift() * typed.abs() && survey.is_total(formula, cell, axis.other())
    };
    if typed == 0.0 || is_year(typed) || !result().is_some_and(is_near) {
        return false;
    }
    let reads = survey.book.footprints(formula, cell.into());
    let is_in_line = |read: &Area| axis.other().run(*read) == axis.other().run(cell.into());
    let numbers = reads.iter().flat_map(|&read| survey.filled(read).take(REACH));
    let terms: Vec<_> = numbers
        .filter_map(|(_, value)| value.as_number())
        .filter(|&number| number != 0.0)
        .collect();
    let enough_digits = match terms.len() {
        // The same number is often typed again, as when a rate stays as it was.
        _ if terms.contains(&typed) => 6,
        0 | 1 => 4,
        _ => 2,
    };
    // A forecast's formula gives back an actual figure if its ratio was worked out from that figure.
    let comes_from_it = |read: &Area| {
        let is_it = |source: &Area| source.contains(cell);
        is_it(read) || read.is_cell() && survey.book.precedents(read.corner()).iter().any(is_it)
    };
    // What only reads its own line counts on or carries a value along, as typed series do too.
    !reads.iter().any(comes_from_it)
        && !reads.iter().all(is_in_line)
        && significant_digits(typed) >= enough_digits
}

fn copies_of_results(survey: &Survey, found: &mut HashMap<Cell, Source>) {
    let is_long = |number: f64| number.fract() != 0.0 && significant_digits(number) >= UNMISTAKABLE;
    let results: CellSet = survey.rectangles.iter().map(|(area, _)| *area).collect();
    let mut typed: HashMap<u64, Vec<Cell>> = HashMap::default();
    for sheet in survey.book.model().whole_sheets() {
        for (cell, value) in survey.filled(sheet).filter(|(cell, _)| !results.contains(*cell)) {
            if let Some(number) = value.as_number().filter(|&number| may_be_long(number)) {
                typed.entry(number.to_bits()).or_default().push(cell);
            }
        }
    }
    for &(area, _) in survey.rectangles.iter().take_while(|_| !typed.is_empty()) {
        for (result, value) in survey.filled(area) {
            let Some(number) = value.as_number() else { continue };
            let Some([cell]) = typed.get(&number.to_bits()).map(Vec::as_slice) else { continue };
            // A formula that only fetches the typed number is its copy, and one that reads nothing
            // is as typed as it is.
            let is_made = || {
                let read = survey.book.precedents(result);
                !read.is_empty()
                    && read
                        .iter()
                        .flat_map(|&read| survey.filled(read).take(REACH))
                        .all(|(_, read)| read != value)
                    && read.iter().all(|read| !read.contains(*cell))
            };
            if cell.sheet == result.sheet && is_long(number) && survey.is_typed(*cell) && is_made()
            {
                found.entry(*cell).or_insert(Source::Cell(result));
            }
        }
    }
}

/// A quick test that passes over most of what people type.
fn may_be_long(number: f64) -> bool {
    let scaled = number * 1e4;
    (scaled - scaled.round()).abs() > 1e-4
}
