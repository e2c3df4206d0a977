//! From a file's bytes to a model and its values.

mod batch;
mod copies;
mod link_items;
mod links;
pub(crate) mod number_formats;
pub(crate) mod sheet;
pub(crate) mod tables;
pub(crate) mod value;
mod workbook;

use std::sync::Arc;

use cellwise_base::{Cells, DateSystem, SheetId, Text};
use cellwise_model::{Document, Model};

use self::batch::Batch;
use self::number_formats::CellStyles;
use self::sheet::SheetBuilder;
use self::workbook::Workbook;
use crate::metadata::Metadata;
use crate::opc::Parts;
use crate::package::{Contents, SheetPart};
use crate::pipeline::{self, Streams};
use crate::scan::{Chunks, List, strings};
use crate::{Error, Package};

/// A workbook as its file holds it.
#[derive(Debug)]
pub struct Loaded {
    pub document: Document,
    pub package: Package,
}

/// Reads an xlsx or xlsm file.
pub fn read(bytes: Vec<u8>) -> Result<Loaded, Error> {
    let mut parts = Parts::open(bytes)?;
    let mut model = Model::default();
    let workbook = Workbook::read(&parts, &mut model)?;
    let related = |kind| parts.targets(&workbook.relationships, kind).next();
    let metadata = Metadata::read(&parts, &workbook.relationships)?;
    let context = Context {
        metadata: &metadata,
        date_system: model.settings.date_system,
        has_placeholders: workbook.wants_recalculation,
    };
    let mut builders: Vec<_> =
        workbook.worksheets.iter().map(|(id, part)| SheetBuilder::new(*id, part)).collect();
    let styles = related("styles");
    let strings = related("sharedStrings");
    let mut marked = Vec::new();
    let (cells, cell_styles) = pipeline::join(
        styles.map_or(0, |part| parts.size(part)),
        || read_cells(&parts, strings, &workbook.worksheets, &context, &mut builders, &mut marked),
        || number_formats::read(&parts, styles),
    );
    let CellStyles { number_formats, facts, codes: format_codes } = cells.and(cell_styles)?;
    model.number_formats = number_formats;
    model.style_facts = facts;

    let mut values = vec![Cells::default(); model.sheets.len()];
    let mut sheets: Vec<Option<SheetPart>> = model.sheets.iter().map(|_| None).collect();

    for (builder, (id, part)) in builders.into_iter().zip(&workbook.worksheets) {
        let (cells, rows, frame) = builder.finish(&mut model.sheets[id.index()]);
        values[id.index()] = cells;
        sheets[id.index()] = Some(SheetPart { name: part.clone(), rows: Some(rows.into()) });
        parts.set_frame(part, frame);
        tables::read(&parts, part, *id, &mut model)?;
    }
    crate::pivot::read(&parts, &workbook.part, &workbook.worksheets, &format_codes, &mut model)?;
    links::read(&parts, &workbook.links, &mut model, &mut values)?;
    let contents = Contents {
        signatures: crate::signature::origin(&parts.relationships("")?),
        parts,
        workbook: workbook.part,
        relationships: workbook.relationships.into(),
        sheets,
        links: workbook.links,
        metadata,
        namespaces: workbook.namespaces,
        formula_cells: Arc::new(model.formula_cells().collect()),
        has_foreign_strings: false,
        queues: Default::default(),
        marked_texts: marked.into(),
        cache: Default::default(),
    };
    Ok(Loaded { document: Document::new(model, values), package: Package(Arc::new(contents)) })
}

/// What the meaning of a cell depends on.
struct Context<'a> {
    metadata: &'a Metadata,
    date_system: DateSystem,
    /// Whether the writer could not calculate, so that a formula's 0 is no result.
    has_placeholders: bool,
}

enum Scanned {
    Strings((Vec<Text>, strings::Marked)),
    /// With the position of its worksheet.
    Cells(usize, Box<Batch>),
}

/// Scans the shared strings and all worksheets side by side. The strings are delivered first.
fn read_cells(
    parts: &Parts,
    shared_strings: Option<&str>,
    worksheets: &[(SheetId, String)],
    context: &Context,
    builders: &mut [SheetBuilder],
    marked: &mut strings::Marked,
) -> Result<(), Error> {
    let shared_strings = shared_strings.filter(|part| parts.size(part) > 0);
    let sheets = worksheets.iter().enumerate().map(|(at, (_, part))| (part.as_str(), Some(at)));
    let sources: Vec<_> =
        shared_strings.map(|part| (part, None)).into_iter().chain(sheets).collect();
    let streams = Streams {
        count: sources.len(),
        bytes: sources.iter().map(|(part, _)| parts.size(part)).sum(),
        open: |source: usize| match sources[source] {
            (part, None) => Chunks::new(parts, part, List::Strings),
            (part, Some(_)) => Chunks::new(parts, part, List::Rows),
        },
    };
    let mut strings = Vec::new();
    streams.run(
        |(): &mut (), source, chunk| {
            let (part, worksheet) = sources[source];
            let scanned = match worksheet {
                None => strings::shared(&chunk).map(Scanned::Strings),
                Some(at) => Batch::scan(&chunk, worksheets[at].0, context)
                    .map(|batch| Scanned::Cells(at, batch.into())),
            };
            scanned.map_err(|fault| fault.in_part(part))
        },
        |results| {
            for scanned in results {
                match scanned? {
                    Scanned::Strings((more, more_marked)) => {
                        strings.extend(more);
                        marked.extend(more_marked);
                    }
                    Scanned::Cells(at, mut batch) => {
                        marked.append(&mut batch.marked);
                        builders[at].add(*batch, &strings)?;
                    }
                }
            }
            Ok(())
        },
    )
}
