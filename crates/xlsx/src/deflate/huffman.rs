//! Prefix codes as deflate defines them (RFC 1951, 3.2.2).

/// A symbol's code, with its first bit lowest, as it is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    /// This code followed by the `length` bits of `extra`.
    #[inline(always)]
    pub fn followed_by(self, extra: u32, length: u32) -> Self {
        Self { bits: self.bits | extra << self.length, length: self.length + length }
    }
}

/// A code for each symbol that has a count, none longer than `max_length`.
pub fn codes<const N: usize>(counts: &[u32; N], max_length: u32) -> [Code; N] {
    let mut symbols: Vec<_> = (0..N).filter(|&symbol| counts[symbol] > 0).collect();
    // Some inflaters refuse a code that is not complete, which takes two symbols.
    let spare = (0..N).filter(|&symbol| counts[symbol] == 0);
    symbols.extend(spare.take(2_usize.saturating_sub(symbols.len())));
    symbols.sort_unstable_by_key(|&symbol| (counts[symbol], symbol));
    let mut weights: Vec<_> = symbols.iter().map(|&symbol| counts[symbol].max(1)).collect();
    let mut lengths = depths(&weights);
    // Raising the rarest symbols' weights flattens the tree at almost no cost in size.
    while lengths[0] > max_length {
        let floor = weights[0] * 2;
        weights.iter_mut().for_each(|weight| *weight = floor.max(*weight));
        lengths = depths(&weights);
    }
    let mut codes = [Code::default(); N];
    for (symbol, length) in symbols.into_iter().zip(lengths) {
        codes[symbol].length = length;
    }
    assign_bits(&mut codes);
    codes
}

/// The depth of each leaf in a Huffman tree. The weights ascend, so the first is the deepest.
fn depths(leaves: &[u32]) -> Vec<u32> {
    let count = leaves.len();
    let mut weights = leaves.to_vec();
    let mut parents = vec![0; 2 * count - 1];
    let mut next_leaf = 0;
    let mut next_branch = count;
    for branch in count..2 * count - 1 {
        let mut total = 0;
        for _ in 0..2 {
            let takes_leaf = next_branch == branch
                || (next_leaf < count && weights[next_leaf] <= weights[next_branch]);
            let lightest = if takes_leaf { &mut next_leaf } else { &mut next_branch };
            total += weights[*lightest];
            parents[*lightest] = branch;
            *lightest += 1;
        }
        weights.push(total);
    }
    let mut depths = vec![0; 2 * count - 1];
    for node in (0..2 * count - 2).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(count);
    depths
}

/// Numbers the codes of each length in the order of their symbols, shorter ones first.
fn assign_bits(codes: &mut [Code]) {
    let mut counts = [0; 16];
    codes.iter().for_each(|code| counts[code.length as usize] += 1);
    let mut next = [0_u32; 16];
    for length in 2..16 {
        next[length] = (next[length - 1] + counts[length - 1]) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        code.bits = next[code.length as usize].reverse_bits() >> (32 - code.length);
        next[code.length as usize] += 1;
    }
}
