//! Which conditional formats a cell meets, on the values that the cells have now.

use std::sync::{Arc, OnceLock};

use cellwise_base::{Area, Cell, Key, Value};
use cellwise_model::Formula;
use cellwise_model::features::{BarAxis, Condition, ConditionalFormat, DataBar, Icon, Threshold};

use super::Sheet;
use super::look::Layer;
use crate::scene::Rgba;
use crate::subject::formula;

pub struct Rule<'a> {
    format: &'a ConditionalFormat,
    formula: Option<Arc<Formula>>,
    /// Its numbers, as thresholds or a cut-off, found when a page first needs them.
    limits: OnceLock<Vec<f64>>,
    sorted: OnceLock<Vec<Value>>,
}

/// What conditional formats give a cell besides a style.
#[derive(Clone, Copy, Default)]
pub struct Visuals<'a> {
    pub fill: Option<Rgba>,
    pub bar: Option<Bar<'a>>,
    pub icon: Option<Icon>,
    pub hides_value: bool,
}

/// A data bar, in shares of its cell's width.
#[derive(Clone, Copy)]
pub struct Bar<'a> {
    pub design: &'a DataBar,
    pub axis: f32,
    pub end: f32,
    pub is_negative: bool,
}

impl<'a> Rule<'a> {
    pub fn new(format: &'a ConditionalFormat) -> Self {
        let formula = format.formula().map(|text| formula(&text, format.origin()));
        Self { format, formula, limits: OnceLock::new(), sorted: OnceLock::new() }
    }
}

impl<'a> Sheet<'a> {
    /// The rules that reach into an area, with the cells of each. The one that prevails is first.
    pub(super) fn rules_within(&self, area: Area) -> Vec<(Area, &Rule<'a>)> {
        self.rule_areas.within(area).map(|&(cells, at)| (cells, &self.rules[at])).collect()
    }

    /// Adds the styles that a cell gets from some rules to `layers`, and gives the rest.
    pub(super) fn apply_rules(
        &self,
        rules: &[(Area, &Rule<'a>)],
        cell: Cell,
        layers: &mut Vec<Layer<'a>>,
    ) -> Visuals<'a> {
        let lowest = layers.len();
        let mut visuals = Visuals::default();
        let mut has_fill = false;
        for (_, rule) in rules.iter().filter(|(cells, _)| cells.contains(cell)) {
            match (&rule.format.condition, self.value(cell).as_number()) {
                (Condition::Scale(stops), Some(number)) if !has_fill => {
                    let colors: Vec<_> =
                        stops.iter().map(|&(_, color)| self.renderer.background(color)).collect();
                    visuals.fill = blend(number, self.limits(rule), &colors);
                    has_fill = true;
                }
                (Condition::Bar(design), Some(number)) if visuals.bar.is_none() => {
                    visuals.bar = Some(bar(design, number, self.limits(rule)));
                    visuals.hides_value |= !design.shows_value;
                }
                (Condition::Icons(icons), Some(number)) if visuals.icon.is_none() => {
                    let mut steps = icons.steps.iter().zip(self.limits(rule)).rev();
                    let reached = steps.find(|&(step, &limit)| {
                        number > limit || step.inclusive && number == limit
                    });
                    visuals.icon = reached
                        .map(|(step, _)| step)
                        .or(icons.steps.first())
                        .and_then(|step| step.icon);
                    visuals.hides_value |= !icons.shows_value;
                }
                _ if self.meets(rule, cell) => {
                    layers.insert(lowest, Layer::Condition(&rule.format.style));
                    has_fill |= rule.format.style.fill.is_some();
                    if rule.format.stop_if_true {
                        break;
                    }
                }
                _ => {}
            }
        }
        visuals
    }

    fn meets(&self, rule: &Rule<'a>, cell: Cell) -> bool {
        if let Some(formula) = &rule.formula {
            return matches!(self.evaluate(formula, cell), Value::Bool(true) | Value::Number(..0.0 | f64::MIN_POSITIVE..));
        }
        let value = self.value(cell);
        let beyond = |is_below: bool, or_equal: bool| {
            let (Some(number), Some(&limit)) = (value.as_number(), self.limits(rule).first())
            else {
                return false;
            };
            if number == limit { or_equal } else { (number < limit) == is_below }
        };
        match rule.format.condition {
            Condition::Rank { bottom, .. } => beyond(bottom, true),
            Condition::Average { below, or_equal, .. } => beyond(below, or_equal),
            Condition::Duplicate => self.count(rule, value) > 1,
            Condition::Unique => self.count(rule, value) == 1,
            _ => false,
        }
    }

    fn evaluate(&self, formula: &Formula, at: Cell) -> Value {
        self.renderer
            .book
            .peek(formula, at)
            .map(|values| values.get(0, 0).clone())
            .unwrap_or_default()
    }

    fn values_of(&self, rule: &Rule<'a>) -> impl Iterator<Item = &'a Value> {
        let cells = self.cells();
        rule.format
            .areas
            .iter()
            .flat_map(move |&area| cells.filled(area))
            .map(|(_, _, value)| value)
    }

    /// How many of a rule's cells hold a value.
    fn count(&self, rule: &Rule<'a>, value: &Value) -> usize {
        let sorted = rule.sorted.get_or_init(|| {
            let mut values: Vec<_> =
                self.values_of(rule).filter(|value| value.as_text() != Some("")).cloned().collect();
            values.sort_by(|a, b| Key::from(a).cmp(&Key::from(b)));
            values
        });
        let key = Key::from(value);
        sorted.partition_point(|other| Key::from(other) <= key)
            - sorted.partition_point(|other| Key::from(other) < key)
    }

    fn limits<'r>(&self, rule: &'r Rule<'a>) -> &'r [f64] {
        rule.limits.get_or_init(|| {
            let mut numbers: Vec<_> = self.values_of(rule).filter_map(Value::as_number).collect();
            numbers.sort_by(f64::total_cmp);
            if numbers.is_empty() {
                return Vec::new();
            }
            let place = |threshold| self.threshold(threshold, &numbers, rule.format.origin());
            match &rule.format.condition {
                Condition::Scale(stops) => {
                    stops.iter().map(|(threshold, _)| place(threshold)).collect()
                }
                Condition::Bar(design) => vec![place(&design.low), place(&design.high)],
                Condition::Icons(icons) => {
                    icons.steps.iter().map(|step| place(&step.threshold)).collect()
                }
                &Condition::Rank { count, percent, bottom } => {
                    let count =
                        if percent { count as usize * numbers.len() / 100 } else { count as usize };
                    let count = count.clamp(1, numbers.len());
                    vec![numbers[if bottom { count - 1 } else { numbers.len() - count }]]
                }
                &Condition::Average { below, deviations, .. } => {
                    let (mean, deviation) = crate::chart::mean_and_deviation(&numbers);
                    vec![mean + f64::from(deviations) * if below { -deviation } else { deviation }]
                }
                _ => Vec::new(),
            }
        })
    }

    /// `numbers` are sorted, and there are some.
    fn threshold(&self, threshold: &Threshold, numbers: &[f64], origin: Cell) -> f64 {
        let lowest = numbers[0];
        let highest = numbers[numbers.len() - 1];
        let number =
            |text: &str| self.evaluate(&formula(text, origin), origin).as_number().unwrap_or(0.0);
        match threshold {
            Threshold::Lowest => lowest,
            Threshold::Highest => highest,
            Threshold::AutomaticLowest => lowest.min(0.0),
            Threshold::AutomaticHighest => highest.max(0.0),
            Threshold::Value(text) => number(text),
            Threshold::Percent(text) => lowest + (highest - lowest) * number(text) / 100.0,
            Threshold::Percentile(text) => {
                let rank = (number(text) / 100.0).clamp(0.0, 1.0) * (numbers.len() - 1) as f64;
                let below = numbers[rank as usize];
                let above = numbers[rank.ceil() as usize];
                below + (above - below) * rank.fract()
            }
        }
    }
}

/// The colour of a number on a scale.
fn blend(number: f64, limits: &[f64], colors: &[Rgba]) -> Option<Rgba> {
    let Some(above) = limits.iter().position(|&limit| number < limit) else {
        return colors.last().copied();
    };
    let Some(below) = above.checked_sub(1) else { return colors.first().copied() };
    Some(
        colors[below].mix(
            colors[above],
            ((number - limits[below]) / (limits[above] - limits[below])) as f32,
        ),
    )
}

fn bar<'a>(design: &'a DataBar, number: f64, limits: &[f64]) -> Bar<'a> {
    let low = limits[0];
    let high = limits[1].max(limits[0]);
    let number = number.clamp(low, high);
    let share = |part: f64, whole: f64| if whole > 0.0 { (part / whole) as f32 } else { 1.0 };
    let (axis, length) = match design.axis {
        BarAxis::Middle => (0.5, share(number, high.max(-low)) / 2.0),
        BarAxis::Automatic if low < 0.0 && high > 0.0 => {
            (share(-low, high - low), share(number, high - low))
        }
        BarAxis::Automatic if low < 0.0 => (1.0, -share(high - number, high - low)),
        _ => {
            let [least, most] = [design.min_length, design.max_length]
                .map(|percent| percent.min(100) as f32 / 100.0);
            (0.0, least + (most - least) * share(number - low, high - low))
        }
    };
    Bar { design, axis, end: axis + length, is_negative: number < 0.0 }
}
