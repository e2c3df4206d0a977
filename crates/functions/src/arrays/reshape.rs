//! Giving the same values another shape.

use crate::dimension::Dimension;
use crate::prelude::*;

functions![expand, tocol, torow, transpose, wrapcols, wraprows];

/// Swaps rows and columns.
///
/// ```formula
/// =TRANSPOSE({1,2,3;4,5,6})  → {1,4;2,5;3,6}
/// ```
#[function]
fn transpose(cx: &dyn Context, array: Grid) -> Result<Array> {
    let stored = Dimension::Cols
        .array(cx, array.distinct_shape(), |row, col| array.get(row, col).clone())?;
    Ok(stored.repeated_to(array.cols(), array.rows()))
}

/// Grows an array to a size, and fills the new cells with `pad`, or `#N/A`.
///
/// ```formula
/// =EXPAND({1,2},2,3,0)  → {1,2,0;0,0,0}
/// =EXPAND({1,2},,3)     → {1,2,#N/A}
/// =EXPAND({1,2},1,1)    → #VALUE!
/// ```
#[function(xlfn, arrays, skip_empty)]
fn expand(
    cx: &dyn Context,
    array: Grid,
    rows: Option<i64>,
    columns: Option<i64>,
    pad: Option<&Value>,
) -> Result<Array> {
    let grown = |wanted: Option<i64>, len: usize| {
        let wanted = wanted.map_or(Some(len), |wanted| usize::try_from(wanted).ok());
        wanted.filter(|&wanted| wanted >= len).ok_or(CellError::Value)
    };
    cx.array(grown(rows, array.rows())?, grown(columns, array.cols())?, |row, col| {
        if row < array.rows() && col < array.cols() {
            array.get(row, col).clone()
        } else {
            padding(pad)
        }
    })
}

/// All values in one column.
///
/// `ignore` is 1 to leave out blanks, 2 for errors and 3 for both. It reads row by row unless
/// `by_column` is `TRUE`.
///
/// ```formula
/// A1: {1,2;#N/A,4}
/// =TOCOL(A:B,3)          → {1;2;4}
/// =TOCOL(A1:B2,0,TRUE)   → {1;#N/A;2;4}
/// =TOCOL(C1:C2,1)        → #CALC!
/// ```
#[function(xlfn, arrays)]
fn tocol(
    cx: &dyn Context,
    array: Grid,
    #[default(0)] ignore: i64,
    #[default(false)] by_column: bool,
) -> Result<Array> {
    Ok(Array::new(1, flatten(cx, array, ignore, Dimension::by_column(by_column))?))
}

/// All values in one row. The arguments are those of `TOCOL`.
///
/// ```formula
/// =TOROW({1,2;3,4})    → {1,2,3,4}
/// =TOROW({1,2;3,4},4)  → #VALUE!
/// ```
#[function(xlfn, arrays)]
fn torow(
    cx: &dyn Context,
    array: Grid,
    #[default(0)] ignore: i64,
    #[default(false)] by_column: bool,
) -> Result<Array> {
    let values = flatten(cx, array, ignore, Dimension::by_column(by_column))?;
    Ok(Array::new(values.len(), values))
}

/// Folds a row or column into rows of `count` values. The last is filled with `pad`, or `#N/A`.
///
/// ```formula
/// =WRAPROWS({1,2,3},2,0)  → {1,2;3,0}
/// =WRAPROWS({1,2,3},0)    → #NUM!
/// =WRAPROWS({1,2;3,4},2)  → #VALUE!
/// ```
#[function(xlfn, arrays, skip_empty)]
fn wraprows(cx: &dyn Context, vector: Grid, count: i64, pad: Option<&Value>) -> Result<Array> {
    wrap(cx, Dimension::Rows, vector, count, pad)
}

/// Folds a row or column into columns of `count` values. The last is filled with `pad`, or `#N/A`.
///
/// ```formula
/// =WRAPCOLS({1,2,3},2)  → {1,3;2,#N/A}
/// ```
#[function(xlfn, arrays, skip_empty)]
fn wrapcols(cx: &dyn Context, vector: Grid, count: i64, pad: Option<&Value>) -> Result<Array> {
    wrap(cx, Dimension::Cols, vector, count, pad)
}

/// The values that are not ignored, of which there is at least one.
fn flatten(cx: &dyn Context, array: Grid, ignore: i64, dimension: Dimension) -> Result<Vec<Value>> {
    if !(0..=3).contains(&ignore) {
        return Err(CellError::Value);
    }
    let is_kept = |value: &&Value| match value {
        Value::Blank => ignore & 1 == 0,
        Value::Error(_) => ignore & 2 == 0,
        _ => true,
    };
    // What only repeats the last row or column is not worth reading if that is all ignored.
    let (mut rows, mut cols) = array.distinct_shape();
    let distinct = array.slice(0, 0, rows, cols);
    if distinct.row(rows - 1).values().any(|value| is_kept(&value)) {
        rows = array.rows();
    }
    if distinct.col(cols - 1).values().any(|value| is_kept(&value)) {
        cols = array.cols();
    }
    let (_, width) = dimension.orient((rows, cols));
    let all =
        (0..cx.check_size(rows, cols)?).map(|at| dimension.get(&array, at / width, at % width));
    let values: Vec<_> = all.filter(is_kept).cloned().collect();
    cx.check_size(values.len(), 1).map(|_| values)
}

fn wrap(
    cx: &dyn Context,
    dimension: Dimension,
    vector: Grid,
    count: i64,
    pad: Option<&Value>,
) -> Result<Array> {
    let along = Dimension::of_line(vector.shape()).ok_or(CellError::Value)?;
    require(count >= 1)?;
    if vector.size() == 1 {
        return Ok(Array::new(1, vec![vector.get(0, 0).clone()]));
    }
    let width = count as usize;
    dimension.array(cx, (vector.size().div_ceil(width), width), |item, place| {
        match item * width + place {
            at if at < vector.size() => along.get(&vector, at, 0).clone(),
            _ => padding(pad),
        }
    })
}

fn padding(pad: Option<&Value>) -> Value {
    pad.cloned().unwrap_or(Value::Error(CellError::NA))
}
