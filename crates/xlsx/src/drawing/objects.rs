//! The anchors of a drawing, and the shapes, pictures and frames in them (ECMA-376 part 1, 20.5).

use cellwise_base::{MAX_COLS, MAX_ROWS};
use cellwise_model::drawing::{
    Anchor, Anchored, Brush, Frame, Geometry, Object, ObjectKind, Outline, PathStep, Picture,
    Position, Shape, ShapeStyle, TextStyle,
};

use super::{EMUS_PER_POINT, Part, alternatives, degrees, fraction, paint, points, text};
use crate::Error;
use crate::xml::Element;

/// Groups and charts inside one another end here, since a file could nest them without end.
const MAX_DEPTH: u32 = 32;

impl Part<'_> {
    /// The objects of a sheet's drawing.
    pub fn anchored(&self, root: Element) -> Result<Vec<Anchored>, Error> {
        let mut all = Vec::new();
        for holder in alternatives(root) {
            let Some(anchor) = anchor(holder) else { continue };
            let prints = !holder.child("clientData").is_some_and(|data| {
                data.attribute("fPrintsWithSheet").is_some() && !data.flag("fPrintsWithSheet")
            });
            all.extend(self.object_in(holder, 0)?.map(|object| Anchored {
                anchor,
                object,
                prints,
            }));
        }
        Ok(all)
    }

    /// The objects that are drawn over a chart.
    pub fn user_shapes(&self, root: Element) -> Result<Vec<(Frame, Object)>, Error> {
        let mut all = Vec::new();
        for holder in alternatives(root) {
            let share =
                |corner, axis| holder.child(corner)?.child(axis)?.text().trim().parse::<f32>().ok();
            let [x, y, right, bottom] = [("from", "x"), ("from", "y"), ("to", "x"), ("to", "y")]
                .map(|(corner, axis)| share(corner, axis).filter(|share| share.is_finite()));
            let (x, y) = (x.unwrap_or(0.0), y.unwrap_or(0.0));
            let frame = Frame {
                x,
                y,
                width: right.map_or(0.25, |to| to - x),
                height: bottom.map_or(0.1, |to| to - y),
            };
            all.extend(self.object_in(holder, MAX_DEPTH - 4)?.map(|object| (frame, object)));
        }
        Ok(all)
    }

    fn object_in(&self, holder: Element, depth: u32) -> Result<Option<Object>, Error> {
        alternatives(holder).find_map(|element| self.object(element, depth).transpose()).transpose()
    }

    fn object(&self, element: Element, depth: u32) -> Result<Option<Object>, Error> {
        let about = element.elements().find(|child| child.name().starts_with("nv"));
        let Some(about) = about.and_then(|about| about.child("cNvPr")) else { return Ok(None) };
        // A control's shape is always marked hidden, because older Excels draw another.
        let is_control = about.descendants().any(|it| it.name() == "compatExt");
        let kind = match element.name() {
            _ if is_control => ObjectKind::Other("control".into()),
            _ if about.flag("hidden") || depth >= MAX_DEPTH => return Ok(None),
            "sp" | "cxnSp" => ObjectKind::Shape(self.shape(element).into()),
            "pic" => self.picture(element)?,
            "grpSp" => self.group(element, depth)?,
            "graphicFrame" if depth < MAX_DEPTH - 4 => self.graphic(element)?,
            _ => return Ok(None),
        };
        let has_picture_fill = match &kind {
            ObjectKind::Shape(_) => paint::has_picture_fill(element),
            ObjectKind::Chart(chart) => chart.has_picture_fill,
            _ => false,
        };
        let transform = transform_of(element);
        let link = about.child("hlinkClick").and_then(|link| self.relationship(link, "id"));
        Ok(Some(Object {
            name: about.attribute("name").unwrap_or_default().into(),
            description: about.attribute("descr").unwrap_or_default().into(),
            rotation: transform.and_then(|it| degrees(it, "rot")).unwrap_or(0.0),
            flips_across: transform.is_some_and(|it| it.flag("flipH")),
            flips_down: transform.is_some_and(|it| it.flag("flipV")),
            link: link.filter(|link| link.is_external).map(|link| link.target.clone()),
            has_picture_fill,
            kind,
        }))
    }

    fn shape(&self, element: Element) -> Shape {
        let theme = self.context.theme;
        let themed = |name| {
            let reference = element.child("style")?.child(name)?;
            Some((reference.parsed::<usize>("idx"), paint::color(reference, theme)?))
        };
        let used = |name| themed(name).filter(|&(index, _)| index != Some(0));
        let line = used("lnRef").map(|(index, color)| Outline {
            brush: Some(Brush::Solid(color)),
            width: index.and_then(|index| self.context.line_widths.get(index - 1).copied()),
            ..Outline::default()
        });
        let automatic = ShapeStyle::new(
            used("fillRef").map(|(_, color)| Brush::Solid(color)),
            line.unwrap_or_default(),
        );
        let font =
            TextStyle { color: themed("fontRef").map(|(_, color)| color), ..TextStyle::default() };
        Shape {
            geometry: element
                .child("spPr")
                .and_then(geometry)
                .unwrap_or(Geometry::Preset("rect".into(), Vec::new())),
            style: paint::shape_style(element, theme).or(&automatic),
            text: element
                .child("txBody")
                .map(|body| text::body(body, theme, &font, 0.0))
                .unwrap_or_default(),
            text_link: element
                .attribute("textlink")
                .filter(|link| !link.is_empty())
                .map(String::from),
        }
    }

    fn picture(&self, element: Element) -> Result<ObjectKind, Error> {
        let fill = element.child("blipFill");
        let Some(part) = fill.and_then(|fill| self.target(fill.child("blip")?, "embed")) else {
            return Ok(ObjectKind::Other("picture that is not in the file".into()));
        };
        let cut =
            |side| fill.and_then(|fill| fraction(fill.child("srcRect")?, side)).unwrap_or(0.0);
        Ok(ObjectKind::Picture(Picture {
            file: self.context.file(part)?,
            crop: ["l", "t", "r", "b"].map(cut),
            style: paint::shape_style(element, self.context.theme),
        }))
    }

    fn group(&self, element: Element, depth: u32) -> Result<ObjectKind, Error> {
        let space =
            transform_of(element).and_then(|it| frame(it, "chOff", "chExt")).unwrap_or_default();
        let share = |length: f32, whole: f32| if whole > 0.0 { length / whole } else { 0.0 };
        let mut members = Vec::new();
        for member in alternatives(element) {
            let Some(own) = transform_of(member).and_then(|it| frame(it, "off", "ext")) else {
                continue;
            };
            let frame = Frame {
                x: share(own.x - space.x, space.width),
                y: share(own.y - space.y, space.height),
                width: share(own.width, space.width),
                height: share(own.height, space.height),
            };
            members.extend(self.object(member, depth + 1)?.map(|object| (frame, object)));
        }
        Ok(ObjectKind::Group(members))
    }

    fn graphic(&self, element: Element) -> Result<ObjectKind, Error> {
        let data = element.child("graphic").and_then(|graphic| graphic.child("graphicData"));
        if let Some(part) = data.and_then(|data| self.target(data.child("chart")?, "id")) {
            return super::chart::read(self.context, part);
        }
        let kind = data.and_then(|data| data.attribute("uri")).unwrap_or_default();
        Ok(ObjectKind::Other(
            match kind.rsplit('/').next() {
                Some("slicer") => "slicer",
                Some("timeslicer") => "timeline",
                Some("diagram") => "SmartArt diagram",
                Some("chart") => "chart that is not in the file",
                _ => "object",
            }
            .into(),
        ))
    }
}

fn anchor(holder: Element) -> Option<Anchor> {
    let corner = |name| {
        let corner = holder.child(name)?;
        let number = |name| {
            corner.child(name).and_then(|it| it.text().trim().parse::<i64>().ok()).unwrap_or(0)
        };
        let index = |name, limit: u32| number(name).clamp(0, i64::from(limit) - 1) as u32;
        let length = |name| number(name) as f32 / EMUS_PER_POINT;
        Some(Position {
            row: index("row", MAX_ROWS),
            col: index("col", MAX_COLS),
            dx: length("colOff"),
            dy: length("rowOff"),
        })
    };
    let extent = |name| points(holder.child("ext")?, name);
    match holder.name() {
        "twoCellAnchor" => Some(Anchor::Between(corner("from")?, corner("to")?)),
        "oneCellAnchor" => Some(Anchor::At(corner("from")?, extent("cx")?, extent("cy")?)),
        _ => frame(holder, "pos", "ext").map(Anchor::Absolute),
    }
}

fn transform_of(object: Element<'_>) -> Option<Element<'_>> {
    object.child("spPr").or(object.child("grpSpPr")).unwrap_or(object).child("xfrm")
}

fn frame(holder: Element, corner: &str, extent: &str) -> Option<Frame> {
    let corner = holder.child(corner)?;
    let extent = holder.child(extent)?;
    Some(Frame {
        x: points(corner, "x")?,
        y: points(corner, "y")?,
        width: points(extent, "cx")?,
        height: points(extent, "cy")?,
    })
}

fn geometry(properties: Element) -> Option<Geometry> {
    if let Some(preset) = properties.child("prstGeom") {
        let handle =
            |guide: Element| guide.attribute("fmla")?.strip_prefix("val ")?.parse::<i32>().ok();
        let handles = preset.list("avLst").filter_map(handle).map(|value| value as f32 / 100_000.0);
        return Some(Geometry::Preset(preset.attribute("prst")?.into(), handles.collect()));
    }
    let paths = properties.child("custGeom")?.list("pathLst");
    let steps: Option<_> =
        paths.flat_map(|path| path.elements().map(move |step| path_step(path, step))).collect();
    Some(steps.map_or_else(|| Geometry::Preset("freeform".into(), Vec::new()), Geometry::Freeform))
}

/// A step, unless it is an arc or its points are formulas.
fn path_step(path: Element, step: Element) -> Option<PathStep> {
    let share = |at: Element, axis, extent| {
        Some(points(at, axis)? / points(path, extent).filter(|&it| it > 0.0)?)
    };
    let points: Option<Vec<_>> =
        step.children("pt").map(|at| Some([share(at, "x", "w")?, share(at, "y", "h")?])).collect();
    Some(match (step.name(), &points?[..]) {
        ("moveTo", &[to]) => PathStep::Move(to),
        ("lnTo", &[to]) => PathStep::Line(to),
        ("quadBezTo", &[control, to]) => PathStep::Quadratic([control, to]),
        ("cubicBezTo", &[first, second, to]) => PathStep::Cubic([first, second, to]),
        ("close", _) => PathStep::Close,
        _ => return None,
    })
}
