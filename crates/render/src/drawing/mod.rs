//! What floats over the cells: pictures, shapes and their groups. Charts have a module of their own.

mod brush;
mod presets;
mod sparkline;

use cellwise_model::drawing::{
    Frame, Geometry, Object, ObjectKind, Paragraph, PathStep, Picture, Shape, TextBody, TextStyle,
};

pub use self::brush::{draw_line, draw_styled, hatch_rows, linear_gradient};
pub use self::presets::star;
pub use self::sparkline::{Sparkline, range};
use crate::font::Font;
use crate::geometry::{Path, Rect, Segment, Transform, point};
use crate::scene::{Item, Link, Rgba, Stroke};
use crate::text::StyledText;
use crate::{Renderer, chart};

/// The size of a shape's text that gives none.
const TEXT_SIZE: f32 = 11.0;

/// Draws the objects at one place of a sheet.
pub struct Artist<'a> {
    pub renderer: &'a Renderer<'a>,
    /// For messages.
    pub place: String,
}

impl Artist<'_> {
    pub fn draw(&self, object: &Object, anchor: Rect, out: &mut Vec<Item>) {
        // The anchor of an object that lies more on its side than not is the turned box.
        let is_on_side = (45.0..135.0).contains(&object.rotation.rem_euclid(180.0));
        self.draw_within(
            object,
            if is_on_side {
                Rect::around(anchor.center(), anchor.height(), anchor.width())
            } else {
                anchor
            },
            out,
        );
    }

    fn draw_within(&self, object: &Object, rect: Rect, out: &mut Vec<Item>) {
        let center = rect.center();
        let sign = |flips| if flips { -1.0 } else { 1.0 };
        let flip = Transform::from_translate(center.x, center.y)
            .pre_scale(sign(object.flips_across), sign(object.flips_down));
        let flip = flip.pre_translate(-center.x, -center.y);
        let mut items = Vec::new();
        let drawn = match &object.kind {
            ObjectKind::Picture(picture) => {
                self.picture(picture, rect).map(|own| items.push(Item::Transform(flip, own)))
            }
            ObjectKind::Shape(shape) => self.shape(shape, rect, flip, &mut items),
            ObjectKind::Chart(chart) => {
                let mut own = chart::draw(self.renderer, chart, rect);
                self.members(&chart.shapes, rect, &mut own);
                let shadow = chart.style.shadow.map_or(0.0, |it| it.dx.hypot(it.dy) + it.blur);
                items.push(Item::Clip(rect.inset(-2.0 - shadow, -2.0 - shadow), own));
                Ok(())
            }
            ObjectKind::Group(members) => {
                let mut own = Vec::new();
                self.members(members, rect, &mut own);
                items.push(Item::Transform(flip, own));
                Ok(())
            }
            ObjectKind::Other(kind) => Err(format!("it is a {kind}")),
        };
        if let Err(cause) = drawn {
            self.renderer.note_undrawn(
                self.place.clone(),
                format!("\"{}\" is not drawn: {cause}", object.name),
            );
            self.frame(object, rect, &mut items);
        }
        if object.has_picture_fill {
            let problem = format!("the picture that fills \"{}\" is not drawn", object.name);
            self.renderer.note_undrawn(self.place.clone(), problem);
        }
        items.extend(object.link.as_deref().and_then(Link::new).map(|link| Item::Link(rect, link)));
        out.push(Item::Transform(
            Transform::from_rotate_at(object.rotation, center.x, center.y),
            items,
        ));
    }

    fn members(&self, members: &[(Frame, Object)], whole: Rect, out: &mut Vec<Item>) {
        for (Frame { x, y, width, height }, member) in members {
            self.draw_within(
                member,
                Rect::between(whole.at(*x, *y), whole.at(x + width, y + height)),
                out,
            );
        }
    }

    /// What stands for an object that cannot be drawn.
    fn frame(&self, object: &Object, rect: Rect, out: &mut Vec<Item>) {
        let gray = Rgba::hex(0x7F7F7F);
        out.push(Item::Stroke(
            Path::rect(rect),
            Stroke { dashes: vec![3.0, 2.0], ..Stroke::new(gray, 0.75) },
        ));
        let font = Font { color: gray, ..self.renderer.fonts.font("Calibri", 9.0, false, false) };
        let label = self.renderer.printer().block(
            &StyledText::new(format!("{} (not drawn)", object.name), font),
            rect.width() - 4.0,
        );
        let has_text = matches!(&object.kind, ObjectKind::Shape(shape) if shape.text.has_text());
        let mut text = Vec::new();
        label.draw(rect, 0.5, if has_text { 1.0 } else { 0.5 }, &mut text);
        out.push(Item::Clip(rect, text));
    }

    fn picture(&self, picture: &Picture, rect: Rect) -> Result<Vec<Item>, String> {
        // A crop below zero is a margin around the picture.
        let [left, top, right, bottom] = picture.crop;
        let (across, down) = ((1.0 - left - right).max(0.01), (1.0 - top - bottom).max(0.01));
        let margin = |crop: f32, shown: f32| (-crop).max(0.0) / shown;
        let place = Rect::between(
            rect.at(margin(left, across), margin(top, down)),
            rect.at(1.0 - margin(right, across), 1.0 - margin(bottom, down)),
        );
        let whole = self.renderer.image(&picture.file)?;
        let image = self.renderer.cropped_image(&whole, whole.window(picture.crop))?;
        let mut items = Vec::new();
        if let Some(shadow) = picture.style.shadow {
            brush::draw_shadow(&Path::rect(rect), shadow, &mut items);
        }
        items.push(Item::Image(place, image));
        draw_line(Path::rect(rect), &picture.style.line, &mut items);
        Ok(items)
    }

    fn shape(
        &self,
        shape: &Shape,
        rect: Rect,
        flip: Transform,
        out: &mut Vec<Item>,
    ) -> Result<(), String> {
        let size = Rect::sized(0.0, 0.0, rect.width(), rect.height());
        let outline = match &shape.geometry {
            Geometry::Freeform(steps) => Ok((freeform(steps, size), size)),
            Geometry::Preset(name, handles) => {
                presets::outline(name, handles, size.right, size.bottom).ok_or(name)
            }
        };
        let place = flip.pre_translate(rect.left, rect.top);
        let text_box = outline.as_ref().map_or(rect, |(_, text)| text.transformed(place));
        if let Ok((path, _)) = &outline {
            let is_closed = path.0.last() == Some(&Segment::Close);
            let path = path.clone().transformed(place);
            if is_closed {
                draw_styled(path, &shape.style, out)
            } else {
                draw_line(path, &shape.style.line, out)
            }
        }
        if shape.text.has_text() {
            self.shape_text(&shape.text, text_box, out);
        }
        outline.map(drop).map_err(|name| format!("its shape is {name}"))
    }

    fn shape_text(&self, body: &TextBody, rect: Rect, out: &mut Vec<Item>) {
        let [left, top, right, bottom] = body.insets;
        let inner = Rect {
            left: rect.left + left,
            top: rect.top + top,
            right: rect.right - right,
            bottom: rect.bottom - bottom,
        };
        let degrees = body.rotation.unwrap_or(0.0);
        let center = inner.center();
        let inner = if degrees.abs() == 90.0 {
            Rect::around(center, inner.height(), inner.width())
        } else {
            inner
        };
        let blocks = body.paragraphs.iter().map(|paragraph| {
            let room = if body.wraps {
                (inner.width() - paragraph.indent).max(1.0)
            } else {
                f32::INFINITY
            };
            (
                paragraph,
                self.renderer
                    .printer()
                    .block(&self.renderer.paragraph(paragraph, &TextStyle::default()), room),
            )
        });
        let blocks: Vec<_> = blocks.collect();
        let spare = inner.height() - blocks.iter().map(|(_, block)| block.height()).sum::<f32>();
        let mut top =
            inner.top + body.anchor * if body.is_clipped { spare.max(0.0) } else { spare };
        let mut items = Vec::new();
        for (paragraph, block) in blocks {
            let within = Rect { left: inner.left + paragraph.indent, top, ..inner };
            top += block.height();
            block.draw(within, paragraph.align, 0.0, &mut items);
        }
        let turned = Item::Transform(Transform::from_rotate_at(degrees, center.x, center.y), items);
        out.push(if body.is_clipped { Item::Clip(rect, vec![turned]) } else { turned });
    }
}

impl Renderer<'_> {
    /// The font of a shape's or a chart's text.
    pub(crate) fn drawing_font(&self, style: &TextStyle) -> Font {
        let family = style.family.as_ref().unwrap_or(&self.styles.theme.body_font);
        let [bold, italic, underline, strike] =
            [style.bold, style.italic, style.underline, style.strike].map(|on| on == Some(true));
        Font {
            color: style.color.map_or(Rgba::BLACK, Rgba::from),
            underlines: underline.into(),
            strike,
            rise: style.rise.unwrap_or(0.0).clamp(-1.0, 1.0),
            ..self.fonts.font(family, style.size.unwrap_or(TEXT_SIZE), bold, italic)
        }
    }

    pub(crate) fn paragraph(&self, paragraph: &Paragraph, inherited: &TextStyle) -> StyledText {
        let mut text = StyledText::default();
        paragraph
            .runs
            .iter()
            .for_each(|run| text.push(&run.text, self.drawing_font(&run.style.or(inherited))));
        text
    }
}

fn freeform(steps: &[PathStep], rect: Rect) -> Path {
    let at = |[x, y]: [f32; 2]| point(x * rect.width(), y * rect.height());
    let mut path = Path::default();
    for &step in steps.iter().skip_while(|step| !matches!(step, PathStep::Move(_))) {
        match step {
            PathStep::Move(to) => path.move_to(at(to)),
            PathStep::Line(to) => path.line_to(at(to)),
            PathStep::Quadratic([control, to]) => path.quad_to(at(control), at(to)),
            PathStep::Cubic([first, second, to]) => path.cubic_to(at(first), at(second), at(to)),
            PathStep::Close => path = path.closed(),
        }
    }
    path
}
