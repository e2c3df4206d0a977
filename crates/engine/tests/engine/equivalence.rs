//! Random books: every quick way of calculating gives the bits of the plain one.

use cellwise_base::{Value, column_name};
use cellwise_engine::Strategy::{Eager, Reference};
use cellwise_engine::{Book, Replay, Runner};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

/// Columns `A` and `B` are constants, and each of the others has one formula filled down.
const COLUMNS: u32 = 7;
const ROWS: u32 = 120;

fn constant() -> impl Strategy<Value = String> {
    prop_oneof![
        8 => (-5..20_i32).prop_map(|whole| whole.to_string()),
        8 => (0..1000).prop_map(|tenths| format!("{}", f64::from(tenths) / 10.0)),
        3 => select(&[r#""a""#, r#""A""#, r#""3""#, r#""""#, "TRUE"][..]).prop_map(str::to_owned),
    ]
}

/// A column that the formula of column `own` reads: mostly one to its left.
fn column(own: u32) -> impl Strategy<Value = String> {
    prop_oneof![12 => 0..own, 1 => 0..COLUMNS].prop_map(column_name)
}

/// The text reads as in row 3.
fn range(own: u32) -> impl Strategy<Value = String> {
    let shapes = &["@$3:@$120", "@$1:@3", "@3:@$120", "@1:@5", "@:@", "$A3:@3"][..];
    (column(own), select(shapes)).prop_map(|(column, shape)| shape.replace('@', &column))
}

fn expression(own: u32) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        2 => constant(),
        6 => (column(own), select(&["3", "3", "2", "4", "$7"][..])).prop_map(|(c, r)| c + r),
        1 => select(&["2", "4"][..]).prop_map(move |row| column_name(own) + row),
        1 => Just("RAND()".to_owned()),
    ];
    let shapes = &[
        "(@1+@2)",
        "@1*@2-@1",
        "@1/@2",
        "(@1&@2)",
        "(@1>@2)",
        "IF(@1>5,@2,0)",
        "IFERROR(@1+0,@2)",
        "SUM(@r)+@1",
        "AVERAGE(@r)",
        "MAX(@r,@1)",
        "COUNT(@r)",
        "MEDIAN(@r)",
        "RANK(@1,@r)",
        "COUNTIF(@r,@1)",
        r#"COUNTIF(@r,">"&@1)"#,
        "SUMIF(@r,@1)",
        "MATCH(@1,@r,0)",
        "SUMIFS($B$3:$B$120,$A$3:$A$120,@1)",
        "VLOOKUP(@1,$A$3:$B$120,2,FALSE)",
        "SUM(OFFSET(A3,1,0,2))",
        "SUMPRODUCT(--(@r>3))",
        "LET(x,@1,x+@2)",
        "SUM($K:$K)",
        "SUMPRODUCT((@r>3)*($A:$A>@1))",
        "SUMPRODUCT(--($A$1:$A$120>ROW()))",
        "IF(@1=7,Macro(@2),1)",
    ][..];
    leaf.prop_recursive(2, 8, 2, move |inner| {
        (select(shapes), inner.clone(), inner, range(own)).prop_map(|(shape, one, two, range)| {
            shape.replace("@r", &range).replace("@1", &one).replace("@2", &two)
        })
    })
}

fn lines() -> impl Strategy<Value = Vec<(String, String)>> {
    let constants = (0..2).map(|col| {
        let values = proptest::collection::vec(constant(), ROWS as usize);
        values
            .prop_map(move |values| (column_name(col) + "1", format!("{{{}}}", values.join(";"))))
            .boxed()
    });
    let formulas = (2..COLUMNS).map(|col| {
        let place = format!("{0}3:{0}{ROWS}", column_name(col));
        expression(col).prop_map(move |text| (place.clone(), format!("={text}"))).boxed()
    });
    let spill = Just(("K1".to_owned(), "#=SEQUENCE(MOD(INT(N(A1)),5)+1)".to_owned())).boxed();
    constants.chain(formulas).chain([spill]).collect::<Vec<_>>()
}

fn change() -> impl Strategy<Value = (String, String)> {
    let anywhere =
        (0..COLUMNS, 1..=ROWS).prop_map(|(col, row)| format!("{}{row}", column_name(col)));
    let place = prop_oneof![3 => anywhere, 1 => Just("A1".to_owned())];
    let formula = expression(2).prop_map(|text| format!("={text}"));
    (place, prop_oneof![4 => constant(), 1 => Just(String::new()), 2 => formula])
}

fn book_of(lines: &[(String, String)]) -> Book {
    open(&lines.iter().map(|(place, content)| format!("{place}: {content}\n")).collect::<String>())
}

/// What a cycle's readers hold depends on where it was entered, so only their marks are compared.
fn computed(book: &Book) -> Vec<(cellwise_base::Cell, Option<Value>)> {
    let contents = contents(book).into_iter();
    contents.map(|(cell, value, marked)| (cell, (!marked).then_some(value))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_tuned_path_equals_the_reference(lines in lines()) {
        calculate_both(book_of(&lines));
    }

    #[test]
    fn edits_equal_a_fresh_calculation(
        lines in lines(),
        changes in proptest::collection::vec((change(), change()), 1..4),
    ) {
        let mut live = book_of(&lines);
        let mut fresh = book_of(&lines);
        live.calculate();
        for ((place, content), (looked_at, _)) in &changes {
            edit(&mut live, place, content).unwrap();
            edit(&mut fresh, place, content).unwrap();
            show(&mut live, looked_at);
        }
        live.calculate();
        fresh.calculate();
        prop_assert_eq!(computed(&live), computed(&fresh));
    }

    #[test]
    fn a_loop_of_edits_equals_the_reference(
        formulas in proptest::collection::vec(expression(3), 12),
        inputs in proptest::collection::vec(constant(), 5),
        (place, content) in change(),
    ) {
        let singles = (2..).zip(formulas).map(|(at, text): (u32, _)| {
            (format!("{}{}", column_name(1 + at % 3), 1 + at / 3), format!("={text}"))
        });
        let lines: Vec<_> = singles.chain([("A1:A9".into(), "3".into())]).collect();
        let mut books = [Eager, Reference].map(|strategy| {
            let mut book = book_of(&lines);
            book.configure(|environment| environment.strategy = strategy);
            book.calculate();
            book
        });
        for (turn, input) in inputs.iter().enumerate() {
            let [chained, plain] = books.each_mut().map(|book| {
                if turn == 3 {
                    edit(book, &place, &content).unwrap();
                    book.calculate();
                }
                edit(book, "A3", input).unwrap();
                show(book, "D1:D5");
                book.calculate();
                computed(book)
            });
            prop_assert_eq!(chained, plain);
        }
    }

    #[test]
    fn runs_between_edits_equal_edits(
        lines in lines(),
        turns in proptest::collection::vec((change(), constant()), 1..4),
    ) {
        let mut book = book_of(&lines);
        for ((place, content), input) in &turns {
            edit(&mut book, place, content).unwrap();
            let mut edited = book.clone();
            edit(&mut edited, "A1", input).unwrap();
            edited.calculate();
            let mut runner = Runner::new(book.baseline().unwrap());
            let run = runner.run(&[(cell("A1"), literal(input).get(0, 0).clone())], 0);
            run.calculate();
            prop_assert_eq!(computed(run), computed(&edited));
        }
    }

    #[test]
    fn runs_and_replays_equal_edits(lines in lines(), inputs in [constant(), constant()]) {
        let mut book = book_of(&lines);
        book.calculate();
        let input = cell("A7");
        let outputs = "G3:G20";
        let [mut runner, mut replayer] = [book.baseline().unwrap(); 2].map(Runner::new);
        let replay = Replay::new(&book, &[input], &[area(outputs)]);
        for text in &inputs {
            let mut edited = book.clone();
            edit(&mut edited, "A7", text).unwrap();
            let expected = show(&mut edited, outputs);
            let inputs = [(input, literal(text).get(0, 0).clone())];
            if edited.mark(area(outputs)).is_none() {
                prop_assert_eq!(&show(runner.run(&inputs, 0), outputs), &expected);
            }
            if let Some(run) = replay.as_ref().and_then(|replay| replayer.replay(replay, &inputs, 0)) {
                prop_assert_eq!(&spell(run.grid(area(outputs))), &expected);
            }
        }
    }
}

#[test]
fn cells_share_a_schedule_only_if_weekend_and_holidays_agree() {
    // Serial 45446 is a Monday. Its week has a holiday on Tuesday, and in the longer list on Sunday.
    let mut book = calculate(
        "A1: {45447;45452}
         B1: {1;1;7;7}
         C1:C4: =NETWORKDAYS.INTL(45446,45452,B1,$A$1:$A$2)
         D1:D2: =NETWORKDAYS.INTL(45446,45452,7,$A$1:A1)",
    );
    assert_eq!(show(&mut book, "C1:C4"), "4;4;3;3");
    assert_eq!(show(&mut book, "D1:D2"), "4;3");
}
