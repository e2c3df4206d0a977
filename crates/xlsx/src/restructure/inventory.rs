//! Lists the parts of a package: what kind each is, and whether it lies on the changed sheet.

use foldhash::HashSet;

use crate::Error;
use crate::error::Fault;
use crate::opc::{Parts, relationships_part};

const SHEETS: [&str; 4] = ["worksheet", "xlMacrosheet", "xlIntlMacrosheet", "dialogsheet"];

/// The other kinds whose pointers at cells are known.
const FOLLOWED: [&str; 17] = [
    "officeDocument",
    "chartsheet",
    "drawing",
    "vmlDrawing",
    "chart",
    "chartEx",
    "chartUserShapes",
    "comments",
    "threadedComment",
    "table",
    "tableSingleCells",
    "pivotTable",
    "pivotCacheDefinition",
    "ctrlProp",
    "connections",
    "namedSheetView",
    SHAPE_LINKS,
];

/// The relationships of a drawing, which hold the links of its shapes.
pub const SHAPE_LINKS: &str = "shape links";

/// The kinds whose text may look like a reference but is none. Excel leaves them alone too.
const IGNORED: [&str; 15] = [
    "sharedStrings",
    "styles",
    "theme",
    "image",
    "calcChain",
    "volatileDependencies",
    "externalLink",
    "pivotCacheRecords",
    "customXml",
    "rdRichValue",
    "diagramData",
    "diagramDrawing",
    "core-properties",
    "extended-properties",
    "custom-properties",
];

#[derive(Clone, Debug)]
pub struct Part {
    pub name: String,
    /// The last segment of the type of its relationship; empty if nothing points at it.
    pub kind: String,
    /// The part that points at it, and the id of that relationship.
    pub source: String,
    pub id: String,
    /// Whether it is the changed sheet, or is reached only through it.
    pub is_on_sheet: bool,
}

pub enum Treatment {
    Follow,
    Ignore,
    /// It is of an unknown kind, so it must not point at what changes.
    Inspect,
}

impl Part {
    pub fn treatment(&self) -> Treatment {
        match self.kind.as_str() {
            kind if SHEETS.contains(&kind) || FOLLOWED.contains(&kind) => Treatment::Follow,
            kind if IGNORED.contains(&kind) => Treatment::Ignore,
            _ => Treatment::Inspect,
        }
    }

    /// An error that names this part as the obstacle.
    pub fn refusal(&self, cause: &str) -> Error {
        Error::Refused(format!("{} {cause}", self.name.escape_debug()))
    }
}

pub struct Inventory<'a> {
    pub parts: &'a Parts,
    pub workbook: &'a str,
    /// The position of the changed sheet's tab, and the name of its part.
    pub tab: usize,
    pub sheet_part: String,
    /// Each comes after its source.
    pub all: Vec<Part>,
    seen: HashSet<&'a str>,
}

impl<'a> Inventory<'a> {
    pub fn take(parts: &'a Parts, workbook: &'a str, tab: usize) -> Result<Self, Error> {
        let document = parts.document(workbook)?;
        let id = document.root().list("sheets").nth(tab).and_then(|tab| tab.attribute("id"));
        let own =
            parts.relationships(workbook)?.into_iter().find(|to| Some(&*to.id) == id.as_deref());
        let own = own.ok_or_else(|| Fault::new("the sheet has no part").in_part(workbook))?;
        let sheet_part = parts.own_name(&own.target).unwrap_or(&own.target).to_owned();
        let seen = parts.own_name(&sheet_part).into_iter().collect();
        let mut inventory =
            Self { parts, workbook, tab, sheet_part: sheet_part.clone(), all: vec![], seen };
        inventory.explore("", false)?;
        let name = sheet_part.clone();
        let source = workbook.into();
        inventory.all.push(Part { name, kind: own.kind, source, id: own.id, is_on_sheet: true });
        inventory.explore(&sheet_part, true)?;
        inventory.add_unreached();
        if let Some(log) = inventory.of_kinds(&["revisionHeaders"]).next() {
            return Err(
                log.refusal("tracks changes by their cells; stop sharing the workbook first")
            );
        }
        Ok(inventory)
    }

    pub fn of_kinds(&self, kinds: &[&str]) -> impl Iterator<Item = &Part> {
        self.all.iter().filter(|part| kinds.contains(&part.kind.as_str()))
    }

    pub fn on_sheet(&self) -> impl DoubleEndedIterator<Item = &Part> {
        self.all.iter().filter(|part| part.is_on_sheet)
    }

    /// Adds all that can be reached from `root` and is not listed yet.
    fn explore(&mut self, root: &str, is_on_sheet: bool) -> Result<(), Error> {
        let mut pending = vec![root.to_owned()];
        while let Some(source) = pending.pop() {
            for to in self.parts.relationships(&source)?.into_iter().filter(|to| !to.is_external) {
                let Some(name) =
                    self.parts.own_name(&to.target).filter(|name| self.seen.insert(name))
                else {
                    continue;
                };
                let part = Part {
                    name: name.into(),
                    kind: to.kind,
                    source: source.clone(),
                    id: to.id,
                    is_on_sheet,
                };
                let links = (part.kind == "drawing").then(|| Part {
                    name: relationships_part(name),
                    kind: SHAPE_LINKS.into(),
                    ..part.clone()
                });
                pending.push(name.into());
                self.all.push(part);
                self.all.extend(links.filter(|links| self.parts.contains(&links.name)));
            }
        }
        Ok(())
    }

    fn add_unreached(&mut self) {
        let unreached =
            self.parts.names().filter(|name| !self.seen.contains(name) && !name.ends_with(".rels"));
        self.all.extend(unreached.map(|name| Part {
            name: name.into(),
            kind: String::new(),
            source: String::new(),
            id: String::new(),
            is_on_sheet: false,
        }));
    }
}
