//! Columns of consecutive whole numbers, of which `ROW(A:A)` has a million and few are ever read.

use super::chunks::Chunks;
use super::{Array, Storage};
use crate::Value;

#[derive(Clone, Debug)]
pub(super) struct Counting {
    first: i32,
    chunks: Chunks,
}

impl Array {
    /// The column `first`, `first + 1` and so on.
    pub fn counting(first: i32, rows: u32) -> Self {
        let storage = Storage::Counting(Counting { first, chunks: Chunks::new(rows as usize) });
        Self::with_storage(rows as usize, 1, Vec::new(), storage)
    }

    /// The first number, if it was made by [`Self::counting`].
    pub fn counts_from(&self) -> Option<i32> {
        match &self.storage {
            Storage::Counting(counting) if (self.rows, self.cols) == self.stored_shape() => {
                Some(counting.first)
            }
            _ => None,
        }
    }
}

impl Counting {
    pub(super) fn value(&self, row: usize) -> Value {
        Value::Number(f64::from(self.first) + row as f64)
    }

    /// The values from `row` to the end of its chunk.
    pub(super) fn chunk_from(&self, row: usize) -> &[Value] {
        self.chunks.starting_at(row, |rows| rows.map(|row| self.value(row)).collect())
    }
}
