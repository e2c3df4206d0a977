//! PDF, PNG, SVG and HTML, and autofit.

use cellwise::{Drawing, Edit, ErrorKind, SaveOptions, WarningKind, Workbook};
use serde_json::json;

use crate::fixture::zip;
use crate::support::{book, enter, options};

fn edited(cells: &str, edits: serde_json::Value) -> Workbook {
    let mut book = book(cells);
    book.apply(&Edit::parse_list(&edits.to_string()).unwrap()).unwrap();
    book
}

pub fn text(book: &mut Workbook, format: Drawing) -> String {
    String::from_utf8_lossy(&book.draw(format, &SaveOptions::default()).unwrap()).into()
}

/// The runs of text in an SVG.
pub fn words(svg: &str) -> Vec<&str> {
    svg.split("opacity=\"0\">")
        .skip(1)
        .filter_map(|rest| Some(rest.split_once("</text>")?.0))
        .collect()
}

pub fn pages(book: &mut Workbook) -> Vec<String> {
    let pages = book.draw_pages(Drawing::Svg, &SaveOptions::default()).unwrap();
    pages.into_iter().map(|page| words(str::from_utf8(&page).unwrap()).join("|")).collect()
}

/// The width, and the colour at each of some points.
pub fn pixels<const N: usize>(
    book: &mut Workbook,
    points: [(usize, usize); N],
) -> (usize, [u32; N]) {
    let file = book.draw(Drawing::Png, &SaveOptions::default()).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut samples).unwrap().width as usize;
    let color = |(x, y)| {
        samples[3 * (y * width + x)..][..3].iter().fold(0, |rgb, &it| rgb << 8 | u32::from(it))
    };
    (width, points.map(color))
}

/// A workbook of one sheet with these rows and this drawing.
fn with_parts(rows: &str, drawing: &str) -> Workbook {
    let related = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="x/{kind}" Target="/{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("[Content_Types].xml", "<Types/>".into()),
        ("_rels/.rels", related("officeDocument", "book.xml")),
        (
            "book.xml",
            r#"<workbook><sheets><sheet name="Model" sheetId="1" r:id="a"/></sheets></workbook>"#
                .into(),
        ),
        ("_rels/book.xml.rels", related("worksheet", "sheet.xml")),
        (
            "sheet.xml",
            format!(r#"<worksheet><sheetData>{rows}</sheetData><drawing r:id="a"/></worksheet>"#),
        ),
        ("_rels/sheet.xml.rels", related("drawing", "drawing.xml")),
        ("drawing.xml", format!("<wsDr>{drawing}</wsDr>")),
    ];
    Workbook::from_bytes(zip(parts.into_iter().map(|(name, xml)| (name.into(), xml)))).unwrap()
}

#[test]
fn a_default_cell_is_64_by_20_pixels() {
    let mut book = edited("B2: 1", json!([{"op": "format", "ref": "A1", "fill": "#FFF2CC"}]));
    assert_eq!(
        pixels(&mut book, [(63, 19), (66, 10), (30, 22), (128, 30)]),
        (129, [0xFFF2CC, 0xFFFFFF, 0xFFFFFF, 0xE0E0E0])
    );
}

#[test]
fn numbers_give_way_to_narrow_columns() {
    let mut book = edited(
        "A1: 1234.56789\nA2: 123456789\nA3: 123456789",
        json!([{"op": "format", "ref": "A3", "number": "#,##0"}]),
    );
    assert_eq!(words(&text(&mut book, Drawing::Svg)), ["1234.568", "1.23E+08", "########"]);
}

#[test]
fn conditional_formats_follow_the_new_values() {
    let rule = json!([{"op": "add_conditional_format", "ref": "A1:A2", "formula": "=A1<0", "fill": "#FF0000"}]);
    let mut book = edited("A1: 1\nA2: =-A1", rule);
    assert_eq!(pixels(&mut book, [(9, 9), (9, 29)]).1, [0xFFFFFF, 0xFF0000]);
    enter(&mut book, "A1", "-1");
    assert_eq!(pixels(&mut book, [(9, 9), (9, 29)]).1, [0xFF0000, 0xFFFFFF]);
}

#[test]
fn a_scale_blends_its_colours_and_a_table_has_bands() {
    let edits = json!([
        {"op": "add_table", "ref": "A1:A4", "name": "T", "style": "TableStyleMedium2"},
        {"op": "add_conditional_format", "ref": "B2:B4", "scale": ["#000000", "#0000C8"]},
    ]);
    let mut book = edited("A1: n\nB2: 0\nB3: 1\nB4: 4", edits);
    assert_eq!(pixels(&mut book, [(30, 9), (30, 49), (70, 49)]).1, [0x4472C4, 0xFFFFFF, 0x000032]);
}

#[test]
fn pages_repeat_titles_and_are_numbered() {
    let setup = json!([{"op": "page_setup", "sheet": "Model", "paper": "a4", "repeat_rows": "1:1", "footer": "{page} of {pages}"}]);
    // Between margins of 0.75 inches, A4 takes 50 rows of 14.5 points.
    let mut book = edited("A1: Title\nA50: last\nA51: next", setup);
    assert_eq!(pages(&mut book), ["1| of |2|Title|last", "2| of |2|Title|next"]);
    book.apply(
        &Edit::parse_list(r#"[{"op": "page_setup", "sheet": "Model", "fit_height": 1}]"#).unwrap(),
    )
    .unwrap();
    assert_eq!(pages(&mut book).len(), 1);
}

#[test]
fn empty_pages_below_the_rest_are_left_out() {
    assert_eq!(pages(&mut book("A1: a\nA60: b\nK1: c")), ["a", "b", "c"]);
}

#[test]
fn what_is_hidden_is_in_no_output() {
    let edits = json!([
        {"op": "hide", "ref": "2:2"}, {"op": "hide", "ref": "B:B"},
        {"op": "add_sheet", "name": "secret"}, {"op": "set", "ref": "secret!A1", "value": "secret"}, {"op": "hide", "ref": "secret"},
    ]);
    let mut book =
        edited("A1: =LEN(\"secret\")\nA2: secret\nB3: secret words that run on\nC3: x", edits);
    assert_eq!(pages(&mut book), ["6|x"]);
    assert!(
        ![Drawing::Svg, Drawing::Html]
            .iter()
            .any(|&format| text(&mut book, format).contains("secret"))
    );
    let asked = options(|it: &mut SaveOptions| it.sheet = Some("secret".into()));
    assert_eq!(book.draw(Drawing::Pdf, &asked).unwrap_err().place(), Some("secret"));
}

#[test]
fn text_stays_text() {
    let mut book = edited(
        "A1: <script>&",
        json!([{"op": "format", "ref": "A1", "font": "x'}</style><script>"}]),
    );
    for format in [Drawing::Svg, Drawing::Html] {
        let page = text(&mut book, format);
        assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
    }
}

#[test]
fn a_chart_shows_the_calculated_cells() {
    let chart = json!([{"op": "add_chart", "ref": "D1", "kind": "column", "data": "A1:B3", "title": "Sales"}]);
    let mut book = edited("A1: Year\nB1: Sold\nA2: then\nB2: 1\nA3: now\nB3: =B2*7", chart);
    assert!(!words(&text(&mut book, Drawing::Svg)).contains(&"80"));
    enter(&mut book, "B2", "10");
    let svg = text(&mut book, Drawing::Svg);
    assert!(words(&svg).contains(&"80") && words(&svg).contains(&"Sales"));
    assert_eq!(words(&svg).iter().filter(|&&word| word == "now").count(), 2);
}

#[test]
fn rich_text_moves_with_its_cell_and_goes_when_it_is_typed_over() {
    let runs = r#"<r><t>CO</t></r><r><rPr><color rgb="FFFF0000"/></rPr><t>2</t></r>"#;
    let mut book = with_parts(&format!(r#"<row><c t="inlineStr"><is>{runs}</is></c></row>"#), "");
    book.insert_rows("Model", 1, 1).unwrap();
    enter(&mut book, "A1", "CO2");
    let svg = text(&mut book, Drawing::Svg);
    assert_eq!(words(&svg), ["CO2", "CO", "2"]);
    assert!(svg.contains("#ff0000"));
}

#[test]
fn what_cannot_be_drawn_is_an_error_or_a_frame_with_a_warning() {
    let anchor = r#"<oneCellAnchor><from><col>1</col><row>1</row></from><ext cx="2000000" cy="900000"/>
        <sp><nvSpPr><cNvPr name="Sun"/></nvSpPr><spPr><prstGeom prst="sun"/></spPr></sp></oneCellAnchor>"#;
    let mut book = with_parts("", anchor);
    let error = book.draw(Drawing::Pdf, &SaveOptions::default()).unwrap_err();
    assert_eq!((error.kind(), error.place()), (ErrorKind::NotComputed, Some("Model!B2")));
    book.allow_not_computed(true);
    assert_eq!(pages(&mut book), ["Sun (not drawn)"]);
    assert_eq!(book.take_warnings()[0].kind, WarningKind::NotDrawn);
}

#[test]
fn a_character_without_a_font_is_named() {
    let error = book("A1: \u{10FFFD}").draw(Drawing::Png, &SaveOptions::default()).unwrap_err();
    assert!(error.to_string().contains("U+10FFFD"), "{error}");
}

#[test]
fn a_stray_cell_is_refused_but_a_range_is_drawn() {
    let mut book = book("A1: 1");
    enter(&mut book, "XFD1048576", "2");
    let range = options(|it: &mut SaveOptions| it.range = Some("A1:B2".into()));
    for format in [Drawing::Pdf, Drawing::Png, Drawing::Html] {
        let error = book.draw(format, &SaveOptions::default()).unwrap_err();
        assert!(error.to_string().contains("`range`"), "{error}");
        assert!(book.draw(format, &range).is_ok());
    }
}

#[test]
fn a_range_that_runs_to_the_edge_ends_with_what_shows() {
    let mut book = book("A1: 1\nB2: 2\nC3: 3");
    let [open, closed] = ["B2:XFD1048576", "B2:C3"].map(|range| {
        let range = options(|it: &mut SaveOptions| it.range = Some(range.into()));
        book.draw(Drawing::Html, &range).unwrap()
    });
    assert_eq!(open, closed);
}

#[test]
fn a_pdf_is_the_same_on_any_number_of_threads_and_keeps_its_links() {
    let edits = json!([{"op": "set", "ref": "A2:C900", "formula": "=ROW()"}, {"op": "set_hyperlink", "ref": "A1", "url": "https://example.com"}]);
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            edited("A1: x", edits.clone()).draw(Drawing::Pdf, &SaveOptions::default()).unwrap()
        })
    });
    assert!(one == four);
    let file = String::from_utf8_lossy(&one);
    assert!(file.contains("/URI (https://example.com") && file.contains("/Title (Model)"));
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    let dpi = options(|it: &mut SaveOptions| it.dpi = Some(200));
    assert!(book("A1: 1").draw(Drawing::Pdf, &dpi).is_err());
    assert!(book("A1: 1").write(Vec::new(), &dpi).is_err());
}

#[test]
fn autofit_makes_room_for_numbers_and_wrapped_lines() {
    let edits = json!([
        {"op": "format", "ref": "A1", "number": "#,##0.00"},
        {"op": "format", "ref": "B2", "wrap": true}, {"op": "set_height", "ref": "2:2", "height": 5},
    ]);
    let mut book = edited("A1: =10^9\nB2: several words wrap", edits);
    book.autofit("Model").unwrap();
    assert_eq!(
        words(&text(&mut book, Drawing::Svg)),
        ["1,000,000,000.00", "several", "words", "wrap"]
    );
}
