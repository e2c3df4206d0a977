//! The outlines of the common shapes (ECMA-376 part 1, 20.1.10.56).

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::geometry::{Path, Point, Rect, Transform, point};

/// The outline of a preset of a size, from the origin, and the box for its text.
pub fn outline(name: &str, handles: &[f32], width: f32, height: f32) -> Option<(Path, Rect)> {
    let rect = Rect::sized(0.0, 0.0, width, height);
    let handle = |nth: usize, default: f32| handles.get(nth).copied().unwrap_or(default);
    // Most handles are shares of the shorter side.
    let short = width.min(height);
    let across = |nth, default| (handle(nth, default) * short / width.max(0.01)).min(1.0);
    let down = |nth, default| (handle(nth, default) * short / height.max(0.01)).min(1.0);
    let line = |points: &[(f32, f32)]| Path::polyline(points.iter().map(|&(x, y)| rect.at(x, y)));
    let polygon = |points: &[(f32, f32)]| line(points).closed();
    let turned = |like: &str, by: [f32; 6], swaps: bool| {
        let (own_width, own_height) = if swaps { (height, width) } else { (width, height) };
        let [sx, ky, kx, sy, tx, ty] = by;
        let by = Transform::from_row(sx, ky, kx, sy, tx, ty);
        outline(like, handles, own_width, own_height)
            .map(|(path, text)| (path.transformed(by), text.transformed(by)))
    };
    let mirrored = [-1.0, 0.0, 0.0, 1.0, width, 0.0];
    let transposed = [0.0, 1.0, 1.0, 0.0, 0.0, 0.0];
    let shaft = (1.0 - handle(0, 0.5)) / 2.0;
    let head = across(1, 0.5);
    let path = match name {
        "leftArrow" => return turned("rightArrow", mirrored, false),
        "downArrow" => return turned("rightArrow", transposed, true),
        "upArrow" => return turned("rightArrow", [0.0, -1.0, 1.0, 0.0, 0.0, height], true),
        "upDownArrow" => return turned("leftRightArrow", transposed, true),
        "leftBrace" => return turned("rightBrace", mirrored, false),
        "leftBracket" => return turned("rightBracket", mirrored, false),
        "ellipse" | "flowChartConnector" | "wedgeEllipseCallout" => {
            return Some((Path::ellipse(rect), rect.inset(0.146 * width, 0.146 * height)));
        }
        "rect" | "flowChartProcess" | "flowChartPredefinedProcess" | "bevel" | "foldedCorner" => {
            Path::rect(rect)
        }
        "roundRect"
        | "flowChartAlternateProcess"
        | "round2SameRect"
        | "round2DiagRect"
        | "round1Rect" => Path::rounded(rect, handle(0, 1.0 / 6.0).clamp(0.0, 0.5) * short),
        "flowChartTerminator" => Path::rounded(rect, short / 2.0),
        "wedgeRectCallout" | "wedgeRoundRectCallout" => {
            callout(rect, rect.at(0.5 + handle(0, -0.208), 0.5 + handle(1, 0.625)))
        }
        "line" | "straightConnector1" => line(&[(0.0, 0.0), (1.0, 1.0)]),
        "bentConnector2" => line(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)]),
        "bentConnector3" => {
            line(&[(0.0, 0.0), (handle(0, 0.5), 0.0), (handle(0, 0.5), 1.0), (1.0, 1.0)])
        }
        "bentConnector4" => {
            let (x, y) = (handle(0, 0.5), handle(1, 0.5));
            line(&[(0.0, 0.0), (x, 0.0), (x, y), (1.0, y), (1.0, 1.0)])
        }
        "curvedConnector2" | "curvedConnector3" => {
            let (x, last) = if name.ends_with('2') {
                (0.5, rect.at(1.0, 0.5))
            } else {
                (handle(0, 0.5), rect.at(handle(0, 0.5), 1.0))
            };
            let mut path = line(&[(0.0, 0.0)]);
            path.cubic_to(rect.at(x, 0.0), last, rect.at(1.0, 1.0));
            path
        }
        "triangle" | "flowChartExtract" => {
            polygon(&[(handle(0, 0.5), 0.0), (1.0, 1.0), (0.0, 1.0)])
        }
        "flowChartMerge" => polygon(&[(0.0, 0.0), (1.0, 0.0), (0.5, 1.0)]),
        "rtTriangle" => polygon(&[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
        "diamond" | "flowChartDecision" => {
            return Some((
                polygon(&[(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]),
                rect.inset(width / 4.0, height / 4.0),
            ));
        }
        "parallelogram" | "flowChartInputOutput" => {
            polygon(&[(across(0, 0.25), 0.0), (1.0, 0.0), (1.0 - across(0, 0.25), 1.0), (0.0, 1.0)])
        }
        "trapezoid" => {
            polygon(&[(across(0, 0.25), 0.0), (1.0 - across(0, 0.25), 0.0), (1.0, 1.0), (0.0, 1.0)])
        }
        "pentagon" => {
            polygon(&[(0.5, 0.0), (1.0, 0.382), (0.809, 1.0), (0.191, 1.0), (0.0, 0.382)])
        }
        "hexagon" | "flowChartPreparation" => {
            let x = across(0, 0.25);
            polygon(&[(x, 0.0), (1.0 - x, 0.0), (1.0, 0.5), (1.0 - x, 1.0), (x, 1.0), (0.0, 0.5)])
        }
        "octagon" => {
            let (x, y) = (across(0, 0.293), down(0, 0.293));
            polygon(&[
                (x, 0.0),
                (1.0 - x, 0.0),
                (1.0, y),
                (1.0, 1.0 - y),
                (1.0 - x, 1.0),
                (x, 1.0),
                (0.0, 1.0 - y),
                (0.0, y),
            ])
        }
        "snip1Rect" => polygon(&[
            (0.0, 0.0),
            (1.0 - across(0, 0.167), 0.0),
            (1.0, down(0, 0.167)),
            (1.0, 1.0),
            (0.0, 1.0),
        ]),
        "plus" => {
            let (x, y) = (across(0, 0.25), down(0, 0.25));
            let half = [(0.0, y), (x, y), (x, 0.0), (1.0 - x, 0.0), (1.0 - x, y), (1.0, y)];
            polygon(&[half, half.map(|(x, y)| (1.0 - x, 1.0 - y))].concat())
        }
        "homePlate" => polygon(&[
            (0.0, 0.0),
            (1.0 - across(0, 0.5), 0.0),
            (1.0, 0.5),
            (1.0 - across(0, 0.5), 1.0),
            (0.0, 1.0),
        ]),
        "chevron" => {
            let x = across(0, 0.5);
            polygon(&[(0.0, 0.0), (1.0 - x, 0.0), (1.0, 0.5), (1.0 - x, 1.0), (0.0, 1.0), (x, 0.5)])
        }
        "rightArrow" | "notchedRightArrow" | "stripedRightArrow" => {
            let x = 1.0 - head;
            polygon(&[
                (0.0, shaft),
                (x, shaft),
                (x, 0.0),
                (1.0, 0.5),
                (x, 1.0),
                (x, 1.0 - shaft),
                (0.0, 1.0 - shaft),
            ])
        }
        "leftRightArrow" => {
            let half =
                [(0.0, 0.5), (head, 0.0), (head, shaft), (1.0 - head, shaft), (1.0 - head, 0.0)];
            polygon(&[half, half.map(|(x, y)| (1.0 - x, 1.0 - y))].concat())
        }
        "rightBracket" => line(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
        "rightBrace" => {
            let curl = down(0, 0.083).min(0.25);
            let tip = handle(1, 0.5);
            let mut path = line(&[(0.0, 0.0)]);
            path.quad_to(rect.at(0.5, 0.0), rect.at(0.5, curl));
            path.line_to(rect.at(0.5, tip - curl));
            path.quad_to(rect.at(0.5, tip), rect.at(1.0, tip));
            path.quad_to(rect.at(0.5, tip), rect.at(0.5, tip + curl));
            path.line_to(rect.at(0.5, 1.0 - curl));
            path.quad_to(rect.at(0.5, 1.0), rect.at(0.0, 1.0));
            path
        }
        "arc" => {
            // These handles are angles in 60,000ths of a degree, from three o'clock.
            let [start, end] =
                [handle(0, 162.0), handle(1, 0.0)].map(|handle| (handle / 0.6).to_radians());
            let mut path = Path::default();
            path.arc(rect, start + FRAC_PI_2, (end - start).rem_euclid(TAU));
            path
        }
        _ => {
            let points: u8 = name.strip_prefix("star")?.parse().ok()?;
            star(rect, points, 2.0 * handle(0, if points <= 5 { 0.19 } else { 0.35 }))
        }
    };
    Some((path, rect))
}

/// `inner` is the share of the radius at which its points meet.
pub fn star(rect: Rect, points: u8, inner: f32) -> Path {
    Path::polygon((0..2 * u16::from(points)).map(|nth| {
        let at = point(0.5, 0.5).polar(
            if nth % 2 == 0 { 0.5 } else { inner / 2.0 },
            f32::from(nth) * PI / f32::from(points),
        );
        rect.at(at.x, at.y)
    }))
}

/// A rectangle with a wedge from its nearest side to a point.
fn callout(rect: Rect, tip: Point) -> Path {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let (dx, dy) = (tip.x / rect.width() - 0.5, tip.y / rect.height() - 0.5);
    let side = if dx.abs() > dy.abs() {
        if dx > 0.0 { 1 } else { 3 }
    } else if dy > 0.0 {
        2
    } else {
        0
    };
    let from = corners[side];
    let to = corners[(side + 1) % 4];
    let along =
        |share: f32| rect.at(from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
    let start =
        if tip.distance(along(0.0)) < tip.distance(along(1.0)) { 1.0 / 6.0 } else { 7.0 / 12.0 };
    let mut points = corners.map(|(x, y)| rect.at(x, y)).to_vec();
    points.splice(side + 1..side + 1, [along(start), tip, along(start + 0.25)]);
    Path::polygon(points)
}
