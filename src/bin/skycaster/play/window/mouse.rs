//! The mouse. A click captures it, and then it looks and fires. Where it cannot be captured, either
//! button drags the view, and the left fires when clicked, or at once while the right is down.

use skycaster::game::{Controls, Key};

use super::facts::Facts;

/// A press that moves further than this many pixels is a drag, not a click.
const CLICK_TRAVEL: f64 = 5.0;

#[derive(Default)]
pub struct Mouse {
    drag: Option<Drag>,
    /// Where the pointer last was in a menu.
    pointer: Option<(f32, f32)>,
    /// Whether the left button's press has been used up by capturing.
    is_spent: bool,
}

/// A button that is down.
struct Drag {
    last: (f32, f32),
    travel: f64,
    /// Whether letting go soon enough fires.
    could_click: bool,
}

impl Mouse {
    /// Has the press that is under way do nothing more.
    pub fn spend_press(&mut self) {
        (self.is_spent, self.drag) = (true, None);
    }

    /// For a captured mouse. Like the next two, it says whether there is news.
    pub fn look(&mut self, facts: &Facts, [right, down]: [f64; 2], controls: &mut Controls) -> bool {
        controls.look(right, down);
        self.buttons(facts, controls)
    }

    /// For a menu, in a window of this size.
    pub fn point(
        &mut self,
        facts: &Facts,
        place: Option<(f32, f32)>,
        (width, height): (usize, usize),
        controls: &mut Controls,
    ) -> bool {
        // A pointer that merely lies over a row as the menu opens does not choose it, until it clicks.
        let last = std::mem::replace(&mut self.pointer, place);
        let is_clicked = facts.was_pressed || facts.buttons.contains(&true);
        if let Some((x, y)) = place.filter(|_| is_clicked || last.is_some() && last != place) {
            controls.point(f64::from(x) / width as f64, f64::from(y) / height as f64);
        }
        self.drag = None;
        self.buttons(facts, controls)
    }

    fn buttons(&mut self, facts: &Facts, controls: &mut Controls) -> bool {
        let is_down = facts.buttons[0] || facts.was_pressed;
        self.is_spent &= is_down;
        controls.set(Key::Click, is_down && !self.is_spent) | controls.set(Key::RightClick, facts.buttons[1])
    }

    pub fn drag(&mut self, facts: &Facts, place: Option<(f32, f32)>, controls: &mut Controls) -> bool {
        let [left, right] = facts.buttons;
        self.pointer = None;
        controls.set(Key::RightClick, false);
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
        controls.look(across, down);
        controls.set(Key::Click, (left || facts.was_pressed) && right)
    }

    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each look is the buttons, whether the left went down, and how far across the pointer is.
    fn fires(looks: &[([bool; 2], bool, f32)]) -> bool {
        let (mut mouse, mut controls) = (Mouse::default(), Controls::default());
        looks.iter().any(|&(buttons, was_pressed, x)| {
            mouse.drag(&Facts { buttons, was_pressed, ..Facts::default() }, Some((x, 0.0)), &mut controls);
            controls.is_down(Key::Click)
        })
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
