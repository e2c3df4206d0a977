//! Saving a workbook. Only values and edits change; all else comes through byte for byte.

use std::io::Write;
use std::path::{Path, PathBuf};

use cellwise_engine::read::calculate;
use cellwise_xlsx::FileType;
use serde::Deserialize;

use crate::{Error, Export, Result, Workbook, csv, replace_file};

/// What to save, and how. By default nothing is left out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SaveOptions {
    /// Replace every formula with its value.
    pub values_only: bool,
    /// Leave out the macros, as an `.xlsx` file must.
    pub drop_macros: bool,
    /// Only this sheet. A workbook of it has nothing of the others inside, and a formula that read
    /// them keeps its value.
    pub sheet: Option<String>,
    /// In an [`Export`] or a drawing, only the cells of this reference.
    pub range: Option<String>,
    /// In an [`Export`], values as their number formats show them.
    pub formatted: bool,
    /// In an [`Export`], dates as serial numbers.
    pub raw: bool,
    /// In CSV or TSV, no `'` before text that looks like a formula.
    #[serde(rename = "no_guard")]
    pub unguarded: bool,
    /// In CSV or TSV, what stands between fields. These three override the locale that was set.
    #[serde(deserialize_with = "csv::deserialize_delimiter")]
    pub delimiter: Option<u8>,
    /// In CSV or TSV, what stands before the decimals of a number.
    pub decimal: Option<csv::DecimalMark>,
    /// In CSV or TSV, the order of a date.
    pub dates: Option<csv::DateOrder>,
    /// In a PNG or SVG, the pixels to an inch: by default 96, and 150 for pages.
    pub dpi: Option<u32>,
    /// The paper of sheets that name none, such as `a4` or `letter`. By default it is the locale's.
    pub paper: Option<String>,
    /// In a drawing, row numbers and column letters.
    pub headings: bool,
    /// In a drawing, folders of fonts that come before all others.
    pub font_dir: Vec<PathBuf>,
}

impl SaveOptions {
    fn of_package(&self, file_type: Option<FileType>) -> cellwise_xlsx::Options {
        let Self { values_only, drop_macros, .. } = *self;
        cellwise_xlsx::Options { values_only, drop_macros, file_type }
    }

    /// Fails if they describe delimited text, which is not what is being written.
    pub(crate) fn refuse_layout(&self) -> Result<()> {
        match self.delimiter.is_some() || self.decimal.is_some() || self.dates.is_some() {
            true => {
                Err(Error::Refused("`delimiter`, `decimal` and `dates` are for csv and tsv".into()))
            }
            false => Ok(()),
        }
    }

    /// Fails if they describe a drawing, which is not what is being written.
    pub(crate) fn refuse_drawing(&self) -> Result<()> {
        if self.dpi.is_some() || self.paper.is_some() || self.headings || !self.font_dir.is_empty()
        {
            let problem =
                "`dpi`, `paper`, `headings` and `font_dir` are for pdf, png, svg and html";
            return Err(Error::Refused(problem.into()));
        }
        Ok(())
    }
}

/// # Saving
impl Workbook {
    /// Calculates what is stale, and replaces the file atomically.
    ///
    /// # Errors
    ///
    /// [`Error::NotComputed`] unless that is allowed. [`Error::Refused`] if the extension is unknown,
    /// macros would be lost, or the file is one that was imported. [`Error::Io`]. Each may be within
    /// an [`Error::InFile`], and the old file is left whole.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, &SaveOptions::default())
    }

    /// Saves in the format of the path's extension: xlsx, xlsm, xltx, xltm, csv, tsv, json, pdf,
    /// png, svg or html. `{sheet}` in the path gives a file for each sheet; for png and
    /// svg, `{page}` gives one for each printed page.
    pub fn save_with(&mut self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        let path = path.as_ref();
        self.refuse_to_overwrite_source(path)?;
        if let Some(format) = Export::of_path(path) {
            return self.export_to(path, format, options);
        }
        #[cfg(feature = "render")]
        if let Some(format) = crate::Drawing::of_path(path) {
            return self.draw_to(path, format, options);
        }
        if options.sheet.is_some() || path.to_string_lossy().contains(super::export::EACH_SHEET) {
            return self.save_sheets(path, options);
        }
        self.save_workbook(path, options)
    }

    pub(super) fn save_workbook(&mut self, path: &Path, options: &SaveOptions) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let file_type = self.file_type(&extension, options).map_err(|error| error.in_file(path))?;
        self.prepare_to_save(options)?;
        replace_file(path, |out| self.write_package(out, &options.of_package(Some(file_type))))
    }

    /// Saves over the file that it was read from, as the kind of file that it is whatever its name.
    pub fn save_in_place(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.refuse_to_overwrite_source(path.as_ref())?;
        replace_file(path.as_ref(), |out| self.write(out, &SaveOptions::default()))
    }

    /// The bytes that [`Self::save`] would write.
    pub fn to_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, &SaveOptions::default())?;
        Ok(bytes)
    }

    /// Writes the workbook to a stream: as an xlsm if it came from one, and otherwise as an xlsx.
    pub fn write(&mut self, mut out: impl Write, options: &SaveOptions) -> Result<()> {
        if options.sheet.is_some() {
            let out: &mut dyn Write = &mut out;
            return self.with_one_sheet(options, |alone, options| alone.write(out, options));
        }
        self.prepare_to_save(options)?;
        self.write_package(&mut out, &options.of_package(None))
    }

    /// Writes to a stream what [`Self::save_with`] would write to a file with that extension.
    pub fn write_as(
        &mut self,
        mut out: impl Write,
        extension: &str,
        options: &SaveOptions,
    ) -> Result<()> {
        if let Some(format) = Export::of_extension(extension) {
            return self.export(out, format, options);
        }
        #[cfg(feature = "render")]
        if let Some(format) = crate::Drawing::of_extension(extension) {
            return Ok(out.write_all(&self.draw(format, options)?)?);
        }
        if options.sheet.is_some() {
            let out: &mut dyn Write = &mut out;
            return self.with_one_sheet(options, |alone, it| alone.write_as(out, extension, it));
        }
        let file_type = self.file_type(extension, options)?;
        self.prepare_to_save(options)?;
        self.write_package(&mut out, &options.of_package(Some(file_type)))
    }

    /// The kind of workbook that an extension names, if that can hold this one.
    fn file_type(&self, extension: &str, options: &SaveOptions) -> Result<FileType> {
        let extension = extension.to_lowercase();
        let Some(kind) = FileType::of_extension(&extension) else {
            let known = ".xlsx, .xlsm, .xltx, .xltm, .csv, .tsv, .json, .pdf, .png, .svg or .html";
            return Err(Error::Refused(format!("the name must end in {known}")));
        };
        if !kind.allows_macros() && !options.drop_macros && self.package.has_macros() {
            let advice = "save it as xlsm, or give `drop_macros`";
            let problem = format!("an {extension} cannot hold the workbook's macros; {advice}");
            return Err(Error::Refused(problem));
        }
        Ok(kind)
    }

    /// Refuses to write over an imported file, which may hold what the workbook does not.
    pub(crate) fn refuse_to_overwrite_source(&self, path: &Path) -> Result<()> {
        match &self.origin {
            Some(origin) if origin.path.is_some() && origin.path == path.canonicalize().ok() => {
                let kind = origin.kind.name();
                let problem = format!(
                    "it was read as {kind}, and only an xlsx or xlsm is overwritten; write to a new file"
                );
                Err(Error::Refused(problem).in_file(path))
            }
            _ => Ok(()),
        }
    }

    fn prepare_to_save(&mut self, options: &SaveOptions) -> Result<()> {
        options.refuse_layout()?;
        options.refuse_drawing()?;
        if options.range.is_some() || options.formatted {
            return Err(Error::Refused("`range` and `formatted` are for csv, tsv and json".into()));
        }
        calculate(&mut self.book)?;
        self.book.repair_formulas();
        self.editor().repair_names()?;
        let sheets =
            self.book.model().whole_sheets().into_iter().filter(|_| !self.allows_not_computed);
        sheets.into_iter().try_for_each(|sheet| self.require_computed(sheet))
    }
}
