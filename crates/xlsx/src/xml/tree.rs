//! A whole part as a tree of elements that remember where they lie.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::{Tag, is_true, text};
use crate::error::Fault;

/// More elements than this would need gigabytes.
const MAX_ELEMENTS: usize = 20_000_000;

/// A well-formed XML document.
#[derive(Debug)]
pub struct Document {
    xml: String,
    /// In document order, so the root is first.
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    start: usize,
    content: Range<usize>,
    end: usize,
    /// The position of the first node that is not inside this one.
    after: usize,
}

/// One element of a [`Document`].
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    document: &'a Document,
    index: usize,
}

impl Document {
    pub fn parse(xml: String) -> Result<Self, Fault> {
        Ok(Self { nodes: nodes(&xml)?, xml })
    }

    pub fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    pub fn into_xml(self) -> String {
        self.xml
    }

    pub fn xml(&self) -> &str {
        &self.xml
    }
}

fn nodes(xml: &str) -> Result<Vec<Node>, Fault> {
    let body = xml.trim_start_matches('\u{FEFF}');
    let mut reader = Reader::from_str(body);
    reader.config_mut().allow_dangling_amp = true;
    let mut nodes = Vec::<Node>::new();
    let mut open = Vec::new();
    let mut end = xml.len() - body.len();
    while nodes.len() <= MAX_ELEMENTS {
        let event = reader.read_event().map_err(|error| match error {
            quick_xml::Error::Syntax(_) => Fault::CutShort,
            other => Fault::new(other),
        })?;
        let start = end;
        end = xml.len() - body.len() + reader.buffer_position() as usize;
        match event {
            Event::Start(_) | Event::Empty(_) => {
                open.extend(matches!(event, Event::Start(_)).then_some(nodes.len()));
                nodes.push(Node { start, content: end..end, end, after: nodes.len() + 1 });
            }
            Event::End(_) => {
                let after = nodes.len();
                let node = &mut nodes[open.pop().ok_or(Fault::CutShort)?];
                (node.content.end, node.end, node.after) = (start, end, after);
            }
            Event::DocType(_) => return Err(Fault::new(super::DTD_REFUSED)),
            Event::Eof if nodes.is_empty() => return Err(Fault::new("it holds no XML")),
            Event::Eof if open.is_empty() => return Ok(nodes),
            Event::Eof => return Err(Fault::CutShort),
            _ => {}
        }
    }
    Err(Fault::new(format_args!("it has more than the limit of {MAX_ELEMENTS} elements")))
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    /// The start tag.
    pub fn tag(self) -> Tag<'a> {
        Tag::spanning(self.document.xml.as_bytes(), self.node().start..self.node().content.start)
    }

    /// The name without its prefix.
    pub fn name(self) -> &'a str {
        let tag = self.tag();
        &self.document.xml[tag.prefix_span().end..tag.name_span().end]
    }

    /// The prefix with its colon, or nothing.
    pub fn prefix(self) -> &'a str {
        &self.document.xml[self.tag().prefix_span()]
    }

    /// Where the whole element lies.
    pub fn span(self) -> Range<usize> {
        self.node().start..self.node().end
    }

    /// Its own XML, with its tags.
    pub fn xml(self) -> &'a str {
        &self.document.xml[self.span()]
    }

    /// Where all that is between its tags lies.
    pub fn content_span(self) -> Range<usize> {
        self.node().content.clone()
    }

    /// The decoded content of an element without children.
    pub fn text(self) -> Cow<'a, str> {
        self.decode(self.content_span())
    }

    /// The decoded value of the attribute of that name, with any prefix or none.
    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        Some(self.decode(self.tag().attribute(name)?.value_span()))
    }

    fn decode(self, span: Range<usize>) -> Cow<'a, str> {
        text::decode_leniently(&self.document.xml[span])
    }

    /// The value of an attribute, if it is there and is a `T`.
    pub fn parsed<T: FromStr>(self, name: &str) -> Option<T> {
        self.attribute(name)?.trim().parse().ok()
    }

    /// Whether a boolean attribute is there and is true.
    pub fn flag(self, name: &str) -> bool {
        self.tag().attribute(name).is_some_and(|attribute| is_true(attribute.value))
    }

    /// Whether an attribute is there and has this value.
    pub fn has(self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|found| found == value)
    }

    /// Every child.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let inside = move |index| (index < self.node().after).then_some(Self { index, ..self });
        std::iter::successors(inside(self.index + 1), move |child| inside(child.node().after))
    }

    /// The children of that name.
    pub fn children(self, name: &str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children(name).next()
    }

    /// The children of the first child of that name, such as the `sheet`s in `sheets`.
    pub fn list(self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.child(name).into_iter().flat_map(Self::elements)
    }

    /// Every element inside this one, at any depth.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.node().after).map(move |index| Self { index, ..self })
    }
}
