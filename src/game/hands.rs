//! From keys and the mouse, whenever they come, to one [`Input`] a tick.

use std::collections::HashSet;
use std::time::Duration;

use super::controls::{Controls, Key};
use super::play::input::{Button, Input};
use super::settings::{ACTIONS, Action, MOUSE_SPEED, Settings};
use crate::World;

/// In degrees a second. A turn starts slowly, so that a tap can aim.
const TURN_SPEED: f64 = 150.0;
const AIMING_SPEED: f64 = 60.0;
const LOOK_SPEED: f64 = 70.0;
const RUNNING_TURN: f64 = 1.3;
/// Seconds for which a turn stays slow.
const AIMING_TIME: f64 = 0.1;
const DEGREES_A_PIXEL: f64 = 0.15;

#[derive(Default)]
pub struct Hands {
    /// Keys pressed since the last tick. They count in it even if they are up again.
    pub tapped: HashSet<Key>,
    /// Keys that were pressed in a menu, which do nothing more until they are let go.
    pub spent: HashSet<Key>,
    /// The turn and the look that no tick has taken yet, in degrees. The view shows them at once.
    pub swivel: [f64; 2],
    /// Seconds for which a turning key has been down.
    turning: f64,
    /// Seconds since the last tick.
    lag: f64,
}

/// The keys that are down, and what they are bound to.
#[derive(Clone, Copy)]
struct Held<'a>(&'a HashSet<Key>, &'a Settings);

impl Hands {
    /// How far the present lies between the last tick and the next.
    pub fn fraction(&self) -> f64 {
        self.lag / World::TICK
    }

    /// Lets time pass, and gives the input of each tick that it completes.
    pub fn advance(&mut self, controls: &Controls, settings: &Settings, time: Duration) -> Vec<Input> {
        self.spent.retain(|key| controls.down.contains(key));
        let (held, speed) = (Held(&controls.down, settings), DEGREES_A_PIXEL * settings.dials[MOUSE_SPEED]);
        self.swivel =
            [self.swivel[0] + controls.motion[0] * speed, self.swivel[1] - controls.motion[1] * speed];
        let (mut left, mut inputs) = (time.as_secs_f64(), Vec::new());
        while self.lag + left >= World::TICK {
            left -= World::TICK - self.lag;
            self.swivel_for(held, World::TICK - self.lag);
            self.lag = 0.0;
            inputs.push(self.take_input(held));
        }
        self.swivel_for(held, left);
        self.lag += left;
        inputs
    }

    fn does(&self, Held(down, settings): Held, action: Action) -> bool {
        // These are done once for each press, or a held key would work a door to and fro.
        let is_once =
            matches!(action, Action::Press(Button::Use | Button::NextWeapon | Button::PreviousWeapon));
        let down = down.difference(&self.spent).filter(|_| !is_once);
        down.chain(&self.tapped).any(|&key| settings.action(key) == Some(action))
    }

    fn axis(&self, held: Held, positive: Action, negative: Action) -> f64 {
        f64::from(i8::from(self.does(held, positive)) - i8::from(self.does(held, negative)))
    }

    fn swivel_for(&mut self, held: Held, seconds: f64) {
        let turn = if self.does(held, Action::Sidestep) {
            0.0
        } else {
            self.axis(held, Action::TurnRight, Action::TurnLeft)
        };
        let aiming = (AIMING_TIME - self.turning).clamp(0.0, seconds.max(0.0));
        let haste = if self.does(held, Action::Press(Button::Run)) { RUNNING_TURN } else { 1.0 };
        self.turning = if turn == 0.0 { 0.0 } else { self.turning + seconds };
        self.swivel[0] += turn * haste * (aiming * AIMING_SPEED + (seconds - aiming) * TURN_SPEED);
        self.swivel[1] += self.axis(held, Action::LookUp, Action::LookDown) * seconds * LOOK_SPEED;
    }

    fn take_input(&mut self, held: Held) -> Input {
        let [turn, look] = self.swivel.map(Input::steps);
        let mut input = Input { buttons: 0, turn, look };
        for (action, ..) in ACTIONS.into_iter().filter(|&(action, ..)| self.does(held, action)) {
            input = match (action, self.does(held, Action::Sidestep)) {
                (Action::Press(button), _) => input.with(button),
                (Action::TurnLeft, true) => input.with(Button::Left),
                (Action::TurnRight, true) => input.with(Button::Right),
                _ => input,
            };
        }
        let is_slot = |number: &u8| {
            let key = Key::Character((b'0' + number).into());
            self.tapped.contains(&key) && held.1.action(key).is_none()
        };
        let taken = input.degrees();
        input = (1..=9).find(is_slot).map_or(input, |number| input.with_slot(number));
        self.swivel = [self.swivel[0] - taken[0], self.swivel[1] - taken[1]];
        self.tapped.clear();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::super::controls::Side;
    use super::*;

    /// The input of a little over a second, in frames of equal length, with `keys` down.
    fn held(keys: &[Key], frames: u32) -> Vec<Input> {
        let (mut controls, mut hands) = (Controls::default(), Hands::default());
        keys.iter().for_each(|&key| assert!(controls.set(key, true) && hands.tapped.insert(key)));
        (0..frames)
            .flat_map(|_| {
                hands.advance(&controls, &Settings::default(), Duration::from_millis(1005) / frames)
            })
            .collect()
    }

    #[test]
    fn a_second_of_input_is_the_same_at_any_frame_rate() {
        let keys = [Key::Up, Key::Left, Key::PageUp];
        assert_eq!(held(&keys, 30).len(), 60);
        assert_eq!(held(&keys, 30), held(&keys, 1000));
    }

    #[test]
    fn held_keys_act_on_every_tick_but_use_and_a_weapon_s_number_act_once() {
        let inputs =
            held(&[Key::Up, Key::Left, Key::Enter, Key::Character('2'), Key::Shift(Side::Right)], 50);
        assert!(
            inputs.iter().all(|input| input.has(Button::Forward) && input.has(Button::Run) && input.turn < 0)
        );
        assert_eq!(inputs.iter().filter(|input| input.has(Button::Use)).count(), 1);
        assert_eq!(inputs.iter().filter_map(|input| input.slot()).collect::<Vec<_>>(), [1]);
    }

    #[test]
    fn alt_makes_the_turning_keys_sidestep() {
        assert_eq!(held(&[Key::Alt(Side::Left), Key::Right], 1)[0], Input::default().with(Button::Right));
    }

    #[test]
    fn a_tap_between_two_frames_counts_for_one_tick() {
        let mut hands = Hands { tapped: [Key::Click].into(), ..Hands::default() };
        let inputs = hands.advance(&Controls::default(), &Settings::default(), Duration::from_millis(40));
        assert_eq!(inputs, [Input::default().with(Button::Fire), Input::default()]);
    }

    #[test]
    fn a_turn_shows_before_the_next_tick() {
        let (mut controls, mut hands) = (Controls::default(), Hands::default());
        controls.set(Key::Right, true);
        assert_eq!(hands.advance(&controls, &Settings::default(), Duration::from_millis(5)), []);
        assert!((hands.swivel[0] - 0.3).abs() < 1e-9);
    }
}
