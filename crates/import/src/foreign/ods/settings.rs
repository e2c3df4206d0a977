//! How an ods was last viewed: frozen panes, gridlines and zoom.

use cellwise_base::{MAX_COLS, MAX_ROWS};
use cellwise_model::features::View;
use foldhash::HashMap;

use super::properties::Properties;
use crate::foreign::fault::Result;
use crate::foreign::xml::{Attributes, Reader};

/// The view of each sheet, by its name.
pub fn views(xml: &str) -> Result<HashMap<String, View>> {
    let mut views = HashMap::default();
    let mut reader = Reader::new(xml);
    while let Some(tag) = reader.next_start()? {
        let (Some(sheet), "config-item-map-entry") = (tag.owned("name"), tag.kind()) else {
            continue;
        };
        let mut items = Properties::default();
        let depth = reader.depth();
        while let Some(item) = reader.child(depth)? {
            items.0.insert(item.owned("name").unwrap_or_default(), reader.text()?);
        }
        views.entry(sheet).or_insert_with(|| view(&items));
    }
    Ok(views)
}

fn view(items: &Properties) -> View {
    let number = |name: &str| items.get(name)?.trim().parse::<u32>().ok();
    let frozen = |axis: &str, limit: u32| {
        let count = number(&format!("{axis}SplitPosition")).filter(|&count| count < limit);
        count.filter(|_| number(&format!("{axis}SplitMode")) == Some(2)).unwrap_or(0)
    };
    View {
        frozen_rows: frozen("Vertical", MAX_ROWS),
        frozen_cols: frozen("Horizontal", MAX_COLS),
        gridlines: !items.is("ShowGrid", "false"),
        zoom: number("ZoomValue").unwrap_or(100).clamp(10, 400) as u16,
        ..View::default()
    }
}
