//! Headers and footers, with their codes (ECMA-376 part 1, 18.3.1.46).

use cellwise_base::Value;
use cellwise_model::style::{self, Color, Rgb, Script, Underline};

use crate::geometry::Rect;
use crate::scene::Item;
use crate::sheet::Sheet;
use crate::subject::formula;
use crate::text::StyledText;

/// One header or footer on one page.
pub struct Header<'a> {
    pub sheet: &'a Sheet<'a>,
    pub code: &'a str,
    pub is_footer: bool,
    /// What the names of its pictures end in: `FIRST`, `EVEN` or nothing.
    pub variant: &'a str,
    pub page: i64,
    pub pages: usize,
    pub scale: f32,
}

#[derive(Default)]
struct Section {
    text: StyledText,
    has_picture: bool,
}

impl Header<'_> {
    /// Draws it against the top of a box, or a footer against the bottom.
    pub fn draw(&self, within: Rect, out: &mut Vec<Item>) {
        let renderer = self.sheet.renderer;
        let down = f32::from(u8::from(self.is_footer));
        for ((section, letter), across) in
            self.sections().into_iter().zip(['L', 'C', 'R']).zip([0.0, 0.5, 1.0])
        {
            let place =
                format!("{letter}{}{}", if self.is_footer { 'F' } else { 'H' }, self.variant);
            let mut pictures = self.sheet.subject.drawings.margin_pictures.iter();
            if let Some((_, size, file)) =
                pictures.find(|(own, ..)| section.has_picture && *own == place)
            {
                let (width, height) = (size.width * self.scale, size.height * self.scale);
                let rect = Rect::around(
                    within.inset(width / 2.0, height / 2.0).at(across, down),
                    width,
                    height,
                );
                match renderer.image(file) {
                    Ok(image) => out.push(Item::Image(rect, image)),
                    Err(cause) => renderer.note_undrawn(
                        self.sheet.name().into(),
                        format!("a picture in the margin is not drawn: {cause}"),
                    ),
                }
            }
            if !section.text.text.is_empty() {
                renderer
                    .printer()
                    .block(&section.text, within.width())
                    .draw(within, across, down, out);
            }
        }
    }

    /// The left, the centre and the right.
    fn sections(&self) -> [Section; 3] {
        let renderer = self.sheet.renderer;
        let normal = renderer.styles.default_font();
        let mut sections: [Section; 3] = Default::default();
        let mut current = 1;
        let mut font = normal.clone();
        let mut rest = self.code;
        while !rest.is_empty() {
            let text = match take_code(&mut rest) {
                None => take_while(&mut rest, |c| c != '&').to_owned(),
                Some(side @ ('L' | 'C' | 'R')) => {
                    current = "LCR".find(side).unwrap_or(1);
                    font = normal.clone();
                    continue;
                }
                Some('G') => {
                    sections[current].has_picture = true;
                    continue;
                }
                Some('&') => "&".into(),
                Some('P') => (self.page + take_offset(&mut rest)).to_string(),
                Some('N') => self.pages.to_string(),
                Some('A') => self.sheet.name().into(),
                Some('F') => renderer.file_name().into(),
                Some('D') => self.now("m/d/yyyy"),
                Some('T') => self.now("h:mm AM/PM"),
                Some(code) => {
                    restyle(&mut font, code, &mut rest);
                    continue;
                }
            };
            sections[current].text.push(
                &text,
                renderer
                    .font(&style::Font { size: font.size * f64::from(self.scale), ..font.clone() }),
            );
        }
        sections
    }

    fn now(&self, code: &str) -> String {
        let renderer = self.sheet.renderer;
        let corner = self.sheet.cell(0, 0);
        let now = renderer
            .book
            .peek(&formula("NOW()", corner), corner)
            .map_or(Value::Blank, |now| now.get(0, 0).clone());
        renderer.formatted(&now, &renderer.number_format(code))
    }
}

/// The character after a leading `&`. That of a size is `#`, and its digits stay.
fn take_code(rest: &mut &str) -> Option<char> {
    *rest = rest.strip_prefix('&')?;
    let code = rest.chars().next().unwrap_or('\0');
    if code.is_ascii_digit() {
        return Some('#');
    }
    *rest = rest.get(code.len_utf8()..).unwrap_or_default();
    Some(code.to_ascii_uppercase())
}

fn take_while<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// The `+1` of `&P+1`.
fn take_offset(rest: &mut &str) -> i64 {
    let Some(mut digits) = rest.strip_prefix(['+', '-']) else { return 0 };
    let Ok(offset) = take_while(&mut digits, |c| c.is_ascii_digit()).parse::<i32>() else {
        return 0;
    };
    let sign = if rest.starts_with('-') { -1 } else { 1 };
    *rest = digits;
    sign * i64::from(offset)
}

fn restyle(font: &mut style::Font, code: char, rest: &mut &str) {
    fn toggle<T: PartialEq + Default>(setting: &mut T, on: T) {
        *setting = if *setting == on { T::default() } else { on };
    }
    match code {
        'B' => toggle(&mut font.bold, true),
        'I' => toggle(&mut font.italic, true),
        'S' => toggle(&mut font.strike, true),
        'U' => toggle(&mut font.underline, Underline::Single),
        'E' => toggle(&mut font.underline, Underline::Double),
        'X' => toggle(&mut font.script, Script::Superscript),
        'Y' => toggle(&mut font.script, Script::Subscript),
        '#' => {
            font.size = take_while(rest, |c| c.is_ascii_digit())
                .parse()
                .ok()
                .filter(|&size| size <= 409.0)
                .unwrap_or(font.size)
        }
        'K' => {
            let Some((color, after)) = rest.split_at_checked(6) else { return };
            font.color =
                Rgb::parse(color).map(Color::from).or_else(|| themed(color)).unwrap_or(font.color);
            *rest = after;
        }
        '"' => {
            let spec = take_while(rest, |c| c != '"');
            *rest = rest.get(1..).unwrap_or_default();
            let (family, face) = spec.split_once(',').unwrap_or((spec, ""));
            if !matches!(family, "-" | "+") {
                (font.name, font.scheme) = (family.into(), None);
            }
            // The face is named in the language of the Excel that saved it.
            let has = |words: &[&str]| words.iter().any(|word| face.to_lowercase().contains(word));
            font.bold = has(&["bold", "fett", "gras", "negr", "vet"]);
            font.italic = has(&["ital", "itál", "kursiv", "cursi", "corsiv", "oblique"]);
        }
        _ => {}
    }
}

/// `04+040` is the theme's colour 4, lighter by 40%.
fn themed(color: &str) -> Option<Color> {
    let (index, tint) = color.split_at_checked(2)?;
    Some(Color::theme(index.parse().ok()?, f64::from(tint.parse::<i8>().ok()?) / 100.0))
}
