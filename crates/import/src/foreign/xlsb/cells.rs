//! The rows and cells of an xlsb worksheet.

use cellwise_base::{Cell, Value};

use super::records::{self, Record, Records};
use super::{Shared, id};
use crate::foreign::binary::{Bits, Bytes, FormulaCells, error, layout, rk_number};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;

pub struct CellReader<'a> {
    shared: &'a Shared<'a>,
    /// Absent if only values are wanted.
    formulas: Option<FormulaCells<'a>>,
    row: u32,
    /// The column of a cell that gives none.
    next_col: u32,
    default_height: u16,
    /// Whether the next cell has metadata, which only a formula that spills has.
    spills: bool,
    text: String,
}

impl<'a> CellReader<'a> {
    pub fn new(shared: &'a Shared<'a>, has_formulas: bool) -> Self {
        let formulas = has_formulas.then(|| FormulaCells::new(shared.language));
        Self {
            shared,
            formulas,
            row: 0,
            next_col: 0,
            default_height: 300,
            spills: false,
            text: String::new(),
        }
    }

    /// Tells whether the record was one of rows or cells. `later` are the records after it.
    #[inline]
    pub fn add(&mut self, record: Record, later: Records, sheet: &mut SheetDraft) -> Result<bool> {
        let mut data = record.data;
        match record.id {
            id::ROW_HDR => self.start_row(data, sheet)?,
            id::CELL_BLANK..=id::FMLA_ERROR | id::CELL_R_STRING => {
                self.next_col = data.u32()?;
                self.cell(record.id, data, later, sheet)?;
            }
            id::SHORT_BLANK..=id::SHORT_ISST => {
                self.cell(record.id - id::SHORT_BLANK + id::CELL_BLANK, data, later, sheet)?
            }
            id::CELL_META => self.spills = true,
            id::TABLE if self.formulas.is_some() => {
                let area = records::area(&mut data, sheet)?;
                let inputs = [data.u32()?, data.u32()?, data.u32()?, data.u32()?];
                FormulaCells::add_data_table(sheet, area, inputs, data.u8()?.into())?;
            }
            id::WS_FMT_INFO => {
                self.default_height = data.skip(6)?.u16()?;
                sheet.set_default_height(f64::from(self.default_height) / 20.0, data.u16()?.bit(0));
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn start_row(&mut self, mut data: Bytes, sheet: &mut SheetDraft) -> Result<()> {
        let row = data.u32()?;
        // Excel refuses them too, and each would cost a shift of every column.
        if row < self.row {
            return Err(Fault::new(format_args!("row {} is out of order", row + 1)));
        }
        (self.row, self.next_col) = (row, 0);
        let style = self.shared.style(data.u32()?);
        let height = data.u16()?;
        let flags = data.skip(1)?.u8()?;
        sheet.set_rows(
            row,
            row,
            layout::row(height, self.default_height, style, flags.bits(0, 3), flags.bits(3, 4)),
        );
        Ok(())
    }

    #[inline]
    fn cell(
        &mut self,
        kind: u16,
        mut data: Bytes,
        later: Records,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let cell = sheet.cell(self.row, self.next_col)?;
        self.next_col += 1;
        let spills = std::mem::take(&mut self.spills);
        sheet.set_style(cell, self.shared.style(data.u32()?.bits(0, 24)));
        let value: Value = match kind {
            id::CELL_BLANK => return Ok(()),
            id::CELL_RK => rk_number(data.u32()?),
            id::CELL_ERROR | id::FMLA_ERROR => error(data.u8()?).into(),
            id::CELL_BOOL | id::FMLA_BOOL => (data.u8()? != 0).into(),
            id::CELL_REAL | id::FMLA_NUM => data.f64()?.into(),
            id::CELL_ISST => {
                Value::Text(self.shared.string(data.u32()?).map_err(|fault| fault.at(cell))?)
            }
            _ => {
                let units = data.skip((kind == id::CELL_R_STRING).into())?.u32()?;
                data.utf16_in(units as usize, &mut self.text)?.into()
            }
        };
        match &mut self.formulas {
            Some(formulas) if (id::FMLA_STRING..=id::FMLA_ERROR).contains(&kind) => {
                define_group(formulas, { later }.next()?, cell, spills, sheet)?;
                formulas.set(sheet, cell, records::tokens(data.skip(2)?)?, value)
            }
            _ => sheet.set_value(cell, value),
        }
    }
}

/// A shared formula or an array follows its first cell.
#[inline]
fn define_group(
    formulas: &mut FormulaCells,
    next: Record,
    first: Cell,
    spills: bool,
    sheet: &mut SheetDraft,
) -> Result<()> {
    let mut data = next.data;
    match next.id {
        id::SHR_FMLA => formulas.share(
            sheet,
            first,
            records::area(&mut data, sheet)?,
            records::tokens(&mut data)?,
        ),
        id::ARR_FMLA => {
            let area = records::area(&mut data, sheet)?;
            formulas.add_array(sheet, area, records::tokens(data.skip(1)?)?, spills)?;
        }
        _ => {}
    }
    Ok(())
}
