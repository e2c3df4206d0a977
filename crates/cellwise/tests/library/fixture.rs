//! Small xlsx files made from lines of cells, without the writer that is under test.

use std::collections::BTreeMap;
use std::io::Write;

/// A workbook whose first sheet is `Model`.
#[derive(Default)]
pub struct Fixture<'a> {
    /// A line for each cell: `A1: 5`, `A2: text`, `A3: =A1*2`, or with a saved value `A4: =A1 -> 5`.
    pub cells: &'a str,
    /// More sheets, each with its name and cells.
    pub sheets: &'a [(&'a str, &'a str)],
    /// Defined names, each with its formula.
    pub names: &'a [(&'a str, &'a str)],
    /// The numbers of the rows that are hidden on each sheet.
    pub hidden_rows: &'a [u32],
    /// XML to put after the first sheet's rows.
    pub after_rows: &'a str,
    /// XML to put at the end of the workbook's part.
    pub settings: &'a str,
    /// The path of link 1, and the value cached from its `Model!A1`.
    pub link: Option<(&'a str, f64)>,
    /// The XML of a table on the first sheet.
    pub table: Option<&'a str>,
    /// The XML of a pivot cache, and of its table on the first sheet, in place of a table.
    pub pivot: Option<(&'a str, &'a str)>,
}

impl Fixture<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let mut parts = Vec::new();
        let mut tabs = String::new();
        let mut related = String::new();
        for (id, (name, cells)) in (1..).zip([("Model", self.cells)].iter().chain(self.sheets)) {
            let after = if id == 1 { self.after_rows } else { "" };
            let rows = rows(cells, self.hidden_rows);
            let xml = format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>");
            parts.push((format!("xl/s{id}.xml"), xml));
            tabs += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="s{id}"/>"#);
            related += &relationship(&format!("s{id}"), "worksheet", &format!("/xl/s{id}.xml"));
        }
        if let Some(table) = self.table {
            let link = relationship("table", "table", "/xl/table.xml");
            parts.push(("xl/table.xml".into(), table.into()));
            parts.push((
                "xl/_rels/s1.xml.rels".into(),
                format!("<Relationships>{link}</Relationships>"),
            ));
        }
        if let Some((cache, table)) = self.pivot {
            for (owner, kind, part, xml) in [
                ("s1", "pivotTable", "pivot", table),
                ("pivot", "pivotCacheDefinition", "cache", cache),
            ] {
                let link = relationship(part, kind, &format!("/xl/{part}.xml"));
                parts.push((format!("xl/{part}.xml"), xml.into()));
                parts.push((
                    format!("xl/_rels/{owner}.xml.rels"),
                    format!("<Relationships>{link}</Relationships>"),
                ));
            }
        }
        let mut workbook = format!("<workbook><sheets>{tabs}</sheets>");
        if let Some((path, cached)) = self.link {
            workbook +=
                r#"<externalReferences><externalReference r:id="link"/></externalReferences>"#;
            related += &relationship("link", "externalLink", "/xl/link.xml");
            parts.extend(link(path, cached));
        }
        let name = |&(name, formula): &(&str, &str)| {
            format!(r#"<definedName name="{name}">{}</definedName>"#, escaped(formula))
        };
        let names: String = self.names.iter().map(name).collect();
        workbook += &format!("<definedNames>{names}</definedNames>{}</workbook>", self.settings);
        let root = relationship("book", "officeDocument", "/xl/workbook.xml");
        zip(parts.into_iter().chain([
            ("[Content_Types].xml".into(), "<Types></Types>".into()),
            ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
            ("xl/workbook.xml".into(), workbook),
            (
                "xl/_rels/workbook.xml.rels".into(),
                format!("<Relationships>{related}</Relationships>"),
            ),
        ]))
    }
}

fn rows(cells: &str, hidden: &[u32]) -> String {
    let mut rows = BTreeMap::<u32, BTreeMap<&str, String>>::new();
    for (place, content) in cells.lines().filter_map(|line| line.trim().split_once(": ")) {
        let xml = match content.strip_prefix('=') {
            Some(formula) => {
                let (formula, saved) = formula.split_once(" -> ").unwrap_or((formula, ""));
                let saved =
                    if saved.is_empty() { String::new() } else { format!("<v>{saved}</v>") };
                format!(r#"<c r="{place}"><f>{}</f>{saved}</c>"#, escaped(formula))
            }
            None if content.parse::<f64>().is_ok() => {
                format!(r#"<c r="{place}"><v>{content}</v></c>"#)
            }
            None => {
                format!(r#"<c r="{place}" t="inlineStr"><is><t>{}</t></is></c>"#, escaped(content))
            }
        };
        rows.entry(place[1..].parse().unwrap()).or_default().insert(place, xml);
    }
    let row = |(number, cells): (u32, BTreeMap<_, String>)| {
        let hidden = if hidden.contains(&number) { r#" hidden="1""# } else { "" };
        format!(r#"<row r="{number}"{hidden}>{}</row>"#, cells.into_values().collect::<String>())
    };
    rows.into_iter().map(row).collect()
}

fn link(path: &str, cached: f64) -> [(String, String); 2] {
    let book = format!(
        r#"<externalLink><externalBook r:id="path"><sheetNames><sheetName val="Model"/></sheetNames>
        <sheetDataSet><sheetData sheetId="0"><row r="1"><cell r="A1"><v>{cached}</v></cell></row>
        </sheetData></sheetDataSet></externalBook></externalLink>"#
    );
    let target = format!(
        r#"<Relationships><Relationship Id="path" Type="x" Target="{path}" TargetMode="External"/></Relationships>"#
    );
    [("xl/link.xml".into(), book), ("xl/_rels/link.xml.rels".into(), target)]
}

fn relationship(id: &str, kind: &str, target: &str) -> String {
    format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="{target}"/>"#)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

pub fn zip(parts: impl Iterator<Item = (String, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, xml) in parts {
        let (mut entry, config) = archive.new_file(&*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(xml.as_ref()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}
