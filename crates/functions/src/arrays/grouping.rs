//! One axis of `GROUPBY` or `PIVOTBY`: records split by each field in turn, sorted, with totals.

use cellwise_base::{Calendar, Key};

use super::select::signed_positions;
use super::sort::sort_by_key;
use crate::grouping::{classify, partition};
use crate::prelude::*;

/// The arguments that shape an axis.
pub(super) struct GroupLayout<'a> {
    /// A column for each field, with a row for each record.
    pub(super) fields: Grid<'a>,
    /// How many levels have totals; negative to put them first.
    pub(super) total_depth: i64,
    /// Numbers of fields, and past those of value columns; negative to descend.
    pub(super) order: Option<Grid<'a>>,
    /// Whether the fields are sorted as a table's columns, and not level by level.
    pub(super) is_flat: bool,
}

/// The records that agree in the first `depth` fields.
pub(super) struct Group {
    pub(super) depth: usize,
    /// Ascending, and never empty.
    pub(super) records: Vec<usize>,
    /// The group that it is part of. The first group, of all records, is its own.
    pub(super) parent: usize,
}

/// The groups of an axis.
pub(super) struct Grouping {
    pub(super) groups: Vec<Group>,
    /// The groups that are shown, in order.
    pub(super) lines: Vec<usize>,
}

/// Sums up one value column over some records.
pub(super) type Measure<'a> = &'a dyn Fn(usize, &[usize]) -> Value;

impl Grouping {
    /// An axis with no fields, and one line for all records.
    pub(super) fn whole(records: Vec<usize>) -> Self {
        Self { groups: vec![Group { depth: 0, records, parent: 0 }], lines: vec![0] }
    }

    /// `measures` is how many value columns there are to sort by.
    pub(super) fn new(
        cx: &dyn Context,
        layout: &GroupLayout,
        records: Vec<usize>,
        (measures, measure): (usize, Measure),
    ) -> Result<Self> {
        let fields = layout.fields.cols();
        let totals = layout.total_depth.unsigned_abs() as usize;
        if totals > fields || (layout.is_flat && totals > 1) {
            return Err(CellError::Value);
        }
        cx.check_size(records.len(), fields)?;
        let order = layout.order.map(|order| signed_positions(cx, order, fields + measures));
        let splitter = Splitter {
            layout,
            order: order.transpose()?.unwrap_or_default(),
            measure,
            calendar: cx.calendar(),
        };
        let mut grouping = Self { lines: Vec::new(), ..Self::whole(records) };
        // Each entry is a group, and whether its parts have been listed.
        let mut pending = vec![(0, false)];
        while let Some((id, is_split)) = pending.pop() {
            let Group { depth, records, .. } = &grouping.groups[id];
            if is_split || *depth == fields {
                grouping.lines.push(id);
                continue;
            }
            match layout.total_depth {
                _ if *depth >= totals => {}
                ..0 => grouping.lines.push(id),
                _ => pending.push((id, true)),
            }
            let depth = if layout.is_flat { fields } else { depth + 1 };
            for records in splitter.split(records, depth).into_iter().rev() {
                pending.push((grouping.groups.len(), false));
                grouping.groups.push(Group { depth, records, parent: id });
            }
        }
        Ok(grouping)
    }
}

struct Splitter<'a> {
    layout: &'a GroupLayout<'a>,
    order: Vec<i64>,
    measure: Measure<'a>,
    calendar: Calendar<'a>,
}

impl Splitter<'_> {
    /// The sorted parts of a group, each of which agrees in the first `depth` fields.
    fn split(&self, records: &[usize], depth: usize) -> Vec<Vec<usize>> {
        let GroupLayout { fields, total_depth, is_flat, .. } = *self.layout;
        let deciding = if is_flat { 0..depth } else { depth - 1..depth };
        let key = |record, field| Key::from(fields.get(record, field));
        let keys = |at: usize| deciding.clone().map(move |field| key(records[at], field));
        let firsts = classify(records.len(), keys);
        let mut parts = partition(&Vec::from_iter(0..records.len()), |at| firsts[at]);
        parts.iter_mut().flatten().for_each(|at| *at = records[*at]);

        let is_shown = depth == fields.cols() || depth < total_depth.unsigned_abs() as usize;
        let asked = self.order.iter().map(|&it| (it.unsigned_abs() as usize - 1, it < 0));
        let columns = asked.chain(deciding.clone().map(|field| (field, false)));
        let mut sorted: Vec<_> = (0..parts.len()).collect();
        for (column, descending) in columns.rev() {
            if deciding.contains(&column) {
                sort_by_key(
                    &mut sorted,
                    |part| key(parts[part][0], column),
                    descending,
                    self.calendar,
                );
            } else if let Some(column) = column.checked_sub(fields.cols()).filter(|_| is_shown) {
                let totals: Vec<_> =
                    parts.iter().map(|part| (self.measure)(column, part)).collect();
                sort_by_key(&mut sorted, |part| (&totals[part]).into(), descending, self.calendar);
            }
        }
        sorted.into_iter().map(|part| std::mem::take(&mut parts[part])).collect()
    }
}
