//! The records of one axis, split by each of its fields in turn.

use cellwise_base::MAX_ROWS;
use cellwise_functions::grouping::partition;
use cellwise_model::pivot::{FilterRule, Group, GroupRule, PivotAxis, PivotCache, PivotTable};
use foldhash::HashMap;

use crate::Failure;
use crate::filters::{Selection, rules};

/// The node of all records.
pub(crate) const ROOT: usize = 0;
/// Items without data multiply, so a small source can ask for any number of nodes.
const MAX_EMPTY_NODES: usize = 2 * MAX_ROWS as usize;

pub(crate) struct Tree {
    pub(crate) fields: Vec<usize>,
    pub(crate) nodes: Vec<Node>,
    /// A node for each item of the innermost field, whatever its parent, if that field has
    /// subtotals with functions of their own.
    pub(crate) block_totals: Vec<usize>,
    /// By parent and item.
    children: HashMap<(usize, u32), usize>,
}

/// The records that agree in the first `depth` fields.
pub(crate) struct Node {
    pub(crate) parent: usize,
    pub(crate) depth: usize,
    pub(crate) item: u32,
    /// In the order shown.
    pub(crate) children: Vec<usize>,
    /// Ascending.
    pub(crate) records: Vec<u32>,
}

impl Tree {
    pub(crate) fn new(
        table: &PivotTable,
        cache: &PivotCache,
        axis: &PivotAxis,
        selection: &Selection,
    ) -> Result<Self, Failure> {
        let records = selection.records.clone();
        let mut tree = Self {
            fields: axis.fields().collect(),
            nodes: vec![Node { parent: ROOT, depth: 0, item: 0, children: Vec::new(), records }],
            block_totals: Vec::new(),
            children: HashMap::default(),
        };
        let mut next = ROOT;
        let mut empty_nodes = 0;
        while let Some(&field) = tree.nodes.get(next).and_then(|it| tree.fields.get(it.depth)) {
            for (item, records) in split(table, field, &tree.nodes[next].records, selection) {
                if records.is_empty() && !tree.can_hold(table, cache, next, item) {
                    continue;
                }
                empty_nodes += usize::from(records.is_empty());
                let child = tree.add(next, tree.nodes[next].depth + 1, item, records);
                tree.nodes[next].children.push(child);
                tree.children.insert((next, item), child);
            }
            if empty_nodes > MAX_EMPTY_NODES {
                return Err(Failure::TooLarge);
            }
            next += 1;
        }
        if let [_, .., innermost] = tree.fields[..]
            && table.fields[innermost].subtotals.iter().any(Option::is_some)
        {
            for (item, records) in split(table, innermost, &selection.records, selection) {
                let node = tree.add(ROOT, tree.fields.len() + 1, item, records);
                tree.block_totals.push(node);
            }
        }
        Ok(tree)
    }

    /// An item without data is not shown under a group, made by hand, that it is no member of.
    fn can_hold(&self, table: &PivotTable, cache: &PivotCache, parent: usize, item: u32) -> bool {
        let cached =
            |field: usize, item: u32| (field, table.fields[field].items[item as usize].cached);
        let is_member = |(group, own): (usize, u32), (field, item): (usize, u32)| match &cache
            .fields[group]
            .group
        {
            Some(Group { base, rule: GroupRule::Members(members), .. }) if *base == field => {
                members[item as usize] == own
            }
            _ => true,
        };
        let inner = cached(self.fields[self.nodes[parent].depth], item);
        let items = self.ascend(parent, 0).map(|(_, items)| items).unwrap_or_default();
        let mut outer = self.fields.iter().zip(items).map(|(&field, item)| cached(field, item));
        outer.all(|outer| is_member(outer, inner) && is_member(inner, outer))
    }

    fn add(&mut self, parent: usize, depth: usize, item: u32, records: Vec<u32>) -> usize {
        self.nodes.push(Node { parent, depth, item, children: Vec::new(), records });
        self.nodes.len() - 1
    }

    pub(crate) fn child(&self, parent: usize, item: u32) -> Option<usize> {
        self.children.get(&(parent, item)).copied()
    }

    /// The node that some items lead to from another.
    pub(crate) fn descend(&self, from: usize, items: &[u32]) -> Option<usize> {
        items.iter().try_fold(from, |node, &item| self.child(node, item))
    }

    /// A node's ancestor at a depth, and the items that lead back down from it.
    pub(crate) fn ascend(&self, mut node: usize, depth: usize) -> Option<(usize, Vec<u32>)> {
        let mut items = Vec::new();
        while self.nodes[node].depth > depth {
            items.insert(0, self.nodes[node].item);
            node = self.nodes[node].parent;
        }
        (self.nodes[node].depth == depth).then_some((node, items))
    }

    /// For each depth from 1, the node of each record.
    pub(crate) fn layers(&self) -> Vec<Vec<u32>> {
        let count = self.nodes[ROOT].records.last().map_or(0, |&last| last as usize + 1);
        let depth = self.nodes.last().map_or(0, |node| node.depth);
        let mut layers = vec![vec![0; count]; depth];
        for (id, node) in (0..).zip(&self.nodes).skip(1) {
            node.records.iter().for_each(|&record| layers[node.depth - 1][record as usize] = id);
        }
        layers
    }
}

/// The items that are shown under a parent, in their order, each with its records.
fn split(
    table: &PivotTable,
    field: usize,
    records: &[u32],
    selection: &Selection,
) -> Vec<(u32, Vec<u32>)> {
    let item_of = |record: u32| selection.items[field][record as usize];
    let parts = partition(records, |record| item_of(record) as usize);
    let mut parts = parts.into_iter().map(|part| (item_of(part[0]), part)).peekable();
    let is_by_value =
        |rule: &FilterRule| matches!(rule, FilterRule::Value { .. } | FilterRule::Top { .. });
    if !table.fields[field].shows_items_without_data || rules(table, field).any(is_by_value) {
        return parts.collect();
    }
    let passing = (0..).zip(&selection.passes[field]).filter(|&(_, &passes)| passes);
    let part = |item| parts.next_if(|(next, _)| *next == item).unwrap_or((item, Vec::new()));
    passing.map(|(item, _)| item).map(part).collect()
}
