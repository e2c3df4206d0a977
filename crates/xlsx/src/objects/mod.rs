//! Adds, lists and removes the charts and pictures of a sheet, which its drawing holds.

mod chart;
pub(crate) mod image;

use cellwise_base::{Cell, MAX_COLS, MAX_ROWS, SheetId};
use cellwise_model::features::{ChartDesign, DrawnObject, Placement};

use crate::opc::Parts;
use crate::transaction::{PartKind, Transaction};
use crate::xml::{Element, Markup, element};
use crate::{Error, Package};

/// English metric units, of which an inch has 914,400.
const EMU_IN_PIXEL: f64 = 9525.0;

impl Package {
    /// The charts and pictures of a sheet, from the back.
    pub fn objects(&self, sheet: SheetId) -> Result<Vec<DrawnObject>, Error> {
        let Some(part) = self.drawing_part(sheet)? else { return Ok(Vec::new()) };
        let drawing = self.parts().document(&part)?;
        let describe = |(anchor, object): (Element, Element)| {
            let properties = object.descendants().find(|it| it.name() == "cNvPr");
            let text =
                |name| properties.and_then(|it| it.attribute(name)).unwrap_or_default().into();
            let index = |name| anchor.child("from")?.child(name)?.text().trim().parse().ok();
            let (title, series, is_scatter) = match chart_part(self.parts(), &part, object)? {
                Some(chart) => chart::summary(self.parts().document(&chart)?.root()),
                None => (text("descr"), Vec::new(), false),
            };
            let cell = index("row").zip(index("col")).map(|(row, col)| Cell::new(sheet, row, col));
            Ok(DrawnObject {
                name: text("name"),
                is_chart: object.name() != "pic",
                cell,
                title,
                series,
                is_scatter,
            })
        };
        objects(drawing.root()).map(describe).collect()
    }

    /// Saving gives the chart the values of its cells.
    pub fn add_chart(
        &mut self,
        name: &str,
        place: Placement,
        design: &ChartDesign,
    ) -> Result<(), Error> {
        self.transact(|all| {
            all.provide_theme(&Default::default())?;
            let drawing = all.provide_drawing(place)?;
            let names = all.namespaces();
            let id = all.add_part(&drawing, PartKind::CHART, &chart::markup(design, names))?.id;
            let uri = format!("{}/chart", names.drawing);
            let pointer = element("c:chart").attr("xmlns:c", &uri).attr("r:id", id);
            let graphic = element("a:graphicData").attr("uri", uri).child(pointer);
            all.add_object(&drawing, place, name, design.title.as_deref(), |properties| {
                let properties = [properties, element("cNvGraphicFramePr")];
                element("graphicFrame")
                    .attr("macro", "")
                    .child(element("nvGraphicFramePr").children(properties))
                    .child(transform("xfrm", 0.0, 0.0))
                    .child(element("a:graphic").child(graphic))
            })
        })
    }

    /// Changes the chart at a position in [`Self::objects`].
    pub fn change_chart(
        &mut self,
        sheet: SheetId,
        at: usize,
        design: &ChartDesign,
    ) -> Result<(), Error> {
        let Some(drawing) = self.drawing_part(sheet)? else { return Ok(()) };
        let document = self.parts().document(&drawing)?;
        let Some((_, object)) = objects(document.root()).nth(at) else { return Ok(()) };
        let Some(part) = chart_part(self.parts(), &drawing, object)? else { return Ok(()) };
        self.transact(|all| {
            let names = all.namespaces();
            all.change_part(&part, |root| chart::change(root, design, names))
        })
    }

    /// Removes what is at a position in [`Self::objects`].
    pub fn remove_object(&mut self, sheet: SheetId, at: usize) -> Result<(), Error> {
        let Some(drawing) = self.drawing_part(sheet)? else { return Ok(()) };
        self.transact(|all| {
            let worksheet = all.worksheet(sheet)?;
            let left = all.change_part(&drawing, |drawing| {
                drawing.step(|root, edits| match objects(root).nth(at) {
                    Some((anchor, object)) if anchor.child("grpSp").is_some() => {
                        edits.remove(object)
                    }
                    Some((anchor, _)) => {
                        let outer =
                            root.elements().filter(|it| it.span().contains(&anchor.span().start));
                        outer.for_each(|outer| edits.remove(outer));
                    }
                    None => {}
                })?;
                Ok(drawing.root().elements().count())
            })?;
            if left > 0 {
                return all.drop_uncited(
                    &drawing,
                    &["chart", "chartEx", "image", "hdphoto", "hyperlink"],
                );
            }
            all.change_part(&worksheet, |worksheet| worksheet.put(&[], "drawing", None))?;
            all.drop_part(&worksheet, &drawing)
        })
    }

    fn drawing_part(&self, sheet: SheetId) -> Result<Option<String>, Error> {
        let Some(part) = self.sheet_part(sheet) else { return Ok(None) };
        Ok(self.parts().related(&part.name, "drawing")?.pop())
    }
}

/// Each chart and picture, after its anchor.
fn objects(drawing: Element<'_>) -> impl Iterator<Item = (Element<'_>, Element<'_>)> {
    let anchors = drawing.elements().map(|outer| outer.list("Choice").next().unwrap_or(outer));
    anchors.flat_map(|anchor| {
        let is_chart = |frame: Element| frame.descendants().any(|it| it.name() == "chart");
        let is_object =
            move |it: &Element| it.name() == "pic" || it.name() == "graphicFrame" && is_chart(*it);
        anchor.descendants().filter(is_object).map(move |object| (anchor, object))
    })
}

fn chart_part(parts: &Parts, drawing: &str, object: Element) -> Result<Option<String>, Error> {
    let pointer = object.descendants().find(|it| it.name() == "chart");
    let Some(id) = pointer.and_then(|it| it.attribute("id")) else { return Ok(None) };
    let target =
        parts.relationships(drawing)?.into_iter().find(|to| to.id == id).map(|to| to.target);
    Ok(target.filter(|part| parts.contains(part)))
}

impl Transaction<'_> {
    fn provide_drawing(&mut self, place: Placement) -> Result<String, Error> {
        let worksheet = self.worksheet(place.corner().sheet)?;
        if let Some(drawing) = self.cited_part(&worksheet, "drawing")? {
            return Ok(drawing);
        }
        let namespace = format!("{}/spreadsheetDrawing", self.namespaces().drawing);
        let empty = element("xdr:wsDr").attr("xmlns:xdr", namespace);
        self.add_cited_part(&worksheet, "drawing", PartKind::DRAWING, &empty)
    }

    /// Anchors what `object` makes of the element that names it.
    fn add_object(
        &mut self,
        drawing: &str,
        place: Placement,
        name: &str,
        description: Option<&str>,
        object: impl FnOnce(Markup) -> Markup,
    ) -> Result<(), Error> {
        let names = self.namespaces();
        self.change_part(drawing, |drawing| {
            drawing.declare("a", &format!("{}/main", names.drawing))?;
            drawing.declare("r", names.relationships)?;
            let named = drawing.root().descendants().filter(|it| it.name() == "cNvPr");
            let last = named.filter_map(|it| it.parsed::<u32>("id")).max().unwrap_or(1);
            let properties = element("cNvPr").attr("id", u64::from(last) + 1).attr("name", name);
            let object = object(properties.attr_if("descr", description));
            drawing.add(&[], &[anchor(place).child(object).child(element("clientData"))])
        })
    }
}

fn anchor(place: Placement) -> Markup {
    let marker = |name, row: u32, col: u32| {
        let fields = [
            ("col", col.min(MAX_COLS - 1)),
            ("colOff", 0),
            ("row", row.min(MAX_ROWS - 1)),
            ("rowOff", 0),
        ];
        element(name).children(fields.map(|(name, value)| element(name).text(value)))
    };
    let from = marker("from", place.corner().row, place.corner().col);
    match place {
        Placement::At(_, width, height) => {
            element("oneCellAnchor").child(from).child(extent("ext", width, height))
        }
        Placement::Over(area) => element("twoCellAnchor").child(from).child(marker(
            "to",
            area.bottom + 1,
            area.right + 1,
        )),
    }
}

fn extent(name: &str, width: f64, height: f64) -> Markup {
    let [width, height] = [width, height].map(|pixels| (pixels * EMU_IN_PIXEL).round() as u64);
    element(name).attr("cx", width).attr("cy", height)
}

/// The anchor overrules it, but the schema wants one.
pub fn transform(name: &str, width: f64, height: f64) -> Markup {
    let offset = element("a:off").attr("x", 0).attr("y", 0);
    element(name).child(offset).child(extent("a:ext", width, height))
}
