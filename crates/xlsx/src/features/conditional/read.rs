//! Reads conditional formats. A rule that cannot be understood is left out.

use cellwise_base::SheetId;
use cellwise_model::features::*;
use cellwise_model::style::Differential;
use foldhash::HashMap;

use crate::features::{areas, extended};
use crate::style::read::{color, differential};
use crate::xml::Element;

pub fn read(worksheet: Element, sheet: SheetId, styles: &[Differential]) -> Vec<ConditionalFormat> {
    let extensions = || extended(worksheet, "conditionalFormattings");
    let twins = extensions().flat_map(|group| group.children("cfRule"));
    let twins: HashMap<_, _> = twins.filter_map(|it| Some((it.attribute("id")?, it))).collect();
    let mut formats = Vec::new();
    for group in worksheet.children("conditionalFormatting").chain(extensions()) {
        let areas = areas(group, sheet);
        for rule in group.children("cfRule").filter(|_| !areas.is_empty()) {
            // A twin has no priority of its own.
            let Some(priority) = rule.parsed::<i64>("priority") else { continue };
            let twin = rule.descendants().find(|inner| inner.name() == "id");
            let twin = twin.and_then(|id| twins.get(&id.text())).copied();
            let Some(condition) = condition(rule, twin) else { continue };
            let shared = || styles.get(rule.parsed::<usize>("dxfId")?).cloned();
            let style = rule.child("dxf").map(differential).or_else(shared).unwrap_or_default();
            let areas = areas.clone();
            let stop_if_true = rule.flag("stopIfTrue");
            formats.push((priority, ConditionalFormat { areas, condition, style, stop_if_true }));
        }
    }
    formats.sort_by_key(|&(priority, _)| priority);
    formats.into_iter().map(|(_, format)| format).collect()
}

fn condition(rule: Element, twin: Option<Element>) -> Option<Condition> {
    let formulas = rule.elements().filter(|child| matches!(child.name(), "formula" | "f"));
    let mut formulas = formulas.map(|formula| {
        let text = formula.text();
        text.strip_prefix('=').unwrap_or(&text).to_owned()
    });
    if let Some(test) = rule.keyword("type") {
        // A rule that takes its text from a cell has only formulas.
        let text = rule.attribute("text").map(|text| Condition::Text(test, text.into()));
        return text.or_else(|| formulas.next().map(Condition::Formula));
    }
    Some(match &*rule.attribute("type")? {
        "expression" => Condition::Formula(formulas.next()?),
        "cellIs" => Condition::Compare(rule.keyword("operator")?, formulas.collect()),
        "containsBlanks" => Condition::Blank,
        "notContainsBlanks" => Condition::NotBlank,
        "containsErrors" => Condition::Error,
        "notContainsErrors" => Condition::NotError,
        "timePeriod" => Condition::Period(rule.keyword("timePeriod")?),
        "top10" => Condition::Rank {
            count: rule.parsed("rank").unwrap_or(10),
            percent: rule.flag("percent"),
            bottom: rule.flag("bottom"),
        },
        "aboveAverage" => Condition::Average {
            below: !rule.flag_or("aboveAverage", true),
            or_equal: rule.flag("equalAverage"),
            deviations: rule.parsed("stdDev").unwrap_or(0),
        },
        "duplicateValues" => Condition::Duplicate,
        "uniqueValues" => Condition::Unique,
        "colorScale" => {
            let scale = rule.child("colorScale")?;
            let colors = scale.children("color").map(color);
            let stops: Vec<_> = thresholds(scale)?.into_iter().zip(colors).collect();
            (stops.len() >= 2).then_some(Condition::Scale(stops))?
        }
        "dataBar" => {
            let twin = twin.and_then(|twin| twin.child("dataBar"));
            Condition::Bar(bar(rule.child("dataBar")?, twin)?.into())
        }
        "iconSet" => Condition::Icons(icons(rule.child("iconSet")?)?),
        _ => return None,
    })
}

fn thresholds(owner: Element) -> Option<Vec<Threshold>> {
    let threshold = |point: Element| {
        let value = || point.attribute("val").or_else(|| Some(point.child("f")?.text()));
        Some(match &*point.attribute("type")? {
            "min" => Threshold::Lowest,
            "max" => Threshold::Highest,
            "autoMin" => Threshold::AutomaticLowest,
            "autoMax" => Threshold::AutomaticHighest,
            "percent" => Threshold::Percent(value()?.into()),
            "percentile" => Threshold::Percentile(value()?.into()),
            _ => Threshold::Value(value()?.into()),
        })
    };
    owner.children("cfvo").map(threshold).collect()
}

fn bar(own: Element, twin: Option<Element>) -> Option<DataBar> {
    let full = twin.unwrap_or(own);
    let is_extended = twin.is_some() || own.child("fillColor").is_some();
    let [low, high] = thresholds(full)?.try_into().ok()?;
    let part = |name| full.child(name).map(color);
    Some(DataBar {
        low,
        high,
        color: own.child("color").map(color).or(part("fillColor"))?,
        border: part("borderColor").filter(|_| full.flag("border")),
        negative_color: part("negativeFillColor")
            .filter(|_| !full.flag("negativeBarColorSameAsPositive")),
        negative_border: part("negativeBorderColor"),
        gradient: full.flag_or("gradient", true),
        axis: match is_extended {
            true => full.keyword("axisPosition").unwrap_or(BarAxis::Automatic),
            false => BarAxis::None,
        },
        axis_color: part("axisColor").unwrap_or_default(),
        right_to_left: full.has("direction", "rightToLeft"),
        min_length: full.parsed("minLength").unwrap_or(10),
        max_length: full.parsed("maxLength").unwrap_or(90),
        shows_value: own.flag_or("showValue", true),
    })
}

fn icons(element: Element) -> Option<Icons> {
    let set = element.keyword("iconSet").unwrap_or(IconSet::TrafficLights3);
    let custom =
        |it: Element| Some(Icon { set: it.keyword("iconSet")?, index: it.parsed("iconId")? });
    let mut icons: Vec<_> = element.children("cfIcon").map(custom).collect();
    if icons.is_empty() {
        icons.extend((0..set.count()).map(|index| Some(Icon { set, index })));
    }
    if element.flag("reverse") {
        icons.reverse();
    }
    let steps = thresholds(element)?.into_iter().zip(element.children("cfvo")).zip(icons);
    let steps = steps.map(|((threshold, point), icon)| IconStep {
        threshold,
        inclusive: point.flag_or("gte", true),
        icon,
    });
    Some(Icons { set, steps: steps.collect(), shows_value: element.flag_or("showValue", true) })
}
