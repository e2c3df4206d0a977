//! Which records count: those that pass the page filters, the slicers and each field's filters.

use std::cmp::Ordering;

use cellwise_base::compare::compare_text;
use cellwise_base::date::Date;
use cellwise_base::number::compare15;
use cellwise_base::{DateSystem, Value};
use cellwise_functions::grouping::partition;
use cellwise_functions::wildcard;
use cellwise_model::pivot::{
    Condition, DatePeriod, FilterRule, PivotAxis, PivotCache, PivotTable, TopUnit,
};

use crate::cache::{base_column, item_codes, shared_codes};
use crate::labels::Labels;
use crate::measures::Measures;
use crate::{Failure, Host, calculated_items};

pub(crate) struct Selection {
    /// Ascending.
    pub(crate) records: Vec<u32>,
    /// For each field whose items the table uses, the position of each record's item.
    pub(crate) items: Vec<Vec<u32>>,
    /// For the same fields, whether each item passes the filters that go by the item alone.
    pub(crate) passes: Vec<Vec<bool>>,
    /// For each record of the source, how many fields keep it out.
    objections: Vec<u16>,
}

impl Selection {
    /// Applies all filters but those by value. Those of a field with calculated items wait for
    /// [`Self::hide_inputs`], since a formula reads hidden items too.
    pub(crate) fn new(host: Host, labels: &Labels) -> Result<Self, Failure> {
        let Labels { table, cache, .. } = *labels;
        let count = cache.records.as_ref().map_or(0, |records| records.count);
        let system = host.cx.calendar().system;
        let today = host.cx.now() as i32;
        let mut items = vec![Vec::new(); table.fields.len()];
        let mut passes = vec![Vec::new(); table.fields.len()];
        let mut objections = vec![0_u16; count];
        let mut object = |codes: &[u32], passes: &[bool]| {
            if passes.contains(&false) {
                for (count, &code) in objections.iter_mut().zip(codes) {
                    *count = count.saturating_add((!passes[code as usize]).into());
                }
            }
        };
        for field in (0..table.fields.len()).filter(|&field| table.uses_items_of(field)) {
            let mut positions = vec![0; cache.fields[field].items().len()];
            (0..)
                .zip(&table.fields[field].items)
                .for_each(|(at, it)| positions[it.cached as usize] = at);
            items[field] = item_codes(cache, field, system)?;
            items[field].iter_mut().for_each(|code| *code = positions[*code as usize]);
            passes[field] = passing_items(labels, field);
            if !waits(cache, table, field) {
                object(&items[field], &passes[field]);
            }
            // A date filter on months or years tests the dates within them.
            let base = base_column(cache, field);
            for rule in rules(table, field) {
                let dates = cache.fields[base].shared.iter();
                let tested = dates.map(|date| passes_date(rule, &date.value, today, system));
                let Some(tested) = tested.collect::<Option<Vec<_>>>() else { continue };
                object(shared_codes(cache, base)?, &tested);
                if cache.fields[field].group.is_none() {
                    for (passes, item) in passes[field].iter_mut().zip(&table.fields[field].items) {
                        *passes &= tested[item.cached as usize];
                    }
                }
            }
        }
        let records = (0..count as u32).filter(|&it| objections[it as usize] == 0).collect();
        Ok(Self { records, items, passes, objections })
    }

    /// Adds a record with an item for each field of the axes, and gives its number.
    pub(crate) fn add_record(&mut self, fields: &[usize], items: &[u32]) -> u32 {
        let record = self.items[fields[0]].len();
        for (&field, &item) in fields.iter().zip(items) {
            self.items[field].resize(record + 1, item);
        }
        self.records.push(record as u32);
        record as u32
    }

    pub(crate) fn hide_inputs(&mut self, cache: &PivotCache, table: &PivotTable) {
        for field in table.axis_fields().filter(|&field| waits(cache, table, field)) {
            let items = &self.items[field];
            let passes = &self.passes[field];
            self.records.retain(|&record| passes[items[record as usize] as usize]);
        }
    }

    /// For each item of a field, whether any of its records passes the other fields' filters.
    pub(crate) fn items_with_data(&self, field: usize) -> Vec<bool> {
        let passes = &self.passes[field];
        let mut has_data = vec![false; passes.len()];
        for (&item, &objections) in self.items[field].iter().zip(&self.objections) {
            has_data[item as usize] |= objections <= u16::from(!passes[item as usize]);
        }
        has_data
    }

    /// Applies the filters by value of an axis, from the outermost field. Each compares the items
    /// under one parent.
    pub(crate) fn filter_by_value(&mut self, table: &PivotTable, axis: &PivotAxis, by: &Measures) {
        let is_by_value =
            |it: &FilterRule| matches!(it, FilterRule::Value { .. } | FilterRule::Top { .. });
        if !axis.fields().any(|field| rules(table, field).any(is_by_value)) {
            return;
        }
        let mut groups = vec![std::mem::take(&mut self.records)];
        for field in axis.fields() {
            let split = |group: &Vec<u32>| {
                let mut parts = partition(group, |it| self.items[field][it as usize] as usize);
                for rule in rules(table, field) {
                    let (FilterRule::Value { data, .. } | FilterRule::Top { data, .. }) = rule
                    else {
                        continue;
                    };
                    let Some(data) = table.data.get(*data) else { continue };
                    let total = |part: &Vec<u32>| by.total(data.field, data.aggregate, part);
                    let totals: Vec<_> = parts.iter().map(total).collect();
                    let mut passes = passing_totals(rule, &totals).into_iter();
                    parts.retain(|_| passes.next() == Some(true));
                }
                parts
            };
            groups = groups.iter().flat_map(split).collect();
        }
        self.records = groups.concat();
        self.records.sort_unstable();
    }
}

fn waits(cache: &PivotCache, table: &PivotTable, field: usize) -> bool {
    calculated_items::has_any(cache, field) && table.axis_fields().any(|shown| shown == field)
}

/// A filter on a field that has left the axes is remembered, but does nothing.
pub(crate) fn rules(table: &PivotTable, field: usize) -> impl Iterator<Item = &FilterRule> {
    let is_shown = table.axis_fields().any(|shown| shown == field);
    let filters = table.filters.iter().filter(move |filter| filter.field == field);
    filters.filter(move |filter| is_shown || filter.is_timeline).map(|filter| &filter.rule)
}

fn passing_items(labels: &Labels, field: usize) -> Vec<bool> {
    let table = labels.table;
    let chosen = table.pages.iter().find(|page| page.field == field).and_then(|page| page.item);
    let tests: Vec<_> = rules(table, field)
        .filter_map(|rule| if let FilterRule::Label(tests) = rule { Some(tests) } else { None })
        .collect();
    let passes = |(at, item): (u32, &cellwise_model::pivot::PivotItem)| {
        let compare = |test: &Condition| Some(compare_label(labels, field, at, test));
        chosen.map_or(!item.is_hidden, |chosen| chosen == at)
            && tests.iter().all(|conditions| conditions.hold(compare))
    };
    (0..).zip(&table.fields[field].items).map(passes).collect()
}

/// Numbers compare as numbers, and all else as the text that is shown.
fn compare_label(labels: &Labels, field: usize, item: u32, test: &Condition) -> Ordering {
    let numbers = labels.item(field, item).as_number().zip(test.operand.parse().ok());
    if let Some((label, operand)) = numbers {
        return compare15(label, operand);
    }
    let text = labels.item_text(field, item);
    match test.ordering {
        Ordering::Equal if wildcard::matches(&test.operand, &text) => Ordering::Equal,
        Ordering::Equal => Ordering::Less,
        _ => compare_text(&text, &test.operand),
    }
}

/// Unknown if the rule is not about dates.
fn passes_date(rule: &FilterRule, value: &Value, today: i32, system: DateSystem) -> Option<bool> {
    let serial = value.as_number();
    match rule {
        FilterRule::Date { conditions, by_whole_days } => Some(serial.is_some_and(|serial| {
            let serial = if *by_whole_days { serial.floor() } else { serial };
            conditions.hold(|test| Some(compare15(serial, test.operand.parse().ok()?)))
        })),
        FilterRule::Period(period) => {
            Some(serial.is_some_and(|serial| is_in(*period, serial as i32, today, system)))
        }
        _ => None,
    }
}

fn is_in(period: DatePeriod, day: i32, today: i32, system: DateSystem) -> bool {
    let date = system.date(day);
    let now = system.date(today);
    match period {
        DatePeriod::Day(offset) => day == today + offset,
        DatePeriod::Week(offset) => {
            day - system.weekday(day) == today - system.weekday(today) + 7 * offset
        }
        DatePeriod::Months { months, offset } => {
            let span = |date: Date| (date.year * 12 + date.month - 1).div_euclid(months);
            span(date) == span(now) + offset
        }
        DatePeriod::YearToDate => date.year == now.year && day <= today,
        DatePeriod::OfAnyYear { first, last } => (first..=last).contains(&date.month),
    }
}

fn passing_totals(rule: &FilterRule, totals: &[Value]) -> Vec<bool> {
    let numbers = totals.iter().map(|total| total.clone().or_zero().as_number());
    match *rule {
        FilterRule::Value { ref conditions, .. } => {
            let passes = |total: f64| {
                conditions.hold(|test| Some(compare15(total, test.operand.parse().ok()?)))
            };
            numbers.map(|total| total.is_some_and(passes)).collect()
        }
        FilterRule::Top { is_bottom, amount, unit, .. } => {
            let sign = if is_bottom { -1.0 } else { 1.0 };
            let mut ranked: Vec<_> = totals.iter().filter_map(Value::as_number).collect();
            ranked.sort_unstable_by(|a, b| (sign * b).total_cmp(&(sign * a)));
            let goal = match unit {
                TopUnit::Percent => ranked.iter().sum::<f64>() * amount / 100.0,
                TopUnit::Items | TopUnit::Sum => amount,
            };
            let mut reached = 0.0;
            let last = ranked.iter().find(|&&total| {
                reached += if unit == TopUnit::Items { 1.0 } else { total };
                compare15(reached, goal).is_ge()
            });
            // Items that tie with the last stay too.
            let passes = |total: &Value| match (total.as_number(), last) {
                (Some(total), Some(last)) => compare15(sign * total, sign * last).is_ge(),
                (_, last) => last.is_none(),
            };
            totals.iter().map(passes).collect()
        }
        _ => vec![true; totals.len()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top(amount: f64, unit: TopUnit, is_bottom: bool) -> Vec<bool> {
        let totals = [10.0, 40.0, 20.0, 20.0, 10.0].map(Value::from);
        passing_totals(&FilterRule::Top { data: 0, is_bottom, amount, unit }, &totals)
    }

    #[test]
    fn a_top_filter_keeps_ties() {
        assert_eq!(top(2.0, TopUnit::Items, false), [false, true, true, true, false]);
        assert_eq!(top(1.0, TopUnit::Items, true), [true, false, false, false, true]);
    }

    #[test]
    fn a_share_or_a_sum_takes_items_until_it_is_reached() {
        assert_eq!(top(40.0, TopUnit::Percent, false), [false, true, false, false, false]);
        assert_eq!(top(41.0, TopUnit::Sum, false), [false, true, true, true, false]);
    }

    #[test]
    fn periods_count_from_today() {
        let system = DateSystem::From1900;
        let day = |year, month, day| system.serial(Date::new(year, month, day));
        let is_in = |period, date| is_in(period, date, day(2024, 1, 3), system);
        assert!(is_in(DatePeriod::Week(0), day(2023, 12, 31)));
        assert!(is_in(DatePeriod::Week(-1), day(2023, 12, 30)));
        assert!(is_in(DatePeriod::Months { months: 3, offset: -1 }, day(2023, 10, 1)));
        assert!(!is_in(DatePeriod::YearToDate, day(2024, 1, 4)));
    }
}
