//! Cuts a long list of rows or strings into chunks of whole items while its part inflates.
//!
//! The cuts depend only on the part's bytes, and the chunks joined together are the part.

use std::ops::Range;

use cellwise_base::MAX_ROWS;
use memchr::memmem;

use super::Chunk;
use crate::error::Fault;
use crate::opc::{Inflater, Parts};
use crate::xml::{Tag, TagKind, encoding};
use crate::{Error, MAX_PART_BYTES};

/// Small enough to stay in a core's cache from inflating to deflating.
const CHUNK_BYTES: usize = 256 << 10;

/// Which long list a part holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Rows,
    /// Those of all the sheets that are cached from another workbook.
    LinkedRows,
    Strings,
}

impl List {
    /// The names of the list's element and of its items.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Rows => ("sheetData", "row"),
            Self::LinkedRows => ("sheetDataSet", "row"),
            Self::Strings => ("sst", "si"),
        }
    }
}

/// The chunks of one part. There is at least one, or an error.
pub struct Chunks<'a> {
    part: &'a str,
    /// Absent once the last chunk or an error has been given.
    cutter: Option<Result<Cutter<'a>, Error>>,
}

impl<'a> Chunks<'a> {
    pub fn new(parts: &'a Parts, part: &'a str, list: List) -> Self {
        Self::inflating(part, parts.inflater(part), list)
    }

    /// The chunks of a part that is in no package yet.
    pub fn of_text(part: &'a str, xml: &'a str, list: List) -> Self {
        Self::inflating(part, Ok(Inflater::plain(xml.as_bytes())), list)
    }

    fn inflating(part: &'a str, inflater: Result<Inflater<'a>, Error>, list: List) -> Self {
        let cutter = inflater.map(|inflater| Cutter {
            inflater,
            list,
            buffer: Vec::new(),
            prefix: None,
            preserves_space: false,
            next_row: 0,
        });
        Self { part, cutter: Some(cutter) }
    }
}

impl Iterator for Chunks<'_> {
    type Item = Result<Chunk, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.cutter.take()?.and_then(|mut cutter| {
            let chunk = cutter.next_chunk().map_err(|fault| fault.in_part(self.part))?;
            self.cutter = (!chunk.is_last).then_some(Ok(cutter));
            Ok(chunk)
        }))
    }
}

struct Cutter<'a> {
    inflater: Inflater<'a>,
    list: List,
    /// Inflated, but not yet given out.
    buffer: Vec<u8>,
    /// Known once the list's start tag is found.
    prefix: Option<String>,
    preserves_space: bool,
    next_row: u32,
}

/// Where the whole items in the buffer end.
enum Cut {
    /// The list goes on after the item that lies here.
    AfterItem(Range<usize>),
    ListEnd(usize),
}

impl Cutter<'_> {
    fn next_chunk(&mut self) -> Result<Chunk, Fault> {
        let is_first = self.prefix.is_none();
        self.inflate(CHUNK_BYTES)?;
        if is_first && encoding::other_than_utf8(&self.buffer).is_some() {
            self.inflate_rest()?;
            self.buffer = encoding::into_text(std::mem::take(&mut self.buffer))?.into_bytes();
        }
        let (start, is_empty) = if is_first { self.retry(Self::find_list)? } else { (0, false) };
        let cut = match is_empty {
            true => Cut::ListEnd(start),
            false => self.retry(|this| this.find_cut(start))?,
        };
        let (end, last_item, rest) = match cut {
            Cut::AfterItem(item) => (item.end, Some(item.start), self.buffer.split_off(item.end)),
            Cut::ListEnd(end) => self.inflate_rest().map(|()| (end, None, Vec::new()))?,
        };
        let mut chunk = Chunk {
            xml: encoding::utf8(std::mem::replace(&mut self.buffer, rest))?,
            items: start..end,
            is_first,
            is_last: last_item.is_none(),
            rows: self.next_row..MAX_ROWS,
            prefix: self.prefix.clone().unwrap_or_default(),
            preserves_space: self.preserves_space,
        };
        if let (List::Rows, Some(last_row)) = (self.list, last_item) {
            self.next_row = chunk.row_after(last_row)?;
            chunk.rows.end = self.next_row;
        }
        Ok(chunk)
    }

    fn inflate(&mut self, length: usize) -> Result<(), Fault> {
        if self.buffer.len() >= MAX_PART_BYTES {
            return Err(Fault::too_large("one element in it inflates"));
        }
        self.inflater.read(&mut self.buffer, length)
    }

    fn inflate_rest(&mut self) -> Result<(), Fault> {
        if self.inflater.remaining() > MAX_PART_BYTES as u64 {
            return Err(Fault::too_large("what is outside its rows inflates"));
        }
        self.inflate(MAX_PART_BYTES)
    }

    /// Searches the buffer, doubling it for as long as it ends too soon.
    fn retry<T>(&mut self, search: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        loop {
            match search(self) {
                Err(Fault::CutShort) if self.inflater.remaining() > 0 => {
                    self.inflate(self.buffer.len())?;
                }
                outcome => return outcome,
            }
        }
    }

    /// Where the items start, and whether there is no end tag to look for.
    fn find_list(&mut self) -> Result<(usize, bool), Fault> {
        let mut at = 0;
        while let Some(tag) = Tag::find(&self.buffer, at)? {
            at = tag.end;
            let space = tag.attribute("space");
            self.preserves_space |= space.is_some_and(|space| space.value == b"preserve");
            if tag.name() == self.list.names().0.as_bytes() {
                self.prefix = Some(String::from_utf8_lossy(&self.buffer[tag.prefix_span()]).into());
                let is_empty = tag.kind == TagKind::Empty;
                return Ok((if is_empty { tag.attributes_end() } else { tag.end }, is_empty));
            }
        }
        if self.inflater.remaining() > 0 {
            Err(Fault::CutShort)
        } else {
            Ok((self.buffer.len(), true))
        }
    }

    /// Finds the cut by its bytes alone, unless a comment or CDATA section might imitate them.
    fn find_cut(&self, start: usize) -> Result<Cut, Fault> {
        let xml = &self.buffer[start..];
        let prefix = self.prefix.as_deref().unwrap_or_default();
        let (list, item) = self.list.names();
        if memmem::find(xml, b"<!").is_some() {
            return self.walk_to_cut(start);
        }
        if let Some(end) = memmem::find(xml, format!("</{prefix}{list}").as_bytes()) {
            return Ok(Cut::ListEnd(start + end));
        }
        let start_tag = format!("<{prefix}{item}");
        let end_tag = format!("</{prefix}{item}>");
        // Searching backwards is slow, and in vain while the first item is still arriving.
        memmem::find_iter(xml, &start_tag).nth(1).ok_or(Fault::CutShort)?;
        let last_item = memmem::rfind(xml, end_tag.as_bytes()).and_then(|end| {
            Some(
                start + memmem::rfind(&xml[..end], start_tag.as_bytes())?
                    ..start + end + end_tag.len(),
            )
        });
        last_item.map_or_else(|| self.walk_to_cut(start), |item| Ok(Cut::AfterItem(item)))
    }

    fn walk_to_cut(&self, mut at: usize) -> Result<Cut, Fault> {
        let mut last_item = None;
        loop {
            let next = Tag::find(&self.buffer, at).and_then(|tag| tag.ok_or(Fault::CutShort));
            match next.and_then(|tag| Ok((tag, tag.content()?.1))) {
                Ok((tag, _)) if tag.kind == TagKind::End => return Ok(Cut::ListEnd(tag.start)),
                Ok((tag, end)) => (last_item, at) = (Some(tag.start..end), end),
                Err(Fault::CutShort) => {
                    return last_item.map(Cut::AfterItem).ok_or(Fault::CutShort);
                }
                Err(fault) => return Err(fault),
            }
        }
    }
}
