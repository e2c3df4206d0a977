//! Gives each part of a formula an identity, shared by parts that must be equal, and its values.

use cellwise_base::compare::{fold_case, same_text};
use cellwise_base::{Area, CellError, SheetId, Value};
use cellwise_engine::model::FormulaKind;
use cellwise_functions::{Class, Returns};
use cellwise_syntax::ast::{
    BinaryOp, Coordinate, Expr, ExprKind, Reference, ReferenceForm, TableRows, UnaryOp,
};
use foldhash::HashMap;

use super::values::Values;
use super::{Prover, bounds};
use crate::block::{Block, Call, literal_number};

/// The functions whose results have the types or bounds of their arguments.
const PASSING_ON: &[&str] =
    &["IF", "IFS", "SWITCH", "CHOOSE", "IFERROR", "IFNA", "MAX", "MIN", "ROUND"];

pub type Identity = usize;

#[derive(Clone)]
pub struct Term {
    pub identity: Identity,
    pub values: Values,
    /// Whether it is surely one value. If not, `values` is about each of its elements.
    pub is_single: bool,
    /// Its value, if it is a literal.
    pub constant: Option<Value>,
}

/// What makes two parts the same.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    /// On which sheet, and where from the block.
    Cells(SheetId, [Coordinate; 4]),
    Spelled(String),
    Call(String, Vec<Identity>),
    Binary(BinaryOp, Identity, Identity),
    /// How the first compares with the second.
    Order(Identity, Identity),
    Unique(usize),
}

/// What the formulas of a block can give.
pub fn result(prover: &Prover, block: &Block, hops: u8) -> Values {
    let is_read = |part: &Expr| {
        matches!(part.kind, ExprKind::Reference(..) | ExprKind::Name(..) | ExprKind::Table(_))
    };
    // A formula that reads nothing, such as `=12*5`, is an input that someone typed.
    let is_input = !block.has(is_read);
    match &block.tree {
        Some(tree)
            if !is_input && !matches!(block.formula.kind(), FormulaKind::DataTable { .. }) =>
        {
            Terms::new(prover, block, hops).of(tree).values.or_zero().or_error()
        }
        _ => Values::anything(),
    }
}

pub struct Terms<'a> {
    prover: &'a Prover<'a>,
    pub block: &'a Block<'a>,
    hops: u8,
    identities: HashMap<Key, Identity>,
    /// The variables of `LET` and `LAMBDA` that are in scope, innermost last.
    pub scope: Vec<(&'a str, Term)>,
}

impl<'a> Terms<'a> {
    pub fn new(prover: &'a Prover<'a>, block: &'a Block<'a>, hops: u8) -> Self {
        Self { prover, block, hops, identities: HashMap::default(), scope: Vec::new() }
    }

    pub fn identify(&mut self, key: Key) -> Identity {
        let next = self.identities.len();
        *self.identities.entry(key).or_insert(next)
    }

    /// A term of which nothing is known.
    pub fn unknown(&mut self) -> Term {
        self.term(Key::Unique(self.identities.len()), Values::anything(), false)
    }

    pub fn of(&mut self, part: &'a Expr<'a>) -> Term {
        let spelling = self.block.spelling(&part.span);
        match &part.kind {
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => self.of(inner),
            ExprKind::Text(text) => self.literal(spelling, text.as_ref().into()),
            ExprKind::Bool(truth) => self.literal(spelling, (*truth).into()),
            ExprKind::Error(error) => self.literal(spelling, (*error).into()),
            _ if let Some(number) = literal_number(part) => self.literal(spelling, number.into()),
            ExprKind::Reference(qualifier, reference) => {
                let sheet = self.prover.names.sheet(qualifier.as_deref(), self.block.area.sheet);
                let key = sheet.map(|sheet| Key::Cells(sheet, self.corners(*reference)));
                let spans_sheets =
                    qualifier.as_ref().is_some_and(|qualifier| qualifier.last_sheet.is_some());
                self.reference(part, key, reference.form == ReferenceForm::Cell && !spans_sheets)
            }
            ExprKind::Table(table) => {
                let is_one_column =
                    table.columns.as_ref().is_some_and(|(first, last)| first == last);
                self.reference(part, None, table.rows == TableRows::ThisRow && is_one_column)
            }
            ExprKind::Name(None, name) if let Some(term) = self.variable(name.name) => term,
            ExprKind::Name(..) => match self.prover.names.area_of(self.block, part) {
                Some(area) => {
                    let fixed = self.prover.names.fixed_reference(part, self.block.area.sheet);
                    let key = fixed.map(|fixed| Key::Cells(area.sheet, self.corners(fixed)));
                    self.reference(part, key, area.is_cell())
                }
                None if self.prover.book.is_volatile(self.block.formula) => self.unknown(),
                None => self.reference(part, None, false),
            },
            ExprKind::Unary(operator @ (UnaryOp::Negate | UnaryOp::Percent), inner) => {
                let inner = self.of(inner);
                let values = if *operator == UnaryOp::Negate {
                    bounds::of_negation(&inner.values)
                } else {
                    Values::numbers()
                };
                self.term(
                    Key::Call(format!("{operator:?}"), vec![inner.identity]),
                    values,
                    inner.is_single,
                )
            }
            ExprKind::Unary(UnaryOp::Spill, _) => self.reference(part, None, false),
            ExprKind::Chain(first, rest) => {
                self.without_following(|terms| terms.chain(first, rest))
            }
            ExprKind::Array(_) => {
                self.term(Key::Spelled(spelling.into()), Values::anything(), false)
            }
            ExprKind::Omitted => self.term(Key::Spelled(String::new()), Values::anything(), true),
            _ if let Some(call) = Call::of(part) => self.call(call),
            _ => self.unknown(),
        }
    }

    pub fn chain(&mut self, first: &'a Expr<'a>, rest: &'a [(BinaryOp, Expr<'a>)]) -> Term {
        rest.iter().fold(self.of(first), |left, (operator, right)| {
            let right = self.of(right);
            let values = bounds::of_operator(*operator, &left.values, &right.values);
            let joins_references = operator.joins_references();
            let is_single = left.is_single && right.is_single && !joins_references;
            self.term(Key::Binary(*operator, left.identity, right.identity), values, is_single)
        })
    }

    /// Reads parts whose types and bounds would add little, without looking into other cells.
    fn without_following<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let hops = std::mem::take(&mut self.hops);
        let result = read(self);
        self.hops = hops;
        result
    }

    /// Brings a variable into scope.
    pub fn declare(&mut self, name: &'a Expr<'a>, term: Term) {
        if let ExprKind::Name(None, name) = name.kind {
            self.scope.push((name.name, term));
        }
    }

    fn variable(&self, name: &str) -> Option<Term> {
        self.scope
            .iter()
            .rfind(|(declared, _)| same_text(declared, name))
            .map(|(_, term)| term.clone())
    }

    fn term(&mut self, key: Key, values: Values, is_single: bool) -> Term {
        Term { identity: self.identify(key), values: values.or_error(), is_single, constant: None }
    }

    fn literal(&mut self, spelling: &str, value: Value) -> Term {
        let identity = self.identify(Key::Spelled(spelling.into()));
        Term {
            identity,
            values: Values::only(value.clone()),
            is_single: true,
            constant: Some(value),
        }
    }

    fn reference(&mut self, part: &Expr, key: Option<Key>, is_single: bool) -> Term {
        let key =
            key.unwrap_or_else(|| Key::Spelled(fold_case(self.block.spelling(&part.span)).into()));
        let cells: Option<Area> = (is_single && self.hops > 0)
            .then(|| self.prover.names.reach(self.block, part))
            .flatten();
        let values =
            cells.map_or_else(Values::anything, |cells| self.prover.contents(cells, self.hops));
        self.term(key, values, is_single)
    }

    /// A `$` tells two references apart only along a side on which the block has copies.
    fn corners(&self, Reference { top, left, bottom, right, .. }: Reference) -> [Coordinate; 4] {
        let rows = self.block.area.rows();
        let cols = self.block.area.cols();
        [(top, rows), (left, cols), (bottom, rows), (right, cols)].map(|(coordinate, copies)| {
            Coordinate { absolute: coordinate.absolute || copies == 1, ..coordinate }
        })
    }

    fn call(&mut self, call: Call<'a>) -> Term {
        if call.is("LET")
            && let [pairs @ .., body] = call.args
        {
            let outer = self.scope.len();
            for [name, value] in pairs.as_chunks().0 {
                let value = self.of(value);
                self.declare(name, value);
            }
            // Ranges are arrays inside a `LET`, so its parts are not those outside it.
            let Term { values, is_single, .. } = self.of(body);
            self.scope.truncate(outer);
            return Term { values: values.with_zero(), is_single, ..self.unknown() };
        }
        let name = call.name.to_ascii_uppercase();
        if name == "LAMBDA" || name.starts_with("RAND") && name != "RAND" && name != "RANDBETWEEN" {
            return self.unknown();
        }
        let read = |terms: &mut Self| call.args.iter().map(|arg| terms.of(arg)).collect();
        let args: Vec<Term> =
            if call.is_any(PASSING_ON) { read(self) } else { self.without_following(read) };
        let (values, is_single) = if let Some(values) = choice(&name, &args) {
            (values, args.iter().all(|arg| arg.is_single))
        } else if let Some(function) = cellwise_functions::find(&name) {
            // Whether `A1:A9*2` is an array depends on where it stands, but a bare range never does.
            let is_settled = |(position, arg): (usize, &Term)| {
                let is_range = matches!(
                    call.args[position].kind,
                    ExprKind::Reference(..) | ExprKind::Table(_) | ExprKind::Name(..)
                );
                arg.is_single || is_range && function.class(position) == Class::Range
            };
            let gives_one = !matches!(function.result, Returns::Array | Returns::Any);
            let bounds: Vec<_> =
                args.iter().map(|arg| arg.values.bounds().filter(|_| arg.is_single)).collect();
            (
                bounds::of_call(function, &bounds),
                gives_one && args.iter().enumerate().all(is_settled),
            )
        } else {
            return self.unknown();
        };
        let key = match name.starts_with("RAND") {
            true => Key::Unique(self.identities.len()),
            false => Key::Call(name, args.iter().map(|arg| arg.identity).collect()),
        };
        self.term(key, values, is_single)
    }
}

/// What a function that picks one of its arguments can give.
fn choice(name: &str, args: &[Term]) -> Option<Values> {
    let last = args.len().checked_sub(1)?;
    let is_result = |position: usize| match name {
        "IF" | "CHOOSE" => Some(position > 0),
        "IFS" => Some(position % 2 == 1),
        "SWITCH" => Some(position > 0 && (position.is_multiple_of(2) || position == last)),
        "IFERROR" | "IFNA" => Some(true),
        _ => None,
    };
    let otherwise = if name == "IF" && last == 1 { false.into() } else { CellError::NA.into() };
    args.iter().enumerate().try_fold(Values::only(otherwise), |values, (position, arg)| {
        Some(if is_result(position)? { values.union(&arg.values).with_zero() } else { values })
    })
}
