//! Whether a locale could have given a saved value from other inputs.
//!
//! "Monday" could be an outdated result of `TEXT(A1,"dddd")` in English, and "Montag" could not.

use cellwise_base::coerce::text_to_number;
use cellwise_base::locale::LocaleSet;
use cellwise_base::{Calendar, DateSystem, Grid, Locale, Value};

/// The values that a formula gives in a locale, unless it is not computed there.
type Outcome = (Locale, Option<Vec<Value>>);

/// The locales under which a formula with these results could have given the saved values.
pub(super) fn could_give(
    results: &[Outcome],
    saved: Grid,
    formula: &str,
    is_fleeting: bool,
) -> LocaleSet {
    let known: Option<Vec<_>> =
        results.iter().map(|(locale, values)| Some((*locale, values.as_deref()?))).collect();
    // If some locale's result is unknown, it may be the very one that was saved.
    let Some(known) = known else { return LocaleSet::default() };
    let varies = |at: usize| known.iter().any(|(_, values)| values[at] != known[0].1[at]);
    let Some((at, saved)) = saved.values().enumerate().find(|&(at, _)| varies(at)) else {
        return LocaleSet::all();
    };
    let texts: Vec<_> = known.iter().filter_map(|(_, values)| values[at].as_text()).collect();
    let is_common = |piece: &str| texts.iter().all(|text| text.contains(piece));
    let could = |locale: Locale, own: &Value| match (own, saved) {
        // The clock does not make a text readable.
        (Value::Error(_), _) => !is_fleeting,
        (Value::Text(own), Value::Text(saved)) => {
            saved.is_empty()
                || formula.contains(&format!("\"{saved}\""))
                || (has_words_of(locale, own, saved, is_common)
                    && has_numerals_of(locale, own, saved))
        }
        _ => true,
    };
    // Turkish takes `dddd` for minutes, which explains "martes" less well than Spanish does.
    let names_explained = |locale: Locale, own: &Value| {
        let count =
            |value: &Value| without(value.as_text().unwrap_or_default(), &names_of(locale)).1.len();
        count(own).min(count(saved))
    };
    let fitting = known.iter().filter(|(locale, values)| could(*locale, &values[at]));
    let scored: Vec<_> =
        fitting.map(|&(locale, values)| (names_explained(locale, &values[at]), locale)).collect();
    let best = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == best).map(|(_, locale)| locale).collect()
}

/// Whether the saved text has as many of the locale's names as its own result, and every other
/// word that this locale put there, such as the letters of a code that it does not know.
fn has_words_of(locale: Locale, own: &str, saved: &str, is_common: impl Fn(&str) -> bool) -> bool {
    let names = names_of(locale);
    let (rest, own_names) = without(own, &names);
    let words = rest.split(|c| !is_cased(c)).filter(|word| word.chars().nth(1).is_some());
    let currency = Some(locale.currency).filter(|symbol| rest.contains(symbol));
    own_names.iter().filter(|name| !is_common(name)).count() <= without(saved, &names).1.len()
        && words.chain(currency).all(|word| is_common(word) || saved.contains(word))
}

/// Whether each run of digits and marks in the saved text is a number in the locale, or has a
/// shape that its own result has too.
fn has_numerals_of(locale: Locale, own: &str, saved: &str) -> bool {
    let calendar = Calendar::new(DateSystem::default(), 0, locale);
    let is_part = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '\u{a0}' | '’');
    let own_shape = shape(own);
    let numerals =
        saved.split(|c| !is_part(c)).map(|run| run.trim_matches(|c: char| !c.is_ascii_digit()));
    numerals.into_iter().all(|numeral| {
        own_shape.contains(&shape(numeral)) && !numeral.contains(locale.group)
            || numeral.bytes().all(|byte| byte.is_ascii_digit())
            || own.contains(numeral)
            || text_to_number(numeral, calendar).is_some()
    })
}

/// The text with a single 0 for each run of digits.
fn shape(text: &str) -> String {
    let mut characters: Vec<_> =
        text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    characters.dedup_by(|a, b| *a == '0' && *b == '0');
    characters.into_iter().collect()
}

/// The words that change with a formula's inputs, the longest first.
fn names_of(locale: Locale) -> Vec<&'static str> {
    let mut names = Vec::from(locale.halves);
    for language in [locale.language, locale.plain_language()] {
        names.extend(language.logicals);
        names.extend([language.months, language.short_months, language.genitive_months].concat());
        names.extend([language.days, language.short_days].concat());
        names.extend(language.short_days.map(|day| day.trim_start_matches('周')));
    }
    names.extend(Locale::EN_US.halves);
    names.retain(|name| name.contains(char::is_alphabetic));
    let mut names: Vec<_> = names.into_iter().map(|name| name.trim_end_matches('.')).collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names
}

/// A text without those of the names that stand as whole words in it, and those names.
fn without(text: &str, names: &[&'static str]) -> (String, Vec<&'static str>) {
    let mut kept = String::new();
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let is_next = |name: &&&str| {
            rest.strip_prefix(**name).is_some_and(|after| !after.starts_with(is_cased))
        };
        match names.iter().find(is_next).filter(|_| !kept.ends_with(is_cased)) {
            Some(name) => {
                found.push(*name);
                kept.push(' ');
                rest = &rest[name.len()..];
            }
            None => {
                kept.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    (kept, found)
}

/// Scripts without case put no spaces between words.
fn is_cased(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}
