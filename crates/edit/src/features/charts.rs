//! Adding and changing charts, and finding and removing charts and pictures.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, SheetId};
use cellwise_model::features::{
    AxisDesign, ChartDesign, ChartKind, DrawnObject, Placement, SeriesDesign, Stacking,
};
use cellwise_model::{Error, Result, hint};

use crate::Editor;
use crate::arguments::Chart;
use crate::format::change::number_format;
use crate::format::words::{at_most, invalid, refuse_any, within};

/// In pixels.
const USUAL_SIZE: (f64, f64) = (576.0, 320.0);
const MAX_SIDE: f64 = 100_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ObjectKind {
    Chart,
    Picture,
}

impl ObjectKind {
    fn noun(self) -> &'static str {
        if self == Self::Chart { "chart" } else { "picture" }
    }
}

impl Editor<'_> {
    pub(crate) fn add_chart(&mut self, chart: &Chart) -> Result<()> {
        let area = self.writable(&chart.reference)?;
        let place = placement(area, chart.width, chart.height, |width, height| {
            (width.unwrap_or(USUAL_SIZE.0), height.unwrap_or(USUAL_SIZE.1))
        })?;
        let mut series = self.series(chart, area.sheet)?;
        if series.is_empty() || series.iter().any(|series| series.values.is_none()) {
            return Err(Error::Refused("give data, or series that each have values".into()));
        }
        if chart.kind == Some(ChartKind::Pie) && series.len() > 1 {
            return Err(invalid("kind", "a pie shows one series; give one, or make it a doughnut"));
        }
        for series in series.iter_mut().filter(|it| it.kind.is_round() && chart.labels.is_none()) {
            series.labels = true;
        }
        let design = design(chart, Some(series))?;
        check_combination(&design, design.series.as_deref().unwrap_or_default())?;
        let name = self.object_name(area.sheet, chart.name.as_deref(), "Chart")?;
        Ok(self.package.add_chart(&name, place, &design)?)
    }

    pub(crate) fn set_chart(&mut self, chart: &Chart) -> Result<()> {
        let (sheet, position, old) =
            self.find_object(ObjectKind::Chart, &chart.reference, chart.name.as_deref())?;
        let each = || chart.series.iter().flatten();
        let fixed = [
            ("kind", chart.kind.is_some() || each().any(|it| it.kind.is_some())),
            ("stacked", chart.stacked.is_some()),
            ("labels", chart.labels.is_some() || each().any(|it| it.labels.is_some())),
            ("color", each().any(|it| it.color.is_some())),
            ("secondary", each().any(|it| it.secondary.is_some())),
            ("width", chart.width.is_some()),
            ("height", chart.height.is_some()),
        ];
        refuse_any(&fixed, "only a new chart takes it")?;
        let series = match (&chart.data, &chart.series, &chart.categories) {
            (None, None, None) => None,
            (None, None, Some(_)) => {
                let all = chart.clone().series(vec![Default::default(); old.series.len()]);
                Some(self.series(&all, sheet)?)
            }
            _ if old.is_scatter => {
                Some(self.series(&chart.clone().kind(ChartKind::Scatter), sheet)?)
            }
            _ => Some(self.series(chart, sheet)?),
        };
        let is_unfit = |all: &Vec<SeriesDesign>| {
            all.is_empty() || all.iter().skip(old.series.len()).any(|it| it.values.is_none())
        };
        refuse_any(
            &[("series", series.as_ref().is_some_and(is_unfit))],
            "a chart needs one, and each new one needs values",
        )?;
        Ok(self.package.change_chart(sheet, position, &design(chart, series)?)?)
    }

    pub(crate) fn remove_object(
        &mut self,
        kind: ObjectKind,
        reference: &str,
        name: Option<&str>,
    ) -> Result<()> {
        let (sheet, position, _) = self.find_object(kind, reference, name)?;
        Ok(self.package.remove_object(sheet, position)?)
    }

    /// The only one of that name, if a name is given, whose corner is on the sheet or in the cells.
    fn find_object(
        &mut self,
        kind: ObjectKind,
        reference: &str,
        name: Option<&str>,
    ) -> Result<(SheetId, usize, DrawnObject)> {
        let area = self.cells_or_sheet(reference)?;
        let objects = self.package.objects(area.sheet)?.into_iter().enumerate();
        let is_there = |it: &DrawnObject| {
            it.cell.map_or(area == Area::whole_sheet(area.sheet), |cell| area.contains(cell))
        };
        let there: Vec<_> = objects
            .filter(|(_, it)| it.is_chart == (kind == ObjectKind::Chart) && is_there(it))
            .collect();
        let mut found =
            there.iter().filter(|(_, it)| name.is_none_or(|name| same_text(&it.name, name)));
        let noun = kind.noun();
        let names = there.iter().map(|(_, it)| &*it.name);
        let problem = match (found.next(), found.next(), name) {
            (Some((position, object)), None, _) => {
                return Ok((area.sheet, *position, object.clone()));
            }
            (None, _, None) => format!("no {noun} starts there"),
            (None, _, Some(name)) => hint::missing(noun, name, names),
            _ => format!(
                "it has several {noun}s ({}); give the name or the cell of one",
                names.collect::<Vec<_>>().join(", ")
            ),
        };
        Err(Error::reference(reference, problem))
    }

    pub(super) fn object_name(
        &self,
        sheet: SheetId,
        given: Option<&str>,
        stem: &str,
    ) -> Result<String> {
        let objects = self.package.objects(sheet)?;
        let is_taken = |name: &str| objects.iter().any(|it| same_text(&it.name, name));
        match given {
            Some(name) if is_taken(name) => {
                Err(invalid("name", "a chart or picture on the sheet has it already"))
            }
            Some(name) => at_most("name", name, 255).map(String::from),
            None => Ok((objects.len() + 1..)
                .map(|it| format!("{stem} {it}"))
                .find(|it| !is_taken(it))
                .unwrap_or_default()),
        }
    }
}

/// At a cell, `size` completes the width and height that were given.
pub(super) fn placement(
    area: Area,
    width: Option<f64>,
    height: Option<f64>,
    size: impl FnOnce(Option<f64>, Option<f64>) -> (f64, f64),
) -> Result<Placement> {
    if !area.is_cell() {
        refuse_any(
            &[("width", width.is_some()), ("height", height.is_some())],
            "the range gives the size",
        )?;
        return Ok(Placement::Over(area));
    }
    let (width, height) =
        size(within("width", width, 1.0, MAX_SIDE)?, within("height", height, 1.0, MAX_SIDE)?);
    Ok(Placement::At(area.corner(), width, height))
}

fn design(chart: &Chart, series: Option<Vec<SeriesDesign>>) -> Result<ChartDesign> {
    let axis = |name: &str,
                title: &Option<String>,
                min: Option<f64>,
                max: Option<f64>,
                number: &Option<String>| {
        if min.into_iter().chain(max).any(|it| !it.is_finite())
            || min.zip(max).is_some_and(|(min, max)| min >= max)
        {
            return Err(invalid(
                &format!("{name}_min"),
                format_args!("it must be a number below {name}_max"),
            ));
        }
        let number =
            number.as_ref().map(|it| number_format(&format!("{name}_number"), it)).transpose()?;
        Ok(AxisDesign { title: title.clone(), min, max, number })
    };
    let stacking = match chart.stacked.as_ref().map_or("none", |it| it.name("stacked")) {
        "none" => Stacking::None,
        "stacked" => Stacking::Stacked,
        "percent" => Stacking::Percent,
        _ => return Err(invalid("stacked", "it is true, false or \"percent\"")),
    };
    Ok(ChartDesign {
        title: chart.title.clone(),
        series,
        stacking,
        legend: chart.legend,
        x_axis: axis("x", &chart.x_title, chart.x_min, chart.x_max, &chart.x_number)?,
        y_axis: axis("y", &chart.y_title, chart.y_min, chart.y_max, &chart.y_number)?,
        second_axis: axis("y2", &chart.y2_title, chart.y2_min, chart.y2_max, &chart.y2_number)?,
    })
}

fn check_combination(design: &ChartDesign, series: &[SeriesDesign]) -> Result<()> {
    let first = series[0].kind;
    let family = |kind| match kind {
        ChartKind::Line | ChartKind::Area => ChartKind::Column,
        ChartKind::ScatterLine => ChartKind::Scatter,
        other => other,
    };
    let is_mixed = series.iter().any(|it| family(it.kind) != family(first));
    refuse_any(&[("kind", is_mixed)], "only columns, lines and areas combine")?;
    let has_second = series.iter().any(|it| it.secondary);
    refuse_any(
        &[("secondary", series.iter().all(|it| it.secondary))],
        "one series must use the first axis",
    )?;
    let is_set = |axis: &AxisDesign| *axis != AxisDesign::default();
    let unfit = [
        ("stacked", design.stacking != Stacking::None && (first.is_round() || first.is_scatter())),
        ("secondary", has_second && first.is_round()),
        ("color", first.is_round() && series.iter().any(|it| it.color.is_some())),
        ("the x axis", is_set(&design.x_axis) && first.is_round()),
        ("the y axis", is_set(&design.y_axis) && first.is_round()),
        ("x_min", design.x_axis.min.is_some() && !first.is_scatter()),
        ("x_max", design.x_axis.max.is_some() && !first.is_scatter()),
    ];
    refuse_any(&unfit, "it does not go with this kind of chart")?;
    refuse_any(
        &[("the y2 axis", is_set(&design.second_axis) && !has_second)],
        "no series is secondary",
    )
}
