//! Which cells the array formulas, spills and data tables cover.

use std::collections::BTreeMap;

use cellwise_base::{Area, Cell, SheetId};
use foldhash::HashMap;

/// The *extent* of each *anchor*, the cell that holds the formula. Extents never overlap, and one
/// of a single cell is not stored.
#[derive(Clone, Debug, Default)]
pub struct Spills {
    /// Each extent once for each of its columns, by sheet, column and top row.
    by_column: BTreeMap<(SheetId, u32, u32), Area>,
    /// The area that each blocked anchor wanted, or as much of it as fits on the sheet.
    blocked: HashMap<Cell, Area>,
    /// How often an extent has changed, or an anchor has been blocked or unblocked.
    pub changes: u64,
}

impl Spills {
    /// What the formula in a cell covers; nothing if it is a blocked spill.
    pub fn extent(&self, anchor: Cell) -> Option<Area> {
        (!self.blocked.contains_key(&anchor)).then(|| self.area(anchor))
    }

    /// The cells that the formula in a cell has values in.
    #[inline]
    pub fn area(&self, anchor: Cell) -> Area {
        let key = (anchor.sheet, anchor.col, anchor.row);
        self.by_column.get(&key).copied().unwrap_or(anchor.into())
    }

    /// Whether the anchor neither covers other cells nor waits to.
    #[inline]
    pub fn is_alone(&self, anchor: Cell) -> bool {
        self.extent(anchor).is_some_and(Area::is_cell)
    }

    /// The anchor of the extent of several cells that holds this one.
    pub fn anchor_of(&self, cell: Cell) -> Option<Cell> {
        self.overlapping(cell.into()).next().map(Area::corner)
    }

    /// The extents of several cells that reach into an area, each once.
    pub fn overlapping(&self, area: Area) -> impl Iterator<Item = Area> {
        let next_taken = move |from: u32| {
            let (&(sheet, col, _), _) = self.by_column.range((area.sheet, from, 0)..).next()?;
            (sheet == area.sheet && col <= area.right).then_some(col)
        };
        let next = move |&col: &u32| if col < area.right { next_taken(col + 1) } else { None };
        let columns = std::iter::successors(Some(area.left), next);
        columns.flat_map(move |col| {
            let above = self.by_column.range((area.sheet, col, 0)..=(area.sheet, col, area.bottom));
            let extents = above.rev().map(|(_, extent)| *extent);
            let reaching = extents.take_while(move |extent| extent.bottom >= area.top);
            reaching.filter(move |extent| col == extent.left.max(area.left))
        })
    }

    pub fn any_is_blocked(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// The blocked anchors that want part of an area, in order.
    pub fn blocked_by(&self, area: Area) -> Vec<Cell> {
        let waiting = self.blocked.iter().filter(|(_, wanted)| wanted.intersect(area).is_some());
        let mut anchors: Vec<_> = waiting.map(|(anchor, _)| *anchor).collect();
        anchors.sort_unstable();
        anchors
    }

    /// Gives an anchor an extent, and unblocks it.
    pub fn resize(&mut self, anchor: Cell, extent: Area) {
        let was_blocked = self.blocked.remove(&anchor).is_some();
        let key = |col| (anchor.sheet, col, anchor.row);
        let old = self.area(anchor);
        self.changes += u64::from(was_blocked || old != extent);
        if old != extent {
            (old.left..=old.right).for_each(|col| _ = self.by_column.remove(&key(col)));
            if !extent.is_cell() {
                self.by_column.extend((extent.left..=extent.right).map(|col| (key(col), extent)));
            }
        }
    }

    /// Gives each extent the place that `moved` says, or drops it. Blocked anchors are forgotten.
    pub(crate) fn relocate(&mut self, moved: impl Fn(Area) -> Option<Area>) {
        let old = std::mem::take(self).by_column;
        let extents = old.into_iter().filter(|((_, col, _), extent)| *col == extent.left);
        for extent in extents.filter_map(|(_, extent)| moved(extent)) {
            self.resize(extent.corner(), extent);
        }
    }

    pub fn block(&mut self, anchor: Cell, wanted: Area) {
        self.resize(anchor, anchor.into());
        self.blocked.insert(anchor, wanted);
        self.changes += 1;
    }
}
