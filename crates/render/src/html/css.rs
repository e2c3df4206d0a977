//! Cells' looks as CSS.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;

use cellwise_model::style::{self, LineStyle};

use crate::Renderer;
use crate::font::css_family;
use crate::markup::Number;
use crate::scene::Paint;
use crate::sheet::Side;

/// A notebook styles every table, so these say all that it might.
const BASE: &str = "\
.cellwise{position:relative;width:max-content;background:#fff;color:#000}
.cellwise table{border-collapse:collapse;table-layout:fixed;margin:0;border:0}
.cellwise table tbody tr{background:none;border:0}
.cellwise td,.cellwise th{box-sizing:border-box;padding:0;position:relative;line-height:1.2}
.cellwise table tbody th{background:#f3f3f3;border:1px solid #c6c6c6;font:12px sans-serif;text-align:center}
.cellwise td>div{position:absolute;inset:0;padding:0 2px;display:flex;align-items:inherit;overflow:hidden;white-space:pre}
.cellwise td>div>span{flex:none}
.cellwise td>svg,.cellwise>svg{position:absolute;left:0;top:0;max-width:none;pointer-events:none}
.cellwise>svg a,.cellwise>svg text{pointer-events:auto}
.cellwise td a{color:inherit;text-decoration:inherit}
";

/// The classes that a page uses. A name follows from its rules, so two tables in one notebook agree.
#[derive(Default)]
pub struct Classes {
    names: BTreeMap<String, String>,
    /// With its rules. Most cells have the font of the one before.
    last_font: Option<(style::Font, String)>,
}

impl Classes {
    pub fn name(&mut self, rules: String) -> &str {
        let hash = |rules: &String| {
            format!("c{:x}", foldhash::quality::FixedState::default().hash_one(rules) >> 28)
        };
        self.names.entry(rules).or_insert_with_key(hash)
    }

    pub fn font_rules(&mut self, renderer: &Renderer, style: &style::Font) -> String {
        self.last_font.take_if(|(last, _)| last != style);
        self.last_font.get_or_insert_with(|| (style.clone(), font(renderer, style))).1.clone()
    }
}

impl Display for Classes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(BASE)?;
        self.names
            .iter()
            .try_for_each(|(rules, name)| writeln!(f, ".cellwise table tbody .{name}{{{rules}}}"))
    }
}

fn font(renderer: &Renderer, style: &style::Font) -> String {
    let font = renderer.font(style);
    let size = Number(if font.rise == 0.0 { font.size } else { font.size * 2.0 / 3.0 });
    let slant = if font.italic { "italic " } else { "" };
    let weight = if font.bold { "bold " } else { "" };
    let mut rules = format!(
        "font:{slant}{weight}{size}pt/1.25 {};color:{};",
        css_family(renderer.family(style)),
        font.color
    );
    let lines = [
        (font.underlines > 0, " underline"),
        (font.strike, " line-through"),
        (font.underlines > 1, " double"),
    ];
    let lines: String =
        lines.into_iter().filter_map(|(is_drawn, word)| is_drawn.then_some(word)).collect();
    if !lines.is_empty() {
        _ = write!(rules, "text-decoration:{lines};");
    }
    if font.rise != 0.0 {
        _ = write!(rules, "vertical-align:{};", if font.rise > 0.0 { "super" } else { "sub" });
    }
    rules
}

pub fn border(side: Side) -> String {
    let line = match side.line {
        LineStyle::Double => "double",
        LineStyle::Hair | LineStyle::Dotted => "dotted",
        _ if side.dashes().is_empty() => "solid",
        _ => "dashed",
    };
    format!("{}px {line} {}", side.thickness(), side.color)
}

pub fn background(paint: &Paint) -> String {
    match paint {
        Paint::Solid(color) => color.to_string(),
        Paint::Hatch(hatch) => hatch.average().to_string(),
        Paint::Gradient(gradient) => {
            let stops: String = gradient
                .stops
                .iter()
                .map(|(at, color)| format!(",{color} {}%", Number(100.0 * at)))
                .collect();
            let degrees = (gradient.to.x - gradient.from.x)
                .atan2(gradient.from.y - gradient.to.y)
                .to_degrees();
            if gradient.is_radial {
                format!("radial-gradient(ellipse{stops})")
            } else {
                format!("linear-gradient({}deg{stops})", Number(degrees))
            }
        }
    }
}
