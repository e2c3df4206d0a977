//! The tree that the evaluator walks.

use std::sync::Arc;

use cellwise_base::{Area, Array, CellError, Text, Value};
use cellwise_functions::{Cause, Class, Function, Returns};
use cellwise_syntax::ast::{BinaryOp, UnaryOp};

use super::relative::{RelativeArea, RelativeCell};
use super::{NameId, Probe};

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: NodeKind,
    /// It always gives one value or a reference to one cell, so it needs no array handling.
    pub(crate) scalar: bool,
    /// It does so wherever none of these variables holds more.
    pub(crate) scalar_unless: Variables,
}

// Where every formula differs, nodes are most of a workbook's memory.
const _: () = assert!(size_of::<Node>() <= 40);

/// A set of `LET` and `LAMBDA` variables, with a bit for each from the innermost outwards.
pub(crate) type Variables = u32;

/// Stands for all the variables that have no bit, and for anything else that may be an array.
pub(crate) const UNKNOWN: Variables = 1 << 31;

#[derive(Debug)]
pub(crate) enum NodeKind {
    Number(f64),
    Constant(Value),
    Array(Arc<Array>),
    Omitted,

    /// The value of a cell, where its address does not matter.
    Read(RelativeCell),
    Area(RelativeArea),
    /// An area of a linked sheet that could not be refreshed.
    Unreachable(RelativeArea),
    /// One area on each of a span of sheets.
    Areas(Box<[RelativeArea]>),
    /// The part of a table's columns that is in the calling cell's row.
    ThisRow(Area),
    Name(NameId),
    /// A `LET` or `LAMBDA` variable, counted from the innermost.
    Variable(usize),

    /// A part whose results may be worth remembering.
    Memo(Box<Node>),
    Probe(Box<Probe>),
    /// An array with `#N/A` in the cells of a fixed array formula that it does not reach.
    Padded(Box<Node>),

    /// `@`. The one that a plain formula implies lets arrays through: `SUM({1,2}*2)` is 6.
    Intersect {
        inner: Box<Node>,
        explicit: bool,
    },
    /// The first value of an array that a plain formula does not let through.
    First(Box<Node>),
    /// Negation, percent, `#` or a trim dot.
    Unary(UnaryOp, Box<Node>),
    Arithmetic {
        first: Box<Node>,
        rest: Box<[(BinaryOp, Node)]>,
        /// Whether it ends the formula, so that a sum that nearly cancels is 0.
        last: bool,
    },
    Concat(Box<[Node]>),
    Compare(Box<Node>, Box<[(BinaryOp, Node)]>),
    /// Range, intersection and union.
    Combine(Box<Node>, Box<[(BinaryOp, Node)]>),

    Call {
        function: &'static Function,
        args: Box<[Node]>,
    },
    /// A call of a function that cellwise lacks, by its name in capitals.
    Foreign(Text, Box<[Node]>),
    /// `IF`, `IFS` and `SWITCH`.
    Branches(Box<Branches>),
    Choose(Box<Node>, Box<[Node]>),
    /// `IFERROR`, or `IFNA` if it catches only one error.
    Catch(Box<[Node; 2]>, Option<CellError>),
    /// The values of the variables, and the result.
    Let(Box<[Node]>, Box<Node>),
    Lambda(Arc<Definition>),
    /// A built-in function passed by name.
    Builtin(&'static Function),
    Invoke(Box<Node>, Box<[Node]>),
    GiveUp(Box<Cause>),
}

#[derive(Debug)]
pub(crate) struct Branches {
    /// What `SWITCH` compares each test with.
    pub(crate) subject: Option<Node>,
    /// Each test, and the result if it is the first to hold.
    pub(crate) cases: Box<[(Node, Node)]>,
    pub(crate) otherwise: Node,
}

/// The code of a `LAMBDA`.
#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) parameters: usize,
    pub(crate) required: usize,
    pub(crate) body: Node,
}

impl From<NodeKind> for Node {
    #[inline(always)]
    fn from(kind: NodeKind) -> Self {
        let scalar_unless = kind.scalar_unless();
        Self { kind, scalar: scalar_unless == 0, scalar_unless }
    }
}

impl Node {
    /// Adds the operands of an operator, a call or an `IF`.
    pub(crate) fn add_operands_to<'a>(&'a self, nodes: &mut Vec<&'a Self>) {
        match &self.kind {
            NodeKind::Unary(_, inner) | NodeKind::Memo(inner) => nodes.push(inner),
            NodeKind::Arithmetic { first, rest, .. } | NodeKind::Compare(first, rest) => {
                nodes.push(first);
                nodes.extend(rest.iter().map(|(_, operand)| operand));
            }
            NodeKind::Call { args, .. } | NodeKind::Concat(args) => nodes.extend(args),
            NodeKind::Catch(parts, _) => nodes.extend(&**parts),
            NodeKind::Branches(branches) => {
                nodes.extend(branches.cases.iter().flat_map(|(test, result)| [test, result]));
                nodes.push(&branches.otherwise);
            }
            _ => {}
        }
    }

    /// What it does, within the wrappers that change no result.
    pub(super) fn unwrapped(&mut self) -> &mut NodeKind {
        match &mut self.kind {
            NodeKind::Memo(inner) => inner.unwrapped(),
            NodeKind::Probe(probe) => probe.inner.unwrapped(),
            kind => kind,
        }
    }
}

impl From<CellError> for Node {
    fn from(error: CellError) -> Self {
        NodeKind::Constant(error.into()).into()
    }
}

impl From<Cause> for Node {
    fn from(cause: Cause) -> Self {
        NodeKind::GiveUp(Box::new(cause)).into()
    }
}

impl NodeKind {
    /// Whether it may be an array of references, for each of which a function is called in turn.
    fn may_be_references(&self) -> bool {
        match self {
            Self::Call { function, args, .. } => {
                let is_single = |(at, arg): (usize, &Node)| match function.class(at) {
                    Class::Range => !arg.kind.may_be_references(),
                    _ => arg.scalar,
                };
                function.makes_references() && !args.iter().enumerate().all(is_single)
            }
            Self::Intersect { inner, .. } | Self::Memo(inner) => inner.kind.may_be_references(),
            Self::Probe(probe) => probe.inner.kind.may_be_references(),
            Self::Name(_) | Self::Variable(_) | Self::Let(..) | Self::Invoke(..) => true,
            Self::Branches(_) | Self::Choose(..) | Self::Catch(..) => true,
            _ => false,
        }
    }

    #[inline(always)]
    fn scalar_unless(&self) -> Variables {
        let known = |is_scalar| if is_scalar { 0 } else { UNKNOWN };
        match self {
            Self::Number(_) | Self::Constant(_) | Self::Omitted => 0,
            Self::Read(_) | Self::First(_) | Self::GiveUp(_) => 0,
            Self::Variable(depth) => 1 << (*depth).min(UNKNOWN.ilog2() as usize),
            Self::Memo(inner) => inner.scalar_unless,
            Self::Probe(probe) => probe.inner.scalar_unless,
            Self::Area(area) => known(area.as_cell().is_some()),
            Self::ThisRow(area) => known(area.cols() == 1),
            Self::Intersect { inner, explicit } => {
                known(*explicit || matches!(inner.kind, Self::Area(_) | Self::ThisRow(_)))
            }
            Self::Unary(op, inner) if *op != UnaryOp::Spill => inner.scalar_unless,
            Self::Arithmetic { first, rest, .. } | Self::Compare(first, rest) => {
                first.scalar_unless | of_all(rest.iter().map(|(_, operand)| operand))
            }
            Self::Concat(parts) => of_all(parts),
            Self::Call { function, args, .. }
                if !matches!(function.result, Returns::Array | Returns::Any) =>
            {
                let may_lift = |&(at, arg): &(usize, &Node)| {
                    !arg.scalar
                        && (function.class(at) != Class::Range || arg.kind.may_be_references())
                };
                of_all(args.iter().enumerate().filter(may_lift).map(|(_, arg)| arg))
            }
            Self::Branches(branches) => {
                let cases = branches.cases.iter().flat_map(|(test, result)| [test, result]);
                of_all(&branches.subject) | of_all(cases) | branches.otherwise.scalar_unless
            }
            Self::Choose(index, choices) => index.scalar_unless | of_all(choices),
            Self::Catch(parts, _) => of_all(&**parts),
            _ => UNKNOWN,
        }
    }
}

#[inline(always)]
fn of_all<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Variables {
    nodes.into_iter().fold(0, |all, node| all | node.scalar_unless)
}
