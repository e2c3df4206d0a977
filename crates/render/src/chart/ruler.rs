//! What an axis measures: values, categories or dates, as numbers along it with their labels.
//!
//! A category, or one base unit of time, is 1 long.

use cellwise_base::Value;
use cellwise_base::date::Date;
use cellwise_model::drawing::{Axis, AxisKind, Grouping, PlotKind, TimeUnit};

use super::Canvas;
use super::data::Group;
use super::scale::{MAX_TICKS, Measure, Scale};
use super::trend::error_ends;
use crate::drawing::range;
use crate::font::Font;

pub struct Ruler {
    pub scale: Scale,
    pub labels: Vec<(f64, String)>,
    pub ticks: Vec<f64>,
    pub minor_ticks: Vec<f64>,
    /// Where each category lies, in the order of the cells. A value axis has none.
    pub places: Vec<Option<f64>>,
    pub is_categorical: bool,
}

/// What a ruler is made for.
pub struct Request<'a> {
    pub canvas: &'a Canvas<'a>,
    pub axis: &'a Axis,
    pub groups: &'a [&'a Group<'a>],
    pub font: &'a Font,
    pub length: f32,
    pub is_horizontal: bool,
}

impl Request<'_> {
    /// The axis of the values, or with `is_x` that of a scatter's x values.
    pub fn values(&self, is_x: bool) -> Ruler {
        let Self { canvas, axis, groups, .. } = *self;
        let mut numbers = Vec::new();
        for series in groups.iter().flat_map(|group| &group.series) {
            let own = if is_x { series.xs() } else { series.ys.clone() };
            numbers.extend(own.iter().zip(&series.ys).filter_map(|(own, y)| y.and(*own)));
            for bars in series.series.error_bars.iter().filter(|bars| bars.is_along_x == is_x) {
                numbers.extend(error_ends(bars, &own).into_iter().flatten().flatten());
            }
            for line in series.series.trendlines.iter().filter(|_| is_x) {
                let [low, high] = range(own.iter().flatten().copied());
                numbers.extend(
                    [low - line.backward, high + line.forward]
                        .into_iter()
                        .filter(|it| it.is_finite()),
                );
            }
        }
        let [mut low, mut high] =
            range(numbers.into_iter().filter(|&it| axis.log_base.is_none() || it > 0.0));
        if groups.iter().any(|group| matches!(group.plot.kind, PlotKind::Bubble(_))) {
            // A bubble needs room around its centre.
            let margin = 0.12 * (high - low);
            (low, high) = (low - margin, high + margin);
        }
        let is_percent =
            !is_x && groups.iter().all(|group| group.plot.grouping == Grouping::Percent);
        let first = &groups[0].series[0].series;
        let linked = if is_x { &first.categories.format } else { &first.values.format };
        let is_count = matches!(groups[0].plot.kind, PlotKind::Histogram(_));
        let code = axis
            .format
            .as_deref()
            .or(is_percent.then_some("0%"))
            .or(linked.as_deref().filter(|_| !is_count));
        let label = |tick: f64| canvas.format(tick / axis.display_unit.unwrap_or(1.0), code);
        let measure = if is_x {
            Measure::X
        } else if is_percent {
            Measure::Percent
        } else {
            Measure::Values
        };
        let mut scale = Scale::new(axis, [low, high], 10, measure);
        let widest = [scale.min, scale.max]
            .map(|end| canvas.setter.width(&label(end), self.font))
            .into_iter()
            .fold(0.0, f32::max);
        let is_level =
            self.is_horizontal && axis.text.rotation.is_none_or(|degrees| degrees == 0.0);
        let pitch = if is_level { widest + self.font.size } else { canvas.line_height(self.font) };
        scale = Scale::new(axis, [low, high], (self.length / pitch) as usize, measure);
        let ticks = scale.ticks();
        Ruler {
            labels: ticks.iter().map(|&tick| (tick, label(tick))).collect(),
            minor_ticks: scale.minor_ticks(axis.minor_unit),
            ticks,
            scale,
            places: Vec::new(),
            is_categorical: false,
        }
    }

    /// With `is_between`, the axis goes on for half a category at each end.
    pub fn categories(&self, is_between: bool) -> Ruler {
        let margin = if is_between { 0.5 } else { 0.0 };
        let first = &self.groups[0].series[0];
        let source = &first.series.categories;
        if self.axis.kind == AxisKind::Date
            && let Some(dates) = self.dates(margin)
        {
            return dates;
        }
        let count = self
            .groups
            .iter()
            .map(|group| group.point_count())
            .fold(first.categories.len(), usize::max)
            .max(1);
        let label = |at: usize| match (&self.axis.format, source.values.get(at)) {
            (Some(code), Some(Value::Number(number))) => self.canvas.format(*number, Some(code)),
            _ if source.values.is_empty() && at >= first.categories.len() => (at + 1).to_string(),
            _ => first.categories.get(at).cloned().unwrap_or_default(),
        };
        let interval = count.div_ceil(MAX_TICKS);
        Ruler {
            scale: spanning(0.0, count as f64 - 1.0, margin),
            labels: (0..count)
                .step_by(self.axis.label_interval.unwrap_or(1).max(interval))
                .map(|at| (at as f64, label(at)))
                .collect(),
            ticks: (0..count + usize::from(is_between))
                .step_by(interval)
                .map(|at| at as f64 - margin)
                .collect(),
            minor_ticks: Vec::new(),
            places: (0..count).map(|at| Some(at as f64)).collect(),
            is_categorical: true,
        }
    }

    /// A ruler of time, if the categories are dates.
    fn dates(&self, margin: f64) -> Option<Ruler> {
        let Self { canvas, axis, .. } = *self;
        let system = canvas.renderer.book.model().settings.date_system;
        let source = &self.groups[0].series[0].series.categories;
        if source.values.iter().any(|value| value.as_text().is_some_and(|text| !text.is_empty())) {
            return None;
        }
        let day = |serial: f64| system.whole_day(serial).ok();
        let days: Vec<_> = source.values.iter().map(|value| day(value.as_number()?)).collect();
        let mut sorted: Vec<_> = days.iter().flatten().copied().collect();
        sorted.sort_unstable();
        sorted.dedup();
        let unit = axis.base_time_unit.unwrap_or(
            match sorted.windows(2).map(|pair| pair[1] - pair[0]).min() {
                Some(365..) => TimeUnit::Years,
                Some(28..) => TimeUnit::Months,
                _ => TimeUnit::Days,
            },
        );
        let index = |day: i32| match (unit, system.date(day)) {
            (TimeUnit::Days, _) => day,
            (TimeUnit::Months, date) => date.year * 12 + date.month - 1,
            (TimeUnit::Years, date) => date.year,
        };
        let start = axis.min.and_then(day).unwrap_or(*sorted.first()?);
        let first = index(start);
        let last = index(axis.max.and_then(day).unwrap_or(*sorted.last()?));
        let start = match (unit, system.date(start)) {
            (TimeUnit::Days, date) => date,
            (TimeUnit::Months, date) => Date { day: 1, ..date },
            (TimeUnit::Years, date) => Date { month: 1, day: 1, ..date },
        };
        let marks = |(count, step): (i32, TimeUnit)| {
            let nth_day = move |nth: i32| match step {
                TimeUnit::Days => system.serial(start) + nth * count,
                TimeUnit::Months => system.serial(start.add_months(nth * count)),
                TimeUnit::Years => system.serial(start.add_months(12 * nth * count)),
            };
            (0..=MAX_TICKS as i32)
                .map(nth_day)
                .take_while(move |&day| day <= system.last_serial() && index(day) <= last)
        };
        let most = (self.length / (1.15 * canvas.line_height(self.font))).max(2.0) as usize;
        let steps = [
            (TimeUnit::Days, &[1, 2, 7, 14][..]),
            (TimeUnit::Months, &[1, 2, 3, 4, 6]),
            (TimeUnit::Years, &[1, 2, 5, 10, 50, 500]),
        ];
        let mut steps = steps
            .into_iter()
            .filter(|&(step, _)| step >= unit)
            .flat_map(|(step, counts)| counts.iter().map(move |&count| (count, step)));
        let given = axis.major_unit.map(|count| {
            (
                count.clamp(1.0, 9999.0) as i32,
                axis.major_time_unit.unwrap_or(TimeUnit::Days).max(unit),
            )
        });
        let step = given
            .filter(|&step| marks(step).count() <= MAX_TICKS)
            .or_else(|| steps.find(|&step| marks(step).count() <= most))?;
        let code = axis.format.as_deref().or(source.format.as_deref());
        Some(Ruler {
            scale: spanning(first.into(), last.into(), margin),
            labels: marks(step)
                .map(|day| (index(day).into(), canvas.format(day.into(), code)))
                .collect(),
            ticks: marks(step).map(|day| f64::from(index(day)) - margin).collect(),
            minor_ticks: Vec::new(),
            places: days.iter().map(|day| day.map(|day| index(day).into())).collect(),
            is_categorical: true,
        })
    }
}

fn spanning(first: f64, last: f64, margin: f64) -> Scale {
    let margin = if last > first { margin } else { 0.5 };
    Scale { min: first - margin, max: last.max(first) + margin, step: 1.0, is_logarithmic: false }
}
