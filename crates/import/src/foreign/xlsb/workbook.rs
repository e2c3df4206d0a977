//! The main part of an xlsb: its tabs, names, links and settings.

use cellwise_base::DateSystem;
use cellwise_model::Iteration;
use foldhash::HashSet;

use super::parts::Part;
use super::{id, links, records};
use crate::foreign::binary::formula::{ExternSheet, Scope, SupportingBook};
use crate::foreign::binary::{Bits, Bytes, NameRecord};
use crate::foreign::book::{BookDraft, LeftOut, LinkDraft};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::names::sheet_names;

#[derive(Default)]
pub struct Workbook<'a> {
    pub tabs: Vec<Tab<'a>>,
    pub names: Vec<NameRecord>,
    pub links: Vec<LinkDraft>,
    pub scope: Scope,
    /// The parts that are spoken for, so that none is read twice.
    taken: HashSet<String>,
}

pub struct Tab<'a> {
    name: String,
    pub state: u32,
    /// Absent if it has no cells.
    pub part: Option<Part<'a>>,
    /// Of an Excel 4 macro sheet, only the values carry over.
    pub has_formulas: bool,
}

impl<'a> Workbook<'a> {
    pub fn read(main: &Part<'a>, document: &mut BookDraft) -> Result<Self> {
        let mut workbook = Self::default();
        main.each(|kind, data| workbook.add(kind, data, main, document))?;
        let names = sheet_names(workbook.tabs.iter().map(|tab| tab.name.as_str()));
        let kept =
            |(tab, name): (&Tab, String)| if tab.part.is_some() { name } else { String::new() };
        workbook.scope.own.sheets = workbook.tabs.iter().zip(names).map(kept).collect();
        workbook.scope.own.names =
            workbook.names.iter().map(|record| (record.name.clone(), record.tab)).collect();
        Ok(workbook)
    }

    fn add(
        &mut self,
        kind: u16,
        mut data: Bytes,
        main: &Part<'a>,
        document: &mut BookDraft,
    ) -> Result<()> {
        let settings = &mut document.model.settings;
        match kind {
            id::WB_PROP => {
                if data.u32()?.bit(0) {
                    settings.date_system = DateSystem::From1904;
                }
                if let Some(macros) = &mut document.macros {
                    macros.code_name = data.skip(4)?.wide_string()?;
                }
            }
            id::CALC_PROP => {
                let max_sweeps = data.skip(8)?.u32()?.clamp(1, 32_767);
                let max_change = data.f64()?;
                let flags = data.skip(4)?.u8()?;
                settings.iteration = (flags.bit(2) && max_change.is_finite())
                    .then_some(Iteration { max_sweeps, max_change });
                settings.precision_as_displayed = !flags.bit(3);
            }
            id::BUNDLE_SH => self.add_tab(data, main, &mut document.left_out)?,
            id::NAME => {
                let flags = data.u32()?;
                let tab = usize::try_from(data.skip(1)?.i32()?).ok();
                let name = NameRecord::spelling(&data.wide_string()?, flags.bit(5));
                let formula = records::tokens(&mut data)?;
                let tokens = formula.tokens.into();
                let extra = formula.extra.into();
                self.names.push(NameRecord { name, tab, hidden: flags.bit(0), tokens, extra });
            }
            id::SUP_SELF | id::SUP_SAME => self.scope.books.push(SupportingBook::Own),
            id::SUP_ADDIN => self.scope.books.push(SupportingBook::AddIns(Vec::new())),
            id::PLACEHOLDER_NAME
                if let Some(SupportingBook::AddIns(names)) = self.scope.books.last_mut() =>
            {
                names.push(data.wide_string()?);
            }
            id::SUP_BOOK_SRC => {
                let part = self.take(main, &data.wide_string()?)?;
                self.scope.books.push(links::read(&part, &mut self.links)?);
            }
            id::EXTERN_SHEET => {
                for _ in 0..data.u32()? {
                    let book = data.u32()? as usize;
                    let first = data.i32()?;
                    let last = data.i32()?;
                    self.scope.extern_sheets.push(ExternSheet { book, first, last });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_tab(&mut self, mut data: Bytes, main: &Part<'a>, left_out: &mut LeftOut) -> Result<()> {
        let state = data.u32()?;
        let relationship = data.skip(4)?.wide_string()?;
        let name = data.wide_string()?;
        // The tab of an old macro module has no part.
        let kind =
            if relationship.is_empty() { "" } else { &main.relationship(&relationship)?.kind };
        match kind {
            "chartsheet" => left_out.add(LeftOut::CHARTS),
            "xlMacrosheet" | "xlIntlMacrosheet" => left_out.add(LeftOut::MACRO_SHEETS),
            _ => {}
        }
        let part = (!["", "chartsheet"].contains(&kind)).then(|| self.take(main, &relationship));
        self.tabs.push(Tab {
            name,
            state,
            part: part.transpose()?,
            has_formulas: kind == "worksheet",
        });
        Ok(())
    }

    fn take(&mut self, main: &Part<'a>, relationship: &str) -> Result<Part<'a>> {
        let name = &main.relationship(relationship)?.target;
        if !self.taken.insert(name.to_ascii_lowercase()) {
            return Err(Fault::new(format_args!("the part {name} is used twice")));
        }
        Part::new(main.zip, name)
    }
}
