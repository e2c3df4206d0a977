//! CSV as people save it, and as cellwise writes it.

use cellwise::csv::{DateOrder, DecimalMark, Layout, Options, Reader, Writer};
use cellwise::{CellError, Frame, Input, Locale, Output, Value, Workbook};
use jiff::civil::{date, time};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{json, texts};

fn read_with(bytes: impl Into<Vec<u8>>, options: &Options) -> cellwise::Result<Frame> {
    Reader::from_bytes(bytes.into(), options)?.frame()
}

fn read(bytes: impl Into<Vec<u8>>) -> Frame {
    read_with(bytes, &Options::default()).unwrap()
}

fn refusal(text: &str) -> String {
    read_with(text, &Options::default()).unwrap_err().to_string()
}

fn field_with(text: &str, options: &Options) -> Input {
    let reader = Reader::from_bytes(format!("Key,Value\n1,\"{text}\"\n").into(), options).unwrap();
    reader.rows().next().unwrap().unwrap().inputs.remove(1)
}

fn field(text: &str) -> Input {
    field_with(text, &Options::default())
}

#[test]
fn every_usual_spelling_gives_the_same_table() {
    let rows = [
        ["Café crème".into(), 1234.5.into(), Input::from(date(2027, 1, 31))],
        ["Thé".into(), (-0.25).into(), Input::from(date(2027, 3, 4))],
    ];
    let expected = Frame::from_rows(rows).with_header(["Item", "Price", "Day"]);
    let clean = "Item,Price,Day\nCafé crème,1234.5,2027-01-31\nThé,-0.25,2027-03-04\n";
    for text in [
        clean,
        &clean.replace('\n', "\r\n"),
        &clean.replace('\n', "\r"),
        &clean.replace(',', "\t"),
        &clean.replace(',', "|"),
        &clean.replace(',', " , "),
        &clean.replace('\n', ",\n,,,\n\n"),
        &format!("\u{feff}{clean}"),
        &format!("Prices for May\n\n{clean}"),
        &format!("Exported:,2027-05-01\nBy:,Accounts\n{clean}"),
        &format!("sep=;\n{}", clean.replace(',', ";")),
        "Item;Price;Day\nCafé crème;1.234,5;31.01.2027\nThé;-0,25;04.03.2027",
        "Item;Price;Day\nCafé crème;1\u{a0}234,5;31/01/2027\nThé;0,25-;04/03/2027",
        "Item,Price,Day\nCafé crème,\"1,234.5\",1/31/27\nThé,(0.25),3/4/27",
        "Item, Price, Day\n\"Café crème\", 1.2345E+03, 31 Jan 2027\n \"Thé\", −0.25, 2027/03/04",
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
    let utf16 =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(read(utf16), expected);
    assert_eq!(read(clean.chars().map(|c| c as u8).collect::<Vec<_>>()), expected, "Windows-1252");
}

#[test]
fn a_lone_pound_sign_is_read_as_windows_1252_and_other_scripts_as_theirs() {
    assert_eq!(read(b"a,b\nx\xA3,1\ny,\xB0C\n").columns()[0][0], "x£".into());
    let cyrillic = b"a,b\n\xCF\xF0\xE8\xE2\xE5\xF2 \xEC\xE8\xF0,1\n";
    assert_eq!(read(cyrillic).columns()[0][0], "Привет мир".into());
}

#[test]
fn one_column_is_not_split_at_spaces_or_slashes() {
    let days = Frame::from_rows([[date(2027, 1, 31)], [date(2027, 2, 1)]]).with_header(["Due on"]);
    assert_eq!(read("Due on\n31/01/2027\n01/02/2027\n"), days);
    assert_eq!(read("Dates in spring\n\nDue on\n31/01/2027\n01/02/2027\n"), days);
}

#[test]
fn what_is_ambiguous_names_its_line_and_the_option_that_settles_it() {
    for (text, words) in [
        ("a,b\n\n1,03/04/2027\n", ["line 3: \"03/04/2027\" is ambiguous", r#"`dates="dmy"`"#]),
        ("a,b\n13/1/2027,1/13/2027\n", ["differ in their order", r#"`dates="mdy"`"#]),
        ("a,b\n1,\"1,234\"\n", ["line 2: \"1,234\" is ambiguous", r#"`decimal="comma"`"#]),
        ("a;b\n1;1.234\n", ["\"1.234\" is ambiguous", r#"`decimal="point"`"#]),
        ("a;b\n1,5;2.5\n", ["differ in their decimal mark", "`decimal"]),
        ("Rate\n1,5%\n2\n", ["`1,5%` is ambiguous", "`delimiter"]),
        ("1,5;2,5\n3,5;4,5\n", ["`1,5;2,5` is ambiguous", "`delimiter"]),
        ("a,b\n1,2\n3,4,5\n6,7\n", ["line 3: it has 3 fields", "`delimiter"]),
        ("a,b\n1,\"open\n2,3\n", ["line 2", "none closes it"]),
        ("a,b\n1,\"open\n2,3", ["line 2", "none closes it"]),
        ("a,b\n1,2\n3,\"cut sho", ["line 3", "none closes it"]),
    ] {
        let message = refusal(text);
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn json_is_not_split_into_a_table() {
    for text in [r#"[{"a":1,"b":2}]"#, "[\n  [1, 2],\n  [3, 4]\n]\n", "{\"a\":1}\n{\"a\":2}\n"] {
        assert!(refusal(text).contains("it is JSON"), "{text}");
    }
    assert_eq!(read("[Item],[Size]\nbolt,[M4]\n").columns()[1][1], "[M4]".into());
}

#[test]
fn a_last_field_may_have_quotes_of_its_own() {
    for (last, text) in
        [("\"x\ny\"", "x\ny"), ("\"\"\"\"", "\""), ("5\" nail", "5\" nail"), ("\",\"", ",")]
    {
        assert_eq!(read(format!("a,b\n1,2\n3,{last}")).columns()[1][1], text.into());
    }
}

#[test]
fn options_settle_what_the_file_does_not() {
    let decimal = Some(DecimalMark::Comma);
    let dates = Some(DateOrder::DayFirst);
    let mut options = Options::default();
    options.decimal = decimal;
    options.dates = dates;
    assert_eq!(field_with("1,234", &options), 1.234.into());
    assert_eq!(field_with("1.234", &options), 1234.into());
    assert_eq!(field_with("03/04/2027", &options), date(2027, 4, 3).into());
}

#[test]
fn ids_and_what_only_looks_like_a_date_stay_text() {
    let ids = ["007", "4111111111111111", "+4930123456", "192.168.100.200", "1.2.10", "12E345"];
    for text in
        ids.into_iter().chain(["1/2", "3-4", "1:2", "MARCH1", "Sep 2", "Jan 2027", "'tis", "NaN"])
    {
        assert_eq!(field(text), text.into());
    }
}

#[test]
fn other_fields_are_read_as_a_spreadsheet_reads_them() {
    assert_eq!(field("1.234"), 1.234.into());
    assert_eq!(field("5."), 5.into());
    assert_eq!(read("Rank;Time\n1.;9,58\n").columns(), [["1.".into()], [9.58.into()]]);
    assert_eq!(field("true"), true.into());
    assert_eq!(field("#N/A"), CellError::parse("#N/A").unwrap().into());
    assert_eq!(field("12 %"), Input::Formatted(0.12, "0%"));
    assert!(matches!(field("-£1,200.50"), Input::Formatted(-1200.5, _)));
    assert_eq!(field("9:30 PM"), time(21, 30, 0, 0).into());
    assert_eq!(field("2027-01-31T09:30:00"), date(2027, 1, 31).at(9, 30, 0, 0).into());
}

#[test]
fn a_field_is_a_formula_only_on_request_and_never_behind_a_guard() {
    let mut options = Options::default();
    options.formulas = true;
    assert_eq!(field("=1+1"), "=1+1".into());
    assert_eq!(field_with("=1+1", &options), Input::formula("=1+1"));
    assert_eq!(field_with("'=1+1", &options), "=1+1".into());
}

#[test]
fn a_fill_leaves_out_totals_and_warns_of_text_among_numbers() {
    let mut book = Workbook::new();
    book.fill("A1", &read("Item,Price\na,1\nb,n/a\nc,2\nTotal,3\n")).unwrap();
    assert_eq!(book.sheet("Sheet1").unwrap().rows(), 4);
    assert_eq!(
        texts(book.take_warnings()),
        [
            "row 3: \"n/a\" is text, among numbers or dates",
            "row 5: it holds totals, and is left out"
        ]
    );
}

#[test]
fn as_a_workbook_every_field_keeps_its_cell() {
    let mut options = Options::default();
    options.formulas = true;
    let text = "\r\nTitle\r\n\r\n\"a\r\nb\",2\r\n,=B4*2";
    let mut book = Workbook::from_bytes_with(text.into(), &options).unwrap();
    let rows = json!([[null, null], ["Title", null], [null, null], ["a\r\nb", 2], [null, 4]]);
    assert_eq!(json(book.sheet("Sheet1").unwrap()), rows);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn what_is_written_is_read_back(
        rows in prop::collection::vec(("[-=+@' \t]{0,3}x[a-z,;|\"\n é]{0,6}", prop::num::f64::NORMAL, -999..999), 1..8),
        delimiter in prop::sample::select(&b",\t"[..]),
    ) {
        let rows: Vec<_> = (rows.into_iter())
            .map(|(text, number, whole)| [text.into(), number.into(), Value::from(f64::from(whole) / 8.0)])
            .collect();
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, delimiter);
        for row in [["a", "b", "c"].map(Value::from)].iter().chain(&rows) {
            row.iter().try_for_each(|value| writer.output(&Output::Value(value.clone())))?;
            writer.end_row()?;
        }
        prop_assert_eq!(read(bytes), Frame::from_rows(rows).with_header(["a", "b", "c"]));
    }
}

fn in_locale(locale: Locale) -> Options {
    let mut options = Options::default();
    options.locale = Some(locale);
    options
}

#[test]
fn a_locale_settles_only_what_the_file_leaves_open() {
    for (tag, text, expected) in [
        ("de-DE", "1.234", Output::Value(1234.0.into())),
        ("de-DE", "1.25", Output::Value(1.25.into())),
        ("de-DE", "WAHR", Output::Value(true.into())),
        ("en-US", "1,234", Output::Value(1234.0.into())),
        ("en-IN", "₹ 17,34,464", Output::Value(1_734_464.0.into())),
        ("pt-BR", "-R$ 1.200,50", Output::Value((-1200.5).into())),
        ("en-GB", "03/04/2027", Input::from(date(2027, 4, 3)).to_output()),
        ("en-GB", "04/30/2027", Input::from(date(2027, 4, 30)).to_output()),
        ("de-DE", "3. März 2027", Input::from(date(2027, 3, 3)).to_output()),
        ("ja-JP", "2027年4月3日", Input::from(date(2027, 4, 3)).to_output()),
        ("ja-JP", "27/04/03", Input::from(date(2027, 4, 3)).to_output()),
    ] {
        let read = field_with(text, &in_locale(tag.parse().unwrap()));
        assert_eq!(read.to_output(), expected, "{text} in {tag}");
    }
}

#[test]
fn every_locale_reads_back_what_it_writes() {
    let day = date(2027, 4, 3);
    let row: [Input; 5] = [
        1.234.into(),
        (-2e-9).into(),
        true.into(),
        day.into(),
        day.at(9, 30, 1, 500_000_000).into(),
    ];
    for locale in Locale::all() {
        let mut layout = Layout::default();
        layout.locale = locale;
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, layout.separator()).with_layout(&layout);
        ["a", "b", "c", "d", "e"].iter().for_each(|name| writer.text(name).unwrap());
        writer.end_row().unwrap();
        row.iter().for_each(|input| writer.output(&input.to_output()).unwrap());
        writer.end_row().unwrap();
        let expected = Frame::from_rows([row.clone()]).with_header(["a", "b", "c", "d", "e"]);
        assert_eq!(read_with(bytes, &in_locale(locale)).unwrap(), expected, "{locale}");
    }
}
