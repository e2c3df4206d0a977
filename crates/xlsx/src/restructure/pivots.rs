//! Lets no cache outlive its pivot tables.

use super::inventory::Inventory;

use crate::Error;
use crate::opc::Parts;

/// Drops the caches that only the sheet's pivot tables use. Each holds a copy of its source's rows.
pub fn drop_own_caches(inventory: &Inventory, parts: &mut Parts) -> Result<(), Error> {
    let mut own = Vec::new();
    let mut others = Vec::new();
    for table in inventory.of_kinds(&["pivotTable"]) {
        let caches = inventory.parts.related(&table.name, "pivotCacheDefinition")?;
        let users = if table.is_on_sheet { &mut own } else { &mut others };
        users.extend(caches.iter().filter_map(|cache| inventory.parts.own_name(cache)));
    }
    for cache in inventory.of_kinds(&["pivotCacheDefinition"]) {
        if !own.contains(&&*cache.name) || others.contains(&&*cache.name) {
            continue;
        }
        // A cache that only an extension lists belongs to the data model, and stays with it.
        let was_listed = parts.edit(inventory.workbook, |root, edits| {
            let list = root.child("pivotCaches")?;
            let entry = list.elements().find(|entry| entry.has("id", &cache.id))?;
            edits.remove(if list.elements().count() == 1 { list } else { entry });
            Some(())
        })?;
        if was_listed.is_some() {
            let records = inventory.all.iter().filter(|part| part.source == cache.name);
            records.chain([cache]).try_for_each(|part| parts.remove(&part.source, &part.name))?;
        }
    }
    Ok(())
}
