//! What an ods holds around its sheets: settings, names, filters and links.

use cellwise_base::{Cell, DateSystem, SheetId};
use cellwise_model::features::{Filter, PageSetup, View};
use cellwise_model::{Iteration, Line, NOT_RECOVERED, Name};
use cellwise_syntax::quote_sheet;
use cellwise_xlsx::Zip;
use foldhash::HashMap;

use super::drawings::Images;
use super::formula::{self, Translator};
use super::properties::color;
use super::rules::ValidationRule;
use super::styles::Styles;
use super::table::TableReader;
use super::{CONTENT, settings};
use crate::Spell;
use crate::foreign::book::{BookDraft, LeftOut};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::sheet::SheetDraft;
use crate::foreign::xml::{Attributes, Reader, Tag};

pub struct Workbook<'a> {
    pub zip: &'a Zip<'a>,
    pub spell: Spell,
    pub document: BookDraft,
    pub styles: Styles,
    pub translator: Translator,
    pub validations: HashMap<String, ValidationRule>,
    pub images: Images,
    pub repeated_cells: u64,
    views: HashMap<String, View>,
    /// What the styles of rows and columns give: a size, whether it is fixed, and a page break.
    lines: HashMap<String, (Option<f64>, bool, bool)>,
}

impl<'a> Workbook<'a> {
    pub fn read(zip: &'a Zip<'a>, spell: Spell, translator: Translator) -> Result<BookDraft> {
        let mut book = Self {
            zip,
            spell,
            document: BookDraft::default(),
            styles: Styles::default(),
            translator,
            validations: HashMap::default(),
            images: Images::default(),
            repeated_cells: 0,
            views: HashMap::default(),
            lines: HashMap::default(),
        };
        if zip.contains("settings.xml") {
            book.views = settings::views(&zip.text("settings.xml")?)
                .map_err(|fault| fault.at("settings.xml"))?;
        }
        for part in ["styles.xml", CONTENT].into_iter().filter(|part| zip.contains(part)) {
            book.read_part(&zip.text(part)?).map_err(|fault| fault.at(part))?;
        }
        let Self { mut document, styles, translator, .. } = book;
        if document.model.sheets.is_empty() {
            return Err(Fault::new("it is an OpenDocument file, but no spreadsheet"));
        }
        translator.links.into_iter().for_each(|link| document.add_link(link));
        document.styles.styles = styles.numbers.styles;
        document.styles.named[0].style = document.styles.styles[0].clone();
        if zip.contains("Basic/script-lc.xml") {
            document.left_out.add("LibreOffice's macros");
        }
        Ok(document)
    }

    fn read_part(&mut self, xml: &str) -> Result<()> {
        let mut reader = Reader::new(xml);
        while let Some(tag) = reader.next_start()? {
            match tag.kind() {
                "spreadsheet" => self.read_spreadsheet(&mut reader)?,
                _ => self.styles.add(&tag, &mut reader)?,
            }
        }
        Ok(())
    }

    fn read_spreadsheet(&mut self, reader: &mut Reader) -> Result<()> {
        self.styles.number("Default");
        let depth = reader.depth();
        while let Some(tag) = reader.descendant(depth)? {
            let settings = &mut self.document.model.settings;
            match tag.kind() {
                "calculation-settings" => {
                    settings.precision_as_displayed = tag.has("precision-as-shown", "true");
                    self.translator.lacks_regex = tag.has("use-regular-expressions", "false")
                        || tag.has("use-wildcards", "true");
                }
                "null-date"
                    if tag.text("date-value").is_some_and(|date| date.starts_with("1904")) =>
                {
                    settings.date_system = DateSystem::From1904
                }
                "iteration" if tag.has("status", "enable") => {
                    let max_change =
                        tag.parsed("maximum-difference").filter(|change: &f64| change.is_finite());
                    let max_sweeps = tag.parsed("steps").unwrap_or(100).clamp(1, 32_767);
                    settings.iteration =
                        Some(Iteration { max_sweeps, max_change: max_change.unwrap_or(0.001) });
                }
                "content-validation" => {
                    self.validations.insert(
                        tag.owned("name").unwrap_or_default(),
                        ValidationRule::read(&tag, reader)?,
                    );
                }
                "table" => self.read_table(&tag, reader)?,
                "named-range" | "named-expression" => self.add_name(&tag, None),
                "database-range" => self.add_database_range(&tag),
                "data-pilot-table" => self.document.left_out.add(LeftOut::PIVOT_TABLES),
                "tracked-changes" | "dde-links" => reader.skip()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_table(&mut self, tag: &Tag, reader: &mut Reader) -> Result<()> {
        let name = tag.owned("name").unwrap_or_default();
        let style = self
            .styles
            .own("table", &tag.text("style-name").unwrap_or_default())
            .cloned()
            .unwrap_or_default();
        let id = SheetId(self.document.values.len() as u32);
        let mut sheet = SheetDraft::new(id, &name, style.is("display", "false"));
        let features = &mut sheet.features;
        features.view = self.views.remove(&name).unwrap_or_default();
        features.view.tab_color = style.get("tab-color").and_then(color);
        features.view.right_to_left = style.is("writing-mode", "rl-tb");
        features.page = style
            .get("master-page-name")
            .and_then(|page| self.styles.master_pages.get(page))
            .cloned()
            .unwrap_or_default();
        features.protected = tag.has("protected", "true");
        if tag.text("protection-key").is_some() {
            sheet.left_out.add(LeftOut::SHEET_PASSWORDS);
        }

        let mut table = TableReader::new(self, &mut sheet);
        table.read(reader).map_err(|fault| fault.at(format_args!("sheet {name:?}")))?;
        let titles = table.titles;
        let source = table.source;
        if let Some((file, name)) = source {
            let (link, position) = self.translator.link(&file, &name);
            self.translator.links[link].sheets[position].1 = sheet.constants;
            return Ok(());
        }
        let qualifier =
            quote_sheet(self.translator.sheets.get(&name.to_lowercase()).unwrap_or(&name));
        let printed = tag.text("print-ranges").unwrap_or_default();
        let areas = formula::split(&printed, ' ').filter_map(|address| formula::area(address, id));
        let areas: Vec<_> = areas.map(|area| format!("{qualifier}!{}", absolute(area))).collect();
        let titles = titles
            .filter(|&(_, last)| last < cellwise_base::MAX_ROWS)
            .map(|(first, last)| format!("{qualifier}!${}:${}", first + 1, last + 1));
        for (name, formula) in
            [(PageSetup::AREA, areas.join(",")), (PageSetup::TITLES, titles.unwrap_or_default())]
        {
            if !formula.is_empty() {
                self.document.model.names.push(Name {
                    name: name.into(),
                    scope: Some(id),
                    formula,
                    hidden: false,
                });
            }
        }
        self.document.add_sheet(sheet);
        Ok(())
    }

    /// The format of some rows or columns, how many they are, and whether they start a page. Sizes
    /// are in points.
    pub fn line(&mut self, tag: &Tag, family: &str, outline: u8) -> (Line, u32, bool) {
        let mut line = Line { outline, ..Line::default() };
        let mut count = 1;
        let mut starts_page = false;
        for (name, value) in tag.pairs() {
            match name {
                "style-name" => {
                    if !self.lines.contains_key(&*value) {
                        let own = self.styles.own(family, &value).cloned().unwrap_or_default();
                        let size = own.points("row-height").or(own.points("column-width"));
                        let is_fixed = size.is_some() && !own.is("use-optimal-row-height", "true");
                        self.lines.insert(
                            value.to_string(),
                            (size, is_fixed, own.is("break-before", "page")),
                        );
                    }
                    (line.size, line.is_custom, starts_page) = self.lines[&*value];
                }
                "number-rows-repeated" | "number-columns-repeated" => {
                    count = value.parse().unwrap_or(1_u32).max(1)
                }
                "visibility" => line.hidden = value != "visible",
                "default-cell-style-name" => {
                    line.style = Some(self.styles.number(&value)).filter(|&style| style != 0)
                }
                _ => {}
            }
        }
        (line, count, starts_page)
    }

    /// Formulas whose relative references count from `base`, as an xlsx holds them for `origin`.
    pub fn formulas(
        &mut self,
        formulas: &[&str],
        base: Option<&str>,
        origin: Cell,
    ) -> Option<Vec<String>> {
        formulas
            .iter()
            .map(|formula| (self.spell)(&self.translator.rebased(formula, base, origin)?))
            .collect()
    }

    pub fn add_name(&mut self, tag: &Tag, scope: Option<SheetId>) {
        let address = tag.text("cell-range-address").or(tag.text("target-range-address"));
        let text = address
            .map(|address| format!("[{address}]"))
            .or(tag.owned("expression"))
            .unwrap_or_default();
        let formula =
            self.formulas(&[&text], tag.text("base-cell-address").as_deref(), Cell::default());
        let formula = formula.and_then(|mut one| one.pop()).unwrap_or_else(|| NOT_RECOVERED.into());
        // LibreOffice keeps Excel's own names so, beside what they stand for.
        let name = tag
            .owned("name")
            .filter(|name| !name.starts_with("Excel_BuiltIn") && !name.starts_with("_xlnm."));
        self.document.model.names.extend(name.map(|name| Name {
            name,
            scope,
            formula,
            hidden: false,
        }));
    }

    /// It gives a filter its buttons, and formulas may use its name.
    fn add_database_range(&mut self, tag: &Tag) {
        let address = tag.text("target-range-address").unwrap_or_default();
        let model = &mut self.document.model;
        let sheet = formula::sheet_of(&address).and_then(|name| model.find_sheet(&name));
        let Some(area) = sheet.and_then(|sheet| formula::area(&address, sheet)) else { return };
        if tag.has("display-filter-buttons", "true") {
            self.document.sheets[area.sheet.index()].features.filter =
                Some(Filter { area, active: Vec::new(), hidden_buttons: Vec::new() });
        }
        if let Some(name) = tag.owned("name").filter(|name| !name.starts_with("__Anonymous")) {
            let own = &model.sheet(area.sheet).name;
            let qualifier =
                quote_sheet(self.translator.sheets.get(&own.to_lowercase()).unwrap_or(own));
            let formula = format!("{qualifier}!{}", absolute(area));
            model.names.push(Name { name, scope: None, formula, hidden: false });
        }
    }
}

fn absolute(area: cellwise_base::Area) -> String {
    let corner = |row: u32, col| format!("${}${}", cellwise_base::column_name(col), row + 1);
    format!("{}:{}", corner(area.top, area.left), corner(area.bottom, area.right))
}
