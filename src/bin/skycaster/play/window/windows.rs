//! What minifb gets wrong on Windows: it never reports Alt, and it loses short clicks and the end
//! of a drag that leaves the window.

use super::facts::Facts;
use crate::play::controls::{Key, Side};

const VK_LBUTTON: i32 = 0x01;
const VK_RBUTTON: i32 = 0x02;
const VK_LMENU: i32 = 0xa4;
const VK_RMENU: i32 = 0xa5;
const SM_SWAPBUTTON: i32 = 23;

// SAFETY: these are their signatures in `winuser.h`, and any argument is allowed.
#[link(name = "user32")]
unsafe extern "system" {
    /// The top bit says that a key is down, and the lowest that it went down since the last call.
    safe fn GetAsyncKeyState(key: i32) -> i16;
    safe fn GetSystemMetrics(index: i32) -> i32;
}

pub fn prepare() {}

pub struct System;

impl System {
    pub fn would_crash() -> bool {
        false
    }

    pub fn new(_: &minifb::Window) -> Self {
        Self
    }

    pub fn correct(&mut self, facts: &mut Facts) {
        // The codes are of the physical buttons, which a left-handed user swaps.
        let codes = if GetSystemMetrics(SM_SWAPBUTTON) == 0 {
            [VK_LBUTTON, VK_RBUTTON]
        } else {
            [VK_RBUTTON, VK_LBUTTON]
        };
        let [left, right] = codes.map(|code| GetAsyncKeyState(code));
        facts.buttons = [facts.buttons[0] && left < 0, facts.buttons[1] && right < 0];
        facts.was_pressed = facts.has_focus && left & 1 == 1;
        let alts = [(Side::Left, VK_LMENU), (Side::Right, VK_RMENU)];
        facts.polled.extend(alts.map(|(side, code)| (Key::Alt(side), GetAsyncKeyState(code) < 0)));
    }
}
