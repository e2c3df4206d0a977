//! Moves what a sheet says of whole rows and columns: page breaks and frozen panes.

use cellwise_syntax::Axis;
use cellwise_syntax::follow::Move;

use super::ranges;
use crate::xml::{Edits, Element};

/// Tells whether the element stays.
pub fn follow(element: Element, by: &Move, edits: &mut Edits) -> bool {
    match (element.name(), by.axis) {
        _ if !by.is_whole() => true,

        ("rowBreaks", Axis::Rows) | ("colBreaks", Axis::Columns) => breaks(element, by, edits),
        ("sheetView", _) => {
            frozen_pane(element, by, edits);
            true
        }
        _ => true,
    }
}

/// A break's `id` is the first row or column of its page, counted from zero, so it is never 0.
fn breaks(list: Element, by: &Move, edits: &mut Edits) -> bool {
    let mut kept = 0;
    let mut manual = 0;
    for page_break in list.elements() {
        let old = page_break.parsed("id").unwrap_or(0);
        let Some(new) = by.index(old).filter(|&new| new > 0) else {
            edits.remove(page_break);
            continue;
        };
        if new != old {
            edits.set_attribute(page_break, "id", new);
        }
        (kept, manual) = (kept + 1, manual + usize::from(page_break.flag("man")));
    }
    let has_lost = kept < list.elements().count();
    if has_lost {
        edits.set_attribute(list, "count", kept);
        edits.set_attribute(list, "manualBreakCount", manual);
    }
    kept > 0 || !has_lost
}

fn frozen_pane(view: Element, by: &Move, edits: &mut Edits) -> Option<()> {
    let pane = view
        .child("pane")
        .filter(|pane| pane.has("state", "frozen") || pane.has("state", "frozenSplit"))?;
    let split = if by.axis == Axis::Rows { "ySplit" } else { "xSplit" };
    let first = ranges::of(view, "topLeftCell").map_or(0, |area| by.axis.run(area).0);
    let count = pane.parsed::<u16>(split).filter(|&count| count > 0)?;
    let is_hit = by.at >= first && by.at < first + u32::from(count);
    // A pane of no rows is not valid, so one whose rows all go keeps its size.
    let (_, last) = by.run((first, first + u32::from(count) - 1)).filter(|_| is_hit)?;
    edits.set_attribute(pane, split, last + 1 - first);
    let corner = ranges::of(pane, "topLeftCell")?;
    let start = by.start(by.axis.run(corner).0).min(by.axis.limit() - 1);
    edits.set_attribute(pane, "topLeftCell", by.axis.with_run(corner, (start, start)));
    Some(())
}
