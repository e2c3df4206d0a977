//! Writing values as CSV, TSV or JSON.

use std::io::Write;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::Serializer;

use crate::{Error, Range, Result, SaveOptions, Workbook, csv, replace_file};

/// What stands for each sheet's name in a path.
pub(super) const EACH_SHEET: &str = "{sheet}";

/// A format that holds values and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// One sheet or range, with commas or the locale's separator.
    Csv,
    /// One sheet or range, with tabs.
    Tsv,
    /// An array of rows for a range, or an object with such an array for each sheet.
    Json,
}

impl Export {
    /// The format that a path's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    /// The format of an extension such as `csv`, in either case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "json" => Some(Self::Json),
            _ => None,
        }
    }
}

/// # Exporting
impl Workbook {
    /// Writes the values of the options' range, or of their sheet, or of every sheet.
    ///
    /// ```
    /// # use cellwise::{Export, Input, SaveOptions, Workbook};
    /// let mut book = Workbook::new();
    /// book.set("A1:B1", Input::formula("=COLUMN()/4"))?;
    ///
    /// let mut csv = Vec::new();
    /// book.export(&mut csv, Export::Csv, &SaveOptions::default())?;
    /// assert_eq!(csv, b"0.25,0.5\n");
    /// # Ok::<(), cellwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if CSV or TSV would have to hold several sheets, or a range has more than
    /// 200 million cells. [`Error::NotComputed`] unless that is allowed, and [`Error::Io`].
    pub fn export(
        &mut self,
        mut out: impl Write,
        format: Export,
        options: &SaveOptions,
    ) -> Result<()> {
        options.refuse_drawing()?;
        let sheets = self.chosen_sheets(options)?;
        let layout = &self.layout(format, options)?;
        match (&options.range, &sheets[..], format) {
            (Some(reference), ..) => {
                write_range(out, self.range(reference)?, format, layout, options)
            }
            (None, _, Export::Json) => {
                out.write_all(b"{")?;
                for (position, sheet) in sheets.iter().enumerate() {
                    let comma = if position > 0 { "," } else { "" };
                    write!(out, "{comma}{}:", serde_json::json!(sheet))?;
                    write_json(&mut out, &prepared(self.sheet(sheet)?, options)?, options)?;
                }
                Ok(out.write_all(b"}\n")?)
            }
            (None, [sheet], _) => write_range(out, self.sheet(sheet)?, format, layout, options),
            (None, ..) => Err(Error::Refused(format!(
                "the workbook has {} sheets; give `sheet` or `range`, or put {EACH_SHEET} in the output's name",
                sheets.len()
            ))),
        }
    }

    pub(crate) fn export_to(
        &mut self,
        path: &Path,
        format: Export,
        options: &SaveOptions,
    ) -> Result<()> {
        let Some(pattern) = path.to_str().filter(|path| path.contains(EACH_SHEET)) else {
            return replace_file(path, |out| self.export(out, format, options));
        };
        options.refuse_drawing()?;
        if options.range.is_some() {
            return Err(Error::Refused(format!(
                "`range` gives one file, so its name has no {EACH_SHEET}"
            )));
        }
        let sheets = self.chosen_sheets(options)?;
        let layout = &self.layout(format, options)?;
        // No file is written unless every one can be.
        for sheet in &sheets {
            prepared(self.sheet(sheet)?, options)?;
        }
        for (sheet, path) in sheets.iter().zip(self.provide_paths(pattern, &sheets)?) {
            replace_file(&path, |out| {
                write_range(out, self.sheet(sheet)?, format, layout, options)
            })?;
        }
        Ok(())
    }

    /// A locale that is only inferred changes nothing here, so that programs can rely on the layout.
    fn layout(&self, format: Export, options: &SaveOptions) -> Result<csv::Layout> {
        if format == Export::Json {
            options.refuse_layout()?;
        } else if options.formatted && (options.decimal.is_some() || options.dates.is_some()) {
            let problem = "`formatted` follows `locale`, and takes neither `decimal` nor `dates`";
            return Err(Error::Refused(problem.into()));
        }
        let mut layout = csv::Layout::default();
        layout.delimiter = options.delimiter;
        layout.decimal = options.decimal;
        layout.dates = options.dates;
        layout.locale = self.given_locale().unwrap_or_default();
        Ok(layout)
    }

    /// The path that a pattern gives each of some sheets. Their folders are made if need be.
    pub(super) fn provide_paths(&self, pattern: &str, sheets: &[String]) -> Result<Vec<PathBuf>> {
        let mut taken = HashSet::default();
        let path_of =
            |sheet: &String| pattern.replace(EACH_SHEET, &file_name(sheet, &mut taken)).into();
        let paths: Vec<PathBuf> = sheets.iter().map(path_of).collect();
        paths.iter().try_for_each(|path| self.refuse_to_overwrite_source(path))?;
        for folder in paths.iter().filter_map(|path| path.parent()) {
            std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        }
        Ok(paths)
    }

    pub(super) fn chosen_sheets(&self, options: &SaveOptions) -> Result<Vec<String>> {
        Ok(match &options.sheet {
            Some(name) => vec![self.book.model().sheet(self.find_sheet(name)?).name.clone()],
            None => self.sheets().into_iter().map(str::to_owned).collect(),
        })
    }
}

fn prepared<'a>(range: Range<'a>, options: &SaveOptions) -> Result<Range<'a>> {
    let range = range.within_limit()?;
    Ok(if options.raw { range.raw() } else { range })
}

fn write_range(
    mut out: impl Write,
    range: Range,
    format: Export,
    layout: &csv::Layout,
    options: &SaveOptions,
) -> Result<()> {
    let range = prepared(range, options)?;
    let delimiter = match format {
        Export::Csv => layout.separator(),
        Export::Tsv => b'\t',
        Export::Json => {
            return write_json(&mut out, &range, options).and_then(|()| Ok(writeln!(out)?));
        }
    };
    Ok(csv::Writer::new(out, delimiter)
        .with_layout(layout)
        .guarded(!options.unguarded)
        .range(&range, options.formatted)?)
}

fn write_json(out: impl Write, range: &Range, options: &SaveOptions) -> Result<()> {
    let shown = |row| (0..range.cols()).map(|col| range.text(row, col)).collect::<Vec<_>>();
    let written = match options.formatted {
        true => serde_json::Serializer::new(out).collect_seq((0..range.rows()).map(shown)),
        false => serde_json::to_writer(out, &range.as_rows()),
    };
    Ok(written.map_err(std::io::Error::from)?)
}

/// A name for a sheet's file that stays in its folder, on any system, and that no other sheet has.
pub(super) fn file_name(sheet: &str, taken: &mut HashSet<String>) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let mut name = sheet.replace(is_unsafe, "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    if is_port || ["", "CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) {
        name.insert(0, '_');
    }
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = std::iter::once(name.clone()).chain(numbered);
    candidates.find(|candidate| taken.insert(candidate.to_lowercase())).unwrap_or_default()
}
