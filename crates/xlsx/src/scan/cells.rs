//! Finds the rows and cells in a worksheet's XML, however it is spelled, and decodes nothing.

use std::ops::Range;

use cellwise_base::{Cell, MAX_COLS, MAX_ROWS, SheetId};

use super::common::{self, RowDigits};
use crate::error::Fault;
use crate::lines::ROW_ATTRIBUTES;
use crate::xml::{Attribute, Tag, TagKind, parse_index};

/// Goes through some whole rows. Every offset that it gives counts from the start of its text.
pub struct Scanner<'a> {
    xml: &'a str,
    at: usize,
    /// The numbers of a row and a cell that do not give their own.
    next_row: u32,
    next_col: u32,
    /// The row that is open.
    row: Option<(u32, RowDigits)>,
}

/// What is told of each [`Item`]. Unlike an iterator, it lets a cell stay in registers.
pub trait Visitor {
    fn row(&mut self, row: &RawRow);
    fn cell(&mut self, cell: &RawCell) -> Result<(), Fault>;
    fn row_end(&mut self, _at: usize) {}
}

#[derive(Debug, PartialEq)]
pub enum Item {
    Row(RawRow),
    Cell(RawCell),
    /// A row's cells end here, before its extensions or end tag. One empty tag has no such place.
    RowEnd(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawRow {
    pub row: u32,
    pub tag: Range<usize>,
    /// Whether it has a height, a style or any other format.
    pub has_format: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawCell {
    pub row: u32,
    pub col: u32,
    pub style: u32,
    pub cell_type: CellType,
    /// Its `cm` and `vm`, which count from 1; 0 if it has none.
    pub cell_metadata: u32,
    pub value_metadata: u32,
    /// The start tag.
    pub tag: Range<usize>,
    pub formula: Option<RawFormula>,
    /// The content of its `<is>`, or else of its `<v>`.
    pub value: Option<Range<usize>>,
    /// Whether it has an `<is>`, which some writers' types disagree with.
    pub is_inline: bool,
    /// Where its `<v>` and `<is>` lie, or where they would.
    pub value_span: Range<usize>,
    pub end: usize,
}

/// A cell's `t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellType {
    /// It has no `t`, which also means a number.
    #[default]
    Unstated,
    Number,
    Shared,
    /// `str`: the text is in `<v>`.
    Text,
    Inline,
    Bool,
    Error,
    Date,
}

impl CellType {
    fn parse(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"n" | b"" => Self::Number,
            b"s" => Self::Shared,
            b"str" => Self::Text,
            b"inlineStr" => Self::Inline,
            b"b" => Self::Bool,
            b"e" => Self::Error,
            b"d" => Self::Date,
            _ => return None,
        })
    }
}

/// A cell's `<f>`.
#[derive(Clone, Debug, PartialEq)]
pub struct RawFormula {
    pub tag: FormulaTag,
    pub span: Range<usize>,
    /// Its content, which starts where its start tag ends.
    pub text: Range<usize>,
}

/// The `t` of an `<f>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormulaTag {
    Normal,
    /// With its `si`.
    Shared(u32),
    Array,
    DataTable,
}

impl RawCell {
    pub fn is_empty_tag(&self) -> bool {
        self.tag.end == self.end
    }
}

impl RawFormula {
    /// Whether it is no formula, but the empty `<f>` that marks a cell under a volatile array.
    #[inline]
    pub fn is_marker(&self) -> bool {
        self.text.is_empty() && matches!(self.tag, FormulaTag::Normal | FormulaTag::Array)
    }

    /// The start tag.
    pub fn start_tag<'a>(&self, xml: &'a str) -> Tag<'a> {
        Tag::spanning(xml.as_bytes(), self.span.start..self.text.start)
    }
}

impl<'a> Scanner<'a> {
    /// Scans from `start` to the end of `xml`. A first row without a number is `next_row`.
    pub fn new(xml: &'a str, start: usize, next_row: u32) -> Self {
        Self { xml, at: start, next_row, next_col: 0, row: None }
    }

    /// Shows the visitor each row and cell in turn.
    #[inline(always)]
    pub fn visit(mut self, visitor: &mut impl Visitor) -> Result<(), Fault> {
        loop {
            while let Some(cell) = self.common_cell() {
                visitor.cell(&cell)?;
            }
            match self
                .common_row()
                .map_or_else(|| self.next_in_any_spelling(), |row| Ok(Some(row)))?
            {
                Some(Item::Row(row)) => visitor.row(&row),
                Some(Item::Cell(cell)) => visitor.cell(&cell)?,
                Some(Item::RowEnd(at)) => visitor.row_end(at),
                None => return Ok(()),
            }
        }
    }

    pub fn next(&mut self) -> Result<Option<Item>, Fault> {
        let common = self.common_cell().map(Item::Cell).or_else(|| self.common_row());
        common.map_or_else(|| self.next_in_any_spelling(), |item| Ok(Some(item)))
    }

    #[inline(always)]
    fn common_cell(&mut self) -> Option<RawCell> {
        let (row, digits) = self.row?;
        let cell = common::cell(self.xml.as_bytes(), self.at, row, digits)?;
        (self.at, self.next_col) = (cell.end, cell.col + 1);
        Some(cell)
    }

    /// The end of the open row, or else the start of the next.
    #[inline(always)]
    fn common_row(&mut self) -> Option<Item> {
        let xml = self.xml.as_bytes();
        let at = self.at;
        if self.row.is_some() {
            let rest = xml[at..].strip_prefix(b"</row>")?;
            (self.at, self.row) = (xml.len() - rest.len(), None);
            return Some(Item::RowEnd(at));
        }
        let (row, digits) = common::row(xml, at)?;
        (self.at, self.next_row, self.next_col) = (row.tag.end, row.row + 1, 0);
        self.row = Some((row.row, digits));
        Some(Item::Row(row))
    }

    #[inline(never)]
    pub fn next_in_any_spelling(&mut self) -> Result<Option<Item>, Fault> {
        let mut extensions = None;
        while let Some(tag) = Tag::find(self.xml.as_bytes(), self.at)? {
            self.at = tag.end;
            match (tag.name(), tag.kind, self.row) {
                (b"row", TagKind::End, Some(_)) => {
                    self.row = None;
                    return Ok(Some(Item::RowEnd(extensions.unwrap_or(tag.start))));
                }
                (b"row", TagKind::Start | TagKind::Empty, None) => {
                    return Ok(Some(Item::Row(self.open_row(tag)?)));
                }
                (b"c", TagKind::Start | TagKind::Empty, Some((row, _))) => {
                    return Ok(Some(Item::Cell(self.cell(tag, row)?)));
                }
                (b"row" | b"c", ..) | (_, TagKind::End, _) => return Err(self.misplaced(tag)),
                // Skipping it would lose the cells in it.
                (b"AlternateContent", ..) => return Err(self.misplaced(tag)),
                (name, ..) => {
                    extensions = extensions.or((name == b"extLst").then_some(tag.start));
                    self.at = tag.content()?.1;
                }
            }
        }
        if self.row.is_some() { Err(Fault::CutShort) } else { Ok(None) }
    }

    fn misplaced(&self, tag: Tag) -> Fault {
        let place = format!("in its right place, after row {}", self.next_row);
        Fault::not_a(&place, &self.xml[tag.start..tag.end])
    }

    fn open_row(&mut self, tag: Tag) -> Result<RawRow, Fault> {
        let mut row = RawRow { tag: tag.start..tag.end, ..RawRow::default() };
        let mut number = None;
        for attribute in tag.attributes() {
            match attribute.name {
                b"r" => number = Some(index(&attribute)?.wrapping_sub(1)),
                name => {
                    row.has_format |= ROW_ATTRIBUTES.iter().any(|known| known.as_bytes() == name)
                }
            }
        }
        row.row = number.or_else(|| self.row_of_first_cell(tag)).unwrap_or(self.next_row);
        if row.row >= MAX_ROWS {
            let number = row.row.wrapping_add(1);
            return Err(Fault::new(format_args!("row {number} is outside the sheet")));
        }
        (self.next_row, self.next_col) = (row.row + 1, 0);
        self.row = (tag.kind == TagKind::Start).then(|| (row.row, RowDigits::new(row.row)));
        Ok(row)
    }

    fn row_of_first_cell(&self, row: Tag) -> Option<u32> {
        let first = Tag::find(self.xml.as_bytes(), row.end).ok()??;
        let reference = first.attribute("r").filter(|_| first.name() == b"c")?;
        Some(self.position(&reference).ok()?.0)
    }

    fn position(&self, reference: &Attribute) -> Result<(u32, u32), Fault> {
        let cell = Cell::parse(SheetId(0), self.xml[reference.value_span()].trim());
        let cell = cell.ok_or_else(|| Fault::not_a("a cell of a sheet", reference.value))?;
        Ok((cell.row, cell.col))
    }

    fn cell(&mut self, tag: Tag, row: u32) -> Result<RawCell, Fault> {
        let reference = tag.attributes().find(|attribute| attribute.name == b"r");
        let (row, col) =
            reference.map_or(Ok((row, self.next_col)), |given| self.position(&given))?;
        if col >= MAX_COLS {
            return Err(Fault::new(format_args!("row {} has too many cells", row + 1)));
        }
        let span = tag.start..tag.end;
        let end = tag.end;
        let mut cell =
            RawCell { row, col, tag: span, value_span: end..end, end, ..RawCell::default() };
        read_attributes(tag, &mut cell).map_err(|fault| fault.at(row, col))?;
        if tag.kind == TagKind::Start {
            self.read_children(&mut cell).map_err(|fault| fault.at(row, col))?;
        }
        (self.at, self.next_col) = (cell.end, col + 1);
        Ok(cell)
    }

    fn read_children(&self, cell: &mut RawCell) -> Result<(), Fault> {
        loop {
            let child = Tag::find(self.xml.as_bytes(), cell.end)?.ok_or(Fault::CutShort)?;
            let (content, end) = child.content()?;
            cell.end = end;
            match (child.name(), child.kind) {
                (b"c", TagKind::End) => return Ok(()),
                (_, TagKind::End) | (b"AlternateContent", _) => return Err(self.misplaced(child)),
                (b"f", _) => {
                    let tag = formula_tag(child)?;
                    let span = child.start..end;
                    cell.formula = Some(RawFormula { tag, span, text: content });
                    if cell.value_span.is_empty() {
                        cell.value_span = end..end;
                    }
                }
                (name @ (b"v" | b"is"), _) => {
                    let is_adjacent = !cell.value_span.is_empty()
                        && cell
                            .formula
                            .as_ref()
                            .is_none_or(|f| f.span.end <= cell.value_span.start);
                    let start = if is_adjacent { cell.value_span.start } else { child.start };
                    cell.value_span = start..end;
                    if cell.is_inline && name == b"v" {
                        continue;
                    }
                    cell.is_inline = name == b"is";
                    cell.value = Some(content);
                }
                _ => {}
            }
        }
    }
}

fn read_attributes(tag: Tag, cell: &mut RawCell) -> Result<(), Fault> {
    let mut end = tag.name_span().end;
    for attribute in tag.attributes() {
        end = attribute.span.end;
        match attribute.name {
            b"s" => cell.style = index(&attribute)?,
            b"cm" => cell.cell_metadata = index(&attribute)?,
            b"vm" => cell.value_metadata = index(&attribute)?,
            b"t" => {
                let unknown = || Fault::not_a("a type of cell", attribute.value);
                cell.cell_type = CellType::parse(attribute.value).ok_or_else(unknown)?;
            }
            _ => {}
        }
    }
    // Stray text here would become part of an attribute that saving adds.
    match tag.attributes_after(end).trim_ascii() {
        [] => Ok(()),
        stray => Err(Fault::not_a("an attribute", stray)),
    }
}

fn formula_tag(tag: Tag) -> Result<FormulaTag, Fault> {
    Ok(match (tag.attribute("t").map(|kind| kind.value), tag.attribute("si")) {
        (Some(b"shared"), Some(group)) => FormulaTag::Shared(index(&group)?),
        (Some(b"array"), _) => FormulaTag::Array,
        (Some(b"dataTable"), _) => FormulaTag::DataTable,
        _ => FormulaTag::Normal,
    })
}

/// An empty attribute counts as 0.
fn index(attribute: &Attribute) -> Result<u32, Fault> {
    let number = parse_index(attribute.value).or(attribute.value.is_empty().then_some(0));
    number.ok_or_else(|| Fault::not_a("a whole number", attribute.value))
}
