//! `Workbook::info`.

use cellwise::LabelledRange;
use serde_json::json;

use crate::fixture::Fixture;
use crate::support::*;

fn lines(items: &[LabelledRange]) -> Vec<String> {
    let line = |item: &LabelledRange| {
        format!(
            "{} [{}] {}",
            item.range.cells(),
            item.label.as_deref().unwrap_or_default(),
            item.text
        )
    };
    items.iter().map(line).collect()
}

#[test]
fn labelled_rows_are_separate_items_that_fold_across() {
    let mut book = book(
        "A1: Price\nB1: EUR\nC1: 5
         A2: Volume\nC2: 10\nD2: 20
         A3: Read by nothing\nC3: 7
         A4: Sales\nC4: =C1*C2\nD4: =C1*D2",
    );
    let info = book.info().unwrap();
    assert_eq!(lines(&info.inputs), ["C1 [Price, EUR] 5", "C2:D2 [Volume] 10"]);
    assert_eq!(lines(&info.outputs), ["C4:D4 [Sales] 50"]);
}

#[test]
fn columns_of_data_are_named_by_their_headings() {
    let mut book = book("A1: Age\nB1: Rate\nC1: Both");
    enter(&mut book, "A2:B200", "3");
    enter(&mut book, "C2:C200", "=A2*B2");
    enter(&mut book, "E1", "=SEQUENCE(2)");
    let info = book.info().unwrap();
    assert_eq!(lines(&info.inputs), ["A2:A200 [Age] 3", "B2:B200 [Rate] 3"]);
    assert_eq!(lines(&info.outputs)[1], "C2:C200 [Both] 9");
    assert_eq!(info.outputs[0].range.cells(), "E1:E2");
}

#[test]
fn what_a_formula_works_out_for_itself_is_an_input_too() {
    let info = book("A1: 4\nB2: =INDIRECT(\"A\"&1)").info().unwrap();
    assert_eq!(lines(&info.inputs), ["A1 [] 4"]);
}

#[test]
fn only_names_that_can_be_used_are_listed() {
    let names = &[
        ("Rate", "Model!$A$1"),
        ("Vat", "0.2"),
        ("Broken", "Model!#REF!"),
        ("Elsewhere", "[1]Model!$A$1"),
        ("Orphan", "Missing"),
        ("_xlnm.Print_Area", "Model!$A$1:$B$1"),
    ];
    let cells = "A1: 3\nB1: =SUM(Rate)+Macro()";
    let link = Some(("My%20rates.xlsx", 1.0));
    let info = json(open(Fixture { cells, names, link, ..Fixture::default() }).info().unwrap());
    let expected = json!([
        {"name": "Rate", "refers_to": "Model!$A$1", "value": 3},
        {"name": "Vat", "refers_to": "0.2", "value": 0.2},
    ]);
    assert_eq!(info["names"], expected);
    assert_eq!(info["inputs"][0]["name"], "Rate");
    assert_eq!(info["links"], json!(["My rates.xlsx"]));
    assert_eq!(
        info["functions"],
        json!([{"name": "MACRO", "cells": 1}, {"name": "SUM", "cells": 1}])
    );
    assert_eq!(info["not_computed"][0]["cells"], json!(["Model!B1"]));
    assert_eq!(
        info["sheets"],
        json!([{"name": "Model", "rows": 1, "columns": 2, "formulas": 1, "hidden": false}])
    );
}

#[test]
fn a_column_of_a_table_is_one_input_under_its_header() {
    let sales = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/sales.xlsx");
    let mut book = cellwise::Workbook::open(sales).unwrap();
    let orders = book.address("Orders").unwrap();
    let beside = orders.resized(1, 1).unwrap().offset(0, 20).unwrap();
    book.set(&beside, cellwise::Input::formula("=COUNTA(Orders)")).unwrap();
    let info = book.info().unwrap();
    let inputs = info.inputs.iter().filter(|input| input.range.sheet() == orders.sheet());
    let inputs: Vec<_> = inputs.collect();
    assert!(inputs.len() > 1);
    for input in inputs {
        assert_eq!(input.range.shape(), (orders.shape().0, 1));
        assert!(info.tables[0].columns.contains(input.label.as_ref().unwrap()));
    }
}
