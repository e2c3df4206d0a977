//! Reads what is drawn on a sheet: pictures, shapes, charts and sparklines.

mod cell_pictures;
mod chart;
mod objects;
mod paint;
mod rich_text;
mod sparklines;
mod text;

use std::cell::RefCell;
use std::sync::Arc;

use cellwise_base::SheetId;
use cellwise_model::Model;
use cellwise_model::drawing::{Drawings, Frame};
use cellwise_model::features::PageSetup;
use cellwise_model::style::Theme;
use foldhash::HashMap;

use crate::opc::{Parts, Relationship};
use crate::xml::Element;
use crate::{Error, Package};

const EMUS_PER_POINT: f32 = 12_700.0;

impl Package {
    /// Reads what is drawn on a worksheet or a chart sheet.
    pub fn drawings(
        &self,
        model: &Model,
        sheet: SheetId,
        theme: &Theme,
    ) -> Result<Drawings, Error> {
        let Some(name) = self.tab_part(model, sheet)? else { return Ok(Drawings::default()) };
        let frame = self.parts().document(name)?;
        let sparklines = sparklines::read(frame.root(), sheet);
        let cell_pictures = self.cell_pictures(model, sheet)?;
        let mut drawings = Drawings { sparklines, cell_pictures, ..Drawings::default() };
        let [drawing, margins, background] =
            ["drawing", "legacyDrawingHF", "picture"].map(|name| frame.root().child(name));
        if drawing.or(margins).or(background).is_none() {
            return Ok(drawings);
        }
        let context = Context {
            parts: self.parts(),
            theme,
            line_widths: self.line_widths()?,
            writer: self.writer()?,
            files: RefCell::default(),
        };
        let own = context.part(name)?;
        if let Some(name) = drawing.and_then(|drawing| own.target(drawing, "id")) {
            drawings.objects =
                context.part(name)?.anchored(context.parts.document(name)?.root())?;
        }
        if let Some(name) = background.and_then(|background| own.target(background, "id")) {
            drawings.background = Some(context.file(name)?);
        }
        if let Some(name) = margins.and_then(|margins| own.target(margins, "id")) {
            let part = context.part(name)?;
            for shape in context.parts.document(name)?.root().children("shape") {
                let Some(file) = shape.child("imagedata").and_then(|it| part.target(it, "relid"))
                else {
                    continue;
                };
                let place = shape.attribute("id").unwrap_or_default().into();
                drawings.margin_pictures.push((place, legacy_size(shape), context.file(file)?));
            }
        }
        Ok(drawings)
    }

    /// The part of a worksheet or a chart sheet.
    pub(crate) fn tab_part(&self, model: &Model, sheet: SheetId) -> Result<Option<&str>, Error> {
        if let Some(part) = self.sheet_part(sheet) {
            return Ok(Some(&part.name));
        }
        let workbook = self.parts().document(self.workbook_part())?;
        let tab =
            workbook.root().list("sheets").find(|tab| tab.has("name", &model.sheet(sheet).name));
        let part = self
            .0
            .relationships
            .iter()
            .find(|to| to.kind == "chartsheet" && tab.is_some_and(|tab| tab.has("id", &to.id)));
        Ok(part.map(|to| to.target.as_str()))
    }

    /// How a chart sheet is printed. Unlike a worksheet it lies on its side unless it says otherwise.
    pub fn chart_sheet_setup(&self, model: &Model, sheet: SheetId) -> Result<PageSetup, Error> {
        let Some(part) = self.tab_part(model, sheet)? else { return Ok(PageSetup::default()) };
        let document = self.parts().document(part)?;
        let is_upright =
            document.root().child("pageSetup").is_some_and(|it| it.has("orientation", "portrait"));
        Ok(PageSetup { landscape: !is_upright, ..crate::features::page::read(document.root()) })
    }

    /// Of the theme's three lines.
    fn line_widths(&self) -> Result<Vec<f32>, Error> {
        let Some(part) = self.workbook_related("theme") else { return Ok(vec![0.5, 1.0, 1.5]) };
        let theme = self.parts().document(part)?;
        let list = theme.root().descendants().find(|it| it.name() == "lnStyleLst");
        Ok(list
            .into_iter()
            .flat_map(Element::elements)
            .filter_map(|line| points(line, "w"))
            .collect())
    }

    fn writer(&self) -> Result<Writer, Error> {
        let Some(part) = self.parts().related("", "extended-properties")?.pop() else {
            return Ok(Writer::Excel2007);
        };
        let properties = self.parts().document(&part)?;
        let text = |name| properties.root().child(name).map(Element::text).unwrap_or_default();
        Ok(match (&*text("Application"), text("AppVersion").parse().unwrap_or(0.0)) {
            ("Microsoft Excel" | "Microsoft Macintosh Excel", ..14.0) => Writer::Excel2007,
            ("Microsoft Excel" | "Microsoft Macintosh Excel" | "Microsoft Excel Online", _) => {
                Writer::Excel
            }
            _ => Writer::Other,
        })
    }
}

/// The program that a file says wrote it, which decides what Excel assumes of a chart.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    /// It left out the switches that were off. For the others a missing switch is on.
    Excel2007,
    Excel,
    /// Its automatic gridlines are black, and its titles no larger than other text.
    Other,
}

struct Context<'a> {
    parts: &'a Parts,
    theme: &'a Theme,
    line_widths: Vec<f32>,
    writer: Writer,
    /// A picture that is shown many times is read once.
    files: RefCell<HashMap<String, Arc<[u8]>>>,
}

/// A part that is being read.
struct Part<'a> {
    context: &'a Context<'a>,
    relationships: HashMap<String, Relationship>,
}

impl Context<'_> {
    fn part(&self, name: &str) -> Result<Part<'_>, Error> {
        let relationships =
            self.parts.relationships(name)?.into_iter().map(|to| (to.id.clone(), to));
        Ok(Part { context: self, relationships: relationships.collect() })
    }

    fn file(&self, part: &str) -> Result<Arc<[u8]>, Error> {
        let mut files = self.files.borrow_mut();
        if !files.contains_key(part) {
            files.insert(part.into(), self.parts.bytes(part)?.into());
        }
        Ok(files[part].clone())
    }
}

impl Part<'_> {
    fn relationship(&self, element: Element, attribute: &str) -> Option<&Relationship> {
        self.relationships.get(&*element.attribute(attribute)?)
    }

    /// The part that an attribute points at, if the package has it.
    fn target(&self, element: Element, attribute: &str) -> Option<&str> {
        let to = self.relationship(element, attribute).filter(|to| !to.is_external)?;
        self.context.parts.contains(&to.target).then_some(&to.target)
    }
}

/// An element's children, with the newer of two alternatives in their place. An equation is the
/// exception, since its fallback is a readable text.
fn alternatives(holder: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    holder.elements().filter_map(|child| {
        if child.name() != "AlternateContent" {
            return Some(child);
        }
        let is_equation =
            child.descendants().any(|it| matches!(it.name(), "oMath" | "contentPart"));
        child.list(if is_equation { "Fallback" } else { "Choice" }).next()
    })
}

/// The size in a VML shape's `style`, such as `width:90pt;height:30pt`.
fn legacy_size(shape: Element) -> Frame {
    let style = shape.attribute("style").unwrap_or_default();
    let length = |name| {
        let value = style.split(';').find_map(|rule| rule.trim().strip_prefix(name))?;
        let units =
            [("pt", 1.0), ("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("px", 0.75)];
        units.into_iter().find_map(|(unit, size)| {
            Some(value.strip_suffix(unit)?.trim().parse::<f32>().ok()? * size)
        })
    };
    Frame {
        width: length("width:").unwrap_or(0.0),
        height: length("height:").unwrap_or(0.0),
        ..Frame::default()
    }
}

fn finite(element: Element, attribute: &str) -> Option<f64> {
    element.parsed::<f64>(attribute).filter(|number| number.is_finite())
}

fn points(element: Element, attribute: &str) -> Option<f32> {
    Some(element.parsed::<i64>(attribute)? as f32 / EMUS_PER_POINT)
}

fn degrees(element: Element, attribute: &str) -> Option<f32> {
    Some(element.parsed::<i32>(attribute)? as f32 / 60_000.0)
}

/// `50000` and `50%` are both a half.
fn fraction(element: Element, attribute: &str) -> Option<f32> {
    let text = element.attribute(attribute)?;
    let (digits, whole) =
        text.strip_suffix('%').map_or((&*text, 100_000.0), |digits| (digits, 100.0));
    digits
        .trim()
        .parse::<f32>()
        .ok()
        .filter(|number| number.is_finite())
        .map(|number| number / whole)
}
