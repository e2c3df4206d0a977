//! Finds the tags in XML bytes, and the attributes in a tag.

use std::ops::Range;

use memchr::memmem;

use crate::error::Fault;

/// One tag, from its `<` to its `>`.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    xml: &'a [u8],
    pub start: usize,
    name_end: usize,
    pub end: usize,
    pub kind: TagKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagKind {
    Start,
    /// `<c/>`
    Empty,
    End,
}

#[derive(Clone, Debug)]
pub struct Attribute<'a> {
    /// With its prefix.
    pub name: &'a [u8],
    /// Still escaped.
    pub value: &'a [u8],
    /// From the space before its name to its closing quote.
    pub span: Range<usize>,
}

impl Attribute<'_> {
    pub fn value_span(&self) -> Range<usize> {
        self.span.end - 1 - self.value.len()..self.span.end - 1
    }
}

impl<'a> Tag<'a> {
    /// The first tag at or after `from`, past any text, comments, CDATA and instructions.
    #[inline(always)]
    pub fn find(xml: &'a [u8], mut from: usize) -> Result<Option<Self>, Fault> {
        loop {
            let Some(offset) = position(&xml[from..], |byte| byte == b'<') else { return Ok(None) };
            let start = from + offset;
            let terminator: &[u8] = match &xml[start + 1..] {
                [b'?', ..] => b"?>",
                [b'!', b'-', ..] => b"-->",
                [b'!', b'[', ..] => b"]]>",
                [b'!', _, ..] => return Err(Fault::new(super::DTD_REFUSED)),
                _ => return Ok(Some(Self::spanning(xml, start..tag_end(xml, start)?))),
            };
            let length = memmem::find(&xml[start..], terminator).ok_or(Fault::CutShort)?;
            from = start + length + terminator.len();
        }
    }

    /// The tags of some XML, up to the first that is cut short.
    pub fn all(xml: &'a [u8]) -> impl Iterator<Item = Self> {
        let after = move |offset| Self::find(xml, offset).ok().flatten();
        std::iter::successors(after(0), move |tag| after(tag.end))
    }

    /// The tag whose bytes are known to be `span`.
    #[inline(always)]
    pub fn spanning(xml: &'a [u8], Range { start, end }: Range<usize>) -> Self {
        let (kind, name_start) = match (xml[start + 1], xml[end - 2]) {
            (b'/', _) => (TagKind::End, start + 2),
            (_, b'/') => (TagKind::Empty, start + 1),
            _ => (TagKind::Start, start + 1),
        };
        let is_in_name = |byte: &&u8| !matches!(byte, b'/' | b'>' | ..=b' ');
        let name_end = name_start + xml[name_start..end].iter().take_while(is_in_name).count();
        Self { xml, start, name_end, end, kind }
    }

    /// Where the name lies, with its prefix.
    pub fn name_span(&self) -> Range<usize> {
        self.start + 1 + usize::from(self.kind == TagKind::End)..self.name_end
    }

    /// The name without its prefix.
    #[inline]
    pub fn name(&self) -> &'a [u8] {
        local_name(&self.xml[self.name_span()])
    }

    /// Where the prefix lies, with its colon.
    pub fn prefix_span(&self) -> Range<usize> {
        self.name_span().start..self.name_end - self.name().len()
    }

    /// Where a new attribute would go: before the closing `>` or `/>`.
    pub fn attributes_end(&self) -> usize {
        self.end - 1 - usize::from(self.kind == TagKind::Empty)
    }

    /// All that stands from an offset in the tag to that place.
    pub fn attributes_after(&self, offset: usize) -> &'a [u8] {
        self.xml.get(offset..self.attributes_end()).unwrap_or_default()
    }

    #[inline]
    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'a>> + use<'a> {
        let xml = &self.xml[..self.end];
        let mut at = self.name_end;
        std::iter::from_fn(move || {
            let equals = at + xml[at..].iter().position(|&byte| byte == b'=')?;
            let open = equals + xml[equals..].iter().position(|byte| b"\"'".contains(byte))?;
            let close = open + 1 + xml[open + 1..].iter().position(|&byte| byte == xml[open])?;
            let name = xml[at..equals].trim_ascii();
            let span = at..close + 1;
            at = span.end;
            Some(Attribute { name, value: &xml[open + 1..close], span })
        })
    }

    /// The attribute of that name, with any prefix or none.
    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| {
            local_name(attribute.name) == name.as_bytes() && !attribute.name.starts_with(b"xmlns:")
        })
    }

    /// Where the content of the element that this tag opens lies, and where the element ends.
    #[inline(always)]
    pub fn content(&self) -> Result<(Range<usize>, usize), Fault> {
        let mut depth = usize::from(self.kind == TagKind::Start);
        let mut last = *self;
        while depth > 0 {
            last = Self::find(self.xml, last.end)?.ok_or(Fault::CutShort)?;
            match last.kind {
                TagKind::Start => depth += 1,
                TagKind::Empty => {}
                TagKind::End => depth -= 1,
            }
        }
        if last.name() != self.name() {
            return Err(Fault::not_a("closed properly", &self.xml[self.start..self.end]));
        }
        Ok((self.end..last.start.max(self.end), last.end))
    }
}

/// The offset after the `>` of the tag at `start`. A quoted value may hold a `>` of its own.
fn tag_end(xml: &[u8], mut at: usize) -> Result<usize, Fault> {
    loop {
        at += position(&xml[at..], |byte| matches!(byte, b'>' | b'"' | b'\''))
            .ok_or(Fault::CutShort)?;
        if xml[at] == b'>' {
            return Ok(at + 1);
        }
        at += 2 + position(&xml[at + 1..], |byte| byte == xml[at]).ok_or(Fault::CutShort)?;
    }
}

/// Tags and values are so short that a plain loop beats a vectorised search.
#[inline(always)]
fn position(xml: &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    xml.iter().position(|&byte| is_wanted(byte))
}

/// A name without its prefix.
fn local_name(name: &[u8]) -> &[u8] {
    name.iter().position(|&byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

/// Whether an `xsd:boolean` is true.
pub fn is_true(value: &[u8]) -> bool {
    matches!(value.trim_ascii(), b"1" | b"true")
}

/// Reads an `xsd:unsignedInt`.
#[inline]
pub fn parse_index(text: &[u8]) -> Option<u32> {
    let digits = Some(text.trim_ascii()).filter(|digits| !digits.is_empty())?;
    digits.iter().try_fold(0_u32, |number, &digit| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
    })
}
