//! One look at a window's input: what minifb reports, with what the system adds or corrects.

use skycaster::game::{Controls, Key};

use crate::play::screen::{QUIT, is_either_down};

#[derive(Default)]
pub struct Facts {
    pub has_focus: bool,
    /// Whether the left and the right mouse button are down.
    pub buttons: [bool; 2],
    /// Whether the left one went down since the last look, even if it is up again.
    pub was_pressed: bool,
    /// Presses and releases, in order.
    pub keys: Vec<(Key, bool)>,
    /// Keys that minifb does not report, and whether each is down, in whichever window.
    pub polled: Vec<(Key, bool)>,
}

impl Facts {
    /// Says whether a key changed.
    pub fn press_keys(&self, had_focus: &mut bool, controls: &mut Controls) -> bool {
        let mut news = false;
        for &(key, down) in self.polled.iter().filter(|_| self.has_focus).chain(&self.keys) {
            news |= controls.set(key, down);
            // Where the system would close the window on Alt+F4, minifb can swallow it.
            if down && key == Key::Function(4) && is_either_down(controls, Key::Alt) {
                controls.set(QUIT, true);
            }
        }
        // A key let go in another window is never reported. With no window manager there is never
        // focus, so only its loss counts.
        if std::mem::replace(had_focus, self.has_focus) && !self.has_focus {
            controls.release_all();
        }
        news
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skycaster::game::Side;

    #[test]
    fn a_polled_key_counts_only_while_the_window_has_focus() {
        let (mut controls, mut had_focus) = (Controls::default(), false);
        let is_down = [false, true, false].map(|has_focus| {
            let facts = Facts { has_focus, polled: vec![(Key::Alt(Side::Right), true)], ..Facts::default() };
            facts.press_keys(&mut had_focus, &mut controls);
            is_either_down(&controls, Key::Alt)
        });
        assert_eq!(is_down, [false, true, false]);
    }

    #[test]
    fn f4_quits_only_with_alt() {
        for is_alt_down in [false, true] {
            let (polled, keys) = (vec![(Key::Alt(Side::Left), is_alt_down)], vec![(Key::Function(4), true)]);
            let mut controls = Controls::default();
            Facts { has_focus: true, polled, keys, ..Facts::default() }.press_keys(&mut true, &mut controls);
            assert_eq!(controls.is_down(QUIT), is_alt_down);
        }
    }
}
