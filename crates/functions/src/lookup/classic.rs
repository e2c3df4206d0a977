//! `MATCH` and the lookups that search as it does: only among values of the key's own type.

use std::cmp::Ordering;

use cellwise_base::Key;
use cellwise_base::number::whole;

use super::bisect;
use super::line::{Line, Prefer};
use crate::convert::Input;
use crate::criterion::{Test, check_length};
use crate::dimension::Dimension;
use crate::prelude::*;
use crate::region::Region;

functions![hlookup, lookup, match_position, vlookup];

/// The position of a key in a row or column.
///
/// With `mode` 0 it finds the first equal value, and text may have wildcards. With 1, the default,
/// it finds the last value up to the key in ascending values; with -1 the last value down to the
/// key in descending ones. Values of another type never match.
///
/// ```formula
/// =MATCH("b*",{"ant","Bee","bug"},0)   → 2
/// =MATCH(13,{"13",1},0)                → #N/A
/// =MATCH(2,{1,2,2,3})                  → 3
/// =MATCH(3,{"a",2.1,"c",4.1})          → 2
/// =MATCH(4,{4.1,3.1,2.1,1.1})          → 4
/// =MATCH(3,{4.1,3.1,2.1,1.1},-1)       → 2
/// =MATCH(1.1,{-1.1,2.1,3.1,4.1},-1)    → #N/A
/// =MATCH(1,{1,2;3,4},0)                → #N/A
/// =MATCH("b","b",0)                    → #VALUE!
/// ```
#[function(name = "MATCH")]
fn match_position(
    cx: &dyn Context,
    key: &Value,
    keys: &Operand,
    #[default(1.0)] mode: f64,
) -> Result<usize> {
    key.ok()?;
    refuse_single_value(cx, keys)?;
    Ok(search(cx, key, keys.grid(cx)?, mode.partial_cmp(&0.0).unwrap_or(Ordering::Equal))? + 1)
}

/// Finds a key in the first column of a table, and gives the value in another column of that row.
///
/// Unless `sorted` is `FALSE` it assumes ascending keys, and takes the last that is not too large.
///
/// ```formula
/// A1: {"from","band";10,"w";20,"x"}
/// =VLOOKUP(15,A:B,2)               → "w"
/// =VLOOKUP(15,A:B,2,FALSE)         → #N/A
/// =VLOOKUP("F*",A1:B3,2,)          → "band"
/// =VLOOKUP(10,A1:B3,{1,2},0)       → {10,"w"}
/// =VLOOKUP({10;20},A1:B3,{2,1},0)  → {"w";"x"}
/// =VLOOKUP(10,A1:B3,3,0)           → #REF!
/// =VLOOKUP(10,A1:B3,1.9999999)     → "w"
/// =VLOOKUP(2,2,1,0)                → #N/A
/// =VLOOKUP(10,A1:B3,0,0)           → #VALUE!
/// ```
#[function(lifting = KeyAlone)]
fn vlookup(
    cx: &dyn Context,
    key: &Value,
    table: &Operand,
    column: f64,
    #[default(true)] sorted: bool,
) -> Result<Value> {
    look_up(cx, key, table, Dimension::Cols, column, sorted)
}

/// Finds a key in the first row of a table, and gives the value in another row of that column.
///
/// It searches as `VLOOKUP` does.
///
/// ```formula
/// =HLOOKUP(3,{-1.1,2.1,3.1;5,6,7},2)    → 6
/// =HLOOKUP(3,{-1.1,2.1,3.1;5,6,7},2,0)  → #N/A
/// ```
#[function(lifting = KeyAlone)]
fn hlookup(
    cx: &dyn Context,
    key: &Value,
    table: &Operand,
    row: f64,
    #[default(true)] sorted: bool,
) -> Result<Value> {
    look_up(cx, key, table, Dimension::Rows, row, sorted)
}

/// Finds the last of ascending keys that is not too large, and gives the result in that position.
///
/// Without `results`, it searches the first column of a table and answers from the last; or the
/// first and last rows, if the table is wider than it is tall.
///
/// ```formula
/// =LOOKUP(3,{1,2,4},{"a";"b";"c"})    → "b"
/// =LOOKUP(3,{1,"a";2,"b";4,"c"})      → "b"
/// =LOOKUP(2,1/{1,0,1,0},{5,6,7,8})    → 7
/// =LOOKUP("b",{"b",4.1,"a",1.1})      → "a"
/// =LOOKUP(0,{1,2,4})                  → #N/A
/// ```
#[function(arrays)]
fn lookup(cx: &dyn Context, key: &Value, keys: Region, results: Option<Region>) -> Result<Value> {
    let (rows, cols) = keys.shape();
    let lines = Dimension::by_column(rows >= cols);
    let found = search(cx, key, keys.item(lines, 0).read(cx)?, Ordering::Greater)?;
    let results = results.unwrap_or_else(|| keys.item(lines, lines.count((rows, cols)) - 1));
    let dimension = match results.shape() {
        (1, 1) => Dimension::Cols,
        shape => Dimension::of_line(shape).ok_or(CellError::NA)?,
    };
    match results {
        _ if found < dimension.count(results.shape()) => {
            results.value(cx, dimension.orient((found, 0)))
        }
        // A range that is too short is read on past its end.
        Region::Area(area) => {
            let (rows, cols) = dimension.orient((found + 1, 1));
            let extended = Area::sized(area.corner(), rows, cols).ok_or(CellError::NA)?;
            Region::Area(extended).value(cx, dimension.orient((found, 0)))
        }
        Region::Values(_) => Err(CellError::NA),
    }
}

/// A value that is neither in a cell nor in an array is never searched.
#[inline]
fn refuse_single_value(cx: &dyn Context, keys: &Operand) -> Result<()> {
    match keys {
        Operand::Value(value) => value.to_number(cx.calendar()).and(Err(CellError::NA)),
        _ => Ok(()),
    }
}

/// Searches the first of a table's `lines`, and answers from the one numbered `wanted`.
#[inline]
fn look_up(
    cx: &dyn Context,
    key: &Value,
    table: &Operand,
    lines: Dimension,
    wanted: f64,
    sorted: bool,
) -> Result<Value> {
    key.ok()?;
    refuse_single_value(cx, table)?;
    let table = Region::from_operand(cx, table)?;
    let mode = if sorted { Ordering::Greater } else { Ordering::Equal };
    let found = search(cx, key, table.item(lines, 0).read(cx)?, mode)?;
    let wanted = usize::try_from(whole(wanted).saturating_sub(1)).map_err(|_| CellError::Value)?;
    if wanted >= lines.count(table.shape()) {
        return Err(CellError::Ref);
    }
    table.value(cx, lines.orient((wanted, found)))
}

/// The position of a key, counted from 0. `mode` is the sign of that of `MATCH`.
#[inline]
fn search(cx: &dyn Context, key: &Value, keys: Grid, mode: Ordering) -> Result<usize> {
    check_length(key.ok()?)?;
    let key = if key.is_blank() { Key::Number(0.0) } else { key.into() };
    let found = Line::search(cx, keys, |line| match mode {
        Ordering::Equal => line.find_passing(Prefer::First, &Test::exactly(key)),
        Ordering::Greater => bisect::last_up_to(line, key, cx.calendar()),
        Ordering::Less => bisect::last_down_to(line, key),
    });
    found.flatten().ok_or(CellError::NA)
}
