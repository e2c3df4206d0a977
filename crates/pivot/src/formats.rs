//! How the cells of a table keep their formats as it grows or shrinks.
//!
//! A line that was there before keeps its own. A new one takes those that most old lines of its
//! kind have, so that a highlighted item stays the only one.

use cellwise_model::pivot::{
    Definition, Form, Level, LineKind, NO_ITEM, PivotAxis, PivotLine, PivotTable,
};
use foldhash::HashMap;

use crate::frame::{Frame, Label};
use crate::labels::item_format;

/// The format of one cell of a refreshed table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellFormat<'a> {
    /// The style of the old cell that it takes after, if there is one.
    pub style: Option<u32>,
    /// That of its field, for a style that has none.
    pub number_format: Option<&'a str>,
    /// How far it is indented, if it is the label of a row and takes after no cell.
    pub indent: Option<u8>,
}

/// The formats of a refreshed table's cells.
pub struct Formats<'a> {
    /// Row by row.
    pub cells: Vec<CellFormat<'a>>,
}

/// What lines have in common that look alike.
type Role = (LineKind, usize, usize);

impl<'a> Formats<'a> {
    /// `old_style` takes a row and a column of the old table.
    pub fn new(
        old: &Definition,
        new: &'a Definition,
        old_style: impl Fn(usize, usize) -> u32,
    ) -> Self {
        let Definition { table, cache, .. } = new;
        let before = Frame::new(&old.table);
        let after = Frame::new(table);
        let (top, left) = (after.offsets.data_row as usize, after.offsets.data_col as usize);
        let is_drawn = old.table.offsets == after.offsets && !old.table.rows.lines.is_empty();
        let across = |row| (0..before.width).map(|col| old_style(top + row, col)).collect();
        let down = |col| (0..before.height).map(|row| old_style(row, left + col)).collect();
        let rows = forerunners(old, new, |table| &table.rows, across);
        let columns = forerunners(old, new, |table| &table.columns, down);
        let forerunner =
            |at: usize, first: usize, lines: &[Option<usize>]| match at.checked_sub(first) {
                _ if !is_drawn => None,
                Some(line) => lines.get(line).map_or(Some(at), |old| old.map(|old| first + old)),
                None => Some(at),
            };
        let format = |at: usize| {
            let (row, col) = (at / after.width, at % after.width);
            let old = forerunner(row, top, &rows).zip(forerunner(col, left, &columns));
            let data_of =
                |axis: &PivotAxis, line: usize| axis.lines.get(line).map_or(0, |it| it.data);
            let data = row.checked_sub(top).zip(col.checked_sub(left)).and_then(|(row, col)| {
                table.data.get(data_of(&table.rows, row).max(data_of(&table.columns, col)))
            });
            CellFormat {
                style: old.map(|(row, col)| old_style(row, col)),
                number_format: data.and_then(|data| data.number_format.as_deref()),
                indent: None,
            }
        };
        let mut cells: Vec<_> = (0..after.height * after.width).map(format).collect();
        after.labels(|row, col, label| {
            if let Label::Item(field, item) = label {
                cells[row * after.width + col].number_format =
                    item_format(table, cache, field, item);
            }
        });
        for (row, line) in (top..after.height).zip(&table.rows.lines) {
            let level = line.path.len().saturating_sub(1);
            let Some(&col) = after.level_columns.get(level) else { continue };
            let indent = after.level_columns[..level].iter().filter(|&&it| it == col).count();
            let is_compact = indent > 0 || table.form(table.rows.levels[level]) == Form::Compact;
            let cell = &mut cells[row * after.width + col];
            cell.indent = (is_compact && cell.style.is_none()).then_some(indent as u8);
        }
        Self { cells }
    }

    /// The number format of what each page filter shows.
    pub fn of_pages(
        Definition { table, cache, .. }: &'a Definition,
    ) -> impl Iterator<Item = Option<&'a str>> {
        table.pages.iter().map(move |page| {
            let items = &table.fields[page.field].items;
            let first = items.iter().position(|item| !item.is_hidden).map(|at| at as u32);
            item_format(table, cache, page.field, page.item.or(first)?)
        })
    }
}

/// For each new line of an axis, the old one that it takes after. `styles` gives an old line's.
fn forerunners(
    old: &Definition,
    new: &Definition,
    axis: fn(&PivotTable) -> &PivotAxis,
    styles: impl Fn(usize) -> Vec<u32>,
) -> Vec<Option<usize>> {
    let role = |line: &PivotLine| -> Role { (line.kind, line.path.len(), line.data) };
    let mut same_items = HashMap::default();
    let mut looks = HashMap::<_, (usize, usize)>::default();
    let mut commonest = HashMap::<_, (usize, usize)>::default();
    for (at, line) in axis(&old.table).lines.iter().enumerate() {
        same_items.insert((role(line), line.repeated, names(old, axis(&old.table), line)), at);
        let styles = styles(at);
        // The first line under an outer item may have a border that the others lack.
        for class in [(role(line), Some(line.repeated)), (role(line), None)] {
            let look = looks.entry((class, styles.clone())).or_insert((0, at));
            look.0 += 1;
            let best = commonest.entry(class).or_insert(*look);
            if look.0 >= best.0 {
                *best = *look;
            }
        }
    }
    let find = |line: &PivotLine| {
        let like = |repeated| commonest.get(&(role(line), repeated)).map(|&(_, at)| at);
        let same = same_items.get(&(role(line), line.repeated, names(new, axis(&new.table), line)));
        same.copied().or_else(|| like(Some(line.repeated))).or_else(|| like(None))
    };
    axis(&new.table).lines.iter().map(find).collect()
}

/// The items of a line, in a form that outlasts a refresh.
fn names(
    Definition { table, cache, .. }: &Definition,
    axis: &PivotAxis,
    line: &PivotLine,
) -> Vec<String> {
    let name = |(&item, level): (&u32, &Level)| {
        let field = level.field().filter(|_| item != NO_ITEM)?;
        let cached = table.fields.get(field)?.items.get(item as usize)?.cached;
        Some(cache.fields.get(field)?.items().get(cached as usize)?.value.to_string())
    };
    line.path.iter().zip(&axis.levels).filter_map(name).collect()
}
