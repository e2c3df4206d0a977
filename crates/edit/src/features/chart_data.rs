//! From a chart's `data` and `series` to the cells of each series.

use cellwise_base::{Area, SheetId, Value};
use cellwise_engine::read::reference;
use cellwise_model::features::{ChartKind, SeriesDesign, SeriesName};
use cellwise_model::{Output, Result};

use super::absolute;
use crate::Editor;
use crate::arguments::{Chart, Series};
use crate::format::words::{color, invalid, refuse_any};

const MAX_SERIES: usize = 255;

impl Editor<'_> {
    /// References that name no sheet are on the chart's.
    pub(super) fn series(&mut self, chart: &Chart, sheet: SheetId) -> Result<Vec<SeriesDesign>> {
        let kind = chart.kind.unwrap_or_default();
        let given = chart.series.as_deref().unwrap_or_default();
        let categories = self.line("categories", &chart.categories, sheet)?;
        let mut all = match &chart.data {
            Some(data) => self.series_in(
                data,
                sheet,
                kind,
                chart.by_rows == Some(true),
                categories.is_none(),
            )?,
            None => vec![SeriesDesign::default(); given.len()],
        };
        refuse_any(
            &[("by_rows", chart.by_rows.is_some() && chart.data.is_none())],
            "it needs data",
        )?;
        refuse_any(&[("series", given.len() > all.len())], "there are more than data has")?;
        refuse_any(&[("series", all.len() > MAX_SERIES)], "a chart has at most 255")?;
        let plain = Series::new();
        for (design, own) in all.iter_mut().zip(given.iter().chain(std::iter::repeat(&plain))) {
            refuse_any(
                &[("name_from", own.name.is_some() && own.name_from.is_some())],
                "give it or name",
            )?;
            let name_from = self.line("name_from", &own.name_from, sheet)?;
            let categories = self.line("categories", &own.categories, sheet)?.or(categories);
            let values = self.line("values", &own.values, sheet)?;
            let model = self.book.model();
            let name = own.name.clone().map(SeriesName::Text);
            let name = name.or(name_from.map(|it| SeriesName::Reference(absolute(model, it))));
            *design = SeriesDesign {
                kind: own.kind.unwrap_or(kind),
                name: name.or(design.name.take()),
                values: values.map(|it| absolute(model, it)).or(design.values.take()),
                categories: categories.map(|it| self.categories(it)).or(design.categories.take()),
                color: own.color.as_ref().map(|it| color("color", it)).transpose()?,
                labels: own.labels.or(chart.labels).unwrap_or(false),
                secondary: own.secondary.unwrap_or(false),
            };
        }
        Ok(all)
    }

    /// As Excel does, it takes a first row or column for labels if that does not look like data.
    fn series_in(
        &mut self,
        data: &str,
        sheet: SheetId,
        kind: ChartKind,
        by_rows: bool,
        wants_categories: bool,
    ) -> Result<Vec<SeriesDesign>> {
        let mut area = self.plotted("data", data, sheet)?;
        if let Some(table) = self
            .book
            .model()
            .tables
            .iter()
            .find(|it| cellwise_base::compare::same_text(&it.name, data))
        {
            area.top = table.area.top;
        }
        let (lines, points) =
            if by_rows { (area.rows(), area.cols()) } else { (area.cols(), area.rows()) };
        refuse_any(&[("data", lines > MAX_SERIES + 1)], "a chart has at most 255 series")?;
        let cells = |line: usize, points: std::ops::Range<usize>| {
            let line = line as u32;
            let first = points.start as u32;
            let last = points.end as u32 - 1;
            match by_rows {
                true => Area {
                    top: area.top + line,
                    bottom: area.top + line,
                    left: area.left + first,
                    right: area.left + last,
                    ..area
                },
                false => Area {
                    left: area.left + line,
                    right: area.left + line,
                    top: area.top + first,
                    bottom: area.top + last,
                    ..area
                },
            }
        };
        let has_empty_corner =
            lines > 1 && points > 1 && self.book.snapshot().value(area.corner()).is_blank();
        // Years or other numbers may name the series under a heading such as "Item".
        let has_names = points > 1
            && (has_empty_corner
                || self.has_labels(cells(lines - 1, 0..1))
                || self.has_labels(cells(0, 0..1))
                    && self.are_years((1..lines).map(|line| cells(line, 0..1))));
        let body = usize::from(has_names)..points;
        let first = cells(0, body.clone());
        let has_categories = wants_categories
            && lines > 1
            && (has_empty_corner
                || kind.is_scatter()
                || self.has_labels(first)
                || self.are_years(first.cells().map(Area::from)));
        let model = self.book.model();
        let series = (usize::from(has_categories)..lines).map(|line| SeriesDesign {
            name: has_names.then(|| SeriesName::Reference(absolute(model, cells(line, 0..1)))),
            values: Some(absolute(model, cells(line, body.clone()))),
            categories: has_categories.then(|| self.categories(first)),
            ..SeriesDesign::default()
        });
        Ok(series.collect())
    }

    /// Whether the first thing in some cells is a text or a date.
    fn has_labels(&self, area: Area) -> bool {
        let mut filled = self.book.cells(area.sheet).filled(area);
        filled.next().is_some_and(|(row, col, value)| {
            let cell = cellwise_base::Cell::new(area.sheet, row, col);
            let range = cellwise_engine::read::Range::of_cells(self.book, cell.into());
            matches!(value, Value::Text(_)) || matches!(range.output(0, 0), Output::Moment(_))
        })
    }

    /// Whether some cells hold two or more years in a row.
    fn are_years(&self, cells: impl Iterator<Item = Area>) -> bool {
        let year = |cell: Area| {
            self.book
                .snapshot()
                .value(cell.corner())
                .as_number()
                .filter(|it| (1900.0..2200.0).contains(it))
        };
        let years: Option<Vec<_>> = cells.map(year).collect();
        years
            .is_some_and(|years| years.len() > 1 && years.windows(2).all(|it| it[1] - it[0] == 1.0))
    }

    fn categories(&self, area: Area) -> (String, bool) {
        let mut values = self.book.cells(area.sheet).filled(area).peekable();
        let is_numeric =
            values.peek().is_some() && values.all(|(.., it)| !matches!(it, Value::Text(_)));
        (absolute(self.book.model(), area), is_numeric)
    }

    fn line(
        &mut self,
        key: &str,
        reference: &Option<String>,
        sheet: SheetId,
    ) -> Result<Option<Area>> {
        let Some(reference) = reference else { return Ok(None) };
        let area = self.plotted(key, reference, sheet)?;
        refuse_any(&[(key, area.rows() > 1 && area.cols() > 1)], "it must be one row or column")?;
        Ok(Some(area))
    }

    /// The calculated cells of a reference. Whole rows and columns end with their data.
    fn plotted(&mut self, key: &str, text: &str, sheet: SheetId) -> Result<Area> {
        let area = reference::area(self.book, Some(sheet), text.trim_start_matches('='));
        let area = area.map_err(|error| invalid(key, error))?;
        let is_own = self.book.model().tabs().any(|(id, _)| id == area.sheet);
        refuse_any(&[(key, !is_own)], "it is not in this workbook")?;
        self.book.settle(&[area]);
        cellwise_engine::read::fail_if_stopped(self.book)?;
        match crate::lines::whole_lines(area) {
            Some(_) => self
                .book
                .used(area.sheet)
                .and_then(|it| it.intersect(area))
                .ok_or_else(|| invalid(key, "it is empty")),
            None => Ok(area),
        }
    }
}
