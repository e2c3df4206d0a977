//! Takes the text that edits have replaced out of the shared strings, so that it leaves the file.

use cellwise_base::{Area, Cells, SheetId};
use cellwise_model::Snapshot;
use foldhash::HashSet;

use crate::opc::Parts;
use crate::scan::{Chunks, List, strings};
use crate::{Error, Package};

/// The strings keep their places, so no cell has to change.
pub fn blank_replaced(package: &Package, book: Snapshot, parts: &mut Parts) -> Result<(), Error> {
    // The cells of a macro sheet are not read, and may use any string.
    let part =
        package.workbook_related("sharedStrings").filter(|_| package.macro_sheet().is_none());
    let Some(part) = part else { return Ok(()) };
    let unused = unused_texts(book);
    let held = book.model().tabs().flat_map(|(id, _)| texts(book.cells(id), id));
    let held: Option<HashSet<_>> = package.0.has_foreign_strings.then(|| held.collect());
    if unused.is_empty() && held.is_none() {
        return Ok(());
    }
    let mut xml = String::new();
    let mut has_changed = false;
    for chunk in Chunks::new(package.parts(), part, List::Strings) {
        let chunk = chunk?;
        let mut copied = 0;
        let blank = format!("<{0}si><{0}t/></{0}si>", chunk.prefix);
        let scanned = strings::visit_shared(&chunk, |text, span| {
            if held.as_ref().map_or(unused.contains(&*text), |held| !held.contains(&*text)) {
                xml.extend([&chunk.xml[copied..span.start], &blank]);
                (copied, has_changed) = (span.end, true);
            }
        });
        scanned.map_err(|fault| fault.in_part(part))?;
        xml.push_str(&chunk.xml[copied..]);
    }
    if has_changed {
        parts.put(part, xml);
    }
    Ok(())
}

/// The texts that edits have replaced or deleted and that no cell holds now.
fn unused_texts(book: Snapshot<'_>) -> HashSet<&str> {
    let tabs = || book.model().tabs().map(|(id, _)| id);
    let replaced = tabs().filter_map(|id| Some(texts(book.history.originals.get(id.index())?, id)));
    let deleted = book.history.deleted_texts.iter().map(|text| &**text);
    let mut unused: HashSet<_> = replaced.flatten().chain(deleted).collect();
    let mut held = tabs().flat_map(|id| texts(book.cells(id), id));
    while !unused.is_empty()
        && let Some(text) = held.next()
    {
        unused.remove(text);
    }
    unused
}

fn texts(cells: &Cells, sheet: SheetId) -> impl Iterator<Item = &str> {
    cells.filled(Area::whole_sheet(sheet)).filter_map(|(.., value)| value.as_text())
}
