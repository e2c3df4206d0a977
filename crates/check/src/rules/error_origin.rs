use std::collections::BTreeMap;

use cellwise_base::{Area, Cell, CellError, CellSet, Value};
use cellwise_engine::trace::{ErrorSource, Role, Tracer};
use cellwise_syntax::ast::{Expr, ExprKind};

use crate::block::{Block, Call, spelled};
use crate::geometry::{rectangles, stretches};
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// The cell in which an error value arises.
    ///
    /// One `#DIV/0!` can spread to thousands of cells. Only the cell that makes it is reported, with
    /// the part of its formula that fails.
    ///
    /// An error that is written out, as by `NA()` for a gap in a chart, is meant and is not reported.
    "error-origin", Error, by_default: true, Book(check)
}

fn check(survey: &Survey, report: &mut Report) {
    let mut by_error: BTreeMap<CellError, Vec<Cell>> = BTreeMap::new();
    for cell in survey.find(|value| value.ok().is_err()) {
        if let Value::Error(error) = survey.value(cell) {
            by_error.entry(*error).or_default().push(cell);
        }
    }
    for (error, cells) in by_error {
        let holders = CellSet::from_iter(stretches(cells.iter().copied()));
        let origins = origins(survey, error, &cells, &holders);
        let is_alike = |a: Cell, b: Cell| survey.pattern_at(a) == survey.pattern_at(b);
        let runs = origins.chunk_by(|&a, &b| is_alike(a, b));
        let fills = runs.flat_map(|run| stretches(run.iter().copied())).collect();
        for area in rectangles(fills, is_alike) {
            report_origin(survey, area, error, &holders, report);
        }
    }
}

/// Of the cells that hold one error, the formulas that did not pass it on, and the typed cells from
/// which it has spread. They come column by column.
fn origins(survey: &Survey, error: CellError, cells: &[Cell], holders: &CellSet) -> Vec<Cell> {
    let book = survey.book;
    let by_column = |cell: &Cell| (cell.sheet, cell.col, cell.row);
    let mut makers: Vec<Cell> =
        cells.iter().map(|&cell| book.anchor_of(cell).unwrap_or(cell)).collect();
    makers.sort_unstable_by_key(by_column);
    makers.dedup();
    let mut tracer = Tracer::new(book);
    let mut unread = holders.clone();
    makers.retain(|&cell| {
        let mut reads = book.precedents(cell);
        reads.retain(|&read| holders.first_in(read).is_some());
        // Only a formula that mentions the error can have passed it on.
        let is_passed_on = !reads.is_empty()
            && tracer.trace(cell).is_none_or(|trace| {
                let source = trace.source_of(error, &|area| holders.first_in(area));
                matches!(source, ErrorSource::Cell(_))
            });
        if is_passed_on {
            reads.into_iter().for_each(|read| unread.remove(read));
        }
        !is_passed_on && book.mark(cell.into()).is_none()
    });
    makers.retain(|&cell| book.formula(cell).is_some() || !unread.contains(cell));
    makers
}

fn report_origin(
    survey: &Survey,
    area: Area,
    error: CellError,
    holders: &CellSet,
    report: &mut Report,
) {
    let Some(formula) = survey.book.formula(area.corner()) else {
        return report.add(area, |finding| {
            finding.help("replace it with a value, or clear the cell");
            format!("{error} is typed here, and formulas pass it on")
        });
    };
    let text = spelled(formula, area.corner());
    let block = Block::new(area, formula, &text);
    if block.tree.is_none() || spells_out(&block, error) {
        return;
    }
    // Names that are not defined went missing together, whatever the formulas are.
    let kind = if error == CellError::Name { String::new() } else { block.skeleton() };
    report.add_named(area, format!("{error}{kind}"), |finding| {
        let (meaning, help) = advice(error);
        let mut meaning = meaning.to_owned();
        finding.help(help);
        if let Some(trace) = survey.book.trace(area.corner())
            && let ErrorSource::Part(part) = trace.source_of(error, &|area| holders.first_in(area))
        {
            let spelling = trace.spelling();
            finding.label(&spelling.spans[part], format!("gives {error}"));
            if error == CellError::Name && trace.parts()[part].role == Role::Reference {
                meaning = format!("the name `{}` is not defined", spelling.of(part));
            }
        }
        format!("{error} starts here: {meaning}")
    });
}

/// A `#REF!` that is written out is `broken-reference`'s to report.
fn spells_out(block: &Block, error: CellError) -> bool {
    let is_written = |part: &Expr| {
        part.kind == ExprKind::Error(error)
            || error == CellError::NA && Call::of(part).is_some_and(|call| call.is("NA"))
    };
    block.has(is_written)
}

fn advice(error: CellError) -> (&'static str, &'static str) {
    match error {
        CellError::Div0 => (
            "a division by zero, or an average of no numbers",
            "fill in the divisor, or test it first",
        ),
        CellError::NA => (
            "a value was not found",
            "check the key for spaces and for its type, or say with IFNA what to give",
        ),
        CellError::Name => {
            ("a name is not defined", "correct its spelling, define it, or put quotes around text")
        }
        CellError::Num => (
            "a number is outside what the function can take",
            "check the arguments' signs and sizes",
        ),
        CellError::Ref => {
            ("a reference points outside its range or sheet", "check the index or the address")
        }
        CellError::Spill => ("the result has no room to spill", "clear the cells in its way"),
        CellError::Value => {
            ("an argument has the wrong type or shape", "look for text where a number is needed")
        }
        _ => ("the formula has no result", "check its arguments"),
    }
}
