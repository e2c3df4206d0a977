//! Changes to several parts that take effect together or not at all.

use cellwise_base::SheetId;
use foldhash::HashSet;

use crate::error::Fault;
use crate::opc::{Added, Namespaces, NewPart, Parts, relationships_part};
use crate::xml::{DECLARATION, Editor, Markup, element};
use crate::{Error, Package};

pub(crate) struct Transaction<'a> {
    /// As it was before.
    pub package: &'a Package,
    pub parts: &'a mut Parts,
}

/// What the package must be told of a new part.
#[derive(Clone, Copy)]
pub(crate) struct PartKind<'a> {
    /// Counted from the folder `xl`. It is numbered if it is taken.
    pub name: &'a str,
    pub relationship: &'a str,
    pub content_type: &'a str,
}

macro_rules! part_kinds {
    ($($kind:ident: $name:literal, $relationship:literal, $content_type:literal;)*) => {
        impl PartKind<'_> {$(
            pub const $kind: Self = Self {
                name: $name,
                relationship: $relationship,
                content_type: concat!("application/vnd.openxmlformats-officedocument.", $content_type),
            };
        )*}
    };
}

part_kinds! {
    CHART: "charts/chart.xml", "chart", "drawingml.chart+xml";
    COMMENTS: "comments.xml", "comments", "spreadsheetml.comments+xml";
    DRAWING: "drawings/drawing.xml", "drawing", "drawing+xml";
    PIVOT_CACHE: "pivotCache/pivotCacheDefinition.xml", "pivotCacheDefinition",
        "spreadsheetml.pivotCacheDefinition+xml";
    PIVOT_RECORDS: "pivotCache/pivotCacheRecords.xml", "pivotCacheRecords",
        "spreadsheetml.pivotCacheRecords+xml";
    PIVOT_TABLE: "pivotTables/pivotTable.xml", "pivotTable", "spreadsheetml.pivotTable+xml";
    STYLES: "styles.xml", "styles", "spreadsheetml.styles+xml";
    TABLE: "tables/table.xml", "table", "spreadsheetml.table+xml";
    THEME: "theme/theme1.xml", "theme", "theme+xml";
    VML: "drawings/vmlDrawing.vml", "vmlDrawing", "vmlDrawing";
}

impl Package {
    pub(crate) fn transact<T>(
        &mut self,
        change: impl FnOnce(&mut Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.edit(|package, parts| change(&mut Transaction { package, parts }))
    }
}

impl Transaction<'_> {
    pub fn namespaces(&self) -> Namespaces {
        self.package.namespaces()
    }

    pub fn worksheet(&self, sheet: SheetId) -> Result<String, Error> {
        let part = self.package.sheet_part(sheet).map(|part| part.name.clone());
        part.ok_or_else(|| Error::Refused("the sheet has no cells".into()))
    }

    pub fn change_part<T>(
        &mut self,
        part: &str,
        change: impl FnOnce(&mut Editor) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let mut editor = Editor::new(self.parts.document(part)?);
        let outcome = change(&mut editor).map_err(|fault| fault.in_part(part))?;
        if let Some(xml) = editor.finish() {
            self.parts.put(part, xml);
        }
        Ok(outcome)
    }

    pub fn change_sheet<T>(
        &mut self,
        sheet: SheetId,
        change: impl FnOnce(&mut Editor) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        self.change_part(&self.worksheet(sheet)?, change)
    }

    pub fn add_part(
        &mut self,
        source: &str,
        kind: PartKind,
        root: &Markup,
    ) -> Result<Added, Error> {
        let target = match source.split('/').collect::<Vec<_>>()[..] {
            ["xl", _] => kind.name.into(),
            ["xl", _, _] => format!("../{}", kind.name),
            _ => format!("/xl/{}", kind.name),
        };
        // Excel's reader of VML wants no declaration.
        let declaration = if kind.name.ends_with(".vml") { "" } else { DECLARATION };
        let new = NewPart {
            target,
            relationship_type: format!("{}/{}", self.namespaces().relationships, kind.relationship),
            content_type: Some(kind.content_type),
            xml: format!("{declaration}{root}"),
        };
        self.parts.add(source, new)
    }

    /// The workbook's only part of a kind, which is added if there is none.
    pub fn provide(
        &mut self,
        kind: PartKind,
        root: impl FnOnce() -> Markup,
    ) -> Result<String, Error> {
        let workbook = self.package.workbook_part();
        match self.parts.related(workbook, kind.relationship)?.into_iter().next() {
            Some(part) => Ok(part),
            None => Ok(self.add_part(workbook, kind, &root())?.part),
        }
    }

    /// The part that a child of a worksheet points at.
    pub fn cited_part(&self, worksheet: &str, child: &str) -> Result<Option<String>, Error> {
        let frame = self.parts.document(worksheet)?;
        let Some(id) = frame.root().child(child).and_then(|it| it.attribute("id")) else {
            return Ok(None);
        };
        let cited = self.parts.relationships(worksheet)?.into_iter().find(|to| to.id == id);
        Ok(cited.map(|to| to.target).filter(|part| self.parts.contains(part)))
    }

    /// Adds a part, and the child of a worksheet that points at it.
    pub fn add_cited_part(
        &mut self,
        worksheet: &str,
        child: &str,
        kind: PartKind,
        root: &Markup,
    ) -> Result<String, Error> {
        let Added { part, id } = self.add_part(worksheet, kind, root)?;
        let relationships = self.namespaces().relationships;
        self.change_part(worksheet, |worksheet| {
            worksheet.declare("r", relationships)?;
            worksheet.put(&[], child, Some(element(child).attr("r:id", id)))
        })?;
        Ok(part)
    }

    /// Points from a part at some addresses outside the package, and gives the id of each pointer.
    pub fn relate_outside<'a>(
        &mut self,
        source: &str,
        kind: &str,
        addresses: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<String>, Error> {
        let kind = format!("{}/{kind}", self.namespaces().relationships);
        let pointers = addresses.map(|address| {
            let pointer = element("Relationship").attr("Type", &kind);
            pointer.attr("Target", address).attr("TargetMode", "External")
        });
        self.relate(source, pointers.collect())
    }

    /// Numbers some `Relationship`s, adds them to those of a part, and gives their ids.
    pub fn relate(&mut self, source: &str, pointers: Vec<Markup>) -> Result<Vec<String>, Error> {
        if pointers.is_empty() {
            return Ok(Vec::new());
        }
        let listing = self.parts.provide_listing(source);
        self.change_part(&listing, |listing| {
            let numbers = Parts::free_ids(listing.root()).map(|number| format!("rId{number}"));
            let ids: Vec<_> = numbers.take(pointers.len()).collect();
            let pointers: Vec<_> =
                pointers.into_iter().zip(&ids).map(|(it, id)| it.attr("Id", id)).collect();
            listing.add(&[], &pointers)?;
            Ok(ids)
        })
    }

    /// Drops the relationships of some kinds that a part no longer cites.
    pub fn drop_uncited(&mut self, source: &str, kinds: &[&str]) -> Result<(), Error> {
        let document = self.parts.document(source)?;
        let attributes = document.root().descendants().flat_map(|it| it.tag().attributes());
        let cited: HashSet<_> = attributes.map(|attribute| attribute.value).collect();
        self.unrelate(source, |to| kinds.contains(&&*to.kind) && !cited.contains(to.id.as_bytes()))
    }

    /// Drops the relationship from one part to another.
    pub fn drop_part(&mut self, source: &str, part: &str) -> Result<(), Error> {
        self.unrelate(source, |to| to.target == part)
    }

    /// Drops some relationships of a part, and every part that was reached only through them.
    pub fn unrelate(
        &mut self,
        source: &str,
        is_dropped: impl Fn(&crate::opc::Relationship) -> bool,
    ) -> Result<(), Error> {
        let dropped: Vec<_> =
            self.parts.relationships(source)?.into_iter().filter(is_dropped).collect();
        if dropped.is_empty() {
            return Ok(());
        }
        let before = self.reachable()?;
        let ids: HashSet<_> = dropped.iter().map(|to| &*to.id).collect();
        self.parts.edit(&relationships_part(source), |root, edits| {
            let gone = root
                .elements()
                .filter(|it| it.attribute("Id").is_some_and(|id| ids.contains(&*id)));
            gone.for_each(|pointer| edits.remove(pointer));
        })?;
        let after = self.reachable()?;
        self.parts.remove_all(before.difference(&after).map(String::as_str))
    }

    /// The parts that a chain of relationships leads to.
    pub fn reachable(&self) -> Result<HashSet<String>, Error> {
        let mut reached = HashSet::default();
        let mut pending = vec![String::new()];
        while let Some(source) = pending.pop() {
            let inside =
                self.parts.relationships(&source)?.into_iter().filter(|to| !to.is_external);
            let names = inside.filter_map(|to| self.parts.own_name(&to.target).map(String::from));
            pending.extend(names.filter(|name| reached.insert(name.clone())));
        }
        Ok(reached)
    }
}
