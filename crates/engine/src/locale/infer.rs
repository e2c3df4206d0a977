//! Weighing the saved values. Each formula is evaluated on the saved values of its inputs, so no
//! order is needed, and one outdated cell does not make those after it look wrong.

use std::cell::Cell as Slot;

use cellwise_base::locale::{LocaleSet, Setting};
use cellwise_base::{Area, Cell, CellSet, Grid, Locale, Value};

use super::{Verdict, likeness};
use crate::Watch;
use crate::eval::{Evaluator, ReadMode};
use crate::model::{Address, Formula, FormulaKind};
use crate::state::State;
use crate::structure::Structure;

/// The relative difference below which a number reproduces its saved value.
const TOLERANCE: f64 = 1e-9;
/// At most this many copies of one formula are tried in every locale.
const MAX_CLUES_PER_SPAN: usize = 32;
const CELLS_BETWEEN_POLLS: u32 = 256;

/// The locales that could have given one cell its saved value.
struct Clue {
    cell: Cell,
    fits: LocaleSet,
    weight: Weight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    /// They reproduce it.
    Exact,
    /// Its formula reads the clock or draws at random, and they give values like it.
    Alike,
    /// They reproduce it, but it is a 0 or an error, which may be there for any reason.
    Slight,
    /// None reproduces it, and under these it may just be outdated.
    None,
}

/// A span with a formula that consults the locale, and what its cells have shown.
struct Suspect<'a> {
    cells: Area,
    formula: &'a Formula,
    examined: Vec<Cell>,
    clues: Vec<Clue>,
}

struct Inquiry<'a> {
    structure: &'a Structure,
    state: &'a State,
    watch: &'a Watch,
}

/// A setting that remembers how it was used.
#[derive(Default)]
struct Probe {
    candidates: LocaleSet,
    consulted: Slot<bool>,
    disagreed: Slot<bool>,
}

/// How many clues of each weight speak against each locale.
struct Tally(Vec<(Locale, [u32; 3])>);

/// `state` must be as it was read.
pub(super) fn infer(structure: &Structure, state: State, watch: &Watch) -> Verdict {
    let state = &State { stale: CellSet::default(), ..state };
    let inquiry = Inquiry { structure, state, watch };
    let spans = structure.model.spans().map(|(cells, span)| (cells, &*span.formula));
    let mut suspects: Vec<_> = spans.filter_map(|span| inquiry.suspect(span)).collect();
    let mut tally = Tally(Locale::all().map(|locale| (locale, [0; 3])).collect());
    // The other locales are told apart only once something speaks against `en-US`.
    for suspect in &mut suspects {
        while tally.favours_en_us() && inquiry.advance(suspect, Locale::EN_US.into(), &mut tally) {}
    }
    if !tally.favours_en_us() {
        for suspect in &mut suspects {
            while inquiry.advance(suspect, tally.best(), &mut tally) {}
        }
    }
    let candidates = if tally.favours_en_us() { Locale::EN_US.into() } else { tally.best() };
    let locale = candidates.first();
    let unexplained =
        suspects.iter().flat_map(|suspect| inquiry.unexplained(suspect, locale)).collect();
    let is_witness = |clue: &&Clue| {
        matches!(clue.weight, Weight::Exact | Weight::Alike)
            && clue.fits.contains(locale)
            && !clue.fits.contains(Locale::EN_US)
    };
    let witness = suspects.iter().flat_map(|suspect| &suspect.clues).find(is_witness);
    let witness = witness.map(|clue| Address::new(&structure.model, clue.cell).to_string());
    Verdict::new(candidates, witness, unexplained)
}

/// Whether a saved value is more than a stand-in that a library writes for a result.
pub(super) fn is_telling(saved: &Value) -> bool {
    !matches!(saved, Value::Blank | Value::Error(_) | Value::Number(0.0))
}

impl<'a> Inquiry<'a> {
    fn suspect(&self, (cells, formula): (Area, &'a Formula)) -> Option<Suspect<'a>> {
        if matches!(formula.kind(), FormulaKind::DataTable { .. }) {
            return None;
        }
        let probe = Probe { candidates: Locale::EN_US.into(), ..Probe::default() };
        let mut evaluator = self.evaluator(&probe);
        let consults = |&cell: &Cell| {
            evaluator.run(formula, cell);
            evaluator.take_notes();
            probe.consulted.get()
        };
        let first = self.with_results(cells).find(consults)?;
        let cells = Area { top: first.row, ..cells };
        Some(Suspect { cells, formula, examined: Vec::new(), clues: Vec::new() })
    }

    /// Examines the cells that `candidates` do not all reproduce, until one changes the standing.
    /// Tells whether one did.
    fn advance(&self, suspect: &mut Suspect, candidates: LocaleSet, tally: &mut Tally) -> bool {
        let standing = (tally.best(), tally.favours_en_us());
        let probe = Probe { candidates, ..Probe::default() };
        let mut evaluator = self.evaluator(&probe);
        for cell in self.with_results(suspect.cells) {
            if suspect.examined.len() >= MAX_CLUES_PER_SPAN {
                break;
            }
            let result = self.result(&mut evaluator, suspect.formula, cell);
            let is_reproduced = self.reproduces(result.as_deref(), suspect.formula, cell);
            if (is_reproduced & !probe.disagreed.take()) || suspect.examined.contains(&cell) {
                continue;
            }
            suspect.examined.push(cell);
            if let Some(clue) = self.examine(suspect.formula, cell) {
                tally.add(&clue);
                suspect.clues.push(clue);
            }
            if (tally.best(), tally.favours_en_us()) != standing {
                return true;
            }
        }
        false
    }

    /// Tries a cell in every locale. It is no clue if they all agree.
    fn examine(&self, formula: &Formula, cell: Cell) -> Option<Clue> {
        let result_in = |locale: Locale| {
            (locale, self.result(&mut self.evaluator(locale.conventions()), formula, cell))
        };
        let results: Vec<_> = Locale::all().map(result_in).collect();
        let in_en_us = results[0].1.as_ref()?;
        if results.iter().all(|(_, result)| result.as_ref() == Some(in_en_us)) {
            return None;
        }
        let saved = self.saved(formula, cell);
        let exact =
            results.iter().filter(|(_, result)| self.reproduces(result.as_deref(), formula, cell));
        let exact: LocaleSet = exact.map(|&(locale, _)| locale).collect();
        let is_placeholder = |value: &Value| {
            !is_telling(value)
                || (value.as_text() == Some("") && !self.structure.model.settings.saved_by_excel)
        };
        let is_fleeting = self.structure.program(formula).traits.is_fleeting;
        let alike = || likeness::could_give(&results, saved, formula.text(), is_fleeting);
        let (fits, weight) = if saved.values().all(is_placeholder) {
            (exact, Weight::Slight)
        } else if is_fleeting {
            (alike(), Weight::Alike)
        } else if exact.is_empty() {
            (alike(), Weight::None)
        } else {
            (exact, Weight::Exact)
        };
        Some(Clue { cell, fits, weight })
    }

    /// The saved values of a span that the locale cannot have given. If it has one, then every
    /// cell of it that comes out otherwise is taken for one.
    fn unexplained(&self, suspect: &Suspect, locale: Locale) -> Vec<Value> {
        let is_unexplained =
            |clue: &Clue| clue.weight != Weight::Slight && !clue.fits.contains(locale);
        if !suspect.clues.iter().any(is_unexplained) {
            return Vec::new();
        }
        let mut evaluator = self.evaluator(locale.conventions());
        let differs = |&cell: &Cell| {
            let result = self.result(&mut evaluator, suspect.formula, cell);
            !self.reproduces(result.as_deref(), suspect.formula, cell)
        };
        let cells = self.with_results(suspect.cells).filter(differs);
        cells.map(|cell| self.state.get(cell).clone()).filter(is_telling).collect()
    }

    /// The cells that have a saved value, until the watch says to stop.
    fn with_results(&self, cells: Area) -> impl Iterator<Item = Cell> {
        let saved = self.structure.model.sheet(cells.sheet).saved.filled(cells);
        let goes_on = |cell: &Cell| {
            !self.watch.has_stopped() && (cell.row % CELLS_BETWEEN_POLLS != 1 || !self.watch.poll())
        };
        saved.map(move |(row, col, _)| Cell::new(cells.sheet, row, col)).take_while(goes_on)
    }

    fn evaluator<'s>(&'s self, setting: &'s dyn Setting) -> Evaluator<'s> {
        Evaluator::new(self.structure, self.state, self.watch, ReadMode::Unchecked)
            .with_setting(setting)
    }

    /// A formula's values as its cells would keep them, unless it is not computed.
    fn result(
        &self,
        evaluator: &mut Evaluator,
        formula: &Formula,
        cell: Cell,
    ) -> Option<Vec<Value>> {
        let computed = evaluator.run(formula, cell);
        if evaluator.take_notes().is_some_and(|notes| notes.cause.is_some()) {
            return None;
        }
        let area = formula.kind().area_from(cell);
        let values = computed.grid();
        let stored = |row: u32, col: u32| {
            let value = values.broadcast((row - area.top) as usize, (col - area.left) as usize);
            self.structure.as_stored(Cell::new(area.sheet, row, col), value.clone().or_zero())
        };
        let rows = area.top..=area.bottom;
        Some(
            rows.flat_map(|row| (area.left..=area.right).map(move |col| stored(row, col)))
                .collect(),
        )
    }

    fn saved(&self, formula: &Formula, cell: Cell) -> Grid<'a> {
        Grid::range(&self.structure.model.sheet(cell.sheet).saved, formula.kind().area_from(cell))
    }

    fn reproduces(&self, result: Option<&[Value]>, formula: &Formula, cell: Cell) -> bool {
        let is_close = |(own, saved): (&Value, &Value)| own.is_close(saved, TOLERANCE);
        result.is_some_and(|own| own.iter().zip(self.saved(formula, cell).values()).all(is_close))
    }
}

impl Tally {
    fn add(&mut self, clue: &Clue) {
        for (locale, misses) in &mut self.0 {
            if let Some(misses) = misses.get_mut(clue.weight as usize) {
                *misses += u32::from(!clue.fits.contains(*locale));
            }
        }
    }

    fn fewest(&self) -> [u32; 3] {
        self.0.iter().map(|&(_, misses)| misses).min().unwrap_or_default()
    }

    fn best(&self) -> LocaleSet {
        let fewest = self.fewest();
        self.0.iter().filter(|(_, misses)| *misses == fewest).map(|&(locale, _)| locale).collect()
    }

    /// Slight clues never count against it.
    fn favours_en_us(&self) -> bool {
        let weighty = ..Weight::Slight as usize;
        self.0[0].1[weighty] == self.fewest()[weighty]
    }
}

impl Setting for Probe {
    fn candidates(&self) -> LocaleSet {
        self.consulted.set(true);
        self.candidates
    }

    fn note_disagreement(&self) {
        self.disagreed.set(true);
    }
}
