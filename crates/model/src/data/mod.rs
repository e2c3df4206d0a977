//! What goes into a workbook and what comes out: inputs, values, dates and places.

mod address;
mod frame;
mod input;
mod json;
mod moment;
mod output;

pub use address::Address;
pub use frame::Frame;
pub use input::{Content, Input, check_length};
pub use moment::Moment;
pub use output::{Output, Outputs};
