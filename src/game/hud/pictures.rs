//! The weapon in hand, flashes of colour, and a screen's picture.

use std::f64::consts::PI;

use crate::color;
use crate::game::play::level::{Level, Outcome};
use crate::game::play::vector::ticks;
use crate::map::physique::Physique;
use crate::{Frame, Texture, World};

/// Units walked in one swing of the weapon from side to side and back.
const STRIDE: f64 = 2.4;
/// The ticks that a weapon takes to rise.
const DRAWING_TICKS: f64 = 10.0;
/// The share of the status bar's height by which the weapon is raised.
const SHOWN_OVER_BAR: f64 = 0.6;
const BLOOD: u32 = 0xe0_0c00;
const GLEAM: u32 = 0xff_d060;
/// The pain above which the middle of the view reddens too. One hit of 25 comes just short of it.
const AGONY: f64 = 0.75;

/// From 0 while the game goes on to 1 soon after its end.
fn ending(level: &Level) -> f64 {
    if level.outcome == Outcome::Playing {
        0.0
    } else {
        (f64::from(level.ticks - level.played) / 30.0).min(1.0)
    }
}

/// `cover` is the share of the frame's height that the status bar hides.
pub fn weapon(frame: &mut Frame, level: &Level, fraction: f64, cover: f64) {
    let Some(weapon) = level.weapon() else { return };
    let (stride, pace) = level.player.sway(fraction);
    let (frame_width, frame_height) = (frame.width() as f64, frame.height() as f64);
    let view = frame_height.min(frame_width * 0.75);
    let lowered = (1.0 - (f64::from(level.arms.since_drawn) + fraction) / DRAWING_TICKS).max(ending(level));
    // A faster player takes longer strides.
    let haste = (level.world.physique().walk / Physique::USUAL.walk).max(1.0);
    let (swing, dip) = libm::sincos(2.0 * PI * stride / (STRIDE * haste * haste));
    let height = 0.4 * view;
    let (aside, down) = (0.09 * height * pace * swing, 0.07 * pace * dip * dip + lowered);
    let mut draw = |sprite: &Texture, picture: u32| {
        let (texels, placement) = ([sprite.width(), sprite.height()].map(f64::from), sprite.placement());
        let rect = match placement.feet {
            None => {
                let width = height * texels[0] / texels[1];
                let top = frame_height * (1.0 - SHOWN_OVER_BAR * cover) - height * (1.0 - down);
                [(frame_width - width) / 2.0 + aside, top, width, height]
            }
            // Its feet are at the middle of the view's lower edge, and its size is in heights of the view.
            Some(feet) => {
                let size = placement.size.map(|side| side * view);
                let [left, top] = [0, 1].map(|axis| feet[axis] / texels[axis] * size[axis]);
                let raised = level.rules.face.bar.as_ref().map_or(0.0, |bar| 0.5 * bar.share * view);
                [
                    frame_width / 2.0 + aside - left,
                    frame_height - raised + 1.5 * height * down - top,
                    size[0],
                    size[1],
                ]
            }
        };
        frame.draw_image(sprite, picture, rect.map(|part| part.ceil() as i32));
    };
    let (since, span) = (level.arms.since_shot, ticks(weapon.firing));
    let others = u64::from(weapon.sprite.sheet().frames - 1);
    // A level starts as if long after a shot, with no delay.
    let is_firing = since < span.min(level.arms.since_drawn) && level.arms.delay > 0;
    draw(
        &weapon.sprite,
        if is_firing && others > 0 { 1 + (u64::from(since) * others / u64::from(span)) as u32 } else { 0 },
    );
    if let Some((muzzle, age)) =
        weapon.muzzle.as_ref().zip(since.checked_sub(weapon.wind_up.map_or(0, ticks)))
    {
        let picture = (f64::from(age) * World::TICK * muzzle.sheet().fps) as u32;
        if is_firing && picture < muzzle.sheet().frames {
            draw(muzzle, picture);
        }
    }
}

/// Red at the edges for a wound and all over for death, gold for a pickup, and a dusk for the win.
pub fn tint(frame: &mut Frame, level: &Level) {
    redden_edges(frame, level.player.pain);
    let last = if level.outcome == Outcome::Won { 0x10_0828 } else { 0x40_0000 };
    let tints =
        [(BLOOD, level.player.pain - AGONY), (GLEAM, 0.16 * level.player.gleam), (last, 0.6 * ending(level))];
    let whole = [0, 0, frame.width() as i32, frame.height() as i32];
    for (color, opacity) in tints.into_iter().filter(|&(_, opacity)| opacity > 0.0) {
        frame.fill_rect(whole, ((opacity * 255.0) as u32) << 24 | color);
    }
}

/// The worse the pain, the further in it reaches, but never a quarter of the way across.
fn redden_edges(frame: &mut Frame, pain: f64) {
    let (width, height) = (frame.width(), frame.height());
    let depth = (0.24 * pain.min(1.0) * width.min(height) as f64) as usize;
    // The opacity at each distance from an edge, out of 255.
    let fade = |inset: usize| (170.0 * pain.min(1.0) * (1.0 - inset as f64 / depth as f64).powi(2)) as u32;
    let fades: Vec<u32> = (0..depth).map(fade).collect();
    let fade = |at: usize, side: usize| fades.get(at.min(side - 1 - at)).copied().unwrap_or(0);
    for (y, row) in frame.pixels_mut().chunks_mut(width).enumerate().filter(|_| depth > 0) {
        let down = fade(y, height);
        let reach = if down > 0 { width / 2 } else { depth };
        for x in (0..reach).chain((if down > 0 { reach } else { width - reach })..width) {
            let across = fade(x, width);
            row[x] = color::over((across + down - across * down / 255) << 24 | BLOOD, row[x]);
        }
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
