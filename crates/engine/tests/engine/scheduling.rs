//! The order of calculation: chains, cycles and data tables.

use std::sync::Arc;

use cellwise_engine::model::{Formula, FormulaKind};
use cellwise_engine::{Cause, Mark, Watch};

use crate::support::*;

#[test]
fn chains_may_be_deep_and_run_either_way() {
    let mut book = calculate("A1:A49999: =A2+1\nB2:B50000: =C1+1\nC2:C50000: =B2");
    assert_eq!(show(&mut book, "A1"), "49999");
    assert_eq!(show(&mut book, "C50000"), "49999");
}

#[test]
fn a_loop_through_an_untaken_branch_is_not_a_cycle() {
    let mut book = calculate("A1: 7\nB1: =IF(A1>0,A1,C1)\nC1: =B1*2");
    assert_eq!(show(&mut book, "B1:C1"), "7,14");
    assert!(book.marks().is_empty());
}

#[test]
fn asking_for_a_cell_leaves_the_rest_stale() {
    let mut book = open("A1: =1+1\nA2: =A1*2\nA3: =5");
    assert_eq!(show(&mut book, "A2"), "4");
    assert_eq!(spell(book.grid(area("A1:A3"))), "2;4;");
}

#[test]
fn a_data_table_runs_the_model_for_each_input() {
    let cells = "A1: {2;3}\nA3: =A1*A2\nC1: =A3+1\nD1: {10,20}\nC2: {1;2}";
    let mut book = calculate_both(open_with(cells, |model| {
        let row_input = Some(cell("A1"));
        let col_input = Some(cell("A2"));
        let kind = FormulaKind::DataTable { rows: 2, cols: 2, row_input, col_input };
        put_formula(model, area("D2"), &Formula::new("", cell("D2"), kind));
    }));
    assert_eq!(show(&mut book, "C1:E3"), "7,10,20;1,11,21;2,21,41");
    edit(&mut book, "A3", "=A1+A2").unwrap();
    assert_eq!(show(&mut book, "D2:E3"), "12,22;13,23");
}

#[test]
fn a_margin_of_a_data_table_is_read_with_the_last_input_in_place() {
    let cells = "A1: 1\nB2: =A1*100\nA3: =A1\nA4:A6: =A3+1";
    let mut book = calculate_both(open_with(cells, |model| {
        let col_input = Some(cell("A1"));
        let kind = FormulaKind::DataTable { rows: 4, cols: 1, row_input: None, col_input };
        put_formula(model, area("B3"), &Formula::new("", cell("B3"), kind));
    }));
    assert_eq!(show(&mut book, "B3:B6"), "100;200;400;700");
}

#[test]
fn an_argument_that_is_only_an_address_closes_no_cycle() {
    let uses = [
        "ROW(B2)",
        "COLUMN(B2)",
        "ROWS(B:B)",
        "COLUMNS(2:2)",
        "AREAS(B2)",
        "ISREF(B2)",
        "ISFORMULA(B2)",
        "FORMULATEXT(B2)",
        "SHEET(B2)",
        "SHEETS(B2)",
        "OFFSET(B2,-1,0)",
        "INDEX(B:B,1)",
        "TAKE(B:B,1)",
        "XLOOKUP(1,A1:A2,B1:B2)",
        "VLOOKUP(1,A1:B2,2,0)",
        "ROW(CHOOSE(1,B2))",
        "LET(own,B2,ROW(own))",
    ];
    let facts = ["address", "col", "color", "filename", "format", "parentheses", "protect", "row"];
    let facts = facts.map(|fact| format!("CELL(\"{fact}\",B2)"));
    for used in uses.into_iter().chain(facts.iter().map(String::as_str)) {
        for formula in [used.into(), format!("Fee({used})"), format!("IF(Fee(),{used})")] {
            let book = calculate(&format!("A1: {{1,5}}\nB2: ={formula}\nC2: =B2"));
            let is_cycle = |(_, mark): &(_, &Mark)| *mark.cause == Cause::Cycle;
            assert!(!book.marks().iter().any(is_cycle), "{formula}");
        }
    }
}

#[test]
fn a_stopped_calculation_can_be_resumed() {
    let mut book = open("A2:A5000: =A1+1");
    book.set_watch(Watch::new(Arc::new(|| true)));
    book.calculate();
    assert!(book.take_stopped() && !book.is_current());
    book.set_watch(Watch::default());
    assert_eq!(show(&mut book, "A5000"), "4999");
}

#[test]
fn a_conditional_total_reads_only_the_rows_that_match() {
    let cells = r#"A1: {"x",1;"y",2;"x",4}
                   B4: =SUMIFS(B:B,A:A,"x")
                   B5: =SUMIF(A:A,"y",B:B)
                   C1: =SUMIF(A:A,"x",C:C)"#;
    assert_eq!(show(&mut calculate(cells), "B4:B5"), "5;2");
    assert_eq!(show(&mut calculate(cells), "C1"), "#REF!");
}

#[test]
fn a_long_cycle_through_a_range_is_found_whole() {
    let book = calculate("A1:A300: =1/SUM(B:B)\nB1:B300: =A1\nC1: =SUM(A:A)\nD1: =1");
    let own = book.marks().into_iter().filter(|(_, mark)| !mark.inherited).count();
    assert_eq!((own, book.marks().len()), (600, 601));
}

#[test]
fn many_formulas_are_calculated_while_they_are_bound() {
    let steps = (2..=1500).map(|row| format!("A{row}: =A{}+{row}\n", row - 1));
    let mut book = calculate(&format!("A1: 1\n{}", steps.collect::<String>()));
    assert_eq!(show(&mut book, "A1500"), (1500 * 1501 / 2).to_string());
}
