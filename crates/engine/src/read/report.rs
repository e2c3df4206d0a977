//! What there is to say about a calculation, besides its values.

use std::collections::BTreeMap;
use std::fmt;

use cellwise_base::{Area, Cause, Value};
use cellwise_model::wording::{count, grouped, some_of};
use cellwise_model::{Address, Error, Result, SheetKind, Warning, WarningKind};
use serde::Serialize;

use crate::Book;
use crate::manual::describe_cause;

/// What a calculation could not do, or took on trust.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The cells that are not computed, by cause.
    pub not_computed: Vec<NotComputed>,
    /// The other workbooks whose values formulas read from this file's cache.
    pub cached_links: Vec<String>,
    /// Plain formulas that cut an array to one value, in a file that Excel did not save. Their
    /// writer may have meant them to spill.
    pub cut_arrays: Vec<Address>,
    /// Results that differ from those that Excel saved, though nothing was edited and they are not
    /// volatile. Either the saved values were out of date, or cellwise calculates otherwise.
    pub changed: Vec<Address>,
    /// The locale that the saved values have shown, unless one was given or it is `en-US`.
    pub inferred_locale: Option<InferredLocale>,
}

/// A locale that a workbook's saved values show. It displays as one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct InferredLocale {
    /// The tag of the one that is used.
    pub tag: &'static str,
    /// The others that fit as well. A cell on which they disagree is not computed.
    pub alternatives: Vec<&'static str>,
    /// A cell whose saved value `en-US` does not give, where it was when the file was read.
    pub cell: String,
}

impl InferredLocale {
    fn of(book: &Book) -> Option<Self> {
        let verdict = book.verdict()?;
        let mut tags = verdict.candidates.iter().map(|locale| locale.tag);
        Some(Self {
            cell: verdict.witness.clone()?,
            tag: tags.next()?,
            alternatives: tags.collect(),
        })
    }
}

impl fmt::Display for InferredLocale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tag = self.tag;
        match self.alternatives.len() + 1 {
            1 => write!(f, "its saved value shows the locale {tag}, which is used"),
            all => write!(
                f,
                "its saved value fits {all} locales, and {tag} is used; `locale` chooses another"
            ),
        }
    }
}

/// Cells that are not computed, for one cause. It displays as one line.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NotComputed {
    /// Why not.
    #[serde(serialize_with = "as_text")]
    pub cause: Cause,
    /// The cells in which the cause lies.
    pub cells: Vec<Address>,
    /// How many of them keep their saved value. The others hold an error.
    pub kept: u64,
    /// How many of them had a saved value, which an error has replaced.
    pub lost: u64,
    /// How many other cells are calculated from them.
    pub dependents: u64,
}

/// Fails if any cell of a settled area is not computed.
pub fn require_computed(book: &Book, area: Area) -> Result<()> {
    let marks = book.mark(area).map(|_| book.marks()).unwrap_or_default();
    let within = marks.into_iter().filter(|(marked, _)| marked.intersect(area).is_some());
    match within.min_by_key(|(_, mark)| mark.inherited) {
        Some((at, mark)) => Err(Error::NotComputed {
            place: Address::new(book.model(), at).to_string(),
            cause: (*mark.cause).clone(),
        }),
        None => Ok(()),
    }
}

/// The settled cells that are not computed, by cause.
pub fn not_computed(book: &Book) -> Vec<NotComputed> {
    let mut groups: BTreeMap<&Cause, (Vec<Area>, NotComputed)> = BTreeMap::new();
    for (area, mark) in book.marks() {
        let (areas, group) = groups.entry(&mark.cause).or_insert_with(|| {
            let cause = (*mark.cause).clone();

            (Vec::new(), NotComputed { cause, cells: Vec::new(), kept: 0, lost: 0, dependents: 0 })
        });
        let saved = book.model().sheet(area.sheet).saved.get(area.top, area.left);
        if mark.inherited {
            group.dependents += area.size();
            continue;
        } else if mark.kept {
            group.kept += area.size();
        } else if !matches!(saved, Value::Blank | Value::Error(_)) {
            group.lost += area.size();
        }
        areas.push(area);
    }
    let placed = |(areas, group): (Vec<Area>, NotComputed)| NotComputed {
        cells: rectangles(areas).into_iter().map(|area| Address::new(book.model(), area)).collect(),
        ..group
    };
    groups.into_values().map(placed).collect()
}

fn cached_links(book: &Book) -> Vec<String> {
    let model = book.model();
    let mut is_read = vec![false; model.links.len()];
    for (cells, span) in model.spans().take_while(|_| !model.links.is_empty()) {
        for area in book.footprints(&span.formula, cells) {
            if let SheetKind::Linked(link) = model.sheet(area.sheet).kind {
                is_read[link] |= book.edited().first_in(Area::whole_sheet(area.sheet)).is_none();
            }
        }
    }
    let read = model.links.iter().zip(is_read).filter(|(_, is_read)| *is_read);
    read.map(|(link, _)| link.file_name().to_owned()).collect()
}

/// Joins areas that touch or overlap into rectangles, first down and then across, and sorts them.
pub fn rectangles(mut areas: Vec<Area>) -> Vec<Area> {
    join(&mut areas, |area| ((area.sheet, area.left, area.right), area.top, area.bottom));
    join(&mut areas, |area| ((area.sheet, area.top, area.bottom), area.left, area.right));
    areas.sort_unstable();
    areas
}

/// `span` gives the band that an area lies in, and its first and last line along that band.
fn join<Band: Ord>(areas: &mut Vec<Area>, span: impl Fn(&Area) -> (Band, u32, u32)) {
    areas.sort_unstable_by_key(&span);
    areas.dedup_by(|next, last| {
        let ((band, _, end), (next_band, start, _)) = (span(last), span(next));
        let joins = band == next_band && start <= end + 1;
        if joins {
            *last = last.hull(*next);
        }
        joins
    });
}

impl Report {
    /// The report on the cells that have been calculated so far.
    #[doc(hidden)]
    pub fn of(book: &Book) -> Self {
        let sheets = book.model().whole_sheets().into_iter();
        let truncated = sheets.flat_map(|sheet| book.truncated().stretches(sheet));
        let place = |cells| Address::new(book.model(), cells);
        Self {
            not_computed: not_computed(book),
            cached_links: cached_links(book),
            cut_arrays: truncated.map(place).collect(),
            changed: rectangles(book.departures()).into_iter().map(place).collect(),
            inferred_locale: InferredLocale::of(book),
        }
    }

    /// What is worth knowing, but no failure.
    pub fn notes(&self) -> Vec<Warning> {
        let mut notes = Vec::new();
        if let Some(locale) = &self.inferred_locale {
            notes.push(Warning::new(WarningKind::InferredLocale, &locale.cell, locale.to_string()));
        }
        if !self.cached_links.is_empty() {
            let files = some_of(&self.cached_links);
            let problem = format!("formulas read values cached from other workbooks: {files}");
            notes.push(Warning::new(WarningKind::CachedLink, "", problem));
        }
        if !self.cut_arrays.is_empty() {
            let problem = "a plain formula cuts an array to one value, as it will in Excel";
            notes.push(Warning::new(
                WarningKind::TruncatedArray,
                some_of(&self.cut_arrays),
                problem,
            ));
        }
        if !self.changed.is_empty() {
            let values = count(self.changed.iter().map(Address::size).sum(), "value");
            let problem = format!("{values} that Excel saved changed, though nothing was edited");
            notes.push(Warning::new(
                WarningKind::DiffersFromExcel,
                some_of(&self.changed),
                problem,
            ));
        }
        notes
    }
}

impl fmt::Display for NotComputed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.cells.iter().map(Address::size).sum();
        let cause = describe_cause(&self.cause);
        let places = some_of(&self.cells);
        write!(f, "{cause}: {places} ({}, ", count(cells, "cell"))?;
        write!(f, "{} with the saved value; ", grouped(self.kept))?;
        let them = if cells == 1 { "it" } else { "them" };
        write!(f, "{} more calculated from {them})", grouped(self.dependents))
    }
}

fn as_text<S: serde::Serializer>(cause: &Cause, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(cause)
}
