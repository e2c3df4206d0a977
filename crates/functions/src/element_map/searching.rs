//! Looking for one text in every cell of an indexed column, as `ISNUMBER(SEARCH(x,A:A))` does.

use cellwise_base::Fragment;

use super::MIN_SPARSE_ROWS;
use crate::prelude::*;
use crate::wildcard;

/// The rows that may have the text are listed up to one row in this many.
const LISTED_SHARE: usize = 8;

/// What `call` gives for each value of `column`, which is the argument at `position`, if the
/// function gives the same for a blank as for any text that lacks another argument.
pub(crate) fn search_by_index(
    cx: &dyn Context,
    function: &Function,
    args: &[Operand],
    (position, column): (usize, Grid),
    call: &mut dyn FnMut(&Value) -> Value,
) -> Option<Array> {
    let wanted = match (function.name, position, args.len()) {
        ("SEARCH" | "FIND" | "EXACT", 1, 2) | ("EXACT", 0, 2) => &args[1 - position],
        _ => return None,
    };
    if column.cols() > 1 || column.rows() < MIN_SPARSE_ROWS {
        return None;
    }
    // Beyond ASCII, the index and the functions fold case differently.
    let wanted = wanted.first(cx).ok()?.as_text().filter(|it| it.is_ascii() && !it.is_empty())?;
    let is_whole = function.name == "EXACT";
    let mut fragments = match function.name {
        "SEARCH" => wildcard::fragments(wanted),
        _ => vec![Fragment { text: wanted.into(), ..Fragment::default() }],
    };
    for fragment in &mut fragments {
        fragment.at_start = is_whole;
        fragment.at_end = is_whole;
    }

    let stored = column.distinct_column();
    let most = stored.rows() / LISTED_SHARE;
    let (index, top) = stored.index()?;
    let bottom = top + stored.rows() as u32 - 1;
    let codes = index.codes_containing(&fragments, most)?;
    let lists = codes.iter().map(|&code| index.rows(code, top, bottom));
    let lists = lists.chain([index.rows_without_text(top, bottom)]);
    let mut rows: Vec<_> = lists.flatten().map(|row| row - top).take(most + 1).collect();
    rows.sort_unstable();
    if rows.len() > most || (column.rows() > stored.rows() && rows.last() == Some(&(bottom - top)))
    {
        return None;
    }
    let results = rows.iter().map(|&row| call(stored.get(row as usize, 0)));
    let values = (!rows.is_empty()).then(|| Array::new(1, results.collect()));
    Some(
        Array::sparse(stored.shape(), call(&Value::Blank), rows, values)
            .repeated_to(column.rows(), 1),
    )
}
