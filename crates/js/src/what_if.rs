//! Runs that leave the workbook as it is.

use cellwise::{Input, Missing, Outcomes, Samples, SeekOptions, SweepOptions};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::values::tagged;
use crate::{Book, json, parse};

#[derive(Deserialize)]
struct Job {
    inputs: Vec<String>,
    /// A list for each case, of a value for each input.
    cases: Vec<Vec<Input>>,
    get: Vec<String>,
    missing: Missing,
    force: bool,
}

#[wasm_bindgen]
impl Book {
    pub fn run(&mut self, job: &str) -> Result<String> {
        let Job { inputs, cases, get, missing, .. } = parse(job)?;
        let given = missing.select(inputs.iter().zip(cases.into_iter().flatten()))?;
        let mut run = self.workbook.run(given, &get)?;
        self.warnings.append(&mut run.warnings);
        let answers = run
            .answers
            .into_iter()
            .map(|answer| Vec::from_iter(answer.rows.into_iter().map(tagged)));
        json(&Vec::from_iter(answers))
    }

    /// The headings of the results, and a row of them for each case.
    pub fn scenarios(&mut self, job: &str) -> Result<String> {
        let outcomes = self.sweep(job)?;
        let rows = outcomes.rows().map(|row| tagged(row.iter().cloned()));
        json(&(&outcomes.headings, Vec::from_iter(rows)))
    }

    pub fn summary(&mut self, job: &str) -> Result<String> {
        let outcomes = self.sweep(job)?;
        let mut samples = Samples::new(&outcomes.headings);
        samples.add(&outcomes);
        json(&samples.summarise())
    }

    pub fn seek(
        &mut self,
        target: &str,
        value: f64,
        change: &str,
        min: Option<f64>,
        max: Option<f64>,
        force: bool,
    ) -> Result<f64> {
        let mut options = SeekOptions::default();
        (options.min, options.max, options.force) = (min, max, force);
        let mut solution = self.workbook.seek(target, value, change, &options)?;
        self.warnings.append(&mut solution.warnings);
        Ok(solution.value)
    }
}

impl Book {
    fn sweep(&mut self, job: &str) -> Result<Outcomes> {
        let Job { inputs, cases, get, missing, force } = parse(job)?;
        let mut options = SweepOptions::default();
        (options.missing, options.force) = (missing, force);
        let mut sweep = self.workbook.sweep(&inputs, &get, &options)?;
        let mut outcomes = sweep.run(cases.len(), |case, input| &cases[case][input])?;
        self.warnings.append(&mut outcomes.warnings);
        Ok(outcomes)
    }
}
