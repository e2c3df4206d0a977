//! Holds each quick path equal to a plain one, or to its inverse.

use std::io::Read;

use proptest::prelude::*;

use crate::deflate::Compressor;
use crate::error::Fault;
use crate::read::value::short_decimal;
use crate::scan::{Item, RawCell, RawRow, Scanner, Visitor};
use crate::write::cell::push_number;
use crate::xml::text;

impl Visitor for Vec<Item> {
    fn row(&mut self, row: &RawRow) {
        self.push(Item::Row(row.clone()));
    }

    fn cell(&mut self, cell: &RawCell) -> Result<(), Fault> {
        self.push(Item::Cell(cell.clone()));
        Ok(())
    }

    fn row_end(&mut self, at: usize) {
        self.push(Item::RowEnd(at));
    }
}

/// Rows in the common spelling, and in spellings that are a step away from it.
fn rows() -> impl Strategy<Value = String> {
    let tag = r#"<c r="(A|AZ|XFD|b)(7|7|7|70)"( s="(0|12|1234567890)?")?( t="(s|n|b|e|str|inlineStr|d)")?( cm="1")?"#;
    let formula = r#"(<f( t="(shared|array)")?( aca="(false|1)")?( ref="A7(:B9)?")?( ca="1")?( si="[0-9]{1,3}")?( ?/>|>(A1&gt;123456789)?</f>))?"#;
    let value = "(<v>[1é]{0,9}</v>|<v ?/>|<is><t>a?</t></is>|<is><t/></is>|<v><!---->1</v>)?";
    let start = r#"<row r="0?7"( spans="1:2")?( s="3" customFormat="1")?( hidden="1")?( thickBot="1")?( outlineLevel="1")?( ht="9" customHeight="1")?>"#;
    let pattern = format!("({start}({tag}( ?/>|>{formula}{value}</c>)){{0,4}}</row>){{1,3}}");
    prop::string::string_regex(&pattern).unwrap()
}

/// Bytes that repeat, as rows do, with changes between the repeats.
fn repetitive() -> impl Strategy<Value = Vec<u8>> {
    let phrase = prop_oneof![
        "<c r=\"[A-C]1[0-9]\"><v>[0-9.]{1,20}</v></c>".prop_map(String::into_bytes),
        prop::collection::vec(any::<u8>(), 0..300),
        (any::<u8>(), 0_usize..40_000).prop_map(|(byte, count)| vec![byte; count.pow(2) / 40_000]),
    ];
    let order = prop::collection::vec(any::<prop::sample::Index>(), 0..20);
    (prop::collection::vec(phrase, 1..8), order).prop_map(|(phrases, order)| {
        order.iter().flat_map(|index| index.get(&phrases)).copied().collect()
    })
}

fn deflated_and_inflated(pieces: &[&[u8]], part_size: u64) -> Vec<u8> {
    let mut compressor = Compressor::default();
    let mut stream = Vec::new();
    let mut plain = Vec::new();
    for (number, piece) in (1..).zip(pieces) {
        stream.extend(compressor.piece(piece, part_size, number == pieces.len()).deflated);
    }
    flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut plain).unwrap();
    plain
}

/// Counts that grow as Fibonacci's numbers do would give codes longer than deflate allows.
#[test]
fn very_uneven_counts_still_give_short_codes() {
    let mut counts = [1; 30];
    (2..counts.len()).for_each(|at| counts[at] = counts[at - 1] + counts[at - 2]);
    let lengths = crate::deflate::huffman::codes(&counts, 15).map(|code| code.length);
    assert!(lengths.iter().all(|length| (1..=15).contains(length)));
    assert_eq!(lengths.iter().map(|length| 1 << (15 - length)).sum::<u32>(), 1 << 15);
}

#[test]
fn a_sheet_deflates_to_within_35_percent_of_the_default_level() {
    let row = |row: u32| {
        let number = f64::from(row.wrapping_mul(2_654_435_761) % 100_000) / 100.0;
        let formula = format!(r#"<c r="B{row}" s="2"><f>A{row}/7</f><v>{}</v></c>"#, number / 7.0);
        format!(r#"<row r="{row}"><c r="A{row}"><v>{number}</v></c>{formula}</row>"#)
    };
    let xml = String::from_iter((1..2000).map(row));
    let mut usual = Vec::new();
    flate2::read::DeflateEncoder::new(xml.as_bytes(), Default::default())
        .read_to_end(&mut usual)
        .unwrap();
    for part_size in [0, u64::MAX] {
        let ours = Compressor::default().piece(xml.as_bytes(), part_size, true).deflated;
        assert!(ours.len() * 100 < usual.len() * 135, "{} against {}", ours.len(), usual.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(300))]

    #[test]
    fn the_common_spelling_scans_like_any_other(xml in rows()) {
        let mut quick = Vec::new();
        let mut plain = Scanner::new(&xml, 0, 0);
        Scanner::new(&xml, 0, 0).visit(&mut quick).unwrap();
        prop_assert_eq!(quick, Vec::from_iter(std::iter::from_fn(|| plain.next_in_any_spelling().unwrap())));
    }

    #[test]
    fn pieces_inflate_to_what_was_deflated(bytes in repetitive(), cut in any::<prop::sample::Index>()) {
        let (first, second) = bytes.split_at(cut.index(bytes.len() + 1));
        for part_size in [0, u64::MAX] {
            prop_assert!(deflated_and_inflated(&[first, second], part_size) == bytes);
        }
    }

    #[test]
    fn short_decimals_read_as_the_standard_library_reads_them(text in "-?[0-9]{1,8}(\\.[0-9]{0,6})?") {
        prop_assert_eq!(short_decimal(text.as_bytes()), text.parse().ok());
    }

    #[test]
    fn a_number_reads_back_as_it_was_written(number in prop_oneof![prop::num::f64::NORMAL, any::<i64>().prop_map(|whole| (whole >> (whole & 63)) as f64)]) {
        let mut text = String::new();
        push_number(number, &mut text);
        prop_assert_eq!(text.parse(), Ok(number));
    }

    #[test]
    fn text_reads_back_as_it_was_written(plain in "(_x|000D|_|&amp;|]]>|[\\x00\\r\\n\\t <\"'é😀\u{FFFF}]){0,8}") {
        for xml in [text::encode(&plain), text::encode_attribute(&plain)] {
            assert!(!xml.contains(['\0', '\r', '<', '\u{FFFF}']));
            prop_assert_eq!(text::decode(&xml).unwrap(), plain.as_str());
        }
    }
}
