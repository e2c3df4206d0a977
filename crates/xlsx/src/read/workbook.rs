//! The workbook's main part: its tabs, defined names and settings.

use cellwise_base::{CharacterSet, DateSystem, SheetId};
use cellwise_model::{Iteration, Model, Name, Settings, Sheet, SheetKind};
use foldhash::HashMap;

use crate::Error;
use crate::error::Fault;
use crate::opc::{Namespaces, Parts, Relationship};
use crate::xml::Element;

/// What the main part says of the other parts.
pub struct Workbook {
    pub part: String,
    pub relationships: Vec<Relationship>,
    pub namespaces: Namespaces,
    pub worksheets: Vec<(SheetId, String)>,
    /// The part of each link to another workbook, unless it is missing.
    pub links: Vec<Option<String>>,
    /// Whether it asks to be calculated on opening, as writers that cannot calculate do.
    pub wants_recalculation: bool,
}

impl Workbook {
    /// Reads the main part, and gives `model` its tabs, names and settings.
    pub fn read(parts: &Parts, model: &mut Model) -> Result<Self, Error> {
        let part = main_part(parts)?;
        let document = parts.document(&part)?;
        let relationships = parts.relationships(&part)?;
        let root = document.root();
        if root.name() != "workbook" {
            return Err(Error::OtherFormat("it is another kind of Office document"));
        }
        let by_id: HashMap<_, _> = relationships.iter().map(|to| (to.id.as_str(), to)).collect();
        let follow = |element: Element| by_id.get(element.attribute("id")?.as_ref()).copied();
        let mut worksheets = Vec::new();
        for (id, tab) in (0..).map(SheetId).zip(root.list("sheets")) {
            let name = tab.attribute("name").unwrap_or_default().into_owned();
            let kind = match follow(tab) {
                Some(to) if to.kind == "worksheet" => {
                    worksheets.push((id, to.target.clone()));
                    SheetKind::Worksheet
                }
                // The tab of an old macro module has an empty id.
                None if !tab.has("id", "") => {
                    return Err(Fault::new(format!("sheet {name:?} has no part")).in_part(&part));
                }
                _ => SheetKind::Other,
            };
            let hidden = tab.attribute("state").is_some_and(|state| state != "visible");
            model.sheets.push(Sheet { name, kind, hidden, ..Sheet::default() });
        }
        check_tabs(model, &worksheets).map_err(|fault| fault.in_part(&part))?;
        let tabs = model.sheets.len();
        model.names =
            root.list("definedNames").filter_map(|name| defined_name(name, tabs)).collect();
        let wants_recalculation =
            root.child("calcPr").is_some_and(|all| all.flag("fullCalcOnLoad"));
        model.settings = settings(root, wants_recalculation, character_set(parts));
        let link = |element| Some(follow(element)?.target.clone()).filter(|to| parts.contains(to));
        let links = root.list("externalReferences").map(link).collect();
        let namespaces = Namespaces::of(root);
        Ok(Self { part, relationships, namespaces, worksheets, links, wants_recalculation })
    }
}

/// The properties are optional, so a fault in them is no reason to refuse the workbook.
fn character_set(parts: &Parts) -> CharacterSet {
    let names_mac = |part: &String| {
        parts.text(part).is_ok_and(|xml| xml.contains(">Microsoft Macintosh Excel<"))
    };
    let properties = parts.related("", "extended-properties").unwrap_or_default();
    if properties.iter().any(names_mac) { CharacterSet::Macintosh } else { CharacterSet::Windows }
}

fn main_part(parts: &Parts) -> Result<String, Error> {
    let relationships = parts.relationships("")?;
    match relationships.into_iter().find(|to| to.kind == "officeDocument") {
        Some(to) if to.target.ends_with(".bin") => {
            Err(Error::OtherFormat("it is in the binary xlsb format"))
        }
        Some(to) => Ok(to.target),
        None if parts.contains("mimetype") => Err(Error::OtherFormat("it is an OpenDocument file")),
        None => Err(Error::OtherFormat("it is a zip archive with no workbook in it")),
    }
}

fn check_tabs(model: &Model, worksheets: &[(SheetId, String)]) -> Result<(), Fault> {
    let mut parts: Vec<_> = worksheets.iter().map(|(_, part)| part.to_ascii_lowercase()).collect();
    parts.sort_unstable();
    if let Some(pair) = parts.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Fault::new(format_args!("two sheets share the part {}", pair[0])));
    }
    if model.sheets.is_empty() { Err(Fault::new("it lists no sheets")) } else { Ok(()) }
}

/// A name that belongs to no existing tab is out of every formula's reach, and is left out.
fn defined_name(element: Element, tabs: usize) -> Option<Name> {
    let scope = element.parsed("localSheetId").map(SheetId);
    let formula = element.text();
    scope.is_none_or(|scope| scope.index() < tabs).then_some(Name {
        name: element.attribute("name")?.into(),
        scope,
        formula: formula.strip_prefix('=').unwrap_or(&formula).into(),
        hidden: element.flag("hidden"),
    })
}

fn saved_folder(root: Element) -> Option<String> {
    let mut choices = root.list("AlternateContent");
    Some(choices.find_map(|choice| choice.child("absPath"))?.attribute("url")?.into())
}

fn compatibility_version(root: Element) -> Option<u32> {
    root.list("extLst").find_map(|extension| extension.child("version")?.parsed("setVersion"))
}

fn settings(root: Element, wants_recalculation: bool, character_set: CharacterSet) -> Settings {
    let counts_from_1904 = root.child("workbookPr").is_some_and(|all| all.flag("date1904"));
    let calculation = root.child("calcPr");
    let iteration = calculation.filter(|all| all.flag("iterate")).map(|all| Iteration {
        max_sweeps: all.parsed("iterateCount").unwrap_or(100),
        max_change: all.parsed("iterateDelta").unwrap_or(0.001),
    });
    let precision_as_displayed = calculation
        .is_some_and(|all| all.attribute("fullPrecision").is_some() && !all.flag("fullPrecision"));
    // Libraries that cannot calculate also give Excel's name, but they ask for a recalculation.
    let names_excel = root.child("fileVersion").is_some_and(|version| version.has("appName", "xl"));
    Settings {
        date_system: if counts_from_1904 { DateSystem::From1904 } else { DateSystem::From1900 },
        character_set,
        counts_code_points: compatibility_version(root).is_some_and(|version| version >= 2),
        iteration,
        precision_as_displayed,
        saved_by_excel: names_excel && !wants_recalculation,
        folder: saved_folder(root).unwrap_or_default(),
        file_name: None,
    }
}
