//! The headings and labels around a table's values: where they stand and what they say.

use cellwise_model::pivot::{
    Form, Level, LineKind, NO_ITEM, Offsets, PivotAxis, PivotLine, PivotTable, Subtotal,
};

use crate::captions::Caption;

/// The columns that a classic table without data fields keeps for them.
const DROP_ZONE_WIDTH: usize = 6;

/// What a cell outside the values area holds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Label<'a> {
    Text(&'a str),
    FieldName(usize),
    /// A field, and one of its items.
    Item(usize, u32),
    /// Words that Excel supplies in its own language.
    Caption(Caption),
    /// Such words around an item, as in `North Total`.
    OfItem(Caption, usize, u32),
    /// The same around a data field, as in `Total Sum of Sales`.
    OfData(Caption, usize),
    /// An item and a data field, as in `North Sum of Sales`, or with a subtotal's own function.
    ItemAndData(usize, u32, usize, Subtotal),
}

/// The shape of a table that has its lines.
pub(crate) struct Frame<'a> {
    table: &'a PivotTable,
    pub(crate) offsets: Offsets,
    /// The column of each level of the rows.
    pub(crate) level_columns: Vec<usize>,
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(table: &'a PivotTable) -> Self {
        let PivotTable { rows, columns, data, options, .. } = table;
        let level_columns = table.level_columns();
        let has_rows = !rows.levels.is_empty();
        let has_columns = !columns.levels.is_empty();
        let has_margin = options.classic || (data.len() == 1 && has_columns);
        let data_col = level_columns.last().map_or(has_margin.into(), |last| last + 1);
        let (header_row, data_row) = if has_columns {
            let is_hidden = options.hides_values_row && columns.levels == [Level::Values];
            let has_captions = options.classic
                || (data.len() == 1 && has_rows)
                || (options.shows_headers && !is_hidden);
            (has_captions.into(), usize::from(has_captions) + columns.levels.len())
        } else if options.classic && has_rows && data.len() <= 1 {
            (2, 2)
        } else {
            let has_header = options.classic || options.shows_headers || data.len() == 1;
            let rows = usize::from(has_header && (has_rows || !data.is_empty()));
            (rows, rows)
        };
        let line_count = |axis: &PivotAxis| match axis.levels.is_empty() {
            true => usize::from(!data.is_empty()),
            false => axis.lines.len(),
        };
        let least_width = match () {
            () if has_columns && options.shows_headers && !options.compact => columns.levels.len(),
            () if has_rows && data.is_empty() && options.classic => DROP_ZONE_WIDTH,
            () => has_columns.into(),
        };
        Self {
            table,
            offsets: Offsets {
                header_row: header_row as u32,
                data_row: data_row as u32,
                data_col: data_col as u32,
            },
            level_columns,
            height: (data_row + line_count(rows)).max(1),
            width: (data_col + line_count(columns).max(least_width)).max(1),
        }
    }

    /// Gives each label with its row and column, counted from the corner.
    pub(crate) fn labels(&self, mut put: impl FnMut(usize, usize, Label<'a>)) {
        let table = self.table;
        let Offsets { header_row, data_row, data_col } = self.offsets;
        let mut put = |row, col, label| {
            if row < self.height && col < self.width {
                put(row, col, label);
            }
        };
        self.headings(&mut put);
        for (row, line) in (data_row as usize..).zip(&table.rows.lines) {
            self.line(&table.rows, line, true, |level, label| {
                put(row, self.level_columns.get(level).copied().unwrap_or(0), label);
            });
        }
        for (col, line) in (data_col as usize..).zip(&table.columns.lines) {
            self.line(&table.columns, line, false, |level, label| {
                put(header_row as usize + level, col, label);
            });
        }
    }

    fn headings(&self, put: &mut impl FnMut(usize, usize, Label<'a>)) {
        let PivotTable { rows, columns, data, options, .. } = self.table;
        let (data_row, data_col) = (self.offsets.data_row as usize, self.offsets.data_col as usize);
        let name = |level: Level| {
            level.field().map_or(Label::Text(&options.data_caption), Label::FieldName)
        };
        let heading = |axis: &PivotAxis, at: usize, own: &'a Option<String>, caption| {
            let is_general = at == 0 && options.compact && axis.levels != [Level::Values];
            match own {
                _ if !is_general => name(axis.levels[at]),
                Some(own) => Label::Text(own),
                None => Label::Caption(caption),
            }
        };
        if options.shows_headers {
            for (at, &col) in self.level_columns.iter().enumerate() {
                if at == 0 || self.level_columns[at - 1] != col {
                    let label = heading(rows, at, &options.row_caption, Caption::RowLabels);
                    put(data_row - 1, col, label);
                }
            }
            let count = if options.compact { 1 } else { usize::MAX };
            for at in (0..columns.levels.len()).take(count).filter(|_| self.offsets.header_row > 0)
            {
                let label = heading(columns, at, &options.column_caption, Caption::ColumnLabels);
                put(0, data_col + at, label);
            }
        }
        let has_rows = !rows.levels.is_empty();
        let has_columns = !columns.levels.is_empty();
        if data.len() == 1 {
            let (row, col) = match (has_rows, has_columns) {
                _ if options.classic => (0, 0),
                (true, true) => (0, 0),
                (false, true) => (data_row, 0),
                (_, false) => (0, data_col),
            };
            put(row, col, Label::Text(self.table.data_label(0)));
        }
        if options.classic && !data.is_empty() {
            if !has_columns {
                put(data_row - 1, data_col, Label::Caption(Caption::Total));
            }
            if !has_rows {
                put(data_row, 0, Label::Caption(Caption::Total));
            }
        }
    }

    /// Gives each label of a line with its level.
    fn line(
        &self,
        axis: &PivotAxis,
        line: &PivotLine,
        is_row: bool,
        mut put: impl FnMut(usize, Label<'a>),
    ) {
        let table = self.table;
        let has_own_data = axis.values_level().is_some_and(|level| level >= line.path.len());
        match (line.kind, &table.options.grand_total_caption) {
            (LineKind::Blank, _) => return,
            (LineKind::GrandTotal, _) if has_own_data => {
                return put(0, Label::OfData(Caption::DataTotal, line.data));
            }
            (LineKind::GrandTotal, Some(own)) => return put(0, Label::Text(own)),
            (LineKind::GrandTotal, None) => return put(0, Label::Caption(Caption::GrandTotal)),
            _ => {}
        }
        for (at, (&item, &level)) in line.path.iter().zip(&axis.levels).enumerate() {
            let field = level.field().and_then(|field| table.fields.get(field));
            let repeats = field
                .map_or(table.options.repeats_data_labels, |field| field.repeats_labels)
                && !(is_row && table.form(level) == Form::Compact);
            if item == NO_ITEM || (at < line.repeated && !repeats) {
                continue;
            }
            let label = match (level, line.kind) {
                (Level::Values, _) => Label::Text(table.data_label(item as usize)),
                (Level::Field(field), LineKind::Subtotal(function))
                    if at + 1 == line.path.len() =>
                {
                    match has_own_data {
                        true => Label::ItemAndData(field, item, line.data, function),
                        false => Label::OfItem(Caption::Subtotal(function), field, item),
                    }
                }
                (Level::Field(field), _) => Label::Item(field, item),
            };
            put(at, label);
        }
    }
}
