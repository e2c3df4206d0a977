//! The numbers that are plotted: stacked, turned into shares, run up or counted as their kind asks.

use cellwise_base::Value;
use cellwise_model::drawing::{Bins, Blanks, Grouping, Plot, PlotKind, Series, Source};
use cellwise_model::style::Rgb;

use super::{Canvas, mean_and_deviation};
use crate::drawing::range;

const MAX_BINS: usize = 1000;

/// The series of one plot.
pub struct Group<'a> {
    pub plot: &'a Plot,
    pub series: Vec<Plotted<'a>>,
    /// Whether each point has a colour, and an entry in the legend.
    pub varies_colors: bool,
}

pub struct Plotted<'a> {
    pub series: &'a Series,
    pub name: String,
    /// The label of each point's category.
    pub categories: Vec<String>,
    /// What each point's label shows. It is absent where there is no point.
    pub values: Vec<Option<f64>>,
    /// Where each point ends on the value axis.
    pub ys: Vec<Option<f64>>,
    /// Where each point starts, unless that is the axis.
    pub bases: Vec<f64>,
    /// The automatic colour of each point, if its kind gives it one.
    pub colors: Vec<Rgb>,
}

impl<'a> Group<'a> {
    pub fn new(canvas: &Canvas, plot: &'a Plot) -> Self {
        let is_alone = canvas.chart.plots.iter().map(|plot| plot.series.len()).sum::<usize>() == 1;
        let varies_colors = plot.varies_colors
            && match plot.kind {
                PlotKind::Pie(_) => true,
                PlotKind::Area | PlotKind::Radar { is_filled: true } => false,
                _ => {
                    is_alone
                        && plot.series[0].format.style.fill.is_none()
                        && plot.series[0]
                            .format
                            .style
                            .line
                            .brush
                            .as_ref()
                            .is_none_or(|it| it.color().is_none())
                }
            };
        let mut series: Vec<_> =
            plot.series.iter().map(|series| Plotted::new(canvas, plot, series)).collect();
        match &plot.kind {
            PlotKind::Waterfall(totals) => series[0].run_up(canvas, totals),
            PlotKind::Histogram(bins) => series[0].count(canvas, *bins),
            _ if plot.grouping != Grouping::Apart => stack(&mut series, plot),
            _ => {}
        }
        Self { plot, series, varies_colors }
    }

    pub fn has_bars(&self) -> bool {
        has_bars(self.plot)
    }

    pub fn has_x_values(&self) -> bool {
        matches!(self.plot.kind, PlotKind::Scatter | PlotKind::Bubble(_))
    }

    pub fn point_count(&self) -> usize {
        self.series.iter().map(|series| series.ys.len()).max().unwrap_or(0)
    }
}

fn has_bars(plot: &Plot) -> bool {
    matches!(
        plot.kind,
        PlotKind::Column | PlotKind::Bar | PlotKind::Waterfall(_) | PlotKind::Histogram(_)
    )
}

impl<'a> Plotted<'a> {
    fn new(canvas: &Canvas, plot: &Plot, series: &'a Series) -> Self {
        let is_line =
            matches!(plot.kind, PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { .. });
        let number = |value: &Value| match value {
            Value::Number(number) => Some(*number),
            Value::Blank => (is_line && canvas.chart.blanks == Blanks::Zero).then_some(0.0),
            Value::Error(_) => None,
            Value::Text(_) | Value::Bool(_) => {
                (!matches!(plot.kind, PlotKind::Histogram(_))).then_some(0.0)
            }
        };
        let values: Vec<_> = series.values.values.iter().map(number).collect();
        let source = &series.categories;
        let format = canvas.renderer.number_format(source.format.as_deref().unwrap_or("General"));
        let category = |at: usize| match source.values.get(at) {
            Some(value) => canvas.renderer.formatted(value, &format),
            None if source.values.is_empty() => (at + 1).to_string(),
            None => String::new(),
        };
        Self {
            series,
            name: series
                .name
                .values
                .first()
                .map_or_else(|| format!("Series{}", series.index + 1), Value::to_string),
            categories: (0..values.len().max(source.values.len())).map(category).collect(),
            ys: values.clone(),
            values,
            bases: Vec::new(),
            colors: Vec::new(),
        }
    }

    /// The x of each point of a scatter. One text among them makes them 1, 2, 3 and so on.
    pub fn xs(&self) -> Vec<Option<f64>> {
        let given = &self.series.categories.values;
        let is_numeric = given.iter().any(|x| x.as_number().is_some())
            && given.iter().all(|x| x.as_text().is_none());
        (0..self.ys.len())
            .map(|at| if is_numeric { given.get(at)?.as_number() } else { Some((at + 1) as f64) })
            .collect()
    }

    /// Starts each bar where the last one ended.
    fn run_up(&mut self, canvas: &Canvas, totals: &[usize]) {
        let mut level = 0.0;
        for (at, y) in self.ys.iter_mut().enumerate() {
            let change = y.unwrap_or(0.0);
            let is_total = totals.contains(&at);
            let base = if is_total { 0.0 } else { level };
            level = base + change;
            *y = Some(level);
            self.bases.push(base);
            self.colors.push(canvas.color(if is_total { 2 } else { usize::from(change < 0.0) }, 3));
        }
    }

    /// Replaces the values with how many of them each bin has.
    fn count(&mut self, canvas: &Canvas, bins: Bins) {
        let numbers: Vec<_> = self.values.iter().flatten().copied().collect();
        let [lowest, highest] = range(numbers.iter().copied());
        if numbers.is_empty() {
            return;
        }
        let start = bins.underflow.unwrap_or(lowest);
        let end = bins.overflow.unwrap_or(highest);
        // Scott's rule, to two digits.
        let automatic = 3.5 * mean_and_deviation(&numbers).1 / (numbers.len() as f64).cbrt();
        let step = 10f64.powf(automatic.log10().floor() - 1.0);
        let width = bins
            .width
            .or(bins.count.map(|count| (end - start) / count as f64))
            .unwrap_or((automatic / step).round() * step);
        let width = if width > 0.0 { width.max((end - start) / MAX_BINS as f64) } else { 1.0 };
        let count = (((end - start) / width - 1e-9).ceil() as usize).clamp(1, MAX_BINS);
        let label = |number: f64| canvas.format(number, self.series.values.format.as_deref());
        let edge =
            |nth: usize| (start + nth as f64 * width).min(bins.overflow.unwrap_or(f64::INFINITY));
        let opening = |nth| if nth == 0 && bins.underflow.is_none() { '[' } else { '(' };
        let inner = (0..count).map(|nth| {
            (
                edge(nth + 1),
                format!("{}{}, {}]", opening(nth), label(edge(nth)), label(edge(nth + 1))),
            )
        });
        let under = bins.underflow.map(|limit| (limit, format!("≤{}", label(limit))));
        let over = bins.overflow.map(|limit| (f64::INFINITY, format!(">{}", label(limit))));
        let (limits, labels): (Vec<_>, Vec<_>) = under.into_iter().chain(inner).chain(over).unzip();
        let mut counts = vec![0.0; limits.len()];
        for number in numbers {
            counts[limits.partition_point(|&limit| limit < number).min(limits.len() - 1)] += 1.0;
        }
        self.categories = labels;
        self.values = counts.into_iter().map(Some).collect();
        self.ys = self.values.clone();
    }
}

/// Bars stack upwards and downwards apart; lines and areas add up whatever the sign.
fn stack(all: &mut [Plotted], plot: &Plot) {
    let count = all.iter().map(|series| series.values.len()).max().unwrap_or(0);
    all.iter_mut().for_each(|series| series.ys.resize(count, None));
    for at in 0..count {
        let total: f64 = all.iter().filter_map(|series| series.ys[at]).map(f64::abs).sum();
        let whole = if plot.grouping == Grouping::Percent && total > 0.0 { total } else { 1.0 };
        let mut levels = [0.0; 2];
        for series in all.iter_mut() {
            let share = series.ys[at].unwrap_or(0.0) / whole;
            let level = &mut levels[usize::from(has_bars(plot) && share < 0.0)];
            series.bases.push(*level);
            *level += share;
            series.ys[at] = (series.ys[at].is_some() || !has_bars(plot)).then_some(*level);
        }
    }
}

/// The number of a point, or 0.
pub fn number_at(source: &Source, at: usize) -> f64 {
    let at = if source.values.len() == 1 { 0 } else { at };
    source.values.get(at).and_then(Value::as_number).unwrap_or(0.0)
}
