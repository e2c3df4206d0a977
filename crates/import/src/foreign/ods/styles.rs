//! The named and automatic styles of an ods, which inherit from each other.

use cellwise_model::features::PageSetup;
use cellwise_model::style::Differential;
use foldhash::HashMap;

use super::number_format::DataStyle;
use super::page;
use super::properties::Properties;
use crate::foreign::book::StyleNumbers;
use crate::foreign::fault::Result;
use crate::foreign::xml::{Attributes, Reader, Tag};

pub const CELL: &str = "table-cell";
/// Styles may inherit in a circle.
const MAX_ANCESTORS: usize = 32;

#[derive(Default)]
pub struct Styles {
    /// By family and name. A family's default has an empty name.
    definitions: HashMap<(String, String), Properties>,
    /// The name that the user sees, for each style of cells that has another inside.
    inner_names: HashMap<String, String>,
    data_styles: HashMap<String, DataStyle>,
    /// The family of each font face.
    fonts: HashMap<String, String>,
    layouts: HashMap<String, PageSetup>,
    pub master_pages: HashMap<String, PageSetup>,
    pub numbers: StyleNumbers,
    by_name: HashMap<String, u32>,
}

impl Styles {
    /// Reads an element if it defines a style.
    pub fn add(&mut self, tag: &Tag, reader: &mut Reader) -> Result<()> {
        let name = || tag.owned("name").unwrap_or_default();
        match tag.kind() {
            "style" | "default-style" => {
                let family = tag.owned("family").unwrap_or_default();
                self.inner_names.extend(tag.owned("display-name").map(|shown| (shown, name())));
                self.definitions.insert((family, name()), self.read_properties(tag, reader)?);
            }
            "font-face" => {
                self.fonts.extend(tag.owned("font-family").map(|family| (name(), family)))
            }
            "page-layout" => drop(self.layouts.insert(name(), page::layout(reader)?)),
            "master-page" => {
                let layout =
                    tag.text("page-layout-name").and_then(|layout| self.layouts.get(&*layout));
                self.master_pages
                    .insert(name(), page::master(layout.cloned().unwrap_or_default(), reader)?);
            }
            "number-style" | "percentage-style" | "currency-style" | "date-style"
            | "time-style" | "text-style" | "boolean-style" => {
                self.data_styles.insert(name(), DataStyle::read(tag, reader)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_properties(&self, tag: &Tag, reader: &mut Reader) -> Result<Properties> {
        let mut all = Properties::default();
        let depth = reader.depth();
        all.0.extend(tag.pairs().map(|(name, value)| (name.into(), value.into())));
        while let Some(group) = reader.child(depth)? {
            // Text has a background of its own, which a cell of Excel's cannot have.
            let is_wanted =
                |name: &str| name != "background-color" || group.kind() == "table-cell-properties";
            all.0.extend(
                group
                    .pairs()
                    .filter(|(name, _)| is_wanted(name))
                    .map(|(name, value)| (name.into(), value.into())),
            );
        }
        if let Some(face) = all.get("font-name") {
            all.0.insert(
                "font-family".into(),
                self.fonts.get(face).map_or(face, String::as_str).into(),
            );
        }
        Ok(all)
    }

    /// What a style sets itself.
    pub fn own(&self, family: &str, name: &str) -> Option<&Properties> {
        self.definitions.get(&(family.into(), name.into()))
    }

    fn inherited(&self, name: &str) -> Properties {
        let parent = |child: &&Properties| self.own(CELL, child.get("parent-style-name")?);
        let line: Vec<_> = std::iter::successors(self.own(CELL, name), parent)
            .take(MAX_ANCESTORS)
            .chain(self.own(CELL, ""))
            .collect();
        let mut all = Properties::default();
        for properties in line.into_iter().rev() {
            if properties.get("border").is_some() {
                all.0.retain(|name, _| !name.starts_with("border-"));
            }
            all.0.extend(properties.0.clone());
        }
        all
    }

    fn number_format(&self, properties: &Properties) -> Option<String> {
        let code = self
            .data_styles
            .get(properties.get("data-style-name")?)?
            .code(|name| self.data_styles.get(name));
        Some(code).filter(|code| !code.is_empty())
    }

    /// The document's number for a style of cells. The first one asked for is the default.
    #[inline]
    pub fn number(&mut self, name: &str) -> u32 {
        if let Some(&number) = self.by_name.get(name) {
            return number;
        }
        let properties =
            self.inherited(if self.own(CELL, name).is_some() { name } else { "Default" });
        let mut style = properties.style();
        style.number = self.number_format(&properties).unwrap_or(style.number);
        let number = self.numbers.of(style);
        self.by_name.insert(name.into(), number);
        number
    }

    /// What a conditional format's style sets itself.
    pub fn differential(&self, name: &str) -> Differential {
        let name = self.inner_names.get(name).map_or(name, String::as_str);
        let of = |own: &Properties| Differential {
            number: self.number_format(own),
            ..own.differential()
        };
        self.own(CELL, name).map(of).unwrap_or_default()
    }
}
