//! Traces of cells.

use cellwise_base::{Area, Cell, Value};
use cellwise_engine::trace::{ErrorSource, Trace, Tracer};
use cellwise_engine::{Book, Operand};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

fn evaluated(trace: &Trace) -> Vec<String> {
    let spelling = trace.spelling();
    let parts = (1..trace.parts().len()).filter(|&part| trace.outcome(part).is_some());
    parts.map(|part| spelling.of(part).to_owned()).collect()
}

/// The cell or the text from which `C1` has its error.
fn source(cells: &str, formula: &str) -> String {
    let book = calculate(&format!("{cells}\nC1: {formula}"));
    let value = |cell: Cell| book.cells(cell.sheet).get(cell.row, cell.col);
    let error = value(cell("C1")).ok().unwrap_err();
    let holder_in = |area: Area| area.cells().find(|&cell| *value(cell) == Value::Error(error));
    let trace = book.trace(cell("C1")).unwrap();
    match trace.source_of(error, &holder_in) {
        ErrorSource::Cell(cell) => format!("cell {cell}"),
        ErrorSource::Part(part) => trace.spelling().of(part).into(),
    }
}

#[test]
fn an_error_is_followed_through_what_really_ran() {
    let cells = "A1: =1/0\nA2: 0\nB1: =A1\nBroken = Sheet1!$B$1*2";
    assert_eq!(source(cells, "=IFERROR(A1,5)/A2"), "IFERROR(A1,5)/A2");
    assert_eq!(source(cells, "=IF(A2=0,7/A2,A1)"), "7/A2");
    assert_eq!(source(cells, "=IF(A2=1,A1,B1)"), "cell B1");
    assert_eq!(source(cells, "=_xlfn.LET(_xlpm.x,A1,_xlpm.y,3/A2,1+_xlpm.y)"), "3/A2");
    assert_eq!(source(cells, "=1+Broken"), "cell B1");
    assert_eq!(source(cells, "#=SUM(MAP(A1:A2,LAMBDA(x,x)))"), "cell A1");
}

#[test]
fn each_row_of_a_block_has_its_own_trace() {
    let book = calculate("A1:A200: =ROW()\nB1:B2: =IF(A1=1,SUMPRODUCT(A$1:A$200*2),-A1)+ROW()");
    let mut tracer = Tracer::new(&book);
    for place in ["B1", "B2", "B1"] {
        let shared = tracer.trace(cell(place));
        let alone = book.trace(cell(place));
        assert_eq!(evaluated(&shared.unwrap()), evaluated(&alone.unwrap()));
    }
    let second = evaluated(&tracer.trace(cell("B2")).unwrap());
    assert_eq!(second[1..], ["A2=1", "A2", "1", "-A2", "A2", "ROW()"]);
}

fn formula() -> impl Strategy<Value = String> {
    let leaves = ["A1", "A2", "A1:A3", "A$1:A$200", "0.1", "0.3", "{1,2}", "RAND()", "ROW()", "B9"];
    let shapes = [
        "@1+@2-0.1",
        "(@1>@2)",
        "@1&@2",
        "-@1",
        "SUM(@1,@2)",
        "SUMPRODUCT(@1*@2)",
        "IF(@1,@2,)",
        "IFERROR(1/@1,@2)",
        "INDEX(A1:A3,@1)",
        "LET(x,@1,x*@2)",
        "LAMBDA(x,x+@2)(@1)",
        "SUBTOTAL(9,OFFSET(A1,@1,0))",
    ];
    select(leaves.to_vec()).prop_map(String::from).prop_recursive(3, 12, 2, move |inner| {
        (select(shapes.to_vec()), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace("@1", &a).replace("@2", &b))
    })
}

fn first_value(book: &Book, result: &Operand) -> Value {
    match result {
        Operand::Value(value) => value.clone(),
        Operand::Array(array) => array.get(0, 0).clone(),
        other => book.grid(other.areas()[0]).get(0, 0).clone(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn a_trace_gives_the_value_that_was_calculated(formula in formula()) {
        let book = calculate(&format!("A1:A200: =MOD(ROW(),3)\nD1:D3: ={formula}\nF1: #={formula}"));
        let mut tracer = Tracer::new(&book);
        for place in ["D1", "D2", "D3", "F1"] {
            let trace = tracer.trace(cell(place)).unwrap();
            let traced = first_value(&book, &trace.outcome(0).unwrap().result).or_zero();
            prop_assert_eq!(&traced, book.grid(area(place)).get(0, 0), "{}", place);
        }
    }
}
