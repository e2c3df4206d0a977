//! Styles that are laid over a cell's own, by conditional formats and tables.

use super::{Alignment, Border, Color, Fill, Font, Protection, Script, Style, Underline};

/// What is absent shows through from the style beneath.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Differential {
    pub number: Option<String>,
    pub font: FontChange,
    pub fill: Option<Fill>,
    pub border: Border,
    pub alignment: Option<Alignment>,
    pub protection: Option<Protection>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontChange {
    pub name: Option<String>,
    pub size: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<Underline>,
    pub strike: Option<bool>,
    pub script: Option<Script>,
    pub color: Option<Color>,
}

impl Differential {
    /// Lays it over a style. The lines between a table's cells are left to the caller.
    pub fn apply(&self, style: &mut Style) {
        replace(&mut style.number, &self.number);
        self.font.apply(&mut style.font);
        replace(&mut style.fill, &self.fill);
        let over = self.border;
        let under = &mut style.border;
        under.left = over.left.or(under.left);
        under.right = over.right.or(under.right);
        under.top = over.top.or(under.top);
        under.bottom = over.bottom.or(under.bottom);
        replace(&mut style.alignment, &self.alignment);
        replace(&mut style.protection, &self.protection);
    }
}

impl FontChange {
    pub fn apply(&self, font: &mut Font) {
        if let Some(name) = self.name.as_ref().filter(|name| **name != font.name) {
            // These describe the old font, and a scheme would overrule the new name.
            (font.scheme, font.family, font.charset) = (None, None, None);
            font.name.clone_from(name);
        }
        replace(&mut font.size, &self.size);
        replace(&mut font.bold, &self.bold);
        replace(&mut font.italic, &self.italic);
        replace(&mut font.underline, &self.underline);
        replace(&mut font.strike, &self.strike);
        replace(&mut font.script, &self.script);
        replace(&mut font.color, &self.color);
    }
}

fn replace<T: Clone>(old: &mut T, new: &Option<T>) {
    if let Some(new) = new {
        old.clone_from(new);
    }
}
