//! Groups of numbers by range, and of dates by period.

use cellwise_base::date::{Date, Time, days_in_month};
use cellwise_base::{DateSystem, Locale, Value, number};
use cellwise_model::pivot::{Bands, CacheField, CacheItem, Group, GroupRule, Period};
use foldhash::HashMap;

use crate::{Failure, MAX_BANDS};

/// So that 0.3 lies in the band from 0.3, and not in the one before.
const SLACK: f64 = 1e-9;
/// Days are numbered as in a year that has them all.
const LEAP_YEAR: i32 = 2000;

/// The bands for a field's new values. Labels stay in the language and the form that they have.
pub(crate) fn regroup(
    group: &Group,
    old: Bands,
    [old_base, base]: [&CacheField; 2],
    system: DateSystem,
) -> Result<Group, Failure> {
    let values = base.shared.iter().filter(|item| !item.is_calculated).map(|item| &item.value);
    if values.clone().any(|value| !value.is_blank() && value.as_number().is_none()) {
        return Err(Failure::NotGroupable(base.name.clone()));
    }
    let mut numbers = values.filter_map(Value::as_number);
    let bands = fitted(old, extremes(old_base), extremes(base));
    if is_same(bands.start, old.start) && is_same(bands.end, old.end) && group.items.len() > 2 {
        return Ok(group.clone());
    }
    let count = band_count(&bands, system).filter(|&count| count <= MAX_BANDS);
    let count = count.ok_or_else(|| Failure::TooManyGroups(base.name.clone()))?;
    let old_label = |at: usize| group.items.get(at).map(|item| item.value.to_string());
    let last = group.items.len().saturating_sub(1);
    let dates = [(0, old.start), (last, old.end)]
        .map(|(at, serial)| (old_label(at).unwrap_or_default(), system.date(serial as i32)));
    let pattern = DatePattern::infer(&dates);
    let show = |bound: f64| match bands.period {
        Some(_) => pattern.show(system.date(bound as i32)),
        None => number::to_text(bound),
    };
    let is_whole = bands.step.fract() == 0.0 && numbers.all(|number| number.fract() == 0.0);
    let from = |band: usize| bands.start + band as f64 * bands.step;
    let label = |band: usize| match bands.period {
        None if is_whole && bands.step == 1.0 => show(from(band)),
        None => format!("{}-{}", show(from(band)), show(from(band + 1) - f64::from(is_whole))),
        Some(Period::Days) if bands.step != 1.0 => {
            format!("{} - {}", show(from(band)), show((from(band + 1) - 1.0).min(bands.end)))
        }
        Some(Period::Years) => {
            let [first, was] = [bands.start, old.start].map(|it| system.date(it as i32).year);
            let year = (first + band as i32).to_string();
            let pattern = old_label(1).filter(|label| label.contains(&was.to_string()));
            pattern.map_or(year.clone(), |label| label.replace(&was.to_string(), &year))
        }
        Some(period) => old_label(band + 1)
            .filter(|_| last == count + 1)
            .unwrap_or_else(|| english_label(period, band as i32)),
    };
    let origins: HashMap<_, _> =
        group.items.iter().map(|item| (item.value.to_string(), item.origin)).collect();
    let inner = (0..count).map(label).map(|label| CacheItem {
        origin: origins.get(&label).copied().flatten(),
        ..CacheItem::new(label)
    });
    let outer = |at: usize, sign: char, bound: f64| {
        // The first band of a column with blanks is called `(blank)`.
        let label = old_label(at).filter(|label| at == 0 && !label.starts_with(sign));
        let label = label.unwrap_or_else(|| format!("{sign}{}", show(bound)));
        CacheItem { origin: group.items.get(at).and_then(|it| it.origin), ..CacheItem::new(label) }
    };
    let beyond = if bands.period.is_none() { from(count) } else { bands.end };
    let items = [outer(0, '<', bands.start)].into_iter().chain(inner);
    let items = items.chain([outer(last.max(1), '>', beyond)]).collect();
    Ok(Group { base: group.base, items, rule: GroupRule::Bands(bands) })
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= SLACK
}

/// The least and the greatest number of a field.
fn extremes(field: &CacheField) -> Option<(f64, f64)> {
    let numbers = field.shared.iter().filter_map(|item| item.value.as_number());
    numbers.clone().reduce(f64::min).zip(numbers.reduce(f64::max))
}

/// The bands with each automatic bound moved, if the extreme that it follows has.
fn fitted(mut bands: Bands, old: Option<(f64, f64)>, new: Option<(f64, f64)>) -> Bands {
    let Some((least, greatest)) = new else { return bands };
    let (was_least, was_greatest) = old.unwrap_or((bands.start, bands.end));
    if bands.auto_start && (!is_same(was_least, least) || least < bands.start - SLACK) {
        bands.start = least;
    }
    if bands.auto_end && (!is_same(was_greatest, greatest) || greatest > bands.end + SLACK) {
        // Excel ends whole dates with the day after the last.
        bands.end = greatest + f64::from(bands.period.is_some() && greatest.fract() == 0.0);
    }
    bands.end = bands.end.max(bands.start);
    bands
}

/// Without the two outer bands.
fn band_count(bands: &Bands, system: DateSystem) -> Option<usize> {
    let steps = (bands.end - bands.start) / bands.step;
    let year = |serial: f64| system.whole_day(serial).ok().map(|day| system.date(day).year);
    Some(match bands.period {
        None if bands.step == 1.0 || (steps - steps.round()).abs() > SLACK => steps as usize + 1,
        // An end that would begin a band belongs to the one before.
        None => (steps.round() as usize).max(1),
        Some(Period::Days) if bands.step != 1.0 => steps as usize + 1,
        Some(Period::Years) => (year(bands.end)? - year(bands.start)?) as usize + 1,
        Some(Period::Quarters) => 4,
        Some(Period::Months) => 12,
        Some(Period::Days) => 366,
        Some(Period::Hours) => 24,
        Some(Period::Minutes | Period::Seconds) => 60,
    })
}

/// The position of a value's band. Blanks go in the first, with all that lies before the start.
pub(crate) fn band_of(bands: &Bands, value: &Value, last: u32, system: DateSystem) -> u32 {
    let Some(number) = value.as_number().filter(|&it| it >= bands.start - SLACK) else { return 0 };
    if number > bands.end + SLACK {
        return last;
    }
    let date = system.date((number + SLACK) as i32);
    let time = Time::of(number);
    let stepped = ((number - bands.start) / bands.step + SLACK) as i32;
    let earlier = match bands.period {
        None => stepped,
        Some(Period::Days) if bands.step != 1.0 => stepped,
        Some(Period::Years) => date.year - system.date(bands.start as i32).year,
        Some(Period::Quarters) => (date.month - 1) / 3,
        Some(Period::Months) => date.month - 1,
        Some(Period::Days) => {
            (1..date.month).map(|month| days_in_month(LEAP_YEAR, month)).sum::<i32>() + date.day - 1
        }
        Some(Period::Hours) => time.hour,
        Some(Period::Minutes) => time.minute,
        Some(Period::Seconds) => time.second,
    };
    (earlier.max(0) as u32 + 1).min(last - 1)
}

/// For a file that lists no labels. `band` counts from 0.
fn english_label(period: Period, band: i32) -> String {
    let month = |month: i32| Locale::EN_US.conventions().language.short_months[month as usize - 1];
    match period {
        Period::Quarters => format!("Qtr{}", band + 1),
        Period::Months => month(band + 1).into(),
        Period::Days => {
            let system = DateSystem::default();
            let date = system.date(system.serial(Date::new(LEAP_YEAR, 1, 1)) + band);
            format!("{}-{}", date.day, month(date.month))
        }
        Period::Hours => {
            format!("{} {}", (band + 11) % 12 + 1, if band < 12 { "AM" } else { "PM" })
        }
        _ => format!(":{band:02}"),
    }
}

/// How the Excel that made the labels wrote a date.
#[derive(Clone, Copy)]
struct DatePattern {
    /// The order of the parts: 0 is the year, 1 the month and 2 the day.
    order: [usize; 3],
    separator: &'static str,
    is_padded: bool,
}

impl DatePattern {
    const AMERICAN: Self = Self { order: [1, 2, 0], separator: "/", is_padded: false };

    /// The first pattern that gives the most of some labels from their dates.
    fn infer(samples: &[(String, Date)]) -> Self {
        let mut best = (0, Self::AMERICAN);
        for is_padded in [false, true] {
            for separator in ["/", ".", "-", ". "] {
                // Where the day and the month are alike, padding tells of a day that comes first.
                let orders = [[1, 2, 0], [2, 1, 0], [0, 1, 2]];
                let is_american = separator == "/" && !is_padded;
                for at in if is_american { [0, 1, 2] } else { [1, 0, 2] } {
                    let pattern = Self { order: orders[at], separator, is_padded };
                    let fits = |(label, date): &&(String, Date)| {
                        label.trim_matches(['<', '>', '.']) == pattern.show(*date)
                    };
                    let score = samples.iter().filter(fits).count();
                    if score > best.0 {
                        best = (score, pattern);
                    }
                }
            }
        }
        best.1
    }

    fn show(self, date: Date) -> String {
        let width = if self.is_padded { 2 } else { 1 };
        let parts = [date.year, date.month, date.day];
        self.order.map(|part| format!("{:0width$}", parts[part])).join(self.separator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(old: Bands, old_labels: &[&str], values: &[f64]) -> Vec<String> {
        let items = old_labels.iter().map(|&label| CacheItem::new(label)).collect();
        let group = Group { base: 0, items, rule: GroupRule::Bands(old) };
        let shared = values.iter().map(|&value| CacheItem::new(value)).collect();
        let base = CacheField { shared, ..CacheField::default() };
        let group =
            regroup(&group, old, [&CacheField::default(), &base], DateSystem::From1900).unwrap();
        group.items.iter().map(|item| item.value.to_string()).collect()
    }

    fn automatic(period: Option<Period>, start: f64, end: f64, step: f64) -> Bands {
        Bands { period, start, end, step, auto_start: true, auto_end: true }
    }

    #[test]
    fn whole_numbers_have_bands_that_do_not_touch() {
        let bands = automatic(None, 0.0, 9.0, 15_000.0);
        assert_eq!(
            labels(bands, &[], &[32_674.0, 60_000.0]),
            ["<32674", "32674-47673", "47674-62673", ">62674"]
        );
    }

    #[test]
    fn years_grow_in_the_form_that_they_have() {
        // From 5 October 2019 to 22 February 2020, and then to 21 February 2021.
        let bands = automatic(Some(Period::Years), 43_743.0, 43_883.0, 1.0);
        let old = ["<05.10.2019", "2019年", "2020年", ">22.02.2020"];
        assert_eq!(
            labels(bands, &old, &[43_743.0, 44_248.0]),
            ["<05.10.2019", "2019年", "2020年", "2021年", ">22.02.2021"]
        );
    }
}
