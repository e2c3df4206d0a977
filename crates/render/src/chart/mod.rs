//! Charts: from a chart whose cells have been read, and a rectangle, to items.
//!
//! The title and the legend take their room first, then the axes theirs, and the plot gets the rest.

mod axis;
mod axis_titles;
mod bars;
mod cartesian;
mod data;
mod data_table;
mod labels;
mod legend;
mod lines;
mod palette;
mod pie;
mod radar;
mod ruler;
mod scale;
mod trend;

use cellwise_base::Value;
use cellwise_model::drawing::{Chart, Layout, PlotKind, TextBody, TextStyle, Title};

use self::data::Group;
pub use self::trend::mean_and_deviation;
use crate::Renderer;
use crate::drawing::draw_styled;
use crate::font::Font;
use crate::geometry::{Path, Point, Rect, point};
use crate::scene::Item;
use crate::text::{Block, StyledText, Typesetter};

/// Between the chart's edge and its plot.
const MARGIN: f32 = 11.0;
const TEXT_SIZE: f32 = 10.0;

/// What every part of one chart is drawn with.
struct Canvas<'a> {
    renderer: &'a Renderer<'a>,
    setter: Typesetter<'a>,
    chart: &'a Chart,
    frame: Rect,
    /// That of text which gives none.
    text: TextStyle,
    /// One more than the highest index of a series.
    series_count: usize,
}

pub fn draw(renderer: &Renderer, chart: &Chart, frame: Rect) -> Vec<Item> {
    let automatic = TextStyle {
        size: Some(TEXT_SIZE),
        color: Some(palette::text_color(chart)),
        ..TextStyle::default()
    };
    let all = chart.plots.iter().flat_map(|plot| &plot.series);
    let series_count = all.map(|series| series.index + 1).max().unwrap_or(1);
    let canvas = Canvas {
        renderer,
        setter: renderer.printer(),
        chart,
        frame,
        text: chart.text.or(&automatic),
        series_count,
    };
    let groups: Vec<_> = chart
        .plots
        .iter()
        .filter(|plot| !plot.series.is_empty())
        .map(|plot| Group::new(&canvas, plot))
        .collect();
    let mut items = Vec::new();
    let outline =
        if chart.has_round_corners { Path::rounded(frame, 10.0) } else { Path::rect(frame) };
    draw_styled(outline, &chart.style.or(&canvas.frame_style()), &mut items);

    let mut room = frame.inset(MARGIN, MARGIN);
    let mut above = Vec::new();
    if let Some(title) = &chart.title {
        canvas.draw_title(title, &groups, &mut room, &mut above);
    }
    if let Some(legend) = &chart.legend {
        legend::draw(&canvas, legend, &groups, &mut room, &mut above);
    }
    let (round, flat): (Vec<_>, Vec<_>) = groups
        .iter()
        .partition(|it| matches!(it.plot.kind, PlotKind::Pie(_) | PlotKind::Radar { .. }));
    let (pies, radars): (Vec<_>, Vec<_>) =
        round.into_iter().partition(|it| matches!(it.plot.kind, PlotKind::Pie(_)));
    let placed = canvas.placed(chart.plot_layout, room);
    if !flat.is_empty() {
        cartesian::draw(&canvas, &flat, room, &mut items);
    }
    if !radars.is_empty() {
        radar::draw(&canvas, &radars, placed, &mut items);
    }
    // A second group lies over the first, as the needle of a gauge does.
    pies.iter().for_each(|group| pie::draw(&canvas, group, placed, &mut items));
    items.append(&mut above);
    items
}

impl Canvas<'_> {
    fn font(&self, style: &TextStyle) -> Font {
        self.renderer.drawing_font(&style.or(&self.text))
    }

    fn line_height(&self, font: &Font) -> f32 {
        let (ascent, descent) = self.setter.extent(font);
        ascent + descent
    }

    fn wrapped(&self, text: &str, font: &Font, room: f32) -> Block {
        self.setter.block(&StyledText::new(text, font.clone()), room)
    }

    /// Text with fonts of its own.
    fn rich(&self, body: &TextBody, inherited: &TextStyle, room: f32) -> Block {
        let inherited = inherited.or(&self.text);
        let lines = body
            .paragraphs
            .iter()
            .flat_map(|it| self.setter.block(&self.renderer.paragraph(it, &inherited), room).lines);
        Block { lines: lines.collect() }
    }

    fn format(&self, number: f64, code: Option<&str>) -> String {
        self.renderer.formatted(
            &Value::from(number),
            &self.renderer.number_format(code.unwrap_or("General")),
        )
    }

    /// A box where it was dragged, or else where it would be.
    fn placed(&self, layout: Layout, automatic: Rect) -> Rect {
        let (width, height) = (self.frame.width(), self.frame.height());
        let from = if layout.is_absolute { self.frame } else { automatic };
        Rect::sized(
            layout.x.map_or(automatic.left, |x| from.left + x * width),
            layout.y.map_or(automatic.top, |y| from.top + y * height),
            layout.width.map_or(automatic.width(), |share| share * width),
            layout.height.map_or(automatic.height(), |share| share * height),
        )
    }

    /// The lines of a title, which is bold unless it says otherwise.
    fn title_block(&self, title: &Title, size: f32, automatic: &str, room: f32) -> Block {
        let inherited = TextStyle {
            size: Some(size),
            bold: self.chart.text.bold.or(Some(true)),
            ..TextStyle::default()
        };
        match title.source.values.first() {
            None if title.text.has_text() => self.rich(&title.text, &inherited, room),
            own => {
                let text = own.map_or_else(|| automatic.into(), Value::to_string);
                self.wrapped(&text, &self.font(&title.text.style.or(&inherited)), room)
            }
        }
    }

    fn place_title(
        &self,
        title: &Title,
        block: Block,
        center: Point,
        degrees: f32,
        out: &mut Vec<Item>,
    ) {
        let (width, height) = block.turned_size(degrees);
        let layout = Layout { width: None, height: None, ..title.layout };
        let rect = self.placed(layout, Rect::around(center, width + 6.0, height + 3.0));
        draw_styled(Path::rect(rect), &title.style, out);
        block.draw_turned(rect.center(), degrees, 0.5, out);
    }

    fn draw_title(&self, title: &Title, groups: &[Group], room: &mut Rect, out: &mut Vec<Item>) {
        let mut all = groups.iter().flat_map(|group| &group.series);
        let automatic = match (all.next(), all.next()) {
            (Some(only), None) if !only.series.name.values.is_empty() => &only.name,
            _ => "Chart Title",
        };
        let size = self.chart.text.size.map_or(18.0, |size| 1.2 * size);
        let block = self.title_block(title, size, automatic, 0.85 * self.frame.width());
        let height = block.height();
        self.place_title(
            title,
            block,
            point(self.frame.center().x, self.frame.top + 8.0 + height / 2.0),
            0.0,
            out,
        );
        if !title.overlays {
            room.top += height + 8.0;
        }
    }
}
