//! Operators, references, names and tables.

use cellwise_engine::model::Table;

use cellwise_model::Line;

use crate::support::*;

#[track_caller]
fn check(cells: &str, formula: &str, expected: &str) {
    let mut book = calculate(&format!("{cells}\nH2: {formula}"));
    assert_eq!(show(&mut book, "H2"), expected, "{formula}");
}

#[test]
fn operators_follow_excels_precedence_and_coercions() {
    check("", "=-2^2", "4");
    check("", "=2^3^2", "64");
    check("", "=1.02^7", "1.1486856676492798");
    check("", r#"="3"+TRUE+50%"#, "4.5");
    check("", r#"=1&A1&TRUE"#, r#""1TRUE""#);
    check("", r#"="a"+1"#, "#VALUE!");
    check("", "=1/0+#N/A", "#DIV/0!");
    check("", r#"=AND(9<"a","z"<FALSE,"a"="A",A1=0,A1="")"#, "TRUE");
    check("", "=A1", "0");
}

#[test]
fn only_a_formulas_last_sum_snaps_to_zero() {
    check("", "=0.5-0.4-0.1", "0");
    check("", "=(0.5-0.4-0.1)=0", "FALSE");
    check("", "=LAMBDA(x,x+0.2-0.3)(0.1)=0", "TRUE");
    check("", "=0.1+0.2=0.3", "TRUE");
}

#[test]
fn a_plain_formula_intersects_ranges_but_not_arrays() {
    let cells = "A1: {1;2;3}";
    check(cells, "=A1:A3*10", "20");
    check(cells, "=SUM(A1:A3*10)", "20");
    check(cells, "{=SUM(A1:A3*10)}", "60");
    check(cells, "=SUMPRODUCT(A1:A3*10)", "60");
    check(cells, "=SUM({1,2}*2)", "6");
    check(cells, "=A5:A9", "#VALUE!");
    check(cells, "#=@A:A", "2");
}

#[test]
fn row_gives_one_number_unless_arrays_are_asked_for() {
    check("", "=SUM(ROW(A1:A3))", "1");
    check("", "=MAX(COLUMN(B1:D1))", "2");
    check("", "=SUMPRODUCT(ROW(A1:A3))", "6");
    check("", "{=SUM(ROW(A1:A3))}", "6");
}

#[test]
fn a_result_that_is_left_empty_is_a_blank() {
    check("", r#"=AND(IF(TRUE,)="",IF(TRUE,)=0,CHOOSE(1,)=FALSE)"#, "TRUE");
    check("", "=IF(FALSE,1,)", "0");
}

#[test]
fn references_combine() {
    let cells = "A1: {1,2;3,4}\nSheet2!A1: 10\nSheet3!A1: 100";
    check(cells, "=SUM(A1:B2 B:B)", "6");
    check(cells, "=SUM(A1 B2)", "#NULL!");
    check(cells, "=SUM((A1,B2,A1))", "6");
    check(cells, "=SUM(A1:IF(TRUE,B2))", "10");
    check(cells, "=SUM(Sheet1:Sheet3!A1)", "111");
    check(cells, "=Nowhere!A1", "#REF!");
}

#[test]
fn relative_names_count_from_a1_and_wrap() {
    check("H1: 7\nAbove = Sheet1!A1048576", "=Above+1", "8");
    check("A1: 7\nRate = Sheet1!$A$1\nTwice = Rate*2", "=twice", "14");
    check("", "=Missing", "#NAME?");
    check("", "=Rate*2", "#NAME?");
    check("", "=BYROW({1,2},SUM)", "3");
    check("", "=MAP(0,1,2,IF)", "2");
}

#[test]
fn a_named_lambda_may_call_itself() {
    check("Total = LAMBDA(n,IF(n=0,0,n+Total(n-1)))", "=Total(5000)", "12502500");
}

#[test]
fn structured_references_pick_rows_and_columns() {
    let cells = r#"A1: {"Net","Tax";10,1;20,2;30,3}
                   D2:D4: =Sales[@Net]+Sales[[#This Row],[ Tax ]]
                   E1: =SUM(Sales[Net])
                   E2: =SUM(Sales[#Totals])
                   E3: =Sales[[#Headers],[Tax]]"#;
    let mut book = calculate_both(open_with(cells, |model| {
        let name = "Sales".into();
        let columns = vec!["Net".into(), "Tax".into()];
        model.tables.push(Table {
            name,
            area: area("A1:B4"),
            has_header: true,
            has_totals: true,
            columns,
        });
    }));
    assert_eq!(show(&mut book, "D2:D4"), "11;22;#VALUE!");
    assert_eq!(show(&mut book, "E1:E3"), r#"30;33;"Tax""#);
}

#[test]
fn a_fixed_array_repeats_single_rows_and_pads_the_rest() {
    let mut book = calculate("A1:C2: {={1,2}}");
    assert_eq!(show(&mut book, "A1:C2"), "1,2,#N/A;1,2,#N/A");
}

#[test]
fn a_fixed_array_tests_the_padding_of_its_data() {
    let mut book = calculate("A1: {1,2}\nA2:C2: {=ISNA(A1:B1)}\nA3:C3: {=ISNUMBER(A1:B1)}");
    assert_eq!(show(&mut book, "A2:C3"), "FALSE,FALSE,TRUE;TRUE,TRUE,FALSE");
}

#[test]
fn a_stray_cell_does_not_make_a_whole_sheet_dear() {
    let cells = "Sheet2!B2: 1\nSheet2!XFD1048576: 42";
    check(cells, "=SUM(Sheet2!A:XFD)", "43");
    check(cells, r#"=SUMIF(Sheet2!A:XFD,">1")"#, "42");
    check(cells, "=COUNTBLANK(Sheet2!A:XFD)", "17179869182");
    check(cells, "=SUBTOTAL(9,Sheet2!A:XFD)", "43");
    check(cells, "=ROW(TRIMRANGE(Sheet2!C:XFD))", "1048576");
}

#[test]
fn whole_columns_cost_their_used_rows() {
    check("A1:A20: 1\nB1:B20: 9", "=SUMPRODUCT((A:A=1)*(B:B>5))", "20");
}

#[test]
fn a_formula_among_database_criteria_is_applied_to_each_record() {
    let mut book = calculate(
        r#"A1: {"Tree","Yield";"Apple",14;"Pear",10;"Cherry",6;"Plum",12}
         D2: =B2>AVERAGE($B$2:$B$5)
         E2: =C2>0
         G1: =DSUM(A1:B5,"Yield",D1:D2)
         G2: =DSUM(A1:B5,"Yield",E1:E2)"#,
    );
    assert_eq!(show(&mut book, "G1:G2"), "26;#NAME?");
}

#[test]
fn an_empty_text_as_a_database_criterion_asks_for_any_text() {
    let mut book = calculate(
        r#"A1: {"Tree","Yield";"Apple",14;0,10;"",6}
         D1: "Tree"
         D2: =""
         E2: =""
         F2: =Yield>7
         G1: =DSUM(A1:B4,"Yield",D1:D2)
         G2: =DSUM(A1:B4,"Yield",E1:E2)
         G3: =DSUM(A1:B4,"Yield",F1:F2)"#,
    );
    assert_eq!(show(&mut book, "G1:G3"), "20;0;#NAME?");
}

#[test]
fn a_function_is_called_for_each_of_an_array_of_references() {
    let mut book = calculate(
        r#"Sheet2!A1: {"x",1;"y",2}
         Sheet3!A1: {"x",10;"x",20}
         A1: {"Sheet2";"Sheet3"}
         B1: =SUMPRODUCT(SUMIF(INDIRECT(A1:A2&"!A:A"),"x",INDIRECT(A1:A2&"!B:B")))
         B2: =SUMPRODUCT(SUBTOTAL(3,OFFSET(A1,ROW(A1:A3)-ROW(A1),0)))"#,
    );
    assert_eq!(show(&mut book, "B1:B2"), "31;2");
}

#[test]
fn cell_names_the_saved_folder_and_the_opened_file() {
    let cells = r#"Sheet2!B3: 7
                   A1: =CELL("filename",Sheet2!A1)
                   A2: =CELL("address",Sheet2!B3)
                   A3: =INDIRECT(A2)"#;
    let mut book = open_with(cells, |model| model.settings.folder = r"C:\Plans\".into());
    book.set_file_name("my plan.xlsx");
    let expected = r#""C:\Plans\[my plan.xlsx]Sheet2";"'[my plan.xlsx]Sheet2'!$B$3";7"#;
    assert_eq!(show(&mut book, "A1:A3"), expected);
}

#[test]
fn a_row_is_filtered_if_any_filter_of_its_sheet_is_on() {
    let total = |filters: Vec<_>| {
        let mut book = open_with("A6: {1;2}\nC9: =SUBTOTAL(9,A6:A7)", |model| {
            model.sheets[0].styles.rows.set(6, 6, Line { hidden: true, ..Line::default() });
            model.sheets[0].filters = filters;
        });
        show(&mut book, "C9")
    };
    assert_eq!([total(vec![]), total(vec![area("A1:A3")])], ["3", "1"]);
}

#[test]
fn text_keeps_14_digits_of_a_number_from_an_exponent_of_99() {
    let mut book = calculate("A1: =1.23456789012345E+98&\"\"\nA2: =1.23456789012345E-99&\"\"");
    assert_eq!(show(&mut book, "A1:A2"), r#""1.23456789012345E+98";"1.2345678901235E-99""#);
}
