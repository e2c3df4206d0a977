//! Parts to a document that leave all its other bytes as they are.

use std::ops::Range;

use super::{Document, Element, TagKind, text};

/// Replacements in one [`Document`], made in any order. One inside another is dropped.
#[derive(Debug, Default)]
pub struct Edits {
    replacements: Vec<(Range<usize>, String)>,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.replacements.is_empty()
    }

    pub fn replace(&mut self, span: Range<usize>, xml: impl Into<String>) {
        self.replacements.push((span, xml.into()));
    }

    pub fn insert(&mut self, at: usize, xml: impl Into<String>) {
        self.replace(at..at, xml);
    }

    pub fn remove(&mut self, element: Element) {
        self.replace(element.span(), "");
    }

    /// Parts or adds an attribute. The value is escaped here.
    pub fn set_attribute(&mut self, element: Element, name: &str, value: impl ToString) {
        let tag = element.tag();
        let value = text::encode_attribute(&value.to_string());
        match tag.attribute(name) {
            Some(attribute) => self.replace(attribute.value_span(), value),
            None => self.insert(tag.name_span().end, format!(" {name}=\"{value}\"")),
        }
    }

    pub fn remove_attribute(&mut self, element: Element, name: &str) {
        if let Some(attribute) = element.tag().attribute(name) {
            self.replace(attribute.span, "");
        }
    }

    /// Adds XML after an element's last child. Call it at most once for an element.
    pub fn append(&mut self, parent: Element, xml: &str) {
        let tag = parent.tag();
        if tag.kind == TagKind::Empty {
            let prefix = parent.prefix();
            let name = parent.name();
            self.replace(tag.attributes_end()..tag.end, format!(">{xml}</{prefix}{name}>"));
        } else {
            self.insert(parent.content_span().end, xml);
        }
    }

    /// Appends items to a list, and corrects its `count`. Gives the position of the first.
    pub fn extend_list(&mut self, list: Element, items: &[String]) -> usize {
        let present = list.elements().filter(|child| child.name() != "extLst").count();
        self.set_attribute(list, "count", present + items.len());
        match list.child("extLst") {
            Some(extensions) => self.insert(extensions.span().start, items.concat()),
            None => self.append(list, &items.concat()),
        }
        present
    }

    /// The document's text with the edits made.
    pub fn apply(mut self, document: &Document) -> String {
        self.replacements.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let original = document.xml();
        let mut copied = 0;
        let mut xml = String::with_capacity(original.len());
        for (span, replacement) in self.replacements {
            if span.start >= copied {
                xml.extend([&original[copied..span.start], &replacement]);
                copied = span.end;
            }
        }
        xml + &original[copied..]
    }
}
