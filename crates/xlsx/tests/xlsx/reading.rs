use std::sync::Arc;

use cellwise_base::{CellError, DateSystem, SheetId, Value};
use cellwise_model::Document;
use cellwise_model::features::{Comparison, ValidationKind};
use cellwise_model::{Formula, FormulaKind, SheetKind};

use crate::fixture::{File, RELATIONSHIPS, SHEET, WORKBOOK, area, cell, zip};

fn constant(loaded: &Document, at: &str) -> Value {
    loaded.values[0].get(cell(at).row, cell(at).col).clone()
}

fn saved(loaded: &Document, at: &str) -> Value {
    loaded.model.sheets[0].saved.get(cell(at).row, cell(at).col).clone()
}

fn formula<'a>(loaded: &'a Document, at: &str) -> &'a Arc<Formula> {
    &loaded.model.sheets[0].formulas.at(cell(at).row, cell(at).col).unwrap().formula
}

#[test]
fn each_type_of_cell_gives_its_value() {
    for (rest_of_cell, value) in [
        ("><v>-1.5E-3</v></c>", Value::Number(-0.0015)),
        (r#" t="n"><v> 12 </v></c>"#, 12.0.into()),
        ("><v>NaN</v></c>", CellError::Num.into()),
        (r#" t="b"><v>1</v></c>"#, true.into()),
        (r#" t="b"><v>false</v></c>"#, false.into()),
        (r#" t="e"><v>#DIV/0!</v></c>"#, CellError::Div0.into()),
        (r#" t="str"><v>a &amp; b</v></c>"#, "a & b".into()),
        (r#" t="str"><v/></c>"#, "".into()),
        (r#" t="inlineStr"><is><t><![CDATA[<row>&]]></t></is></c>"#, "<row>&".into()),
        (r#" t="inlineStr"><v>misplaced</v></c>"#, "misplaced".into()),
        (r#" t="d"><v>2024-01-01T18:00:00Z</v></c>"#, 45292.75.into()),
        (r#" t="d"><v>PT36H0M0S</v></c>"#, 1.5.into()),
        (r#" t="d"><v>06:00:00.000</v></c>"#, 0.25.into()),
        (r#" s="3"/>"#, Value::Blank),
        (r#" t="s"><v></v></c>"#, Value::Blank),
    ] {
        let loaded = File::new(&format!(r#"<row r="2"><c r="B2"{rest_of_cell}</row>"#)).read();
        assert_eq!(constant(&loaded, "B2"), value, "{rest_of_cell}");
    }
}

#[test]
fn a_shared_string_is_its_runs_without_phonetics() {
    for (item, text) in [
        ("<t>plain</t>", "plain"),
        (r#"<r><rPr><b/></rPr><t xml:space="preserve">a </t></r><r><t>b</t></r>"#, "a b"),
        (r#"<t>東</t><rPh sb="0" eb="1"><t>ひがし</t></rPh><phoneticPr fontId="1"/>"#, "東"),
        ("<t> trimmed </t>", "trimmed"),
        ("<t>a_x000D_\r\nb_x005F_x000A_&#x1F600;_xD83D__xDE00_</t>", "a\r\nb_x000A_😀😀"),
        ("", ""),
    ] {
        let strings = format!("<sst><si/><si>{item}</si></sst>");
        let file = File::new(r#"<row r="1"><c r="A1" t="s"><v>1</v></c></row>"#);
        let loaded = file.part("sharedStrings", "xl/strings.xml", &strings).read();
        assert_eq!(constant(&loaded, "A1"), text.into());
    }
}

#[test]
fn space_may_be_preserved_for_a_whole_part() {
    let rows = r#"<row><c t="inlineStr"><is><t> a </t></is></c></row>"#;
    let file = File::new(rows).replace(SHEET, "<worksheet", r#"<worksheet xml:space="preserve""#);
    assert_eq!(constant(&file.read(), "A1"), " a ".into());
}

#[test]
fn rows_and_cells_without_numbers_follow_the_one_before() {
    let rows = r#"<row r="3"><c r="B3"/><c><v>1</v></c></row><row/><row><c><v>2</v></c></row>
        <row><c r="D9"><v>3</v></c></row>"#;
    let loaded = File::new(rows).read();
    assert_eq!(
        ["C3", "A5", "D9"].map(|at| constant(&loaded, at)),
        [1.0, 2.0, 3.0].map(Value::Number)
    );
}

#[test]
fn parts_are_found_by_relative_targets_in_any_case() {
    let file = File::new("<row><c><v>7</v></c></row>");
    let file = file.replace(RELATIONSHIPS, "/xl/worksheets/sheet1", "../XL/./Worksheets/sheet%31");
    assert_eq!(constant(&file.read(), "A1"), 7.0.into());
}

#[test]
fn parts_may_be_in_utf16() {
    let file = File::new(r#"<row><c t="str"><v>é</v></c></row>"#);
    let encode = |xml| {
        let declared = format!("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?>{xml}");
        Vec::from_iter(declared.encode_utf16().flat_map(u16::to_le_bytes))
    };
    let parts: Vec<_> = file.0.iter().map(|(name, xml)| (name.as_str(), encode(xml))).collect();
    let loaded = cellwise_xlsx::read(zip(parts.iter().map(|(name, bytes)| (*name, &**bytes))));
    assert_eq!(constant(&loaded.unwrap().document, "A1"), "é".into());
}

#[test]
fn a_part_is_read_in_the_encoding_that_it_declares() {
    for (encoding, text) in [("ISO-8859-1", &b"\xE9"[..]), ("utf-16", "é".as_bytes())] {
        let head = format!(r#"<?xml version="1.0" encoding="{encoding}"?><worksheet><sheetData>"#);
        let tail = b"</v></c></row></sheetData></worksheet>";
        let sheet = [head.as_bytes(), b"<row><c t='str'><v>", text, tail].concat();
        let file = File::new("");
        let parts = file.0.iter().map(|(name, xml)| {
            (name.as_str(), if name == SHEET { &sheet[..] } else { xml.as_bytes() })
        });
        assert_eq!(constant(&cellwise_xlsx::read(zip(parts)).unwrap().document, "A1"), "é".into());
    }
}

#[test]
fn a_style_that_is_given_in_alternatives_is_the_standard_one() {
    let styles = r#"<styleSheet><cellXfs><xf/><mc:AlternateContent><mc:Choice Requires="hs"><xf numFmtId="1"/></mc:Choice>
        <mc:Fallback><xf numFmtId="2"/></mc:Fallback></mc:AlternateContent><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    let loaded = File::new("").part("styles", "xl/styles.xml", styles).read();
    assert_eq!(loaded.model.number_formats, ["General", "0.00", "0%"]);
}

#[test]
fn copies_of_a_formula_are_stored_once_however_they_are_written() {
    let rows = (1..=120).map(|row| {
        let formula = match row {
            20 => r#"<f t="shared" ref="B20:B99" si="4">A20&gt;$A$1</f>"#.into(),
            21..30 => r#"<f t="shared" si="4"/>"#.into(),
            50 => "<f>A50&gt;$A$2</f>".into(),
            _ => format!("<f>A{row}&gt;$A$1</f>"),
        };
        format!(r#"<row r="{row}"><c r="B{row}">{formula}</c></row>"#)
    });
    let loaded = File::new(&String::from_iter(rows)).read();
    let spans = loaded.model.sheets[0].formulas.within(area("A1:Z999"));
    assert_eq!(
        Vec::from_iter(spans.map(|(cells, _)| cells)),
        ["B1:B49", "B50", "B51:B120"].map(area)
    );
    assert!(Arc::ptr_eq(formula(&loaded, "B1"), formula(&loaded, "B120")));
    assert_eq!(
        (formula(&loaded, "B25").text(), formula(&loaded, "B25").origin()),
        ("A1>$A$1", cell("B1"))
    );
}

#[test]
fn a_follower_may_come_before_its_master_or_have_none() {
    let rows = r#"<row><c><f t="shared" si="0"/></c><c><f t="shared" si="0" ref="A1:B1">B2</f></c>
        <c><f t="shared" si="9"/><v>5</v></c></row>"#;
    let loaded = File::new(rows).read();
    assert!(Arc::ptr_eq(formula(&loaded, "A1"), formula(&loaded, "B1")));
    assert_eq!((formula(&loaded, "C1").text(), saved(&loaded, "C1")), ("", 5.0.into()));
}

#[test]
fn a_zero_beside_full_calc_on_load_is_no_saved_value() {
    let file =
        File::new("<row><c><f>X1</f><v>0</v></c><c><f>X2</f><v>4</v></c><c><v>0</v></c></row>");
    assert_eq!(saved(&file.read(), "A1"), 0.0.into());
    let loaded = file.append(WORKBOOK, r#"<calcPr fullCalcOnLoad="1"/>"#).read();
    assert_eq!([saved(&loaded, "A1"), saved(&loaded, "B1")], [Value::Blank, 4.0.into()]);
    assert_eq!([constant(&loaded, "A1"), constant(&loaded, "C1")], [Value::Blank, 0.0.into()]);
}

#[test]
fn a_data_table_knows_its_inputs() {
    for (attributes, row_input, col_input) in [
        (r#"dt2D="1" dtr="1" r1="A1" r2="A2""#, Some("A1"), Some("A2")),
        (r#"dt2D="0" dtr="1" r1="A1""#, Some("A1"), None),
        (r#"r1="A1""#, None, Some("A1")),
        (r#"dtr="1" del1="1" r1="A1""#, None, None),
    ] {
        let rows = format!(
            r#"<row r="5"><c r="C5"><f t="dataTable" ref="C5:D7" {attributes}/></c></row>"#
        );
        let row_input = row_input.map(cell);
        let col_input = col_input.map(cell);
        let kind = FormulaKind::DataTable { rows: 3, cols: 2, row_input, col_input };
        assert_eq!(formula(&File::new(&rows).read(), "C5").kind(), kind);
    }
}

#[test]
fn the_main_part_gives_tabs_names_and_settings() {
    let rest = r#"<workbookPr date1904="true"/><fileVersion appName="xl"/>
        <definedNames><definedName name="Rate" localSheetId="0" hidden="1">Data!$A$1&amp;1</definedName></definedNames>
        <calcPr iterate="1" iterateCount="7" fullPrecision="0"/>"#;
    let chart_tab = r#"<sheet name="A &amp; B" state="veryHidden" r:id="chartsheet"/></sheets>"#;
    let file = File::new("").part("chartsheet", "xl/chart.xml", "<chartsheet/>");
    let model = file.append(WORKBOOK, rest).replace(WORKBOOK, "</sheets>", chart_tab).read().model;
    let tab = &model.sheets[1];
    let name = &model.names[0];
    let settings = &model.settings;
    assert_eq!((&*tab.name, tab.kind, tab.hidden), ("A & B", SheetKind::Other, true));
    assert_eq!((&*name.formula, name.scope, name.hidden), ("Data!$A$1&1", Some(SheetId(0)), true));
    assert_eq!(settings.date_system, DateSystem::From1904);
    assert_eq!(settings.iteration.map(|all| (all.max_sweeps, all.max_change)), Some((7, 0.001)));
    assert!(settings.precision_as_displayed && settings.saved_by_excel);
}

#[test]
fn a_cell_takes_its_own_format_or_that_of_its_row_or_column() {
    let sheet = r#"<worksheet><cols><col min="1" max="2" style="1"/></cols><sheetData>
        <row r="1"><c r="A1"/></row><row r="2" s="2" customFormat="1"/></sheetData></worksheet>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="170" formatCode="0 &quot;m&quot;"/></numFmts>
        <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="170"/></cellXfs></styleSheet>"#;
    let model = File::with_sheet(sheet).part("styles", "xl/styles.xml", styles).read().model;
    let formats = ["A1", "B1", "B2", "C1"].map(|at| model.number_format(cell(at)));
    assert_eq!(formats, ["General", "m/d/yyyy", "0 \"m\"", "General"]);
}

#[test]
fn a_sheet_has_hidden_rows_merges_tables_and_filters_with_criteria() {
    let table = r#"<table name="Old" displayName="Sales" ref="D1:E9" totalsRowCount="1">
        <autoFilter ref="D1:E8"><filterColumn colId="0"><filters/></filterColumn></autoFilter>
        <tableColumns><tableColumn name="Net_x000a_price"/><tableColumn name="B"/></tableColumns></table>"#;
    let model = File::new(r#"<row r="4" hidden="1"/><row r="5" hidden="false"/>"#)
        .append(
            SHEET,
            r#"<autoFilter ref="A1:B9"/><mergeCells><mergeCell ref="G1:H2"/></mergeCells>"#,
        )
        .relate("xl/worksheets/_rels/sheet1.xml.rels", "table", "xl/table.xml", table)
        .read()
        .model;
    let sheet = &model.sheets[0];
    let table = &model.tables[0];
    assert_eq!([2, 3, 4].map(|row| sheet.styles.row(row).hidden), [false, true, false]);
    assert_eq!((&sheet.merged, &sheet.filters), (&vec![area("G1:H2")], &vec![area("D1:E8")]));
    assert_eq!(
        (&*table.name, table.area, table.has_header, table.has_totals),
        ("Sales", area("D1:E9"), true, true)
    );
    assert_eq!(table.columns, ["Net\nprice", "B"]);
}

#[test]
fn formulas_read_what_is_cached_from_other_workbooks() {
    let link = r#"<externalLink><externalBook r:id="path"><sheetNames><sheetName val="Rates"/></sheetNames>
        <definedNames><definedName name="Vat" refersTo="='Rates'!$B$2"/></definedNames>
        <sheetDataSet><sheetData sheetId="0"><row r="2"><cell r="B2"><v>0.25</v></cell></row></sheetData>
        </sheetDataSet></externalBook></externalLink>"#;
    let target = r#"<Relationships><Relationship Id="path" Type="x" Target="rates.xlsx" TargetMode="External"/></Relationships>"#;
    let mut file = File::new("<row><c><f>[1]Rates!B2+[1]!Vat</f></c></row>")
        .part("externalLink", "xl/link.xml", link)
        .append(
            WORKBOOK,
            r#"<externalReferences><externalReference r:id="externalLink"/></externalReferences>"#,
        );
    file.0.insert("xl/_rels/link.xml.rels".into(), target.into());
    assert_eq!(file.read().model.links[0].target, "rates.xlsx");
    assert_eq!(saved(&file.recalculated().read(), "A1"), 0.5.into());
}

#[test]
fn validations_are_read_from_the_sheet_and_its_extensions() {
    let rules = r#"<dataValidations><dataValidation type="whole" operator="lessThan" allowBlank="1" sqref="A1:A5 C1">
        <formula1>10</formula1></dataValidation></dataValidations>
        <extLst><ext><x14:dataValidations><x14:dataValidation type="list">
        <x14:formula1><xm:f>Lists!$A$1:$A$3</xm:f></x14:formula1><xm:sqref>B2</xm:sqref>
        </x14:dataValidation></x14:dataValidations></ext></extLst>"#;
    let package = File::new("<row/>").append(SHEET, rules).open().package;
    let [bound, list] = package.validations(SheetId(0)) else { panic!("two rules") };
    assert_eq!(
        (bound.kind, bound.operator, bound.allows_blank),
        (ValidationKind::Whole, Comparison::Less, true)
    );
    assert_eq!((&bound.areas, &*bound.formulas[0]), (&vec![area("A1:A5"), area("C1")], "10"));
    assert_eq!(
        (list.kind, list.areas[0], &*list.formulas[0]),
        (ValidationKind::List, area("B2"), "Lists!$A$1:$A$3")
    );
}

#[test]
fn a_workbook_from_a_mac_has_its_character_codes() {
    let saved_by = |application: &str| {
        let properties =
            format!("<Properties><Application>{application}</Application></Properties>");
        let file = File::new(r#"<row r="1"><c r="A1"><f>CHAR(128)</f></c></row>"#);
        file.relate("_rels/.rels", "extended-properties", "docProps/app.xml", &properties)
            .recalculated()
    };
    assert!(saved_by("Microsoft Macintosh Excel").rows().contains("<v>Ä</v>"));
    assert!(saved_by("Microsoft Excel").rows().contains("<v>€</v>"));
}

#[test]
fn a_links_cache_may_span_many_chunks() {
    let sheet = |id: u32| {
        let row =
            |row| format!(r#"<row r="{row}"><cell r="B{row}"><v>{}</v></cell></row>"#, row + id);
        format!(
            r#"<sheetData sheetId="{id}">{}</sheetData>"#,
            (1..=9000).map(row).collect::<String>()
        )
    };
    let link = format!(
        r#"<externalLink><externalBook><sheetNames><sheetName val="a"/><sheetName val="b"/></sheetNames>
        <sheetDataSet>{}{}</sheetDataSet></externalBook></externalLink>"#,
        sheet(0),
        sheet(1)
    );
    let list =
        r#"<externalReferences><externalReference r:id="externalLink"/></externalReferences>"#;
    let file = File::new("").part("externalLink", "xl/link.xml", &link).append(WORKBOOK, list);
    for (id, cells) in (0..).zip(&file.read().values[1..=2]) {
        assert!((0..9000).all(|row| cells.get(row, 1) == &f64::from(row + 1 + id).into()));
    }
}
