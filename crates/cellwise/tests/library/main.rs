//! The library, as its users call it.

mod csv;
mod diff;
#[cfg(feature = "render")]
mod drawing;
#[cfg(feature = "render")]
mod drawn_parts;
mod edits;
mod explain;
mod filling;
mod fixture;
mod formatting;
#[cfg(feature = "import")]
mod imports;
mod info;
mod links;
mod pivots;
mod reading;
mod runs;
mod scenarios;
mod seek;
mod sequences;
mod support;
mod warnings;
