//! Copies a sheet with all that lies on it, and makes the copy point at itself.

use cellwise_syntax::follow::{ChangeKind, Site};

use super::inventory::{Inventory, Part, SHAPE_LINKS, Treatment};
use super::job::Job;
use super::{rewrite, shapes};
use crate::Error;
use crate::create::defined_name;
use crate::opc::{NewPart, Parts, relationships_part, split_folder};
use crate::write::copy_tag_without;
use crate::xml::{Edits, Element, text};

/// These have an entry or a name of their own in the workbook, which a copy would need as well.
const NOT_COPIED: [&str; 5] = ["slicer", "timeline", "queryTable", "tableSingleCells", "control"];

/// Adds the copy, and gives the name of its part.
pub fn sheet(job: &Job, inventory: &Inventory, parts: &mut Parts) -> Result<String, Error> {
    if let Some(part) = inventory.on_sheet().find(|part| NOT_COPIED.contains(&&*part.kind)) {
        return Err(part.refusal("lies on the sheet, and cellwise cannot copy it"));
    }
    let mut last_table_id = last_table_id(job, inventory)?;
    let blocks = shapes::blocks_taken(inventory)?;
    let names = name_parts(inventory);
    let copy = names.first().map(|(_, name)| name.clone()).unwrap_or_default();
    let sheet_id = add_tab(job, inventory, &copy, parts)?;
    for (part, name) in &names {
        if matches!(part.treatment(), Treatment::Follow) {
            let xml = rewrite::text(job, part, parts)?;
            parts.put(name, xml);
        } else {
            parts.duplicate(&part.name, name);
        }
        match &*part.kind {
            "table" => parts
                .edit(name, |root, edits| rename_table(job, root, &mut last_table_id, edits))?,
            "worksheet" | "chartsheet" | "dialogsheet" | "xlMacrosheet" | "xlIntlMacrosheet" => {
                parts.edit(name, detach_view)?
            }
            "comments" | "threadedComment" => renew_thread_ids(inventory, name, sheet_id, parts)?,
            _ => {}
        }
        shapes::renumber(parts, name, &part.kind, blocks)?;
        let content_type = parts.content_type(&part.name)?;
        parts.set_content_types(&[(name.clone(), content_type.as_deref())])?;
        copy_relationships(job, inventory, (part, name), &names, parts)?;
    }
    Ok(copy)
}

/// A free name, in the same folder, for the copy of each part. Pictures are shared.
fn name_parts<'a>(inventory: &'a Inventory) -> Vec<(&'a Part, String)> {
    let mut names: Vec<(&Part, String)> = Vec::new();
    for part in inventory.on_sheet().filter(|part| !matches!(&*part.kind, "image" | SHAPE_LINKS)) {
        let is_free = |name: &String| {
            !inventory.parts.contains(name) && names.iter().all(|(_, taken)| taken != name)
        };
        names.push((part, numbered(&part.name).find(is_free).unwrap_or_default()));
    }
    names
}

/// For `chart7.xml`, the names `chart1.xml`, `chart2.xml` and so on.
fn numbered(part: &str) -> impl Iterator<Item = String> {
    let (stem, extension) = part.split_at(part.rfind('.').unwrap_or(part.len()));
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    (1_u32..).map(move |number| format!("{stem}{number}{extension}"))
}

/// The highest id of any table, if the copy needs one.
fn last_table_id(job: &Job, inventory: &Inventory) -> Result<u32, Error> {
    let has_tables = !job.tables.is_empty();
    inventory.of_kinds(&["table"]).filter(|_| has_tables).try_fold(0, |highest, part| {
        Ok(highest.max(inventory.parts.document(&part.name)?.root().parsed("id").unwrap_or(0)))
    })
}

fn rename_table(job: &Job, root: Element, last_id: &mut u32, edits: &mut Edits) {
    let old = root.attribute("displayName").or(root.attribute("name")).unwrap_or_default();
    let new = job.change.apply(&old, Site::default());
    *last_id = last_id.saturating_add(1);
    edits.set_attribute(root, "id", *last_id);
    edits.set_attribute(root, "name", &new);
    edits.set_attribute(root, "displayName", &new);
}

/// Two selected tabs would take the same typing, and a code name belongs to one sheet's macros.
fn detach_view(root: Element, edits: &mut Edits) {
    let views = root.list("sheetViews").map(|view| (view, "tabSelected"));
    for (element, attribute) in views.chain(root.child("sheetPr").map(|all| (all, "codeName"))) {
        edits.remove_attribute(element, attribute);
    }
}

/// Gives each threaded comment another GUID, by which its note knows it too.
fn renew_thread_ids(
    inventory: &Inventory,
    copy: &str,
    sheet_id: u32,
    parts: &mut Parts,
) -> Result<(), Error> {
    let mut xml = parts.text(copy)?;
    for threads in inventory.on_sheet().filter(|part| part.kind == "threadedComment") {
        let document = inventory.parts.document(&threads.name)?;
        for id in document.root().elements().filter_map(|comment| comment.attribute("id")) {
            if let Some(start) =
                id.get(1..9).and_then(|digits| u32::from_str_radix(digits, 16).ok())
            {
                xml = xml
                    .replace(&*id, &format!("{{{:08X}{}", start.wrapping_add(sheet_id), &id[9..]));
            }
        }
    }
    parts.put(copy, xml);
    Ok(())
}

fn copy_relationships(
    job: &Job,
    inventory: &Inventory,
    (part, copy): (&Part, &str),
    names: &[(&Part, String)],
    parts: &mut Parts,
) -> Result<(), Error> {
    let original = relationships_part(&part.name);
    let listing = relationships_part(copy);
    if !inventory.parts.contains(&original) {
        return Ok(());
    }
    // A package need not give the extension `rels` a content type; it may name each such part.
    let content_type = parts.content_type(&original)?;
    parts.set_content_types(&[(listing.clone(), content_type.as_deref())])?;
    let links = Part { name: original, kind: SHAPE_LINKS.into(), ..part.clone() };
    let xml = rewrite::text(job, &links, parts)?;
    parts.put(&listing, xml);
    let relationships = inventory.parts.relationships(&part.name)?;
    parts.edit(&listing, |root, edits| {
        for to in relationships.iter().filter(|to| !to.is_external) {
            let target = inventory.parts.own_name(&to.target);
            let copied = names.iter().find(|(part, _)| Some(&*part.name) == target);
            if let Some(((_, name), entry)) =
                copied.zip(root.elements().find(|entry| entry.has("Id", &to.id)))
            {
                edits.set_attribute(entry, "Target", sibling(entry, name));
            }
        }
    })
}

/// The target of a relationship, turned to another part of the same folder.
fn sibling(relationship: Element, part: &str) -> String {
    let target = relationship.attribute("Target").unwrap_or_default();
    [split_folder(&target).0, split_folder(part).1].concat()
}

/// Adds the tab, its relationship and its names, and gives its `sheetId`.
fn add_tab(job: &Job, inventory: &Inventory, copy: &str, parts: &mut Parts) -> Result<u32, Error> {
    let ChangeKind::Copy(name) = &job.change.kind else { return Ok(0) };
    let own = inventory.on_sheet().next().map_or("", |part| &part.id);
    let listing = parts.document(&relationships_part(inventory.workbook))?;
    let entry = listing.root().elements().find(|entry| entry.has("Id", own));
    let kind = entry.and_then(|entry| entry.attribute("Type")).unwrap_or_default();
    let target = entry.map(|entry| sibling(entry, copy)).unwrap_or_default();
    let content_type = parts.content_type(&inventory.sheet_part)?;
    let new = NewPart {
        target,
        relationship_type: kind.into(),
        content_type: content_type.as_deref(),
        xml: String::new(),
    };
    let relationship = parts.add(inventory.workbook, new)?.id;
    parts
        .edit(inventory.workbook, |root, edits| {
            let tabs = root.child("sheets")?;
            let last_id = tabs.elements().filter_map(|tab| tab.parsed::<u32>("sheetId")).max();
            let original = tabs.elements().nth(inventory.tab)?;
            let id = last_id?.saturating_add(1);
            let pointer = String::from_utf8_lossy(original.tag().attribute("id")?.name);
            let mut tab = String::new();
            let name = text::encode_attribute(name);
            copy_tag_without(
                root.document().xml(),
                original.tag(),
                &["name", "sheetId", "state", &pointer],
                &mut tab,
            );
            edits.append(
                tabs,
                &format!(r#"{tab} name="{name}" sheetId="{id}" {pointer}="{relationship}"/>"#),
            );
            copy_names(job, root, tabs.elements().count(), edits);
            Some(id)
        })
        .map(Option::unwrap_or_default)
}

fn copy_names(job: &Job, root: Element, position: usize, edits: &mut Edits) -> Option<()> {
    let (list, (_, names)) = root.child("definedNames").zip(job.copy.as_ref())?;
    let names =
        names.iter().map(|name| defined_name(list.prefix(), name, name.scope.map(|_| position)));
    edits.append(list, &String::from_iter(names));
    Some(())
}
