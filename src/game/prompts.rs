//! What the player is told to press, in the words of the device in hand.

use super::controls::{Device, Key};
use super::menu::{self, key_names};
use super::play::input::Button;
use super::settings::{ACTIONS, Action, Settings};

/// With the other keys and the figures, these just fit a terminal of 24 rows.
const FIXED_KEYS: [(&str, &str); 5] = [
    ("1 to 9", "Weapons"),
    ("Esc", "Menu"),
    ("F2 F12", "Next sky, screenshot"),
    ("F5 F9", "Quick save, quick load"),
    ("F10 F11", "Quit, full screen"),
];
/// A terminal passes on none of these.
const NOT_IN_A_TERMINAL: [Key; 5] =
    [Key::Click, Key::RightClick, Key::WheelUp, Key::WheelDown, Key::Control(super::Side::Left)];

pub struct Prompts<'a> {
    settings: &'a Settings,
    device: Device,
    /// The keys that never reach the game.
    pub reserved: Vec<Key>,
}

impl<'a> Prompts<'a> {
    pub fn new(settings: &'a Settings, device: Device, reserved: &[Key], is_terminal: bool) -> Self {
        let absent = NOT_IN_A_TERMINAL.iter().filter(|_| is_terminal);
        Self { settings, device, reserved: reserved.iter().chain(absent).copied().collect() }
    }

    fn has_mouse(&self) -> bool {
        !self.reserved.contains(&Key::Click)
    }

    fn names(&self, action: Action) -> Vec<String> {
        key_names(self.settings, action, &self.reserved)
    }

    pub fn greeting(&self) -> String {
        match self.device {
            Device::Touch => "Left thumb walks   Right thumb looks".into(),
            Device::Gamepad => "The sticks walk and look   Start pauses".into(),
            Device::Keyboard => {
                let forward = self.names(Action::Press(Button::Forward));
                let walk = match forward.first() {
                    Some(key) if forward.iter().all(|key| key != "Up") => format!("{key} walks"),
                    _ => "Arrows walk".into(),
                };
                let mouse = if self.has_mouse() { "\nClick to look with the mouse" } else { "" };
                format!("{walk}   F1 lists the keys   Esc pauses{mouse}")
            }
        }
    }

    /// How to leave a screen of text.
    pub fn go_on(&self) -> &'static str {
        match self.device {
            Device::Keyboard => "Press Enter",
            Device::Gamepad => "Press A",
            Device::Touch => "Tap to go on",
        }
    }

    /// Names the control that does something, as in "E: use".
    pub fn using(&self, deed: &str) -> String {
        match (self.device, deed) {
            (Device::Touch, "use") => "Tap Use".into(),
            (Device::Touch, _) => format!("Tap Use to {deed}"),
            (Device::Gamepad, _) => format!("X: {deed}"),
            (Device::Keyboard, _) => {
                let key = self.names(Action::Press(Button::Use)).into_iter().next().unwrap_or_default();
                format!("{key}: {deed}")
            }
        }
    }

    /// How to come back to a weapon, which has this place among those that are held, counted from 1.
    pub fn weapon(&self, name: &str, place: usize) -> String {
        let key = Key::Character(char::from_digit(place as u32, 10).unwrap_or_default());
        match self.device {
            Device::Touch => "Swap changes weapon".into(),
            Device::Gamepad => "The bumpers change weapon".into(),
            Device::Keyboard if place <= 9 && self.settings.action(key).is_none() => format!("{key}: {name}"),
            Device::Keyboard => {
                let next = self.names(Action::Press(Button::NextWeapon)).into_iter().next();
                next.map(|key| format!("{key}: next weapon")).unwrap_or_default()
            }
        }
    }

    /// How to answer a question, unless the numbers beside its answers say so.
    pub fn answering(&self) -> Option<&'static str> {
        match self.device {
            Device::Touch => Some("Swap chooses, and Use answers"),
            Device::Gamepad => Some("The bumpers choose, and X answers"),
            Device::Keyboard => None,
        }
    }

    /// What F1 lists.
    pub fn keys(&self) -> Vec<String> {
        let mouse = self.has_mouse().then(|| ("Mouse".into(), "Look, after a click".into()));
        let bound = ACTIONS.map(|(action, name, _)| (self.names(action).join(" "), menu::label(name)));
        let fixed = FIXED_KEYS.map(|(keys, name)| (keys.into(), name.into()));
        mouse.into_iter().chain(bound).chain(fixed).map(|(keys, name)| format!("{keys:19} {name}")).collect()
    }
}
