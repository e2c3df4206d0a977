//! Splitting records into groups, for `UNIQUE`, `GROUPBY`, `PIVOTBY` and pivot tables alike.

use std::hash::{BuildHasher, Hash, Hasher};

use cellwise_base::Key;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// For each item, the first item with the same keys.
pub fn classify<'a, K: Iterator<Item = Key<'a>>>(
    items: usize,
    keys: impl Fn(usize) -> K,
) -> Vec<usize> {
    let mut classes = Classes::default();
    (0..items).map(|item| classes.first_like(item, &keys)).collect()
}

/// The first item of each class so far, with the hash of its keys.
#[derive(Default)]
pub(crate) struct Classes {
    firsts: HashTable<(u64, usize)>,
    hasher: RandomState,
}

impl Classes {
    #[inline]
    pub(crate) fn first_like<'a, K: Iterator<Item = Key<'a>>>(
        &mut self,
        item: usize,
        keys: impl Fn(usize) -> K,
    ) -> usize {
        let mut state = self.hasher.build_hasher();
        keys(item).for_each(|key| key.hash(&mut state));
        let hash = state.finish();
        let is_same = |&(_, first): &(u64, usize)| keys(first).eq(keys(item));
        self.firsts.entry(hash, is_same, |&(hash, _)| hash).or_insert((hash, item)).get().1
    }
}

/// The records of each class that has any, in the order of the classes and then in their own.
pub fn partition<T: Copy>(records: &[T], class: impl Fn(T) -> usize) -> Vec<Vec<T>> {
    let classes = records.iter().map(|&record| class(record) + 1).max().unwrap_or(0);
    // A few records among many classes must not pay for a list of them all.
    if classes > 4 * records.len() {
        let mut sorted = records.to_vec();
        sorted.sort_by_key(|&record| class(record));
        return sorted.chunk_by(|&a, &b| class(a) == class(b)).map(<[T]>::to_vec).collect();
    }
    let mut sizes = vec![0; classes];
    records.iter().for_each(|&record| sizes[class(record)] += 1);
    let mut parts: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
    records.iter().for_each(|&record| parts[class(record)].push(record));
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn parts_are_a_stable_sort_cut_at_each_class(classes in prop::collection::vec(0..40_usize, 0..20)) {
            let mut records: Vec<_> = (0..classes.len()).collect();
            let parts = partition(&records, |record| classes[record]);
            records.sort_by_key(|&record| classes[record]);
            let expected: Vec<_> = records.chunk_by(|&a, &b| classes[a] == classes[b]).collect();
            prop_assert_eq!(parts, expected);
        }
    }
}
