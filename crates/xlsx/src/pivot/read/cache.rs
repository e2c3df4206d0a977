//! A cache's definition. Its records are never read: a refresh takes them from the source.

use cellwise_base::{CellError, Value};
use cellwise_model::pivot::{
    Bands, CacheField, CacheItem, CalculatedItem, Group, GroupRule, Period, PivotCache,
};

use super::{Context, is_set, references, string};
use crate::pivot::spelling;
use crate::read::value;
use crate::xml::Element;

pub fn read(root: Element, context: Context) -> PivotCache {
    let calculated = |item: Element| {
        Some(CalculatedItem { formula: string(item, "formula")?, scope: references(item) })
    };
    let fields = root.list("cacheFields").enumerate();
    PivotCache {
        fields: fields.map(|(at, element)| field(at, element, context)).collect(),
        calculated_items: root.list("calculatedItems").filter_map(calculated).collect(),
        records: None,
    }
}

fn field(at: usize, element: Element, context: Context) -> CacheField {
    let formula = string(element, "formula").filter(|formula| !formula.is_empty());
    CacheField {
        name: string(element, "name").unwrap_or_default(),
        is_column: is_set(element, "databaseField", true) && formula.is_none(),
        formula,
        number_format: context.number_format(element),
        shared: items(element, "sharedItems", context),
        group: element.child("fieldGroup").and_then(|it| group(at, it, context)),
    }
}

fn items(parent: Element, list: &str, context: Context) -> Vec<CacheItem> {
    let item = |(origin, element): (u32, Element)| {
        let kind = element.name();
        let text = element.attribute("v").unwrap_or_default();
        let value = match kind {
            "m" => Some(Value::Blank),
            "n" => value::number(&text),
            "b" => Some(element.flag("v").into()),
            "d" => spelling::serial(&text, context.date_system).map(Value::from),
            "e" => CellError::parse(&text).map(Value::from),
            _ => None,
        };
        CacheItem {
            value: value.unwrap_or_else(|| text.as_ref().into()),
            is_date: kind == "d",
            is_calculated: element.flag("f"),
            origin: Some(origin),
        }
    };
    (0..).zip(parent.list(list)).map(item).collect()
}

/// A field that others group has a `fieldGroup` too, which only points at them.
fn group(field: usize, element: Element, context: Context) -> Option<Group> {
    let rule = match element.child("rangePr") {
        Some(range) => GroupRule::Bands(bands(range, context)),
        None => {
            let members = element.child("discretePr")?.elements();
            GroupRule::Members(members.map(|member| member.parsed("v").unwrap_or(0)).collect())
        }
    };
    let base = element.parsed("base").unwrap_or(field);
    Some(Group { base, items: items(element, "groupItems", context), rule })
}

fn bands(range: Element, context: Context) -> Bands {
    let period = match range.attribute("groupBy").as_deref() {
        Some("seconds") => Some(Period::Seconds),
        Some("minutes") => Some(Period::Minutes),
        Some("hours") => Some(Period::Hours),
        Some("days") => Some(Period::Days),
        Some("months") => Some(Period::Months),
        Some("quarters") => Some(Period::Quarters),
        Some("years") => Some(Period::Years),
        _ => None,
    };
    let finite = |name: &str| range.parsed(name).filter(|number: &f64| number.is_finite());
    let bound = |number: &str, date: &str| match period {
        Some(_) => spelling::serial(&range.attribute(date)?, context.date_system),
        None => finite(number),
    };
    Bands {
        period,
        start: bound("startNum", "startDate").unwrap_or(0.0),
        end: bound("endNum", "endDate").unwrap_or(0.0),
        step: finite("groupInterval").filter(|&step| step > 0.0).unwrap_or(1.0),
        auto_start: is_set(range, "autoStart", true),
        auto_end: is_set(range, "autoEnd", true),
    }
}
