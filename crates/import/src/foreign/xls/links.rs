//! The other workbooks, add-ins and sheets that an xls refers to, and what it caches of them.

use cellwise_base::SheetId;
use cellwise_model::Name;

use super::records::{Record, Records};
use super::{Version, id};
use crate::foreign::binary::formula::{
    Book, Dialect, ExternSheet, NO_SHEET, Scope, SupportingBook, xls_element,
};
use crate::foreign::binary::{Bytes, link_name};
use crate::foreign::book::LinkDraft;
use crate::foreign::fault::Result;

#[derive(Default)]
pub struct Links {
    pub scope: Scope,
    pub drafts: Vec<LinkDraft>,
    /// The supporting book that names and caches now belong to.
    book: usize,
    /// The sheet of that book whose cells are arriving.
    sheet: usize,
}

impl Links {
    pub fn new(dialect: Dialect) -> Self {
        let mut links = Self::default();
        if dialect == Dialect::Biff5 {
            links.scope.books.push(SupportingBook::Own);
        }
        links
    }

    pub fn add(&mut self, record: Record, version: Version) -> Result<()> {
        if ![id::SUP_BOOK, id::EXTERN_SHEET, id::EXTERN_NAME, id::XCT, id::CRN].contains(&record.id)
        {
            return Ok(());
        }
        let joined = record.joined();
        let mut data = Bytes(&joined);
        match record.id {
            id::SUP_BOOK => self.add_book(data, version)?,
            id::EXTERN_SHEET if version.is_biff8() => {
                for _ in 0..data.u16()? {
                    let book = data.u16()?.into();
                    let first = data.i16()?.into();
                    let last = data.i16()?.into();
                    self.scope.extern_sheets.push(ExternSheet { book, first, last });
                }
            }
            id::EXTERN_SHEET => self.add_biff5_sheet(&version.code_page.decode(data.skip(1)?.0)),
            id::EXTERN_NAME => self.add_name(data, version)?,
            id::XCT => {
                let is_valid = data.i16()? >= 0;
                if version.is_biff8() {
                    self.sheet = data.u16()?.into();
                }
                self.cache().into_iter().for_each(|(sheet, _)| sheet.unreachable = !is_valid);
            }
            _ => {
                let last = data.u8()?;
                let first = data.u8()?;
                let row = data.u16()?;
                let Some((_, cells)) = self.cache() else { return Ok(()) };
                for col in first..=last {
                    let code_page = Some(version.code_page).filter(|_| !version.is_biff8());
                    cells.set(row.into(), col.into(), xls_element(&mut data, code_page)?);
                }
            }
        }
        Ok(())
    }

    fn cache(&mut self) -> Option<&mut (cellwise_model::Sheet, cellwise_base::Cells)> {
        let SupportingBook::Link(link, _) = self.scope.books.get(self.book)? else { return None };
        self.drafts[*link].sheets.get_mut(self.sheet)
    }

    fn add_book(&mut self, mut data: Bytes, version: Version) -> Result<()> {
        let sheets = data.u16()?;
        let count = data.u16()?;
        let book = match count {
            0x0401 => SupportingBook::Own,
            0x3A01 => SupportingBook::AddIns(Vec::new()),
            _ => match data.flagged_chars(count.into())? {
                path if ["", "\0", " ", "\u{2}"].contains(&&*path) => SupportingBook::Own,
                path if is_program(&path) => SupportingBook::Program,
                path => {
                    let mut draft = LinkDraft::new(decode_path(&path));
                    let sheets = (0..sheets).map(|_| version.string(&mut data));
                    let sheets = sheets.collect::<Result<Vec<_>>>()?;
                    sheets.iter().for_each(|name| draft.add_sheet(name));
                    self.drafts.push(draft);
                    SupportingBook::Link(self.drafts.len() - 1, Book { sheets, names: Vec::new() })
                }
            },
        };
        self.push(book);
        Ok(())
    }

    fn push(&mut self, book: SupportingBook) {
        self.book = self.scope.books.len();
        self.scope.books.push(book);
    }

    /// BIFF5 has a record for each sheet, with its workbook's path in front: `[Rates.xls]2027`.
    fn add_biff5_sheet(&mut self, text: &str) {
        let mut first = NO_SHEET;
        match text.chars().next() {
            Some(':') => self.push(SupportingBook::AddIns(Vec::new())),
            Some('\u{1}') => {
                let (path, sheet) = text.rsplit_once(']').unwrap_or((text, ""));
                let target = decode_path(&path.replace('[', ""));
                let link = self.drafts.iter().position(|draft| draft.link.target == target);
                let link = link.unwrap_or_else(|| {
                    self.drafts.push(LinkDraft::new(target));
                    self.drafts.len() - 1
                });
                let draft = &mut self.drafts[link];
                let known = draft.sheets.iter().position(|(known, _)| known.name == sheet);
                self.sheet = known.unwrap_or(draft.sheets.len());
                if !sheet.is_empty() {
                    first = 0;
                    known.is_none().then(|| draft.add_sheet(sheet));
                }
                self.push(SupportingBook::Link(
                    link,
                    Book { sheets: vec![sheet.into()], names: Vec::new() },
                ));
            }
            Some('\u{2}'..='\u{4}') | None => self.book = 0,
            Some(_) => self.push(SupportingBook::Program),
        }
        self.scope.extern_sheets.push(ExternSheet { book: self.book, first, last: first });
    }

    /// Each sheet of a BIFF5 file numbers the sheets that it refers to anew, before its cells.
    pub fn biff5_scope(&mut self, substream: &[u8], version: Version) -> Result<Scope> {
        let books = self.scope.books.len();
        let for_names = std::mem::take(&mut self.scope.extern_sheets);
        let mut records = Records(substream);
        while let Some(record) =
            records.next().ok().filter(|record| ![id::ROW, id::EOF].contains(&record.id))
        {
            self.add(record, version)?;
        }
        let scope = self.scope.clone();
        self.scope.books.truncate(books);
        self.scope.extern_sheets = for_names;
        Ok(scope)
    }

    fn add_name(&mut self, mut data: Bytes, version: Version) -> Result<()> {
        let sheet = data.skip(2)?.u16()?.checked_sub(1).filter(|_| version.is_biff8());
        let name = version.short_string(data.skip(2)?)?;
        match self.scope.books.get_mut(self.book) {
            Some(SupportingBook::AddIns(names)) => names.push(name),
            Some(SupportingBook::Link(link, book)) => {
                let sheet = sheet.filter(|&sheet| usize::from(sheet) < book.sheets.len());
                let name = crate::foreign::binary::NameRecord::spelling(&name, false);
                let tokens = data.u16().and_then(|size| data.take(size.into())).unwrap_or_default();
                let formula = link_name(version.language(&Scope::default()), &book.sheets, tokens);
                book.names.push((name.clone(), sheet.map(usize::from)));
                let scope = sheet.map(|sheet| SheetId(sheet.into()));
                self.drafts[*link].link.names.push(Name { name, scope, formula, hidden: false });
            }
            _ => {}
        }
        Ok(())
    }
}

/// The path of a DDE or OLE link is a program and a topic.
fn is_program(path: &str) -> bool {
    !path.starts_with('\u{1}') && path.contains('\u{3}')
}

/// A `VirtualPath`, in which control characters stand for drives and separators.
fn decode_path(encoded: &str) -> String {
    let mut chars = encoded.strip_prefix('\u{1}').unwrap_or(encoded).chars();
    let mut path = String::new();
    while let Some(next) = chars.next() {
        match next {
            '\u{1}' => match chars.next() {
                Some('@') => path += r"\\",
                drive => path.extend(drive.into_iter().chain([':', '\\'])),
            },
            '\u{2}' | '\u{3}' => path.push('\\'),
            '\u{4}' => path += r"..\",
            // An address, after its length.
            '\u{5}' => drop(chars.next()),
            '\0'..' ' => {}
            _ => path.push(next),
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::decode_path;

    #[test]
    fn paths_are_spelled_out() {
        assert_eq!(decode_path("\u{1}\u{1}CBooks\u{3}a.xls"), r"C:\Books\a.xls");
        assert_eq!(decode_path("\u{1}\u{1}@host\u{3}share\u{3}a.xls"), r"\\host\share\a.xls");
        assert_eq!(decode_path("\u{1}\u{4}a.xls"), r"..\a.xls");
    }
}
