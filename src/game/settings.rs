//! What a player can set.

use std::ops::RangeInclusive;

use super::controls::{Key, Pad};
use super::play::input::Button;

/// For one action.
pub const MOST_KEYS: usize = 8;

/// What a key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Press(Button),
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    /// Makes the turning keys sidestep.
    Sidestep,
    Minimap,
}

/// Each with its name and its usual keys. Z and Q stand where AZERTY has no W and A.
pub const ACTIONS: [(Action, &str, &str); 16] = [
    (Action::Press(Button::Forward), "forward", "Up W Z"),
    (Action::Press(Button::Back), "back", "Down S"),
    (Action::TurnLeft, "turn_left", "Left"),
    (Action::TurnRight, "turn_right", "Right"),
    (Action::Press(Button::Left), "step_left", "A Q"),
    (Action::Press(Button::Right), "step_right", "D"),
    (Action::Sidestep, "sidestep", "Alt"),
    (Action::Press(Button::Run), "run", "Shift"),
    (Action::Press(Button::Jump), "jump", "Space"),
    (Action::LookUp, "look_up", "PgUp"),
    (Action::LookDown, "look_down", "PgDn"),
    (Action::Press(Button::Use), "use", "E Enter RightClick"),
    (Action::Press(Button::Fire), "fire", "F Ctrl Click"),
    (Action::Press(Button::NextWeapon), "next_weapon", "R WheelDown"),
    (Action::Press(Button::PreviousWeapon), "previous_weapon", "WheelUp"),
    (Action::Minimap, "map", "Tab"),
];

/// A number that can be set: its key, its name in the menu, its range, its default and its step.
pub struct Dial(pub &'static str, pub &'static str, pub RangeInclusive<f64>, pub f64, pub f64);

pub const DIALS: [Dial; 4] = [
    Dial("mouse_speed", "Mouse speed", 0.1..=5.0, 1.0, 0.1),
    Dial("volume", "Volume", 0.0..=1.0, 0.8, 0.1),
    Dial("fov", "Field of view", 40.0..=130.0, 80.0, 5.0),
    Dial("render_scale", "Render scale", 0.2..=1.0, 1.0, 0.05),
];
pub const MOUSE_SPEED: usize = 0;
pub const VOLUME: usize = 1;
pub const FOV: usize = 2;
pub const RENDER_SCALE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// By [`DIALS`].
    pub dials: [f64; 4],
    /// By [`ACTIONS`].
    pub keys: [Vec<Key>; 16],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dials: DIALS.map(|dial| dial.3),
            keys: ACTIONS.map(|(.., keys)| keys.split(' ').filter_map(Key::named).collect()),
        }
    }
}

impl Settings {
    pub fn action(&self, key: Key) -> Option<Action> {
        if let Key::Pad(pad) = key {
            return Some(Action::Press(match pad {
                Pad::Forward => Button::Forward,
                Pad::Back => Button::Back,
                Pad::Left => Button::Left,
                Pad::Right => Button::Right,
                Pad::Run => Button::Run,
                Pad::Jump => Button::Jump,
                Pad::Use => Button::Use,
                Pad::Fire => Button::Fire,
                Pad::NextWeapon => Button::NextWeapon,
                Pad::PreviousWeapon => Button::PreviousWeapon,
                Pad::Map => return Some(Action::Minimap),
            }));
        }
        ACTIONS
            .iter()
            .zip(&self.keys)
            .find(|(_, keys)| keys.contains(&key.bound()))
            .map(|((action, ..), _)| *action)
    }

    /// The names of an action's keys.
    pub fn names(&self, action: Action) -> Vec<String> {
        let keys = ACTIONS
            .iter()
            .zip(&self.keys)
            .filter(|((known, ..), _)| *known == action)
            .flat_map(|(_, keys)| keys);
        keys.map(Key::to_string).collect()
    }

    /// Makes a key the first of an action's, and takes it from any other.
    pub fn bind(&mut self, action: usize, key: Key) {
        self.keys.iter_mut().for_each(|keys| keys.retain(|old| *old != key.bound()));
        self.keys[action].insert(0, key.bound());
    }

    /// Moves a dial by some of its steps.
    pub fn turn(&mut self, dial: usize, steps: f64) {
        let Dial(_, _, range, _, step) = &DIALS[dial];
        self.dials[dial] =
            (((self.dials[dial] + steps * step) * 100.0).round() / 100.0).clamp(*range.start(), *range.end());
    }
}
