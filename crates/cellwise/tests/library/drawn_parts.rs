//! Drawing what no edit can add: the rarer charts, and pictures outside a drawing.

use cellwise::{Drawing, SaveOptions, Workbook};

use crate::drawing::{pages, pixels, text, words};
use crate::fixture::zip;
use crate::support::{book, enter, options};

/// A relationship's id is its kind, and its target is a part of that name.
fn related(kinds: &[&str]) -> String {
    let one = |kind| format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="/{kind}.xml"/>"#);
    format!("<Relationships>{}</Relationships>", kinds.iter().map(one).collect::<String>())
}

/// A workbook of one tab. `links` says which parts point at which, and `image` is two red pixels.
fn package(tab: &str, parts: &[(&str, &str)], links: &[(&str, &[&str])]) -> Workbook {
    let workbook = format!(
        r#"<workbook><sheets><sheet name="Model" sheetId="1" r:id="{tab}"/></sheets></workbook>"#
    );
    let fixed = [
        ("[Content_Types].xml".into(), "<Types/>".into()),
        ("_rels/.rels".into(), related(&["officeDocument"])),
        ("officeDocument.xml".into(), workbook),
    ];
    let parts = parts.iter().map(|(name, xml)| (format!("{name}.xml"), (*xml).into()));
    let links =
        links.iter().map(|(name, kinds)| (format!("_rels/{name}.xml.rels"), related(kinds)));
    let all =
        fixed.into_iter().chain(parts).chain(links).map(|(name, xml)| (name, xml.into_bytes()));
    Workbook::from_bytes(zip(all.chain([("image.xml".into(), red_picture())]))).unwrap()
}

fn red_picture() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 255, 0, 0]).unwrap();
    file
}

fn worksheet(rows: &str, after: &str) -> String {
    format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>")
}

fn anchored(object: &str) -> String {
    let place = r#"<pos x="0" y="0"/><ext cx="4572000" cy="2743200"/>"#;
    format!("<wsDr><absoluteAnchor>{place}{object}</absoluteAnchor></wsDr>")
}

/// A chart sheet with this chart.
fn chart_sheet(space: &str) -> Workbook {
    let frame = anchored(
        r#"<graphicFrame><nvGraphicFramePr><cNvPr name="Chart"/></nvGraphicFramePr>
           <graphic><graphicData><chart r:id="chart"/></graphicData></graphic></graphicFrame>"#,
    );
    package(
        "chartsheet",
        &[
            ("chartsheet", r#"<chartsheet><drawing r:id="drawing"/></chartsheet>"#),
            ("drawing", &frame),
            ("chart", &format!("<chartSpace>{space}</chartSpace>")),
        ],
        &[
            ("officeDocument", &["chartsheet"]),
            ("chartsheet", &["drawing"]),
            ("drawing", &["chart"]),
        ],
    )
}

fn points(numbers: &[i32]) -> String {
    let point = |(at, number)| format!(r#"<pt idx="{at}"><v>{number}</v></pt>"#);
    numbers.iter().enumerate().map(point).collect()
}

fn literal(holder: &str, numbers: &[i32]) -> String {
    format!("<{holder}><numLit>{}</numLit></{holder}>", points(numbers))
}

/// An SVG of a plot. `value_axis` goes inside the second axis.
fn plotted(kind: &str, inside: &str, value_axis: &str) -> String {
    let plot = format!(r#"<{kind}>{inside}<axId val="1"/><axId val="2"/></{kind}>"#);
    let axes =
        format!(r#"<catAx><axId val="1"/></catAx><valAx><axId val="2"/>{value_axis}</valAx>"#);
    text(
        &mut chart_sheet(&format!("<chart><plotArea>{plot}{axes}</plotArea></chart>")),
        Drawing::Svg,
    )
}

/// The text in one of the charts that came with Excel 2016.
fn extended(kind: &str, layout: &str, numbers: &[i32]) -> String {
    let space = format!(
        r#"<chartData><data id="0"><numDim type="val"><lvl>{}</lvl></numDim></data></chartData>
           <chart><plotArea><plotAreaRegion><series layoutId="{kind}"><dataLabels/><dataId val="0"/>
           <layoutPr>{layout}</layoutPr></series></plotAreaRegion>
           <axis id="0"><catScaling/><tickLabels/></axis>
           <axis id="1"><valScaling/><tickLabels/></axis></plotArea></chart>"#,
        points(numbers)
    );
    words(&text(&mut chart_sheet(&space), Drawing::Svg)).join("|")
}

#[test]
fn a_waterfall_runs_up_to_the_sum_of_its_steps() {
    let shown = extended("waterfall", "", &[30, 30, 30, -5]);
    assert!(shown.contains("|100|") && shown.ends_with("30|30|30|-5"), "{shown}");
    let total = r#"<subtotals><idx val="2"/></subtotals>"#;
    assert!(!extended("waterfall", total, &[30, 30, 30, -5]).contains("|100|"));
}

#[test]
fn a_histogram_counts_its_bins() {
    let bins = r#"<binning><binSize val="10"/></binning>"#;
    let shown = extended("clusteredColumn", bins, &[0, 3, 10, 11, 25, 26]);
    assert!(shown.starts_with("[0, 10]|(10, 20]|(20, 30]") && shown.ends_with("3|1|2"), "{shown}");
}

#[test]
fn a_bubble_can_show_its_size() {
    let labels = r#"<dLbls><showBubbleSize val="1"/></dLbls>"#;
    let numbers =
        literal("xVal", &[1, 2]) + &literal("yVal", &[3, 4]) + &literal("bubbleSize", &[77, 99]);
    let svg = plotted("bubbleChart", &format!("<ser>{labels}{numbers}</ser>"), "");
    assert!(words(&svg).ends_with(&["77", "99"]));
}

#[test]
fn a_stock_that_falls_has_a_dark_bar() {
    let has_dark_bar = |close| {
        let series = [5, close].map(|price| format!("<ser>{}</ser>", literal("val", &[price])));
        plotted("stockChart", &(series.concat() + "<upDownBars/>"), "").contains("#404040")
    };
    assert!(has_dark_bar(3) && !has_dark_bar(8));
}

#[test]
fn an_axis_in_thousands_says_so() {
    let series = format!("<ser>{}</ser>", literal("val", &[7000]));
    let units = r#"<dispUnits><builtInUnit val="thousands"/><dispUnitsLbl/></dispUnits>"#;
    let svg = plotted("barChart", &series, units);
    assert!(words(&svg).contains(&"Thousands") && words(&svg).contains(&"8"));
}

#[test]
fn a_label_can_have_the_key_of_its_series() {
    let fills = |key| {
        let fill = r#"<spPr><solidFill><srgbClr val="123456"/></solidFill></spPr>"#;
        let labels = format!(r#"<dLbls><showLegendKey val="{key}"/><showVal val="1"/></dLbls>"#);
        let series = format!("<ser>{fill}{labels}{}</ser>", literal("val", &[7]));
        plotted("barChart", &series, "").matches("#123456").count()
    };
    assert_eq!([fills(0), fills(1)], [1, 2]);
}

fn with_shape(properties: &str) -> Workbook {
    with_object(&format!(
        r#"<sp><nvSpPr><cNvPr name="Box"/></nvSpPr><spPr>{properties}</spPr></sp>"#
    ))
}

fn with_object(object: &str) -> Workbook {
    let rows = r#"<row r="20"><c r="J20"><v>1</v></c></row>"#;
    package(
        "worksheet",
        &[
            ("worksheet", &worksheet(rows, r#"<drawing r:id="drawing"/>"#)),
            ("drawing", &anchored(object)),
        ],
        &[("officeDocument", &["worksheet"]), ("worksheet", &["drawing"]), ("drawing", &["image"])],
    )
}

#[test]
fn a_shadow_falls_beside_its_shape() {
    let mut book = with_shape(
        r#"<solidFill><srgbClr val="0000FF"/></solidFill><effectLst><outerShdw dist="127000">
           <srgbClr val="000000"><alpha val="40000"/></srgbClr></outerShdw></effectLst>"#,
    );
    assert_eq!(pixels(&mut book, [(470, 9), (485, 9), (500, 9)]).1, [0x0000FF, 0x999999, 0xFFFFFF]);
}

#[test]
fn what_is_cropped_from_a_picture_is_in_no_output() {
    let mut book = with_object(
        r#"<pic><nvPicPr><cNvPr name="Logo"/></nvPicPr>
           <blipFill><blip r:embed="image"/><srcRect l="50000" r="-50000"/></blipFill></pic>"#,
    );
    assert_eq!(pixels(&mut book, [(9, 9), (230, 9), (250, 9)]).1, [0xFF0000, 0xFF0000, 0xFFFFFF]);
    assert!(text(&mut book, Drawing::Pdf).contains("/Width 1"));
}

#[test]
fn a_picture_that_fills_a_shape_is_named() {
    let error = with_shape("<blipFill/>").draw(Drawing::Png, &SaveOptions::default()).unwrap_err();
    assert!(error.to_string().contains(r#"the picture that fills "Box""#), "{error}");
}

#[test]
fn a_background_shows_on_the_screen_and_is_not_printed() {
    let sheet = worksheet("<row><c><v>1</v></c></row>", r#"<picture r:id="image"/>"#);
    let links = [("officeDocument", &["worksheet"][..]), ("worksheet", &["image"])];
    let mut book = package("worksheet", &[("worksheet", &sheet)], &links);
    assert_eq!(pixels(&mut book, [(9, 9), (40, 9)]).1, [0xFF0000; 2]);
    assert!(text(&mut book, Drawing::Html).contains("<image"));
    assert!(!text(&mut book, Drawing::Pdf).contains("/Image"));
}

#[test]
fn a_header_can_hold_a_picture() {
    let after = r#"<headerFooter><oddHeader>&amp;L&amp;G</oddHeader></headerFooter>
        <legacyDrawingHF r:id="vmlDrawing"/>"#;
    let shape = r#"<xml><shape id="LH" style="width:30pt;height:20pt">
        <imagedata o:relid="image"/></shape></xml>"#;
    let mut book = package(
        "worksheet",
        &[("worksheet", &worksheet("<row><c><v>1</v></c></row>", after)), ("vmlDrawing", shape)],
        &[
            ("officeDocument", &["worksheet"]),
            ("worksheet", &["vmlDrawing"]),
            ("vmlDrawing", &["image"]),
        ],
    );
    assert!(text(&mut book, Drawing::Pdf).contains("/Image"));
}

#[test]
fn a_picture_in_a_cell_moves_with_it_and_goes_when_it_is_typed_over() {
    let metadata = r#"<metadata><metadataTypes><metadataType name="XLRICHVALUE"/></metadataTypes>
        <futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>
        <valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>"#;
    let structures = r#"<rvStructures><s><k n="_rvRel:LocalImageIdentifier"/></s></rvStructures>"#;
    let kinds =
        ["worksheet", "sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel"];
    let contents = [
        &*worksheet(r#"<row><c t="e" vm="1"><v>#VALUE!</v></c></row>"#, ""),
        metadata,
        r#"<rvData><rv s="0"><v>0</v></rv></rvData>"#,
        structures,
        r#"<richValueRels><rel r:id="image"/></richValueRels>"#,
    ]
    .map(String::from);
    let parts: Vec<_> = kinds.into_iter().zip(contents.iter().map(String::as_str)).collect();
    let mut book =
        package("worksheet", &parts, &[("officeDocument", &kinds), ("richValueRel", &["image"])]);
    book.insert_rows("Model", 1, 1).unwrap();
    enter(&mut book, "A1", "x");
    assert_eq!(pixels(&mut book, [(32, 30), (9, 30)]).1, [0xFF0000, 0xFFFFFF]);
    assert_eq!(pages(&mut book), ["x"]);
    enter(&mut book, "A2", "=1/0");
    assert_eq!(pages(&mut book), ["x|#DIV/0!"]);
}

#[test]
fn the_fonts_of_a_folder_come_first() {
    let mut book = book("A1: text");
    let edit = r#"[{"op": "format", "ref": "A1", "font": "Liberation Mono"}]"#;
    book.apply(&cellwise::Edit::parse_list(edit).unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let fonts = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../render/fonts");
    std::fs::copy(fonts.join("LiberationMono-Italic.ttf"), folder.path().join("a.ttf")).unwrap();
    let given = options(|it: &mut SaveOptions| it.font_dir = vec![folder.path().into()]);
    let file = book.draw(Drawing::Pdf, &given).unwrap();
    assert!(String::from_utf8_lossy(&file).contains("LiberationMono-Italic"));
}

#[test]
fn bars_that_lie_down_have_their_data_table() {
    let bars =
        format!(r#"<barChart><barDir val="bar"/><ser>{}</ser></barChart>"#, literal("val", &[77]));
    let mut book = chart_sheet(&format!("<chart><plotArea>{bars}<dTable/></plotArea></chart>"));
    assert_eq!(words(&text(&mut book, Drawing::Svg)), ["1", "Series1", "77"]);
}
