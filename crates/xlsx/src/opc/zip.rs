//! Writes a zip from deflated bytes. Every part has the same date, so equal parts give an equal file.

use std::io::{self, Write};

use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, ZipEntryWriter};

use super::archive::{Archive, Entry};
use crate::deflate::{Compressor, DeflatedPiece};
use crate::pipeline::Streams;
use crate::{Error, MAX_BOOK_BYTES};

const PIECE_BYTES: usize = 256 << 10;

/// 1980-01-01, the first date that a zip can hold and the one that Excel gives every part.
const DATE: i64 = 315_532_800;

pub struct ZipWriter<W> {
    archive: ZipArchiveWriter<W>,
}

impl<W: Write> ZipWriter<W> {
    pub fn new(out: W) -> Self {
        Self { archive: ZipArchiveWriter::new(out) }
    }

    /// Copies a part from another package without inflating it.
    pub fn copy(&mut self, part: &str, archive: &Archive, entry: &Entry) -> Result<(), Error> {
        let data = archive.data(entry);
        // Some readers refuse a stored entry whose size comes after it, as ours do.
        if !entry.is_deflated {
            let bytes = archive.inflater(entry).into_bytes();
            return self.put(part, &bytes.map_err(|fault| fault.in_part(part))?);
        }
        let mut writer = self.start(part)?;
        writer.write_all(data)?;
        writer.finish(DataDescriptorOutput::new(entry.crc, entry.size)).map_err(output_error)?;
        Ok(())
    }

    pub fn put(&mut self, part: &str, bytes: &[u8]) -> Result<(), Error> {
        let starts = |_| (0..bytes.len().max(1)).step_by(PIECE_BYTES).map(Ok);
        Streams { count: 1, bytes: bytes.len() as u64, open: starts }.run(
            |compressor: &mut Compressor, _, start| {
                let end = bytes.len().min(start + PIECE_BYTES);
                Ok(compressor.piece(&bytes[start..end], bytes.len() as u64, end == bytes.len()))
            },
            |pieces| self.put_pieces(part, pieces),
        )
    }

    /// Takes pieces up to the first that ends a part.
    pub fn put_pieces(
        &mut self,
        part: &str,
        pieces: &mut dyn Iterator<Item = Result<DeflatedPiece, Error>>,
    ) -> Result<(), Error> {
        let mut writer = self.start(part)?;
        let mut plain = crc32fast::Hasher::new();
        for piece in pieces {
            let piece = piece?;
            writer.write_all(&piece.deflated)?;
            plain.combine(&piece.plain);
            if piece.is_last {
                break;
            }
        }
        let size = plain.total_len();
        // Excel wants Zip64 announced before a part's data, when its size is not yet known.
        if size >= u32::MAX.into() {
            return Err(Error::TooLarge(MAX_BOOK_BYTES));
        }
        writer.finish(DataDescriptorOutput::new(plain.finalize(), size)).map_err(output_error)?;
        Ok(())
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.archive.finish().map_err(output_error)?.flush()?)
    }

    fn start(&mut self, part: &str) -> Result<ZipEntryWriter<'_, W>, Error> {
        let file = self.archive.new_file(part).compression_method(CompressionMethod::DEFLATE);
        Ok(file.last_modified(UtcDateTime::from_unix(DATE)).start().map_err(output_error)?.0)
    }
}

/// Keeps the kind of an I/O error, so that a caller can tell a closed pipe.
fn output_error(error: rawzip::Error) -> Error {
    Error::Io(match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(other.to_string()),
    })
}
