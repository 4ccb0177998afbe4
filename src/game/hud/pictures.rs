//! The weapon in hand, flashes of colour, and a screen's picture.

use std::f64::consts::PI;

use super::caption::GOLD;
use crate::game::play::level::{Level, Outcome};
use crate::{Frame, Texture};

/// Units walked in one swing of the weapon from side to side and back.
const STRIDE: f64 = 2.4;
/// The ticks that a shot's frames take, and that a weapon takes to rise.
const SHOT_TICKS: u32 = 12;
const DRAWING_TICKS: f64 = 10.0;

/// From 0 while the game goes on to 1 soon after its end.
fn ending(level: &Level) -> f64 {
    if level.outcome == Outcome::Playing {
        0.0
    } else {
        (f64::from(level.ticks - level.played) / 30.0).min(1.0)
    }
}

pub fn weapon(frame: &mut Frame, level: &Level, fraction: f64) {
    let Some(sprite) = level.weapon().map(|weapon| &weapon.sprite) else { return };
    let (stride, pace) = level.player.sway(fraction);
    let (frame_width, frame_height) = (frame.width() as f64, frame.height() as f64);
    let height = 0.4 * frame_height.min(frame_width * 0.75);
    let width = height * f64::from(sprite.width()) / f64::from(sprite.height());
    let (swing, dip) = libm::sincos(2.0 * PI * stride / STRIDE);
    let lowered = (1.0 - (f64::from(level.arms.since_drawn) + fraction) / DRAWING_TICKS).max(ending(level));
    let left = (frame_width - width) / 2.0 + 0.09 * height * pace * swing;
    let top = frame_height - height * (1.0 - 0.07 * pace * dip * dip - lowered);
    let (since, others) = (level.arms.since_shot, sprite.sheet().frames - 1);
    let picture = if since < SHOT_TICKS.min(level.arms.since_drawn) && others > 0 {
        1 + since * others / SHOT_TICKS
    } else {
        0
    };
    frame.draw_image(sprite, picture, [left, top, width, height].map(|part| part.ceil() as i32));
}

/// Red for a wound or death, gold for a pickup, and a dusk for the win.
pub fn tint(frame: &mut Frame, level: &Level) {
    let last = if level.outcome == Outcome::Won { 0x10_0828 } else { 0x40_0000 };
    let tints = [
        (0xff_1000, 0.35 * level.player.pain),
        (GOLD, 0.16 * level.player.gleam),
        (last, 0.6 * ending(level)),
    ];
    let whole = [0, 0, frame.width() as i32, frame.height() as i32];
    for (color, opacity) in tints.into_iter().filter(|&(_, opacity)| opacity > 0.0) {
        frame.fill_rect(whole, ((opacity * 255.0) as u32) << 24 | color);
    }
}

/// As large as fits, and a little dimmed so that words can be read over it.
pub fn backdrop(frame: &mut Frame, picture: &Texture) {
    let (frame_size, size) =
        ([frame.width() as f64, frame.height() as f64], [picture.width(), picture.height()].map(f64::from));
    let scale = (frame_size[0] / size[0]).min(frame_size[1] / size[1]);
    let [width, height] = size.map(|side| side * scale);
    frame.draw_image(
        picture,
        0,
        [(frame_size[0] - width) / 2.0, (frame_size[1] - height) / 2.0, width, height]
            .map(|part| part.round() as i32),
    );
    frame.fill_rect([0, 0, i32::MAX, i32::MAX], 0x6000_0000);
}
