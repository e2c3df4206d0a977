//! Calling a function for each value, row or column. A part of a range is passed as a reference.

use std::iter::once;

use super::nested::{self, Elements};
use crate::convert::Input;
use crate::dimension::Dimension;
use crate::prelude::*;

functions![bycol, byrow, makearray, map, reduce, scan];

/// Calls a function, which is the last argument, on the values at each position of the arrays.
///
/// ```formula
/// =MAP({1,2;3,4},LAMBDA(x,x^2))        → {1,4;9,16}
/// =MAP({1,2},{10,20},LAMBDA(x,y,x+y))  → {11,22}
/// =MAP({1,2},LAMBDA(x,{1,2}))          → #CALC!
/// =MAP({1,2},LAMBDA(x,y,x+y))          → #VALUE!
/// =MAP(MAP({1,2},LAMBDA(x,LAMBDA(y,x*y))),LAMBDA(f,f(10)))  → {10,20}
/// ```
#[function(xlfn, arrays)]
fn map(cx: &dyn Context, array: &Operand, more: Rest<&Operand>) -> Result<Operand> {
    let (function, more) = more.split_last().ok_or(CellError::Value)?;
    let function = <&Lambda>::from_operand(cx, function)?;
    let arrays =
        once(&array).chain(more).map(|array| settled(cx, Elements::from_operand(cx, array)?));
    let arrays = arrays.collect::<Result<Vec<_>>>()?;
    let shapes = arrays.iter().map(|array| array.region.shape());
    let shape = shapes.fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let mut args = vec![Operand::Omitted; arrays.len()];
    let distinct = distinct_rows(cx, &arrays, shape.0)?;
    tabulate(cx, function, arrays.len(), shape, distinct, |(row, col), call| {
        for (arg, array) in args.iter_mut().zip(&arrays) {
            *arg = match array.region.shape() {
                (rows, cols) if row < rows && col < cols => array.get((row, col)),
                _ => CellError::NA.into(),
            };
        }
        call(&args)
    })
}

/// Calls a function on each row, and gives the column of its results.
///
/// ```formula
/// =BYROW({1,2,3;4,5,6},LAMBDA(x,MAX(x)))  → {3;6}
/// ```
#[function(xlfn, arrays)]
fn byrow(cx: &dyn Context, array: Elements, function: &Lambda) -> Result<Operand> {
    by_item(cx, Dimension::Rows, array, function)
}

/// Calls a function on each column, and gives the row of its results.
///
/// ```formula
/// =BYCOL({1,2,3;4,5,6},_xleta.SUM)  → {5,7,9}
/// ```
#[function(xlfn, arrays)]
fn bycol(cx: &dyn Context, array: Elements, function: &Lambda) -> Result<Operand> {
    by_item(cx, Dimension::Cols, array, function)
}

/// An array of what a function gives for each row and column number.
///
/// ```formula
/// =MAKEARRAY(2,3,LAMBDA(x,y,x*y))  → {1,2,3;2,4,6}
/// =MAKEARRAY(2.3,1,LAMBDA(x,y,x))  → #VALUE!
/// =MAKEARRAY(0,3,LAMBDA(x,y,x*y))  → #VALUE!
/// ```
#[function(xlfn)]
fn makearray(cx: &dyn Context, rows: f64, columns: f64, function: &Lambda) -> Result<Operand> {
    if [rows, columns].iter().any(|&count| count < 1.0 || count.fract() != 0.0) {
        return Err(CellError::Value);
    }
    let shape = (rows as usize, columns as usize);
    tabulate(cx, function, 2, shape, shape.0, |(row, col), call| {
        call(&[row, col].map(|index| (index as f64 + 1.0).into()))
    })
}

/// Folds the values into one result, calling a function on the result so far and the next value.
///
/// If `initial` is left empty, the first value takes its place.
///
/// ```formula
/// =REDUCE(0,{1,2,3},LAMBDA(a,b,a+b^2))      → 14
/// =REDUCE(,{2,3,4},LAMBDA(a,b,a*b))         → 24
/// =REDUCE(0,{1,2},LAMBDA(a,b,HSTACK(a,b)))  → {0,1,2}
/// ```
#[function(xlfn, arrays)]
fn reduce(
    cx: &dyn Context,
    initial: &Operand,
    array: Elements,
    function: &Lambda,
) -> Result<Operand> {
    let (rows, cols) = settled(cx, array)?.region.shape();
    check_arity(function, 2)?;
    cx.check_size(rows, cols)?;
    let next = |so_far, position| advance(cx, function, so_far, array, position);
    Ok(positions((rows, cols)).fold(initial.clone(), next))
}

/// The array of the results that `REDUCE` passes through.
///
/// ```formula
/// =SCAN(0,{1,2;3,4},LAMBDA(a,b,a+b))  → {1,3;6,10}
/// ```
#[function(xlfn, arrays)]
fn scan(
    cx: &dyn Context,
    initial: &Operand,
    array: Elements,
    function: &Lambda,
) -> Result<Operand> {
    let mut so_far = initial.clone();
    let shape = settled(cx, array)?.region.shape();
    tabulate(cx, function, 2, shape, shape.0, |position, _| {
        so_far = advance(cx, function, so_far.clone(), array, position);
        so_far.clone()
    })
}

fn advance(
    cx: &dyn Context,
    function: &Lambda,
    so_far: Operand,
    array: Elements,
    position: (usize, usize),
) -> Operand {
    match (so_far, array.get(position)) {
        (Operand::Omitted, first) if position == (0, 0) => first,
        (so_far, next) => cx.call(function, &[so_far, next]),
    }
}

fn by_item(
    cx: &dyn Context,
    dimension: Dimension,
    array: Elements,
    function: &Lambda,
) -> Result<Operand> {
    let shape = dimension.orient((dimension.count(settled(cx, array)?.region.shape()), 1));
    let distinct =
        if dimension == Dimension::Rows { distinct_rows(cx, &[array], shape.0)? } else { 1 };
    tabulate(cx, function, 1, shape, distinct, |position, call| {
        let item = array.part(cx, array.region.item(dimension, dimension.count(position)));
        call(&[item.unwrap_or_else(Operand::from)])
    })
}

/// Waits for all of a range at once, or the formula would start again for each of its cells.
fn settled<'a>(cx: &dyn Context, array: Elements<'a>) -> Result<Elements<'a>> {
    array.region.read(cx).map(|_| array)
}

/// The rows and columns of a shape, row by row.
fn positions((rows, cols): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn check_arity(function: &Lambda, given: usize) -> Result<()> {
    if function.required <= given { Ok(()) } else { Err(CellError::Value) }
}

/// The rows past which some arrays only repeat, and so does the `#N/A` after a short one.
fn distinct_rows(cx: &dyn Context, arrays: &[Elements], rows: usize) -> Result<usize> {
    arrays.iter().try_fold(1, |most, array| {
        let grid = array.region.read(cx)?;
        Ok(most.max(if grid.rows() < rows { grid.rows() + 1 } else { grid.distinct_shape().0 }))
    })
}

/// Calls the function with some arguments.
type Call<'a> = &'a mut dyn FnMut(&[Operand]) -> Operand;

/// The array of the results of calls, each of which passes `given` arguments to `function`.
///
/// Past the `distinct` rows the arguments only repeat. So do the results, if the function looks at
/// nothing but their values: that is why `MAP(A:A,…)` costs the used rows.
fn tabulate(
    cx: &dyn Context,
    function: &Lambda,
    given: usize,
    (rows, cols): (usize, usize),
    distinct: usize,
    mut result_at: impl FnMut((usize, usize), Call) -> Operand,
) -> Result<Operand> {
    check_arity(function, given)?;
    let mut values = Vec::with_capacity(cx.check_size(distinct, cols)?);
    let mut functions = Vec::new();
    for row in 0..rows {
        let may_repeat = row + 1 == distinct && distinct < rows;
        let mut repeats = may_repeat;
        let mut call = |args: &[Operand]| {
            if !may_repeat {
                return cx.call(function, args);
            }
            let (result, is_by_value) = cx.call_by_value(function, args);
            repeats &= is_by_value;
            result
        };
        for col in 0..cols {
            match result_at((row, col), &mut call) {
                Operand::Lambda(function) if !function.body.is::<nested::Nested>() => {
                    functions.push((values.len(), function));
                    values.push(Value::Blank);
                }
                result => values.push(single(cx, result)?),
            }
        }
        if repeats && functions.is_empty() {
            break;
        }
        if may_repeat {
            cx.check_size(rows, cols)?;
        }
    }
    if functions.is_empty() {
        return Ok(Operand::array(Array::new(cols, values).repeated_to(rows, cols)));
    }
    let mut items: Vec<_> = values.into_iter().map(Operand::Value).collect();
    for (position, function) in functions {
        items[position] = Operand::Lambda(function);
    }
    nested::from_items(cx, cols, items)
}

/// The one value of a result. An array cannot hold arrays.
#[inline]
pub(super) fn single(cx: &dyn Context, result: Operand) -> Result<Value> {
    match result {
        Operand::Value(value) => Ok(value),
        Operand::Lambda(_) => Err(CellError::Calc),
        _ => match result.grid(cx)? {
            grid if grid.size() == 1 => Ok(grid.get(0, 0).clone()),
            _ => Err(CellError::Calc),
        },
    }
}
