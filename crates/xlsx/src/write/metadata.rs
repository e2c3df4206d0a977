//! Adds the records that mark a formula as one that spills, or a value as one of the newer errors.

use cellwise_base::CellError;

use super::plan::Needs;
use crate::metadata::Metadata;
use crate::opc::{NewPart, Parts};
use crate::xml::{DECLARATION, Element};
use crate::{Error, Package};

const RICH_DATA: &str = "http://schemas.microsoft.com/office/spreadsheetml/2017/richdata";
const DYNAMIC_ARRAYS: &str = "http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray";
const RICH_RELATIONSHIPS: &str = "http://schemas.microsoft.com/office/2017/06/relationships";

/// The edits under which a cell keeps its metadata, the same for both of our types.
const TYPE_BEHAVIOUR: &str = r#"minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1""#;

/// The lists of the metadata part, in the order that its schema requires.
const LISTS: [&str; 7] = [
    "metadataTypes",
    "metadataStrings",
    "mdxMetadata",
    "futureMetadata",
    "cellMetadata",
    "valueMetadata",
    "extLst",
];

/// The package's metadata, with a block added for each need that it does not meet.
pub fn provide(package: &Package, needs: &Needs, parts: &mut Parts) -> Result<Metadata, Error> {
    let mut metadata = package.0.metadata.clone();
    let lacks_spill = needs.spill && metadata.spill_block() == 0;
    let errors = needs.errors.iter().copied();
    let errors: Vec<_> = errors.filter(|&error| metadata.error_block(error) == 0).collect();
    if !lacks_spill && errors.is_empty() {
        return Ok(metadata);
    }
    let namespaces = package.namespaces();
    let new_part = NewPart {
        target: "metadata.xml".into(),
        relationship_type: format!("{}/sheetMetadata", namespaces.relationships),
        content_type: Some(
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml",
        ),
        xml: format!(r#"{DECLARATION}<metadata xmlns="{}"/>"#, namespaces.main),
    };
    let part = package.related_or_added(new_part, parts)?;
    if lacks_spill {
        let detail = format!(
            r#"<xda:dynamicArrayProperties xmlns:xda="{DYNAMIC_ARRAYS}" fDynamic="1" fCollapsed="0"/>"#
        );
        add_block(parts, &part, Block::Spill, &detail)?;
        metadata.spills.push(true);
    }
    if !errors.is_empty() {
        let first = add_rich_values(package, &errors, parts)?;
        for (index, &error) in (first..).zip(&errors) {
            let detail = format!(r#"<xlrd:rvb xmlns:xlrd="{RICH_DATA}" i="{index}"/>"#);
            add_block(parts, &part, Block::RichValue, &detail)?;
            metadata.errors.push(Some(error));
        }
    }
    Ok(metadata)
}

enum Block {
    Spill,
    RichValue,
}

/// Appends a block, with the type and the future metadata that its record points at.
fn add_block(parts: &mut Parts, part: &str, block: Block, detail: &str) -> Result<(), Error> {
    let (name, list, uri, is_for_cells) = match block {
        Block::Spill => {
            (Metadata::SPILL_TYPE, "cellMetadata", "bdbb8cdc-fa1e-496e-a857-3c3f30c029c3", 1)
        }
        Block::RichValue => {
            (Metadata::RICH_VALUE_TYPE, "valueMetadata", "3e2802c4-a4d2-4d8b-9148-e3be6c30e623", 0)
        }
    };
    let document = parts.document(part)?;
    let x = document.root().prefix();
    let type_index =
        match document.root().list("metadataTypes").position(|all| all.has("name", name)) {
            Some(known) => known,
            None => {
                let new = format!(
                    r#"<{x}metadataType name="{name}" {TYPE_BEHAVIOUR} cellMeta="{is_for_cells}"/>"#
                );
                append(parts, part, "metadataTypes", None, new)?
            }
        };
    let future = format!(
        r#"<{x}bk><{x}extLst><{x}ext uri="{{{uri}}}">{detail}</{x}ext></{x}extLst></{x}bk>"#
    );
    let future_index = append(parts, part, "futureMetadata", Some(name), future)?;
    let record = format!(r#"<{x}bk><{x}rc t="{}" v="{future_index}"/></{x}bk>"#, type_index + 1);
    append(parts, part, list, None, record).map(drop)
}

/// Appends an item to one of the part's lists, making the list if need be. Gives its position.
fn append(
    parts: &mut Parts,
    part: &str,
    list: &str,
    name: Option<&str>,
    item: String,
) -> Result<usize, Error> {
    parts.edit(part, |root, edits| {
        let is_wanted = |found: &Element| name.is_none_or(|name| found.has("name", name));
        if let Some(found) = root.children(list).find(is_wanted) {
            return edits.extend_list(found, &[item]);
        }
        let x = root.prefix();
        let name = name.map(|name| format!(" name=\"{name}\"")).unwrap_or_default();
        let xml = format!(r#"<{x}{list}{name} count="1">{item}</{x}{list}>"#);
        let rank = |name: &str| LISTS.iter().position(|known| *known == name);
        match root.elements().find(|other| rank(other.name()) > rank(list)) {
            Some(next) => edits.insert(next.span().start, xml),
            None => edits.append(root, &xml),
        }
        0
    })
}

/// Appends a structure and a rich value for each error. Gives the position of the first value.
fn add_rich_values(
    package: &Package,
    errors: &[CellError],
    parts: &mut Parts,
) -> Result<usize, Error> {
    let fields = |error: CellError| {
        let error_type = ("errorType", error as u32 - 1);
        match error {
            CellError::Spill => vec![("colOffset", 0), error_type, ("rwOffset", 0), ("subType", 0)],
            _ => vec![error_type, ("subType", 0)],
        }
    };
    let structures = NewPart {
        target: "richData/rdrichvaluestructure.xml".into(),
        relationship_type: format!("{RICH_RELATIONSHIPS}/rdRichValueStructure"),
        content_type: Some("application/vnd.ms-excel.rdrichvaluestructure+xml"),
        xml: format!(r#"{DECLARATION}<rvStructures xmlns="{RICH_DATA}"/>"#),
    };
    let values = NewPart {
        target: "richData/rdrichvalue.xml".into(),
        relationship_type: format!("{RICH_RELATIONSHIPS}/rdRichValue"),
        content_type: Some("application/vnd.ms-excel.rdrichvalue+xml"),
        xml: format!(r#"{DECLARATION}<rvData xmlns="{RICH_DATA}"/>"#),
    };
    let structures = package.related_or_added(structures, parts)?;
    let first_structure = parts.edit(&structures, |root, edits| {
        let x = root.prefix();
        let key = |(name, _)| format!(r#"<{x}k n="{name}" t="i"/>"#);
        let structure = |&error| {
            format!(
                r#"<{x}s t="_error">{}</{x}s>"#,
                String::from_iter(fields(error).into_iter().map(key))
            )
        };
        edits.extend_list(root, &Vec::from_iter(errors.iter().map(structure)))
    })?;
    let values = package.related_or_added(values, parts)?;
    parts.edit(&values, |root, edits| {
        let x = root.prefix();
        let field = |(_, number)| format!("<{x}v>{number}</{x}v>");
        let value = |(structure, &error)| {
            format!(
                r#"<{x}rv s="{structure}">{}</{x}rv>"#,
                String::from_iter(fields(error).into_iter().map(field))
            )
        };
        edits.extend_list(root, &Vec::from_iter((first_structure..).zip(errors).map(value)))
    })
}
