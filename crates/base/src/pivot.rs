//! The totals of a pivot table are ordinary cells. This is the map to them, for `GETPIVOTDATA`.

use foldhash::HashMap;

use crate::compare::same_text;
use crate::{Calendar, Cell, Key, Value};

/// The most words in a text that names a total.
const MAX_WORDS: usize = 64;

/// Which cell shows which total. Fields, items and measures are known by their positions.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    /// The names of each measure: its caption, such as `Sum of Sales`, and its field's name.
    pub measures: Vec<[String; 2]>,
    pub rows: Axis,
    pub columns: Axis,
    /// Each filter field that shows a single item, with that item.
    pub filters: Vec<(usize, u32)>,
}

/// The rows or the columns of a pivot table.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    /// From the outermost.
    pub fields: Vec<usize>,
    /// Whether each measure has lines of its own.
    pub has_measures: bool,
    /// How far from the table's corner each line lies, by its items in the outermost fields and its
    /// measure. A total has fewer items than there are fields.
    pub lines: HashMap<(Vec<u32>, usize), u32>,
}

/// A column of the source.
#[derive(Clone, Debug)]
pub struct Field {
    name: String,
    /// In the order of their keys. An item may go by several.
    items: Vec<(Value, u32)>,
}

impl Field {
    pub fn new(name: String, mut items: Vec<(Value, u32)>) -> Self {
        items.sort_by(|a, b| Key::from(&a.0).cmp(&Key::from(&b.0)));
        Self { name, items }
    }

    /// The item with that value, or else with the number or text that it converts to.
    fn item(&self, value: &Value, calendar: Calendar) -> Option<u32> {
        let find = |key: Key| {
            let at = self.items.binary_search_by(|(item, _)| Key::from(item).cmp(&key)).ok()?;
            Some(self.items[at].1)
        };
        find(value.into())
            .or_else(|| find(Key::Number(value.to_number(calendar).ok()?)))
            .or_else(|| find(Key::Text(&value.to_text().ok()?)))
    }
}

impl Layout {
    /// The cell that shows a measure for some items, each given with its field's name. `corner` is
    /// that of the table.
    pub fn find(
        &self,
        corner: Cell,
        measure: &str,
        items: &[(&str, &Value)],
        calendar: Calendar,
    ) -> Option<Cell> {
        let (measure, mut chosen) = match self.measure(measure) {
            None if items.is_empty() => self.read_words(measure, calendar)?,
            measure => (measure?, Vec::new()),
        };
        for (name, value) in items {
            let field = self.fields.iter().position(|field| same_text(&field.name, name))?;
            chosen.push((field, self.fields[field].item(value, calendar)?));
        }
        chosen.retain(|choice| !self.filters.contains(choice));
        let row = self.rows.take_line(&mut chosen, measure)?;
        let col = self.columns.take_line(&mut chosen, measure)?;
        let (row, col) = (corner.row.checked_add(row)?, corner.col.checked_add(col)?);
        chosen.is_empty().then_some(Cell { row, col, ..corner })
    }

    fn measure(&self, name: &str) -> Option<usize> {
        let named = |which: usize| {
            self.measures.iter().position(|names| same_text(names[which].trim(), name.trim()))
        };
        named(0).or_else(|| named(1))
    }

    /// The measure and the items that one text names, as in Excel 2000: `March 'North East' Sales`
    /// or `Region[North]`. A table's only measure may be left out.
    fn read_words(&self, text: &str, calendar: Calendar) -> Option<(usize, Vec<(usize, u32)>)> {
        let unquoted = |name: &'_ str| name.trim().trim_matches('\'').to_owned();
        let item = |name: &str| {
            let qualified = name.strip_suffix(']').and_then(|name| name.split_once('['));
            let mut fields = self.rows.fields.iter().chain(&self.columns.fields);
            fields.find_map(|&at| {
                let field = self.fields.get(at)?;
                let name = match qualified {
                    Some((owner, name)) if same_text(&unquoted(owner), &field.name) => name,
                    _ => name,
                };
                Some((at, field.item(&unquoted(name).into(), calendar)?))
            })
        };
        let words: Vec<_> = text.split_whitespace().take(MAX_WORDS + 1).collect();
        let mut rest = Some(&words[..]).filter(|words| (1..=MAX_WORDS).contains(&words.len()))?;
        let mut measure = (self.measures.len() == 1).then_some(0);
        let mut chosen = Vec::new();
        while !rest.is_empty() {
            let length = (1..=rest.len()).rev().find(|&length| {
                let name = rest[..length].join(" ");
                let named = self.measure(&unquoted(&name)).inspect(|&named| measure = Some(named));
                named.is_some() || item(&name).inspect(|&item| chosen.push(item)).is_some()
            })?;
            rest = &rest[length..];
        }
        Some((measure?, chosen))
    }
}

impl Axis {
    /// The line for the chosen items of its outermost fields, which it takes out of `chosen`.
    fn take_line(&self, chosen: &mut Vec<(usize, u32)>, measure: usize) -> Option<u32> {
        let items = self.fields.iter().map_while(|&field| {
            let choice = *chosen.iter().find(|choice| choice.0 == field)?;
            chosen.retain(|other| *other != choice);
            Some(choice.1)
        });
        self.lines.get(&(items.collect(), if self.has_measures { measure } else { 0 })).copied()
    }
}
