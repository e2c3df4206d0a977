//! Columns that are spelled out only where they are read.

use std::ops::Range;
use std::sync::OnceLock;

use crate::{Value, work};

/// So many values are spelled out at a time.
const CHUNK: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Chunks {
    rows: usize,
    chunks: Box<[OnceLock<Box<[Value]>>]>,
}

impl Chunks {
    pub(super) fn new(rows: usize) -> Self {
        let chunks: Box<[_]> = (0..rows).step_by(CHUNK).map(|_| OnceLock::new()).collect();
        work::add(chunks.len());
        Self { rows, chunks }
    }

    /// The values from `row` to the end of its chunk.
    pub(super) fn starting_at(
        &self,
        row: usize,
        spell_out: impl FnOnce(Range<usize>) -> Box<[Value]>,
    ) -> &[Value] {
        let start = row - row % CHUNK;
        let rows = start..(start + CHUNK).min(self.rows);
        &self.chunks[row / CHUNK].get_or_init(|| spell_out(rows))[row - start..]
    }
}
