//! A thin layer on the XML reader. Elements and attributes go by their local names.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};

use super::fault::{Fault, Result};

pub type Tag<'a> = BytesStart<'a>;

pub enum Node<'a> {
    Start(Tag<'a>),
    Text(Cow<'a, str>),
    End,
}

/// An empty element gives a start and an end, as any other does.
pub struct Reader<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    owes_end: bool,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(xml: &'a str) -> Self {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, owes_end: false, depth: 0 }
    }

    /// Nothing at the end of the document.
    #[inline]
    fn node(&mut self) -> Result<Option<Node<'a>>> {
        if std::mem::take(&mut self.owes_end) {
            self.depth -= 1;
            return Ok(Some(Node::End));
        }
        loop {
            let event = self.reader.read_event()?;
            self.owes_end = matches!(event, Event::Empty(_));
            return Ok(Some(match event {
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += 1;
                    Node::Start(tag)
                }
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    Node::End
                }
                Event::Text(text) => Node::Text(text.xml10_content()),
                Event::CData(text) => Node::Text(text.xml10_content()),
                Event::GeneralRef(name) => Node::Text(match name.resolve_char_ref()? {
                    Some(character) => character.to_string().into(),
                    None => resolve_xml_entity(&name)
                        .map_or_else(|| format!("&{};", &*name).into(), Cow::from),
                }),
                Event::Eof if self.depth == 0 => return Ok(None),
                Event::Eof => return Err(Fault::new("it is cut short")),
                _ => continue,
            }));
        }
    }

    /// The next node inside an element.
    #[inline]
    pub fn next(&mut self) -> Result<Node<'a>> {
        Ok(self.node()?.unwrap_or(Node::End))
    }

    /// The next start tag anywhere in the document.
    pub fn next_start(&mut self) -> Result<Option<Tag<'a>>> {
        while let Some(node) = self.node()? {
            if let Node::Start(tag) = node {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    /// How many elements are open. Just after a start tag, that stands for its element.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The next start tag at any level inside the element of that depth.
    #[inline]
    pub fn descendant(&mut self, depth: usize) -> Result<Option<Tag<'a>>> {
        while self.depth >= depth.max(1) {
            if let Node::Start(tag) = self.next()? {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    /// The same for its children. What is left of the last child is passed over.
    #[inline]
    pub fn child(&mut self, depth: usize) -> Result<Option<Tag<'a>>> {
        while let Some(tag) = self.descendant(depth)? {
            if self.depth == depth + 1 {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    /// Passes the rest of the innermost element.
    pub fn skip(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.descendant(depth)?.is_some() {}
        Ok(())
    }

    /// All the text in the rest of the innermost element.
    pub fn text(&mut self) -> Result<String> {
        let depth = self.depth.max(1);
        let mut text = String::new();
        while self.depth >= depth {
            if let Node::Text(more) = self.next()? {
                text += &more;
            }
        }
        Ok(text)
    }
}

pub trait Attributes {
    /// Its local name.
    fn kind(&self) -> &str;

    /// Each attribute's local name, and its value.
    fn pairs(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)>;

    fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.pairs().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    fn owned(&self, name: &str) -> Option<String> {
        self.text(name).map(Cow::into_owned)
    }

    fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.trim().parse().ok()
    }

    fn has(&self, name: &str, value: &str) -> bool {
        self.text(name).is_some_and(|own| own == value)
    }
}

impl Attributes for Tag<'_> {
    #[inline]
    fn kind(&self) -> &str {
        local(self.name().0)
    }

    #[inline]
    fn pairs(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.attributes();
        attributes.with_checks(false);
        attributes.map_while(|attribute| attribute.ok()).map(|own| (local(own.key.0), value(own)))
    }
}

#[inline]
fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

#[inline]
fn value(attribute: Attribute<'_>) -> Cow<'_, str> {
    attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value)
}
