use std::collections::BTreeSet;

use cellwise_reach as reach;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn run(program: &str) -> Result<Vec<i32>, reach::Error> {
    let mut output = Vec::new();
    reach::run(program.as_bytes(), &mut output)?;
    Ok(String::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect())
}

fn explain(program: &str) -> String {
    let mut output = Vec::new();
    reach::explain(program.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn spelling_changes_nothing() {
    let saved = "\u{feff}\tIF  A\t> +007 // half\r\n\r\nB = -0 \r\nELSE//\r\n B = A\r\nEND   IF";
    assert_eq!(run(saved).unwrap(), [1, 1]);
    assert_eq!(run("").unwrap(), []);
}

#[test]
fn depth_has_no_limit() {
    let program = "A = Z\nIF A > 0\n".repeat(20_000) + &"END IF\n".repeat(20_000);
    assert!(run(&program).unwrap().into_iter().eq(0..20_000));
    assert!(explain(&program).contains("2^-19999"));
}

#[test]
fn malformed_input_names_its_line() {
    for (program, message) in [
        ("A = 1\nELSE", "line 2: ELSE has no open IF"),
        ("END IF", "line 1: END IF has no open IF"),
        ("IF A > 0\nELSE\nELSE", "line 3: this IF already has an ELSE"),
        ("IF A > 0\nIF B > 0\nEND IF", "line 1: this IF has no END IF"),
        ("\nA = -101", "line 2: `-101` is outside -100 to 100"),
        ("A = 1000", "line 1: `1000` is outside -100 to 100"),
        ("A=1", "line 1: `A=1` is not a statement"),
        ("IF A >= 0", "line 1: `IF A >= 0` is not a statement"),
        ("IF A > -100 THEN and a long tail", "line 1: `IF A > -100 THEN and a long tail` is not"),
    ] {
        for padding in [0, 30] {
            let error =
                run(&format!("{program}{}", "\n".repeat(padding))).map_err(|e| e.to_string());
            assert!(error.as_ref().is_err_and(|error| error.starts_with(message)), "{error:?}");
        }
    }
}

#[test]
fn explain_blames_only_the_tests_that_matter() {
    let program = "IF A > 0\nIF A < 9\nB = A\nIF B = 1\nELSE\nIF B < 2\nC = 0\nEND IF\nEND IF\nEND IF\nEND IF";
    let listing = explain(program);
    let notes: Vec<&str> = listing.lines().filter_map(|line| line.get(36..)).collect();
    assert_eq!(
        notes,
        ["1/4", "never: B < 2 (line 6) is ruled out by A > 0 (line 1) and NOT B = 1 (line 4)"]
    );
}

#[derive(Clone, Debug)]
enum Statement {
    Assign(usize, i32),
    Copy(usize, usize),
    If(usize, char, i32, Vec<Statement>, Option<Vec<Statement>>),
}

fn block() -> impl Strategy<Value = Vec<Statement>> {
    let number = || prop_oneof![3 => -1..3, 1 => select(&[-100, -38, 27, 91, 100][..])];
    let assignment = prop_oneof![
        (0..3usize, number()).prop_map(|(target, number)| Statement::Assign(target, number)),
        (0..3usize, 0..3usize).prop_map(|(target, source)| Statement::Copy(target, source)),
    ];
    let statement = assignment.prop_recursive(5, 60, 3, move |inner| {
        let block = vec(inner, 0..4);
        let relation = select(&['<', '=', '>'][..]);
        (0..2usize, relation, number(), block.clone(), proptest::option::of(block)).prop_map(
            |(variable, relation, number, yes, no)| {
                Statement::If(variable, relation, number, yes, no)
            },
        )
    });
    vec(statement, 1..5)
}

fn source(block: &[Statement]) -> String {
    let name = |variable: &usize| ["A", "B", "Z"][*variable];
    let text = |statement: &Statement| match statement {
        Statement::Assign(target, number) => format!("{} = {number}\n", name(target)),
        Statement::Copy(target, source) => format!("{} = {}\n", name(target), name(source)),
        Statement::If(variable, relation, number, yes, no) => {
            let no = no.as_ref().map_or(String::new(), |no| format!("ELSE\n{}", source(no)));
            format!("IF {} {relation} {number} THEN\n{}{no}END IF\n", name(variable), source(yes))
        }
    };
    block.iter().map(text).collect()
}

fn model(block: &[Statement], mut sets: Vec<BTreeSet<i32>>, halvings: i32, answers: &mut Vec<i32>) {
    for statement in block {
        match statement {
            Statement::Assign(target, number) => sets[*target] = [*number].into(),
            Statement::Copy(target, source) => sets[*target] = sets[*source].clone(),
            Statement::If(variable, relation, number, yes, no) => {
                let passes = |value: &i32| {
                    ['<', '=', '>'][(value.cmp(number) as i8 + 1) as usize] == *relation
                };
                let (passing, failing): (BTreeSet<_>, _) =
                    sets[*variable].iter().copied().partition(passes);
                let no = no.as_deref().unwrap_or_default();
                for (block, own, other) in
                    [(&yes[..], &passing, &failing), (no, &failing, &passing)]
                {
                    let mut sets = sets.clone();
                    sets[*variable] = own.clone();
                    let is_dead = halvings < 0 || own.is_empty();
                    let halvings =
                        if is_dead { -1 } else { halvings + i32::from(!other.is_empty()) };
                    model(block, sets, halvings, answers);
                }
                continue;
            }
        }
        answers.push(halvings);
    }
}

proptest! {
    #[test]
    fn every_program_gives_the_models_answers(block in block()) {
        let mut answers = Vec::new();
        model(&block, vec![(-101..=101).collect(); 3], 0, &mut answers);
        let program = source(&block);
        prop_assert_eq!(&run(&program).unwrap(), &answers);
        prop_assert_eq!(&run(&program.replace(' ', " \t")).unwrap(), &answers);
        let dead = answers.iter().filter(|&&answer| answer < 0).count();
        let listing = explain(&program);
        let blamed = listing.lines().filter(|line| line.contains("ruled out by ") && line.ends_with(')'));
        prop_assert_eq!(blamed.count(), dead);
    }
}
