//! Writes literals and matches as one block with its own codes (RFC 1951, 3.2.5 and 3.2.7).

use std::array::from_fn;

use super::huffman::{self, Code};
use super::sequences::{
    END_OF_BLOCK, SYMBOLS, Sequence, Sequences, extra_distance_bits, length_symbol,
};

const MAX_CODE_LENGTH: u32 = 15;
const HAS_OWN_CODES: u32 = 0b10;

/// More bytes than a block's header and end can take, with room for a [`BitWriter`] to overshoot.
const MAX_FRAMING: usize = 640;

/// The order in which a header gives the lengths of the code that it is itself written in.
const HEADER_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// The best codes for some sequences.
pub struct Codes {
    symbols: [Code; SYMBOLS],
    distances: [Code; 32],
    /// How long the sequences are in them.
    pub body_bits: usize,
}

impl Codes {
    pub fn new(sequences: &Sequences) -> Self {
        let symbol_counts = sequences.symbol_counts();
        let symbols = huffman::codes(&symbol_counts, MAX_CODE_LENGTH);
        let distances = huffman::codes(&sequences.distance_counts, MAX_CODE_LENGTH);
        let codes = symbols.iter().chain(&distances);
        let counts = symbol_counts.into_iter().chain(sequences.distance_counts);
        let code_bits =
            codes.zip(counts).map(|(code, count)| code.length as usize * count as usize);
        Self { body_bits: code_bits.sum::<usize>() + sequences.extra_bits(), symbols, distances }
    }
}

/// The block for `bytes`. Unless it is the last of its stream, an empty stored block follows it, to
/// end on a byte boundary.
pub fn encode(bytes: &[u8], sequences: &Sequences, is_last: bool) -> Vec<u8> {
    let Codes { symbols, distances, body_bits } = Codes::new(sequences);
    let mut buffer = vec![0; MAX_FRAMING + body_bits / 8];
    let mut writer = BitWriter { buffer: &mut buffer, written: 0, bits: 0, pending: 0 };
    writer.put(u32::from(is_last) | HAS_OWN_CODES << 1, 3);
    write_header(&mut writer, &symbols, &distances);
    let mut writer = write_body(writer, bytes, &sequences.list, &symbols, &distances);
    writer.put(symbols[END_OF_BLOCK].bits, symbols[END_OF_BLOCK].length);
    if !is_last {
        writer.put(0, 3);
        writer.align();
        writer.put(0xFFFF_0000, 32);
    }
    writer.align();
    let written = writer.written;
    buffer.truncate(written);
    buffer
}

/// Takes the writer by value, so that it can stay in registers.
#[inline(never)]
fn write_body<'a>(
    writer: BitWriter<'a>,
    mut bytes: &[u8],
    sequences: &[Sequence],
    symbols: &[Code; SYMBOLS],
    distances: &[Code; 32],
) -> BitWriter<'a> {
    let lengths: [Code; 256] = from_fn(|extra_length| {
        let (symbol, extra) = length_symbol(extra_length);
        symbols[symbol].followed_by(extra.bits, extra.length)
    });
    let extra_bits: [u32; 32] = from_fn(extra_distance_bits);
    let mut writer = BitWriter { ..writer };
    for &sequence in sequences {
        let (covered, rest) = bytes.split_at(sequence.span());
        writer.put_literals(&covered[..sequence.literals as usize], symbols);
        let symbol = usize::from(sequence.distance_symbol) % 32;
        writer.add(lengths[usize::from(sequence.extra_length)]);
        writer
            .add(distances[symbol].followed_by(sequence.distance_extra.into(), extra_bits[symbol]));
        writer.flush();
        bytes = rest;
    }
    writer.put_literals(bytes, symbols);
    writer
}

/// Writes the lengths of both codes, with runs of zeros shortened.
fn write_header(writer: &mut BitWriter, symbols: &[Code], distances: &[Code]) {
    let used =
        |codes: &[Code]| codes.iter().rposition(|code| code.length > 0).map_or(1, |at| at + 1);
    let symbols = &symbols[..used(symbols)];
    let distances = &distances[..used(distances)];
    let lengths: Vec<_> = symbols.iter().chain(distances).map(|code| code.length).collect();
    let mut items = Vec::with_capacity(lengths.len());
    for run in lengths.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(138)) {
        match (run[0], run.len() as u32) {
            (0, zeros @ 11..) => items.push((18, zeros - 11, 7)),
            (0, zeros @ 3..) => items.push((17, zeros - 3, 3)),
            _ => items.extend(run.iter().map(|&length| (length as usize, 0, 0))),
        }
    }
    let mut counts = [0; HEADER_ORDER.len()];
    items.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
    let codes = huffman::codes(&counts, 7);
    writer.put(symbols.len() as u32 - 257, 5);
    writer.put(distances.len() as u32 - 1, 5);
    writer.put(HEADER_ORDER.len() as u32 - 4, 4);
    HEADER_ORDER.iter().for_each(|&symbol| writer.put(codes[symbol].length, 3));
    for (symbol, extra, extra_length) in items {
        let Code { bits, length } = codes[symbol].followed_by(extra, extra_length);
        writer.put(bits, length);
    }
}

/// Writes eight bytes at a time into a buffer that is known to be long enough.
struct BitWriter<'a> {
    buffer: &'a mut [u8],
    written: usize,
    bits: u64,
    /// How many of `bits` are in use. After a flush, 56 more fit.
    pending: u32,
}

impl BitWriter<'_> {
    #[inline(always)]
    fn add(&mut self, code: Code) {
        self.bits |= u64::from(code.bits) << self.pending;
        self.pending += code.length;
    }

    #[inline(always)]
    fn flush(&mut self) {
        self.buffer[self.written..self.written + 8].copy_from_slice(&self.bits.to_le_bytes());
        self.written += self.pending as usize / 8;
        self.bits >>= self.pending & !7;
        self.pending &= 7;
    }

    #[inline(always)]
    fn put(&mut self, bits: u32, length: u32) {
        self.add(Code { bits, length });
        self.flush();
    }

    #[inline(always)]
    fn put_literals(&mut self, literals: &[u8], symbols: &[Code; SYMBOLS]) {
        for &byte in literals {
            self.add(symbols[usize::from(byte)]);
            self.flush();
        }
    }

    fn align(&mut self) {
        self.put(0, self.pending.wrapping_neg() % 8);
    }
}
