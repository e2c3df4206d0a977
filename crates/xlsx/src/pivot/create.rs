//! The parts of a new pivot table. They hold only what was chosen: a refresh supplies the rest.

use cellwise_base::{Area, Cell};
use cellwise_model::Model;
use cellwise_model::pivot::{Aggregate, Form, Pivot};

use super::read;
use super::spelling::{VALUES_FIELD, data_function};
use crate::read::number_formats::{FormatCodes, built_in_id};
use crate::transaction::{PartKind, Transaction};
use crate::xml::{Markup, element};
use crate::{Error, Package};

/// That of Excel 2016, and the oldest that can refresh its tables.
const VERSION: u8 = 6;
const MIN_VERSION: u8 = 3;
const EXTENSION: &str = "{962EF5D1-5CA2-4c93-8EF4-DBF5C05439D2}";
const EXTENSION_NAMESPACE: &str = "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main";

/// A pivot table to add. Fields are known by their positions in `fields`.
pub struct PivotDesign {
    pub name: String,
    pub corner: Cell,
    pub source: PivotSource,
    /// The heading of each column of the source, and the code of its number format.
    pub fields: Vec<(String, String)>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub filters: Vec<usize>,
    /// Each with its caption.
    pub values: Vec<(usize, Aggregate, String)>,
    pub form: Form,
}

pub enum PivotSource {
    /// Of a table, or defined.
    Name(String),
    Range(Area),
}

impl Package {
    /// Adds a pivot table with a cache of its own, and gives it as the model is to have it.
    pub fn add_pivot(&mut self, model: &Model, design: &PivotDesign) -> Result<Pivot, Error> {
        self.transact(|transaction| transaction.add_pivot(model, design))
    }
}

impl Transaction<'_> {
    fn add_pivot(&mut self, model: &Model, design: &PivotDesign) -> Result<Pivot, Error> {
        let workbook = self.package.workbook_part();
        let namespaces = self.namespaces();
        let codes = match self.package.workbook_related("styles") {
            Some(styles) => FormatCodes::of(self.parts.document(styles)?.root()),
            None => FormatCodes::default(),
        };
        let format_id = |code: &str| codes.id(code).or_else(|| built_in_id(code)).unwrap_or(0);
        let formats: Vec<_> = design.fields.iter().map(|(_, code)| format_id(code)).collect();

        let root = cache(model, design, &formats).attr("xmlns", namespaces.main);
        let cache = self.add_part(workbook, PartKind::PIVOT_CACHE, &root)?;
        let id = self.change_part(workbook, |workbook| {
            let ids = workbook.root().descendants().filter_map(|it| it.parsed::<u32>("cacheId"));
            let id = ids.max().map_or(1, |most| most.wrapping_add(1));
            workbook.declare("r", namespaces.relationships)?;
            let entry = element("pivotCache").attr("cacheId", id).attr("r:id", &cache.id);
            workbook.add(&["pivotCaches"], &[entry]).map(|()| id)
        })?;

        let root = table(design, &formats).attr("xmlns", namespaces.main).attr("cacheId", id);
        let sheet = design.corner.sheet;
        let table = self.add_part(&self.worksheet(sheet)?, PartKind::PIVOT_TABLE, &root)?.part;
        let kind = format!("{}/{}", namespaces.relationships, PartKind::PIVOT_CACHE.relationship);
        let pointer =
            element("Relationship").attr("Type", kind).attr("Target", format!("/{}", cache.part));
        self.relate(&table, vec![pointer])?;
        let added =
            read::read_tables(self.parts, workbook, &[(sheet, table)], &codes, model)?.pop();
        added.ok_or_else(|| Error::Refused("its parts could not be added".into()))
    }
}

fn cache(model: &Model, design: &PivotDesign, formats: &[u32]) -> Markup {
    let source = element("worksheetSource");
    let source = match &design.source {
        PivotSource::Name(name) => source.attr("name", name),
        PivotSource::Range(area) => {
            source.attr("ref", area).attr("sheet", &model.sheet(area.sheet).name)
        }
    };
    let fields = design.fields.iter().zip(formats).map(|((name, _), format)| {
        element("cacheField")
            .attr("name", name)
            .attr("numFmtId", format)
            .child(element("sharedItems"))
    });
    // `invalid` asks for the first refresh, and the limit keeps Excel from holding on to old items.
    versioned("pivotCacheDefinition", "refreshedVersion")
        .attr("invalid", 1)
        .attr("missingItemsLimit", 0)
        .child(element("cacheSource").attr("type", "worksheet").child(source))
        .children(list("cacheFields", fields))
}

fn table(design: &PivotDesign, formats: &[u32]) -> Markup {
    let is_compact = design.form == Form::Compact;
    let is_outline = design.form != Form::Tabular;
    let axes =
        [("axisRow", &design.rows), ("axisCol", &design.columns), ("axisPage", &design.filters)];
    let fields = formats.iter().enumerate().map(|(field, &format)| {
        let axis = axes.iter().find(|(_, fields)| fields.contains(&field)).map(|(axis, _)| axis);
        element("pivotField")
            .attr_if("axis", axis)
            .attr_if("sortType", axis.map(|_| "ascending"))
            .flag("dataField", design.values.iter().any(|value| value.0 == field), false)
            .flag("compact", is_compact, true)
            .flag("outline", is_outline, true)
            .attr_unless("numFmtId", format, 0)
            .attr("showAll", 0)
    });
    let level = |field: i64| element("field").attr("x", field);
    let rows = design.rows.iter().map(|&field| level(field as i64));
    let values_level = (design.values.len() > 1).then(|| level(VALUES_FIELD));
    let columns = design.columns.iter().map(|&field| level(field as i64)).chain(values_level);
    let pages =
        design.filters.iter().map(|field| element("pageField").attr("fld", field).attr("hier", -1));
    let data = design.values.iter().map(|(field, aggregate, caption)| {
        element("dataField")
            .attr("name", caption)
            .attr("fld", field)
            .attr_unless("subtotal", data_function(*aggregate), "sum")
            .attr_unless("numFmtId", if aggregate.keeps_unit() { formats[*field] } else { 0 }, 0)
    });
    let offsets = ["firstHeaderRow", "firstDataRow", "firstDataCol"].into_iter();
    let location = element("location").attr("ref", design.corner);
    let bold = ["showRowHeaders", "showColHeaders", "showLastColumn"].into_iter();
    let style = element("pivotTableStyleInfo").attr("name", "PivotStyleLight16");
    let extension = element("ext").attr("uri", EXTENSION).attr("xmlns:x14", EXTENSION_NAMESPACE);
    let extension = extension.child(element("x14:pivotTableDefinition").attr("hideValuesRow", 1));
    versioned("pivotTableDefinition", "updatedVersion")
        .attr("name", &design.name)
        .attr("dataCaption", "Values")
        .attr("applyWidthHeightFormats", 1)
        .attr("useAutoFormatting", 1)
        .attr("indent", 0)
        .flag("compact", is_compact, true)
        .flag("compactData", is_compact, true)
        .flag("outline", is_outline, false)
        .flag("outlineData", is_outline, false)
        .child(offsets.fold(location, |location, name| location.attr(name, 0)))
        .children(list("pivotFields", fields))
        .children(list("rowFields", rows))
        .children(list("colFields", columns))
        .children(list("pageFields", pages))
        .children(list("dataFields", data))
        .child(bold.fold(style, |style, name| style.attr(name, 1)))
        .child(element("extLst").child(extension))
}

/// `latest` is the attribute for the version that last changed it.
fn versioned(name: &str, latest: &str) -> Markup {
    element(name)
        .attr("createdVersion", VERSION)
        .attr(latest, VERSION)
        .attr("minRefreshableVersion", MIN_VERSION)
}

/// An element that counts its children, unless it has none.
fn list(name: &str, children: impl Iterator<Item = Markup>) -> Option<Markup> {
    let children: Vec<_> = children.collect();
    (!children.is_empty()).then(|| element(name).attr("count", children.len()).children(children))
}
