//! Slips that no neighbour on both sides gives away.

use crate::{check, places};

const NOWHERE: [&str; 0] = [];
const LIST: &str = "A1: {11;23;35;47;59}\n";

fn suggestion(rule: &str, text: &str) -> String {
    check(&[rule], text)[0].suggestion.clone().unwrap()
}

#[test]
fn near_miss_at_the_end_of_a_fill() {
    let last = |odd| places("near-miss", &format!("{LIST}E1: 2\nB1:B4: =A1+$E$1\nB5: {odd}"));
    for slip in ["=A4+$E$1", "=A5-$E$1", "=A5+2", "=A5+E5", "=A5+$E$1+10"] {
        assert_eq!(last(slip), ["B5"], "{slip}");
    }
    for meant in ["=A5+E1", "=Sheet1!A5+$E$1", "=SUM(B1:B4)", "=A1-A5"] {
        assert_eq!(last(meant), NOWHERE, "{meant}");
    }
    assert_eq!(places("near-miss", "A1:A3: =\"-\"\nA4: =\"+\""), NOWHERE);
}

#[test]
fn near_miss_on_sibling_sheets() {
    let third =
        |own| places("near-miss", &format!("C1: =A1-B1\nSheet2!C1: =A1-B1\nSheet3!C1: {own}"));
    assert_eq!(third("=A1+B1"), ["C1"]);
    assert_eq!(third("=A1*B1*2"), NOWHERE);
}

#[test]
fn a_line_of_rates_is_no_pattern() {
    let column =
        |last| places("inconsistent-formula", &format!("B1:B6: =A1/365\nB3: =A3/235\nB7: {last}"));
    assert_eq!(column("=A7/365"), ["B3"]);
    assert_eq!(column("=A7/236"), NOWHERE);
}

#[test]
fn missing_formula() {
    let column = |rest| places("missing-formula", &format!("B1:B2: =A1*2\nB4:B5: =A4*2\n{rest}"));
    assert_eq!(column(LIST), ["B3"]);
    assert_eq!(column("A1: {1;2}\nA4: {4;5}"), NOWHERE);
    assert_eq!(column("A1: {1;2;\"West\";4;5}"), NOWHERE);
    assert_eq!(column("A1: {1;2;0;4;5}\nA3: =A1+A2"), NOWHERE);
}

#[test]
fn range_differs() {
    let totals = |rest| format!("A1: {{1,2,3;4,5,6}}\nA4:B4: =SUM(A1:A3)\nC4: =SUM(C1:C2)\n{rest}");
    assert_eq!(suggestion("range-differs", &totals("A3: 7")), "=SUM(C1:C3)");
    let starts = "A2: {1,2,3;4,5,6}\nA4:B4: =SUM(A1:A3)\nC4: =SUM(C2:C3)";
    assert_eq!(places("range-differs", starts), NOWHERE);
    let own_line = "A2: {1,2,3;4,5,6}\nC1: 7\nA4:B4: =SUM(A2:A3)\nC4: =SUM(C1:C3)";
    assert_eq!(places("range-differs", own_line), NOWHERE);
    assert_eq!(places("range-differs", &format!("{own_line}\nA1: 8")), ["C4"]);
}

#[test]
fn typed_result() {
    let row = |typed| {
        let text = format!("A1: {{120,130,140;11,12,13}}\nB3:C3: =SUM(B1:B2)\nA3: {typed}");
        places("typed-result", &text)
    };
    assert_eq!(row("131"), ["A3"]);
    assert_eq!(row("127"), ["A3"]);
    assert_eq!(row("999"), NOWHERE);
    assert_eq!(
        suggestion("typed-result", "C1: 1\nA1: =C1/8192\nD9: 0.0001220703125\nB1: =D9"),
        "=A1"
    );
    assert_eq!(places("typed-result", "A1: =D9\nD9: 0.0001220703125"), NOWHERE);
    let forecast = "A1: {26081,27224}\nA2: 9204\nA3: =A2/A1\nB2: =B1*B3\nB3: 0.3";
    assert_eq!(places("typed-result", forecast), NOWHERE);
}

#[test]
fn plug() {
    let total = |formula| places("plug", &format!("{LIST}A6: {formula}"));
    assert_eq!(total("=SUM(A1:A5)+20"), ["A6"]);
    for meant in ["=A5+5", "=A5/A1-1", "=A1*1.8+32", "=ROW()*10+2"] {
        assert_eq!(total(meant), NOWHERE, "{meant}");
    }
}

#[test]
fn drifting_reference() {
    let rule = "drifting-reference";
    let table = format!("{LIST}E1: {{11,1;23,2;35,3}}\n");
    assert_eq!(suggestion(rule, &format!("{LIST}E9: 2\nB1:B5: =A1*E9")), "=A1*E$9");
    assert_eq!(places(rule, &format!("{table}B1:B5: =VLOOKUP(A1,E1:F3,2,0)")), ["B1:B5"]);
    assert_eq!(places(rule, &format!("{table}B1:B5: =VLOOKUP(A1,E$1:F$3,2,0)")), NOWHERE);
    assert_eq!(places(rule, &format!("{LIST}B3:B5: =AVERAGE(A1:A3)")), NOWHERE);
    let with_gaps = format!("{LIST}E9: =A1*2\nE11: =A3*2\nB1:B5: =A1*E9");
    assert_eq!(places(rule, &with_gaps), NOWHERE);
}

#[test]
fn stray_reference() {
    let rule = "stray-reference";
    assert_eq!(suggestion(rule, &format!("{LIST}B1:B5: =A2*2")), "=A1*2");
    assert_eq!(suggestion(rule, "A1: 5\nC5: =A2*2"), "=A1*2");
    assert_eq!(places(rule, "A1: 5\nC5: =A2*2\nC6: =A1"), NOWHERE);
    assert_eq!(places(rule, "A1: 5\nC5: =IF(A2=3,1,0)"), NOWHERE);
}

#[test]
fn cancelling_terms() {
    assert_eq!(places("cancelling-terms", "B2:B4: =(A2-A2)/A1"), ["B2:B4"]);
    assert_eq!(places("cancelling-terms", "B1: =SUM(A1,A1,A3)"), ["B1"]);
    assert_eq!(places("cancelling-terms", "B2:B4: =A2/A2"), NOWHERE);
}

#[test]
fn repeated_assumption() {
    let book = |formula| format!("A1: {{\"Tax\",0.175;\"Months\",12}}\nD5: {formula}");
    assert_eq!(suggestion("repeated-assumption", &book("=C5*0.175")), "=C5*$B$1");
    for meant in ["=C5*12", "=C5*0.176", "=2*0.175"] {
        assert_eq!(places("repeated-assumption", &book(meant)), NOWHERE, "{meant}");
    }
}

#[test]
fn wrong_period() {
    let book = |first| {
        format!(
            "Sheet2!A1: {{2025,2026,2027,2028;1,2,3,4}}\nA1: {{2026,2027,2028}}\nA2:C2: =Sheet2!{first}"
        )
    };
    assert_eq!(suggestion("wrong-period", &book("A2")), "=Sheet2!B2");
    assert_eq!(places("wrong-period", &book("B2")), NOWHERE);
}

#[test]
fn one_slip_is_one_finding() {
    let findings = check(&["default"], &format!("{LIST}B1:B5: =A1*20\nB3: =A3*20+30"));
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| finding.rule)),
        ["inconsistent-formula"]
    );
}

#[test]
fn a_ratio_among_totals_and_terms_in_another_order_are_consistent() {
    let totals = |odd| {
        let text = format!("A1: {{1,2,3,4,5;6,7,8,9,10}}\nA3:B3: =A1+A2\nD3:E3: =D1+D2\nC3: {odd}");
        places("inconsistent-formula", &text)
    };
    assert_eq!(totals("=B3/A3"), NOWHERE);
    assert_eq!(totals("=C2+C1"), NOWHERE);
    assert_eq!(totals("=C2-C1"), ["C3"]);
}

#[test]
fn a_subtotal_that_is_taken_off_again_is_counted_once() {
    let total =
        |formula| places("double-counted", &format!("A1: {{1;2}}\nA3: =SUM(A1:A2)\nA4: {formula}"));
    assert_eq!(total("=SUM(A1:A3)-A3"), NOWHERE);
    assert_eq!(total("=SUM(A1:A3)-A2"), ["A4"]);
}

#[test]
fn a_search_whose_failure_is_caught_is_no_constant_condition() {
    let test = |formula| places("constant-condition", &format!("A1: \"x\"\nB1: {formula}"));
    assert_eq!(test(r#"=IFERROR(FIND("x",A1)>0,FALSE)"#), NOWHERE);
    assert_eq!(test(r#"=FIND("x",A1)>0"#), ["B1"]);
}

#[test]
fn errors_that_start_alike_are_one_finding() {
    let shares: String = (1..6).map(|row| format!("B{row}: =A{row}/A9\n")).collect();
    assert_eq!(places("error-origin", &format!("{shares}D1: =AVERAGE(A1:A5)")), ["B1", "D1"]);
}

#[test]
fn no_suggestion_closes_a_cycle_through_another_sheet() {
    let total = |last| {
        let text =
            format!("A1: {{1;2;3}}\nA4: {last}\nB4: 4\nA5: =SUM(A1:A3)\nSheet2!A1: =Sheet1!A5");
        crate::check(&["range-omits-adjacent"], &text).into_iter().find_map(|it| it.suggestion)
    };
    assert_eq!(total("4").as_deref(), Some("=SUM(A1:A4)"));
    assert_eq!(total("=Sheet2!A1"), None);
}
