//! The reports, as the command's JSON gives them.

use cellwise::check::Selection;
use cellwise::{diff, explain};
use wasm_bindgen::prelude::*;

use crate::failure::{Result, refused};
use crate::{Book, json};

#[wasm_bindgen]
impl Book {
    pub fn info(&mut self) -> Result<String> {
        json(&self.workbook.info()?)
    }

    pub fn check(&mut self, select: Vec<String>, ignore: Vec<String>) -> Result<String> {
        json(&self.workbook.check_with(&Selection::new(&select, &ignore).map_err(refused)?)?)
    }

    pub fn fix(&mut self, select: Vec<String>, ignore: Vec<String>) -> Result<usize> {
        let findings =
            self.workbook.check_with(&Selection::new(&select, &ignore).map_err(refused)?)?;
        Ok(self.workbook.fix(&findings)?)
    }

    pub fn explain(
        &mut self,
        reference: &str,
        depth: Option<usize>,
        inputs: bool,
        dependents: bool,
    ) -> Result<String> {
        let mut options = explain::Options::default();
        (options.depth, options.inputs, options.dependents) = (depth, inputs, dependents);
        json(&self.workbook.explain_with(reference, &options)?)
    }

    pub fn diff(
        &mut self,
        mut new: Book,
        tolerance: Option<f64>,
        only: Vec<String>,
        formats: bool,
        attribute: Option<String>,
    ) -> Result<String> {
        let mut options = diff::Options::default();
        options.tolerance = tolerance.unwrap_or(options.tolerance);
        options.only = only;
        options.formats = formats;
        options.attribute = attribute;
        json(&diff::between(Some(&mut self.workbook), Some(&mut new.workbook), &options)?)
    }
}
