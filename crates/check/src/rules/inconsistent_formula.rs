use std::sync::Arc;

use cellwise_base::{Area, Cell, CellSet, Value};
use cellwise_engine::model::Formula;
use cellwise_syntax::Axis;
use cellwise_syntax::ast::ExprKind;

use crate::block::{Block, bare, spelled};
use crate::geometry::{beyond, end_of, neighbours, step};
use crate::numbers::is_year;
use crate::report::Report;
use crate::slip::Slip;
use crate::survey::{Content, Rectangle, Survey};

rule! {
    /// A cell that breaks the pattern of a filled row or column.
    ///
    /// The cells on both sides are copies of one formula, and this one holds another formula or a
    /// typed number. Someone may have overwritten it, or mended it and not the rest. A typed number
    /// at the end of a fill is reported too, if the formula's inputs or the next fill run on.
    ///
    /// A cell that follows a pattern of its own is not reported: a subtotal, a whole line of inputs,
    /// an opening value, or a known value that its neighbours interpolate.
    "inconsistent-formula", Warning, by_default: true, Book(check)
}

/// The longest run of typed numbers that counts as a gap in a fill.
const LONGEST_GAP: usize = 3;

/// How many copies a pattern needs for each cell of the gap.
const COPIES_PER_CELL: usize = 3;

/// How many cells to look at along a line.
const HORIZON: usize = 24;

fn check(survey: &Survey, report: &mut Report) {
    let mut reported = CellSet::default();
    let is_one_cell_each =
        |(area, formula): &&Rectangle| formula.kind().area_from(area.corner()).is_cell();
    for &(area, formula) in survey.rectangles.iter().filter(is_one_cell_each) {
        for axis in [Axis::Rows, Axis::Columns] {
            let fill = |gap| Fill { survey, formula, axis, gap };
            let inner = gaps_after(survey, (area, formula), axis)
                .into_iter()
                .map(fill)
                .filter(Fill::is_interrupted);
            let ends = [-1, 1].into_iter().flat_map(|direction| {
                typed_past(survey, area, axis, direction)
                    .map(fill)
                    .filter(move |fill| fill.is_cut_short(direction))
            });
            inner
                .chain(ends)
                .filter(|fill| {
                    fill.varies() && !fill.continues_count() && reported.insert(fill.gap)
                })
                .for_each(|fill| fill.report(report));
        }
    }
}

/// The short stretches just past a block after which its formula goes on.
fn gaps_after(survey: &Survey, (area, formula): Rectangle, axis: Axis) -> Vec<Area> {
    let formulas = &survey.book.model().sheet(area.sheet).formulas;
    let first = axis.run(area).1 + 1;
    let pattern = survey.pattern(formula);
    // A formula that nothing else holds cannot go on.
    let reach = if survey.is_alone(formula) { 0 } else { LONGEST_GAP };
    let resumptions = (first + 1..axis.limit()).take(reach).flat_map(|index| {
        let spans = formulas.within(axis.with_run(area, (index, index)));
        spans
            .filter(|(_, span)| survey.pattern(&span.formula) == pattern)
            .flat_map(|(cells, _)| cells.cells())
    });
    resumptions.map(|cell| axis.with_run(cell.into(), (first, axis.of(cell) - 1))).collect()
}

/// The typed numbers that touch one end of a long block.
fn typed_past(
    survey: &Survey,
    area: Area,
    axis: Axis,
    direction: i32,
) -> impl Iterator<Item = Area> {
    let (first, last) = axis.run(area);
    let past = step(end_of(area, direction), axis, direction)
        .filter(|_| (last - first) as usize + 1 >= COPIES_PER_CELL);
    let edge = past.map(|past| axis.with_run(area, (axis.of(past), axis.of(past))));
    let cells = edge.into_iter().flat_map(Area::cells);
    cells.filter(|&cell| survey.typed_number(cell).is_some()).map(Area::from)
}

/// Copies of a formula along a line, and some cells that may be missing from them.
struct Fill<'a> {
    survey: &'a Survey<'a>,
    formula: &'a Arc<Formula>,
    axis: Axis,
    gap: Area,
}

impl Fill<'_> {
    fn is_interrupted(&self) -> bool {
        match self.survey.book.formula(self.gap.corner()) {
            None => {
                self.gap.cells().all(|cell| self.survey.typed_number(cell).is_some())
                    && self.has_pattern()
                    && !(self.is_seed() && self.is_read_from(1))
                    && !self.is_line_of_inputs(&[-1, self.gap.size() as i32])
                    && self.would_compute()
            }
            Some(own) => self.gap.is_cell() && self.has_pattern() && self.is_odd_formula(own),
        }
    }

    /// Whether the gap is the one typed number at an end of the line, and belongs to the fill.
    fn is_cut_short(&self, direction: i32) -> bool {
        let survey = self.survey;
        let cell = self.gap.corner();
        let Some(inner) = step(cell, self.axis, -direction) else { return false };
        let outer = step(cell, self.axis, direction);
        let is_year_at = |cell| direction < 0 && survey.typed_number(cell).is_some_and(is_year);
        let is_next_input = |outer| {
            survey.typed_number(outer).is_some()
                && survey.are_shown_alike(cell, outer)
                && !is_year_at(outer)
        };
        if self.is_seed()
            || is_year_at(cell)
            || outer.is_some_and(is_next_input)
            || self.is_line_of_inputs(&[-direction])
        {
            return false;
        }
        let is_like_inner = || survey.are_shown_alike(cell, inner) && self.reads_like(inner);
        let belongs = if self.is_read_from(-direction) {
            // It opens the series, unless that began with an earlier formula.
            outer.is_some_and(|outer| !survey.is_typed(outer)) && is_like_inner()
        } else {
            is_like_inner() || self.is_passed_by_next_fill(direction) && self.reads_numbers()
        };
        belongs && self.would_compute()
    }

    /// Whether a fill beside this one runs on as far as the gap.
    fn is_passed_by_next_fill(&self, direction: i32) -> bool {
        self.beside().any(|beside| {
            let inner =
                step(beside, self.axis, -direction).and_then(|cell| self.survey.pattern_at(cell));
            inner.is_some() && inner == self.survey.pattern_at(beside)
        })
    }

    fn reads_like(&self, copy: Cell) -> bool {
        self.survey.reads_alike(self.formula, self.gap.corner(), copy)
    }

    fn reads_numbers(&self) -> bool {
        self.survey
            .contents_read(self.formula, self.gap.corner())
            .iter()
            .all(|&read| read == Content::Numbers)
    }

    /// A series often starts from nothing, or from an index of one.
    fn is_seed(&self) -> bool {
        matches!(self.survey.typed_number(self.gap.corner()), Some(0.0 | 1.0))
    }

    /// Whether the next cell on one side reads the gap.
    fn is_read_from(&self, direction: i32) -> bool {
        let mut reads =
            self.side(direction).take(1).flat_map(|next| self.survey.book.precedents(next));
        reads.any(|read| read.intersect(self.gap).is_some())
    }

    fn is_odd_formula(&self, own: &Arc<Formula>) -> bool {
        let cell = self.gap.corner();
        let mut others = self.beside().chain(self.side(-1)).chain(self.side(1));
        !self.holds(cell, self.formula)
            && !others.any(|other| self.holds(other, own))
            && essence(&spelled(own, cell)) != essence(&spelled(self.formula, cell))
            && !self.has_own_rate(own)
            && !self.totals_the_line()
            && !self.is_ratio_of_totals(own)
            && !self.is_read_by_fill()
            && !self.is_unrelated_link(own)
    }

    /// Whether it divides cells of its own line, which totals the lines before it. Ratios have no sum.
    fn is_ratio_of_totals(&self, own: &Formula) -> bool {
        let cell = self.gap.corner();
        let across = self.axis.other();
        let is_in_line = |read: &Area| across.run(*read) == across.run(cell.into());
        let reads = self.survey.book.precedents(cell);
        own.text().contains('/')
            && reads.len() > 1
            && reads.iter().all(is_in_line)
            && self.survey.is_total(self.formula, cell, across)
    }

    /// Whether it differs only in a number, as others in the line do.
    fn has_own_rate(&self, own: &Formula) -> bool {
        let differs_in_number = |cell: Cell, formula: &Formula| {
            let slip = Slip::between(&spelled(formula, cell), &spelled(self.formula, cell));
            matches!(slip, Some((Slip::Constant, _)))
        };
        let mut others = self.side(-1).chain(self.side(1));
        differs_in_number(self.gap.corner(), own)
            && others.any(|cell| {
                self.survey.book.formula(cell).is_some_and(|other| differs_in_number(cell, other))
            })
    }

    /// Whether both only fetch a cell, from far apart. Such links line up by chance.
    fn is_unrelated_link(&self, own: &Formula) -> bool {
        let cell = self.gap.corner();
        let target = |formula: &Formula| {
            let text = formula.text_at(cell);
            match bare(&cellwise_syntax::parse(&text).ok()?).kind {
                ExprKind::Reference(_, reference) => Some(reference.area(cell.sheet).corner()),
                _ => None,
            }
        };
        target(own)
            .zip(target(self.formula))
            .is_some_and(|(a, b)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) > 1)
    }

    /// Whether the formula would read its own cell in the gap, which is then its anchor.
    fn is_read_by_fill(&self) -> bool {
        let cell = self.gap.corner();
        self.survey
            .book
            .footprints(self.formula, cell.into())
            .iter()
            .any(|read| read.contains(cell))
    }

    /// Whether the odd formula adds up its neighbours, as a subtotal does.
    fn totals_the_line(&self) -> bool {
        let cell = self.gap.corner();
        let neighbours = [self.side(-1).next(), self.side(1).next()];
        let covers_neighbour = |read: &Area| {
            !read.is_cell()
                && !read.contains(cell)
                && neighbours.iter().flatten().any(|&cell| read.contains(cell))
        };
        self.survey.book.precedents(cell).iter().any(covers_neighbour)
    }

    /// Whether the gap goes on sideways, with a formula at one of these distances along that line.
    fn is_line_of_inputs(&self, distances: &[i32]) -> bool {
        self.beside().filter(|&cell| self.survey.typed_number(cell).is_some()).any(|cell| {
            let mut along =
                distances.iter().filter_map(|&distance| step(cell, self.axis, distance));
            along.any(|next| self.survey.book.formula(next).is_some())
        })
    }

    /// Whether the formula would work in the gap, or fails only as the copies around it do.
    fn would_compute(&self) -> bool {
        let survey = self.survey;
        let is_usual = |error: &Value| {
            let mut around = self.side(-1).take(1).chain(self.side(1).take(1));
            around.any(|cell| self.holds(cell, self.formula) && survey.value(cell) == error)
        };
        let result = || survey.book.peek(self.formula, self.gap.corner());
        !self.is_read_by_fill()
            && result()
                .is_some_and(|values| values.get(0, 0).ok().is_ok() || is_usual(values.get(0, 0)))
    }

    /// Copies of `=NA()` or `=0*Unit` are typed values, not a fill.
    fn varies(&self) -> bool {
        self.survey.book.is_volatile(self.formula)
            || Block::new(self.gap, self.formula, self.formula.text()).has_reference()
    }

    /// Whether the gap is typed with just what a formula that counts on by one would give.
    fn continues_count(&self) -> bool {
        let counts_on = |cell: Cell| {
            let before =
                step(cell, self.axis, -1).and_then(|before| self.survey.value(before).as_number());
            let own = self.survey.typed_number(cell);
            let result = || self.survey.book.peek(self.formula, cell)?.get(0, 0).as_number();
            own.is_some() && own == before.map(|before| before + 1.0) && own == result()
        };
        self.gap.cells().all(counts_on)
    }

    /// Whether enough copies adjoin the gap.
    fn has_pattern(&self) -> bool {
        let is_copy = |cell: &Cell| self.holds(*cell, self.formula);
        let adjoining =
            self.side(-1).take_while(is_copy).count() + self.side(1).take_while(is_copy).count();
        adjoining >= COPIES_PER_CELL * self.gap.size() as usize
    }

    /// The cells before or after the gap, nearest first.
    fn side(&self, direction: i32) -> impl Iterator<Item = Cell> {
        beyond(self.gap, self.axis, direction).take(HORIZON)
    }

    /// The cells next to the gap's first, in the lines on either side.
    fn beside(&self) -> impl Iterator<Item = Cell> {
        neighbours(self.gap.corner(), self.axis.other())
    }

    fn holds(&self, cell: Cell, formula: &Arc<Formula>) -> bool {
        self.survey.pattern_at(cell) == Some(self.survey.pattern(formula))
    }

    fn report(&self, report: &mut Report) {
        let cell = self.gap.corner();
        let expected = spelled(self.formula, cell);
        let line = if self.axis == Axis::Rows { "column" } else { "row" };
        report.add_named(self.gap, self.survey.pattern(self.formula).to_string(), |finding| {
            let differing = difference(&finding.source, &expected);
            finding.label(&differing, "differs here");
            finding
                .help("fill the formula through this cell, unless it is meant to differ")
                .suggest(expected);
            match self.survey.is_typed(cell) {
                true => {
                    format!("a typed number takes the place of the formula that fills this {line}")
                }
                false => {
                    format!("this formula differs from those on both sides of it in its {line}")
                }
            }
        });
    }
}

/// A formula without what cannot change its result in its own cell.
fn essence(formula: &str) -> String {
    let formula = formula.strip_prefix("=+").or(formula.strip_prefix('=')).unwrap_or(formula);
    let formula = formula.replace(['$', ' ', '\n'], "").to_uppercase();
    let is_plain = |term: &str| term.bytes().all(|byte| byte.is_ascii_alphanumeric());
    for operator in ["+", "*"] {
        let mut terms: Vec<_> = formula.split(operator).collect();
        if terms.iter().copied().all(is_plain) {
            terms.sort_unstable();
            return terms.join(operator);
        }
    }
    formula
}

/// The part of a text that is left when what it shares with another is cut from both ends.
fn difference(text: &str, other: &str) -> std::ops::Range<usize> {
    let shared = |(a, b): &(char, char)| a == b;
    let start: usize =
        text.chars().zip(other.chars()).take_while(shared).map(|(a, _)| a.len_utf8()).sum();
    let tails = text[start..].chars().rev().zip(other[start..].chars().rev());
    let end = text.len() - tails.take_while(shared).map(|(a, _)| a.len_utf8()).sum::<usize>();
    // Whole words read better than the one digit in which `B2` and `B3` differ.
    let start = text[..start].trim_end_matches(char::is_alphanumeric).len();
    start..text.len() - text[end..].trim_start_matches(char::is_alphanumeric).len()
}
