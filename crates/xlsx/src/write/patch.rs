//! Patches one chunk of a worksheet: all is copied but the cells that the plan changes.

use std::ops::Range;

use cellwise_base::{Area, Cell, Cells, SheetId, Value};
use cellwise_model::{Line, Sheet};

use super::cell::{self, CellWriter};
use super::plan::Plan;
use crate::error::Fault;
use crate::lines::{self, ROW_ATTRIBUTES};
use crate::scan::{CellType, Chunk, FormulaTag, RawCell, RawFormula, RawRow, Visitor};
use crate::xml::{Tag, TagKind, parse_index};

/// Appends the patched chunk to `out`.
pub fn apply(plan: &Plan, id: SheetId, chunk: &Chunk, out: &mut String) -> Result<(), Fault> {
    let restyles = plan.restyles(id);
    let sheet = plan.book.model.sheet(id);
    let rewrites = restyles || plan.rewritten.first_in(Area::whole_sheet(id)).is_some();
    out.reserve(chunk.xml.len() * 3 / 2);
    let mut patch = Patch {
        plan,
        id,
        sheet,
        cells: plan.book.cells(id),
        chunk,
        copied: 0,
        row: 0,
        writer: CellWriter { plan, prefix: &chunk.prefix, out },
        rewrites,
        restyles,
        new_style: None,
        unplaced: if rewrites { cells_to_place(plan, id, &chunk.rows) } else { Vec::new() },
        unplaced_rows: if restyles { formatted_rows(sheet, &chunk.rows) } else { Vec::new() },
    };
    let is_unordered = plan.package.original_rows(id).is_some_and(|rows| rows.is_unordered);
    if is_unordered && rewrites && !plan.relocated.contains_key(&id) {
        return Err(Fault::new("its cells are out of order, so new values have no right place"));
    }
    if chunk.is_first && rewrites {
        patch.widen_dimension();
    }
    chunk.scanner().visit(&mut patch)?;
    patch.insert_rows(chunk.items.end, u32::MAX);
    patch.copy_to(chunk.xml.len());
    Ok(())
}

/// Those of some rows that need an element for their format, last first.
fn formatted_rows(sheet: &Sheet, rows: &Range<u32>) -> Vec<u32> {
    let Some(last) = rows.clone().last() else { return Vec::new() };
    let runs =
        sheet.styles.rows.within(rows.start, last).filter(|run| run.value != Line::default());
    let mut rows: Vec<_> = runs.flat_map(|run| run.first..=run.last).collect();
    rows.reverse();
    rows
}

/// The cells of some rows that need an element, for new content or for their style, last first.
fn cells_to_place(plan: &Plan, sheet: SheetId, rows: &Range<u32>) -> Vec<Cell> {
    let mut cells = Vec::new();
    if !rows.is_empty() {
        let area = Area { top: rows.start, bottom: rows.end - 1, ..Area::whole_sheet(sheet) };
        for stretch in plan.rewritten.stretches(area) {
            let filled = plan.book.cells(sheet).filled(stretch);
            cells.extend(filled.map(|(row, col, _)| Cell::new(sheet, row, col)));
            let formulas = plan.book.model().sheet(sheet).formulas.within(stretch);
            cells.extend(formulas.flat_map(|(area, _)| area.cells()));
        }
        let styles = &plan.book.model.sheet(sheet).styles;
        for (col, runs) in (0..).zip(styles.cells()).filter(|_| plan.restyles(sheet)) {
            for run in runs.within(area.top, area.bottom) {
                let own =
                    (run.first..=run.last).filter(|&row| styles.inherited(row, col) != run.value);
                cells.extend(own.map(|row| Cell::new(sheet, row, col)));
            }
        }
    }
    cells.sort();
    cells.dedup();
    cells.reverse();
    cells
}

struct Patch<'a> {
    plan: &'a Plan<'a>,
    id: SheetId,
    sheet: &'a Sheet,
    cells: &'a Cells,
    chunk: &'a Chunk,
    /// All of the chunk before this offset has been written or replaced.
    copied: usize,
    /// The row that was opened last.
    row: u32,
    writer: CellWriter<'a>,
    /// Whether the plan rewrites any cell of this sheet.
    rewrites: bool,
    /// Whether the styles of its cells and the formats of its rows may have changed.
    restyles: bool,
    /// The style that the cell at hand is yet to be given.
    new_style: Option<u32>,
    /// The cells that need an element and have not been met or inserted yet, last first.
    unplaced: Vec<Cell>,
    /// The same for rows.
    unplaced_rows: Vec<u32>,
}

impl Visitor for Patch<'_> {
    #[inline]
    fn row(&mut self, row: &RawRow) {
        self.row = row.row;
        if self.restyles || !self.unplaced.is_empty() {
            self.open_row(row);
        }
    }

    #[inline(always)]
    fn cell(&mut self, cell: &RawCell) -> Result<(), Fault> {
        if self.rewrites || self.plan.values_only {
            self.any_cell(cell);
        } else {
            self.formula_cell(cell);
        }
        Ok(())
    }

    #[inline]
    fn row_end(&mut self, at: usize) {
        self.insert_cells(at, self.row, u32::MAX);
    }
}

impl Patch<'_> {
    #[inline(always)]
    fn copy_to(&mut self, offset: usize) {
        self.writer.out.push_str(&self.chunk.xml[self.copied..offset]);
        self.copied = offset;
    }

    /// Leaves out `span`. What is written next takes its place.
    #[inline(always)]
    fn cut(&mut self, span: Range<usize>) {
        self.copy_to(span.start);
        self.copied = span.end;
    }

    fn replace(&mut self, span: Range<usize>, xml: &str) {
        self.cut(span);
        self.writer.out.push_str(xml);
    }

    fn widen_dimension(&mut self) -> Option<()> {
        let head = self.chunk.head();
        let dimension = Tag::all(head.as_bytes()).find(|tag| tag.name() == b"dimension")?;
        let span = dimension.attribute("ref")?.value_span();
        let stated = Area::parse(self.id, &head[span.clone()])?;
        let formulas = self.sheet.formulas.within(Area::whole_sheet(self.id)).map(|(area, _)| area);
        let needed = formulas.chain(self.cells.used(self.id)).fold(stated, Area::hull);
        (needed != stated).then(|| self.replace(span, &needed.to_string()))
    }

    fn open_row(&mut self, row: &RawRow) {
        self.insert_rows(row.tag.start, row.row);
        self.unplaced_rows.pop_if(|next| *next == row.row);
        let xml = self.chunk.xml.as_str();
        let tag = Tag::spanning(xml.as_bytes(), row.tag.clone());
        let own = &self.unplaced[self.unplaced.partition_point(|cell| cell.row > row.row)..];
        let columns = own.last().zip(own.first()).map(|(first, last)| (first.col, last.col));
        // `spans` is only a hint of the columns that are used.
        let outgrown = columns.and_then(|(left, right)| {
            tag.attribute("spans").filter(|spans| !is_spanned(spans.value, left, right))
        });
        let line = self.sheet.styles.row(row.row);
        if self.restyles && line != if row.has_format { lines::read(tag) } else { Line::default() }
        {
            self.cut(tag.start..tag.attributes_end());
            let dropped = [&ROW_ATTRIBUTES[..], &["spans"]].concat();
            cell::copy_tag_without(xml, tag, &dropped, self.writer.out);
            lines::write_row(line, self.writer.out);
        } else if let Some(spans) = outgrown {
            self.cut(spans.span);
        }
        if tag.kind == TagKind::Empty && columns.is_some() {
            self.replace(tag.attributes_end()..tag.end, ">");
            self.insert_cells(tag.end, row.row, u32::MAX);
            self.writer.end_tag("row");
        }
    }

    /// Inserts the unplaced rows above `limit` at an offset, and those of unplaced cells.
    fn insert_rows(&mut self, at: usize, limit: u32) {
        while let Some(row) = self.next_unplaced_row().filter(|&row| row < limit) {
            self.unplaced_rows.pop_if(|next| *next == row);
            self.copy_to(at);
            self.writer.start_row(row, self.sheet.styles.row(row));
            self.insert_cells(at, row, u32::MAX);
            self.writer.end_tag("row");
        }
    }

    fn next_unplaced_row(&self) -> Option<u32> {
        let of_cell = self.unplaced.last().map(|cell| cell.row);
        of_cell.into_iter().chain(self.unplaced_rows.last().copied()).min()
    }

    /// Inserts the unplaced cells of a row that are left of `limit`.
    fn insert_cells(&mut self, at: usize, row: u32, limit: u32) {
        while let Some(cell) = self.unplaced.pop_if(|cell| cell.row == row && cell.col < limit) {
            self.copy_to(at);
            self.writer.whole_cell(cell, 0);
        }
    }

    fn any_cell(&mut self, raw: &RawCell) {
        let cell = Cell::new(self.id, raw.row, raw.col);
        self.insert_cells(raw.tag.start, raw.row, raw.col);
        self.unplaced.pop_if(|next| *next == cell);
        if self.restyles {
            self.new_style =
                Some(self.sheet.styles.get(raw.row, raw.col)).filter(|&new| new != raw.style);
        }
        self.update_content(raw, cell);
        if self.new_style.is_some() {
            self.start_tag(raw, &[]);
        }
    }

    fn update_content(&mut self, raw: &RawCell, cell: Cell) {
        let plan = self.plan;
        let formula = raw.formula.as_ref();
        let value = self.cells.get(raw.row, raw.col);
        if plan.rewritten.contains(cell) {
            let keeps_element = plan.covered.contains(cell) && !plan.book.edited().contains(cell);
            if keeps_element && !plan.values_only && !raw.is_empty_tag() {
                return self.set_value(raw, value, None);
            }
            self.rewrite(raw, 0);
        } else if plan.values_only && (formula.is_some() || raw.cell_type == CellType::Text) {
            // A picture that a formula put in its cell stays as long as the value does.
            let is_unchanged = value == self.sheet.saved.get(raw.row, raw.col);
            self.rewrite(raw, if is_unchanged { raw.value_metadata } else { 0 });
        } else if let Some(&RawFormula { tag: FormulaTag::Shared(group), .. }) = formula
            && plan.orphaned.contains(&(self.id, group))
        {
            self.rewrite(raw, 0);
        } else {
            self.formula_cell(raw);
        }
    }

    fn rewrite(&mut self, raw: &RawCell, value_metadata: u32) {
        self.new_style = None;
        self.cut(raw.tag.start..raw.end);
        self.writer.whole_cell(Cell::new(self.id, raw.row, raw.col), value_metadata);
    }

    /// Brings a formula's cached value, and the range of a spill, up to date.
    #[inline(always)]
    fn formula_cell(&mut self, raw: &RawCell) {
        let Some(formula) = raw.formula.as_ref().filter(|formula| !formula.is_marker()) else {
            return;
        };
        let value = self.cells.get(raw.row, raw.col);
        let new_tag =
            if formula.tag == FormulaTag::Array { self.respanned(raw, formula) } else { None };
        if new_tag.is_some()
            || value != self.sheet.saved.get(raw.row, raw.col)
            || self.plan.book.history.resaved.contains(Cell::new(self.id, raw.row, raw.col))
        {
            self.set_value(raw, value, new_tag);
        }
    }

    /// The start tag that an array's `<f>` needs, unless it has it.
    fn respanned(&self, raw: &RawCell, formula: &RawFormula) -> Option<String> {
        let xml = self.chunk.xml.as_str();
        let anchor = Cell::new(self.id, raw.row, raw.col);
        let tag = formula.start_tag(xml);
        let extent = self.plan.book.spills.extent(anchor);
        let stated =
            tag.attribute("ref").and_then(|all| Area::parse(self.id, &xml[all.value_span()]));
        let is_marked = extent.is_some() || tag.attribute("ca").is_some();
        if is_marked && stated.unwrap_or(anchor.into()) == extent.unwrap_or(anchor.into()) {
            return None;
        }
        let replaced: &[&str] = if extent.is_some() { &["ref"] } else { &["ref", "aca", "ca"] };
        let mut new_tag = String::new();
        cell::copy_tag_without(xml, tag, replaced, &mut new_tag);
        Some(new_tag + &cell::extent_attributes(anchor, extent) + ">")
    }

    /// Replaces a cell's value and type, and the start tag of its formula if one is given.
    #[inline(always)]
    fn set_value(&mut self, raw: &RawCell, value: &Value, formula_tag: Option<String>) {
        let (cell_type, value_metadata) = self.writer.result_type(value);
        let is_number = cell_type == CellType::Unstated && raw.cell_type == CellType::Number;
        if !(is_number || cell_type == raw.cell_type)
            || value_metadata != raw.value_metadata
            || self.new_style.is_some()
        {
            self.set_type(raw, cell_type, value_metadata);
        }
        match raw.formula.as_ref().zip(formula_tag) {
            None => self.cut(raw.value_span.clone()),
            Some((formula, tag)) => {
                // A value may only follow the formula, but some writers put it first.
                let is_first = raw.value_span.start < formula.span.start;
                if is_first {
                    self.cut(raw.value_span.clone());
                }
                self.replace(formula.span.start..formula.text.start, &tag);
                self.cut(if is_first {
                    formula.span.end..formula.span.end
                } else {
                    raw.value_span.clone()
                });
            }
        }
        self.writer.result(value);
    }

    fn set_type(&mut self, raw: &RawCell, cell_type: CellType, value_metadata: u32) {
        if raw.cell_type == CellType::Unstated
            && raw.value_metadata == 0
            && self.new_style.is_none()
        {
            self.copy_to(raw.tag.end - ">".len());
        } else {
            self.start_tag(raw, &["t", "vm"]);
        }
        self.writer.type_attributes(cell_type, 0, value_metadata);
    }

    /// Writes a cell's start tag up to its `>`, without some attributes and with any new style.
    fn start_tag(&mut self, raw: &RawCell, dropped: &[&str]) {
        let xml = self.chunk.xml.as_str();
        let tag = Tag::spanning(xml.as_bytes(), raw.tag.clone());
        self.cut(tag.start..tag.attributes_end());
        match self.new_style.take() {
            None => cell::copy_tag_without(xml, tag, dropped, self.writer.out),
            Some(style) => {
                cell::copy_tag_without(xml, tag, &[dropped, &["s"]].concat(), self.writer.out);
                self.writer.attribute("s", style);
            }
        }
    }
}

/// Whether a row's `spans`, such as `1:5`, include the columns `left..=right`.
fn is_spanned(spans: &[u8], left: u32, right: u32) -> bool {
    let mut bounds = spans.splitn(2, |&byte| byte == b':').map(parse_index);
    matches!((bounds.next(), bounds.next()), (Some(Some(first)), Some(Some(last))) if first <= left + 1 && right < last)
}
