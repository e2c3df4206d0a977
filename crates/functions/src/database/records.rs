//! Choosing the records of a database.

use cellwise_base::compare::same_text;

use crate::Cause;
use crate::conditional::Columns;
use crate::criterion::Criterion;
use crate::prelude::*;

/// A shorter database is quicker to test record by record.
const MIN_INDEXED_ROWS: usize = 16;

/// A database, and the criteria on its records.
pub(super) struct Query<'a> {
    database: Grid<'a>,
    /// A record must meet all the conditions of any one alternative.
    alternatives: Vec<Vec<FieldCondition<'a>>>,
    may_index: bool,
}

enum FieldCondition<'a> {
    /// A criterion on the field in this column.
    Field(usize, Criterion<'a>),
    /// The verdict on each record. The last holds for all further ones.
    Computed(Vec<bool>),
}

impl<'a> Query<'a> {
    pub(super) fn new(cx: &'a dyn Context, database: Grid<'a>, criteria: Grid<'a>) -> Result<Self> {
        if database.rows() < 2 || criteria.rows() < 2 {
            return Err(CellError::Value);
        }
        let (rows, cols) = criteria.distinct_shape();
        cx.check_size(rows, cols)?;
        let fields: Vec<_> =
            (0..cols).map(|col| field_named(database, criteria.get(0, col))).collect();
        let mut alternatives = Vec::new();
        for row in 1..rows.max(2) {
            let mut conditions = Vec::new();
            for (col, field) in fields.iter().enumerate() {
                conditions.push(match (criteria.get(row, col), field) {
                    (value, _) if value.is_blank() => continue,
                    (value, Some(field)) => FieldCondition::Field(
                        *field,
                        Criterion::with_prefixes(value, cx.calendar()),
                    ),
                    (_, None) => FieldCondition::Computed(verdicts(
                        cx,
                        database,
                        criteria.slice(row, col, 1, 1),
                    )?),
                });
            }
            alternatives.push(conditions);
        }
        let may_index = database.area().is_some() && cx.caches().is_some();
        Ok(Self { database, alternatives, may_index })
    }

    pub(super) fn count(&self) -> usize {
        // The records past the last distinct row fare as that does.
        let end = self.database.distinct_shape().0.max(2);
        let repeats = if self.accepts(end - 1) { self.database.rows() - end } else { 0 };
        self.chosen(end).len() + repeats
    }

    /// The values of one field in the chosen records, without the blanks.
    pub(super) fn values(&self, field: &Value) -> Result<Vec<Value>> {
        let col = match field.ok()? {
            Value::Number(number) => (*number as usize).checked_sub(1),
            Value::Bool(truth) => usize::from(*truth).checked_sub(1),
            name => field_named(self.database, name),
        };
        let col = col.filter(|&col| col < self.database.cols()).ok_or(CellError::Value)?;
        let field = self.database.col(col);
        let rows = self.chosen(field.distinct_shape().0).into_iter();
        Ok(rows.map(|row| field.get(row, 0)).filter(|value| !value.is_blank()).cloned().collect())
    }

    /// The rows of the chosen records before `end`, ascending.
    fn chosen(&self, end: usize) -> Vec<usize> {
        let by_index = |conditions: &Vec<FieldCondition>| self.chosen_by_index(conditions, end);
        let Some(lists) = self.alternatives.iter().map(by_index).collect::<Option<Vec<_>>>() else {
            return (1..end).filter(|&row| self.accepts(row)).collect();
        };
        let mut rows: Vec<_> = lists.iter().flatten().map(|&offset| offset as usize + 1).collect();
        rows.sort();
        rows.dedup();
        rows
    }

    /// The records that meet one alternative, counted from the first, if it only tests fields.
    fn chosen_by_index(&self, conditions: &[FieldCondition], end: usize) -> Option<Vec<u32>> {
        if !self.may_index || conditions.is_empty() || end < MIN_INDEXED_ROWS {
            return None;
        }
        let criteria = conditions.iter().map(|condition| match condition {
            FieldCondition::Field(col, criterion) => {
                Some((self.database.slice(1, *col, end - 1, 1), criterion.clone()))
            }
            FieldCondition::Computed(_) => None,
        });
        Some(Columns::new(criteria.collect::<Option<Vec<_>>>()?).select(end - 1).into_vec())
    }

    fn accepts(&self, row: usize) -> bool {
        let holds = |condition: &FieldCondition| match condition {
            FieldCondition::Field(col, criterion) => {
                criterion.accepts(self.database.get(row, *col))
            }
            FieldCondition::Computed(verdicts) => verdicts[row.min(verdicts.len()) - 1],
        };
        self.alternatives.iter().any(|conditions| conditions.iter().all(holds))
    }
}

/// The first column whose heading reads the same as `name`.
fn field_named(database: Grid, name: &Value) -> Option<usize> {
    let name = name.to_text().ok().filter(|name| !name.is_empty())?;
    (0..database.row(0).distinct_shape().1)
        .find(|&col| database.get(0, col).to_text().is_ok_and(|heading| same_text(&heading, &name)))
}

/// Whether each record meets a criterion that names no field. Its formula speaks of the first
/// record, and is moved down for the others.
fn verdicts(cx: &dyn Context, database: Grid, criterion: Grid) -> Result<Vec<bool>> {
    let is_true = |value: &Value| value.as_text().is_none() && value.to_bool() == Ok(true);
    let cell = criterion.area().map(Area::corner).filter(|&cell| cx.formula_text(cell).is_some());
    let Some((cell, table)) = cell.zip(database.area()) else {
        return Ok(vec![is_true(criterion.get(0, 0))]);
    };
    // Excel can read the heading of a field as a name for the record's value.
    if *criterion.get(0, 0) == CellError::Name.into() {
        return Err(cx.give_up(Cause::Unsupported("a criterion with an unknown name".into())));
    }
    let records = 0..database.distinct_shape().0.max(2) as u32 - 1;
    let verdicts =
        records.map(|record| cx.evaluate_below(cell, record, table).map(|it| is_true(&it)));
    verdicts.collect::<Option<_>>().ok_or_else(|| {
        cx.give_up(Cause::Unsupported("a criterion that reads outside its database".into()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, SHEET, Sheet};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]

        #[test]
        fn indexes_choose_what_a_scan_does(
            mut cells in testing::cells(2),
            queries in vec(vec(testing::criterion(&["", "", "=", "<>", "<", ">="]), 4), 12),
        ) {
            let headings = ["x", "y"].map(Value::from);
            (0..).zip(&headings).for_each(|(col, heading)| cells.set(0, col, heading.clone()));
            let database = Grid::range(&cells, Area::parse(SHEET, "A1:B300").unwrap());
            let sheets = Sheet::plain_and_cached(&cells);
            for query in queries {
                let criteria = Array::new(2, [&headings, &query[..]].concat());
                let [plain, cached] = sheets.each_ref().map(|sheet| {
                    Query::new(sheet, database, Grid::from(&criteria)).unwrap()
                });
                prop_assert_eq!(cached.count(), (1..300).filter(|&row| plain.accepts(row)).count());
                prop_assert_eq!(cached.values(&headings[1]), plain.values(&headings[1]));
            }
        }
    }
}
