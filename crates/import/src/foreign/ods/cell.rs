//! One cell of an ods, as its element describes it.

use cellwise_base::{CellError, DateSystem, MAX_TEXT_LEN, Value};
use cellwise_model::read_iso;

use super::drawings::Frame;
use super::styles::Styles;
use crate::foreign::fault::{Fault, Result};
use crate::foreign::xml::{Attributes, Node, Reader, Tag};

#[derive(Default)]
pub struct Content {
    pub repeats: u32,
    pub style: Option<u32>,
    pub value: Value,
    /// What shows the value, should its style have no number format.
    pub format: Option<&'static str>,
    pub formula: Option<String>,
    pub extras: Option<Box<Extras>>,
}

/// What few cells have.
#[derive(Default)]
pub struct Extras {
    /// Rows and columns, or 0.
    pub merged: [u32; 2],
    pub array: [u32; 2],
    pub validation: Option<String>,
    /// Its author and text.
    pub note: Option<(String, String)>,
    pub link: Option<String>,
    pub frames: Vec<Frame>,
    pub has_shapes: bool,
    pub has_rich_text: bool,
}

impl Content {
    /// `text` is a buffer.
    #[inline]
    pub fn read(
        tag: &Tag,
        reader: &mut Reader,
        styles: &mut Styles,
        system: DateSystem,
        text: &mut String,
    ) -> Result<Self> {
        let mut cell = Self { repeats: 1, ..Self::default() };
        let mut is_text = false;
        let mut is_error = false;
        for (name, value) in tag.pairs() {
            let count = || value.parse::<u32>().unwrap_or(1).max(1);
            match name {
                "value-type" => match &*value {
                    "string" => is_text = true,
                    "error" => is_error = true,
                    "percentage" => cell.format = Some("0.00%"),
                    _ => {}
                },
                "value" => {
                    cell.value = value
                        .trim()
                        .parse::<f64>()
                        .map_err(|_| Fault::new(format_args!("{value:?} is no number")))?
                        .into()
                }
                "style-name" => cell.style = Some(styles.number(&value)),
                "formula" => cell.formula = Some(value.into()),
                "number-columns-repeated" => cell.repeats = count(),
                "string-value" if !value.is_empty() => cell.value = (*value).into(),
                "boolean-value" => cell.value = (value == "true" || value == "1").into(),
                "date-value" | "time-value" => {
                    (cell.value, cell.format) =
                        read_iso(&value, system).unwrap_or_else(|| ((*value).into(), None));
                }
                "number-rows-spanned" => cell.extras().merged[0] = count(),
                "number-columns-spanned" => cell.extras().merged[1] = count(),
                "number-matrix-rows-spanned" => cell.extras().array[0] = count(),
                "number-matrix-columns-spanned" => cell.extras().array[1] = count(),
                "content-validation-name" => cell.extras().validation = Some(value.into()),
                _ => {}
            }
        }
        let has_paragraph = cell.read_children(reader, text)?;
        if is_error {
            cell.value = CellError::parse(text).unwrap_or(CellError::Value).into();
        } else if cell.value.is_blank()
            && (!text.is_empty() || is_text && (has_paragraph || cell.formula.is_some()))
        {
            cell.value = text.as_str().into();
        }
        Ok(cell)
    }

    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Puts its paragraphs in `text`, and tells whether there were any.
    #[inline]
    fn read_children(&mut self, reader: &mut Reader, text: &mut String) -> Result<bool> {
        text.clear();
        let depth = reader.depth();
        let mut has_paragraph = false;
        while let Some(child) = reader.child(depth)? {
            match child.kind() {
                "p" | "h" => {
                    if std::mem::replace(&mut has_paragraph, true) {
                        text.push('\n');
                    }
                    self.read_paragraph(reader, text)?;
                }
                "annotation" => self.extras().note = Some(note(reader)?),
                "frame" => self.extras().frames.push(Frame::read(&child, reader)?),
                "detective" | "cell-range-source" => {}
                _ => self.extras().has_shapes = true,
            }
        }
        Ok(has_paragraph)
    }

    #[inline]
    fn read_paragraph(&mut self, reader: &mut Reader, text: &mut String) -> Result<()> {
        let depth = reader.depth();
        while reader.depth() >= depth {
            match reader.next()? {
                Node::Text(more) => text.push_str(&more),
                Node::Start(tag) => match tag.kind() {
                    // Enough spaces to pass the limit on a cell's text, and no more.
                    "s" => text.push_str(
                        &" ".repeat(
                            tag.parsed("c")
                                .unwrap_or(1)
                                .min((4 * MAX_TEXT_LEN).saturating_sub(text.len())),
                        ),
                    ),
                    "tab" => text.push('\t'),
                    "line-break" => text.push('\n'),
                    "a" => self.extras().link = tag.owned("href"),
                    "span" if !text.is_empty() => self.extras().has_rich_text = true,
                    "annotation" | "frame" | "ruby-text" => reader.skip()?,
                    _ => {}
                },
                Node::End => {}
            }
        }
        Ok(())
    }
}

fn note(reader: &mut Reader) -> Result<(String, String)> {
    let depth = reader.depth();
    let mut author = String::new();
    let mut lines = Vec::new();
    while let Some(tag) = reader.descendant(depth)? {
        match tag.kind() {
            "creator" => author = reader.text()?,
            "p" => {
                let mut line = String::new();
                Content::default().read_paragraph(reader, &mut line)?;
                lines.push(line);
            }
            _ => {}
        }
    }
    Ok((author, lines.join("\n")))
}
