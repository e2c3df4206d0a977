//! The texts that `INDIRECT` takes for a reference.

use cellwise_syntax::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::{Binder, Mode, Node, NodeKind};

/// A chain of names longer than this goes round in a circle.
const MAX_NAMES: u32 = 64;

impl Binder<'_> {
    /// Binds a text that spells out a reference, or names one that is spelled out.
    pub(crate) fn address(&mut self, text: &str) -> Option<Node> {
        let expr = cellwise_syntax::parse(text).ok().filter(|_| !text.starts_with('='))?;
        let node = is_address(&expr).then(|| self.bind(&expr, Mode::Array))?;
        self.is_spelled_out(&node, MAX_NAMES).then_some(node)
    }

    /// Excel follows no name that a function such as `OFFSET` computes, and no closed workbook.
    fn is_spelled_out(&self, node: &Node, names_left: u32) -> bool {
        match &node.kind {
            NodeKind::Area(_) | NodeKind::ThisRow(_) | NodeKind::Unreachable(_) => true,
            NodeKind::Name(id) if names_left > 0 => {
                let definition = &self.catalog.bound(self.model, *id).program.root;
                self.is_spelled_out(definition, names_left - 1)
            }
            NodeKind::Unary(UnaryOp::Spill, inner) | NodeKind::Memo(inner) => {
                self.is_spelled_out(inner, names_left)
            }
            NodeKind::Combine(first, rest) => {
                let is_spelled_out = |end| self.is_spelled_out(end, names_left / 2);
                is_spelled_out(first) && rest.iter().all(|(_, end)| is_spelled_out(end))
            }
            _ => false,
        }
    }
}

fn is_address(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Reference(..) | ExprKind::Name(..) | ExprKind::Table(_) => true,
        ExprKind::Unary(UnaryOp::Spill, anchor) => is_address(anchor),
        ExprKind::Chain(first, rest) => {
            is_address(first)
                && rest.iter().all(|(op, end)| *op == BinaryOp::Range && is_address(end))
        }
        _ => false,
    }
}
