//! What one chunk of a link's part holds, decoded without knowing the chunks before it.

use cellwise_base::{Cell, SheetId, Value};

use super::value;
use crate::error::Fault;
use crate::xml::{Tag, TagKind, is_true, parse_index, text};

/// Something that a link holds. Its sheets are numbered from 0.
pub enum Item {
    /// The id of the relationship that names the other file.
    Target(String),
    SheetName(String),
    Name {
        name: String,
        scope: Option<u32>,
        formula: Option<String>,
    },
    /// The cells that follow are those of this sheet.
    Sheet {
        number: Option<u32>,
        is_unreachable: bool,
    },
    Cell {
        row: u32,
        col: u32,
        value: Value,
    },
}

/// The items in some XML, and how many more elements it opens than it closes.
pub fn scan(xml: &str) -> Result<(Vec<Item>, isize), Fault> {
    let mut items = Vec::new();
    let mut opened = 0;
    let mut at = 0;
    let mut cell: Option<(Cell, &[u8])> = None;
    while let Some(tag) = Tag::find(xml.as_bytes(), at)? {
        at = tag.end;
        match (tag.kind, tag.name()) {
            (TagKind::End, _) => {}
            (_, b"cell") => cell = place_and_type(xml, tag),
            (_, b"v") if let Some((Cell { row, col, .. }, kind)) = cell.take() => {
                let (content, end) = tag.content()?;
                let value = decode(kind, &text::decode_leniently(&xml[content]));
                items.extend(value.map(|value| Item::Cell { row, col, value }));
                at = end;
                continue;
            }
            _ => items.extend(other_item(xml, tag)),
        }
        opened += isize::from(tag.kind == TagKind::Start) - isize::from(tag.kind == TagKind::End);
    }
    if at == 0 { Err(Fault::CutShort) } else { Ok((items, opened)) }
}

#[inline(always)]
fn place_and_type<'a>(xml: &str, tag: Tag<'a>) -> Option<(Cell, &'a [u8])> {
    let mut place = None;
    let mut kind = &b"n"[..];
    for attribute in tag.attributes() {
        match attribute.name {
            b"r" => place = Cell::parse(SheetId(0), &xml[attribute.value_span()]),
            b"t" => kind = attribute.value,
            _ => {}
        }
    }
    Some((place?, kind))
}

fn decode(kind: &[u8], text: &str) -> Option<Value> {
    match kind {
        b"str" | b"s" => Some(text.into()),
        b"b" => Some(is_true(text.as_bytes()).into()),
        b"e" => Some(value::error(text).into()),
        _ => value::number(text),
    }
}

fn other_item(xml: &str, tag: Tag) -> Option<Item> {
    let text = |name| Some(text::decode_leniently(&xml[tag.attribute(name)?.value_span()]).into());
    let sheet = || parse_index(tag.attribute("sheetId")?.value);
    Some(match tag.name() {
        b"externalBook" | b"oleLink" => Item::Target(text("id")?),
        b"sheetName" => Item::SheetName(text("val").unwrap_or_default()),
        b"definedName" => {
            Item::Name { name: text("name")?, scope: sheet(), formula: text("refersTo") }
        }
        b"sheetData" => {
            let is_unreachable =
                tag.attribute("refreshError").is_some_and(|flag| is_true(flag.value));
            Item::Sheet { number: sheet(), is_unreachable }
        }
        _ => return None,
    })
}
