//! Either button drags the view. The left fires when clicked, or at once while the right is down.

use super::facts::Facts;
use crate::play::controls::{Controls, Key};

const DEGREES_A_PIXEL: f64 = 0.2;
/// A press that moves further than this many pixels is a drag, not a click.
const CLICK_TRAVEL: f64 = 5.0;

#[derive(Default)]
pub struct Mouse {
    drag: Option<Drag>,
}

/// A button that is down.
struct Drag {
    last: (f32, f32),
    travel: f64,
    /// Whether letting go soon enough fires.
    could_click: bool,
}

impl Mouse {
    /// Says whether firing began or ended.
    pub fn update(&mut self, facts: &Facts, place: Option<(f32, f32)>, controls: &mut Controls) -> bool {
        let [left, right] = facts.buttons;
        let Some(now) = place.filter(|_| left || right) else {
            let clicked =
                self.drag.take().is_some_and(|drag| drag.could_click && drag.travel <= CLICK_TRAVEL);
            return controls.set(Key::Click, clicked || facts.was_pressed);
        };
        let drag = self.drag.get_or_insert(Drag { last: now, travel: 0.0, could_click: true });
        let (across, down) = (f64::from(now.0 - drag.last.0), f64::from(now.1 - drag.last.1));
        *drag = Drag {
            last: now,
            travel: drag.travel + across.hypot(down),
            could_click: drag.could_click && !right,
        };
        controls.swivel[0] += across * DEGREES_A_PIXEL;
        controls.swivel[1] -= down * DEGREES_A_PIXEL;
        controls.set(Key::Click, (left || facts.was_pressed) && right)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Button;

    /// Each look is the buttons, whether the left went down, and how far across the pointer is.
    fn fires(looks: &[([bool; 2], bool, f32)]) -> bool {
        let (mut mouse, mut controls) = (Mouse::default(), Controls::default());
        for &(buttons, was_pressed, x) in looks {
            mouse.update(&Facts { buttons, was_pressed, ..Facts::default() }, Some((x, 0.0)), &mut controls);
        }
        controls.advance(Duration::from_millis(20))[0].has(Button::Fire)
    }

    #[test]
    fn a_click_fires_however_short_it_is_and_a_drag_does_not() {
        let (none, left, right) = ([false; 2], [true, false], [false, true]);
        assert!(fires(&[(left, true, 0.0), (none, false, 0.0)]));
        assert!(fires(&[(none, true, 0.0), (none, false, 0.0)]));
        assert!(fires(&[(right, false, 0.0), (right, true, 50.0), (right, false, 50.0)]));
        assert!(!fires(&[(left, true, 0.0), (left, false, 50.0), (none, false, 50.0)]));
    }
}
