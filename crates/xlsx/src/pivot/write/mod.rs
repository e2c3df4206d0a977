//! Writing what a refresh has made: caches, their records, definitions, slicers and charts.
//!
//! The package holds each part as the file did, but for moves and new names. A refresh starts from
//! that definition too, so each item knows the position that it had there.

mod areas;
mod cache;
mod charts;
mod fields;
mod sheet;
mod slicers;
mod table;
mod values;

use cellwise_base::{Area, DateSystem};
use cellwise_model::Calculation;
use cellwise_model::pivot::{Pivot, Records, Staleness};

use super::read::is_set;
use super::slicers::Slicer;
use crate::opc::Parts;
use crate::transaction::{PartKind, Transaction};
use crate::xml::{DECLARATION, Edits, Element, element};
use crate::{Error, Package};

pub fn write(package: &Package, book: &dyn Calculation, parts: &mut Parts) -> Result<(), Error> {
    let model = book.snapshot().model;
    let system = model.settings.date_system;
    let has_news = |pivot: &&Pivot| pivot.refreshed.is_some() || pivot.staleness.is_some();
    let mut pivots: Vec<_> = model.pivots.iter().filter(has_news).collect();
    if pivots.is_empty() {
        return Ok(());
    }
    let slicers = Slicer::read_all(parts, package.workbook_part(), model)?;
    pivots.sort_by_key(|pivot| pivot.cache_id);
    for sharing in pivots.chunk_by(|a, b| a.cache_id == b.cache_id) {
        let mut tables = Vec::new();
        for &pivot in sharing {
            tables.extend(table_part(package, pivot, parts)?.map(|(part, old)| (pivot, part, old)));
        }
        let Some((first, part, _)) = tables.first() else { continue };
        let Some(cache_part) = parts.related(part, "pivotCacheDefinition")?.pop() else { continue };
        let staleness = sharing.iter().filter_map(|pivot| pivot.staleness).max();
        parts.edit(&cache_part, |root, edits| mark(root, staleness, edits))?;

        let Some(definition) = &first.refreshed else { continue };
        let (cache, Some(records)) = (&definition.cache, &definition.cache.records) else {
            continue;
        };
        let order = fields::order(cache, records);
        let (saves_data, id) = parts.edit(&cache_part, |root, edits| {
            cache::update(root, cache, records, system, edits);
            edits.set_attribute(root, "recordCount", records.count);
            let id = root.list("extLst").flat_map(Element::elements);
            (is_set(root, "saveData", true), id.filter_map(|it| it.parsed("pivotCacheId")).next())
        })?;
        fields::rearrange(parts, &cache_part, "cacheFields", cache, &order)?;
        write_records(package, &cache_part, records, saves_data, system, parts)?;
        for &(pivot, ref part, old) in &tables {
            if let Some(sheet) = package.sheet_part(old.sheet) {
                parts.edit(&sheet.name, |root, edits| sheet::update(root, old, pivot, edits))?;
            }
            let definition = pivot.definition();
            parts.edit(part, |root, edits| {
                table::update(root, pivot.area, definition, &order, edits)
            })?;
            fields::rearrange(parts, part, "pivotFields", cache, &order)?;
        }
        for slicer in &slicers {
            let table = slicer.table(sharing);
            let is_ours = table.is_some() || (id.is_some() && slicer.cache_id == id);
            let Some(field) = slicer.field(&first.saved.cache).filter(|_| is_ours) else {
                continue;
            };
            let definition = table.unwrap_or(first).definition();
            parts.edit(&slicer.part, |root, edits| {
                slicers::update(root, definition, field, table.is_some(), system, edits);
            })?;
        }
    }
    charts::update(package, book, parts)
}

/// A table's part, and the area that it has there. No two tables of a sheet have one corner, though
/// a library may give them one name.
fn table_part(
    package: &Package,
    pivot: &Pivot,
    parts: &Parts,
) -> Result<Option<(String, Area)>, Error> {
    let Some(sheet) = package.sheet_part(pivot.area.sheet) else { return Ok(None) };
    for part in parts.related(&sheet.name, "pivotTable")? {
        let document = parts.document(&part)?;
        let cells = document.root().child("location").and_then(|it| it.attribute("ref"));
        let area = cells.and_then(|cells| Area::parse(pivot.area.sheet, &cells));
        if let Some(area) = area.filter(|area| area.corner() == pivot.area.corner()) {
            return Ok(Some((part, area)));
        }
    }
    Ok(None)
}

/// `invalid` says that a cache is older than its source, until a refresh here or in Excel.
fn mark(cache: Element, staleness: Option<Staleness>, edits: &mut Edits) {
    let Some(staleness) = staleness else { return edits.remove_attribute(cache, "invalid") };
    edits.set_attribute(cache, "invalid", 1);
    match staleness {
        Staleness::Unchecked => {}
        Staleness::Outdated => edits.set_attribute(cache, "refreshOnLoad", 1),
        Staleness::Broken => edits.remove_attribute(cache, "refreshOnLoad"),
    }
}

fn write_records(
    package: &Package,
    cache_part: &str,
    records: &Records,
    saves_data: bool,
    system: DateSystem,
    parts: &mut Parts,
) -> Result<(), Error> {
    let part = match parts.related(cache_part, "pivotCacheRecords")?.pop() {
        Some(part) => part,
        None if !saves_data => return Ok(()),
        None => {
            let mut transaction = Transaction { package, parts };
            let kind = PartKind::PIVOT_RECORDS;
            let added = transaction.add_part(cache_part, kind, &element(kind.relationship))?;
            transaction.change_part(cache_part, |cache| {
                cache.declare("r", package.namespaces().relationships)?;
                cache.set(&[], "id", None::<&str>)?;
                cache.set(&[], "r:id", Some(&added.id))
            })?;
            added.part
        }
    };
    let main = package.namespaces().main;
    let count = records.count;
    let mut pieces =
        vec![format!(r#"{DECLARATION}<pivotCacheRecords xmlns="{main}" count="{count}">"#)];
    pieces.extend(values::records(records, system));
    pieces.push("</pivotCacheRecords>".into());
    parts.put(&part, pieces.concat());
    Ok(())
}

/// Replaces or adds the child that comes first in its parent.
fn put_first(parent: Element, name: &str, xml: String, edits: &mut Edits) {
    match (parent.child(name), parent.elements().next()) {
        (Some(old), _) => edits.replace(old.span(), xml),
        (None, Some(first)) => edits.insert(first.span().start, xml),
        (None, None) => edits.append(parent, &xml),
    }
}

/// An element that counts its children, or nothing if it has none.
fn list(x: &str, name: &str, children: impl Iterator<Item = String>) -> String {
    let mut count = 0;
    let xml: String = children.inspect(|_| count += 1).collect();
    match count {
        0 => xml,
        _ => format!(r#"<{x}{name} count="{count}">{xml}</{x}{name}>"#),
    }
}
