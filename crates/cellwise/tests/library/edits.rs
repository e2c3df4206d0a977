//! Edits, and that edits, what-if runs and a fresh calculation all agree.

use cellwise::{Frame, Input, SweepOptions, Value, Workbook};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::*;

#[test]
fn a_typed_value_is_read_as_excel_reads_it() {
    let mut book = Workbook::new();
    for (row, typed) in (1..).zip(["5%", "1e3", "2027-01-31", "true", "=A2*2", "'007", "#N/A"]) {
        enter(&mut book, &format!("A{row}"), typed);
    }
    let expected =
        json!([[0.05], [1000], ["2027-01-31"], [true], [2000], ["007"], [{"error": "#N/A"}]]);
    assert_eq!(json(book.range("A1:A7").unwrap()), expected);
}

#[test]
fn text_stays_text_unless_it_is_typed() {
    let mut book = Workbook::new();
    book.set("A1", "=1+1").unwrap();
    let mut reopened = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    assert_eq!(reopened.get("A1").unwrap(), "=1+1".into());
    assert_eq!(reopened.formula("A1").unwrap(), None);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut book = book("A1: 1\nB1: =A1*2");
    let rows = Frame::from_rows([[Input::from(5), Input::formula("=SUM(")]]);
    assert!(book.set_rows("A1", &rows).is_err());
    assert!(book.set("B1", Input::formula("=Nowhere!A1")).is_err());
    assert_eq!(json(book.range("A1:B1").unwrap()), json!([[1, 2]]));
}

#[test]
fn a_new_sheet_is_saved_and_can_be_read_by_formulas() {
    let mut book = book("A1: 1");
    book.add_sheet("My inputs").unwrap();
    enter(&mut book, "My inputs!B2", "20");
    enter(&mut book, "Model!B1", "=A1+'My inputs'!B2");
    let mut reopened = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    assert_eq!(reopened.get("Model!B1").unwrap(), Value::Number(21.0));
}

/// Formulas read only columns to their left, so that there are no cycles. `A` and `B` hold numbers.
const MODEL: &str = "A1: 1\nA2: 2\nA3: 3\nA4: 4\nB1: 10\nB2: 20\nB4: x
    C1: =A1+B1\nC2: =A2+B2\nC3: =A3+B3\nC4: =A4/A1\nD1: =SUM(C1:C3)\nD2: =-C2*D1\nE1: =D1-D2\nE2: =E1^2";
const EVERYTHING: &str = "A1:F12";

fn constant() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => (-3..9).prop_map(|whole: i32| whole.to_string()),
        3 => (1..99).prop_map(|tenths| (f64::from(tenths) / 10.0).to_string()),
        2 => select(&["a", "'7", "TRUE", "#N/A", "1e308"][..]).prop_map(str::to_owned),
    ]
}

/// A formula for a column. Only the last spills, so that no two spills compete.
fn formula(own: u32) -> impl Strategy<Value = String> {
    let shapes = &[
        "=@1+$A$1*2",
        "=-@2",
        "=+@1-@2-0.1",
        "=@3",
        "=@1/@2",
        "=(@1+1)^2",
        "=@1&@2",
        "=SUM(@1:@4)",
        "=SUM(@:@)+RAND()",
        "=IF(@1>2,@2,@3)",
        "=IFERROR(XLOOKUP(2,@1:@4,$B$1:$B$4),0)",
        "=SUM(OFFSET(@1,1,0,2))",
        "=SEQUENCE(MOD(INT(N($A$1)),3)+1)",
        "=@1:@2*2",
    ];
    let shapes = &shapes[..shapes.len() - if own == 5 { 0 } else { 2 }];
    (select(shapes), 0..own)
        .prop_map(|(shape, read)| shape.replace('@', &cellwise::column_name(read)))
}

fn edit() -> impl Strategy<Value = (String, String)> {
    (0..6_u32, 1..6_u32, 0..3_u32).prop_flat_map(|(col, row, more)| {
        let letters = cellwise::column_name(col);
        // A spilling formula goes in one cell.
        let place = format!("{letters}{row}:{letters}{}", if col == 5 { row } else { row + more });
        let formula = if col < 2 { constant().boxed() } else { formula(col).boxed() };
        (Just(place), prop_oneof![2 => constant(), 1 => Just(String::new()), 3 => formula])
    })
}

fn everything(book: &mut Workbook) -> serde_json::Value {
    json(book.range(EVERYTHING).unwrap())
}

fn reopened(book: &mut Workbook) -> Workbook {
    let mut reopened = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    reopened.set_seed(1);
    reopened
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn edits_equal_a_fresh_calculation_also_after_saving(
        steps in vec((edit(), 0..5_u8, edit()), 1..10),
    ) {
        let mut live = book(MODEL);
        let mut fresh = book(MODEL);
        for ((place, typed), then, (looked_at, _)) in &steps {
            enter(&mut live, place, typed);
            enter(&mut fresh, place, typed);
            match then {
                0 => _ = live.calculate().unwrap(),
                1 => _ = live.range(looked_at).unwrap(),
                2 => live = reopened(&mut live),
                _ => {}
            }
        }
        let expected = everything(&mut fresh);
        prop_assert_eq!(&everything(&mut live), &expected);
        prop_assert_eq!(&everything(&mut reopened(&mut live)), &expected);
    }

    #[test]
    fn runs_and_scenarios_equal_edits(
        edits in vec(edit(), 0..8),
        inputs in proptest::sample::subsequence(&["A1", "A2", "B2", "C2", "D1"], 1..4),
        rows in vec(vec(prop_oneof![6 => constant(), 1 => Just(String::new())], 3), 1..5),
        get in select(&["E1:F6", "E2", "D1:D3", "C1:E1"][..]),
    ) {
        let mut model = book(MODEL);
        for (place, typed) in edits.iter().filter(|(_, typed)| !typed.contains("RAND")) {
            enter(&mut model, place, typed);
        }
        let typed = |row: &Vec<String>| row[..inputs.len()].iter().map(|text| Input::typed(text)).collect::<Vec<_>>();
        let cases = Frame::from_rows(rows.iter().map(typed)).with_header(inputs.clone());
        let mut forced = SweepOptions::default();
forced.force = true;
        let outcomes = model.scenarios(&cases, &[get], &forced).unwrap();
        for (row, outcome) in rows.iter().zip(outcomes.rows()) {
            let given: Vec<_> = inputs.iter().zip(row).filter(|(_, text)| !text.is_empty()).collect();
            let mut edited = model.clone();
            given.iter().for_each(|(place, text)| enter(&mut edited, place, text));
            let run = model.run(given.iter().map(|(place, text)| (place, Input::typed(text))), &[get]).unwrap();
            prop_assert_eq!(json(&run.answers[0]), json(edited.range(get).unwrap()));
            prop_assert_eq!(outcome, run.answers[0].rows.concat());
        }
    }
}

#[test]
fn what_excel_would_not_take_is_refused() {
    let mut book = cellwise::Workbook::new();
    let text = |length| format!("=\"{}\"", "a".repeat(length));
    let sum = |length: usize| format!("=1{}", "+1".repeat(length / 2));
    let calls = |depth| format!("={}1{}", "N(".repeat(depth), ")".repeat(depth));
    for (fits, too_much) in [(text(255), text(256)), (sum(8191), sum(8193)), (calls(65), calls(66))]
    {
        book.set("A1", Input::formula(&fits)).unwrap();
        let error = book.set("A1", Input::formula(&too_much)).unwrap_err();
        assert!(error.to_string().contains("at most"), "{error}");
    }
}

#[test]
fn a_call_that_excel_would_not_let_anyone_type_is_refused() {
    let mut book = cellwise::Workbook::new();
    for (refused, reason, taken) in [
        ("=1+SUM()", "SUM has too few", "=1+SUM(,)"),
        ("=MAP(B1)", "MAP has too few", "=MAP(B1,LAMBDA(x,x))"),
        ("=DSUM({1;2},1,C1:C2)", "argument 1 of DSUM", "=DSUM(B1:B2,1,C1:C2)"),
        (r#"=FORMULATEXT("B1")"#, "argument 1 of FORMULATEXT", "=FORMULATEXT(B1)"),
        ("=AGGREGATE(9,0,B1,C1,2)", "argument 5 of AGGREGATE", "=AGGREGATE(14,0,B1:B2*2,2)"),
        ("=ROW(1)", "argument 1 of ROW", "=ROW(INDEX(B:B,1))"),
        ("=SUMIF(MONTH(B:B),1,C:C)", "argument 1 of SUMIF", "=SUMIF(B:B,MONTH(9),C:C)"),
        ("=SUMIFS(B:B,C:C,1,D:D*2,4)", "argument 4 of SUMIFS", "=SUMIFS(B:B,C:C,1,D:D,2*2)"),
    ] {
        book.set("A1", Input::formula(taken)).unwrap();
        let error = book.set("A1", Input::formula(refused)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
