//! The rows, columns, window, pages and filter of an xls worksheet, and how it iterates.

use cellwise_base::Area;
use cellwise_model::features::{Filter, HeaderFooter, Margins, PageSetup};
use cellwise_model::{Iteration, Line, Name};

use super::globals::Globals;
use super::id;
use super::records::Record;
use crate::foreign::binary::layout::{self, Fit, set_margin};
use crate::foreign::binary::style::indexed;
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::book::LeftOut;
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

/// What a sheet has where it has no record for a margin.
const MARGINS: Margins =
    Margins { left: 0.75, right: 0.75, top: 1.0, bottom: 1.0, header: 0.5, footer: 0.5 };

pub struct SheetLayout {
    default_height: u16,
    margins: Margins,
    fit: Fit,
    is_frozen: bool,
    iterates: bool,
    iteration: Iteration,
    has_filter: bool,
    is_filtered: bool,
}

impl Default for SheetLayout {
    fn default() -> Self {
        Self {
            default_height: 255,
            margins: MARGINS,
            fit: Fit::default(),
            is_frozen: false,
            iterates: false,
            iteration: Iteration { max_sweeps: 100, max_change: 0.001 },
            has_filter: false,
            is_filtered: false,
        }
    }
}

impl SheetLayout {
    pub fn add_row(
        &self,
        mut data: Bytes,
        globals: &Globals,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let row = data.u16()?.into();
        let height = data.skip(4)?.u16()?;
        let flags = data.skip(4)?.u32()?;
        // The top bit asks for the default height.
        let height = if height.bit(15) || height == 0 { self.default_height } else { height };
        let style = globals.style(flags.bits(16, 12) as u16);
        sheet.set_rows(
            row,
            row,
            layout::row(height, self.default_height, style, flags.bits(0, 3), flags.bits(4, 4)),
        );
        Ok(())
    }

    pub fn add(&mut self, record: Record, globals: &Globals, sheet: &mut SheetDraft) -> Result<()> {
        let mut data = record.data;
        let view = &mut sheet.features.view;
        let styles = &mut sheet.sheet.styles;
        match record.id {
            id::CALC_ITER => self.iterates = data.u8()? == 1,
            id::CALC_COUNT => self.iteration.max_sweeps = data.u16()?.clamp(1, 32_767).into(),
            id::CALC_DELTA => {
                self.iteration.max_change =
                    Some(data.f64()?).filter(|change| change.is_finite()).unwrap_or(0.001)
            }
            id::DEFAULT_ROW_HEIGHT => {
                let is_custom = data.u16()?.bit(0);
                self.default_height = data.u16()?;
                sheet.set_default_height(f64::from(self.default_height) / 20.0, is_custom);
            }
            id::DEF_COL_WIDTH => {
                styles.default_width = Some(data.u16()?)
                    .filter(|digits| ![0, 8].contains(digits))
                    .map(|digits| digits.min(255).into())
            }
            id::DX_G_COL => {
                styles.default_width = Some(Line::digits_in(f64::from(data.u16()?) / 256.0))
            }
            id::COL_INFO => {
                let first = data.u16()?;
                let last = data.u16()?;
                let width = data.u16()?;
                let line = layout::column(width.into(), globals.style(data.u16()?), data.u16()?);
                sheet.set_columns(
                    first.into(),
                    if last >= 255 { u32::MAX } else { last.into() },
                    line,
                );
            }
            id::WINDOW_2 => {
                let flags = data.u16()?;
                layout::show(view, flags.bits(0, 3), flags.bit(4), flags.bit(6));
                self.is_frozen = flags.bit(3);
                if !flags.bit(5) && globals.version.is_biff8() {
                    view.gridline_color = indexed(data.skip(4)?.u16()?.into());
                }
            }
            id::PANE if self.is_frozen => {
                (view.frozen_cols, view.frozen_rows) =
                    (data.u16()?.min(255).into(), data.u16()?.into())
            }
            id::SCL => {
                view.zoom =
                    layout::zoom(u32::from(data.u16()?) * 100 / u32::from(data.u16()?.max(1)))
            }
            id::SHEET_EXT => {
                view.tab_color =
                    Some(data.skip(16)?.u8()?.bits(0, 7)).filter(|&index| index < 64).map(indexed)
            }
            id::PROTECT => sheet.features.protected = data.u8()? == 1,
            id::PASSWORD if data.u16()? != 0 => sheet.left_out.add(LeftOut::SHEET_PASSWORDS),
            id::CODE_NAME => sheet.code_name = globals.version.string(&mut data)?,
            id::AUTO_FILTER_INFO => self.has_filter = true,
            id::FILTER_MODE | id::AUTO_FILTER => self.is_filtered = true,
            _ => self.add_to_page(record, globals, &mut sheet.features.page)?,
        }
        Ok(())
    }

    fn add_to_page(
        &mut self,
        record: Record,
        globals: &Globals,
        page: &mut PageSetup,
    ) -> Result<()> {
        let mut data = record.data;
        let version = globals.version;
        match record.id {
            id::HEADER if !data.is_empty() => {
                page.header_footer.header = version.widened_string(&mut data)?
            }
            id::FOOTER if !data.is_empty() => {
                page.header_footer.footer = version.widened_string(&mut data)?
            }
            id::LEFT_MARGIN => set_margin(&mut self.margins.left, data.f64()?),
            id::RIGHT_MARGIN => set_margin(&mut self.margins.right, data.f64()?),
            id::TOP_MARGIN => set_margin(&mut self.margins.top, data.f64()?),
            id::BOTTOM_MARGIN => set_margin(&mut self.margins.bottom, data.f64()?),
            id::H_CENTER => page.center_horizontally = data.u8()? == 1,
            id::V_CENTER => page.center_vertically = data.u8()? == 1,
            id::PRINT_ROW_COL => page.headings = data.u8()? == 1,
            id::PRINT_GRID => page.gridlines = data.u8()? == 1,
            id::WS_BOOL => self.fit.is_on = data.u16()?.bit(8),
            id::HORIZONTAL_PAGE_BREAKS => page.row_breaks = breaks(data, version.is_biff8())?,
            id::VERTICAL_PAGE_BREAKS => page.col_breaks = breaks(data, version.is_biff8())?,
            id::SETUP => {
                let paper = data.u16()?;
                let percent = data.u16()?;
                let first_page = data.u16()?;
                (self.fit.width, self.fit.height) = (data.u16()?.into(), data.u16()?.into());
                let flags = data.u16()?;
                layout::set_up(page, flags, first_page.into(), flags.bits(10, 2));
                // Without a printer's settings, these three hold nothing.
                if !flags.bit(2) {
                    page.paper = Some(paper.into()).filter(|paper| (1..=118).contains(paper));
                    page.landscape = !flags.bit(1) && !flags.bit(6);
                    self.fit.percent = percent.into();
                }
                set_margin(&mut self.margins.header, data.skip(4)?.f64()?);
                set_margin(&mut self.margins.footer, data.f64()?);
            }
            // One with a GUID belongs to a custom view.
            id::HEADER_FOOTER if data.skip(12)?.array()? == [0; 16] => {
                let flags = data.u16()?;
                let counts = [data.u16()?, data.u16()?, data.u16()?, data.u16()?];
                let mut text =
                    |count| if count == 0 { Ok(String::new()) } else { version.string(&mut data) };
                let even = HeaderFooter { header: text(counts[0])?, footer: text(counts[1])? };
                let first = HeaderFooter { header: text(counts[2])?, footer: text(counts[3])? };
                page.even_pages = flags.bit(0).then_some(even);
                page.first_page = flags.bit(1).then_some(first);
                page.unscaled_header_footer = !flags.bit(2);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(&self, sheet: &mut SheetDraft) {
        sheet.features.page.margins = self.margins;
        sheet.features.page.scaling = self.fit.scaling();
    }

    pub fn iteration(&self) -> Option<Iteration> {
        self.iterates.then_some(self.iteration)
    }

    /// The filter's area is kept in a hidden name.
    pub fn add_filter(&self, sheet: &mut SheetDraft, names: &[Name]) {
        let name = names
            .iter()
            .find(|name| name.scope == Some(sheet.id) && name.name == "_xlnm._FilterDatabase");
        let area = name.and_then(|name| Area::parse(sheet.id, name.formula.rsplit('!').next()?));
        if let Some(area) = area.filter(|_| self.has_filter) {
            sheet.features.filter =
                Some(Filter { area, active: Vec::new(), hidden_buttons: Vec::new() });
        }
        if let Some(area) = area.filter(|_| self.is_filtered) {
            sheet.filter_by_hiding(area);
        }
    }
}

fn breaks(mut data: Bytes, has_extents: bool) -> Result<Vec<u32>> {
    let count = data.u16()?;
    let mut next = || Ok(Bytes(data.take(if has_extents { 6 } else { 2 })?).u16()?.into());
    let mut breaks = (0..count).map(|_| next()).collect::<Result<Vec<u32>>>()?;
    breaks.sort_unstable();
    Ok(breaks)
}
