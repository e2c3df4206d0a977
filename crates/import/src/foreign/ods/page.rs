//! The page layouts and master pages of an ods.

use cellwise_model::features::{PageSetup, Scaling};

use super::properties::points;
use crate::foreign::fault::Result;
use crate::foreign::xml::{Attributes, Node, Reader, Tag};

pub fn layout(reader: &mut Reader) -> Result<PageSetup> {
    let mut page = PageSetup::default();
    let depth = reader.depth();
    let mut is_header = true;
    while let Some(tag) = reader.descendant(depth)? {
        match tag.kind() {
            "page-layout-properties" => page = set_up(&tag),
            "footer-style" => is_header = false,
            // Here a header lies inside the margin, and in Excel outside.
            "header-footer-properties" => {
                let height = inches(&tag, "height").or(inches(&tag, "min-height")).unwrap_or(0.0);
                let margins = &mut page.margins;
                match is_header {
                    true => (margins.header, margins.top) = (margins.top, margins.top + height),
                    false => {
                        (margins.footer, margins.bottom) = (margins.bottom, margins.bottom + height)
                    }
                }
            }
            _ => {}
        }
    }
    Ok(page)
}

fn inches(tag: &Tag, name: &str) -> Option<f64> {
    points(&tag.text(name)?)
        .map(|points| points / 72.0)
        .filter(|inches| (0.0..24.0).contains(inches))
}

fn set_up(tag: &Tag) -> PageSetup {
    let mut page = PageSetup::default();
    let margins = &mut page.margins;
    for (margin, side) in [
        (&mut margins.left, "left"),
        (&mut margins.right, "right"),
        (&mut margins.top, "top"),
        (&mut margins.bottom, "bottom"),
    ] {
        *margin =
            inches(tag, &format!("margin-{side}")).or(inches(tag, "margin")).unwrap_or(*margin);
    }
    if let (Some(width), Some(height)) = (inches(tag, "page-width"), inches(tag, "page-height")) {
        let is_near = |inches: f64, millimetres: f64| (inches * 25.4 - millimetres).abs() < 2.0;
        let fits = |&paper: &u32| {
            PageSetup::paper_size(paper).is_some_and(|(short, long)| {
                is_near(width.min(height), short) && is_near(width.max(height), long)
            })
        };
        page.paper = PageSetup::papers().map(|(_, number)| number).find(fits);
    }
    let percent = tag.text("scale-to").and_then(|scale| scale.trim_end_matches('%').parse().ok());
    page.scaling = match (
        tag.parsed("scale-to-X").or(tag.parsed("scale-to-pages").map(|_: u16| 1)),
        tag.parsed("scale-to-Y").or(tag.parsed("scale-to-pages")),
    ) {
        (None, None) => Scaling::Percent(percent.unwrap_or(100_u16).clamp(10, 400)),
        (width, height) => Scaling::Fit { width: width.unwrap_or(0), height: height.unwrap_or(0) },
    };
    let lists = |name, word| {
        tag.text(name).is_some_and(|words| words.split(' ').any(|own| own == word || own == "both"))
    };
    page.landscape = tag.has("print-orientation", "landscape");
    page.over_then_down = tag.has("print-page-order", "ltr");
    page.first_page_number = tag.parsed("first-page-number");
    (page.center_horizontally, page.center_vertically) =
        (lists("table-centering", "horizontal"), lists("table-centering", "vertical"));
    (page.gridlines, page.headings) = (lists("print", "grid"), lists("print", "headers"));
    page
}

/// Adds the header and footer of a master page to its layout.
pub fn master(mut page: PageSetup, reader: &mut Reader) -> Result<PageSetup> {
    let depth = reader.depth();
    while let Some(tag) = reader.child(depth)? {
        match tag.kind() {
            _ if tag.has("display", "false") => {}
            "header" => page.header_footer.header = codes(reader)?,
            "footer" => page.header_footer.footer = codes(reader)?,
            _ => {}
        }
    }
    Ok(page)
}

/// A header or footer in Excel's codes.
fn codes(reader: &mut Reader) -> Result<String> {
    let mut text = String::new();
    let depth = reader.depth();
    let mut paragraph = usize::MAX;
    let mut starts_region = true;
    while reader.depth() >= depth {
        match reader.next()? {
            Node::Text(more) if reader.depth() >= paragraph => text += &more.replace('&', "&&"),
            Node::Start(tag) => match tag.kind() {
                "p" => {
                    text += if std::mem::take(&mut starts_region) { "" } else { "\n" };
                    paragraph = reader.depth();
                }
                "s" => text.push(' '),
                region if let Some(side) = region.strip_prefix("region-") => {
                    text.extend(['&'].into_iter().chain(side.to_uppercase().chars().next()));
                    (paragraph, starts_region) = (usize::MAX, true);
                }
                other if let Some(code) = field(other) => {
                    text += code;
                    reader.skip()?;
                }
                _ => {}
            },
            _ => {}
        }
    }
    Ok(text)
}

fn field(name: &str) -> Option<&'static str> {
    Some(match name {
        "page-number" => "&P",
        "page-count" => "&N",
        "sheet-name" => "&A",
        "date" => "&D",
        "time" => "&T",
        "file-name" | "title" => "&F",
        _ => return None,
    })
}
