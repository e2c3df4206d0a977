//! A wavelet matrix (Claude and Navarro, 2012): counts and selects by size among the numbers in
//! any stretch of a sequence, in one step for each bit.

use std::ops::Range;

#[derive(Debug)]
pub(super) struct Wavelet {
    /// From the highest bit down. Each level sees the numbers stably sorted by the bit before.
    levels: Vec<Level>,
}

/// One bit of every number.
#[derive(Debug)]
struct Level {
    /// Sixty-four bits, and how many are set before them.
    words: Vec<(u64, usize)>,
    zeros: usize,
}

impl Wavelet {
    pub(super) fn new(mut numbers: Vec<u32>) -> Self {
        let bits = numbers.iter().max().map_or(0, |max| u32::BITS - max.leading_zeros());
        let level = |bit: u32| {
            let is_set = |number: &u32| number >> bit & 1 == 1;
            let mut words = Vec::with_capacity(numbers.len() / 64 + 1);
            let mut ones = 0;
            for chunk in numbers.chunks(64).chain([&[][..]]) {
                let word = chunk.iter().rfold(0, |word, n| word << 1 | u64::from(is_set(n)));
                words.push((word, ones));
                ones += word.count_ones() as usize;
            }
            let zeros = numbers.len() - ones;
            let mut next = [0, zeros];
            let mut sorted = vec![0; numbers.len()];
            for number in &numbers {
                let at = &mut next[usize::from(is_set(number))];
                sorted[*at] = *number;
                *at += 1;
            }
            numbers = sorted;
            Level { words, zeros }
        };
        Self { levels: (0..bits).rev().map(level).collect() }
    }

    /// How many of the numbers at `positions` are less than `bound`.
    pub(super) fn count_below(&self, mut positions: Range<usize>, bound: u32) -> usize {
        if u64::from(bound) >> self.levels.len() != 0 {
            return positions.len();
        }
        let mut count = 0;
        // Once the rest of the bound is 0, no further number is below it.
        let bits = (bound.trailing_zeros() as usize..self.levels.len()).rev();
        for (level, bit) in self.levels.iter().zip(bits) {
            let (zeros, ones) = level.split(positions);
            let is_set = bound >> bit & 1 == 1;
            count += if is_set { zeros.len() } else { 0 };
            positions = if is_set { ones } else { zeros };
        }
        count
    }

    /// The number at `positions` that has `place` others of them before it in ascending order.
    pub(super) fn nth_smallest(
        &self,
        mut positions: Range<usize>,
        mut place: usize,
    ) -> Option<u32> {
        (place < positions.len()).then(|| {
            self.levels.iter().fold(0, |number, level| {
                let (zeros, ones) = level.split(positions.clone());
                let is_set = place >= zeros.len();
                place -= if is_set { zeros.len() } else { 0 };
                positions = if is_set { ones } else { zeros };
                number << 1 | u32::from(is_set)
            })
        })
    }
}

impl Level {
    /// Where the next level has those of the numbers whose bit is clear, and where the others.
    #[inline]
    fn split(&self, Range { start, end }: Range<usize>) -> (Range<usize>, Range<usize>) {
        let ones = self.ones_before(start)..self.ones_before(end);
        (start - ones.start..end - ones.end, self.zeros + ones.start..self.zeros + ones.end)
    }

    fn ones_before(&self, position: usize) -> usize {
        let (word, before) = self.words[position / 64];
        before + (word & ((1 << (position % 64)) - 1)).count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn counts_and_selects_as_a_scan_does(
            numbers in vec(0..40_u32, 0..200),
            (start, end) in (0..200_usize, 0..200_usize),
            bound in 0..70_u32,
        ) {
            let end = end.min(numbers.len());
            let positions = start.min(end)..end;
            let mut sorted = numbers[positions.clone()].to_vec();
            sorted.sort_unstable();
            let wavelet = Wavelet::new(numbers);
            let place = bound as usize;
            let below = sorted.partition_point(|&number| number < bound);
            prop_assert_eq!(wavelet.count_below(positions.clone(), bound), below);
            prop_assert_eq!(wavelet.nth_smallest(positions, place), sorted.get(place).copied());
        }
    }
}
