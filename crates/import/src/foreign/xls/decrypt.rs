//! Which bytes of an xls stream are encrypted (MS-XLS 2.2.10).

use super::id;
use super::records::Records;
use crate::foreign::binary::Bytes;
use crate::foreign::encryption::rc4::Key;
use crate::foreign::encryption::{Password, unsupported};
use crate::foreign::fault::Result;

const NEVER_ENCRYPTED: [u16; 7] = [
    id::BOF,
    id::FILE_PASS,
    id::USR_EXCL,
    id::FILE_LOCK,
    id::INTERFACE_HDR,
    id::RRD_INFO,
    id::RRD_HEAD,
];

/// Decrypts the stream if it needs that, and tells whether it took the user's password.
pub fn in_place(stream: &mut [u8], password: Option<&Password>) -> Result<bool> {
    let mut records = Records(stream);
    let mut first_few = std::iter::from_fn(|| records.next().ok()).take(4);
    let Some(info) = first_few.find(|record| record.id == id::FILE_PASS) else { return Ok(false) };
    if info.data.0.len() <= 6 {
        return Err(unsupported("XOR obfuscation"));
    }
    let key = Key::unlock(info.data, password)?;
    let mut plain = stream.to_vec();
    key.content.apply(&mut plain);
    let mut at = 0;
    let mut has_started = false;
    while let Ok([a, b, c, d]) = Bytes(&stream[at..]).array() {
        let kind = u16::from_le_bytes([a, b]);
        let end = stream.len().min(at + 4 + usize::from(u16::from_le_bytes([c, d])));
        // A sheet's position in the stream stays plain.
        let start = end.min(at + if kind == id::BOUND_SHEET { 8 } else { 4 });
        if has_started && !NEVER_ENCRYPTED.contains(&kind) {
            stream[start..end].copy_from_slice(&plain[start..end]);
        }
        has_started |= kind == id::FILE_PASS;
        at = end;
    }
    Ok(key.is_secret)
}
