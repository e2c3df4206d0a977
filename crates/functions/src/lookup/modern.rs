//! `XMATCH` and `XLOOKUP`, which order values of all types as `SORT` does.

use cellwise_base::Key;

use super::bisect;
use super::line::{Line, Prefer};
use crate::criterion::Test;
use crate::dimension::Dimension;
use crate::prelude::*;
use crate::region::Region;
use crate::text::{regextest, required_fragments};

functions![xlookup, xmatch];

/// The position of a key in a row or column.
///
/// `match_mode` is 0 for an equal value (the default), -1 for that or else the next smaller, 1 for
/// that or else the next larger, 2 for wildcards and 3 for a regular expression. `search_mode` is 1
/// from the start (the default), -1 from the end, and 2 or -2 to bisect ascending or descending
/// values.
///
/// ```formula
/// =XMATCH("2*4",{"2x4","2*4"})              → 2
/// =XMATCH("2*4",{"2x4","2*4"},2)            → 1
/// =XMATCH("^b.e$",{"bed","bee"},3)          → 2
/// =XMATCH(1,{1,2,1},0,-1)                   → 3
/// =XMATCH(3.5,{4,3,2,1,3.4,3.6},{-1,1})     → {5,6}
/// =XMATCH("k",{3,8},-1)                     → 2
/// =XMATCH(3.5,{9,4.1,3,2.1,2},-1,-2)        → 3
/// =XMATCH(4.1,{"","a",1.1,4.1},0,2)         → #N/A
/// =XMATCH(1,{1,2,3,4},0,-1.1)               → #N/A
/// =XMATCH(1,{1,2;3,4})                      → #VALUE!
/// ```
#[function(xlfn, arrays, skip_empty)]
fn xmatch(
    cx: &dyn Context,
    key: &Value,
    keys: Grid,
    #[default(0.0)] match_mode: f64,
    #[default(1.0)] search_mode: f64,
) -> Result<usize> {
    Ok(search(cx, key, keys, match_mode, search_mode)?.ok_or(CellError::NA)? + 1)
}

/// Finds a key in a row or column, and gives the matching column or row of `results`.
///
/// If `results` is a reference, so is the answer. The modes are those of `XMATCH`.
///
/// ```formula
/// A1: {"nut",4,40;"bolt",5,50}
/// =XLOOKUP("bolt",A1:A2,B1:C2)           → {5,50}
/// =XLOOKUP("pin",A1:A2,B1:B2,-1)         → -1
/// =XLOOKUP({"nut","a","b"},A1:A2,B1:B2,{7,8,9})  → {4,8,9}
/// =XLOOKUP(4.5,B1:B2,A1:A2,,1)           → "bolt"
/// =SUM(B1:XLOOKUP("bolt",A1:A2,B1:B2))   → 9
/// =XLOOKUP("nut",A1:A2,B1:B3)            → #VALUE!
/// ```
#[function(xlfn, arrays, skip_empty, lifting = WithDefault)]
fn xlookup(
    cx: &dyn Context,
    key: &Value,
    keys: Grid,
    results: Region,
    if_not_found: Option<&Operand>,
    #[default(0.0)] match_mode: f64,
    #[default(1.0)] search_mode: f64,
) -> Result<Operand> {
    key.ok()?;
    let fits = |dimension: &Dimension| {
        dimension.orient(keys.shape()) == (dimension.count(results.shape()), 1)
    };
    let dimension =
        [Dimension::Rows, Dimension::Cols].into_iter().find(fits).ok_or(CellError::Value)?;
    match search(cx, key, keys, match_mode, search_mode)? {
        Some(found) => results.item(dimension, found).to_operand(cx),
        None => if_not_found.cloned().ok_or(CellError::NA),
    }
}

#[inline]
fn search(
    cx: &dyn Context,
    value: &Value,
    keys: Grid,
    match_mode: f64,
    search_mode: f64,
) -> Result<Option<usize>> {
    let key = Key::from(value.ok()?);
    // The modes round down: -1.1 is -2.
    let [match_mode, search_mode] = [match_mode, search_mode].map(|mode| mode.floor() as i8);
    let side = match_mode.cmp(&0);
    let prefer = if search_mode > 0 { Prefer::First } else { Prefer::Last };
    let search = |line: &Line| {
        Ok(match (match_mode, search_mode.unsigned_abs()) {
            (0, 1) => line.find_passing(prefer, &Test::Is(key)),
            (-1 | 1, 1) => line.find_nearest(prefer, key, side),
            (2, 1) => line.find_passing(prefer, &Test::exactly(key)),
            (3, 1) => {
                let pattern = value.to_text()?;
                let is_match = |text| regextest(cx, text, &pattern, 0.0);
                is_match("")?;
                line.find_containing(prefer, &required_fragments(&pattern), |value| {
                    value.as_text().is_some_and(|text| is_match(text) == Ok(true))
                })
            }
            (-1..=1, 2) => bisect::neighbour(line, key, side, search_mode > 0, cx.calendar()),
            _ => return Err(CellError::Value),
        })
    };
    Line::search(cx, keys, search).ok_or(CellError::Value)?
}
