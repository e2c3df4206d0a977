//! Excel's own styles for tables and pivot tables, which a workbook only names.
//!
//! They come in families of seven: one in grey, and one in each of the theme's accents.

use cellwise_model::style::LineStyle::{self, Double, Medium, Thick, Thin};
use cellwise_model::style::TableRegion::{self, *};
use cellwise_model::style::{Color, Differential, Edge, Fill, TableStyleElement, Theme};

const WHITE: Color = Color::theme(Theme::BACKGROUND, 0.0);
const BLACK: Color = Color::theme(Theme::TEXT, 0.0);

const STRIPES: &[TableRegion] = &[FirstRowStripe, FirstColumnStripe];
const ENDS: &[TableRegion] = &[FirstColumn, LastColumn];
const OUTER_LEVEL: &[TableRegion] = &[FirstRowSubheading, FirstSubtotalRow];
const INNER_LEVEL: &[TableRegion] = &[SecondRowSubheading, SecondSubtotalRow];
const FILTERS: &[TableRegion] = &[PageFieldLabels, PageFieldValues];

/// The style of a name such as `TableStyleMedium2`.
pub fn elements(name: &str) -> Option<Vec<TableStyleElement>> {
    let (weight, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let number = number.parse::<u8>().ok()?.checked_sub(1)?;
    let family = number / 7;
    let hue = Hue(number % 7);
    let parts = match weight {
        "TableStyleLight" => light(family, hue),
        "TableStyleMedium" => medium(family, hue),
        "TableStyleDark" => dark(family, hue),
        "PivotStyleLight" => pivot_light(family, hue),
        "PivotStyleMedium" | "PivotStyleDark" => pivot_medium(family, hue),
        _ => return None,
    };
    let each = |(regions, part): (&'static [TableRegion], Part)| {
        regions.iter().map(move |&region| TableStyleElement {
            region,
            size: 1,
            style: part.0.clone(),
        })
    };
    Some(parts.into_iter().flat_map(each).collect())
}

type Parts = Vec<(&'static [TableRegion], Part)>;

fn light(family: u8, hue: Hue) -> Parts {
    let full = hue.full();
    let pale = hue.tint(0.8);
    match family {
        0 => vec![
            (&[WholeTable], plain().text(hue.or_black(-0.25)).top(Thin, full).bottom(Thin, full)),
            (&[HeaderRow], bold().bottom(Thin, full)),
            (&[TotalRow], bold().top(Thin, full)),
            (ENDS, bold()),
            (STRIPES, plain().fill(pale)),
        ],
        1 => vec![
            (&[WholeTable], plain().outline(full)),
            (&[HeaderRow], reversed(full)),
            (&[TotalRow], bold().top(Double, full)),
            (ENDS, bold()),
            (&[FirstRowStripe, SecondRowStripe], plain().top(Thin, full)),
            (&[FirstColumnStripe, SecondColumnStripe], plain().left(full)),
        ],
        _ => vec![
            (&[WholeTable], plain().outline(full).rows(full).columns(full)),
            (&[HeaderRow], bold().bottom(Medium, full)),
            (&[TotalRow], bold().top(Double, full)),
            (ENDS, bold()),
            (STRIPES, plain().fill(pale)),
        ],
    }
}

fn medium(family: u8, hue: Hue) -> Parts {
    let full = hue.full();
    let pale = hue.tint(0.8);
    let lines = hue.or_black(0.4);
    match family {
        0 => vec![
            (&[WholeTable], plain().outline(lines).rows(lines)),
            (&[HeaderRow], reversed(full)),
            (&[TotalRow], bold().top(Double, full)),
            (ENDS, bold()),
            (STRIPES, plain().fill(pale)),
        ],
        1 => vec![
            (&[WholeTable], plain().fill(pale).rows(WHITE).columns(WHITE)),
            (&[HeaderRow], reversed(full).bottom(Thick, WHITE)),
            (&[TotalRow], reversed(full).top(Thick, WHITE)),
            (ENDS, reversed(full)),
            (STRIPES, plain().fill(hue.tint(0.6))),
        ],
        2 => {
            let whole = if hue.0 == 0 {
                plain().outline(BLACK).rows(BLACK).columns(BLACK)
            } else {
                plain()
            };
            vec![
                (&[WholeTable], whole.top(Medium, BLACK).bottom(Medium, BLACK)),
                (&[HeaderRow], reversed(full).bottom(Medium, BLACK)),
                (&[TotalRow], plain().top(Double, BLACK)),
                (ENDS, reversed(full)),
                (STRIPES, plain().fill(Hue(0).tint(0.8))),
            ]
        }
        _ => vec![
            (&[WholeTable], plain().fill(pale).outline(lines).rows(lines).columns(lines)),
            (&[HeaderRow, FirstColumn, LastColumn], bold()),
            (&[TotalRow], bold().top(Medium, full)),
            (STRIPES, plain().fill(hue.tint(0.6))),
        ],
    }
}

fn dark(family: u8, hue: Hue) -> Parts {
    if family == 0 {
        let shade = |accent, gray| {
            if hue.0 == 0 { Color::theme(Theme::TEXT, gray) } else { hue.tint(accent) }
        };
        return vec![
            (&[WholeTable], plain().text(WHITE).fill(shade(0.0, 0.45))),
            (&[HeaderRow], reversed(BLACK).bottom(Medium, WHITE)),
            (&[TotalRow], reversed(shade(-0.5, 0.15)).top(Medium, WHITE)),
            (ENDS, reversed(shade(-0.25, 0.25))),
            (STRIPES, plain().fill(shade(-0.25, 0.25))),
        ];
    }
    // The last four pair the accents: one for the body, and the next for the header.
    let body = Hue((2 * hue.0).saturating_sub(1));
    let header = Hue(2 * hue.0);
    vec![
        (&[WholeTable], plain().fill(body.tint(0.8))),
        (&[HeaderRow], plain().text(WHITE).fill(header.full())),
        (&[TotalRow], bold().top(Double, BLACK)),
        (ENDS, bold()),
        (STRIPES, plain().fill(body.tint(0.6))),
    ]
}

fn pivot_light(family: u8, hue: Hue) -> Parts {
    let pale = hue.tint(0.8);
    let lines = hue.tint(0.4);
    let (whole, ends) = match family {
        0 => (plain().top(Thin, hue.full()).bottom(Thin, hue.full()), bold()),
        1 => (plain().outline(lines), bold()),
        2 => (plain(), bold().fill(pale)),
        _ => (plain().text(hue.or_black(-0.25)).outline(lines).columns(lines), bold()),
    };
    vec![
        (&[WholeTable], whole),
        (&[HeaderRow], Part(ends.0.clone()).bottom(Thin, lines)),
        (&[TotalRow], Part(ends.0.clone()).top(Thin, lines)),
        (&[FirstRowSubheading], bold().bottom(Thin, lines)),
        (&[FirstSubtotalRow, SecondSubtotalRow, SecondRowSubheading], bold()),
        (FILTERS, Part(Differential { font: Default::default(), ..ends.0 }).bottom(Thin, lines)),
        (STRIPES, plain().fill(Hue(0).tint(0.8))),
    ]
}

fn pivot_medium(family: u8, hue: Hue) -> Parts {
    let full = hue.full();
    let pale = hue.tint(0.8);
    let (whole, header, outer, total) = match family {
        0 => (
            plain().rows(pale),
            plain().text(WHITE).fill(hue.or_black(-0.25)),
            plain().text(WHITE).fill(hue.tint(0.4)),
            bold().top(Double, full),
        ),
        1 => (
            plain(),
            reversed(full),
            bold().fill(pale),
            bold().top(Thin, full).bottom(Medium, full),
        ),
        2 => (plain().fill(pale), reversed(BLACK), bold(), reversed(BLACK)),
        _ => (
            plain().fill(pale).columns(WHITE),
            bold().fill(hue.tint(0.6)),
            bold(),
            bold().fill(hue.tint(0.6)),
        ),
    };
    vec![
        (&[WholeTable], whole),
        (&[HeaderRow], header),
        (OUTER_LEVEL, outer),
        (INNER_LEVEL, bold()),
        (&[TotalRow], total),
        (FILTERS, plain().fill(pale)),
    ]
}

/// 0 for grey, or an accent from 1.
#[derive(Clone, Copy)]
struct Hue(u8);

impl Hue {
    fn full(self) -> Color {
        self.or_black(0.0)
    }

    fn tint(self, tint: f64) -> Color {
        if self.0 == 0 { Color::theme(Theme::BACKGROUND, tint - 0.95) } else { self.or_black(tint) }
    }

    fn or_black(self, tint: f64) -> Color {
        if self.0 == 0 { BLACK } else { Color::theme(Theme::FIRST_ACCENT + self.0 - 1, tint) }
    }
}

struct Part(Differential);

fn plain() -> Part {
    Part(Differential::default())
}

fn bold() -> Part {
    let mut part = plain();
    part.0.font.bold = Some(true);
    part
}

/// Bold and white on a colour.
fn reversed(background: Color) -> Part {
    bold().text(WHITE).fill(background)
}

impl Part {
    fn text(mut self, color: Color) -> Self {
        self.0.font.color = Some(color);
        self
    }

    fn fill(mut self, color: Color) -> Self {
        self.0.fill = Some(Fill::Solid(color));
        self
    }

    fn top(mut self, line: LineStyle, color: Color) -> Self {
        self.0.border.top = Some(Edge { line, color });
        self
    }

    fn bottom(mut self, line: LineStyle, color: Color) -> Self {
        self.0.border.bottom = Some(Edge { line, color });
        self
    }

    fn left(mut self, color: Color) -> Self {
        self.0.border.left = Some(Edge { line: Thin, color });
        self
    }

    fn outline(mut self, color: Color) -> Self {
        self.0.border.right = Some(Edge { line: Thin, color });
        self.left(color).top(Thin, color).bottom(Thin, color)
    }

    /// With lines between its rows.
    fn rows(mut self, color: Color) -> Self {
        self.0.border.horizontal = Some(Edge { line: Thin, color });
        self
    }

    fn columns(mut self, color: Color) -> Self {
        self.0.border.vertical = Some(Edge { line: Thin, color });
        self
    }
}
