//! The parts of a package: the original ones, inflated on demand, under those that have changed.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use foldhash::HashMap;

use super::ZipWriter;
use super::archive::{Archive, Entry, comparable};
use super::inflate::Inflater;
use crate::Error;
use crate::deflate::DeflatedPiece;
use crate::error::Fault;
use crate::xml::{Document, Edits, Element, encoding};

/// The parts of a package by name, such as `xl/workbook.xml`, in either case. A clone shares all
/// their bytes.
///
/// A worksheet is read and edited as its *frame*: its XML without the rows.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    archive: Arc<Archive>,
    /// The frames of the original worksheets, by comparable name.
    frames: Arc<HashMap<String, String>>,
    /// By comparable name: the name as given, and the new content unless the part is dropped.
    changed: BTreeMap<String, (Arc<str>, Option<Content>)>,
}

#[derive(Clone, Debug)]
enum Content {
    Xml(Arc<str>),
    Bytes(Arc<[u8]>),
    /// The bytes of the original part of this name.
    Original(Arc<str>),
}

impl Parts {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self { archive: Archive::open(bytes)?.into(), ..Self::default() })
    }

    /// Lets a frame stand for an original worksheet.
    pub fn set_frame(&mut self, part: &str, frame: String) {
        Arc::make_mut(&mut self.frames).insert(comparable(part), frame);
    }

    /// In the order of writing: the original ones, then those added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let original = self.archive.entries().iter().map(|entry| entry.name.as_str());
        let added = self.changed.values().map(|(name, _)| &**name);
        let all = original.chain(added.filter(|name| self.archive.find(name).is_none()));
        all.filter(|name| self.changed.is_empty() || self.contains(name))
    }

    /// A part's name as [`Self::names`] spells it.
    pub fn own_name(&self, part: &str) -> Option<&str> {
        let original = || Some(self.archive.find(part)?.name.as_str());
        match self.changed.get(&comparable(part)) {
            None => original(),
            Some((name, content)) => content.as_ref().map(|_| original().unwrap_or(name)),
        }
    }

    pub fn contains(&self, part: &str) -> bool {
        self.own_name(part).is_some()
    }

    /// The inflated size of an original part; 0 if it is missing.
    pub fn size(&self, part: &str) -> u64 {
        self.archive.find(part).map_or(0, |entry| entry.size)
    }

    /// Streams an original part of any size.
    pub fn inflater(&self, part: &str) -> Result<Inflater<'_>, Error> {
        Ok(self.archive.inflater(self.entry(part)?))
    }

    /// The new XML of a part that is replaced or added.
    pub fn xml(&self, part: &str) -> Option<&str> {
        match self.content(part)? {
            Content::Xml(xml) => Some(xml),
            Content::Bytes(_) | Content::Original(_) => None,
        }
    }

    pub fn bytes(&self, part: &str) -> Result<Vec<u8>, Error> {
        let original = match self.content(part) {
            Some(Content::Xml(xml)) => return Ok(xml.as_bytes().into()),
            Some(Content::Bytes(bytes)) => return Ok(bytes.to_vec()),
            Some(Content::Original(original)) => original,
            None => part,
        };
        self.inflater(original)?.into_bytes().map_err(|fault| fault.in_part(part))
    }

    pub fn text(&self, part: &str) -> Result<String, Error> {
        match self.xml(part).or_else(|| Some(self.frames.get(&comparable(part))?)) {
            Some(xml) => Ok(xml.into()),
            None => encoding::into_text(self.bytes(part)?).map_err(|fault| fault.in_part(part)),
        }
    }

    pub fn document(&self, part: &str) -> Result<Document, Error> {
        Document::parse(self.text(part)?).map_err(|fault| fault.in_part(part))
    }

    pub fn put(&mut self, part: &str, xml: String) {
        self.set(part, Some(Content::Xml(xml.into())));
    }

    pub fn put_bytes(&mut self, part: &str, bytes: Arc<[u8]>) {
        self.set(part, Some(Content::Bytes(bytes)));
    }

    /// Adds a part with the bytes of another.
    pub fn duplicate(&mut self, part: &str, copy: &str) {
        let content = self.content(part).cloned();
        self.set(copy, content.or_else(|| Some(Content::Original(part.into()))));
    }

    pub(super) fn drop_part(&mut self, part: &str) {
        self.set(part, None);
    }

    /// Lets `edit` change a part, given its root element. If it makes no edit, the part is left alone.
    pub fn edit<T>(
        &mut self,
        part: &str,
        edit: impl FnOnce(Element, &mut Edits) -> T,
    ) -> Result<T, Error> {
        let document = self.document(part)?;
        let mut edits = Edits::default();
        let outcome = edit(document.root(), &mut edits);
        if !edits.is_empty() {
            self.put(part, edits.apply(&document));
        }
        Ok(outcome)
    }

    /// Writes the file. The parts in `streamed`, which are in the order of [`Self::names`], take
    /// their bytes from `pieces`. An unchanged part is copied still compressed.
    pub fn write(
        &self,
        out: impl Write,
        mut streamed: &[&str],
        pieces: &mut dyn Iterator<Item = Result<DeflatedPiece, Error>>,
    ) -> Result<(), Error> {
        let mut zip = ZipWriter::new(out);
        for name in self.names() {
            if streamed.first() == Some(&name) {
                streamed = &streamed[1..];
                zip.put_pieces(name, pieces)?;
                continue;
            }
            match self.content(name) {
                Some(Content::Xml(xml)) => zip.put(name, xml.as_bytes())?,
                Some(Content::Bytes(bytes)) => zip.put(name, bytes)?,
                Some(Content::Original(part)) => {
                    zip.copy(name, &self.archive, self.entry(part)?)?
                }
                None => zip.copy(name, &self.archive, self.entry(name)?)?,
            }
        }
        zip.finish()
    }

    fn content(&self, part: &str) -> Option<&Content> {
        self.changed.get(&comparable(part))?.1.as_ref()
    }

    fn set(&mut self, part: &str, content: Option<Content>) {
        self.changed.insert(comparable(part), (part.into(), content));
    }

    fn entry(&self, part: &str) -> Result<&Entry, Error> {
        self.archive.find(part).ok_or_else(|| Fault::new("this part is missing").in_part(part))
    }
}
