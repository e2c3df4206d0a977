//! What has happened to a document since it was read. It follows every move of its cells.

use cellwise_base::{Area, Cell, CellSet, Cells, SheetId, Text, Value};
use cellwise_syntax::follow::Move;

use crate::{Model, Spills};

/// The edits of cells, and what they replaced.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// Whether anything at all has been edited.
    pub is_edited: bool,
    /// The cells whose constant or formula has been set or cleared.
    pub edited: CellSet,
    /// What the constants among them were as first read, by sheet.
    pub originals: Vec<Cells>,
    /// The formulas, and the corners of the pivot tables, that read cells which were then deleted.
    /// What was saved for them no longer follows from what they read.
    pub outdated: CellSet,
    /// The cells for which the package holds another result than the one first read, because the
    /// document came by way of a saved file. See [`Provenance`](crate::Provenance).
    pub resaved: CellSet,
    /// The formulas put in place of a saved result that cannot be computed, which they still show.
    pub frozen: CellSet,
    /// The texts of deleted cells, which must leave the file with them.
    pub deleted_texts: Vec<Text>,
}

/// What a writer must replay over the original of one sheet, besides the edits of cells.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The insertions and deletions, in order.
    pub moves: Vec<Move>,
    /// Whether a formula reads otherwise, because what it refers to has moved or has a new name.
    pub is_reworded: bool,
    /// Whether the styles of cells, the formats of rows or columns, or the merges have changed.
    pub is_restyled: bool,
}

impl History {
    /// Notes that an area is about to be edited. `values` are those of its sheet.
    pub fn record_edit(&mut self, model: &Model, spills: &Spills, values: &Cells, area: Area) {
        let formulas = &model.sheet(area.sheet).formulas;
        for (row, col, value) in values.filled(area) {
            let cell = Cell::new(area.sheet, row, col);
            let is_result = || formulas.at(row, col).is_some() || spills.anchor_of(cell).is_some();
            if !self.edited.contains(cell) && !is_result() {
                self.originals_mut(area.sheet).set(row, col, value.clone());
            }
        }
        self.edited.insert(area);
    }

    pub(crate) fn sets_mut(&mut self) -> [&mut CellSet; 4] {
        [&mut self.edited, &mut self.outdated, &mut self.resaved, &mut self.frozen]
    }

    /// The constant that an edited cell first held.
    pub fn original(&self, cell: Cell) -> &Value {
        let sheet = self.originals.get(cell.sheet.index());
        sheet.map_or(&Value::Blank, |cells| cells.get(cell.row, cell.col))
    }

    pub fn originals_mut(&mut self, sheet: SheetId) -> &mut Cells {
        if self.originals.len() <= sheet.index() {
            self.originals.resize_with(sheet.index() + 1, Cells::default);
        }
        &mut self.originals[sheet.index()]
    }
}
