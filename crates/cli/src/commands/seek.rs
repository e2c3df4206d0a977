//! `cellwise seek`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cellwise::{Error, Output, SeekOptions, Workbook};
use clap::Args;

use crate::files::name_of;
use crate::notices::{say, say_each, say_report};
use crate::session::{Session, assignment};
use crate::status::Status;
use crate::terminal::{self, Format};

#[derive(Args)]
#[command(after_help = "Examples:
  cellwise seek loan.xlsx --target Payment=1200 --change Principal
  cellwise seek loan.xlsx --target 'Loan!B4=1100' --change Rate --min 0 --max 20%")]
pub struct Seek {
    /// The workbook
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The result, and the number that it should be
    #[arg(long, value_name = "REF=NUMBER", value_parser = assignment)]
    target: (String, String),

    /// The input to vary
    #[arg(long, value_name = "REF")]
    change: String,

    /// The least input to try
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    min: Option<String>,

    /// The greatest input to try
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    max: Option<String>,

    /// How far the target may be from the number, if it moves in steps
    #[arg(long, value_name = "NUMBER")]
    tolerance: Option<String>,

    /// Search even if an input cannot change the target
    #[arg(long)]
    force: bool,

    /// Write the workbook with the solution in it
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Text is the input alone; JSON has the result too
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    session: Session,
}

impl Seek {
    pub fn run(self) -> Result<Status> {
        let mut book = self.session.open(&self.input)?;
        let target = &*self.target.0;
        let goal = number(&book, &self.target.1)?;
        let bound =
            |text: &Option<String>| text.as_ref().map(|text| number(&book, text)).transpose();
        let mut options = SeekOptions::default();
        options.min = bound(&self.min)?;
        options.max = bound(&self.max)?;
        options.tolerance = bound(&self.tolerance)?;
        options.force = self.force;
        let name = || name_of(&self.input);
        self.session
            .require_live_inputs(&mut book, &[&self.change], &[target], self.force)
            .with_context(name)?;
        let solution = match book.seek(target, goal, &self.change, &options) {
            Err(Error::NoSolution(reason)) => {
                say("no solution", reason);
                return Ok(Status::Negative);
            }
            other => other.with_context(name)?,
        };
        say_each("warning", &solution.warnings);
        book.set(&self.change, solution.value)?;
        let mut status = self.session.check_assertions(&mut book)?;
        if let Some(cause) = &solution.not_computed {
            say("not computed", format_args!("{target}: {cause}"));
            status = status.max(Status::NotComputed);
        }
        if let Some(output) = self.output.filter(|_| status != Status::Negative) {
            status = status.max(say_report("", &book.calculate()?));
            book.save(output)?;
        }
        match self.format {
            Format::Json => terminal::print_json(&solution)?,
            Format::Text => {
                terminal::print_text(format_args!("{}\n", Output::Value(solution.value.into())))?
            }
        }
        Ok(status)
    }
}

fn number(book: &Workbook, text: &str) -> Result<f64> {
    book.read_number(text).with_context(|| format!("\"{text}\" is not a number"))
}
