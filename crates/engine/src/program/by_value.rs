//! Whether a `LAMBDA` that is given cells looks only at their values, and never at where they are.

use cellwise_functions::{Class, Function};
use cellwise_syntax::ast::UnaryOp;

use super::{Definition, Node, NodeKind};

/// The functions that take a range, and are known to look only at its values and its shape.
const READ_VALUES: [&str; 16] = [
    "AND",
    "AVERAGE",
    "CONCAT",
    "COUNT",
    "COUNTA",
    "COUNTBLANK",
    "MAX",
    "MEDIAN",
    "MIN",
    "N",
    "OR",
    "PRODUCT",
    "SUM",
    "SUMPRODUCT",
    "T",
    "TEXTJOIN",
];

pub(crate) fn reads_values(function: &Function) -> bool {
    READ_VALUES.contains(&function.name)
}

impl Definition {
    /// It errs towards `false`.
    pub(crate) fn takes_by_value(&self) -> bool {
        hides_addresses(&self.body, true, 0, self.parameters)
    }
}

/// Whether the addresses of the `parameters`, after which `declared` more variables are in scope,
/// cannot matter. `is_read` says that only the values of the node's own result are used.
fn hides_addresses(node: &Node, is_read: bool, declared: usize, parameters: usize) -> bool {
    let used = |node: &Node, is_read| hides_addresses(node, is_read, declared, parameters);
    let read = |node: &Node| used(node, true);
    let passed_on = |node: &Node| used(node, is_read);
    match &node.kind {
        NodeKind::Variable(depth) => is_read || !(declared..declared + parameters).contains(depth),
        NodeKind::Number(_) | NodeKind::Constant(_) | NodeKind::Array(_) | NodeKind::Omitted => {
            true
        }
        NodeKind::Read(_)
        | NodeKind::Area(_)
        | NodeKind::Areas(_)
        | NodeKind::ThisRow(_)
        | NodeKind::Name(_) => true,
        NodeKind::Memo(inner) => passed_on(inner),
        NodeKind::Unary(UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Percent, inner) => read(inner),
        NodeKind::Unary(_, inner) | NodeKind::Intersect { inner, .. } => used(inner, false),
        NodeKind::Arithmetic { first, rest, .. } | NodeKind::Compare(first, rest) => {
            read(first) && rest.iter().all(|(_, operand)| read(operand))
        }
        NodeKind::Concat(parts) => parts.iter().all(read),
        NodeKind::Catch(parts, _) => parts.iter().all(passed_on),
        NodeKind::Choose(index, choices) => read(index) && choices.iter().all(passed_on),
        NodeKind::Branches(branches) => {
            branches.subject.iter().all(read)
                && branches.cases.iter().all(|(test, result)| read(test) && passed_on(result))
                && passed_on(&branches.otherwise)
        }
        NodeKind::Call { function, args } => args.iter().enumerate().all(|(at, arg)| {
            used(arg, function.class(at) != Class::Range || reads_values(function))
        }),
        NodeKind::Let(values, body) => {
            let mut values_with_depth = values.iter().zip(declared..);
            values_with_depth.all(|(value, depth)| hides_addresses(value, false, depth, parameters))
                && hides_addresses(body, is_read, declared + values.len(), parameters)
        }
        _ => false,
    }
}
