//! Comparing workbooks.

use cellwise::diff::{self, Diff, Kind, Options};
use cellwise::{Workbook, column_name};
use proptest::prelude::*;
use serde_json::json;

use crate::fixture::Fixture;
use crate::support::{book, enter, json, open};

/// A list with filled formulas and a total, which a name and another sheet read.
fn sales() -> Workbook {
    open(Fixture {
        cells: "A1: Item\nB1: Units\nC1: Cost
                A2: Nails\nB2: 5\nC2: =B2*Rate
                A3: Bolts\nB3: 7\nC3: =B3*Rate
                A4: Hooks\nB4: 9\nC4: =B4*Rate
                A5: Total\nC5: =SUM(C2:C4)",
        sheets: &[(
            "Plan",
            "A1: Rate\nB1: 2\nA2: Budget\nB2: =Model!C5+1\nA3: Units\nB3: =SUM(Units)",
        )],
        names: &[("Rate", "Plan!$B$1"), ("Units", "Model!$B$2:$B$4")],
        ..Fixture::default()
    })
}

fn edited(mut old: Workbook, edit: impl FnOnce(&mut Workbook)) -> Diff {
    let mut new = old.clone();
    edit(&mut new);
    old.diff(&mut new).unwrap()
}

fn places(changes: &[diff::Change]) -> Vec<(Kind, &str)> {
    changes.iter().map(|change| (change.kind, change.range.as_deref().unwrap_or(""))).collect()
}

#[test]
fn a_hidden_row_is_a_change_where_a_subtotal_reads_it() {
    let cells = "A1: 1\nA2: 2\nA3: 3\nA4: 4\nA5: =SUBTOTAL(109,A1:A3)\nA6: 6";
    let hiding = |hidden_rows| open(Fixture { cells, hidden_rows, ..Fixture::default() });
    let diff = hiding(&[1]).diff(&mut hiding(&[2, 3, 6])).unwrap();
    assert_eq!(places(&diff.changes), [(Kind::Setting, "2:3"), (Kind::Setting, "1:1")]);
    assert_eq!(places(&diff.results), [(Kind::Result, "A5")]);
    assert!(diff.to_string().contains("rows 2:3"), "{diff}");
    assert!(hiding(&[]).diff(&mut hiding(&[4])).unwrap().is_empty());
}

#[test]
fn a_movement_is_divided_among_its_changes() {
    let attributed = |edit: &dyn Fn(&mut Workbook)| {
        let mut new = sales();
        edit(&mut new);
        let mut options = Options::default();
        options.attribute = Some("Plan!B2".into());
        let diff = diff::between(Some(&mut sales()), Some(&mut new), &options).unwrap();
        let attribution = diff.attribution.unwrap();
        let shares = attribution.shares.into_iter().map(|share| (share.place, share.effect));
        (json(shares.collect::<Vec<_>>()), attribution.rest)
    };
    let edits = |new: &mut Workbook| {
        enter(new, "Model!B3", "8");
        enter(new, "Plan!B1", "3");
        enter(new, "Plan!B2", "=Model!C5+10");
        enter(new, "Plan!D9", "5");
    };
    assert_eq!(
        attributed(&edits),
        (json!([["Model!B3", 2.0], ["Plan!B1", 22.0], ["Plan!B2", 9.0]]), 0.0)
    );
    let with_a_new_row = |new: &mut Workbook| {
        new.insert_rows("Model", 3, 1).unwrap();
        enter(new, "Model!C3", "100");
        enter(new, "Plan!B1", "3");
    };
    assert_eq!(attributed(&with_a_new_row), (json!([["Plan!B1", 21.0]]), 100.0));
}

#[test]
fn an_input_is_told_apart_from_the_results_that_it_moves() {
    let diff = edited(sales(), |new| enter(new, "Model!B3", "8"));
    let entry = |kind, sheet, cell, old, new, label| json!({"kind": kind, "sheet": sheet, "cell": cell, "old": old, "new": new, "label": label});
    let results = [
        entry("result", "Model", "C3", 14, 16, "Bolts"),
        entry("result", "Model", "C5", 42, 44, "Total"),
        entry("result", "Plan", "B2", 43, 45, "Budget"),
        entry("result", "Plan", "B3", 21, 22, "Units"),
    ];
    assert_eq!(
        json(&diff),
        json!({"changes": [entry("input", "Model", "B3", 7, 8, "Bolts")], "results": results})
    );
    assert!(
        diff.to_string()
            .starts_with("1 change\n  Model\n    B3  Bolts  7 → 8\n\n4 results moved\n")
    );
}

#[test]
fn a_formula_filled_down_is_one_change_and_a_constant_over_one_is_another() {
    let diff = edited(sales(), |new| enter(new, "Model!C2:C4", "=B2*Rate+1"));
    let change = json!({"kind": "formula", "sheet": "Model", "cell": "C2", "range": "C2:C4", "old": "=B2*Rate", "new": "=B2*Rate+1", "label": "Cost"});
    assert_eq!(json(diff)["changes"], json!([change]));
    let diff = json(edited(sales(), |new| enter(new, "Model!C3", "14")));
    assert_eq!(
        (&diff["changes"][0]["old"], &diff["changes"][0]["new"], &diff["results"]),
        (&json!("=B3*Rate"), &json!(14), &json!([]))
    );
}

#[test]
fn spaces_case_and_a_sheets_own_name_are_no_change() {
    let diff =
        book("A1: 1\nA2: =SUM(A1,0.50)").diff(&mut book("A1: 1\nA2: =sum( Model!A1, .5)")).unwrap();
    assert!(diff.is_empty(), "{diff}");
}

#[test]
fn several_insertions_and_deletions_are_one_change_each() {
    let diff = edited(sales(), |new| {
        new.delete_rows("Model", 4, 1).unwrap();
        new.insert_rows("Model", 2, 2).unwrap();
        new.insert_columns("Model", 2, 1).unwrap();
        new.insert_rows("Plan", 1, 1).unwrap();
    });
    let expected = [
        (Kind::RowsInserted, "2:3"),
        (Kind::RowsDeleted, "4:4"),
        (Kind::ColumnsInserted, "B:B"),
        (Kind::RowsInserted, "1:1"),
    ];
    assert_eq!(places(&diff.changes), expected);
    assert_eq!(
        places(&diff.results),
        [(Kind::Result, "D6"), (Kind::Result, "B3"), (Kind::Result, "B4")]
    );
}

#[test]
fn an_edited_row_beside_a_new_one_keeps_its_counterpart() {
    let diff = edited(sales(), |new| {
        new.insert_rows("Model", 3, 1).unwrap();
        [("A3", "Pins"), ("B3", "1"), ("C3", "=B3*Rate"), ("B4", "8")]
            .iter()
            .for_each(|(cell, typed)| enter(new, &format!("Model!{cell}"), typed));
    });
    assert_eq!(places(&diff.changes), [(Kind::RowsInserted, "3:3"), (Kind::Input, "B4")]);
}

#[test]
fn a_formula_filled_through_a_new_last_row_is_part_of_the_insertion() {
    let mut old = book("A1: 1\nB1: =A1\nA2: 2\nB2: =B1+A2\nA3: =SUM(A1:A2)\nB3: =B2");
    let mut new =
        book("A1: 1\nB1: =A1\nA2: 2\nB2: =B1+A2\nA3: 5\nB3: =B2+A3\nA4: =SUM(A1:A3)\nB4: =B3");
    assert_eq!(places(&old.diff(&mut new).unwrap().changes), [(Kind::RowsInserted, "3:3")]);
    assert_eq!(places(&new.diff(&mut old).unwrap().changes), [(Kind::RowsDeleted, "3:3")]);
}

#[test]
fn references_that_a_library_did_not_shift_are_changes() {
    let mut old = book("A1: Units\nA2: 5\nB2: =A2*2\nA3: 6\nB3: =A3*2");
    let diff = old.diff(&mut book("A1: Units\nA3: 5\nB3: =A2*2\nA4: 6\nB4: =A3*2")).unwrap();
    assert_eq!(places(&diff.changes), [(Kind::RowsInserted, "2:2"), (Kind::Formula, "B3:B4")]);
    assert!(diff.to_string().contains("did not follow"));
}

#[test]
fn values_among_repeats_and_below_the_last_row_are_inputs() {
    let mut old = book("A1: 1\nA2: 2\nA3: 2\nA4: 2\nA5: 3\nA6: 3");
    let diff = old.diff(&mut book("A1: 2\nA2: 2\nA3: 2\nA4: 3\nA5: 3\nA6: 3\nA9: 4")).unwrap();
    assert_eq!(
        places(&diff.changes),
        [(Kind::Input, "A1"), (Kind::Input, "A4"), (Kind::Input, "A9")]
    );
}

#[test]
fn a_renamed_sheet_is_one_change() {
    let diff = edited(sales(), |new| {
        new.rename_sheet("Model", "Q1 sales").unwrap();
        new.add_sheet("Notes").unwrap();
    });
    let renamed =
        json!({"kind": "sheet-renamed", "sheet": "Q1 sales", "old": "Model", "new": "Q1 sales"});
    assert_eq!(json(&diff)["changes"][0], renamed);
    assert_eq!(
        (places(&diff.changes), diff.results.len()),
        (vec![(Kind::SheetRenamed, ""), (Kind::SheetAdded, "")], 0)
    );
}

#[test]
fn names_are_added_removed_and_redefined() {
    let named = |names| open(Fixture { cells: "A1: 1\nA2: 2", names, ..Fixture::default() });
    let diff = named(&[("Gone", "1"), ("Rate", "Model!$A$1")])
        .diff(&mut named(&[("New", "2"), ("rate", "Model!$A$2")]));
    let entry = |name, old: Option<&str>, new: Option<&str>| json!({"kind": "name", "sheet": null, "name": name, "old": old, "new": new});
    let expected = [
        entry("Gone", Some("=1"), None),
        entry("New", None, Some("=2")),
        entry("rate", Some("=Model!$A$1"), Some("=Model!$A$2")),
    ];
    assert_eq!(json(diff.unwrap())["changes"], json!(expected));
}

#[test]
fn both_sides_have_one_seed_and_clock() {
    let mut old = book("A1: =RAND()+NOW()");
    let mut new = book("A1: =RAND()+NOW()");
    new.set_seed(2);
    let own = new.get("A1").unwrap();
    assert!(old.diff(&mut new).unwrap().is_empty());
    assert_eq!(new.get("A1").unwrap(), own);
}

#[test]
fn a_spill_that_grows_is_a_result() {
    let mut old = book("A1: 2");
    enter(&mut old, "B1", "=SEQUENCE(A1)");
    let diff = edited(old, |new| enter(new, "A1", "3"));
    assert_eq!(
        (places(&diff.changes), places(&diff.results)),
        (vec![(Kind::Input, "A1")], vec![(Kind::Result, "B3")])
    );
}

#[test]
fn the_tolerance_is_for_results_and_only_keeps_what_they_depend_on() {
    let mut old = book("A1: 100\nB1: =A1*2\nA3: 5\nB3: =A3*2");
    let mut new = book("A1: 100.001\nB1: =A1*2\nA3: 6\nB3: =A3*2");
    let mut compare = |options| diff::between(Some(&mut old), Some(&mut new), &options).unwrap();
    let rough = compare(crate::support::options(|options: &mut Options| options.tolerance = 1e-3));
    assert_eq!((rough.changes.len(), places(&rough.results)), (2, vec![(Kind::Result, "B3")]));
    let only =
        compare(crate::support::options(|options: &mut Options| options.only = vec!["B1".into()]));
    assert_eq!(
        (places(&only.changes), places(&only.results)),
        (vec![(Kind::Input, "A1")], vec![(Kind::Result, "B1")])
    );
}

/// Rows drawn from a few patterns, so that many repeat, above a total. A name and another sheet
/// point at some of them.
fn any_workbook() -> impl Strategy<Value = (String, [u32; 3])> {
    let patterns = prop::sample::select(vec![
        ["", "", ""],
        ["1", "2", "=A{row}*B{row}"],
        ["3", "2", "=A{row}*B{row}"],
        ["x", "", "=C{above}+1"],
        ["1", "=SUM(A$1:A{row})", "=Other!A1"],
        ["", "=$A$2", ""],
    ]);
    let cells = prop::collection::vec(patterns, 1..14).prop_map(|rows| {
        let mut lines = vec![
            "A1: Heading".to_owned(),
            format!("D{}: =SUM(A2:A{})", rows.len() + 2, rows.len() + 1),
        ];
        for (row, pattern) in (2..).zip(rows) {
            for (col, text) in (0..).zip(pattern).filter(|(_, text)| !text.is_empty()) {
                let text = text
                    .replace("{row}", &row.to_string())
                    .replace("{above}", &(row - 1).to_string());
                lines.push(format!("{}{row}: {text}", column_name(col)));
            }
        }
        lines.join("\n")
    });
    (cells, [1..20_u32, 1..20, 1..20])
}

fn build((cells, [a, b, c]): &(String, [u32; 3])) -> Workbook {
    let other = format!(
        "A1: 7\nA2: =Model!B{a}\nA3: =SUM(Model!A1:B30)+SUM(Model!A:A)\nA4: =SUM(Some)+Model!$A$30"
    );
    let some = format!("Model!$A${b}:$B${}", b + c);
    open(Fixture {
        cells,
        sheets: &[("Other", &other)],
        names: &[("Some", &some)],
        ..Fixture::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn a_workbook_never_differs_from_itself(recipe in any_workbook()) {
        let diff = build(&recipe).diff(&mut build(&recipe)).unwrap();
        prop_assert!(diff.is_empty(), "{diff}");
    }

    #[test]
    fn inserted_rows_are_exactly_one_change(recipe in any_workbook(), at in 1..25_u32, count in 1..4_u32) {
        let diff = edited(build(&recipe), |new| new.insert_rows("Model", at, count).unwrap());
        let kinds: Vec<_> = diff.changes.iter().map(|change| change.kind).collect();
        prop_assert_eq!((kinds, diff.results.len()), (vec![Kind::RowsInserted], 0), "{}", diff);
    }

    #[test]
    fn an_inserted_column_is_exactly_one_change(recipe in any_workbook(), at in 1..5_u32) {
        let diff = edited(build(&recipe), |new| new.insert_columns("Model", at, 1).unwrap());
        let kinds: Vec<_> = diff.changes.iter().map(|change| change.kind).collect();
        prop_assert_eq!(kinds, [Kind::ColumnsInserted], "{}", diff);
    }
}
