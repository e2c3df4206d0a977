//! A rectangle of copies of one formula, parsed as it reads in its top-left cell.

use std::ops::Range;
use std::sync::Arc;

use cellwise_base::{Area, Cell, CellError};
use cellwise_engine::model::{Formula, FormulaKind};
use cellwise_syntax::ast::{Expr, ExprKind, Reference, UnaryOp};

pub struct Block<'a> {
    pub area: Area,
    pub formula: &'a Arc<Formula>,
    /// As the formula bar shows it. Spans point into this.
    pub text: &'a str,
    /// Absent if the formula does not parse.
    pub tree: Option<Expr<'a>>,
    /// The functions that it calls, so that most rules need not walk the tree.
    called: Vec<&'a str>,
}

/// A call of a function by name.
#[derive(Clone, Copy)]
pub struct Call<'e> {
    pub name: &'e str,
    pub args: &'e [Expr<'e>],
    pub span: &'e Range<usize>,
}

impl<'a> Block<'a> {
    pub fn new(area: Area, formula: &'a Arc<Formula>, text: &'a str) -> Self {
        let tree = cellwise_syntax::parse(text).ok();
        let mut called = Vec::new();
        if let Some(tree) = &tree {
            tree.walk(&mut |part| {
                if let ExprKind::Call(function, _) = part.kind {
                    called.push(function.name);
                }
            });
        }
        Self { area, formula, text, tree, called }
    }

    pub fn corner(&self) -> Cell {
        self.area.corner()
    }

    /// The text of a part.
    pub fn spelling(&self, span: &Range<usize>) -> &'a str {
        &self.text[span.clone()]
    }

    /// The formula with one part replaced.
    pub fn with(&self, span: &Range<usize>, replacement: &str) -> String {
        [&self.text[..span.start], replacement, &self.text[span.end..]].concat()
    }

    /// The text of a part that is a reference, with other cells of the same sheet.
    pub fn respelled(&self, part: &Expr, change: impl FnOnce(Reference) -> Reference) -> String {
        let own = self.spelling(&part.span);
        match part.kind {
            ExprKind::Reference(_, reference) => {
                format!("{}{}", own.rfind('!').map_or("", |end| &own[..=end]), change(reference))
            }
            _ => own.into(),
        }
    }

    /// What `pick` takes from each part of the formula, outer parts first.
    pub fn parts<'e, T>(&'e self, mut pick: impl FnMut(&'e Expr<'a>) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        if let Some(tree) = &self.tree {
            tree.walk(&mut |part| picked.extend(pick(part)));
        }
        picked
    }

    /// Whether any part of the formula passes a test.
    pub fn has(&self, passes: impl Fn(&Expr) -> bool) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.contains(&passes))
    }

    /// Whether it refers to any cell. One that does not is a typed value, though it has an `=`.
    pub fn has_reference(&self) -> bool {
        self.has(|part| matches!(part.kind, ExprKind::Reference(..) | ExprKind::Table(_)))
    }

    /// The formula without its references, which formulas that do the same thing share.
    pub fn skeleton(&self) -> String {
        let spans =
            self.parts(|part| matches!(part.kind, ExprKind::Reference(..)).then_some(&part.span));
        let is_kept = |(at, _): &(usize, char)| !spans.iter().any(|span| span.contains(at));
        self.text.char_indices().filter(is_kept).map(|(_, character)| character).collect()
    }

    /// Whether a stretch of the formula holds `#REF!`.
    pub fn is_broken_in(&self, span: &Range<usize>) -> bool {
        self.has(|part| {
            matches!(part.kind, ExprKind::Error(CellError::Ref)) && span.contains(&part.span.start)
        })
    }

    pub fn called(&self) -> &[&'a str] {
        &self.called
    }

    /// The calls of any of these functions.
    pub fn calls(&self, names: &[&str]) -> Vec<Call<'_>> {
        let is_wanted = |called: &&str| names.iter().any(|name| name.eq_ignore_ascii_case(called));
        if !self.called.iter().any(is_wanted) {
            return Vec::new();
        }
        self.parts(|part| Call::of(part).filter(|call| call.is_any(names)))
    }

    /// The call that is the whole formula, if one is.
    pub fn sole_call(&self) -> Option<Call<'_>> {
        Call::of(bare(self.tree.as_ref()?))
    }
}

impl<'e> Call<'e> {
    pub fn of(expr: &'e Expr<'e>) -> Option<Self> {
        let ExprKind::Call(name, args) = &expr.kind else { return None };
        Some(Self { name: name.name, args, span: &expr.span })
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }
}

/// A copy of a formula as one would type it, so without the braces of an array formula.
pub fn spelled(formula: &Formula, cell: Cell) -> String {
    let shown = formula.display_at(cell);
    match formula.kind() {
        FormulaKind::Array { .. } | FormulaKind::DataTable { .. } => {
            shown[1..shown.len() - 1].into()
        }
        _ => shown,
    }
}

/// A part without the brackets and plus signs around it.
pub fn bare<'e, 'a>(mut expr: &'e Expr<'a>) -> &'e Expr<'a> {
    while let ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Plus, inner) = &expr.kind {
        expr = inner;
    }
    expr
}

/// The number that a part spells out, as `-5%` and `TRUE` do.
pub fn literal_number(expr: &Expr) -> Option<f64> {
    match &bare(expr).kind {
        ExprKind::Number(number) => Some(*number),
        ExprKind::Bool(truth) => Some(f64::from(*truth)),
        ExprKind::Unary(UnaryOp::Negate, inner) => Some(0.0 - literal_number(inner)?),
        ExprKind::Unary(UnaryOp::Percent, inner) => Some(literal_number(inner)? / 100.0),
        _ => None,
    }
}
