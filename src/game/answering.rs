//! Answering a question with no number keys: the buttons that change weapon mark an answer, and use picks it.

use super::play::input::{Button, Input};
use super::session::Session;

impl Session {
    /// Whether a question waits for the player's answer. A front end then offers the control that changes weapon.
    pub fn is_asking(&self) -> bool {
        self.run.level.question().is_some()
    }

    /// What the rules get of a tick's input. To them a marked answer is its number key.
    pub(super) fn answering(&mut self, input: Input) -> Input {
        let marked = self.shown.marked_answer.take();
        let Some(question) = self.run.level.question().filter(|_| input.slot().is_none()) else {
            return input;
        };
        if let Some(answer) = marked.filter(|_| input.has(Button::Use)) {
            return input.without(Button::Use).with_slot(answer as u8 + 1);
        }
        let (count, step) =
            (question.labels.len() as isize, input.axis(Button::NextWeapon, Button::PreviousWeapon));
        let next = marked.map_or(step.min(0.0) as isize, |answer| answer as isize + step as isize);
        self.shown.marked_answer =
            next.checked_rem_euclid(count).map(|it| it as usize).filter(|_| step != 0.0).or(marked);
        input.without(Button::NextWeapon).without(Button::PreviousWeapon)
    }
}
