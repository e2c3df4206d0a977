//! Rectangles of computed values.

mod banded;
mod chunks;
mod counting;
mod curve;
mod slope;
mod sparse;
mod stacked;
mod view;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::banded::{Bands, RankedRows};
use self::counting::Counting;
pub use self::curve::Curve;
pub use self::slope::{Course, Slope, Step};
use self::sparse::Exceptions;
pub use self::sparse::Sparse;
use self::stacked::Stack;
use self::view::View;
use crate::index::LazyIndex;
use crate::{Area, Index, Lane, Value, work};

/// The most values that one array may store: 400 MB of them.
pub const MAX_ARRAY_CELLS: usize = 25_000_000;

/// A longer dictionary is not searched for a value that it already has.
const MAX_SEARCHED: usize = 32;

/// A rectangle of values with at least one row and one column.
///
/// Only its top-left part need be stored: the last stored row repeats downwards and the last stored
/// column rightwards. That is why `(A:A=1)*(B:B>5)` costs the used rows and not a million.
#[derive(Clone, Debug)]
pub struct Array {
    rows: usize,
    cols: usize,
    stored_rows: usize,
    stored_cols: usize,
    /// The stored values row by row if the storage is plain, and otherwise the dictionary.
    values: Vec<Value>,
    storage: Storage,
    /// For each stored value its position in the dictionary. Some storages find them on first use.
    codes: OnceLock<Vec<u32>>,
    decoded: OnceLock<Box<[Value]>>,
    /// Empty, or for each stored value the range whose first value it is.
    references: Box<[Option<Area>]>,
    /// One for each stored column.
    indexes: OnceLock<Box<[LazyIndex]>>,
    id: OnceLock<u64>,
}

/// How the values are held. The last six cost far less than the values that they stand for.
#[derive(Clone, Debug)]
enum Storage {
    Plain,
    Coded,
    Sparse(Box<Exceptions>),
    Banded(Box<Bands>),
    Curved(Box<Curve>),
    Counting(Counting),
    View(Box<View>),
    Stacked(Stack),
}

impl Array {
    /// An array of `values`, row by row.
    ///
    /// # Panics
    /// If there are no values, or they do not fill whole rows.
    pub fn new(cols: usize, values: Vec<Value>) -> Self {
        work::add(values.len());
        Self::with_storage(values.len(), cols, values, Storage::Plain)
    }

    /// The same for values that are few but occur often. Each code is a position in `dictionary`.
    pub fn coded(cols: usize, dictionary: Vec<Value>, codes: Vec<u32>) -> Self {
        work::add(codes.len());
        let array = Self::with_storage(codes.len(), cols, dictionary, Storage::Coded);
        Self { codes: codes.into(), ..array }
    }

    /// The code of a value, which is added to the dictionary if need be.
    #[cold]
    pub fn intern(dictionary: &mut Vec<Value>, value: Value) -> u32 {
        let searched = if dictionary.len() <= MAX_SEARCHED { &dictionary[..] } else { &[] };
        if let Some(code) = searched.iter().position(|known| *known == value) {
            return code as u32;
        }
        dictionary.push(value);
        dictionary.len() as u32 - 1
    }

    #[inline]
    fn with_storage(size: usize, cols: usize, values: Vec<Value>, storage: Storage) -> Self {
        assert!(size > 0 && size.is_multiple_of(cols), "a ragged or empty array");
        let rows = size / cols;
        Self {
            rows,
            cols,
            stored_rows: rows,
            stored_cols: cols,
            values,
            storage,
            codes: OnceLock::new(),
            decoded: OnceLock::new(),
            references: Box::default(),
            indexes: OnceLock::new(),
            id: OnceLock::new(),
        }
    }

    /// Grows the array to that shape by repeating its last row and column, at no cost.
    pub fn repeated_to(self, rows: usize, cols: usize) -> Self {
        Self { rows: rows.max(self.rows), cols: cols.max(self.cols), id: OnceLock::new(), ..self }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// A number that only this array and its clones have.
    pub fn id(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        *self.id.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// The rows and columns that are stored.
    #[inline]
    pub fn stored_shape(&self) -> (usize, usize) {
        (self.stored_rows, self.stored_cols)
    }

    /// The stored values, row by row. Most storages must first spell them all out.
    pub fn stored(&self) -> &[Value] {
        if let Storage::Plain = self.storage {
            return &self.values;
        }
        let positions = 0..self.stored_rows * self.stored_cols;
        self.decoded.get_or_init(|| positions.map(|at| self.stored_at(at).clone()).collect())
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> &Value {
        let position = self.position(row, col);
        match self.storage {
            Storage::Plain => &self.values[position],
            _ => self.stored_at(position),
        }
    }

    fn stored_at(&self, position: usize) -> &Value {
        let code = match (self.codes.get(), &self.storage) {
            (Some(codes), _) => codes[position],
            (None, Storage::Sparse(exceptions)) => exceptions.code_at(position as u32),
            (None, Storage::Banded(bands)) => bands.code_at(position as u32),
            (None, Storage::Counting(counting)) => return &counting.chunk_from(position)[0],
            (None, Storage::Curved(curve)) => return &curve.chunk_from(position)[0],
            (None, Storage::View(view)) => {
                return view.get(position / self.stored_cols, position % self.stored_cols);
            }
            (None, Storage::Stacked(stack)) => return &stack.values_from(position)[0],
            (None, Storage::Plain | Storage::Coded) => return &self.values[position],
        };
        &self.values[code as usize]
    }

    /// Makes it an array of references, as `INDIRECT({"A:A","B:B"})` is: one for each stored value,
    /// which is the first in that range.
    pub fn with_references(self, references: Vec<Option<Area>>) -> Self {
        Self { references: references.into(), id: OnceLock::new(), ..self }
    }

    #[inline]
    pub fn has_references(&self) -> bool {
        !self.references.is_empty()
    }

    /// The range that an element stands for, if any.
    pub fn reference(&self, row: usize, col: usize) -> Option<Area> {
        *self.references.get(self.position(row, col))?
    }

    pub(crate) fn dictionary(&self) -> Option<&[Value]> {
        let has_codes =
            matches!(self.storage, Storage::Coded | Storage::Sparse(_) | Storage::Banded(_));
        has_codes.then_some(&self.values)
    }

    /// Some rows of its one column, which must ascend. They keep their codes, if those are few.
    pub(crate) fn pick(&self, rows: &[u32]) -> Self {
        let last = self.stored_rows as u32 - 1;
        let stored = rows.iter().map(|&row| row.min(last));
        let codes = match (&self.storage, self.codes.get()) {
            (Storage::Counting(counting), _) => {
                return Self::new(1, stored.map(|row| counting.value(row as usize)).collect());
            }
            (Storage::Curved(curve), _) => return Self::new(1, curve.values_in(stored)),
            (Storage::Sparse(exceptions), _) => exceptions.codes_at(rows),
            (Storage::Banded(bands), _) => bands.codes_at(stored),
            (_, Some(codes)) => stored.map(|row| codes[row as usize]).collect(),
            (_, None) => {
                return Self::new(1, stored.map(|row| self.get(row as usize, 0).clone()).collect());
            }
        };
        if self.values.len() <= codes.len().max(4) {
            return Self::coded(1, self.values.clone(), codes);
        }
        Self::new(1, codes.into_iter().map(|code| self.values[code as usize].clone()).collect())
    }

    /// Each value of the dictionary with the number of its rows, if that is known without visiting
    /// them all.
    pub(crate) fn counts(&self) -> Option<impl Iterator<Item = (&Value, usize)>> {
        let mut counts = [0; 8];
        match &self.storage {
            _ if self.cols > self.stored_cols || self.values.len() > counts.len() => return None,
            Storage::Sparse(exceptions) => {
                exceptions.count(self.rows * self.cols, &mut counts[..self.values.len()])
            }
            Storage::Banded(bands) => bands.count(self.rows, &mut counts),
            _ => return None,
        }
        Some(self.values.iter().zip(counts).filter(|&(_, count)| count > 0))
    }

    /// A column from `row` for as far as it lies in one piece; past the stored rows, the value that
    /// repeats.
    #[inline]
    pub(crate) fn lane(&self, row: usize, col: usize) -> Lane<'_> {
        let start = self.position(row, col);
        let lane = match &self.storage {
            Storage::Plain => Lane::of_values(&self.values[start..], self.stored_cols),
            Storage::View(_) => Lane::of_values(&self.stored()[start..], self.stored_cols),
            Storage::Stacked(stack) => Lane::of_values(stack.values_from(start), self.stored_cols),
            Storage::Counting(counting) => Lane::of_values(counting.chunk_from(start), 1),
            Storage::Curved(curve) => Lane::of_values(curve.chunk_from(start), 1),
            _ => Lane::of_codes(&self.values, &self.all_codes()[start..], self.stored_cols),
        };
        if row < self.stored_rows { lane } else { lane.first_repeated() }
    }

    fn all_codes(&self) -> &[u32] {
        self.codes.get_or_init(|| {
            work::add(self.stored_rows * self.stored_cols);
            match &self.storage {
                Storage::Sparse(exceptions) => {
                    exceptions.all_codes(self.stored_rows * self.stored_cols)
                }
                Storage::Banded(bands) => bands.codes_at(0..self.stored_rows as u32),
                _ => Vec::new(),
            }
        })
    }

    /// The index of the stored part of a column, if that has all of `rows` and searches have paid
    /// for one. The caller pays for a scan that is `speedup` times as quick as most.
    pub(crate) fn index(&self, rows: Range<usize>, col: usize, speedup: usize) -> Option<&Index> {
        let len = self.stored_rows;
        // Bands are searched by their ranking.
        if rows.end > len || self.bands().is_some() {
            return None;
        }
        let unbuilt = || (0..self.stored_cols).map(|_| LazyIndex::new()).collect();
        let index = &self.indexes.get_or_init(unbuilt)[col.min(self.stored_cols - 1)];
        let scan = || match &self.storage {
            Storage::Sparse(exceptions) => exceptions.len().min(rows.len()) / speedup,
            _ => rows.len() / speedup,
        };
        let build = || Index::new((0..len).map(|row| (row as u32, self.get(row, col))), len, len);
        index.get(scan, len, build)
    }

    #[inline]
    fn position(&self, row: usize, col: usize) -> usize {
        row.min(self.stored_rows - 1) * self.stored_cols + col.min(self.stored_cols - 1)
    }
}

/// Arrays are equal if they have the same values, however those are stored.
impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        let cols = self.stored_cols.max(other.stored_cols);
        let has_same_row = |row| (0..cols).all(|col| self.get(row, col) == other.get(row, col));
        (self.rows, self.cols) == (other.rows, other.cols)
            && (0..self.stored_rows.max(other.stored_rows)).all(has_same_row)
            && self.references == other.references
    }
}
