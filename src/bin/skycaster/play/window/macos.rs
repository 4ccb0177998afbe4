//! What minifb gets wrong on macOS: it never sees the focus go, its modifier keys do not stay held, and
//! it loses short clicks.

use std::ffi::{c_char, c_void};

use minifb::MouseMode;
use skycaster::game::{Key, Side};

use super::facts::Facts;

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

// SAFETY: the first has its signature in `objc.h`. The second takes that of the method that it calls, and
// this is that of one with no arguments which gives a `BOOL`.
#[link(name = "objc")]
unsafe extern "C" {
    fn sel_registerName(name: *const c_char) -> *const c_void;
    fn objc_msgSend(object: *mut c_void, selector: *const c_void) -> i8;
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

    pub fn correct(&mut self, window: &minifb::Window, facts: &mut Facts) {
        // SAFETY: the handle is a live `NSWindow`, and this is the thread that made it.
        facts.has_focus =
            unsafe { objc_msgSend(window.get_window_handle(), sel_registerName(c"isKeyWindow".as_ptr())) }
                != 0;
        let before =
            std::mem::replace(&mut self.presses, CGEventSourceCounterForEventType(SESSION, LEFT_DOWN));
        // The count is of clicks anywhere, and one in another program comes just before the focus goes.
        let is_inside = window.get_unscaled_mouse_pos(MouseMode::Discard).is_some();
        facts.was_pressed = facts.has_focus && is_inside && before != self.presses;
        facts.keys.retain(|(key, _)| MODIFIERS.iter().all(|(modifier, _)| key != modifier));
        facts.polled.extend(MODIFIERS.map(|(key, code)| (key, CGEventSourceKeyState(SESSION, code))));
    }
}
