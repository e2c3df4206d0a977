//! The pictures that belong to cells and to the sheet itself, and do not float.

use cellwise_base::Cell;

use super::{Bounds, Region};
use crate::geometry::Rect;
use crate::scene::Item;

/// A background has one dot to each pixel of a screen at 96 dpi.
const POINTS_PER_DOT: f32 = 0.75;
/// A smaller picture is enlarged to this, since each tile is an item.
const MIN_TILE: f32 = 24.0;

impl Region<'_> {
    /// Draws a cell's picture, if it has one, as large as fits in its proportions.
    pub(super) fn draw_cell_picture(&self, cell: Cell, rect: Rect, out: &mut Vec<Item>) {
        let Some(picture) = self.sheet.subject.cell_pictures.get(&cell) else { return };
        let renderer = self.sheet.renderer;
        match picture.clone().and_then(|file| renderer.image(&file)) {
            Ok(image) => {
                let (width, height) = (image.width as f32, image.height as f32);
                let scale = (rect.width() / width).min(rect.height() / height);
                out.push(Item::Image(
                    Rect::around(rect.center(), scale * width, scale * height),
                    image,
                ));
            }
            Err(cause) => renderer.note_undrawn(
                format!("{}!{cell}", self.sheet.name()),
                format!("its value is not drawn: {cause}"),
            ),
        }
    }

    /// The tiles of the sheet's background. Excel prints none.
    pub fn background(&self) -> Vec<Item> {
        let sheet = self.sheet;
        let file = sheet.subject.drawings.background.as_ref().filter(|_| !sheet.metrics.is_printed);
        let image = match file.map(|file| sheet.renderer.image(file)) {
            Some(Ok(image)) => image,
            Some(Err(cause)) => {
                let problem = format!("its background is not drawn: {cause}");
                sheet.renderer.note_undrawn(sheet.name().into(), problem);
                return Vec::new();
            }
            None => return Vec::new(),
        };
        let [width, height] =
            [image.width, image.height].map(|dots| (dots as f32 * POINTS_PER_DOT).max(MIN_TILE));
        let starts = |from: f64, length: f32, tile: f32| {
            let tile = f64::from(tile);
            let tiles = (from / tile) as u64..((from + f64::from(length)) / tile).ceil() as u64;
            tiles.map(move |nth| nth as f64 * tile)
        };
        let mut tiles = Vec::new();
        for y in starts(sheet.rows.start(self.area.top), self.height(), height) {
            for x in starts(sheet.columns.start(self.area.left), self.width(), width) {
                tiles.push(Item::Image(self.place(Bounds { x, y, width, height }), image.clone()));
            }
        }
        tiles
    }
}
