//! A chart's axes.

use cellwise_model::drawing::{Axis, AxisKind, Crossing, LabelPlace, Outline, TickMark, TimeUnit};
use cellwise_model::style::Rgb;

use super::{Reader, index, number, own_format, value};
use crate::xml::Element;

impl Reader<'_> {
    /// The axis that an element is, if it is one.
    pub fn axis(&self, element: Element) -> Option<Axis> {
        let kind = match element.name() {
            "catAx" => AxisKind::Category,
            "dateAx" => AxisKind::Date,
            "valAx" => AxisKind::Value,
            _ => return None,
        };
        let scaling = element.child("scaling").unwrap_or(element);
        let word = |name| value(element, name);
        let ticks = |name, default| match word(name).as_deref() {
            Some("in") => TickMark::Inside,
            Some("out") => TickMark::Outside,
            Some("cross") => TickMark::Across,
            Some(_) => TickMark::None,
            None if self.default => TickMark::Across,
            None => default,
        };
        let time_unit = |name| match &*word(name)? {
            "months" => Some(TimeUnit::Months),
            "years" => Some(TimeUnit::Years),
            _ => Some(TimeUnit::Days),
        };
        let unit = |name| number(element, name).filter(|&unit| unit > 0.0);
        Some(Axis {
            id: element.child("axId")?.parsed("val")?,
            kind,
            is_deleted: self.switch(element, "delete"),
            is_reversed: value(scaling, "orientation").as_deref() == Some("maxMin"),
            min: number(scaling, "min"),
            max: number(scaling, "max"),
            log_base: number(scaling, "logBase").filter(|&base| base >= 2.0),
            major_unit: unit("majorUnit"),
            minor_unit: unit("minorUnit"),
            base_time_unit: time_unit("baseTimeUnit"),
            major_time_unit: time_unit("majorTimeUnit"),
            display_unit: element.child("dispUnits").and_then(display_unit),
            display_unit_label: element
                .child("dispUnits")
                .and_then(|units| units.child("dispUnitsLbl"))
                .map(|label| self.title(label)),
            crosses: match word("crosses").as_deref() {
                Some("min") => Crossing::Min,
                Some("max") => Crossing::Max,
                _ => number(element, "crossesAt").map_or(Crossing::Zero, Crossing::At),
            },
            crosses_between: word("crossBetween").map(|word| word == "between"),
            format: own_format(element),
            labels: match word("tickLblPos").as_deref() {
                Some("low") => LabelPlace::Low,
                Some("high") => LabelPlace::High,
                Some("none") => LabelPlace::None,
                _ => LabelPlace::Beside,
            },
            label_interval: index(element, "tickLblSkip").filter(|&interval| interval > 0),
            major_ticks: ticks("majorTickMark", TickMark::Outside),
            minor_ticks: ticks("minorTickMark", TickMark::None),
            major_gridlines: self.line(element, "majorGridlines").map(|line| Outline {
                brush: line.brush.clone().or(self.is_foreign.then(|| Rgb::BLACK.into())),
                ..line
            }),
            minor_gridlines: self.line(element, "minorGridlines"),
            line: self.style(element).line,
            text: self.text(element),
            title: element.child("title").map(|title| self.title(title)),
        })
    }
}

fn display_unit(units: Element) -> Option<f64> {
    if let Some(own) = number(units, "custUnit") {
        return (own > 0.0).then_some(own);
    }
    Some(match &*value(units, "builtInUnit")? {
        "hundreds" => 1e2,
        "tenThousands" => 1e4,
        "hundredThousands" => 1e5,
        "millions" => 1e6,
        "tenMillions" => 1e7,
        "hundredMillions" => 1e8,
        "billions" => 1e9,
        "trillions" => 1e12,
        _ => 1e3,
    })
}
