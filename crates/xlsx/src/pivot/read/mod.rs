//! Reading pivot tables: what each is, where it is drawn, and which cells it comes from.

mod cache;
mod filters;
mod sources;
mod table;

use std::sync::Arc;

use cellwise_base::{Area, DateSystem, SheetId};
use cellwise_model::Model;
use cellwise_model::pivot::{Definition, Pivot, PivotCache, Refresh, SourceKind};
use foldhash::HashMap;

use super::slicers::Slicer;
use crate::Error;
use crate::opc::Parts;
use crate::read::number_formats::FormatCodes;
use crate::xml::Element;

/// What the meaning of a definition depends on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub date_system: DateSystem,
    pub formats: &'a FormatCodes,
}

/// What the tables of one cache have in common.
struct Shared {
    id: u32,
    cache: Arc<PivotCache>,
    kind: SourceKind,
    sources: Vec<Area>,
    refresh: Refresh,
}

/// Adds the pivot tables of all worksheets to the model, which must have its names and tables.
pub fn read(
    parts: &Parts,
    workbook: &str,
    sheets: &[(SheetId, String)],
    formats: &FormatCodes,
    model: &mut Model,
) -> Result<(), Error> {
    let mut tables = Vec::new();
    for (sheet, sheet_part) in sheets {
        tables.extend(parts.related(sheet_part, "pivotTable")?.into_iter().map(|it| (*sheet, it)));
    }
    let pivots = read_tables(parts, workbook, &tables, formats, model)?;
    model.pivots.extend(pivots);
    Ok(())
}

/// Reads some tables, each given with its sheet, whose caches the model does not have yet.
pub fn read_tables(
    parts: &Parts,
    workbook: &str,
    tables: &[(SheetId, String)],
    formats: &FormatCodes,
    model: &Model,
) -> Result<Vec<Pivot>, Error> {
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let context = Context { date_system: model.settings.date_system, formats };
    let slicers = Slicer::read_all(parts, workbook, model)?;
    let first_id = model.pivots.iter().map(|pivot| pivot.cache_id + 1).max().unwrap_or(0);
    let (mut caches, mut pivots) = (HashMap::<String, Shared>::default(), Vec::new());
    for (sheet, part) in tables {
        let Some(cache) = parts.related(part, "pivotCacheDefinition")?.pop() else { continue };
        if !caches.contains_key(&cache) {
            let document = parts.document(&cache)?;
            let root = document.root();
            let (kind, sources) = sources::read(parts, workbook, root, model)?;
            let shared = Shared {
                id: first_id + caches.len() as u32,
                cache: cache::read(root, context).into(),
                refresh: refresh(root, &kind, &sources),
                kind,
                sources,
            };
            caches.insert(cache.clone(), shared);
        }
        let document = parts.document(part)?;
        pivots.extend(pivot(document.root(), *sheet, &caches[&cache], &slicers, context));
    }
    Ok(pivots)
}

/// Only Excel can reach an outside source, so its wish to do so on opening outdates nothing.
fn refresh(cache: Element, kind: &SourceKind, sources: &[Area]) -> Refresh {
    match cache.flag("invalid") {
        true => Refresh::Always,
        false if cache.flag("refreshOnLoad") && kind.is_cells() && !sources.is_empty() => {
            Refresh::OnOpening
        }
        false => Refresh::OnChange,
    }
}

fn pivot(
    root: Element,
    sheet: SheetId,
    shared: &Shared,
    slicers: &[Slicer],
    context: Context,
) -> Option<Pivot> {
    let location = root.child("location")?;
    let name = string(root, "name").unwrap_or_default();
    let mut table = table::read(root, location, &shared.cache, context);
    for slicer in slicers.iter().filter(|slicer| slicer.filters(sheet, &name)) {
        let Some(at) = slicer.field(&shared.cache) else { continue };
        if slicer.is_timeline {
            table.filters.iter_mut().for_each(|filter| filter.is_timeline |= filter.field == at);
        } else if let Some(field) = table.fields.get_mut(at) {
            field.is_sliced = true;
        }
    }
    Some(Pivot {
        name,
        area: Area::parse(sheet, &location.attribute("ref")?)?,
        source_kind: shared.kind.clone(),
        sources: shared.sources.clone(),
        cache_id: shared.id,
        refresh: shared.refresh,
        saved: Definition::new(table, Arc::clone(&shared.cache)).into(),
        refreshed: None,
        staleness: None,
    })
}

impl Context<'_> {
    fn number_format(self, element: Element) -> Option<String> {
        let code = self.formats.code(element.parsed("numFmtId")?);
        (code != "General").then(|| code.to_owned())
    }
}

fn string(element: Element, attribute: &str) -> Option<String> {
    element.attribute(attribute).map(String::from)
}

pub(super) fn is_set(element: Element, attribute: &str, default: bool) -> bool {
    element.attribute(attribute).map_or(default, |_| element.flag(attribute))
}

/// Whether one of an element's extensions has a flag.
fn extension_flag(element: Element, name: &str) -> bool {
    element.list("extLst").flat_map(Element::elements).any(|extension| extension.flag(name))
}

/// The fields that a pivot area is confined to, each with its first item.
fn references(owner: Element) -> Vec<(usize, u32)> {
    let references = owner.descendants().filter(|element| element.name() == "reference");
    let step = |it: Element| Some((it.parsed("field")?, it.child("x")?.parsed("v").unwrap_or(0)));
    references.filter_map(step).collect()
}
