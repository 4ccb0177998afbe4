//! The page's names for keys, which are mostly the browser's own.

use skycaster::game::{Key, Pad, Side};

pub fn named(name: &str) -> Option<Key> {
    let side = if name.ends_with("Right") { Side::Right } else { Side::Left };
    Some(match name {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Enter" | "NumpadEnter" => Key::Enter,
        "Tab" => Key::Tab,
        "Escape" => Key::Escape,
        "ShiftLeft" | "ShiftRight" => Key::Shift(side),
        "AltLeft" | "AltRight" => Key::Alt(side),
        "Click" => Key::Click,
        "RightClick" => Key::RightClick,
        "WheelUp" => Key::WheelUp,
        "WheelDown" => Key::WheelDown,
        "PadForward" => Key::Pad(Pad::Forward),
        "PadBack" => Key::Pad(Pad::Back),
        "PadLeft" => Key::Pad(Pad::Left),
        "PadRight" => Key::Pad(Pad::Right),
        "PadRun" => Key::Pad(Pad::Run),
        "PadJump" => Key::Pad(Pad::Jump),
        "PadUse" => Key::Pad(Pad::Use),
        "PadFire" => Key::Pad(Pad::Fire),
        "PadNextWeapon" => Key::Pad(Pad::NextWeapon),
        "PadPreviousWeapon" => Key::Pad(Pad::PreviousWeapon),
        "PadMap" => Key::Pad(Pad::Map),
        _ => match name.strip_prefix('F') {
            Some(number) => Key::Function(number.parse().ok()?),
            None => Key::Character(name.parse().ok()?),
        },
    })
}
