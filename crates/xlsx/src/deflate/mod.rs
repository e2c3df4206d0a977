//! Deflates a part in pieces that know nothing of each other, and that join into one stream.
//!
//! Deflating is the largest cost of saving. This compressor knows that it is given XML, which makes
//! it about twice as fast on long tables as the quickest general ones, at much the same size.

mod block;
pub mod huffman;
mod matches;
mod sequences;

use self::matches::Search;
use self::sequences::{Sequence, Sequences};

/// On a part shorter than this, the quicker search would save too little to risk a larger file.
const LONG_PART_BYTES: u64 = 2 << 20;

/// How much of a piece is tried both ways, to choose how to search it.
const SAMPLE_BYTES: usize = 10 << 10;

/// A deflated stretch of a part. It ends on a byte boundary, so the next can follow it.
#[derive(Debug)]
pub struct DeflatedPiece {
    pub deflated: Vec<u8>,
    /// The checksum and length of the plain bytes.
    pub plain: crc32fast::Hasher,
    pub is_last: bool,
}

/// Keeps its memory from one piece to the next, but nothing that could affect the output.
#[derive(Default)]
pub struct Compressor {
    spare: Vec<Sequence>,
}

impl Compressor {
    /// Deflates a stretch of a part that has about `part_size` bytes in all.
    pub fn piece(&mut self, bytes: &[u8], part_size: u64, is_last: bool) -> DeflatedPiece {
        let mut plain = crc32fast::Hasher::new();
        plain.update(bytes);
        let search =
            if part_size < LONG_PART_BYTES { Search::Hashed } else { self.choose_search(bytes) };
        let deflated =
            self.with_matches(bytes, search, |found| block::encode(bytes, found, is_last));
        DeflatedPiece { deflated, plain, is_last }
    }

    /// Keeping in step is the quicker, and is used unless a sample comes out larger.
    fn choose_search(&mut self, bytes: &[u8]) -> Search {
        let sample = bytes[bytes.len() / 2..].chunks(SAMPLE_BYTES).next().unwrap_or_default();
        let mut bits = |search| self.with_matches(sample, search, block::Codes::new).body_bits;
        if bits(Search::InStep) <= bits(Search::Hashed) { Search::InStep } else { Search::Hashed }
    }

    fn with_matches<T>(
        &mut self,
        bytes: &[u8],
        search: Search,
        then: impl FnOnce(&Sequences) -> T,
    ) -> T {
        let mut found = Sequences::reusing(std::mem::take(&mut self.spare));
        matches::find(bytes, search, &mut found);
        let outcome = then(&found);
        self.spare = found.list;
        outcome
    }
}
