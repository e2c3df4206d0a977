//! The lines between cells: gridlines and borders.

use cellwise_model::style::{Fill, LineStyle};

use super::{Region, Side, Slot};
use crate::geometry::{Path, Rect, point};
use crate::scene::{Item, Rgba, Stroke};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    None,
    Grid(Rgba),
    Border(Side),
}

pub struct Edges<'a> {
    region: &'a Region<'a>,
    /// For each edge between rows, from the one above the first, a line for each column.
    level: Vec<Line>,
    /// For each edge between columns, a line for each row.
    upright: Vec<Line>,
}

impl<'a> Edges<'a> {
    pub fn new(region: &'a Region<'a>, gridlines: Option<Rgba>) -> Self {
        let (rows, cols) = (region.rows.len(), region.cols.len());
        let sheet = region.sheet;
        let is_filled =
            |slot: &Slot| slot.visuals.fill.is_some() || slot.look.style.fill != Fill::None;
        // `outside` is the border that the next cell beyond the region has on this edge.
        let line =
            |before: Option<&Slot>, after: Option<&Slot>, start: usize, outside: Option<Side>| {
                if before.zip(after).is_some_and(|(a, b)| a.merge.is_some() && a.merge == b.merge) {
                    return Line::None;
                }
                let own = Side::stronger(
                    before.and_then(|it| it.look.sides[start + 1]),
                    after.and_then(|it| it.look.sides[start]),
                );
                let grid = gridlines.filter(|_| !before.into_iter().chain(after).any(is_filled));
                own.or(outside).map(Line::Border).or(grid.map(Line::Grid)).unwrap_or(Line::None)
            };
        let side_of = |row: Option<u32>, col: Option<u32>, side: usize| {
            sheet.renderer.look(sheet.styles().get(row?, col?)).sides[side]
        };
        let mut level = Vec::with_capacity((rows + 1) * cols);
        for y in (0..=rows).filter(|_| rows > 0) {
            level.extend((0..cols).map(|x| {
                let outside = (y == rows)
                    .then(|| side_of(Some(region.area.bottom + 1), Some(region.cols[x]), 2))
                    .flatten();
                line(
                    y.checked_sub(1).map(|y| region.slot(y, x)),
                    (y < rows).then(|| region.slot(y, x)),
                    2,
                    outside,
                )
            }));
        }
        let mut upright = Vec::with_capacity(rows * (cols + 1));
        for x in (0..=cols).filter(|_| cols > 0) {
            upright.extend((0..rows).map(|y| {
                let outside = (x == cols)
                    .then(|| side_of(Some(region.rows[y]), Some(region.area.right + 1), 0))
                    .flatten();
                line(
                    x.checked_sub(1).map(|x| region.slot(y, x)),
                    (x < cols).then(|| region.slot(y, x)),
                    0,
                    outside,
                )
            }));
        }
        Self { region, level, upright }
    }

    /// Removes the lines of a row that text runs over: those between two of the sheet's columns.
    pub fn open(&mut self, row: u32, first: u32, last: u32) {
        let Region { rows, cols, .. } = self.region;
        let Ok(y) = rows.binary_search(&row) else { return };
        for x in cols.partition_point(|&col| col <= first)..cols.partition_point(|&col| col <= last)
        {
            self.upright[x * rows.len() + y] = Line::None;
        }
    }

    pub fn draw(&self, out: &mut Vec<Item>) {
        let Region { sheet, rows, cols, area, .. } = self.region;
        if rows.is_empty() || cols.is_empty() {
            return;
        }
        let starts = |lines: &[u32], track: &super::Track, first, last: u32| -> Vec<f32> {
            lines
                .iter()
                .chain([&(last + 1)])
                .map(|&line| (track.start(line) - track.start(first)) as f32)
                .collect()
        };
        let ys = starts(rows, &sheet.rows, area.top, area.bottom);
        let mut xs = starts(cols, &sheet.columns, area.left, area.right);
        if sheet.is_right_to_left() {
            xs.iter_mut().for_each(|x| *x = self.region.width() - *x);
        }
        let mut runs = Vec::new();
        for (lines, across, along, is_level) in
            [(&self.level, &ys, &xs, true), (&self.upright, &xs, &ys, false)]
        {
            for (edge, &at) in lines.chunks(along.len() - 1).zip(across) {
                let mut start = 0;
                for run in edge.chunk_by(|a, b| a == b) {
                    let from = along[start];
                    let to = along[start + run.len()];
                    runs.push(EdgeRun {
                        line: run[0],
                        is_level,
                        at,
                        from: from.min(to),
                        to: from.max(to),
                    });
                    start += run.len();
                }
            }
        }
        runs.retain(|run| run.line != Line::None);
        runs.sort_by_key(
            |run| if let Line::Border(side) = run.line { side.thickness() } else { 0 },
        );
        runs.iter().for_each(|run| run.draw(sheet.metrics.pixel, sheet.metrics.is_printed, out));
    }
}

/// A stretch of one edge with one line.
struct EdgeRun {
    line: Line,
    is_level: bool,
    at: f32,
    from: f32,
    to: f32,
}

impl EdgeRun {
    fn draw(&self, pixel: f32, is_printed: bool, out: &mut Vec<Item>) {
        let band = |offset: f32, thickness: f32, overhang: f32| {
            let at = self.at + offset * pixel;
            let from = self.from - overhang * pixel;
            let to = self.to + pixel;
            let (thickness, to) =
                (thickness * pixel, to + (overhang + thickness - 3.0).max(0.0) * pixel);
            if self.is_level {
                Rect::sized(from, at, to - from, thickness)
            } else {
                Rect::sized(at, from, thickness, to - from)
            }
        };
        let side = match self.line {
            Line::None => return,
            Line::Grid(color) if is_printed => {
                return out.push(Item::Rect(band(0.4, 0.25, 0.0), color));
            }
            Line::Grid(color) => return out.push(Item::Rect(band(0.0, 1.0, 0.0), color)),
            Line::Border(side) => side,
        };
        let thickness = f32::from(side.thickness());
        let overhang = if thickness > 1.0 { 1.0 } else { 0.0 };
        match side.line {
            LineStyle::Double => {
                out.extend([-1.0, 1.0].map(|offset| Item::Rect(band(offset, 1.0, 0.0), side.color)))
            }
            LineStyle::Hair if is_printed => out.push(Item::Rect(band(0.4, 0.25, 0.0), side.color)),
            _ if side.dashes().is_empty() => {
                out.push(Item::Rect(band(-overhang, thickness, overhang), side.color))
            }
            _ => {
                let middle = self.at + (thickness / 2.0 - overhang) * pixel;
                let end =
                    |along| if self.is_level { point(along, middle) } else { point(middle, along) };
                out.push(Item::Stroke(
                    Path::line(end(self.from), end(self.to + pixel)),
                    side.stroke(pixel),
                ));
            }
        }
    }
}

impl Side {
    pub fn stroke(self, pixel: f32) -> Stroke {
        let dashes = self.dashes().iter().map(|dash| dash * pixel).collect();
        Stroke { dashes, ..Stroke::new(self.color, f32::from(self.thickness()) * pixel) }
    }
}
