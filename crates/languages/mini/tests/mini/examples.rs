use crate::run;

/// The first row's fields, in a sheet whose second row is `4 B 9 4 -7`.
fn first_row(entries: &str) -> String {
    let table = run(&format!("R1 {entries}\nR2 4 B 9 4 -7")).unwrap();
    table.lines().nth(1).unwrap()[5..].trim().to_owned()
}

#[test]
fn functions_skip_empty_cells_and_truncate_toward_zero() {
    for (entry, value) in [
        ("Average(A2:E2)", "2"),
        ("Average(-3,-4)", "-3"),
        ("Median(A2:C2)", "6"),
        ("Median(-3,-4)", "-3"),
        ("Mode(9,A2:E2)", "9"),
        ("Large(A2:E2,3)", "-7"),
        ("Large(1,2,3,4,5,A2)", "2"),
        (r#"CountIf( E2 : A2 , " <= 4 " )"#, "3"),
        (r#"SumIf(A2:C2,">-1",1,10,100)"#, "101"),
    ] {
        assert_eq!(first_row(entry), value, "{entry}");
    }
}

#[test]
fn sums_are_exact_up_to_64_bits() {
    let least = i64::MIN;
    let most = i64::MAX;
    assert_eq!(first_row(&format!("Average({most},{most})")), most.to_string());
    assert_eq!(first_row(&format!("Median({least},{least})")), least.to_string());
    assert_eq!(first_row(&format!(r#"SumIf(1,1,"=1",{most},1)"#)), "#ERR#");
    assert_eq!(first_row("9223372036854775808"), "#SYN#");
}

#[test]
fn what_does_not_fit_the_grammar_is_a_syntax_error() {
    for entry in [
        "Sum(1)",
        "Mode()",
        "Mode(1,)",
        "Mode(K1)",
        "Mode(A11)",
        "Mode(A 1)",
        "Mode(1)x",
        "A1",
        "1.5",
        "-",
        "Large(3)",
        "Large(1,A2:A2)",
        "CountIf(1)",
        r#"CountIf(1,"<>0")"#,
        r#"SumIf(1,">0")"#,
        r#"Mode(1,">0")"#,
        "Mode(Mode(1))",
        "1\r2",
        "é",
    ] {
        assert_eq!(first_row(entry), "#SYN#", "{entry}");
    }
}

#[test]
fn a_formula_that_came_apart_spoils_one_cell() {
    assert_eq!(first_row("1 Mode(1, 2, 3 B B B B B B B 5"), format!("1#SYN#{:>40}", 5));
}

#[test]
fn line_ends_blanks_and_case_change_nothing() {
    let saved = "\u{feff}\r\n \r\nr2\tmode(a1,\r\n  b1) b \r\nR1 3 +3\r\n\t\r\n\r\nR1 1";
    assert_eq!(run(saved).unwrap(), run("R1 3 3\nR2 3\n\nR1 1\n").unwrap());
    assert_eq!(run("").unwrap(), "");
}

#[test]
fn malformed_input_names_its_line() {
    for (input, message) in [
        ("R1 1\n\n2", "line 3: a sheet must begin with a row label, such as `R1`"),
        ("R1\nR01", "line 2: `R01` is not a row; the labels are `R1` to `R10`"),
        ("R1\nR1", "line 2: `R1` is listed twice in this sheet"),
        ("R1 1 2 3 4 5\n6 7 8 9 10 11", "line 1: row R1 has more than ten entries"),
        ("R1 X\nR2 Mode(A1:A2)", "line 2: circular reference: A2 depends on itself"),
        (
            "R1 Mode(A2)\nR2 Mode(A3)\nR3 Mode(A2)",
            "line 2: circular reference: A2, A3 depend on each other",
        ),
    ] {
        assert_eq!(run(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_long_input_keeps_its_order_and_its_line_numbers() {
    let sheets: Vec<String> = (0..3000).map(|n| format!("R1 {n}{:900}\n\n", "")).collect();
    let one_by_one: String = sheets.iter().map(|sheet| run(sheet).unwrap()).collect();
    assert!(run(&sheets.concat()).unwrap() == one_by_one);
    assert!(run(&(sheets.concat() + "R0")).unwrap_err().to_string().starts_with("line 6001:"));
}

#[test]
fn explain_gives_the_cause_of_every_error() {
    let input = "R1 Mode(A2;B2) Median(J9) Large(5,5,2) SumIf(1,2,\">0\",1)\nR3 Mode(A1:B1)";
    let mut output = Vec::new();
    cellwise_mini::explain(input.as_bytes(), &mut output).unwrap();
    assert_eq!(
        String::from_utf8(output).unwrap().lines().skip(11).collect::<Vec<_>>(),
        [
            "A1 (line 1) is #SYN#: `MODE(A2;B2)` needs a closing bracket at `;B2)`",
            "B1 (line 1) is #ERR#: its range holds no numbers",
            "C1 (line 1) is #ERR#: its rank, 2, exceeds the count of distinct numbers, 1",
            "D1 (line 1) is #ERR#: its ranges differ in length, 2 against 1",
            "A3 (line 2) is #INP#: it mentions A1 (#SYN#), B1 (#ERR#)",
        ]
    );
}
