//! `cellwise calc` with `--in-place` or `{name}`: many files side by side, each on its own.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use cellwise::{Export, Report, Warning};
use rayon::prelude::*;

use super::{Calc, Format, calculate, targets};
use crate::files::find_workbooks;
use crate::notices::{say, say_each, say_error, say_report};
use crate::progress::Progress;
use crate::status::Status;
use crate::terminal;

/// What there is to say of one file. It is said all at once, clear of the progress bar.
struct Outcome {
    name: String,
    report: Report,
    warnings: Vec<Warning>,
    assertions: Status,
    /// How many saved values kept the file from being replaced.
    would_lose: u64,
    import_note: Option<String>,
}

impl Calc {
    pub(super) fn run_many(&self) -> Result<Status> {
        ensure!(
            self.inputs.iter().all(|input| input != "-"),
            "standard input has no name and cannot be replaced; give -o - or a file's name"
        );
        let mut found = find_workbooks(&self.inputs)?;
        found.retain(|path| path.as_ref().map_or(true, |path| self.takes(path)));
        let files: Vec<_> = found.iter().flatten().map(PathBuf::as_path).collect();
        let targets =
            self.output.as_ref().map(|pattern| targets::of(&files, &self.inputs, pattern));
        let targets = targets.transpose()?.unwrap_or_default();
        let total = found.len() as u64;
        let progress = Mutex::new((0, Progress::start()));
        let run_one = |path: cellwise::Result<PathBuf>| {
            let outcome =
                path.map_err(Into::into).and_then(|path| self.write_one(&path, targets.get(&path)));
            let (done, bar) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            bar.show(*done, || total);
            let told = || outcome.and_then(|outcome| self.say_outcome(&outcome));
            bar.suspend(|| told().unwrap_or_else(|error| say_error(&error)))
        };
        Ok(found.into_par_iter().map(run_one).max().unwrap_or_default())
    }

    /// Whether a file is one to work on. All that were named are, but not all in a folder.
    fn takes(&self, path: &Path) -> bool {
        if self.inputs.iter().any(|input| input == path) {
            return true;
        }
        if let Some(pattern) = &self.output {
            return !targets::is_output(path, &self.inputs, pattern);
        }
        let is = |kind: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
        let kind = ["xls", "xlsb", "ods"].into_iter().find(is);
        say_each(
            "note",
            kind.map(|kind| {
                format!("{} is left as it was: no {kind} is overwritten", path.display())
            }),
        );
        kind.is_none()
    }

    /// Without a target, it replaces the file.
    fn write_one(&self, path: &Path, target: Option<&PathBuf>) -> Result<Outcome> {
        let mut book = self.session.open_one_of_many(path)?;
        self.choose_password(&mut book)?;
        let report = calculate(&mut book, path)?;
        let name = path.display().to_string();
        let mut warnings = self.session.dead_inputs(&mut book, &[], &[])?;
        let assertions = self.session.check_assertions(&mut book).with_context(|| name.clone())?;
        let lost = report.not_computed.iter().map(|cells| cells.lost).sum();
        let would_lose = if self.force || target.is_some() { 0 } else { lost };
        match target {
            _ if would_lose > 0 || assertions == Status::Negative => {}
            None => book.save_in_place(path)?,
            Some(target) => {
                let is_fixed = |folder: &&Path| {
                    !["{sheet}", "{page}"]
                        .iter()
                        .any(|field| folder.to_string_lossy().contains(field))
                };
                let mut folders = target.ancestors().skip(1);
                if let Some(folder) = folders.find(is_fixed) {
                    std::fs::create_dir_all(folder)
                        .with_context(|| folder.display().to_string())?;
                }
                let options = self.options_for(target, &book)?;
                book.save_with(target, &options)?;
                warnings.extend(book.take_warnings());
            }
        }
        warnings.extend(book.take_warnings());
        let import_note = book.import_note().filter(|_| {
            target.is_some_and(|target| {
                Export::of_path(target).is_none() && cellwise::Drawing::of_path(target).is_none()
            })
        });
        Ok(Outcome { name, report, warnings, assertions, would_lose, import_note })
    }

    fn say_outcome(&self, outcome: &Outcome) -> Result<Status> {
        let Outcome { name, report, warnings, assertions, would_lose, import_note } = outcome;
        say_each("note", import_note.iter().map(|note| format!("{name}: {note}")));
        let drawn = super::drawing::say_undrawn(&format!("{name}: "), warnings);
        let status = say_report(&format!("{name}: "), report).max(*assertions).max(drawn);
        if *would_lose > 0 {
            bail!(
                "{name} is left as it was: {would_lose} saved values would become errors; --force allows that"
            );
        } else if status == Status::Negative {
            say(
                "note",
                format_args!(
                    "{name} is {}",
                    if self.in_place { "left as it was" } else { "not converted" }
                ),
            );
        }
        if self.format == Some(Format::Json) {
            terminal::print_json(&serde_json::json!({ "file": name, "report": report }))?;
        }
        Ok(status)
    }
}
