//! The items of slicers and the bounds of timelines, after a refresh.

use cellwise_base::{DateSystem, Key};
use cellwise_model::pivot::{CacheField, Definition, GroupRule, PivotTable};
use foldhash::HashMap;

use super::list;
use super::values::Contents;
use crate::pivot::spelling::moment;
use crate::xml::{Edits, Element};

/// `is_connected` tells whether the slicer filters the table, or only shares its cache.
pub fn update(
    root: Element,
    Definition { table, cache, .. }: &Definition,
    field: usize,
    is_connected: bool,
    system: DateSystem,
    edits: &mut Edits,
) {
    let cached = &cache.fields[field];
    if !root.has("sourceName", &cached.name) {
        edits.set_attribute(root, "sourceName", &cached.name);
    }
    if let Some(tabular) = root.child("data").and_then(|data| data.child("tabular")) {
        update_items(tabular, cached, is_connected.then_some((table, field)), edits);
    }
    let column = cache.records.as_ref().and_then(|records| records.column(field));
    let Some((bounds, column)) = root.child("state").and_then(|it| it.child("bounds")).zip(column)
    else {
        return;
    };
    // A timeline spans whole years.
    let Some((least, greatest)) = Contents::of(&cached.shared, column, system).dates.0 else {
        return;
    };
    for (name, serial, later) in [("startDate", least, 0), ("endDate", greatest, 1)] {
        if let Some(date) = moment(serial, system) {
            let year = (date.year() + later).min(9999);
            edits.set_attribute(bounds, name, format!("{year}-01-01T00:00:00"));
        }
    }
}

fn update_items(
    tabular: Element,
    cached: &CacheField,
    table: Option<(&PivotTable, usize)>,
    edits: &mut Edits,
) {
    let Some(old) = tabular.child("items") else { return };
    let x = old.prefix();
    let items = cached.items();
    // Each is a position in the cache, whether it is selected, and whether it lacks data.
    let mut entries: Vec<(usize, bool, bool)> = match table {
        Some((table, field)) => {
            let chosen = table.pages.iter().find(|page| page.field == field).and_then(|it| it.item);
            let entries = (0..).zip(&table.fields[field].items).map(|(at, item)| {
                let is_selected = chosen.map_or(!item.is_hidden, |chosen| chosen == at);
                (item.cached as usize, is_selected, item.lacks_data)
            });
            entries.collect()
        }
        None => (0..items.len()).map(|at| (at, true, false)).collect(),
    };
    // While it has no new item, the old order stands, with whatever custom list gave it.
    let old_places: HashMap<u32, _> =
        old.elements().enumerate().filter_map(|(at, it)| Some((it.parsed("x")?, at))).collect();
    let old_place = |at: usize| old_places.get(&items[at].origin?);
    let is_banded = cached.group.as_ref().is_some_and(|it| matches!(it.rule, GroupRule::Bands(_)));
    if entries.iter().all(|entry| old_place(entry.0).is_some()) {
        entries.sort_by_key(|entry| old_place(entry.0));
    } else {
        entries
            .sort_by_key(|entry| ((!is_banded).then(|| Key::from(&items[entry.0].value)), entry.0));
        if tabular.has("sortOrder", "descending") {
            entries.reverse();
        }
    }
    if tabular.attribute("crossFilter").is_none_or(|how| how == "showItemsWithDataAtTop") {
        entries.sort_by_key(|&(.., lacks_data)| lacks_data);
    }
    let entries = entries.into_iter().map(|(at, is_selected, lacks_data)| {
        let selected = if is_selected { r#" s="1""# } else { "" };
        let empty = if lacks_data { r#" nd="1""# } else { "" };
        format!(r#"<{x}i x="{at}"{selected}{empty}/>"#)
    });
    edits.replace(old.span(), list(x, "items", entries));
}
