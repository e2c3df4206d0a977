//! Recognises rows and cells in the spelling that nearly every writer uses, many bytes at a time.
//!
//! It gives what the general scanner would, or nothing, and then that scanner takes over.

use std::ops::Range;

use cellwise_base::{MAX_COLS, MAX_ROWS};

use super::{CellType, FormulaTag, RawCell, RawFormula, RawRow};
use crate::words;

/// How the reference of each cell in a row ends, such as `12"`, ready to compare in one step.
#[derive(Clone, Copy, Debug)]
pub struct RowDigits {
    bytes: u64,
    mask: u64,
    length: usize,
}

impl RowDigits {
    /// The last row has seven digits, so with the quote they fill eight bytes at most.
    pub fn new(row: u32) -> Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(row + 1).bytes();
        let length = digits.len() + 1;
        let bytes = digits.rev().fold(u64::from(b'"'), |word, digit| word << 8 | u64::from(digit));
        Self::starting(bytes, length)
    }

    /// From the first `length` bytes of a word.
    #[inline]
    fn starting(word: u64, length: usize) -> Self {
        let mask = u64::MAX >> (64 - 8 * length);
        Self { bytes: word & mask, mask, length }
    }
}

/// The row that opens at `start`, if it is spelled in the common way.
#[inline]
pub fn row(xml: &[u8], start: usize) -> Option<(RawRow, RowDigits)> {
    let mut cursor = Cursor { xml, at: start };
    cursor.expect(b"<row r=\"")?;
    let word = cursor.word()?;
    let digits_start = cursor.at;
    let row = cursor.quoted_number()?.checked_sub(1).filter(|&row| row < MAX_ROWS)?;
    let digits = RowDigits::starting(word, cursor.at - digits_start);
    let mut has_format = false;
    while !cursor.eat(b">") {
        if !(cursor.eat(b" spans=\"") || cursor.eat(b" x14ac:dyDescent=\"")) {
            has_format = cursor.eat(b" ht=\"")
                || cursor.eat(b" customHeight=\"")
                || cursor.eat(b" s=\"")
                || cursor.eat(b" customFormat=\"")
                || cursor.eat(b" hidden=\"")
                || cursor.eat(b" outlineLevel=\"");
            if !has_format {
                return None;
            }
        }
        cursor.pass_to(b'"')?;
        cursor.at += 1;
    }
    Some((RawRow { row, tag: start..cursor.at, has_format }, digits))
}

/// The cell that starts at `start`, if it is in `row` and is spelled in the common way.
#[inline(always)]
pub fn cell(xml: &[u8], start: usize, row: u32, digits: RowDigits) -> Option<RawCell> {
    let mut cursor = Cursor { xml, at: start };
    cursor.expect(b"<c r=\"")?;
    let col = cursor.column()?;
    (cursor.word()? & digits.mask == digits.bytes).then(|| cursor.at += digits.length)?;
    let style = if cursor.eat(b" s=\"") { cursor.quoted_number()? } else { 0 };
    let cell_type = if cursor.eat(b" t=\"") { cursor.cell_type()? } else { CellType::Unstated };
    let mut cell_metadata = 0;
    let mut is_empty = false;
    if !cursor.eat(b">") {
        if cursor.eat(b" cm=\"") {
            cell_metadata = cursor.quoted_number()?;
        }
        is_empty = !cursor.eat(b">");
        if is_empty {
            cursor.empty_tag_end()?;
        }
    }
    let tag = start..cursor.at;
    let end = cursor.at;
    let mut cell = RawCell {
        row,
        col,
        style,
        cell_type,
        cell_metadata,
        tag,
        value_span: end..end,
        end,
        ..RawCell::default()
    };
    if is_empty {
        return Some(cell);
    }
    if cursor.eat(b"<f") {
        cell.formula = Some(cursor.formula()?);
    }
    let value_start = cursor.at;
    cell.value = cursor.value(cell_type)?;
    cell.is_inline = cell_type == CellType::Inline;
    cell.value_span = value_start..cursor.at;
    cursor.expect(b"</c>")?;
    cell.end = cursor.at;
    Some(cell)
}

struct Cursor<'a> {
    xml: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn peek<const N: usize>(&self) -> Option<&[u8; N]> {
        self.xml.get(self.at..self.at + N)?.try_into().ok()
    }

    #[inline(always)]
    fn word(&self) -> Option<u64> {
        self.peek().copied().map(u64::from_le_bytes)
    }

    #[inline(always)]
    fn eat<const N: usize>(&mut self, bytes: &[u8; N]) -> bool {
        let is_there = self.peek() == Some(bytes);
        if is_there {
            self.at += N;
        }
        is_there
    }

    #[inline(always)]
    fn expect<const N: usize>(&mut self, bytes: &[u8; N]) -> Option<()> {
        self.eat(bytes).then_some(())
    }

    #[inline(always)]
    fn empty_tag_end(&mut self) -> Option<()> {
        self.expect(b"/>").or_else(|| self.expect(b" />"))
    }

    #[inline(always)]
    fn column(&mut self) -> Option<u32> {
        let letters = *self.peek::<3>()?;
        let mut number = 0_u32;
        for letter in letters.into_iter().take_while(u8::is_ascii_uppercase) {
            number = number * 26 + u32::from(letter - b'A' + 1);
            self.at += 1;
        }
        number.checked_sub(1).filter(|&col| col < MAX_COLS)
    }

    /// Reads some digits and the quote after them.
    #[inline(always)]
    fn quoted_number(&mut self) -> Option<u32> {
        let mut number = 0;
        for (length, byte) in self.peek::<8>()?.iter().enumerate() {
            if !byte.is_ascii_digit() {
                self.at += length;
                return self.expect(b"\"").filter(|()| length > 0).map(|()| number);
            }
            number = number * 10 + u32::from(byte - b'0');
        }
        None
    }

    #[inline(always)]
    fn cell_type(&mut self) -> Option<CellType> {
        let mut named = |name: &[u8; 2], cell_type| self.eat(name).then_some(cell_type);
        named(b"s\"", CellType::Shared)
            .or_else(|| named(b"n\"", CellType::Number))
            .or_else(|| named(b"b\"", CellType::Bool))
            .or_else(|| named(b"e\"", CellType::Error))
            .or_else(|| self.eat(b"str\"").then_some(CellType::Text))
            .or_else(|| self.eat(b"inlineStr\"").then_some(CellType::Inline))
    }

    #[inline(always)]
    fn text(&mut self) -> Option<Range<usize>> {
        self.pass_to(b'<')
    }

    /// Passes all that is before the next `end`, eight bytes at a time.
    #[inline(always)]
    fn pass_to(&mut self, end: u8) -> Option<Range<usize>> {
        let start = self.at;
        loop {
            if let Some(offset) = words::position(self.word()?, end) {
                self.at += offset;
                return Some(start..self.at);
            }
            self.at += 8;
        }
    }

    /// Reads the rest of a formula after its `<f`.
    #[inline(always)]
    fn formula(&mut self) -> Option<RawFormula> {
        let start = self.at - "<f".len();
        let mut tag = FormulaTag::Normal;
        if !self.eat(b">") {
            tag = self.formula_attributes()?;
            if !self.eat(b">") {
                self.empty_tag_end()?;
                return Some(RawFormula { tag, span: start..self.at, text: self.at..self.at });
            }
        }
        let text = self.text()?;
        self.expect(b"</f>")?;
        Some(RawFormula { tag, span: start..self.at, text })
    }

    /// Reads them in the order in which Excel writes them.
    #[inline(always)]
    fn formula_attributes(&mut self) -> Option<FormulaTag> {
        let is_shared = self.eat(b" t=\"shared\"");
        let is_array = !is_shared && self.eat(b" t=\"array\"");
        _ = self.eat(b" aca=\"1\"") || self.eat(b" aca=\"false\"");
        if self.eat(b" ref=\"") {
            self.pass_to(b'"')?;
            self.at += 1;
        }
        self.eat(b" ca=\"1\"");
        if is_shared {
            self.expect(b" si=\"")?;
            return Some(FormulaTag::Shared(self.quoted_number()?));
        }
        Some(if is_array { FormulaTag::Array } else { FormulaTag::Normal })
    }

    /// Reads the content of a `<v>` or `<is>`, which may be absent.
    #[inline(always)]
    fn value(&mut self, cell_type: CellType) -> Option<Option<Range<usize>>> {
        if cell_type == CellType::Inline {
            let start = self.at + "<is>".len();
            self.expect(b"<is><t>")?;
            self.text()?;
            self.expect(b"</t></is>")?;
            return Some(Some(start..self.at - "</is>".len()));
        }
        if !self.eat(b"<v") {
            return Some(None);
        }
        if !self.eat(b">") {
            return self.empty_tag_end().map(|()| Some(self.at..self.at));
        }
        let text = self.text()?;
        self.expect(b"</v>").map(|()| Some(text))
    }
}
