//! Where a reference lies and how large it is. These read no cells.

use crate::convert::Input;
use crate::dimension::Dimension;
use crate::element_map::MIN_SPARSE_ROWS;
use crate::prelude::*;
use crate::region::Region;

functions![areas, column, columns, row, rows];

/// The row numbers of a reference, or of the formula's own cell.
///
/// ```formula
/// =ROW(C10)    → 10
/// =ROW(C2:D4)  → {2;3;4}
/// ```
#[function(skip_empty)]
fn row(cx: &dyn Context, reference: Option<Area>) -> Result<Operand> {
    let area = reference.unwrap_or_else(|| cx.caller());
    numbers(cx, Dimension::Rows, area.top, area.rows())
}

/// The column numbers of a reference, or of the formula's own cell.
///
/// ```formula
/// =COLUMN(AB10)   → 28
/// =COLUMN(C2:D4)  → {3,4}
/// =COLUMN(IF({1,#N/A},C2:D2))  → {#VALUE!,#N/A}
/// ```
#[function(skip_empty)]
fn column(cx: &dyn Context, reference: Option<Area>) -> Result<Operand> {
    let area = reference.unwrap_or_else(|| cx.caller());
    numbers(cx, Dimension::Cols, area.left, area.cols())
}

fn numbers(cx: &dyn Context, dimension: Dimension, first: u32, count: usize) -> Result<Operand> {
    let number = |item: usize| Value::Number(f64::from(first + 1) + item as f64);
    if count == 1 {
        return Ok(number(0).into());
    }
    if dimension == Dimension::Rows && count >= MIN_SPARSE_ROWS && cx.caches().is_some() {
        return Ok(Operand::array(Array::counting(first as i32 + 1, count as u32)));
    }
    Ok(Operand::Array(dimension.array(cx, (count, 1), |item, _| number(item))?.into()))
}

/// The number of rows in a range or array.
///
/// ```formula
/// =ROWS(C:C)        → 1048576
/// =ROWS({1,2;3,4})  → 2
/// =ROWS((A1,B2))    → #REF!
/// ```
#[function(arrays)]
fn rows(cx: &dyn Context, array: &Operand) -> Result<usize> {
    Ok(shape(cx, array)?.0)
}

/// The number of columns in a range or array.
///
/// ```formula
/// =COLUMNS(14:14)    → 16384
/// =COLUMNS({1,2,3})  → 3
/// ```
#[function(arrays)]
fn columns(cx: &dyn Context, array: &Operand) -> Result<usize> {
    Ok(shape(cx, array)?.1)
}

fn shape(cx: &dyn Context, array: &Operand) -> Result<(usize, usize)> {
    match array {
        Operand::Areas(_) => Err(CellError::Ref),
        _ => Region::from_operand(cx, array).map(Region::shape),
    }
}

/// The number of ranges in a reference.
///
/// ```formula
/// =AREAS((B7:D14,E2,F4:H16))  → 3
/// =AREAS(A1:B2 C3:D4)         → #NULL!
/// ```
#[function]
fn areas(cx: &dyn Context, reference: &Operand) -> Result<usize> {
    match reference {
        Operand::Areas(areas) => Ok(areas.len()),
        _ => Area::from_operand(cx, reference).map(|_| 1),
    }
}
