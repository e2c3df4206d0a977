//! Adds and drops parts, and keeps the lists of their relationships and content types true.

use foldhash::HashMap;

use super::archive::comparable;
use super::relationships::resolve;
use super::{Parts, relationships_part};
use crate::Error;
use crate::xml::{DECLARATION, Edits, Element, text};

const CONTENT_TYPES: &str = "[Content_Types].xml";
const NO_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

/// A part to add, with all that the package must be told of it.
pub struct NewPart<'a> {
    /// Counted from the folder of the part that points at it.
    pub target: String,
    pub relationship_type: String,
    /// Absent if its extension gives it.
    pub content_type: Option<&'a str>,
    pub xml: String,
}

/// Where a new part has gone.
#[derive(Default)]
pub struct Added {
    pub part: String,
    /// The id of the relationship to it.
    pub id: String,
}

impl Parts {
    /// Adds a part that `source` points at.
    pub fn add(&mut self, source: &str, new: NewPart) -> Result<Added, Error> {
        Ok(self.add_all(source, vec![new])?.pop().unwrap_or_default())
    }

    /// Adds any number of them, and edits each list of parts only once.
    pub fn add_all(&mut self, source: &str, parts: Vec<NewPart>) -> Result<Vec<Added>, Error> {
        let listing = self.provide_listing(source);
        let document = self.document(&listing)?;
        let root = document.root();
        let mut entries = String::new();
        let mut added = Vec::new();
        let mut content_types = Vec::new();
        for (number, new) in Self::free_ids(root).zip(parts) {
            let target = self.free_target(source, &new.target);
            let part = resolve(source, &target);
            let id = format!("rId{number}");
            let x = root.prefix();
            let [kind, target] =
                [new.relationship_type, target].map(|it| text::encode_attribute(&it));
            entries += &format!(r#"<{x}Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#);
            self.put(&part, new.xml);
            content_types.push((part.clone(), new.content_type));
            added.push(Added { part, id });
        }
        let mut edits = Edits::default();
        edits.append(root, &entries);
        self.put(&listing, edits.apply(&document));
        self.set_content_types(&content_types)?;
        Ok(added)
    }

    /// The part that lists the relationships of `source`, which is added if there is none.
    pub fn provide_listing(&mut self, source: &str) -> String {
        let listing = relationships_part(source);
        if !self.contains(&listing) {
            self.put(&listing, [DECLARATION, NO_RELATIONSHIPS].concat());
        }
        listing
    }

    /// The numbers that no `rId` in such a list has.
    pub fn free_ids(listing: Element) -> std::ops::RangeFrom<u64> {
        let number = |to: Element| to.attribute("Id")?.strip_prefix("rId")?.parse::<u32>().ok();
        u64::from(listing.elements().filter_map(number).max().unwrap_or(0)) + 1..
    }

    /// `target`, with a number added if there is such a part already.
    fn free_target(&self, source: &str, target: &str) -> String {
        let (stem, extension) = target.rsplit_once('.').unwrap_or((target, "xml"));
        let numbered = (2_u32..).map(|number| format!("{stem}{number}.{extension}"));
        let mut targets = std::iter::once(target.to_owned()).chain(numbered);
        targets.find(|target| !self.contains(&resolve(source, target))).unwrap_or_default()
    }

    /// Drops a part with its content type, its own relationships and the one from `source`.
    pub fn remove(&mut self, source: &str, part: &str) -> Result<(), Error> {
        self.edit(&relationships_part(source), |root, edits| {
            let is_part = |target: &str| comparable(&resolve(source, target)) == comparable(part);
            let pointers = root
                .elements()
                .filter(|to| to.attribute("Target").is_some_and(|target| is_part(&target)));
            pointers.for_each(|pointer| edits.remove(pointer));
        })?;
        self.remove_all([part])
    }

    /// Drops parts that nothing points at, with their content types and their own relationships.
    pub fn remove_all<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let names = parts.into_iter().flat_map(|part| [part.to_owned(), relationships_part(part)]);
        let dropped: Vec<_> = names.map(|name| (name, None)).collect();
        dropped.iter().for_each(|(name, _)| self.drop_part(name));
        self.set_content_types(&dropped)
    }

    /// The content type that a part has of its own, and not by its extension.
    pub fn content_type(&self, part: &str) -> Result<Option<String>, Error> {
        let types = self.document(CONTENT_TYPES)?;
        let entry = overrides(types.root()).remove(&comparable(part));
        Ok(entry.and_then(|entry| entry.attribute("ContentType")).map(String::from))
    }

    /// Drops the extension that gives a content type, unless a part still needs it.
    pub fn forget_content_type(&mut self, content_type: &str) -> Result<(), Error> {
        let names: Vec<_> = self.names().map(comparable).collect();
        self.edit(CONTENT_TYPES, |root, edits| {
            let own = overrides(root);
            for default in
                root.children("Default").filter(|entry| entry.has("ContentType", content_type))
            {
                let ending = format!(
                    ".{}",
                    default.attribute("Extension").unwrap_or_default().to_lowercase()
                );
                if names.iter().all(|name| !name.ends_with(&ending) || own.contains_key(name)) {
                    edits.remove(default);
                }
            }
        })
    }

    /// Gives each of some parts a content type, or takes away its own.
    pub fn set_content_types(&mut self, parts: &[(String, Option<&str>)]) -> Result<(), Error> {
        self.edit(CONTENT_TYPES, |root, edits| {
            let known = overrides(root);
            let mut added = String::new();
            for (part, content_type) in parts {
                match (known.get(&comparable(part)).copied(), content_type) {
                    (Some(entry), Some(kind)) if entry.has("ContentType", kind) => {}
                    (Some(entry), Some(kind)) => edits.set_attribute(entry, "ContentType", kind),
                    (Some(entry), None) => edits.remove(entry),
                    (None, Some(kind)) => {
                        let x = root.prefix();
                        let part = text::encode_attribute(part);
                        added +=
                            &format!(r#"<{x}Override PartName="/{part}" ContentType="{kind}"/>"#);
                    }
                    (None, None) => {}
                }
            }
            if !added.is_empty() {
                edits.append(root, &added);
            }
        })
    }
}

/// The entries that give single parts a content type, by comparable name.
fn overrides(types: Element<'_>) -> HashMap<String, Element<'_>> {
    let name = |entry: Element| Some(comparable(entry.attribute("PartName")?.strip_prefix('/')?));
    types.elements().filter_map(|entry| Some((name(entry)?, entry))).collect()
}
