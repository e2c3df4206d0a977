//! Defined names, of the workbook and of those that it links to.

use cellwise_base::{Cell, SheetId};
use cellwise_model::{NOT_RECOVERED, Name};
use foldhash::HashSet;

use super::Bytes;
use super::formula::{Book, ExternSheet, Language, Scope, Site, SupportingBook, Tokens};
use crate::foreign::names::defined_name;

/// In the order of their numbers in an xls.
const BUILT_IN: [&str; 14] = [
    "Consolidate_Area",
    "Auto_Open",
    "Auto_Close",
    "Extract",
    "Database",
    "Criteria",
    "Print_Area",
    "Print_Titles",
    "Recorder",
    "Data_Form",
    "Auto_Activate",
    "Auto_Deactivate",
    "Sheet_Title",
    "_FilterDatabase",
];

/// Those of newer functions and of their parameters, which are names only in a binary file.
const PLACEHOLDERS: [&str; 5] = ["_xlfn.", "_xlpm.", "_xlop.", "_xleta.", "_xludf."];

pub struct NameRecord {
    pub name: String,
    /// The position of its sheet among all tabs.
    pub tab: Option<usize>,
    pub hidden: bool,
    pub tokens: Vec<u8>,
    pub extra: Vec<u8>,
}

impl NameRecord {
    /// A name as an xlsx spells it.
    pub fn spelling(name: &str, is_built_in: bool) -> String {
        let numbered = name.chars().next().and_then(|code| BUILT_IN.get(code as usize));
        match numbered.or_else(|| {
            BUILT_IN.iter().find(|known| is_built_in && known.eq_ignore_ascii_case(name))
        }) {
            Some(known) => format!("_xlnm.{known}"),
            None if is_placeholder(name) => name.into(),
            None => defined_name(name),
        }
    }
}

fn is_placeholder(name: &str) -> bool {
    PLACEHOLDERS.iter().any(|prefix| name.starts_with(prefix))
}

/// The names that have a meaning. `ids` has the id of each tab that carries over.
pub fn define_names(
    records: &[NameRecord],
    language: Language,
    ids: &[Option<SheetId>],
) -> Vec<Name> {
    let mut seen = HashSet::default();
    let define = |record: &NameRecord| {
        let scope = match record.tab {
            Some(tab) => Some((*ids.get(tab)?)?),
            None => None,
        };
        if record.tokens.is_empty()
            || is_placeholder(&record.name)
            || !seen.insert((record.name.to_lowercase(), scope))
        {
            return None;
        }
        let tokens = Tokens { tokens: &record.tokens, extra: &record.extra };
        let formula = language.decode(tokens, Site::Name, Cell::default());
        let formula = formula.unwrap_or_else(|| NOT_RECOVERED.into());
        Some(Name { name: record.name.clone(), scope, formula, hidden: record.hidden })
    };
    records.iter().filter_map(define).collect()
}

/// What a name of another workbook stands for: one reference, with two sheets in place of an `Xti`.
pub fn link_name(language: Language, sheets: &[String], tokens: &[u8]) -> String {
    let decode = || {
        let mut rest = Bytes(tokens);
        let token = rest.u8().ok()?;
        let mut name = || sheets.get(usize::from(rest.u16().ok()?)).cloned();
        let first = name()?;
        let last = name()?;
        let scope = Scope {
            extern_sheets: vec![ExternSheet { book: 0, first: 0, last: (first != last).into() }],
            own: Book { sheets: vec![first, last], names: Vec::new() },
            books: vec![SupportingBook::Own],
            ..Scope::default()
        };
        let tokens = Tokens { tokens: &[&[token, 0, 0], rest.0].concat(), extra: &[] };
        Language { scope: &scope, ..language }.decode(tokens, Site::Name, Cell::default())
    };
    decode().unwrap_or_else(|| "#REF!".into())
}
