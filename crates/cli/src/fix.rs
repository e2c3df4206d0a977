//! `cellwise check --fix`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cellwise::Workbook;
use cellwise::check::Finding;
use clap::Args;

use crate::files::{name_of, output_file};
use crate::notices::{say, say_report};

#[derive(Args)]
pub struct Fix {
    /// Make the suggestions that are certain, and save the workbook with -o or --in-place
    #[arg(long)]
    fix: bool,

    /// Replace the workbooks that are fixed
    #[arg(long, requires = "fix", conflicts_with = "output")]
    in_place: bool,

    #[arg(skip)]
    destination: Option<PathBuf>,
}

/// The rules whose findings are put right by saving.
const FIXED_BY_SAVING: [&str; 2] = ["missing-prefix", "stale-value"];

impl Fix {
    /// With `--fix`, `-o` names the workbook and not the findings.
    pub fn take_output(&mut self, output: &mut Option<PathBuf>, paths: &[PathBuf]) -> Result<()> {
        if !self.fix || self.in_place {
            return Ok(());
        }
        if output_file(output).is_none() {
            bail!("--fix needs -o with a file, or --in-place");
        }
        if !matches!(paths, [path] if !path.is_dir()) {
            bail!("--fix with -o takes one workbook; --in-place takes many");
        }
        self.destination = output.take();
        Ok(())
    }

    /// Fixes and saves a workbook. A file with nothing to fix is not replaced.
    pub fn apply(
        &self,
        book: &mut Workbook,
        path: &Path,
        check: impl Fn(&mut Workbook) -> Result<Vec<Finding>>,
    ) -> Result<()> {
        if !self.fix {
            return Ok(());
        }
        let name = name_of(path);
        let findings = check(book)?;
        let by_saving = findings.iter().filter(|found| FIXED_BY_SAVING.contains(&found.rule));
        let fixed = by_saving.count() + book.fix(&findings).with_context(|| name.clone())?;
        let report = book.calculate()?;
        match &self.destination {
            Some(destination) => book.save(destination)?,
            None if fixed == 0 => return Ok(()),
            None if report.not_computed.iter().any(|cells| cells.lost > 0) => {
                bail!("{name} is left as it was, since saved values would become errors; use -o")
            }
            None => book.save_in_place(path)?,
        }
        say_report(&format!("{name}: "), &report);
        say("fixed", format_args!("{name}: {fixed} of {}", findings.len()));
        Ok(())
    }

    /// Whether the findings of a rule are gone from the file that was saved.
    pub fn has_settled(&self, rule: &str) -> bool {
        self.fix && FIXED_BY_SAVING.contains(&rule)
    }
}
