//! How a cell gets its value: the parts of its formula, its branches, and the cells behind it.

mod branches;
mod error_path;
mod parts;
mod text;
mod tree;

use std::sync::Arc;

use cellwise_base::{Area, Cell};
use cellwise_engine::read::{calculate, fail_if_stopped};
use cellwise_engine::{Book, Range};
use cellwise_model::{Address, Error, Output, Result};
use foldhash::HashMap;
use serde::Serialize;

pub use self::branches::Branch;
pub use self::error_path::ErrorPath;
pub use self::parts::Part;
pub use self::tree::Node;
use self::tree::Tree;
use crate::areas::all_sheets;
use crate::info::{LabelledRange, constants, labelled_ranges, names_and_areas};
use crate::labels::label;
use crate::upstream::upstream;
use crate::wording::shown;

/// The greatest [`Options::depth`].
pub const MAX_DEPTH: usize = 50;

/// What an explanation includes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How many levels its trees have. By default they go on until they fill a page.
    pub depth: Option<usize>,
    /// Whether to list all the constants that the cell is calculated from.
    pub inputs: bool,
    /// Whether to give the tree of what is calculated from the cell.
    pub dependents: bool,
}

/// How one cell gets its value. It displays as `cellwise explain` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The cell itself.
    #[serde(flatten)]
    pub cell: Block,
    /// The cells that hold copies of its formula, or that its formula fills.
    pub block: Option<Address>,
    /// The parts of the formula, each before those within it.
    pub parts: Vec<Part>,
    /// The results of the formula's `IF`, `IFS`, `SWITCH` and `CHOOSE`.
    pub branches: Vec<Branch>,
    /// Where its error comes from, if its value is one.
    pub error_path: Option<ErrorPath>,
    /// What it reads.
    pub precedents: Vec<Node>,
    /// The constants that it is calculated from, if they were asked for.
    pub inputs: Option<Vec<LabelledRange>>,
    /// What reads it, if that was asked for.
    pub dependents: Option<Vec<Node>>,
    /// How many cells are calculated from it, directly or not, if dependents were asked for.
    pub dependent_cells: Option<u64>,
}

/// A cell, copies of one formula, or constants that lie together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Block {
    /// Where they are.
    pub range: Address,
    /// The defined name that stands for just these cells.
    pub name: Option<String>,
    /// The nearest text to their left, or above them.
    pub label: Option<String>,
    /// The formula of the first.
    pub formula: Option<String>,
    /// The value of the first.
    pub value: Output,
    /// That value in its number format, and text in quotes.
    pub text: String,
    /// Why some of them are not computed.
    pub not_computed: Option<String>,
}

/// Calculates the workbook and shows how one cell gets its value.
pub fn explain(book: &mut Book, cell: Cell, options: &Options) -> Result<Explanation> {
    if options.depth.is_some_and(|depth| depth > MAX_DEPTH) {
        let reason =
            format!("the depth can be at most {MAX_DEPTH}; the list of inputs has no limit");
        return Err(Error::Refused(reason));
    }
    calculate(book)?;
    let (_, named) = names_and_areas(book);
    let explanation = Explainer { book, named }.explain(cell, options);
    fail_if_stopped(book)?;
    Ok(explanation)
}

struct Explainer<'a> {
    book: &'a Book,
    /// The areas that defined names stand for.
    named: HashMap<Area, String>,
}

impl Explainer<'_> {
    fn explain(&self, cell: Cell, options: &Options) -> Explanation {
        let book = self.book;
        let holder = self.holder(cell);
        let trace = book.trace(holder);
        let copies = self.copies(holder);
        let block = copies.hull(book.extent(holder).unwrap_or(copies));
        let dependents = options.dependents.then(|| book.dependents(&[cell.into()]).cells);
        Explanation {
            cell: self.block(cell.into()),
            block: (!block.is_cell()).then(|| Address::new(book.model(), block)),
            parts: trace.as_ref().map_or(Vec::new(), |trace| self.parts(trace, holder)),
            branches: trace
                .as_ref()
                .map_or(Vec::new(), |trace| self.branches(trace, holder, copies)),
            error_path: self.error_path(cell),
            precedents: Tree::upwards(self, holder).grow(options.depth),
            inputs: options.inputs.then(|| self.inputs(cell)),
            dependent_cells: dependents.as_ref().map(|cells| cells.len() as u64),
            dependents: dependents
                .map(|cells| Tree::downwards(self, cell, cells).grow(options.depth)),
        }
    }

    /// The cell whose formula or constant gives a cell its value.
    fn holder(&self, cell: Cell) -> Cell {
        self.book.anchor_of(cell).unwrap_or(cell)
    }

    /// The rectangle of copies of its formula that a cell is in.
    fn copies(&self, cell: Cell) -> Area {
        let formulas = &self.book.model().sheet(cell.sheet).formulas;
        let Some(span) = formulas.at(cell.row, cell.col) else { return cell.into() };
        let is_alike = |&col: &u32| {
            formulas.at(cell.row, col).is_some_and(|other| {
                Arc::ptr_eq(&other.formula, &span.formula)
                    && (other.top, other.bottom) == (span.top, span.bottom)
            })
        };
        let left = (0..cell.col).rev().take_while(is_alike).last().unwrap_or(cell.col);
        let right = (cell.col..).take_while(is_alike).last().unwrap_or(cell.col);
        Area { sheet: cell.sheet, top: span.top, bottom: span.bottom, left, right }
    }

    fn inputs(&self, cell: Cell) -> Vec<LabelledRange> {
        let book = self.book;
        let read = upstream(self.book, &[cell.into()]);
        // Values cached from other workbooks are inputs too.
        let sheets = all_sheets(book);
        labelled_ranges(book, &constants(book, &read, &sheets), &self.named, &sheets)
    }

    fn block(&self, cells: Area) -> Block {
        let book = self.book;
        let holder = self.holder(cells.corner());
        let first = Range::of_cells(book, cells.corner().into());
        Block {
            range: Address::new(book.model(), cells),
            name: self.named.get(&cells).cloned(),
            label: label(book, cells),
            formula: book.formula(holder).map(|formula| formula.display_at(holder)),
            value: first.output(0, 0),
            text: shown(&first, 0, 0),
            not_computed: book.mark(cells).map(|mark| mark.cause.to_string()),
        }
    }
}
