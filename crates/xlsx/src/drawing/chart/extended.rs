//! The charts that came with Excel 2016 (MS-ODRAWXML 2.24): waterfalls and histograms.

use cellwise_model::drawing::{
    Axis, AxisKind, Bins, Chart, DataLabel, LabelPlace, Outline, Plot, PlotKind, PointFormat, Rgba,
    Series, ShapeStyle, TextStyle, Title,
};
use cellwise_model::style::Rgb;

use super::series::{cached, label_position, source};
use super::{Reader, number, own_format};
use crate::drawing::finite;
use crate::xml::Element;

/// These charts keep their automatic look in a part of its own, which nearly always says this.
const LINES: Rgb = Rgb::hex(0xD9D9D9);
const TEXT: Rgb = Rgb::hex(0x595959);

impl Reader<'_> {
    /// The chart, or the name of its kind if that is not understood.
    pub fn extended(&self, space: Element) -> Result<Chart, &'static str> {
        let chart = space.child("chart").ok_or("empty")?;
        let area = chart.child("plotArea").ok_or("empty")?;
        let shown =
            area.list("plotAreaRegion").filter(|it| it.name() == "series" && !it.flag("hidden"));
        let spacing =
            area.children("axis").find_map(|axis| finite(axis.child("catScaling")?, "gapWidth"));
        let mut plots = Vec::new();
        for element in shown {
            let kind = kind(element)?;
            let has_connectors = matches!(kind, PlotKind::Waterfall(_))
                && !element.list("layoutPr").any(|it| it.has("connectorLines", "0"));
            plots.push(Plot {
                kind,
                series: vec![self.extended_series(element, space)],
                axes: [0, 1],
                gap: spacing.unwrap_or(0.33).clamp(0.0, 5.0) as f32,
                series_lines: has_connectors.then(|| Outline::solid(LINES, 0.75)),
                ..Plot::default()
            });
        }
        plots.truncate(1);
        let frame = ShapeStyle::new(None, Outline::solid(LINES, 0.75));
        Ok(Chart {
            title: chart.child("title").map(|title| self.extended_title(title, 14.0)),
            plots,
            axes: area.children("axis").map(|axis| self.extended_axis(axis)).collect(),
            legend: chart.child("legend").map(|legend| self.legend(legend, legend.flag("overlay"))),
            style: self.style(space).or(&frame),
            text: TextStyle {
                size: Some(9.0),
                color: Some(Rgba(TEXT, 255)),
                ..TextStyle::default()
            },
            preset: 2,
            ..Chart::default()
        })
    }

    fn extended_series(&self, element: Element, space: Element) -> Series {
        let id = element.child("dataId").and_then(|id| id.attribute("val")).unwrap_or_default();
        let data = space.list("chartData").find(|data| data.has("id", &id));
        let dimension = |kind| {
            data.and_then(|data| data.elements().find(|it| it.has("type", kind))).map(cached)
        };
        let point = |point: Element| {
            Some((
                point.parsed("idx")?,
                PointFormat { style: self.style(point), ..PointFormat::default() },
            ))
        };
        let mut points: Vec<(usize, _)> = element.children("dataPt").filter_map(point).collect();
        points.sort_by_key(|&(at, _)| at);
        Series {
            name: element.child("tx").map(source).unwrap_or_default(),
            categories: dimension("cat").unwrap_or_default(),
            values: dimension("val").unwrap_or_default(),
            format: PointFormat { style: self.style(element), ..PointFormat::default() },
            points,
            label: element.child("dataLabels").map(|labels| DataLabel {
                shows_value: true,
                position: labels.attribute("pos").map(|name| label_position(&name)),
                format: own_format(labels),
                text: self.text(labels),
                ..DataLabel::default()
            }),
            ..Series::default()
        }
    }

    fn extended_title(&self, element: Element, size: f32) -> Title {
        let mut title = Title { overlays: element.flag("overlay"), ..self.title(element) };
        let plain = TextStyle { size: Some(size), bold: Some(false), ..TextStyle::default() };
        title.text.style = title.text.style.or(&plain);
        title
    }

    fn extended_axis(&self, element: Element) -> Axis {
        let scaling = element.child("valScaling");
        let limit = |name| finite(scaling?, name);
        let gray = Outline::solid(LINES, 0.75);
        let unseen =
            Outline { brush: Some(cellwise_model::drawing::Brush::None), ..Outline::default() };
        Axis {
            id: scaling.is_some().into(),
            kind: if scaling.is_some() { AxisKind::Value } else { AxisKind::Category },
            is_deleted: element.flag("hidden"),
            min: limit("min"),
            max: limit("max"),
            major_unit: limit("majorUnit").filter(|&unit| unit > 0.0),
            format: own_format(element),
            labels: if element.child("tickLabels").is_some() {
                LabelPlace::Low
            } else {
                LabelPlace::None
            },
            major_gridlines: self.line(element, "majorGridlines").map(|line| line.or(&gray)),
            line: self.style(element).line.or(if scaling.is_some() { &unseen } else { &gray }),
            text: self.text(element),
            title: element.child("title").map(|title| self.extended_title(title, 9.0)),
            ..Axis::default()
        }
    }
}

fn kind(series: Element) -> Result<PlotKind, &'static str> {
    let setting = |name| series.child("layoutPr")?.child(name);
    match (&*series.attribute("layoutId").unwrap_or_default(), setting("binning")) {
        ("waterfall", _) => {
            let totals = setting("subtotals").into_iter().flat_map(Element::elements);
            Ok(PlotKind::Waterfall(totals.filter_map(|total| total.parsed("val")).collect()))
        }
        ("clusteredColumn", Some(bins)) => Ok(PlotKind::Histogram(Bins {
            width: number(bins, "binSize").filter(|&width| width > 0.0),
            count: number(bins, "binCount")
                .filter(|&count| count >= 1.0)
                .map(|count| count as usize),
            underflow: finite(bins, "underflow"),
            overflow: finite(bins, "overflow"),
        })),
        ("clusteredColumn" | "paretoLine", _) => Err("Pareto"),
        ("boxWhisker", _) => Err("box and whisker"),
        ("treemap", _) => Err("treemap"),
        ("sunburst", _) => Err("sunburst"),
        ("funnel", _) => Err("funnel"),
        _ => Err("map"),
    }
}
