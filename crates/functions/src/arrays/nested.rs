//! Arrays that hold functions, such as `HSTACK(SUM,MAX)` or what `MAP` gives for a `LAMBDA` that
//! returns one.
//!
//! A value cannot be a function, so such an array is a [`Lambda`] that cannot be called. To
//! rearrange it, a function is given the positions of its items, which are then looked up.

use crate::Class;
use crate::convert::Input;
use crate::prelude::*;
use crate::region::Region;

/// The functions that only pick and move the items of their first argument, or count them.
const REARRANGE: [&str; 14] = [
    "CHOOSECOLS",
    "CHOOSEROWS",
    "COLUMNS",
    "DROP",
    "FILTER",
    "INDEX",
    "ROWS",
    "SORTBY",
    "TAKE",
    "TOCOL",
    "TOROW",
    "TRANSPOSE",
    "WRAPCOLS",
    "WRAPROWS",
];

/// The body of such an array.
pub(crate) struct Nested {
    /// 0, 1, 2 and so on, in the array's shape.
    pub(crate) positions: Array,
    /// Functions and single values, row by row.
    pub(crate) items: Vec<Operand>,
}

/// The array of some items, which is an ordinary one if none is a function.
pub(super) fn from_items(
    cx: &dyn Context,
    cols: usize,
    mut items: Vec<Operand>,
) -> Result<Operand> {
    if !items.iter().any(is_function) {
        let values: Result<_> = items.iter().map(|item| item.first(cx).cloned()).collect();
        return Ok(Operand::array(Array::new(cols, values?)));
    }
    if items.len() == 1 {
        return Ok(items.remove(0));
    }
    let body = Box::new(Nested { positions: positions(0, items.len(), cols), items });
    Ok(Operand::Lambda(Lambda { required: usize::MAX, builtin: None, body }.into()))
}

pub(super) fn is_function(operand: &Operand) -> bool {
    matches!(operand, Operand::Lambda(_))
}

fn positions(first: usize, count: usize, cols: usize) -> Array {
    Array::new(cols, (first..first + count).map(|at| Value::Number(at as f64)).collect())
}

/// An argument whose elements may be functions.
#[derive(Clone, Copy)]
pub(super) struct Elements<'a> {
    /// The values, or the positions of the items if there are any.
    pub(super) region: Region<'a>,
    items: &'a [Operand],
}

impl<'a> Input<'a> for Elements<'a> {
    const CLASS: Class = Class::Range;
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        static FIRST: Value = Value::Number(0.0);
        let Operand::Lambda(lambda) = operand else {
            return Ok(Self { region: Region::from_operand(cx, operand)?, items: &[] });
        };
        Ok(match lambda.body.downcast_ref() {
            Some(Nested { positions, items }) => {
                Self { region: Region::Values(positions.into()), items }
            }
            None => Self {
                region: Region::Values((&FIRST).into()),
                items: std::slice::from_ref(operand),
            },
        })
    }
}

impl Elements<'_> {
    /// One element. That of a range is a reference.
    #[inline]
    pub(super) fn get(self, position: (usize, usize)) -> Operand {
        match self.region.cell(position) {
            Region::Area(cell) => Operand::Area(cell),
            Region::Values(value) if self.items.is_empty() => value.get(0, 0).clone().into(),
            Region::Values(position) => item_at(self.items, position.get(0, 0)),
        }
    }

    /// The elements in a part of [`Self::region`].
    #[inline]
    pub(super) fn part(self, cx: &dyn Context, part: Region) -> Result<Operand> {
        let part = part.to_operand(cx)?;
        if self.items.is_empty() { Ok(part) } else { look_up(cx, &part, self.items) }
    }
}

/// Adds an argument's elements to `items`, and gives their positions there.
pub(super) fn number(cx: &dyn Context, arg: &Operand, items: &mut Vec<Operand>) -> Result<Operand> {
    let first = items.len();
    let cols = if is_function(arg) {
        let elements = Elements::from_operand(cx, arg)?;
        items.extend_from_slice(elements.items);
        elements.region.shape().1
    } else {
        let grid = arg.grid(cx)?;
        cx.check_size(grid.rows(), grid.cols())?;
        items.extend(grid.values().cloned().map(Operand::Value));
        grid.cols()
    };
    Ok(Operand::array(positions(first, items.len() - first, cols)))
}

/// The items at some positions.
pub(super) fn look_up(cx: &dyn Context, positions: &Operand, items: &[Operand]) -> Result<Operand> {
    if let Operand::Value(position) = positions {
        return Ok(item_at(items, position));
    }
    let grid = positions.grid(cx)?;
    cx.check_size(grid.rows(), grid.cols())?;
    from_items(cx, grid.cols(), grid.values().map(|position| item_at(items, position)).collect())
}

/// What is no position, such as the `#N/A` that pads a short row, stays as it is.
fn item_at(items: &[Operand], position: &Value) -> Operand {
    let item = position.as_number().and_then(|position| items.get(position as usize));
    item.cloned().unwrap_or_else(|| position.clone().into())
}

/// Calls a function that has refused its arguments once more, if it can rearrange the first.
#[cold]
pub(crate) fn retry(function: &Function, cx: &dyn Context, args: &[Operand]) -> Result<Operand> {
    // A number given as padding or as a default would be taken for a position.
    let has_filler = args.len() > 2 && matches!(function.name, "FILTER" | "WRAPCOLS" | "WRAPROWS");
    if !REARRANGE.contains(&function.name) || has_filler {
        return Err(CellError::Value);
    }
    let mut items = Vec::new();
    let mut args = args.to_vec();
    args[0] = number(cx, &args[0], &mut items)?;
    let result = function.call_once(cx, &args);
    if function.result == crate::Returns::Number {
        Ok(result)
    } else {
        look_up(cx, &result, &items)
    }
}
