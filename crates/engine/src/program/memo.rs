//! Finding the parts of a formula whose results may be worth remembering.

use cellwise_functions::Returns;
use cellwise_syntax::ast::UnaryOp;

use super::{Binder, Node, NodeKind};

/// Counts of what has been bound so far. The difference across a part tells what is in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    /// What may be a large range or array, and the same in every row.
    large: u32,
    /// Ranges that move or grow from row to row.
    moving: u32,
    /// Uses of the variables of the innermost `LAMBDA`, and of those around it.
    own_variables: u32,
    captured_variables: u32,
}

/// What the binder knows of the variables in scope, which it counts from the outermost.
#[derive(Default)]
pub(super) struct VariableNotes {
    /// The first parameter of the innermost `LAMBDA`.
    pub(super) first_own: usize,
    /// Whether each may stand for a large range or array.
    pub(super) are_large: Vec<bool>,
}

impl Contents {
    pub(super) fn has_large_since(self, before: Self) -> bool {
        self.large > before.large
    }
}

impl Binder<'_> {
    /// Wraps a part in [`NodeKind::Memo`] if it works on large ranges that stay put, gives the same in
    /// each call of the `LAMBDA` that it is in, or only gains a row in each copy.
    #[inline]
    pub(super) fn memoized(&mut self, node: Node, before: Contents) -> Node {
        self.count(&node);
        let now = self.contents;
        let is_loop_invariant = now.captured_variables > before.captured_variables
            && now.own_variables == before.own_variables;
        let may_repeat = match now.moving == before.moving {
            true => now.has_large_since(before) || is_loop_invariant,
            false => !node.scalar && node.growing_rows(self.origin).is_some(),
        };
        if may_repeat && works_on_arrays(&node) {
            NodeKind::Memo(Box::new(node)).into()
        } else {
            node
        }
    }

    #[inline]
    fn count(&mut self, node: &Node) {
        let contents = &mut self.contents;
        match &node.kind {
            NodeKind::Area(_) if node.scalar => {}
            NodeKind::Area(area) if area.has_fixed_rows() => {
                contents.large += u32::from(area.is_large(self.origin));
            }
            NodeKind::Area(_) => contents.moving += 1,
            NodeKind::Name(_) | NodeKind::Unary(UnaryOp::Spill, _) => contents.large += 1,
            NodeKind::Variable(depth) => {
                let position = self.variables.len() - 1 - depth;
                contents.large += u32::from(self.variable_notes.are_large[position]);
                match position < self.variable_notes.first_own {
                    true => contents.captured_variables += 1,
                    false => contents.own_variables += 1,
                }
            }
            NodeKind::Call { .. } => contents.large += u32::from(generates_constants(node)),
            _ => {}
        }
    }
}

/// Whether it is a call such as `SEQUENCE(1000)`.
fn generates_constants(node: &Node) -> bool {
    let NodeKind::Call { function, args } = &node.kind else { return false };
    function.result == Returns::Array
        && args.iter().all(|arg| matches!(arg.kind, NodeKind::Number(_)))
}

fn works_on_arrays(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Call { function, args } => {
            !function.volatile && (!node.scalar || args.iter().any(|arg| !arg.scalar))
        }
        NodeKind::Unary(op, _) => *op != UnaryOp::Spill && !node.scalar,
        NodeKind::Arithmetic { .. } | NodeKind::Concat(_) | NodeKind::Compare(..) => !node.scalar,
        NodeKind::Branches(_) | NodeKind::Choose(..) | NodeKind::Catch(..) => !node.scalar,
        NodeKind::Invoke(..) => true,
        _ => false,
    }
}
