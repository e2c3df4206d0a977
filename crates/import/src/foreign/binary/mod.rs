//! What xls and xlsb have in common.

mod bytes;
pub mod conditions;
pub mod formula;
pub mod gallery;
mod groups;
pub mod layout;
mod names;
pub mod style;
mod values;

pub use self::bytes::{Bits, Bytes, cut_short, utf16};
pub use self::groups::FormulaCells;
pub use self::names::{NameRecord, define_names, link_name};
pub use self::values::{error, rk_number};
