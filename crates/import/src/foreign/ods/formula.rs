//! Respells OpenFormula, the language of ods files, as Excel's.

use cellwise_base::{Area, Cell, SheetId};
use cellwise_syntax::ast::Qualifier;
use cellwise_syntax::unquote_sheet;
use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use crate::foreign::book::LinkDraft;

/// The functions whose name means another, or nothing, in Excel.
const RENAMED: [(&str, &str); 10] = [
    ("CEILING", "CEILING.MATH"),
    ("CHISQDIST", "CHISQ.DIST"),
    ("CHISQINV", "CHISQ.INV"),
    ("FDIST", "F.DIST"),
    ("FINV", "F.INV"),
    ("FLOOR", "FLOOR.MATH"),
    ("FORMULA", "FORMULATEXT"),
    ("JIS", "DBCS"),
    ("ORG.LIBREOFFICE.SKEWP", "SKEW.P"),
    ("SKEWP", "SKEW.P"),
];
/// The functions that need more arguments in Excel.
const DEFAULTS: [(&str, &str); 4] =
    [("IF", ",TRUE,FALSE"), ("ROUND", ",0"), ("ROUNDDOWN", ",0"), ("ROUNDUP", ",0")];
/// How the calls end whose criteria may be regular expressions.
const SEARCHES: [&str; 7] =
    ["SUMIF(", "COUNTIF(", "AVERAGEIF(", "IFS(", "LOOKUP(", "MATCH(", "SEARCH("];
const PREFIXES: [&str; 2] = ["COM.MICROSOFT.", "LEGACY."];

/// What the names in formulas become.
#[derive(Default)]
pub struct Translator {
    /// Those that must change, by their lower case.
    pub sheets: HashMap<String, String>,
    pub names: HashMap<String, String>,
    /// Whether criteria are no regular expressions, which by default they are.
    pub lacks_regex: bool,
    /// The other files, in the order in which they were met.
    pub links: Vec<LinkDraft>,
}

/// An open parenthesis.
struct Level {
    /// Where the current argument starts in the output, if it is a call's.
    argument: Option<usize>,
    has_union: bool,
    /// What a call that has only one argument must be given too.
    defaults: &'static str,
}

impl Translator {
    /// Nothing if Excel has no way to say it.
    pub fn formula(&mut self, formula: &str) -> Option<String> {
        let (language, mut rest) = match formula.split_once(':') {
            Some((language @ ("of" | "oooc" | "msoxl"), rest)) => (language, rest),
            _ => ("of", formula),
        };
        rest = rest.trim_start_matches('=');
        if language == "msoxl" {
            return Some(rest.into());
        }
        let mut out = String::with_capacity(rest.len());
        let mut levels: Vec<Level> = Vec::new();
        while let Some(next) = rest.chars().next() {
            let length = match next {
                '"' => 2 + rest[1..].find('"')?,
                '[' => 1 + find_unquoted(rest, b']')?,
                '#' => error_length(rest),
                _ if is_in_word(next) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
                _ => next.len_utf8(),
            };
            let token;
            (token, rest) = rest.split_at(length);
            if let (';' | ')', Some(Level { argument: Some(start), has_union, defaults })) =
                (next, levels.last_mut())
            {
                // Excel's union is a comma, which in a call needs parentheses of its own.
                if std::mem::take(has_union) {
                    out.insert(*start, '(');
                    out.push(')');
                }
                out += if next == ')' { *defaults } else { "" };
                (*start, *defaults) = (out.len() + 1, "");
            }
            match next {
                '"' if self.means_otherwise(token, formula) => return None,
                '[' => self.reference(&token[1..length - 1], &mut out)?,
                ';' => out.push(','),
                '|' => out.push(';'),
                '!' => out.push(' '),
                '~' => {
                    levels.last_mut().into_iter().for_each(|level| level.has_union = true);
                    out.push(',');
                }
                '(' => {
                    let name = &out[out.trim_end_matches(is_in_word).len()..];
                    let defaults =
                        DEFAULTS.iter().find(|(own, _)| *own == name).map_or("", |(_, more)| more);
                    let argument = (!name.is_empty()).then_some(out.len() + 1);
                    levels.push(Level { argument, has_union: false, defaults });
                    out.push('(');
                }
                ')' => out.push(levels.pop().map(|_| ')')?),
                // `$$` marks a name.
                '$' => {}
                '#' if token == "#REF!" && out.ends_with('.') => {
                    out.truncate(out.trim_end_matches(is_in_word).len());
                    out.push_str(token);
                }
                _ if !is_in_word(next) => out.push_str(token),
                _ if rest.starts_with('(') => out.push_str(function(token, language)),
                _ => out.push_str(renamed(&self.names, token)),
            }
        }
        Some(out)
    }

    /// Whether Excel would read a text in a formula otherwise: as an address, or as a pattern.
    fn means_otherwise(&self, text: &str, formula: &str) -> bool {
        let has_dot_before_cell = || {
            let after = text
                .trim_matches('"')
                .rsplit_once('.')
                .map(|(_, cell)| cell.trim_start_matches('$'));
            after.is_some_and(|cell| {
                cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_alphabetic())
            })
        };
        let is_pattern = || [".*", ".+", ".?", "\"^"].iter().any(|mark| text.contains(mark));
        (has_dot_before_cell() && !text.contains('!') && formula.contains("INDIRECT("))
            || (!self.lacks_regex
                && is_pattern()
                && SEARCHES.iter().any(|name| formula.contains(name)))
    }

    /// Respells an address such as `.A1` or `$'My sheet'.A1:.B2`, which may follow a file and `#`.
    pub fn reference(&mut self, mut text: &str, out: &mut String) -> Option<()> {
        if text.contains("#REF!") {
            out.push_str("#REF!");
            return Some(());
        }
        let mut file = None;
        if let Some(at) = find_unquoted(text, b'#') {
            (file, text) = (Some(unquote_sheet(&text[..at])), &text[at + 1..]);
        }
        let [(sheet, first), (last_sheet, last)] = corners(text)?;
        if !sheet.is_empty() {
            let sheet = unquote_sheet(sheet);
            let last_sheet = unquote_sheet(last_sheet);
            let link = file.map(|file| self.link(&file, &sheet).0 + 1);
            let name = |own| if link.is_some() { own } else { renamed(&self.sheets, own) };
            let last_sheet =
                (!last_sheet.is_empty() && last_sheet != sheet).then(|| name(&last_sheet).into());
            let book = link.map(|number| number.to_string().into());
            *out += &Qualifier { book, sheet: Some(name(&sheet).into()), last_sheet }.to_string();
        }
        out.push_str(first);
        if !last.is_empty() {
            out.extend([":", last]);
        }
        Some(())
    }

    /// The positions of a link and of one of its sheets. Either is added if it is new.
    pub fn link(&mut self, file: &str, sheet: &str) -> (usize, usize) {
        let target = percent_decode_str(file).decode_utf8_lossy();
        let link =
            self.links.iter().position(|draft| draft.link.target == target).unwrap_or_else(|| {
                self.links.push(LinkDraft::new(target.into()));
                self.links.len() - 1
            });
        let draft = &mut self.links[link];
        let position =
            draft.sheets.iter().position(|(known, _)| known.name == sheet).unwrap_or_else(|| {
                draft.add_sheet(sheet);
                draft.sheets.len() - 1
            });
        (link, position)
    }

    /// Respells a formula whose relative references count from `base`, to count from `origin`.
    pub fn rebased(&mut self, formula: &str, base: Option<&str>, origin: Cell) -> Option<String> {
        let base = base.and_then(|base| area(base, origin.sheet)).map_or(origin, Area::corner);
        Some(cellwise_syntax::shift_wrapping(&self.formula(formula)?, base, origin))
    }
}

/// The cells of an address, whichever sheet it names.
pub fn area(address: &str, sheet: SheetId) -> Option<Area> {
    let [(_, first), (_, last)] = corners(address)?;
    let last = if last.is_empty() { first } else { last };
    Some(Area::from(Cell::parse(sheet, first)?).hull(Cell::parse(sheet, last)?.into()))
}

/// The sheet that an address names first.
pub fn sheet_of(address: &str) -> Option<String> {
    Some(unquote_sheet(corners(address)?[0].0).into())
}

/// The items of a list, between the separators that are outside quotes and brackets.
pub fn split(list: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quote = None;
    let mut depth = 0;
    let items = list.split(move |c| {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        c == separator && quote.is_none() && depth == 0
    });
    items.filter(|item| !item.is_empty())
}

/// The sheet and the cell of each corner. Any but the first cell may be empty.
fn corners(text: &str) -> Option<[(&str, &str); 2]> {
    fn corner(text: &str) -> Option<(&str, &str)> {
        text.rsplit_once('.').map(|(sheet, cell)| (sheet.trim_start_matches('$'), cell))
    }
    Some(match find_unquoted(text, b':') {
        Some(at) => [corner(&text[..at])?, corner(&text[at + 1..])?],
        None => [corner(text)?, ("", "")],
    })
}

fn renamed<'a>(changes: &'a HashMap<String, String>, name: &'a str) -> &'a str {
    if changes.is_empty() {
        name
    } else {
        changes.get(&name.to_lowercase()).map_or(name, String::as_str)
    }
}

/// Of an error such as `#DIV/0!`, whose `!` is no intersection.
fn error_length(rest: &str) -> usize {
    let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '/');
    rest.len() - after.strip_prefix(['!', '?']).unwrap_or(after).len()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '.' || c == '_'
}

fn function<'a>(name: &'a str, language: &str) -> &'a str {
    // Before OpenFormula, these two meant what they do in Excel.
    if language == "oooc" && ["FDIST", "FINV"].contains(&name) {
        return name;
    }
    let renamed = RENAMED.iter().find(|(own, _)| *own == name).map(|(_, excel)| *excel);
    renamed.or_else(|| PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))).unwrap_or(name)
}

/// Where a character first stands outside a quoted name.
fn find_unquoted(text: &str, wanted: u8) -> Option<usize> {
    let mut is_quoted = false;
    text.bytes().position(|byte| {
        is_quoted ^= byte == b'\'';
        byte == wanted && !is_quoted
    })
}

#[cfg(test)]
mod tests {
    use super::Translator;

    #[test]
    fn references_separators_and_names_are_respelled() {
        for (own, excel) in [
            ("of:=SUM([.A1:.B$2];[$Data.C3])", "SUM(A1:B$2,Data!C3)"),
            ("of:=[$'It''s 1.'.A1:.B2]", "'It''s 1.'!A1:B2"),
            ("of:=SUM([$January.A1:$March.A1])", "SUM(January:March!A1:A1)"),
            (
                r#"of:=IF([.A1]="a;""[.b]";{1;2|3;4};#DIV/0!)"#,
                r#"IF(A1="a;""[.b]",{1,2;3,4},#DIV/0!)"#,
            ),
            ("of:=IF(ROUND([.A1]))+ROUND(1;2)", "IF(ROUND(A1,0),TRUE,FALSE)+ROUND(1,2)"),
            ("of:=[.A:.A]![.2:.2]", "A:A 2:2"),
            ("of:=COM.MICROSOFT.STDEV.S([.A1])+LEGACY.NORMSDIST(1)", "STDEV.S(A1)+NORMSDIST(1)"),
            ("of:=CEILING([.A1])+COM.MICROSOFT.CEILING(1;2)", "CEILING.MATH(A1)+CEILING(1,2)"),
            ("of:=SUM(1;[.A1]~[.B2];([.C1]~[.D1]))", "SUM(1,(A1,B2),(C1,D1))"),
            (
                "of:=['file:///a%20b.ods'#$Data.A1]+['file:///c.ods'#$Data.A1]",
                "[1]Data!A1+[2]Data!A1",
            ),
            ("of:=[$#REF!.A1]+Data.#REF!+#N/A", "#REF!+#REF!+#N/A"),
        ] {
            assert_eq!(Translator::default().formula(own).as_deref(), Some(excel));
        }
    }

    #[test]
    fn a_text_that_excel_would_read_otherwise_is_not_guessed_at() {
        let pattern = r#"of:=COUNTIF([.A1];"a.*")"#;
        assert_eq!(Translator::default().formula(pattern), None);
        assert!(
            Translator { lacks_regex: true, ..Translator::default() }.formula(pattern).is_some()
        );
        assert_eq!(Translator::default().formula(r#"of:=INDIRECT([.A1]&".B2")"#), None);
        assert!(Translator::default().formula(r#"of:=INDIRECT("Data!B2")"#).is_some());
    }
}
