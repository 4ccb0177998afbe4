//! Captions, gauges, the status bar and the crosshair as pixels, scaled to the frame.

use super::caption::{self, Berth, Corner, Crosshair, Gauge, Words};
use super::pen::Pen;
use crate::color::OPAQUE;
use crate::map::face::Font;
use crate::{Frame, Texture};

const SHADOW: u32 = 0xc000_0000;
/// The opacities of the ground behind a line, and behind a panel.
const PLATE: u32 = 0x8000_0000;
const PANEL: u32 = 0xc000_0000;
/// Behind a row that a thumb can press.
const ROW: u32 = 0x20ff_ffff;
/// Between two lines of text, at a scale of 1.
const LEADING: i32 = 2;
const MARGIN: i32 = 5;
/// Longer lines are hard to read.
const MOST_COLUMNS: usize = 64;
/// The lines' worth of height that a menu's heading, its footnote and the gaps take.
const ROUND_A_MENU: usize = 5;
/// The fewest and the most characters' worth of width that a menu's inset takes.
const INSET_COLUMNS: [i32; 2] = [12, 18];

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

/// The lines that a menu may have in a frame of this height. `thumb` is as [`Words`] has it.
pub fn menu_room(height: usize, font: Option<&Font>, thumb: usize) -> usize {
    let lines = (height / (Pen(font).cell(1)[1] + LEADING) as usize).saturating_sub(ROUND_A_MENU);
    // The heading and the footnote then take a row and a half.
    lines.min((height - 3 * thumb / 2).checked_div(thumb).unwrap_or(lines))
}

pub fn letter(frame: &mut Frame, words: &Words) -> Grid {
    let (width, height) = (frame.width() as i32, frame.height() as i32);
    let scale = ((height + 60) / 300).min(width / 260).max(1);
    words.bar.iter().for_each(|bar| bar.draw(frame));
    let mut letterer = Letterer { frame, words, pen: Pen(words.font.as_ref()), width, height, scale };
    words.crosshair.iter().for_each(|crosshair| letterer.crosshair(crosshair));
    letterer.gauges(&words.gauges);
    let below_panel = letterer.panel();
    let large = (3 * scale).min(width / (12 * letterer.pen.cell(1)[0])).max(1);
    letterer.centred(Berth::Banner, [width / 2, height / 2 - letterer.line(large)], large);
    letterer.centred(Berth::Middle, [width / 2, height / 2 + 2 * MARGIN * scale], scale);
    letterer.question();
    let grid = letterer.page();
    letterer.centred(Berth::Top, [width / 2, below_panel + 2 * MARGIN * scale], scale);
    grid
}

struct Letterer<'a, 'f> {
    frame: &'a mut Frame<'f>,
    words: &'a Words,
    pen: Pen<'a>,
    width: i32,
    height: i32,
    /// Pixels for each of the built-in font's.
    scale: i32,
}

impl Letterer<'_, '_> {
    fn text_width(&self, text: &str, scale: i32) -> i32 {
        text.chars().count() as i32 * self.pen.cell(scale)[0]
    }

    /// From one line of text to the next.
    fn line(&self, scale: i32) -> i32 {
        self.pen.cell(scale)[1] + LEADING * scale
    }

    fn text(&mut self, text: &str, [x, y]: [i32; 2], scale: i32, color: u32) {
        let (drop, cell) = (self.scale.min(scale), self.pen.cell(scale));
        self.pen.write(self.frame, text, [x + drop, y + drop], cell, 0);
        self.pen.write(self.frame, text, [x, y], cell, color);
    }

    fn lines(&self, place: Berth, scale: i32) -> Vec<(String, u32)> {
        let columns = ((self.width - 2 * MARGIN * self.scale) / self.pen.cell(scale)[0]).max(1) as usize;
        caption::lines(
            &self.words.captions,
            place,
            if matches!(place, Berth::Panel | Berth::Menu) { columns } else { columns.min(MOST_COLUMNS) },
        )
    }

    fn centred(&mut self, place: Berth, [middle, top]: [i32; 2], scale: i32) {
        let step = self.pitch(place, scale);
        for (top, (line, color)) in (top..self.height).step_by(step as usize).zip(self.lines(place, scale)) {
            let (width, padding) = (self.text_width(&line, scale), 3 * scale);
            let left = middle - width / 2;
            if !matches!(place, Berth::Heading | Berth::Menu | Berth::Page) {
                let plate = [left - padding, top - scale, width + 2 * padding, step];
                self.frame.fill_rect(plate, PLATE | self.words.shade);
            }
            self.text(&line, [left, top], scale, color);
        }
    }

    /// Its lines are flush left in one box, which is as large as fits over a status bar.
    fn question(&mut self) {
        let bottom = self.height * 4 / 5;
        let fits =
            |&scale: &i32| self.lines(Berth::Question, scale).len() as i32 * self.line(scale) <= bottom;
        let scale = (1..=self.scale).rev().find(fits).unwrap_or(1);
        let (lines, step, padding) = (self.lines(Berth::Question, scale), self.line(scale), 5 * scale);
        let Some(width) = lines.iter().map(|(line, _)| self.text_width(line, scale)).max() else { return };
        let height = lines.len() as i32 * step;
        let (left, top) = ((self.width - width) / 2, bottom - height);
        let plate = [left - padding, top - padding, width + 2 * padding, height + 2 * padding];
        self.frame.fill_rect(plate, PANEL | self.words.shade);
        for (row, (line, color)) in (0..).zip(lines) {
            self.text(&line, [left, top + scale + row * step], scale, color);
        }
    }

    /// From one line of a place to the next.
    fn pitch(&self, place: Berth, scale: i32) -> i32 {
        self.line(scale).max(if place == Berth::Menu { self.words.thumb as i32 } else { 0 })
    }

    /// A menu or a screen, as large as fits.
    fn page(&mut self) -> Grid {
        let thumb = self.words.thumb as i32;
        let large = |scale: i32| if thumb > 0 { scale } else { 2 * scale };
        let heights = |scale: i32| {
            [(Berth::Heading, large(scale)), (Berth::Menu, scale), (Berth::Page, scale)]
                .map(|(place, scale)| self.lines(place, scale).len() as i32 * self.pitch(place, scale))
        };
        let columns =
            |scale| self.lines(Berth::Menu, scale).first().map_or(0, |(line, _)| line.chars().count() as i32);
        let [least, most] = if self.words.inset.is_some() { INSET_COLUMNS } else { [0; 2] };
        let spare = |scale: i32| self.width / self.pen.cell(scale)[0] - columns(scale) - 2;
        let fits = |&scale: &i32| {
            let (gaps, least_columns) = if thumb > 0 { (1, 20) } else { (3, 36) };
            heights(scale).iter().sum::<i32>() + gaps * self.line(scale) <= self.height
                && least_columns * self.pen.cell(scale)[0] <= self.width
                && columns(scale) == columns(1)
                && (least == 0 || spare(scale) >= least)
        };
        let largest = if thumb > 0 { 2 * thumb / (3 * self.line(1)) } else { self.scale * 3 / 2 };
        let scale = (1..=largest).rev().find(fits).unwrap_or(1);
        let ([heading, menu, page], columns) = (heights(scale), columns(scale));
        let (step, line) = (self.pen.cell(scale)[0], self.line(scale));
        let inset = if spare(scale) >= least { spare(scale).min(most) * step } else { 0 };
        let body = menu.max(inset * 9 / 16 + line / 2);
        let top = ((self.height - heading - body - page - line) / 2).max(0);
        self.centred(Berth::Heading, [self.width / 2, top], large(scale));
        let (middle, top) = ((self.width - inset) / 2, top + heading + line);
        let (left, pitch) = (middle - columns * step / 2, self.pitch(Berth::Menu, scale));
        for row in (top..top + menu).step_by(pitch as usize).take_while(|_| thumb > 0) {
            self.frame.fill_rect([left, row, columns * step, pitch - 2 * scale], ROW);
        }
        self.centred(Berth::Menu, [middle, top + (pitch - line) / 2], scale);
        self.centred(Berth::Page, [self.width / 2, top + body], scale);
        self.inset([left + columns * step, top], inset, scale);
        let share =
            |x: i32, y: i32| [f64::from(x) / f64::from(self.width), f64::from(y) / f64::from(self.height)];
        Grid {
            corner: share(left, top - scale),
            cell: share(step, pitch),
            counts: [columns, menu / pitch].map(|count| count as usize),
        }
    }

    fn inset(&mut self, [x, y]: [i32; 2], width: i32, rim: i32) {
        let Some(picture) = self.words.inset.as_ref().filter(|_| width > 0) else { return };
        let height = width * 9 / 16;
        self.frame.fill_rect([x - rim, y - rim, width + 2 * rim, height + 2 * rim], 0x50ff_ffff);
        self.frame.fill_rect([x, y, width, height], OPAQUE | self.words.shade);
        picture.iter().for_each(|picture| self.frame.draw_image(picture, 0, [x, y, width, height]));
    }

    /// Gives the row of pixels below the panel.
    fn panel(&mut self) -> i32 {
        let fits = |&scale: &i32| {
            (self.lines(Berth::Panel, scale).len() as i32 + 1) * self.line(scale) <= self.height
        };
        let scale = (1..=self.scale).rev().find(fits).unwrap_or(1);
        let (lines, margin, step) = (self.lines(Berth::Panel, scale), MARGIN * scale, self.line(scale));
        let Some(width) = lines.iter().map(|(line, _)| self.text_width(line, scale)).max() else { return 0 };
        let height = lines.len() as i32 * step + 2 * margin;
        self.frame.fill_rect([0, 0, width + 2 * margin, height], PANEL | self.words.shade);
        for (row, (line, color)) in (0..).zip(lines) {
            self.text(&line, [margin, margin + row * step], scale, color);
        }
        height
    }

    fn crosshair(&mut self, crosshair: &Crosshair) {
        match crosshair {
            Crosshair::Ticks(color) => self.ticks(*color),
            Crosshair::Picture(picture) => {
                let longer = picture.width().max(picture.height()) as i32;
                let side = (longer * self.scale).min(self.height / 4);
                self.icon(picture, [(self.width - side) / 2, (self.height - side) / 2], side);
            }
        }
    }

    /// With a dark rim, so that they show on any ground.
    fn ticks(&mut self, color: u32) {
        let (x, y, unit) = ((self.width - self.scale) / 2, (self.height - self.scale) / 2, self.scale);
        for (rim, color) in [((unit + 1) / 2, SHADOW), (0, OPAQUE | color)] {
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
        let (side, margin) = (self.line(figure), MARGIN * self.scale);
        let (mut next, mut next_key, mut top) = (margin, margin, self.height - margin - side);
        for Gauge { corner, name, icon, count, color } in
            gauges.iter().filter(|gauge| gauge.corner != Corner::Keys)
        {
            let (digits, label) = (
                format!("{count:>3}"),
                icon.as_ref().map_or(self.text_width(name, self.scale) + 4 * figure, |_| side),
            );
            let width = label + self.text_width(&digits, figure) + 2 * figure;
            if *corner == Corner::Left && next > margin && next + width > self.width * 2 / 5 {
                (next, top) = (margin, top - side - margin);
            }
            let [left, top] = if *corner == Corner::Right {
                [self.width - margin - width, self.height - margin - side]
            } else {
                [next, top]
            };
            self.frame.fill_rect([left, top, width, side], PLATE | self.words.shade);
            match icon {
                Some(icon) => self.icon(icon, [left + 2 * figure, top + 2 * figure], side - 4 * figure),
                None => self.text(
                    name,
                    [left + 2 * figure, top + (side - self.pen.cell(self.scale)[1]) / 2],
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
