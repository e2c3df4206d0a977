//! Streams the changed sheets through patching and deflating, and into the new file.

use std::io::Write;

use cellwise_base::{Area, SheetId};
use foldhash::HashMap;

use super::patch;
use super::plan::Plan;
use super::relocation::Relocation;
use crate::Error;
use crate::deflate::Compressor;
use crate::error::Fault;
use crate::opc::Parts;
use crate::pipeline::Streams;
use crate::scan::{Chunk, Chunks, List};

/// About how much XML a new cell takes.
const CELL_BYTES: u64 = 32;

/// How many new cells below a sheet's last row are worth a chunk of their own.
const CELLS_PER_CHUNK: u64 = 8192;

/// Writes the package. A sheet whose frame `parts` has changed is streamed too.
pub fn write(plan: &Plan, parts: &Parts, out: impl Write) -> Result<(), Error> {
    let streamed = |(id, _)| {
        let name = parts.own_name(&plan.package.sheet_part(id)?.name)?;
        (plan.changed_sheets.contains(&id) || parts.xml(name).is_some()).then_some((name, id))
    };
    let ids: HashMap<_, _> = plan.book.model.tabs().filter_map(streamed).collect();
    let names: Vec<_> = parts.names().filter(|name| ids.contains_key(name)).collect();
    let size = |name: &&str| {
        let original =
            plan.package.original_rows(ids[name]).map_or(0, |rows| parts.size(&rows.part));
        let rewritten = plan.rewritten.stretches(Area::whole_sheet(ids[name]));
        original + rewritten.map(Area::size).sum::<u64>() * CELL_BYTES
    };
    let sizes: Vec<_> = names.iter().map(size).collect();
    let open = |at: usize| chunks(plan, parts, names[at], ids[names[at]]);
    Streams { count: names.len(), bytes: sizes.iter().sum(), open }.run(
        |(xml, compressor): &mut (String, Compressor), at, chunk| {
            xml.clear();
            patch::apply(plan, ids[names[at]], &chunk, xml)
                .map_err(|fault| fault.in_part(names[at]))?;
            Ok(compressor.piece(xml.as_bytes(), sizes[at], chunk.is_last))
        },
        |pieces| parts.write(out, &names, pieces),
    )
}

/// The original rows of a sheet in their new places, within the frame that it has now.
fn chunks<'a>(
    plan: &'a Plan,
    parts: &'a Parts,
    name: &'a str,
    id: SheetId,
) -> impl Iterator<Item = Result<Chunk, Error>> {
    let original = plan.package.original_rows(id);
    let frame = parts.xml(name);
    let chunks = match original {
        Some(rows) => Chunks::new(parts, &rows.part, List::Rows),
        None => Chunks::of_text(name, frame.unwrap_or_default(), List::Rows),
    };
    let moved = plan.relocated.get(&id).zip(original);
    let mut relocation =
        moved.map(|(placement, rows)| Relocation::new(plan.book, id, placement, rows));
    let mut prepare = move |mut chunk: Chunk| {
        let in_part = |fault: Fault| fault.in_part(name);
        if let Some(frame) = frame.filter(|_| chunk.is_first || chunk.is_last) {
            for frame in Chunks::of_text(name, frame, List::Rows) {
                chunk.reframe(frame?).map_err(in_part)?;
            }
        }
        let mut chunks = match &mut relocation {
            Some(relocation) => relocation.chunks(&chunk).map_err(in_part)?,
            None => vec![chunk],
        };
        if let Some(last) = chunks.pop() {
            chunks.extend(make_room(plan, id, last).map_err(in_part)?);
        }
        Ok(chunks)
    };
    chunks.flat_map(move |chunk| match chunk.and_then(&mut prepare) {
        Ok(chunks) => chunks.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    })
}

/// Shares out the new rows below a sheet's last one among empty chunks, for any core to fill.
fn make_room(plan: &Plan, id: SheetId, mut chunk: Chunk) -> Result<Vec<Chunk>, Fault> {
    let sheet = Area::whole_sheet(id);
    if !chunk.is_last || plan.rewritten.first_in(sheet).is_none() && !plan.restyles(id) {
        return Ok(vec![chunk]);
    }
    chunk.open_list()?;
    let top = chunk.row_after_last()?;
    let mut cells = 0;
    let mut end = top;
    if top <= sheet.bottom {
        for stretch in plan.rewritten.stretches(Area { top, ..sheet }) {
            (cells, end) = (cells + stretch.size(), end.max(stretch.bottom + 1));
        }
    }
    let count = (cells / CELLS_PER_CHUNK) as usize;
    let starts = (top..end).step_by(((end - top) as usize).div_ceil(count.max(1)).max(1));
    let mut chunks = Vec::from_iter(starts.take(count).map(|row| chunk.split_off_head(row)));
    chunks.push(chunk);
    Ok(chunks)
}
