//! Calculating in a locale, and finding it from saved values. 45356 is Tuesday, 5 March 2024.

use cellwise_base::{Cause, Locale};
use cellwise_engine::Book;

use crate::support::{area, calculate, calculate_both, edit, open, show};

fn in_locale(tag: &str, text: &str) -> Book {
    let mut book = open(text);
    book.set_locale(tag.parse().unwrap());
    calculate_both(book)
}

fn cause(book: &mut Book, place: &str) -> Option<Cause> {
    book.settle(&[area(place)]);
    book.mark(area(place)).map(|mark| (*mark.cause).clone())
}

const GERMAN: &str = r#"A1: {0.2;0.7;0.9}
    B1: =COUNTIF(A1:A3,">0,5")
    B1 was 2"#;

#[test]
fn functions_follow_the_locale() {
    for (tag, formula, expected) in [
        ("de-DE", r#""1.234,5"*2&" "&TRUE&LEN(0.25)&LEFT(0.25,2)"#, r#""2469 WAHR40,""#),
        ("de-DE", r#"FIXED(1234.5)&" "&DOLLAR(-2)"#, r#""1.234,50 -2,00 €""#),
        ("de-DE", r#"NUMBERVALUE("1.234,5")+NUMBERVALUE("0.5",".")"#, "1235"),
        ("en-GB", r#"MONTH("05/03/2024")&DOLLAR(1234.5)"#, r#""3£1,234.50""#),
        ("ja-JP", r#"DOLLAR(1234.5)&DBCS("Aｶﾞ")"#, r#""¥1,235Ａガ""#),
        ("ja-JP", r#"LENB("山田ab")&LEFTB("山田",3)&MIDB("山田ab",2,4)"#, r#""6山  田a""#),
        (
            "ja-JP",
            r#"FINDB("a","山田ab")&SEARCHB("?","山a")&CODE("あ")&CHAR(9250)"#,
            r#""539250あ""#,
        ),
        ("ru-RU", r#"CHAR(192)&CODE("я")"#, r#""А255""#),
        ("sv-SE", r#"CONCAT(SORT({"öl";"zon";"äng"}))&("ä">"z")"#, r#""zonängölSANT""#),
        ("zh-CN", r#"LOOKUP("上",{"吖";"八";"仨";"他"},{"A";"B";"S";"T"})"#, r#""S""#),
    ] {
        let mut book = in_locale(tag, &format!("A1: #={formula}"));
        assert_eq!(show(&mut book, "A1"), expected, "{formula} in {tag}");
    }
}

#[test]
fn setting_a_locale_recalculates() {
    let mut book = calculate(GERMAN);
    assert_eq!(show(&mut book, "B1"), "2");
    book.set_locale(Locale::EN_US);
    assert_eq!(show(&mut book, "B1"), "0");
}

#[test]
fn the_values_as_first_read_decide_after_any_edit() {
    let mut book = open(GERMAN);
    edit(&mut book, "A1:B3", "").unwrap();
    edit(&mut book, "C1", r#"=1.5&"""#).unwrap();
    assert_eq!(show(&mut book.clone(), "C1"), r#""1,5""#);
    assert_eq!(book.verdict().unwrap().witness.as_deref(), Some("Sheet1!B1"));
}

#[test]
fn nothing_is_inferred_until_a_formula_consults_the_locale() {
    let mut book = open(&format!("{GERMAN}\nC1: =COUNTIF(A1:A3,\"Item 5\")&\"7\"+1"));
    assert_eq!(show(&mut book, "C1"), r#""08""#);
    assert!(book.verdict().is_none());
}

#[test]
fn one_row_of_a_long_column_is_evidence_enough() {
    let mut book = open(
        r#"A1:A500: "7"
        A400: "1,5"
        B1:B500: =A1*2
        B1:B500 was 14
        B400 was 3"#,
    );
    book.calculate();
    assert_eq!(show(&mut book, "B400"), "3");
}

#[test]
fn a_cell_on_which_the_candidates_disagree_is_not_computed() {
    let mut book = calculate(
        r#"A1: =DAY("27/2/2017")
        A1 was 27
        A2: =DAY("3/4/2017")
        A3: =TEXT(45356,"mmmm")"#,
    );
    assert_eq!((show(&mut book, "A2"), cause(&mut book, "A2")), ("3".into(), None));
    assert!(matches!(cause(&mut book, "A3"), Some(Cause::AmbiguousLocale(..))));
}

#[test]
fn a_formula_that_works_out_what_to_read_is_evidence_too() {
    let mut book = calculate("A1: \"27/2/2017\"\nB1: =DAY(OFFSET(A1,0,0))\nB1 was 27");
    assert_eq!((show(&mut book, "B1"), cause(&mut book, "B1")), ("27".into(), None));
}

#[test]
fn later_rows_tell_close_locales_apart() {
    let mut book = calculate(
        r#"A1: {45383;45292}
        B1:B2: =TEXT(A1,"TT. MMMM")
        B1 was {"01. April";"01. Jänner"}"#,
    );
    assert_eq!((book.locale().tag, cause(&mut book, "B1:B2")), ("de-AT", None));
}

#[test]
fn a_volatile_cell_shows_the_locale_by_its_words() {
    let mut book = calculate("A1: =TEXT(TODAY(),\"dddd\")\nA1 was \"martes\"");
    assert_eq!((show(&mut book, "A1"), cause(&mut book, "A1")), (r#""domingo""#.into(), None));
    let mut book = calculate("A1: =TEXT(TODAY(),\"TT.MM.JJJJ\")\nA1 was \"05.03.2024\"");
    assert_eq!(show(&mut book, "A1"), r#""31.01.2027""#);
}

#[test]
fn what_other_inputs_would_explain_is_just_outdated() {
    for (formula, saved, expected) in [
        (r#"TEXT(45356,"dddd d mmm")"#, r#""Monday 12 Aug""#, r#""Tuesday 5 Mar""#),
        (r#"TEXT(TODAY(),"dd.mm.yyyy")"#, r#""05.03.2024""#, r#""31.01.2027""#),
        (r#"TEXT(5,"$#,##0.00")"#, r#""$1,234.50""#, r#""$5.00""#),
        (r#"A2&2.5"#, r#""Bob 7""#, r#""2.5""#),
        (r#"IF(TRUE,TEXT(45356,"mmm"),"none")"#, r#""none""#, r#""Mar""#),
        (r#"COUNTIF(A2,"<>0.5")-1+COUNT("1.5")"#, "0", "1"),
    ] {
        let mut book = calculate(&format!("A1: ={formula}\nA1 was {saved}"));
        assert_eq!((show(&mut book, "A1"), cause(&mut book, "A1")), (expected.into(), None));
        assert_eq!(book.locale(), Locale::EN_US);
    }
}

#[test]
fn a_value_that_no_locale_gives_is_kept_while_its_inputs_stand() {
    for (formula, saved) in [
        (r#"TEXT(A1,"dddd")"#, r#""Dinsdei""#),
        (r#"CELL("contenu",A1)"#, "45356"),
        ("DOLLAR(A1)", r#""KSh45,356.00""#),
        (r#"TEXT(A1,"$#,##0")"#, r#""$4,5356.0.0""#),
    ] {
        let mut book =
            calculate(&format!("A1: 45356\nB1: ={formula}\nB1 was {saved}\nC1: =A1&0.5"));
        assert_eq!(show(&mut book, "B1:C1"), format!("{saved},\"453560.5\""));
        assert_eq!(cause(&mut book, "B1"), Some(Cause::UnknownLocale));
        edit(&mut book, "A1", "45357").unwrap();
        assert_eq!(show(&mut book, "B1"), "#NAME?");
    }
}

#[test]
fn of_conflicting_evidence_the_lesser_part_is_kept() {
    let mut book = calculate(
        r#"A1: =0.5&""
        A1 was "0.5"
        A2:A3: =ROW()/4&""
        A2 was {"0,5";"0,75"}"#,
    );
    assert_eq!(show(&mut book, "A1:A3"), r#""0.5";"0,5";"0,75""#);
    assert!(cause(&mut book, "A1:A3").is_some());
}

#[test]
fn letters_that_translated_excel_spells_otherwise_are_estimates() {
    let cells = r#"A1: =ADDRESS(1,2,1,FALSE)
        A2: =CELL("type",B1)
        A3: =ADDRESS(1,2)"#;
    for (tag, expected) in [("de-DE", [true, true, false]), ("en-GB", [false; 3])] {
        let mut book = in_locale(tag, cells);
        let is_estimate = |cell| matches!(cause(&mut book, cell), Some(Cause::Estimate(_)));
        assert_eq!(["A1", "A2", "A3"].map(is_estimate), expected, "{tag}");
    }
}
