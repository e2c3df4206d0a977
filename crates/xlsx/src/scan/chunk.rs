//! A stretch of a part that can be worked on alone.

use std::ops::Range;

use super::{Item, Scanner};
use crate::error::Fault;
use crate::xml::Tag;

/// Some whole items. The first chunk also has all that is before them, the last all that is after.
#[derive(Debug)]
pub struct Chunk {
    pub xml: String,
    /// If the list is one empty tag, this is empty too and lies at the tag's `/>`.
    pub items: Range<usize>,
    pub is_first: bool,
    pub is_last: bool,
    /// The rows that belong here, whether the file has them or not.
    pub rows: Range<u32>,
    /// The prefix of the list's element, with its colon.
    pub prefix: String,
    /// Whether an element around the items has `xml:space="preserve"`.
    pub preserves_space: bool,
}

impl Chunk {
    pub fn head(&self) -> &str {
        &self.xml[..self.items.start]
    }

    pub fn tail(&self) -> &str {
        &self.xml[self.items.end..]
    }

    pub fn scanner(&self) -> Scanner<'_> {
        Scanner::new(&self.xml[..self.items.end], self.items.start, self.rows.start)
    }

    /// Makes a sheet's last chunk ready for more rows, by turning `<sheetData/>` into two tags.
    pub fn open_list(&mut self) -> Result<(), Fault> {
        let end = self.items.end;
        if self.tail().starts_with("/>") {
            self.xml.replace_range(end..end + "/>".len(), &format!("></{}sheetData>", self.prefix));
            self.items = end + 1..end + 1;
        } else if self.tail().is_empty() {
            return Err(Fault::new("it has no sheetData element to put cells in"));
        }
        Ok(())
    }

    /// Takes its head if it is the first, and its tail if it is the last, from a sheet without rows.
    pub fn reframe(&mut self, mut frame: Self) -> Result<(), Fault> {
        frame.open_list()?;
        let head = if self.is_first { frame.head() } else { "" };
        let tail = if self.is_last { frame.tail() } else { "" };
        self.xml = [head, &self.xml[self.items.clone()], tail].concat();
        self.items = head.len()..head.len() + self.items.len();
        Ok(())
    }

    /// Takes away all but the tail, as a chunk for the rows above `row`. None may be below that.
    pub fn split_off_head(&mut self, row: u32) -> Self {
        let tail = self.xml.split_off(self.items.end);
        let rest = Self {
            xml: tail,
            items: 0..0,
            is_first: false,
            rows: row..self.rows.end,
            prefix: self.prefix.clone(),
            ..*self
        };
        (self.is_last, self.rows.end) = (false, row);
        std::mem::replace(self, rest)
    }

    /// The row after its last, found by going through them all.
    pub fn row_after_last(&self) -> Result<u32, Fault> {
        let mut scanner = self.scanner();
        let mut after = self.rows.start;
        while let Some(item) = scanner.next()? {
            if let Item::Row(row) = item {
                after = row.row + 1;
            }
        }
        Ok(after)
    }

    /// The same, given the offset of the last row. That row alone is read, if it has a number.
    pub(super) fn row_after(&self, last_row: usize) -> Result<u32, Fault> {
        let tag = Tag::find(self.xml.as_bytes(), last_row)?;
        if tag.is_some_and(|tag| tag.attribute("r").is_some())
            && let Some(Item::Row(row)) = Scanner::new(&self.xml, last_row, 0).next()?
        {
            return Ok(row.row + 1);
        }
        self.row_after_last()
    }
}
