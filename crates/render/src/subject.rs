//! A sheet with all that the engine must work out before it can be drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use cellwise_base::{Area, Cell, CellSet, SheetId, Value};
use cellwise_engine::Book;
use cellwise_model::drawing::{CellPicture, Chart, Drawings, Object, ObjectKind, Source};
use cellwise_model::features::{Features, PageSetup};
use cellwise_model::{Formula, FormulaKind, Pivot, Warning, WarningKind};
use foldhash::HashMap;

/// One sheet, or some of its cells, to be drawn.
pub struct Subject {
    pub(crate) sheet: SheetId,
    pub(crate) features: Features,
    pub(crate) drawings: Drawings,
    /// Those of the drawings' that still stand.
    pub(crate) cell_pictures: HashMap<Cell, CellPicture>,
    /// The cells that were asked for, if not all were.
    pub(crate) range: Option<Area>,
    pub(crate) selection: Option<Selection>,
    pub(crate) print_areas: Vec<Area>,
    pub(crate) print_titles: Vec<Area>,
    /// The cells that its charts, sparklines and text boxes show.
    pub reads: Vec<Area>,
    /// The rules that cannot be calculated, which are left out.
    pub(crate) undrawn: Vec<Warning>,
}

/// Some rows and columns of a sheet, which show even if they are hidden.
pub(crate) struct Selection {
    pub rows: BTreeSet<u32>,
    pub cols: BTreeSet<u32>,
    /// Cells that show as empty.
    pub withheld: CellSet,
}

impl Subject {
    /// Gives charts the values that their cells have now. The book is calculated.
    pub fn new(
        book: &mut Book,
        sheet: SheetId,
        mut features: Features,
        mut drawings: Drawings,
    ) -> Self {
        let mut reader = Reader { book, at: Cell::new(sheet, 0, 0), reads: Vec::new() };
        for anchored in &mut drawings.objects {
            reader.refresh_object(&mut anchored.object);
        }
        for group in &mut drawings.sparklines {
            for (_, source) in &mut group.cells {
                reader.refresh(source, group.shows_hidden);
            }
        }
        let print_areas = reader.named(PageSetup::AREA);
        let print_titles = reader.named(PageSetup::TITLES);
        let reads = reader.reads;
        let mut undrawn = Vec::new();
        features.conditional_formats.retain(|rule| {
            let origin = rule.origin();
            let cause = rule
                .formula()
                .and_then(|text| book.evaluate(&formula(&text, origin), origin).cause);
            let place = format!("{}!{}", book.model().sheet(sheet).name, rule.areas[0]);
            undrawn.extend(cause.iter().map(|cause| {
                Warning::new(
                    WarningKind::NotDrawn,
                    &place,
                    format!("a conditional format is not drawn: {cause}"),
                )
            }));
            cause.is_none()
        });
        let is_edited = book.snapshot().history.is_edited;
        let cell_pictures = std::mem::take(&mut drawings.cell_pictures)
            .into_iter()
            .filter(|&(cell, _)| {
                !book.edited().contains(cell)
                    && matches!(book.snapshot().value(cell), Value::Error(_))
            })
            .map(|(cell, picture)| match book.formula(cell) {
                Some(_) if is_edited => (cell, Err("its formula may now give another picture")),
                _ => (cell, picture),
            });
        Self {
            cell_pictures: cell_pictures.collect(),
            drawings,
            print_areas,
            print_titles,
            reads,
            undrawn,
            ..Self::to_measure(sheet, features)
        }
    }

    /// A sheet whose cells are only to be measured.
    pub fn to_measure(sheet: SheetId, features: Features) -> Self {
        Self {
            sheet,
            features,
            drawings: Drawings::default(),
            cell_pictures: HashMap::default(),
            range: None,
            selection: None,
            print_areas: Vec::new(),
            print_titles: Vec::new(),
            reads: Vec::new(),
            undrawn: Vec::new(),
        }
    }

    /// Only some of its cells. Whole rows and columns end where the sheet's contents do.
    pub fn within(self, range: Area) -> Self {
        Self { range: Some(range), print_areas: vec![range], ..self }
    }

    /// Only these rows and columns, hidden or not, and with the `withheld` cells left empty.
    pub fn selecting(self, rows: BTreeSet<u32>, cols: BTreeSet<u32>, withheld: CellSet) -> Self {
        let corner =
            |row: Option<&u32>, col: Option<&u32>| Some(Cell::new(self.sheet, *row?, *col?));
        let corners = corner(rows.first(), cols.first()).zip(corner(rows.last(), cols.last()));
        let range = corners.map(|(first, last)| Area::from(first).hull(last.into()));
        Self { range, selection: Some(Selection { rows, cols, withheld }), ..self }
    }

    pub fn sheet(&self) -> SheetId {
        self.sheet
    }

    /// All the cells that may show.
    pub fn area(&self) -> Area {
        self.range.unwrap_or(Area::whole_sheet(self.sheet))
    }
}

/// A formula that is in no cell, and so takes whole arrays.
pub(crate) fn formula(text: &str, origin: Cell) -> Arc<Formula> {
    Formula::new(text, origin, FormulaKind::Dynamic { rows: 1, cols: 1 })
}

struct Reader<'a> {
    book: &'a mut Book,
    at: Cell,
    reads: Vec<Area>,
}

impl Reader<'_> {
    /// The cells of this sheet that one of its own names stands for.
    fn named(&mut self, name: &str) -> Vec<Area> {
        let names = &self.book.model().names;
        let own = names
            .iter()
            .find(|it| it.scope == Some(self.at.sheet) && it.name.eq_ignore_ascii_case(name));
        let Some(text) = own.map(|name| format!("({})", name.formula)) else { return Vec::new() };
        let mut areas = self.book.resolve(&text, self.at);
        areas.retain(|area| area.sheet == self.at.sheet);
        areas
    }

    fn refresh_object(&mut self, object: &mut Object) {
        match &mut object.kind {
            ObjectKind::Chart(chart) if chart.pivot.is_some() => self.refresh_pivot_chart(chart),
            ObjectKind::Chart(chart) => {
                let shows_hidden = chart.shows_hidden;
                for series in chart.plots.iter_mut().flat_map(|plot| &mut plot.series) {
                    self.refresh_categories(&mut series.categories, shows_hidden);
                    for source in series.numbers_mut() {
                        self.refresh(source, shows_hidden);
                    }
                }
                for source in chart.texts_mut() {
                    self.refresh_text(source);
                }
                chart.shapes.iter_mut().for_each(|(_, shape)| self.refresh_object(shape));
            }
            ObjectKind::Shape(shape) => {
                let mut source = Source { formula: shape.text_link.clone(), ..Source::default() };
                self.refresh_text(&mut source);
                if let Some(text) = source.values.first() {
                    shape.text.set_text(text.to_string());
                }
            }
            ObjectKind::Group(members) => {
                members.iter_mut().for_each(|(_, member)| self.refresh_object(member))
            }
            ObjectKind::Picture(_) | ObjectKind::Other(_) => {}
        }
    }

    /// Its references take in totals, and do not follow a refresh, so it goes by its table.
    fn refresh_pivot_chart(&mut self, chart: &mut Chart) {
        let model = self.book.model();
        let Some((sheet, name)) = &chart.pivot else { return };
        let is_own = |pivot: &&Pivot| {
            pivot.name == *name && model.find_sheet(sheet).is_none_or(|id| id == pivot.area.sheet)
        };
        let Some(pivot) = model.pivots.iter().find(is_own) else { return };
        self.reads.push(pivot.area);
        if pivot.refreshed.is_some()
            || chart
                .plots
                .iter()
                .flat_map(|plot| &plot.series)
                .all(|series| series.values.values.is_empty())
        {
            crate::pivot::plot(self.book, pivot, chart);
        }
    }

    /// The cells of a source. It keeps its saved values if they are not in this workbook.
    fn areas(&mut self, source: &Source) -> Option<Vec<Area>> {
        // `[0]!Sales` is a name of this workbook.
        let text = source.formula.as_ref()?.replace("[0]!", "");
        let areas = Some(text).filter(|text| !text.starts_with('[') && !text.starts_with("'["))?;
        let areas = self.book.resolve(&areas, self.at);
        let used = |area: &Area| {
            let cells = self.book.cells(area.sheet);
            let end = cells
                .columns()
                .iter()
                .skip(area.left as usize)
                .take(area.cols())
                .map(|it| it.end())
                .max();
            // Trailing blanks keep their places on an axis, but not the million of a whole column.
            let bottom = area.bottom.min(end.unwrap_or(0).max(area.top + 10_000));
            Area {
                bottom,
                right: area.right.min(area.left.max(cells.columns().len() as u32) + 256),
                ..*area
            }
        };
        let areas: Vec<_> = areas.iter().map(used).collect();
        self.reads.extend(&areas);
        (!areas.is_empty()).then_some(areas)
    }

    fn cells(&self, area: Area, shows_hidden: bool) -> impl Iterator<Item = Cell> {
        let styles = &self.book.model().sheet(area.sheet).styles;
        area.cells().filter(move |cell| {
            shows_hidden || !(styles.row(cell.row).hidden || styles.column(cell.col).hidden)
        })
    }

    fn value(&self, cell: Cell) -> Value {
        self.book.cells(cell.sheet).get(cell.row, cell.col).clone()
    }

    fn fill(&self, source: &mut Source, areas: &[Area], shows_hidden: bool) {
        let cells = || {
            areas
                .iter()
                .flat_map(|&area| self.cells(area, shows_hidden))
                .take(cellwise_base::MAX_ROWS as usize)
        };
        source.values = cells().map(|cell| self.value(cell)).collect();
        let first = cells().find(|&cell| self.value(cell).as_number().is_some());
        source.format = first.map(|cell| self.book.model().number_format(cell).into());
    }

    fn refresh(&mut self, source: &mut Source, shows_hidden: bool) {
        if let Some(areas) = self.areas(source) {
            self.fill(source, &areas, shows_hidden);
        }
    }

    /// A block of cells has a level of categories in each column, or in each row if it is wide.
    fn refresh_categories(&mut self, source: &mut Source, shows_hidden: bool) {
        let Some(areas) = self.areas(source) else { return };
        let mut levels: Vec<Area> = match areas[..] {
            [area] if area.rows().min(area.cols()) == 1 => Vec::new(),
            [area] if area.rows() >= area.cols() => {
                (area.left..=area.right).map(|left| Area { left, right: left, ..area }).collect()
            }
            [area] => {
                (area.top..=area.bottom).map(|top| Area { top, bottom: top, ..area }).collect()
            }
            _ => Vec::new(),
        };
        self.fill(source, levels.pop().as_ref().map_or(&areas, std::slice::from_ref), shows_hidden);
        let labels = |&level: &Area| {
            self.cells(level, shows_hidden).map(|cell| self.book.shown(cell).into()).collect()
        };
        source.groups = levels.iter().rev().take(8).map(labels).collect();
    }

    /// Gives a name, title or label the text that its cells show.
    fn refresh_text(&mut self, source: &mut Source) {
        let Some(areas) = self.areas(source) else { return };
        let cells = areas.iter().flat_map(|area| area.cells()).take(64);
        let words: Vec<_> =
            cells.map(|cell| self.book.shown(cell)).filter(|text| !text.is_empty()).collect();
        source.values = vec![words.join(" ").into()];
    }
}
