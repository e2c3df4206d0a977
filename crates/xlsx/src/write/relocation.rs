//! Replays a sheet's journal over its original rows as they stream by: each cell goes to its new
//! place, with its formula as that now reads. Values and styles are left for the patch.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use cellwise_base::{Cell, MAX_ROWS, SheetId};
use cellwise_model::{FormulaKind, Snapshot, Span};
use foldhash::HashMap;

use super::cell::{copy_tag_without, extent_attributes, input_attributes};
use super::placement::Placement;
use super::rows::Rows;
use crate::error::Fault;
use crate::package::OriginalRows;
use crate::scan::{Chunk, FormulaTag, Item, RawCell, RawFormula};
use crate::xml::{Tag, text};

/// How many inserted rows are worth a chunk of their own, for any core to fill.
const ROWS_PER_CHUNK: usize = 2048;

pub struct Relocation<'a> {
    placement: &'a Placement,
    formulas: FormulaWriter<'a>,
    /// What has been moved, but may yet be joined by cells from further down.
    rows: Rows,
    /// The rows above this one have been given out.
    done: u32,
    /// Where chunks are to end among the inserted rows.
    cuts: Peekable<IntoIter<u32>>,
}

impl<'a> Relocation<'a> {
    pub fn new(
        book: Snapshot<'a>,
        sheet: SheetId,
        placement: &'a Placement,
        original: &OriginalRows,
    ) -> Self {
        let formulas = FormulaWriter {
            book,
            sheet,
            is_in_order: !original.is_unordered,
            groups: HashMap::default(),
            next_group: 0,
        };
        let cuts = placement.inserted_rows(ROWS_PER_CHUNK).into_iter().peekable();
        Self { placement, formulas, rows: Rows::default(), done: 0, cuts }
    }

    /// Takes the next original chunk, and gives the new ones that are then complete.
    pub fn chunks(&mut self, chunk: &Chunk) -> Result<Vec<Chunk>, Fault> {
        self.collect(chunk)?;
        let complete = match (chunk.is_last, self.formulas.is_in_order) {
            (true, _) => MAX_ROWS,
            (false, true) => self.placement.first_row_from(chunk.rows.end).min(MAX_ROWS),
            (false, false) => 0,
        };
        let mut chunks = Vec::new();
        while let Some(cut) = self.cuts.next_if(|&cut| cut < complete) {
            chunks.push(self.take_above(cut, chunk, chunks.is_empty()));
        }
        let mut last = self.take_above(complete, chunk, chunks.is_empty());
        last.xml.push_str(chunk.tail());
        last.is_last = chunk.is_last;
        chunks.push(last);
        Ok(chunks)
    }

    fn collect(&mut self, chunk: &Chunk) -> Result<(), Fault> {
        let xml = chunk.xml.as_str();
        // `spans` is only a hint of the columns that are used.
        let dropped: &[&str] =
            if self.placement.keeps_rows_whole() { &["r"] } else { &["r", "spans"] };
        let mut scanner = chunk.scanner();
        while let Some(item) = scanner.next()? {
            match item {
                Item::Row(raw) => {
                    if let Some(row) = self.placement.rows.index(raw.row) {
                        self.rows
                            .add(row, None, |out| copy_attributes(xml, &raw.tag, dropped, out));
                    }
                }
                Item::Cell(raw) => self.collect_cell(xml, &raw),
                Item::RowEnd(_) => {}
            }
        }
        Ok(())
    }

    fn collect_cell(&mut self, xml: &str, raw: &RawCell) {
        let Some((row, col)) = self.placement.cell(raw.row, raw.col) else { return };
        let cell = Cell::new(self.formulas.sheet, row, col);
        // The patch writes an edited cell anew.
        if self.formulas.book.edited().contains(cell) {
            return;
        }
        self.rows.add(row, Some(col), |out| {
            copy_attributes(xml, &raw.tag, &["r"], out);
            out.push_str(if raw.is_empty_tag() { "/>" } else { ">" });
            let mut copied = raw.tag.end;
            if let Some((old, span)) = raw.formula.as_ref().zip(self.formulas.span_at(cell)) {
                out.push_str(&xml[copied..old.span.start]);
                self.formulas.write(xml, old, cell, span, out);
                copied = old.span.end;
            }
            out.push_str(&xml[copied..raw.end]);
        });
    }

    /// A chunk of the rows that are left above `end`. The first from `source` takes its head.
    fn take_above(&mut self, end: u32, source: &Chunk, is_first: bool) -> Chunk {
        let mut xml = String::from(if is_first { source.head() } else { "" });
        let start = xml.len();
        self.rows.take_above(end, &source.prefix, &mut xml);
        let rows = self.done..end.max(self.done);
        self.done = rows.end;
        Chunk {
            items: start..xml.len(),
            xml,
            is_first: is_first && source.is_first,
            is_last: false,
            rows,
            prefix: source.prefix.clone(),
            preserves_space: source.preserves_space,
        }
    }
}

fn copy_attributes(xml: &str, tag: &Range<usize>, dropped: &[&str], out: &mut String) {
    let tag = Tag::spanning(xml.as_bytes(), tag.clone());
    let is_kept = |name: &[u8]| dropped.iter().all(|other| other.as_bytes() != name);
    out.extend(tag.attributes().filter(|all| is_kept(all.name)).map(|kept| &xml[kept.span]));
}

/// Writes the `<f>` of each moved cell. Cells that shared a formula go on doing so down each span.
struct FormulaWriter<'a> {
    book: Snapshot<'a>,
    sheet: SheetId,
    is_in_order: bool,
    /// For each column, the `si` of its latest shared formula and the last row that it covers.
    groups: HashMap<u32, (u32, u32)>,
    next_group: u32,
}

impl<'a> FormulaWriter<'a> {
    fn span_at(&self, cell: Cell) -> Option<&'a Span> {
        self.book.model.sheet(self.sheet).formulas.at(cell.row, cell.col)
    }

    fn write(&mut self, xml: &str, old: &RawFormula, cell: Cell, span: &Span, out: &mut String) {
        let tag = old.start_tag(xml);
        match (old.tag, span.formula.kind()) {
            (FormulaTag::Shared(_), _) => {
                copy_tag_without(xml, tag, &["t", "ref", "si"], out);
                if self.share(cell, span, out) {
                    return out.push_str("/>");
                }
            }
            (_, FormulaKind::DataTable { row_input, col_input, .. }) => {
                copy_tag_without(
                    xml,
                    tag,
                    &["ref", "dt2D", "dtr", "r1", "r2", "del1", "del2"],
                    out,
                );
                let extent = extent_attributes(cell, self.book.spills.extent(cell));
                return out.extend([&extent, " ", &input_attributes(row_input, col_input), "/>"]);
            }
            _ => copy_tag_without(xml, tag, &[], out),
        }
        out.push('>');
        text::encode_into(&span.formula.text_at(cell), out);
        out.extend(["</", &xml[tag.name_span()], ">"]);
    }

    /// Appends the attributes that put a cell in a group, if it has copies to share with. Tells
    /// whether a cell above holds its text.
    fn share(&mut self, cell: Cell, span: &Span, out: &mut String) -> bool {
        if let Some(&(group, _)) = self.groups.get(&cell.col).filter(|(_, last)| *last >= cell.row)
        {
            out.extend([r#" t="shared" si=""#, itoa::Buffer::new().format(group), "\""]);
            return true;
        }
        if self.is_in_order && span.bottom > cell.row {
            let group = self.next_group;
            let last = Cell { row: span.bottom, ..cell };
            out.push_str(&format!(r#" t="shared" ref="{cell}:{last}" si="{group}""#));
            self.groups.insert(cell.col, (group, span.bottom));
            self.next_group += 1;
        }
        false
    }
}
