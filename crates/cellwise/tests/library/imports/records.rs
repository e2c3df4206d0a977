//! xls files that are built record by record, for what LibreOffice does not write.

use cellwise::{Result, Value, Workbook};
use serde_json::json;

use super::open;
use crate::support::json;

/// Its data is in hexadecimal.
fn record(kind: u16, hex: &str) -> Vec<u8> {
    let digits = hex.replace(' ', "");
    let pairs = (0..digits.len()).step_by(2);
    let data: Vec<_> =
        pairs.map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect();
    [&kind.to_le_bytes()[..], &(data.len() as u16).to_le_bytes(), &data].concat()
}

/// A BIFF8 workbook with one sheet, `S`.
fn xls(globals: &[Vec<u8>], sheet: &[Vec<u8>]) -> Result<Workbook> {
    let head = [record(0x809, "0006 0500"), globals.concat()].concat();
    let start = (head.len() as u32 + 17).swap_bytes();
    let tab = record(0x85, &format!("{start:08X} 0000 01 00 53"));
    let end = record(0xA, "");
    Workbook::from_bytes(
        [head, tab, end.clone(), record(0x809, "0006 1000"), sheet.concat(), end].concat(),
    )
}

fn number(row: u8, col: u8, value: u8) -> Vec<u8> {
    record(
        0x27E,
        &format!("{row:02X}00 {col:02X}00 0000 {:08X}", (u32::from(value) << 2 | 2).swap_bytes()),
    )
}

/// Its saved result is 0.
fn formula(row: u8, col: u8, tokens: &str) -> Vec<u8> {
    let size = tokens.replace(' ', "").len() / 2;
    record(6, &format!("{row:02X}00 {col:02X}00 0000 {} {size:02X}00 {tokens}", "00".repeat(14)))
}

fn converted(mut book: Workbook) -> Workbook {
    open(&book.to_bytes().unwrap())
}

#[test]
fn a_shared_formula_and_a_data_table_carry_over() {
    let doubled = record(0x4BC, "0000 0100 01 01 0002 0900 4C 0000 FFC0 1E0200 05");
    let table = record(0x236, "0100 0100 02 02 0000 0000 0000 0000 0000");
    let first =
        [number(0, 0, 3), formula(0, 1, "01 0000 0100"), doubled, formula(0, 2, "44 0000 01C0")];
    let second =
        [number(1, 0, 5), formula(1, 1, "01 0000 0100"), formula(1, 2, "02 0100 0200"), table];
    let mut book = converted(xls(&[], &[first, second].concat()).unwrap());
    assert_eq!(json(book.range("A1:C2").unwrap()), json!([[3, 6, 6], [5, 10, 20]]));
}

#[test]
fn a_link_keeps_its_cached_values() {
    let link = [
        record(0x1AE, "0100 0600 00 01 612E786C73 0100 00 54"),
        record(0x59, "0100 0000"),
        record(0x5A, "00 00 0000 01 0000000000001C40"),
        record(0x17, "0100 0000 0000 0000"),
    ];
    let mut book = converted(xls(&link, &[formula(0, 0, "5A 0000 0000 00C0")]).unwrap());
    assert_eq!(book.get("A1").unwrap(), Value::Number(7.0));
}

#[test]
fn a_string_may_change_its_width_where_it_is_continued() {
    let strings = [
        record(0xFC, "01000000 01000000 0400 00 61"),
        record(0x3C, "01 AC20 3DD8"),
        record(0x3C, "01 00DE"),
    ];
    let mut book = xls(&strings, &[record(0xFD, "0000 0000 0000 00000000")]).unwrap();
    assert_eq!(book.get("A1").unwrap(), Value::from("a€😀"));
}

#[test]
fn frozen_panes_and_widths_carry_over() {
    let window = [
        record(0x7D, "0100 0200 B714 0000 0200"),
        record(0x23E, "BE06"),
        record(0x41, "0100 0200"),
    ];
    let contents = converted(xls(&[], &window).unwrap()).contents("S").unwrap();
    assert_eq!(contents.freeze.as_deref(), Some("B3"));
    assert_eq!((&*contents.widths[0].0, contents.widths[0].1.round()), ("B:C", 20.0));
}

#[test]
fn a_damaged_cell_is_an_error_and_damaged_formatting_is_named() {
    let error = xls(&[], &[record(0xFD, "0100 0100 0000 05000000")]).unwrap_err().to_string();
    assert!(
        error.contains(r#"sheet "S""#) && error.contains("B2") && error.contains("string 5"),
        "{error}"
    );
    let book = xls(&[], &[record(0xE5, "FF00 0000 0000 0000 0200")]).unwrap();
    assert!(book.import_note().unwrap().contains("damaged merged cells"));
}

#[test]
fn the_values_of_excel_2_are_read_in_their_code_page() {
    let cells = [record(4, "0000 0000 000000 02 FC97"), record(2, "0000 0100 000000 0700")];
    let file = [record(9, "0200 1000"), record(0x42, "2D27"), cells.concat(), record(0xA, "")];
    assert_eq!(json(open(&file.concat()).range("A1:B1").unwrap()), json!([["Łó", 7]]));
}

/// A part of the xlsx that a workbook is converted to.
fn part(mut book: Workbook, name: &str) -> String {
    let bytes = book.to_bytes().unwrap();
    let zip = cellwise_xlsx::Zip::open(&bytes).unwrap();
    String::from_utf8(zip.read(name).unwrap()).unwrap()
}

#[test]
fn named_styles_carry_over_with_what_they_include() {
    let xf = |format, flags, parts| {
        record(0xE0, &format!("0000 {format} {flags} 20 00 00 {parts} {}", "00".repeat(10)))
    };
    let globals = [
        xf("0000", "F5FF", "00"),
        xf("0900", "F5FF", "F8"),
        xf("0900", "1100", "00"),
        record(0x293, "0180 05 FF"),
        record(0x293, "0100 0700 00 70657263656E74"),
    ];
    let styles = part(xls(&globals, &[number(0, 0, 1)]).unwrap(), "xl/styles.xml");
    assert!(styles.contains(r#"<cellStyle name="Percent" xfId="1"/></cellStyles>"#), "{styles}");
    assert!(
        styles.contains(r#"applyNumberFormat="1" applyFont="0""#)
            && styles.contains(r#"borderId="0" xfId="1""#)
    );
}

#[test]
fn a_very_hidden_sheet_stays_so() {
    let start = record(0x809, "0006 0500");
    let tab = |offset: u8, state, name| {
        record(0x85, &format!("{offset:02X}000000 {state}00 01 00 {name}"))
    };
    let sheet = [record(0x809, "0006 1000"), record(0xA, "")].concat();
    let file =
        [start, tab(38, "00", "41"), tab(50, "02", "42"), record(0xA, ""), sheet.clone(), sheet];
    let workbook = part(Workbook::from_bytes(file.concat()).unwrap(), "xl/workbook.xml");
    assert_eq!(workbook.matches("state=").count(), 1);
    assert!(workbook.contains(r#"state="veryHidden""#), "{workbook}");
}
