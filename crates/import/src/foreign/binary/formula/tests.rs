use std::sync::Arc;

use cellwise_base::{Cell, SheetId};
use proptest::prelude::*;

use super::*;
use crate::foreign::sheet::SheetDraft;

fn scope() -> Scope {
    let book = |sheets: &[&str], name: &str| Book {
        sheets: sheets.iter().map(|&sheet| sheet.into()).collect(),
        names: vec![(name.into(), None), ("_xlfn.IFERROR".into(), None)],
    };
    let sheets = |book, first, last| ExternSheet { book, first, last };
    Scope {
        own: book(&["Jan", "Feb", "My notes"], "Rate"),
        books: vec![
            SupportingBook::Own,
            SupportingBook::Link(0, book(&["Prices"], "Tax")),
            SupportingBook::AddIns(vec!["EOMONTH".into(), "Mine".into()]),
        ],
        extern_sheets: vec![
            sheets(0, 0, 1),
            sheets(0, 2, 2),
            sheets(1, 0, 0),
            sheets(2, NO_SHEET, NO_SHEET),
            sheets(0, -1, -1),
        ],
        tables: [(7, ("Sales".into(), vec!["Net".into(), "No. #".into()]))].into_iter().collect(),
    }
}

/// `tokens` are in hexadecimal, and a `|` starts their extra data. The formula is in `C5`.
fn decode(dialect: Dialect, site: Site, tokens: &str) -> Option<String> {
    let bytes = |hex: &str| {
        let digits = hex.replace(' ', "");
        let pairs = (0..digits.len()).step_by(2);
        pairs.map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect::<Vec<_>>()
    };
    let (tokens, extra) = tokens.split_once('|').unwrap_or((tokens, ""));
    let cell = if site == Site::Name { Cell::default() } else { Cell::new(SheetId(0), 4, 2) };
    let language = Language { dialect, code_page: CodePage::default(), scope: &scope() };
    language.decode(Tokens { tokens: &bytes(tokens), extra: &bytes(extra) }, site, cell)
}

fn check(dialect: Dialect, site: Site, cases: &[(&str, &str)]) {
    for (tokens, text) in cases {
        assert_eq!(decode(dialect, site, tokens).as_deref(), Some(*text), "{tokens}");
    }
}

#[test]
fn the_tokens_of_an_xls() {
    check(
        Dialect::Biff8,
        Site::Cell,
        &[
            ("19400001 44 0000 00C0 1E0200 05", "A1*2"),
            ("1E0100 19400001 1E0200 19400001 03", "1 + 2"),
            ("1E0100 1E0200 03 1E0300 05", "(1+2)*3"),
            ("1E0100 1E0200 1E0300 04 04", "1-(2-3)"),
            ("17 0200 6122 1F 000000000000F83F 13 14 08", r#""a"""&-1.5%"#),
            ("25 0000 FFFF 01C0 02C0 19100000", "SUM(B:C)"),
            ("25 0100 0200 0000 FF00", "$2:$3"),
            ("24 0000 0000 24 0100 0000 10 42 01 0400", "SUM(($A$1,$A$2))"),
            ("1D01 16 1C07 42 03 0100", "IF(TRUE,,#DIV/0!)"),
            ("3A 0000 0000 00C0", "Jan:Feb!A1"),
            ("3B 0100 0000 0100 0080 0140", "'My notes'!$A1:B$2"),
            ("3A 0200 0000 00C0 39 0200 01000000 05", "[1]Prices!A1*[1]!Tax"),
            ("3A 0400 0000 00C0", "#REF!"),
            ("39 0300 01000000 1E0100 1E0200 42 03 FF00", "EOMONTH(1,2)"),
            ("39 0300 02000000 42 01 FF00", "_xll.Mine()"),
            ("23 02000000 43 01000000 1E0000 42 03 FF00", "IFERROR(Rate,0)"),
            ("60 00000000000000 | 01 0000 01 000000000000F03F 02 0100 00 78", r#"{1,"x"}"#),
        ],
    );
}

#[test]
fn the_tokens_of_excel_95() {
    check(
        Dialect::Biff5,
        Site::Cell,
        &[
            ("44 01C0 02 17 01 E9 08", r#"C2&"é""#),
            ("25 00C0 FFFF 00 00", "A:A"),
            ("3A FFFF 0000000000000000 0200 0200 0000 00", "'My notes'!$A$1"),
            ("60 00000000000000 | 01 0200 04 0100000000000000 10 2A00000000000000", "{TRUE;#N/A}"),
        ],
    );
}

#[test]
fn the_tokens_of_an_xlsb() {
    check(
        Dialect::Biff12,
        Site::Cell,
        &[
            ("44 FFFF0F00 FFFF 17 0100 AC20 08", r#"XFD1048576&"€""#),
            ("1E0100 1E0200 41 C201", "EOMONTH(1,2)"),
            ("1819 0000 0100 07000000 0000 0000", "Sales[Net]"),
            ("1819 0000 4200 07000000 0000 0100", "Sales[[#This Row],[Net]:[No. '#]]"),
            ("1819 0000 0400 07000000 0000 0000", "Sales[#All]"),
            (
                "60 0000000000000000000000000000 | 02000000 01000000 02 01 04 07000000",
                "{TRUE;#DIV/0!}",
            ),
        ],
    );
}

#[test]
fn offsets_count_from_the_cell_and_in_a_name_wrap_round_an_xlsx_sheet() {
    check(
        Dialect::Biff8,
        Site::Shared,
        &[("4C FFFF FFC0", "B4"), ("3A 0100 0100 00C0", "'My notes'!C6")],
    );
    check(Dialect::Biff8, Site::Name, &[("3A 0100 FFFF FFC0", "'My notes'!XFD1048576")]);
}

#[test]
fn damaged_tokens_give_no_formula() {
    for tokens in ["", "03", "1E01", "1E0100 1E0200", "41 FF7F", "23 09000000", "1801 00000000"] {
        assert_eq!(decode(Dialect::Biff8, Site::Cell, tokens), None, "{tokens}");
    }
}

proptest! {
    #[test]
    fn a_formula_that_is_taken_for_a_copy_reads_as_its_own_tokens_do(
        cells in prop::collection::vec((1..3_u32, 0..4_u16, 0..4_u16, 0..4_u16), 1..30),
        last_row in prop::sample::select(vec![100_u16, 0xFFFC]),
    ) {
        let language = Language { dialect: Dialect::Biff8, code_page: CodePage::default(), scope: &Scope::default() };
        let mut copies = Copies::default();
        let mut sheet = SheetDraft::default();
        let mut row = 0;
        for (step, drift, bottom, flags) in cells {
            row += step;
            let top = if flags < 2 { drift } else { row as u16 + drift / 3 };
            let fields = [top, last_row + bottom, flags << 14, 0xC000].map(u16::to_le_bytes);
            let tokens = Tokens { tokens: &[&[0x25], fields.as_flattened()].concat(), extra: &[] };
            let cell = Cell::new(SheetId(0), row, 0);
            let formula: Arc<_> = copies.formula(language, tokens, cell, &mut sheet);
            prop_assert_eq!(Some(formula.text_at(cell)), language.decode(tokens, Site::Cell, cell));
        }
    }
}
