//! One sheet as a table, under a picture of what floats over it.
//!
//! A cell's text lies in a box that takes no room, so rows and columns keep Excel's sizes whatever
//! fonts the browser has, and charts stay on their cells.

use std::fmt::{self, Write};

use cellwise_base::{Area, column_name};
use cellwise_model::style::{HorizontalAlignment, Rotation};

use super::DPI;
use super::css::{self, Classes};
use crate::geometry::{Point, Rect, point};
use crate::markup::{Number, escape};
use crate::scene::{Item, Scene};
use crate::sheet::{Content, Region, Side, Slot};
use crate::svg;

pub fn write(region: &Region, classes: &mut Classes, out: &mut String) -> fmt::Result {
    let sheet = region.sheet;
    let has_headings = sheet.renderer.settings.headings;
    let headings = if has_headings { sheet.headings_size(region.area) } else { Point::default() };
    let (width, height) = (headings.x + region.width(), headings.y + region.height());
    let direction = if sheet.is_right_to_left() { " dir=\"rtl\"" } else { "" };
    let corner = point(if sheet.is_right_to_left() { 0.0 } else { headings.x }, headings.y);
    let layer = |items: Vec<Item>| match items.is_empty() {
        true => String::new(),
        false => {
            let items = vec![Item::at(corner, items)];
            svg::overlay(&Scene { width: width + 1.0, height: height + 1.0, items }, DPI)
        }
    };
    let background = layer(region.background());
    write!(
        out,
        "<div class=\"cellwise\">{background}<table{direction} style=\"width:{}pt\"><colgroup>",
        Number(width)
    )?;
    for width in has_headings
        .then_some(headings.x)
        .into_iter()
        .chain(region.cols.iter().map(|&col| sheet.columns.size(col)))
    {
        write!(out, "<col style=\"width:{}pt\">", Number(width))?;
    }
    out.push_str("</colgroup><tbody>\n");
    if has_headings {
        write!(out, "<tr style=\"height:{}pt\"><th></th>", Number(headings.y))?;
        region
            .cols
            .iter()
            .try_for_each(|&col| write!(out, "<th scope=\"col\">{}</th>", column_name(col)))?;
        out.push_str("</tr>\n");
    }
    for (y, &row) in region.rows.iter().enumerate() {
        write!(out, "<tr style=\"height:{}pt\">", Number(sheet.rows.size(row)))?;
        if has_headings {
            write!(out, "<th scope=\"row\">{}</th>", row + 1)?;
        }
        for x in 0..region.cols.len() {
            if let Some((area, slot)) = region.block(y, x) {
                TableCell { region, area, slot: &slot, y, x }.write(classes, out)?;
            }
        }
        out.push_str("</tr>\n");
    }
    out.push_str("</tbody></table>");
    let mut items = Vec::new();
    region.draw_objects(&mut items);
    sheet.renderer.check_glyphs(sheet.name(), &items);
    out.push_str(&layer(items));
    out.push_str("</div>");
    Ok(())
}

struct TableCell<'a> {
    region: &'a Region<'a>,
    area: Area,
    slot: &'a Slot<'a>,
    /// Its place among the rows and columns that show.
    y: usize,
    x: usize,
}

impl TableCell<'_> {
    fn write(&self, classes: &mut Classes, out: &mut String) -> fmt::Result {
        let Self { region, area, slot, y, x } = *self;
        let rows = region.rows[y..].partition_point(|&row| row <= area.bottom);
        let cols = region.cols[x..].partition_point(|&col| col <= area.right);
        let rect = region.rect(area);
        let font = classes.font_rules(region.sheet.renderer, &slot.look.style.font);
        write!(out, "<td class=\"{}\"", classes.name(self.rules(font, rect, rows, cols)?))?;
        for (name, count) in
            [("rowspan", rows), ("colspan", cols)].into_iter().filter(|&(_, count)| count > 1)
        {
            write!(out, " {name}=\"{count}\"")?;
        }
        out.push('>');
        let mut items = Vec::new();
        region.draw_marks(
            area.corner(),
            slot,
            Rect::sized(0.0, 0.0, rect.width(), rect.height()),
            &mut items,
        );
        if !items.is_empty() {
            out.push_str(&svg::overlay(
                &Scene { width: rect.width(), height: rect.height(), items },
                DPI,
            ));
        }
        if let Some(content) = region.content(area.corner(), slot, rect.width()) {
            self.write_text(&content, rect, classes, out)?;
        }
        out.push_str("</td>");
        Ok(())
    }

    fn rules(
        &self,
        font: String,
        rect: Rect,
        rows: usize,
        cols: usize,
    ) -> Result<String, fmt::Error> {
        let Self { region, slot, y, x, .. } = *self;
        let mut rules = font;
        let paint = region.paint(slot, rect);
        if let Some(paint) = &paint {
            write!(rules, "background:{};", css::background(paint))?;
        }
        let (bottom, right) = (y + rows - 1, x + cols - 1);
        let beyond = |y: Option<usize>, x: Option<usize>, side: usize| {
            region
                .slot(y.filter(|&y| y < region.rows.len())?, x.filter(|&x| x < region.cols.len())?)
                .look
                .sides[side]
        };
        let sides = [
            ("inline-start", region.slot(y, x).look.sides[0], beyond(Some(y), x.checked_sub(1), 1)),
            (
                "inline-end",
                region.slot(y, right).look.sides[1],
                beyond(Some(y), Some(right + 1), 0),
            ),
            ("top", region.slot(y, x).look.sides[2], beyond(y.checked_sub(1), Some(x), 3)),
            ("bottom", region.slot(bottom, x).look.sides[3], beyond(Some(bottom + 1), Some(x), 2)),
        ];
        if let Some(color) = region.sheet.gridlines().filter(|_| paint.is_none()) {
            write!(rules, "border:1px solid {color};")?;
        }
        for (name, own, other) in sides {
            if let Some(side) = Side::stronger(own, other) {
                write!(rules, "border-{name}:{};", css::border(side))?;
            }
        }
        write!(rules, "align-items:{}", edge(slot.look.down(), ["start", "center", "end"]))?;
        Ok(rules)
    }

    fn write_text(
        &self,
        content: &Content,
        rect: Rect,
        classes: &mut Classes,
        out: &mut String,
    ) -> fmt::Result {
        let Self { region, mut area, slot, .. } = *self;
        let sheet = region.sheet;
        let look = &*slot.look;
        let cell = area.corner();
        let metrics = &sheet.metrics;
        let value = sheet.value(cell);
        let across = look.across(value);
        let mut rules = format!("justify-content:{};", edge(across, ["left", "center", "right"]));
        let icon = if slot.visuals.icon.is_some() { region.icon_size(look) } else { 0.0 };
        if look.indent(metrics) + icon > 0.0 {
            let side = if across < 1.0 { "left" } else { "right" };
            let room = look.indent(metrics) + if across < 1.0 { icon } else { 0.0 };
            write!(rules, "padding-{side}:{}pt;", Number(metrics.padding(&look.font) + room))?;
        }
        if slot.merge.is_none()
            && look.style.alignment.horizontal == HorizontalAlignment::CenterAcross
        {
            area.right = region.last_centered(cell);
        } else if slot.merge.is_none() && value.as_text().is_some() && look.overflows() {
            // The browser's font may be wider than ours.
            let excess = 1.1 * content.width(metrics) + look.indent(metrics)
                - metrics.room(rect.width(), &look.font);
            let excess = if across == 0.5 { 0.0 } else { excess };
            area = region.spread(
                area,
                rect.left - across * excess,
                rect.right + (1.0 - across) * excess,
            );
            if across == 0.5 && content.width(metrics) > rect.width() {
                rules.push_str("overflow:visible;z-index:1;");
            }
        }
        let taken = region.rect(area.intersect(region.area).unwrap_or(area));
        if taken.width() > rect.width() {
            write!(
                rules,
                "left:{}pt;right:{}pt;z-index:1;",
                Number(taken.left - rect.left),
                Number(rect.right - taken.right)
            )?;
        }
        write!(out, "<div class=\"{}\">", classes.name(rules))?;
        let mut own = String::new();
        if look.wraps() && value.as_text().is_some() {
            write!(
                own,
                "white-space:pre-wrap;overflow-wrap:anywhere;max-width:100%;text-align:{};",
                edge(across, ["left", "center", "right"])
            )?;
        }
        match look.style.alignment.rotation {
            Rotation::Degrees(0) => {}
            Rotation::Degrees(90) => own.push_str("writing-mode:vertical-rl;rotate:180deg;"),
            Rotation::Degrees(-90) => own.push_str("writing-mode:vertical-rl;"),
            Rotation::Degrees(degrees) => write!(own, "rotate:{}deg;align-self:center;", -degrees)?,
            Rotation::Stacked => own.push_str("writing-mode:vertical-lr;text-orientation:upright;"),
        }
        let shown = sheet.renderer.shown(value, look).unwrap_or_default();
        let runs = sheet.renderer.rich_runs(value, &shown);
        if let Some((_, font)) = content.text.fonts.first().filter(|(_, font)| {
            runs.is_none() && (font.color, font.size) != (look.font.color, look.font.size)
        }) {
            write!(own, "color:{};font-size:{}pt;", font.color, Number(font.size))?;
        }
        let text = |piece: &str| {
            escape(&if look.wraps() { piece.into() } else { piece.replace('\n', "") })
        };
        let whole = &content.text.text;
        if let Some((at, _)) = content.fill.filter(|&(at, _)| at > 0) {
            write!(out, "<span style=\"{own}margin-right:auto\">{}</span>", text(&whole[..at]))?;
        }
        out.push_str("<span dir=\"auto\"");
        if !own.is_empty() {
            write!(out, " class=\"{}\"", classes.name(own))?;
        }
        out.push('>');
        let link = sheet.links.within(cell.into()).next();
        if let Some((_, link)) = link {
            write!(out, "<a href=\"{}\" rel=\"noopener noreferrer\">", escape(link.address()))?;
        }
        let mut start = content.fill.map_or(0, |(at, _)| at);
        for (end, font) in runs.map(|(_, runs)| runs).unwrap_or_default() {
            let font =
                classes.font_rules(sheet.renderer, font.as_ref().unwrap_or(&look.style.font));
            let class = classes.name(font);
            write!(
                out,
                "<span class=\"{class}\">{}</span>",
                text(whole.get(start..*end).unwrap_or_default())
            )?;
            start = *end;
        }
        write!(
            out,
            "{}{}</span></div>",
            text(whole.get(start..).unwrap_or_default()),
            if link.is_some() { "</a>" } else { "" }
        )
    }
}

/// The word for a share of 0, a half or 1.
fn edge(share: f32, words: [&str; 3]) -> &str {
    words[(2.0 * share) as usize]
}
