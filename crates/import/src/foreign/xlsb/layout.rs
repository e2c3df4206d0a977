//! The columns, window, pages and filter of an xlsb worksheet.

use cellwise_model::Line;
use cellwise_model::features::{Filter, HeaderFooter, PageSetup};
use cellwise_model::style::Color;

use super::{Shared, id, records};
use crate::foreign::binary::layout::{self, Fit, set_margin};
use crate::foreign::binary::style::indexed;
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::book::LeftOut;
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

#[derive(Default)]
pub struct SheetLayout {
    fit: Fit,
    filter: Option<Filter>,
    /// Whether the breaks that arrive are between columns.
    breaks_columns: bool,
}

impl SheetLayout {
    pub fn add(
        &mut self,
        kind: u16,
        mut data: Bytes,
        shared: &Shared,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let view = &mut sheet.features.view;
        match kind {
            id::WS_PROP => {
                self.fit.is_on = data.take(3)?[1].bit(0);
                view.tab_color =
                    Some(records::color(&mut data)?).filter(|color| *color != Color::AUTOMATIC);
                sheet.code_name = data.skip(8)?.wide_string()?;
            }
            id::WS_FMT_INFO => {
                sheet.sheet.styles.default_width = match (data.u32()?, data.u16()?) {
                    (u32::MAX, 0 | 8) => None,
                    (u32::MAX, digits) => Some(digits.min(255).into()),
                    (width, _) => Some(Line::digits_in(f64::from(width) / 256.0).min(255.0)),
                }
            }
            id::COL_INFO => {
                let first = data.u32()?;
                let last = data.u32()?;
                let width = data.u32()?;
                sheet.set_columns(
                    first,
                    last,
                    layout::column(width, shared.style(data.u32()?), data.u16()?),
                );
            }
            id::BEGIN_WS_VIEW => {
                let flags = data.u16()?;
                layout::show(view, flags.bits(1, 3), flags.bit(4), flags.bit(5));
                let color = data.skip(12)?.take(4)?[0];
                view.gridline_color =
                    if flags.bit(9) { Color::AUTOMATIC } else { indexed(color.into()) };
                view.zoom = layout::zoom(data.u16()?.into());
            }
            id::PANE => {
                let (cols, rows) = (data.f64()?, data.f64()?);
                if data.skip(12)?.u8()?.bits(0, 2) != 0 {
                    let first_free = sheet.cell(rows as u32, cols as u32)?;
                    let view = &mut sheet.features.view;
                    (view.frozen_rows, view.frozen_cols) = (first_free.row, first_free.col);
                }
            }
            id::SHEET_PROTECTION => {
                if data.u16()? != 0 {
                    sheet.left_out.add(LeftOut::SHEET_PASSWORDS);
                }
                sheet.features.protected = data.u32()? != 0;
            }
            id::SHEET_PROTECTION_ISO => sheet.left_out.add(LeftOut::SHEET_PASSWORDS),
            id::BEGIN_A_FILTER | id::BEGIN_FILTER_COLUMN => {
                add_to_filter(&mut self.filter, kind, data, sheet)?
            }
            _ => self.add_to_page(kind, data, &mut sheet.features.page)?,
        }
        Ok(())
    }

    fn add_to_page(&mut self, kind: u16, mut data: Bytes, page: &mut PageSetup) -> Result<()> {
        match kind {
            id::MARGINS => {
                let all = &mut page.margins;
                for margin in [
                    &mut all.left,
                    &mut all.right,
                    &mut all.top,
                    &mut all.bottom,
                    &mut all.header,
                    &mut all.footer,
                ] {
                    set_margin(margin, data.f64()?);
                }
            }
            id::PRINT_OPTIONS => {
                let flags = data.u16()?;
                (page.center_horizontally, page.center_vertically) = (flags.bit(0), flags.bit(1));
                (page.headings, page.gridlines) = (flags.bit(2), flags.bit(3));
            }
            id::PAGE_SETUP => {
                page.paper = Some(data.u32()?).filter(|paper| (1..=118).contains(paper));
                self.fit.percent = data.u32()?;
                let first_page = data.skip(12)?.u32()?;
                (self.fit.width, self.fit.height) = (data.u32()?, data.u32()?);
                let flags = data.u16()?;
                layout::set_up(page, flags, first_page, flags.bits(9, 2));
                page.landscape = flags.bit(1) && !flags.bit(6);
            }
            id::BEGIN_HEADER_FOOTER => {
                let flags = data.u16()?;
                let mut pair = || -> Result<_> {
                    Ok(HeaderFooter { header: data.wide_string()?, footer: data.wide_string()? })
                };
                page.header_footer = pair()?;
                page.even_pages = flags.bit(0).then_some(pair()?);
                page.first_page = flags.bit(1).then_some(pair()?);
                page.unscaled_header_footer = !flags.bit(2);
            }
            id::BEGIN_RW_BRK | id::BEGIN_COL_BRK => self.breaks_columns = kind == id::BEGIN_COL_BRK,
            id::BRK if self.breaks_columns => page.col_breaks.push(data.u32()?),
            id::BRK => page.row_breaks.push(data.u32()?),
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self, sheet: &mut SheetDraft) {
        let page = &mut sheet.features.page;
        page.scaling = self.fit.scaling();
        page.row_breaks.sort_unstable();
        page.col_breaks.sort_unstable();
        sheet.features.filter = self.filter;
    }
}

/// Reads a record of a sheet's or a table's filter, if it is one.
pub fn add_to_filter(
    filter: &mut Option<Filter>,
    kind: u16,
    mut data: Bytes,
    sheet: &mut SheetDraft,
) -> Result<()> {
    match kind {
        id::BEGIN_A_FILTER => {
            *filter = Some(Filter {
                area: records::area(&mut data, sheet)?,
                active: Vec::new(),
                hidden_buttons: Vec::new(),
            });
        }
        id::BEGIN_FILTER_COLUMN if let Some(filter) = filter => {
            let col = filter.area.left.saturating_add(data.u32()?).min(filter.area.right);
            match data.u16()?.bits(0, 2) {
                0 => sheet.filter_by_hiding(filter.area),
                _ => filter.hidden_buttons.push(col),
            }
        }
        _ => {}
    }
    Ok(())
}
