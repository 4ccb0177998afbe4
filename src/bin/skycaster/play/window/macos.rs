//! What minifb gets wrong on macOS: its focus is inverted, its modifier keys do not stay held, and
//! it loses short clicks.

use super::facts::Facts;
use skycaster::game::{Key, Side};

/// `kCGEventSourceStateCombinedSessionState`.
const SESSION: i32 = 0;
/// `kCGEventLeftMouseDown`.
const LEFT_DOWN: u32 = 1;
/// With their virtual key codes.
const MODIFIERS: [(Key, u16); 6] = [
    (Key::Shift(Side::Left), 0x38),
    (Key::Shift(Side::Right), 0x3c),
    (Key::Control(Side::Left), 0x3b),
    (Key::Control(Side::Right), 0x3e),
    (Key::Alt(Side::Left), 0x3a),
    (Key::Alt(Side::Right), 0x3d),
];

// SAFETY: these are their signatures in `CGEventSource.h`, and any argument is allowed.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGEventSourceKeyState(state: i32, key: u16) -> bool;
    safe fn CGEventSourceCounterForEventType(state: i32, kind: u32) -> u32;
}

pub fn prepare() {}

pub struct System {
    presses: u32,
}

impl System {
    pub fn would_crash() -> bool {
        false
    }

    pub fn new(_: &minifb::Window) -> Self {
        Self { presses: CGEventSourceCounterForEventType(SESSION, LEFT_DOWN) }
    }

    /// The mouse is not captured here, so it drags.
    pub fn capture(&mut self, _: bool, _: (usize, usize)) -> bool {
        false
    }

    pub fn motion(&mut self, _: (usize, usize)) -> [f64; 2] {
        [0.0; 2]
    }

    /// The window's own green button does that.
    pub fn toggle_full_screen(&mut self) {}

    pub fn correct(&mut self, facts: &mut Facts) {
        facts.has_focus = !facts.has_focus;
        let before =
            std::mem::replace(&mut self.presses, CGEventSourceCounterForEventType(SESSION, LEFT_DOWN));
        facts.was_pressed = facts.has_focus && before != self.presses;
        facts.keys.retain(|(key, _)| MODIFIERS.iter().all(|(modifier, _)| key != modifier));
        facts.polled.extend(MODIFIERS.map(|(key, code)| (key, CGEventSourceKeyState(SESSION, code))));
    }
}
