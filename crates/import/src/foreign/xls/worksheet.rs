//! Hands each record of a worksheet to what reads it.

use super::annotations::Annotations;
use super::cells::CellReader;
use super::conditions::Conditions;
use super::drawings::Drawings;
use super::globals::{Globals, TabKind};
use super::layout::SheetLayout;
use super::records::Records;
use super::{Version, id};
use crate::foreign::binary::formula::Language;
use crate::foreign::book::LeftOut;
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;

pub fn read(
    substream: &[u8],
    globals: &Globals,
    language: Language,
    kind: TabKind,
    sheet: &mut SheetDraft,
) -> Result<SheetLayout> {
    let mut records = Records(substream);
    if !records.next().is_ok_and(|first| Version::is_bof(first.id)) {
        return Err(Fault::new("its records are missing"));
    }
    let mut cells = CellReader::new(globals, language, kind == TabKind::Worksheet);
    let mut layout = SheetLayout::default();
    let mut conditions = Conditions::default();
    let mut annotations = Annotations::default();
    let mut drawings = Drawings::default();
    loop {
        let record = records.next()?;
        if cells.add(record, records, sheet).map_err(|fault| record.blame(fault))? {
            continue;
        }
        match record.id {
            id::EOF => break,
            id::BOF => records.skip_substream()?,
            id::ROW => sheet.optional("rows", |sheet| layout.add_row(record.data, globals, sheet)),
            id::SX_VIEW => sheet.left_out.add(LeftOut::PIVOT_TABLES),
            id::QSI => sheet.left_out.add(LeftOut::QUERIES),
            id::SCENARIO => sheet.left_out.add(LeftOut::SCENARIOS),
            id::FEATURE_11 | id::FEATURE_12 => sheet.left_out.add("the definitions of lists"),
            id::MERGE_CELLS => sheet.optional("merged cells", |sheet| {
                let merged = super::areas(&mut { record.data }, sheet)?;
                sheet.sheet.merged.extend(merged);
                Ok(())
            }),
            _ => {
                sheet.optional("layout", |sheet| layout.add(record, globals, sheet));
                sheet.optional("rules", |sheet| conditions.add(record, globals, language, sheet));
                sheet.optional("notes or links", |sheet| {
                    annotations.add(record, globals.version, sheet)
                });
                sheet.optional("drawings", |sheet| drawings.add(record, globals, sheet));
            }
        }
    }
    layout.finish(sheet);
    conditions.finish(sheet);
    annotations.finish(sheet);
    Ok(layout)
}
