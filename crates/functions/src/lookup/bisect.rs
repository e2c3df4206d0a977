//! Searching a line that is meant to be sorted.
//!
//! Each search probes the cells that Excel probes, so that it gives Excel's answer even when the
//! line is not sorted: `LOOKUP(2,1/(A1:A9=x))` relies on that.

use std::cmp::Ordering;
use std::ops::Bound::{Included, Unbounded};

use cellwise_base::compare::order_in;
use cellwise_base::{Calendar, Key};

use super::line::{Line, Prefer};

/// The last value up to `key` in ascending values, as `VLOOKUP` finds it. Values of other types are
/// passed over.
pub(super) fn last_up_to(line: &Line, key: Key, calendar: Calendar) -> Option<usize> {
    let mut low = 0;
    let mut end = line.len();
    let mut best = None;
    while low < end {
        let middle = (low + end - 1) / 2;
        let probe = Some(middle)
            .filter(|&middle| Key::from(line.get(middle)).kind() == key.kind())
            .or_else(|| line.scan_like(middle + 1..end, key, Unbounded));
        match probe.map(|probe| (probe, order_in(line.get(probe).into(), key, calendar))) {
            None | Some((_, Ordering::Greater)) => end = middle,
            Some((probe, Ordering::Less)) => (low, best) = (probe + 1, Some(probe)),
            Some((probe, Ordering::Equal)) => {
                let differs = line.scan(probe + 1..end, |value| key != value.into());
                return Some(differs.unwrap_or(end) - 1);
            }
        }
    }
    best
}

/// The last value down to `key` in descending values, as `MATCH` finds it: by walking until it
/// meets the key or a smaller value.
pub(super) fn last_down_to(line: &Line, key: Key) -> Option<usize> {
    let comparable = |found: Key| found.kind() == key.kind();
    let stop = line.scan_like(0..line.len(), key, Included(key));
    match stop {
        Some(stop) if key == line.get(stop).into() => Some(stop),
        Some(stop) => (0..stop).rfind(|&position| comparable(line.get(position).into())),
        None => line.find(Prefer::Last, |value| comparable(value.into())),
    }
}

/// The key, or else its neighbour on one `side`, as `XMATCH` finds it. All types are compared.
/// Of equal keys it gives the first in ascending values and the last in descending ones.
pub(super) fn neighbour(
    line: &Line,
    key: Key,
    side: Ordering,
    ascending: bool,
    calendar: Calendar,
) -> Option<usize> {
    let mut low = 0;
    let mut end = line.len();
    let mut equal = None;
    while low < end {
        let middle = (low + end - 1) / 2;
        let order = order_in(line.get(middle).into(), key, calendar);
        if order.is_eq() {
            equal = Some(middle);
        }
        if order.is_lt() == ascending {
            low = middle + 1;
        } else {
            end = middle;
        }
    }
    equal.or(match side {
        Ordering::Equal => None,
        _ if side.is_lt() == ascending => low.checked_sub(1),
        _ => Some(low).filter(|&low| low < line.len()),
    })
}
