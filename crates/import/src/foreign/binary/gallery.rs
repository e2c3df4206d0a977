//! The named cell styles of xls and xlsb, such as Heading 1.

use cellwise_model::style::{Includes, NamedStyle, Style, StyleSheet};
use foldhash::{HashMap, HashSet};

use super::Bits;

/// The styles that an xls gives by number. 1 and 2 are those of outline levels.
const BUILT_IN: [&str; 10] = [
    "Normal",
    "RowLevel_",
    "ColLevel_",
    "Comma",
    "Currency",
    "Percent",
    "Comma [0]",
    "Currency [0]",
    "Hyperlink",
    "Followed Hyperlink",
];

pub fn built_in_name(number: u8, level: u8) -> Option<String> {
    let name = BUILT_IN.get(usize::from(number))?;
    Some(if name.ends_with('_') {
        format!("{name}{}", level.saturating_add(1))
    } else {
        (*name).into()
    })
}

/// Puts named styles in a style sheet, and knows where the one of each `XF` record went.
#[derive(Default)]
pub struct Gallery {
    positions: HashMap<usize, usize>,
    names: HashSet<String>,
}

impl Gallery {
    /// `left_out` has the bits of the parts that the style leaves as a cell has them. The first
    /// `XF` is Normal, which the style sheet has already. Excel refuses a name that comes twice.
    pub fn add(
        &mut self,
        sheet: &mut StyleSheet,
        xf: usize,
        name: &str,
        style: Style,
        left_out: u8,
    ) {
        let key = name.to_lowercase();
        if xf == 0 || ["", "normal"].contains(&&*key) || !self.names.insert(key) {
            return;
        }
        let includes = Includes {
            number: !left_out.bit(0),
            font: !left_out.bit(1),
            alignment: !left_out.bit(2),
            border: !left_out.bit(3),
            fill: !left_out.bit(4),
            protection: !left_out.bit(5),
        };
        self.positions.insert(xf, sheet.named.len());
        sheet.named.push(NamedStyle { name: name.into(), style, includes });
    }

    /// The position of the named style of an `XF`, or else that of Normal.
    pub fn position(&self, xf: usize) -> usize {
        self.positions.get(&xf).copied().unwrap_or(0)
    }
}
