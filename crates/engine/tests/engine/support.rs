//! Books written as text. `A1: 5` is a constant, `A1: {1,2}` fills cells and `B1:B9: =A1` is a plain
//! formula filled down; `{=A1}` is an array formula and `#=A1` one that spills. `B1 was 7` gives a
//! saved value, and `Rate = Sheet1!$A$1` defines a name.

use cellwise_base::{Area, Array, Cell, Cells, Grid, SheetId, Value};
use cellwise_engine::model::{Formula, FormulaKind, Model, Name, Sheet, Span};
use cellwise_engine::{Book, Strategy};
use cellwise_syntax::ast::{ExprKind, UnaryOp};

pub const SPILLING: FormulaKind = FormulaKind::Dynamic { rows: 1, cols: 1 };
const SHEETS: [&str; 3] = ["Sheet1", "Sheet2", "Sheet3"];

pub fn area(text: &str) -> Area {
    let (sheet, cells) = text.split_once('!').unwrap_or((SHEETS[0], text));
    let sheet = SHEETS.iter().position(|name| *name == sheet).expect("a sheet of the test book");
    Area::parse(SheetId(sheet as u32), cells).unwrap_or_else(|| panic!("{text} is no area"))
}

pub fn cell(text: &str) -> Cell {
    area(text).corner()
}

pub fn literal(text: &str) -> Array {
    let parsed = cellwise_syntax::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let value = match parsed.kind {
        ExprKind::Array(array) => return *array,
        ExprKind::Number(number) => Value::Number(number),
        ExprKind::Unary(UnaryOp::Negate, inner) if let ExprKind::Number(number) = inner.kind => {
            Value::from(-number)
        }
        ExprKind::Text(text) => text.as_ref().into(),
        ExprKind::Bool(truth) => truth.into(),
        ExprKind::Error(error) => error.into(),
        _ => panic!("{text} is no constant"),
    };
    Array::new(1, vec![value])
}

/// The formula that a line's content is, and the cells that hold it.
pub fn formula(cells: Area, content: &str) -> Option<(Area, std::sync::Arc<Formula>)> {
    let (rows, cols) = (cells.rows() as u32, cells.cols() as u32);
    let (holders, text, kind) = if let Some(text) = content.strip_prefix("{=") {
        (cells.corner().into(), text.strip_suffix('}')?, FormulaKind::Array { rows, cols })
    } else if let Some(text) = content.strip_prefix("#=") {
        (cells, text, SPILLING)
    } else {
        (cells, content.strip_prefix('=')?, FormulaKind::Plain)
    };
    Some((holders, Formula::new(text, cells.corner(), kind)))
}

pub fn put_formula(model: &mut Model, cells: Area, formula: &std::sync::Arc<Formula>) {
    for col in cells.left..=cells.right {
        let span = Span { top: cells.top, bottom: cells.bottom, formula: formula.clone() };
        model.sheets[cells.sheet.index()].formulas.set(col, span);
    }
}

pub fn open_with(text: &str, adjust: impl FnOnce(&mut Model)) -> Book {
    let sheets = SHEETS.map(|name| Sheet { name: name.to_owned(), ..Sheet::default() }).into();
    let mut model = Model { sheets, ..Model::default() };
    let mut values = vec![Cells::default(); SHEETS.len()];
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some((place, content)) = line.split_once(": ") {
            let cells = area(place);
            let content = content.trim();
            match formula(cells, content) {
                Some((holders, formula)) => put_formula(&mut model, holders, &formula),
                None => put_values(&mut values[cells.sheet.index()], cells, &literal(content)),
            }
        } else if let Some((place, saved)) = line.split_once(" was ") {
            put_values(
                &mut model.sheets[area(place).sheet.index()].saved,
                area(place),
                &literal(saved),
            );
        } else {
            let (name, formula) =
                line.split_once(" = ").unwrap_or_else(|| panic!("unreadable: {line}"));
            model.names.push(Name {
                name: name.into(),
                scope: None,
                formula: formula.into(),
                hidden: false,
            });
        }
    }
    adjust(&mut model);
    let mut book = Book::new(model, values);
    book.configure(|environment| {
        environment.seed = 1;
        environment.set_now(jiff::civil::datetime(2027, 1, 31, 12, 0, 0, 0));
    });
    book
}

fn put_values(sheet: &mut Cells, cells: Area, values: &Array) {
    for row in 0..cells.rows().max(values.rows()) {
        for col in 0..cells.cols().max(values.cols()) {
            sheet.set(
                cells.top + row as u32,
                cells.left + col as u32,
                values.get(row, col).clone(),
            );
        }
    }
}

pub fn open(text: &str) -> Book {
    open_with(text, |_| {})
}

pub fn calculate(text: &str) -> Book {
    calculate_both(open(text))
}

/// Calculates by every strategy, and insists that they agree.
pub fn calculate_both(mut book: Book) -> Book {
    let [reference, eager] = [Strategy::Reference, Strategy::Eager].map(|strategy| {
        let mut copy = book.clone();
        copy.configure(|environment| environment.strategy = strategy);
        copy.calculate();
        contents(&copy)
    });
    book.calculate();
    for (strategy, contents) in [("tuned", contents(&book)), ("eager", eager)] {
        if let Some((own, plain)) = contents.iter().zip(&reference).find(|(a, b)| a != b) {
            let formula = book.formula(own.0).map(|formula| formula.display_at(own.0));
            panic!("the {strategy} path gives {own:?}, the reference {plain:?}, for {formula:?}");
        }
        assert_eq!(contents.len(), reference.len(), "the {strategy} path fills other cells");
    }
    book
}

/// Every value, and whether it carries a mark.
pub fn contents(book: &Book) -> Vec<(Cell, Value, bool)> {
    let filled = book.model().whole_sheets().into_iter().flat_map(|sheet| {
        let values = book.cells(sheet.sheet).filled(sheet);
        values.map(move |(row, col, value)| (Cell::new(sheet.sheet, row, col), value.clone()))
    });
    filled.map(|(cell, value)| (cell, value, book.mark(cell.into()).is_some())).collect()
}

/// Sets cells as a line of a book would.
pub fn edit(book: &mut Book, place: &str, content: &str) -> Result<(), cellwise_engine::EditError> {
    let cells = area(place);
    match formula(cells, content) {
        Some((_, formula)) => book.set_formula(cells, &formula),
        None if content.is_empty() => book.clear(cells),
        None => {
            let values = literal(content);
            book.set_values(cells, |row, col| values.get(row, col).clone())
        }
    }
}

/// The current values of an area, as in `1,"a";,TRUE`.
pub fn show(book: &mut Book, place: &str) -> String {
    book.settle(&[area(place)]);
    spell(book.grid(area(place)))
}

pub fn spell(grid: Grid) -> String {
    let word = |value: &Value| match value {
        Value::Text(text) => format!("\"{text}\""),
        Value::Number(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
        other => other.to_string(),
    };
    let row = |row| grid.row(row).values().map(word).collect::<Vec<_>>().join(",");
    (0..grid.rows()).map(row).collect::<Vec<_>>().join(";")
}
