//! The keys and the mouse, as a front end reports them.

use std::collections::HashSet;
use std::fmt;

/// A key, as a window, a terminal and a browser can all name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "their names say it all")]
pub enum Key {
    /// In lower case.
    Character(char),
    /// F1 is 1.
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Enter,
    Tab,
    Escape,
    Shift(Side),
    Control(Side),
    Alt(Side),
    Click,
    RightClick,
    WheelUp,
    WheelDown,
    Pad(Pad),
}

/// A control on a gamepad or a touch screen. It does the same whatever the keys are set to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "their names say it all")]
pub enum Pad {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Use,
    Fire,
    NextWeapon,
    PreviousWeapon,
    Map,
}

/// Which of a pair of modifier keys. Each is held and let go on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, missing_docs, reason = "there are two sides")]
pub enum Side {
    Left,
    Right,
}

/// What the player holds. Prompts name its controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// With a mouse, if the front end has one.
    #[default]
    Keyboard,
    /// Of the standard layout: A goes on, X uses and Start pauses.
    Gamepad,
    /// A touch screen, with buttons that are labelled Use and Swap.
    Touch,
}

/// What the player's hands have done since the last [`Session::update`](super::Session::update). See
/// the example on [the module](super).
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub(super) down: HashSet<Key>,
    /// In order, with the repeats of a held arrow key. Each says whether it is a fresh press.
    pub(super) presses: Vec<(Key, bool)>,
    pub(super) motion: [f64; 2],
    /// Where the pointer has moved to, as shares of the frame.
    pub(super) pointer: Option<[f64; 2]>,
    pub(super) device: Device,
    pub(super) reserved: Vec<Key>,
}

const NAMES: [(Key, &str); 17] = [
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::PageUp, "PgUp"),
    (Key::PageDown, "PgDn"),
    (Key::Enter, "Enter"),
    (Key::Tab, "Tab"),
    (Key::Escape, "Esc"),
    (Key::Character(' '), "Space"),
    (Key::Shift(Side::Left), "Shift"),
    (Key::Control(Side::Left), "Ctrl"),
    (Key::Alt(Side::Left), "Alt"),
    (Key::Click, "Click"),
    (Key::RightClick, "RightClick"),
    (Key::WheelUp, "WheelUp"),
    (Key::WheelDown, "WheelDown"),
];

impl Key {
    /// The key that it is bound as: either of a pair of modifiers does the same.
    pub(super) fn bound(self) -> Self {
        match self {
            Self::Shift(_) => Self::Shift(Side::Left),
            Self::Control(_) => Self::Control(Side::Left),
            Self::Alt(_) => Self::Alt(Side::Left),
            other => other,
        }
    }

    /// The other half of `Display`, in any case, for the keys that can be bound: not Esc or a function key.
    pub(super) fn named(name: &str) -> Option<Self> {
        let character = || name.to_lowercase().parse().ok().map(Self::Character);
        NAMES
            .iter()
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .map(|(key, _)| *key)
            .or_else(character)
            .filter(|key| *key != Self::Escape)
    }
}

/// Its name in the menu and in the settings.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(key, _)| *key == self.bound()), self) {
            (Some((_, name)), _) => f.write_str(name),
            (_, Self::Function(number)) => write!(f, "F{number}"),
            (_, Self::Character(character)) => write!(f, "{}", character.to_ascii_uppercase()),
            (_, Self::Pad(pad)) => write!(f, "{pad:?}"),
            _ => Ok(()),
        }
    }
}

impl Controls {
    /// Presses a key or lets it go, and says whether that is news: one that is held may be reported
    /// again and again. A press counts even if it is over before the next update.
    pub fn set(&mut self, key: Key, down: bool) -> bool {
        if self.reserved.contains(&key.bound()) {
            return false;
        }
        match (key, self.device) {
            (Key::Pad(_), Device::Keyboard) if down => self.device = Device::Gamepad,
            (Key::Character(_), _) if down => self.device = Device::Keyboard,
            _ => {}
        }
        let is_news = if down { self.down.insert(key) } else { self.down.remove(&key) };
        if down && (is_news || matches!(key, Key::Up | Key::Down | Key::Left | Key::Right)) {
            self.presses.push((key, is_news));
        }
        is_news
    }

    /// Whether a key is held.
    pub fn is_down(&self, key: Key) -> bool {
        self.down.contains(&key)
    }

    /// Lets every key go, as when a window loses the focus.
    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// Turns the view by a mouse's motion, in pixels right and down.
    pub fn look(&mut self, right: f64, down: f64) {
        if (right + down).is_finite() {
            self.motion = [self.motion[0] + right, self.motion[1] + down];
        }
    }

    /// Says that the pointer is at these shares of the way across the frame and down it. In a menu it chooses
    /// the row that it is over, and a click acts on that row alone.
    pub fn point(&mut self, across: f64, down: f64) {
        self.pointer = Some([across, down]);
    }

    /// Says what the player has taken up. Otherwise it is told from the keys: a [`Pad`]'s or a character's.
    pub fn take_up(&mut self, device: Device) {
        self.device = device;
    }

    /// Keeps a key for the front end or its system. It then does nothing, and no list of keys names it.
    pub fn reserve(&mut self, key: Key) {
        self.reserved.push(key.bound());
    }
}
