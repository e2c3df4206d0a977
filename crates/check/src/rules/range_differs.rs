use std::ops::Range;

use cellwise_base::{Area, Cell, SheetId};
use cellwise_syntax::Axis;
use cellwise_syntax::ast::{ExprKind, Reference};

use super::AGGREGATES;
use crate::batch::Batch;
use crate::block::Block;
use crate::geometry::with_run;
use crate::numbers::is_year;
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// Totals side by side that do not cover the same rows, or the same columns.
    ///
    /// `=SUM(B2:B9)` beside `=SUM(C2:C7)`: a line was added, and only some totals took it in. The
    /// results may agree today, if the cells in between are empty, but not once those are filled.
    ///
    /// Ranges that grow from each total to the next, start at different empty lines, or take in a line
    /// that only their own column uses, are not reported.
    "range-differs", Warning, by_default: true, Book(check)
}

/// The most by which two ranges differ that were meant to be the same.
const MOST_LINES: u32 = 3;
/// How many cells may lie between two totals of one table.
const WIDEST_GAP: u32 = 2;

/// A line of copies that each total the cells before them.
struct Totals {
    cells: Area,
    /// Along which the ranges run.
    axis: Axis,
    /// The first and last line that they cover.
    run: (u32, u32),
    /// The formula around its range, and where the range is.
    frame: String,
    span: Range<usize>,
    reference: Reference,
}

fn check(survey: &Survey, report: &mut Report) {
    let mut with_ranges = survey.rectangles.clone();
    with_ranges.retain(|(_, formula)| formula.text().contains(':'));
    let batches = Batch::map_some(survey, &with_ranges, |batch| {
        Vec::from_iter(batch.blocks.iter().filter_map(Totals::of))
    });
    let mut all: Vec<_> = batches.into_iter().flatten().collect();
    all.sort_by_key(|totals| (totals.line(), totals.across()));
    for table in all.chunk_by(Totals::goes_on_with) {
        let Some(usual) = usual_run(table) else { continue };
        let is_odd = |totals: &&Totals| {
            totals.run != usual
                && totals.matters(survey, usual, table)
                && !totals.has_reason(survey, usual)
        };
        for odd in table.iter().filter(is_odd) {
            report.add_named(odd.cells, format!("{:?}", odd.line()), |finding| {
                let range = odd.with_run(usual);
                let suggestion =
                    [&finding.source[..odd.span.start], &range, &finding.source[odd.span.end..]];
                let suggestion = suggestion.concat();
                finding.label(&odd.span, format!("the others would read {range}"));
                finding.help("give them all the same range").suggest(suggestion);
                let lines = if odd.axis == Axis::Rows { "rows" } else { "columns" };
                format!("this total covers other {lines} than those beside it")
            });
        }
    }
}

/// The run that most totals of a table have, or of two that are as common the longer.
fn usual_run(table: &[Totals]) -> Option<(u32, u32)> {
    let mut runs: Vec<_> = table.iter().map(|totals| totals.run).collect();
    runs.sort_unstable();
    runs.dedup();
    let cells = |run| {
        table
            .iter()
            .filter(|totals| totals.run == run)
            .map(|totals| totals.cells.size())
            .sum::<u64>()
    };
    let usual = runs.iter().copied().max_by_key(|&run| (cells(run), run.1 - run.0))?;
    let all: u64 = table.iter().map(|totals| totals.cells.size()).sum();
    (runs.len() > 1 && 2 * cells(usual) >= all).then_some(usual)
}

impl Totals {
    fn of(block: &Block) -> Option<Self> {
        let [call] = block.calls(AGGREGATES)[..] else { return None };
        let part = call.args.last().filter(|_| call.args.len() == 1 || call.is("SUBTOTAL"))?;
        let ExprKind::Reference(None, reference) = part.kind else { return None };
        let range = reference.area(block.area.sheet);
        let Cell { row, col, .. } = block.corner();
        let axis = match (range.rows(), range.cols()) {
            (2.., 1) if range.left == col && block.area.rows() == 1 => Axis::Rows,
            (1, 2..) if range.top == row && block.area.cols() == 1 => Axis::Columns,
            _ => return None,
        };
        let frame = block.with(&part.span, "").replace("=+", "=");
        Some(Self {
            cells: block.area,
            axis,
            run: axis.run(range),
            frame,
            span: part.span.clone(),
            reference,
        })
    }

    /// The row or column that it lies in.
    fn line(&self) -> (SheetId, bool, u32) {
        (self.cells.sheet, self.axis == Axis::Rows, self.axis.run(self.cells).0)
    }

    fn across(&self) -> (u32, u32) {
        self.axis.other().run(self.cells)
    }

    fn goes_on_with(&self, next: &Self) -> bool {
        let distance = self.run.0.abs_diff(next.run.0) + self.run.1.abs_diff(next.run.1);
        self.line() == next.line()
            && next.across().0 <= self.across().1 + WIDEST_GAP + 1
            && self.frame == next.frame
            && distance <= MOST_LINES
    }

    /// Whether it stops short of where new lines go, leaves out a line that holds numbers, or takes
    /// in a number from a line in which the others have some too.
    fn matters(&self, survey: &Survey, usual: (u32, u32), table: &[Self]) -> bool {
        let has_number = |totals: &Self, line: u32| {
            let mut cells = survey.filled(self.axis.with_run(totals.cells, (line, line)));
            cells.any(|(_, value)| value.as_number().is_some_and(|number| !is_year(number)))
        };
        let others_have =
            |line| table.iter().any(|other| other.run == usual && has_number(other, line));
        let mut left_out = usual.0..self.run.0;
        let mut taken_in = (self.run.0..usual.0).chain(usual.1 + 1..=self.run.1);
        self.run.1 < usual.1
            || left_out.any(|line| has_number(self, line) || others_have(line))
            || taken_in.any(|line| has_number(self, line) && others_have(line))
    }

    /// Whether the lines in which it differs hold what it should not take: a heading, or a subtotal.
    fn has_reason(&self, survey: &Survey, usual: (u32, u32)) -> bool {
        let own = self.axis.with_run(self.cells.corner().into(), self.run);
        let others = self.axis.with_run(own, usual);
        // An average of growth rates starts where they do.
        let is_sum = self.frame.to_uppercase().contains("SUM(");
        let is_unfit = |cell: Cell| {
            survey.typed_number(cell).is_some_and(is_year)
                || !is_sum
                    && self.axis.of(cell) < self.run.0
                    && survey.value(cell).as_number().is_none()
                || cell == self.cells.corner()
                || survey
                    .book
                    .precedents(cell)
                    .iter()
                    .any(|read| !read.is_cell() && own.intersect(*read).is_some())
        };
        others.cells().filter(|&cell| !own.contains(cell)).any(is_unfit)
    }

    fn with_run(&self, (first, last): (u32, u32)) -> String {
        with_run(self.reference, self.axis, (first, last)).to_string()
    }
}
