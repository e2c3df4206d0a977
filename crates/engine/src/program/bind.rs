//! From a parsed formula to a program: constants, operators, and where ranges intersect.

use std::sync::Arc;

use cellwise_base::{Cell, SheetId, Value};
use cellwise_functions::Cause;
use cellwise_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use smallvec::SmallVec;

use super::catalog::{BookId, BoundName};
use super::memo::{Contents, VariableNotes};
use super::{Catalog, NameId, Node, NodeKind, Probes, Program, RelativeArea, Traits};
use crate::model::{Model, Name};

/// What a range does where one value is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// It gives its cell in the caller's row or column, as in a plain formula.
    Intersecting,
    /// It is an array, inside a function such as `SUMPRODUCT` in a plain formula. The test of an
    /// `IF` still intersects there.
    Forced,
    /// It is an array.
    Array,
}

/// Why Excel would not let a formula be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Syntax(String),
    UnknownSheet(String),
    UnknownTable(String),
    /// The table, and the column that it lacks.
    UnknownColumn(String, String),
}

pub(crate) struct Binder<'a> {
    pub(super) model: &'a Model,
    pub(super) catalog: &'a Catalog,
    /// The cell from which relative references count.
    pub(super) origin: Cell,
    pub(super) book: BookId,
    /// The sheet of unqualified references and names; absent in a global name.
    pub(super) sheet: Option<SheetId>,
    pub(super) in_name: bool,
    /// Inside a function that takes lambdas, where `SUM` is meant as a function even without its prefix.
    pub(super) takes_lambdas: bool,
    /// The `LET` and `LAMBDA` variables in scope, innermost last.
    pub(super) variables: Vec<String>,
    pub(super) reads: SmallVec<[RelativeArea; 8]>,
    pub(super) names: Vec<NameId>,
    pub(super) traits: Traits,
    pub(super) contents: Contents,
    pub(super) variable_notes: VariableNotes,
    /// Whether reading the formula as a plain one made any difference.
    pub(crate) intersects: bool,
    /// The first reason why Excel would not let the formula be typed.
    pub(crate) flaw: Option<Flaw>,
    pub(super) probes: Option<Box<Probes>>,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(model: &'a Model, catalog: &'a Catalog, origin: Cell) -> Self {
        Self {
            model,
            catalog,
            origin,
            book: None,
            sheet: Some(origin.sheet),
            in_name: false,
            takes_lambdas: false,
            variables: Vec::new(),
            reads: SmallVec::new(),
            names: Vec::new(),
            traits: Traits::default(),
            contents: Contents::default(),
            variable_notes: VariableNotes::default(),
            intersects: false,
            flaw: None,
            probes: None,
        }
    }

    pub(super) fn defined_name(
        model: &'a Model,
        catalog: &'a Catalog,
        book: BookId,
        name: &Name,
    ) -> BoundName {
        let from_a1 = Self::new(model, catalog, Cell::default());
        let mut binder = Self { book, sheet: name.scope, in_name: true, ..from_a1 };
        let root = binder.formula(&name.formula, Mode::Array);
        let program = Program { root, reads: binder.reads[..].into(), traits: binder.traits };
        BoundName { program, uses: binder.names }
    }

    pub(crate) fn formula(&mut self, text: &str, mode: Mode) -> Node {
        match cellwise_syntax::parse(text) {
            Ok(_) if text == cellwise_model::NOT_RECOVERED => {
                self.traits.reads_unknown = true;
                Cause::NotRecovered.into()
            }
            Ok(expr) => self.root(&expr, mode),
            Err(error) if error.is_too_deep() => {
                self.malformed(error.to_string());
                Cause::Limit(format!(
                    "{} levels of nesting in a formula",
                    cellwise_syntax::MAX_NESTING
                ))
                .into()
            }
            Err(error) => self.malformed(error.to_string()),
        }
    }

    /// Binds a whole formula or the body of a lambda, whose last addition may snap to 0.
    pub(super) fn root(&mut self, expr: &Expr, mode: Mode) -> Node {
        let mut root = match mode {
            Mode::Intersecting => self.single(expr, mode),
            _ => self.bind(expr, mode),
        };
        if let (ExprKind::Chain(..), NodeKind::Arithmetic { last, .. }) =
            (&expr.kind, root.unwrapped())
        {
            *last = true;
        }
        root
    }

    /// Adds what the formula's names read, and theirs in turn.
    pub(super) fn finish(mut self, root: Node) -> Program {
        let mut next = 0;
        while let Some(&id) = self.names.get(next) {
            let name = self.catalog.bound(self.model, id);
            self.reads.extend_from_slice(&name.program.reads);
            self.traits.reads_unknown |= name.program.traits.reads_unknown;
            self.traits.volatile |= name.program.traits.volatile;
            self.traits.is_fleeting |= name.program.traits.is_fleeting;
            name.uses.iter().for_each(|&used| self.note_name(used));
            next += 1;
        }
        self.reads.sort_unstable();
        self.reads.dedup();
        Program { root, reads: self.reads[..].into(), traits: self.traits }
    }

    pub(super) fn malformed(&mut self, reason: String) -> Node {
        self.traits.reads_unknown = true;
        self.flaw.get_or_insert_with(|| Flaw::Syntax(reason.clone()));
        Cause::Syntax(reason).into()
    }

    /// Binds a part that may be a range or an array.
    pub(crate) fn bind(&mut self, expr: &Expr, mode: Mode) -> Node {
        if self.probes.is_some() {
            return self.bind_probed(expr, mode);
        }
        self.bind_unprobed(expr, mode)
    }

    #[inline]
    pub(super) fn bind_unprobed(&mut self, expr: &Expr, mode: Mode) -> Node {
        let before = self.contents;
        let node = self.bind_part(expr, mode);
        self.memoized(node, before)
    }

    #[inline(always)]
    fn bind_part(&mut self, expr: &Expr, mode: Mode) -> Node {
        let kind = match &expr.kind {
            ExprKind::Number(number) => match Value::from(*number) {
                Value::Number(number) => return Node::from(NodeKind::Number(number)),
                overflow => NodeKind::Constant(overflow),
            },
            ExprKind::Text(text) => NodeKind::Constant(text.as_ref().into()),
            ExprKind::Bool(truth) => NodeKind::Constant((*truth).into()),
            ExprKind::Error(error) => NodeKind::Constant((*error).into()),
            ExprKind::Array(array) => NodeKind::Array(Arc::new((**array).clone())),
            ExprKind::Omitted => NodeKind::Omitted,
            ExprKind::Paren(inner) => return self.bind(inner, mode),
            ExprKind::Reference(qualifier, reference) => {
                return self.reference(qualifier.as_deref(), *reference);
            }
            ExprKind::Name(qualifier, name) => return self.name(qualifier.as_deref(), *name),
            ExprKind::Table(reference) => return self.table(reference),
            ExprKind::Call(name, args) => return self.call(*name, args, mode),
            ExprKind::Invoke(callee, args) => self.invocation(callee, args),
            ExprKind::Unary(op, inner) => return self.unary(*op, inner, mode),
            ExprKind::Chain(first, rest) => return self.chain(first, rest, mode),
        };
        kind.into()
    }

    /// Binds a part whose values are wanted one at a time, and whose address does not matter.
    pub(super) fn single(&mut self, expr: &Expr, mode: Mode) -> Node {
        let node = self.bind(expr, mode);
        match &node.kind {
            NodeKind::Area(area) if let Some(cell) = area.as_cell() => {
                Node::from(NodeKind::Read(cell))
            }
            _ if node.scalar || mode != Mode::Intersecting => node,
            _ => {
                self.intersects = true;
                intersected(node)
            }
        }
    }

    /// Binds the arguments of a lambda or an unknown function, which take anything.
    pub(super) fn arguments(&mut self, args: &[Expr]) -> Box<[Node]> {
        args.iter().map(|arg| self.bind(arg, Mode::Array)).collect()
    }

    fn unary(&mut self, op: UnaryOp, inner: &Expr, mode: Mode) -> Node {
        match op {
            // It changes nothing, not even text, but what it gives is no longer a reference.
            UnaryOp::Plus => NodeKind::Unary(op, Box::new(self.single(inner, mode))),
            UnaryOp::Negate if let ExprKind::Number(number) = inner.kind => {
                return self.bind(&Expr { kind: ExprKind::Number(-number), span: 0..0 }, mode);
            }
            UnaryOp::Negate | UnaryOp::Percent => {
                NodeKind::Unary(op, Box::new(self.single(inner, mode)))
            }
            _ => {
                self.traits.may_be_misspelled = true;
                let inner = Box::new(self.bind(inner, mode));
                match op {
                    UnaryOp::Single => NodeKind::Intersect { inner, explicit: true },
                    _ => NodeKind::Unary(op, inner),
                }
            }
        }
        .into()
    }

    fn chain(&mut self, first: &Expr, rest: &[(BinaryOp, Expr)], mode: Mode) -> Node {
        use BinaryOp::*;
        let op = rest.first().map_or(Add, |(op, _)| *op);
        if op == Concat {
            let parts = std::iter::once(first).chain(rest.iter().map(|(_, part)| part));
            return NodeKind::Concat(parts.map(|part| self.single(part, mode)).collect()).into();
        }
        let operand = if op.joins_references() { Self::bind } else { Self::single };
        let first = Box::new(operand(self, first, mode));
        let rest = rest.iter().map(|(op, expr)| (*op, operand(self, expr, mode))).collect();
        // `A1:INDEX(C:C,5)` covers cells that neither end names.
        self.traits.reads_unknown |= op == Range;
        match op {
            Range | Intersect | Union => NodeKind::Combine(first, rest).into(),
            Power | Multiply | Divide | Add | Subtract => {
                Node::from(NodeKind::Arithmetic { first, rest, last: false })
            }
            _ => NodeKind::Compare(first, rest).into(),
        }
    }
}

/// A probe reports the cell that is left of a range.
fn intersected(node: Node) -> Node {
    match node.kind {
        NodeKind::Probe(mut probe) => {
            probe.inner = intersected(probe.inner);
            NodeKind::Probe(probe).into()
        }
        _ => NodeKind::Intersect { inner: Box::new(node), explicit: false }.into(),
    }
}
