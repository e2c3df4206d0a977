//! Moving about a sheet, and joining cells into areas.

use cellwise_base::{Area, Cell};
use cellwise_syntax::Axis;
use cellwise_syntax::ast::Reference;

/// The cell so many rows or columns on, if the sheet reaches that far.
pub fn step(cell: Cell, axis: Axis, distance: i32) -> Option<Cell> {
    let index = axis.of(cell).checked_add_signed(distance).filter(|&index| index < axis.limit())?;
    Some(axis.with_run(cell.into(), (index, index)).corner())
}

/// The cells past one end of a row or column, nearest first.
pub fn beyond(area: Area, axis: Axis, direction: i32) -> impl Iterator<Item = Cell> {
    let end = end_of(area, direction);
    (1..).map_while(move |distance| step(end, axis, distance * direction))
}

/// The cells before and after a cell.
pub fn neighbours(cell: Cell, axis: Axis) -> impl Iterator<Item = Cell> {
    [-1, 1].into_iter().filter_map(move |distance| step(cell, axis, distance))
}

/// An area's first cell if the direction is negative, and otherwise its last.
pub fn end_of(area: Area, direction: i32) -> Cell {
    if direction < 0 { area.corner() } else { Cell::new(area.sheet, area.bottom, area.right) }
}

/// Joins cells, given column by column, into vertical stretches.
pub fn stretches(cells: impl IntoIterator<Item = Cell>) -> Vec<Area> {
    let mut stretches: Vec<Area> = Vec::new();
    for cell in cells {
        match stretches.last_mut() {
            Some(last)
                if (last.sheet, last.left, last.bottom + 1) == (cell.sheet, cell.col, cell.row) =>
            {
                last.bottom = cell.row;
            }
            _ => stretches.push(cell.into()),
        }
    }
    stretches
}

/// Joins the stretches that lie side by side and start with cells alike. They come column by column.
pub fn rectangles(mut stretches: Vec<Area>, is_alike: impl Fn(Cell, Cell) -> bool) -> Vec<Area> {
    let rows = |area: &Area| (area.sheet, area.top, area.bottom);
    stretches.sort_by_key(rows);
    stretches.dedup_by(|next, kept| {
        let joins = rows(next) == rows(kept)
            && next.left == kept.right + 1
            && is_alike(kept.corner(), next.corner());
        if joins {
            kept.right = next.right;
        }
        joins
    });
    stretches.sort_by_key(|area| (area.sheet, area.left, area.top));
    stretches
}

/// A reference to other rows or columns, with its anchors as they were.
pub fn with_run(mut reference: Reference, axis: Axis, (first, last): (u32, u32)) -> Reference {
    let Reference { top, bottom, left, right, .. } = &mut reference;
    let (start, end) = if axis == Axis::Rows { (top, bottom) } else { (left, right) };
    start.index = first;
    end.index = last;
    reference
}
