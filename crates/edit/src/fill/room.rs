//! Chooses how a list grows or shrinks: by whole rows, or by the cells below it alone.
//!
//! Whole rows keep all that lies below in one piece, so they are the rule. They will not do if they
//! would run through something beside the list.

use cellwise_base::{Area, MAX_COLS};
use cellwise_engine::Book;
use cellwise_syntax::follow::Move;

use super::formulas::FormulaColumn;
use super::list::List;

/// The move that gives the list that many rows.
pub fn make(book: &Book, list: &List, formulas: &[FormulaColumn], rows: u32) -> Move {
    let model = book.model();
    let tables = model.tables.iter().map(|table| table.area);
    let around = tables.clone().filter(|table| table.intersect(list.area).is_some());
    let cols = around
        .flat_map(|table| [table.left, table.right])
        .chain(formulas.iter().map(|column| column.col));
    let block = cols.map(|col| list.column(col)).fold(list.area, Area::hull);
    let whole = Move::resize(block, rows, true);
    let narrow = Move::resize(block, rows, false);

    let everywhere = Area::whole_sheet(block.sheet);
    let pivots = model.pivots.iter().map(|pivot| pivot.area);
    let solids = tables.chain(pivots).chain(book.extents_within(everywhere));
    let solids: Vec<_> = solids.filter(|area| area.sheet == block.sheet).collect();
    let is_beside = |area: &Area| area.left > block.right || area.right < block.left;
    let has_neighbours = |top, bottom| {
        let left = block.left.checked_sub(1).map(|right| Area { top, bottom, right, ..everywhere });
        let right = (block.right + 1 < MAX_COLS).then(|| Area {
            top,
            bottom,
            left: block.right + 1,
            ..everywhere
        });
        left.into_iter().chain(right).any(|side| book.snapshot().holds_anything(side))
    };
    let is_in_the_way = if whole.growth < 0 {
        let lost = Area { top: whole.at, bottom: block.bottom, ..everywhere };
        has_neighbours(lost.top, lost.bottom)
            || solids.iter().any(|area| is_beside(area) && area.intersect(lost).is_some())
    } else {
        // What lies beside a plain range is most often its labels, which belong to its rows.
        let runs_past = list.table.is_some()
            && has_neighbours(block.bottom, block.bottom)
            && has_neighbours(whole.at, whole.at);
        let merged = &model.sheet(block.sheet).merged;
        let would_tear = solids.iter().chain(merged).any(|&area| narrow.tears(area));
        !would_tear && (runs_past || solids.iter().any(|area| is_beside(area) && whole.cuts(*area)))
    };
    if is_in_the_way { narrow } else { whole }
}
