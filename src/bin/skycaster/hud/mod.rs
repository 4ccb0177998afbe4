//! What is shown over the view.
//!
//! Pictures are drawn into the frame. Words are [`Caption`]s, which a window has lettered into
//! the frame too, and a terminal prints as characters.

mod lettering;
mod minimap;

use std::f64::consts::PI;

use skycaster::{Camera, Frame};

use crate::game::{Game, Outcome, TICKS_A_SECOND, art};
use crate::report::printable;
pub use lettering::letter;

pub const WHITE: u32 = 0xf4_ecdc;
pub const GOLD: u32 = 0xff_d060;
pub const RED: u32 = 0xff_6048;
const TITLE_TICKS: u32 = 5 * TICKS_A_SECOND;
/// Units walked in one swing of the weapon from side to side and back.
const STRIDE: f64 = 2.4;

/// Captions of one place stack, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// At the top left, on a dark ground.
    Panel,
    Top,
    /// Large, in the middle.
    Banner,
    /// Under the banner, or under the crosshair.
    Middle,
}

pub struct Caption {
    pub place: Place,
    /// `0xRRGGBB`.
    pub color: u32,
    /// One line, with no control characters.
    pub text: String,
}

impl Caption {
    pub fn new(place: Place, color: u32, text: impl AsRef<str>) -> Self {
        Self { place, color, text: printable(text.as_ref(), 300) }
    }

    /// The text in lines of at most `columns`, broken between words where it can be.
    fn wrapped(&self, columns: usize) -> Vec<String> {
        let characters: Vec<char> = self.text.chars().collect();
        let (mut rest, mut lines, columns) = (&characters[..], Vec::new(), columns.max(1));
        while rest.len() > columns {
            let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&space| space > 0);
            lines.push(rest[..space.unwrap_or(columns)].iter().collect());
            rest = &rest[space.map_or(columns, |space| space + 1)..];
        }
        lines.push(rest.iter().collect());
        lines
    }
}

/// Captions as lines of at most `columns`, each with its colour.
pub fn lines<'c>(captions: impl Iterator<Item = &'c Caption>, columns: usize) -> Vec<(String, u32)> {
    captions
        .flat_map(|caption| caption.wrapped(columns).into_iter().map(|line| (line, caption.color)))
        .collect()
}

pub struct Hud {
    title: String,
    /// Shown under the title.
    greeting: Option<&'static str>,
    pub minimap: bool,
    /// Whether the title may still show.
    pub introducing: bool,
}

impl Hud {
    pub fn new(title: &str, greeting: Option<&'static str>) -> Self {
        Self { title: printable(title, 60), greeting, minimap: false, introducing: true }
    }

    /// Draws the weapon, the flashes and the minimap.
    pub fn draw(&self, frame: &mut Frame, game: &Game, camera: &Camera, fraction: f64) {
        if game.is_game() {
            weapon(frame, game, fraction);
            tint(frame, game);
        }
        if self.minimap {
            minimap::draw(frame, &game.world, camera);
        }
    }

    pub fn captions(&self, game: &Game) -> Vec<Caption> {
        let mut captions = Vec::new();
        let mut say = |place, color, text: &str| captions.push(Caption::new(place, color, text));
        if game.outcome == Outcome::Playing {
            if let Some(notice) = game.notice() {
                say(Place::Top, GOLD, notice);
            } else if self.introducing && game.ticks < TITLE_TICKS {
                say(Place::Top, GOLD, &self.title);
                say(Place::Top, WHITE, game.goal().unwrap_or_default());
                say(Place::Top, WHITE, self.greeting.unwrap_or_default());
            }
            if game.invites_use() {
                say(Place::Middle, WHITE, "E: use");
            }
        } else {
            let ((kills, enemies), seconds) = (game.kills(), game.played / TICKS_A_SECOND);
            let (color, verdict) =
                if game.outcome == Outcome::Won { (GOLD, "YOU ESCAPED") } else { (RED, "YOU DIED") };
            say(Place::Banner, color, verdict);
            say(
                Place::Middle,
                WHITE,
                &format!("Time {}:{:02}   Kills {kills}/{enemies}", seconds / 60, seconds % 60),
            );
            say(Place::Middle, GOLD, if game.can_restart() { "Enter: play again" } else { "" });
        }
        captions.retain(|caption| !caption.text.is_empty());
        captions
    }
}

/// From 0 while the game goes on to 1 soon after its end.
fn ending(game: &Game) -> f64 {
    if game.outcome == Outcome::Playing { 0.0 } else { (f64::from(game.ticks - game.played) / 30.0).min(1.0) }
}

fn weapon(frame: &mut Frame, game: &Game, fraction: f64) {
    let (sprite, (stride, pace)) = (art("weapon"), game.player.sway(fraction));
    let (frame_width, frame_height) = (frame.width() as f64, frame.height() as f64);
    let height = 0.4 * frame_height.min(frame_width * 0.75);
    let width = height * f64::from(sprite.width()) / f64::from(sprite.height());
    let (swing, dip) = (2.0 * PI * stride / STRIDE).sin_cos();
    let left = (frame_width - width) / 2.0 + 0.09 * height * pace * swing;
    let top = frame_height - height * (1.0 - 0.07 * pace * dip * dip - ending(game));
    frame.draw_image(&sprite, game.weapon.frame(), [left, top, width, height].map(|part| part.ceil() as i32));
}

/// Red for a wound or death, gold for a pickup, and a dusk for the win.
fn tint(frame: &mut Frame, game: &Game) {
    let ending = if game.outcome == Outcome::Won { 0x10_0828 } else { 0x40_0000 };
    let tints = [
        (0xff_1000, 0.35 * game.player.pain),
        (GOLD, 0.16 * game.player.gleam),
        (ending, 0.6 * self::ending(game)),
    ];
    let whole = [0, 0, frame.width() as i32, frame.height() as i32];
    for (color, opacity) in tints.into_iter().filter(|&(_, opacity)| opacity > 0.0) {
        frame.fill_rect(whole, ((opacity * 255.0) as u32) << 24 | color);
    }
}

/// The colour of the health figure.
pub fn health_color(game: &Game) -> u32 {
    if game.player.health <= 25 { RED } else { WHITE }
}
