//! The drawing of a sheet: pictures that were read from records, or the parts that an xlsb has.

use std::sync::Arc;

use cellwise_base::SheetId;
use cellwise_model::drawing::{Anchor, Position};

use super::SheetFurnishings;
use crate::Error;
use crate::objects::{image, transform};
use crate::opc::relationships_part;
use crate::transaction::{PartKind, Transaction};
use crate::xml::{Markup, element};

const EMUS_PER_POINT: f32 = 12_700.0;

pub struct PlacedImage {
    pub anchor: Anchor,
    /// Such as `png`.
    pub format: &'static str,
    pub file: Arc<[u8]>,
}

/// A drawing in the XML of an xlsx, with all the parts that it leads to.
pub struct CopiedDrawing {
    pub part: String,
    /// The name, content type and bytes of each, less those that another sheet's drawing has.
    pub parts: Vec<(String, Option<String>, Vec<u8>)>,
}

impl Transaction<'_> {
    pub(super) fn draw(&mut self, sheet: SheetId, own: &SheetFurnishings) -> Result<(), Error> {
        let worksheet = self.worksheet(sheet)?;
        if let Some(drawing) = &own.drawing {
            return self.copy_drawing(&worksheet, drawing);
        }
        if own.images.is_empty() {
            return Ok(());
        }
        let names = self.namespaces();
        let root = element("wsDr")
            .attr("xmlns", format!("{}/spreadsheetDrawing", names.drawing))
            .attr("xmlns:a", format!("{}/main", names.drawing))
            .attr("xmlns:r", names.relationships);
        let drawing = self.add_cited_part(&worksheet, "drawing", PartKind::DRAWING, &root)?;
        let (mut anchors, mut ids) = (String::new(), foldhash::HashMap::<_, String>::default());
        for (number, PlacedImage { anchor, format, file }) in (1..).zip(&own.images) {
            let id = match ids.get(&file.as_ptr()) {
                Some(id) => id.clone(),
                None => self.provide_image(&drawing, format, file)?,
            };
            let properties =
                element("cNvPr").attr("id", number + 1).attr("name", format!("Picture {number}"));
            anchors += &anchored(*anchor)
                .child(image::picture(properties, &id, transform("a:xfrm", 0.0, 0.0)))
                .child(element("clientData"))
                .to_string();
            ids.insert(file.as_ptr(), id);
        }
        self.parts.put(&drawing, root.raw(&anchors).to_string());
        Ok(())
    }

    fn copy_drawing(&mut self, worksheet: &str, drawing: &CopiedDrawing) -> Result<(), Error> {
        let mut types = Vec::new();
        for (name, content_type, bytes) in &drawing.parts {
            if self.parts.contains(name) {
                return Err(crate::error::Fault::new("a drawing leads to it").in_part(name));
            }
            self.parts.put_bytes(name, bytes[..].into());
            types.push((name.clone(), content_type.as_deref()));
            if content_type.as_deref() == Some(PartKind::CHART.content_type) {
                // Without its pivot table, a pivot chart is a chart of cells.
                self.change_part(name, |chart| chart.put(&[], "pivotSource", None))?;
            }
        }
        self.parts.set_content_types(&types)?;
        // What slicers and controls stand for does not carry over.
        self.parts.edit(&drawing.part, |root, edits| {
            let is_placeholder = |name: &str| ["compatExt", "slicer", "timeslicer"].contains(&name);
            let anchors = root
                .elements()
                .filter(|anchor| anchor.descendants().any(|it| is_placeholder(it.name())));
            anchors.for_each(|anchor| edits.remove(anchor));
        })?;
        let relationships = self.namespaces().relationships;
        let pointer = element("Relationship").attr("Type", format!("{relationships}/drawing"));
        let id = self
            .relate(worksheet, vec![pointer.attr("Target", format!("/{}", drawing.part))])?
            .concat();
        self.change_part(worksheet, |worksheet| {
            worksheet.declare("r", relationships)?;
            worksheet.put(&[], "drawing", Some(element("drawing").attr("r:id", id)))
        })
    }
}

impl crate::Zip<'_> {
    /// A drawing with the parts that it leads to, but for those in `taken`, which gets them.
    pub fn drawing(
        &self,
        part: &str,
        taken: &mut foldhash::HashSet<String>,
    ) -> Result<CopiedDrawing, Error> {
        let types = self.document("[Content_Types].xml")?;
        let content_type = |name: &str| {
            let is_for = |key, wanted: &str| {
                types.root().elements().find(|it| {
                    it.attribute(key).is_some_and(|own| own.eq_ignore_ascii_case(wanted))
                })
            };
            let entry = is_for("PartName", &format!("/{name}"))
                .or_else(|| is_for("Extension", name.rsplit('.').next()?));
            entry?.attribute("ContentType").map(String::from)
        };
        let mut parts = Vec::new();
        let mut pending = vec![part.to_owned()];
        while let Some(name) = pending.pop() {
            if !taken.insert(name.to_ascii_lowercase()) {
                continue;
            }
            let listing = relationships_part(&name);
            if self.contains(&listing) {
                pending.extend(
                    self.relationships(&name)?
                        .into_iter()
                        .filter(|to| !to.is_external && self.contains(&to.target))
                        .map(|to| to.target),
                );
                parts.push((listing.clone(), None, self.read(&listing)?));
            }
            parts.push((name.clone(), content_type(&name), self.read(&name)?));
        }
        Ok(CopiedDrawing { part: part.into(), parts })
    }
}

fn anchored(anchor: Anchor) -> Markup {
    let emus = |points: f32| (points * EMUS_PER_POINT) as u32;
    let marker = |name, Position { row, col, dx, dy }| {
        let fields = [("col", col), ("colOff", emus(dx)), ("row", row), ("rowOff", emus(dy))];
        element(name).children(fields.map(|(name, value)| element(name).text(value)))
    };
    let extent = |width, height| element("ext").attr("cx", emus(width)).attr("cy", emus(height));
    match anchor {
        Anchor::Between(from, to) => element("twoCellAnchor")
            .attr("editAs", "oneCell")
            .child(marker("from", from))
            .child(marker("to", to)),
        Anchor::At(from, width, height) => {
            element("oneCellAnchor").child(marker("from", from)).child(extent(width, height))
        }
        Anchor::Absolute(frame) => {
            let corner = element("pos").attr("x", emus(frame.x)).attr("y", emus(frame.y));
            element("absoluteAnchor").child(corner).child(extent(frame.width, frame.height))
        }
    }
}
