use cellwise_base::{Area, Cell};
use cellwise_syntax::ast::{BinaryOp, Expr, ExprKind};

use crate::batch::Batch;
use crate::block::{Block, Call, spelled};
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A total that counts its subtotals again.
    ///
    /// If `B4` is `=SUM(B1:B3)`, then `=SUM(B1:B8)` adds those three numbers twice. Add only the
    /// subtotals, or use `SUBTOTAL(9,…)` throughout, which passes over other subtotals.
    "double-counted", Error, by_default: true, Blocks(check)
}

/// How many of the formulas in a range are looked at, and how many of the sums among them.
const MOST_SPANS: usize = 1000;
const MOST_SUBTOTALS: usize = 16;

fn check(survey: &Survey, batch: &Batch, report: &mut Report) {
    for block in &batch.blocks {
        for call in block.calls(&["SUM"]) {
            let ranges: Vec<Area> =
                call.args.iter().filter_map(|arg| survey.names.area_of(block, arg)).collect();
            let is_covered =
                |part: &Area| ranges.iter().any(|range| range.intersect(*part) == Some(*part));
            let inner = ranges.iter().flat_map(|&range| sums_in(survey, range));
            let mut inner = inner
                .filter(|&cell| !block.area.contains(cell) && !is_taken_off(survey, block, cell));
            let Some((cell, parts)) = inner
                .find_map(|cell| Some((cell, terms(survey, cell).into_iter().find(is_covered)?)))
            else {
                continue;
            };
            if is_halved(block) {
                break;
            }
            report.add(block.area, |finding| {
                let [cell, parts] =
                    [cell.into(), parts].map(|area| survey.address(area, block.area.sheet));
                finding.label(call.span, format!("adds both {parts} and {cell}"));
                finding.help("add only the subtotals, or use SUBTOTAL(9,…) throughout");
                format!("this total counts {parts} twice, since {cell} is already their sum")
            });
            break;
        }
    }
}

/// Some of the cells of a range whose formulas begin as a sum does.
fn sums_in<'a>(survey: &Survey<'a>, range: Area) -> impl Iterator<Item = Cell> + use<'a> {
    let spans = survey.book.model().sheet(range.sheet).formulas.within(range).take(MOST_SPANS);
    let begins_as_sum = |text: &str| {
        let start = text.trim_start_matches(['=', '+']).get(..4);
        start.is_some_and(|start| {
            start.eq_ignore_ascii_case("SUM(") || start.eq_ignore_ascii_case("SUBT")
        })
    };
    let sums = spans.filter(move |(_, span)| begins_as_sum(span.formula.text()));
    sums.map(|(cells, _)| cells.corner()).take(MOST_SUBTOTALS)
}

fn is_sum(call: Call) -> bool {
    let adds =
        || matches!(call.args.first().map(|arg| &arg.kind), Some(ExprKind::Number(9.0 | 109.0)));
    call.is("SUM") || call.is("SUBTOTAL") && adds()
}

/// `=SUM(B1:B8)/2` is a known way to total a column together with its subtotals.
fn is_halved(block: &Block) -> bool {
    let halves = |(operator, operand): &(BinaryOp, Expr)| {
        *operator == BinaryOp::Divide && operand.kind == ExprKind::Number(2.0)
    };
    block.has(|part| matches!(&part.kind, ExprKind::Chain(_, rest) if rest.iter().any(halves)))
}

/// So is `=SUM(B1:B8)-B4`.
fn is_taken_off(survey: &Survey, block: &Block, subtotal: Cell) -> bool {
    let subtracts = |(operator, operand): &(BinaryOp, Expr)| {
        *operator == BinaryOp::Subtract
            && survey.names.area_of(block, operand) == Some(subtotal.into())
    };
    block.has(|part| matches!(&part.kind, ExprKind::Chain(_, rest) if rest.iter().any(subtracts)))
}

/// The ranges that the sum in a cell adds up.
fn terms(survey: &Survey, cell: Cell) -> Vec<Area> {
    let Some(formula) = survey.book.formula(cell) else { return Vec::new() };
    let text = spelled(formula, cell);
    let block = Block::new(cell.into(), formula, &text);
    let args = block.sole_call().filter(|&call| is_sum(call)).map_or(&[][..], |call| call.args);
    args.iter()
        .filter_map(|arg| survey.names.area_of(&block, arg))
        .filter(|area| !area.is_cell())
        .collect()
}
