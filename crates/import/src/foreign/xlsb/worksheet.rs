//! Hands each record of a worksheet to what reads it, and reads the parts that it points at.

use cellwise_base::Area;
use cellwise_model::features::{Hyperlink, Note};

use super::cells::CellReader;
use super::conditions::Conditions;
use super::layout::SheetLayout;
use super::parts::Part;
use super::records::{self, Records};
use super::{Shared, id};
use crate::foreign::binary::Bytes;
use crate::foreign::book::LeftOut;
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

pub fn read(
    part: &Part,
    shared: &Shared,
    has_formulas: bool,
    sheet: &mut SheetDraft,
) -> Result<()> {
    let bytes = part.bytes()?;
    read_records(Records(Bytes(&bytes)), part, shared, has_formulas, sheet)
        .map_err(|fault| fault.at(&part.name))?;
    for comments in part.related("comments") {
        sheet.optional("notes", |sheet| notes(&comments?, sheet));
    }
    for (kind, what) in [
        ("pivotTable", LeftOut::PIVOT_TABLES),
        ("ctrlProp", LeftOut::SHAPES),
        ("control", LeftOut::SHAPES),
        ("oleObject", LeftOut::SHAPES),
    ] {
        if part.has(kind) {
            sheet.left_out.add(what);
        }
    }
    Ok(())
}

fn read_records(
    mut records: Records,
    part: &Part,
    shared: &Shared,
    has_formulas: bool,
    sheet: &mut SheetDraft,
) -> Result<()> {
    let mut cells = CellReader::new(shared, has_formulas);
    let mut layout = SheetLayout::default();
    let mut conditions = Conditions::default();
    loop {
        let record = records.next()?;
        if cells.add(record, records, sheet).map_err(|fault| record.blame(fault))? {
            continue;
        }
        let mut data = record.data;
        match record.id {
            id::END_SHEET => break,
            // Custom views repeat the records of the window, the page and the filter.
            id::BEGIN_USER_SH_VIEWS => while records.next()?.id != id::END_USER_SH_VIEWS {},
            id::BEGIN_SCEN_MAN => sheet.left_out.add(LeftOut::SCENARIOS),
            id::BEGIN_SPARKLINE_GROUP => sheet.left_out.add(LeftOut::SPARKLINES),
            id::BEGIN_CF_RULE_14 => sheet.left_out.add(LeftOut::CONDITIONAL_FORMATS),
            id::DVAL_14 => sheet.left_out.add(LeftOut::VALIDATIONS),
            id::MERGE_CELL => sheet.optional("merged cells", |sheet| {
                records::area(&mut data, sheet).map(|area| sheet.sheet.merged.push(area))
            }),
            id::H_LINK => sheet.optional("links", |sheet| {
                let link = hyperlink(records::area(&mut data, sheet)?, data, part)?;
                sheet.features.hyperlinks.extend(link);
                Ok(())
            }),
            kind => {
                sheet.optional("layout", |sheet| layout.add(kind, data, shared, sheet));
                sheet.optional("rules", |sheet| conditions.add(kind, data, shared, sheet));
            }
        }
    }
    layout.finish(sheet);
    conditions.finish(sheet);
    Ok(())
}

fn hyperlink(area: Area, mut data: Bytes, part: &Part) -> Result<Option<Hyperlink>> {
    let mut text = || data.wide_string().map(|text| Some(text).filter(|text| !text.is_empty()));
    let address = text()?.map(|id| part.relationship(&id)).transpose()?.map(|to| to.target.clone());
    let location = text()?;
    let tooltip = text()?;
    let leads_somewhere = address.is_some() || location.is_some();
    Ok(leads_somewhere.then_some(Hyperlink { area, address, location, tooltip }))
}

fn notes(part: &Part, sheet: &mut SheetDraft) -> Result<()> {
    let mut authors = Vec::new();
    part.each(|kind, mut data| {
        match kind {
            id::COMMENT_AUTHOR => authors.push(data.wide_string()?),
            id::BEGIN_COMMENT => {
                let author = authors.get(data.u32()? as usize).cloned().unwrap_or_default();
                let cell = records::area(&mut data, sheet)?.corner();
                sheet.features.notes.push(Note { cell, text: String::new(), author });
            }
            id::COMMENT_TEXT if let Some(note) = sheet.features.notes.last_mut() => {
                note.text = data.skip(1)?.wide_string()?
            }
            _ => {}
        }
        Ok(())
    })
}
