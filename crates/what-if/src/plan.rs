//! What many runs with the same inputs and results share, between threads too.

use std::fmt::Display;

use cellwise_base::format::{Category, NumberFormat};
use cellwise_base::{Area, Cause, Cell, Grid, Value};
use cellwise_engine::read::fail_if_stopped;
use cellwise_engine::{Baseline, Book, Replay, Runner, Watch};
use cellwise_model::{Error, Input, Moment, Output, Result, Warning};

use super::dead_inputs::dead_inputs;
use super::outcomes::{Outcomes, Place, RowFailure};
use super::query::{self, Query, Source};
use super::variable::Variable;
use crate::WhatIf;

/// The most columns that the results of a run may fill.
const MAX_COLUMNS: usize = 1 << 20;

/// How scenarios are run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SweepOptions {
    /// Formulas that must be `TRUE` in each row.
    pub assertions: Vec<String>,
    /// Only warn of an input that cannot change any result.
    pub force: bool,
    /// Keep dates as serial numbers.
    pub raw: bool,
    /// The position of the first row in the whole table. A row's position picks its random numbers,
    /// so with one seed, parts of a table can be run apart.
    pub first_row: u64,
    /// What a blank input stands for.
    pub missing: Missing,
}

/// What a blank among the inputs of a scenario stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Missing {
    /// The workbook's own value or formula.
    #[default]
    Keep,
    /// An empty cell.
    Blank,
    /// Nothing: the run fails.
    #[serde(rename = "raise")]
    Refuse,
}

impl Missing {
    /// The inputs that `Workbook::run` is to be given, of some that may be blank.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if one is blank and that is refused.
    pub fn select<R: Display>(
        self,
        inputs: impl IntoIterator<Item = (R, Input)>,
    ) -> Result<Vec<(R, Input)>> {
        let mut given = Vec::new();
        for (reference, input) in inputs {
            if input != Input::BLANK || self.clears(&reference)? {
                given.push((reference, input));
            }
        }
        Ok(given)
    }

    /// Whether a blank input is put in its cell. An error names `place`.
    pub(crate) fn clears(self, place: impl Display) -> Result<bool> {
        match self {
            Self::Keep => Ok(false),
            Self::Blank => Ok(true),
            Self::Refuse => {
                let problem = r#"the input is missing; give `missing="keep"` or `missing="blank"`"#;
                Err(Error::Refused(problem.into()).at(place))
            }
        }
    }
}

/// All that is found once, so that a run parses nothing.
pub(super) struct Plan<'a> {
    pub(super) base: Baseline<'a>,
    pub(super) watch: Watch,
    pub(super) variables: Vec<Variable>,
    /// The results, and then the assertions.
    queries: Vec<Query>,
    /// One for each result.
    pub(super) layouts: Vec<Layout>,
    pub(super) warnings: Vec<Warning>,
    pub(super) replay: Option<Replay>,
    pub(super) allows_not_computed: bool,
    pub(super) missing: Missing,
}

/// The columns that one result fills. They follow its shape in the workbook as it is.
pub(super) struct Layout {
    rows: usize,
    cols: usize,
    area: Option<Area>,
    /// The kind of number format of each cell, row by row.
    categories: Vec<Option<Category>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        workbook: &WhatIf<'a>,
        inputs: &[&str],
        get: &[&str],
        options: &SweepOptions,
    ) -> Result<Self> {
        let base = workbook.baseline()?;
        let sheet = workbook.default_sheet;
        let mut runner = Runner::new(base);
        let scratch = runner.run(&[], 0);
        let variables = Variable::find_all(workbook, &base, scratch, inputs.iter().copied())?;
        let mut queries = Vec::new();
        let mut layouts = Vec::new();
        for asked in get {
            queries.push(Query::new(scratch, sheet, asked)?);
            let range = query::read(scratch, sheet, true, asked)?;
            layouts.push(Layout::new(&base, asked, range.grid(), options.raw)?);
        }
        for assertion in &options.assertions {
            queries.push(Query::of_formula(&base, sheet, assertion)?);
        }

        let areas: Vec<_> =
            variables.iter().map(|variable| (&*variable.reference, variable.area)).collect();
        let mut warnings = dead_inputs(&base, &areas, &queries);
        if let Some(dead) = warnings.first().filter(|_| !options.force) {
            return Err(Error::Refused(format!("{}; `force` runs it all the same", dead.problem))
                .at(&dead.place));
        }
        let overruled = variables.iter().filter(|variable| variable.holds_formula);
        warnings.extend(overruled.map(|variable| Warning::replaces_formula(&variable.reference)));

        let replay = replay(&base, &variables, &queries);
        let allows_not_computed = workbook.allows_not_computed;
        Ok(Self {
            base,
            watch: base.shared_watch(),
            variables,
            queries,
            layouts,
            warnings,
            replay,
            allows_not_computed,
            missing: options.missing,
        })
    }

    /// Adds one run's results to `outcomes`, and what is wrong with them.
    pub(super) fn read(
        &self,
        book: &mut Book,
        is_settled: bool,
        row: u64,
        out: &mut Outcomes,
    ) -> Result<()> {
        for (position, query) in self.queries.iter().enumerate() {
            let evaluation;
            let (grid, cause) = match &query.source {
                Source::Cells(area) if is_settled => (book.grid(*area), None),
                Source::Cells(area) => {
                    book.settle(&[*area]);
                    fail_if_stopped(book)?;
                    (book.grid(*area), book.mark(*area).map(|mark| &*mark.cause))
                }
                Source::Formula(formula, at) => {
                    evaluation = book.evaluate(formula, *at);
                    fail_if_stopped(book)?;
                    (Grid::from(&*evaluation.values), evaluation.cause.as_ref())
                }
            };
            let place = Place { reference: &query.asked, row };
            if let Some(cause) = cause {
                out.not_computed.push(self.not_computed(place, cause)?);
            }
            match self.layouts.get(position) {
                Some(layout) => layout.write(&self.base, grid, place, &mut out.values)?,
                None => {
                    let untrue = grid.values().find(|value| **value != Value::Bool(true));
                    out.failed.extend(
                        untrue.map(|value| place.failure(format!("it is {value}, not TRUE"))),
                    );
                }
            }
        }
        Ok(())
    }

    fn not_computed(&self, place: Place, cause: &Cause) -> Result<RowFailure> {
        match self.allows_not_computed {
            true => Ok(place.failure(cause.to_string())),
            false => Err(Error::NotComputed { place: place.to_string(), cause: cause.clone() }),
        }
    }
}

fn replay(base: &Book, variables: &[Variable], queries: &[Query]) -> Option<Replay> {
    let inputs: Vec<Cell> = variables.iter().flat_map(|variable| variable.area.cells()).collect();
    let reads: Vec<_> = queries.iter().map(|query| query.reads(base)).collect::<Option<_>>()?;
    let mut outputs = reads.concat();
    outputs.extend(variables.iter().flat_map(|variable| variable.rules_read(base)));
    Replay::new(base, &inputs, &outputs)
}

impl Layout {
    fn new(base: &Book, asked: &str, grid: Grid, raw: bool) -> Result<Self> {
        if grid.size() > MAX_COLUMNS {
            let problem = format!("a result may have {MAX_COLUMNS} cells at most");
            return Err(Error::reference(asked, problem));
        }
        let category =
            |cell| Some(NumberFormat::parse(base.model().number_format(cell))?.category());
        let categories = match grid.area().filter(|_| !raw) {
            Some(area) => area.cells().map(category).collect(),
            None => vec![None; grid.size()],
        };
        Ok(Self { rows: grid.rows(), cols: grid.cols(), area: grid.area(), categories })
    }

    pub(super) fn is_cell(&self) -> bool {
        self.categories.len() == 1
    }

    /// The heading of each of its columns, if the result has this name.
    pub(super) fn headings(&self, name: &str) -> Vec<String> {
        match self.area {
            _ if self.is_cell() => vec![name.into()],
            Some(area) => area.cells().map(|cell| format!("{name}[{cell}]")).collect(),
            None => (1..=self.categories.len()).map(|nth| format!("{name}[{nth}]")).collect(),
        }
    }

    /// A result that has shrunk is padded with blanks, and one that has grown is refused.
    fn write(&self, base: &Book, grid: Grid, place: Place, out: &mut Vec<Output>) -> Result<()> {
        let (rows, cols) = grid.shape();
        if (rows > self.rows || cols > self.cols) && self.cuts_off(grid) {
            let problem = format!(
                "it has grown past {} by {} cells; ask for a fixed range that is large enough",
                self.rows, self.cols
            );
            return Err(Error::reference(&place.to_string(), problem));
        }
        let system = base.model().settings.date_system;
        for (row, categories) in self.categories.chunks(self.cols).enumerate() {
            out.extend(categories.iter().enumerate().map(|(col, category)| {
                let is_inside = row < rows && col < cols;
                let value = if is_inside { grid.get(row, col).clone() } else { Value::Blank };
                let moment = || Moment::of(value.as_number()?, (*category)?, system);
                moment().map_or(Output::Value(value), Output::Moment)
            }));
        }
        Ok(())
    }

    /// Whole rows and columns are larger than their layout, but lose nothing while the rest is blank.
    fn cuts_off(&self, grid: Grid) -> bool {
        let (rows, cols) = grid.distinct_shape();
        let is_lost =
            |row, col| (row >= self.rows || col >= self.cols) && !grid.get(row, col).is_blank();
        (0..rows).any(|row| (0..cols).any(|col| is_lost(row, col)))
    }
}
