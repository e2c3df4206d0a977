//! The package of a workbook that was read from another format: all but its cells, which are
//! written on saving.

mod drawings;
mod links;

use cellwise_base::{Cells, SheetId};
use cellwise_model::features::Features;
use cellwise_model::style::StyleSheet;
use cellwise_model::{Line, Model, Runs, Sheet};

pub use self::drawings::{CopiedDrawing, PlacedImage};
use crate::opc::NewPart;
use crate::transaction::Transaction;
use crate::write::file_type::{self, FileType};
use crate::xml::element;
use crate::{Error, Package};

/// What a workbook holds besides its model and values.
#[derive(Default)]
pub struct Furnishings {
    pub styles: StyleSheet,
    /// By id, for the workbook's own sheets.
    pub sheets: Vec<SheetFurnishings>,
    pub macros: Option<Macros>,
}

#[derive(Default)]
pub struct SheetFurnishings {
    pub features: Features,
    /// What VBA calls it.
    pub code_name: String,
    /// Whether, if it is hidden, Excel does not offer to unhide it.
    pub is_very_hidden: bool,
    pub images: Vec<PlacedImage>,
    pub drawing: Option<CopiedDrawing>,
}

#[derive(Default)]
pub struct Macros {
    /// A compound file.
    pub project: Vec<u8>,
    /// What it calls the workbook.
    pub code_name: String,
}

impl Package {
    /// `values` are needed for the caches of links.
    pub fn converted(
        model: &Model,
        values: &[Cells],
        furnishings: Furnishings,
    ) -> Result<Self, Error> {
        let Furnishings { styles, sheets, macros } = furnishings;
        let mut package = Self::new(model);
        package.set_style_sheet(&styles)?;
        for (id, own) in (0..).map(SheetId).zip(&sheets) {
            package.set_features(model, id, &own.features)?;
        }
        let links = package.transact(|all| {
            for (id, own) in (0..).map(SheetId).zip(&sheets) {
                all.lay_out(id, model.sheet(id), own, macros.is_some())?;
                all.draw(id, own)?;
            }
            all.parts.edit(all.package.workbook_part(), |root, edits| {
                for (tab, own) in root.list("sheets").zip(&sheets) {
                    if own.is_very_hidden && tab.has("state", "hidden") {
                        edits.set_attribute(tab, "state", "veryHidden");
                    }
                }
            })?;
            macros.map_or(Ok(()), |macros| all.add_macros(macros))?;
            all.add_links(model, values)
        })?;
        std::sync::Arc::make_mut(&mut package.0).links = links;
        Ok(package)
    }
}

impl Transaction<'_> {
    fn lay_out(
        &mut self,
        id: SheetId,
        sheet: &Sheet,
        own: &SheetFurnishings,
        has_macros: bool,
    ) -> Result<(), Error> {
        let depth =
            |lines: &Runs<Line>| lines.iter().map(|run| run.value.outline).max().unwrap_or(0);
        let format = element("sheetFormatPr")
            .attr_if("defaultColWidth", sheet.styles.default_width.map(Line::width_of))
            .attr("defaultRowHeight", sheet.styles.default_height.unwrap_or(15.0))
            .flag("customHeight", sheet.styles.is_default_height_custom, false)
            .attr_unless("outlineLevelRow", depth(&sheet.styles.rows), 0)
            .attr_unless("outlineLevelCol", depth(&sheet.styles.columns), 0);
        let features = &own.features;
        self.change_sheet(id, |worksheet| {
            worksheet.add(&[], &[format])?;
            if has_macros && !own.code_name.is_empty() {
                worksheet.set(&["sheetPr"], "codeName", Some(&own.code_name))?;
            }
            if let Some(filter) = &features.filter {
                // So `SUBTOTAL` still leaves out the rows that it hid.
                let hides_rows =
                    sheet.filters.iter().any(|area| area.intersect(filter.area).is_some());
                worksheet.set_flag(&["sheetPr"], "filterMode", hides_rows, false)?;
            }
            Ok(())
        })
    }

    fn add_macros(&mut self, Macros { project, code_name }: Macros) -> Result<(), Error> {
        let workbook = self.package.workbook_part();
        let new = NewPart {
            target: "vbaProject.bin".into(),
            relationship_type: "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
                .into(),
            content_type: Some("application/vnd.ms-office.vbaProject"),
            xml: String::new(),
        };
        let part = self.parts.add(workbook, new)?.part;
        self.parts.put_bytes(&part, project.into());
        self.change_part(workbook, |root| {
            root.set(&["workbookPr"], "codeName", Some(code_name).filter(|name| !name.is_empty()))
        })?;
        file_type::set(self.package, FileType::Xlsm, self.parts)
    }
}
