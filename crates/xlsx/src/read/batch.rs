//! What one chunk of a worksheet holds, decoded without knowing the chunks before it.

use cellwise_base::{Area, Cell, SheetId, Value};
use cellwise_model::{FormulaKind, Line, Runs};

use super::Context;
use super::copies::{Source, SourceId, Sources};
use super::value::{self, Content};
use crate::error::Fault;
use crate::lines;
use crate::scan::{Chunk, FormulaTag, RawCell, RawFormula, RawRow, Visitor, strings};
use crate::xml::{Tag, is_true};

#[derive(Debug, Default)]
pub struct Batch {
    pub cells: Vec<Record>,
    /// What the records' formulas refer to.
    pub formulas: Vec<Source>,
    pub arrays: Vec<Area>,
    pub marked: strings::Marked,
    /// The rows that have a format.
    pub rows: Runs<Line>,
    /// How many rows and cells are out of order.
    pub misplaced: usize,
    /// The row after its last.
    pub end: u32,
    /// The XML before the sheet's first row and after its last, where this chunk has any.
    pub head: Option<String>,
    pub tail: Option<String>,
}

#[derive(Debug)]
pub struct Record {
    pub row: u32,
    pub col: u32,
    pub style: u32,
    pub formula: Option<SourceId>,
    pub content: Content,
}

impl Batch {
    pub(super) fn scan(chunk: &Chunk, sheet: SheetId, context: &Context) -> Result<Self, Fault> {
        let batch = Self {
            cells: Vec::with_capacity(chunk.items.len() / "<c r='A1'><v>1234567</v></c>".len()),
            head: chunk.is_first.then(|| chunk.head().to_owned()),
            tail: chunk.is_last.then(|| chunk.tail().to_owned()),
            ..Self::default()
        };
        let sources = Sources::default();
        let buffer = String::new();
        let next_row = chunk.rows.start;
        let mut decoder =
            Decoder { chunk, sheet, context, batch, sources, buffer, next_row, next_col: 0 };
        chunk.scanner().visit(&mut decoder)?;
        Ok(Self { formulas: decoder.sources.into_list(), ..decoder.batch })
    }
}

struct Decoder<'a> {
    chunk: &'a Chunk,
    sheet: SheetId,
    context: &'a Context<'a>,
    batch: Batch,
    sources: Sources,
    buffer: String,
    /// The least row and column that would be in order.
    next_row: u32,
    next_col: u32,
}

impl Visitor for Decoder<'_> {
    #[inline]
    fn row(&mut self, row: &RawRow) {
        self.batch.misplaced += usize::from(row.row < self.next_row);
        (self.next_row, self.next_col) = (row.row + 1, 0);
        self.batch.end = self.batch.end.max(self.next_row);
        if row.has_format {
            let line = lines::read(Tag::spanning(self.chunk.xml.as_bytes(), row.tag.clone()));
            self.batch.rows.set(row.row, row.row, line);
        }
    }

    #[inline(always)]
    fn cell(&mut self, cell: &RawCell) -> Result<(), Fault> {
        self.batch.misplaced +=
            usize::from(cell.row + 1 != self.next_row || cell.col < self.next_col);
        self.next_col = cell.col + 1;
        self.decode_cell(cell).map_err(|fault| fault.at(cell.row, cell.col))
    }
}

impl Decoder<'_> {
    #[inline(always)]
    fn decode_cell(&mut self, cell: &RawCell) -> Result<(), Fault> {
        let mut content = value::content(cell, self.chunk, self.context, &mut self.buffer)?;
        if cell.is_inline
            && let (Content::Value(Value::Text(text)), Some(span)) = (&content, &cell.value)
        {
            strings::keep_if_marked(text, &self.chunk.xml[span.clone()], &mut self.batch.marked);
        }
        let mut formula = None;
        if let Some(raw) = &cell.formula {
            formula = self.decode_formula(cell, raw)?;
            if self.context.has_placeholders
                && formula.is_some()
                && matches!(content, Content::Value(Value::Number(0.0)))
            {
                content = Content::Value(Value::Blank);
            }
        }
        let &RawCell { row, col, style, .. } = cell;
        self.batch.cells.push(Record { row, col, style, formula, content });
        Ok(())
    }

    #[inline(always)]
    fn decode_formula(
        &mut self,
        cell: &RawCell,
        raw: &RawFormula,
    ) -> Result<Option<SourceId>, Fault> {
        let xml = self.chunk.xml.as_str();
        let at = Cell::new(self.sheet, cell.row, cell.col);
        let kind = match raw.tag {
            _ if raw.is_marker() => return Ok(None),
            FormulaTag::Shared(group) if raw.text.is_empty() => {
                return Ok(Some(self.sources.follower(at, group)));
            }
            FormulaTag::Normal | FormulaTag::Shared(_) => FormulaKind::Plain,
            FormulaTag::Array | FormulaTag::DataTable => self.array_kind(cell, raw, at),
        };
        let source = self.sources.written(at, &xml[raw.text.clone()], kind)?;
        if let FormulaTag::Shared(group) = raw.tag {
            self.sources.master(at, group, source, raw.start_tag(xml).attribute("ref").is_some());
        }
        Ok(Some(source))
    }

    /// Notes the area of a formula that fills several cells, and gives its kind.
    fn array_kind(&mut self, cell: &RawCell, raw: &RawFormula, anchor: Cell) -> FormulaKind {
        let tag = raw.start_tag(&self.chunk.xml);
        let area =
            self.area(tag, "ref").filter(|area| area.corner() == anchor).unwrap_or(anchor.into());
        self.batch.arrays.push(area);
        let (rows, cols) = (area.rows() as u32, area.cols() as u32);
        if raw.tag == FormulaTag::DataTable {
            let (row_input, col_input) = self.data_table_inputs(tag);
            FormulaKind::DataTable { rows, cols, row_input, col_input }
        } else if self.context.metadata.is_spill(cell.cell_metadata) {
            FormulaKind::Dynamic { rows, cols }
        } else {
            FormulaKind::Array { rows, cols }
        }
    }

    /// The row and column input cells. If one has been deleted, the table has neither.
    fn data_table_inputs(&self, tag: Tag) -> (Option<Cell>, Option<Cell>) {
        let flag = |name| tag.attribute(name).is_some_and(|found| is_true(found.value));
        let input = |name| self.area(tag, name).map(Area::corner);
        if flag("del1") || flag("del2") {
            (None, None)
        } else if flag("dt2D") {
            (input("r1"), input("r2"))
        } else if flag("dtr") {
            (input("r1"), None)
        } else {
            (None, input("r1"))
        }
    }

    fn area(&self, tag: Tag, attribute: &str) -> Option<Area> {
        Area::parse(self.sheet, &self.chunk.xml[tag.attribute(attribute)?.value_span()])
    }
}
