//! Keeping some rows or columns.

use std::iter::once;
use std::sync::Arc;

use cellwise_base::Key;

use crate::dimension::Dimension;
use crate::element_map::collect;
use crate::grouping::{Classes, classify};
use crate::numbers::growing;
use crate::prelude::*;
use crate::region::Region;

functions![choosecols, chooserows, drop_edges, filter, take, unique];

/// The rows, or the columns, for which `include` is true.
///
/// ```formula
/// =FILTER({1,"a";2,"b";3,"c"},{1;0;1})  → {1,"a";3,"c"}
/// =FILTER({1,2,3},{1,2,3}>1)            → {2,3}
/// =FILTER({1,2,3},TRUE)                 → {1,2,3}
/// =FILTER({1;2},{0;0})                  → #CALC!
/// =FILTER({1;2},{0;0},"none")           → "none"
/// =FILTER({1;2},{"yes";1})              → #VALUE!
/// ```
#[function(xlws, arrays, skip_empty)]
fn filter(
    cx: &dyn Context,
    array: Grid,
    include: Grid,
    if_empty: Option<&Operand>,
) -> Result<Operand> {
    let dimension = axis_of_keys(array, include)?;
    let kept = true_items(dimension, include)?;
    match if_empty {
        Some(instead) if kept.is_empty() => Ok(instead.clone()),
        _ => dimension.pick(cx, &array, &kept).map(Operand::array),
    }
}

/// The positions of a line's true values.
fn true_items(dimension: Dimension, include: Grid) -> Result<Vec<usize>> {
    if let Some(sparse) = include.as_array().and_then(Array::as_sparse)
        && sparse.usual().to_bool() == Ok(false)
    {
        let is_kept = |(row, value): (usize, &Value)| value.to_bool().map(|it| it.then_some(row));
        return sparse.exceptions().map(is_kept).filter_map(Result::transpose).collect();
    }
    let distinct = dimension.count(include.distinct_shape());
    let truths = collect([include], include.distinct_shape(), |[value]| value.to_bool());
    let mut kept = vec![0; distinct];
    let mut count = 0;
    // Writing every item and counting only some leaves no branch to mispredict.
    for (item, is_kept) in truths.into_iter().enumerate() {
        kept[count] = item;
        count += usize::from(is_kept?);
    }
    kept.truncate(count);
    if kept.last() == Some(&(distinct - 1)) {
        kept.extend(distinct..include.size());
    }
    Ok(kept)
}

/// The dimension along which `keys` has one value for each item of `array`.
pub(super) fn axis_of_keys(array: Grid, keys: Grid) -> Result<Dimension> {
    let fits = |dimension: &Dimension| {
        dimension.orient(keys.shape()) == (dimension.count(array.shape()), 1)
    };
    [Dimension::Rows, Dimension::Cols].into_iter().find(fits).ok_or(CellError::Value)
}

/// The distinct rows, or columns, in the order that they first appear. Text ignores case.
///
/// ```formula
/// =UNIQUE({"a";"b";"A";1;"1"})       → {"a";"b";1;"1"}
/// =UNIQUE({1,2;1,3;1,2})             → {1,2;1,3}
/// =UNIQUE({1,2,1},TRUE,TRUE)         → 2
/// =UNIQUE({1;1},FALSE,TRUE)          → #CALC!
/// =UNIQUE({2,1,2,1},{1,1,1})         → {2,0,0}
/// ```
#[function(xlfn, arrays, lifting = FirstOnly)]
fn unique(
    cx: &dyn Context,
    array: Grid,
    #[default(false)] by_column: bool,
    #[default(false)] exactly_once: bool,
) -> Result<Operand> {
    if !by_column
        && !exactly_once
        && array.distinct_shape() == (array.rows(), 1)
        && array.cols() == 1
        && cx.caches().is_some()
    {
        return unique_so_far(cx, array);
    }
    let dimension = Dimension::by_column(by_column);
    let (distinct, width) = dimension.orient(array.distinct_shape());
    cx.check_size(distinct, width)?;
    // One more than the distinct items shows whether the last of them repeats.
    let items = dimension.count(array.shape()).min(distinct + 1);
    let keys = |item| (0..width).map(move |place| Key::from(dimension.get(&array, item, place)));
    let classes = classify(items, keys);
    let mut sizes = vec![0_usize; items];
    classes.iter().for_each(|&first| sizes[first] += 1);
    let is_kept = |&item: &usize| if exactly_once { sizes[item] == 1 } else { sizes[item] > 0 };
    dimension.pick(cx, &array, &(0..items).filter(is_kept).collect::<Vec<_>>()).map(Operand::array)
}

/// The distinct values of a column, which go on from those of a shorter one.
fn unique_so_far(cx: &dyn Context, column: Grid) -> Result<Operand> {
    cx.check_size(column.rows(), 1)?;
    let add = |(classes, known): &mut (Classes, Option<Arc<Array>>), rest: &[Grid]| {
        let key = |row| once(Key::from(column.get(row, 0)));
        let rows = column.rows() - rest[0].rows()..column.rows();
        let firsts = rows.filter(|&row| classes.first_like(row, key) == row);
        let values: Vec<_> = firsts.map(|row| column.get(row, 0).clone()).collect();
        if !values.is_empty() {
            *known = Some(Arc::new(match known {
                Some(above) => Array::stacked(above, values),
                None => Array::new(1, values),
            }));
        }
        Ok(())
    };
    let distinct = growing::resume(cx, 0, &[column], add, |(_, known)| known.clone())?;
    distinct.map(Operand::Array).ok_or(CellError::Calc)
}

/// The first rows and columns, or for negative counts the last.
///
/// ```formula
/// =TAKE({1,2,3;4,5,6},1,-2)  → {2,3}
/// =TAKE({1,2,3;4,5,6},,1)    → {1;4}
/// =TAKE({1;2},9)             → {1;2}
/// =TAKE({1;2},0)             → #CALC!
/// ```
#[function(xlfn, arrays, skip_empty)]
fn take(
    cx: &dyn Context,
    array: Region,
    rows: Option<i64>,
    columns: Option<i64>,
) -> Result<Operand> {
    cut(cx, array, (rows, columns), |count, len| {
        let kept = len.min(count.unsigned_abs() as usize);
        (if count < 0 { len - kept } else { 0 }, kept)
    })
}

/// All but the first rows and columns, or for negative counts the last.
///
/// ```formula
/// =DROP({1,2,3;4,5,6},1,-1)  → {4,5}
/// =DROP({1;2},2)             → #CALC!
/// ```
#[function(name = "DROP", xlfn, arrays, skip_empty)]
fn drop_edges(
    cx: &dyn Context,
    array: Region,
    rows: Option<i64>,
    columns: Option<i64>,
) -> Result<Operand> {
    cut(cx, array, (rows, columns), |count, len| {
        (count.max(0) as usize, len.saturating_sub(count.unsigned_abs() as usize))
    })
}

/// `part` gives the start and length of what a count leaves of a length.
fn cut(
    cx: &dyn Context,
    array: Region,
    counts: (Option<i64>, Option<i64>),
    part: fn(i64, usize) -> (usize, usize),
) -> Result<Operand> {
    let part = |count: Option<i64>, len| count.map_or((0, len), |count| part(count, len));
    let ((top, rows), (left, cols)) =
        (part(counts.0, array.shape().0), part(counts.1, array.shape().1));
    if rows == 0 || cols == 0 {
        return Err(CellError::Calc);
    }
    array.slice((top, left), (rows, cols)).to_operand(cx)
}

/// The rows with those numbers. Negative numbers count from the end.
///
/// ```formula
/// =CHOOSEROWS({1,2;3,4;5,6},-1,{1,1})  → {5,6;1,2;1,2}
/// =CHOOSEROWS({1;2},3)                 → #VALUE!
/// ```
#[function(xlfn, arrays)]
fn chooserows(cx: &dyn Context, array: Grid, row: Grid, more: Rest<Grid>) -> Result<Array> {
    choose(cx, Dimension::Rows, array, once(row).chain(more.iter().copied()))
}

/// The columns with those numbers. Negative numbers count from the end.
///
/// ```formula
/// =CHOOSECOLS({1,2,3;4,5,6},-3.9,3)  → {1,3;4,6}
/// =CHOOSECOLS({1,2},0)               → #VALUE!
/// ```
#[function(xlfn, arrays)]
fn choosecols(cx: &dyn Context, array: Grid, column: Grid, more: Rest<Grid>) -> Result<Array> {
    choose(cx, Dimension::Cols, array, once(column).chain(more.iter().copied()))
}

fn choose<'a>(
    cx: &dyn Context,
    dimension: Dimension,
    array: Grid,
    lists: impl Iterator<Item = Grid<'a>>,
) -> Result<Array> {
    let len = dimension.count(array.shape());
    let mut items = Vec::new();
    for list in lists {
        for number in signed_positions(cx, list, len)? {
            items.push(if number < 0 { len as i64 + number } else { number - 1 } as usize);
        }
    }
    dimension.pick(cx, &array, &items)
}

/// Reads a row or column of whole numbers, each from 1 to `len` or the negative of one.
pub(super) fn signed_positions(cx: &dyn Context, list: Grid, len: usize) -> Result<Vec<i64>> {
    Dimension::of_line(list.shape()).ok_or(CellError::Value)?;
    let read = |value: &Value| {
        let number = value.to_number(cx.calendar())? as i64;
        (1..=len as u64).contains(&number.unsigned_abs()).then_some(number).ok_or(CellError::Value)
    };
    list.values().map(read).collect()
}
