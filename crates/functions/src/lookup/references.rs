//! Functions that give a reference. They read no cell that they need not.

use std::ops::Range;

use cellwise_base::number::whole;
use cellwise_base::{MAX_COLS, MAX_ROWS};

use crate::Notation;
use crate::convert::Input;
use crate::dimension::Dimension;
use crate::prelude::*;
use crate::region::Region;

functions![index, indirect, offset, trimrange];

/// The cell at a row and column of a range or array, counted from 1.
///
/// 0 means the whole row or column. In a single row or column one number is enough. `area` picks
/// one range of a union.
///
/// ```formula
/// A1: {1,2,3;4,5,6}
/// =INDEX(A1:C2,2,3)            → 6
/// =INDEX(A1:C2,,2)             → {2;5}
/// =INDEX(A1:C1,2)              → 2
/// =INDEX(A1:C1,0.3/0.1)        → 3
/// =INDEX(A1:C2,2)              → #REF!
/// =INDEX({1,2;3,4},2)          → {3,4}
/// =INDEX({1,2;3,4},{2})        → 3
/// =SUM(A1:INDEX(A1:C2,2,2))    → 12
/// =INDEX((A1:A2,C1:C2),2,1,2)  → 6
/// =INDEX(A1:C2,3,1)            → #REF!
/// =INDEX(A1:C2,-1,1)           → #VALUE!
/// ```
#[function(arrays)]
fn index(
    cx: &dyn Context,
    source: &Operand,
    row: f64,
    column: Option<f64>,
    area: Option<i64>,
) -> Result<Operand> {
    let area = usize::try_from(area.unwrap_or(1)).map_err(|_| CellError::Value)?.max(1);
    let source = match source {
        Operand::Areas(areas) => Region::Area(*areas.get(area - 1).ok_or(CellError::Ref)?),
        _ => Some(Region::from_operand(cx, source)?).filter(|_| area == 1).ok_or(CellError::Ref)?,
    };
    let (rows, cols) = source.shape();
    let row = whole(row);
    let (row, col) = match (column.map(whole), source) {
        (Some(col), _) => (row, col),
        (None, _) if rows == 1 => (0, row),
        (None, Region::Area(_)) if cols > 1 && row > 0 => return Err(CellError::Ref),
        (None, _) => (row, 0),
    };
    if row < 0 || col < 0 {
        return Err(CellError::Value);
    }
    let part = |wanted: i64, len: usize| match wanted as usize {
        0 => Ok((0, len)),
        wanted if wanted <= len => Ok((wanted - 1, 1)),
        _ => Err(CellError::Ref),
    };
    let ((top, rows), (left, cols)) = (part(row, rows)?, part(col, cols)?);
    source.slice((top, left), (rows, cols)).to_operand(cx)
}

/// The range that lies some rows and columns from a reference.
///
/// It has the reference's size unless another is given. A negative size reaches up or left.
///
/// ```formula
/// A1: {1,2;3,4;5,6}
/// =OFFSET(A1,2.9,1)          → 6
/// =OFFSET(A1:B1,1,0)         → {3,4}
/// =SUM(OFFSET(A1,1,,2))      → 8
/// =SUM(OFFSET(B3,0,0,-2,1))  → 10
/// =SUBTOTAL(9,OFFSET(A1,{0;1},0,1,2))  → {3;7}
/// =OFFSET(A1,-1,0)           → #REF!
/// =OFFSET(A1,0,0,0,1)        → #REF!
/// ```
#[function(volatile, skip_empty)]
fn offset(
    reference: Area,
    rows: i64,
    columns: i64,
    height: Option<f64>,
    width: Option<f64>,
) -> Result<Area> {
    let height = height.unwrap_or(reference.rows() as f64);
    let width = width.unwrap_or(reference.cols() as f64);
    let (top, bottom) = span(i64::from(reference.top) + rows, height, MAX_ROWS)?;
    let (left, right) = span(i64::from(reference.left) + columns, width, MAX_COLS)?;
    Ok(Area { top, left, bottom, right, ..reference })
}

/// The first and last of `size` lines from `start`. A size of 0.9 still covers one.
fn span(start: i64, size: f64, limit: u32) -> Result<(u32, u32)> {
    let start = start as f64;
    let end = start + (size - size.signum()).trunc();
    let first = start.min(end);
    let last = start.max(end);
    let fits = size != 0.0 && first >= 0.0 && last < f64::from(limit);
    if fits { Ok((first as u32, last as u32)) } else { Err(CellError::Ref) }
}

/// The reference that a text names, in A1 notation or, if `a1` is `FALSE`, in R1C1.
///
/// ```formula
/// B2: 7
/// =INDIRECT("b"&2)         → 7
/// =INDIRECT("R2C2",FALSE)  → 7
/// =COUNTIF(INDIRECT({"A:A","B:B"}),7)  → {0,1}
/// =INDIRECT("hola")        → #REF!
/// ```
#[function(volatile)]
fn indirect(cx: &dyn Context, text: &str, #[default(true)] a1: bool) -> Result<Operand> {
    if a1 {
        return cx.resolve(text, Notation::A1);
    }
    let is_english = text
        .rsplit('!')
        .next()
        .is_none_or(|cells| cells.is_empty() || cells.starts_with(['R', 'r']));
    let unknown = |error| if is_english { error } else { cx.unknown_word("R1C1 notation", error) };
    cx.resolve(text, Notation::R1C1).map_err(unknown)
}

/// A range without the blank rows and columns at its edges.
///
/// For each of `rows` and `columns`, 0 trims nothing, 1 the start, 2 the end and 3, the default,
/// both.
///
/// ```formula
/// B2: {1;2}
/// =TRIMRANGE(A:C)             → {1;2}
/// =ROWS(TRIMRANGE(A1:C9,2))   → 3
/// =TRIMRANGE(D1:D9)           → #REF!
/// =TRIMRANGE(A1:C9,2.3)       → #VALUE!
/// =TRIMRANGE(A1:C9,{1,1})     → {#VALUE!,#VALUE!}
/// ```
#[function(xlfn, arrays, skip_empty, lifting = Refused)]
fn trimrange(
    cx: &dyn Context,
    range: Region,
    #[default(3.0)] rows: f64,
    #[default(3.0)] columns: f64,
) -> Result<Operand> {
    let grid = range.read(cx)?;
    let rows = trim(&grid, Dimension::Rows, rows)?;
    let cols = trim(&grid, Dimension::Cols, columns)?;
    range.slice((rows.start, cols.start), (rows.len(), cols.len())).to_operand(cx)
}

/// The rows or columns that are left.
fn trim(grid: &Grid, dimension: Dimension, mode: f64) -> Result<Range<usize>> {
    let mode = [0.0, 1.0, 2.0, 3.0].iter().position(|&it| it == mode).ok_or(CellError::Value)?;
    let (len, (distinct, width)) =
        (dimension.count(grid.shape()), dimension.orient(grid.distinct_shape()));
    let (first, last) = match Grid::scattered(&[*grid], grid.distinct_shape()) {
        Some(cells) => {
            let items = || cells.iter().map(|&cell| dimension.orient(cell).0);
            (items().min(), items().max())
        }
        None => {
            let filled = |&item: &usize| {
                (0..width).any(|place| !dimension.get(grid, item, place).is_blank())
            };
            let last = Some(len - 1).filter(filled).or_else(|| (0..distinct).rfind(filled));
            ((0..distinct).find(filled), last)
        }
    };
    let first = if mode & 1 == 0 { Some(0) } else { first };
    let last = if mode & 2 == 0 { Some(len - 1) } else { last };
    first.zip(last).map(|(first, last)| first..last + 1).ok_or(CellError::Ref)
}
