use cellwise_base::{Cell, column_name};
use cellwise_syntax::ast::ExprKind;

use crate::batch::Batch;
use crate::block::Block;
use crate::numbers::{is_year, significant_digits};
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A number in a formula that has a labelled cell of its own.
    ///
    /// With a tax rate of 0.175 in `B1`, `=A5*0.175` will not follow when the rate changes.
    ///
    /// Short numbers, and those that convert units of time, are not reported.
    "repeated-assumption", Warning, by_default: true, Blocks(check)
}

const UNITS: [f64; 7] = [365.0, 365.25, 366.0, 8760.0, 1440.0, 86_400.0, 1024.0];

fn check(survey: &Survey, batch: &Batch, report: &mut Report) {
    // A formula of numbers alone is an input, and may well have a part in common with another.

    let blocks = batch.blocks.iter().take_while(|_| !survey.assumptions().is_empty());
    for block in blocks.filter(|block| block.has_reference()) {
        let repeated = block.parts(|part| match part.kind {
            ExprKind::Number(number) => Some((&part.span, assumption(survey, block, number)?)),
            _ => None,
        });
        let Some(&(span, cell)) = repeated.first() else { continue };
        report.add_named(block.area, String::new(), |finding| {
            let label = survey.label_of_input(cell).unwrap_or_default().trim();
            let address = survey.address(cell.into(), block.area.sheet);
            let anchored = format!(
                "{}${}${}",
                address.trim_end_matches(&cell.to_string()),
                column_name(cell.col),
                cell.row + 1
            );
            finding.label(span, format!("{address} holds {}", survey.value(cell)));
            finding.help("refer to the cell").suggest(block.with(span, &anchored));
            format!("`{}` repeats `{label}`, and will not follow it", block.spelling(span))
        });
    }
}

fn assumption(survey: &Survey, block: &Block, number: f64) -> Option<Cell> {
    let all = survey.assumptions();
    let equal = all[all.partition_point(|(value, _)| *value < number)..].iter();
    let mut cells = equal.take_while(|(value, _)| *value == number).map(|&(_, cell)| cell);
    let cell = cells.next()?;
    let enough_digits = if cell.sheet == block.area.sheet { 3 } else { 4 };
    let is_meant = survey.book.precedents(block.corner()).contains(&cell.into())
        || is_year(number)
        || UNITS.contains(&number)
        || !block.calls(&["SUBTOTAL"]).is_empty();
    // A number that many cells hold belongs to none of them.
    (significant_digits(number) >= enough_digits && !is_meant && cells.next().is_none())
        .then_some(cell)
}
