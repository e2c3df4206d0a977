//! Writes a scene as SVG that needs no font: glyphs are outlines, under unseen text to select.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;

use crate::font::Face;
use crate::geometry::{Path, Rect, Segment, Transform};
use crate::image::Image;
use crate::markup::{Number, escape};
use crate::scene::{GlyphRun, Item, Paint, Scene};

/// The size of an em in a glyph's outline, which is written in whole numbers.
const GLYPH_UNITS: f32 = 1000.0;

/// The scene as an `svg` element, sized in pixels.
pub fn svg(scene: &Scene, dpi: f32) -> String {
    element(scene, dpi, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n")
}

/// The same with no background, to lay over something.
pub fn overlay(scene: &Scene, dpi: f32) -> String {
    element(scene, dpi, "")
}

fn element(scene: &Scene, dpi: f32, background: &str) -> String {
    let mut writer = Writer { body: background.into(), ..Writer::default() };
    writer.items(&scene.items).expect("a string takes any text");
    let (width, height) = (Number(scene.width), Number(scene.height));
    let across = Number(scene.width * dpi / 72.0);
    let down = Number(scene.height * dpi / 72.0);
    let definitions: String = writer.definitions.into_values().collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
         viewBox=\"0 0 {width} {height}\"><defs>{definitions}</defs>\n{}</svg>\n",
        writer.body
    )
}

#[derive(Default)]
struct Writer {
    body: String,
    definitions: BTreeMap<String, String>,
    glyphs: HashMap<(*const Face, u16), Option<String>>,
    images: HashMap<*const Image, String>,
}

impl Writer {
    /// Defines an element, and gives its id. That depends only on the element, so that the pictures
    /// of one HTML page or notebook cannot disagree about it.
    fn define(&mut self, name: &str, rest: &str) -> String {
        let id = format!("d{:x}", foldhash::quality::FixedState::default().hash_one(rest) >> 16);
        self.definitions.insert(id.clone(), format!("<{name} id=\"{id}\"{rest}</{name}>"));
        id
    }

    /// The id of a picture one unit square. However often it shows, it is written once.
    fn image(&mut self, image: &Arc<Image>) -> String {
        if let Some(id) = self.images.get(&Arc::as_ptr(image)) {
            return id.clone();
        }
        let size = r#" width="1" height="1" preserveAspectRatio="none""#;
        let id = self.define("image", &format!("{size} href=\"{}\">", image.data_url()));
        self.images.insert(Arc::as_ptr(image), id.clone());
        id
    }

    fn items(&mut self, items: &[Item]) -> fmt::Result {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &Item) -> fmt::Result {
        match item {
            Item::Rect(rect, color) => {
                writeln!(
                    self.body,
                    "<rect{} fill=\"{color}\" shape-rendering=\"crispEdges\"/>",
                    place(*rect)
                )
            }
            Item::Fill(path, paint) => {
                let paint = self.paint(paint)?;
                writeln!(self.body, "<path d=\"{}\" fill=\"{paint}\"/>", outline(path))
            }
            Item::Stroke(path, pen) => {
                write!(
                    self.body,
                    "<path d=\"{}\" fill=\"none\" stroke=\"{}\"",
                    outline(path),
                    pen.color
                )?;
                write!(self.body, " stroke-width=\"{}\"", Number(pen.width))?;
                if pen.is_round {
                    self.body.push_str(" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
                }
                if !pen.dashes.is_empty() {
                    let dashes: Vec<_> =
                        pen.dashes.iter().map(|&dash| Number(dash).to_string()).collect();
                    write!(self.body, " stroke-dasharray=\"{}\"", dashes.join(" "))?;
                }
                writeln!(self.body, "/>")
            }
            Item::Text(run) => self.text(run),
            Item::Image(rect, image) => {
                let id = self.image(image);
                let [left, top, width, height] =
                    [rect.left, rect.top, rect.width(), rect.height()].map(Number);
                writeln!(
                    self.body,
                    "<use href=\"#{id}\" transform=\"matrix({width} 0 0 {height} {left} {top})\"/>"
                )
            }
            Item::Clip(rect, items) => {
                let Rect { left, top, .. } = *rect;
                let view =
                    [left, top, rect.width(), rect.height()].map(|at| Number(at).to_string());
                // A nested picture clips to its own box, and needs no id.
                writeln!(self.body, "<svg{} viewBox=\"{}\">", place(*rect), view.join(" "))?;
                self.items(items)?;
                writeln!(self.body, "</svg>")
            }
            Item::Transform(transform, items) => {
                writeln!(self.body, "<g transform=\"{}\">", matrix(*transform))?;
                self.items(items)?;
                writeln!(self.body, "</g>")
            }
            Item::Link(rect, link) => {
                let address = escape(link.address());
                writeln!(
                    self.body,
                    "<a href=\"{address}\"><rect{} fill-opacity=\"0\"/></a>",
                    place(*rect)
                )
            }
        }
    }

    fn paint(&mut self, paint: &Paint) -> Result<String, fmt::Error> {
        let mut rest = String::new();
        let name = match paint {
            Paint::Solid(color) => return Ok(color.to_string()),
            Paint::Gradient(gradient) => {
                let [x, y, x2, y2] =
                    [gradient.from.x, gradient.from.y, gradient.to.x, gradient.to.y].map(Number);
                if gradient.is_radial {
                    write!(
                        rest,
                        " cx=\"{x}\" cy=\"{y}\" r=\"{}\"",
                        Number(gradient.from.distance(gradient.to))
                    )?;
                } else {
                    write!(rest, " x1=\"{x}\" y1=\"{y}\" x2=\"{x2}\" y2=\"{y2}\"")?;
                }
                rest.push_str(" gradientUnits=\"userSpaceOnUse\">");
                for &(at, color) in &gradient.stops {
                    write!(rest, "<stop offset=\"{}\" stop-color=\"{color}\"/>", Number(at))?;
                }
                if gradient.is_radial { "radialGradient" } else { "linearGradient" }
            }
            Paint::Hatch(hatch) => {
                let side = Number(8.0 * hatch.dot);
                let dots: String = hatch.dots().map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
                write!(
                    rest,
                    " width=\"{side}\" height=\"{side}\" viewBox=\"0 0 8 8\" patternUnits=\"userSpaceOnUse\">"
                )?;
                write!(rest, "<path d=\"M0 0h8v8H0z\" fill=\"{}\"/>", hatch.background)?;
                write!(rest, "<path d=\"{dots}\" fill=\"{}\"/>", hatch.ink)?;
                "pattern"
            }
        };
        Ok(format!("url(#{})", self.define(name, &rest)))
    }

    fn text(&mut self, run: &GlyphRun) -> fmt::Result {
        let transform = run.transform().pre_scale(1.0 / GLYPH_UNITS, 1.0 / GLYPH_UNITS);
        write!(self.body, "<g transform=\"{}\" fill=\"{}\">", matrix(transform), run.color)?;
        for (glyph, at) in run.placed() {
            let key = (Arc::as_ptr(&run.face), glyph.id);
            if !self.glyphs.contains_key(&key) {
                let shape = run
                    .face
                    .outline(glyph.id)
                    .transformed(Transform::from_scale(GLYPH_UNITS, GLYPH_UNITS));
                let id = (!shape.0.is_empty())
                    .then(|| self.define("path", &format!(" d=\"{}\">", outline(&shape))));
                self.glyphs.insert(key, id);
            }
            let Some(id) = &self.glyphs[&key] else { continue };
            write!(self.body, "<use href=\"#{id}\" x=\"{:.0}\"", at.x * GLYPH_UNITS)?;
            if at.y != 0.0 {
                write!(self.body, " y=\"{:.0}\"", at.y * GLYPH_UNITS)?;
            }
            self.body.push_str("/>");
        }
        let [x, y, size, width] = [run.origin.x, run.origin.y, run.size, run.width()].map(Number);
        writeln!(
            self.body,
            "</g><text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" textLength=\"{width}\" opacity=\"0\">{}</text>",
            escape(&run.text)
        )
    }
}

fn place(rect: Rect) -> impl Display {
    let [x, y, width, height] =
        [rect.left, rect.top, rect.width().max(0.0), rect.height().max(0.0)].map(Number);
    fmt::from_fn(move |f| write!(f, " x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\""))
}

fn matrix(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> impl Display {
    fmt::from_fn(move |f| write!(f, "matrix({sx} {ky} {kx} {sy} {} {})", Number(tx), Number(ty)))
}

fn outline(path: &Path) -> impl Display {
    fmt::from_fn(|f| {
        path.0.iter().try_for_each(|segment| match *segment {
            Segment::Move(to) => write!(f, "M{} {}", Number(to.x), Number(to.y)),
            Segment::Line(to) => write!(f, "L{} {}", Number(to.x), Number(to.y)),
            Segment::Cubic(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(Number);
                write!(f, "C{ax} {ay} {bx} {by} {x} {y}")
            }
            Segment::Close => f.write_str("Z"),
        })
    })
}
