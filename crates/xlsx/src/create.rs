//! The parts of a workbook or a sheet that no file had. Their cells are written on saving.

use std::fmt::Write;
use std::sync::Arc;

use cellwise_base::{DateSystem, SheetId};
use cellwise_model::{Model, Name, Settings};

use crate::opc::{Namespaces, NewPart, Parts};
use crate::package::{Contents, SheetPart};
use crate::xml::{DECLARATION, text};
use crate::{Error, Package, empty_parts};

const MAIN: &str = Namespaces::TRANSITIONAL.main;
const RELATIONSHIPS: &str = Namespaces::TRANSITIONAL.relationships;
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const TYPES: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
const WORKBOOK: &str = "xl/workbook.xml";

impl Package {
    /// The smallest package that Excel accepts, with the tabs, names and settings of a model whose
    /// tabs are all worksheets. The only style that it does not derive must be the default one.
    pub fn new(model: &Model) -> Self {
        let mut parts = Parts::default();
        let mut put = |name: &str, xml: &str| parts.put(name, [DECLARATION, xml].concat());
        let mut sheets = vec![None; model.sheets.len()];
        let mut listed = Vec::new();
        for (number, (id, _)) in (1..).zip(model.tabs()) {
            let target = format!("worksheets/sheet{number}.xml");
            let name = format!("xl/{target}");
            put(&name, empty_parts::SHEET);
            sheets[id.index()] = Some(SheetPart { name, rows: None });
            listed.push(("worksheet", target));
        }
        listed.push(("styles", "styles.xml".into()));
        put("[Content_Types].xml", &content_types(&listed));
        put("_rels/.rels", &relationships(&[("officeDocument", WORKBOOK.into())]));
        put(WORKBOOK, &workbook(model));
        put("xl/_rels/workbook.xml.rels", &relationships(&listed));
        put("xl/styles.xml", empty_parts::STYLES);
        Self(Arc::new(Contents {
            relationships: parts.relationships(WORKBOOK).expect("they are our own XML").into(),
            parts,
            workbook: WORKBOOK.into(),
            sheets,
            links: Vec::new(),
            metadata: Default::default(),
            namespaces: Namespaces::TRANSITIONAL,
            formula_cells: Arc::default(),
            signatures: None,
            has_foreign_strings: false,
            queues: Default::default(),
            marked_texts: Arc::default(),
            cache: Default::default(),
        }))
    }

    /// Adds a tab after the others, and an empty part for the worksheet that is to have this id.
    pub fn add_sheet(&mut self, id: SheetId, name: &str) -> Result<(), Error> {
        let part = self.edit(|package, parts| {
            let namespaces = package.namespaces();
            let content_type = format!("{TYPES}.worksheet+xml");
            let new = NewPart {
                target: format!("worksheets/sheet{}.xml", id.0 + 1),
                relationship_type: format!("{}/worksheet", namespaces.relationships),
                content_type: Some(&content_type),
                xml: namespaces.adopt(empty_parts::SHEET),
            };
            let added = parts.add(package.workbook_part(), new)?;
            parts.edit(package.workbook_part(), |root, edits| {
                let tabs = root.child("sheets")?;
                let last = tabs.elements().filter_map(|tab| tab.parsed::<u32>("sheetId")).max();
                let number = u64::from(last.unwrap_or(0)) + 1;
                let x = tabs.prefix();
                let r = namespaces.relationships;
                let id = &added.id;
                let name = text::encode_attribute(name);
                let tab = format!(
                    r#"<{x}sheet xmlns:r="{r}" name="{name}" sheetId="{number}" r:id="{id}"/>"#
                );
                edits.append(tabs, &tab);
                Some(())
            })?;
            crate::restructure::forget_titles(parts)?;
            Ok(added.part)
        })?;
        self.set_sheet_part(id, Some(SheetPart { name: part, rows: None }));
        Ok(())
    }
}

fn content_types(parts: &[(&str, String)]) -> String {
    let mut xml = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>"#
    );
    for (kind, part) in [("sheet.main", "workbook.xml".into())].iter().chain(parts) {
        _ = write!(xml, r#"<Override PartName="/xl/{part}" ContentType="{TYPES}.{kind}+xml"/>"#);
    }
    xml + "</Types>"
}

fn relationships(parts: &[(&str, String)]) -> String {
    let mut xml = format!(r#"<Relationships xmlns="{PACKAGE}/relationships">"#);
    for (id, (kind, part)) in (1..).zip(parts) {
        _ = write!(
            xml,
            r#"<Relationship Id="rId{id}" Type="{RELATIONSHIPS}/{kind}" Target="{part}"/>"#
        );
    }
    xml + "</Relationships>"
}

fn workbook(model: &Model) -> String {
    let mut xml = format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONSHIPS}">"#);
    if model.settings.date_system == DateSystem::From1904 {
        xml.push_str(r#"<workbookPr date1904="1"/>"#);
    }
    let active = model.tabs().position(|(_, sheet)| !sheet.hidden).unwrap_or(0);
    _ = write!(xml, r#"<bookViews><workbookView activeTab="{active}"/></bookViews><sheets>"#);
    for (id, (_, sheet)) in (1..).zip(model.tabs()) {
        let name = text::encode_attribute(&sheet.name);
        let state = if sheet.hidden { r#" state="hidden""# } else { "" };
        _ = write!(xml, r#"<sheet name="{name}" sheetId="{id}"{state} r:id="rId{id}"/>"#);
    }
    xml.push_str("</sheets>");
    if !model.names.is_empty() {
        let tab = |name: &Name| model.tabs().position(|(id, _)| Some(id) == name.scope);
        let names = model.names.iter().map(|name| defined_name("", name, tab(name)));
        _ = write!(xml, "<definedNames>{}</definedNames>", String::from_iter(names));
    }
    xml + &calculation(&model.settings) + "</workbook>"
}

/// The element of a name that belongs to the tab at that position, or is global.
pub(crate) fn defined_name(x: &str, name: &Name, tab: Option<usize>) -> String {
    let scope = tab.map(|tab| format!(r#" localSheetId="{tab}""#)).unwrap_or_default();
    let hidden = if name.hidden { r#" hidden="1""# } else { "" };
    let formula = text::encode(&name.formula);
    let name = text::encode_attribute(&name.name);
    format!(r#"<{x}definedName name="{name}"{scope}{hidden}>{formula}</{x}definedName>"#)
}

fn calculation(settings: &Settings) -> String {
    let mut attributes = String::new();
    if let Some(iteration) = settings.iteration {
        let count = iteration.max_sweeps;
        let delta = iteration.max_change;
        attributes = format!(r#" iterate="1" iterateCount="{count}" iterateDelta="{delta}""#);
    }
    if settings.precision_as_displayed {
        attributes.push_str(r#" fullPrecision="0""#);
    }
    if attributes.is_empty() { attributes } else { format!("<calcPr{attributes}/>") }
}
