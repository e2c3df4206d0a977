//! A sheet as it lies on a screen or on paper.

mod area_index;
mod cell_text;
mod conditional;
mod content;
mod edges;
mod extent;
mod heights;
mod icons;
mod look;
mod marks;
mod metrics;
mod pictures;
mod region;
mod table_presets;
mod tables;
mod track;

use cellwise_base::{Area, Cell, Cells, MAX_COLS, MAX_ROWS, Value};
use cellwise_model::Styles;
use cellwise_model::drawing::{Anchor, Position};

use self::area_index::AreaIndex;
use self::conditional::Rule;
pub use self::content::Content;
pub use self::heights::MAX_ROW_HEIGHT;
pub use self::look::{Look, Side};
pub use self::metrics::Metrics;
pub use self::region::{Region, Slot};
use self::tables::StyledTable;
pub use self::track::Track;
use crate::drawing::Sparkline;
use crate::scene::Link;
use crate::{Renderer, Subject};

/// The width of a hidden column that is shown all the same.
const REVEALED_DIGITS: f32 = 12.0;

pub struct Sheet<'a> {
    pub renderer: &'a Renderer<'a>,
    pub subject: &'a Subject,
    pub metrics: Metrics<'a>,
    /// As far as [`Self::measure`] has gone.
    pub rows: Track,
    pub columns: Track,
    pub merges: AreaIndex<()>,
    pub links: AreaIndex<Link>,
    pub sparklines: AreaIndex<Sparkline<'a>>,
    /// The cells under each drawing that shows on the device, with its place among the drawings.
    pub objects: AreaIndex<usize>,
    /// What was found to show, in laying it out.
    inked: Vec<Area>,
    rules: Vec<Rule<'a>>,
    /// The place of each rule among the rules.
    rule_areas: AreaIndex<usize>,
    tables: Vec<StyledTable>,
}

/// Where a drawing lies, from the sheet's first corner.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub x: f64,
    pub y: f64,
    pub width: f32,
    pub height: f32,
}

impl<'a> Sheet<'a> {
    pub fn new(renderer: &'a Renderer<'a>, subject: &'a Subject, metrics: Metrics<'a>) -> Self {
        let features = &subject.features;
        let links = features.hyperlinks.iter().filter_map(|link| {
            let fragment =
                link.location.as_ref().map(|place| format!("#{place}")).unwrap_or_default();
            Some((link.area, Link::new(&format!("{}{fragment}", link.address.as_ref()?))?))
        });
        let rule_areas = (0..)
            .zip(&features.conditional_formats)
            .flat_map(|(at, rule)| rule.areas.iter().map(move |&area| (area, at)));
        for warning in &subject.undrawn {
            renderer.note_undrawn(warning.place.clone(), warning.problem.clone());
        }
        Self {
            renderer,
            subject,
            metrics,
            rows: Track::new(),
            columns: Track::new(),
            merges: renderer
                .book
                .model()
                .sheet(subject.sheet)
                .merged
                .iter()
                .map(|&area| (area, ()))
                .collect(),
            links: links.collect(),
            sparklines: subject.drawings.sparklines.iter().flat_map(Sparkline::all).collect(),
            objects: std::iter::empty().collect(),
            inked: Vec::new(),
            rules: features.conditional_formats.iter().map(Rule::new).collect(),
            rule_areas: rule_areas.collect(),
            tables: tables::styled(renderer, subject),
        }
    }

    pub fn name(&self) -> &'a str {
        &self.renderer.book.model().sheet(self.subject.sheet).name
    }

    pub fn styles(&self) -> &'a Styles {
        &self.renderer.book.model().sheet(self.subject.sheet).styles
    }

    pub fn cells(&self) -> &'a Cells {
        self.renderer.book.cells(self.subject.sheet)
    }

    pub fn cell(&self, row: u32, col: u32) -> Cell {
        Cell::new(self.subject.sheet, row, col)
    }

    pub fn value(&self, cell: Cell) -> &'a Value {
        match &self.subject.selection {
            Some(selection) if selection.withheld.contains(cell) => &Value::Blank,
            _ => match self.cells().get(cell.row, cell.col) {
                Value::Error(_)
                    if self.subject.cell_pictures.get(&cell).is_some_and(Result::is_ok) =>
                {
                    &Value::Blank
                }
                value => value,
            },
        }
    }

    pub fn is_right_to_left(&self) -> bool {
        self.subject.features.view.right_to_left
    }

    /// Works out the sizes of the rows and columns up to a cell.
    pub fn measure(&mut self, row: u32, col: u32) {
        let selection = self.subject.selection.as_ref();
        if self.rows.len() <= row {
            let heights = self.row_heights(self.rows.len()..row.min(MAX_ROWS - 1) + 1);
            let usual = self.metrics.row_height(self.default_height());
            for height in heights {
                let is_selected =
                    selection.map(|selection| selection.rows.contains(&self.rows.len()));
                self.rows.push(size_shown(height, usual, is_selected));
            }
        }
        for col in self.columns.len()..=col.min(MAX_COLS - 1) {
            let width = self.metrics.column_width(self.styles(), col);
            let is_selected = selection.map(|selection| selection.cols.contains(&col));
            self.columns.push(size_shown(width, REVEALED_DIGITS * self.metrics.digit, is_selected));
        }
    }

    /// Measures an area, with the merged cells that reach out of it.
    pub fn measure_area(&mut self, area: Area) {
        let whole = self.merges.within(area).fold(area, |whole, (merge, ())| whole.hull(*merge));
        self.measure(whole.bottom, whole.right);
    }

    /// Measures the sheet as far as a point.
    fn measure_to(&mut self, x: f64, y: f64) {
        while self.rows.len() < MAX_ROWS && self.rows.start(MAX_ROWS) < y {
            self.measure(2 * self.rows.len() + 8, 0);
        }
        while self.columns.len() < MAX_COLS && self.columns.start(MAX_COLS) < x {
            self.measure(0, self.columns.len());
        }
    }

    /// Finds and gives the cells under each drawing.
    fn place_objects(&mut self) -> Vec<Area> {
        let mut placed = Vec::new();
        for (at, anchored) in self.subject.drawings.objects.iter().enumerate() {
            if let Anchor::Between(from, last) | Anchor::At(from @ last, ..) = anchored.anchor {
                self.measure(from.row.max(last.row), from.col.max(last.col));
            }
            let Bounds { x, y, width, height } = self.bounds(anchored.anchor);
            let is_in_hidden_cells = matches!(anchored.anchor, Anchor::Between(from, to)
                if width == 0.0 && from.col != to.col || height == 0.0 && from.row != to.row);
            if is_in_hidden_cells || self.metrics.is_printed && !anchored.prints {
                continue;
            }
            let (right, bottom) = (x + f64::from(width.max(0.02)), y + f64::from(height.max(0.02)));
            self.measure_to(right, bottom);
            let first = self.cell(self.rows.at(y), self.columns.at(x));
            let last = self.cell(self.rows.at(bottom - 0.01), self.columns.at(right - 0.01));
            placed.push((Area::from(first).hull(last.into()), at));
        }
        let all = placed.iter().map(|&(area, _)| area).collect();
        self.objects = placed.into_iter().collect();
        all
    }

    pub fn bounds(&self, anchor: Anchor) -> Bounds {
        let locate = |at: Position| {
            let x = self.columns.start(at.col) + f64::from(at.dx.min(self.columns.size(at.col)));
            let dy = at.dy * self.metrics.row_scale;
            (x, self.rows.start(at.row) + f64::from(dy.min(self.rows.size(at.row))))
        };
        match anchor {
            Anchor::Between(from, to) => {
                let ((x, y), (right, bottom)) = (locate(from), locate(to));
                Bounds {
                    x,
                    y,
                    width: (right - x).max(0.0) as f32,
                    height: (bottom - y).max(0.0) as f32,
                }
            }
            Anchor::At(from, width, height) => {
                let (x, y) = locate(from);
                Bounds { x, y, width: width.max(0.0), height: height.max(0.0) }
            }
            Anchor::Absolute(frame) => Bounds {
                x: frame.x.into(),
                y: frame.y.into(),
                width: frame.width.max(0.0),
                height: frame.height.max(0.0),
            },
        }
    }
}

/// The size of a row or column. If only some are selected, a hidden one among them gets `usual`.
fn size_shown(size: f32, usual: f32, is_selected: Option<bool>) -> f32 {
    match is_selected {
        Some(false) => 0.0,
        Some(true) if size == 0.0 => usual,
        _ => size,
    }
}
