//! Inflates a part a stretch at a time, holding it to the size and checksum that the zip declares.

use flate2::{Decompress, FlushDecompress, Status};

use crate::MAX_PART_BYTES;
use crate::error::Fault;

pub struct Inflater<'a> {
    input: &'a [u8],
    /// Absent if the part is stored as it is.
    decompressor: Option<Decompress>,
    remaining: u64,
    crc: crc32fast::Hasher,
    expected_crc: u32,
}

impl<'a> Inflater<'a> {
    /// `size` and `crc` are those of the inflated bytes.
    pub(super) fn new(input: &'a [u8], is_deflated: bool, size: u64, crc: u32) -> Self {
        Self {
            input,
            decompressor: is_deflated.then(|| Decompress::new(false)),
            remaining: size,
            crc: crc32fast::Hasher::new(),
            expected_crc: crc,
        }
    }

    /// Gives bytes that are already inflated in the same way.
    pub fn plain(input: &'a [u8]) -> Self {
        Self::new(input, false, input.len() as u64, crc32fast::hash(input))
    }

    /// How many bytes are still to come.
    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Appends the next `wanted` bytes, or all that are left.
    pub fn read(&mut self, buffer: &mut Vec<u8>, wanted: usize) -> Result<(), Fault> {
        let damaged = |how| Fault::new(format_args!("it is damaged: {how}"));
        let start = buffer.len();
        let length = self.remaining.min(wanted as u64) as usize;
        buffer.reserve_exact(length);
        if !self.append(buffer, start + length) || (buffer.len() - start) as u64 > self.remaining {
            return Err(damaged("its compressed data is invalid or has the wrong length"));
        }
        self.crc.update(&buffer[start..]);
        self.remaining -= (buffer.len() - start) as u64;
        if self.remaining == 0 && self.crc.clone().finalize() != self.expected_crc {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(())
    }

    /// The whole part, if it is within the limit.
    pub fn into_bytes(mut self) -> Result<Vec<u8>, Fault> {
        if self.remaining > MAX_PART_BYTES as u64 {
            return Err(Fault::too_large("it inflates"));
        }
        let mut bytes = Vec::new();
        self.read(&mut bytes, MAX_PART_BYTES).map(|()| bytes)
    }

    /// Fills the buffer to at least `end`, and tells whether there was enough valid data.
    fn append(&mut self, buffer: &mut Vec<u8>, end: usize) -> bool {
        let Some(decompressor) = &mut self.decompressor else {
            let stored = self.input.split_off(..end - buffer.len());
            return stored.map(|bytes| buffer.extend_from_slice(bytes)).is_some();
        };
        while buffer.len() < end {
            let read = decompressor.total_in();
            let status = decompressor.decompress_vec(self.input, buffer, FlushDecompress::None);
            self.input = &self.input[(decompressor.total_in() - read) as usize..];
            if !matches!(status, Ok(Status::Ok)) {
                return status.is_ok() && buffer.len() >= end;
            }
        }
        true
    }
}
