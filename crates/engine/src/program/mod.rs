//! Formulas made ready to run: parsed, with sheets, names, tables and functions looked up.

mod address;
mod bind;
mod by_value;
mod calls;
mod catalog;
mod growing;
mod memo;
mod node;
mod padding;
mod probe;
mod references;
mod relative;

use cellwise_base::{Area, Cell};

use crate::model::{Formula, FormulaKind, Model};
pub use bind::Flaw;
pub(crate) use bind::{Binder, Mode};
pub(crate) use by_value::reads_values;
pub(crate) use catalog::{Catalog, NameId};
pub(crate) use node::{Branches, Definition, Node, NodeKind, UNKNOWN, Variables};
pub use probe::Outcome;
pub(crate) use probe::{Log, Probe, Probes};
pub(crate) use relative::RelativeArea;

/// One formula, for all the cells that hold copies of it.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) root: Node,
    /// Every reference in it and in the names that it uses, whether or not it is evaluated.
    pub(crate) reads: Box<[RelativeArea]>,
    pub(crate) traits: Traits,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    /// It may read cells beyond [`Program::reads`], as `INDIRECT` does.
    pub(crate) reads_unknown: bool,
    /// It may change with the seed, the clock or the user's functions.
    pub(crate) volatile: bool,
    /// It calls `SUBTOTAL` or `AGGREGATE`.
    pub(crate) subtotal: bool,
    /// It may lack a prefix, or spell something as only the formula bar does.
    pub(crate) may_be_misspelled: bool,
    /// Its result is of the moment or the place at which it is calculated, as that of `NOW` is.
    pub(crate) is_fleeting: bool,
}

impl Program {
    pub(crate) fn of_formula(model: &Model, catalog: &Catalog, formula: &Formula) -> Self {
        Self::bound_by(Binder::new(model, catalog, formula.origin()), formula)
    }

    /// The same, with a probe around each of some parts.
    pub(crate) fn probed(
        model: &Model,
        catalog: &Catalog,
        formula: &Formula,
        probes: Probes,
    ) -> Self {
        let mut binder = Binder::new(model, catalog, formula.origin());
        binder.probes = Some(Box::new(probes));
        Self::bound_by(binder, formula)
    }

    fn bound_by(mut binder: Binder, formula: &Formula) -> Self {
        let root = match formula.kind() {
            FormulaKind::Plain => binder.formula(formula.text(), Mode::Intersecting),
            FormulaKind::DataTable { .. } => {
                // Its inputs reach it through the formulas in its margins.
                binder.traits.reads_unknown = true;
                NodeKind::Omitted.into()
            }
            FormulaKind::Array { rows, cols } if (rows, cols) != (1, 1) => {
                let mut root = binder.formula(formula.text(), Mode::Array);
                padding::pad_tested_arrays(&mut root);
                root
            }
            _ => binder.formula(formula.text(), Mode::Array),
        };
        binder.finish(root)
    }

    /// For each reference, the area that copies of it in the one column `cells` can read.
    pub(crate) fn footprints(&self, cells: Area) -> impl Iterator<Item = Area> {
        self.reads.iter().map(move |read| read.footprint(cells))
    }

    /// The references of the copy in one cell.
    pub(crate) fn reads_at(&self, cell: Cell) -> impl Iterator<Item = Area> {
        self.reads.iter().map(move |read| read.at(cell))
    }
}
