//! Adding a pivot table.

use cellwise_base::compare::same_text;
use cellwise_base::{Area, Cause, Cell};
use cellwise_engine::read::reference;
use cellwise_model::pivot::{Aggregate, Form};
use cellwise_model::{Error, Model, Result, hint};
use cellwise_xlsx::{PivotDesign, PivotSource};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Editor;
use crate::editor::refusal;

/// A pivot table to add. Fields are named by the headings of the source.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewPivot {
    /// Its top-left cell. Its filters stand above that.
    #[serde(rename = "ref")]
    pub reference: String,
    /// A table, a name or a range, with a row of headings.
    pub source: String,
    /// The fields down the side, from the outermost.
    #[serde(default)]
    pub rows: Vec<String>,
    /// The fields across the top, from the outermost.
    #[serde(default)]
    pub columns: Vec<String>,
    /// The fields to filter by, which at first let all through.
    #[serde(default)]
    pub filters: Vec<String>,
    /// The fields to sum up, each with how.
    #[serde(default)]
    pub values: IndexMap<String, Aggregates>,
    /// How nested rows are laid out.
    #[serde(default)]
    pub layout: Form,
    /// By default the first of `PivotTable1`, `PivotTable2` and so on that is free.
    pub name: Option<String>,
}

/// One way to sum up a field, or several.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[serde(
    expecting = "a function must be sum, count, average, max, min, product, count_numbers, stdev, stdevp, var or varp, or a list of those"
)]
pub enum Aggregates {
    /// It gives one data field.
    One(Aggregate),
    /// Each gives one.
    Several(Vec<Aggregate>),
}

impl NewPivot {
    /// A table with no fields yet.
    pub fn new(reference: &str, source: &str) -> Self {
        Self { reference: reference.into(), source: source.into(), ..Self::default() }
    }

    /// Adds a field inside those of the rows.
    pub fn row(mut self, field: &str) -> Self {
        self.rows.push(field.into());
        self
    }

    /// Adds a field inside those of the columns.
    pub fn column(mut self, field: &str) -> Self {
        self.columns.push(field.into());
        self
    }

    /// Adds a data field.
    pub fn value(mut self, field: &str, aggregate: Aggregate) -> Self {
        let earlier = self.values.get(field).map_or(&[][..], Aggregates::as_slice);
        let all = Aggregates::Several([earlier, &[aggregate]].concat());
        self.values.insert(field.into(), all);
        self
    }
}

impl Aggregates {
    fn as_slice(&self) -> &[Aggregate] {
        match self {
            Self::One(aggregate) => std::slice::from_ref(aggregate),
            Self::Several(aggregates) => aggregates,
        }
    }
}

impl Editor<'_> {
    pub(crate) fn add_pivot(&mut self, new: &NewPivot) -> Result<()> {
        let corner = self.writable(&new.reference)?.corner();
        let job = format!("no pivot table can be added at {}", self.place(corner));
        let added = self.atomically(|editor| {
            let design = editor.design(new, corner)?;
            editor.check_first_cells(corner, design.filters.len() as u32)?;
            let pivot = editor.package.add_pivot(editor.book.model(), &design)?;
            editor.book.add_pivot(pivot);
            editor.book.settle(&[corner.into()]);
            match editor
                .book
                .mark(corner.into())
                .filter(|mark| !mark.inherited)
                .map(|it| &*it.cause)
            {
                Some(Cause::BrokenPivot(_, reason)) => Err(Error::Refused(reason.clone())),
                #[cfg(feature = "render")]
                _ => editor.fit_last_pivot(),
                #[cfg(not(feature = "render"))]
                _ => Ok(()),
            }
        });
        added.map_err(|error| refusal(error, job))
    }

    /// Fits the columns of the newest table, unless any has been given a width.
    #[cfg(feature = "render")]
    fn fit_last_pivot(&mut self) -> Result<()> {
        let model = self.book.model();
        let Some(Area { sheet, left, right, .. }) = model.pivots.last().map(|it| it.extent())
        else {
            return Ok(());
        };
        if (left..=right).any(|col| model.sheet(sheet).styles.column(col).size.is_some()) {
            return Ok(());
        }
        self.autofit(&self.place(Area { left, right, ..Area::whole_sheet(sheet) }))
    }

    fn design(&mut self, new: &NewPivot, corner: Cell) -> Result<PivotDesign> {
        let (source, fields) = self.source_fields(&new.source)?;
        let find = |name: &String| {
            let headings = || fields.iter().map(|(heading, _)| heading.as_str());
            let found = headings().position(|heading| same_text(heading.trim(), name.trim()));
            found.ok_or_else(|| {
                Error::reference(&new.source, hint::missing("column", name, headings()))
            })
        };
        let find_all = |names: &[String]| names.iter().map(find).collect::<Result<Vec<_>>>();
        let [rows, columns, filters] =
            [&new.rows, &new.columns, &new.filters].map(|it| find_all(it));
        let rows = rows?;
        let columns = columns?;
        let filters = filters?;
        let placed = [&rows[..], &columns, &filters].concat();
        if let Some(twice) = (0..placed.len()).find(|&at| placed[..at].contains(&placed[at])) {
            let name = &fields[placed[twice]].0;
            return Err(Error::Refused(format!(
                "\"{name}\" is given twice in `rows`, `columns` and `filters`"
            )));
        }
        let mut values: Vec<(usize, Aggregate, String)> = Vec::new();
        for (name, aggregates) in &new.values {
            let field = find(name)?;
            for &aggregate in aggregates.as_slice() {
                let taken =
                    fields.iter().map(|field| &field.0).chain(values.iter().map(|it| &it.2));
                let stem = aggregate.caption(&fields[field].0);
                let numbered = (2..).map(|number| format!("{stem}{number}"));
                values.push((
                    field,
                    aggregate,
                    first_free([stem.clone()].into_iter().chain(numbered), taken),
                ));
            }
        }
        if rows.is_empty() && columns.is_empty() && values.is_empty() {
            return Err(Error::Refused("give `rows`, `columns` or `values`".into()));
        }
        let name = pivot_name(self.book.model(), corner, new.name.as_deref())?;
        Ok(PivotDesign {
            name,
            corner,
            source,
            fields,
            rows,
            columns,
            filters,
            values,
            form: new.layout,
        })
    }

    /// A source as a cache names it, and each column's heading and number format.
    fn source_fields(&mut self, text: &str) -> Result<(PivotSource, Vec<(String, String)>)> {
        let mut area = reference::area(self.book, *self.default_sheet, text)?;
        let model = self.book.model();
        let named = |name: &str| same_text(name, text.trim());
        let table = model.tables.iter().find(|table| table.area.intersect(area) == Some(area));
        let table =
            table.filter(|table| area.top <= table.area.top + u32::from(table.has_header)).cloned();
        let global = model.names.iter().find(|name| name.scope.is_none() && named(&name.name));
        let name = table.as_ref().map(|table| &table.name).filter(|name| named(name));
        let name = name.or(global.map(|name| &name.name)).cloned();
        area.top = table.as_ref().map_or(area.top, |table| table.area.top);
        self.book.settle(&[Area { bottom: area.top, ..area }]);
        let field = |col: u32| {
            let heading = match &table {
                Some(table) => table.columns.get((col - table.area.left) as usize).cloned(),
                None => Some(self.book.shown(Cell::new(area.sheet, area.top, col))),
            };
            let first = Cell::new(area.sheet, area.bottom.min(area.top + 1), col);
            (heading.unwrap_or_default(), self.book.model().number_format(first).to_owned())
        };
        let fields = (area.left..=area.right).map(field).collect();
        Ok((name.map_or(PivotSource::Range(area), PivotSource::Name), fields))
    }

    /// A table owns its corner and the cells of its filters from the start, so those must be free.
    fn check_first_cells(&mut self, corner: Cell, filters: u32) -> Result<()> {
        let mut needed = vec![Area::from(corner)];
        if filters > 0 {
            let top = corner.row.checked_sub(filters + 1);
            let cells =
                top.and_then(|row| Area::sized(Cell { row, ..corner }, filters as usize, 2));
            let reason = || format!("its filters need {} rows above it", filters + 1);
            needed.push(cells.ok_or_else(|| Error::Refused(reason()))?);
        }
        self.book.settle(&needed);
        let model = self.book.model();
        let is_taken = |&area: &Area| {
            let mut solids = (model.pivots.iter().flat_map(|pivot| pivot.cells()))
                .chain(model.tables.iter().map(|table| table.area))
                .chain(model.sheet(area.sheet).merged.iter().copied());
            self.book.snapshot().holds_anything(area)
                || solids.any(|it| it.intersect(area).is_some())
        };
        match needed.into_iter().find(is_taken) {
            Some(area) => Err(Error::Refused(format!("it would cover {area}"))),
            None => Ok(()),
        }
    }
}

fn pivot_name(model: &Model, corner: Cell, given: Option<&str>) -> Result<String> {
    let Some(name) = given else {
        let names = (1..).map(|number| format!("PivotTable{number}"));
        return Ok(first_free(names, model.pivots.iter().map(|pivot| &pivot.name)));
    };
    let mut others = model.pivots.iter().filter(|pivot| pivot.area.sheet == corner.sheet);
    if !(1..=255).contains(&name.chars().count()) {
        Err(Error::Refused("its `name` must have 1 to 255 characters".into()))
    } else if others.any(|pivot| same_text(&pivot.name, name)) {
        Err(Error::Refused(format!("the sheet has one called \"{name}\" already")))
    } else {
        Ok(name.into())
    }
}

fn first_free<'a>(
    mut names: impl Iterator<Item = String>,
    taken: impl Iterator<Item = &'a String> + Clone,
) -> String {
    names.find(|name| !taken.clone().any(|known| same_text(known, name))).unwrap_or_default()
}
