//! Appends styles to `styles.xml`. Number formats, fonts, fills and borders that it has are reused.

use std::hash::Hash;

use cellwise_model::style::{
    Border, Color, Differential, Fill, Includes, NamedStyle, Pattern, Rgb, Style, StyleSheet,
};
use foldhash::HashMap;

use super::markup;
use super::read::{self, Components, differential, items};
use crate::error::Fault;
use crate::read::number_formats::built_in_id;
use crate::xml::{Editor, Element, Markup, element};

/// Lower numbers are kept for built-in formats.
const FIRST_CUSTOM_ID: u32 = 164;

/// A style sheet without styles, but with the entries that Excel takes for granted.
pub fn skeleton(sheet: &StyleSheet, namespace: &str) -> Markup {
    let list =
        |name: &str, items: Vec<Markup>| element(name).attr("count", items.len()).children(items);
    let color = |rgb: &Rgb| markup::color("rgbColor", (*rgb).into());
    let palette = element("indexedColors").children(sheet.palette.iter().map(color)).unless_empty();
    element("styleSheet")
        .attr("xmlns", namespace)
        .child(list("fonts", vec![markup::font(sheet.default_font())]))
        .child(list("fills", reserved_fills().iter().map(markup::fill).collect()))
        .child(list("borders", vec![markup::border(&Border::default())]))
        .children(element("colors").children(palette).unless_empty())
}

/// Excel shows these for the first two fills, whatever the file says.
fn reserved_fills() -> [Fill; 2] {
    let [foreground, background] = [Color::AUTOMATIC; 2];
    [Fill::None, Fill::Pattern { pattern: Pattern::Gray125, foreground, background }]
}

/// Appends named styles, and gives the position of the last.
pub fn add_named(part: &mut Editor, styles: &[NamedStyle]) -> Result<usize, Fault> {
    let known = items(part.root(), "cellStyleXfs").count();
    let normal = read::style_sheet(part.root()).named.swap_remove(0);
    // Cell styles that name none mean the first.
    let lacks_normal = known == 0 && styles.len() == 1 && styles[0].name != "Normal";
    let normal = lacks_normal.then(|| NamedStyle { name: "Normal".into(), ..normal });
    let styles: Vec<_> = normal.iter().chain(styles).collect();
    add_records(part, "cellStyleXfs", styles.iter().map(|it| (None, &it.style, it.includes)))?;
    let named = (known..).zip(&styles).filter(|(_, named)| !named.name.is_empty());
    let entries = named.map(|(id, named)| {
        let entry = element("cellStyle").attr("name", &named.name).attr("xfId", id);
        entry.attr_if("builtinId", (id == 0).then_some(0))
    });
    extend(part, "cellStyles", &entries.collect::<Vec<_>>())?;
    Ok(known + styles.len() - 1)
}

/// Appends cell styles, each after the number of the one that it was made from.
pub fn add_styles<'a>(
    part: &mut Editor,
    styles: impl Iterator<Item = (u32, &'a Style)>,
) -> Result<(), Fault> {
    add_records(
        part,
        "cellXfs",
        styles.map(|(base, style)| (Some(base), style, Includes::default())),
    )
}

/// Only a cell style has a base.
fn add_records<'a>(
    part: &mut Editor,
    list: &str,
    styles: impl Iterator<Item = (Option<u32>, &'a Style, Includes)>,
) -> Result<(), Fault> {
    let root = part.root();
    let known = Components::read(root);
    let reserved = reserved_fills();
    let plain = Style::default();
    let mut numbers = Numbers::new(root, &known);
    let mut fonts = Pool::new(&known.fonts, std::slice::from_ref(&plain.font), markup::font);
    let mut fills = Pool::new(&known.fills, &reserved, markup::fill);
    let mut borders =
        Pool::new(&known.borders, std::slice::from_ref(&plain.border), markup::border);
    let originals: Vec<_> = items(root, "cellXfs").collect();
    let has_named = items(root, "cellStyleXfs").next().is_some();
    let mut added = Vec::new();
    for (base, style, includes) in styles {
        let original = base.and_then(|base| originals.get(base as usize).copied());
        // Some built-in formats differ by locale, so their codes cannot stand for them.
        let same_number = original.filter(|&xf| known.style(xf).number == style.number);
        let number = same_number.and_then(|xf| xf.parsed("numFmtId"));
        let xf = element("xf")
            .attr("numFmtId", number.unwrap_or_else(|| numbers.id(&style.number)))
            .attr("fontId", fonts.id(&style.font))
            .attr("fillId", fills.id(&style.fill))
            .attr("borderId", borders.id(&style.border))
            .attr_if("xfId", (has_named && base.is_some()).then_some(style.named))
            .flag("quotePrefix", style.quote_prefix, false);
        // Other programs take whatever is not marked so from the named style.
        let applied = [
            ("applyNumberFormat", includes.number),
            ("applyFont", includes.font),
            ("applyFill", includes.fill),
            ("applyBorder", includes.border),
            ("applyAlignment", includes.alignment),
            ("applyProtection", includes.protection),
        ];
        let xf = applied.into_iter().fold(xf, |xf, (name, is_on)| xf.attr(name, u8::from(is_on)));
        let extensions = original.and_then(|xf| xf.child("extLst")).filter(|_| style.checkbox);
        let xf = xf
            .children(markup::alignment(style.alignment).unless_empty())
            .children(markup::protection(style.protection).unless_empty());
        added.push(xf.raw(extensions.map_or("", Element::xml)));
    }
    let lists = [
        ("numFmts", numbers.added),
        ("fonts", fonts.added),
        ("fills", fills.added),
        ("borders", borders.added),
        (list, added),
    ];
    lists.iter().try_for_each(|(list, added)| extend(part, list, added))
}

/// The number of each differential style, once those that the part lacks are added.
pub fn add_differentials(part: &mut Editor, styles: &[&Differential]) -> Result<Vec<usize>, Fault> {
    let root = part.root();
    let mut numbers = Numbers::new(root, &Components::read(root));
    let mut known: Vec<_> = items(root, "dxfs").map(differential).collect();
    let mut ids = Vec::new();
    let mut added = Vec::new();
    for &style in styles {
        let number = style.number.as_ref().map_or(0, |code| numbers.id(code));
        let id = known.iter().position(|other| other == style).unwrap_or_else(|| {
            added.push(markup::differential(style, number));
            known.push(style.clone());
            known.len() - 1
        });
        ids.push(id);
    }
    extend(part, "numFmts", &numbers.added)?;
    extend(part, "dxfs", &added)?;
    Ok(ids)
}

fn extend(part: &mut Editor, list: &str, added: &[Markup]) -> Result<(), Fault> {
    if added.is_empty() {
        return Ok(());
    }
    part.at(&[list], |list, edits| {
        let added: Vec<_> = added.iter().map(|item| item.with_prefix(list.prefix())).collect();
        edits.extend_list(list, &added);
    })
}

/// A list that styles pick from by position, and what is to be appended to it.
struct Pool<'a, T> {
    ids: HashMap<&'a T, usize>,
    known: usize,
    added: Vec<Markup>,
    markup: fn(&T) -> Markup,
}

impl<'a, T: Eq + Hash> Pool<'a, T> {
    /// A list that is shorter than `reserved` is made up with those.
    fn new(known: &'a [T], reserved: &'a [T], markup: fn(&T) -> Markup) -> Self {
        let lacking = reserved.get(known.len()..).unwrap_or_default();
        let mut ids = HashMap::default();
        for (id, item) in known.iter().chain(lacking).enumerate() {
            ids.entry(item).or_insert(id);
        }
        Self { ids, known: known.len(), added: lacking.iter().map(markup).collect(), markup }
    }

    fn id(&mut self, item: &'a T) -> usize {
        *self.ids.entry(item).or_insert_with(|| {
            self.added.push((self.markup)(item));
            self.known + self.added.len() - 1
        })
    }
}

/// The same for number formats, which carry their own numbers.
struct Numbers {
    ids: HashMap<String, u32>,
    redefined: Vec<u32>,
    next: u32,
    added: Vec<Markup>,
}

impl Numbers {
    fn new(root: Element, known: &Components) -> Self {
        let mut defined: Vec<_> = known.numbers.iter().map(|(&id, it)| (it.clone(), id)).collect();
        defined.sort_by_key(|&(_, id)| std::cmp::Reverse(id));
        // Differential styles define numbers of their own, from the same range.
        let taken = root.descendants().filter_map(|element| element.parsed::<u32>("numFmtId"));
        Self {
            redefined: defined
                .iter()
                .map(|&(_, id)| id)
                .filter(|&id| id < FIRST_CUSTOM_ID)
                .collect(),
            ids: defined.into_iter().collect(),
            next: taken.fold(FIRST_CUSTOM_ID, |next, id| next.max(id.saturating_add(1))),
            added: Vec::new(),
        }
    }

    fn id(&mut self, code: &str) -> u32 {
        // By number alone, these would show the currency of whoever opens the file.
        let is_currency = |id: &u32| matches!(id, 5..=8 | 42 | 44);
        let built_in =
            built_in_id(code).filter(|id| !self.redefined.contains(id) && !is_currency(id));
        built_in.or_else(|| self.ids.get(code).copied()).unwrap_or_else(|| {
            let id = self.next;
            self.next = id.saturating_add(1);
            self.added.push(element("numFmt").attr("numFmtId", id).attr("formatCode", code));
            self.ids.insert(code.into(), id);
            id
        })
    }
}
