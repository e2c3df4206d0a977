//! The cells of an xls worksheet.

use cellwise_base::{Area, Cell, Value};

use super::globals::Globals;
use super::id;
use super::records::{Record, Records};
use crate::foreign::binary::formula::{Language, Tokens};
use crate::foreign::binary::{Bits, Bytes, FormulaCells, error, rk_number};
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

pub struct CellReader<'a> {
    globals: &'a Globals,
    /// Absent if only values are wanted.
    formulas: Option<FormulaCells<'a>>,
}

impl<'a> CellReader<'a> {
    pub fn new(globals: &'a Globals, language: Language<'a>, has_formulas: bool) -> Self {
        Self { globals, formulas: has_formulas.then(|| FormulaCells::new(language)) }
    }

    /// Tells whether the record was one of cells. `later` are the records after it.
    #[inline]
    pub fn add(&mut self, record: Record, later: Records, sheet: &mut SheetDraft) -> Result<bool> {
        let mut data = record.data;
        match record.id {
            id::BLANK => drop(self.cell(&mut data, sheet)?),
            id::NUMBER => self.constant(data, sheet, |data| Ok(data.f64()?.into()))?,
            id::RK => self.constant(data, sheet, |data| data.u32().map(rk_number))?,
            id::BOOL_ERR => self.constant(data, sheet, bool_or_error)?,
            id::LABEL_SST => self
                .constant(data, sheet, |data| self.globals.string(data.u32()?).map(Value::Text))?,
            id::LABEL | id::R_STRING => self.constant(data, sheet, |_| self.text(record, 6))?,
            id::MUL_RK | id::MUL_BLANK => {
                let (row, mut col) = (data.u16()?.into(), data.u16()?.into());
                while data.0.len() > 2 {
                    let cell = sheet.cell(row, col)?;
                    sheet.set_style(cell, self.globals.style(data.u16()?));
                    if record.id == id::MUL_RK {
                        sheet.set_value(cell, rk_number(data.u32()?))?;
                    }
                    col += 1;
                }
            }
            id::FORMULA | id::FORMULA_3 | id::FORMULA_4 => {
                self.formula(Bytes(&record.joined()), later, sheet)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    #[inline]
    fn cell(&self, data: &mut Bytes, sheet: &mut SheetDraft) -> Result<Cell> {
        let cell = sheet.cell(data.u16()?.into(), data.u16()?.into())?;
        sheet.set_style(cell, self.globals.style(data.u16()?));
        Ok(cell)
    }

    #[inline]
    fn constant(
        &self,
        mut data: Bytes,
        sheet: &mut SheetDraft,
        value: impl FnOnce(&mut Bytes) -> Result<Value>,
    ) -> Result<()> {
        let cell = self.cell(&mut data, sheet)?;
        sheet.set_value(cell, value(&mut data).map_err(|fault| fault.at(cell))?)
    }

    /// The string that starts so many bytes into a record.
    fn text(&self, record: Record, offset: usize) -> Result<Value> {
        let version = self.globals.version;
        if !version.is_biff8() {
            return Ok(version.string(Bytes(&record.joined()).skip(offset)?)?.into());
        }
        let mut pieces = record.pieces();
        let mut text = String::new();
        if pieces.current.skip(offset)?.0 != [0, 0] {
            pieces.rich_string(&mut text)?;
        }
        Ok(text.into())
    }

    /// A shared formula, an array or a table follows its first cell, and a text result follows that.
    fn formula(
        &mut self,
        mut data: Bytes,
        mut later: Records,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let cell = self.cell(&mut data, sheet)?;
        let result = result(data.array()?);
        let own = tokens(data.skip(6)?)?;
        let mut next = later.next()?;
        if [id::SHR_FMLA, id::ARRAY, id::TABLE].contains(&next.id) {
            self.define_group(next, cell, sheet)?;
            next = later.next()?;
        }
        let saved = match result {
            Some(value) => value,
            None if next.id == id::STRING => self.text(next, 0)?,
            None => "".into(),
        };
        match &mut self.formulas {
            Some(formulas) => formulas.set(sheet, cell, own, saved),
            None => sheet.set_value(cell, saved),
        }
    }

    fn define_group(&mut self, record: Record, first: Cell, sheet: &mut SheetDraft) -> Result<()> {
        let Some(formulas) = &mut self.formulas else { return Ok(()) };
        let joined = record.joined();
        let mut data = Bytes(&joined);
        let area: Area = sheet.area([
            data.u16()?.into(),
            data.u16()?.into(),
            data.u8()?.into(),
            data.u8()?.into(),
        ])?;
        match record.id {
            id::SHR_FMLA => formulas.share(sheet, first, area, tokens(data.skip(2)?)?),
            id::ARRAY => formulas.add_array(sheet, area, tokens(data.skip(6)?)?, false)?,
            _ => {
                let flags = data.u16()?.bits(2, 4);
                let inputs = [data.u16()?, data.u16()?, data.u16()?, data.u16()?];
                FormulaCells::add_data_table(sheet, area, inputs.map(u32::from), flags)?;
            }
        }
        Ok(())
    }
}

fn tokens<'a>(data: &mut Bytes<'a>) -> Result<Tokens<'a>> {
    let size = data.u16()?;
    Ok(Tokens { tokens: data.take(size.into())?, extra: data.0 })
}

pub fn bool_or_error(data: &mut Bytes) -> Result<Value> {
    let [code, is_error] = data.array()?;
    Ok(if is_error == 0 { (code != 0).into() } else { error(code).into() })
}

/// A `FormulaValue`. Nothing stands for the text in the next `String` record.
pub fn result(bytes: [u8; 8]) -> Option<Value> {
    Some(match bytes {
        [0, .., 0xFF, 0xFF] => return None,
        [1, _, truth, .., 0xFF, 0xFF] => (truth != 0).into(),
        [2, _, code, .., 0xFF, 0xFF] => error(code).into(),
        [.., 0xFF, 0xFF] => "".into(),
        _ => f64::from_le_bytes(bytes).into(),
    })
}
