//! What is automatic in a chart's look, by its style from 1 to 48 (ECMA-376 part 1, 21.2.2.227).

use cellwise_model::drawing::{Brush, Chart, Marker, Outline, PlotKind, Rgba, ShapeStyle, Symbol};
use cellwise_model::style::{Rgb, Theme};

use super::Canvas;
use super::data::{Group, Plotted};

const SYMBOLS: [Symbol; 9] = [
    Symbol::Diamond,
    Symbol::Square,
    Symbol::Triangle,
    Symbol::X,
    Symbol::Star,
    Symbol::Circle,
    Symbol::Plus,
    Symbol::Dot,
    Symbol::Dash,
];

fn is_dark(chart: &Chart) -> bool {
    chart.preset > 40
}

pub fn text_color(chart: &Chart) -> Rgba {
    Rgba(
        chart.theme.colors
            [usize::from(if is_dark(chart) { Theme::BACKGROUND } else { Theme::TEXT })],
        255,
    )
}

fn tinted(color: Rgb, share: f64) -> Rgb {
    color.in_linear_light(|light| light * share + 1.0 - share)
}

impl Canvas<'_> {
    fn theme(&self, role: u8) -> Rgb {
        self.chart.theme.colors[usize::from(role)]
    }

    /// That of axes, gridlines and the frame.
    pub fn gray_line(&self) -> Outline {
        Outline::solid(tinted(self.theme(Theme::TEXT), 0.75), self.chart.line_width)
    }

    /// That of trend lines, error bars and other lines among the series.
    pub fn dark_line(&self) -> Outline {
        Outline::solid(text_color(self.chart).0, self.chart.line_width)
    }

    pub fn frame_style(&self) -> ShapeStyle {
        let role = if is_dark(self.chart) { Theme::TEXT } else { Theme::BACKGROUND };
        ShapeStyle::new(Some(self.theme(role).into()), self.gray_line())
    }

    pub fn plot_style(&self) -> ShapeStyle {
        let fill = match self.chart.preset {
            ..=32 => self.theme(Theme::BACKGROUND),
            33..=34 => tinted(self.theme(Theme::TEXT), 0.2),
            preset @ 35..=40 => tinted(self.theme(Theme::FIRST_ACCENT + preset - 35), 0.2),
            _ => tinted(self.theme(Theme::TEXT), 0.95),
        };
        self.chart.plot_style.or(&ShapeStyle::new(Some(fill.into()), Outline::default()))
    }

    /// The `nth` of `count` automatic colours. Each round of a style's colours is lighter than the last.
    pub fn color(&self, nth: usize, count: usize) -> Rgb {
        let (base, round, rounds) = match (self.chart.preset.max(1) - 1) % 8 {
            0 => {
                return tinted(
                    self.theme(Theme::TEXT),
                    [0.885, 0.55, 0.78, 0.925, 0.7, 0.3][nth % 6],
                );
            }
            1 => (self.theme(Theme::FIRST_ACCENT + (nth % 6) as u8), nth / 6, count.div_ceil(6)),
            column => (self.theme(Theme::FIRST_ACCENT + column - 2), nth, count),
        };
        let change = 1.4 * (round + 1) as f64 / (rounds.max(round + 1) + 1) as f64 - 0.7;
        if change < 0.0 {
            base.in_linear_light(|light| light * (1.0 + change))
        } else {
            tinted(base, 1.0 - change)
        }
    }

    fn automatic_color(&self, group: &Group, series: &Plotted, point: Option<usize>) -> Rgb {
        match point {
            Some(point) if group.varies_colors => self.color(point, series.ys.len()),
            _ => self.color(series.series.index, self.series_count),
        }
    }

    /// The look of a series, or of one of its points.
    pub fn series_style(
        &self,
        group: &Group,
        series: &Plotted,
        point: Option<usize>,
    ) -> ShapeStyle {
        let color = series
            .colors
            .get(point.unwrap_or(0))
            .copied()
            .unwrap_or_else(|| self.automatic_color(group, series, point));
        let thin = self.chart.line_width;
        let automatic = if group.has_lines() {
            let widths = match self.chart.preset {
                ..=8 => 3.0,
                25..=32 => 7.0,
                _ => 5.0,
            };
            ShapeStyle::new(
                None,
                Outline { is_round: Some(true), ..Outline::solid(color, widths * thin) },
            )
        } else {
            let line = match self.chart.preset {
                9..=16 => Outline::solid(self.theme(Theme::BACKGROUND), thin),
                33..=40 => Outline::solid(color.in_linear_light(|light| light / 2.0), thin),
                _ => Outline::default(),
            };
            ShapeStyle::new(Some(color.into()), line)
        };
        let whole = series.series.format.style.or(&automatic);
        point
            .and_then(|point| series.series.point(point))
            .map_or_else(|| whole.clone(), |own| own.style.or(&whole))
    }

    /// The marker of a series or of one of its points, with nothing left open.
    pub fn marker(&self, group: &Group, series: &Plotted, point: Option<usize>) -> Option<Marker> {
        let whole = &series.series.format.marker;
        let own =
            point.and_then(|point| series.series.point(point)).map_or(whole, |own| &own.marker);
        let nth = point.filter(|_| group.varies_colors).unwrap_or(series.series.index);
        let symbol = own.symbol.or(whole.symbol).unwrap_or(SYMBOLS[nth % SYMBOLS.len()]);
        if symbol == Symbol::None || !group.has_lines() {
            return None;
        }
        let color = self.automatic_color(group, series, point);
        let is_open = matches!(symbol, Symbol::X | Symbol::Star | Symbol::Plus);
        let automatic = ShapeStyle::new(
            Some(if is_open { Brush::None } else { color.into() }),
            Outline::solid(color, self.chart.line_width),
        );
        let size = own.size.or(whole.size).or(Some(if self.chart.preset <= 8 { 7.0 } else { 9.0 }));
        Some(Marker {
            symbol: Some(symbol),
            size,
            style: own.style.or(&whole.style).or(&automatic),
        })
    }
}

impl Group<'_> {
    pub fn has_lines(&self) -> bool {
        matches!(
            self.plot.kind,
            PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { is_filled: false }
        )
    }
}
