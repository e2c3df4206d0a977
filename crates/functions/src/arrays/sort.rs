//! Sorting. It is stable, and blanks come last in either direction.

use cellwise_base::compare::order_in;
use cellwise_base::{Calendar, Key};

use super::select::{axis_of_keys, signed_positions};
use crate::convert::Input;
use crate::dimension::Dimension;
use crate::prelude::*;

functions![sort, sortby];

/// Sorts the rows, or the columns, by one or more of their own values.
///
/// `order` is 1 for ascending and -1 for descending. Numbers come before text, then logicals, then
/// errors.
///
/// ```formula
/// =SORT({"b";TRUE;2;#N/A;"A"})             → {2;"A";"b";TRUE;#N/A}
/// =SORT({1,3;2,2;3,1},2)                   → {3,1;2,2;1,3}
/// =SORT({1,1;1,2;0,5},{1,2},{1,-1})        → {0,5;1,2;1,1}
/// =SORT({1,3,2},1,-1,TRUE)                 → {3,2,1}
/// =SORT({-1;"a";0;-2.5;TRUE;3},1,-1)       → {TRUE;"a";3;0;-1;-2.5}
/// =SORT({1;2},2)                           → #VALUE!
/// ```
#[function(xlws, arrays, skip_empty)]
fn sort(
    cx: &dyn Context,
    array: Grid,
    index: Option<Grid>,
    order: Option<Grid>,
    #[default(false)] by_column: bool,
) -> Result<Array> {
    let dimension = Dimension::by_column(by_column);
    let (items, width) = dimension.orient(array.shape());
    let read =
        |list: Option<Grid>, len| list.map_or(Ok(vec![1]), |it| signed_positions(cx, it, len));
    let places = read(index, width)?;
    let orders = read(order, 1)?;
    if places.iter().any(|&place| place < 0) || ![1, places.len()].contains(&orders.len()) {
        return Err(CellError::Value);
    }
    let keys = places.iter().zip(orders.iter().cycle()).map(|(&place, &order)| {
        let ((row, col), (rows, cols)) =
            (dimension.orient((0, place as usize - 1)), dimension.orient((items, 1)));
        (array.slice(row, col, rows, cols), order < 0)
    });
    sort_items(cx, dimension, array, &keys.collect::<Vec<_>>())
}

/// Sorts the rows, or the columns, by other arrays. Each may be followed by its order, 1 or -1.
///
/// ```formula
/// =SORTBY({"a";"b";"c"},{2;3;1})                  → {"c";"a";"b"}
/// =SORTBY({1,2,3;4,5,6},{3,2,2},1,{5,1,4},-1)     → {3,2,1;6,5,4}
/// =SORTBY({1;2},{1;2;3})                          → #VALUE!
/// ```
#[function(xlfn, arrays)]
fn sortby(cx: &dyn Context, array: Grid, by: Grid, more: Rest<&Operand>) -> Result<Array> {
    let dimension = axis_of_keys(array, by)?;
    let mut keys = vec![(by, false)];
    let mut more = more.iter();
    while let Some(order) = more.next() {
        if order.is_plural() && order.grid(cx)?.size() > 1 {
            cx.estimate("SORTBY with an array as an order");
        }
        let order = if let Operand::Omitted = order { 1 } else { i64::from_operand(cx, order)? };
        let last = keys.len() - 1;
        keys[last].1 = order < 0;
        let next = more.next().map(|by| Grid::from_operand(cx, by)).transpose()?;
        if order.abs() != 1 || next.is_some_and(|by| axis_of_keys(array, by) != Ok(dimension)) {
            return Err(CellError::Value);
        }
        keys.extend(next.map(|by| (by, false)));
    }
    sort_items(cx, dimension, array, &keys)
}

/// Each of `keys` is a line of values, and whether it descends.
fn sort_items(
    cx: &dyn Context,
    dimension: Dimension,
    array: Grid,
    keys: &[(Grid, bool)],
) -> Result<Array> {
    let grids = keys.iter().map(|(grid, _)| grid).chain([&array]);
    let distinct = grids.map(|grid| dimension.count(grid.distinct_shape())).max().unwrap_or(1);
    cx.check_size(distinct, keys.len())?;
    let mut items: Vec<_> = (0..distinct).collect();
    for (grid, descending) in keys.iter().rev() {
        sort_by_key(
            &mut items,
            |item| dimension.get(grid, item, 0).into(),
            *descending,
            cx.calendar(),
        );
    }
    // The last item stands for those that repeat it, such as the empty rows of `A:A`. They follow it.
    let last = distinct - 1;
    let repeats = dimension.count(array.shape()) - distinct;
    let end_of_repeats = items.iter().position(|&item| item == last).map_or(distinct, |at| at + 1);
    if repeats > 0 && end_of_repeats < distinct {
        if array.cols() == 1 && dimension == Dimension::Rows {
            let row_of = |at| (if at < end_of_repeats { at } else { at + repeats }) as u32;
            let rows = (0..distinct).map(row_of).collect();
            let values = Some(dimension.pick(cx, &array, &items)?);
            return Ok(Array::sparse(array.shape(), array.get(last, 0).clone(), rows, values));
        }
        cx.check_size(distinct + repeats, 1)?;
        items.splice(end_of_repeats..end_of_repeats, std::iter::repeat_n(last, repeats));
    }
    Ok(dimension.pick(cx, &array, &items)?.repeated_to(array.rows(), array.cols()))
}

/// Sorts stably.
pub(super) fn sort_by_key<'a>(
    items: &mut [usize],
    key: impl Fn(usize) -> Key<'a>,
    descending: bool,
    calendar: Calendar,
) {
    let mut numbers = Vec::new();
    let mut others = Vec::new();
    let mut blanks = Vec::new();
    for (place, &item) in items.iter().enumerate() {
        match key(item) {
            Key::Number(number) => {
                numbers.push((rank(if descending { -number } else { number }), place))
            }
            Key::Blank => blanks.push(item),
            other => others.push((other, item)),
        }
    }
    numbers.sort_unstable_by_key(|&(rank, place)| u128::from(rank) << 64 | place as u128);
    let order = |a, b| order_in(a, b, calendar);
    others.sort_by(|&(a, _), &(b, _)| if descending { order(b, a) } else { order(a, b) });
    let numbers = numbers.into_iter().map(|(_, place)| items[place]).collect();
    let others = others.into_iter().map(|(_, item)| item).collect();
    let parts = if descending { [others, numbers, blanks] } else { [numbers, others, blanks] };
    items.copy_from_slice(&parts.concat());
}

/// Whole numbers in the same order as doubles, and much quicker to sort.
fn rank(number: f64) -> u64 {
    // Adding zero turns -0 into 0.
    let bits = (number + 0.0).to_bits();
    if number < 0.0 { !bits } else { bits | 1 << 63 }
}

#[cfg(test)]
mod tests {
    use cellwise_base::{DateSystem, Locale};
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(128))]

        #[test]
        fn sorting_is_stable_and_in_the_order_of_keys(
            values in prop::collection::vec(testing::value(), 0..60),
            descending in any::<bool>(),
        ) {
            let key = |item: usize| Key::from(&values[item]);
            let mut sorted: Vec<_> = (0..values.len()).rev().collect();
            let mut expected = sorted.clone();
            let calendar = Calendar::new(DateSystem::default(), 0, Locale::EN_US);
            sort_by_key(&mut sorted, key, descending, calendar);
            expected.sort_by(|&a, &b| if descending { key(b).cmp(&key(a)) } else { key(a).cmp(&key(b)) });
            expected.sort_by_key(|&item| values[item].is_blank());
            prop_assert_eq!(sorted, expected);
        }
    }
}
