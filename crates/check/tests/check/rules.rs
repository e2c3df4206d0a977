//! For each rule, what it finds and what it leaves alone.

use cellwise_check::{Finding, RULES, Selection, Severity};

use crate::{check, places, support};

const NOWHERE: [&str; 0] = [];

#[test]
fn inconsistent_formula() {
    let column = |odd: &str| {
        places("inconsistent-formula", &format!("C1:C3: =A1*B1\nC5:C6: =A5*B5\nC4: {odd}"))
    };
    assert_eq!(column("=A4+B4"), ["C4"]);
    assert_eq!(column("12"), ["C4"]);
    assert_eq!(column("=$A4*B4"), NOWHERE);
    assert_eq!(column("=SUM(C1:C3)"), NOWHERE);
    assert_eq!(column("\"n/a\""), NOWHERE);
    let last = |cells: &str| {
        places("inconsistent-formula", &format!("A1: {{1;2;3;4;5}}\nB1:B4: =A1*2\n{cells}"))
    };
    assert_eq!(last("B5: 9\nC1:C5: =B1+1"), ["B5"]);
    assert_eq!(last("B5: 9"), ["B5"]);
    assert_eq!(last("B5: 9\nA5: \"Total\""), NOWHERE);
    assert_eq!(last("B5: {9;8}"), NOWHERE);
    let series =
        |first: &str| places("inconsistent-formula", &format!("A1: {first}\nA2: 7\nA3:A6: =A2+1"));
    assert_eq!(series("=Z1+2"), ["A2"]);
    assert_eq!(series("\"Year\""), NOWHERE);
    assert_eq!(
        places("inconsistent-formula", "A1: {2026,2027}\nA2: {1;2;3}\nB2:B4: =A2*2"),
        NOWHERE
    );
    let anchored = "A1:A3: =$A$4*ROW(B1)\nA4: 5\nA5:A6: =$A$4*ROW(B5)";
    assert_eq!(places("inconsistent-formula", anchored), NOWHERE);
    assert_eq!(places("inconsistent-formula", "B1:C3: =A1\nB4: {1,2}\nB5:C6: =A5"), NOWHERE);
    assert_eq!(places("inconsistent-formula", "A2:A4: =A1+1\nA5: 0\nA6:A8: =A5+1"), NOWHERE);
    let row = check(&["inconsistent-formula"], "A2:B2: =A1+1\nC2: =B1+1\nD2:E2: =D1+1");
    assert_eq!(row[0].suggestion.as_deref(), Some("=C1+1"));
    assert_eq!(&row[0].source[row[0].labels[0].span.clone()], "B1");
}

#[test]
fn range_omits_adjacent() {
    let total =
        |cells: &str| places("range-omits-adjacent", &format!("B2: {{4;8;15;16;23}}\n{cells}"));
    assert_eq!(total("B7: =SUM(B2:B5)"), ["B7"]);
    assert_eq!(total("E1: =AVERAGE(B3:B6)"), ["E1"]);
    assert_eq!(total("E1: =SUM(B2:B4)/SUM(C2:C5)"), ["E1"]);
    assert_eq!(total("E1: =SUM(B2:B4)"), NOWHERE);
    assert_eq!(total("B1: 66\nE1: =SUM(B2:B6)"), NOWHERE);
    assert_eq!(total("B7: =SUM(B2:B6)\nB1: 2027"), NOWHERE);
    assert_eq!(total("B7: =SUM(B2:B5)-B6"), NOWHERE);
    assert_eq!(total("C4:C6: =SUM(B2:B4)"), NOWHERE);
    assert_eq!(total("D1: =SUM(B2:B4)\nD3: =SUM(B5:B6)"), NOWHERE);
}

#[test]
fn a_range_is_compared_with_its_siblings() {
    let totals = |cells: &str| {
        places("range-omits-adjacent", &format!("A1: {{3;1;4;1;5;9;2;6;5}}\n{cells}"))
    };
    assert_eq!(totals("C1: =SUM(A1:A3)\nC2: =SUM(A4:A5)\nC3: =SUM(A7:A9)"), ["C2"]);
    assert_eq!(totals("C1: =SUM(A1:A3)\nC2: =SUM(A4:A5)\nC3: =SUM(A6:A9)"), NOWHERE);
    for fixed in ["", "$"] {
        let running = (2..=9).map(|row| format!("C{row}: =SUM(A{fixed}1:A{fixed}{row})\n"));
        assert_eq!(totals(&running.collect::<String>()), NOWHERE);
    }
}

#[test]
fn a_long_range_may_not_stop_one_short() {
    let mean = |last| {
        places(
            "range-omits-adjacent",
            &format!("A1: {{3,1,4,1,5,9,2,6,{last}}}\nA3: =AVERAGE(A1:H1)"),
        )
    };
    assert_eq!(mean(5), ["A3"]);
    assert_eq!(mean(31), NOWHERE);
}

#[test]
fn a_typed_number_may_continue_a_count() {
    let typed = |step: &str, number: u32| {
        let cells = format!("A1: 1965\nA2:A4: =A1{step}\nA5: {number}\nA6:A9: =A5{step}");
        places("inconsistent-formula", &cells)
    };
    assert_eq!(typed("+1", 1969), NOWHERE);
    assert_eq!(typed("+1", 1980), ["A5"]);
    assert_eq!(typed("*1", 1965), ["A5"]);
}

#[test]
fn a_longer_range_keeps_its_anchors() {
    for (total, expected) in
        [("=SUM($A$2:$A$5)", "=SUM($A$2:$A$6)"), ("=SUM(Sheet1!A$2:A$5)", "=SUM(Sheet1!A$2:A$6)")]
    {
        let found = check(&["range-omits-adjacent"], &format!("A2: {{4;5;6;7;8}}\nA7: {total}"));
        assert_eq!(found[0].suggestion.as_deref(), Some(expected));
    }
}

#[test]
fn no_suggestion_makes_a_cycle_or_an_error() {
    let row = "C2:D2: =B2\nE2: 0.5\nF2:H2: =E2";
    assert_eq!(places("inconsistent-formula", &format!("B2: 1\n{row}")), ["E2"]);
    assert_eq!(places("inconsistent-formula", &format!("B2: =E2\n{row}")), NOWHERE);
    let suggestion = |cells: &str| {
        let column = format!("A1:B6: 2\nC1:C3: =A1/B1\nC4: =A4*3\nC5:C6: =A5/B5\n{cells}");
        check(&["inconsistent-formula"], &column).remove(0).suggestion
    };
    assert_eq!(suggestion("D1: 1").as_deref(), Some("=A4/B4"));
    assert_eq!(suggestion("B4: 0"), None);
    assert_eq!(suggestion("B4: =C4"), None);
}

#[test]
fn a_finding_says_how_far_its_fix_moves_the_outputs() {
    let column = |name: &str, typed: u32| {
        format!(
            "{name}1:{name}3: =A1*2\n{name}4: {typed}\n{name}5:{name}6: =A5*2\n{name}8: =SUM({name}1:{name}6)"
        )
    };
    let cells = format!("A1:A6: 5\n{}\n{}\n{}", column("C", 10), column("E", 12), column("G", 40));
    let mut found = check(&["inconsistent-formula"], &cells);
    found.sort_by(Finding::worst_first);
    let impacts = found.iter().map(|finding| finding.impact.as_ref().unwrap().to_string());
    assert_eq!(
        impacts.collect::<Vec<_>>(),
        [
            "the fix moves Sheet1!G8 from `90` to `60`",
            "the fix moves Sheet1!E8 from `62` to `60`",
            "with today's inputs the fix moves no output"
        ]
    );
    let divided = format!("A1:A6: 5\n{}\nE1: =1/(C4-10)", column("C", 12));
    assert_eq!(check(&["inconsistent-formula"], &divided)[0].suggestion, None);
}

#[test]
fn number_as_text() {
    let texts = |cells: &str| places("number-as-text", cells);
    assert_eq!(texts("A1: {1;\" 1,200.5\";\"7%\"}\nC1: =SUM(A:A)"), ["A2:A3"]);
    assert_eq!(texts("A1: {1;\"2\";3}"), ["A2"]);
    assert_eq!(texts("A1: {1;\"0\";3}\nC1: =SUM(A:A)"), NOWHERE);
    assert_eq!(texts("A1: {1;\"0\";3}\nC1: =SUM(A:A)+AVERAGE(A:A)"), ["A2"]);
    assert_eq!(texts("A1: {\"2027\";1;\"007\";3;\"1-2\";4;\"7,8,9\";5}\nC1: =SUM(A:A)"), NOWHERE);
    assert_eq!(texts("A1: {\"10\";\"20\"}"), NOWHERE);
}

#[test]
fn error_origin() {
    let found = check(
        &["error-origin"],
        "A1: 5\nB1:B3: =1+A1/A2\nC1: =SUM(B1:B3)\nD1: =NA()\nE1: =IFERROR(1/0,0)",
    );
    let marked = found
        .iter()
        .map(|finding| (finding.place(), &finding.source[finding.labels[0].span.clone()]));
    assert_eq!(marked.collect::<Vec<_>>(), [("Sheet1!B1:B3".to_owned(), "A1/A2")]);
    assert_eq!(places("error-origin", "A1: #N/A\nA3: #N/A\nB1: =A1"), ["A1"]);
}

#[test]
fn an_error_that_is_filled_to_the_right_is_one_finding() {
    let found = places("error-origin", "B2:D3: =1/B9\nE2:E3: =2/E9\nB5:C5: =SQRT(B9-1)");
    assert_eq!(found, ["B2:D3", "E2:E3", "B5:C5"]);
}

#[test]
fn a_text_in_a_message_is_quoted_as_it_is() {
    let found = check(&["constant-condition"], "B1: =IF(A1,\"in and out\",\"up\")\nC1: =B1=7");
    assert!(found[0].message.ends_with(r#"can only be "in and out" or "up""#), "{found:?}");
}

#[test]
fn circular_reference() {
    let found = check(
        &["circular-reference"],
        "B2: =Sheet2!A1\nSheet2!A1: =Sheet1!B2\nC1: =B2\nD1:D9: =D1+1",
    );
    let messages: Vec<_> =
        found.iter().map(|finding| (finding.place(), &*finding.message)).collect();
    assert_eq!(
        messages,
        [
            ("Sheet1!D1:D9".to_owned(), "D1 depends on itself"),
            ("Sheet1!B2".to_owned(), "B2 depends on itself through Sheet2!A1")
        ]
    );
}

#[test]
fn broken_reference() {
    let names: String = (0..90).map(|number| format!("Old_{number} = #REF!\n")).collect();
    let found = check(
        &["broken-reference"],
        &format!("{names}Rate = Old_7*2\nA1: =IFERROR(Rate,0)\nA3: =Gone!A1"),
    );
    assert_eq!(found.iter().map(|finding| &*finding.cell).collect::<Vec<_>>(), ["", "A1", "A3"]);
    assert!(found[0].message.contains("90 defined names"), "{}", found[0].message);
    assert_eq!([found[0].severity, found[1].severity], [Severity::Warning, Severity::Error]);
    assert_eq!(places("constant-condition", "A1: =IF(ISERROR(#REF!),0,#REF!*1)"), NOWHERE);
}

#[test]
fn over_escaped() {
    assert_eq!(
        places("over-escaped", r#"A1: {"a &amp;lt; b";"a &lt; b";"C:\temp\\new";"a%2520b"}"#),
        ["A1", "A4"]
    );
}

#[test]
fn stale_value() {
    let book = "A1: 2\nB1: =A1*2\nB1 was 6\nC1: =B1+1\nC1 was 7\nD1: =RAND()\nD1 was 2\nE1: =D1\nE1 was 2\nF1: =A1\nG1: =A1/3\nG1 was 0.66666666667";
    assert_eq!(places("stale-value", book), ["B1"]);
}

#[test]
fn wrong_total() {
    let total = |typed: &str| {
        places(
            "wrong-total",
            &format!("B1: {{2027;10.4;20.4;30.4}}\nB1: \"Cost\"\nA5: \"Total\"\nB5: {typed}"),
        )
    };
    assert_eq!(total("71.2"), ["B5"]);
    assert_eq!(total("61.2"), NOWHERE);
    assert_eq!(total("61"), NOWHERE);
    assert_eq!(total("20.4"), NOWHERE);
}

#[test]
fn unused_input() {
    assert_eq!(
        places("unused-input", "A1: {\"Price\",5;\"Tax\",0.2;\"Units\",3}\nD1: =B1*B3*1.2"),
        ["B2"]
    );
}

#[test]
fn unsorted_lookup() {
    let lookup = |formula: &str| {
        places("unsorted-lookup", &format!("A1: {{\"Key\",0;1,1;3,2;2,3}}\nE1: {formula}"))
    };
    assert_eq!(lookup("=VLOOKUP(D1,A1:B4,2)"), ["E1"]);
    assert_eq!(lookup("=MATCH(D1,B:B,-1)"), ["E1"]);
    assert_eq!(lookup("=HLOOKUP(D1,A3:B4,2)"), ["E1"]);
    for fine in [
        "=VLOOKUP(D1,A1:B4,2,FALSE)",
        "=VLOOKUP(D1,A1:B4,2,)",
        "=MATCH(D1,B:B)",
        "=LOOKUP(9E+307,A:A)",
        "=MATCH(D1,A1:A3)",
        "=MATCH(D1,A4:A9)",
    ] {
        assert_eq!(lookup(fine), NOWHERE, "{fine}");
    }
}

#[test]
fn mismatched_ranges() {
    let call = |formula: &str| places("mismatched-ranges", &format!("E1: {formula}"));
    assert_eq!(call("=SUMIFS(A1:A9,B1:B9,1,C1:C8,2)"), ["E1"]);
    assert_eq!(call("=SUMIF(A1:A9,1,B2:B9)"), ["E1"]);
    assert_eq!(call("=XLOOKUP(1,A1:A9,B1:C9)+COUNTIFS(A1:A9,D1,B1:B9,D2)"), NOWHERE);
}

#[test]
fn double_counted() {
    let total = |formula: &str| {
        places("double-counted", &format!("A3: =SUM(A1:A2)\nA6: =SUM(A4:A5)\nA7: {formula}"))
    };
    assert_eq!(total("=SUM(A1:A6)"), ["A7"]);
    for fine in ["=SUM(A3,A6)", "=SUM(A1:A6)/2", "=SUM(A3:A5)"] {
        assert_eq!(total(fine), NOWHERE, "{fine}");
    }
}

#[test]
fn what_excel_will_misread() {
    assert_eq!(places("missing-prefix", "A1: =CONCAT(1,2)\nA3: =_xlfn.CONCAT(1,2)+SUM(1)"), ["A1"]);
    let products = "A1: {1,2;3,4}\nD1: =SUM(A1:A2*B1:B2)\nE1: #=SUM(A1:A2*B1:B2)\nF1: =SUMPRODUCT(A1:A2*B1:B2)";
    assert_eq!(places("implicit-intersection", products), ["D1"]);
}

#[test]
fn not_computed() {
    assert_eq!(places("not-computed", "A1:A5: =MyMacro(1)\nB1: =A1"), ["A1:A5"]);
}

#[test]
fn scattered_repeats_are_one_finding() {
    let found = check(&["number-as-text"], "A1: {1;\"2\";3;\"4\";5;\"6\";7;\"8\";9}");
    assert_eq!(
        (found.len(), &*found[0].cell, &found[0].also[..]),
        (1, "A2", &["A4", "A6", "A8"].map(String::from)[..])
    );
}

#[test]
fn rules_are_selected_by_name() {
    let names = |select: &[&str], ignore: &[&str]| {
        Selection::new(select, ignore).map(|selection| selection.rules().len())
    };
    assert_eq!(names(&["all"], &["dead-branch"]), Ok(RULES.len() - 1));
    assert!(
        names(&["dead"], &[]).unwrap_err().to_string().starts_with("no rule is called \"dead\"")
    );
    assert_eq!(cellwise_check::check(&support::calculate(""), &Selection::default()), []);
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../../docs/check.md");
    for rule in RULES {
        assert!(
            manual.contains(&format!("| `{}` | {}", rule.name, rule.summary())),
            "{}",
            rule.name
        );
    }
}
