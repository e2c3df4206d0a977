//! Writing a workbook as it looks: PDF, PNG, SVG and HTML.

use std::path::{Path, PathBuf};

use cellwise_base::SheetId;
use cellwise_engine::read::{calculate, reference};
use cellwise_model::SheetKind;
use cellwise_model::features::PageSetup;
use cellwise_model::style::StyleSheet;
use cellwise_render::{Fonts, Pages, PictureFormat, Renderer, Settings, Subject};
use foldhash::HashSet;

use super::export::{EACH_SHEET, file_name};
use crate::{Error, Result, SaveOptions, Workbook, replace_file};

/// What stands for each page's number in a path.
const EACH_PAGE: &str = "{page}";
const SCREEN_DPI: u32 = 96;
const PAGE_DPI: u32 = 150;
const DPI_RANGE: std::ops::RangeInclusive<u32> = 24..=1200;
/// The pictures are held until all are drawn, so that a failure writes none.
const MAX_PAGE_FILES: usize = 2000;

const VIEW_ROWS: usize = 100;
const VIEW_COLS: usize = 50;

/// A format that shows a workbook as Excel does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// The pages that Excel would print.
    Pdf,
    /// One sheet or range as on the screen.
    Png,
    /// The same, in shapes.
    Svg,
    /// One web page, with a tab for each sheet.
    Html,
}

impl Drawing {
    /// The format that a path's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    /// The format of an extension such as `pdf`, in either case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "pdf" => Some(Self::Pdf),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    fn picture(self) -> Option<PictureFormat> {
        match self {
            Self::Png => Some(PictureFormat::Png),
            Self::Svg => Some(PictureFormat::Svg),
            Self::Pdf | Self::Html => None,
        }
    }
}

/// # Drawing
impl Workbook {
    /// Draws the options' range, or their sheet, or every visible sheet.
    ///
    /// ```
    /// # use cellwise::{Drawing, SaveOptions, Workbook};
    /// let mut book = Workbook::new();
    /// book.set("A1", "Hello")?;
    /// assert!(book.draw(Drawing::Pdf, &SaveOptions::default())?.starts_with(b"%PDF"));
    /// # Ok::<(), cellwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if an option does not apply, a picture would have to hold several sheets,
    /// or there would be too many pages, pixels or cells. [`Error::NotComputed`] and
    /// [`Error::NotDrawn`], unless [`Self::allow_not_computed`] allows them; then a warning names
    /// each thing that is not drawn.
    pub fn draw(&mut self, format: Drawing, options: &SaveOptions) -> Result<Vec<u8>> {
        check_options(format, false, options)?;
        self.render(options, |renderer, subjects| whole(renderer, subjects, format, options))
    }

    /// A PNG or an SVG of each page that [`Drawing::Pdf`] would have. It fails as [`Self::draw`] does.
    pub fn draw_pages(&mut self, format: Drawing, options: &SaveOptions) -> Result<Vec<Vec<u8>>> {
        check_options(format, true, options)?;
        self.render(options, |renderer, subjects| paged(renderer, subjects, format, options))
    }

    /// A sheet or range as HTML with its own styles, to put in another page such as a notebook.
    /// It fails as [`Self::draw`] does.
    pub fn html_fragment(&mut self, options: &SaveOptions) -> Result<String> {
        check_options(Drawing::Html, false, options)?;
        self.render(options, |renderer, subjects| renderer.html_fragment(only(subjects)?))
    }

    /// The start of a sheet or range as such a fragment, with headings. What is not computed or not
    /// drawn is no error and gives no warning, since the view is only for the eye.
    pub fn html_view(&self, reference: &str) -> Result<String> {
        let mut copy = self.clone();
        copy.allows_not_computed = true;
        let mut options = SaveOptions { headings: true, ..SaveOptions::default() };
        let is_sheet = copy.find_sheet(reference).is_ok() && copy.table_header(reference).is_none();
        let range = if is_sheet { copy.sheet(reference)? } else { copy.range(reference)? };
        let (rows, cols) = (range.rows().min(VIEW_ROWS), range.cols().min(VIEW_COLS));
        let is_whole = (rows, cols) == (range.rows(), range.cols());
        match range.address() {
            Some(address) if !(is_sheet && is_whole) => {
                options.range = Some(address.resized(rows, cols)?.to_string())
            }
            _ => options.sheet = Some(reference.into()),
        }
        let footer = if is_whole {
            String::new()
        } else {
            format!(
                "<p>The first {rows} of {} rows, and {cols} of {} columns</p>",
                range.rows(),
                range.cols()
            )
        };
        Ok(copy.html_fragment(&options)? + &footer)
    }

    pub(crate) fn draw_to(
        &mut self,
        path: &Path,
        format: Drawing,
        options: &SaveOptions,
    ) -> Result<()> {
        let pattern = path.to_str().unwrap_or_default();
        let [by_sheet, by_page] = [EACH_SHEET, EACH_PAGE].map(|mark| pattern.contains(mark));
        if !by_sheet && !by_page {
            let bytes = self.draw(format, options)?;
            return replace_file(path, |out| Ok(out.write_all(&bytes)?));
        }
        check_options(format, by_page, options)?;
        let names: Vec<_> =
            self.book.model().sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let files = self.render(options, |renderer, subjects| {
            let mut taken = HashSet::default();
            let mut files = Vec::new();
            for some in subjects.chunks(if by_sheet { 1 } else { subjects.len() }) {
                let sheet = file_name(&names[some[0].sheet().index()], &mut taken);
                let all = if by_page {
                    paged(renderer, some, format, options)?
                } else {
                    vec![whole(renderer, some, format, options)?]
                };
                let path = |page: usize| {
                    PathBuf::from(
                        pattern.replace(EACH_PAGE, &page.to_string()).replace(EACH_SHEET, &sheet),
                    )
                };
                files.extend((1..).map(path).zip(all));
            }
            Ok(files)
        })?;
        files.iter().try_for_each(|(path, _)| self.refuse_to_overwrite_source(path))?;
        for (path, bytes) in files {
            let folder = path.parent().unwrap_or(&path);
            std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
            replace_file(&path, |out| Ok(out.write_all(&bytes)?))?;
        }
        Ok(())
    }

    /// Calculates, and runs `draw` on the sheets that the options choose, of which there are some.
    fn render<T>(
        &mut self,
        options: &SaveOptions,
        draw: impl for<'a> FnOnce(&'a Renderer<'a>, &'a [Subject]) -> Result<T>,
    ) -> Result<T> {
        let settings = Settings { paper: self.paper(options)?, headings: options.headings };
        if let Some(folder) = options.font_dir.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::Refused("`font_dir` is not a folder".into()).in_file(folder));
        }
        calculate(&mut self.book)?;
        let styles = self.package.style_sheet(self.book.model())?;
        let subjects = self.subjects(options, &styles)?;
        for subject in subjects.iter().filter(|_| !self.allows_not_computed) {
            [subject.area()]
                .iter()
                .chain(&subject.reads)
                .try_for_each(|&area| self.require_computed(area))?;
        }
        let rich_texts = self.package.rich_texts();
        let fonts = Fonts::new(&options.font_dir);
        let renderer = Renderer::new(&self.book, &styles, &rich_texts, &fonts, settings);
        let drawn = draw(&renderer, &subjects)?;
        let undrawn = renderer.undrawn();
        if let Some(first) = undrawn.first().filter(|_| !self.allows_not_computed) {
            return Err(Error::NotDrawn(first.problem.clone()).at(&first.place));
        }
        self.warnings.extend(undrawn);
        Ok(drawn)
    }

    fn paper(&self, options: &SaveOptions) -> Result<u32> {
        let usual = if self.book.locale().paper == cellwise_base::locale::Paper::Letter {
            "letter"
        } else {
            "a4"
        };
        let name = options.paper.as_deref().unwrap_or(usual);
        PageSetup::papers()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, number)| number)
            .ok_or_else(|| {
                let known: Vec<_> = PageSetup::papers().map(|(known, _)| known).collect();
                Error::Refused(format!("`paper` must be one of {}", known.join(", ")))
            })
    }

    fn subjects(&mut self, options: &SaveOptions, styles: &StyleSheet) -> Result<Vec<Subject>> {
        let sheet = options.sheet.as_deref().map(|name| self.find_sheet(name)).transpose()?;
        let range = options
            .range
            .as_deref()
            .map(|range| reference::area(&mut self.book, sheet.or(self.default_sheet), range))
            .transpose()?;
        let model = self.book.model();
        let sheets: Vec<SheetId> = match range.map(|range| range.sheet).or(sheet) {
            Some(id) if model.sheet(id).hidden => {
                return Err(Error::Refused("a hidden sheet is not drawn; unhide it first".into())
                    .at(&model.sheet(id).name));
            }
            Some(id) => vec![id],
            None => model.tabs().filter(|(_, sheet)| !sheet.hidden).map(|(id, _)| id).collect(),
        };
        if sheets.is_empty() {
            return Err(Error::Refused(
                "every sheet is hidden, so there is nothing to draw".into(),
            ));
        }
        let subject = |id: SheetId| {
            let model = self.book.model();
            let mut features = self.package.features(id, styles)?;
            if model.sheet(id).kind == SheetKind::Other {
                features.page = self.package.chart_sheet_setup(model, id)?;
            }
            let drawings = self.package.drawings(model, id, &styles.theme)?;
            let subject = Subject::new(&mut self.book, id, features, drawings);
            Ok(if let Some(range) = range { subject.within(range) } else { subject })
        };
        sheets.into_iter().map(subject).collect()
    }
}

fn whole<'a>(
    renderer: &'a Renderer<'a>,
    subjects: &'a [Subject],
    format: Drawing,
    options: &SaveOptions,
) -> Result<Vec<u8>> {
    match format.picture() {
        Some(picture) => {
            renderer.picture(only(subjects)?, picture, options.dpi.unwrap_or(SCREEN_DPI) as f32)
        }
        None if format == Drawing::Pdf => Pages::new(renderer, subjects)?.pdf(),
        None => renderer.html(subjects).map(String::into_bytes),
    }
}

fn paged<'a>(
    renderer: &'a Renderer<'a>,
    subjects: &'a [Subject],
    format: Drawing,
    options: &SaveOptions,
) -> Result<Vec<Vec<u8>>> {
    let picture = format
        .picture()
        .ok_or_else(|| Error::Refused("only png and svg give a file for each page".into()))?;
    let pages = Pages::new(renderer, subjects)?;
    if pages.count() > MAX_PAGE_FILES {
        let count = pages.count();
        return Err(Error::Refused(format!(
            "there are {count} pages, past the limit of {MAX_PAGE_FILES} pictures; give `sheet` or `range`, or write a pdf"
        )));
    }
    pages.pictures(picture, options.dpi.unwrap_or(PAGE_DPI) as f32)
}

fn only(subjects: &[Subject]) -> Result<&Subject> {
    match subjects {
        [only] => Ok(only),
        _ => Err(Error::Refused(format!(
            "the workbook has {} visible sheets; give `sheet` or `range`, or put {EACH_SHEET} in the output's name",
            subjects.len()
        ))),
    }
}

fn check_options(format: Drawing, by_page: bool, options: &SaveOptions) -> Result<()> {
    options.refuse_layout()?;
    let has_pages = by_page || format == Drawing::Pdf;
    let problem = match options.dpi {
        _ if options.values_only || options.drop_macros => {
            "`values_only` and `drop_macros` are for workbooks".into()
        }
        _ if options.formatted || options.raw => {
            "`formatted` and `raw` are for csv, tsv and json".into()
        }
        _ if options.paper.is_some() && !has_pages => {
            format!("`paper` is for a pdf, or pictures with {EACH_PAGE} in their name")
        }
        Some(_) if format.picture().is_none() => "`dpi` is for png and svg".into(),
        Some(dpi) if !DPI_RANGE.contains(&dpi) => {
            format!("`dpi` must be from {} to {}", DPI_RANGE.start(), DPI_RANGE.end())
        }
        _ => return Ok(()),
    };
    Err(Error::Refused(problem))
}
