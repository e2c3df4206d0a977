//! HTML entities. Only those that end in `;` count: in `?a=1&copy=2` there is none.

use html5gum::{Token, Tokenizer};

pub fn decode(text: &str) -> String {
    let mut inside = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('&') {
        inside.push_str(&rest[..start]);
        rest = &rest[start..];
        let (entity, meaning) = entity(rest).unwrap_or(("&", "&".into()));
        inside.push_str(&meaning);
        rest = &rest[entity.len()..];
    }
    inside + rest
}

/// Text with a tag is markup: its entities belong to it, and escaping would have hidden the tag.
pub fn is_evident(text: &str) -> bool {
    let opens_tag =
        |after: &str| after.starts_with(|next: char| next.is_ascii_alphabetic() || next == '/');
    let has_tag = text.split('<').skip(1).any(|after| opens_tag(after) && after.contains('>'));
    text.contains('&') && !has_tag
}

/// The entity at the start of a text that begins with `&`, and what it stands for.
fn entity(text: &str) -> Option<(&str, String)> {
    let length = text
        .bytes()
        .skip(1)
        .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#')
        .count();
    let entity = text.get(..length + 2).filter(|entity| entity.ends_with(';'))?;
    let mut meaning = String::new();
    let mut is_sound = true;
    for Ok(token) in Tokenizer::new(entity) {
        match token {
            Token::String(text) => meaning.push_str(&String::from_utf8_lossy(&text)),
            _ => is_sound = false,
        }
    }
    let is_known = match &entity.as_bytes()[1..=length] {
        [b'#', b'x' | b'X', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        [b'#', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
        _ => is_sound,
    };
    is_known.then_some((entity, meaning))
}
