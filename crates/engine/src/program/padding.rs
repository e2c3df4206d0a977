//! Fixed array formulas that cover more cells than their data.
//!
//! Excel evaluates such a formula cell by cell, so past the end of the data `ISERROR` and its kin are
//! given `#N/A`: `{=IF(ISNA(A1:A2),"",A1:A2)}` over three cells ends in `""`.

use cellwise_functions::{Class, Returns};
use cellwise_syntax::ast::UnaryOp;

use super::{Node, NodeKind};

/// Pads the arguments of the tests that work element by element towards the formula's result.
pub(super) fn pad_tested_arrays(node: &mut Node) {
    if node.scalar {
        return;
    }
    match &mut node.kind {
        NodeKind::Probe(probe) => pad_tested_arrays(&mut probe.inner),
        NodeKind::Memo(inner) | NodeKind::Unary(UnaryOp::Plus | UnaryOp::Negate, inner) => {
            pad_tested_arrays(inner);
        }
        NodeKind::Arithmetic { first, rest, .. } | NodeKind::Compare(first, rest) => {
            pad_tested_arrays(first);
            rest.iter_mut().for_each(|(_, operand)| pad_tested_arrays(operand));
        }
        NodeKind::Branches(branches) => {
            for (test, result) in &mut branches.cases {
                pad_tested_arrays(test);
                pad_tested_arrays(result);
            }
            pad_tested_arrays(&mut branches.otherwise);
        }
        NodeKind::Call { function, args } => {
            if let [tested] = &mut **args
                && function.result == Returns::Bool
                && function.class(0) == Class::Scalar
            {
                pad_tested_arrays(tested);
                let inner = std::mem::replace(tested, NodeKind::Omitted.into());
                *tested = NodeKind::Padded(Box::new(inner)).into();
            }
        }
        _ => {}
    }
}
