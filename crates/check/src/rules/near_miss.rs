use std::sync::Arc;

use cellwise_base::{Area, Cell, CellSet};
use cellwise_engine::model::Formula;
use cellwise_syntax::Axis;
use cellwise_syntax::ast::Reference;
use foldhash::HashMap;

use crate::block::spelled;
use crate::geometry::beyond;
use crate::report::Report;
use crate::slip::Slip;
use crate::survey::{Pattern, Rectangle, Survey};

rule! {
    /// A formula that differs by one slip from those that do the same job.
    ///
    /// The others need not be on both sides of it. They may be the rest of its row or column, even
    /// past a gap, or the same cells on sibling sheets. The slip is a reference that is one cell off
    /// or has lost its `$`, another sheet, another sign, or a number that is added or that stands for
    /// a reference.
    ///
    /// It is not reported where the others' formula would find a heading or nothing to read, as at
    /// the start of a running balance.
    "near-miss", Warning, by_default: true, Book(in_lines), Book(on_sibling_sheets)
}

/// How many empty cells may lie between two that do the same job.
const WIDEST_GAP: usize = 2;
/// How many others must agree.
const QUORUM: usize = 3;
const QUORUM_OF_SHEETS: usize = 2;

fn in_lines(survey: &Survey, report: &mut Report) {
    let mut copies: HashMap<Pattern, u64> = HashMap::default();
    for (area, formula) in survey.rectangles.iter().filter(|(_, formula)| !survey.is_alone(formula))
    {
        *copies.entry(survey.pattern(formula)).or_default() += area.size();
    }
    let is_unique = |formula: &Arc<Formula>| {
        copies.get(&survey.pattern(formula)).is_none_or(|&count| count == 1)
    };
    // Only a cell that lies near a pattern can break it.
    let repeated =
        survey.rectangles.iter().filter(|(area, own)| !area.is_cell() || !is_unique(own));
    let repeated: CellSet = repeated.map(|(area, _)| *area).collect();
    let is_near_pattern = |area: Area| {
        let reach = WIDEST_GAP as u32 + 1;
        let (top, left) = (area.top.saturating_sub(reach), area.left.saturating_sub(reach));
        repeated
            .first_in(Area {
                top,
                left,
                bottom: area.bottom + reach,
                right: area.right + reach,
                ..area
            })
            .is_some()
    };
    let is_odd =
        |(area, own): &&Rectangle| area.is_cell() && is_near_pattern(*area) && is_unique(own);
    for &(area, own) in survey.rectangles.iter().filter(is_odd) {
        let cell = area.corner();
        let sides =
            [Axis::Rows, Axis::Columns].into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]);
        let slip = |(axis, direction)| {
            let (copy, usual) = along(survey, cell, axis, direction).next()?;
            let is_copy =
                |(_, other): &(Cell, &Arc<Formula>)| survey.pattern(other) == survey.pattern(usual);
            let agreeing =
                |direction| along(survey, cell, axis, direction).take_while(is_copy).take(QUORUM);
            agreeing(direction).chain(agreeing(-direction)).nth(QUORUM - 1)?;
            let (slip, span) = Slip::between(&spelled(own, cell), &spelled(usual, cell))?;
            let is_likely = match slip {
                Slip::Reference(own, usual) => {
                    is_one_off(own, usual) || has_drifted(own, usual, axis)
                }
                // A formula may name its own sheet.
                Slip::Sheet => {
                    survey.book.precedents(cell) != survey.book.footprints(usual, cell.into())
                }
                Slip::Constant => false,
                _ => true,
            };
            (is_likely && survey.would_fit(usual, cell, copy)).then_some((slip, span, usual, axis))
        };
        if let Some((slip, span, usual, axis)) = sides.into_iter().find_map(slip) {
            report.add(area, |finding| {
                finding.label(&span, slip.describe());
                finding
                    .help("use their formula, unless this is meant to differ")
                    .suggest(spelled(usual, cell));
                let line = if axis == Axis::Rows { "column" } else { "row" };
                format!("this formula {}, unlike the others in its {line}", slip.describe())
            });
        }
    }
}

/// The formulas on one side of a cell, up to the first constant or wide gap.
fn along<'a>(
    survey: &Survey<'a>,
    cell: Cell,
    axis: Axis,
    direction: i32,
) -> impl Iterator<Item = (Cell, &'a Arc<Formula>)> {
    let mut cells = beyond(cell.into(), axis, direction);
    std::iter::from_fn(move || {
        let is_taken = |&cell: &Cell| !survey.value(cell).is_blank();
        let next = cells.by_ref().take(WIDEST_GAP + 1).find(is_taken)?;
        Some((next, survey.book.formula(next)?))
    })
}

fn is_one_off(own: Reference, usual: Reference) -> bool {
    let [own, usual] = [own, usual].map(|reference| reference.area(Default::default()));
    let sides = |area: Area| [area.top, area.bottom, area.left, area.right];
    let distances =
        sides(own).into_iter().zip(sides(usual)).map(|(one, other)| one.abs_diff(other));
    own.is_cell() == usual.is_cell() && distances.sum::<u32>() == 1 + u32::from(own.is_cell())
}

/// Whether a reference lacks an anchor that the others have, and has moved for want of it.
fn has_drifted(own: Reference, usual: Reference, axis: Axis) -> bool {
    let start =
        |reference: Reference| if axis == Axis::Rows { reference.top } else { reference.left };
    start(usual).absolute && !start(own).absolute && start(own).index != start(usual).index
}

fn on_sibling_sheets(survey: &Survey, report: &mut Report) {
    let place = |(area, _): &Rectangle| Area { sheet: Default::default(), ..*area };
    let mut blocks = survey.rectangles.clone();
    blocks.sort_by_key(place);
    for siblings in blocks.chunk_by(|one, other| place(one) == place(other)) {
        if siblings.len() <= QUORUM_OF_SHEETS {
            continue;
        }

        let texts: Vec<_> =
            siblings.iter().map(|(area, formula)| spelled(formula, area.corner())).collect();
        let mut counts: HashMap<&str, usize> = HashMap::default();
        texts.iter().for_each(|text| *counts.entry(text).or_default() += 1);
        // Where most sheets differ from each other, each is meant to.
        let Some(usual) = texts.iter().find(|text| 2 * counts[text.as_str()] > texts.len()) else {
            continue;
        };
        for ((area, _), own) in
            siblings.iter().zip(&texts).filter(|(_, own)| counts[own.as_str()] == 1)
        {
            let is_likely = |(slip, _): &(Slip, _)| match *slip {
                Slip::Reference(own, usual) => !is_elsewhere(survey, *area, own, usual),
                // Each sheet often has a source or a rate of its own.
                Slip::Sheet | Slip::Constant => false,
                _ => true,
            };
            if let Some((slip, span)) = Slip::between(own, usual).filter(is_likely) {
                report.add_named(*area, slip.describe().into(), |finding| {
                    finding.label(&span, slip.describe());
                    finding
                        .help("use their formula, unless this is meant to differ")
                        .suggest(usual.clone());
                    let others = counts[usual.as_str()];
                    format!(
                        "this formula {}, unlike the same cell on {others} other sheets",
                        slip.describe()
                    )
                });
            }
        }
    }
}

/// Whether a reference differs because its sheet has its own source or a list of another length.
fn is_elsewhere(survey: &Survey, block: Area, own: Reference, usual: Reference) -> bool {
    let reads_own_sheet = survey.book.precedents(block.corner()).contains(&own.area(block.sheet));
    !(reads_own_sheet && is_one_off(own, usual) && own.area(block.sheet).is_cell())
}
