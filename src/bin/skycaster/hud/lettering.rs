//! Captions, gauges and the crosshair as pixels, scaled to the frame.

use skycaster::{Frame, Texture};

use super::{Caption, Place, WHITE, health_color};
use crate::game::{Game, Outcome, art};

const OPAQUE: u32 = 0xff00_0000;
const SHADOW: u32 = 0xc000_0000;
const PLATE: u32 = 0x8010_0808;
const PANEL: u32 = 0xc010_0808;
const GLYPH_WIDTH: i32 = Frame::GLYPH_SIZE.0 as i32;
const GLYPH_HEIGHT: i32 = Frame::GLYPH_SIZE.1 as i32;
/// From one line of text to the next, at a scale of 1.
const LINE: i32 = GLYPH_HEIGHT + 2;
const MARGIN: i32 = 5;
const MOST_KEYS_SHOWN: usize = 6;

pub fn letter(frame: &mut Frame, game: &Game, captions: &[Caption]) {
    let (width, height) = (frame.width() as i32, frame.height() as i32);
    let mut pen = Pen { frame, width, height, scale: ((height + 60) / 300).min(width / 400).max(1) };
    if game.is_game() && game.outcome == Outcome::Playing {
        pen.crosshair();
        pen.gauges(game);
    }
    let at = |place| captions.iter().filter(move |caption| caption.place == place);
    let scale = pen.scale;
    let below_panel = pen.panel(at(Place::Panel));
    pen.centred(at(Place::Top), below_panel + 2 * MARGIN * scale, scale);
    let large = (3 * scale).min(width / (12 * GLYPH_WIDTH)).max(1);
    pen.centred(at(Place::Banner), height / 2 - LINE * large, large);
    pen.centred(at(Place::Middle), height / 2 + 2 * MARGIN * scale, scale);
}

struct Pen<'a, 'f> {
    frame: &'a mut Frame<'f>,
    width: i32,
    height: i32,
    /// Pixels for each of the font's.
    scale: i32,
}

fn text_width(text: &str, scale: i32) -> i32 {
    text.chars().count() as i32 * GLYPH_WIDTH * scale
}

impl Pen<'_, '_> {
    fn text(&mut self, text: &str, [x, y]: [i32; 2], scale: i32, color: u32) {
        let drop = self.scale.min(scale);
        self.frame.draw_text(text, x + drop, y + drop, scale as u32, SHADOW);
        self.frame.draw_text(text, x, y, scale as u32, OPAQUE | color);
    }

    fn lines<'c>(&self, captions: impl Iterator<Item = &'c Caption>, scale: i32) -> Vec<(String, u32)> {
        let columns = ((self.width - 2 * MARGIN * self.scale) / (GLYPH_WIDTH * scale)).max(1) as usize;
        super::lines(captions, columns)
    }

    fn centred<'c>(&mut self, captions: impl Iterator<Item = &'c Caption>, top: i32, scale: i32) {
        for (row, (line, color)) in (0..).zip(self.lines(captions, scale)) {
            let (width, top) = (text_width(&line, scale), top + row * LINE * scale);
            let (left, padding) = ((self.width - width) / 2, 3 * scale);
            self.frame.fill_rect([left - padding, top - scale, width + 2 * padding, LINE * scale], PLATE);
            self.text(&line, [left, top], scale, color);
        }
    }

    /// Gives the row of pixels below the panel.
    fn panel<'c>(&mut self, captions: impl Iterator<Item = &'c Caption>) -> i32 {
        let (scale, margin) = (self.scale, MARGIN * self.scale);
        let lines = self.lines(captions, scale);
        let Some(width) = lines.iter().map(|(line, _)| text_width(line, scale)).max() else { return 0 };
        let height = lines.len() as i32 * LINE * scale + 2 * margin;
        self.frame.fill_rect([0, 0, width + 2 * margin, height], PANEL);
        for (row, (line, color)) in (0..).zip(lines) {
            self.text(&line, [margin, margin + row * LINE * scale], scale, color);
        }
        height
    }

    fn crosshair(&mut self) {
        let (x, y, unit) = ((self.width - self.scale) / 2, (self.height - self.scale) / 2, self.scale);
        for [left, top, width, height] in [[-4, 0, 2, 1], [3, 0, 2, 1], [0, -4, 1, 2], [0, 3, 1, 2]] {
            self.frame.fill_rect(
                [x + left * unit, y + top * unit, width * unit, height * unit],
                0xb000_0000 | WHITE,
            );
        }
    }

    /// Health at the bottom left with the keys above it, and ammunition at the bottom right.
    fn gauges(&mut self, game: &Game) {
        // A tiny frame gets figures of the ordinary size, not doubled.
        let figure = if self.width.min(self.height * 2) < 300 { 1 } else { 2 * self.scale };
        let (side, margin) = (LINE * figure, MARGIN * self.scale);
        let (width, top) = (side + text_width("100", figure) + 2 * figure, self.height - margin - side);
        let readings = [
            (margin, art("heart"), game.player.health, health_color(game)),
            (self.width - margin - width, art("ammo"), game.weapon.ammo, WHITE),
        ];
        for (left, icon, value, color) in readings {
            self.frame.fill_rect([left, top, width, side], PLATE);
            self.icon(&icon, [left + 2 * figure, top + 2 * figure], 8 * figure);
            self.text(&format!("{value:>3}"), [left + side, top + figure + figure / 2], figure, color);
        }
        for (place, key) in (0..).zip(game.player.keys.iter().take(MOST_KEYS_SHOWN)) {
            self.icon(&key.sprite, [margin + place * side, top - side - self.scale], side);
        }
    }

    fn icon(&mut self, picture: &Texture, [x, y]: [i32; 2], side: i32) {
        self.frame.draw_image(picture, 0, [x, y, side, side]);
    }
}
