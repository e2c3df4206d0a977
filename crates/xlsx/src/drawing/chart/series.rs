//! A chart's series, with their points, labels, trend lines and error bars.

use cellwise_base::{MAX_ROWS, Value};
use cellwise_model::drawing::{
    DataLabel, ErrorAmount, ErrorBars, LabelPosition, Marker, PointFormat, Series, Source, Symbol,
    Trend, Trendline,
};

use super::{Reader, index, layout, number, own_format, percent, switch, value};
use crate::xml::Element;

impl Reader<'_> {
    pub fn series(&self, element: Element, plot: Element) -> Series {
        let read = |names: &[&str]| {
            names.iter().find_map(|name| element.child(name)).map(source).unwrap_or_default()
        };
        let labels = element.child("dLbls").or(plot.child("dLbls"));
        let label = labels.and_then(|labels| self.label(labels, &DataLabel::default()));
        let own_label =
            |own| Some((index(own, "idx")?, self.label(own, &label.clone().unwrap_or_default())));
        let mut point_labels: Vec<_> =
            labels.iter().flat_map(|it| it.children("dLbl")).filter_map(own_label).collect();
        point_labels.sort_by_key(|&(at, _)| at);
        let mut points: Vec<_> = element
            .children("dPt")
            .filter_map(|it| Some((index(it, "idx")?, self.point(it))))
            .collect();
        points.sort_by_key(|&(at, _)| at);
        Series {
            index: index(element, "idx").unwrap_or(0),
            name: read(&["tx"]),
            categories: read(&["cat", "xVal"]),
            values: read(&["val", "yVal"]),
            sizes: read(&["bubbleSize"]),
            label_texts: extension(element, "datalabelsRange").map(cached).unwrap_or_default(),
            format: self.point(element),
            points,
            label,
            point_labels,
            is_smooth: self.switch(element, "smooth"),
            inverts_negatives: self.switch(element, "invertIfNegative"),
            trendlines: element.children("trendline").map(|line| self.trendline(line)).collect(),
            error_bars: element.children("errBars").map(|bars| self.error_bars(bars)).collect(),
        }
    }

    fn point(&self, element: Element) -> PointFormat {
        let marker = element.child("marker").map(|marker| Marker {
            symbol: value(marker, "symbol").and_then(|name| symbol(&name)),
            size: index(marker, "size").map(|size| size.clamp(2, 72) as f32),
            style: self.style(marker),
        });
        let explosion = percent(element, "explosion").map(|share| share.max(0.0));
        PointFormat { style: self.style(element), marker: marker.unwrap_or_default(), explosion }
    }

    /// The label, unless it is deleted. `series` is the label of the other points.
    fn label(&self, element: Element, series: &DataLabel) -> Option<DataLabel> {
        if switch(element, "delete") == Some(true) {
            return None;
        }
        let mut text = self.text(element);
        text.style = text.style.or(&series.text.style);
        text.rotation = text.rotation.or(series.text.rotation);
        let has_own_text = element.child("tx").is_some();
        Some(DataLabel {
            shows_series: self.switch(element, "showSerName"),
            shows_category: self.switch(element, "showCatName"),
            shows_value: self.switch(element, "showVal") || has_own_text,
            shows_percent: self.switch(element, "showPercent"),
            shows_size: self.switch(element, "showBubbleSize"),
            shows_cell: extension(element, "showDataLabelsRange").is_some_and(|it| it.flag("val")),
            shows_key: switch(element, "showLegendKey") == Some(true),
            separator: element
                .child("separator")
                .map(|it| it.text().into())
                .or(series.separator.clone()),
            position: value(element, "dLblPos")
                .map(|name| label_position(&name))
                .or(series.position),
            layout: layout(element),
            format: own_format(element).or(series.format.clone()),
            text,
            source: element.child("tx").map(source).unwrap_or_default(),
            style: self.style(element).or(&series.style),
        })
    }

    fn trendline(&self, element: Element) -> Trendline {
        let label = element
            .child("trendlineLbl")
            .and_then(|label| self.label(label, &DataLabel::default()));
        Trendline {
            trend: match value(element, "trendlineType").as_deref() {
                Some("exp") => Trend::Exponential,
                Some("log") => Trend::Logarithmic,
                Some("power") => Trend::Power,
                Some("poly") => Trend::Polynomial(index(element, "order").unwrap_or(2).clamp(2, 6)),
                Some("movingAvg") => {
                    Trend::MovingAverage(index(element, "period").unwrap_or(2).clamp(2, 255))
                }
                _ => Trend::Linear,
            },
            name: element.child("name").map(|name| name.text().into()),
            forward: number(element, "forward").unwrap_or(0.0),
            backward: number(element, "backward").unwrap_or(0.0),
            intercept: number(element, "intercept"),
            shows_equation: self.switch(element, "dispEq"),
            shows_r_squared: self.switch(element, "dispRSqr"),
            line: self.style(element).line,
            label: label.unwrap_or_default(),
        }
    }

    fn error_bars(&self, element: Element) -> ErrorBars {
        let size = number(element, "val").unwrap_or(1.0);
        let sides = value(element, "errBarType").unwrap_or_default();
        let custom =
            || ["plus", "minus"].map(|side| element.child(side).map(source).unwrap_or_default());
        ErrorBars {
            is_along_x: value(element, "errDir").as_deref() == Some("x"),
            amount: match value(element, "errValType").as_deref() {
                Some("cust") => ErrorAmount::Custom(custom().into()),
                Some("percentage") => ErrorAmount::Percent(size),
                Some("stdDev") => ErrorAmount::Deviations(size),
                Some("stdErr") => ErrorAmount::StandardError,
                _ => ErrorAmount::Fixed(size),
            },
            has_plus: sides != "minus",
            has_minus: sides != "plus",
            has_caps: !self.switch(element, "noEndCap"),
            line: self.style(element).line,
        }
    }
}

fn extension<'a>(owner: Element<'a>, name: &str) -> Option<Element<'a>> {
    owner.list("extLst").find_map(|extension| extension.child(name))
}

/// The values in a `cat`, `val`, `tx` or the like.
pub fn source(holder: Element) -> Source {
    let Some(first) = holder.elements().next() else { return Source::default() };
    match first.name() {
        "v" => Source { values: vec![Value::from(&*first.text())], ..Source::default() },
        "rich" => Source::default(),
        _ => cached(first),
    }
}

/// A reference with the values that it last gave, or values alone.
pub fn cached(reference: Element) -> Source {
    let cache = reference.elements().find(|it| it.name().ends_with("Cache")).unwrap_or(reference);
    let is_numeric = reference.name().starts_with("num");
    let count = index(cache, "ptCount").unwrap_or(0);
    let mut levels = cache.children("lvl").map(|level| values(level, count, is_numeric));
    let first = levels.next().unwrap_or_else(|| values(cache, count, is_numeric));
    Source {
        formula: reference.child("f").map(|formula| formula.text().into()),
        values: reference.child("v").map_or(first, |only| vec![Value::from(&*only.text())]),
        groups: levels.collect(),
        format: cache.child("formatCode").map(|code| code.text().into()),
    }
}

fn values(list: Element, count: usize, is_numeric: bool) -> Vec<Value> {
    // A count costs a few bytes in the file, so it may reserve only so much.
    let mut values = vec![Value::Blank; count.min(1024)];
    for point in list.children("pt") {
        let Some(at) = point.parsed::<u32>("idx").filter(|&at| at < MAX_ROWS) else { continue };
        let text = point.child("v").unwrap_or(point).text();
        let number = text.trim().parse::<f64>().ok().filter(|_| is_numeric);
        values.resize(values.len().max(at as usize + 1), Value::Blank);
        values[at as usize] = number.map_or_else(|| Value::from(&*text), Value::from);
    }
    values
}

fn symbol(name: &str) -> Option<Symbol> {
    Some(match name {
        "none" => Symbol::None,
        "diamond" => Symbol::Diamond,
        "square" => Symbol::Square,
        "triangle" => Symbol::Triangle,
        "x" => Symbol::X,
        "star" => Symbol::Star,
        "circle" => Symbol::Circle,
        "plus" => Symbol::Plus,
        "dot" => Symbol::Dot,
        "dash" => Symbol::Dash,
        _ => return None,
    })
}

pub fn label_position(name: &str) -> LabelPosition {
    match name {
        "ctr" => LabelPosition::Center,
        "inEnd" => LabelPosition::InsideEnd,
        "inBase" => LabelPosition::InsideBase,
        "outEnd" => LabelPosition::OutsideEnd,
        "l" => LabelPosition::Left,
        "r" => LabelPosition::Right,
        "t" => LabelPosition::Above,
        "b" => LabelPosition::Below,
        _ => LabelPosition::BestFit,
    }
}
