//! Lists the formulas whose result, given the inputs that Excel saved, is not what Excel saved.
//!
//! `cargo run --example compare -- [--function SUM,ABS] [--limit N] [--tolerance 1e-9] FILE_OR_FOLDER...`

use std::error::Error;
use std::path::{Path, PathBuf};

use cellwise_base::{Area, Grid, Value};
use cellwise_engine::Book;
use cellwise_engine::model::FormulaKind;

fn main() -> Result<(), Box<dyn Error>> {
    let mut functions = Vec::new();
    let mut limit = 20;
    let mut paths = Vec::new();
    let mut tolerance = 1e-9;
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        let mut value = || args.next().ok_or("an option lacks its value");
        match arg.as_str() {
            "--function" => functions.extend(value()?.split(',').map(str::to_uppercase)),
            "--limit" => limit = value()?.parse()?,
            "--tolerance" => tolerance = value()?.parse()?,
            path => collect(Path::new(path), &mut paths)?,
        }
    }
    for path in paths {
        let loaded = cellwise_xlsx::read(std::fs::read(&path)?);
        let lines = match loaded {
            Ok(loaded) => mismatches(Book::from(loaded.document), &functions, tolerance),
            Err(error) => vec![error.to_string()],
        };
        if !lines.is_empty() {
            println!("{}: {} differ", path.display(), lines.len());
            lines.iter().take(limit).for_each(|line| println!("  {line:.300}"));
        }
    }
    Ok(())
}

fn collect(path: &Path, paths: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if path.is_dir() {
        return path.read_dir()?.try_for_each(|entry| collect(&entry?.path(), paths));
    }
    paths.extend(
        path.extension().filter(|end| *end == "xlsx" || *end == "xlsm").map(|_| path.into()),
    );
    Ok(())
}

fn mismatches(mut book: Book, functions: &[String], tolerance: f64) -> Vec<String> {
    book.trust_saved_values();
    let model = book.model().clone();
    let mut lines = Vec::new();
    for (cells, span) in model.spans() {
        let formula = &span.formula;
        let sheet = model.sheet(cells.sheet);
        let text = formula.text().to_uppercase();
        let calls = |name: &String| text.contains(&format!("{name}("));
        if !(functions.is_empty() || functions.iter().any(calls))
            || ["RAND", "NOW(", "TODAY("].iter().any(|volatile| text.contains(volatile))
            || matches!(formula.kind(), FormulaKind::DataTable { .. })
        {
            continue;
        }
        for anchor in cells.cells() {
            let extent: Area = formula.kind().area_from(anchor);
            let saved = Grid::range(&sheet.saved, extent);
            let result = book.evaluate(formula, anchor);
            let ours = Grid::from(&*result.values);
            let positions =
                (0..saved.rows()).flat_map(|row| (0..saved.cols()).map(move |col| (row, col)));
            let mut pairs =
                positions.map(|(row, col)| (saved.get(row, col), ours.broadcast(row, col)));
            if let Some((saved, ours)) = pairs.find(|(saved, ours)| !agrees(saved, ours, tolerance))
            {
                let formula = formula.display_at(anchor);
                let cause = result.cause.map(|cause| cause.to_string());
                let cause = cause.unwrap_or_default();
                lines.push(format!(
                    "{}!{extent} Excel {saved:?}, cellwise {ours:?} {cause} {formula}",
                    sheet.name
                ));
            }
        }
    }
    lines
}

fn agrees(saved: &Value, ours: &Value, tolerance: f64) -> bool {
    let both_tiny = saved
        .as_number()
        .zip(ours.as_number())
        .is_some_and(|(a, b)| (a - b).abs() < tolerance / 1e3);
    saved.is_blank() || both_tiny || saved.is_close(&ours.clone().or_zero(), tolerance)
}
