//! One sheet on its pages.

use std::ops::RangeInclusive;

use cellwise_base::{Area, MAX_COLS, MAX_ROWS};
use cellwise_model::features::{PageSetup, Scaling};
use cellwise_model::{Error, Result};

use super::breaks::{self, Run};
use super::header::Header;
use crate::geometry::{Point, Rect, Transform, point};
use crate::scene::{Item, Rgba, Scene};
use crate::sheet::{Metrics, Region, Sheet};
use crate::{MAX_PAGES, Renderer, Subject};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

pub struct Printout<'a> {
    pub sheet: Sheet<'a>,
    pub paper: Rect,
    /// Between the margins.
    body: Rect,
    scale: f32,
    headings: Point,
    pub pages: Vec<Page>,
}

pub struct Page {
    area: Area,
    title_rows: Option<RangeInclusive<u32>>,
    title_cols: Option<RangeInclusive<u32>>,
}

impl<'a> Printout<'a> {
    pub fn new(renderer: &'a Renderer<'a>, subject: &'a Subject) -> Result<Self> {
        let setup = &subject.features.page;
        let mut sheet = Sheet::new(
            renderer,
            subject,
            Metrics::on_paper(
                renderer,
                renderer.book.model().sheet(subject.sheet).styles.default_height,
            ),
        );
        let size = setup
            .paper
            .and_then(PageSetup::paper_size)
            .or(PageSetup::paper_size(renderer.settings.paper));
        let (short, long) = size.unwrap_or((210.0, 297.0));
        let (width, height) = if setup.landscape { (long, short) } else { (short, long) };
        let paper = Rect::sized(
            0.0,
            0.0,
            (width * POINTS_PER_MILLIMETRE) as f32,
            (height * POINTS_PER_MILLIMETRE) as f32,
        );
        let margin = |inches: f64, whole: f32| (72.0 * inches as f32).clamp(0.0, 0.45 * whole);
        let margins = setup.margins;
        let body = Rect {
            left: margin(margins.left, paper.right),
            top: margin(margins.top, paper.bottom),
            right: paper.right - margin(margins.right, paper.right),
            bottom: paper.bottom - margin(margins.bottom, paper.bottom),
        };
        let areas = if sheet.only_object().is_some() {
            vec![sheet.cell(0, 0).into()]
        } else {
            sheet.lay_out(&subject.print_areas)
        };
        let whole = areas.iter().copied().reduce(Area::hull).unwrap_or(sheet.cell(0, 0).into());
        let title_rows = subject
            .print_titles
            .iter()
            .find(|it| it.cols() == MAX_COLS as usize && it.rows() < MAX_ROWS as usize);
        let title_cols = subject
            .print_titles
            .iter()
            .find(|it| it.rows() == MAX_ROWS as usize && it.cols() < MAX_COLS as usize);
        let titles =
            [title_rows.map(|it| it.top..=it.bottom), title_cols.map(|it| it.left..=it.right)];
        sheet.measure_area(Area { top: 0, left: 0, ..whole });
        let headings = if setup.headings || renderer.settings.headings {
            sheet.headings_size(whole)
        } else {
            Point::default()
        };
        let mut printout = Self { sheet, paper, body, scale: 1.0, headings, pages: Vec::new() };
        (printout.scale, printout.pages) = printout.paginate(&areas, titles)?;
        Ok(printout)
    }

    pub fn add_blank_page(&mut self) {
        self.pages.push(Page {
            area: self.sheet.cell(0, 0).into(),
            title_rows: None,
            title_cols: None,
        });
    }

    fn setup(&self) -> &'a PageSetup {
        &self.sheet.subject.features.page
    }

    fn paginate(
        &self,
        areas: &[Area],
        [title_rows, title_cols]: [Option<RangeInclusive<u32>>; 2],
    ) -> Result<(f32, Vec<Page>)> {
        let sheet = &self.sheet;
        let setup = self.setup();
        // A sheet that is fitted to some pages one way has no breaks of its own that way.
        let (row_breaks, col_breaks): (&[_], &[_]) = match setup.scaling {
            Scaling::Percent(_) => (&setup.row_breaks, &setup.col_breaks),
            Scaling::Fit { width, height } => (
                if height == 0 { &setup.row_breaks } else { &[] },
                if width == 0 { &setup.col_breaks } else { &[] },
            ),
        };
        let runs = |area: &Area| {
            [
                Run {
                    track: &sheet.rows,
                    lines: area.top..=area.bottom,
                    titles: title_rows.clone(),
                    breaks: row_breaks,
                    room: self.body.height(),
                    headings: self.headings.y,
                },
                Run {
                    track: &sheet.columns,
                    lines: area.left..=area.right,
                    titles: title_cols.clone(),
                    breaks: col_breaks,
                    room: self.body.width(),
                    headings: self.headings.x,
                },
            ]
        };
        let runs: Vec<_> = areas.iter().map(runs).collect();
        let scale = breaks::scale(setup.scaling, &runs);
        let mut pages = Vec::new();
        for (area, [rows, cols]) in areas.iter().zip(&runs) {
            let [down, across] = [rows, cols].map(|run| run.pages(scale).collect::<Vec<_>>());
            let count = down.len() * across.len();
            if pages.len() + count > MAX_PAGES {
                let name = sheet.name();
                return Err(Error::Refused(format!("it would take {count} pages, past the limit of {MAX_PAGES}; give a smaller `range`")).at(format_args!("{name}!{area}")));
            }
            // Without a print area, the empty pages at the foot of a column of pages are left out.
            let is_whole = sheet.subject.print_areas.is_empty() && sheet.only_object().is_none();
            let end = |cols: &RangeInclusive<u32>| {
                if is_whole {
                    sheet.last_inked_row(*cols.start(), *cols.end())
                } else {
                    Some(MAX_ROWS)
                }
            };
            let ends: Vec<_> = across.iter().map(end).collect();
            for nth in 0..count {
                let (y, x) = if setup.over_then_down {
                    (nth / across.len(), nth % across.len())
                } else {
                    (nth % down.len(), nth / down.len())
                };
                let area = Area {
                    top: *down[y].start(),
                    bottom: *down[y].end(),
                    left: *across[x].start(),
                    right: *across[x].end(),
                    ..*area
                };
                if ends[x].is_some_and(|end| area.top <= end) {
                    pages.push(Page {
                        area,
                        title_rows: rows.titles_before(area.top),
                        title_cols: cols.titles_before(area.left),
                    });
                }
            }
        }
        Ok((scale, pages))
    }

    /// Draws the sheet's `nth` page, which has a number among all the pages.
    pub fn scene(&self, nth: usize, number: i64, total: usize) -> Scene {
        let mut items = Vec::new();
        self.draw_margins(nth, number, total, &mut items);
        match self.sheet.whole_chart(self.body) {
            Some(chart) => items.extend(chart),
            None => items.push(self.cells(&self.pages[nth])),
        }
        self.sheet.renderer.check_glyphs(self.sheet.name(), &items);
        Scene { width: self.paper.right, height: self.paper.bottom, items }
    }

    fn cells(&self, page: &Page) -> Item {
        let sheet = &self.sheet;
        let setup = self.setup();
        let area = page.area;
        let rows: Vec<_> =
            page.title_rows.iter().cloned().chain([area.top..=area.bottom]).collect();
        let cols: Vec<_> =
            page.title_cols.iter().cloned().chain([area.left..=area.right]).collect();
        let width = self.headings.x
            + cols.iter().map(|it| sheet.columns.extent(*it.start(), *it.end())).sum::<f32>();
        let mut items = Vec::new();
        let mut y = self.headings.y;
        for (is_top, rows) in (0..).map(|nth| nth == 0).zip(&rows) {
            let mut x = self.headings.x;
            for (is_first, cols) in (0..).map(|nth| nth == 0).zip(&cols) {
                let region = Region::new(
                    sheet,
                    Area {
                        top: *rows.start(),
                        bottom: *rows.end(),
                        left: *cols.start(),
                        right: *cols.end(),
                        ..area
                    },
                );
                let mut own = region.draw(setup.gridlines.then_some(Rgba::BLACK));
                if self.headings.y > 0.0 && is_top {
                    own.extend(region.column_headings(self.headings.y));
                }
                if self.headings.x > 0.0 && is_first {
                    own.extend(region.row_headings(self.headings.x));
                }
                items.push(Item::at(
                    point(if sheet.is_right_to_left() { width - x - region.width() } else { x }, y),
                    own,
                ));
                x += region.width();
            }
            y += sheet.rows.extent(*rows.start(), *rows.end());
        }
        let across = if setup.center_horizontally {
            0.5
        } else {
            f32::from(u8::from(sheet.is_right_to_left()))
        };
        let down = if setup.center_vertically { 0.5 } else { 0.0 };
        let left = self.body.left + across * (self.body.width() - self.scale * width).max(0.0);
        let top = self.body.top + down * (self.body.height() - self.scale * y).max(0.0);
        Item::Transform(Transform::from_row(self.scale, 0.0, 0.0, self.scale, left, top), items)
    }

    fn draw_margins(&self, nth: usize, page: i64, pages: usize, out: &mut Vec<Item>) {
        let setup = self.setup();
        let first = setup.first_page.as_ref().filter(|_| nth == 0).map(|texts| (texts, "FIRST"));
        let even = setup.even_pages.as_ref().filter(|_| page % 2 == 0).map(|texts| (texts, "EVEN"));
        let (texts, variant) = first.or(even).unwrap_or((&setup.header_footer, ""));
        let scale = if setup.unscaled_header_footer { 1.0 } else { self.scale };
        let within = Rect {
            top: 72.0 * setup.margins.header as f32,
            bottom: self.paper.bottom - 72.0 * setup.margins.footer as f32,
            ..self.body
        };
        for (code, is_footer) in [(&texts.header, false), (&texts.footer, true)] {
            Header { sheet: &self.sheet, code, is_footer, variant, page, pages, scale }
                .draw(within, out);
        }
    }
}
