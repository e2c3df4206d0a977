//! Hyperlinks. The address of each is in a relationship of the sheet.

use cellwise_base::{Area, SheetId};
use cellwise_model::features::Hyperlink;
use foldhash::HashMap;

use super::carve::Taken;
use crate::Error;
use crate::opc::Relationship;
use crate::transaction::Transaction;
use crate::xml::{Edits, Element, element};

pub fn read(worksheet: Element, sheet: SheetId, relationships: &[Relationship]) -> Vec<Hyperlink> {
    let addresses: HashMap<_, _> = relationships.iter().map(|to| (&*to.id, &to.target)).collect();
    let link = |link: Element| {
        let text = |name| link.attribute(name).filter(|text| !text.is_empty()).map(String::from);
        Some(Hyperlink {
            area: Area::parse(sheet, &link.attribute("ref")?)?,
            address: text("id").and_then(|id| addresses.get(&*id).map(|&to| to.clone())),
            location: text("location"),
            tooltip: text("tooltip"),
        })
    };
    worksheet.list("hyperlinks").filter_map(link).collect()
}

impl Transaction<'_> {
    /// Gives each of some areas a link in place of those that it has, or none. A later one prevails.
    pub(super) fn write_hyperlinks(
        &mut self,
        sheet: SheetId,
        changes: &[(Area, Option<Hyperlink>)],
    ) -> Result<(), Error> {
        let mut taken = Taken::default();
        let mut links = Vec::new();
        for (area, link) in changes.iter().rev() {
            if let Some(link) = link {
                links.extend(taken.rest_of(&[*area]).into_iter().map(|area| (area, link)));
            }
            taken.insert(*area);
        }
        links.reverse();
        let part = self.worksheet(sheet)?;
        let addresses = links.iter().filter_map(|(_, link)| link.address.as_deref());
        let mut ids = self.relate_outside(&part, "hyperlink", addresses)?.into_iter();
        let markup = |(area, link): (Area, &Hyperlink)| {
            element("hyperlink")
                .attr("ref", area)
                .attr_if("r:id", link.address.as_ref().and_then(|_| ids.next()))
                .attr_if("location", link.location.as_ref())
                .attr_if("tooltip", link.tooltip.as_ref())
        };
        let added: Vec<_> = links.into_iter().map(markup).collect();
        let relationships = self.namespaces().relationships;
        self.change_part(&part, |worksheet| {
            worksheet.step(|root, edits| {
                root.list("hyperlinks").for_each(|link| carve(link, sheet, &taken, edits));
            })?;
            worksheet.declare("r", relationships)?;
            worksheet.add(&["hyperlinks"], &added)?;
            worksheet.tidy("hyperlinks")
        })?;
        self.drop_uncited(&part, &["hyperlink"])
    }
}

/// A link has one area, so one that loses its middle becomes several.
fn carve(link: Element, sheet: SheetId, taken: &Taken, edits: &mut Edits) {
    let Some(area) = link.attribute("ref").and_then(|it| Area::parse(sheet, &it)) else { return };
    let rest = taken.rest_of(&[area]);
    if let Some(value) = link.tag().attribute("ref").filter(|_| rest != [area]) {
        let xml = link.document().xml();
        let span = link.span();
        let value = value.value_span();
        let copy =
            |area| format!("{}{area}{}", &xml[span.start..value.start], &xml[value.end..span.end]);
        edits.replace(link.span(), rest.into_iter().map(copy).collect::<String>());
    }
}
