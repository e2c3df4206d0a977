//! Moves what floats over the cells: charts, pictures, shapes, controls and the boxes of notes.

use cellwise_base::{Area, Cell, SheetId};
use cellwise_syntax::Axis;
use cellwise_syntax::follow::Move;

use crate::xml::{Edits, Element};

#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Fixed,
    Moves,
    MovesAndSizes,
}

/// Where one side of an object goes.
#[derive(Clone, Copy)]
struct Side {
    index: u32,
    /// Whether its row or column went, and its offset into that with it.
    is_flush: bool,
}

/// Tells whether the element stays. Only a note goes with its cell; no chart or picture is lost.
/// So does a note in the `emptied` cells.
pub fn follow(element: Element, by: &Move, emptied: &[Area], edits: &mut Edits) -> bool {
    let placement = match element.name() {
        "twoCellAnchor" if element.has("editAs", "absolute") => Placement::Fixed,
        "twoCellAnchor" if element.has("editAs", "oneCell") => Placement::Moves,
        "twoCellAnchor" => Placement::MovesAndSizes,
        "anchor" if element.flag("sizeWithCells") => Placement::MovesAndSizes,
        "anchor" if element.flag("moveWithCells") => Placement::Moves,
        "oneCellAnchor" => Placement::Moves,
        "ClientData" => return legacy(element, by, emptied, edits).unwrap_or(true),
        _ => return true,
    };
    markers(element, placement, by, edits);
    true
}

fn number(parent: Element, name: &str) -> Option<u32> {
    parent.child(name)?.text().trim().parse().ok().filter(|&index| index <= Axis::Rows.limit())
}

fn set_number(parent: Element, name: &str, new: u32, edits: &mut Edits) {
    if let Some(child) = parent.child(name).filter(|_| number(parent, name) != Some(new)) {
        edits.replace(child.content_span(), new.to_string());
    }
}

fn markers(anchor: Element, placement: Placement, by: &Move, edits: &mut Edits) -> Option<()> {
    let corner = |marker| {
        Some(Area::from(Cell::new(SheetId(0), number(marker, "row")?, number(marker, "col")?)))
    };
    let from = anchor.child("from")?;
    let to = anchor.child("to");
    let sides = sides(corner(from)?.hull(corner(to.unwrap_or(from))?), placement, by)?;
    let (index, offset) = if by.axis == Axis::Rows { ("row", "rowOff") } else { ("col", "colOff") };
    for (marker, side) in [from].into_iter().chain(to).zip(sides) {
        set_number(marker, index, side.index, edits);
        if side.is_flush {
            set_number(marker, offset, 0, edits);
        }
    }
    Some(())
}

/// The new sides of an object over `area`, unless it stays where it is.
fn sides(area: Area, placement: Placement, by: &Move) -> Option<[Side; 2]> {
    let ((first, last), (near, far)) = (by.axis.run(area), by.axis.other().run(area));
    let is_in_band = near <= *by.band.end() && far >= *by.band.start();
    // A chart beside a list keeps its place and size however long the list gets.
    let is_beside_list = by.list.is_some_and(|list| first <= list.bottom);
    if placement == Placement::Fixed || !is_in_band || is_beside_list {
        return None;
    }
    let side = |index: u32, is_flush| Side { index: index.min(by.axis.limit() - 1), is_flush };
    Some(if placement == Placement::Moves || by.run((first, last)).is_none() {
        [by.start(first), by.start(first) + (last - first)].map(|index| side(index, false))
    } else {
        [first, last].map(|index| side(by.start(index), by.deleted().contains(&index)))
    })
}

/// Follows a note or control in VML, whose anchor is a column, a row and an offset into each, twice.
fn legacy(data: Element, by: &Move, emptied: &[Area], edits: &mut Edits) -> Option<bool> {
    let note = number(data, "Row")
        .zip(number(data, "Column"))
        .map(|(row, col)| Cell::new(SheetId(0), row, col));
    let mut distance = None;
    if let Some(old) = note {
        let stays = !emptied.iter().any(|&area| super::ranges::overlap(area, old.into()));
        let Some(new) = by.cell(old).filter(|_| stays) else { return Some(false) };
        set_number(data, "Row", new.row, edits);
        set_number(data, "Column", new.col, edits);
        distance = Some(by.axis.of(new) as i32 - by.axis.of(old) as i32);
    }
    let anchor = data.child("Anchor")?;
    let text = &anchor.document().xml()[anchor.content_span()];
    let mut fields: [String; 8] =
        text.split(',').map(String::from).collect::<Vec<_>>().try_into().ok()?;
    let field =
        |at: usize| fields[at].trim().parse().ok().filter(|&index| index <= Axis::Rows.limit());
    let corner = |at| Some(Area::from(Cell::new(SheetId(0), field(at + 2)?, field(at)?)));
    let area = corner(0)?.hull(corner(4)?);
    let sides = match distance {
        Some(distance) => <[u32; 2]>::from(by.axis.run(area))
            .map(|index| Side { index: index.saturating_add_signed(distance), is_flush: false }),
        None => sides(area, legacy_placement(data), by)?,
    };
    let first_field = if by.axis == Axis::Rows { 2 } else { 0 };
    for (at, side) in [first_field, first_field + 4].into_iter().zip(sides) {
        let mut set = |at: usize, new: u32| {
            fields[at] = fields[at].replace(fields[at].trim(), &new.to_string())
        };
        set(at, side.index);
        if side.is_flush {
            set(at + 1, 0);
        }
    }
    if fields.join(",") != text {
        edits.replace(anchor.content_span(), fields.join(","));
    }
    Some(true)
}

/// Excel writes these two elements when the object does *not* do what they say.
fn legacy_placement(data: Element) -> Placement {
    match (data.child("MoveWithCells"), data.child("SizeWithCells")) {
        (Some(_), _) => Placement::Fixed,
        (None, Some(_)) => Placement::Moves,
        (None, None) => Placement::MovesAndSizes,
    }
}
