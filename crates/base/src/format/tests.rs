use proptest::prelude::*;

use super::*;
use crate::number::{self, Rounding};
use crate::{Calendar, coerce};

fn show(value: impl Into<Value>, code: &str) -> Result<String, CellError> {
    NumberFormat::parse(code).ok_or(CellError::Value)?.format(&value.into(), DateSystem::From1900)
}

fn assert_shown(cases: &[(f64, &str, &str)]) {
    for &(number, code, expected) in cases {
        assert_eq!(show(number, code).as_deref(), Ok(expected), "{number} as {code}");
    }
}

#[test]
fn placeholders_pad_and_round() {
    assert_shown(&[
        (1234.59, "####.#", "1234.6"),
        (8.9, "#.000", "8.900"),
        (0.0, "#.#", "."),
        (2.8, "???.???", "  2.8  "),
        (12.5, ".00", "12.50"),
        (12.3, "x.", "x12."),
        (1.005, "0.00", "1.01"),
        (0.285, "0%", "29%"),
        (1e21, "0", "1000000000000000000000"),
        (2_025_550_143.0, "(000) 000-0000", "(202) 555-0143"),
    ]);
}

#[test]
fn commas_group_or_scale() {
    assert_shown(&[
        (12_000.0, "#,###", "12,000"),
        (12_000.0, "#,", "12"),
        (12_200_000.0, "0.0,,", "12.2"),
        (5.0, "0,000", "0,005"),
    ]);
}

#[test]
fn sections_take_their_own_numbers() {
    assert_shown(&[
        (-5.0, "$0", "-$5"),
        (-5.0, "0_);[Red](0)", "(5)"),
        (-0.001, "0.00", "0.00"),
        (0.0, "0;-0;\"nil\"", "nil"),
        (7.0, ";;;", ""),
        (-7.0, ";;;", ""),
        (-7.0, "", "-"),
        (-1.5, "[s]", "-129600"),
        (0.123_456_7, "mm.00", "57.66"),
        (-5.0, "0;@", "-5"),
        (11.5, "[<10]0\" small\"", "11.5"),
        (-9.0, "[>-10]0", "-9"),
        (-9.0, "[<-5]0", "9"),
        (-3.0, "[<-5]0;0.0", "3.0"),
        (-3.0, "[>5]0;0.0", "-3.0"),
        (-3.0, "[>5]0;[<-5]0;0.0", "-3.0"),
        (2500.0, "[>=1000000]0,,\\M;[>=1000]0.0,\\k;0", "2.5k"),
    ]);
    assert_eq!(show("a", "0;0;0;\"<\"@\">\"").as_deref(), Ok("<a>"));
    assert_eq!(show(true, "0.0").as_deref(), Ok("TRUE"));
}

#[test]
fn exponents_step_by_the_whole_placeholders() {
    assert_shown(&[
        (12_200_000.0, "0.00E+00", "1.22E+07"),
        (12_200_000.0, "#0.0E+0", "12.2E+6"),
        (0.000_122, "##0E-0", "122E-6"),
        (9.999, "0.0E+0", "1.0E+1"),
    ]);
}

#[test]
fn fractions_align_on_the_bar() {
    assert_shown(&[
        (4.34, "# ?/?", "4 1/3"),
        (5.25, "# ???/???", "5   1/4  "),
        (0.5, "# ?/?", " 1/2"),
        (5.0, "# ?/?", "5    "),
        (4.34, "# ??/16", "4  5/16"),
        (1.75, "?/?", "7/4"),
    ]);
}

#[test]
fn general_has_eleven_characters() {
    assert_shown(&[
        (2.0 / 3.0, "General", "0.666666667"),
        (-1e10, "General", "-10000000000"),
        (123_456_789_012.0, "General", "1.23457E+11"),
        (1e-9, "General", "0.000000001"),
        (1.5e-10, "@", "1.5E-10"),
    ]);
}

#[test]
fn m_is_a_minute_beside_hours_or_seconds() {
    assert_shown(&[
        (39_492.75, "dddd d mmm yy, h:mm AM/PM", "Thursday 14 Feb 08, 6:00 PM"),
        (39_492.75, "hh:mm:ss m/d", "18:00:00 2/14"),
        (1.5 + 61.25 / 86_400.0, "[h]:mm:ss.00", "36:01:01.25"),
        (61.0 / 86_400.0, "mm:ss", "01:01"),
        (0.0, "yyyy-mm-dd", "1900-01-00"),
    ]);
}

#[test]
fn what_cannot_be_shown_is_an_error() {
    for (number, code) in
        [(-1.0, "d"), (3e6, "d"), (1.0, "\"open"), (1.0, "0 d"), (1.0, "0;0;0;@;0")]
    {
        assert_eq!(show(number, code), Err(CellError::Value), "{code}");
    }
}

#[test]
fn the_first_section_gives_the_category() {
    use Category::*;
    let codes = ["General", "0\" days\"", "[$-409]mmm-yy;@", "mm:ss", "m/d h:mm", "[h]:mm", "@"];
    let categories = codes.map(|code| NumberFormat::parse(code).unwrap().category());
    assert_eq!(categories, [General, Number, Date, Time, DateTime, Duration, Text]);
}

#[test]
fn only_unknown_names_digits_and_calendars_are_unsupported() {
    let codes = ["[$-436]mmmm", "[$-60401]d", "B2d", "[$R-436]0.00", "[$-407]mmmm", "[DBNum1]0"];
    let unsupported = codes.map(|code| NumberFormat::parse(code).unwrap().is_unsupported());
    assert_eq!(unsupported, [true, true, true, false, false, false]);
}

/// Excel's results, as Apache POI's tests of number formats record them.
#[test]
fn literals_may_stand_among_fractions_and_exponents() {
    assert_shown(&[
        (23.75, r"#\:#=/=#", "23:3=/=4"),
        (0.75, r"#\:0=/=?", "3=/=4"),
        (0.75, r"?\:#=/=#", "  3=/=4"),
        (1.0, r"#\:#=/=?", "1      "),
        (0.0, r"#\:0=/=#", "0=/=1"),
        (0.0, r"?\:0=/=?", "0:0=/=1"),
        (0.0, r"#\:? ?0#/000", ":0  00/001"),
        (3.75, "#_#/#", "15 /4"),
        (123_456.789, "#e+#,", "1e+5"),
    ]);
}

#[test]
fn a_code_may_name_its_language_calendar_and_digits() {
    assert_shown(&[
        (45_356.0, "[$-407]dddd d mmmm", "Dienstag 5 März"),
        (45_356.0, "[$-fr-FR]mmmm", "mars"),
        (45_356.0, "[$-FC19]d mmmm", "5 марта"),
        (45_356.0, "[$-411]ggge gee aaa", "令和6 R06 火"),
        (43_585.0, "[$-411]ge", "H31"),
        (43_586.0, "[$-ja-JP-x-gannen]ggge年", "令和元年"),
        (45_356.0, "[$-404]e/m/d", "113/3/5"),
        (45_356.0, "[$-D07041E]yyyy", "๒๕๖๗"),
        (456.0, "[$-2000401]0", "٤٥٦"),
        (45_646.0, "[DBNum1][$-804]yyyy年m月d日", "二〇二四年十二月二十日"),
        (1234.0, "[DBNum1][$-411]General", "千二百三十四"),
        (6050.09, "[DBNum2][$-804]General", "陆仟零伍拾.零玖"),
        (100_000_001.0, "[DBNum2][$-804]", "壹亿零壹"),
        (12.0, "[DBNum1][$-804]0", "一二"),
        (12.0, "[DBNum1]0", "12"),
    ]);
}

#[test]
fn typed_codes_have_the_locales_letters_and_marks() {
    for (tag, number, code, expected) in [
        ("de-DE", 45_356.75, "TTTT, TT.MM.JJJJ hh:mm", "Dienstag, 05.03.2024 18:00"),
        ("de-DE", 45_356.0, "dd.mm.yyyy", "dd.00.yyyy"),
        ("de-DE", 1234.5, "#.##0,00", "1.234,50"),
        ("de-DE", 1234.0, "0.00", "12.34"),
        ("de-DE", -1.5, "Standard;[Rot]0,00", "1,50"),
        ("fr-FR", 1234.5, "# ##0,00 €", "1\u{a0}234,50 €"),
        ("fr-FR", 45_292.0, "jjj j mmm aa", "lun 1 janv 24"),
        ("it-IT", 45_356.0, "gg/mm/aaaa", "05/03/2024"),
        ("nl-NL", 1.5, "[u]:mm", "36:00"),
        ("ru-RU", 45_356.75, "ДД.ММ.ГГГГ чч:мм", "05.03.2024 18:00"),
        ("fi-FI", 45_356.75, "p.k.vvvv t:mm", "5.3.2024 18:00"),
        ("tr-TR", 45_356.75, "gg.aa.yyyy ss:dd:nn", "05.03.2024 18:00:00"),
        ("en-IN", 123_456_789.0, "#,##0", "12,34,56,789"),
        ("zh-CN", 45_356.0, "aaa aaaa ddd", "二 星期二 Tue"),
        ("zh-CN", 12_345.0, "0!.0000", "1.2345"),
        ("th-TH", 45_356.0, "ว ดดดด ปปปป", "5 มีนาคม 2567"),
    ] {
        let format = NumberFormat::typed(code, tag.parse().unwrap()).unwrap();
        let shown = format.format(&number.into(), DateSystem::From1900);
        assert_eq!(shown.as_deref(), Ok(expected), "{code} in {tag}");
    }
}

#[test]
fn stored_codes_are_english_but_show_the_locale() {
    for (tag, number, code, expected) in [
        ("de-DE", 1234.5, "#,##0.00", "1.234,50"),
        ("de-DE", 0.5, "General", "0,5"),
        ("de-DE", 45_356.0, "m/d/yyyy", "05.03.2024"),
        ("de-DE", 45_356.0, r"dd/mm\/yy, mmm.", "05.03/24, Mrz."),
        ("de-DE", 45_356.0, "[$-F800]dddd", "Dienstag, 5. März 2024"),
        ("en-GB", -5.0, "#,##0_);(#,##0)", "-5"),
        ("ja-JP", 45_356.5, "m/d/yyyy h:mm", "2024/03/05 12:00"),
    ] {
        let format = NumberFormat::stored(code, tag.parse().unwrap()).unwrap();
        let shown = format.format(&number.into(), DateSystem::From1900);
        assert_eq!(shown.as_deref(), Ok(expected), "{code} in {tag}");
    }
}

#[test]
fn every_locale_reads_back_its_own_dates_and_amounts() {
    for locale in Locale::all() {
        let calendar = Calendar::new(DateSystem::From1900, 2000, locale);
        let currency = locale.currency_code("#,##0.00");
        for (number, code) in [(45_356.0, "m/d/yyyy"), (-1_234_567.5, &currency), (0.25, "0.0%")] {
            let format = NumberFormat::stored(code, locale).unwrap();
            let shown = format.format(&number.into(), calendar.system).unwrap();
            assert_eq!(
                coerce::text_to_number(&shown, calendar),
                Some(number),
                "{shown} in {locale}"
            );
        }
        for code in ["[$-F800]", "[$-F400]"] {
            assert!(NumberFormat::stored(code, locale).is_some(), "{code} in {locale}");
        }
    }
}

#[test]
fn a_cell_learns_the_colour_padding_and_fill() {
    let format = NumberFormat::parse(r#"0;[Red]_("$"* ?0_)"#).unwrap();
    let expected = Shown {
        text: " $ 5 ".into(),
        color: Some(3),
        pads: vec![(0, '('), (2, '0'), (4, ')')],
        fill: Some((2, ' ')),
        is_general: false,
    };
    assert_eq!(format.show(&(-5.0).into(), DateSystem::From1900), Ok(expected));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn what_is_shown_reads_back_as_the_displayed_number(
        number in -1e9..1e9,
        code in r"(\$?#,##0|0)(\.0{1,4})?|0\.0{1,3}(%|E\+00)|0\.0;\(0\.00\)",
    ) {
        let calendar = Calendar::new(DateSystem::From1900, 2000, Locale::EN_US);
        let read = coerce::text_to_number(&show(number, &code).unwrap(), calendar);
        prop_assert_eq!(read, Some(NumberFormat::parse(&code).unwrap().round_as_displayed(number)));
    }

    #[test]
    fn a_shown_moment_reads_back(day in 1..2_958_465_i32, second in 0..86_400, is_1904: bool) {
        let system = if is_1904 { DateSystem::From1904 } else { DateSystem::From1900 };
        let serial = f64::from(day.min(system.last_serial())) + f64::from(second) / 86_400.0;
        for code in ["yyyy-mm-dd hh:mm:ss", "mmmm d, yyyy h:mm:ss AM/PM"] {
            let shown = NumberFormat::parse(code).unwrap().format(&serial.into(), system).unwrap();
            prop_assert_eq!(coerce::text_to_number(&shown, Calendar::new(system, 2000, Locale::EN_US)), Some(serial));
        }
    }

    #[test]
    fn placeholders_round_as_round_does(number in -1e6..1e6, places in 1..8_usize) {
        let format = NumberFormat::parse(&format!("0.{}", "0".repeat(places))).unwrap();
        prop_assert_eq!(format.round_as_displayed(number), number::round(number, places as i32, Rounding::Nearest));
    }

    #[test]
    fn locales_that_are_taken_to_show_alike_do(
        code in r"([0#.,/ ;@:'ymdhsajTe-]|000|mmm|yyyy|AM/PM|General){0,5}",
        first in prop::sample::select(Locale::all().collect::<Vec<_>>()),
    ) {
        let show = |locale| {
            Some(NumberFormat::typed(&code, locale)?.format(&145_356.75.into(), DateSystem::From1900))
        };
        let is_alike = shows_alike(&code, first);
        let expected = show(first);
        for other in Locale::all().filter(|&other| is_alike(other)) {
            prop_assert_eq!(&show(other), &expected, "{}", other);
        }
    }

    #[test]
    fn no_code_or_number_panics(
        code in r#"([0#?.,%/ ;@ymdhs"é\\_*1]|E\+|\[h\]|\[<5\]|A/P|General){0,8}"#,
        number in prop_oneof![prop::num::f64::NORMAL, -2.0..2.0, Just(0.0), Just(f64::MAX)],
    ) {
        prop_assert!(matches!(show(number, &code), Ok(_) | Err(CellError::Value)));
    }
}
