//! Pivot tables follow their sources. Expected totals are worked out by hand from `SALES`.

use cellwise::{Aggregate, Input, NewPivot, Workbook};
use proptest::prelude::*;

use crate::fixture::Fixture;
use crate::support::{enter, open};

const SALES: [[&str; 5]; 7] = [
    ["Region", "Month", "Units", "Price", "Day"],
    ["North", "Feb", "1", "10", "45323"],
    ["North", "Jan", "2", "30", "45292"],
    ["South", "Jan", "4", "20", "45306"],
    ["West", "Mar", "8", "40", "45717"],
    ["South", "Mar", "16", "50", "45730"],
    ["North", "Jan", "32", "60", "45658"],
];
const REGIONS: &str = r#"<s v="North"/><s v="South"/><s v="West"/>"#;
const MONTHS: &str = r#"<s v="Jan"/><s v="Feb"/><s v="Mar"/>"#;
const ITEMS: &str = r#"<items><item x="0"/><item x="1"/><item x="2"/></items>"#;
const UNITS: &str = r#"<dataField name="Sold" fld="2"/>"#;
const BOTH: &str =
    r#"<dataField name="Sold" fld="2"/><dataField name="Top" fld="3" subtotal="max"/>"#;

/// A table in `H3` over `SALES`, which has never been drawn. Each string is a piece of its XML.
#[derive(Clone, Copy)]
struct Pivot<'a> {
    options: &'a str,
    /// The attributes and the content of the first two fields.
    region: (&'a str, &'a str),
    month: (&'a str, &'a str),
    rows: &'a [i32],
    columns: &'a [i32],
    data: &'a str,
    more: &'a str,
    regions: &'a str,
    /// A sixth field of the cache.
    derived: &'a str,
    more_of_cache: &'a str,
    /// Other cells of its sheet.
    cells: &'a str,
}

const BY_REGION: Pivot = Pivot {
    options: r#"outlineData="1""#,
    region: ("", ITEMS),
    month: ("", ITEMS),
    rows: &[0],
    columns: &[],
    data: UNITS,
    more: "",
    regions: REGIONS,
    derived: "",
    more_of_cache: "",
    cells: "",
};
const NESTED: Pivot = Pivot { rows: &[0, 1], ..BY_REGION };
const CROSSED: Pivot = Pivot { columns: &[1], ..BY_REGION };

impl Pivot<'_> {
    fn open(self) -> Workbook {
        let Self { options, data, more, regions, derived, more_of_cache, .. } = self;
        let cache = format!(
            r#"<pivotCacheDefinition refreshOnLoad="1"><cacheSource><worksheetSource ref="A1:E7" sheet="Model"/></cacheSource>
            <cacheFields><cacheField name="Region"><sharedItems>{regions}</sharedItems></cacheField>
            <cacheField name="Month"><sharedItems>{MONTHS}</sharedItems></cacheField><cacheField name="Units"/>
            <cacheField name="Price"/><cacheField name="Day"/>{derived}</cacheFields>{more_of_cache}</pivotCacheDefinition>"#
        );
        let field = |(attributes, content): (&str, &str)| {
            format!(r#"<pivotField showAll="0" {attributes}>{content}</pivotField>"#)
        };
        let others = field(("", "")).repeat(if derived.is_empty() { 3 } else { 4 });
        let fields = field(self.region) + &field(self.month) + &others;
        let [rows, columns] = [self.rows, self.columns]
            .map(|axis| axis.iter().map(|x| format!(r#"<field x="{x}"/>"#)).collect::<String>());
        let table = format!(
            r#"<pivotTableDefinition name="Totals" dataCaption="Values" {options}><location ref="H3"/>
            <pivotFields>{fields}</pivotFields><rowFields>{rows}</rowFields><colFields>{columns}</colFields>
            <dataFields>{data}</dataFields>{more}</pivotTableDefinition>"#
        );
        let cells = sales() + self.cells;
        open(Fixture { cells: &cells, pivot: Some((&cache, &table)), ..Fixture::default() })
    }

    /// It must look the same when the saved file is refreshed again.
    fn shown(self) -> String {
        let mut book = self.open();
        let first = shown(&mut book);
        let mut again = reopened(&mut book);
        again.refresh_pivots().unwrap();
        assert_eq!(shown(&mut again), first);
        first
    }
}

fn sales() -> String {
    let row = |(row, values): (u32, [&'static str; 5])| {
        ('A'..).zip(values).map(move |(col, value)| format!("{col}{row}: {value}\n"))
    };
    (1..).zip(SALES).flat_map(row).collect()
}

fn reopened(book: &mut Workbook) -> Workbook {
    Workbook::from_bytes(book.to_bytes().unwrap()).unwrap()
}

/// The rows from `H3` on, with commas between cells and bars between rows.
fn shown(book: &mut Workbook) -> String {
    let row = |row: u32| {
        let cell = |col: char| match book.get(&format!("{col}{row}")).unwrap() {
            cellwise::Value::Number(number) => ((number * 1000.0).round() / 1000.0).to_string(),
            other => other.to_string(),
        };
        ('H'..='Q').map(cell).collect::<Vec<_>>().join(",").trim_end_matches(',').to_owned()
    };
    (3..24).map(row).collect::<Vec<_>>().join(" | ").trim_end_matches([' ', '|']).to_owned()
}

/// What a table of regions by months shows of its values alone, with a data field's attributes.
fn values_as(attributes: &str, extension: &str) -> String {
    let data = format!(
        r#"<dataField name="Sold" fld="2" {attributes}><extLst><ext><dataField {extension}/></ext></extLst></dataField>"#
    );
    let shown = Pivot { data: &data, ..CROSSED }.shown();
    let rows = shown.split(" | ").skip(2).map(|row| row.split_once(',').map_or("", |it| it.1));
    rows.collect::<Vec<_>>().join(" | ")
}

#[test]
fn rows_nest_in_each_form() {
    let south = r#"<items><item x="0" sd="0"/><item x="1" n="S"/><item x="2" h="1"/></items>"#;
    assert_eq!(
        Pivot { region: ("", south), ..NESTED }.shown(),
        "Row Labels,Sold | North,35 | S,20 | Jan,4 | Mar,16 | Grand Total,55"
    );
    let tabular = r#"compact="0" outline="0""#;
    let options = r#"compactData="0" rowGrandTotals="0""#;
    assert_eq!(
        Pivot { options, region: (tabular, south), month: (tabular, ITEMS), ..NESTED }.shown(),
        "Region,Month,Sold | North,,35 | S,Jan,4 | ,Mar,16 | S Total,,20"
    );
    let custom = r#"maxSubtotal="1" countASubtotal="1" insertBlankRow="1""#;
    assert_eq!(
        Pivot { region: (custom, south), ..NESTED }.shown(),
        "Row Labels,Sold | North,35 |  | S | Jan,4 | Mar,16 | S Count,2 | S Max,16 |  | Grand Total,55"
    );
}

#[test]
fn data_fields_stand_in_rows_or_columns() {
    let region = ("", r#"<items><item x="0" h="1"/><item x="1"/><item x="2"/></items>"#);
    assert_eq!(
        Pivot { region, rows: &[0, -2], data: BOTH, ..BY_REGION }.shown(),
        "Row Labels | South | Sold,20 | Top,50 | West | Sold,8 | Top,40 | Total Sold,28 | Total Top,50"
    );
    assert_eq!(
        Pivot { region, rows: &[], columns: &[0, -2], data: BOTH, ..BY_REGION }.shown(),
        "Column Labels | South,,West,,Total Sold,Total Top | Sold,Top,Sold,Top | 20,50,8,40,28,50"
    );
}

#[test]
fn a_report_format_leaves_out_sum_of() {
    let options = r#"autoFormatId="4101""#;
    let data = r#"<dataField name="Sum of Units" fld="2"/>"#;
    assert_eq!(Pivot { options, data, rows: &[], ..BY_REGION }.shown(), "Units | 63");
}

#[test]
fn items_sort_by_label_list_or_value() {
    let by_month = |month| Pivot { month, rows: &[1], ..BY_REGION }.shown();
    assert_eq!(
        by_month((r#"sortType="descending""#, ITEMS)),
        "Row Labels,Sold | Mar,24 | Feb,1 | Jan,38 | Grand Total,63"
    );
    let in_march = format!(
        r#"{ITEMS}<autoSortScope><pivotArea><references><reference field="4294967294"><x/></reference>
        <reference field="1"><x v="2"/></reference></references></pivotArea></autoSortScope>"#
    );
    let shown = Pivot { region: (r#"sortType="descending""#, &in_march), ..CROSSED }.shown();
    assert!(
        shown.ends_with("South,4,,16,20 | West,,,8,8 | North,34,1,,35 | Grand Total,38,1,24,63"),
        "{shown}"
    );
}

#[test]
fn filters_keep_records_out_of_the_totals() {
    let filtered = |field: u32, kind: &str, test: &str| {
        let more = format!(
            r#"<filters><filter fld="{field}" type="{kind}" iMeasureFld="0"><autoFilter><filterColumn>{test}</filterColumn></autoFilter></filter></filters>"#
        );
        Pivot { more: &more, ..NESTED }.shown().replace("Row Labels,Sold | ", "")
    };
    assert_eq!(
        filtered(1, "count", r#"<top10 val="1"/>"#),
        "North,34 | Jan,34 | South,16 | Mar,16 | West,8 | Mar,8 | Grand Total,58"
    );
    let under_20 = r#"<customFilters><customFilter operator="lessThan" val="20"/></customFilters>"#;
    assert_eq!(filtered(0, "valueLessThan", under_20), "West,8 | Mar,8 | Grand Total,8");
    let no_th = r#"<customFilters><customFilter operator="notEqual" val="*TH"/></customFilters>"#;
    assert_eq!(filtered(0, "captionNotEndsWith", no_th), "West,8 | Mar,8 | Grand Total,8");
}

#[test]
fn a_page_filter_whose_item_has_gone_says_that_it_lets_all_through() {
    let more = r#"<pageFields><pageField fld="1" item="1"/></pageFields>"#;
    let mut book = Pivot { more, ..BY_REGION }.open();
    assert_eq!(book.get("I1").unwrap().to_string(), "Feb");
    assert_eq!(shown(&mut book), "Row Labels,Sold | North,1 | Grand Total,1");
    enter(&mut book, "B2", "Jan");
    assert_eq!(book.get("I1").unwrap().to_string(), "(All)");
    assert!(book.delete_rows("Model", 1, 1).unwrap_err().to_string().contains("pivot table"));
}

#[test]
fn values_are_shown_as_shares_differences_running_totals_and_ranks() {
    assert_eq!(
        values_as(r#"showDataAs="percentOfRow""#, ""),
        "0.971,0.029,0,1 | 0.2,0,0.8,1 | 0,0,1,1 | 0.603,0.016,0.381,1"
    );
    assert_eq!(
        values_as(r#"showDataAs="difference" baseField="1" baseItem="1048828""#, ""),
        ",-33,-1 | ,-4,16 | ,0,8 | ,-37,23"
    );
    assert_eq!(
        values_as(r#"showDataAs="percent" baseField="0" baseItem="1""#, ""),
        "8.5,,#NULL!,1.75 | 1,,1,1 | #NULL!,#NULL!,0.5,0.4 | "
    );
    assert_eq!(
        values_as(r#"showDataAs="runTotal" baseField="1""#, ""),
        "34,35,35 | 4,4,20 | 0,0,8 | 38,39,63"
    );
    assert_eq!(
        values_as(r#"baseField="0""#, r#"pivotShowAs="rankDescending""#),
        "1,1,,1 | 2,,1,2 | ,,2,3 | "
    );
}

#[test]
fn a_calculated_field_is_its_formula_of_the_sums() {
    let derived =
        r#"<cacheField name="Each" formula="ROUND(Price /'Units',1)" databaseField="0"/>"#;
    assert_eq!(
        Pivot { derived, data: r#"<dataField name="Mean" fld="5"/>"#, ..BY_REGION }.shown(),
        "Row Labels,Mean | North,2.9 | South,3.5 | West,5 | Grand Total,3.3"
    );
}

#[test]
fn a_calculated_item_reads_hidden_items_and_counts_in_the_total() {
    let regions = &format!(r#"{REGIONS}<s v="Gap" f="1"/>"#);
    let items =
        r#"<items><item x="0" h="1"/><item x="1" h="1"/><item x="2"/><item x="3" f="1"/></items>"#;
    let more_of_cache = r#"<calculatedItems><calculatedItem formula="Region[North]-Region[South]"><pivotArea>
        <references><reference field="0"><x v="3"/></reference></references></pivotArea></calculatedItem></calculatedItems>"#;
    let shown = Pivot { regions, region: ("", items), more_of_cache, ..CROSSED }.shown();
    assert!(shown.ends_with("West,,,8,8 | Gap,30,1,-16,15 | Grand Total,30,1,-8,23"), "{shown}");
}

#[test]
fn groups_follow_the_source() {
    let years = r#"<cacheField name="Years" databaseField="0"><fieldGroup base="4"><rangePr groupBy="years"
        startDate="2024-01-01T00:00:00" endDate="2024-02-02T00:00:00"/></fieldGroup></cacheField>"#;
    assert_eq!(
        Pivot { derived: years, rows: &[5], ..BY_REGION }.shown(),
        "Row Labels,Sold | 2024,7 | 2025,56 | Grand Total,63"
    );
    let by_hand = r#"<cacheField name="Half" databaseField="0"><fieldGroup base="0"><discretePr><x v="1"/><x v="1"/><x/>
        </discretePr><groupItems><s v="West"/><s v="Poles"/></groupItems></fieldGroup></cacheField>"#;
    let mut book = Pivot { derived: by_hand, rows: &[5], ..BY_REGION }.open();
    enter(&mut book, "A5", "East");
    assert_eq!(shown(&mut book), "Row Labels,Sold | East,8 | Poles,55 | Grand Total,63");
}

#[test]
fn readers_follow_edits_moves_and_reopening() {
    let cells = r#"F1: =GETPIVOTDATA("Units",H3,"Region","North")
        F2: =GETPIVOTDATA(H3,"South")
        F3: =SUM(I:I)"#;
    let mut book = Pivot { cells, ..BY_REGION }.open();
    let totals =
        |book: &mut Workbook| ["F1", "F2", "F3"].map(|at| book.get(at).unwrap().to_string());
    assert_eq!(totals(&mut book), ["35", "20", "126"]);
    enter(&mut book, "A2", "East");
    assert_eq!(totals(&mut book), ["34", "20", "126"]);
    enter(&mut book, "C3", "102");
    book.rename_sheet("Model", "Data").unwrap();
    assert_eq!(totals(&mut reopened(&mut book)), ["134", "20", "326"]);
    assert!(book.set("I4", 1.0).unwrap_err().to_string().contains("pivot table in H3:I8"));
}

#[test]
fn columns_of_the_source_may_come_and_go() {
    let mut book = Pivot { rows: &[1], data: BOTH, ..BY_REGION }.open();
    book.delete_columns("Model", 1, 1).unwrap();
    book.insert_columns("Model", 2, 1).unwrap();
    assert!(
        book.get("H3").unwrap_err().to_string().contains("column 2 of its source has no heading")
    );
    enter(&mut book, "B1", "Note");
    let mut again = reopened(&mut book);
    enter(&mut again, "C2", "100");
    assert!(shown(&mut again).ends_with("Jan,38,60 | Feb,100,10 | Mar,24,50 | Grand Total,162,60"));
    again.delete_columns("Model", 3, 1).unwrap();
    assert!(
        again.get("H5").unwrap_err().to_string().contains(r#"no longer has the column "Units""#)
    );
}

#[test]
fn a_table_without_room_names_what_is_in_its_way_until_that_goes() {
    let cells = "I8: note\nF1: =IFERROR(GETPIVOTDATA(\"Units\",H3),0)";
    let mut book = Pivot { cells, ..BY_REGION }.open();
    assert_eq!(book.get("F1").unwrap().as_number(), Some(63.0));
    enter(&mut book, "A2", "East");
    let error = book.get("F1").unwrap_err().to_string();
    assert!(error.contains("as H3:I8 it would cover I8"), "{error}");
    book.allow_not_computed(true);
    let mut again = reopened(&mut book);
    assert!(again.get("F1").is_err());
    assert_eq!(again.get("I8").unwrap().to_string(), "note");
    again.clear("I8").unwrap();
    assert_eq!(again.get("F1").unwrap().as_number(), Some(63.0));
}

#[test]
fn a_table_of_a_table_follows_and_a_loop_is_named() {
    let mut book = BY_REGION.open();
    book.add_pivot(&NewPivot::new("M3", "H3:I6").value("Sold", Aggregate::Max)).unwrap();
    enter(&mut book, "C5", "50");
    assert_eq!(book.get("M4").unwrap().as_number(), Some(50.0));
    enter(&mut book, "C5", "=M4+1");
    assert!(book.get("M4").unwrap_err().to_string().contains("depends on the table itself"));
}

#[test]
fn check_takes_no_cell_of_a_table_for_a_typed_one() {
    let mut book = crate::support::book(&(sales() + "J7: =SUM(J4:J6)"));
    book.add_pivot(&NewPivot::new("H3", "A1:E7").row("Region").value("Units", Aggregate::Sum))
        .unwrap();
    assert_eq!(book.get("I7").unwrap().as_number(), Some(63.0));
    assert_eq!(book.check().unwrap(), []);
}

#[test]
fn a_new_table_that_is_refused_changes_nothing() {
    let mut book = crate::support::book(&(sales() + "I5: x"));
    let before = book.to_bytes().unwrap();
    let mut refusal = |row| {
        let pivot = NewPivot::new("H3", "A1:E7").row(row).value("Units", Aggregate::Sum);
        book.add_pivot(&pivot).unwrap_err().to_string()
    };
    assert!(refusal("Region").ends_with("as H3:I7 it would cover I5"));
    assert!(refusal("Regoin").ends_with(r#"did you mean "Region"?"#));
    assert_eq!(book.to_bytes().unwrap(), before);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn every_total_is_what_sumifs_gives(edits in prop::collection::vec((2..8_u32, 0..4_usize, -9..9), 1..6)) {
        let mut book = crate::support::book(&sales());
        let pivot = NewPivot::new("H3", "A1:E7").row("Region").column("Month");
        book.add_pivot(&pivot.value("Units", Aggregate::Sum)).unwrap();
        for (row, region, units) in edits {
            let region = ["North", "SOUTH", "West", "East"][region];
            enter(&mut book, &format!("A{row}"), region);
            book.set(&format!("C{row}"), f64::from(units)).unwrap();
            let of_pivot = format!(r#"GETPIVOTDATA("Units",H3,"Region",A{row},"Month",B{row})"#);
            let check = format!(
                r#"=AND({of_pivot}=SUMIFS(C2:C7,A2:A7,A{row},B2:B7,B{row}),SUM(I5:L12)=4*SUM(C2:C7))"#
            );
            book.set("F1", Input::formula(&check)).unwrap();
            prop_assert_eq!(book.get("F1").unwrap(), true.into());
        }
    }
}
