//! What a session remembers of its screen from frame to frame.

use std::time::Duration;

use super::controls::{Device, Key};
use super::hud::lettering::Grid;
use super::play::level::Level;
use crate::{Frame, Sky};

/// For so long after a weapon is found, the player is told how to choose it.
const WEAPON_TICKS: u32 = 180;

/// What is on the screen that no rule knows of.
#[derive(Default)]
pub(super) struct Shown {
    pub minimap: bool,
    pub help: bool,
    /// As the controls last had them.
    pub device: Device,
    pub reserved: Vec<Key>,
    /// Whether the level's name has had to make way.
    pub is_introduced: bool,
    /// What has just been done, and for how much longer that shows.
    pub news: (String, Duration),
    pub fault: Option<String>,
    /// Which built-in sky shows, and the level's own.
    pub other_sky: Option<(usize, Sky)>,
    /// The time from frame to frame, smoothed.
    pub frame_seconds: f64,
    /// The view at the render scale.
    pub small: Option<Frame<'static>>,
    /// Where the menu was last drawn, and where the pointer has been since it opened.
    pub menu_grid: Grid,
    pub pointer: Option<[f64; 2]>,
    /// How many weapons are held, and the tick in which they last became more.
    weapons: Option<usize>,
    pub armed_at: Option<u32>,
    /// The place of the answer that use would pick.
    pub marked_answer: Option<usize>,
}

impl Shown {
    pub fn count_weapons(&mut self, level: &Level) {
        let count = held_weapons(level).count();
        if self.weapons.replace(count).is_some_and(|old| count > old.max(1)) {
            self.armed_at = Some(level.ticks);
        }
        self.armed_at.take_if(|since| !(*since..since.saturating_add(WEAPON_TICKS)).contains(&level.ticks));
    }
}

/// Their names, in the order of the keys 1 to 9.
pub fn held_weapons(level: &Level) -> impl Iterator<Item = &str> {
    level.rules.weapons.iter().map(|weapon| &*weapon.name).filter(|name| level.inventory.count(name) > 0)
}
