//! What an xlsb has cached from another workbook.

use cellwise_base::{MAX_COLS, MAX_ROWS, SheetId, Value};
use cellwise_model::Name;
use percent_encoding::percent_decode_str;

use super::id;
use super::parts::Part;
use crate::foreign::binary::formula::{Book, Dialect, Language, Scope, SupportingBook};
use crate::foreign::binary::{Bits, NameRecord, error, link_name};
use crate::foreign::book::LinkDraft;
use crate::foreign::fault::{Fault, Result};

/// Adds it to `links`, if it is a workbook.
pub fn read(part: &Part, links: &mut Vec<LinkDraft>) -> Result<SupportingBook> {
    let mut draft = LinkDraft::default();
    let mut book = Book::default();
    let mut is_workbook = false;
    let mut sheet = 0;
    let mut row = 0;
    let language = Language {
        dialect: Dialect::Biff12,
        code_page: Default::default(),
        scope: &Scope::default(),
    };
    part.each(|kind, mut data| {
        let name = draft.link.names.last_mut();
        match kind {
            id::BEGIN_SUP_BOOK if data.u16()? == 0 => {
                is_workbook = true;
                let target = &part.relationship(&data.wide_string()?)?.target;
                draft.link.target = percent_decode_str(target).decode_utf8_lossy().into();
            }
            _ if !is_workbook => {}
            id::SUP_TABS => {
                book.sheets =
                    (0..data.u32()?).map(|_| data.wide_string()).collect::<Result<_>>()?;
                book.sheets.iter().for_each(|name| draft.add_sheet(name));
            }
            id::SUP_NAME_START => {
                let name = NameRecord::spelling(&data.wide_string()?, false);
                draft.link.names.push(Name {
                    name,
                    scope: None,
                    formula: "#REF!".into(),
                    hidden: false,
                });
            }
            id::SUP_NAME_FMLA if let Some(name) = name => {
                name.formula = link_name(language, &book.sheets, data.counted()?)
            }
            id::SUP_NAME_BITS if let Some(name) = name => {
                let sheet = data.skip(2)?.u32()?.checked_sub(1).map(SheetId);
                name.scope = sheet.filter(|sheet| sheet.index() < book.sheets.len());
            }
            id::EXTERN_TABLE_START => {
                sheet = data.u32()? as usize;
                let is_unreachable = data.u8()?.bit(0);
                draft
                    .sheets
                    .get_mut(sheet)
                    .into_iter()
                    .for_each(|(sheet, _)| sheet.unreachable = is_unreachable);
            }
            id::EXTERN_ROW_HDR => row = data.u32()?,
            id::EXTERN_CELL_REAL..=id::EXTERN_CELL_STRING => {
                let col = data.u32()?;
                let value: Value = match kind {
                    id::EXTERN_CELL_REAL => data.f64()?.into(),
                    id::EXTERN_CELL_BOOL => (data.u8()? != 0).into(),
                    id::EXTERN_CELL_ERROR => error(data.u8()?).into(),
                    _ => data.wide_string()?.into(),
                };
                let cache =
                    draft.sheets.get_mut(sheet).filter(|_| row < MAX_ROWS && col < MAX_COLS);
                cache.ok_or_else(|| Fault::new("a cell lies on no sheet"))?.1.set(row, col, value);
            }
            _ => {}
        }
        Ok(())
    })?;
    if !is_workbook {
        return Ok(SupportingBook::Program);
    }
    book.names = draft
        .link
        .names
        .iter()
        .map(|name| (name.name.clone(), name.scope.map(SheetId::index)))
        .collect();
    links.push(draft);
    Ok(SupportingBook::Link(links.len() - 1, book))
}
