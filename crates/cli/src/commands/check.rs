//! `cellwise check`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cellwise::Workbook;
use cellwise::check::render::{self, Checked, Colour, Excerpt, Failure};
use cellwise::check::{Baseline, Selection};
use clap::{Args, ValueEnum};
use rayon::prelude::*;

use crate::config::Config;
use crate::files::{self, find_workbooks, name_of, output_file};
use crate::fix::Fix;
use crate::notices::{say, say_error};
use crate::session::Session;
use crate::status::Status;
use crate::terminal;

#[derive(Args)]
#[command(after_help = "Examples:
  cellwise check commission.xlsx
  cellwise check . --format html -o findings.html
  cellwise check . --baseline known.json --update-baseline")]
pub struct Check {
    /// Workbooks, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Write them to a file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Apply only these rules; `default` and `all` stand for several
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    select: Vec<String>,

    /// Leave out these rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    ignore: Vec<String>,

    /// Report only the findings that this file does not list
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Accept the present findings into the baseline
    #[arg(long)]
    update_baseline: bool,

    /// Settings, in place of the nearest cellwise.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Put every visible cell in the HTML page, not only those near a finding
    #[arg(long)]
    with_values: bool,

    #[command(flatten)]
    fixing: Fix,

    #[command(flatten)]
    session: Session,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Html,
}

/// A workbook's findings, and the cells around them if a page is to be drawn.
type Outcome = (Checked, Option<Excerpt>);

impl Check {
    pub fn run(mut self) -> Result<Status> {
        self.fixing.take_output(&mut self.output, &self.paths)?;
        let config = Config::load(self.config.as_deref())?.check;
        let selection = match self.select.is_empty() {
            true => Selection::new(&config.select, &[config.ignore, self.ignore.clone()].concat())?,
            false => Selection::new(&self.select, &self.ignore)?,
        };
        let baseline = self.baseline.clone().or(config.baseline);
        if self.update_baseline && baseline.is_none() {
            bail!("--update-baseline needs --baseline, or `baseline` in cellwise.toml");
        }
        if self.with_values && self.format != Format::Html {
            bail!("--with-values is for --format html");
        }
        let load = |path: PathBuf| {
            Accepted::load(&path, self.update_baseline).with_context(|| path.display().to_string())
        };
        let accepted = baseline.map(load).transpose()?;
        let (mut outcomes, failures, status) = self.check_all(&selection, accepted.as_ref())?;
        if outcomes.is_empty() && !matches!(self.format, Format::Sarif | Format::Html) {
            return Ok(status);
        }
        if let Some(accepted) = accepted.filter(|_| self.update_baseline) {
            accepted.update(&mut outcomes)?;
        }
        let count: usize = outcomes.iter().map(|(checked, _)| checked.findings.len()).sum();
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let summary = format!(
            "{count} finding{} in {} workbook{}",
            plural(count),
            outcomes.len(),
            plural(outcomes.len())
        );
        self.write(outcomes, &failures, &selection)?;
        if self.format == Format::Text {
            say("checked", summary);
        }
        Ok(if count > 0 { status.max(Status::Negative) } else { status })
    }

    /// One bad file does not stop the rest.
    fn check_all(
        &self,
        selection: &Selection,
        accepted: Option<&Accepted>,
    ) -> Result<(Vec<Outcome>, Vec<Failure>, Status)> {
        let found = find_workbooks(&self.paths)?;
        if let Some(output) = output_file(&self.output)
            && found.iter().flatten().any(|path| files::is_same(output, path))
        {
            bail!("the findings would overwrite a workbook; give -o another name");
        }
        let check = |path: cellwise::Result<PathBuf>| {
            let file = path.as_deref().ok().map(name_of);
            (
                file,
                path.map_err(Into::into)
                    .and_then(|path| self.check_one(&path, selection, accepted)),
            )
        };
        let results: Vec<_> = found.into_par_iter().map(check).collect();
        let mut failures = Vec::new();
        let mut outcomes = Vec::new();
        let mut worst = Status::Done;
        for (file, result) in results {
            worst = worst.max(match result {
                Ok((outcome, status)) => {
                    outcomes.push(outcome);
                    status
                }
                Err(error) => {
                    failures.push(Failure { file, message: format!("{error:#}") });
                    say_error(&error)
                }
            });
        }
        Ok((outcomes, failures, worst))
    }

    fn check_one(
        &self,
        path: &Path,
        selection: &Selection,
        accepted: Option<&Accepted>,
    ) -> Result<(Outcome, Status)> {
        let mut book = self.session.open_one_of_many(path)?;
        let file = name_of(path);
        let check = |book: &mut Workbook| {
            let mut findings = book.check_with(selection)?;
            if let Some(accepted) = accepted.filter(|_| !self.update_baseline) {
                accepted.baseline.remove_accepted(&accepted.name_of(&file), &mut findings);
            }
            Ok(findings)
        };
        self.fixing.apply(&mut book, path, check)?;
        let mut findings = check(&mut book)?;
        findings.retain(|finding| !self.fixing.has_settled(finding.rule));
        let assertions = self.session.check_assertions(&mut book).with_context(|| file.clone())?;
        // What is not computed is a finding here, not a status.
        let status = if assertions == Status::Negative { assertions } else { Status::Done };
        let shown = if self.update_baseline { &[] } else { &findings[..] };
        let excerpt = (self.format == Format::Html).then(|| book.excerpt(shown, self.with_values));
        let excerpt = excerpt.transpose().with_context(|| file.clone())?;
        // The process is about to end, which frees a large workbook sooner.
        if matches!(&self.paths[..], [only] if only == path) {
            std::mem::forget(book);
        }
        Ok(((Checked { file, findings }, excerpt), status))
    }

    fn write(
        &self,
        outcomes: Vec<Outcome>,
        failures: &[Failure],
        selection: &Selection,
    ) -> Result<()> {
        let (files, excerpts): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        let output = output_file(&self.output);
        let wants_colour = output.is_none() && terminal::has_colour();
        let text = match self.format {
            Format::Text => {
                render::text(&files, if wants_colour { Colour::Ansi } else { Colour::Plain })
            }
            Format::Json => render::json(&files),
            Format::Sarif => render::sarif_with_failures(&files, failures),
            Format::Html => {
                let files: Vec<_> = files.into_iter().zip(excerpts.into_iter().flatten()).collect();
                render::html(&files, failures, selection)
            }
        };
        match output {
            Some(path) => replace(path, &text),
            None => terminal::print_text(text),
        }
    }
}

/// A baseline, and its file.
struct Accepted {
    baseline: Baseline,
    path: PathBuf,
    folder: PathBuf,
}

impl Accepted {
    fn load(path: &Path, may_be_absent: bool) -> Result<Self> {
        let baseline = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && may_be_absent => {
                Baseline::default()
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("there is no such baseline; --update-baseline makes it")
            }
            text => serde_json::from_str(text?.trim_start_matches('\u{feff}'))
                .context("this is not a baseline")?,
        };
        let folder = std::path::absolute(path)?.with_file_name("").canonicalize()?;
        Ok(Self { baseline, path: path.into(), folder })
    }

    /// Files are named from the baseline's folder, so that it serves wherever the command runs.
    fn name_of(&self, file: &str) -> String {
        let name =
            fs::canonicalize(file).ok().and_then(|file| pathdiff::diff_paths(file, &self.folder));
        let name = name.unwrap_or_else(|| file.into());
        name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Moves all the findings into the baseline.
    fn update(mut self, outcomes: &mut [Outcome]) -> Result<()> {
        for (Checked { file, findings }, _) in outcomes {
            self.baseline.accept(&self.name_of(file), &std::mem::take(findings));
        }
        replace(&self.path, &(serde_json::to_string_pretty(&self.baseline)? + "\n"))
    }
}

fn replace(path: &Path, text: &str) -> Result<()> {
    Ok(cellwise_files::replace_file(path, |out| Ok(out.write_all(text.as_bytes())?))?)
}
