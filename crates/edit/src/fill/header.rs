//! Whether a frame starts with a header, and whether that repeats the list's.

use cellwise_base::Value;
use cellwise_base::compare::same_text;

use cellwise_model::{Frame, Input};

/// What a frame's header means for a list.
pub enum Header {
    /// Columns go by position.
    Absent,
    /// It repeats the list's, so columns go by name. It may be the frame's first row.
    Repeats(Vec<String>),
    /// The list has none like it, so it is written as the first row.
    New,
}

impl Header {
    pub fn of_table(frame: &Frame, names: &[String]) -> Self {
        // A table's columns may be named for years, which a file holds as numbers.
        let shown = |column: &Vec<Input>| match column.first() {
            Some(Input::Value(value)) => value.to_string(),
            _ => String::new(),
        };
        let first_row: Vec<_> = frame.columns().iter().map(shown).collect();
        match frame.header() {
            Some(header) => Self::Repeats(header.into()),
            None if known(&first_row, names) == first_row.len().max(1) => Self::Repeats(first_row),
            None => Self::of_range(frame, names),
        }
    }

    pub fn of_range(frame: &Frame, names: &[String]) -> Self {
        let own = candidates(frame);
        match (frame.header(), known(&own, names)) {
            (Some(_), 0) => Self::New,
            (Some(_), _) => Self::Repeats(own),
            // One misspelt name must not turn a header into a row of data.
            (None, known) if known > 0 && known * 2 >= own.len() => Self::Repeats(own),
            (None, _) => Self::Absent,
        }
    }

    pub fn is_all_in(frame: &Frame, names: &[String]) -> bool {
        let own = candidates(frame);
        !own.is_empty() && known(&own, names) == own.len()
    }
}

/// The frame's header, or its first row if that is all text.
fn candidates(frame: &Frame) -> Vec<String> {
    let text = |column: &Vec<Input>| match column.first()? {
        Input::Value(Value::Text(text)) => Some(text.to_string()),
        Input::Typed(text) => Some(text.to_string()),
        Input::Value(Value::Blank) => Some(String::new()),
        _ => None,
    };
    let first_row = || frame.columns().iter().map(text).collect::<Option<_>>().unwrap_or_default();
    frame.header().map_or_else(first_row, Vec::from)
}

fn known(own: &[String], names: &[String]) -> usize {
    own.iter()
        .filter(|own| !own.trim().is_empty() && names.iter().any(|name| same_name(own, name)))
        .count()
}

/// Headings are often wrapped or padded, so spaces count for little.
pub fn same_name(one: &str, other: &str) -> bool {
    let mut one = one.split_whitespace();
    let mut other = other.split_whitespace();
    one.all(|word| other.next().is_some_and(|its| same_text(word, its))) && other.next().is_none()
}
