//! A refreshed cache's definition.

use cellwise_base::DateSystem;
use cellwise_model::pivot::{CacheField, Group, GroupRule, PivotCache, RecordColumn, Records};

use super::areas::{self, Positions};
use super::values::{self, Contents, number_text};
use super::{list, put_first};
use crate::pivot::spelling::moment;
use crate::xml::{Edits, Element, text};

/// Fields keep their positions, and new ones come last.
pub fn update(
    root: Element,
    cache: &PivotCache,
    records: &Records,
    system: DateSystem,
    edits: &mut Edits,
) {
    let Some(parent) = root.child("cacheFields") else { return };
    let x = root.prefix();
    let shared = |field: &CacheField, column: &RecordColumn| {
        let attributes = Contents::of(&field.shared, column, system).attributes(system);
        values::items(x, "sharedItems", &attributes, &field.shared, system)
    };
    let mut elements = parent.elements();
    let mut added = Vec::new();
    for (at, field) in cache.fields.iter().enumerate() {
        let items = records.column(at).map(|column| shared(field, column));
        let Some(element) = elements.next() else {
            let name = text::encode_attribute(&field.name);
            let items = items.unwrap_or_default();
            added.push(format!(
                r#"<{x}cacheField name="{name}" numFmtId="0">{items}</{x}cacheField>"#
            ));
            continue;
        };
        if !element.has("name", &field.name) {
            edits.set_attribute(element, "name", &field.name);
        }
        if let Some(items) = items {
            put_first(element, "sharedItems", items, edits);
        }
        if let Some((group, element)) = field.group.as_ref().zip(element.child("fieldGroup")) {
            update_group(element, group, system, edits);
        }
    }
    if !added.is_empty() {
        edits.extend_list(parent, &added);
    }
    if root.child("calculatedItems").is_some() {
        let origins = cache.fields.iter().map(|field| field.items().iter().map(|item| item.origin));
        areas::follow(root, &Positions::of_items(origins), edits);
    }
}

fn update_group(element: Element, group: &Group, system: DateSystem, edits: &mut Edits) {
    let x = element.prefix();
    let items = values::items(x, "groupItems", "", &group.items, system);
    match element.child("groupItems") {
        Some(old) => edits.replace(old.span(), items),
        None => edits.append(element, &items),
    }
    match (&group.rule, element.child("rangePr"), element.child("discretePr")) {
        (GroupRule::Bands(bands), Some(range), _) => {
            for (name, bound) in [("start", bands.start), ("end", bands.end)] {
                if bands.period.is_none() {
                    edits.set_attribute(range, &format!("{name}Num"), number_text(bound));
                } else if let Some(date) = moment(bound, system) {
                    edits.set_attribute(range, &format!("{name}Date"), date);
                }
            }
        }
        (GroupRule::Members(members), _, Some(old)) => {
            let members = members.iter().map(|group| format!(r#"<{x}x v="{group}"/>"#));
            edits.replace(old.span(), list(x, "discretePr", members));
        }
        _ => {}
    }
}
