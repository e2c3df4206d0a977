//! Random sheets in random spellings, with quick-xml as the judge of what they hold.

use std::collections::BTreeMap;

use cellwise_base::{Area, Cell, Cells, SheetId, Value};
use cellwise_xlsx::Options;
use proptest::prelude::*;
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::fixture::{File, Open, SHEET};

/// What a cell holds. A formula reads the cell above it.
#[derive(Clone, Debug)]
enum Content {
    Styled,
    Number(f64),
    Text(String),
    Formula(&'static str),
}

#[derive(Clone, Debug)]
struct Spelling {
    prefix: &'static str,
    quote: &'static str,
    /// What is between elements.
    gap: &'static str,
    omits_references: bool,
    /// Whether space between the rows makes the sheet several chunks long.
    is_padded: bool,
}

type Grid = BTreeMap<(u32, u32), Content>;

fn position() -> impl Strategy<Value = (u32, u32)> {
    (1_u32..12, 0_u32..5)
}

fn grid() -> impl Strategy<Value = Grid> {
    let content = prop_oneof![
        Just(Content::Styled),
        (-99_999..99_999).prop_map(|cents| Content::Number(f64::from(cents) / 100.0)),
        prop::num::f64::NORMAL.prop_map(Content::Number),
        "[a&<>\"'é😀]{1,6}".prop_map(Content::Text),
        prop::sample::select(&["+1", "&amp;\"x\"", "&gt;0", "/0"]).prop_map(Content::Formula),
    ];
    prop::collection::btree_map(position(), content, 0..30)
}

fn spelling() -> impl Strategy<Value = Spelling> {
    let gap = prop::sample::select(&["", "", "\r\n  ", "<!-- </row></sheetData> -->"]);
    let rarely = || prop::bool::weighted(0.25);
    (rarely(), rarely(), gap, rarely(), rarely()).prop_map(
        |(has_prefix, is_single, gap, omits_references, is_padded)| {
            let prefix = if has_prefix { "x:" } else { "" };
            let quote = if is_single { "'" } else { "\"" };
            Spelling { prefix, quote, gap, omits_references, is_padded }
        },
    )
}

fn sheet(grid: &Grid, spelling: &Spelling) -> File {
    let Spelling { prefix: x, quote: q, gap, omits_references, is_padded } = *spelling;
    let reference = |text: String, is_implied| match is_implied && omits_references {
        true => String::new(),
        false => format!(" r={q}{text}{q}"),
    };
    let mut xml = format!("<{x}worksheet><{x}sheetData>");
    for row in 0..12 {
        xml += &format!("{gap}<{x}row{}>", reference((row + 1).to_string(), true));
        for (&(_, col), content) in grid.range((row, 0)..(row + 1, 0)) {
            let at = Cell::new(SheetId(0), row, col);
            let is_implied = col == 0 || grid.contains_key(&(row, col - 1));
            xml += &format!("{gap}<{x}c{}", reference(at.to_string(), is_implied));
            xml += &match content {
                Content::Styled => format!(" s={q}1{q}/>"),
                Content::Number(number) => format!("><{x}v>{number:?}</{x}v>{gap}</{x}c>"),
                Content::Text(text) => {
                    let text = quick_xml::escape::escape(text);
                    format!(" t={q}inlineStr{q}><{x}is>{gap}<{x}t>{text}</{x}t></{x}is></{x}c>")
                }
                Content::Formula(rest) => {
                    let above = Cell { row: row - 1, ..at };
                    format!("><{x}f>{above}{rest}</{x}f>{gap}<{x}v>7</{x}v></{x}c>")
                }
            };
        }
        xml += &format!("{gap}</{x}row>{}", " ".repeat(if is_padded { 50_000 } else { 0 }));
    }
    File::with_sheet(&format!("{xml}</{x}sheetData></{x}worksheet>"))
}

/// What quick-xml finds in a sheet.
#[derive(Default)]
struct Found {
    /// The text of each cell's value, in the order of the file.
    values: Vec<((u32, u32), String)>,
    /// Every event, but for values and the cells' types.
    rest: Vec<String>,
}

fn found(file: &File) -> Found {
    let mut reader = Reader::from_str(&file.0[SHEET]);
    let mut found = Found::default();
    let (mut rows, mut cols) = (0, 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return found,
            Event::Start(tag) if matches!(tag.local_name().into_inner(), "v" | "t") => {
                let raw = reader.read_text(tag.name()).unwrap();
                let text = quick_xml::escape::unescape(&raw).unwrap().into_owned();
                found.values.push(((rows - 1, cols - 1), text));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = tag.attributes().map(Result::unwrap).map(|attribute| {
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap();
                    (attribute.key.into_inner(), value.into_owned())
                });
                let attributes: BTreeMap<_, _> =
                    attributes.filter(|(name, _)| *name != "t").collect();
                match (tag.local_name().into_inner(), attributes.get("r")) {
                    ("row", given) => {
                        (rows, cols) = (given.map_or(rows + 1, |r| r.parse().unwrap()), 0)
                    }
                    ("c", Some(given)) => cols = Cell::parse(SheetId(0), given).unwrap().col + 1,
                    ("c", None) => cols += 1,
                    _ => {}
                }
                found.rest.push(format!("{} {attributes:?}", tag.name()));
            }
            other => found.rest.push(format!("{other:?}")),
        }
    }
}

/// Checks that a sheet has exactly these values, in order.
fn assert_holds(found: &Found, cells: &Cells) {
    let mut expected: Vec<_> = cells.filled(Area::whole_sheet(SheetId(0))).collect();
    expected.sort_by_key(|&(row, col, _)| (row, col));
    assert_eq!(found.values.len(), expected.len());
    for ((place, text), (row, col, value)) in found.values.iter().zip(expected) {
        assert_eq!(*place, (row, col));
        match value {
            Value::Number(number) => assert_eq!(text.parse::<f64>().unwrap(), *number),
            Value::Bool(truth) => assert_eq!(*text, u8::from(*truth).to_string()),
            other => assert_eq!(*text, other.to_string()),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn reading_agrees_with_quick_xml(grid in grid(), spelling in spelling()) {
        let file = sheet(&grid, &spelling);
        assert_holds(&found(&file), file.open().book.cells(SheetId(0)));
    }

    #[test]
    fn saving_changes_only_values_and_only_once(grid in grid(), spelling in spelling()) {
        let file = sheet(&grid, &spelling);
        let mut open = file.open();
        let bytes = open.try_bytes(Options::default()).unwrap();
        let saved = File::unzip(&bytes);
        assert_holds(&found(&saved), open.book.cells(SheetId(0)));
        prop_assert_eq!(found(&saved).rest, found(&file).rest);
        let mut reopened = Open::new(cellwise_xlsx::read(bytes.clone()).unwrap());
        prop_assert!(reopened.try_bytes(Options::default()).unwrap() == bytes);
    }

    #[test]
    fn edits_are_saved_alike_on_any_number_of_threads(
        grid in grid(),
        spelling in spelling(),
        edits in prop::collection::vec(((0_u32..15, 0_u32..7), 0..4), 1..8),
    ) {
        let mut open = sheet(&grid, &spelling).open();
        for ((row, col), kind) in edits {
            let at = Cell::new(SheetId(0), row, col).to_string();
            open = match kind {
                0 => open.set(&at, Value::Blank),
                1 => open.set(&at, "<new>"),
                2 => open.set_formula(&at, "=ROW()*2"),
                _ => open.set(&at, 0.1),
            };
        }
        let [alone, together] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| open.try_bytes(Options::default()).unwrap())
        });
        prop_assert!(alone == together);
        assert_holds(&found(&File::unzip(&alone)), open.book.cells(SheetId(0)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_damaged_sheet_is_saved_or_refused_in_one_line(
        grid in grid(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..4, "[<>/\"'= !?&é1cv]{0,2}"), 1..3),
    ) {
        let plain = Spelling { prefix: "", quote: "\"", gap: "", omits_references: false, is_padded: false };
        let mut file = sheet(&grid, &plain);
        let mut characters: Vec<_> = file.0[SHEET].chars().collect();
        for (place, removed, inserted) in damage {
            let at = place.index(characters.len() - removed);
            characters.splice(at..at + removed, inserted.chars());
        }
        file.0.insert(SHEET.into(), String::from_iter(characters));
        let saved = cellwise_xlsx::read(file.bytes()).and_then(|loaded| {
            Open::new(loaded).set("B3", 1.0).try_bytes(Options::default())
        });
        match saved {
            Ok(bytes) => prop_assert_eq!(cellwise_xlsx::read(bytes).unwrap().document.values[0].get(2, 1).clone(), Value::Number(1.0)),
            Err(error) => prop_assert!(error.to_string().starts_with(SHEET) && !error.to_string().contains('\n')),
        }
    }
}
