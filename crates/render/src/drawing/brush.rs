//! From the fills and lines of shapes and charts to paint.

use cellwise_model::drawing::{Brush, Outline, Shadow, ShapeStyle};

use crate::geometry::{Path, Point, Rect, Transform};
use crate::scene::{Gradient, Hatch, Item, Paint, Rgba, Stroke};

/// That of a line that gives none.
const LINE_WIDTH: f32 = 0.75;
/// A line of no width is the thinnest that shows.
const HAIRLINE: f32 = 0.25;

/// The steps in which a shadow's edge fades.
const SHADOW_STEPS: u8 = 6;

/// Fills a path, and draws its outline.
pub fn draw_styled(path: Path, style: &ShapeStyle, out: &mut Vec<Item>) {
    if let Some(paint) = style.fill.as_ref().and_then(|brush| paint(brush, path.bounds())) {
        if let Some(shadow) = style.shadow {
            draw_shadow(&path, shadow, out);
        }
        out.push(Item::Fill(path.clone(), paint));
    }
    draw_line(path, &style.line, out);
}

/// No back end blurs, so it is a pile of faint copies, each a little larger than the last.
pub fn draw_shadow(path: &Path, Shadow { color, dx, dy, blur }: Shadow, out: &mut Vec<Item>) {
    let bounds = path.bounds();
    let center = bounds.center();
    let steps = if blur > 0.0 { SHADOW_STEPS } else { 1 };
    let mut faint = Rgba::from(color);
    let clearness = (1.0 - f32::from(faint.alpha().min(250)) / 255.0).powf(1.0 / f32::from(steps));
    faint.0[3] = (255.0 * (1.0 - clearness)).round() as u8;
    for step in 0..steps {
        let growth = blur * (2.0 * (f32::from(step) + 0.5) / f32::from(steps) - 1.0);
        let scale = |length: f32| (1.0 + growth / length.max(1.0)).max(0.0);
        let place = Transform::from_translate(center.x + dx, center.y + dy)
            .pre_scale(scale(bounds.width()), scale(bounds.height()))
            .pre_translate(-center.x, -center.y);
        out.push(Item::solid(path.clone().transformed(place), faint));
    }
}

pub fn draw_line(path: Path, line: &Outline, out: &mut Vec<Item>) {
    let Some(pen) = stroke(line) else { return };
    let heads = [
        (line.starts_with_arrow, arrowhead(path.points(), &pen)),
        (line.ends_with_arrow, arrowhead(path.points().rev(), &pen)),
    ];
    out.push(Item::Stroke(path, pen));
    out.extend(heads.into_iter().filter_map(|(is_wanted, head)| head.filter(|_| is_wanted)));
}

fn arrowhead(mut points: impl Iterator<Item = Point>, pen: &Stroke) -> Option<Item> {
    let end = points.next()?;
    let from = points.find(|from| from.distance(end) > 0.01)?;
    let angle = (from.x - end.x).atan2(end.y - from.y);
    let tip = end.polar(-pen.width, angle);
    let length = 3.4 * pen.width.max(2.0);
    Some(Item::solid(
        Path::polygon([tip, tip.polar(length, angle - 0.46), tip.polar(length, angle + 0.46)]),
        pen.color,
    ))
}

fn stroke(line: &Outline) -> Option<Stroke> {
    let width = line.width.unwrap_or(LINE_WIDTH).clamp(HAIRLINE, 200.0);
    let is_round = line.is_round.unwrap_or(false);
    // Round caps add a width to each dash, and take it from the gap.
    let caps = [-1.0, 1.0].map(|change| if is_round { change } else { 0.0 });
    let dashes = line
        .dashes
        .unwrap_or_default()
        .iter()
        .zip(caps.iter().cycle())
        .map(|(dash, cap)| (dash + cap).max(0.02) * width);
    Some(Stroke {
        color: line.brush.as_ref()?.color()?.into(),
        width,
        dashes: dashes.collect(),
        is_round,
    })
}

fn paint(brush: &Brush, rect: Rect) -> Option<Paint> {
    Some(match brush {
        Brush::None => return None,
        Brush::Solid(color) => Paint::Solid((*color).into()),
        Brush::Gradient { stops, degrees } => {
            let stops = stops.iter().map(|&(at, color)| (at, color.into())).collect();
            Paint::Gradient(match degrees {
                Some(degrees) => linear_gradient(rect, *degrees, stops),
                None => {
                    Gradient { from: rect.center(), to: rect.at(0.0, 0.0), is_radial: true, stops }
                }
            })
        }
        Brush::Pattern { name, foreground, background } => Paint::Hatch(Hatch {
            rows: hatch_rows(name),
            ink: (*foreground).into(),
            background: (*background).into(),
            dot: 0.75,
        }),
    })
}

/// A gradient across a rectangle, turned clockwise from one that runs to the right.
pub fn linear_gradient(rect: Rect, degrees: f32, stops: Vec<(f32, Rgba)>) -> Gradient {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let reach = ((rect.width() * cos).abs() + (rect.height() * sin).abs()).max(0.1) / 2.0;
    let end = |reach: f32| rect.center().offset(reach * cos, reach * sin);
    Gradient { from: end(-reach), to: end(reach), is_radial: false, stops }
}

/// The dots of one of DrawingML's patterns.
pub fn hatch_rows(name: &str) -> [u8; 8] {
    let rows: u64 = match name {
        "pct5" => 0x8000_0000_0800_0000,
        "pct10" => 0x8000_0800_8000_0800,
        "pct20" => 0x8800_2200_8800_2200,
        "pct25" => 0x8822_8822_8822_8822,
        "pct30" => 0xAA44_AA11_AA44_AA11,
        "pct40" => 0xAA55_AA51_AA55_AA15,
        "pct60" => 0xEE55_BB55_EE55_BB55,
        "pct70" | "pct75" => 0x77DD_77DD_77DD_77DD,
        "pct80" | "pct90" => 0xEFFF_FEFF_EFFF_FEFF,
        "horz" => 0xFF00_0000_0000_0000,
        "ltHorz" => 0xFF00_0000_FF00_0000,
        "dkHorz" => 0xFFFF_0000_FFFF_0000,
        "narHorz" => 0xFF00_FF00_FF00_FF00,
        "dashHorz" => 0xF000_0000_0F00_0000,
        "vert" => 0x8080_8080_8080_8080,
        "ltVert" => 0x8888_8888_8888_8888,
        "dkVert" => 0xCCCC_CCCC_CCCC_CCCC,
        "narVert" => 0xAAAA_AAAA_AAAA_AAAA,
        "dashVert" => 0x8080_8080_0808_0808,
        "dnDiag" => 0x8040_2010_0804_0201,
        "upDiag" => 0x0102_0408_1020_4080,
        "ltDnDiag" | "dashDnDiag" => 0x8844_2211_8844_2211,
        "ltUpDiag" | "dashUpDiag" => 0x1122_4488_1122_4488,
        "dkDnDiag" => 0xCC66_3399_CC66_3399,
        "dkUpDiag" => 0x3366_CC99_3366_CC99,
        "wdDnDiag" => 0xC1E0_7038_1C0E_0783,
        "wdUpDiag" => 0x8307_0E1C_3870_E0C1,
        "smGrid" => 0xFF88_8888_FF88_8888,
        "lgGrid" | "cross" | "dotGrid" => 0xFF80_8080_8080_8080,
        "smCheck" => 0x9966_6699_9966_6699,
        "lgCheck" | "plaid" => 0xF0F0_F0F0_0F0F_0F0F,
        "trellis" => 0xFF66_FF99_FF66_FF99,
        "horzBrick" => 0xFF80_8080_FF08_0808,
        "diagCross" | "openDmnd" | "diagBrick" | "shingle" | "weave" => 0x8142_2418_1824_4281,
        "solidDmnd" => 0x1038_7CFE_7C38_1000,
        "wave" | "zigZag" => 0x8142_2418_8142_2418,
        _ => 0xAA55_AA55_AA55_AA55,
    };
    rows.to_be_bytes()
}
