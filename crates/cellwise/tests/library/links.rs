//! Linked workbooks that are read afresh.

use cellwise::{Frame, Value, Workbook};

use crate::fixture::Fixture;
use crate::support::open;

fn linking(cells: &str) -> Workbook {
    open(Fixture { cells, link: Some(("rates.xlsx", 1.0)), ..Fixture::default() })
}

fn rates() -> Workbook {
    let sheets = &[("New", "A1: 30\nB1: 400")];
    let names = &[("Top", "New!$B$1")];
    open(Fixture { cells: "A1: 2\nA2: 999", sheets, names, ..Fixture::default() })
}

#[test]
fn sheets_and_names_that_the_cache_lacks_are_read_and_saved() {
    let mut book = linking("A1: =[1]Model!A1+[1]New!A1+[1]!Top");
    assert!(book.get("A1").is_err());
    book.link("rates.xlsx", &mut rates()).unwrap();
    assert_eq!(book.get("A1").unwrap(), Value::Number(432.0));
    let mut saved = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    assert_eq!(saved.get("A1").unwrap(), Value::Number(432.0));
}

#[test]
fn a_name_that_the_source_lacks_is_refused() {
    let error = linking("A1: =[1]!Tip").link("1", &mut rates()).unwrap_err();
    assert_eq!(error.to_string(), "there is no named range \"tip\"; did you mean \"Top\"?");
}

#[test]
fn cells_that_no_formula_reads_stay_out_of_the_saved_cache() {
    let mut book = linking("A1: =[1]Model!A1");
    book.link("1", &mut rates()).unwrap();
    let mut saved = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    assert_eq!(saved.eval("SUM([1]Model!A1:A2)").unwrap().value(0, 0), &Value::Number(2.0));
}

#[test]
fn a_file_that_only_a_formula_names_can_be_linked_and_outlasts_moving_rows() {
    let mut book =
        open(Fixture { cells: "A1: 1\nA2: 2\nA3: ='[rates.xlsx]New'!A1", ..Fixture::default() });
    book.link("rates.xlsx", &mut rates()).unwrap();
    book.fill("A1:A2", &Frame::from_rows([[1], [2], [3]])).unwrap();
    assert_eq!(book.get("A4").unwrap(), Value::Number(30.0));
}

#[test]
fn a_cached_text_keeps_the_space_around_it() {
    let link = Some(("prices.xlsx", 1.0));
    let mut model = open(Fixture { cells: "A1: =[1]Model!A1", link, ..Fixture::default() });
    let mut prices = open(Fixture::default());
    prices.set("A1", " a").unwrap();
    model.link("prices.xlsx", &mut prices).unwrap();
    let bytes = model.to_bytes().unwrap();
    let cache = cellwise_xlsx::Zip::open(&bytes).unwrap().read("xl/link.xml").unwrap();
    assert!(String::from_utf8(cache).unwrap().contains(r#"<v xml:space="preserve"> a</v>"#));
}
