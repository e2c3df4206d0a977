//! Turns an ods data style, which is a list of elements, into a number format's code.

use cellwise_model::style::Rgb;

use crate::foreign::fault::Result;
use crate::foreign::xml::{Attributes, Reader, Tag};

/// The colours that a code can name.
const COLORS: [(u32, &str); 8] = [
    (0x000000, "[Black]"),
    (0xFFFFFF, "[White]"),
    (0xFF0000, "[Red]"),
    (0x00FF00, "[Green]"),
    (0x0000FF, "[Blue]"),
    (0xFFFF00, "[Yellow]"),
    (0xFF00FF, "[Magenta]"),
    (0x00FFFF, "[Cyan]"),
];
/// The most places that Excel shows.
const MAX_DIGITS: usize = 30;

#[derive(Default)]
pub struct DataStyle {
    section: String,
    /// Each condition, such as `>=0`, with the data style for the numbers that meet it.
    cases: Vec<(String, String)>,
}

impl DataStyle {
    pub fn read(style: &Tag, reader: &mut Reader) -> Result<Self> {
        let mut own = Self::default();
        let depth = reader.depth();
        let mut is_elapsed = style.has("truncate-on-overflow", "false");
        while let Some(tag) = reader.child(depth)? {
            let long = |short: &str, long: &str| {
                if tag.has("style", "long") { long.to_owned() } else { short.into() }
            };
            let mut unit = |code: String| {
                if std::mem::take(&mut is_elapsed) { format!("[{code}]") } else { code }
            };
            own.section += &match tag.kind() {
                "number" => number(&tag),
                "scientific-number" => {
                    format!("{}E+{}", number(&tag), zeros(&tag, "min-exponent-digits", 2))
                }
                "fraction" => fraction(&tag),
                "text" => literal(&reader.text()?, style.kind() == "percentage-style"),
                "currency-symbol" => literal(&reader.text()?, false),
                "fill-character" => reader.text()?.chars().take(1).flat_map(|c| ['*', c]).collect(),
                "text-content" => "@".into(),
                "year" => long("yy", "yyyy"),
                "month" if tag.has("textual", "true") => long("mmm", "mmmm"),
                "month" => long("m", "mm"),
                "day" => long("d", "dd"),
                "day-of-week" => long("ddd", "dddd"),
                "hours" => unit(long("h", "hh")),
                "minutes" => unit(long("m", "mm")),
                "seconds" => {
                    unit(long("s", "ss"))
                        + &point(&"0".repeat(count(&tag, "decimal-places", 0).min(3)))
                }
                "am-pm" => "AM/PM".into(),
                "text-properties" => color(&tag).unwrap_or_default().into(),
                "map" => {
                    let condition = tag
                        .text("condition")
                        .unwrap_or_default()
                        .replace("value()", "")
                        .replace("!=", "<>");
                    own.cases.extend(tag.owned("apply-style-name").map(|style| (condition, style)));
                    continue;
                }
                _ => continue,
            };
        }
        if style.kind() == "boolean-style" {
            own.section = "General".into();
        }
        Ok(own)
    }

    pub fn code<'a>(&self, find: impl Fn(&str) -> Option<&'a Self>) -> String {
        let conditions: Vec<_> =
            self.cases.iter().map(|(condition, _)| condition.as_str()).collect();
        let are_implied = matches!(conditions[..], [">=0"] | [">0", "<0"] | [">=0", "<0"])
            || self.section.contains('@') && conditions.len() != 2;
        let cases = self.cases.iter().take(3).filter_map(|(condition, style)| {
            let section = &find(style)?.section;
            Some(if are_implied {
                format!("{section};")
            } else {
                format!("[{condition}]{section};")
            })
        });
        cases.chain([self.section.clone()]).collect()
    }
}

fn count(tag: &Tag, name: &str, default: usize) -> usize {
    tag.parsed(name).unwrap_or(default).min(MAX_DIGITS)
}

fn zeros(tag: &Tag, name: &str, default: usize) -> String {
    "0".repeat(count(tag, name, default))
}

fn point(places: &str) -> String {
    if places.is_empty() { String::new() } else { format!(".{places}") }
}

fn number(tag: &Tag) -> String {
    let is_grouped = tag.has("grouping", "true");
    if tag.text("decimal-places").is_none()
        && !is_grouped
        && count(tag, "min-integer-digits", 1) == 1
    {
        return "General".into();
    }
    let width = if is_grouped { 4 } else { 1 };
    let mut whole = format!("{:#>width$}", zeros(tag, "min-integer-digits", 0));
    if is_grouped {
        whole.insert(whole.len() - 3, ',');
    }
    let places = count(tag, "decimal-places", 0);
    let fixed = "0".repeat(count(tag, "min-decimal-places", places).min(places));
    let thousands =
        tag.parsed::<u64>("display-factor").and_then(u64::checked_ilog10).unwrap_or(0) / 3;
    whole + &point(&format!("{fixed:#<places$}")) + &",".repeat(thousands as usize)
}

fn fraction(tag: &Tag) -> String {
    let whole = if tag.text("min-integer-digits").is_some() { "# " } else { "" };
    let marks = |name| "?".repeat(count(tag, name, 1).max(1));
    let denominator = tag.parsed::<u32>("denominator-value").map(|fixed| fixed.to_string());
    format!(
        "{whole}{}/{}",
        marks("min-numerator-digits"),
        denominator.unwrap_or_else(|| marks("min-denominator-digits"))
    )
}

/// In quotes where it needs them. Only in a percentage does `%` scale the number.
fn literal(text: &str, is_percentage: bool) -> String {
    let quoted = |text: &str| match text.chars().all(|c| " -/:(),$".contains(c)) && text != "," {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('"', "\"\\\"\"")),
    };
    if is_percentage {
        text.split('%').map(quoted).collect::<Vec<_>>().join("%")
    } else {
        quoted(text)
    }
}

fn color(tag: &Tag) -> Option<&'static str> {
    let rgb = Rgb::parse(tag.text("color")?.strip_prefix('#')?)?;
    COLORS.iter().find(|(code, _)| Rgb::hex(*code) == rgb).map(|(_, name)| *name)
}
