//! The tables of an xlsb worksheet. They are read before any formula, which may name them.

use cellwise_model::Table;
use cellwise_model::features::{TableDesign, Total};
use foldhash::HashMap;

use super::layout::add_to_filter;
use super::parts::Part;
use super::{id, records};
use crate::foreign::binary::Bits;
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;

/// `by_id` gets the name and columns of each.
pub fn read(
    worksheet: &Part,
    sheet: &mut SheetDraft,
    by_id: &mut HashMap<u32, (String, Vec<String>)>,
) -> Result<()> {
    for part in worksheet.related("table") {
        let part = part?;
        let mut found = None;
        let mut columns = Vec::new();
        let mut design = TableDesign::default();
        part.each(|kind, mut data| {
            match kind {
                id::BEGIN_LIST => {
                    let area = records::area(&mut data, sheet)?;
                    found = Some((area, data.skip(4)?.u32()?, data.u32()? > 0, data.u32()? > 0));
                    // Its flags, formats and connection, and a name that formulas do not use.
                    data.skip(32)?.wide_string()?;
                    design.name = data.wide_string()?;
                }
                id::BEGIN_LIST_COL => {
                    design.totals.push(total(data.skip(4)?.u32()?));
                    let name = data.skip(16)?.wide_string()?;
                    let caption = data.wide_string()?;
                    columns.push(if caption.is_empty() { name } else { caption });
                }
                id::TABLE_STYLE_CLIENT => {
                    let flags = data.u16()?;
                    (design.first_column, design.last_column) = (flags.bit(0), flags.bit(1));
                    (design.banded_rows, design.banded_columns) = (flags.bit(2), flags.bit(3));
                    design.style =
                        Some(data.wide_string()?).filter(|name| name.starts_with("TableStyle"));
                }
                _ => add_to_filter(&mut design.filter, kind, data, sheet)?,
            }
            Ok(())
        })?;
        let found =
            found.filter(|(area, ..)| area.cols() == columns.len() && !design.name.is_empty());
        let (area, id, has_header, has_totals) =
            found.ok_or_else(|| Fault::new("the table is damaged").at(&part.name))?;
        by_id.insert(id, (design.name.clone(), columns.clone()));
        sheet.tables.push(Table {
            name: design.name.clone(),
            area,
            has_header,
            has_totals,
            columns,
        });
        sheet.features.tables.push(design);
    }
    Ok(())
}

/// A `ListTotalRowFunction`.
fn total(code: u32) -> Option<Total> {
    use Total::*;
    [Average, Count, CountNumbers, Max, Min, Sum, Stdev, Var]
        .get((code as usize).checked_sub(1)?)
        .copied()
}
