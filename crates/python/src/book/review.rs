//! `check`, `explain` and `diff`. Each crosses over as JSON, with the text that the command prints.

use cellwise::check::Selection;
use cellwise::check::render::{self, Checked};
use cellwise::{diff, explain};
use pyo3::prelude::*;

use super::{Book, json};
use crate::errors::RefusedError;

fn selection(select: &[String], ignore: &[String]) -> PyResult<Selection> {
    Selection::new(select, ignore).map_err(|unknown| RefusedError::new_err(unknown.to_string()))
}

#[pymethods]
impl Book {
    fn check(&self, py: Python, select: Vec<String>, ignore: Vec<String>) -> PyResult<String> {
        let selection = selection(&select, &ignore)?;
        self.alone(py, |workbook| json(&workbook.check_with(&selection)?))
    }

    fn check_page(
        &self,
        py: Python,
        title: String,
        select: Vec<String>,
        ignore: Vec<String>,
        with_values: bool,
    ) -> PyResult<String> {
        let selection = selection(&select, &ignore)?;
        self.alone(py, |workbook| {
            let findings = workbook.check_with(&selection)?;
            let excerpt = workbook.excerpt(&findings, with_values)?;
            Ok(render::html(&[(Checked { file: title, findings }, excerpt)], &[], &selection))
        })
    }

    fn fix(&self, py: Python, select: Vec<String>, ignore: Vec<String>) -> PyResult<usize> {
        let selection = selection(&select, &ignore)?;
        self.alone(py, |workbook| {
            let findings = workbook.check_with(&selection)?;
            workbook.fix(&findings)
        })
    }

    fn explain(
        &self,
        py: Python,
        reference: &str,
        depth: Option<usize>,
        inputs: bool,
        dependents: bool,
    ) -> PyResult<(String, String)> {
        let mut options = explain::Options::default();
        options.depth = depth;
        options.inputs = inputs;
        options.dependents = dependents;
        self.alone(py, |workbook| {
            let explanation = workbook.explain_with(reference, &options)?;
            Ok((json(&explanation)?, explanation.to_string()))
        })
    }

    fn diff(
        &self,
        py: Python,
        new: &Self,
        tolerance: f64,
        only: Vec<String>,
        formats: bool,
        attribute: Option<String>,
    ) -> PyResult<(String, String)> {
        // With a copy only one lock is held at a time, so two threads can compare both ways.
        let mut new = new.shared(py, |new| Ok(new.clone()))?;
        let mut options = diff::Options::default();
        options.tolerance = tolerance;
        options.only = only;
        options.formats = formats;
        options.attribute = attribute;
        self.alone(py, |old| {
            let diff = diff::between(Some(old), Some(&mut new), &options)?;
            Ok((json(&diff)?, diff.to_string()))
        })
    }
}
