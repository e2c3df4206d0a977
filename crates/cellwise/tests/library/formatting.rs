//! Formats, and what else a sheet can hold. Each is read back from the saved file.

use cellwise::edits::{Format, Image};
use cellwise::{Edit, ErrorKind, SaveOptions, Value, Workbook};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{book, enter, options, texts};

/// The start of a GIF that is 4 by 2 pixels.
const PICTURE: &[u8] = b"GIF89a\x04\x00\x02\x00\x00\x00\x00;";

fn apply(book: &mut Workbook, edits: Json) -> cellwise::Result<()> {
    book.apply(&Edit::parse_list(&edits.to_string())?)
}

fn built(edits: Json) -> Workbook {
    let mut book = Workbook::new();
    apply(&mut book, edits).unwrap();
    book
}

fn reopened(book: &mut Workbook) -> Workbook {
    Workbook::from_bytes(book.to_bytes().unwrap()).unwrap()
}

fn saved(book: &mut Workbook, list: &str) -> Json {
    let book = reopened(book);
    json!(book.contents(book.sheets()[0]).unwrap())[list].take()
}

/// The text of each part whose name has `name` in it.
fn parts(xlsx: &[u8], name: &str) -> String {
    use std::io::Read;
    let archive = rawzip::ZipArchive::from_slice(xlsx).unwrap();
    let mut all = Vec::new();
    for entry in archive.entries().map(Result::unwrap) {
        if String::from_utf8_lossy(entry.file_path().as_ref()).contains(name) {
            let data = archive.get_entry(entry.wayfinder()).unwrap().data();
            flate2::read::DeflateDecoder::new(data).read_to_end(&mut all).unwrap();
        }
    }
    String::from_utf8_lossy(&all).into()
}

fn sales() -> Json {
    let data = json!([["Year", "North", "South"], [2026, 10, 20], [2027, 30, 40]]);
    json!({"op": "set_rows", "ref": "A1", "data": data})
}

#[test]
fn a_format_changes_only_what_it_names() {
    let mut book = Workbook::new();
    book.format("B2", Format::new().number("0.0%").font("Arial").border("double red")).unwrap();
    book.format("A1:B2", Format::new().bold(true).fill("accent4+80%").rotate(-45_i16)).unwrap();
    let style = reopened(&mut book).style("B2").unwrap();
    assert_eq!(
        (&*style.number, &*style.font, style.bold, style.rotate),
        ("0.0%", "Arial", true, -45)
    );
    assert_eq!(style.border.as_deref(), Some("double #FF0000"));
    assert_eq!(style.fill.as_deref(), Some("#FFF2CC"));
    assert_eq!(book.style("A1").unwrap().number, "General");
}

#[test]
fn equal_styles_are_stored_once_and_empty_cells_of_a_column_not_at_all() {
    let mut book = book("A1: 1\nB1: 2");
    book.format("A:A", Format::new().bold(true)).unwrap();
    let mut book = reopened(&mut book);
    let styles = parts(&book.to_bytes().unwrap(), "styles");
    book.format("B1", Format::new().bold(true)).unwrap();
    let xlsx = book.to_bytes().unwrap();
    assert_eq!(parts(&xlsx, "styles"), styles);
    assert_eq!(parts(&xlsx, "").matches("<c ").count(), 2);
    assert!(["A1", "A999999", "B1"].iter().all(|cell| book.style(cell).unwrap().bold));
}

#[test]
fn a_typed_date_keeps_the_rest_of_a_new_style() {
    let mut book = built(json!([{"op": "format", "ref": "A1", "italic": true}]));
    enter(&mut book, "A1", "2027-01-31");
    let style = reopened(&mut book).style("A1").unwrap();
    assert!(style.italic && style.number.contains('y'));
}

#[test]
fn a_named_style_can_be_made_and_used() {
    let mut book = built(json!([
        {"op": "format", "ref": "A1", "color": "blue"},
        {"op": "add_style", "name": "Input", "ref": "A1"},
    ]));
    let mut book = reopened(&mut book);
    book.format("C3", Format::new().style("input")).unwrap();
    let style = book.style("C3").unwrap();
    assert_eq!((&*style.style, style.color.as_deref()), ("Input", Some("#0000FF")));
}

#[test]
fn each_feature_reads_back_as_the_edit_that_added_it() {
    let features = [
        (
            "conditional_formats",
            "add_conditional_format",
            json!({"formula": "=A1<0", "color": "#9C0006"}),
        ),
        (
            "conditional_formats",
            "add_conditional_format",
            json!({"operator": "=", "value": "=\"x", "bold": true}),
        ),
        (
            "conditional_formats",
            "add_conditional_format",
            json!({"contains": "<&>", "number": "0.0"}),
        ),
        (
            "conditional_formats",
            "add_conditional_format",
            json!({"when": "last_week", "fill": "#00FF00"}),
        ),
        ("conditional_formats", "add_conditional_format", json!({"scale": ["#FFFFFF", "#000000"]})),
        ("conditional_formats", "add_conditional_format", json!({"bar": "#638EC6", "max": 9.0})),
        (
            "conditional_formats",
            "add_conditional_format",
            json!({"icons": "3_stars", "thresholds": [1.0, 2.0]}),
        ),
        ("validations", "add_validation", json!({"options": ["a\"b", "c"], "prompt": "Pick\none"})),
        (
            "validations",
            "add_validation",
            json!({"kind": "whole", "operator": "between", "min": 1.0, "max": {"formula": "=$D$1"}}),
        ),
        (
            "hyperlinks",
            "set_hyperlink",
            json!({"url": "https://example.com/?a=1&b#c", "tooltip": "Go"}),
        ),
        (
            "tables",
            "add_table",
            json!({"name": "T", "style": "TableStyleLight9", "totals": {"Column2": "max"}}),
        ),
    ];
    for (list, op, mut expected) in features {
        expected["ref"] = "A1:B3".into();
        let mut edit = expected.clone();
        edit["op"] = op.into();
        assert_eq!(saved(&mut built(json!([edit])), list), json!([expected]));
    }
}

#[test]
fn a_rule_that_loses_its_first_cells_means_the_same_in_the_rest() {
    let mut book = built(json!([
        {"op": "add_conditional_format", "ref": "A1:A9", "formula": "=A1>B$1", "bold": true},
        {"op": "add_validation", "ref": "A1:A9", "formula": "=A1>0"},
        {"op": "remove_conditional_format", "ref": "A1:A2"},
        {"op": "add_validation", "ref": "A1", "options": ["x"]},
    ]));
    assert_eq!(
        saved(&mut book, "conditional_formats"),
        json!([{"ref": "A3:A9", "formula": "=A3>B$1", "bold": true}])
    );
    assert_eq!(saved(&mut book, "validations")[0], json!({"ref": "A2:A9", "formula": "=A2>0"}));
    book.set("A1", "y").unwrap();
    assert_eq!(texts(book.take_warnings()).len(), 1);
}

#[test]
fn what_is_removed_leaves_no_part_behind() {
    let mut book = built(json!([
        sales(),
        {"op": "set_note", "ref": "A1", "text": "secret"},
        {"op": "set_hyperlink", "ref": "A2", "url": "https://example.com/secret"},
        {"op": "add_chart", "ref": "E1", "data": "A1:C3", "title": "secret"},
    ]));
    book.add_image("E20", Image::new().bytes(PICTURE).width(8.0)).unwrap();
    let mut book = reopened(&mut book);
    assert!(parts(&book.to_bytes().unwrap(), "drawing").contains(r#"cx="76200" cy="38100""#));
    let removals = ["set_note", "set_hyperlink", "remove_chart", "remove_image"];
    apply(&mut book, removals.map(|op| json!({"op": op, "ref": "Sheet1"})).into()).unwrap();
    let all = parts(&book.to_bytes().unwrap(), "");
    assert!(!["secret", "GIF89a", "<drawing", "vmlDrawing"].iter().any(|gone| all.contains(gone)));
}

#[test]
fn hidden_rows_merges_names_and_the_order_of_tabs_reach_formulas() {
    let mut book = book("A1: 1\nA2: 2\nA3: =SUBTOTAL(109,A1:A2)\nB1: =Rate");
    enter(&mut book, "C1", "=SEQUENCE(3)");
    book.calculate().unwrap();
    book.hide("2:2").unwrap();
    book.define("Rate", "A2").unwrap();
    assert_eq!([book.get("A3").unwrap(), book.get("B1").unwrap()], [1.0.into(), 2.0.into()]);
    assert_eq!(book.merge("C2:D2").unwrap_err().kind(), ErrorKind::Reference);
    let own = book.sheets()[0].to_owned();
    book.set_default_sheet(&own).unwrap();
    enter(&mut book, "D9", "=SHEET()");
    book.define(&format!("{own}!Local"), "A1").unwrap();
    book.add_sheet("First").unwrap();
    book.move_sheet("First", 1).unwrap();
    assert_eq!(book.get("D9").unwrap(), Value::Number(2.0));
    assert_eq!(reopened(&mut book).get(&format!("{own}!Local")).unwrap(), Value::Number(1.0));
}

#[test]
fn merging_never_loses_a_value() {
    let error = book("A1: 1\nB2: 2").merge("A1:B2").unwrap_err();
    assert_eq!(
        error.to_string(),
        "A1:B2: only its top-left cell would be kept; clear the others first"
    );
}

#[test]
fn formulas_outlive_their_table() {
    let mut book = built(json!([
        sales(),
        {"op": "add_table", "name": "Sales", "ref": "A1:C3", "totals": {"North": "sum"}},
        {"op": "set", "ref": "E2:E3", "formula": "=Sales[@South]/SUM(Sales[South])"},
    ]));
    assert!(parts(&book.to_bytes().unwrap(), "tables/").contains(r#"totalsRowFunction="sum""#));
    book.remove_table("Sales").unwrap();
    let mut book = reopened(&mut book);
    assert_eq!(book.formula("E3").unwrap().unwrap(), "=Sheet1!$C3/SUM(Sheet1!$C$2:$C$3)");
    assert_eq!(book.get("B4").unwrap(), Value::Number(40.0));
}

#[test]
fn a_chart_carries_the_values_that_its_cells_have_on_saving() {
    let mut book = built(json!([sales(), {"op": "add_chart", "ref": "E1", "data": "A1:C3"}]));
    book.set("C3", 77).unwrap();
    book.format("B2:C3", Format::new().number("0.0")).unwrap();
    let chart = parts(&book.to_bytes().unwrap(), "charts/");
    assert!(
        ["<c:v>77<", "<c:v>South<", "<c:v>2027<", r#"formatCode="0.0""#]
            .iter()
            .all(|it| chart.contains(it))
    );
    assert_eq!(
        saved(&mut book, "charts")[0]["series"],
        json!(["Sheet1!$B$2:$B$3", "Sheet1!$C$2:$C$3"])
    );
}

#[test]
fn a_changed_chart_keeps_the_rest() {
    let series = json!([{"values": "B2:B3", "color": "#123456"}]);
    let mut book =
        built(json!([sales(), {"op": "add_chart", "ref": "E1", "series": series, "title": "Old"}]));
    let mut book = reopened(&mut book);
    let series = json!([{"values": "C2:C3"}, {"values": "A2:A3", "name": "More"}]);
    apply(&mut book, json!([{"op": "set_chart", "ref": "E1", "title": "<New>", "series": series}]))
        .unwrap();
    assert!(parts(&book.to_bytes().unwrap(), "charts/").contains("123456"));
    let chart = &saved(&mut book, "charts")[0];
    assert_eq!(chart["title"], "<New>");
    assert_eq!(chart["series"], json!(["Sheet1!$C$2:$C$3", "Sheet1!$A$2:$A$3"]));
}

#[test]
fn an_error_names_the_edit_and_the_key_and_nothing_has_changed() {
    let mut book = Workbook::new();
    let before = book.to_bytes().unwrap();
    for (edit, message) in [
        (json!({"op": "formt"}), r#"there is no op "formt"; did you mean "format"?"#),
        (json!({"op": "merge"}), r#"merge: it needs the key "ref""#),
        (
            json!({"op": "format", "ref": "A1", "bold": 1}),
            r#"format: bold: invalid type: integer "1", expected a boolean"#,
        ),
        (
            json!({"op": "format", "ref": "A1", "fill": "#12"}),
            r##"A1: fill: there is no colour "#12"; write one as #RRGGBB"##,
        ),
        (
            json!({"op": "define", "name": "A1", "formula": "=1"}),
            "A1: a name cannot look like a cell or a value",
        ),
        (
            json!({"op": "add_chart", "ref": "A1", "data": "B1:B3", "kind": "pie", "stacked": true}),
            "A1: stacked: it does not go with this kind of chart",
        ),
    ] {
        let first = json!({"op": "set_note", "ref": "A1", "text": "kept?"});
        assert_eq!(
            apply(&mut book, json!([first, edit])).unwrap_err().to_string(),
            format!("edit 2: {message}")
        );
        assert_eq!(book.to_bytes().unwrap(), before);
    }
}

#[test]
fn a_sheet_saved_alone_has_its_values_and_nothing_of_the_others() {
    let mut book = built(json!([
        {"op": "add_sheet", "name": "Pay"},
        {"op": "set_rows", "ref": "Pay!A1", "data": [["secret one", 91234], ["shown", 5]]},
        {"op": "define", "name": "secret_name", "formula": "Pay!B1:B2"},
        {"op": "define", "name": "secret_constant", "formula": "=7"},
        {"op": "define", "name": "Rate", "formula": "=2"},
        {"op": "set_note", "ref": "Pay!A1", "text": "secret note"},
        {"op": "set", "ref": "Sheet1!A1", "formula": "=SUM(secret_name)"},
        {"op": "set", "ref": "Sheet1!A2", "formula": "=A1*Rate"},
        {"op": "set", "ref": "Sheet1!A3", "formula": "=INDIRECT(\"P\"&\"ay!B2\")"},
        {"op": "set", "ref": "Sheet1!B1", "formula": "=Pay!A2:B2"},
        {"op": "add_chart", "ref": "Sheet1!E1", "series": [{"values": "Pay!B2", "name_from": "Pay!A2"}]},
        {"op": "add_validation", "ref": "Sheet1!D1", "source": "Pay!A1:A2"},
        {"op": "set_hyperlink", "ref": "Sheet1!D2", "url": "#Pay", "text": "More"},
    ]));
    let mut book = reopened(&mut book);
    let mut xlsx = Vec::new();
    book.write(&mut xlsx, &options(|it: &mut SaveOptions| it.sheet = Some("Sheet1".into())))
        .unwrap();
    let all = parts(&xlsx, "");
    assert!(!["secret", "91234", "Pay", "#REF!"].iter().any(|gone| all.contains(gone)), "{all}");
    assert!(parts(&xlsx, "charts/").contains("<c:tx><c:v>shown</c:v></c:tx>"));
    assert_eq!(
        texts(book.take_warnings()),
        ["Sheet1: a validation that reads another sheet is left out"]
    );
    let mut alone = Workbook::from_bytes(xlsx).unwrap();
    assert_eq!(alone.formula("A2").unwrap().as_deref(), Some("=A1*Rate"));
    assert_eq!(
        ["A2", "A3", "C1"].map(|cell| alone.get(cell).unwrap()),
        [182_478.0, 5.0, 5.0].map(Value::from)
    );
    assert_eq!(book.sheets(), ["Sheet1", "Pay"]);
}

#[test]
fn what_was_not_computed_stays_so_in_a_sheet_saved_alone() {
    let mut book = built(json!([
        {"op": "add_sheet", "name": "Other"},
        {"op": "set", "ref": "Other!A1", "formula": "=MyMacro(1)"},
        {"op": "set", "ref": "Sheet1!A1", "formula": "=Other!A1"},
    ]));
    let mut xlsx = Vec::new();
    book.allow_not_computed(true);
    book.write(&mut xlsx, &options(|it: &mut SaveOptions| it.sheet = Some("Sheet1".into())))
        .unwrap();
    assert_eq!(
        Workbook::from_bytes(xlsx).unwrap().get("A1").unwrap_err().kind(),
        ErrorKind::NotComputed
    );
}

#[test]
fn a_saved_value_that_cannot_be_computed_stays_in_a_sheet_saved_alone_while_it_holds() {
    let mut book = crate::support::open(crate::fixture::Fixture {
        cells: "A1: =Other!A1 -> 7\nA2: =A1*2 -> 14\nA3: =Fee(Other!B1) -> 9\nB1: 1",
        sheets: &[("Other", "A1: =Fee(1) -> 7\nB1: 3")],
        ..Default::default()
    });
    book.allow_not_computed(true);
    book.set("Other!B1", 4.0).unwrap();
    let mut xlsx = Vec::new();
    book.write(&mut xlsx, &options(|it: &mut SaveOptions| it.sheet = Some("Model".into())))
        .unwrap();
    let mut alone = Workbook::from_bytes(xlsx).unwrap();
    assert_eq!(alone.get("A2").unwrap_err().kind(), ErrorKind::NotComputed);
    alone.allow_not_computed(true);
    assert_eq!(
        texts(["A1", "A2", "A3"].map(|cell| alone.get(cell).unwrap())),
        ["7", "14", "#NAME?"]
    );
}

#[test]
fn formats_are_compared_on_request_where_their_cells_have_gone() {
    let mut old = built(
        json!([sales(), {"op": "format", "ref": "A1:C1", "bold": true}, {"op": "set_note", "ref": "A3", "text": "x"}]),
    );
    let mut new = old.clone();
    new.insert_rows("Sheet1", 1, 1).unwrap();
    apply(
        &mut new,
        json!([
            {"op": "format", "ref": "B2:C4", "fill": "red"},
            {"op": "format", "ref": "F:G", "italic": true},
            {"op": "set_note", "ref": "A4", "text": "y"},
        ]),
    )
    .unwrap();
    assert_eq!(old.diff(&mut new).unwrap().changes.len(), 1);
    let formats = options(|it: &mut cellwise::diff::Options| it.formats = true);
    let diff = cellwise::diff::between(Some(&mut old), Some(&mut new), &formats).unwrap();
    let changes = json!(diff)["changes"].as_array().unwrap()[1..].to_vec();
    let found: Vec<_> =
        changes.iter().map(|it| json!([it["range"], it["old"], it["new"]])).collect();
    let expected = [
        json!(["F:G", "italic false", "italic true"]),
        json!(["B2:C4", "fill none", "fill #FF0000"]),
        json!(["A4", "x", "y"]),
    ];
    assert_eq!(found, expected);
}

fn any_edit() -> impl Strategy<Value = Json> {
    (0..16_usize, 0..4_u8, 1..6_u32, 0..3_u32).prop_map(|(kind, col, row, more)| {
        let letter = |col: u8| char::from(b'A' + col);
        let cell = format!("{}{row}", letter(col));
        let range = format!("{cell}:{}{}", letter(col + 1), row + more);
        let lines = [format!("{row}:{}", row + more), format!("{0}:{0}", letter(col))];
        let lines = &lines[more as usize % 2];
        let mut all = json!([
            {"op": "format", "ref": range, "bold": more == 0, "outline": true},
            {"op": "format", "ref": lines, "size": 8 + row},
            {"op": "group", "ref": lines, "collapsed": more == 0},
            {"op": "merge", "ref": range},
            {"op": "freeze", "ref": cell},
            {"op": "add_table", "ref": range},
            {"op": "add_conditional_format", "ref": range, "bar": "red"},
            {"op": "remove_conditional_format", "ref": cell},
            {"op": "add_validation", "ref": range, "formula": "=A1>0"},
            {"op": "remove_validation", "ref": cell},
            {"op": "set_note", "ref": cell, "text": (more > 0).then_some(&range)},
            {"op": "set_hyperlink", "ref": range, "url": (more > 0).then_some("https://example.com")},
            {"op": "add_chart", "ref": cell, "data": range},
            {"op": "page_setup", "sheet": "Sheet1", "print_area": range, "row_breaks": [row + 1]},
            {"op": "insert_rows", "sheet": "Sheet1", "at": row},
            {"op": "delete_columns", "sheet": "Sheet1", "at": col + 1},
        ]);
        all[kind].take()
    })
}

/// The style of some cells, and the cells that each kind of rule or link covers.
fn appearance(book: &mut Workbook) -> (Vec<Json>, Json) {
    let cells = (1..9).flat_map(|row| ["A", "B", "C", "D", "Z"].map(|col| format!("{col}{row}")));
    let styles = cells.map(|cell| json!(book.style(&cell).unwrap())).collect();
    let mut contents = json!(book.contents("Sheet1").unwrap());
    // A file gives a width to each column that it lists, and the rest may be cut up in other ways.
    contents["widths"].take();
    for list in ["validations", "hyperlinks"] {
        let references =
            contents[list].as_array().unwrap().iter().map(|it| it["ref"].as_str().unwrap());
        let areas = references
            .flat_map(|it| it.split(','))
            .filter_map(|it| cellwise_base::Area::parse(Default::default(), it));
        let mut covered: Vec<_> = areas.flat_map(|area| area.cells()).collect();
        covered.sort();
        contents[list] = json!(texts(covered));
    }
    contents["notes"].as_array_mut().unwrap().sort_by_key(Json::to_string);
    (styles, contents)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]
    #[test]
    fn saving_after_each_edit_changes_nothing(edits in prop::collection::vec(any_edit(), 1..10)) {
        let mut kept = Workbook::new();
        let mut saved = Workbook::new();
        for edit in edits {
            let [one, other] = [&mut kept, &mut saved].map(|book| apply(book, json!([edit])).is_ok());
            prop_assert_eq!(one, other);
            saved = reopened(&mut saved);
        }
        prop_assert_eq!(appearance(&mut kept), appearance(&mut saved));
    }
}
