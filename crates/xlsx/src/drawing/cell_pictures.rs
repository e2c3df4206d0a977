//! Pictures that are the values of cells (MS-XLSX 2.3.6.1).
//!
//! Such a cell is saved as `#VALUE!` with a `vm`, which leads to a rich value. A field of that
//! counts into a list of relationships, and the relationship names the picture's part.

use std::sync::Arc;

use cellwise_base::{Cell, SheetId};
use cellwise_model::Model;
use cellwise_model::drawing::CellPicture;
use foldhash::HashMap;

use crate::metadata::rich_fields;
use crate::scan::{Chunks, Item, List};
use crate::write::placement::Placement;
use crate::xml::Element;
use crate::{Error, Package};

impl Package {
    /// The cells of a sheet that were read with a picture or a linked data type, where they now lie.
    pub(super) fn cell_pictures(
        &self,
        model: &Model,
        sheet: SheetId,
    ) -> Result<Vec<(Cell, CellPicture)>, Error> {
        let metadata = &self.0.metadata;
        let rows = self.original_rows(sheet).filter(|_| metadata.errors.contains(&None));
        let Some(rows) = rows else { return Ok(Vec::new()) };
        let parts = self.picture_parts()?;
        let placement = Placement::new(&model.sheet(sheet).journal.moves);
        let mut files = HashMap::<&String, Arc<[u8]>>::default();
        let mut found = Vec::new();
        for chunk in Chunks::new(self.parts(), &rows.part, List::Rows) {
            let chunk = chunk?;
            let mut scanner = chunk.scanner();
            while let Some(item) = scanner.next().map_err(|fault| fault.in_part(&rows.part))? {
                let Item::Cell(raw) = item else { continue };
                let Some(value) = metadata.rich_value(raw.value_metadata) else { continue };
                let Some((row, col)) = placement.cell(raw.row, raw.col) else { continue };
                let picture = match parts.get(value).and_then(Option::as_ref) {
                    Some(part) if files.contains_key(part) => Ok(files[part].clone()),
                    Some(part) => {
                        Ok(files.entry(part).or_insert(self.parts().bytes(part)?.into()).clone())
                    }
                    None => Err("it is a linked data type, or a picture that is not in the file"),
                };
                found.push((Cell::new(sheet, row, col), picture));
            }
        }
        Ok(found)
    }

    /// For each rich value, the part of its picture.
    fn picture_parts(&self) -> Result<Vec<Option<String>>, Error> {
        let document = |kind| self.workbook_related(kind).map(|it| self.parts().document(it));
        let (Some(values), Some(structures)) =
            (document("rdRichValue"), document("rdRichValueStructure"))
        else {
            return Ok(Vec::new());
        };
        let values = values?;
        let structures = structures?;
        let field = |key| rich_fields(values.root(), structures.root(), key);
        let placed = self.listed_parts("richValueRel", |entry| Some(entry))?;
        let fetched = self.listed_parts("rdRichValueWebImage", |entry| entry.child("blip"))?;
        let part = |list: &[Option<String>], at: Option<usize>| list.get(at?)?.clone();
        let fields = field("_rvRel:LocalImageIdentifier").zip(field("WebImageIdentifier"));
        Ok(fields
            .map(|(local, web)| part(&placed, local).or_else(|| part(&fetched, web)))
            .collect())
    }

    /// The part that each entry of a list points at, by the `r:id` of the element that `holder` gives.
    fn listed_parts(
        &self,
        kind: &str,
        holder: fn(Element) -> Option<Element>,
    ) -> Result<Vec<Option<String>>, Error> {
        let Some(list) = self.workbook_related(kind) else { return Ok(Vec::new()) };
        let inside = self.parts().relationships(list)?.into_iter().filter(|to| !to.is_external);
        let targets: HashMap<_, _> = inside.map(|to| (to.id, to.target)).collect();
        let target = |entry| {
            let part = targets.get(&*holder(entry)?.attribute("id")?)?;
            self.parts().contains(part).then(|| part.clone())
        };
        Ok(self.parts().document(list)?.root().elements().map(target).collect())
    }
}
