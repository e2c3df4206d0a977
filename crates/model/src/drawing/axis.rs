//! The axes of charts.

use super::{Outline, TextBody, Title};

/// What is absent is automatic.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub id: i64,
    pub kind: AxisKind,
    /// It still scales its series, and may have gridlines and a title.
    pub is_deleted: bool,
    pub is_reversed: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub log_base: Option<f64>,
    pub major_unit: Option<f64>,
    pub minor_unit: Option<f64>,
    pub base_time_unit: Option<TimeUnit>,
    pub major_time_unit: Option<TimeUnit>,
    /// What its labels are divided by, such as 1,000.
    pub display_unit: Option<f64>,
    /// Says so beside the axis, as `Thousands`.
    pub display_unit_label: Option<Title>,
    /// Where it crosses the other axis, on that one's scale.
    pub crosses: Crossing,
    /// Of a value axis: whether it crosses between categories, and not on them.
    pub crosses_between: Option<bool>,
    /// The code of its labels' number format, unless that is the cells'.
    pub format: Option<String>,
    pub labels: LabelPlace,
    pub label_interval: Option<usize>,
    pub major_ticks: TickMark,
    pub minor_ticks: TickMark,
    pub major_gridlines: Option<Outline>,
    pub minor_gridlines: Option<Outline>,
    pub line: Outline,
    pub text: TextBody,
    pub title: Option<Title>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AxisKind {
    #[default]
    Category,
    Date,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TimeUnit {
    Days,
    Months,
    Years,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Crossing {
    /// At zero, or as near to it as the scale goes.
    #[default]
    Zero,
    Min,
    Max,
    At(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabelPlace {
    #[default]
    Beside,
    Low,
    High,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TickMark {
    #[default]
    None,
    Inside,
    Outside,
    Across,
}
