//! Joining arrays.

use std::iter::once;

use super::nested;
use crate::dimension::Dimension;
use crate::prelude::*;

functions![hstack, vstack];

/// A shorter array is copied sooner than it is shared.
const MIN_SHARED_ROWS: usize = 32;

/// Joins arrays side by side. Those that are too short end in `#N/A`. An empty array, which is
/// `#CALC!`, makes the whole an error.
///
/// ```formula
/// =HSTACK({1;2},3,{4,5;6,7})  → {1,3,4,5;2,#N/A,6,7}
/// =HSTACK(1,FILTER(2,FALSE))  → #CALC!
/// =INDEX(HSTACK(1,LAMBDA(x,x*2)),2)(4)  → 8
/// ```
#[function(xlfn, arrays)]
fn hstack(cx: &dyn Context, array: &Operand, more: Rest<&Operand>) -> Result<Operand> {
    stack(cx, Dimension::Cols, once(array).chain(more.iter().copied()))
}

/// Joins arrays one under another. Those that are too narrow end in `#N/A`.
///
/// ```formula
/// =VSTACK({1,2},1/0,{4,5})  → {1,2;#DIV/0!,#N/A;4,5}
/// ```
#[function(xlfn, arrays)]
fn vstack(cx: &dyn Context, array: &Operand, more: Rest<&Operand>) -> Result<Operand> {
    stack(cx, Dimension::Rows, once(array).chain(more.iter().copied()))
}

fn stack<'a>(
    cx: &'a dyn Context,
    dimension: Dimension,
    mut args: impl Iterator<Item = &'a Operand> + Clone,
) -> Result<Operand> {
    if args.clone().any(|arg| matches!(arg, Operand::Value(Value::Error(CellError::Calc)))) {
        return Err(CellError::Calc);
    }
    if !args.clone().any(nested::is_function) {
        return stack_values(cx, dimension, &mut args);
    }
    let mut items = Vec::new();
    let positions: Result<Vec<_>> = args.map(|arg| nested::number(cx, arg, &mut items)).collect();
    nested::look_up(cx, &stack_values(cx, dimension, &mut positions?.iter())?, &items)
}

fn stack_values<'a>(
    cx: &'a dyn Context,
    dimension: Dimension,
    args: &mut dyn Iterator<Item = &'a Operand>,
) -> Result<Operand> {
    let mut args = args.peekable();
    let first = args.peek().copied();
    let mut grids = Vec::new();
    for arg in args {
        arg.for_each_grid(cx, |grid| {
            grids.push(grid);
            Ok(())
        })?;
    }
    let shapes = || grids.iter().map(|grid| dimension.orient(grid.shape()));
    let items = shapes().map(|(items, _)| items).sum();
    let width = shapes().map(|(_, width)| width).max().unwrap_or(1);
    cx.check_size(items, width)?;
    if let (Dimension::Rows, Some(Operand::Array(above))) = (dimension, first)
        && (MIN_SHARED_ROWS..items).contains(&above.rows())
        && above.cols() == width
        && above.is_stackable()
        && cx.caches().is_some()
    {
        let below = joined(dimension, &grids[1..], (items - above.rows(), width));
        return Ok(Operand::array(Array::stacked(above, below)));
    }
    let (_, cols) = dimension.orient((items, width));
    Ok(Operand::array(Array::new(cols, joined(dimension, &grids, (items, width)))))
}

/// The values row by row.
fn joined(dimension: Dimension, grids: &[Grid], (items, width): (usize, usize)) -> Vec<Value> {
    let mut values = vec![Value::Error(CellError::NA); items * width];
    let (_, cols) = dimension.orient((items, width));
    let mut start = 0;
    for grid in grids {
        let (top, left) = dimension.orient((start, 0));
        for (row, slots) in values.chunks_mut(cols).skip(top).take(grid.rows()).enumerate() {
            let slots = slots[left..left + grid.cols()].iter_mut().enumerate();
            slots.for_each(|(col, slot)| *slot = grid.get(row, col).clone());
        }
        start += dimension.count(grid.shape());
    }
    values
}
