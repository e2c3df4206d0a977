//! `Workbook::run`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use cellwise::{Array, Error, Input, Value, Workbook};
use serde_json::json;

use crate::fixture::Fixture;
use crate::support::*;

const NO_INPUTS: [(&str, f64); 0] = [];

fn run(book: &Workbook, inputs: &[(&str, f64)], get: &str) -> String {
    book.run(inputs.iter().copied(), &[get]).unwrap().answers[0].first().to_string()
}

#[test]
fn a_run_leaves_nothing_behind() {
    let mut book = book("A1: 1\nA2: 2\nB1: =A1+A2\nC1: =B1*10");
    let before = book.to_bytes().unwrap();
    assert_eq!(run(&book, &[("A1", 5.0)], "C1"), "70");
    assert_eq!(run(&book, &[("B1", 4.0)], "C1"), "40");
    assert_eq!(run(&book, &[("A2", 0.0)], "C1"), "10");
    assert_eq!(run(&book, &[], "C1"), "30");
    assert_eq!(book.to_bytes().unwrap(), before);
}

#[test]
fn a_run_sees_the_edits_and_the_seed_since_the_last() {
    let mut book = book("A1: 1\nA2: 2\nB1: =A1+A2\nC1: =RAND()");
    assert_eq!(run(&book, &[("A1", 5.0)], "B1"), "7");
    enter(&mut book, "A2", "10");
    assert_eq!(run(&book, &[("A1", 5.0)], "B1"), "15");
    enter(&mut book, "B1", "=A1*A2");
    assert_eq!(run(&book, &[("A1", 5.0)], "B1"), "50");
    book.insert_rows("Model", 1, 1).unwrap();
    assert_eq!(run(&book, &[("A2", 6.0)], "B2"), "60");
    book.set_seed(2);
    assert_eq!(run(&book, &[], "C2"), book.range("C2").unwrap().output(0, 0).to_string());
}

#[test]
fn many_threads_share_one_calculation() {
    let mut book = book("A1: 1\nB1: =SLOW()\nC1: =A1*B1");
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let slow = move |_: &[Array]| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(Array::new(1, vec![Value::Number(3.0)]))
    };
    book.register("SLOW", slow).unwrap();
    std::thread::scope(|scope| {
        for input in (0..8).map(f64::from) {
            let book = &book;
            scope.spawn(move || {
                assert_eq!(run(book, &[("A1", input)], "C1"), (3.0 * input).to_string())
            });
        }
    });
    assert_eq!(calls.load(Ordering::Relaxed), 1);
}

#[test]
fn results_are_keyed_as_they_were_asked_for() {
    let names = &[("Age", "Model!$A$1"), ("Twice", "Model!$A$1*2")];
    let mut book = open(Fixture { cells: "A1: 1", names, ..Fixture::default() });
    enter(&mut book, "B1", "=SEQUENCE(A1)");
    enter(&mut book, "C1", "2027-01-31");
    let run = book.run([("age", 2)], &["Twice", "B1#", "c1", "=Age+0.5"]).unwrap();
    assert_eq!(
        json(run),
        json!({"Twice": 4, "B1#": [[1], [2]], "c1": "2027-01-31", "=Age+0.5": 2.5})
    );
}

#[test]
fn an_input_may_be_a_formula_or_a_range() {
    let book = book("A1: 1\nA2: 2\nA3: 3\nB1: =SUM(A1:A3)");
    let inputs = [("A1:A2", Input::from(5)), ("A3", Input::formula("=A1*10"))];
    assert_eq!(json(book.run(inputs, &["B1"]).unwrap()), json!({"B1": 60}));
    assert_eq!(run(&book, &[], "B1"), "6");
}

#[test]
fn an_overruled_formula_stays_overruled_when_a_spill_that_it_reads_grows() {
    let mut book = book("A1: 1\nC1: =SUM(B2:B9)\nD1: =C1+SUM(B1:B9)");
    enter(&mut book, "B1", "=SEQUENCE(A1)");
    assert_eq!(run(&book, &[("A1", 3.0), ("C1", 100.0)], "D1"), "106");
    assert_eq!(run(&book, &[("A1", 3.0)], "D1"), "11");
}

#[test]
fn an_iterated_cycle_does_not_remember_the_last_run() {
    let settings = r#"<calcPr iterate="1" iterateCount="3" iterateDelta="0"/>"#;
    let book = open(Fixture { cells: "A1: 0\nB1: =B1+A1", settings, ..Fixture::default() });
    assert_eq!([1.0, 1.0, 2.0].map(|step| run(&book, &[("A1", step)], "B1")), ["3", "3", "6"]);
}

#[test]
fn inputs_in_a_spill_or_set_twice_are_refused() {
    let mut book = book("C1: =A2");
    enter(&mut book, "A1", "=SEQUENCE(3)");
    let refusal =
        |inputs: &[(&str, i32)]| book.run(inputs.iter().copied(), &["C1"]).unwrap_err().to_string();
    assert_eq!(
        refusal(&[("A2", 1)]),
        "A2: it is part of the spill, array formula or data table in A1:A3"
    );
    assert_eq!(refusal(&[("B1:B2", 1), ("B2", 2)]), "B2: B1:B2 sets it too");
}

#[test]
fn a_result_that_is_not_computed_is_an_error_unless_allowed() {
    let mut book = book("A1: 1\nB1: =Macro(A1) -> 7");
    assert!(matches!(book.run(NO_INPUTS, &["B1"]), Err(Error::NotComputed { .. })));
    book.allow_not_computed(true);
    assert_eq!([2.0, 1.0].map(|input| run(&book, &[("A1", input)], "B1")), ["#NAME?", "7"]);
    assert!(book.run(NO_INPUTS, &["B1"]).unwrap().answers[0].not_computed.is_some());
}

#[test]
fn a_stopped_run_can_be_tried_again() {
    let mut book = book("A1: 1");
    let stop = Arc::new(AtomicBool::new(true));
    enter(&mut book, "A2:A2000", "=A1+RAND()*0+1");
    enter(&mut book, "B1", "=REDUCE(A2000,SEQUENCE(20000),LAMBDA(a,b,a+1))");
    let asked = Arc::clone(&stop);
    book.stop_when(move || asked.load(Ordering::Relaxed));
    assert!(matches!(book.run(NO_INPUTS, &["B1"]), Err(Error::Stopped)));
    stop.store(false, Ordering::Relaxed);
    assert_eq!(run(&book, &[("A1", 2.0)], "B1"), "22001");
}

#[test]
fn a_range_shows_nothing_of_the_cells_around_it() {
    let mut book = book("A1: 1\nB1: =A1*2 -> 2");
    book.set("A1", 5).unwrap();
    assert!(book.range("A1").unwrap().value(0, 1).is_blank());
}
