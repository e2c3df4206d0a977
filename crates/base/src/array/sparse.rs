//! Arrays that have one usual value at all but a few positions, as `A:A="x"` has.
//!
//! Positions count row by row, so in a column they are its rows.

use std::ops::Range;

use super::{Array, Storage};
use crate::Value;

/// The positions that have another code than the usual one, ascending, and their codes.
#[derive(Clone, Debug)]
pub(super) struct Exceptions {
    pub(super) usual: u32,
    pub(super) positions: Vec<u32>,
    pub(super) codes: Vec<u32>,
}

/// An array as its usual value and the exceptions to that.
#[derive(Clone, Copy, Debug)]
pub struct Sparse<'a> {
    dictionary: &'a [Value],
    exceptions: &'a Exceptions,
}

impl Array {
    /// An array of that shape that holds `usual`, but at some ascending positions. Those hold
    /// `values`, a column that is absent if there are none. A last row that is to be repeated may
    /// have none.
    pub fn sparse(
        shape: (usize, usize),
        usual: Value,
        mut positions: Vec<u32>,
        values: Option<Self>,
    ) -> Self {
        let (mut dictionary, mut codes) = values.map(Self::into_codes).unwrap_or_default();
        let is_usual: Vec<_> = dictionary.iter().map(|value| *value == usual).collect();
        let usual = match is_usual.iter().position(|&is_usual| is_usual) {
            Some(code) => {
                // Writing every row and counting only some leaves no branch to mispredict.
                let mut kept = 0;
                for at in 0..positions.len() {
                    let code = codes[at];
                    positions[kept] = positions[at];
                    codes[kept] = code;
                    kept += usize::from(!is_usual[code as usize]);
                }
                positions.truncate(kept);
                codes.truncate(kept);
                code as u32
            }
            None => {
                dictionary.push(usual);
                dictionary.len() as u32 - 1
            }
        };
        let storage = Storage::Sparse(Box::new(Exceptions { usual, positions, codes }));
        Self::with_storage(shape.0 * shape.1, shape.1, dictionary, storage)
    }

    /// The dictionary and the codes of a plain or coded column that is stored whole.
    fn into_codes(self) -> (Vec<Value>, Vec<u32>) {
        let codes = self.codes.into_inner().unwrap_or_else(|| (0..self.rows as u32).collect());
        (self.values, codes)
    }

    /// The most exceptions that [`Self::as_sparse`] would give, which are slower to list than to count.
    pub fn exception_count(&self) -> Option<usize> {
        match &self.storage {
            _ if self.cols > self.stored_cols => None,
            Storage::Sparse(exceptions) => Some(exceptions.len()),
            Storage::Banded(bands) => bands.exception_count(),
            Storage::Curved(curve) => curve.exception_count(),
            _ => None,
        }
    }

    /// Nothing, unless it is known to have few exceptions.
    pub fn as_sparse(&self) -> Option<Sparse<'_>> {
        let exceptions = match &self.storage {
            _ if self.cols > self.stored_cols => return None,
            Storage::Sparse(exceptions) => exceptions,
            Storage::Banded(bands) => bands.exceptions()?,
            Storage::Curved(curve) => return curve.as_sparse(),
            _ => return None,
        };
        Some(Sparse { dictionary: &self.values, exceptions })
    }
}

impl<'a> Sparse<'a> {
    pub fn usual(self) -> &'a Value {
        &self.dictionary[self.exceptions.usual as usize]
    }

    /// The positions that may hold another value, ascending.
    pub fn positions(self) -> &'a [u32] {
        &self.exceptions.positions
    }

    /// Those positions with their values.
    pub fn exceptions(self) -> impl Iterator<Item = (usize, &'a Value)> {
        let codes = self.exceptions.codes.iter();
        let values = codes.map(move |&code| &self.dictionary[code as usize]);
        self.positions().iter().map(|&row| row as usize).zip(values)
    }

    /// The values at some positions in order, each with the times that it occurs in succession.
    pub(crate) fn runs(
        self,
        mut positions: Range<usize>,
    ) -> impl Iterator<Item = (&'a Value, usize)> {
        let Exceptions { positions: listed, codes, .. } = self.exceptions;
        let mut next = listed.partition_point(|&row| (row as usize) < positions.start);
        std::iter::from_fn(move || {
            let exception =
                listed.get(next).map_or(positions.end, |&row| positions.end.min(row as usize));
            if positions.start < exception {
                let times = exception - std::mem::replace(&mut positions.start, exception);
                return Some((self.usual(), times));
            }
            positions.next()?;
            next += 1;
            Some((&self.dictionary[codes[next - 1] as usize], 1))
        })
    }
}

impl Exceptions {
    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn code_at(&self, row: u32) -> u32 {
        self.positions.binary_search(&row).map_or(self.usual, |at| self.codes[at])
    }

    pub(super) fn codes_at(&self, positions: &[u32]) -> Vec<u32> {
        if positions == self.positions {
            return self.codes.clone();
        }
        positions.iter().map(|&row| self.code_at(row)).collect()
    }

    pub(super) fn all_codes(&self, positions: usize) -> Vec<u32> {
        let mut all = vec![self.usual; positions];
        for (&row, &code) in self.positions.iter().zip(&self.codes) {
            all[row as usize] = code;
        }
        all
    }

    /// Counts each code in an array of that size.
    pub(super) fn count(&self, size: usize, counts: &mut [usize]) {
        for (code, count) in (0..).zip(counts) {
            *count = self.codes.iter().map(|&other| u32::from(other == code)).sum::<u32>() as usize;
            if code == self.usual {
                *count += size - self.len();
            }
        }
    }
}
