//! The widths and heights that Excel's AutoFit would give, on a screen of 96 dpi.

use cellwise_base::format::Category;
use cellwise_base::{Area, Value};
use cellwise_model::style::{HorizontalAlignment, Rotation};
use foldhash::HashSet;
use rayon::prelude::*;

use crate::sheet::{Content, Look, MAX_ROW_HEIGHT, Metrics, Sheet};
use crate::{Renderer, Subject};

const DPI: f32 = 96.0;
/// In digits.
const MAX_WIDTH: f32 = 255.0;
/// Excel leaves a little room in proportion to the text.
const SLACK: f32 = 1.02;
/// The room that a filter's button takes.
const BUTTON: f32 = 12.0;
/// The rows of a column that one core measures at a time.
const CHUNK: u32 = 16_384;

impl Renderer<'_> {
    /// The width, as a file stores it, that fits each column of an area that has values there.
    pub fn fitted_widths(&self, subject: &Subject, area: Area) -> Vec<(u32, f64)> {
        let sheet = Sheet::new(self, subject, Metrics::on_screen(self, DPI));
        let Some(area) = sheet.cells().used(area.sheet).and_then(|used| used.intersect(area))
        else {
            return Vec::new();
        };
        let fit = |col| {
            let chunks: Vec<_> = (area.top..=area.bottom).step_by(CHUNK as usize).collect();
            let chunk = |top: u32| Area {
                top,
                bottom: area.bottom.min(top + CHUNK - 1),
                left: col,
                right: col,
                ..area
            };
            let width =
                chunks.into_par_iter().map(|top| sheet.widest(chunk(top))).reduce(|| 0.0, f32::max);
            let digits = (width / sheet.metrics.digit).min(MAX_WIDTH);
            (width > 0.0).then(|| (col, (f64::from(digits) * 256.0 + 0.01).trunc() / 256.0))
        };
        (area.left..=area.right).into_par_iter().filter_map(fit).collect()
    }

    /// The height that fits each row of an area, where that is not the sheet's default.
    pub fn fitted_heights(&self, subject: &Subject, area: Area) -> Vec<(u32, f64)> {
        let sheet = Sheet::new(self, subject, Metrics::on_screen(self, DPI));
        let end = sheet.cells().used(area.sheet).map_or(0, |used| used.bottom.min(area.bottom) + 1);
        let mut heights = vec![
            sheet.metrics.line_height(&sheet.metrics.font);
            end.saturating_sub(area.top) as usize
        ];
        sheet.fit_rows(area.top, &mut heights, true);
        let default = sheet.default_height();
        let is_own = |&(_, height): &(u32, f32)| (height - default).abs() > 1.0;
        let in_quarters = |(row, height): (u32, f32)| {
            (row, (f64::from(height.min(MAX_ROW_HEIGHT)) * 4.0).round() / 4.0)
        };
        (area.top..).zip(heights).filter(is_own).map(in_quarters).collect()
    }
}

impl Sheet<'_> {
    /// The width that some cells of one column need.
    fn widest(&self, area: Area) -> f32 {
        let features = &self.subject.features;
        let col = area.left;
        let filters =
            features.filter.iter().chain(features.tables.iter().flat_map(|table| &table.filter));
        let filters = filters.filter(|it| {
            (it.area.left..=it.area.right).contains(&col) && !it.hidden_buttons.contains(&col)
        });
        let buttons: Vec<_> = filters.map(|filter| filter.area.top).collect();
        let tables = self
            .renderer
            .book
            .model()
            .tables
            .iter()
            .filter(|it| it.has_header && it.area.intersect(area).is_some());
        let headings: Vec<_> = tables.map(|table| table.area.top).collect();
        let spanning = self
            .merges
            .within(area)
            .filter(|(merge, ())| merge.cols() > 1)
            .map(|(merge, ())| merge.top);
        let hidden =
            self.styles().rows.within(area.top, area.bottom).filter(|run| run.value.hidden);
        let ignored: HashSet<_> =
            spanning.chain(hidden.flat_map(|run| run.first..=run.last)).collect();
        let current = self.metrics.column_width(self.styles(), col);
        let mut widest = 0.0f32;
        for (cells, look) in self.looks(area) {
            let mut extremes = has_fixed_digits(look, &self.metrics).then(Extremes::default);
            let mut seen = HashSet::default();
            for (row, _, value) in
                self.cells().filled(cells).filter(|(row, ..)| !ignored.contains(row))
            {
                match (value, &mut extremes) {
                    _ if buttons.contains(&row) || headings.contains(&row) => {
                        let heading = headings.contains(&row).then(|| self.heading_look(look));
                        let own =
                            self.needed_width(value, heading.as_ref().unwrap_or(look), current);
                        widest =
                            widest.max(own + if buttons.contains(&row) { BUTTON } else { 0.0 });
                    }
                    (Value::Number(number), Some(extremes)) => extremes.add(*number),
                    (Value::Text(text), _)
                        if self.renderer.rich_texts.get(text).is_none()
                            && !seen.insert(text.as_str()) => {}
                    _ => widest = widest.max(self.needed_width(value, look, current)),
                }
            }
            for number in extremes.into_iter().flat_map(|it| it.0).flatten() {
                widest = widest.max(self.needed_width(&Value::Number(number), look, current));
            }
        }
        widest
    }

    /// Nearly every table style has bold headings.
    fn heading_look(&self, look: &Look) -> Look {
        let mut style = look.style.clone();
        style.font.bold = true;
        Look::new(self.renderer, style)
    }

    fn needed_width(&self, value: &Value, look: &Look, current: f32) -> f32 {
        let metrics = &self.metrics;
        let alignment = look.style.alignment;
        let Some(content) = Content::new(self.renderer, metrics, value, look) else { return 0.0 };
        if content.text.text.is_empty() || alignment.horizontal == HorizontalAlignment::CenterAcross
        {
            return 0.0;
        }
        let text = &content.text;
        let width = match alignment.rotation {
            // Wrapped text keeps its lines, but no word is cut.
            Rotation::Degrees(0) if look.wraps() && value.as_text().is_some() => {
                let word = text
                    .text
                    .split_whitespace()
                    .map(|word| metrics.setter.width(word, &look.font))
                    .fold(0.0, f32::max);
                let lines = metrics.setter.wrap(text, word.max(metrics.room(current, &look.font)));
                lines
                    .into_iter()
                    .map(|line| metrics.setter.width_of(text, line))
                    .fold(0.0, f32::max)
            }
            Rotation::Degrees(0) => content.width(metrics),
            Rotation::Degrees(degrees) => {
                self.turned_block(text, look, f32::INFINITY).turned_size(degrees.into()).0
            }
            Rotation::Stacked => self.turned_block(text, look, 0.0).width(),
        };
        let filler = content
            .fill
            .map_or(0.0, |(_, filler)| metrics.setter.width(&filler.to_string(), &look.font));
        let margins = 2.0 * metrics.padding(&look.font) + 2.0 * metrics.pixel;
        metrics.setter.snap(SLACK * width + filler + look.indent(metrics) + margins)
    }
}

/// Whether, of two numbers of one sign, the larger never shows narrower.
fn has_fixed_digits(look: &Look, metrics: &Metrics) -> bool {
    let width = |digit: char| metrics.setter.width(digit.encode_utf8(&mut [0; 4]), &look.font);
    if ('1'..='9').any(|digit| width(digit) != width('0')) {
        return false;
    }
    let code = &look.style.number;
    let varies =
        |section: &str| section.split_once('.').is_some_and(|(_, decimals)| decimals.contains('#'));
    look.format.category() == Category::Number
        && !code.contains(['<', '>', '=', '/', 'E', 'e'])
        && !code.split(';').any(varies)
}

/// The numbers that are furthest from 0 among those below it, those that are it, and those above.
#[derive(Default)]
struct Extremes([Option<f64>; 3]);

impl Extremes {
    fn add(&mut self, number: f64) {
        let known = &mut self.0[usize::from(number >= 0.0) + usize::from(number > 0.0)];
        if known.is_none_or(|known| number.abs() > known.abs()) {
            *known = Some(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use cellwise_base::SheetId;
    use cellwise_engine::Book;
    use cellwise_model::Document;
    use cellwise_model::style::StyleSheet;
    use proptest::prelude::*;

    use super::*;
    use crate::{Fonts, Settings};

    const CODES: [&str; 8] = [
        "General",
        "#,##0.00",
        "0.0%",
        "0.##",
        "#,##0_);(#,##0);\"nothing\"",
        "0.0E+00",
        "# ?/?",
        "d mmmm",
    ];

    proptest! {
        #[test]
        fn a_column_is_as_wide_as_its_widest_cell(
            numbers in prop::collection::vec((-999..999, -4..4), 1..12),
            code in prop::sample::select(&CODES[..]),
            family in prop::sample::select(&["Calibri", "Arial", "Cambria", "Times New Roman"][..]),
        ) {
            let values: Vec<_> = numbers.iter().map(|&(digits, power)| Value::from(f64::from(digits) * 10f64.powi(power))).collect();
            let mut document = Document::blank();
            (0..).zip(&values).for_each(|(row, value)| document.values[0].set(row, 0, value.clone()));
            let mut styles = StyleSheet::default();
            styles.styles[0].number = code.into();
            styles.styles[0].font.name = family.into();
            let book = Book::from(document);
            let rich_texts = Default::default();
            let fonts = Fonts::embedded();
            let renderer = Renderer::new(&book, &styles, &rich_texts, &fonts, Settings::default());
            let subject = Subject::to_measure(SheetId(0), Default::default());
            let sheet = Sheet::new(&renderer, &subject, Metrics::on_screen(&renderer, DPI));
            let each = values.iter().map(|value| sheet.needed_width(value, renderer.look(0), 48.0));
            prop_assert_eq!(sheet.widest(Area::parse(SheetId(0), "A1:A20").unwrap()), each.fold(0.0, f32::max));
        }
    }
}
