//! DrawingML's colours, fills and lines (ECMA-376 part 1, 20.1.2.3 and 20.1.8).

use cellwise_model::drawing::{Brush, Outline, Rgba, Shadow, ShapeStyle};
use cellwise_model::style::{Rgb, Theme};

use super::{fraction, points};
use crate::xml::Element;

/// The colour that an element holds as its child.
pub fn color(holder: Element, theme: &Theme) -> Option<Rgba> {
    let element = holder.elements().find(|child| child.name().ends_with("Clr"))?;
    let value = element.attribute("val").unwrap_or_default();
    let mut rgb = match element.name() {
        "srgbClr" => Rgb::parse(&value)?,
        "schemeClr" => theme.color(role(&value)?)?,
        "scrgbClr" => {
            let channel = |name| encode(fraction(element, name).unwrap_or(0.0).into());
            Rgb(channel("r"), channel("g"), channel("b"))
        }
        _ => element
            .attribute("lastClr")
            .and_then(|last| Rgb::parse(&last))
            .unwrap_or_else(|| named(&value)),
    };
    let mut alpha = 255;
    for change in element.elements() {
        let by = f64::from(fraction(change, "val").unwrap_or(1.0));
        match change.name() {
            "lumMod" => rgb = rgb.with_luminance(|luminance| luminance * by),
            "lumOff" => rgb = rgb.with_luminance(|luminance| luminance + by),
            "shade" => rgb = rgb.in_linear_light(|light| light * by),
            "tint" => rgb = rgb.in_linear_light(|light| light * by + 1.0 - by),
            "alpha" => alpha = (by * 255.0).round() as u8,
            _ => {}
        }
    }
    Some(Rgba(rgb, alpha))
}

fn role(name: &str) -> Option<u8> {
    Some(match name {
        "bg1" | "lt1" => 0,
        "tx1" | "dk1" => 1,
        "bg2" | "lt2" => 2,
        "tx2" | "dk2" => 3,
        "hlink" => 10,
        "folHlink" => 11,
        _ => name.strip_prefix("accent")?.parse::<u8>().ok()?.checked_add(3)?,
    })
}

fn named(name: &str) -> Rgb {
    Rgb::hex(match name {
        "white" | "window" => 0xFFFFFF,
        "red" => 0xFF0000,
        "green" => 0x008000,
        "blue" => 0x0000FF,
        "yellow" => 0xFFFF00,
        "orange" => 0xFFA500,
        "purple" => 0x800080,
        "gray" | "grey" => 0x808080,
        "ltGray" | "lightGray" => 0xD3D3D3,
        _ => 0,
    })
}

fn encode(light: f64) -> u8 {
    Rgb::WHITE.in_linear_light(|_| light).0
}

/// The fill among an element's children.
pub fn brush(holder: Element, theme: &Theme) -> Option<Brush> {
    holder.elements().find_map(|fill| match fill.name() {
        "noFill" => Some(Brush::None),
        "solidFill" => color(fill, theme).map(Brush::Solid),
        "gradFill" => {
            let stop = |stop| Some((fraction(stop, "pos")?.clamp(0.0, 1.0), color(stop, theme)?));
            let mut stops: Vec<_> = fill.list("gsLst").filter_map(stop).collect();
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            let angle = fill.child("lin").and_then(|line| super::degrees(line, "ang"));
            let degrees = fill.child("path").is_none().then_some(angle.unwrap_or(90.0));
            (!stops.is_empty()).then_some(Brush::Gradient { stops, degrees })
        }
        "pattFill" => {
            let own = |name, default| {
                fill.child(name).and_then(|it| color(it, theme)).unwrap_or(Rgba(default, 255))
            };
            let name = fill.attribute("prst")?.into();
            Some(Brush::Pattern {
                name,
                foreground: own("fgClr", Rgb::BLACK),
                background: own("bgClr", Rgb::WHITE),
            })
        }
        _ => None,
    })
}

/// What the `spPr` of an element says.
pub fn shape_style(owner: Element, theme: &Theme) -> ShapeStyle {
    let Some(properties) = owner.child("spPr") else { return ShapeStyle::default() };
    let line = properties.child("ln").map(|line| outline(line, theme));
    let shadow = properties.list("effectLst").find(|effect| effect.name() == "outerShdw");
    ShapeStyle {
        fill: brush(properties, theme),
        line: line.unwrap_or_default(),
        shadow: shadow.and_then(|shadow| outer_shadow(shadow, theme)),
    }
}

/// Whether a shape, or any part of a chart, is filled with a picture.
pub fn has_picture_fill(owner: Element) -> bool {
    owner.descendants().any(|it| it.name() == "spPr" && it.child("blipFill").is_some())
}

fn outer_shadow(shadow: Element, theme: &Theme) -> Option<Shadow> {
    let distance = points(shadow, "dist").unwrap_or(0.0);
    let (sin, cos) = super::degrees(shadow, "dir").unwrap_or(0.0).to_radians().sin_cos();
    Some(Shadow {
        color: color(shadow, theme)?,
        dx: distance * cos,
        dy: distance * sin,
        blur: points(shadow, "blurRad").unwrap_or(0.0).clamp(0.0, 100.0),
    })
}

fn outline(line: Element, theme: &Theme) -> Outline {
    let has_arrow =
        |end| line.child(end).and_then(|end| end.attribute("type")).is_some_and(|it| it != "none");
    Outline {
        brush: brush(line, theme),
        width: points(line, "w"),
        dashes: line
            .child("prstDash")
            .and_then(|dash| dash.attribute("val"))
            .map(|name| dashes(&name)),
        is_round: line.attribute("cap").map(|cap| cap == "rnd"),
        starts_with_arrow: has_arrow("headEnd"),
        ends_with_arrow: has_arrow("tailEnd"),
    }
}

/// ECMA-376 part 1, 20.1.10.49.
fn dashes(name: &str) -> &'static [f32] {
    match name {
        "dot" => &[1.0, 3.0],
        "dash" => &[4.0, 3.0],
        "lgDash" => &[8.0, 3.0],
        "dashDot" => &[4.0, 3.0, 1.0, 3.0],
        "lgDashDot" => &[8.0, 3.0, 1.0, 3.0],
        "lgDashDotDot" => &[8.0, 3.0, 1.0, 3.0, 1.0, 3.0],
        "sysDot" => &[1.0, 1.0],
        "sysDash" => &[3.0, 1.0],
        "sysDashDot" => &[3.0, 1.0, 1.0, 1.0],
        "sysDashDotDot" => &[3.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        _ => &[],
    }
}
