//! No branch that is said to be dead is ever taken: changing it changes no result, on any inputs.

use cellwise_base::{CellError, Value};
use cellwise_engine::Book;
use cellwise_engine::model::Formula;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::support::{self, SPILLING, area, cell};

const LITERALS: &[&str] =
    &["-1", "0", "1", "2", "2.5", r#""""#, r#""a""#, r#""B""#, r#""1""#, "TRUE", "FALSE"];

fn inputs() -> Vec<Value> {
    let numbers =
        [-2.0, -1.0, 0.0, 0.5, 1.0, 1.999_999_999_999_999_8, 2.0, 2.5, 3.0].map(Value::from);
    let texts = ["", "A", "b", "1", "2", "true"].map(Value::from);
    let others =
        [Value::Blank, true.into(), false.into(), CellError::NA.into(), CellError::Div0.into()];
    [&numbers[..], &texts, &others].concat()
}

/// Fills a template's `x` and `y` from a strategy.
fn filled(templates: &'static [&str], parts: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let fill =
        |(template, x, y): (&str, String, String)| template.replace('x', &x).replace('y', &y);
    (select(templates), parts.clone(), parts).prop_map(fill).boxed()
}

fn term(cells: &'static [&str]) -> BoxedStrategy<String> {
    let leaf =
        prop_oneof![3 => select(cells), 1 => select(LITERALS)].prop_map(String::from).boxed();
    const TEMPLATES: &[&str] = &[
        "-x",
        "+x",
        "(x+y)",
        "(x*y)",
        "(x&y)",
        "x^2",
        "ABS(x)",
        "MAX(x,y)",
        "MIN(x,y)",
        "MOD(x,2)",
        "LEN(x)",
        "LEFT(x)",
        "IFERROR(x,y)",
        "IF(x,y)",
        "IF(x,,y)",
        "CHOOSE(1,x,y)",
        "INT(x)",
        "(x>y)",
        "LET(v,x,v)",
    ];
    prop_oneof![4 => leaf.clone(), 2 => filled(TEMPLATES, leaf.clone()), 1 => filled(TEMPLATES, filled(TEMPLATES, leaf))].boxed()
}

fn test() -> BoxedStrategy<String> {
    let term = term(&["A1", "A1", "A1", "$A$1", "A2", "B1", "A1:A2"]);
    let relation = select(&["=", "<>", "<", "<=", ">", ">="][..]);
    let right = prop_oneof![3 => select(LITERALS).prop_map(String::from), 1 => term.clone()];
    let comparison = (term.clone(), relation, right)
        .prop_map(|(left, relation, right)| left + relation + &right);
    const OTHERS: &[&str] = &[
        "x",
        "ISBLANK(x)",
        "ISNUMBER(x)",
        "ISTEXT(x)",
        "ISNONTEXT(x)",
        "ISLOGICAL(x)",
        "ISERROR(x)",
        "ISERR(x)",
        "ISNA(x)",
    ];
    let simple = prop_oneof![2 => comparison, 1 => filled(OTHERS, term)].boxed();
    prop_oneof![2 => simple.clone(), 1 => filled(&["AND(x,y)", "OR(x,y)", "NOT(x)"], simple)]
        .boxed()
}

fn formula() -> impl Strategy<Value = String> {
    Just("1".to_owned()).prop_recursive(3, 8, 2, |inner| {
        let inner = prop_oneof![1 => Just("1".to_owned()), 2 => inner];
        (0..6, test(), test(), term(&["A1", "B1"]), vec(inner, 2)).prop_map(
            |(form, first, second, term, results)| {
                let yes = &results[0];
                let no = &results[1];
                match form {
                    0 => format!("IFS({first},{yes},{second},{no},TRUE,1)"),
                    1 => format!("SWITCH(TRUE,{first},{yes},{second},{no},1)"),
                    2 => format!("SWITCH({term},1,{yes},\"a\",{no},A2,1,1)"),
                    3 => format!("CHOOSE({term},{yes},{no},1)"),
                    4 => format!("IF({first},SUM({yes}),{no})"),
                    _ => format!("IF({first},{yes},IF({second},{no},1))"),
                }
            },
        )
    })
}

fn result(book: &mut Book, formula: &Formula) -> Vec<Value> {
    book.evaluate(formula, cell("D1")).values.stored().to_vec()
}

#[test]
fn no_dead_branch_is_ever_taken() {
    let dead_branches = std::cell::Cell::new(0);
    let holds = |(formula, helper): (String, String)| {
        let mut book = support::open(&format!("B1: ={helper}\nD1: #={formula}"));
        book.calculate();
        let found = cellwise_check::branches(&book, cell("D1"));
        // Only the innermost results are changed, so that every array keeps its shape.
        let dead = found.branches.iter().filter(|branch| !branch.can_run && branch.span.len() == 1);
        let mut changed = found.formula.clone();
        dead.clone().for_each(|branch| changed.replace_range(branch.span.clone(), "7"));
        dead_branches.set(dead_branches.get() + dead.count());
        if changed == found.formula {
            return Ok(());
        }
        let [original, changed] =
            [found.formula, changed].map(|text| Formula::new(text, cell("D1"), SPILLING));
        for first in inputs() {
            for second in inputs().into_iter().step_by(3) {
                book.set_values(area("A1:A2"), |row, _| [&first, &second][row].clone()).unwrap();
                prop_assert_eq!(
                    result(&mut book, &original),
                    result(&mut book, &changed),
                    "on {:?}, {:?}",
                    first,
                    second
                );
            }
        }
        Ok(())
    };
    TestRunner::new(ProptestConfig::with_cases(300))
        .run(&(formula(), term(&["A1", "A2"])), holds)
        .unwrap();
    assert!(dead_branches.get() > 300, "only {} dead branches were tried", dead_branches.get());
}
