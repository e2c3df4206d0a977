//! What holds after any sequence of edits.

use cellwise::{Edit, Frame, Input, Workbook};
use proptest::prelude::*;

use crate::fixture::Fixture;

/// A table, a macro that reads it, and a sheet of formulas, all as read from a file.
fn workbook() -> Workbook {
    let fixture = Fixture {
        cells: "A1: n\nB1: m\nA2: 1\nB2: 2\nA3: 3\nB3: 4\nA4: 5\nB4: 6\nF1: =Fee(A2:A4) -> 42\nA6: =SUM(Items[n])+Rate -> 11",
        names: &[("Rate", "Model!$B$2")],
        table: Some(
            r#"<table id="1" displayName="Items" ref="A1:B4"><tableColumns count="2"><tableColumn id="1" name="n"/><tableColumn id="2" name="m"/></tableColumns></table>"#,
        ),
        ..Fixture::default()
    };
    let mut book = Workbook::from_bytes(fixture.bytes()).unwrap();
    book.add_sheet("Other").unwrap();
    book.set("Other!A1:B6", Input::formula("=ROW()*2")).unwrap();
    book.set("Other!C2:C7", Input::formula("=SUM(A$1:A2)+B1+Model!A2")).unwrap();
    book.set("Other!E1", Input::formula("=A1:B3")).unwrap();
    book.add_sheet("Plain").unwrap();
    book.set("Plain!A1:B3", 4).unwrap();
    book.set("Other!H1", Input::formula("=INDEX(Plain!A:A,3)&ROW(Plain!B2)&FORMULATEXT(C2)"))
        .unwrap();
    book.set("Other!H2", Input::formula(r#"=INDIRECT("Plain!B3")"#)).unwrap();
    book.set("Other!A8", Input::typed("2027-01-31")).unwrap();
    let mut book = Workbook::from_bytes(saved(&mut book)).unwrap();
    book.allow_not_computed(true);
    book
}

fn saved(book: &mut Workbook) -> Vec<u8> {
    book.allow_not_computed(true);
    book.to_bytes().unwrap()
}

fn edit() -> impl Strategy<Value = Edit> {
    let sheet =
        || prop::sample::select(&["Model", "Other", "Plain", "New one"][..]).prop_map(String::from);
    let lines = || (sheet(), 1..9_u32, 1..4_u32);
    let cell = || {
        (sheet(), 0..6_u8, 1..9_u32)
            .prop_map(|(sheet, col, row)| format!("'{sheet}'!{}{row}", char::from(b'A' + col)))
    };
    let input = prop_oneof![
        (0..9).prop_map(Input::from),
        Just(Input::BLANK),
        Just(Input::from("text")),
        Just(Input::typed("5%")),
        cell().prop_map(|cell| Input::formula(&format!("=N({cell})+1"))),
        Just(Input::formula("=SEQUENCE(2,2)")),
        Just(Input::formula("=RAND()")),
    ];
    let list = prop_oneof![Just("Items".to_owned()), Just("Other!A1:B6".to_owned()), cell()];
    let rows = (0..7).prop_map(|rows| Frame::from_rows((0..rows).map(|row| [row, 7])));
    let filling = (list, rows);
    prop_oneof![
        3 => (cell(), input).prop_map(|(reference, value)| Edit::Set { reference, value: Some(value), formula: None }),
        1 => filling.clone().prop_map(|(reference, data)| Edit::Fill { reference, data, ignore_extra_columns: false }),
        1 => filling.prop_map(|(reference, data)| Edit::Append { reference, data, ignore_extra_columns: false }),
        2 => lines().prop_map(|(sheet, at, count)| Edit::InsertRows { sheet, at, count }),
        2 => lines().prop_map(|(sheet, at, count)| Edit::DeleteRows { sheet, at, count }),
        1 => lines().prop_map(|(sheet, at, count)| Edit::InsertColumns { sheet, at, count }),
        1 => lines().prop_map(|(sheet, at, count)| Edit::DeleteColumns { sheet, at, count }),
        1 => sheet().prop_map(|name| Edit::AddSheet { name }),
        1 => (sheet(), sheet()).prop_map(|(sheet, name)| Edit::RenameSheet { sheet, name }),
        1 => (sheet(), sheet()).prop_map(|(sheet, name)| Edit::CopySheet { sheet, name }),
        1 => sheet().prop_map(|sheet| Edit::DeleteSheet { sheet }),
    ]
}

/// Each cell that holds anything, with its formula, its value as shown, and whether it is marked.
fn contents(book: &mut Workbook) -> Vec<String> {
    book.allow_not_computed(true);
    book.set_seed(1);
    book.calculate().unwrap();
    let mut lines = Vec::new();
    for sheet in book.sheets().into_iter().map(str::to_owned).collect::<Vec<_>>() {
        let used = book.sheet(&sheet).unwrap();
        let (rows, cols) = (used.rows(), used.cols());
        for (row, col) in (1..=rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let cell = format!("'{sheet}'!{}{row}", cellwise::column_name(col as u32));
            let formula = book.formula(&cell).unwrap();
            let range = book.range(&cell).unwrap();
            if formula.is_some() || !range.value(0, 0).is_blank() {
                let text = range.text(0, 0);
                let mark = range.not_computed().is_some();
                lines.push(format!("{cell} {formula:?} {text} {mark}"));
            }
        }
    }
    lines
}

/// The workbook after the edits. One that is refused must change nothing.
fn edited(edits: &[(Edit, bool)]) -> Workbook {
    let mut book = workbook();
    for (edit, calculates) in edits {
        let mut before = book.clone();
        if book.edit(edit).is_err() {
            assert_eq!(saved(&mut book.clone()), saved(&mut before), "{edit:?}");
        }
        if *calculates {
            book.calculate().unwrap();
        }
    }
    book
}

fn edits() -> impl Strategy<Value = Vec<(Edit, bool)>> {
    prop::collection::vec((edit(), any::<bool>()), 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn memory_equals_saving_and_reopening(edits in edits()) {
        let mut book = edited(&edits);
        let mut reopened = Workbook::from_bytes(saved(&mut book)).unwrap();
        prop_assert_eq!(contents(&mut reopened), contents(&mut book));
        let changes = book.diff(&mut reopened).unwrap().changes;
        prop_assert!(changes.is_empty(), "{changes:?}");
    }

    #[test]
    fn a_transfer_goes_on_as_the_original_does(edits in edits(), last in edit()) {
        let mut book = edited(&edits);
        let mut other = Workbook::from_transfer(book.transfer().unwrap()).unwrap();
        prop_assert_eq!(other.edit(&last).is_ok(), book.edit(&last).is_ok());
        prop_assert_eq!(contents(&mut other), contents(&mut book));
        let mut reopened = Workbook::from_bytes(saved(&mut other)).unwrap();
        prop_assert_eq!(contents(&mut reopened), contents(&mut book));
    }

    #[test]
    fn an_unrelated_edit_changes_no_value_and_no_mark(edits in edits()) {
        let mut book = edited(&edits);
        let before = contents(&mut book);
        let first = book.sheets()[0].to_owned();
        book.add_sheet("Aside").unwrap();
        book.set("Aside!A1:A3", 1).unwrap();
        book.rename_sheet("Aside", "Apart").unwrap();
        book.delete_rows("Apart", 2, 1).unwrap();
        book.insert_rows(&first, 500, 2).unwrap();
        book.copy_sheet(&first, "Twin").unwrap();
        book.delete_sheet("Twin").unwrap();
        book.delete_sheet("Apart").unwrap();
        prop_assert_eq!(contents(&mut book), before);
    }
}

#[test]
fn a_saved_value_returns_with_its_input_after_any_restructuring_and_a_transfer() {
    let mut book = workbook();
    book.set("Model!A2", 5).unwrap();
    book.rename_sheet("Model", "Moved").unwrap();
    book.insert_rows("Moved", 1, 2).unwrap();
    let mut book = Workbook::from_transfer(book.transfer().unwrap()).unwrap();
    book.allow_not_computed(true);
    assert_eq!(book.get("Moved!F3").unwrap().to_string(), "#NAME?");
    book.set("Moved!A4", 1).unwrap();
    assert_eq!(book.get("Moved!F3").unwrap().to_string(), "42");
    let mut reopened = Workbook::from_bytes(saved(&mut book)).unwrap();
    reopened.allow_not_computed(true);
    assert_eq!(reopened.get("Moved!F3").unwrap().to_string(), "42");
}

#[test]
fn a_saved_value_goes_with_a_cell_that_it_was_made_from() {
    let mut book = workbook();
    book.delete_rows("Model", 4, 1).unwrap();
    assert_eq!(book.get("Model!F1").unwrap().to_string(), "#NAME?");
}
