//! How parts point at each other.

use super::Parts;
use crate::Error;

/// One pointer from a part.
#[derive(Clone, Debug)]
pub struct Relationship {
    pub id: String,
    /// The last segment of its type, such as `worksheet`.
    pub kind: String,
    /// The name of a part, or an external address as it is written.
    pub target: String,
    pub is_external: bool,
}

impl Parts {
    /// The relationships of a part, or of the package itself if `part` is empty.
    pub fn relationships(&self, part: &str) -> Result<Vec<Relationship>, Error> {
        let listing = relationships_part(part);
        if !self.contains(&listing) {
            return Ok(Vec::new());
        }
        Ok(listed(self.document(&listing)?.root(), part))
    }

    /// The parts of one kind that `part` points at, leaving out any that are missing.
    pub fn related(&self, part: &str, kind: &str) -> Result<Vec<String>, Error> {
        Ok(self.targets(&self.relationships(part)?, kind).map(String::from).collect())
    }

    /// The same, from relationships that are already read.
    pub fn targets<'a>(
        &self,
        relationships: &'a [Relationship],
        kind: &str,
    ) -> impl Iterator<Item = &'a str> {
        let of_kind = relationships.iter().filter(move |to| to.kind == kind && !to.is_external);
        of_kind.map(|to| to.target.as_str()).filter(|target| self.contains(target))
    }
}

/// The relationships in the listing of `part`.
pub(super) fn listed(listing: crate::xml::Element, part: &str) -> Vec<Relationship> {
    let relationships = listing.children("Relationship").filter_map(|element| {
        let target = element.attribute("Target")?;
        let is_external = element.has("TargetMode", "External");
        Some(Relationship {
            id: element.attribute("Id")?.into(),
            kind: relationship_kind(&element.attribute("Type")?).into(),
            target: if is_external { target.into() } else { resolve(part, &target) },
            is_external,
        })
    });
    relationships.collect()
}

/// The last segment of a relationship's type. Strict files spell two of them in their own way.
pub fn relationship_kind(relationship_type: &str) -> &str {
    match split_folder(relationship_type).1 {
        "extendedProperties" => "extended-properties",
        "customProperties" => "custom-properties",
        kind => kind,
    }
}

/// The name of the part that lists the relationships of `part`.
pub fn relationships_part(part: &str) -> String {
    let (folder, name) = split_folder(part);
    format!("{folder}_rels/{name}.rels")
}

/// A part's folder, with its last slash, and its own name.
pub fn split_folder(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |slash| slash + 1))
}

/// The name of the part that `target` means when `source` says it.
pub(super) fn resolve(source: &str, target: &str) -> String {
    let folder = if target.starts_with(['/', '\\']) { "" } else { split_folder(source).0 };
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(target.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    segments.join("/")
}
