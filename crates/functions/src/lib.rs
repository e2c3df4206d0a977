//! Excel's worksheet functions, each one annotated Rust function.
//!
//! A function holds only what is special about it. `#[function]` reads its arity, its coercions and
//! its behaviour over arrays from the signature, and its manual page from the doc comment.
//!
//! | Parameter | What it is given |
//! |---|---|
//! | `f64`, `i64`, `bool`, `&str` | One coerced value (`i64` truncates). The leftmost error is returned; arrays lift |
//! | `&Value` | The same without coercion; errors come in |
//! | `Strict<T>` | The same by the Analysis ToolPak's rules: no logicals, no ranges |
//! | `Grid` | A settled range, an array or a single value |
//! | `Area` | A reference, of which nothing is read |
//! | `Region` | A reference or an array, of which the function reads what it needs |
//! | `&Lambda` | Something to call |
//! | `&Operand` | The argument as it is |
//! | `Option<T>`, `#[default(x)] T` | An optional argument. An empty one, as in `F(1,)`, is a blank |
//! | `Rest<T>`, `Pairs<A, B>` | All further arguments |
//! | `Numbers` | All further arguments, by the rule of `SUM` |
//! | `&dyn Context` | No argument: the workbook and the calling cell |
//!
//! | Option | Meaning |
//! |---|---|
//! | `name = "LOG10"` | The name, if not the Rust name in capitals with `.` for `_` |
//! | `xlfn`, `xlws` | The prefix that it has in a file |
//! | `arrays` | Its range arguments are array formulas even in a plain cell, as in `SUMPRODUCT` |
//! | `volatile` | It may change, or read cells, without an argument saying so |
//! | `lifting = KeyAlone` | How it departs from being called for each element of an array: see `Lifting` |
//! | `skip_empty` | An empty optional argument counts as left out |
//!
//! The lines of a `formula` block in the doc comment run as tests. `A1: 5` and `A1: {1,2;3,4}` fill
//! cells; `=SUM(A1:B2) → 10` is a formula and its result, which may be rounded to the digits shown.

mod caches;
mod context;
mod convert;
mod criterion;
mod dimension;
mod entry;
mod function;
pub mod grouping;
mod indexed_copy;
mod lift;
mod numbers;
mod operand;

mod element_map;
mod polynomial;
mod prelude;
mod region;
mod registry;
#[cfg(test)]
mod testing;
pub mod wildcard;

mod arrays;
mod conditional;
mod database;
mod dates;
mod distributions;
mod engineering;
mod financial;
mod information;
mod logical;
mod lookup;
mod math;
mod statistical;
mod text;

pub use caches::Caches;
pub use cellwise_base::{Cause, MAX_ARRAY_CELLS};
pub use context::{Context, Notation, RowState};
pub use element_map::{Decided, Decider, ElementMap, compare_by_index};
pub use function::{Arity, Class, Function, Parameter, Returns};
pub use lift::elementwise;
pub use operand::{Lambda, Operand};
pub use registry::{FAMILIES, Family, find};
