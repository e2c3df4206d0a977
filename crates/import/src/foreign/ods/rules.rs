//! The validations and conditional formats of an ods, whose conditions are small expressions.

use cellwise_base::{Area, Cell};
use cellwise_model::features::{
    Alert, AlertStyle, Comparison, Condition, ConditionalFormat, DataBar, Message, TextTest,
    Threshold, Validation, ValidationKind,
};

use super::properties::color;
use super::{Workbook, formula};
use crate::foreign::book::LeftOut;
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;
use crate::foreign::xml::{Attributes, Reader, Tag};

/// A validation before its cells are known.
#[derive(Clone)]
pub struct ValidationRule {
    condition: String,
    base: Option<String>,
    rest: Validation,
}

impl ValidationRule {
    pub fn read(tag: &Tag, reader: &mut Reader) -> Result<Self> {
        let mut rest = Validation {
            allows_blank: !tag.has("allow-empty-cell", "false"),
            hides_dropdown: tag.has("display-list", "none"),
            ..Validation::default()
        };
        let depth = reader.depth();
        while let Some(child) = reader.child(depth)? {
            let mut lines = Vec::new();
            let depth = reader.depth();
            while reader.child(depth)?.is_some() {
                lines.push(reader.text()?);
            }
            let message =
                Message { title: child.owned("title").unwrap_or_default(), text: lines.join("\n") };
            let style = match child.text("message-type").as_deref() {
                Some("warning") => AlertStyle::Warning,
                Some("information") => AlertStyle::Information,
                _ => AlertStyle::Stop,
            };
            match child.kind() {
                _ if !child.has("display", "true") => {}
                "help-message" if message != Message::default() => rest.prompt = Some(message),
                "error-message" => rest.alert = Some(Alert { style, message }),
                _ => {}
            }
        }
        Ok(Self {
            condition: tag.owned("condition").unwrap_or_default(),
            base: tag.owned("base-cell-address"),
            rest,
        })
    }
}

pub fn add_validation(book: &mut Workbook, name: &str, areas: Vec<Area>, sheet: &mut SheetDraft) {
    let validation =
        book.validations.get(name).cloned().and_then(|ValidationRule { condition, base, rest }| {
            let (kind, operator, operands) = validation_condition(&condition)?;
            let formulas = if kind == ValidationKind::List && !is_one_reference(&operands) {
                let items: Vec<_> = operands.iter().map(|item| item.trim_matches('"')).collect();
                vec![
                    (book.spell)(&format!("\"{}\"", items.join(",")))
                        .filter(|_| !items.concat().contains(','))?,
                ]
            } else {
                book.formulas(&operands, base.as_deref(), areas[0].corner())?
            };
            Some(Validation { areas, kind, operator, formulas, ..rest })
        });
    match validation {
        Some(validation) => sheet.features.validations.push(validation),
        None => sheet.left_out.add(LeftOut::VALIDATIONS),
    }
}

fn is_one_reference(operands: &[&str]) -> bool {
    matches!(operands, [only] if !only.starts_with('"') && only.parse::<f64>().is_err())
}

/// Reads a condition such as `of:cell-content-is-whole-number() and cell-content()>=1`.
fn validation_condition(condition: &str) -> Option<(ValidationKind, Comparison, Vec<&str>)> {
    let condition =
        condition.strip_prefix("of:").or(condition.strip_prefix("oooc:")).unwrap_or(condition);
    let (name, rest) = condition.split_once('(').unwrap_or((condition, ""));
    let kind = match name.trim_start_matches("cell-content-") {
        "" => return Some((ValidationKind::Any, Comparison::Between, Vec::new())),
        "is-in-list" => {
            return Some((
                ValidationKind::List,
                Comparison::Between,
                formula::split(rest.strip_suffix(')')?, ';').collect(),
            ));
        }
        "is-true-formula" => {
            return Some((
                ValidationKind::Custom,
                Comparison::Between,
                vec![rest.strip_suffix(')')?],
            ));
        }
        "is-whole-number" => ValidationKind::Whole,
        "is-decimal-number" => ValidationKind::Decimal,
        "is-date" => ValidationKind::Date,
        "is-time" => ValidationKind::Time,
        _ if name.contains("text-length") => ValidationKind::TextLength,
        _ => return None,
    };
    let test = rest.strip_prefix(") and ").unwrap_or(condition).strip_prefix("cell-content")?;
    let test =
        test.trim_start_matches("-text-length").trim_start_matches("-is-").trim_start_matches("()");
    comparison(test).map(|(operator, operands)| (kind, operator, operands))
}

/// Reads a test such as `>=1` or `between(1,9)`.
fn comparison(test: &str) -> Option<(Comparison, Vec<&str>)> {
    use Comparison::*;
    let all = [
        ("between(", Between),
        ("not-between(", NotBetween),
        ("<=", LessOrEqual),
        (">=", GreaterOrEqual),
        ("!=", NotEqual),
        ("<>", NotEqual),
        ("<", Less),
        (">", Greater),
        ("=", Equal),
    ];
    let (operator, rest) = all
        .into_iter()
        .find_map(|(sign, operator)| Some((operator, test.trim().strip_prefix(sign)?)))?;
    match operator {
        Between | NotBetween => {
            Some((operator, formula::split(rest.strip_suffix(')')?, ',').collect()))
        }
        _ => Some((operator, vec![rest])),
    }
}

pub fn read_conditional_format(
    book: &mut Workbook,
    tag: &Tag,
    reader: &mut Reader,
    sheet: &mut SheetDraft,
) -> Result<()> {
    let addresses = tag.text("target-range-address").unwrap_or_default();
    let areas: Vec<_> = formula::split(&addresses, ' ')
        .filter_map(|address| formula::area(address, sheet.id))
        .collect();
    let Some(origin) = areas.iter().copied().reduce(Area::hull).map(Area::corner) else {
        return Ok(());
    };
    let depth = reader.depth();
    while let Some(rule) = reader.child(depth)? {
        let condition = match rule.kind() {
            "condition" => condition(book, &rule, origin),
            _ => picture(&rule, reader)?,
        };
        let Some(condition) = condition else {
            sheet.left_out.add(LeftOut::CONDITIONAL_FORMATS);
            continue;
        };
        let style = rule.text("apply-style-name").map(|name| book.styles.differential(&name));
        let stop_if_true = style.is_some();
        sheet.features.conditional_formats.push(ConditionalFormat {
            areas: areas.clone(),
            condition,
            style: style.unwrap_or_default(),
            stop_if_true,
        });
    }
    Ok(())
}

fn condition(book: &mut Workbook, rule: &Tag, origin: Cell) -> Option<Condition> {
    let value = rule.text("value")?;
    let base = rule.text("base-cell-address");
    if let Some((operator, operands)) = comparison(&value) {
        return Some(Condition::Compare(
            operator,
            book.formulas(&operands, base.as_deref(), origin)?,
        ));
    }
    let (name, argument) =
        value.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((&value, ""));
    let text = |test| {
        Some(Condition::Text(
            test,
            argument.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""),
        ))
    };
    let rank =
        |percent, bottom| Some(Condition::Rank { count: argument.parse().ok()?, percent, bottom });
    let average = |below, or_equal| Some(Condition::Average { below, or_equal, deviations: 0 });
    match name {
        "formula-is" => {
            book.formulas(&[argument], base.as_deref(), origin)?.pop().map(Condition::Formula)
        }
        "duplicate" => Some(Condition::Duplicate),
        "unique" => Some(Condition::Unique),
        "is-error" => Some(Condition::Error),
        "is-no-error" => Some(Condition::NotError),
        "contains-text" => text(TextTest::Contains),
        "not-contains-text" => text(TextTest::NotContains),
        "begins-with" => text(TextTest::BeginsWith),
        "ends-with" => text(TextTest::EndsWith),
        "top-elements" => rank(false, false),
        "bottom-elements" => rank(false, true),
        "top-percent" => rank(true, false),
        "bottom-percent" => rank(true, true),
        "above-average" => average(false, false),
        "below-average" => average(true, false),
        "above-equal-average" => average(false, true),
        "below-equal-average" => average(true, true),
        _ => None,
    }
}

/// A colour scale or a data bar.
fn picture(rule: &Tag, reader: &mut Reader) -> Result<Option<Condition>> {
    let depth = reader.depth();
    let mut entries = Vec::new();
    while let Some(entry) = reader.child(depth)? {
        entries.push(threshold(&entry).map(|threshold| {
            (threshold, entry.text("color").and_then(|text| color(&text)).unwrap_or_default())
        }));
    }
    let entries: Option<Vec<_>> = entries.into_iter().collect();
    Ok(match (rule.kind(), entries.as_deref()) {
        ("color-scale", Some([_, _] | [_, _, _])) => entries.map(Condition::Scale),
        ("data-bar", Some([(low, _), (high, _)])) => {
            rule.text("positive-color").and_then(|text| color(&text)).map(|color| {
                let gradient = !rule.has("gradient", "false");
                Condition::Bar(
                    DataBar {
                        low: low.clone(),
                        high: high.clone(),
                        gradient,
                        ..DataBar::new(color)
                    }
                    .into(),
                )
            })
        }
        _ => None,
    })
}

fn threshold(entry: &Tag) -> Option<Threshold> {
    let number = || {
        entry
            .parsed::<f64>("value")
            .filter(|number| number.is_finite())
            .map(|number| number.to_string())
    };
    match &*entry.text("type")? {
        "minimum" => Some(Threshold::Lowest),
        "maximum" => Some(Threshold::Highest),
        "auto-minimum" => Some(Threshold::AutomaticLowest),
        "auto-maximum" => Some(Threshold::AutomaticHighest),
        "percent" => number().map(Threshold::Percent),
        "percentile" => number().map(Threshold::Percentile),
        _ => number().map(Threshold::Value),
    }
}
