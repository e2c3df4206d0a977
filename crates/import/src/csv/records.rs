//! From bytes to records of fields.

use std::borrow::Cow;
use std::cell::RefCell;

use cellwise_base::lines::excerpt;
use cellwise_model::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::{ReaderBuilder, StringRecord};
use encoding_rs::Encoding;

use super::Options;
use super::repeats::Repeats;

const DELIMITERS: [u8; 4] = *b",;\t|";
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 14;
/// Counted from the first byte that is not ASCII.
const ENCODING_SAMPLE_BYTES: usize = 1 << 17;

/// A file's text, and what separates its fields.
pub struct Document {
    text: String,
    /// Where the records start, after any line such as `sep=;`.
    start: usize,
    pub delimiter: u8,
}

/// Steps through the records of a document. Empty lines are passed over, but counted as rows.
pub struct Records<'a> {
    document: &'a Document,
    reader: csv::Reader<&'a [u8]>,
    fields: StringRecord,
    /// The record as it is written.
    source: &'a str,
    /// Where it starts in the text.
    pub offset: usize,
    /// Its row in a spreadsheet, counting from 1.
    pub row: usize,
    pub repeats: RefCell<Repeats>,
}

impl Document {
    pub fn decode(bytes: Vec<u8>, options: &Options) -> Result<Self> {
        let encoding = match &options.encoding {
            Some(name) => Encoding::for_label(name.as_bytes())
                .ok_or_else(|| Error::Refused(format!("there is no encoding \"{name}\"")))?,
            None => guess_encoding(&bytes),
        };
        let (text, encoding, is_malformed) = encoding.decode(&bytes);
        if is_malformed || text.chars().take(4).any(|c| c == '\0') {
            let name = encoding.name();
            return Err(Error::Format(format!(
                "it is not text in {name}; if it is text, give its `encoding`"
            )));
        }
        let first_line = text.split_inclusive('\n').next().unwrap_or_default();
        let (declared, start) = match *first_line.trim_end_matches(['\r', '\n']).as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark] => (Some(mark), first_line.len()),
            [b'`', b'`', b'`', ..] => {
                return Err(Error::Format(
                    "line 1: it is a Markdown fence; remove that and the closing one".into(),
                ));
            }
            _ if options.delimiter.is_none() && is_json(&text) => {
                return Err(Error::Format("it is JSON, where CSV is needed".into()));
            }
            _ => (None, 0),
        };
        let delimiter = options.delimiter.or(declared).unwrap_or_else(|| sniff(&text));
        if !delimiter.is_ascii() || b"\"\r\n".contains(&delimiter) {
            return Err(Error::Refused("that character cannot be a delimiter".into()));
        }
        let text = match text {
            // It is UTF-8 already, and need not be copied.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).map_err(|error| Error::Format(error.to_string()))?
            }
            other => other.into_owned(),
        };
        Ok(Self { text, start, delimiter })
    }

    pub fn text(&self) -> &str {
        &self.text[self.start..]
    }

    pub fn records(&self) -> Records<'_> {
        let reader = (ReaderBuilder::new().has_headers(false).flexible(true))
            .delimiter(self.delimiter)
            .from_reader(self.text().as_bytes());
        Records {
            document: self,
            reader,
            fields: StringRecord::new(),
            source: "",
            offset: 0,
            row: 0,
            repeats: RefCell::default(),
        }
    }

    /// Refuses a file whose commas may as well be decimal marks: `1,5;2,5` on every line, or `1,5`
    /// on every line below one name.
    pub fn refuse_doubtful_commas(&self) -> Result<()> {
        let lines = self.text().lines().map(str::trim).filter(|line| !line.is_empty());
        let example = lines.clone().take(SAMPLE_LINES).find(|line| line.contains(','));
        let (Some(first), Some(example), b',') = (lines.clone().next(), example, self.delimiter)
        else {
            return Ok(());
        };
        let semicolons =
            |line: &str| line.split('"').step_by(2).flat_map(|bare| bare.matches(';')).count();
        let is_amount = |part: &str| {
            let digits = part.trim_matches(['-', '%', '€', ' ']);
            !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || c == '.')
        };
        let mut rest = lines.skip(1);
        let is_doubtful = match semicolons(first) {
            0 => !first.contains(',') && rest.all(|line| line.splitn(2, ',').all(is_amount)),
            count => rest.all(|line| semicolons(line) == count),
        };
        if !is_doubtful {
            return Ok(());
        }
        Err(Error::Format(format!(
            "{} is ambiguous, as its commas may or may not separate fields; give `delimiter=\",\"` if they do, or else `delimiter=\";\"`",
            excerpt(example.as_bytes())
        )))
    }

    /// The line that an editor shows for a record's offset.
    pub fn line(&self, offset: usize) -> usize {
        1 + line_ends(&self.text.as_bytes()[..self.start + offset])
    }

    pub fn error(&self, offset: usize, problem: impl std::fmt::Display) -> Error {
        Error::Format(problem.to_string()).at(format_args!("line {}", self.line(offset)))
    }
}

/// JSON splits at its commas into a table of nonsense. A header such as `[Date],[Sum]` is not JSON.
fn is_json(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    ["{\"", "[{\"", "[\"", "[["].iter().any(|opening| start.starts_with(opening))
        && text.trim_end().ends_with([']', '}'])
}

impl Records<'_> {
    /// Moves to the next record that has anything in it, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        while self.advance_to_any()? {
            if self.fields().any(|field| !field.is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the record is only spaces, with no delimiter or quotes.
    pub fn is_blank_line(&self) -> bool {
        self.fields.len() == 1 && self.source.trim().is_empty()
    }

    /// The fields, without the spaces around them.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(trimmed)
    }

    /// Each field with those spaces, and without them.
    pub fn fields_as_written(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|field| (field, trimmed(field)))
    }

    /// A field as text: spaces around it count only if they are inside its quotes.
    pub fn text(&self, col: usize) -> &str {
        let whole = &self.fields[col];
        let trimmed = trimmed(&self.fields[col]);
        let quoted = || format!("\"{}\"", whole.replace('"', "\"\""));
        if whole.len() > trimmed.len() && self.source.contains(&quoted()) { whole } else { trimmed }
    }

    /// How many fields there are up to the last that has anything in it.
    pub fn width(&self) -> usize {
        self.fields.len()
            - self.fields.iter().rev().take_while(|field| trimmed(field).is_empty()).count()
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        self.document.error(self.offset, problem)
    }

    /// Moves to the next record, even if all its fields are empty.
    pub fn advance_to_any(&mut self) -> Result<bool> {
        let text = self.document.text();
        let from = self.reader.position().byte() as usize;
        if !self.reader.read_record(&mut self.fields).map_err(|problem| self.error(problem))? {
            return Ok(false);
        }
        let end = self.reader.position().byte() as usize;
        let line_breaks = text.as_bytes()[from..end].iter().take_while(|it| b"\r\n".contains(it));
        self.source = &text[from + line_breaks.count()..end];
        self.offset = end - self.source.len();
        let gap = &text.as_bytes()[from.saturating_sub(1)..self.offset];
        self.row += line_ends(gap) + usize::from(from == 0);
        if end == text.len() && self.ends_in_open_quote() {
            return Err(self.error("a quotation mark opens a field, and none closes it"));
        }
        Ok(true)
    }

    /// The parser takes the end of the file for a closing quote, and so all the rest for one field.
    fn ends_in_open_quote(&self) -> bool {
        let last = self.fields.iter().next_back().unwrap_or_default();
        let before = self.source.strip_suffix(&format!("\"{}", last.replace('"', "\"\"")));
        before.is_some_and(|rest| {
            rest.bytes().last().is_none_or(|end| end == self.document.delimiter)
        })
    }
}

#[inline]
fn trimmed(field: &str) -> &str {
    match field.as_bytes() {
        [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => field,
        _ => without_spaces(field),
    }
}

/// After a space, as in `1, "a"`, quotes reach us as part of the field.
fn without_spaces(field: &str) -> &str {
    let text = field.trim();
    let unquoted =
        || text.strip_prefix('"')?.strip_suffix('"').filter(|inner| !inner.contains('"'));
    field.starts_with(' ').then(unquoted).flatten().unwrap_or(text)
}

/// A byte order mark overrules the guess when the text is decoded.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + ENCODING_SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A Western domain makes Windows-1252 win a close call, such as `£5` against `Ł5`.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

fn sniff(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    // The sniffer takes 10 ms to start, so it is asked only if there is a choice.
    if !sample.bytes().any(|byte| byte != b',' && DELIMITERS.contains(&byte)) {
        return b',';
    }
    // It would also split at a space or a slash, so it is not shown those.
    let hide = |byte| if b" ^~#&\xa7/'".contains(&byte) || byte > 127 { b'0' } else { byte };
    let sample: Vec<_> = sample.bytes().map(hide).collect();
    let sniffed =
        csv_nose::Sniffer::new().sniff_bytes(&sample).map(|found| found.dialect.delimiter);
    sniffed.ok().filter(|delimiter| DELIMITERS.contains(delimiter)).unwrap_or(b',')
}

fn line_ends(bytes: &[u8]) -> usize {
    let is_end = |at: usize| match bytes[at] {
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        other => other == b'\n',
    };
    (0..bytes.len()).filter(|&at| is_end(at)).count()
}
