//! The formulas of calculated fields and items. Each becomes a `LAMBDA` of what it names.

use std::sync::Arc;

use cellwise_base::{CellError, Value};
use cellwise_functions::{Lambda, Operand};

use crate::Host;

/// `Sales`, `'Unit Cost'` or `Region[North]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub(crate) name: String,
    pub(crate) item: Option<Subscript>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Subscript {
    pub(crate) text: String,
    pub(crate) is_quoted: bool,
}

pub(crate) struct Formula<T> {
    /// Absent if the formula does not parse, or names what is not there.
    lambda: Option<Arc<Lambda>>,
    pub(crate) inputs: Vec<T>,
}

impl<T> Formula<T> {
    pub(crate) fn new(host: Host, text: &str, resolve: impl Fn(&Name) -> Option<T>) -> Self {
        let (body, names) = with_parameters(text);
        let Some(inputs) = names.iter().map(resolve).collect() else {
            return Self { lambda: None, inputs: Vec::new() };
        };
        let parameters: String = (0..names.len()).map(|at| parameter(at) + ",").collect();
        match (host.evaluate)(&format!("_xlfn.LAMBDA({parameters}{body})")) {
            Operand::Lambda(lambda) => Self { lambda: Some(lambda), inputs },
            _ => Self { lambda: None, inputs },
        }
    }

    /// The result for the value of each input. An empty total counts as 0.
    pub(crate) fn call(&self, host: Host, values: impl Iterator<Item = Value>) -> Value {
        let Some(lambda) = &self.lambda else { return CellError::Name.into() };
        let args: Vec<_> = values.map(|value| Operand::Value(value.or_zero())).collect();
        match host.cx.call(lambda, &args).first(host.cx) {
            // A total is a number or an error: `"none"` gives `#VALUE!`.
            Ok(value) => value.to_number(host.cx.calendar()).into(),
            Err(error) => error.into(),
        }
    }
}

fn parameter(position: usize) -> String {
    format!("_xlpm.input_{position}")
}

/// The formula with a parameter in place of each name, and those names.
fn with_parameters(text: &str) -> (String, Vec<Name>) {
    let mut body = String::new();
    let mut names = Vec::new();
    let mut rest = text.trim_start().trim_start_matches('=');
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '"' => rest.split_at(rest.len() - quoted(rest, '"').1.len()),
            '#' => rest.split_at(rest.find(['!', '?']).map_or(1, |end| end + 1)),
            _ if first == '\'' || is_in_word(first) => {
                let (name, after) = name(rest);
                let word = &rest[..rest.len() - after.len()];
                let is_call = after.trim_start().starts_with('(');
                let is_logical = ["TRUE", "FALSE"].iter().any(|it| it.eq_ignore_ascii_case(word));
                if first == '\'' || !(is_call || is_logical || is_number(word)) {
                    let at = names.iter().position(|known| *known == name).unwrap_or(names.len());
                    names.extend((at == names.len()).then_some(name));
                    body += &parameter(at);
                    rest = after;
                    continue;
                }
                (word, after)
            }
            _ => rest.split_at(first.len_utf8()),
        };
        body += word;
        rest = after;
    }
    (body, names)
}

fn is_in_word(letter: char) -> bool {
    !letter.is_ascii() || letter.is_ascii_alphanumeric() || "_.\\?".contains(letter)
}

/// `1E` is the start of `1E+5`.
fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && word.trim_end_matches(['e', 'E']).parse::<f64>().is_ok()
}

/// The name that a text starts with, and the rest.
fn name(text: &str) -> (Name, &str) {
    let (name, rest) = if text.starts_with('\'') {
        quoted(text, '\'')
    } else {
        let (word, rest) = text.split_at(text.find(|it| !is_in_word(it)).unwrap_or(text.len()));
        (word.to_owned(), rest)
    };
    let Some(inside) = rest.strip_prefix('[').map(str::trim_start) else {
        return (Name { name, item: None }, rest);
    };
    let is_quoted = inside.starts_with('\'');
    let (text, rest) = if is_quoted {
        quoted(inside, '\'')
    } else {
        let (text, rest) = inside.split_at(inside.find(']').unwrap_or(inside.len()));
        (text.trim_end().to_owned(), rest)
    };
    let rest = rest.trim_start().trim_start_matches(']');
    (Name { name, item: Some(Subscript { text, is_quoted }) }, rest)
}

/// What is between the quotes that a text starts with, in which a quote is doubled, and the rest.
fn quoted(text: &str, quote: char) -> (String, &str) {
    let mut inside = String::new();
    let mut rest = &text[1..];
    while let Some((part, after)) = rest.split_once(quote) {
        inside += part;
        let Some(more) = after.strip_prefix(quote) else { return (inside, after) };
        inside.push(quote);
        rest = more;
    }
    (inside + rest, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str) -> (String, Vec<String>) {
        let (body, names) = with_parameters(text);
        let show =
            |it: Name| it.name + &it.item.map_or(String::new(), |it| format!("/{}", it.text));
        (body.replace("_xlpm.input_", "$"), names.into_iter().map(show).collect())
    }

    #[test]
    fn names_become_parameters_and_all_else_stays() {
        let (body, names) = check(r#"IF(Q1 >1E+5,'Bob''s (net)'*20%,Q1 )&"Q1"&TRUE"#);
        assert_eq!(body, r#"IF($0 >1E+5,$1*20%,$0 )&"Q1"&TRUE"#);
        assert_eq!(names, ["Q1", "Bob's (net)"]);
    }

    #[test]
    fn items_are_named_in_brackets() {
        let (body, names) = check("'Tax Year'['2019'] -Region[North]+Region[-1]");
        assert_eq!(body, "$0 -$1+$2");
        assert_eq!(names, ["Tax Year/2019", "Region/North", "Region/-1"]);
    }
}
