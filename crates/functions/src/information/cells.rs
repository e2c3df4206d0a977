//! Facts about cells, sheets and the program.

use cellwise_base::Locale;
use cellwise_base::compare::same_text;
use cellwise_base::format::Summary;
use cellwise_base::{Cell, SheetId, column_name};

use crate::Cause;
use crate::lift::each_or_first;
use crate::prelude::*;

functions![cell, formulatext, info, isformula, sheet, sheets];

/// A fact about the first cell of a reference.
///
/// The facts are `address`, `row`, `col`, `contents`, `type`, `format`, `color`, `parentheses`,
/// `prefix`, `protect`, `filename` and `width`, which comes with whether it is the default.
/// `filename` has the folder that Excel recorded in the file, or none. Without a reference Excel
/// describes the cell last changed, so the formula's own is an [estimate](differences.md#estimates).
///
/// ```formula
/// B2: "hola"
/// =CELL("address",B2:C9)  → "$B$2"
/// =CELL("col",B2)         → 2
/// =CELL("contents",B2)    → "hola"
/// =CELL("TYPE",B2)        → "l"
/// =CELL("type",B3)        → "b"
/// =CELL("format",B2)      → "G"
/// =CELL("prefix",B2)      → "'"
/// =CELL("protect",B2)     → 1
/// =CELL("width",B2)       → {8,TRUE}
/// =CELL("filename",B2)    → "[Book1.xlsx]Sheet1"
/// =CELL("hello",B2)       → #VALUE!
/// ```
#[function(volatile)]
fn cell(cx: &dyn Context, fact: &str, reference: Option<Area>) -> Result<Operand> {
    let cell = reference.unwrap_or(cx.caller()).corner();
    let result = if fact.eq_ignore_ascii_case("width") {
        let (width, is_default) = cx.column_width(cell.sheet, cell.col);
        Operand::array(Array::new(2, vec![width.round().into(), is_default.into()]))
    } else {
        describe(cx, cell, fact)?.into()
    };
    if reference.is_none() && !fact.eq_ignore_ascii_case("filename") {
        cx.estimate("CELL without a reference");
    }
    Ok(result)
}

fn describe(cx: &dyn Context, cell: Cell, fact: &str) -> Result<Value> {
    let contents = || Ok(cx.grid(cell.into())?.get(0, 0));
    let format = || Summary::of(cx.number_format(cell));
    let flag = |set: bool| Value::Number(set.into());
    let fact = fact.to_ascii_lowercase();
    let unknown_style =
        || cx.give_up(Cause::Unsupported(format!("CELL(\"{fact}\") in this kind of file")));
    if matches!(&*fact, "type" | "format") {
        cx.spells_in_english("CELL in another language");
    }
    Ok(match fact.as_str() {
        "address" => address(cx, cell).into(),
        "filename" => {
            let (folder, file) = cx.location();
            format!("{folder}[{file}]{}", cx.sheet_name(cell.sheet)).into()
        }
        "row" => f64::from(cell.row + 1).into(),
        "col" => f64::from(cell.col + 1).into(),
        "contents" => contents()?.clone(),
        "type" => match contents()? {
            Value::Blank => "b".into(),
            Value::Text(_) => "l".into(),
            _ => "v".into(),
        },
        "format" => format().name.into(),
        "color" => flag(format().colors_negatives),
        "parentheses" => flag(format().has_parentheses),
        "prefix" => match contents()? {
            Value::Text(_) => cx.label_prefix(cell).ok_or_else(unknown_style)?.into(),
            _ => "".into(),
        },
        "protect" => flag(cx.is_locked(cell).ok_or_else(unknown_style)?),
        _ => return Err(cx.unknown_word("CELL", CellError::Value)),
    })
}

/// On another sheet it comes with the names of that sheet and of the file.
fn address(cx: &dyn Context, cell: Cell) -> String {
    let address = format!("${}${}", column_name(cell.col), cell.row + 1);
    if cell.sheet == cx.caller().sheet {
        return address;
    }
    let (_, file) = cx.location();
    let sheet = cx.sheet_name(cell.sheet);
    let place = format!("[{file}]{sheet}");
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.'));
    if is_plain(file) && is_plain(sheet) {
        format!("{place}!{address}")
    } else {
        format!("'{}'!{address}", place.replace('\'', "''"))
    }
}

/// A fact about the running copy of Excel, so the cell is left not computed.
///
/// ```formula
/// =INFO("hello")  → #VALUE!
/// ```
#[function(volatile)]
fn info(cx: &dyn Context, fact: &str) -> Result<Value> {
    let fact = fact.to_ascii_lowercase();
    Err(match fact.as_str() {
        "directory" | "numfile" | "origin" | "osversion" | "recalc" | "release" | "system" => {
            cx.give_up(Cause::OutsideService(format!("INFO(\"{fact}\")")))
        }
        "memavail" | "memused" | "totmem" => CellError::NA,
        _ => CellError::Value,
    })
}

/// The formula of a cell, as text.
///
/// ```formula
/// A1: 5
/// =FORMULATEXT(A1)  → #N/A
/// ```
#[function(xlfn)]
fn formulatext(cx: &dyn Context, reference: Area) -> Result<Operand> {
    for_each_cell(cx, reference, |cell| {
        let text = cx.formula_text(cell).ok_or(CellError::NA);
        text.and_then(|text| in_local_syntax(cx, text)).into()
    })
}

/// Excel shows a formula with the locale's separators and names, of which cellwise has only English.
fn in_local_syntax(cx: &dyn Context, formula: String) -> Result<String> {
    let is_english = |locale: Locale| {
        let has_other_marks = locale.list_separator != ',' && formula.contains([',', '.']);
        let has_other_names = locale.is_translated() && formula.contains('(');
        !has_other_marks && !has_other_names
    };
    match !formula.contains([',', '.', '(']) || cx.calendar().in_locale(is_english) {
        true => Ok(formula),
        false => Err(cx.give_up(Cause::Unsupported("FORMULATEXT in this locale".into()))),
    }
}

/// Whether a cell holds a formula.
///
/// ```formula
/// A1: 5
/// =ISFORMULA(A1:A2)  → {FALSE;FALSE}
/// =ISFORMULA(5)      → #VALUE!
/// ```
#[function(xlfn)]
fn isformula(cx: &dyn Context, reference: Area) -> Result<Operand> {
    for_each_cell(cx, reference, |cell| cx.formula_text(cell).is_some().into())
}

fn for_each_cell(cx: &dyn Context, area: Area, fact: impl Fn(Cell) -> Value) -> Result<Operand> {
    if area.is_cell() {
        return Ok(fact(area.corner()).into());
    }
    let cell = |row, col| Cell::new(area.sheet, area.top + row as u32, area.left + col as u32);
    Ok(Operand::Array(cx.array(area.rows(), area.cols(), |row, col| fact(cell(row, col)))?.into()))
}

/// The position among the tabs of a sheet, given by its name or a reference, or of this sheet.
///
/// ```formula
/// =SHEET()         → 1
/// =SHEET(B2)       → 1
/// =SHEET("Other")  → #N/A
/// =SHEET({"Sheet1","Other"})  → {1,#N/A}
/// ```
#[function(xlfn, volatile)]
fn sheet(cx: &dyn Context, sheet: Option<&Operand>) -> Result<Operand> {
    let tabs = cx.tabs();
    let position = |is_wanted: &dyn Fn(SheetId) -> bool| {
        let position = tabs.iter().position(|&tab| is_wanted(tab)).ok_or(CellError::NA);
        Value::from(position.map(|position| position as f64 + 1.0))
    };
    let named = |name: &Value| match name.to_text() {
        Ok(name) => position(&|tab| same_text(cx.sheet_name(tab), &name)),
        Err(error) => error.into(),
    };
    match sheet.map(|sheet| (sheet, sheet.areas())) {
        None => Ok(position(&|tab| tab == cx.caller().sheet).into()),
        Some((_, [area, ..])) => Ok(position(&|tab| tab == area.sheet).into()),
        Some((names, _)) => each_or_first(cx, names, named),
    }
}

/// The number of sheets in a reference, or in the workbook.
///
/// ```formula
/// =SHEETS(A1:B2)  → 1
/// =SHEETS(1)      → #N/A
/// ```
#[function(xlfn, volatile)]
fn sheets(cx: &dyn Context, reference: Option<&Operand>) -> Result<usize> {
    let Some(reference) = reference else { return Ok(cx.tabs().len()) };
    match reference.areas().chunk_by(|a, b| a.sheet == b.sheet).count() {
        0 => reference.first(cx)?.ok().and(Err(CellError::NA)),
        count => Ok(count),
    }
}
