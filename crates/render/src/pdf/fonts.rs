//! The glyphs that a PDF uses of each face, and their subset.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Ref, Str};
use subsetter::GlyphRemapper;

use super::File;
use crate::font::Face;
use crate::scene::{Glyph, GlyphRun};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Subset {
    pub face: Arc<Face>,
    has_cff: bool,
    /// The code of a glyph for a text. One glyph may show several, as the box of a missing one does.
    codes: HashMap<(u16, Option<char>), u16>,
    /// The glyph and text of each code.
    glyphs: Vec<(u16, String)>,
}

impl Subset {
    pub fn new(face: Arc<Face>) -> Self {
        let has_cff = read_fonts::FontRef::from_index(&face.data, face.index)
            .is_ok_and(|font| font.table_data(harfrust::Tag::new(b"glyf")).is_none());
        let codes = [((0, None), 0)].into_iter().collect();
        Self { face, has_cff, codes, glyphs: vec![(0, String::new())] }
    }

    /// In a CFF font the code is the glyph's number, so a glyph can have only one.
    fn key(&self, run: &GlyphRun, glyph: &Glyph) -> (u16, Option<char>) {
        (glyph.id, run.text_of(glyph).chars().next().filter(|_| !self.has_cff))
    }

    pub fn add(&mut self, run: &GlyphRun) {
        for glyph in &run.glyphs {
            let Ok(next) = u16::try_from(self.glyphs.len()) else { return };
            if *self.codes.entry(self.key(run, glyph)).or_insert(next) == next {
                self.glyphs.push((glyph.id, run.text_of(glyph).into()));
            }
        }
    }

    pub fn code(&self, run: &GlyphRun, glyph: &Glyph) -> u16 {
        self.codes.get(&self.key(run, glyph)).copied().unwrap_or(0)
    }

    /// Writes the font, or gives the name of a face that cannot be embedded.
    pub fn write(&self, file: &mut File) -> Result<Ref, String> {
        let face = &self.face;
        let mut remapper = GlyphRemapper::new();
        let to_glyph: Vec<u8> =
            self.glyphs.iter().flat_map(|&(id, _)| remapper.remap(id).to_be_bytes()).collect();
        let program =
            subsetter::subset(&face.data, face.index, &remapper).map_err(|_| face.name.clone())?;
        // A subset's name starts with six capitals that tell it from others.
        let hash = foldhash::quality::FixedState::default().hash_one(&program).to_be_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", face.name);
        let name = Name(name.as_bytes());

        let mut to_unicode = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (code, (_, text)) in
            (0..=u16::MAX).zip(&self.glyphs).filter(|(_, (_, text))| !text.is_empty())
        {
            to_unicode.pair_with_multiple(code, text.chars());
        }
        let to_unicode = file.stream(&to_unicode.finish(), |_| {});
        let to_glyph = (!self.has_cff).then(|| file.stream(&to_glyph, |_| {}));
        let program = file.stream(&program, |stream| {
            if self.has_cff {
                stream.pair(Name(b"Subtype"), Name(b"OpenType"));
            } else {
                stream.pair(Name(b"Length1"), program.len() as i32);
            }
        });

        let [font, descendant, descriptor] = [(); 3].map(|()| file.next.bump());
        let ascent = 1000.0 * face.ascent;
        let descent = -1000.0 * face.descent;
        (file.pdf.font_descriptor(descriptor).name(name).flags(FontFlags::SYMBOLIC))
            .bbox(pdf_writer::Rect::new(-500.0, descent, 1500.0, ascent))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(700.0)
            .stem_v(80.0)
            .pair(Name(if self.has_cff { b"FontFile3" } else { b"FontFile2" }), program);
        let mut cid = file.pdf.cid_font(descendant);
        cid.subtype(if self.has_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        cid.widths().consecutive(0, self.glyphs.iter().map(|&(id, _)| 1000.0 * face.advance(id)));
        if let Some(to_glyph) = to_glyph {
            cid.cid_to_gid_map_stream(to_glyph);
        }
        drop(cid);
        (file.pdf.type0_font(font).base_font(name).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        Ok(font)
    }
}
