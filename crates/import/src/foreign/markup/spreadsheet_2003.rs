//! Reads SpreadsheetML 2003, which Excel calls "XML Spreadsheet 2003".

use cellwise_base::{Area, Cell, CellError, DateSystem, SheetId, Value};
use cellwise_model::features::{Hyperlink, Note};
use cellwise_model::style::{Font, Style};
use cellwise_model::{FormulaKind, Iteration, Line, NOT_RECOVERED, Name, read_iso};
use cellwise_syntax::r1c1_to_a1;
use foldhash::HashMap;

use super::styles_2003;
use crate::Spell;
use crate::foreign::binary::NameRecord;
use crate::foreign::book::{BookDraft, LeftOut, StyleNumbers};
use crate::foreign::fault::{Fault, Result};
use crate::foreign::names::sheet_names;
use crate::foreign::picture::POINTS_PER_DIGIT;
use crate::foreign::sheet::SheetDraft;
use crate::foreign::xml::{Attributes, Reader, Tag};

pub const NAMESPACE: &str = "urn:schemas-microsoft-com:office:spreadsheet";

struct Workbook {
    document: BookDraft,
    spell: Spell,
    numbers: StyleNumbers,
    styles: HashMap<String, Style>,
    by_id: HashMap<String, u32>,
}

pub fn read(xml: &str, spell: Spell) -> Result<BookDraft> {
    let mut book = Workbook {
        document: BookDraft::default(),
        spell,
        numbers: StyleNumbers::default(),
        styles: HashMap::default(),
        by_id: HashMap::default(),
    };
    // Exports often start with blank lines, which XML does not allow.
    let mut reader = Reader::new(xml.trim_start());
    while let Some(tag) = reader.next_start()? {
        let settings = &mut book.document.model.settings;
        let iteration = settings.iteration.as_mut();
        match tag.kind() {
            "Date1904" => settings.date_system = DateSystem::From1904,
            "PrecisionAsDisplayed" => settings.precision_as_displayed = true,
            "Iteration" => {
                settings.iteration = Some(Iteration { max_sweeps: 100, max_change: 0.001 })
            }
            "MaxIterations" if let Some(own) = iteration => {
                own.max_sweeps = reader.text()?.parse().unwrap_or(100).clamp(1, 32_767)
            }
            "MaxChange" if let Some(own) = iteration => {
                own.max_change = reader
                    .text()?
                    .parse()
                    .ok()
                    .filter(|change: &f64| change.is_finite())
                    .unwrap_or(0.001)
            }
            "Style" => {
                let style = styles_2003::read(
                    book.style(&tag.text("Parent").unwrap_or_default()),
                    &mut reader,
                )?;
                book.styles.insert(tag.owned("ID").unwrap_or_default(), style);
            }
            "NamedRange" => book.add_name(&tag, None),
            "Worksheet" => book.read_sheet(&tag, &mut reader)?,
            _ => {}
        }
    }
    let Workbook { mut document, numbers, .. } = book;
    let sheets = &mut document.model.sheets;
    let names = sheet_names(sheets.iter().map(|sheet| sheet.name.as_str()));
    if let Some((sheet, _)) = sheets.iter().zip(names).find(|(sheet, name)| sheet.name != *name) {
        return Err(Fault::new(format_args!(
            "Excel does not allow a sheet the name {:?}",
            sheet.name
        )));
    }
    document.styles.named[0].style = numbers.styles.first().cloned().unwrap_or_default();
    document.styles.styles = numbers.styles;
    Ok(document)
}

/// The position that an element gives itself, or else the next one.
fn index(tag: &Tag, next: u32) -> u32 {
    tag.parsed::<u32>("Index")
        .and_then(|index| index.checked_sub(1))
        .filter(|&index| index > next)
        .unwrap_or(next)
}

impl Workbook {
    fn style(&self, id: &str) -> Style {
        let plain = || Style {
            font: Font { name: "Arial".into(), size: 10.0, ..Font::default() },
            ..Style::default()
        };
        self.styles.get(id).or(self.styles.get("Default")).cloned().unwrap_or_else(plain)
    }

    fn number(&mut self, tag: &Tag) -> Option<u32> {
        let id = tag.text("StyleID")?;
        if !self.by_id.contains_key(&*id) {
            let number = self.numbers.of(self.style(&id));
            self.by_id.insert(id.to_string(), number);
        }
        self.by_id.get(&*id).copied()
    }

    fn add_name(&mut self, tag: &Tag, scope: Option<SheetId>) {
        let formula = tag
            .text("RefersTo")
            .and_then(|text| (self.spell)(&r1c1_to_a1(&text, Cell::default())?));
        let name = NameRecord::spelling(&tag.text("Name").unwrap_or_default(), scope.is_some());
        let formula = formula.unwrap_or_else(|| NOT_RECOVERED.into());
        self.document.model.names.push(Name {
            name,
            scope,
            formula,
            hidden: tag.has("Hidden", "1"),
        });
    }

    fn read_sheet(&mut self, tag: &Tag, reader: &mut Reader) -> Result<()> {
        self.numbers.of(self.style("Default"));
        let name = tag.owned("Name").unwrap_or_default();
        let mut sheet = SheetDraft::new(SheetId(self.document.values.len() as u32), &name, false);
        sheet.features.protected = tag.has("Protected", "1");
        let depth = reader.depth();
        let mut row = 0;
        let mut col = 0;
        let mut is_frozen = false;
        while let Some(tag) = reader.descendant(depth)? {
            let view = &mut sheet.features.view;
            match tag.kind() {
                "Column" => {
                    let (first, last, line) = self.line(&tag, &mut col, "Width");
                    sheet.set_columns(
                        first,
                        last,
                        Line { size: line.size.map(|points| points / POINTS_PER_DIGIT), ..line },
                    );
                }
                "Row" => {
                    let (first, last, line) = self.line(&tag, &mut row, "Height");
                    sheet.set_rows(first, last, line);
                    self.read_row(first, reader, &mut sheet)
                        .map_err(|fault| fault.at(format_args!("sheet {name:?}")))?;
                }
                "NamedRange" => self.add_name(&tag, Some(sheet.id)),
                "Visible" => {
                    let state = reader.text()?;
                    sheet.sheet.hidden = state.contains("Hidden");
                    sheet.is_very_hidden = state.contains("VeryHidden");
                }
                "DoNotDisplayGridlines" => view.gridlines = false,
                "FreezePanes" => is_frozen = true,
                "SplitHorizontal" if is_frozen => {
                    view.frozen_rows = reader.text()?.parse::<u16>().unwrap_or(0).into()
                }
                "SplitVertical" if is_frozen => {
                    view.frozen_cols = reader.text()?.parse::<u8>().unwrap_or(0).into()
                }
                "Layout" => sheet.features.page.landscape = tag.has("Orientation", "Landscape"),
                "DataValidation" => sheet.left_out.add(LeftOut::VALIDATIONS),
                "ConditionalFormatting" => sheet.left_out.add(LeftOut::CONDITIONAL_FORMATS),
                "AutoFilter" => sheet.left_out.add("filters"),
                "PivotTable" => sheet.left_out.add(LeftOut::PIVOT_TABLES),
                _ => {}
            }
        }
        self.document.add_sheet(sheet);
        Ok(())
    }

    /// The first and last of the rows or columns that an element describes, and their format.
    fn line(&mut self, tag: &Tag, next: &mut u32, size: &str) -> (u32, u32, Line) {
        let first = index(tag, *next);
        let last = first.saturating_add(tag.parsed("Span").unwrap_or(0));
        *next = last.saturating_add(1);
        let size = tag.parsed(size);
        let style = self.number(tag).filter(|&style| style != 0);
        (
            first,
            last,
            Line {
                size,
                is_custom: size.is_some(),
                hidden: tag.has("Hidden", "1"),
                style,
                ..Line::default()
            },
        )
    }

    fn read_row(&mut self, row: u32, reader: &mut Reader, sheet: &mut SheetDraft) -> Result<()> {
        let depth = reader.depth();
        let mut col = 0;
        while let Some(tag) = reader.child(depth)? {
            let cell = sheet.cell(row, index(&tag, col))?;
            let last = |first: u32, name| first.saturating_add(tag.parsed(name).unwrap_or(0));
            let area = sheet.area([
                row,
                last(row, "MergeDown"),
                cell.col,
                last(cell.col, "MergeAcross"),
            ])?;
            col = area.right + 1;
            sheet.sheet.merged.extend((!area.is_cell()).then_some(area));
            self.read_cell(&tag, cell, reader, sheet).map_err(|fault| fault.at(cell))?;
        }
        Ok(())
    }

    fn read_cell(
        &mut self,
        tag: &Tag,
        cell: Cell,
        reader: &mut Reader,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let depth = reader.depth();
        let mut value = Value::Blank;
        let mut format = None;
        while let Some(child) = reader.child(depth)? {
            match child.kind() {
                "Data" => {
                    (value, format) =
                        self.value(&child.text("Type").unwrap_or_default(), &reader.text()?)
                }
                "Comment" => {
                    let author = child.owned("Author").unwrap_or_default();
                    sheet.features.notes.push(Note {
                        cell,
                        text: reader.text()?.trim().into(),
                        author,
                    });
                }
                _ => {}
            }
        }
        let style =
            self.number(tag).unwrap_or_else(|| sheet.sheet.styles.inherited(cell.row, cell.col));
        sheet.set_style(cell, format.map_or(style, |code| self.numbers.or_format(style, code)));
        if let Some(link) = tag.owned("HRef").filter(|link| link.len() > 1) {
            let location = link.strip_prefix('#').map(String::from);
            let address = location.is_none().then_some(link);
            sheet.features.hyperlinks.push(Hyperlink {
                area: cell.into(),
                address,
                location,
                tooltip: tag.owned("HRefScreenTip"),
            });
        }
        let Some(formula) = tag.text("Formula").filter(|formula| !formula.is_empty()) else {
            return sheet.set_value(cell, value);
        };
        let array = tag
            .text("ArrayRange")
            .and_then(|range| Area::parse(sheet.id, &r1c1_to_a1(&range, cell)?));
        let kind = array.map_or(Ok(FormulaKind::Plain), |area| sheet.array_kind(area, false))?;
        let text = r1c1_to_a1(formula.trim_start_matches('='), cell);
        let formula = sheet.spelled_formula(text, cell, kind, |text| (self.spell)(&text));
        sheet.set_formula(cell, &formula, value)
    }

    /// What is not of the type that it claims is text.
    fn value(&self, kind: &str, text: &str) -> (Value, Option<&'static str>) {
        let value = match kind {
            "Number" if text.trim().is_empty() => Some(Value::Blank),
            "Number" => text.trim().parse::<f64>().ok().map(Value::from),
            "Boolean" => Some((text.trim() == "1").into()),
            "Error" => CellError::parse(text.trim()).map(Value::from),
            "DateTime"
                if let Some(shown) =
                    read_iso(text.trim(), self.document.model.settings.date_system) =>
            {
                return shown;
            }
            _ => None,
        };
        (value.unwrap_or_else(|| text.into()), None)
    }
}
