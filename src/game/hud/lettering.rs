//! Captions, gauges and the crosshair as pixels, scaled to the frame.

use super::caption::{self, Caption, Corner, Gauge, Place, WHITE, Words};
use crate::{Frame, Texture};

const OPAQUE: u32 = 0xff00_0000;
const SHADOW: u32 = 0xc000_0000;
const PLATE: u32 = 0x8010_0808;
const PANEL: u32 = 0xc010_0808;
const GLYPH_WIDTH: i32 = Frame::GLYPH_SIZE.0 as i32;
const GLYPH_HEIGHT: i32 = Frame::GLYPH_SIZE.1 as i32;
/// From one line of text to the next, at a scale of 1.
const LINE: i32 = GLYPH_HEIGHT + 2;
const MARGIN: i32 = 5;
/// Longer lines are hard to read.
const MOST_COLUMNS: usize = 64;
/// The lines' worth of height that a menu's heading, its footnote and the gaps take.
const ROUND_A_MENU: i32 = 5;

/// Where a menu's characters lie. Lengths are shares of the frame's width and height.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    corner: [f64; 2],
    cell: [f64; 2],
    /// Its columns and its lines.
    counts: [usize; 2],
}

impl Grid {
    /// The column and the line at a place.
    pub fn cell_at(&self, place: [f64; 2]) -> Option<[usize; 2]> {
        let along = |axis: usize| {
            let at = (place[axis] - self.corner[axis]) / self.cell[axis];
            (0.0..self.counts[axis] as f64).contains(&at).then_some(at as usize)
        };
        Some([along(0)?, along(1)?])
    }
}

/// The lines that a menu may have in a frame of this height.
pub fn menu_room(height: usize) -> usize {
    (height / LINE as usize).saturating_sub(ROUND_A_MENU as usize)
}

pub fn letter(frame: &mut Frame, Words { captions, gauges, has_crosshair }: &Words) -> Grid {
    let (width, height) = (frame.width() as i32, frame.height() as i32);
    let scale = ((height + 60) / 300).min(width / 260).max(1);
    let mut letterer = Letterer { frame, captions, width, height, scale };
    if *has_crosshair {
        letterer.crosshair();
    }
    letterer.gauges(gauges);
    let below_panel = letterer.panel();
    let large = (3 * scale).min(width / (12 * GLYPH_WIDTH)).max(1);
    letterer.centred(Place::Banner, height / 2 - LINE * large, large);
    letterer.centred(Place::Middle, height / 2 + 2 * MARGIN * scale, scale);
    let grid = letterer.page();
    letterer.centred(Place::Top, below_panel + 2 * MARGIN * scale, scale);
    grid
}

struct Letterer<'a, 'f> {
    frame: &'a mut Frame<'f>,
    captions: &'a [Caption],
    width: i32,
    height: i32,
    /// Pixels for each of the font's.
    scale: i32,
}

fn text_width(text: &str, scale: i32) -> i32 {
    text.chars().count() as i32 * GLYPH_WIDTH * scale
}

impl Letterer<'_, '_> {
    fn text(&mut self, text: &str, [x, y]: [i32; 2], scale: i32, color: u32) {
        let drop = self.scale.min(scale);
        self.frame.draw_text(text, x + drop, y + drop, scale as u32, SHADOW);
        self.frame.draw_text(text, x, y, scale as u32, OPAQUE | color);
    }

    fn lines(&self, place: Place, scale: i32) -> Vec<(String, u32)> {
        let columns = ((self.width - 2 * MARGIN * self.scale) / (GLYPH_WIDTH * scale)).max(1) as usize;
        caption::lines(
            self.captions,
            place,
            if matches!(place, Place::Panel | Place::Menu) { columns } else { columns.min(MOST_COLUMNS) },
        )
    }

    fn centred(&mut self, place: Place, top: i32, scale: i32) {
        for (row, (line, color)) in (0..).zip(self.lines(place, scale)) {
            let (width, top) = (text_width(&line, scale), top + row * LINE * scale);
            let (left, padding) = ((self.width - width) / 2, 3 * scale);
            if !matches!(place, Place::Heading | Place::Menu | Place::Page) {
                self.frame.fill_rect([left - padding, top - scale, width + 2 * padding, LINE * scale], PLATE);
            }
            self.text(&line, [left, top], scale, color);
        }
    }

    /// A menu or a screen, as large as fits.
    fn page(&mut self) -> Grid {
        let heights = |scale: i32| {
            [(Place::Heading, 2 * scale), (Place::Menu, scale), (Place::Page, scale)]
                .map(|(place, scale)| self.lines(place, scale).len() as i32 * LINE * scale)
        };
        let columns =
            |scale| self.lines(Place::Menu, scale).first().map_or(0, |(line, _)| line.chars().count());
        let fits = |&scale: &i32| {
            heights(scale).iter().sum::<i32>() + 3 * LINE * scale <= self.height
                && 36 * GLYPH_WIDTH * scale <= self.width
                && columns(scale) == columns(1)
        };
        let scale = (1..=self.scale * 3 / 2).rev().find(fits).unwrap_or(1);
        let ([heading, menu, page], columns) = (heights(scale), columns(scale));
        let top = ((self.height - heading - menu - page - LINE * scale) / 2).max(0);
        self.centred(Place::Heading, top, 2 * scale);
        let top = top + heading + LINE * scale;
        self.centred(Place::Menu, top, scale);
        self.centred(Place::Page, top + menu, scale);
        let share =
            |x: i32, y: i32| [f64::from(x) / f64::from(self.width), f64::from(y) / f64::from(self.height)];
        Grid {
            corner: share((self.width - columns as i32 * GLYPH_WIDTH * scale) / 2, top - scale),
            cell: share(GLYPH_WIDTH * scale, LINE * scale),
            counts: [columns, (menu / (LINE * scale)) as usize],
        }
    }

    /// Gives the row of pixels below the panel.
    fn panel(&mut self) -> i32 {
        let fits =
            |&scale: &i32| (self.lines(Place::Panel, scale).len() as i32 + 1) * LINE * scale <= self.height;
        let scale = (1..=self.scale).rev().find(fits).unwrap_or(1);
        let (lines, margin) = (self.lines(Place::Panel, scale), MARGIN * scale);
        let Some(width) = lines.iter().map(|(line, _)| text_width(line, scale)).max() else { return 0 };
        let height = lines.len() as i32 * LINE * scale + 2 * margin;
        self.frame.fill_rect([0, 0, width + 2 * margin, height], PANEL);
        for (row, (line, color)) in (0..).zip(lines) {
            self.text(&line, [margin, margin + row * LINE * scale], scale, color);
        }
        height
    }

    /// Pale with a dark rim, so that it shows on any ground.
    fn crosshair(&mut self) {
        let (x, y, unit) = ((self.width - self.scale) / 2, (self.height - self.scale) / 2, self.scale);
        for (rim, color) in [((unit + 1) / 2, SHADOW), (0, OPAQUE | WHITE)] {
            for [left, top, width, height] in [[-4, 0, 2, 1], [3, 0, 2, 1], [0, -4, 1, 2], [0, 3, 1, 2]] {
                self.frame.fill_rect(
                    [
                        x + left * unit - rim,
                        y + top * unit - rim,
                        width * unit + 2 * rim,
                        height * unit + 2 * rim,
                    ],
                    color,
                );
            }
        }
    }

    fn gauges(&mut self, gauges: &[Gauge]) {
        // A tiny frame gets figures of the ordinary size, not doubled.
        let figure = if self.width.min(self.height * 2) < 300 { 1 } else { 2 * self.scale };
        let (side, margin) = (LINE * figure, MARGIN * self.scale);
        let (mut next, mut next_key, mut top) = (margin, margin, self.height - margin - side);
        for Gauge { corner, name, icon, count, color } in
            gauges.iter().filter(|gauge| gauge.corner != Corner::Keys)
        {
            let (digits, label) = (
                format!("{count:>3}"),
                icon.as_ref().map_or(text_width(name, self.scale) + 4 * figure, |_| side),
            );
            let width = label + text_width(&digits, figure) + 2 * figure;
            if *corner == Corner::Left && next > margin && next + width > self.width * 2 / 5 {
                (next, top) = (margin, top - side - margin);
            }
            let [left, top] = if *corner == Corner::Right {
                [self.width - margin - width, self.height - margin - side]
            } else {
                [next, top]
            };
            self.frame.fill_rect([left, top, width, side], PLATE);
            match icon {
                Some(icon) => self.icon(icon, [left + 2 * figure, top + 2 * figure], 8 * figure),
                None => self.text(
                    name,
                    [left + 2 * figure, top + (side - GLYPH_HEIGHT * self.scale) / 2],
                    self.scale,
                    *color,
                ),
            }
            self.text(&digits, [left + label, top + figure + figure / 2], figure, *color);
            next += width + margin;
        }
        for icon in
            gauges.iter().filter(|gauge| gauge.corner == Corner::Keys).filter_map(|key| key.icon.as_ref())
        {
            self.icon(icon, [next_key, top - side - self.scale], side);
            next_key += side;
        }
    }

    /// In its own proportions, within a square.
    fn icon(&mut self, picture: &Texture, [x, y]: [i32; 2], side: i32) {
        let longer = picture.width().max(picture.height()) as i32;
        let [width, height] = [picture.width(), picture.height()].map(|texels| texels as i32 * side / longer);
        self.frame.draw_image(picture, 0, [x + (side - width) / 2, y + (side - height) / 2, width, height]);
    }
}
