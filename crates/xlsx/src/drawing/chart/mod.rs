//! A chart's part (ECMA-376 part 1, 21.2).

mod axis;
mod extended;
mod series;

use std::borrow::Cow;

use cellwise_model::drawing::{
    Blanks, Chart, DataTable, Grouping, Layout, Legend, ObjectKind, Outline, Plot, PlotKind,
    ShapeStyle, Side, Symbol, TextBody, TextStyle, Title,
};
use cellwise_model::style::Theme;

use super::{Context, Writer, paint, text};
use crate::Error;
use crate::xml::Element;

pub fn read(context: &Context, part: &str) -> Result<ObjectKind, Error> {
    let document = context.parts.document(part)?;
    let space = document.root();
    let theme = match context.parts.related(part, "themeOverride")?.first() {
        Some(own) => crate::style::theme::read(context.parts.document(own)?.root()),
        None => context.theme.clone(),
    };
    let reader = Reader {
        theme: &theme,
        default: context.writer != Writer::Excel2007,
        is_foreign: context.writer == Writer::Other,
    };
    let read = if space.child("chartData").is_some() {
        reader.extended(space)
    } else {
        reader.chart(space)
    };
    let mut chart = match read {
        Ok(chart) => chart,
        Err(kind) => return Ok(ObjectKind::Other(format!("{kind} chart"))),
    };
    chart.has_picture_fill = paint::has_picture_fill(space);
    chart.line_width = context.line_widths.first().copied().unwrap_or(0.75);
    if let Some(shapes) = context.parts.related(part, "chartUserShapes")?.first() {
        chart.shapes = context.part(shapes)?.user_shapes(context.parts.document(shapes)?.root())?;
    }
    Ok(ObjectKind::Chart(Chart { theme, ..chart }.into()))
}

struct Reader<'a> {
    theme: &'a Theme,
    /// The state of a switch that is left out.
    default: bool,
    is_foreign: bool,
}

impl Reader<'_> {
    /// The chart, or the name of its kind if that is not understood.
    fn chart(&self, space: Element) -> Result<Chart, &'static str> {
        let chart = space.child("chart").ok_or("empty")?;
        let area = chart.child("plotArea").ok_or("empty")?;
        let plots =
            area.elements().filter(|it| it.name().ends_with("Chart")).map(|plot| self.plot(plot));
        let plots: Vec<_> = plots.collect::<Result<_, _>>()?;
        let mut series = plots.iter().flat_map(|plot| &plot.series);
        let is_named = series
            .next()
            .is_some_and(|first| first.name.formula.is_some() || !first.name.values.is_empty());
        let is_single = series.next().is_none();
        let has_automatic_title = is_named && is_single && !self.switch(chart, "autoTitleDeleted");
        let lists_points = is_single
            && plots
                .iter()
                .any(|plot| plot.varies_colors && !matches!(plot.kind, PlotKind::Pie(_)));
        let preset = space
            .descendants()
            .take(12)
            .filter(|it| it.name() == "style")
            .find_map(|it| it.parsed::<u8>("val"));
        Ok(Chart {
            title: chart
                .child("title")
                .map(|title| self.title(title))
                .or_else(|| has_automatic_title.then(Title::default)),
            axes: area.elements().filter_map(|axis| self.axis(axis)).collect(),
            legend: chart
                .child("legend")
                .map(|legend| self.legend(legend, self.default && !lists_points)),
            data_table: area.child("dTable").map(|table| DataTable {
                shows_keys: self.switch(table, "showKeys"),
                line: self.style(table).line,
                text: self.text(table).style,
            }),
            style: self.style(space),
            plot_style: self.style(area),
            plot_layout: layout(area),
            text: self.text(space).style,
            preset: preset.map_or(2, |preset| (preset % 100).clamp(1, 48)),
            has_round_corners: self.switch(space, "roundedCorners"),
            blanks: match value(chart, "dispBlanksAs").as_deref() {
                Some("zero") => Blanks::Zero,
                Some("span") => Blanks::Span,
                _ => Blanks::Gap,
            },
            shows_hidden: !self.switch(chart, "plotVisOnly"),
            pivot: space
                .child("pivotSource")
                .and_then(|source| pivot_name(&source.child("name")?.text())),
            plots,
            ..Chart::default()
        })
    }

    fn plot(&self, element: Element) -> Result<Plot, &'static str> {
        let share = |name, default| percent(element, name).unwrap_or(default);
        let kind = match element.name() {
            "barChart" | "bar3DChart" if value(element, "barDir").as_deref() == Some("bar") => {
                PlotKind::Bar
            }
            "barChart" | "bar3DChart" => PlotKind::Column,
            "lineChart" | "line3DChart" | "stockChart" => PlotKind::Line,
            "areaChart" | "area3DChart" => PlotKind::Area,
            "scatterChart" => PlotKind::Scatter,
            "bubbleChart" => PlotKind::Bubble(share("bubbleScale", 1.0)),
            "pieChart" | "pie3DChart" | "ofPieChart" => PlotKind::Pie(0.0),
            "doughnutChart" => PlotKind::Pie(share("holeSize", 0.1).clamp(0.01, 0.9)),
            "radarChart" => PlotKind::Radar {
                is_filled: value(element, "radarStyle").as_deref() == Some("filled"),
            },
            _ => return Err("surface"),
        };
        let grouping = match value(element, "grouping").as_deref() {
            Some("stacked") => Grouping::Stacked,
            Some("percentStacked") => Grouping::Percent,
            _ => Grouping::Apart,
        };
        let is_solid = element.name().contains("3D");
        let mut ordered: Vec<_> = element.children("ser").collect();
        ordered.sort_by_key(|&series| index(series, "order"));
        let mut series: Vec<_> =
            ordered.into_iter().map(|series| self.series(series, element)).collect();
        for series in &mut series {
            if is_solid {
                series.format.marker.symbol = Some(Symbol::None);
            }
            series.is_smooth &= matches!(kind, PlotKind::Line | PlotKind::Scatter);
        }
        let mut ids = element.children("axId").filter_map(|id| id.parsed("val"));
        let bars = element.child("upDownBars");
        let bar_style = |name| {
            bars.and_then(|bars| bars.child(name)).map(|it| self.style(it)).unwrap_or_default()
        };
        Ok(Plot {
            kind,
            grouping,
            series,
            axes: [(); 2].map(|()| ids.next().unwrap_or(-1)),
            varies_colors: self.switch(element, "varyColors"),
            gap: percent(bars.unwrap_or(element), "gapWidth").unwrap_or(1.5).clamp(0.0, 5.0),
            overlap: share(
                "overlap",
                if is_solid && grouping != Grouping::Apart { 1.0 } else { 0.0 },
            )
            .clamp(-1.0, 1.0),
            angle: number(element, "firstSliceAng").unwrap_or(0.0) as f32,
            drop_lines: self.line(element, "dropLines"),
            high_low_lines: self.line(element, "hiLowLines"),
            series_lines: self.line(element, "serLines").filter(|_| grouping != Grouping::Apart),
            up_down_bars: bars.map(|_| ["upBars", "downBars"].map(bar_style)),
        })
    }

    fn title(&self, element: Element) -> Title {
        let mut text = self.text(element);
        for run in
            text.paragraphs.iter_mut().flat_map(|it| &mut it.runs).filter(|_| self.is_foreign)
        {
            run.style.size.get_or_insert(10.0);
        }
        Title {
            text,
            source: element.child("tx").map(series::source).unwrap_or_default(),
            layout: layout(element),
            overlays: self.switch(element, "overlay"),
            style: self.style(element),
        }
    }

    fn legend(&self, element: Element, overlays: bool) -> Legend {
        let deleted =
            element.children("legendEntry").filter(|&entry| switch(entry, "delete") == Some(true));
        Legend {
            side: match value(element, "legendPos").or(element.attribute("pos")).as_deref() {
                Some("l") => Side::Left,
                Some("t") => Side::Top,
                Some("b") => Side::Bottom,
                Some("tr") => Side::TopRight,
                _ => Side::Right,
            },
            layout: layout(element),
            overlays: switch(element, "overlay").unwrap_or(overlays),
            deleted: deleted.filter_map(|entry| index(entry, "idx")).collect(),
            text: self.text(element).style,
            style: self.style(element),
        }
    }

    /// The text that an element has, or else only the look that it gives its text.
    fn text(&self, owner: Element) -> TextBody {
        let read = |body, inherited: &TextStyle| text::body(body, self.theme, inherited, 0.5);
        let look =
            owner.child("txPr").map(|body| read(body, &TextStyle::default())).unwrap_or_default();
        match owner.child("tx").and_then(|text| text.child("rich")) {
            Some(rich) => {
                let own = read(rich, &look.style);
                TextBody { rotation: own.rotation.or(look.rotation), ..own }
            }
            None => TextBody { paragraphs: Vec::new(), ..look },
        }
    }

    fn style(&self, owner: Element) -> ShapeStyle {
        paint::shape_style(owner, self.theme)
    }

    /// The line of a child, if there is such a child.
    fn line(&self, owner: Element, name: &str) -> Option<Outline> {
        Some(self.style(owner.child(name)?).line)
    }

    fn switch(&self, owner: Element, name: &str) -> bool {
        switch(owner, name).unwrap_or(self.default)
    }
}

/// The last two parts of `[Book.xlsx]Report!PivotTable1`.
fn pivot_name(name: &str) -> Option<(String, String)> {
    let (sheet, table) = name.rsplit_once('!')?;
    Some((sheet.rsplit(']').next()?.trim_matches('\'').into(), table.into()))
}

fn layout(owner: Element) -> Layout {
    let Some(manual) = owner.child("layout").and_then(|it| it.child("manualLayout")) else {
        return Layout::default();
    };
    let [x, y, width, height] = ["x", "y", "w", "h"]
        .map(|name| number(manual, name).map(|share| share.clamp(-2.0, 2.0) as f32));
    let is = |name, word| value(manual, name).as_deref() == Some(word);
    Layout {
        x,
        y,
        width,
        height,
        is_absolute: is("xMode", "edge"),
        is_inner: is("layoutTarget", "inner"),
    }
}

/// The `val` of a child.
fn value<'a>(owner: Element<'a>, name: &str) -> Option<Cow<'a, str>> {
    owner.child(name)?.attribute("val")
}

fn number(owner: Element, name: &str) -> Option<f64> {
    super::finite(owner.child(name)?, "val")
}

fn index(owner: Element, name: &str) -> Option<usize> {
    owner.child(name)?.parsed::<u32>("val").map(|index| index as usize)
}

fn percent(owner: Element, name: &str) -> Option<f32> {
    Some(value(owner, name)?.trim_end_matches('%').parse::<i16>().ok()? as f32 / 100.0)
}

fn switch(owner: Element, name: &str) -> Option<bool> {
    owner.child(name).map(|child| child.attribute("val").is_none() || child.flag("val"))
}

/// The code of a number format that is not the cells'.
fn own_format(owner: Element) -> Option<String> {
    let format = owner.child("numFmt").filter(|format| !format.flag("sourceLinked"))?;
    format.attribute("formatCode").filter(|code| !code.is_empty()).map(String::from)
}
