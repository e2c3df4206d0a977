//! Finds the formulas that are filled down a list, and extends them to its new rows.

use std::sync::Arc;

use cellwise_base::{Area, Cell};
use cellwise_engine::Book;
use cellwise_model::{Formula, FormulaKind};
use cellwise_syntax::ast::ExprKind;
use cellwise_syntax::{parse, references, shape};

use super::list::List;
use crate::Editor;
use cellwise_model::Result;

/// A column, in a list or beside it, that has a formula for each row.
pub struct FormulaColumn {
    pub col: u32,
    /// The last run of copies. Absent if only the table knows the formula.
    pub copies: Option<Area>,
    /// Whether the table calls it a calculated column.
    is_calculated: bool,
    /// Whether a constant in the first row may be an opening balance.
    has_opening: bool,
}

pub fn find(editor: &Editor, list: &List) -> Result<Vec<FormulaColumn>> {
    if list.is_open_ended {
        return Ok(Vec::new());
    }
    let book = &*editor.book;
    let calculated = calculated(editor, list)?;
    let column = |col: u32| {
        let own =
            calculated.get(col.wrapping_sub(list.area.left) as usize).and_then(Option::as_ref);
        let is_calculated = own.is_some();
        // A lone formula is a pattern only in a list too short to repeat it.
        let is_pattern = |run: &Area| {
            run.rows() > 1
                || !is_calculated && list.area.rows() <= 2 && run.bottom == list.area.bottom
        };
        let copies = last_run(book, list.column(col)).filter(is_pattern);
        let has_opening = own.is_none_or(|formula| reads_cell_above(formula));
        (copies.is_some() || is_calculated).then_some(FormulaColumn {
            col,
            copies,
            is_calculated,
            has_opening,
        })
    };
    let mut columns: Vec<_> = (list.area.left..=list.area.right).filter_map(column).collect();
    let mut block = list.area;
    let last_col = book.used(list.area.sheet).map_or(0, |used| used.right);
    for col in (list.area.right + 1..=last_col).chain((0..list.area.left).rev()) {
        if let Some(beside) = column(col)
            .filter(|beside| beside.copies.is_some_and(|run| belongs(book, list, block, run)))
        {
            block = block.hull(list.column(col));
            columns.push(beside);
        }
    }
    Ok(columns)
}

fn calculated(editor: &Editor, list: &List) -> Result<Vec<Option<Arc<Formula>>>> {
    list.table.as_ref().map_or(Ok(Vec::new()), |table| editor.calculated_columns(table))
}

fn reads_cell_above(formula: &Formula) -> bool {
    let Cell { sheet, row, col } = formula.origin();
    let is_above = |area: Area| area.is_cell() && area.top + 1 == row && area.left == col;
    references(formula.text()).any(|reference| is_above(reference.area(sheet)))
}

/// Lets a table remember the formulas of which no copy will be left when
/// it has only `rows` rows.
pub fn remember(
    editor: &mut Editor,
    list: &List,
    columns: &[FormulaColumn],
    rows: u32,
) -> Result<()> {
    let Some(table) = &list.table else { return Ok(()) };
    for column in
        columns.iter().filter(|column| (list.area.left..=list.area.right).contains(&column.col))
    {
        let lost = column.copies.filter(|run| run.top >= list.area.top + rows);
        let formula = lost.and_then(|run| editor.book.formula(run.corner()));
        if let Some(formula) = formula.filter(|formula| formula.kind() == FormulaKind::Plain) {
            let text = formula.text_at(Cell { col: column.col, ..list.area.corner() });
            editor.package.set_calculated_column(
                table,
                (column.col - list.area.left) as usize,
                &text,
            )?;
        }
    }
    Ok(())
}

/// The last formula of a column, with its copies right above it.
fn last_run(book: &Book, column: Area) -> Option<Area> {
    let key = |formula: &Formula| {
        let mut key = Vec::new();
        shape::key(formula.text(), formula.origin(), &mut key);
        key
    };
    let mut spans: Vec<_> = book.model().sheet(column.sheet).formulas.within(column).collect();
    let (mut run, last) = spans.pop()?;
    let pattern = key(&last.formula);
    while let Some((above, _)) =
        spans.pop_if(|(cells, span)| cells.bottom + 1 == run.top && key(&span.formula) == pattern)
    {
        run.top = above.top;
    }
    match last.formula.kind() {
        FormulaKind::Plain
        | FormulaKind::Dynamic { rows: 1, .. }
        | FormulaKind::Array { rows: 1, cols: 1 } => Some(run),
        _ => None,
    }
}

/// Whether formulas beside a list are a part of it, and not of a summary that happens to lie there.
fn belongs(book: &Book, list: &List, block: Area, run: Area) -> bool {
    if let Some(table) =
        book.model().tables.iter().find(|table| table.area.intersect(run).is_some())
    {
        return table.body().intersect(list.area).is_some();
    }
    let is_adjacent = run.left == block.right + 1 || run.left + 1 == block.left;
    let spans_list = run.top <= list.area.top + 1 && run.bottom == list.area.bottom;
    if list.table.is_some() {
        return is_adjacent && spans_list && (run.rows() > 1 || reads_own_row(book, run, block));
    }
    is_adjacent && spans_list && run.rows() > 1 || reads_own_row(book, run, block)
}

fn reads_own_row(book: &Book, run: Area, block: Area) -> bool {
    let Some(text) = book.formula(run.corner()).map(|formula| formula.text_at(run.corner())) else {
        return false;
    };
    let (Ok(formula), mut reads) = (parse(&text), false) else { return false };
    formula.walk(&mut |part| {
        if let ExprKind::Reference(qualifier, reference) = &part.kind {
            let sheet = qualifier
                .as_ref()
                .map_or(Some(run.sheet), |q| book.model().find_sheet(q.sheet.as_ref()?));
            reads |= !reference.bottom.absolute
                && reference.bottom.index == run.top
                && sheet.is_some_and(|sheet| reference.area(sheet).intersect(block).is_some());
        }
    });
    reads
}

/// The inputs of a list, and the constants that someone has typed over its formulas.
pub fn with_exceptions(
    book: &Book,
    list: &List,
    mut inputs: Vec<Area>,
    columns: &[FormulaColumn],
) -> Vec<Area> {
    for column in
        columns.iter().filter(|column| list.area.intersect(list.column(column.col)).is_some())
    {
        inputs.extend(column.gaps(book, list, list.column(column.col)));
    }
    inputs
}

impl FormulaColumn {
    /// The cells whose relative references keep their pattern as the list grows or shrinks.
    pub fn filled_down(&self, list: &List) -> Option<Area> {
        self.copies.or(self.is_calculated.then(|| list.column(self.col)))
    }

    /// A copy of the formula that is still in the list, which ends with `rows`.
    fn copy(&self, book: &Book, rows: Area) -> Option<Arc<Formula>> {
        let run = self.copies.filter(|run| run.top <= rows.bottom)?;
        book.formula(run.corner()).cloned()
    }

    /// The runs of cells in `rows` that lack the formula. An opening balance in the first row of
    /// the list is no gap.
    fn gaps(&self, book: &Book, list: &List, rows: Area) -> Vec<Area> {
        let mut top = rows.top.max(list.area.top + u32::from(self.has_opening));
        let column = Area { left: self.col, right: self.col, ..rows };
        let mut gaps = Vec::new();
        let taken = book
            .model()
            .sheet(rows.sheet)
            .formulas
            .within(column)
            .map(|(cells, _)| (cells.top, cells.bottom));
        for (first, last) in taken.chain([(rows.bottom + 1, rows.bottom)]) {
            gaps.extend((top < first).then(|| Area { top, bottom: first - 1, ..column }));
            top = top.max(last + 1);
        }
        gaps
    }
}

/// Gives the formulas to those of `rows` that have nothing in their place. Room has been made.
pub fn extend(
    editor: &mut Editor,
    list: &List,
    columns: &[FormulaColumn],
    rows: Area,
) -> Result<()> {
    let calculated = calculated(editor, list)?;
    for column in columns {
        let own = calculated.get(column.col.wrapping_sub(list.area.left) as usize);
        let Some(formula) = column.copy(editor.book, rows).or_else(|| own?.clone()) else {
            continue;
        };
        for gap in column.gaps(editor.book, list, rows) {
            if !editor.book.snapshot().holds_anything(gap) {
                editor.fill_down(gap, &formula)?;
            }
        }
    }
    Ok(())
}
