//! Runs that leave the workbook as it is.

use cellwise::{Frame, Outcomes, Samples, SeekOptions, Sweep, SweepOptions, Warning, Workbook};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::{Book, Warnings, json};
use crate::errors::advice;
use crate::inputs::{Data, input};
use crate::options;
use crate::outputs::{list, rectangle};

type Columns<'py> = Vec<(String, Bound<'py, PyList>)>;

/// The fields of `_scenarios.Job`, apart from its inputs.
#[derive(FromPyObject)]
struct Job {
    get: Vec<String>,
    rows: usize,
    repeat: usize,
    first_row: u64,
    force: bool,
    missing: String,
}

#[pymethods]
impl Book {
    fn run<'py>(
        &self,
        py: Python<'py>,
        inputs: Vec<(String, Bound<PyAny>)>,
        get: Vec<String>,
        missing: &str,
    ) -> PyResult<(Vec<Bound<'py, PyAny>>, Warnings)> {
        let missing = options::missing(missing)?;
        let inputs = inputs.into_iter().map(|(reference, value)| Ok((reference, input(&value)?)));
        let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
        let run =
            self.shared_in_engine(py, |workbook| workbook.run(missing.select(inputs)?, &get))?;
        let answers = run.answers.iter().map(|answer| rectangle(py, &answer.rows));
        Ok((answers.collect::<PyResult<_>>()?, advice(&run.warnings)))
    }

    fn scenarios<'py>(
        &self,
        py: Python<'py>,
        cases: &Data,
        job: Job,
    ) -> PyResult<(Columns<'py>, Warnings)> {
        let options = job.options()?;
        let mut batches = Vec::new();
        let (headings, warnings) = self.shared_in_engine(py, |workbook| {
            let mut sweep = job.prepare(workbook, &cases.0, &options)?;
            let warnings = job.run(&mut sweep, &cases.0, |batch| batches.push(batch))?;
            Ok((sweep.headings().to_vec(), warnings))
        })?;
        let mut columns = Vec::new();
        for (position, heading) in headings.into_iter().enumerate() {
            let outputs = batches.iter().flat_map(|batch| batch.column(position));
            columns.push((heading, list(py, outputs)?));
        }
        Ok((columns, advice(&warnings)))
    }

    /// The summary as JSON and as text.
    fn summary(&self, py: Python, cases: &Data, job: Job) -> PyResult<(String, String, Warnings)> {
        let options = job.options()?;
        self.shared_in_engine(py, |workbook| {
            let mut sweep = job.prepare(workbook, &cases.0, &options)?;
            let mut samples = Samples::new(sweep.headings());
            let warnings = job.run(&mut sweep, &cases.0, |batch| samples.add(&batch))?;
            let summary = samples.summarise();
            Ok((json(&summary)?, summary.to_string(), advice(&warnings)))
        })
    }

    fn dead_inputs(&self, py: Python, inputs: Vec<String>, get: Vec<String>) -> PyResult<Warnings> {
        let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
        let get: Vec<_> = get.iter().map(String::as_str).collect();
        self.alone(py, |workbook| {
            workbook.calculate()?;
            Ok(advice(&workbook.dead_inputs(&inputs, &get)?))
        })
    }

    fn seek(
        &self,
        py: Python,
        target: &str,
        value: f64,
        change: &str,
        limits: (Option<f64>, Option<f64>, Option<f64>),
        force: bool,
    ) -> PyResult<(f64, Warnings)> {
        let mut options = SeekOptions::default();
        (options.min, options.max, options.tolerance) = limits;
        options.force = force;
        let solution =
            self.shared_in_engine(py, |workbook| workbook.seek(target, value, change, &options))?;
        Ok((solution.value, advice(&solution.warnings)))
    }
}

impl Job {
    fn options(&self) -> PyResult<SweepOptions> {
        let mut options = SweepOptions::default();
        options.force = self.force;
        options.first_row = self.first_row;
        options.missing = options::missing(&self.missing)?;
        Ok(options)
    }

    fn prepare<'a>(
        &self,
        workbook: &'a Workbook,
        cases: &Frame,
        options: &SweepOptions,
    ) -> cellwise::Result<Sweep<'a>> {
        workbook.sweep(cases.header().unwrap_or_default(), &self.get, options)
    }

    fn run(
        &self,
        sweep: &mut Sweep,
        cases: &Frame,
        mut receive: impl FnMut(Outcomes),
    ) -> cellwise::Result<Vec<Warning>> {
        let rows = (0..self.rows).flat_map(|row| std::iter::repeat_n(row, self.repeat));
        let mut warnings = Vec::new();
        sweep.run_in_batches(
            rows.map(|row| Ok((cases, row))),
            |(cases, row), input| &cases.columns()[input][*row],
            |_, mut outcomes| -> cellwise::Result<()> {
                warnings.append(&mut outcomes.warnings);
                receive(outcomes);
                Ok(())
            },
        )?;
        Ok(warnings)
    }
}
