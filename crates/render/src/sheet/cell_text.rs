//! Places a cell's text: alignment, wrapping, overflow and rotation.

use cellwise_base::{Area, Cell, Value};
use cellwise_model::features::PrintedErrors;
use cellwise_model::style::{HorizontalAlignment, Rotation, VerticalAlignment};

use super::edges::Edges;
use super::{Content, Look, Region, Slot};
use crate::geometry::{Rect, point};
use crate::scene::{Item, Rgba};
use crate::text::{Line, StyledText};

/// How many columns away a text is looked for that runs into a region.
const MAX_OVERFLOW: usize = 512;

impl Look {
    /// Whether a text that is too long runs on into empty cells.
    pub fn overflows(&self) -> bool {
        let alignment = self.style.alignment;
        !self.wraps()
            && self.is_level()
            && !alignment.shrink
            && alignment.horizontal != HorizontalAlignment::Fill
    }
}

impl Region<'_> {
    /// What a cell shows in a width, if anything.
    pub fn content(&self, cell: Cell, slot: &Slot, width: f32) -> Option<Content> {
        let sheet = self.sheet;
        let renderer = sheet.renderer;
        let metrics = &sheet.metrics;
        let look = &*slot.look;
        let features = &sheet.subject.features;
        let replaced;
        let value = match (sheet.value(cell), features.page.errors) {
            (Value::Blank, _) => return None,
            (Value::Number(0.0), _)
                if !features.view.zeros && look.style.number.matches(';').count() < 2 =>
            {
                return None;
            }
            (Value::Bool(_), _) if look.style.checkbox => return None,
            (Value::Number(_), _) if slot.visuals.hides_value => return None,
            (Value::Error(_), PrintedErrors::Blank) if metrics.is_printed => return None,
            (Value::Error(_), errors @ (PrintedErrors::Dash | PrintedErrors::NotAvailable))
                if metrics.is_printed =>
            {
                replaced = Value::from(if errors == PrintedErrors::Dash { "--" } else { "#N/A" });
                &replaced
            }
            (value, _) => value,
        };
        let Some(mut content) = Content::new(renderer, metrics, value, look) else {
            return Some(Content::hashes(metrics, &look.font, metrics.room(width, &look.font)));
        };
        if look.style.alignment.shrink && !look.wraps() && look.is_level() {
            content.shrink(metrics, metrics.room(width, &look.font) - look.indent(metrics));
        } else if value.as_text().is_none() && look.is_level() {
            content = content.fit_number(renderer, metrics, look, width);
        }
        if metrics.is_printed && features.page.black_and_white {
            content.text.fonts.iter_mut().for_each(|(_, font)| font.color = Rgba::BLACK);
        }
        (!content.text.text.is_empty() || content.fill.is_some()).then_some(content)
    }

    /// Draws the text that runs into a row from before the region, or from after it.
    pub(super) fn draw_overflow(
        &self,
        y: usize,
        is_after: bool,
        edges: &mut Edges,
        out: &mut Vec<Item>,
    ) {
        let sheet = self.sheet;
        let row = self.rows[y];
        let is_filled = |&col: &u32| !sheet.cells().get(row, col).is_blank();
        let (edge, nearest) = if is_after {
            (
                self.area.right,
                (self.area.right + 1..sheet.columns.len()).take(MAX_OVERFLOW).find(is_filled),
            )
        } else {
            (self.area.left, (0..self.area.left).rev().take(MAX_OVERFLOW).find(is_filled))
        };
        let Some(col) = nearest.filter(|&col| !is_filled(&edge) && sheet.columns.size(col) > 0.0)
        else {
            return;
        };
        let cell = sheet.cell(row, col);
        if sheet.value(cell).as_text().is_some() {
            let slot = self.slot_of(cell);
            if slot.merge.is_none() && slot.look.overflows() {
                self.draw_text(cell.into(), &slot, edges, out);
            }
        }
    }

    pub(super) fn draw_text(
        &self,
        mut area: Area,
        slot: &Slot,
        edges: &mut Edges,
        out: &mut Vec<Item>,
    ) {
        let cell = area.corner();
        let look = &*slot.look;
        let metrics = &self.sheet.metrics;
        let value = self.sheet.value(cell);
        if value.is_blank() {
            return;
        }
        if look.style.alignment.horizontal == HorizontalAlignment::CenterAcross
            && slot.merge.is_none()
        {
            area.right = self.last_centered(cell);
            edges.open(cell.row, area.left, area.right);
        }
        let rect = self.rect(area);
        let Some(content) = self.content(cell, slot, rect.width()) else { return };
        let across = look.across(value);
        let mut inner = Rect {
            left: rect.left + metrics.pixel + metrics.padding(&look.font),
            right: rect.right - metrics.padding(&look.font),
            ..rect
        };
        inner.left +=
            if slot.visuals.icon.is_some() { self.icon_size(look) + metrics.pixel } else { 0.0 };
        inner.left += if across < 1.0 { look.indent(metrics) } else { 0.0 };
        inner.right -= if across > 0.0 { look.indent(metrics) } else { 0.0 };
        if !look.is_level() {
            return self.draw_turned(&content.text, look, inner, across, out);
        }
        let lines = self.lines(content, look, value, inner.width());
        let width = lines.iter().map(|(line, _)| line.width).fold(0.0, f32::max);
        let left = inner.left + across * (inner.width() - width);
        let mut clip =
            Rect { left: rect.left + metrics.pixel, bottom: rect.bottom + metrics.pixel, ..rect };
        if slot.merge.is_none() && value.as_text().is_some() && look.overflows() {
            let taken = self.spread(area, left, left + width);
            edges.open(cell.row, taken.left, taken.right);
            let span = self.rect(taken);
            (clip.left, clip.right) = (span.left + metrics.pixel, span.right);
        }
        if left + width <= 0.0
            || left >= self.width()
            || clip.right <= 0.0
            || clip.left >= self.width()
        {
            return;
        }
        let height: f32 = lines.iter().map(|&(_, pitch)| pitch).sum();
        let spare = rect.height() - height;
        let is_spread = matches!(
            look.style.alignment.vertical,
            VerticalAlignment::Justify | VerticalAlignment::Distributed
        );
        let gap = if is_spread && lines.len() > 1 {
            spare.max(0.0) / (lines.len() - 1) as f32
        } else {
            0.0
        };
        // Wrapped text that is too tall keeps its first lines, unless it stands on the bottom.
        let down = if gap > 0.0 || spare < 0.0 && lines.len() > 1 && look.down() < 1.0 {
            0.0
        } else {
            look.down()
        };
        // Text on the bottom of a row shares one baseline, whatever its size.
        let own = lines.last().map_or(0.0, |(line, _)| line.descent);
        let lift = if down == 1.0 {
            (self.descent_of(area.bottom) - own).min(spare).max(0.0)
        } else {
            0.0
        };
        let mut top = rect.top + metrics.setter.snap(down * spare - lift);
        let is_cut = spare < -2.0 * metrics.pixel
            || left < clip.left - 0.01
            || left + width > clip.right + 0.01;
        let mut cut = Vec::new();
        let target = if is_cut { &mut cut } else { &mut *out };
        for (line, pitch) in lines {
            if top < clip.bottom && top + pitch > clip.top {
                let x = inner.left + metrics.setter.snap(across * (inner.width() - line.width));
                let baseline = top + pitch - line.descent;
                line.draw(point(x, baseline), target);
            }
            top += pitch + gap;
        }
        out.extend(is_cut.then_some(Item::Clip(clip, cut)));
    }

    /// Each line, with the height that it takes.
    fn lines(&self, content: Content, look: &Look, value: &Value, room: f32) -> Vec<(Line, f32)> {
        let metrics = &self.sheet.metrics;
        let text = self.filled(content, look, room);
        let pitch = |line| {
            text.fonts_of(line).map(|font| metrics.line_height(font)).fold(0.0, f32::max)
                * metrics.row_scale
        };
        let whole = 0..text.text.len();
        if !look.wraps() || value.as_text().is_none() {
            return vec![(metrics.setter.line(&text, whole.clone()), pitch(whole))];
        }
        let horizontal = look.style.alignment.horizontal;
        let lines = metrics.setter.wrap(&text, room).into_iter().map(|range| {
            let mut line = metrics.setter.line(&text, range.clone());
            let ends_paragraph = text.text[range.end..]
                .trim_start_matches([' ', '\r'])
                .chars()
                .next()
                .is_none_or(|next| next == '\n');
            if horizontal == HorizontalAlignment::Distributed
                || horizontal == HorizontalAlignment::Justify && !ends_paragraph
            {
                line.justify(room);
            }
            (line, pitch(range))
        });
        lines.collect()
    }

    /// The text with what its format or its alignment repeats to fill the cell.
    fn filled(&self, content: Content, look: &Look, room: f32) -> StyledText {
        let metrics = &self.sheet.metrics;
        if content.fill.is_none() && look.style.alignment.horizontal != HorizontalAlignment::Fill {
            return content.text;
        }
        let width = content.width(metrics);
        let Content { text, fill, .. } = content;
        let Some((_, font)) = text.fonts.first() else { return text };
        let Some((at, filler)) = fill else {
            return StyledText::new(
                text.text.repeat((room / width.max(1.0)).clamp(1.0, 1024.0) as usize),
                font.clone(),
            );
        };
        let spare = (room - width).max(0.0);
        let filler = filler.to_string();
        let each = metrics.setter.width(&filler, font).max(0.1);
        // One wide space keeps the figures of a column exactly in line.
        let count = if filler == " " { 1 } else { (spare / each).min(1024.0) as usize };
        let stretch = font.stretch * spare / (count.max(1) as f32 * each);
        let mut filled = StyledText::default();
        text.pieces(0..at).for_each(|(piece, font)| filled.push(piece, font.clone()));
        if spare > 0.1 {
            filled.push(&filler.repeat(count), crate::font::Font { stretch, ..font.clone() });
        }
        text.pieces(at..text.text.len()).for_each(|(piece, font)| filled.push(piece, font.clone()));
        filled
    }

    fn draw_turned(
        &self,
        text: &StyledText,
        look: &Look,
        inner: Rect,
        across: f32,
        out: &mut Vec<Item>,
    ) {
        let metrics = &self.sheet.metrics;
        let is_slanted = matches!(look.style.alignment.rotation, Rotation::Degrees(degrees) if degrees % 90 != 0);
        let inner = Rect { top: inner.top + metrics.pixel, ..inner }
            .inset(0.0, if is_slanted { -metrics.pixel } else { metrics.pixel });
        let (degrees, along) = match look.style.alignment.rotation {
            Rotation::Degrees(degrees) => {
                (-f32::from(degrees), if degrees > 0 { 1.0 - look.down() } else { look.down() })
            }
            Rotation::Stacked => (0.0, 0.5),
        };
        let block = self.sheet.turned_block(
            text,
            look,
            inner.height() / degrees.to_radians().sin().abs().max(0.1),
        );
        let (width, height) = block.turned_size(degrees);
        let center = inner.inset(width / 2.0, height / 2.0).at(across, look.down());
        let mut items = Vec::new();
        block.draw_turned(center, degrees, along, &mut items);
        let reach = if is_slanted { width } else { metrics.padding(&look.font) };
        out.push(Item::Clip(inner.inset(-reach, -metrics.pixel), items));
    }

    /// The last of the empty cells across which a cell is centred.
    pub fn last_centered(&self, cell: Cell) -> u32 {
        let sheet = self.sheet;
        let is_centered = |&col: &u32| {
            let look = sheet.renderer.look(sheet.styles().get(cell.row, col));
            look.style.alignment.horizontal == HorizontalAlignment::CenterAcross
                && self.sheet.is_free(cell.row, col)
        };
        (cell.col + 1..sheet.columns.len()).take_while(is_centered).last().unwrap_or(cell.col)
    }

    /// The cells of a row that a text takes, if it would reach from `left` to `right`.
    pub fn spread(&self, mut area: Area, left: f32, right: f32) -> Area {
        let own = self.rect(area);
        let before = own.left - left;
        let after = right - own.right;
        let (mut before, mut after) =
            if self.sheet.is_right_to_left() { (after, before) } else { (before, after) };
        let columns = &self.sheet.columns;
        while before > 0.0 && area.left > 0 && self.sheet.is_free(area.top, area.left - 1) {
            area.left -= 1;
            before -= columns.size(area.left);
        }
        while after > 0.0
            && area.right + 1 < columns.len()
            && self.sheet.is_free(area.top, area.right + 1)
        {
            area.right += 1;
            after -= columns.size(area.right);
        }
        area
    }
}
