//! The records of an xls stream, and text that runs on through `Continue` records.

use std::borrow::Cow;

use super::Version;
use super::id;
use crate::foreign::binary::{Bits, Bytes, cut_short, utf16};
use crate::foreign::fault::{Fault, Result};

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub id: u16,
    pub data: Bytes<'a>,
    /// The `Continue` records that follow it, with their headers.
    continues: &'a [u8],
}

/// The records from some point of a stream on.
#[derive(Clone, Copy)]
pub struct Records<'a>(pub &'a [u8]);

impl<'a> Records<'a> {
    /// Fails at the end of the stream, since every substream ends in a record that says so.
    #[inline]
    pub fn next(&mut self) -> Result<Record<'a>> {
        let (id, data) = self.piece().ok_or_else(|| Fault::new("its records end too early"))?;
        let after = self.0;
        while self.0.starts_with(&id::CONTINUE.to_le_bytes()) && self.piece().is_some() {}
        Ok(Record { id, data: Bytes(data), continues: &after[..after.len() - self.0.len()] })
    }

    /// Passes the rest of a substream, such as a chart's, and those inside it.
    pub fn skip_substream(&mut self) -> Result<()> {
        let mut depth = 1;
        while depth > 0 {
            let id = self.next()?.id;
            depth += i32::from(Version::is_bof(id)) - i32::from(id == id::EOF);
        }
        Ok(())
    }

    #[inline]
    fn piece(&mut self) -> Option<(u16, &'a [u8])> {
        let (&[a, b, c, d], rest) = self.0.split_first_chunk()?;
        let data;
        (data, self.0) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    }
}

impl<'a> Record<'a> {
    /// Its data with that of its continuations.
    pub fn joined(self) -> Cow<'a, [u8]> {
        let mut all = Cow::from(self.data.0);
        let mut rest = Records(self.continues);
        while let Some((_, more)) = rest.piece() {
            all.to_mut().extend_from_slice(more);
        }
        all
    }

    /// Says that a fault lies in this record.
    #[cold]
    pub fn blame(self, fault: Fault) -> Fault {
        fault.at(format_args!("a record of type {:#06X}", self.id))
    }

    pub fn pieces(self) -> Pieces<'a> {
        Pieces { current: self.data, rest: Records(self.continues) }
    }
}

/// A record that is read piece by piece, since each piece says anew how wide its characters are.
pub struct Pieces<'a> {
    pub current: Bytes<'a>,
    rest: Records<'a>,
}

impl Pieces<'_> {
    pub fn is_empty(&self) -> bool {
        self.current.is_empty() && self.rest.0.is_empty()
    }

    pub fn advance(&mut self) -> Result<()> {
        self.current = Bytes(self.rest.piece().ok_or_else(cut_short)?.1);
        Ok(())
    }

    /// An `XLUnicodeRichExtendedString`, without its phonetics. It tells whether it had fonts.
    pub fn rich_string(&mut self, text: &mut String) -> Result<bool> {
        let count = u16::from_le_bytes(self.array()?);
        let [flags] = self.array()?;
        let runs = if flags.bit(3) { u16::from_le_bytes(self.array()?) } else { 0 };
        let phonetics = if flags.bit(2) { u32::from_le_bytes(self.array()?) } else { 0 };
        self.chars(count.into(), flags, text)?;
        let mut left = 4 * u64::from(runs) + u64::from(phonetics);
        while left > self.current.0.len() as u64 {
            left -= self.current.0.len() as u64;
            self.advance()?;
        }
        self.current.take(left as usize).map(|_| runs > 0)
    }

    /// Puts `count` characters in `text`. `flags` are those of the current piece.
    pub fn chars(&mut self, mut count: usize, mut flags: u8, text: &mut String) -> Result<()> {
        text.clear();
        if !flags.bit(0) && self.current.0.len() >= count {
            text.push_str(&encoding_rs::mem::decode_latin1(self.current.take(count)?));
            return Ok(());
        }
        // A pair of surrogates may be split between two pieces.
        let mut units = Vec::new();
        loop {
            let width = 1 + flags.bits(0, 1) as usize;
            let here = count.min(self.current.0.len() / width);
            match self.current.take(here * width)? {
                wide if width == 2 => units.extend_from_slice(wide),
                narrow => units.extend(narrow.iter().flat_map(|&byte| [byte, 0])),
            }
            count -= here;
            if count == 0 {
                *text = utf16(&units);
                return Ok(());
            }
            self.advance()?;
            [flags] = self.array()?;
        }
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            while self.current.is_empty() {
                self.advance()?;
            }
            *byte = self.current.u8()?;
        }
        Ok(bytes)
    }
}
