//! Which key an X11 key code is. minifb looks only at the first layout's unshifted symbol, which on AZERTY is
//! no digit, and in Russian no Latin letter.

use skycaster::game::{Key, Side};
use x11_dl::keysym as sym;

/// The most layouts that a keyboard has at once.
const GROUPS: i32 = 4;
/// The code of the first key in each row of letters, and the row on a US keyboard.
const ROWS: [(u8, &[u8]); 3] = [(24, b"qwertyuiop"), (38, b"asdfghjkl"), (52, b"zxcvbnm")];

/// `symbol` gives a code's symbol in a layout, without Shift (0) or with it (1). Letters are those of the first
/// Latin layout, so they stay where they are when the player switches.
pub fn key(code: u8, symbol: impl Fn(u8, i32, i32) -> u32) -> Option<Key> {
    let ascii =
        |code, group, level| u8::try_from(symbol(code, group, level)).ok().filter(u8::is_ascii_graphic);
    let latin =
        (0..GROUPS).find(|&group| ascii(ROWS[1].0, group, 0).is_some_and(|it| it.is_ascii_alphabetic()));
    let by_place =
        ROWS.iter().find_map(|(first, row)| row.get(usize::from(code.checked_sub(*first)?)).copied());
    let [plain, shifted] = [0, 1].map(|level| ascii(code, latin.unwrap_or(0), level));
    let character = by_place.filter(|_| latin.is_none()).or(shifted.filter(u8::is_ascii_digit)).or(plain);
    character.map(|it| Key::Character(it.to_ascii_lowercase().into())).or_else(|| named(symbol(code, 0, 0)))
}

fn named(symbol: u32) -> Option<Key> {
    Some(match symbol {
        sym::XK_F1..=sym::XK_F12 => Key::Function((1 + symbol - sym::XK_F1) as u8),
        sym::XK_space => Key::Character(' '),
        sym::XK_Up => Key::Up,
        sym::XK_Down => Key::Down,
        sym::XK_Left => Key::Left,
        sym::XK_Right => Key::Right,
        sym::XK_Page_Up => Key::PageUp,
        sym::XK_Page_Down => Key::PageDown,
        sym::XK_Return | sym::XK_KP_Enter => Key::Enter,
        sym::XK_Tab => Key::Tab,
        sym::XK_Escape => Key::Escape,
        sym::XK_Shift_L => Key::Shift(Side::Left),
        sym::XK_Shift_R => Key::Shift(Side::Right),
        sym::XK_Control_L => Key::Control(Side::Left),
        sym::XK_Control_R => Key::Control(Side::Right),
        sym::XK_Alt_L => Key::Alt(Side::Left),
        sym::XK_Alt_R => Key::Alt(Side::Right),
        _ => return None,
    })
}
