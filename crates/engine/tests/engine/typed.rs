//! Formulas as they are typed, and as Excel needs them stored.

use cellwise_engine::Book;
use cellwise_model::{Formula, FormulaKind, Link, Table};

use crate::support::*;

fn book(cells: &str) -> Book {
    open_with(cells, |model| {
        let columns = vec!["Qty".into(), "Sum".into()];
        let name = "Stock".into();
        let area = area("A1:B3");
        model.tables.push(Table { name, area, has_header: true, has_totals: false, columns });
        model.links.push(Link { target: "rates.xlsx".into(), names: Vec::new() });
    })
}

#[test]
fn what_excel_could_not_load_is_refused() {
    let book = book("");
    for formula in [
        "=SUMIF(TRANSPOSE(A1:A2),1)",
        "=COUNTIF(FILTER(A1:A2,A1:A2),1)",
        "=ROW(+A1)",
        "=SUM((1+2):A3)",
        "=SUM((A1,ABS(A2)))",
        "=A1 ABS(A2)",
        "=[2]Data!A1",
        "=[other.xlsx]!Rate",
        "=SUM()",
    ] {
        assert!(book.check_grammar(formula).is_err(), "{formula}");
    }
    for formula in [
        "=SUMIF(INDEX(A:B,0,1),1,)",
        "=COUNTIF(IF(A1,A:A,B:B),1)",
        "=SUM(A1:XLOOKUP(1,A:A,B:B),#REF!:A1)",
        "=[1]Data!A1+[rates.xlsx]!Rate+[0]!Own",
    ] {
        assert_eq!(book.check_grammar(formula), Ok(()), "{formula}");
    }
}

#[test]
fn only_what_a_library_misspelled_is_repaired() {
    let book = book("");
    let repaired = |text| book.repaired(&Formula::new(text, cell("B2"), FormulaKind::Plain));
    for (written, needed) in [
        ("SUM(Stock)", "SUM(Stock[])"),
        ("[@Qty]*2", "Stock[[#This Row],[Qty]]*2"),
        ("XLOOKUP(1,C:C,D:D)", "_xlfn.XLOOKUP(1,C:C,D:D)"),
        ("_xlfn.SORT(C1#)", "_xlfn._xlws.SORT(_xlfn.ANCHORARRAY(C1))"),
        ("_xlfn.LET(x,1,x)", "_xlfn.LET(_xlpm.x,1,_xlpm.x)"),
        ("_xlfn.BYROW(C1:D2,SUM)", "_xlfn.BYROW(C1:D2,_xleta.SUM)"),
    ] {
        assert_eq!(repaired(written).as_deref(), Some(needed));
        assert_eq!(repaired(needed), None);
    }
    assert_eq!(repaired("=sum(a1)+Fee(1)"), None);
}

#[test]
fn formulatext_is_as_short_as_the_formula_bar() {
    let mut book = book("B2: =Stock[[#This Row],[Qty]]+ROWS(Stock[])\nD1: =FORMULATEXT(B2)");
    assert_eq!(show(&mut book, "D1"), r#""=[@Qty]+ROWS(Stock)""#);
}
