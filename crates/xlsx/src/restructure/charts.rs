//! What a chart needs besides its formulas: its copies of cells, and its tie to a pivot table.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, SheetId};
use cellwise_syntax::ast::ExprKind;
use cellwise_syntax::follow::{Change, ChangeKind, Site};
use cellwise_syntax::parse;

use super::job::refuse;
use crate::error::Fault;
use crate::xml::{Edits, Element, text};

/// Renumbers the points that a series has copied from a range that grows or shrinks.
pub fn follow_cache(series: Element, change: &Change, site: Site, edits: &mut Edits) -> Option<()> {
    let (ChangeKind::Move(by), "numRef" | "strRef" | "multiLvlStrRef") =
        (&change.kind, series.name())
    else {
        return None;
    };
    let formula = series.child("f")?.text();
    let old = area(&formula)?;
    let new = area(&change.apply(&formula, site))?;
    let ((first, last), (new_first, new_last)) = (by.axis.run(old), by.axis.run(new));
    let (near, far) = by.axis.other().run(old);
    if old.size() == new.size() || last - first < far - near {
        return None;
    }
    for element in series.descendants() {
        match (element.name(), element.parsed::<u32>("idx"), element.parsed::<i64>("val")) {
            ("ptCount", _, Some(count)) => {
                let growth = i64::from(new_last - new_first) - i64::from(last - first);
                // A cache may be shorter than its range, and then loses fewer points than that.
                let end = by.start(first + count.clamp(0, (last - first + 1).into()) as u32);
                let kept = i64::from(end.min(new_last + 1).saturating_sub(new_first));
                edits.set_attribute(element, "val", count.saturating_add(growth).max(kept));
            }
            ("pt", Some(index), _) => match by.index(first.saturating_add(index)) {
                Some(moved) => edits.set_attribute(element, "idx", moved.saturating_sub(new_first)),
                None => edits.remove(element),
            },
            _ => {}
        }
    }
    Some(())
}

fn area(formula: &str) -> Option<Area> {
    match parse(formula).ok()?.kind {
        ExprKind::Reference(_, reference) => Some(reference.area(SheetId(0))),
        _ => None,
    }
}

/// A pivot chart names its table as `[Book.xlsx]My sheet!PivotTable1`, without quotes.
pub fn follow_pivot(source: Element, change: &Change, edits: &mut Edits) -> Result<(), Fault> {
    let Some(element) = source.child("name") else { return Ok(()) };
    let name = element.text();
    let (book, rest) = name.split_at(name.find(']').map_or(0, |close| close + 1));
    let mut splits = rest.match_indices('!').map(|(at, _)| rest.split_at(at));
    let Some((_, table)) = splits.find(|(sheet, _)| same_text(sheet, &change.sheet)) else {
        return Ok(());
    };
    match &change.kind {
        ChangeKind::Rename(sheet) | ChangeKind::Copy(sheet) => {
            edits.replace(element.content_span(), text::encode(&[book, sheet, table].concat()));
        }
        ChangeKind::Delete(_) => {
            return Err(refuse("a chart on another sheet shows its pivot table"));
        }
        ChangeKind::Move(_) | ChangeKind::TablesOnly => {}
    }
    Ok(())
}
