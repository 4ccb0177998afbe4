//! Writing in a game's own font, or in the built-in one.

use crate::Frame;
use crate::color::OPAQUE;
use crate::map::face::Font;

const BUILT_IN: [u32; 2] = [Frame::GLYPH_SIZE.0, Frame::GLYPH_SIZE.1];

#[derive(Clone, Copy)]
pub struct Pen<'a>(pub Option<&'a Font>);

impl Pen<'_> {
    /// The size of a character, in the font's own pixels.
    pub fn glyph(self) -> [u32; 2] {
        let Some(font) = self.0 else { return BUILT_IN };
        let [columns, rows] = font.grid();
        [font.picture.width() / columns, font.picture.height() / rows].map(|side| side.max(1))
    }

    /// The size of a character that is about as large as a built-in one at `scale`. It is a whole multiple of
    /// the font's own size, unless that is far too large.
    pub fn cell(self, scale: i32) -> [i32; 2] {
        let glyph = self.glyph().map(f64::from);
        let times = f64::from(scale) * (f64::from(BUILT_IN[1]) / glyph[0].max(glyph[1]));
        glyph.map(|side| (side * if times < 0.6 { times } else { times.round() }).ceil() as i32)
    }

    /// Writes one line, with a `cell` for each character. What the font lacks, even as a capital, is in the
    /// built-in one.
    pub fn write(self, frame: &mut Frame, text: &str, [x, y]: [i32; 2], [width, height]: [i32; 2], rgb: u32) {
        let lefts = (0..).map(|place| i64::from(x) + place * i64::from(width));
        let edge = frame.width() as i64;
        for (left, character) in lefts.take_while(|left| *left < edge).zip(text.chars()) {
            let found = [character].into_iter().chain(character.to_uppercase()).find_map(|it| self.find(it));
            if let Some((font, part)) = self.0.zip(found) {
                frame.draw_part(&font.picture, part, [left, y.into(), width.into(), height.into()], rgb);
            } else if character != ' ' {
                let [across, down] = BUILT_IN.map(|side| side as i32);
                let scale = (width / across).min((height + height / 4) / down).max(1);
                let left = left as i32 + (width - across * scale) / 2;
                let (top, bytes) = (y.saturating_add((height - down * scale) / 2), &mut [0; 4]);
                frame.draw_text(character.encode_utf8(bytes), left, top, scale as u32, OPAQUE | rgb);
            }
        }
    }

    /// The frame and the rectangle of a character.
    fn find(self, character: char) -> Option<(u32, [u32; 4])> {
        let (font, [width, height]) = (self.0?, self.glyph());
        let cells = (0..).zip(font.characters.lines()).flat_map(|(row, line)| {
            (0..).zip(line.chars()).map(move |(column, own)| (own, [column * width, row * height]))
        });
        let (number, (_, [left, top])) = (0..).zip(cells).find(|(_, (own, _))| *own == character)?;
        if font.picture.sheet().frames > 1 {
            return Some((number, [0, 0, width, height]));
        }
        // A picture that stands in for one that has gone may be smaller than the grid.
        let is_inside = left + width <= font.picture.width() && top + height <= font.picture.height();
        is_inside.then_some((0, [left, top, width, height]))
    }
}
