//! Binding a formula so that each part records what it gives.
//!
//! Only a trace binds this way, into a program of its own, so calculation pays nothing for it.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cellwise_base::Area;
use cellwise_functions::Operand;
use cellwise_syntax::ast::{Expr, ExprKind, UnaryOp};
use foldhash::HashMap;

use super::{Binder, Mode, Node, NodeKind};

/// What one part of a formula gave.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub result: Operand,
    /// The areas that the part read by itself, and not through the parts within it, in order.
    pub reads: Arc<[Area]>,
}

/// A part that records its outcome.
#[derive(Debug)]
pub(crate) struct Probe {
    pub(crate) inner: Node,
    part: usize,
    /// Whether it is costly and the same in every row, so that it need be evaluated only once.
    is_invariant: bool,
    log: Arc<Log>,
}

/// The latest outcome of each part of one formula.
#[derive(Debug, Default)]
pub(crate) struct Log(Mutex<Records>);

#[derive(Debug, Default)]
pub(crate) struct Records {
    /// Counts the visits to all parts.
    pub(crate) clock: u64,
    pub(crate) by_part: Vec<Record>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// When its outcome was last wanted, and when that was last worked out.
    pub(crate) visited: u64,
    pub(crate) evaluated: u64,
    pub(crate) outcome: Option<Outcome>,
    is_reusable: bool,
}

impl Log {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Probe {
    /// Records a visit. It gives the result if that is known from an earlier row.
    pub(crate) fn enter(&self) -> Option<Operand> {
        let Records { clock, by_part } = &mut *self.log.lock();
        let record = &mut by_part[self.part];
        *clock += 1;
        record.visited = *clock;
        if record.is_reusable {
            return record.outcome.as_ref().map(|outcome| outcome.result.clone());
        }
        record.evaluated = *clock;
        None
    }

    pub(crate) fn leave(&self, outcome: Outcome, depends_on_caller: bool) {
        let record = &mut self.log.lock().by_part[self.part];
        record.outcome = Some(outcome);
        record.is_reusable = self.is_invariant && !depends_on_caller;
    }
}

/// The parts to be probed, by their places in the text.
pub(crate) struct Probes {
    parts: HashMap<Place, usize>,
    pub(crate) log: Arc<Log>,
}

/// `A1.:B9` and the reference in it have the same span.
type Place = (Range<usize>, Option<Discriminant<UnaryOp>>);

fn place_of(expr: &Expr) -> Place {
    let op = if let ExprKind::Unary(op, _) = &expr.kind { Some(discriminant(op)) } else { None };
    (expr.span.clone(), op)
}

impl Probes {
    pub(crate) fn new(parts: &[&Expr]) -> Self {
        let records = Records { clock: 0, by_part: vec![Record::default(); parts.len()] };
        let parts = parts.iter().map(|part| place_of(part)).zip(0..).collect();
        Self { parts, log: Arc::new(Log(records.into())) }
    }
}

impl Binder<'_> {
    /// Binds a part, with a probe around it if it is one of those to be probed.
    #[cold]
    pub(super) fn bind_probed(&mut self, expr: &Expr, mode: Mode) -> Node {
        let earlier_reads = self.reads.len();
        let node = self.bind_unprobed(expr, mode);
        let is_intersection =
            |part: &Expr| matches!(part.kind, ExprKind::Unary(UnaryOp::Single, _));
        let is_invariant = matches!(node.kind, NodeKind::Memo(_))
            && self.reads[earlier_reads..].iter().all(|read| read.has_fixed_rows())
            && self.variables.is_empty()
            && self.names.is_empty()
            && !self.intersects
            && !expr.contains(&is_intersection);
        self.probe(expr, node, is_invariant)
    }

    pub(super) fn probe(&self, expr: &Expr, inner: Node, is_invariant: bool) -> Node {
        let Some(probes) = &self.probes else { return inner };
        let Some(&part) = probes.parts.get(&place_of(expr)) else { return inner };
        let log = Arc::clone(&probes.log);
        NodeKind::Probe(Box::new(Probe { inner, part, is_invariant, log })).into()
    }
}
