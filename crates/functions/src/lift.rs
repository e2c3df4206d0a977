//! Applying an operation on single values to whole arrays.

use cellwise_base::{Array, CellError, Grid, Value};

use crate::element_map::search_by_index;
use crate::function::Lifting;
use crate::{Context, ElementMap, Function, Operand, Returns};

/// The position of the argument that [`Lifting::WithDefault`] speaks of.
const DEFAULT: usize = 3;

/// The array of `value_at` over the shape that `grids` broadcast to.
///
/// `value_at` must depend only on what [`Grid::broadcast`] gives at that position, since it is not
/// called where all the grids merely repeat.
#[inline]
pub fn elementwise(
    cx: &dyn Context,
    grids: &[Grid],
    value_at: impl FnMut(usize, usize) -> Value,
) -> Result<Array, CellError> {
    let ((rows, cols), (stored_rows, stored_cols)) = shapes(grids);
    cx.check_count((rows, cols))?;
    Ok(cx.array(stored_rows, stored_cols, value_at)?.repeated_to(rows, cols))
}

/// Converts each value of an array, but only the first cell of a range, as `N` and `T` do.
pub(crate) fn each_or_first(
    cx: &dyn Context,
    operand: &Operand,
    convert: impl Fn(&Value) -> Value,
) -> Result<Operand, CellError> {
    let Operand::Array(_) = operand else { return Ok(convert(operand.first(cx)?).into()) };
    let grid = operand.grid(cx)?;
    Ok(Operand::Array(elementwise(cx, &[grid], |row, col| convert(grid.get(row, col)))?.into()))
}

/// The shape that grids broadcast to, and the part of it past which they only repeat.
pub(crate) fn shapes(grids: &[Grid]) -> ((usize, usize), (usize, usize)) {
    let rows = grids.iter().map(Grid::rows).max().unwrap_or(1);
    let cols = grids.iter().map(Grid::cols).max().unwrap_or(1);
    // A grid that ends early differs once more, at its first #N/A.
    let needed = |len, distinct, full| if len == 1 || len == full { distinct } else { len + 1 };
    let mut stored_rows = 1;
    let mut stored_cols = 1;
    for grid in grids {
        let (distinct_rows, distinct_cols) = grid.distinct_shape();
        stored_rows = stored_rows.max(needed(grid.rows(), distinct_rows, rows));
        stored_cols = stored_cols.max(needed(grid.cols(), distinct_cols, cols));
    }
    ((rows, cols), (stored_rows, stored_cols))
}

pub(crate) fn call_for_each(
    function: &Function,
    cx: &dyn Context,
    args: &[Operand],
) -> Result<Operand, CellError> {
    let mut lifted: Vec<_> = (0..args.len()).filter(|&at| function.lifts(at, &args[at])).collect();
    match function.lifting {
        Lifting::KeyAlone if lifted.first() == Some(&0) => lifted.truncate(1),
        Lifting::WithDefault if args.get(DEFAULT).is_some_and(Operand::is_plural) => {
            let has_many_keys = args[0].is_plural() && args[0].grid(cx)?.size() > 1;
            lifted.extend(has_many_keys.then_some(DEFAULT));
        }
        _ => {}
    }
    let grids = lifted.iter().map(|&at| args[at].grid(cx)).collect::<Result<Vec<_>, _>>()?;
    let mut one = args.to_vec();
    if let (&[at], &[grid]) = (&lifted[..], &grids[..])
        && !function.volatile
        && !matches!(function.lifting, Lifting::FirstOnly | Lifting::Refused)
        && !matches!(&args[at], Operand::Array(array) if array.has_references())
        && cx.caches().is_some()
        && let Some(map) = ElementMap::new([grid]).map(ElementMap::costly)
    {
        let mut call = |[value]: [&Value; 1]| {
            one[at] = Operand::Value(value.clone());
            first_value(cx, function.call_once(cx, &one))
        };
        let call_one = &mut |value: &Value| call([value]);
        let shortcut = match grid.curve() {
            Some(curve) if function.name == "ABS" => curve.absolute(call_one),
            _ => search_by_index(cx, function, args, (at, grid), call_one),
        };
        if let Some(array) = shortcut {
            return Ok(Operand::array(array));
        }
        return Ok(Operand::array(match function.result {
            Returns::Bool => map.truths(|value| call(value).to_bool()),
            _ => map.values(call),
        }));
    }
    let mut call_at = |row, col| {
        for (&at, grid) in lifted.iter().zip(&grids) {
            one[at] = element(&args[at], grid, row, col);
        }
        function.call_once(cx, &one)
    };
    // `INDEX(A:A,ROW())` is still a reference, though `ROW()` is an array of one.
    if grids.iter().all(|grid| grid.size() == 1) {
        return match call_at(0, 0) {
            // An array cannot hold an array: `SEQUENCE({3})` is 1.
            Operand::Array(array) => Ok(array.get(0, 0).clone().into()),
            other => Ok(other),
        };
    }
    let mut references = Vec::new();
    let array = elementwise(cx, &grids, |row, col| {
        let result = match (function.lifting, call_at(row, col)) {
            (Lifting::Refused, _) => CellError::Value.into(),
            (
                Lifting::FirstOnly,
                Operand::Array(_) | Operand::Value(Value::Error(CellError::Calc)),
            ) if (row, col) != (0, 0) => 0.0.into(),
            (_, result) => result,
        };
        references.extend(function.makes_references().then(|| result.areas().first().copied()));
        first_value(cx, result)
    })?;
    Ok(Operand::array(array.with_references(references)))
}

#[inline]
fn first_value(cx: &dyn Context, result: Operand) -> Value {
    match result {
        Operand::Value(value) => value,
        _ => result.first(cx).cloned().into(),
    }
}

/// What one call is given of an argument, whose values are `grid`.
#[inline]
fn element(arg: &Operand, grid: &Grid, row: usize, col: usize) -> Operand {
    let reaches = |position, len| position < len || len == 1;
    if let Operand::Array(array) = arg
        && let Some(area) = array.reference(row, col)
        && reaches(row, grid.rows())
        && reaches(col, grid.cols())
    {
        return Operand::Area(area);
    }
    Operand::Value(grid.broadcast(row, col).clone())
}
