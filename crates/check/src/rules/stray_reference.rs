use cellwise_base::{Area, Cell};
use cellwise_syntax::Axis;
use cellwise_syntax::ast::{BinaryOp, Expr, ExprKind, Reference};

use crate::batch::Batch;
use crate::block::{Block, bare};
use crate::geometry::{step, with_run};
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A reference that misses its number by one row.
    ///
    /// It reads an empty cell, while nothing reads the number right above or below. Or it is filled
    /// down beside a list but one row out of step, so that one end of the list is never read.
    "stray-reference", Warning, by_default: true, Blocks(check)
}

fn check(survey: &Survey, batch: &Batch, report: &mut Report) {
    for block in &batch.blocks {
        let Some((part, meant)) =
            operands(block).into_iter().find_map(|part| Some((part, meant(survey, block, part)?)))
        else {
            continue;
        };
        report.add_named(block.area, String::new(), |finding| {
            let own = block.spelling(&part.span);
            let meant = block.respelled(part, |_| meant);
            finding.label(&part.span, "one row off");
            finding.help("point it at the number").suggest(block.with(&part.span, &meant));
            format!("`{own}` leads to an empty cell, and nothing reads the number in {meant}")
        });
    }
}

/// The parts that must be numbers to make sense. An empty term of a sum is often meant to be.
fn operands<'e>(block: &'e Block) -> Vec<&'e Expr<'e>> {
    let is_lone = |part: &Expr| {
        block.area.rows() > 1
            || !matches!(part.kind, ExprKind::Chain(_, ref rest) if rest.len() > 1 && rest[0].0 == BinaryOp::Add)
    };
    let terms = block.parts(|part| match &part.kind {
        ExprKind::Chain(_, rest) if is_arithmetic(rest[0].0) && is_lone(part) => {
            Some(part.children().map(bare))
        }
        _ => None,
    });
    terms.into_iter().flatten().chain(block.tree.as_ref().map(bare)).collect()
}

fn is_arithmetic(operator: BinaryOp) -> bool {
    matches!(
        operator,
        BinaryOp::Add
            | BinaryOp::Subtract
            | BinaryOp::Multiply
            | BinaryOp::Divide
            | BinaryOp::Power
    )
}

/// The reference that was meant, if a part is one that strays.
fn meant(survey: &Survey, block: &Block, part: &Expr) -> Option<Reference> {
    let ExprKind::Reference(_, reference) = part.kind else { return None };
    let first = survey.names.area_of(block, part).filter(|area| area.is_cell())?.corner();
    if block.area.is_cell() && !survey.value(first).is_blank() {
        return None;
    }
    let all = survey.names.reach(block, part)?;
    let is_unread = |cell: Cell| {
        survey.value(cell).as_number().is_some() && survey.book.readers(cell.into()).is_empty()
    };
    let is_blank = |cell: Cell| survey.value(cell).is_blank();
    let last = Cell { row: all.bottom, ..first };
    let fits = |&direction: &i32| {
        let (off, other_end) = if direction < 0 { (last, first) } else { (first, last) };
        let missed = step(other_end, Axis::Rows, direction).filter(|_| is_blank(off));
        let is_in_step = || first.row.saturating_add_signed(direction) == block.area.top;
        missed.is_some_and(|missed| match all.rows() {
            1 => {
                survey.filled(all).next().is_none()
                    && !block.area.contains(missed)
                    && is_unread(missed)
            }
            _ => {
                is_in_step()
                    && !is_blank(other_end)
                    && !is_own_column(block, all)
                    && is_unread(missed)
            }
        })
    };
    let row = first.row.checked_add_signed([-1, 1].into_iter().find(fits)?)?;
    Some(with_run(reference, Axis::Rows, (row, row)))
}

fn is_own_column(block: &Block, read: Area) -> bool {
    block.area.intersect(read).is_some()
}
