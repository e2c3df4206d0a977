//! Cells, values and Excel's elementary rules.
//!
//! Each rule (comparison, text to number, number to text) has its one home here. This crate knows
//! nothing of formulas or files.

mod alphabet;
mod area;
mod array;
mod cause;
mod cell_set;
mod character_set;
pub mod coerce;
mod collation;
mod column;
pub mod compare;
pub mod date;
mod decimal;
mod era;
pub mod format;
mod grid;
mod index;
mod key;
mod lane;
pub mod lines;
pub mod locale;
pub mod number;
pub mod pivot;
pub mod schedule;
pub mod stats;
mod tailoring;
mod value;
pub mod work;

pub use area::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId, column_index, column_name};
pub use array::{Array, Bands, Course, Curve, MAX_ARRAY_CELLS, RankedRows, Slope, Sparse, Step};
pub use cause::Cause;
pub use cell_set::CellSet;
pub use character_set::CharacterSet;
pub use column::{Cells, Column};
pub use date::{Calendar, DateSystem};
pub use grid::Grid;
pub use index::{Fragment, Index, Ranking, RowSet};
pub use key::Key;
pub use lane::Lane;
pub use locale::Locale;
pub use value::{CellError, MAX_TEXT_LEN, Text, Value, is_longer_than};
