//! What a worksheet says about its pivot tables: their conditional formats, and what is selected.

use cellwise_base::Area;
use cellwise_model::pivot::{LineKind, Pivot, PivotAxis};

use crate::xml::{Edits, Element};

/// `old` is the area that the file gave the table.
pub fn update(root: Element, old: Area, pivot: &Pivot, edits: &mut Edits) {
    let follow = |ranges: &str| {
        let areas: Option<Vec<_>> =
            ranges.split(' ').map(|it| Area::parse(old.sheet, it)).collect();
        let areas = areas.filter(|areas| areas.iter().all(|&it| old.intersect(it) == Some(it)))?;
        let areas = areas.into_iter().filter_map(|area| stretched(area, old, pivot));
        let ranges: Vec<_> = areas.map(|area| area.to_string()).collect();
        // A rule needs some cell, and Excel gives it the right ones when it next refreshes.
        Some(if ranges.is_empty() { pivot.area.corner().to_string() } else { ranges.join(" ") })
    };
    for element in root.descendants() {
        match element.name() {
            // It names items by positions that they no longer have.
            "pivotSelection" => edits.remove(element),
            "conditionalFormatting" if element.flag("pivot") => {
                if let Some(ranges) = element.attribute("sqref").and_then(|it| follow(&it)) {
                    edits.set_attribute(element, "sqref", ranges);
                } else if let Some(old) = element.child("sqref")
                    && let Some(ranges) = follow(&old.text())
                {
                    edits.replace(old.content_span(), ranges);
                }
            }
            _ => {}
        }
    }
}

/// A range that ended with the table's last item or with its grand total still does.
fn stretched(area: Area, old: Area, pivot: &Pivot) -> Option<Area> {
    let table = &pivot.definition().table;
    let new = pivot.area;
    let follow = |(start, end): (u32, u32), (was, now): (u32, u32), axis: &PivotAxis| {
        let totals =
            axis.lines.iter().filter(|line| line.kind == LineKind::GrandTotal).count() as u32;
        let moved = |at: u32| now.checked_sub(was - at);
        let start = if was - start < totals { moved(start)? } else { start };
        let end = if was - end <= totals { moved(end)? } else { end.min(now.checked_sub(totals)?) };
        (start <= end).then_some((start, end))
    };
    let (top, bottom) = follow((area.top, area.bottom), (old.bottom, new.bottom), &table.rows)?;
    let (left, right) = follow((area.left, area.right), (old.right, new.right), &table.columns)?;
    Some(Area { top, bottom, left, right, ..area })
}
