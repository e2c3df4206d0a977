use cellwise_peel::Layer::{self, C, Csv, Html, Json, Printf, Shell, Url};
use cellwise_peel::{MAX_DEPTH, PeelError, peel, peel_layers};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{made_of, printf};

const PARTS: &[&str] = &[
    "a", "n", "41", " ", "\n", "\t", "\x1b", "\"", "'", "\\", "&", "amp;", "<", "%", "%20", "+",
    "é", "😀", "{}",
];

fn encode(layer: Layer, text: &str) -> String {
    let each = |keep: fn(&u8) -> bool, escape: fn(u8) -> String| -> String {
        text.bytes()
            .map(|byte| if keep(&byte) { char::from(byte).into() } else { escape(byte) })
            .collect()
    };
    match layer {
        Printf => printf(text),
        Json => serde_json::to_string(text).unwrap(),
        C => format!("\"{}\"", each(u8::is_ascii_alphanumeric, |byte| format!("\\{byte:03o}"))),
        Csv => format!("\"{}\"", text.replace('"', "\"\"")),
        Shell => format!("'{}'", text.replace('\'', r"'\''")),
        Html => {
            let entities = [("&", "&amp;"), ("<", "&lt;"), ("\"", "&quot;"), ("'", "&#39;")];
            entities
                .iter()
                .fold(text.into(), |text: String, (plain, entity)| text.replace(plain, entity))
        }
        Url => each(u8::is_ascii_alphanumeric, |byte| format!("%{byte:02X}")),
    }
}

/// Whether wrapping this text in this layer leaves a mark that no other layer would.
fn leaves_its_own_mark(layer: Layer, text: &str) -> bool {
    match layer {
        Printf | Shell => true,
        // The JSON string of `\ab` and `n` on two lines is the path `\\ab\nn` in quotes.
        Json => !(text.contains('\\') && text.contains(['\n', '\t', '\x1b'])),
        C => !text.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        Csv => text.contains('"'),
        Html => text.contains(['&', '<', '"', '\'']),
        Url => text
            .contains(|character: char| !character.is_ascii_alphanumeric() && character != '\x1b'),
    }
}

#[test]
fn each_layer_is_found() {
    let cases: [(&str, &[Layer], &str); 13] = [
        (" \"a\\tb\" \n", &[Json], "a\tb"),
        (r#""\"[1]\"""#, &[Json, Json], "[1]"),
        (r#"{\"a\":1}"#, &[Json], r#"{"a":1}"#),
        (r"na\u00efve", &[Json], "naïve"),
        (r"failed:\n  at main", &[Json], "failed:\n  at main"),
        (r"C:\\temp\\new", &[Json], r"C:\temp\new"),
        (r#""\303\251\x21\v""#, &[C], "é!\x0b"),
        (r#""5"" disk""#, &[Csv], "5\" disk"),
        (r#"'it'"'"'s'"#, &[Shell], "it's"),
        ("&amp;eacute; &#x41;&#66;", &[Html, Html], "é AB"),
        ("GET /a%2520b+c HTTP/1.1", &[Url, Url], "GET /a b+c HTTP/1.1"),
        (r#"printf("&lt;\n");"#, &[Printf, Html], "<\n"),
        ("%27a%26gt%3B%27", &[Url, Shell, Html], "a>"),
    ];
    for (input, layers, text) in cases {
        let peeled = peel(input).unwrap();
        assert_eq!((&peeled.layers[..], &*peeled.text), (layers, text), "{input}");
    }
}

#[test]
fn what_only_looks_escaped_is_left_alone() {
    for text in [
        r"C:\temp\new",
        r#""C:\temp\new""#,
        r#""D:\apps\bin""#,
        r"\\nas\reports\new",
        r".\tests\bin",
        r"reports\new",
        r"\textbf{a} \frac{1}{2}",
        r"^\d+\.\d+$",
        "R&D; legal",
        "?a=1&copy=2",
        "&notit;",
        "&#;",
        "<b>a &amp; b</b>",
        r#"{"link":"a%20b &amp; c"}"#,
        "50% off",
        "%2d of %03d",
        "20%ad",
        "'a' or 'b'",
        "'it''s'",
        r#""a" or "b""#,
        "\"",
        "",
    ] {
        assert_eq!(peel(text).unwrap().layers, [], "{text}");
    }
}

#[test]
fn layers_follow_their_standards() {
    for (layer, input, inside) in [
        (C, r#""\x0041\x9""#, "A\t"),
        (C, r#""\x1bcafe""#, "\x1bcafe"),
        (C, "\"one \\\nline\\\r\n\"", "one line"),
        (Json, " \"a\\/b\"\t", "a/b"),
        (Html, "&#128;&#0;&#xD800;", "€\u{FFFD}\u{FFFD}"),
        (Shell, r"'a\b'\'", r"a\b'"),
    ] {
        assert_eq!(peel_layers(input, &[layer]).unwrap().text, inside, "{input}");
    }
}

#[test]
fn a_layer_that_is_not_there_is_named() {
    let error = peel_layers("a%20b", &[Url, Csv]).unwrap_err();
    assert_eq!(error.to_string(), "layer 2 is not csv: `a b`");
}

#[test]
fn depth_has_a_stated_limit() {
    let nested = |depth| format!("&{}", "amp;".repeat(depth));
    assert_eq!(peel(&nested(MAX_DEPTH)).unwrap().text, "&");
    assert_eq!(peel(&nested(MAX_DEPTH + 1)), Err(PeelError::TooDeep));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn with_the_layers_given_any_text_comes_back(
        text in made_of(PARTS, 10),
        layers in vec(select(&Layer::ALL[..]), 0..4),
    ) {
        let wrapped = layers.iter().rfold(text.clone(), |text, &layer| encode(layer, &text));
        prop_assert_eq!(peel_layers(&wrapped, &layers).unwrap().text, text);
    }

    #[test]
    fn layers_that_can_be_told_apart_are_found(
        text in made_of(PARTS, 10).prop_filter("is a layer", |text| Layer::outermost(text).is_none()),
        tried in vec(select(&Layer::ALL[..]), 1..5),
    ) {
        let mut wrapped = text.clone();
        let mut layers = Vec::new();
        for layer in tried {
            if leaves_its_own_mark(layer, &wrapped) {
                wrapped = encode(layer, &wrapped);
                layers.insert(0, layer);
            }
        }
        let peeled = peel(&wrapped).unwrap();
        prop_assert_eq!((peeled.layers, peeled.text), (layers, text));
    }
}
