//! One sheet of an ods: its columns, rows and cells, any of which may be repeated.

use cellwise_base::{Area, Cell, MAX_COLS, MAX_ROWS};
use cellwise_model::features::{Hyperlink, Note};
use cellwise_model::{FormulaKind, Line};
use foldhash::HashMap;

use super::cell::{Content, Extras};
use super::drawings::Frame;
use super::{Workbook, rules};
use crate::foreign::book::LeftOut;
use crate::foreign::fault::{Fault, Result};
use crate::foreign::picture::POINTS_PER_DIGIT;
use crate::foreign::sheet::SheetDraft;
use crate::foreign::xml::{Attributes, Reader, Tag};

/// The most cells that repeats may make in a workbook. Each needs memory, however short the file.
const MAX_REPEATED_CELLS: u64 = 25_000_000;
/// Empty cells that are repeated so often stand for the rest of their row or column.
const REST_OF_ROW: u32 = 200;
const REST_OF_COLUMN: u32 = 1000;

pub struct TableReader<'a, 'z> {
    book: &'a mut Workbook<'z>,
    pub sheet: &'a mut SheetDraft,
    row: u32,
    col: u32,
    /// The cells of the current row.
    cells: Vec<Content>,
    text: String,
    /// The cells that each validation applies to.
    validated: HashMap<String, Vec<Area>>,
    /// The rows that are printed on every page.
    pub titles: Option<(u32, u32)>,
    /// The file and sheet, if this only caches another workbook's.
    pub source: Option<(String, String)>,
}

impl<'a, 'z> TableReader<'a, 'z> {
    pub fn new(book: &'a mut Workbook<'z>, sheet: &'a mut SheetDraft) -> Self {
        Self {
            book,
            sheet,
            row: 0,
            col: 0,
            cells: Vec::new(),
            text: String::new(),
            validated: HashMap::default(),
            titles: None,
            source: None,
        }
    }

    pub fn read(&mut self, reader: &mut Reader) -> Result<()> {
        self.read_group(reader, 0)?;
        let mut validated: Vec<_> = self.validated.drain().collect();
        validated.sort_unstable_by_key(|(_, areas)| areas[0]);
        for (name, areas) in validated {
            rules::add_validation(self.book, &name, areas, self.sheet);
        }
        Ok(())
    }

    /// Reads the rest of a table or of a group of its rows or columns.
    fn read_group(&mut self, reader: &mut Reader, outline: u8) -> Result<()> {
        let depth = reader.depth();
        while let Some(tag) = reader.descendant(depth)? {
            match tag.kind() {
                "table-row" => self.read_row(&tag, reader, outline)?,
                "table-column" => self.add_columns(&tag, outline),
                "table-row-group" | "table-column-group" if outline < 7 => {
                    self.read_group(reader, outline + 1)?
                }
                "table-header-rows" if self.titles.is_none() => {
                    self.titles = Some((self.row, self.row));
                    self.read_group(reader, outline)?;
                    self.titles = self
                        .titles
                        .map(|(first, _)| (first, self.row.saturating_sub(1).max(first)));
                }
                "table-source" if self.sheet.sheet.name.starts_with('\'') => {
                    let name = self.sheet.sheet.name.rsplit_once("'#");
                    self.source = name
                        .map(|(file, sheet)| (file.trim_start_matches('\'').into(), sheet.into()));
                }
                "shapes" => self.read_shapes(reader)?,
                "named-range" | "named-expression" => self.book.add_name(&tag, Some(self.sheet.id)),
                "conditional-format" => {
                    rules::read_conditional_format(self.book, &tag, reader, self.sheet)?
                }
                "sparkline-group" => self.sheet.left_out.add(LeftOut::SPARKLINES),
                "scenario" => self.sheet.left_out.add(LeftOut::SCENARIOS),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_shapes(&mut self, reader: &mut Reader) -> Result<()> {
        let depth = reader.depth();
        while let Some(tag) = reader.child(depth)? {
            match tag.kind() {
                "frame" => Frame::read(&tag, reader)?.add_to(
                    self.sheet,
                    None,
                    self.book.zip,
                    &mut self.book.images,
                ),
                _ => self.sheet.left_out.add(LeftOut::SHAPES),
            }
        }
        Ok(())
    }

    fn add_columns(&mut self, tag: &Tag, outline: u8) {
        let (mut line, count, starts_page) = self.book.line(tag, "table-column", outline);
        line.size = line.size.map(|points| points / POINTS_PER_DIGIT);
        line.is_custom = line.size.is_some();
        let first = self.col;
        self.col = first.saturating_add(count);
        self.sheet.set_columns(first, self.col - 1, line);
        self.sheet
            .features
            .page
            .col_breaks
            .extend((starts_page && (1..MAX_COLS).contains(&first)).then_some(first));
    }

    fn read_row(&mut self, tag: &Tag, reader: &mut Reader, outline: u8) -> Result<()> {
        let (mut line, count, starts_page) = self.book.line(tag, "table-row", outline);
        let mut cells = std::mem::take(&mut self.cells);
        let depth = reader.depth();
        while let Some(tag) = reader.child(depth)? {
            let system = self.book.document.model.settings.date_system;
            let cell = Content::read(&tag, reader, &mut self.book.styles, system, &mut self.text);
            cells.push(
                cell.map_err(|fault| fault.at(format_args!("row {}", self.row.saturating_add(1))))?,
            );
        }
        let top = self.row;
        self.row = top.saturating_add(count);
        let is_empty = cells.iter().all(|cell| cell.value.is_blank() && cell.formula.is_none());
        let is_filler = is_empty && count >= REST_OF_COLUMN;
        let default_style = line.style.take();
        if !is_filler {
            let rest = cells
                .iter()
                .rev()
                .take(2)
                .find(|cell| cell.is_empty() && cell.repeats >= REST_OF_ROW);
            line.style = rest.and_then(|rest| rest.style.or(default_style)).filter(|&style| {
                style != self.sheet.sheet.styles.column(REST_OF_ROW).style.unwrap_or(0)
            });
            self.sheet.set_rows(
                top,
                self.row - 1,
                Line { size: line.size.filter(|_| line.is_custom), ..line },
            );
        } else if line.hidden {
            self.sheet.set_rows(top, self.row - 1, Line { hidden: true, ..Line::default() });
        }
        self.sheet
            .features
            .page
            .row_breaks
            .extend((starts_page && (1..MAX_ROWS).contains(&top)).then_some(top));
        if tag.has("visibility", "filter") && top < MAX_ROWS {
            self.sheet.filter_by_hiding(self.sheet.area([top, self.row - 1, 0, 0])?);
        }

        let mut left = 0_u32;
        for cell in cells.drain(..) {
            let right = left.saturating_add(cell.repeats - 1);
            if !cell.is_empty() {
                self.sheet.cell(self.row - 1, right)?;
            }
            if let Ok(area) = self.sheet.area([top, self.row - 1, left, right]) {
                let is_styled = !(is_filler || cell.is_empty() && cell.repeats >= REST_OF_ROW);
                self.place(
                    Content { style: cell.style.or(default_style), ..cell },
                    area,
                    is_styled,
                )?;
            }
            left = right.saturating_add(1);
        }
        self.cells = cells;
        Ok(())
    }

    /// Puts a cell and its repeats on the sheet.
    #[inline]
    fn place(&mut self, content: Content, area: Area, is_styled: bool) -> Result<()> {
        if let Some(extras) = &content.extras {
            self.add_extras(extras, area)?;
        }
        if !is_styled
            || (content.is_empty()
                && content.style.is_none()
                && self.sheet.sheet.styles.row(area.top).style.is_none())
        {
            return Ok(());
        }
        self.book.repeated_cells += area.size() - 1;
        if self.book.repeated_cells > MAX_REPEATED_CELLS {
            return Err(Fault::new(format_args!(
                "repeats make more than the limit of {MAX_REPEATED_CELLS} cells"
            ))
            .at(area));
        }
        for cell in area.cells() {
            let style = content
                .style
                .or_else(|| self.sheet.sheet.styles.column(cell.col).style)
                .unwrap_or(0);
            self.sheet.set_style(
                cell,
                content
                    .format
                    .map_or(style, |code| self.book.styles.numbers.or_format(style, code)),
            );
            match &content.formula {
                Some(formula) => self.set_formula(cell, formula, &content)?,
                None => self.sheet.set_value(cell, content.value.clone())?,
            }
        }
        Ok(())
    }

    fn set_formula(&mut self, cell: Cell, formula: &str, content: &Content) -> Result<()> {
        let kind = match content.extras.as_ref().map(|extras| extras.array) {
            None | Some([0, 0]) => FormulaKind::Plain,
            Some(size) => self.sheet.array_kind(self.spanned(cell, size)?, false)?,
        };
        let spell = self.book.spell;
        let formula =
            self.sheet.spelled_formula(self.book.translator.formula(formula), cell, kind, |text| {
                spell(&text)
            });
        self.sheet.set_formula(cell, &formula, content.value.clone())
    }

    fn spanned(&self, corner: Cell, [rows, cols]: [u32; 2]) -> Result<Area> {
        let last = |first: u32, count: u32| first.saturating_add(count.saturating_sub(1));
        self.sheet.area([corner.row, last(corner.row, rows), corner.col, last(corner.col, cols)])
    }

    fn add_extras(&mut self, extras: &Extras, area: Area) -> Result<()> {
        let cell = area.corner();
        if extras.merged != [0, 0] {
            // A merge across columns is repeated with its row.
            for row in (area.top..=area.bottom).take(REST_OF_COLUMN as usize) {
                let merged = self.spanned(Cell { row, ..cell }, extras.merged)?;
                self.sheet.sheet.merged.push(merged);
            }
        }
        if let Some(name) = &extras.validation {
            let areas = self.validated.entry(name.clone()).or_default();
            let mut latest = areas.iter_mut().rev().take(16);
            match latest.find(|above| {
                (above.bottom + 1, above.left, above.right) == (area.top, area.left, area.right)
            }) {
                Some(above) => above.bottom = area.bottom,
                None => areas.push(area),
            }
        }
        let features = &mut self.sheet.features;
        features.notes.extend(extras.note.clone().map(|(author, text)| Note {
            cell,
            text,
            author,
        }));
        features.hyperlinks.extend(extras.link.as_ref().and_then(|link| hyperlink(link, area)));
        for frame in &extras.frames {
            frame.add_to(self.sheet, Some(cell), self.book.zip, &mut self.book.images);
        }
        for (is_there, what) in
            [(extras.has_shapes, LeftOut::SHAPES), (extras.has_rich_text, LeftOut::RICH_TEXT)]
        {
            if is_there {
                self.sheet.left_out.add(what);
            }
        }
        Ok(())
    }
}

impl Content {
    fn is_empty(&self) -> bool {
        self.value.is_blank() && self.formula.is_none()
    }
}

/// A place in this workbook is written `#Sheet.A1`.
fn hyperlink(link: &str, area: Area) -> Option<Hyperlink> {
    let location = link.strip_prefix('#').map(|place| match place.rsplit_once('.') {
        Some((sheet, cell)) => format!(
            "{}!{cell}",
            cellwise_syntax::quote_sheet(&cellwise_syntax::unquote_sheet(
                sheet.trim_start_matches('$')
            ))
        ),
        None => place.into(),
    });
    let address = location.is_none().then(|| link.into());
    (link.len() > 1).then_some(Hyperlink { area, address, location, tooltip: None })
}
