//! The zip container: where each part's compressed bytes lie.

use std::ops::Range;

use foldhash::HashMap;
use memchr::memmem;
use percent_encoding::percent_decode_str;
use rawzip::{CompressionMethod, ZipArchive};

use super::inflate::Inflater;
use crate::error::Fault;
use crate::{ANY_RATIO_BYTES, Error, MAX_BOOK_BYTES, MAX_RATIO};

/// How the compound files of Office 97 start. An encrypted xlsx is wrapped in one.
const COMPOUND_FILE: [u8; 4] = [0xD0, 0xCF, 0x11, 0xE0];
/// The start of the name of the stream that holds an encrypted package, in UTF-16.
const ENCRYPTED_STREAM: &[u8] = b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0";

#[derive(Debug, Default)]
pub struct Archive {
    bytes: Vec<u8>,
    /// In their original order, without folders.
    entries: Vec<Entry>,
    positions: HashMap<String, usize>,
}

#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub is_deflated: bool,
    pub crc: u32,
    /// Its inflated size, which inflating holds it to.
    pub size: u64,
    data: Range<usize>,
}

impl Entry {
    /// `file` is the zip whose directory has this entry.
    pub fn inflater<'a>(&self, file: &'a [u8]) -> Inflater<'a> {
        Inflater::new(&file[self.data.clone()], self.is_deflated, self.size, self.crc)
    }
}

impl Archive {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        let entries = entries(&bytes)?;
        check_sizes(&entries, bytes.len(), MAX_BOOK_BYTES)?;
        let mut positions = HashMap::default();
        for (position, entry) in entries.iter().enumerate() {
            if positions.insert(comparable(&entry.name), position).is_some() {
                return Err(Fault::new("the file has two parts of this name").in_part(&entry.name));
            }
        }
        Ok(Self { bytes, entries, positions })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn find(&self, part: &str) -> Option<&Entry> {
        Some(&self.entries[*self.positions.get(&comparable(part))?])
    }

    /// An entry's bytes as the file holds them.
    pub fn data(&self, entry: &Entry) -> &[u8] {
        &self.bytes[entry.data.clone()]
    }

    pub fn inflater(&self, entry: &Entry) -> Inflater<'_> {
        entry.inflater(&self.bytes)
    }
}

/// Refuses a zip bomb by the sizes that it declares, before anything is inflated.
pub(super) fn check_sizes(entries: &[Entry], file_bytes: usize, limit: u64) -> Result<(), Error> {
    let total = entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add);
    if total > limit {
        Err(Error::TooLarge(limit))
    } else if total > ANY_RATIO_BYTES && total / MAX_RATIO > file_bytes as u64 {
        Err(Error::TooCompressed)
    } else {
        Ok(())
    }
}

/// Part names are URIs, and their case does not matter.
pub fn comparable(name: &str) -> String {
    percent_decode_str(name).decode_utf8_lossy().to_ascii_lowercase()
}

pub(super) fn entries(bytes: &[u8]) -> Result<Vec<Entry>, Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    if bytes.starts_with(&COMPOUND_FILE) {
        return Err(match memmem::find(bytes, ENCRYPTED_STREAM) {
            Some(_) => Error::Encrypted,
            None => Error::CompoundFile,
        });
    }
    let archive =
        ZipArchive::from_slice(bytes).map_err(|_| match bytes.starts_with(b"PK\x03") {
            true => Error::Damaged("its zip directory is missing".into()),
            false => Error::NoArchive,
        })?;
    let damaged = |error: rawzip::Error| Error::Damaged(error.to_string());
    let mut entries = Vec::new();
    let mut stored_bytes = 0;
    for record in archive.entries() {
        let record = record.map_err(damaged)?;
        if record.flags().is_encrypted() {
            return Err(Error::Encrypted);
        }
        let path = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
        if path.ends_with('/') {
            continue;
        }
        let name = path.trim_start_matches('/').to_owned();
        // Such a part would otherwise pass for missing, which many parts may be.
        if let Some((part, _)) = name.rsplit_once("/[").filter(|_| name.ends_with(".piece")) {
            let cause = "it is stored in interleaved pieces; save the workbook again in Excel";
            return Err(Fault::new(cause).in_part(part));
        }
        let is_deflated = match record.compression_method() {
            CompressionMethod::DEFLATE => true,
            CompressionMethod::STORE => false,
            other => {
                let cause = format!("its compression, {other}, is not allowed in a workbook");
                return Err(Fault::new(cause).in_part(&name));
            }
        };
        let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let (start, end) = entry.compressed_data_range();
        stored_bytes += end - start;
        if stored_bytes > bytes.len() as u64 {
            return Err(Error::Damaged("its parts overlap".into()));
        }
        let crc = record.crc32();
        let size = record.uncompressed_size_hint();
        entries.push(Entry { name, is_deflated, crc, size, data: start as usize..end as usize });
    }
    Ok(entries)
}
