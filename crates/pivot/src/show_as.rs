//! "Show values as": a total as a share of another, a difference, a running total or a rank.

use cellwise_base::number::compare15;
use cellwise_base::{CellError, Value};
use cellwise_model::pivot::{BaseItem, ShowAs};
use foldhash::HashMap;

use crate::report::{COLUMNS, ROWS, Report, Slot};
use crate::tree::ROOT;

/// The values that a report shows.
pub(crate) struct Shown<'a> {
    report: &'a Report<'a>,
    /// For each axis, each node's place among its siblings.
    places: [Vec<usize>; 2],
    /// The running totals or ranks of all the siblings, by their parent and the items below them.
    series: HashMap<(Slot, Vec<u32>), Vec<Value>>,
}

/// Where a cell lies along the base field.
struct Along {
    slot: Slot,
    axis: usize,
    /// The node of the cell's item of the base field.
    node: usize,
    /// The cell's items of the fields inside the base field.
    below: Vec<u32>,
}

impl<'a> Shown<'a> {
    pub(crate) fn new(report: &'a Report<'a>) -> Self {
        let places = report.trees.each_ref().map(|tree| {
            let mut places = vec![0; tree.nodes.len()];
            for node in &tree.nodes {
                node.children.iter().enumerate().for_each(|(place, &child)| places[child] = place);
            }
            places
        });
        Self { report, places, series: HashMap::default() }
    }

    pub(crate) fn value(&mut self, slot: Slot) -> Value {
        let report = self.report;
        let total = report.total(slot);
        let Some(show_as) = report.table.data[slot.data].show_as else { return total };
        let share = |whole: Slot| ratio(&total, &report.total(whole));
        let parent = |axis: usize| slot.at(axis, report.trees[axis].nodes[slot.nodes[axis]].parent);
        let all = Slot { nodes: [ROOT; 2], ..slot };
        let field = match show_as {
            ShowAs::PercentOfTotal => return share(all),
            ShowAs::PercentOfRow => return share(slot.at(COLUMNS, ROOT)),
            ShowAs::PercentOfColumn => return share(slot.at(ROWS, ROOT)),
            ShowAs::PercentOfParentRow => return share(parent(ROWS)),
            ShowAs::PercentOfParentColumn => return share(parent(COLUMNS)),
            ShowAs::Index => {
                let expected = ratio(&report.total(slot.at(ROWS, ROOT)), &report.total(all));
                return ratio(&share(slot.at(COLUMNS, ROOT)), &expected);
            }
            ShowAs::PercentOfParent(field)
            | ShowAs::PercentOf(field, _)
            | ShowAs::Difference(field, _)
            | ShowAs::PercentDifference(field, _)
            | ShowAs::RunningTotal(field)
            | ShowAs::PercentRunningTotal(field)
            | ShowAs::RankAscending(field)
            | ShowAs::RankDescending(field) => field,
        };
        let level = |axis: usize| {
            Some((axis, report.trees[axis].fields.iter().position(|&shown| shown == field)?))
        };
        let Some((axis, level)) = level(ROWS).or_else(|| level(COLUMNS)) else {
            return CellError::NA.into();
        };
        // A total over all items of the base field has none of its own to compare.
        let Some((node, below)) = report.trees[axis].ascend(slot.nodes[axis], level + 1) else {
            return Value::Blank;
        };
        let along = Along { slot, axis, node, below };
        match show_as {
            ShowAs::PercentOfParent(_) => share(slot.at(axis, node)),
            ShowAs::PercentOf(_, base)
            | ShowAs::Difference(_, base)
            | ShowAs::PercentDifference(_, base) => self.compared(show_as, &total, &along, base),
            _ => self.in_series(show_as, along),
        }
    }

    /// The total of the same cell under another item of the base field.
    fn total_under(&self, along: &Along, sibling: usize) -> Value {
        let node = self.report.trees[along.axis].descend(sibling, &along.below);
        node.map_or(Value::Blank, |node| self.report.total(along.slot.at(along.axis, node)))
    }

    fn compared(&self, show_as: ShowAs, total: &Value, along: &Along, base: BaseItem) -> Value {
        let tree = &self.report.trees[along.axis];
        let parent = tree.nodes[along.node].parent;
        let place = self.places[along.axis][along.node];
        let sibling = |place: usize| tree.nodes[parent].children.get(place).copied();
        let base = match base {
            BaseItem::Previous => sibling(place.saturating_sub(1)),
            BaseItem::Next => sibling(place + 1).or(Some(along.node)),
            BaseItem::Item(item) => tree.child(parent, item),
            BaseItem::Gone => None,
        };
        let Some(base) = base else { return CellError::NA.into() };
        let is_base = base == along.node;
        let base = self.total_under(along, base);
        let difference = || arithmetic(total, &base, |total, base| Ok(total - base));
        match show_as {
            ShowAs::Difference(..) | ShowAs::PercentDifference(..) if is_base => Value::Blank,
            ShowAs::Difference(..) => difference(),
            _ if total.is_blank() && !is_base => CellError::Null.into(),
            _ if base.is_blank() => Value::Blank,
            ShowAs::PercentOf(..) => ratio(total, &base),
            _ => ratio(&difference(), &base),
        }
    }

    fn in_series(&mut self, show_as: ShowAs, along: Along) -> Value {
        let tree = &self.report.trees[along.axis];
        let parent = tree.nodes[along.node].parent;
        let key = (along.slot.at(along.axis, parent), along.below.clone());
        if !self.series.contains_key(&key) {
            let siblings = tree.nodes[parent].children.iter();
            let totals: Vec<_> = siblings.map(|&it| self.total_under(&along, it)).collect();
            self.series.insert(key.clone(), series(show_as, &totals));
        }
        self.series[&key].get(self.places[along.axis][along.node]).cloned().unwrap_or_default()
    }
}

fn series(show_as: ShowAs, totals: &[Value]) -> Vec<Value> {
    if let ShowAs::RankAscending(_) | ShowAs::RankDescending(_) = show_as {
        // Equal totals share a rank, and the next rank is not skipped.
        let mut ranked: Vec<_> = totals.iter().filter_map(Value::as_number).collect();
        ranked.sort_unstable_by(f64::total_cmp);
        ranked.dedup_by(|a, b| compare15(*a, *b).is_eq());
        let rank = |total: f64| {
            let lesser = ranked.partition_point(|&other| compare15(other, total).is_lt());
            let is_ascending = matches!(show_as, ShowAs::RankAscending(_));
            Value::from(if is_ascending { lesser + 1 } else { ranked.len() - lesser } as f64)
        };
        return totals.iter().map(|it| it.as_number().map_or_else(|| it.clone(), rank)).collect();
    }
    let mut sum = Value::Blank;
    let add = |total: &Value| {
        sum = arithmetic(&sum, total, |sum, total| Ok(sum + total));
        sum.clone()
    };
    let running: Vec<_> = totals.iter().map(add).collect();
    match show_as {
        ShowAs::PercentRunningTotal(_) => running.iter().map(|it| ratio(it, &sum)).collect(),
        _ => running,
    }
}

fn ratio(part: &Value, whole: &Value) -> Value {
    arithmetic(part, whole, |part, whole| match whole {
        0.0 => Err(CellError::Div0),
        _ => Ok(part / whole),
    })
}

/// An empty total counts as 0.
fn arithmetic(a: &Value, b: &Value, apply: fn(f64, f64) -> Result<f64, CellError>) -> Value {
    let number = |value: &Value| value.ok().map(|value| value.as_number().unwrap_or(0.0));
    number(a).and_then(|a| apply(a, number(b)?)).into()
}
