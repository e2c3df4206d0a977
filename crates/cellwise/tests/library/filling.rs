//! Filling templates.

use cellwise::{Frame, Input, Value, Workbook};
use jiff::civil::date;
use proptest::prelude::*;

const SALES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/sales.xlsx");

fn sales() -> Workbook {
    Workbook::open(SALES).unwrap()
}

/// Rows on lines and fields between commas, each read as if typed.
fn frame(csv: &str) -> Frame {
    Frame::from_rows(csv.lines().map(|line| line.split(',').map(Input::typed)))
}

/// A workbook that has these rows from `A1`. A `;` in a formula stands for a comma.
fn sheet(csv: &str) -> Workbook {
    let mut book = Workbook::new();
    let rows =
        csv.lines().map(|line| line.split(',').map(|field| Input::typed(&field.replace(';', ","))));
    book.set_rows("A1", &Frame::from_rows(rows)).unwrap();
    book
}

/// Checks what cells show, or their formulas where one is expected, in the saved file.
#[track_caller]
fn assert_saved(book: &mut Workbook, expected: &[(&str, &str)]) {
    let mut saved = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    for (reference, expected) in expected {
        let formula = saved.formula(reference).unwrap().filter(|_| expected.starts_with('='));
        let shown = formula.unwrap_or_else(|| saved.range(reference).unwrap().text(0, 0));
        assert_eq!(shown, *expected, "{reference}");
    }
}

#[test]
fn the_recipe_in_the_manual_works() -> cellwise::Result<()> {
    let mut book = Workbook::open(SALES)?;
    let rows = (1..=5).map(|day| -> [Input; 5] {
        ["North".into(), "Lamp".into(), day.into(), 35.into(), date(2027, 2, day as i8).into()]
    });
    let frame = Frame::from_rows(rows).with_header(["Region", "Item", "Units", "Price", "Date"]);
    book.fill("Orders", &frame)?;
    book.rename_sheet("Sales", "February")?;
    assert_eq!(book.get("Revenue")?, Value::Number(525.0));
    assert_saved(
        &mut book,
        &[
            ("February!A8", "5 Feb 2027"),
            ("February!F8", "175.00"),
            ("February!A9", "Total"),
            ("February!A11", "Amounts are before tax."),
            ("Summary!B2", "525"),
            ("Summary!B4", "=MAX(February!F4:F8)"),
        ],
    );
    Ok(())
}

#[test]
fn a_table_shrinks_without_taking_what_is_beside_it() {
    let mut book = sales();
    book.set("Sales!H6", "beside").unwrap();
    book.fill("Orders", &frame("units , PRICE,region\n3,5,")).unwrap();
    assert_saved(
        &mut book,
        &[("Sales!B4", ""), ("Sales!F5", "15.00"), ("Sales!H6", "beside"), ("Sales!F7", "")],
    );
}

#[test]
fn appending_keeps_the_old_rows() {
    let mut book = sales();
    book.append("Orders", &frame("2027-02-01,South,'=1+1,1,30")).unwrap();
    assert_saved(
        &mut book,
        &[("Sales!C6", "Chair"), ("Sales!C7", "=1+1"), ("Revenue", "1,400.00")],
    );
    assert_eq!(book.formula("Sales!C7").unwrap(), None);

    let mut book = sheet("n\n1\n\n=SUM(A2:A3)");
    book.append("A2:A3", &frame("n\n2\n3")).unwrap();
    assert_saved(&mut book, &[("A3", "2"), ("A5", "6")]);
    let mut book = sheet("n\n1");
    book.append("A1", &frame("n\n2")).unwrap();
    assert_saved(&mut book, &[("A2", "1"), ("A3", "2")]);
}

#[test]
fn a_calculated_column_keeps_its_formula() {
    let mut book = sales();
    book.set("Sales!F6", 999).unwrap();
    book.fill("Orders", &frame("Units,Price,Amount,Region\n1,1,7\n1,2,7\n1,3,7")).unwrap();
    assert_saved(&mut book, &[("Revenue", "6.00")]);
    assert!(
        book.take_warnings().last().unwrap().to_string().contains("\"Amount\" keeps its formula")
    );
}

#[test]
fn a_range_grows_with_the_formulas_beside_it() {
    let mut book =
        sheet("x,running,share\n1,=SUM(A$2:A2),=A2/A$4\n2,=SUM(A$2:A3),=A3/A$4\n=SUM(A2:A3),=B3");
    book.fill("A2:A3", &frame("x\n1\n2\n3\n4")).unwrap();
    assert_saved(
        &mut book,
        &[("B3", "=SUM(A$2:A3)"), ("B5", "10"), ("C5", "=A5/A$6"), ("A6", "10"), ("B6", "=B5")],
    );
}

#[test]
fn a_range_is_cleared_and_keeps_its_size() {
    let mut book = sheet("a,b\n1,1\n2,2\n=SUM(A2:B3)");
    book.fill("A1:B3", &frame("b,a\n2027-01-31,5")).unwrap();
    assert_saved(&mut book, &[("A2", "5"), ("A3", ""), ("A4", "=SUM(A2:B3)")]);
    assert!(book.range("B2").unwrap().moment(0, 0).is_some());
}

#[test]
fn a_header_is_written_only_where_there_is_none() {
    let mut book = Workbook::new();
    let data = frame("1,2").with_header(["a", "b"]);
    book.fill("A1", &data).unwrap();
    book.fill("A2", &frame("4,3").with_header(["b", "a"])).unwrap();
    assert_saved(&mut book, &[("B1", "b"), ("A2", "3"), ("A3", "")]);
}

#[test]
fn a_refused_fill_changes_nothing() {
    let mut old_rows = sheet("1,=A1\n2\n3");
    old_rows.set_default_sheet("Sheet1").unwrap();
    let too_long = format!("Item,Region,Units,Price\n{}", "x".repeat(40_000));
    for (mut book, reference, csv, cause) in [
        (old_rows.clone(), "A1", "7\n8", "it would leave old rows from row 3 on"),
        (old_rows.clone(), "B1", "7", "it would cover formulas in B1"),
        (old_rows, "A1:A3", "7,8", "it has 1 columns, but the data has 2"),
        (sales(), "Orders", "Item,Unit\nx,1", "did you mean \"Units\"?"),
        (sales(), "Orders", "Item,Item\nx,y", "the column \"Item\" twice"),
        (sales(), "Orders", &too_long, "at most 32767 characters"),
    ] {
        let before = book.to_bytes().unwrap();
        let error = book.fill(reference, &frame(csv)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(book.to_bytes().unwrap(), before);
    }
}

#[test]
fn settings_and_new_sheets_outlive_a_change_of_layout() {
    let mut book = sheet("=TWO()");
    book.register("TWO", |_| Ok(cellwise::Array::new(1, vec![2.0.into()]))).unwrap();
    book.add_sheet("New").unwrap();
    book.set_default_sheet("New").unwrap();
    book.set("A1", Input::formula("=Sheet1!A1*2")).unwrap();
    book.insert_columns("Sheet1", 1, 2).unwrap();
    book.copy_sheet("Sheet1", "Copy").unwrap();
    assert_eq!(book.get("A1").unwrap(), Value::Number(4.0));
    book.delete_sheet("Sheet1").unwrap();
    assert_eq!(book.formula("A1").unwrap().unwrap(), "=#REF!*2");
    assert_eq!(book.get("Copy!C1").unwrap(), Value::Number(2.0));
}

#[test]
fn a_total_that_stops_short_of_the_new_rows_is_pointed_out() {
    let mut book = sheet("1,=SUM(A1:A2),=SUM(A1:A4)");
    book.fill("A1:A4", &frame("1\n2")).unwrap();
    assert_eq!(book.take_warnings(), []);
    book.fill("A1:A4", &frame("1\n2\n3")).unwrap();
    let warnings: Vec<_> = book.take_warnings().iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["Sheet1!B1: it reads Sheet1!A1:A2, but the data now goes on to row 3"]);
}

#[test]
fn a_saved_value_does_not_outlive_the_rows_that_it_was_computed_from() {
    let mut book = sheet("1,=MACRO(A1:A3)\n2\n3");
    book.register("MACRO", |_| Ok(cellwise::Array::new(1, vec![6.0.into()]))).unwrap();
    let mut book = Workbook::from_bytes(book.to_bytes().unwrap()).unwrap();
    let kept_and_lost = |book: &mut Workbook| {
        let cells = book.calculate().unwrap().not_computed.remove(0);
        (cells.kept, cells.lost)
    };
    book.insert_rows("Sheet1", 1, 1).unwrap();
    assert_eq!(kept_and_lost(&mut book), (1, 0));
    book.delete_rows("Sheet1", 3, 1).unwrap();
    assert_eq!(kept_and_lost(&mut book).1, 1);
    book.allow_not_computed(true);
    assert_eq!(book.get("B2").unwrap(), cellwise::CellError::Name.into());
}

#[test]
fn positions_count_from_one() {
    let error = sales().delete_rows("Sales", 0, 1).unwrap_err();
    assert!(error.to_string().starts_with("Sales: its rows count from 1 to 1048576"));
    assert!(sales().insert_columns("Sales", 2, u32::MAX).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn totals_are_those_of_the_data_month_after_month(
        months in prop::collection::vec((prop::collection::vec(1..99, 0..6), any::<bool>()), 1..5),
    ) {
        let mut book = sales();
        let mut amounts = vec![480, 350, 540];
        for (units, appends) in months {
            let data = Frame::from_rows(units.iter().map(|&units| [units, 1])).with_header(["Units", "Price", "Region"]);
            if appends {
                book.append("Orders", &data).unwrap();
                amounts.extend(units);
            } else {
                book.fill("Orders", &data).unwrap();
                amounts = units;
            }
            let largest = amounts.iter().copied().max().unwrap_or(0);
            prop_assert_eq!(book.get("Revenue").unwrap(), f64::from(amounts.iter().sum::<i32>()).into());
            prop_assert_eq!(book.get("Summary!B4").unwrap(), f64::from(largest).into());
            prop_assert_eq!(book.range("Orders").unwrap().rows(), amounts.len().max(1));
        }
    }
}

#[test]
fn setting_a_header_renames_the_column() {
    let mut book = sales();
    let revenue = book.get("Revenue").unwrap().to_string();
    book.set("Sales!J1", Input::formula("=SUM(Orders[Units])+SUM(Orders[Price])")).unwrap();
    book.set_rows("Orders[[#Headers],[Units]:[Price]]", &frame("Price,2027")).unwrap();
    assert_eq!(book.table_header("Orders").unwrap()[3..5], ["Price", "2027"]);
    assert_eq!(book.get("Orders[[#Headers],[2027]]").unwrap(), "2027".into());
    assert_saved(&mut book, &[("Sales!J1", "=SUM(Orders[Price])+SUM(Orders[2027])")]);
    assert_eq!(book.get("Revenue").unwrap().to_string(), revenue);
}

#[test]
fn a_header_that_can_name_no_column_is_refused() {
    let mut book = sales();
    let before = book.to_bytes().unwrap();
    for (typed, ending) in [
        ("", "1 to 255 characters"),
        ("=1", "cannot be a formula"),
        ("ITEM", "of that name already"),
    ] {
        let error = book.set("Orders[[#Headers],[Units]]", Input::typed(typed)).unwrap_err();
        assert!(error.to_string().ends_with(ending), "{error}");
    }
    let error = book.fill("Sales!A1:H40", &frame("1")).unwrap_err();
    assert!(error.to_string().ends_with("the header of the table Orders"), "{error}");
    assert_eq!(book.to_bytes().unwrap(), before);
}

#[test]
fn the_text_of_old_rows_leaves_the_file() {
    let has_old_item = |change: &dyn Fn(&mut Workbook) -> cellwise::Result<()>| {
        let mut book = sales();
        let item = book.range("Orders[Item]").unwrap().text(1, 0);
        change(&mut book).unwrap();
        let bytes = book.to_bytes().unwrap();
        let strings = cellwise_xlsx::Zip::open(&bytes).unwrap().read("xl/sharedStrings.xml");
        String::from_utf8(strings.unwrap()).unwrap().contains(&item)
    };
    assert!(has_old_item(&|book| book.insert_rows("Sales", 1, 1)));
    assert!(!has_old_item(&|book| book.clear("Orders[Item]")));
    assert!(!has_old_item(&|book| book.fill("Orders", &frame("Region,Units,Price\nNorth"))));
    assert!(!has_old_item(&|book| book.delete_columns("Sales", 1, 3)));
    assert!(!has_old_item(&|book| book.delete_sheet("Sales")));
}
