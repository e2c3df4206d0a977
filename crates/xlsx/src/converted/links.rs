//! The parts that cache other workbooks.

use cellwise_base::{Area, Cells, SheetId};
use cellwise_model::{Model, SheetKind};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::Error;
use crate::transaction::{PartKind, Transaction};
use crate::write::links::Cache;
use crate::xml::element;

const LINK: PartKind = PartKind {
    name: "externalLinks/externalLink.xml",
    relationship: "externalLink",
    content_type: "application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml",
};
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#');

impl Transaction<'_> {
    /// Gives the part of each.
    pub(super) fn add_links(
        &mut self,
        model: &Model,
        values: &[Cells],
    ) -> Result<Vec<Option<String>>, Error> {
        let workbook = self.package.workbook_part();
        let names = self.namespaces();
        let mut parts = Vec::new();
        let mut references = Vec::new();
        for (link, own) in model.links.iter().enumerate() {
            let all = (0..).map(SheetId).zip(&model.sheets);
            let sheets: Vec<_> = all
                .filter(|(_, sheet)| sheet.kind == SheetKind::Linked(link))
                .map(|(id, _)| id)
                .collect();
            let cache = Cache { model, values, link, sheets: &sheets, prefix: "" }
                .lists(|sheet| vec![Area::whole_sheet(sheet)]);
            let book = element("externalBook")
                .attr("xmlns:r", names.relationships)
                .attr("r:id", "rId1")
                .raw(&cache);
            let added = self.add_part(
                workbook,
                LINK,
                &element("externalLink").attr("xmlns", names.main).child(book),
            )?;
            self.relate_outside(
                &added.part,
                "externalLinkPath",
                [&*address(&own.target)].into_iter(),
            )?;
            references.push(element("externalReference").attr("r:id", added.id));
            parts.push(Some(added.part));
        }
        if !references.is_empty() {
            self.change_part(workbook, |workbook| {
                workbook.add(&["externalReferences"], &references)
            })?;
        }
        Ok(parts)
    }
}

/// Excel writes a path from a drive or a server as a `file:` address, and others with slashes.
fn address(target: &str) -> String {
    let escaped = target.chars().map(|c| {
        if c.is_ascii() {
            utf8_percent_encode(&c.to_string(), ESCAPED).to_string()
        } else {
            c.into()
        }
    });
    let escaped: String = escaped.collect();
    match target.starts_with(r"\\") || target.get(1..3) == Some(r":\") {
        true => format!("file:///{escaped}"),
        false if target.starts_with("file:") => escaped,
        false => escaped.replace('\\', "/"),
    }
}
