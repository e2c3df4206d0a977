//! What a cell's `cm` and `vm` mean: that its formula spills, or that it holds a newer error.
//!
//! Both count blocks from 1. A block's record names a type, also from 1, and counts from 0 into
//! the `futureMetadata` of that type.

use cellwise_base::CellError;

use crate::Error;
use crate::opc::{Parts, Relationship};
use crate::xml::Element;

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// For each block of cell metadata, whether it marks a formula that spills.
    pub spills: Vec<bool>,
    /// For each block of value metadata, its error, unless it is a picture or a linked data type.
    pub errors: Vec<Option<CellError>>,
    /// For each, the position of its rich value.
    rich_values: Vec<Option<usize>>,
}

impl Metadata {
    pub const SPILL_TYPE: &str = "XLDAPR";
    pub const RICH_VALUE_TYPE: &str = "XLRICHVALUE";

    pub fn read(parts: &Parts, relationships: &[Relationship]) -> Result<Self, Error> {
        let related = |kind| {
            parts.targets(relationships, kind).next().map(|part| parts.document(part)).transpose()
        };
        let Some(document) = related("sheetMetadata")? else { return Ok(Self::default()) };
        let rich_errors = match (related("rdRichValue")?, related("rdRichValueStructure")?) {
            (Some(values), Some(structures)) => rich_errors(values.root(), structures.root()),
            _ => Vec::new(),
        };
        let root = document.root();
        let spills = details(root, "cellMetadata", Self::SPILL_TYPE, "dynamicArrayProperties");
        let blocks = details(root, "valueMetadata", Self::RICH_VALUE_TYPE, "rvb");
        let rich_values: Vec<Option<usize>> = blocks.map(|detail| detail?.parsed("i")).collect();
        Ok(Self {
            spills: spills.map(|detail| detail.is_some_and(|all| all.flag("fDynamic"))).collect(),
            errors: rich_values.iter().map(|&value| *rich_errors.get(value?)?).collect(),
            rich_values,
        })
    }

    /// Whether an array formula whose cell has this `cm` spills.
    pub fn is_spill(&self, cell_metadata: u32) -> bool {
        self.spills.get((cell_metadata as usize).wrapping_sub(1)) == Some(&true)
    }

    /// The error that this `vm` stands for.
    pub fn error(&self, value_metadata: u32) -> Option<CellError> {
        *self.errors.get((value_metadata as usize).wrapping_sub(1))?
    }

    /// The position of the rich value that this `vm` stands for, unless that is an error.
    pub fn rich_value(&self, value_metadata: u32) -> Option<usize> {
        let value = self.rich_values.get((value_metadata as usize).wrapping_sub(1))?;
        value.filter(|_| self.error(value_metadata).is_none())
    }

    /// The `cm` for a formula that spills; 0 if there is none.
    pub fn spill_block(&self) -> u32 {
        self.spills.iter().position(|&spills| spills).map_or(0, |at| at as u32 + 1)
    }

    /// The `vm` for an error; 0 if there is none.
    pub fn error_block(&self, error: CellError) -> u32 {
        self.errors.iter().position(|&known| known == Some(error)).map_or(0, |at| at as u32 + 1)
    }

    /// Whether an error is newer than the format, so that it is saved as `#VALUE!` with a `vm`.
    pub fn is_rich(error: CellError) -> bool {
        error >= CellError::Spill
    }
}

/// For each block in `list`, the element named `detail` that its record of one type leads to.
fn details<'a>(
    root: Element<'a>,
    list: &str,
    type_name: &str,
    detail: &str,
) -> impl Iterator<Item = Option<Element<'a>>> {
    let position = root.list("metadataTypes").position(|known| known.has("name", type_name));
    let type_number = position.map(|at| at + 1);
    let future = root.children("futureMetadata").filter(|all| all.has("name", type_name));
    let details: Vec<_> = future
        .flat_map(|all| all.children("bk"))
        .map(|block| block.descendants().find(|element| element.name() == detail))
        .collect();
    root.list(list).map(move |block| {
        let record = block.elements().find(|record| record.parsed("t") == type_number)?;
        *details.get(record.parsed::<usize>("v")?)?
    })
}

/// For each rich value, its error. `errorType` is one less than what `ERROR.TYPE` gives.
fn rich_errors(values: Element, structures: Element) -> Vec<Option<CellError>> {
    let error = |error_type: Option<usize>| {
        Some(CellError::ALL.get(error_type?)?.0).filter(|&error| Metadata::is_rich(error))
    };
    rich_fields(values, structures, "errorType").map(error).collect()
}

/// For each rich value, the whole number in its field of that key.
pub fn rich_fields<'a>(
    values: Element<'a>,
    structures: Element,
    key: &str,
) -> impl Iterator<Item = Option<usize>> + use<'a> {
    let position = |structure: Element| structure.elements().position(|it| it.has("n", key));
    let positions: Vec<_> = structures.children("s").map(position).collect();
    values.children("rv").map(move |value| {
        let field = (*positions.get(value.parsed::<usize>("s")?)?)?;
        value.children("v").nth(field)?.text().parse().ok()
    })
}
