//! Trend lines and error bars.

use cellwise_model::drawing::{ErrorAmount, ErrorBars, Trend, Trendline};

use super::Canvas;
use super::axis::draw_strokes;
use super::cartesian::Plane;
use super::data::{Plotted, number_at};
use super::labels::Label;
use crate::drawing::{draw_line, range};
use crate::font::Font;
use crate::geometry::Path;
use crate::scene::Item;
use crate::text::StyledText;

/// The straight pieces of a fitted curve.
const PIECES: u32 = 96;
const CAP: f32 = 2.5;
/// It stands on each side of an equation's exponent.
const EXPONENT: char = '^';

pub fn draw(plane: &Plane, out: &mut Vec<Item>, labels: &mut Vec<Item>) {
    let mut items = Vec::new();
    for (nth, series) in plane.group.series.iter().enumerate() {
        for line in &series.series.trendlines {
            draw_trendline(plane, series, line, &mut items, labels);
        }
        let [start, end] = if plane.group.has_bars() { plane.bar_sides(nth) } else { [0.0; 2] };
        for bars in &series.series.error_bars {
            draw_error_bars(plane, series, bars, start.midpoint(end), &mut items);
        }
    }
    out.push(Item::Clip(plane.rect, items));
}

pub fn trend_name(line: &Trendline, series: &str) -> String {
    line.name.clone().unwrap_or_else(|| match line.trend {
        Trend::Linear => format!("Linear ({series})"),
        Trend::Polynomial(_) => format!("Poly. ({series})"),
        Trend::Exponential => format!("Expon. ({series})"),
        Trend::Logarithmic => format!("Log. ({series})"),
        Trend::Power => format!("Power ({series})"),
        Trend::MovingAverage(period) => format!("{period} per. Mov. Avg. ({series})"),
    })
}

fn draw_trendline(
    plane: &Plane,
    series: &Plotted,
    line: &Trendline,
    out: &mut Vec<Item>,
    labels: &mut Vec<Item>,
) {
    let canvas = plane.canvas;
    // Categories count from 1.
    let shift = f64::from(u8::from(plane.x.ruler.places.first() == Some(&Some(0.0))));
    let points: Vec<_> = plane
        .xs(series)
        .into_iter()
        .zip(&series.ys)
        .filter_map(|(x, y)| Some((x? + shift, (*y)?)))
        .collect();
    let pen = line.line.or(&canvas.dark_line());
    if let Trend::MovingAverage(period) = line.trend {
        let average = |window: &[(f64, f64)]| {
            plane.at(
                window[period - 1].0 - shift,
                window.iter().map(|it| it.1).sum::<f64>() / period as f64,
            )
        };
        return draw_line(Path::polyline(points.windows(period).map(average)), &pen, out);
    }
    let Some(fit) = Fit::new(line, &points) else { return };
    let [low, high] = range(points.iter().map(|it| it.0));
    let low = low - line.backward;
    let high = high + line.forward;
    let xs = (0..=PIECES).map(|nth| low + (high - low) * f64::from(nth) / f64::from(PIECES));
    let curve: Vec<_> = xs
        .map(|x| (x, fit.at(x)))
        .filter(|(_, y)| y.is_finite())
        .map(|(x, y)| plane.at(x - shift, y))
        .collect();
    let equation = line.shows_equation.then(|| fit.equation(canvas, line.label.format.as_deref()));
    let r_squared = line
        .shows_r_squared
        .then(|| format!("R² = {}", canvas.format(fit.r_squared, Some("0.0###"))));
    let text: Vec<_> = equation.into_iter().chain(r_squared).collect();
    if let Some(&end) = curve.iter().rfind(|&&at| plane.contains(at)).filter(|_| !text.is_empty()) {
        let font = canvas.font(&line.label.text.style);
        let mut styled = StyledText::default();
        for (nth, piece) in text.join("\n").split(EXPONENT).enumerate() {
            styled
                .push(piece, Font { rise: if nth % 2 == 1 { 0.33 } else { 0.0 }, ..font.clone() });
        }
        let block = canvas.setter.block(&styled, f32::INFINITY);
        Label::of(canvas, &line.label, block).draw(end, -1.0, -1.0, labels);
    }
    draw_line(Path::polyline(curve), &pen, out);
}

/// A polynomial that is fitted to points, or to their logarithms, by least squares.
struct Fit {
    trend: Trend,
    /// From the constant up.
    coefficients: Vec<f64>,
    r_squared: f64,
}

impl Fit {
    fn logarithms(trend: Trend) -> [bool; 2] {
        [
            matches!(trend, Trend::Logarithmic | Trend::Power),
            matches!(trend, Trend::Exponential | Trend::Power),
        ]
    }

    fn new(line: &Trendline, points: &[(f64, f64)]) -> Option<Self> {
        let [of_x, of_y] = Self::logarithms(line.trend)
            .map(|takes| move |it: f64| if takes { it.ln() } else { it });
        let (xs, ys): (Vec<_>, Vec<_>) = points.iter().map(|&(x, y)| (of_x(x), of_y(y))).unzip();
        let degree = if let Trend::Polynomial(degree) = line.trend { degree } else { 1 }
            .min(points.len().checked_sub(1)?);
        let intercept = line.intercept.map(of_y);
        let mut rest: Vec<_> = ys.iter().map(|y| y - intercept.unwrap_or(0.0)).collect();
        let mut coefficients = vec![0.0; degree + 1];
        // Each polynomial is made orthogonal to those before it, which stays exact for dates too.
        let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let add = |to: &mut [f64], factor: f64, other: &[f64]| {
            to.iter_mut().zip(other).for_each(|(to, other)| *to += factor * other)
        };
        let mut values = vec![1.0; xs.len()];
        let mut terms = vec![1.0];
        for power in 0..=degree {
            for (other, other_terms) in &basis {
                let factor = -dot(&values, other) / dot(other, other);
                add(&mut values, factor, other);
                add(&mut terms, factor, other_terms);
            }
            if power > 0 || intercept.is_none() {
                let factor = dot(&rest, &values) / dot(&values, &values);
                add(&mut rest, -factor, &values);
                add(&mut coefficients, factor, &terms);
                basis.push((values.clone(), terms.clone()));
            }
            values.iter_mut().zip(&xs).for_each(|(value, x)| *value *= x);
            terms.insert(0, 0.0);
        }
        coefficients[0] += intercept.unwrap_or(0.0);
        let total = mean_and_deviation(&ys).1.powi(2) * (ys.len() - 1) as f64;
        let is_sound = degree > 0 && coefficients.iter().all(|it| it.is_finite());
        is_sound.then(|| Self {
            trend: line.trend,
            coefficients,
            r_squared: 1.0 - dot(&rest, &rest) / total,
        })
    }

    fn at(&self, x: f64) -> f64 {
        let [of_x, of_y] = Self::logarithms(self.trend);
        let x = if of_x { x.ln() } else { x };
        let y = self.coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient);
        if of_y { y.exp() } else { y }
    }

    fn equation(&self, canvas: &Canvas, code: Option<&str>) -> String {
        let number = |number: f64| match code.filter(|&code| code != "General") {
            Some(code) => canvas.format(number, Some(code)),
            None if number != 0.0 && !(1e-4..1e6).contains(&number.abs()) => {
                canvas.format(number, Some("0E+00"))
            }
            None => {
                let scale = 10f64.powi((4 - number.abs().log10().floor() as i32).clamp(0, 4));
                canvas.format((number * scale).round() / scale, None)
            }
        };
        let constant = self.coefficients[0];
        let slope = self.coefficients[1];
        let terms = self.coefficients.iter().enumerate().rev().filter(|&(_, &it)| it != 0.0).map(
            |(power, &coefficient)| {
                let x = if self.trend == Trend::Logarithmic && power == 1 {
                    "ln(x)"
                } else {
                    ["", "x", "x²", "x³", "x⁴", "x⁵", "x⁶"][power]
                };
                format!(
                    "{} {}{x}",
                    if coefficient < 0.0 { '-' } else { '+' },
                    number(coefficient.abs())
                )
            },
        );
        match self.trend {
            Trend::Exponential => {
                format!("y = {}e{EXPONENT}{}x{EXPONENT}", number(constant.exp()), number(slope))
            }
            Trend::Power => {
                format!("y = {}x{EXPONENT}{}{EXPONENT}", number(constant.exp()), number(slope))
            }
            _ => format!("y = {}", terms.collect::<Vec<_>>().join(" "))
                .replacen("= + ", "= ", 1)
                .replacen("= - ", "= -", 1),
        }
    }
}

/// The mean of some numbers, and the standard deviation of a sample.
pub fn mean_and_deviation(numbers: &[f64]) -> (f64, f64) {
    let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
    let squares: f64 = numbers.iter().map(|number| (number - mean).powi(2)).sum();
    (mean, (squares / (numbers.len().max(2) - 1) as f64).sqrt())
}

/// Where the bar of each value ends, below and above.
pub fn error_ends(bars: &ErrorBars, values: &[Option<f64>]) -> Vec<Option<[f64; 2]>> {
    let numbers: Vec<_> = values.iter().flatten().copied().collect();
    let (mean, deviation) = mean_and_deviation(&numbers);
    let ends = |at: usize, value: f64| {
        let (center, [below, above]) = match &bars.amount {
            ErrorAmount::Fixed(size) => (value, [*size; 2]),
            ErrorAmount::Percent(percent) => (value, [value.abs() * percent / 100.0; 2]),
            ErrorAmount::Deviations(count) => (mean, [count * deviation; 2]),
            ErrorAmount::StandardError => (value, [deviation / (numbers.len() as f64).sqrt(); 2]),
            ErrorAmount::Custom(sources) => {
                (value, [1, 0].map(|side| number_at(&sources[side], at)))
            }
        };
        [
            if bars.has_minus { center - below } else { center },
            if bars.has_plus { center + above } else { center },
        ]
    };
    values.iter().enumerate().map(|(at, value)| Some(ends(at, (*value)?))).collect()
}

/// `offset` is that of the series' bars from the middle of their category.
fn draw_error_bars(
    plane: &Plane,
    series: &Plotted,
    bars: &ErrorBars,
    offset: f64,
    out: &mut Vec<Item>,
) {
    let xs = plane.xs(series);
    let mut strokes = Vec::new();
    for ((ends, x), y) in error_ends(bars, if bars.is_along_x { &xs } else { &series.ys })
        .into_iter()
        .zip(&xs)
        .zip(&series.ys)
    {
        let (Some(ends), Some(x), Some(y)) = (ends, *x, *y) else { continue };
        let ends = ends
            .map(|end| if bars.is_along_x { plane.at(end, y) } else { plane.at(x + offset, end) });
        let (dx, dy) =
            if bars.is_along_x == plane.x.is_horizontal { (0.0, CAP) } else { (CAP, 0.0) };
        let capped = ends
            .into_iter()
            .zip([bars.has_minus, bars.has_plus])
            .filter(|&(_, is_drawn)| is_drawn && bars.has_caps);
        strokes.extend(
            capped.map(|(end, _)| [end.offset(-dx, -dy), end.offset(dx, dy)]).chain([ends]),
        );
    }
    draw_strokes(strokes, &bars.line.or(&plane.canvas.dark_line()), out);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn line(trend: Trend, intercept: Option<f64>) -> Trendline {
        let (line, label) = Default::default();
        Trendline {
            trend,
            name: None,
            forward: 0.0,
            backward: 0.0,
            intercept,
            shows_equation: false,
            shows_r_squared: false,
            line,
            label,
        }
    }

    #[test]
    fn a_line_is_that_of_least_squares() {
        let points = [(1.0, 1.0), (2.0, 3.0), (3.0, 2.0)];
        let free = Fit::new(&line(Trend::Linear, None), &points).unwrap();
        assert_eq!((free.coefficients, free.r_squared), (vec![1.0, 0.5], 0.25));
        let through_origin = Fit::new(&line(Trend::Linear, Some(0.0)), &points).unwrap();
        assert_eq!(through_origin.coefficients, [0.0, 13.0 / 14.0]);
        assert!(Fit::new(&line(Trend::Exponential, None), &[(1.0, -1.0), (2.0, 1.0)]).is_none());
    }

    proptest! {
        #[test]
        fn a_cubic_is_found_again(terms in prop::array::uniform4(-9.0..9.0f64)) {
            let cubic = |x: f64| terms.iter().fold(0.0, |sum, term| sum * x + term);
            let points: Vec<_> = (0..9).map(|x| (f64::from(x), cubic(x.into()))).collect();
            let fit = Fit::new(&line(Trend::Polynomial(3), None), &points).unwrap();
            prop_assert!((fit.at(4.5) - cubic(4.5)).abs() < 1e-8);
        }
    }
}
