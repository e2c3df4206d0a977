//! The totals where rows and columns meet, and the sorting by them.

use std::cell::{OnceCell, RefCell};

use cellwise_base::{Key, Value};
use cellwise_functions::grouping::partition;
use cellwise_model::pivot::{PivotTable, Subtotal};
use foldhash::HashMap;

use crate::measures::Measures;
use crate::tree::{ROOT, Tree};

/// The total of fewer records is quicker to work out again than to remember.
const MIN_REMEMBERED: usize = 16;

pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 1;

/// What a cell of the values area stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    /// A node of the rows, and one of the columns.
    pub(crate) nodes: [usize; 2],
    pub(crate) data: usize,
    pub(crate) function: Subtotal,
}

pub(crate) struct Report<'a> {
    pub(crate) table: &'a PivotTable,
    pub(crate) trees: [Tree; 2],
    measures: Measures<'a>,
    /// For each depth of the columns, the node of each record.
    layers: Vec<Vec<u32>>,
    /// For each node of the rows, its records under each node of the columns.
    crossings: Vec<OnceCell<HashMap<usize, Vec<u32>>>>,
    totals: RefCell<HashMap<Slot, Value>>,
}

impl Slot {
    /// The same, with another node on one axis.
    pub(crate) fn at(mut self, axis: usize, node: usize) -> Self {
        self.nodes[axis] = node;
        self
    }
}

impl<'a> Report<'a> {
    pub(crate) fn new(table: &'a PivotTable, trees: [Tree; 2], measures: Measures<'a>) -> Self {
        let mut report = Self {
            table,
            layers: trees[COLUMNS].layers(),
            crossings: trees[ROWS].nodes.iter().map(|_| OnceCell::new()).collect(),
            trees,
            measures,
            totals: RefCell::default(),
        };
        report.sort_by_value(ROWS);
        report.sort_by_value(COLUMNS);
        report
    }

    /// Blank if no record has a value.
    pub(crate) fn total(&self, slot: Slot) -> Value {
        let data = &self.table.data[slot.data];
        let records = self.records(slot.nodes);
        let total =
            || self.measures.total(data.field, slot.function.unwrap_or(data.aggregate), records);
        if records.len() < MIN_REMEMBERED {
            return total();
        }
        self.totals.borrow_mut().entry(slot).or_insert_with(total).clone()
    }

    fn records(&self, [row, column]: [usize; 2]) -> &[u32] {
        let of_row = &self.trees[ROWS].nodes[row].records;
        match (row, column) {
            (_, ROOT) => of_row,
            (ROOT, _) => &self.trees[COLUMNS].nodes[column].records,
            _ => {
                let crossing = self.crossings[row].get_or_init(|| {
                    let parts = self.layers.iter().flat_map(|layer| {
                        let node = |record: u32| layer[record as usize] as usize;
                        partition(of_row, node).into_iter().map(move |part| (node(part[0]), part))
                    });
                    parts.collect()
                });
                crossing.get(&column).map_or(&[], Vec::as_slice)
            }
        }
    }

    fn sort_by_value(&mut self, axis: usize) {
        for node in 0..self.trees[axis].nodes.len() {
            let tree = &self.trees[axis];
            let other = &self.trees[1 - axis];
            let Some(&field) = tree.fields.get(tree.nodes[node].depth) else { break };
            let Some(sort) = &self.table.fields[field].sort else { continue };
            let Some(data) = sort.data.filter(|&data| data < self.table.data.len()) else {
                continue;
            };
            let item_of = |field: &usize| Some(sort.line.iter().find(|it| it.0 == *field)?.1);
            let line: Vec<_> = other.fields.iter().map_while(item_of).collect();
            let slot = Slot {
                nodes: [other.descend(ROOT, &line).unwrap_or(ROOT); 2],
                data,
                function: None,
            };
            let keyed = tree.nodes[node].children.iter();
            let mut keyed: Vec<_> =
                keyed.map(|&child| (self.total(slot.at(axis, child)).or_zero(), child)).collect();
            keyed.sort_by(|(a, _), (b, _)| {
                let order = Key::from(a).cmp(&b.into());
                if sort.descending { order.reverse() } else { order }
            });
            self.trees[axis].nodes[node].children = keyed.into_iter().map(|it| it.1).collect();
        }
    }
}
