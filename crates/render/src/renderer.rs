//! What all the sheets of one output share, and the account of what could not be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use cellwise_base::format::NumberFormat;
use cellwise_base::{Locale, Value};
use cellwise_engine::Book;
use cellwise_model::drawing::RichTexts;
use cellwise_model::style::StyleSheet;
use cellwise_model::{Error, Result, Warning, WarningKind};
use foldhash::HashMap;

use crate::font::Fonts;
use crate::image::{Image, Window};
use crate::scene::{Item, Scene, walk};
use crate::sheet::Look;
use crate::text::{PRINTER_DPI, Typesetter};
use crate::{MAX_PIXELS, raster, svg};

/// How many characters without a font are named for one sheet.
const NAMED_CHARACTERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Windows' number for the paper of sheets that name none.
    pub paper: u32,
    /// Whether rows have their numbers and columns their letters, whatever the sheet says.
    pub headings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
}

type Decoded = std::result::Result<Arc<Image>, &'static str>;

/// By the address of each file's bytes, which are kept so that no others can take it, and the part.
type Images = HashMap<(usize, Option<Window>), (Arc<[u8]>, Decoded)>;

/// Draws the sheets of one calculated workbook.
pub struct Renderer<'a> {
    pub(crate) book: &'a Book,
    pub(crate) styles: &'a StyleSheet,
    pub(crate) rich_texts: &'a RichTexts,
    pub(crate) fonts: &'a Fonts,
    pub(crate) settings: Settings,
    looks: Vec<OnceLock<Arc<Look>>>,
    images: Mutex<Images>,
    /// Pages are drawn side by side, so these are kept in order to come out the same each time.
    undrawn: Mutex<BTreeSet<(String, String)>>,
    without_font: Mutex<BTreeMap<String, BTreeSet<char>>>,
}

impl<'a> Renderer<'a> {
    pub fn new(
        book: &'a Book,
        styles: &'a StyleSheet,
        rich_texts: &'a RichTexts,
        fonts: &'a Fonts,
        settings: Settings,
    ) -> Self {
        let looks = styles.styles.iter().map(|_| OnceLock::new()).collect();
        let (images, undrawn, without_font) = Default::default();
        Self { book, styles, rich_texts, fonts, settings, looks, images, undrawn, without_font }
    }

    /// What was left out or left as a frame, in all that has been drawn.
    pub fn undrawn(&self) -> Vec<Warning> {
        let warn = |place: &String, problem| Warning::new(WarningKind::NotDrawn, place, problem);
        let mut all: Vec<_> = lock(&self.undrawn)
            .iter()
            .map(|(place, problem)| warn(place, problem.clone()))
            .collect();
        for (sheet, characters) in lock(&self.without_font).iter() {
            let named = characters
                .iter()
                .take(NAMED_CHARACTERS)
                .map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
            let more = characters.len().saturating_sub(NAMED_CHARACTERS);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let named = named.collect::<Vec<_>>().join(", ");
            all.push(warn(
                sheet,
                format!("no font has {named}{more}; install one, or give `font_dir`"),
            ));
        }
        all
    }

    pub(crate) fn note_undrawn(&self, place: String, problem: String) {
        lock(&self.undrawn).insert((place, problem));
    }

    /// Notes the characters among some items that no font has.
    pub(crate) fn check_glyphs(&self, sheet: &str, items: &[Item]) {
        walk(items, &mut |item| {
            let Item::Text(run) = item else { return };
            for glyph in run.glyphs.iter().filter(|glyph| glyph.id == 0) {
                let lacking = run
                    .text_of(glyph)
                    .chars()
                    .filter(|&character| run.face.glyph(character).is_none());
                let mut lacking = lacking.peekable();
                if lacking.peek().is_some() {
                    lock(&self.without_font).entry(sheet.into()).or_default().extend(lacking);
                }
            }
        });
    }

    pub(crate) fn file_name(&self) -> &str {
        self.book.model().settings.file_name.as_deref().unwrap_or("Book1")
    }

    pub(crate) fn locale(&self) -> Locale {
        self.book.locale()
    }

    pub(crate) fn printer(&self) -> Typesetter<'a> {
        Typesetter { fonts: self.fonts, dpi: PRINTER_DPI }
    }

    /// The look of the style of that number.
    pub(crate) fn look(&self, style: u32) -> &Arc<Look> {
        let slot = self.looks.get(style as usize).unwrap_or(&self.looks[0]);
        slot.get_or_init(|| Arc::new(Look::new(self, self.styles.get(style).clone())))
    }

    /// The format of a code, or General if Excel would refuse that.
    pub(crate) fn number_format(&self, code: &str) -> NumberFormat {
        let read = |code| NumberFormat::stored(code, self.locale());
        read(code).or_else(|| read("General")).expect("General is a format")
    }

    /// A value in a format, where no cell's width matters.
    pub(crate) fn formatted(&self, value: &Value, format: &NumberFormat) -> String {
        if value.is_blank() {
            return String::new();
        }
        let text = format.format(value, self.book.model().settings.date_system);
        text.unwrap_or_else(|_| value.to_string())
    }

    pub(crate) fn image(&self, file: &Arc<[u8]>) -> Decoded {
        self.stored_image(file, None, || Image::new(file.clone()))
    }

    pub(crate) fn cropped_image(&self, whole: &Arc<Image>, window: Window) -> Decoded {
        if window == [0, 0, whole.width, whole.height] {
            return Ok(whole.clone());
        }
        self.stored_image(&whole.bytes, Some(window), || whole.cropped(window))
    }

    fn stored_image(
        &self,
        file: &Arc<[u8]>,
        window: Option<Window>,
        make: impl FnOnce() -> std::result::Result<Image, &'static str>,
    ) -> Decoded {
        let mut images = lock(&self.images);
        let slot = images.entry((file.as_ptr().addr(), window));
        slot.or_insert_with(|| (file.clone(), make().map(Arc::new))).1.clone()
    }

    pub(crate) fn fail_if_stopped(&self) -> Result<()> {
        if self.book.should_stop() { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl PictureFormat {
    /// Refuses a picture of a size in points that would have too many pixels.
    pub(crate) fn check_size(place: &str, width: f32, height: f32, dpi: f32) -> Result<()> {
        let [across, down] = [width, height].map(|length| u64::from(raster::pixels(length, dpi)));
        if across * down > MAX_PIXELS {
            return Err(Error::Refused(format!(
                "it would take {across} by {down} pixels, past the limit of {MAX_PIXELS}; give a smaller `range` or `dpi`"
            )).at(place));
        }
        Ok(())
    }

    pub(crate) fn encode(self, scene: &Scene, dpi: f32) -> Vec<u8> {
        match self {
            Self::Png => raster::png(scene, dpi),
            Self::Svg => svg::svg(scene, dpi).into_bytes(),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
