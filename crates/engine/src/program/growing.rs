//! Recognising arrays that only gain a row when their formula is copied one row down.

use cellwise_base::Cell;
use cellwise_functions::{Class, Returns};
use cellwise_syntax::ast::UnaryOp;

use super::{Node, NodeKind};

impl Node {
    /// Its height in the cell `at`, if it works element by element on ranges that grow downwards
    /// and have that height, and on nothing else that differs from row to row.
    pub(crate) fn growing_rows(&self, at: Cell) -> Option<usize> {
        let mut rows = None;
        self.only_grows(at, &mut rows).then_some(rows)?
    }

    fn only_grows(&self, at: Cell, rows: &mut Option<usize>) -> bool {
        let mut grows = |node: &Self| node.only_grows(at, rows);
        match &self.kind {
            NodeKind::Number(_) | NodeKind::Constant(_) | NodeKind::Omitted => true,
            NodeKind::Read(cell) => cell.has_fixed_row(),
            NodeKind::Area(area) if let Some(cell) = area.as_cell() => cell.has_fixed_row(),
            NodeKind::Area(area) => {
                area.grown_rows(at).is_some_and(|own| *rows.get_or_insert(own) == own)
            }
            NodeKind::Memo(inner) => grows(inner),
            NodeKind::Unary(UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Percent, inner) => {
                grows(inner)
            }
            NodeKind::Arithmetic { first, rest, .. } | NodeKind::Compare(first, rest) => {
                grows(first) && rest.iter().all(|(_, operand)| grows(operand))
            }
            NodeKind::Concat(parts) => parts.iter().all(grows),
            NodeKind::Catch(parts, _) => parts.iter().all(grows),
            NodeKind::Branches(branches) => {
                let cases = branches.cases.iter().flat_map(|(test, result)| [test, result]);
                branches.subject.iter().chain(cases).chain([&branches.otherwise]).all(grows)
            }
            NodeKind::Call { function, args } if function.name == "ROW" => {
                matches!(&args[..], [range] if matches!(range.kind, NodeKind::Area(_)) && grows(range))
            }
            NodeKind::Call { function, args } => {
                !function.volatile
                    && !matches!(function.result, Returns::Array | Returns::Any)
                    && (0..args.len()).all(|at| function.class(at) == Class::Scalar)
                    && args.iter().all(grows)
            }
            _ => false,
        }
    }
}
