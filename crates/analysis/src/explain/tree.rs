//! The trees of precedents and of dependents, folded by block and bounded in size.
//!
//! A block that leads back to itself, as a running balance does, stands for all its cells that the
//! tree would reach. So a chain of any length is a few lines, and no cell is expanded twice.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use cellwise_base::{Area, Cell, CellSet};
use cellwise_engine::Book;
use cellwise_engine::read::rectangles;
use cellwise_model::Formula;
use serde::Serialize;

use super::{Block, Explainer, MAX_DEPTH};
use crate::areas::UsedAreas;
use crate::upstream::{reads, upstream};

/// How many blocks a tree may have.
struct Limits {
    in_all: usize,
    under_one: usize,
}

/// About a page.
const DEFAULT_LIMITS: Limits = Limits { in_all: 40, under_one: 12 };
/// For a tree whose depth is given, and for the first level of any.
const WIDE_LIMITS: Limits = Limits { in_all: 5000, under_one: 200 };

/// A block in a tree.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// Its cells.
    #[serde(flatten)]
    pub block: Block,
    /// The blocks that it reads or, among dependents, that read it.
    pub children: Vec<Node>,
    /// How many more of those there are, past the depth or the size of the tree.
    pub more: usize,
    /// Whether its children are given elsewhere in the tree.
    pub repeated: bool,
}

pub(super) struct Tree<'a> {
    explainer: &'a Explainer<'a>,
    book: &'a Book,
    used: UsedAreas<'a>,
    root: Cell,
    /// The dependents whose formulas work out what to read, with what they do. Absent upwards.
    steering: Option<Vec<(Cell, Vec<Area>)>>,
    /// All the cells that the tree would reach without bounds.
    reach: OnceCell<CellSet>,
}

/// A node, in a list of them level by level. Its parent and children are positions in that list.
struct Entry {
    cells: Area,
    parent: usize,
    depth: usize,
    children: std::ops::Range<usize>,
    more: usize,
    repeated: bool,
}

impl Entry {
    fn new(cells: Area) -> Self {
        Self { cells, parent: 0, depth: 0, children: 0..0, more: 0, repeated: false }
    }
}

impl<'a> Tree<'a> {
    pub(super) fn upwards(explainer: &'a Explainer<'a>, root: Cell) -> Self {
        let book = explainer.book;
        let used = UsedAreas::new(explainer.book);
        Self { explainer, book, used, root, steering: None, reach: OnceCell::new() }
    }

    pub(super) fn downwards(explainer: &'a Explainer<'a>, root: Cell, dependents: CellSet) -> Self {
        let book = explainer.book;
        let spans = book.model().spans().filter(|(_, span)| book.reads_unknown(&span.formula));
        let steering = spans
            .flat_map(|(cells, _)| dependents.cells(cells))
            .map(|cell| (cell, book.precedents(cell)));
        let steering = Some(steering.collect());
        Self { steering, reach: dependents.into(), ..Self::upwards(explainer, root) }
    }

    /// The blocks next to the root, and as many levels beyond as there is room for.
    pub(super) fn grow(&self, depth: Option<usize>) -> Vec<Node> {
        let limits = if depth.is_some() { WIDE_LIMITS } else { DEFAULT_LIMITS };
        let mut entries = vec![Entry::new(self.root.into())];
        let mut expanded = CellSet::default();
        expanded.insert(self.root.into());
        let mut parent = 0;
        while let Some(&Entry { cells, depth: level, repeated, .. }) = entries.get(parent) {
            let mut next = if repeated { Vec::new() } else { self.neighbours(cells) };
            // A block that reads itself has been widened to all such cells.
            next.retain(|&block| cells.is_cell() || cells.intersect(block) != Some(block));
            let room = match parent {
                _ if level >= depth.unwrap_or(MAX_DEPTH) => 0,
                0 => WIDE_LIMITS.under_one,
                _ if entries.len() + next.len().min(limits.under_one) > limits.in_all => 0,
                _ => limits.under_one,
            };
            let start = entries.len();
            for &block in next.iter().take(room) {
                let block = self.widened(block, &entries, parent);
                if entries[start..].iter().all(|sibling| sibling.cells != block) {
                    let leads_on = self.steering.is_some() || self.formula(block).is_some();
                    let repeated = leads_on && !expanded.insert(block);
                    entries.push(Entry { parent, depth: level + 1, repeated, ..Entry::new(block) });
                }
            }
            entries[parent].children = start..entries.len();
            entries[parent].more = next.len().saturating_sub(room);
            parent += 1;
        }
        self.nodes(&entries, &entries[0])
    }

    fn nodes(&self, entries: &[Entry], parent: &Entry) -> Vec<Node> {
        let node = |entry: &Entry| Node {
            block: self.explainer.block(entry.cells),
            children: self.nodes(entries, entry),
            more: entry.more,
            repeated: entry.repeated,
        };
        entries[parent.children.clone()].iter().map(node).collect()
    }

    /// If a block's formula is on the way to it already, all its copies that the tree reaches.
    fn widened(&self, block: Area, entries: &[Entry], parent: usize) -> Area {
        let mut way =
            std::iter::successors(Some(parent), |&at| (at > 0).then(|| entries[at].parent));
        let copies = self.explainer.copies(block.corner());
        if copies.is_cell() || !way.any(|at| copies.intersect(entries[at].cells).is_some()) {
            return block;
        }
        let reach = self.reach.get_or_init(|| upstream(self.book, &[self.root.into()]));
        reach.stretches(copies).fold(block, Area::hull)
    }

    fn formula(&self, block: Area) -> Option<&'a Arc<Formula>> {
        self.book.formula(self.explainer.holder(block.corner()))
    }

    fn neighbours(&self, cells: Area) -> Vec<Area> {
        self.blocks(match &self.steering {
            None => self.read_by(cells),
            Some(steering) => self.readers_of(cells, steering),
        })
    }

    fn read_by(&self, cells: Area) -> Vec<Area> {
        let holders = match self.book.formula(cells.corner()) {
            Some(_) => cells,
            None => self.explainer.holder(cells.corner()).into(),
        };
        let spans = self.book.model().sheet(cells.sheet).formulas.within(holders);
        spans.flat_map(|(cells, span)| reads(self.book, &span.formula, cells)).collect()
    }

    fn readers_of(&self, cells: Area, steering: &[(Cell, Vec<Area>)]) -> Vec<Area> {
        let book = self.book;
        let filled = book
            .extents_within(cells)
            .filter(|extent| cells.contains(extent.corner()))
            .fold(cells, Area::hull);
        let is_read = |reads: &[Area]| reads.iter().any(|read| read.intersect(filled).is_some());
        let steered =
            steering.iter().filter(|(_, reads)| is_read(reads)).map(|&(cell, _)| cell.into());
        rectangles(book.readers(filled).into_iter().chain(steered).collect())
    }

    /// Cuts areas into copies of one formula, results of one array formula, and constants.
    fn blocks(&self, mut areas: Vec<Area>) -> Vec<Area> {
        let book = self.book;
        // The larger first, so that a cell within a range is not given again.
        areas.sort_unstable_by_key(|area| std::cmp::Reverse(area.size()));
        let mut seen = CellSet::default();
        let mut blocks = Vec::new();
        let mut copies: BTreeMap<*const Formula, Vec<Area>> = BTreeMap::new();
        for area in areas {
            let area = self.used.clip(area).unwrap_or(area.corner().into());
            if !seen.insert(area) {
                continue;
            }
            let mut constants = CellSet::default();
            constants.insert(area);
            for (cells, span) in book.model().sheet(area.sheet).formulas.within(area) {
                constants.remove(cells);
                copies.entry(Arc::as_ptr(&span.formula)).or_default().push(cells);
            }
            for filled in book.extents_within(area).filter_map(|extent| extent.intersect(area)) {
                constants.remove(filled);
                blocks.extend(book.formula(filled.corner()).is_none().then_some(filled));
            }
            let is_shown = |&cells: &Area| {
                cells == area || book.cells(area.sheet).filled(cells).next().is_some()
            };
            blocks.extend(
                rectangles(constants.stretches(area).collect()).into_iter().filter(is_shown),
            );
        }
        blocks.extend(copies.into_values().flat_map(rectangles));
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }
}
