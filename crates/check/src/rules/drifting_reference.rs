use cellwise_base::{Area, Cell};
use cellwise_syntax::Axis;
use cellwise_syntax::ast::{Coordinate, Expr, ExprKind, Reference};

use crate::batch::Batch;
use crate::block::Block;
use crate::geometry::step;
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A reference that slides off its cell or its table as the formula is filled, for want of a `$`.
    ///
    /// `=B2*E1`, filled down, multiplies by the rate in `E1` only in its first row, and by empty cells
    /// after that. `=VLOOKUP(A2,E1:F9,2,FALSE)` loses a row of its table in each copy.
    ///
    /// Moving averages and other windows, which stay within their data, are not reported.
    "drifting-reference", Warning, by_default: true, Blocks(check)
}

const SHORTEST_FILL: u32 = 3;
/// How many copies to look at.
const SAMPLE: usize = 32;

/// The functions that search or pair ranges, each with the first argument that is one.
const TABLES: [(&str, usize); 14] = [
    ("VLOOKUP", 1),
    ("HLOOKUP", 1),
    ("XLOOKUP", 1),
    ("LOOKUP", 1),
    ("MATCH", 1),
    ("XMATCH", 1),
    ("RANK", 1),
    ("RANK.EQ", 1),
    ("INDEX", 0),
    ("SUMIF", 0),
    ("SUMIFS", 0),
    ("COUNTIF", 0),
    ("COUNTIFS", 0),
    ("AVERAGEIF", 0),
];

fn check(survey: &Survey, batch: &Batch, report: &mut Report) {
    for block in batch.blocks.iter().filter(|block| block.area.size() >= SHORTEST_FILL.into()) {
        let fills = [Axis::Rows, Axis::Columns].map(|axis| Fill { survey, block, axis });
        let Some((part, axis)) = fills.iter().find_map(Fill::drifting) else { continue };
        report.add(block.area, |finding| {
            let own = block.spelling(&part.span);

            finding.label(&part.span, "moves with each copy");
            finding.help("anchor it with `$`, and fill again");
            finding.suggest(
                block.with(
                    &part.span,
                    &block.respelled(part, |reference| anchored(reference, axis)),
                ),
            );
            format!("`{own}` slides off what it reads as this formula is filled")
        });
    }
}

/// A block, as filled along one axis.
struct Fill<'a> {
    survey: &'a Survey<'a>,
    block: &'a Block<'a>,
    axis: Axis,
}

impl<'a> Fill<'a> {
    fn drifting(&self) -> Option<(&'a Expr<'a>, Axis)> {
        let (first, last) = self.axis.run(self.block.area);
        if last - first + 1 < SHORTEST_FILL {
            return None;
        }
        let drifts = |part: &'a Expr<'a>| {
            let ExprKind::Reference(qualifier, reference) = &part.kind else { return None };
            let sheet = self.survey.names.sheet(qualifier.as_deref(), self.block.area.sheet)?;
            let area = reference.area(sheet);
            let moves = ends(*reference, self.axis).iter().all(|end| !end.absolute);
            let is_lost = || {
                if area.is_cell() {
                    self.leaves_cell(area.corner())
                } else {
                    self.leaves_table(part, area)
                }
            };
            (moves && is_lost()).then_some((part, self.axis))
        };
        self.block.parts(drifts).into_iter().next()
    }

    /// The cells that the copies read, if the first reads this one.
    fn path(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let (first, last) = self.axis.run(self.block.area);
        (0..=(last - first) as i32)
            .take(SAMPLE)
            .map_while(move |distance| step(start, self.axis, distance))
    }

    /// Whether only the first copies find a value, in a cell that is not level with them.
    fn leaves_cell(&self, start: Cell) -> bool {
        let survey = self.survey;
        let is_level = self.axis.of(start) == self.axis.of(self.block.corner());
        let is_number = |&cell: &Cell| survey.value(cell).as_number().is_some();
        let all = self.path(start).count();
        let found = self.path(start).filter(is_number).count();
        let other_inputs_go_on = || {
            let mut reads = survey.book.precedents(self.block.corner()).into_iter();
            reads
                .any(|read| read.is_cell() && self.path(read.corner()).all(|cell| is_number(&cell)))
        };
        let is_fetch = || {
            self.block
                .tree
                .as_ref()
                .is_some_and(|tree| matches!(tree.kind, ExprKind::Reference(..)))
        };
        // Copies of its formula further on make it a series with gaps.
        let is_series = || {
            let formula = |cell| survey.book.formula(cell).map(|it| it.text_at(start));
            formula(start).is_some()
                && self.path(start).skip(1).any(|cell| formula(cell) == formula(start))
        };
        is_number(&start)
            && (!is_level || start.sheet != self.block.area.sheet && found == 1)
            && (found == 1 && is_fetch() || 2 * found <= all && other_inputs_go_on())
            && self.path(start).take(3).any(|cell| !is_number(&cell))
            && !is_series()
    }

    /// Whether a range that is a whole table in the first copy runs past its end in the next ones.
    fn leaves_table(&self, part: &Expr, range: Area) -> bool {
        let (first, last) = self.axis.run(range);
        let is_table = |&(name, from): &(&str, usize)| {
            let calls = self.block.calls(&[name]);
            calls.iter().any(|call| call.args.iter().skip(from).any(|arg| arg.span == part.span))
        };
        let line = |index: u32| self.axis.with_run(range, (index, index));
        let is_empty =
            |index| index >= self.axis.limit() || self.survey.filled(line(index)).next().is_none();
        let is_own_list = (first, last) == self.axis.run(self.block.area);
        let is_searched = || TABLES.iter().any(is_table);
        match last - first {
            0 => false,
            _ => {
                !is_empty(first) && (is_own_list || is_searched() && (last..last + 3).any(is_empty))
            }
        }
    }
}

fn ends(reference: Reference, axis: Axis) -> [Coordinate; 2] {
    if axis == Axis::Rows {
        [reference.top, reference.bottom]
    } else {
        [reference.left, reference.right]
    }
}

fn anchored(mut reference: Reference, axis: Axis) -> Reference {
    let Reference { top, bottom, left, right, .. } = &mut reference;
    for end in if axis == Axis::Rows { [top, bottom] } else { [left, right] } {
        end.absolute = true;
    }
    reference
}
