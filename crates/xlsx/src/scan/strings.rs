//! String items: the `<si>` of shared strings and the `<is>` of inline ones.

use std::ops::Range;

use cellwise_base::Text;

use super::Chunk;
use crate::error::Fault;
use crate::xml::{Tag, TagKind, text};

/// Texts that have fonts of their own, each with its XML, which is parsed only to draw them.
pub type Marked = Vec<(Text, Box<str>)>;

/// The strings in a chunk of the shared strings part.
pub fn shared(chunk: &Chunk) -> Result<(Vec<Text>, Marked), Fault> {
    let mut strings = Vec::new();
    let mut marked = Vec::new();
    visit_shared(chunk, |text, span| {
        keep_if_marked(&text, &chunk.xml[span], &mut marked);
        strings.push(text);
    })?;
    Ok((strings, marked))
}

#[inline]
pub fn keep_if_marked(text: &Text, xml: &str, marked: &mut Marked) {
    if xml.len() >= text.len() + "<r><rPr/><t></t></r>".len() && xml.contains("rPr") {
        marked.push((text.clone(), xml.into()));
    }
}

/// Shows `visit` each of them, and where its element lies in the chunk.
#[inline]
pub fn visit_shared(chunk: &Chunk, mut visit: impl FnMut(Text, Range<usize>)) -> Result<(), Fault> {
    let mut rest = &chunk.xml[chunk.items.clone()];
    let mut buffer = String::new();
    loop {
        let at = chunk.items.end - rest.len();
        if let Some((raw, after)) = rest.strip_prefix("<si>").and_then(single_run)
            && let Some(after) = after.strip_prefix("</si>")
        {
            let text = text::decode_in(trimmed(raw, chunk.preserves_space), &mut buffer)?;
            visit(text.into(), at..chunk.items.end - after.len());
            rest = after;
            continue;
        }
        let Some(tag) = Tag::find(rest.as_bytes(), 0)? else { return Ok(()) };
        let (content, end) = tag.content()?;
        if tag.name() == b"si" {
            let text = item(&rest[content], chunk.preserves_space, &mut buffer)?;
            visit(text, at + tag.start..at + end);
        }
        rest = &rest[end..];
    }
}

/// The text of an item with this content: its runs joined, without their phonetic guides.
pub fn item(content: &str, preserves_space: bool, buffer: &mut String) -> Result<Text, Fault> {
    if let Some((raw, "")) = single_run(content) {
        return Ok(text::decode_in(trimmed(raw, preserves_space), buffer)?.into());
    }
    buffer.clear();
    let mut at = 0;
    while let Some(tag) = Tag::find(content.as_bytes(), at)? {
        if tag.name() == b"r" || tag.kind == TagKind::End {
            at = tag.end;
            continue;
        }
        let (inside, end) = tag.content()?;
        if tag.name() == b"t" {
            let own = tag.attribute("space").map(|space| space.value == b"preserve");
            text::decode_into(trimmed(&content[inside], own.unwrap_or(preserves_space)), buffer)?;
        }
        at = end;
    }
    Ok(buffer.as_str().into())
}

/// Splits the text of a leading plain `<t>` from what follows the element.
#[inline]
fn single_run(xml: &str) -> Option<(&str, &str)> {
    let xml = xml.strip_prefix("<t>")?;
    let (raw, rest) = xml.split_at(memchr::memchr(b'<', xml.as_bytes())?);
    Some((raw, rest.strip_prefix("</t>")?))
}

/// Excel drops the space around a run, unless the file asks for it to be preserved.
#[inline]
fn trimmed(raw: &str, preserves_space: bool) -> &str {
    if preserves_space { raw } else { raw.trim_ascii() }
}
