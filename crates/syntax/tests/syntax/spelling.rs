use cellwise_syntax::{
    Vocabulary, quote_sheet, to_display, to_formula_bar, to_stored, to_stored_in,
};

pub fn stored(typed: &str) -> String {
    let prefix_of = |name: &str| match name {
        "LET" | "LAMBDA" | "BYROW" => Some("_xlfn."),
        "SORT" => Some("_xlfn._xlws."),
        "SUM" | "RATE" | "INDEX" => Some(""),
        _ => None,
    };
    to_stored(typed, prefix_of).unwrap()
}

#[test]
fn spellings_convert_both_ways() {
    for (shown, file) in [
        ("SORT( A1# )", "_xlfn._xlws.SORT( _xlfn.ANCHORARRAY(A1) )"),
        ("@'a b'!A:A*2", "_xlfn.SINGLE('a b'!A:A)*2"),
        ("SUM(Data!A1.:.B9)", "SUM(_xlfn._TRO_ALL(Data!A1:B9))"),
        ("LET(x,x,f,x,f(x))+x", "_xlfn.LET(_xlpm.x,x,_xlpm.f,_xlpm.x,_xlpm.f(_xlpm.x))+x"),
        ("LAMBDA(a,[b],a+b)", "_xlfn.LAMBDA(_xlpm.a,_xlop.b,_xlpm.a+_xlpm.b)"),
        ("BYROW(Rate,SUM)", "_xlfn.BYROW(Rate,_xleta.SUM)"),
        ("T[@Net]+T[@[a b]]", "T[[#This Row],[Net]]+T[[#This Row],[a b]]"),
        ("T[@[a]:['#]] T[@]", "T[[#This Row],[a]:['#]] T[#This Row]"),
        ("T[@[a'@b]]", "T[[#This Row],[a@b]]"),
        ("LET(sum,1,SUM(sum))", "_xlfn.LET(_xlpm.sum,1,SUM(_xlpm.sum))"),
        ("_xll.Rate(1)", "_xll.Rate(1)"),
    ] {
        assert_eq!(stored(shown), file);
        assert_eq!(to_display(file), shown);
    }
}

#[test]
fn a_spelling_that_is_half_stored_is_completed() {
    assert_eq!(stored("_xlfn.SORT(ANCHORARRAY(A1))"), stored("SORT(A1#)"));
    assert_eq!(stored("_xlfn.LET(x,1,x)"), stored("LET(x,1,x)"));
}

#[test]
fn tables_and_links_are_spelled_as_the_workbook_knows_them() {
    let vocabulary = Vocabulary {
        prefix_of: &|_| None,
        is_table: &|name| name == "T",
        is_name: &|_| false,
        own_table: Some("T"),
        link_number: &|name| (name == "b.xlsx").then_some(2),
    };
    let stored = |typed| to_stored_in(typed, &vocabulary).unwrap();
    let shown = "[@a]+f(T,[a],T[#All],U[a])";
    let file = "T[[#This Row],[a]]+f(T[],T[a],T[#All],U[a])";
    assert_eq!(stored(shown), file);
    assert_eq!(to_formula_bar(file, Some("T")), shown);
    assert_eq!(stored("'[b.xlsx]a b'!a1+[b.xlsx]!n+T['@a]"), "'[2]a b'!A1+[2]!n+T[[@a]]");
}

#[test]
fn storing_gives_capitals_to_what_excel_owns() {
    assert_eq!(
        stored(r#"=sum(data!a1:b2,true,{false,"a"},#n/a,myName,myMacro(1),t[#all])"#),
        r#"SUM(data!A1:B2,TRUE,{FALSE,"a"},#N/A,myName,myMacro(1),t[#All])"#
    );
}

#[test]
fn a_sheet_is_quoted_if_it_could_be_read_as_something_else() {
    for name in ["a b", "2027", "Q1", "RC", "r", "R2D2", "true", "a-b", ""] {
        assert_eq!(quote_sheet(name), format!("'{name}'"));
    }
    for name in ["Sheet1", "Résumé", "a.b", "_x", "Rates", "Jan"] {
        assert_eq!(quote_sheet(name), name);
    }
}

#[test]
fn brackets_around_what_is_no_name_are_no_optional_parameter() {
    let stored = cellwise_syntax::to_stored("LAMBDA([(y],1)", |_| None);
    assert_eq!(stored.as_deref(), Ok("LAMBDA([(y],1)"));
}

#[test]
fn a_name_that_ends_in_a_dot_stays_apart_from_a_colon() {
    assert_eq!(cellwise_syntax::to_stored("No. : Last", |_| None).as_deref(), Ok("No. :Last"));
}
