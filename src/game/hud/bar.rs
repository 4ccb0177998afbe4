//! A game's own status bar: what it shows now, and that as pixels.

use super::pen::Pen;
use crate::color::RGB;
use crate::error::printable;
use crate::game::play::level::Level;
use crate::game::play::tally::{Tally, clock};
use crate::game::play::tick::title;
use crate::map::face::{Align, Bar, Font, Part, Reading};
use crate::{Frame, Texture};

/// The side of a key's square, in the bar's pixels.
const KEY_SIZE: f64 = 12.0;
/// More keys than this overlap, and take no more room.
const KEYS_ABREAST: usize = 6;
/// Narrower pictures for the sides are stretched to this many of the view's pixels, so that few copies are drawn.
const NARROWEST_SIDE: f64 = 4.0;

/// The bar as it is at one moment.
#[derive(PartialEq)]
pub struct Readout {
    picture: Texture,
    sides: Option<Texture>,
    share: f64,
    stamps: Vec<Stamp>,
}

/// Lengths are in the bar's pixels.
#[derive(PartialEq)]
struct Stamp {
    corner: [f64; 2],
    content: Content,
}

#[derive(PartialEq)]
enum Content {
    /// One of its frames, how many of its columns show, and the size of a texel.
    Picture {
        texture: Texture,
        frame: u32,
        columns: u32,
        texel: f64,
    },
    Text {
        text: String,
        font: Option<Font>,
        color: u32,
    },
}

/// The view's pixels for each of a bar's. That is a whole number unless the bar would then not fit.
fn scale(picture: &Texture, share: f64, [width, height]: [usize; 2]) -> f64 {
    let across = width as f64 / f64::from(picture.width());
    let down = share * height as f64 / f64::from(picture.height());
    let whole = |times: f64, rounded: f64| if rounded >= 1.0 { rounded } else { times };
    whole(across, across.floor()).min(whole(down, if down < 0.75 { 0.0 } else { down.round() }))
}

/// The share of a view's height that a bar hides from side to side.
pub fn cover(bar: &Bar, size: [usize; 2]) -> f64 {
    let height = scale(&bar.picture, bar.share, size) * f64::from(bar.picture.height());
    if bar.sides.is_some() { height / size[1] as f64 } else { 0.0 }
}

impl Readout {
    pub fn of(bar: &Bar, level: &Level) -> Self {
        let stamps = bar.parts.iter().filter(|part| shows(part, level)).flat_map(|part| stamps(part, level));
        Self {
            picture: bar.picture.clone(),
            sides: bar.sides.clone(),
            share: bar.share,
            stamps: stamps.collect(),
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let (width, height) = (frame.width() as f64, frame.height() as f64);
        let scale = scale(&self.picture, self.share, [frame.width(), frame.height()]);
        let size = [self.picture.width(), self.picture.height()].map(|side| f64::from(side) * scale);
        let origin = [((width - size[0]) / 2.0).floor(), (height - size[1]).round()];
        let rect = |[x, y]: [f64; 2], [across, down]: [f64; 2]| {
            let [left, top, right, bottom] = [x, y, x + across, y + down].map(|edge| edge.round() as i32);
            [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
        };
        if let Some(sides) = &self.sides {
            let tile = [sides.width(), sides.height()].map(|side| f64::from(side) * scale);
            let tile = [tile[0].max(NARROWEST_SIDE), tile[1]];
            for step in (0..=(origin[0] / tile[0]) as u32).map(|copy| f64::from(copy) * tile[0]) {
                for left in [origin[0] - tile[0] - step, origin[0] + size[0] + step] {
                    frame.draw_image(sides, 0, rect([left, height - tile[1]], tile));
                }
            }
        }
        frame.draw_image(&self.picture, 0, rect(origin, size));
        for Stamp { corner, content } in &self.stamps {
            let corner = [0, 1].map(|axis| origin[axis] + corner[axis] * scale);
            match content {
                &Content::Picture { ref texture, frame: number, columns, texel } => {
                    let size = [columns, texture.height()].map(|side| f64::from(side) * texel * scale);
                    let part = (number, [0, 0, columns, texture.height()]);
                    frame.draw_part(texture, part, rect(corner, size).map(i64::from), RGB);
                }
                Content::Text { text, font, color } => {
                    let pen = Pen(font.as_ref());
                    let cell = pen.glyph().map(|side| (f64::from(side) * scale).round().max(1.0) as i32);
                    pen.write(frame, text, corner.map(|at| at.round() as i32), cell, *color);
                }
            }
        }
    }
}

pub fn shows(part: &Part, level: &Level) -> bool {
    let inventory = &level.inventory;
    inventory.has(&part.needs)
        && part.unless.iter().all(|(item, &count)| inventory.count(item) < count)
        && part.weapon.as_ref().is_none_or(|name| level.weapon().is_some_and(|weapon| weapon.name == *name))
        && (!part.hurt || level.player.pain > 0.0)
}

fn stamps(part: &Part, level: &Level) -> Vec<Stamp> {
    let left = |width: f64| match part.align {
        Align::Left => part.x,
        Align::Center => part.x - (width / 2.0).floor(),
        Align::Right => part.x - width,
    };
    // In the middle of a square, if it is given one.
    let picture = |texture: &Texture, frame, columns, left: f64, side: Option<f64>| {
        let size = [texture.width(), texture.height()].map(f64::from);
        let texel = side.map_or(1.0, |side| side / size[0].max(size[1]));
        let [across, down] = size.map(|own| side.map_or(0.0, |side| (side - own * texel) / 2.0));
        let content = Content::Picture { texture: texture.clone(), frame, columns, texel };
        Stamp { corner: [left + across, part.y + down], content }
    };
    if let Some(texture) = &part.picture {
        let count = part.fill.as_ref().map_or(part.full, |item| level.inventory.count(item).min(part.full));
        let columns = (u64::from(texture.width()) * u64::from(count)).div_ceil(part.full.into()) as u32;
        let (frame, width) =
            (texture.frame_at(level.world.time()), part.size.unwrap_or(texture.width().into()));
        return vec![picture(texture, frame, columns, left(width), part.size)];
    }
    if part.show == Some(Reading::Keys) {
        let (keys, side) = (level.inventory.keys.iter(), part.size.unwrap_or(KEY_SIZE));
        let width = side * keys.len().min(KEYS_ABREAST) as f64;
        let (first, step) = (left(width), (width - side) / (keys.len().max(2) - 1) as f64);
        let icons = keys.map(|key| level.rules.player.icons.get(&key.name).unwrap_or(&key.icon));
        let lefts = (0..).map(|place| first + step * f64::from(place));
        return icons
            .zip(lefts)
            .map(|(icon, left)| picture(icon, 0, icon.width(), left, Some(side)))
            .collect();
    }
    let (face, text) = (&level.rules.face, printable(&words(part, level).unwrap_or_default(), 64));
    let font = part.font.as_ref().or(face.font.as_ref()).and_then(|name| face.fonts.get(name));
    let width = f64::from(Pen(font).glyph()[0]) * text.chars().count() as f64;
    // A font that is named for one part has been painted for it.
    let color = part.color.unwrap_or(if part.font.is_some() { RGB } else { face.text_color });
    vec![Stamp { corner: [left(width), part.y], content: Content::Text { text, font: font.cloned(), color } }]
}

fn words(part: &Part, level: &Level) -> Option<String> {
    let count = |item: &String| level.inventory.reading(item, &level.rules.player).to_string();
    let score = |counts: fn(Tally) -> [usize; 2]| counts(Tally::of(level)).map(|it| it.to_string()).join("/");
    match part.show {
        None => part.text.clone().or_else(|| part.count.as_ref().map(count)),
        Some(Reading::Ammo) => level.weapon()?.ammo.as_ref().map(count),
        Some(Reading::Weapon) => Some(title(&level.weapon()?.name)),
        Some(Reading::Kills) => Some(score(|it| [it.kills, it.enemies])),
        Some(Reading::Items) => Some(score(|it| [it.taken, it.items])),
        Some(Reading::Secrets) => Some(score(|it| [it.found, it.secrets])),
        Some(Reading::Time) => Some(clock(level.played)),
        Some(Reading::Keys) => None,
    }
}
