//! `GROUPBY` and `PIVOTBY`. The first is the second without column fields.

use std::cell::RefCell;

use foldhash::HashMap;

use super::grouping::{Group, GroupLayout, Grouping};
use super::lambdas::single;
use super::nested::Nested;
use crate::dimension::Dimension;
use crate::prelude::*;

functions![groupby, pivotby];

/// Groups rows by their fields, and sums up each group's values with a function.
///
/// `headers` is 0 if the first row is data, 1 if it is headings, and 2 or 3 for the same with
/// headings shown; by default a text above a number is a heading. `total_depth` is 0 for no totals,
/// 1 (the default) for a grand total and more for subtotals; negative puts them first. `order` lists
/// columns of the result to sort by, negative to descend. `relationship` 1 sorts the fields as a flat
/// table. `HSTACK` or `VSTACK` of functions applies each of them.
///
/// ```formula
/// A1: {"kind","size","n";"b","s",1;"a","s",2;"b","l",4}
/// =GROUPBY(A1:A4,C1:C4,_xleta.SUM)               → {"a",2;"b",5;"Total",7}
/// =GROUPBY(A1:A4,C1:C4,_xleta.SUM,3,0,-2)        → {"kind","n";"b",5;"a",2}
/// =GROUPBY(A2:A4,C2:C4,_xleta.MAX,0,-1,,C2:C4<4) → {"Total",2;"a",2;"b",1}
/// =GROUPBY(A2:B3,C2:C3,_xleta.SUM,0,2)  → {"a","s",2;"a","",2;"b","s",1;"b","",1;"Grand Total","",3}
/// =GROUPBY(A2:A4,C2:C4,HSTACK(_xleta.MIN,_xleta.MAX),0,0)  → {"","MIN","MAX";"a",2,2;"b",1,4}
/// =GROUPBY(A1:A4,C1:C3,_xleta.SUM)               → #VALUE!
/// ```
#[function(xlfn, arrays, skip_empty)]
fn groupby(
    cx: &dyn Context,
    fields: Grid,
    values: Grid,
    function: &Lambda,
    headers: Option<i64>,
    #[default(1)] total_depth: i64,
    order: Option<Grid>,
    filter: Option<Grid>,
    #[default(0)] relationship: i64,
) -> Result<Array> {
    if !(0..=1).contains(&relationship) {
        return Err(CellError::Value);
    }
    let rows = GroupLayout { fields, total_depth, order, is_flat: relationship == 1 };
    Summary::new(cx, values, function, headers, RelativeTo::Column)?.table(&rows, None, filter)
}

/// Groups rows by two sets of fields, down and across, and sums up the values where groups meet.
///
/// The arguments are those of `GROUPBY`. A function of two arguments, such as `PERCENTOF`, is also
/// given the values of the whole column (`relative_to` 0), the row (1), everything (2), the parent
/// column (3) or the parent row (4).
///
/// ```formula
/// =PIVOTBY({2;2;3},{1;2;2},{1;2;3},_xleta.SUM)  → {"",1,2,"Total";2,1,2,3;3,"",3,3;"Total",1,5,6}
/// =PIVOTBY({2;2;3},{1;2;2},{1;3;5},_xleta.PERCENTOF,0,0,,0,,,1)  → {"",1,2;2,0.25,0.75;3,"",1}
/// ```
#[function(xlfn, arrays, skip_empty)]
fn pivotby(
    cx: &dyn Context,
    row_fields: Grid,
    column_fields: Grid,
    values: Grid,
    function: &Lambda,
    headers: Option<i64>,
    #[default(1)] row_total_depth: i64,
    row_order: Option<Grid>,
    #[default(1)] column_total_depth: i64,
    column_order: Option<Grid>,
    filter: Option<Grid>,
    #[default(0)] relative_to: i64,
) -> Result<Array> {
    let bases = [
        RelativeTo::Column,
        RelativeTo::Row,
        RelativeTo::All,
        RelativeTo::ParentColumn,
        RelativeTo::ParentRow,
    ];
    let base =
        usize::try_from(relative_to).ok().and_then(|at| bases.get(at)).ok_or(CellError::Value)?;
    let layout =
        |fields, total_depth, order| GroupLayout { fields, total_depth, order, is_flat: false };
    let rows = layout(row_fields, row_total_depth, row_order);
    let columns = layout(column_fields, column_total_depth, column_order);
    Summary::new(cx, values, function, headers, *base)?.table(&rows, Some(&columns), filter)
}

/// The records whose values a function of two arguments compares a group with.
#[derive(Clone, Copy)]
enum RelativeTo {
    Column,
    Row,
    All,
    ParentColumn,
    ParentRow,
}

/// One function of one value column.
type Measure<'a> = (usize, &'a Lambda);

/// A row group, a column group, and the position of a measure in both directions.
type BaseId = [usize; 4];

struct Summary<'a> {
    cx: &'a dyn Context,
    values: Grid<'a>,
    /// What each group shows: one row of measures, or one for each of a column of functions.
    measures: Vec<Vec<Measure<'a>>>,
    /// The direction in which several functions lie.
    functions: Option<Dimension>,
    has_headings: bool,
    shows_headings: bool,
    base: RelativeTo,
    bases: RefCell<HashMap<BaseId, Operand>>,
}

impl<'a> Summary<'a> {
    fn new(
        cx: &'a dyn Context,
        values: Grid<'a>,
        function: &'a Lambda,
        headers: Option<i64>,
        base: RelativeTo,
    ) -> Result<Self> {
        let looks_headed = values.rows() > 1
            && matches!((values.get(0, 0), values.get(1, 0)), (Value::Text(_), Value::Number(_)));
        let headers = headers.unwrap_or(looks_headed.into());
        if !(0..=3).contains(&headers) {
            return Err(CellError::Value);
        }
        let columns = 0..values.cols();
        let of_each_column = |function| columns.clone().map(|column| (column, function)).collect();
        let stack = function.body.downcast_ref::<Nested>();
        let items = stack.into_iter().flat_map(|stack| &stack.items);
        let stacked = items.map(|item| match item {
            Operand::Lambda(function) => Ok(&**function),
            _ => Err(CellError::Value),
        });
        let stacked = stacked.collect::<Result<Vec<_>>>()?;
        let each = || stacked.iter().copied();
        let functions = stack.map(|stack| Dimension::by_column(stack.positions.rows() == 1));
        let measures = match functions {
            None => vec![of_each_column(function)],
            Some(Dimension::Rows) => each().map(of_each_column).collect(),
            Some(Dimension::Cols) if [1, each().count()].contains(&values.cols()) => {
                vec![columns.clone().cycle().zip(each()).collect()]
            }
            Some(Dimension::Cols) => return Err(CellError::Value),
        };
        let has_headings = headers & 1 == 1;
        let shows_headings = headers & 2 == 2;
        Ok(Self {
            cx,
            values,
            measures,
            functions,
            has_headings,
            shows_headings,
            base,
            bases: RefCell::default(),
        })
    }

    fn table(
        &self,
        down: &GroupLayout,
        across: Option<&GroupLayout>,
        filter: Option<Grid>,
    ) -> Result<Array> {
        let records =
            self.records([Some(down), across].iter().flatten().map(|it| it.fields), filter)?;
        let measure = |at: usize, part: &[usize]| {
            let measure = self.measures[0][at];
            self.measure(measure, part, [0, 0, 0, at], || records.clone())
        };
        let sortable = (self.measures[0].len(), &measure as _);
        let rows = Grouping::new(self.cx, down, records.clone(), sortable)?;
        let columns = match across {
            Some(across) => Grouping::new(self.cx, across, records.clone(), sortable)?,
            None => Grouping::whole(records.clone()),
        };
        let margin = down.fields.cols() + usize::from(self.functions == Some(Dimension::Rows));
        let width = margin + columns.lines.len() * self.measures[0].len();
        self.cx.check_size(rows.lines.len() * self.measures.len(), width)?;

        let mut cells = self.headings(down, across, &columns, margin)?;
        for &row in &rows.lines {
            for (level, measures) in self.measures.iter().enumerate() {
                cells.extend(
                    (0..down.fields.cols()).map(|field| label(down, &rows.groups[row], field)),
                );
                cells.extend((margin > down.fields.cols()).then(|| function_name(measures[0].1)));
                for &column in &columns.lines {
                    let part = common(&rows.groups[row], &columns.groups[column]);
                    let (base_row, base_column) = match self.base {
                        RelativeTo::Column => (0, column),
                        RelativeTo::Row => (row, 0),
                        RelativeTo::All => (0, 0),
                        RelativeTo::ParentColumn => (row, columns.groups[column].parent),
                        RelativeTo::ParentRow => (rows.groups[row].parent, column),
                    };
                    let base = || common(&rows.groups[base_row], &columns.groups[base_column]);
                    cells.extend(measures.iter().enumerate().map(|(at, &measure)| {
                        self.measure(measure, &part, [base_row, base_column, level, at], base)
                    }));
                }
            }
        }
        Ok(Array::new(width, cells))
    }

    /// The rows of data that pass the filter.
    fn records<'g>(
        &self,
        fields: impl Iterator<Item = Grid<'g>>,
        filter: Option<Grid<'g>>,
    ) -> Result<Vec<usize>> {
        if fields.chain(filter).any(|grid| grid.rows() != self.values.rows()) {
            return Err(CellError::Value);
        }
        let mut records = Vec::new();
        for record in usize::from(self.has_headings)..self.values.rows() {
            if filter.map_or(Ok(true), |filter| filter.get(record, 0).to_bool())? {
                records.push(record);
            }
        }
        self.cx.check_size(records.len(), self.values.cols()).map(|_| records)
    }

    /// `base` gives the records that `base_id` stands for.
    fn measure(
        &self,
        (column, function): Measure,
        records: &[usize],
        base_id: BaseId,
        base: impl FnOnce() -> Vec<usize>,
    ) -> Value {
        if records.is_empty() {
            return "".into();
        }
        let values = |records: &[usize]| {
            let values = records.iter().map(|&record| self.values.get(record, column).clone());
            Operand::array(Array::new(1, values.collect()))
        };
        let mut args = vec![values(records)];
        if function.required > 1 {
            // `PERCENTOF` only adds up its base, which need be done just once.
            let sum = crate::find("SUM").filter(|_| function.builtin == Some("PERCENTOF"));
            let prepare = |all: Operand| sum.map_or(all.clone(), |sum| sum.call(self.cx, &[all]));
            let mut bases = self.bases.borrow_mut();
            args.push(bases.entry(base_id).or_insert_with(|| prepare(values(&base()))).clone());
        }
        single(self.cx, self.cx.call(function, &args)).into()
    }

    /// The rows above the groups, end to end. `margin` is the number of columns left of the values.
    fn headings(
        &self,
        down: &GroupLayout,
        across: Option<&GroupLayout>,
        columns: &Grouping,
        margin: usize,
    ) -> Result<Vec<Value>> {
        let measures = &self.measures[0];
        let empty = Value::from("");
        let mut cells = Vec::new();
        let mut add_row = |left: &[Value], above: &dyn Fn(usize, usize) -> Value| {
            cells.extend((0..margin).map(|at| left.get(at).unwrap_or(&empty).clone()));
            for line in 0..columns.lines.len() {
                cells.extend((0..measures.len()).map(|measure| above(line, measure)));
            }
        };
        if let Some(across) = across {
            self.cx.check_size(across.fields.cols(), columns.lines.len() * measures.len())?;
            if self.shows_headings {
                let names = self.names(across.fields, "Column Field");
                let title = names.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
                add_row(&[], &|line, measure| if line + measure == 0 { &title } else { "" }.into());
            }
            for field in 0..across.fields.cols() {
                add_row(&[], &|line, _| label(across, &columns.groups[columns.lines[line]], field));
            }
        }
        if self.functions == Some(Dimension::Cols) {
            add_row(&[], &|_, measure| function_name(measures[measure].1));
        }
        if self.shows_headings {
            let names = self.names(self.values, "Value");
            add_row(&self.names(down.fields, "Row Field"), &|_, measure| {
                names[measures[measure].0].clone()
            });
        }
        Ok(cells)
    }

    /// The headings of some columns, made up from `stem` if they have none.
    fn names(&self, columns: Grid, stem: &str) -> Vec<Value> {
        if self.has_headings {
            return columns.row(0).values().cloned().collect();
        }
        (1..=columns.cols()).map(|number| format!("{stem} {number}").into()).collect()
    }
}

fn label(layout: &GroupLayout, group: &Group, field: usize) -> Value {
    match field {
        _ if field < group.depth => layout.fields.get(group.records[0], field).clone(),
        0 if layout.total_depth.abs() > 1 => "Grand Total".into(),
        0 => "Total".into(),
        _ => "".into(),
    }
}

fn function_name(function: &Lambda) -> Value {
    function.builtin.unwrap_or("CUSTOM").into()
}

/// The records that are in both groups.
fn common(a: &Group, b: &Group) -> Vec<usize> {
    let (few, many) = if a.records.len() < b.records.len() { (a, b) } else { (b, a) };
    let is_in_both = |record: &usize| many.depth == 0 || many.records.binary_search(record).is_ok();
    few.records.iter().copied().filter(is_in_both).collect()
}
