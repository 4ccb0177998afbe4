//! Rectangles, images and text, blended over a frame.

use std::convert::Infallible;
use std::ops::Range;

use embedded_graphics::mono_font::mapping::{self, StrGlyphMapping};
use embedded_graphics::mono_font::{self as fonts, MonoFont, MonoTextStyle, iso_8859_1::FONT_6X10};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

use super::Frame;
use crate::color;
use crate::texture::Texture;

/// One typeface, in the parts that it comes in.
const FONTS: [(&StrGlyphMapping, &MonoFont); 9] = [
    (&mapping::ISO_8859_1, &FONT_6X10),
    (&mapping::ISO_8859_2, &fonts::iso_8859_2::FONT_6X10),
    (&mapping::ISO_8859_3, &fonts::iso_8859_3::FONT_6X10),
    (&mapping::ISO_8859_4, &fonts::iso_8859_4::FONT_6X10),
    (&mapping::ISO_8859_5, &fonts::iso_8859_5::FONT_6X10),
    (&mapping::ISO_8859_7, &fonts::iso_8859_7::FONT_6X10),
    (&mapping::ISO_8859_13, &fonts::iso_8859_13::FONT_6X10),
    (&mapping::ISO_8859_14, &fonts::iso_8859_14::FONT_6X10),
    (&mapping::ISO_8859_16, &fonts::iso_8859_16::FONT_6X10),
];

/// The character that is drawn for one, and its font.
pub(crate) fn glyph(character: char) -> Option<(char, &'static MonoFont<'static>)> {
    let character = match character {
        '‐'..='—' | '−' => '-',
        '‚' => ',',
        '•' => '·',
        'Ґ' => 'Г',
        'ґ' => 'г',
        other => other,
    };
    FONTS.iter().find(|(characters, _)| characters.contains(character)).map(|&(_, font)| (character, font))
}

impl Frame<'_> {
    /// The width and height of one character at scale 1, in pixels.
    pub(crate) const GLYPH_SIZE: (u32, u32) =
        (FONT_6X10.character_size.width, FONT_6X10.character_size.height);

    /// Blends `0xAARRGGBB` over the rectangle `[x, y, width, height]`, which may leave the frame.
    pub fn fill_rect(&mut self, rect: [i32; 4], argb: u32) {
        self.blend(rect.map(i64::from), argb);
    }

    /// Stretches one frame of a texture over the rectangle `[x, y, width, height]`, blending by
    /// its alpha. The rectangle may leave the frame, and the frame number wraps around.
    pub fn draw_image(&mut self, texture: &Texture, frame: u32, rect: [i32; 4]) {
        let whole = [0, 0, texture.width(), texture.height()];
        self.draw_part(texture, (frame, whole), rect.map(i64::from), color::RGB);
    }

    /// As [`draw_image`](Self::draw_image), for a rectangle within a frame, whose texels are multiplied by `tint`.
    pub(crate) fn draw_part(&mut self, texture: &Texture, part: (u32, [u32; 4]), rect: [i64; 4], tint: u32) {
        let ((frame, [first_column, first_row, columns, rows]), [x, y, width, height]) = (part, rect);
        let picture = texture.picture(frame, 0);
        let level = picture.levels[0];
        // Pixels from this one on have their centres in `texel` or a later one.
        let edge = |texel: u32, texels: u32, size: i64| {
            (2 * i64::from(texel) * size.max(0) + i64::from(texels) - 1) / (2 * i64::from(texels))
        };
        let tinted = |texel: u32| {
            let (own, by) = (color::unpack(texel), color::unpack(tint | color::OPAQUE));
            color::pack(std::array::from_fn(|part| (u32::from(own[part]) * u32::from(by[part]) / 255) as u8))
        };
        for row in 0..rows {
            let (top, bottom) = (edge(row, rows, height), edge(row + 1, rows, height));
            for column in (0..columns).take_while(|_| top < bottom) {
                let (left, right) = (edge(column, columns, width), edge(column + 1, columns, width));
                let texel = picture.texels[level.index(first_column + column, first_row + row)];
                let texel = if tint == color::RGB { texel } else { tinted(texel) };
                self.blend([x + left, y + top, right - left, bottom - top], texel);
            }
        }
    }

    /// Blends text in `0xAARRGGBB` with its top left at (x, y), `scale` times 6×10 pixels a character.
    /// A newline starts a line, and it has Latin, Greek and Cyrillic letters and curly quotes. Any other character shows as `?`.
    pub fn draw_text(&mut self, text: &str, x: i32, y: i32, scale: u32, argb: u32) {
        let mut pen = Pen { frame: self, origin: [x.into(), y.into()], scale: scale.into(), argb };
        let (width, height) = Self::GLYPH_SIZE;
        for (top, line) in (0..i32::MAX / 2).step_by(height as usize).zip(text.lines()) {
            for (left, character) in (0..i32::MAX / 2).step_by(width as usize).zip(line.chars()) {
                let (character, font) = glyph(character).unwrap_or(('?', &FONT_6X10));
                let (style, bytes) = (MonoTextStyle::new(font, BinaryColor::On), &mut [0; 4]);
                let Ok(_) = Text::with_baseline(
                    character.encode_utf8(bytes),
                    Point::new(left, top),
                    style,
                    Baseline::Top,
                )
                .draw(&mut pen);
            }
        }
    }

    fn blend(&mut self, [x, y, width, height]: [i64; 4], argb: u32) {
        if argb >> 24 == 0 {
            return;
        }
        let (columns, rows, stride) = (clip(x, width, self.width), clip(y, height, self.height), self.width);
        let pixels = self.pixels_mut();
        for row in rows {
            let run = &mut pixels[row * stride..][columns.clone()];
            if argb >= color::OPAQUE {
                run.fill(argb & color::RGB);
            } else {
                run.iter_mut().for_each(|pixel| *pixel = color::over(argb, *pixel));
            }
        }
    }
}

pub(super) fn clip(start: i64, length: i64, limit: usize) -> Range<usize> {
    let within = |at: i64| at.clamp(0, limit as i64) as usize;
    within(start)..within(start.saturating_add(length.max(0)))
}

/// Turns each dot of a glyph into a square of pixels.
struct Pen<'a, 'b> {
    frame: &'a mut Frame<'b>,
    origin: [i64; 2],
    scale: i64,
    argb: u32,
}

impl OriginDimensions for Pen<'_, '_> {
    fn size(&self) -> Size {
        Size::new(self.frame.width as u32, self.frame.height as u32)
    }
}

impl DrawTarget for Pen<'_, '_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, dots: I) -> Result<(), Infallible> {
        let Self { origin: [x, y], scale, argb, .. } = *self;
        for Pixel(dot, _) in dots {
            self.frame
                .blend([x + i64::from(dot.x) * scale, y + i64::from(dot.y) * scale, scale, scale], argb);
        }
        Ok(())
    }
}
