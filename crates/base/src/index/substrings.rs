//! Finding the texts that contain a given text, for wildcards.
//!
//! The texts lie end to end in one buffer, without their case. At first that is searched whole;
//! once searches have paid for it, its suffixes are sorted and bisected.

use memchr::memmem;

use super::lazy::Lazy;
use crate::compare::fold_case;
use crate::{Value, work};

/// These bytes, which UTF-8 never uses, enclose each text.
const START: u8 = 0xFE;
const END: u8 = 0xFF;

/// Suffixes are sorted by this many bytes.
const DEPTH: usize = size_of::<u128>();

/// Sorting the suffixes costs about as much as this many searches of the buffer.
const SEARCHES_PER_SORT: usize = 1024;

/// The least work of a search.
const SEARCH_WORK: usize = 256;

/// The suffixes of a longer buffer would take too much memory.
const MAX_SORTED_BYTES: usize = 1 << 26;

/// A part of a text, and whether it must be the text's start or end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fragment {
    pub text: String,
    pub at_start: bool,
    pub at_end: bool,
}

impl Fragment {
    fn needle(&self) -> Vec<u8> {
        let start = self.at_start.then_some(START);
        let end = self.at_end.then_some(END);
        start.into_iter().chain(fold_case(&self.text).bytes()).chain(end).collect()
    }
}

#[derive(Debug)]
pub(super) struct Substrings {
    /// It ends in [`DEPTH`] bytes of padding.
    buffer: Vec<u8>,
    /// Where each value starts. Only a text takes up room.
    starts: Vec<usize>,
    suffixes: Lazy<Vec<u32>>,
}

impl Substrings {
    pub(super) fn new(values: &[Value]) -> Self {
        let mut buffer = Vec::new();
        let mut starts = Vec::with_capacity(values.len());
        for value in values {
            starts.push(buffer.len());
            if let Some(text) = value.as_text() {
                buffer.push(START);
                buffer.extend_from_slice(fold_case(text).as_bytes());
                buffer.push(END);
            }
        }
        buffer.extend([0; DEPTH]);
        Self { buffer, starts, suffixes: Lazy::new() }
    }

    /// The positions of all values that have every fragment, and perhaps of others, ascending.
    /// Unknown if each fragment occurs more than `most` times.
    pub(super) fn containing(&self, fragments: &[Fragment], most: usize) -> Option<Vec<u32>> {
        let needles: Vec<_> = fragments.iter().map(Fragment::needle).collect();
        let value_at = |offset| self.starts.partition_point(|&start| start <= offset) as u32 - 1;
        let mut found: Vec<_> = match self.sorted_suffixes() {
            Some(suffixes) => {
                let parts = needles.iter().flat_map(|needle| needle.chunks(DEPTH));
                let rarest =
                    parts.map(|part| self.bisect(suffixes, part)).min_by_key(|it| it.len());
                let offsets = rarest.filter(|offsets| offsets.len() <= most)?;
                offsets.iter().map(|&offset| value_at(offset as usize)).collect()
            }
            None => {
                work::add(self.buffer.len() / 16);
                let search = |needle| memmem::find_iter(&self.buffer, needle).take(most + 1);
                let rarest = needles.iter().map(search).map(Vec::from_iter).min_by_key(Vec::len);
                rarest.filter(|offsets| offsets.len() <= most)?.into_iter().map(value_at).collect()
            }
        };
        work::add(SEARCH_WORK + found.len());
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    fn sorted_suffixes(&self) -> Option<&Vec<u32>> {
        let len = Some(self.buffer.len() - DEPTH).filter(|&len| len <= MAX_SORTED_BYTES)?;
        let sort = || {
            let mut suffixes: Vec<_> = (0..len as u32).collect();
            suffixes.sort_unstable_by_key(|&offset| {
                self.buffer[offset as usize..].first_chunk().copied().map(u128::from_be_bytes)
            });
            suffixes
        };
        self.suffixes.pay(|| 1, SEARCHES_PER_SORT, sort)
    }

    /// The suffixes that start with `needle`, which has at most [`DEPTH`] bytes.
    fn bisect<'a>(&self, suffixes: &'a [u32], needle: &[u8]) -> &'a [u32] {
        let head = |offset: u32| &self.buffer[offset as usize..][..needle.len()];
        let from = &suffixes[suffixes.partition_point(|&offset| head(offset) < needle)..];
        &from[..from.partition_point(|&offset| head(offset) == needle)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(128))]

        #[test]
        fn finds_what_a_scan_does_before_and_after_sorting(
            texts in vec(prop::option::of("a{0,18}[aAbÉ]{0,4}"), 0..30),
            (text, at_start, at_end) in ("a{0,18}[aBé]{1,2}", any::<bool>(), any::<bool>()),
        ) {
            let values: Vec<_> = texts.into_iter().map(|it| it.map_or(Value::Blank, Value::from)).collect();
            let wanted = text.to_lowercase();
            let has_fragment = |&at: &u32| {
                let text = values[at as usize].as_text().unwrap_or("").to_lowercase();
                match (at_start, at_end) {
                    (true, true) => text == wanted,
                    (true, false) => text.starts_with(&wanted),
                    (false, true) => text.ends_with(&wanted),
                    (false, false) => text.contains(&wanted),
                }
            };
            let scanned: Vec<_> = (0..values.len() as u32).filter(has_fragment).collect();
            let substrings = Substrings::new(&values);
            let fragments = [Fragment { text, at_start, at_end }];
            prop_assert_eq!(&substrings.containing(&fragments, 9999).unwrap(), &scanned);

            while substrings.sorted_suffixes().is_none() {}
            let mut proposed = substrings.containing(&fragments, 9999).unwrap();
            if fragments[0].needle().len() > DEPTH {
                proposed.retain(has_fragment);
            }
            prop_assert_eq!(proposed, scanned);
        }
    }
}
