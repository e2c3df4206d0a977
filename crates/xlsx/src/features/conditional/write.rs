//! Adds and removes conditional formats.

use cellwise_base::{Area, SheetId};
use cellwise_model::features::*;
use cellwise_model::style::Color;

use crate::error::Fault;
use crate::features::carve::{Taken, carve, sqref};
use crate::features::extended;
use crate::keywords::Keyword;
use crate::style::markup::color;
use crate::xml::{Editor, Element, Markup, element};

const X14: &str = "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main";
const XM: &str = "http://schemas.microsoft.com/office/excel/2006/main";
/// These name the extensions for a worksheet's rules and for a rule's twin (MS-XLSX, 2.2.4).
const RULES_URI: &str = "{78C0D931-6437-407d-A8EE-F0AAD7539E65}";
const TWIN_URI: &str = "{B025F937-C7B1-47D3-B67F-A62EFF666E3E}";

pub fn remove(worksheet: &mut Editor, area: Area) -> Result<(), Fault> {
    let taken = Taken::of(area);
    worksheet
        .step(|root, edits| groups(root).for_each(|it| carve(it, area.sheet, &taken, edits)))?;
    worksheet.tidy("conditionalFormattings")
}

fn groups(worksheet: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    worksheet.children("conditionalFormatting").chain(extended(worksheet, "conditionalFormattings"))
}

/// Adds formats that yield to those already there. Each comes with the number of its style.
pub fn add(
    worksheet: &mut Editor,
    sheet: SheetId,
    formats: &[(&ConditionalFormat, Option<usize>)],
) -> Result<(), Fault> {
    let rules = groups(worksheet.root()).flat_map(Element::elements);
    let last = rules.filter_map(|rule| rule.parsed::<u32>("priority")).max().unwrap_or(0);
    let mut plain = Vec::new();
    let mut extension = Vec::new();
    for (priority, &(format, style)) in (u64::from(last) + 1..).zip(formats) {
        let cells = sqref(&format.areas);
        let id = format!("{{{:08X}-000E-0000-0000-{priority:012X}}}", sheet.0);
        let (rule, twin) = rule(format, style, priority, &id);
        plain.extend(
            rule.map(|it| element("conditionalFormatting").attr("sqref", &cells).child(it)),
        );
        extension.extend(twin.map(|twin| {
            let group = element("x14:conditionalFormatting").attr("xmlns:xm", XM);
            group.child(twin.attr("id", id)).child(element("xm:sqref").text(cells))
        }));
    }
    worksheet.add(&[], &plain)?;
    if extension.is_empty() {
        return Ok(());
    }
    worksheet.at(&["extLst"], |all, edits| {
        let known = all.elements().find_map(|it| it.child("conditionalFormattings"));
        let Some(list) = known else {
            let list = element("x14:conditionalFormattings").children(extension);
            let new = element("ext").attr("uri", RULES_URI).attr("xmlns:x14", X14).child(list);
            return edits.add(all, &[new]);
        };
        let declared: Vec<_> = extension.into_iter().map(|it| it.attr("xmlns:x14", X14)).collect();
        edits.add(list, &declared);
    })
}

/// What goes among the worksheet's own rules, and what goes in its extension.
fn rule(
    format: &ConditionalFormat,
    style: Option<usize>,
    priority: u64,
    id: &str,
) -> (Option<Markup>, Option<Markup>) {
    let of_type = |kind: &str| {
        let rule = element("cfRule").attr("type", kind).attr_if("dxfId", style);
        rule.attr("priority", priority).flag("stopIfTrue", format.stop_if_true, false)
    };
    let formula = |text: &String| element("formula").text(text);
    let with_formula = |kind| of_type(kind).children(format.formula().as_ref().map(formula));
    let rule = match &format.condition {
        Condition::Formula(_) => with_formula("expression"),
        Condition::Compare(comparison, operands) => of_type("cellIs")
            .attr("operator", comparison.keyword())
            .children(operands.iter().map(formula)),
        Condition::Text(test, text) => {
            let operator =
                if *test == TextTest::NotContains { "notContains" } else { test.keyword() };
            with_formula(test.keyword()).attr("operator", operator).attr("text", text)
        }
        Condition::Blank => with_formula("containsBlanks"),
        Condition::NotBlank => with_formula("notContainsBlanks"),
        Condition::Error => with_formula("containsErrors"),
        Condition::NotError => with_formula("notContainsErrors"),
        Condition::Period(days) => with_formula("timePeriod").attr("timePeriod", days.keyword()),
        &Condition::Rank { count, percent, bottom } => of_type("top10")
            .flag("percent", percent, false)
            .flag("bottom", bottom, false)
            .attr("rank", count),
        &Condition::Average { below, or_equal, deviations } => of_type("aboveAverage")
            .flag("aboveAverage", !below, true)
            .flag("equalAverage", or_equal, false)
            .attr_unless("stdDev", deviations, 0),
        Condition::Duplicate => of_type("duplicateValues"),
        Condition::Unique => of_type("uniqueValues"),
        Condition::Scale(stops) => of_type("colorScale").child(
            element("colorScale")
                .children(stops.iter().map(|(at, _)| threshold(at)))
                .children(stops.iter().map(|&(_, given)| color("color", given))),
        ),
        Condition::Bar(bar) => {
            let own = element("dataBar").flag("showValue", bar.shows_value, true);
            let own = own.children([&bar.low, &bar.high].map(threshold));
            let pointer = element("ext").attr("uri", TWIN_URI).attr("xmlns:x14", X14);
            let pointer = element("extLst").child(pointer.child(element("x14:id").text(id)));
            let rule =
                of_type("dataBar").child(own.child(color("color", bar.color))).child(pointer);
            let twin = element("x14:cfRule").attr("type", "dataBar").child(extended_bar(bar));
            return (Some(rule), Some(twin));
        }
        Condition::Icons(given) => match icons(given) {
            set if set.name() == "iconSet" => of_type("iconSet").child(set),
            set => {
                let rule = element("x14:cfRule").attr("type", "iconSet").attr("priority", priority);
                return (None, Some(rule.child(set)));
            }
        },
    };
    (Some(rule), None)
}

fn spelled(threshold: &Threshold) -> (&'static str, Option<&String>) {
    match threshold {
        Threshold::Lowest => ("min", None),
        Threshold::Highest => ("max", None),
        Threshold::AutomaticLowest => ("autoMin", None),
        Threshold::AutomaticHighest => ("autoMax", None),
        Threshold::Value(value) if value.parse::<f64>().is_ok() => ("num", Some(value)),
        Threshold::Value(formula) => ("formula", Some(formula)),
        Threshold::Percent(value) => ("percent", Some(value)),
        Threshold::Percentile(value) => ("percentile", Some(value)),
    }
}

fn threshold(threshold: &Threshold) -> Markup {
    let (kind, value) = match threshold {
        Threshold::AutomaticLowest => spelled(&Threshold::Lowest),
        Threshold::AutomaticHighest => spelled(&Threshold::Highest),
        other => spelled(other),
    };
    element("cfvo").attr("type", kind).attr_if("val", value)
}

fn extended_threshold(threshold: &Threshold) -> Markup {
    let (kind, value) = spelled(threshold);
    element("x14:cfvo").attr("type", kind).children(value.map(|it| element("xm:f").text(it)))
}

fn extended_bar(bar: &DataBar) -> Markup {
    let negative_border = bar.border.and(bar.negative_border);
    let colors = [
        ("x14:borderColor", bar.border),
        ("x14:negativeFillColor", bar.negative_color),
        ("x14:negativeBorderColor", negative_border),
        ("x14:axisColor", Some(bar.axis_color).filter(|_| bar.axis != BarAxis::None)),
    ];
    let colors =
        colors.into_iter().filter_map(|(name, it): (_, Option<Color>)| Some(color(name, it?)));
    element("x14:dataBar")
        .attr("minLength", bar.min_length)
        .attr("maxLength", bar.max_length)
        .flag("border", bar.border.is_some(), false)
        .flag("gradient", bar.gradient, true)
        .attr_if("direction", bar.right_to_left.then_some("rightToLeft"))
        .flag("negativeBarColorSameAsPositive", bar.negative_color.is_none(), false)
        .flag("negativeBarBorderColorSameAsPositive", negative_border.is_none(), true)
        .attr_unless("axisPosition", bar.axis.keyword(), "automatic")
        .children([&bar.low, &bar.high].map(extended_threshold))
        .children(colors)
}

/// Mixed icons and the three newest sets exist only in the extension.
fn icons(Icons { set, steps, shows_value }: &Icons) -> Markup {
    let usual = || (0..set.count()).map(|index| Some(Icon { set: *set, index }));
    let given = || steps.iter().map(|step| step.icon);
    let is_reversed = given().eq(usual().rev());
    let is_custom = !is_reversed && !given().eq(usual());
    let is_new =
        is_custom || matches!(set, IconSet::Stars3 | IconSet::Triangles3 | IconSet::Boxes5);
    let threshold = if is_new { extended_threshold } else { threshold };
    let custom = |icon: Option<Icon>| {
        let (set, index) = icon.map_or(("NoIcons", 0), |icon| (icon.set.keyword(), icon.index));
        element("x14:cfIcon").attr("iconSet", set).attr("iconId", index)
    };
    element(if is_new { "x14:iconSet" } else { "iconSet" })
        .attr("iconSet", set.keyword())
        .flag("showValue", *shows_value, true)
        .flag("reverse", is_reversed, false)
        .flag("custom", is_custom, false)
        .children(steps.iter().map(|it| threshold(&it.threshold).flag("gte", it.inclusive, true)))
        .children(given().filter(|_| is_custom).map(custom))
}
