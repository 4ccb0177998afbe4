//! From keys and the mouse, whenever they come, to one [`Input`] a tick.

use std::collections::HashSet;
use std::time::Duration;

use skycaster::World;

use crate::game::{Button, Input};

/// In degrees a second. A turn starts slowly, so that a tap can aim.
const TURN_SPEED: f64 = 150.0;
const AIMING_SPEED: f64 = 60.0;
const LOOK_SPEED: f64 = 70.0;
const RUNNING_TURN: f64 = 1.3;
/// Seconds for which a turn stays slow.
const AIMING_TIME: f64 = 0.1;

/// What a key does for as long as it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Press(Button),
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    /// Makes the turning keys sidestep.
    Sidestep,
}

/// What a key does once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Help,
    Minimap,
    NextSky,
    Screenshot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Hold(Action),
    Once(Request),
}

/// A key, as both a window and a terminal can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// In lower case.
    Character(char),
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Enter,
    Tab,
    Escape,
    Shift(Side),
    Control(Side),
    Alt(Side),
    Click,
}

/// Which of a pair of modifier keys. Each is held and let go on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Key {
    /// Letters follow the keyboard's layout. Z and Q stand where AZERTY has no W and A, and
    /// everything can also be done with no letter at all.
    pub fn binding(self) -> Option<Binding> {
        let press = |button| Binding::Hold(Action::Press(button));
        Some(match self {
            Self::Up | Self::Character('w' | 'z') => press(Button::Forward),
            Self::Down | Self::Character('s') => press(Button::Back),
            Self::Character('a' | 'q') => press(Button::Left),
            Self::Character('d') => press(Button::Right),
            Self::Shift(_) => press(Button::Run),
            Self::Character(' ') => press(Button::Jump),
            Self::Enter | Self::Character('e') => press(Button::Use),
            Self::Control(_) | Self::Click | Self::Character('f') => press(Button::Fire),
            Self::Left => Binding::Hold(Action::TurnLeft),
            Self::Right => Binding::Hold(Action::TurnRight),
            Self::PageUp => Binding::Hold(Action::LookUp),
            Self::PageDown => Binding::Hold(Action::LookDown),
            Self::Alt(_) => Binding::Hold(Action::Sidestep),
            Self::Escape => Binding::Once(Request::Quit),
            Self::Tab => Binding::Once(Request::Minimap),
            Self::Function(1) => Binding::Once(Request::Help),
            Self::Function(2) => Binding::Once(Request::NextSky),
            Self::Function(12) => Binding::Once(Request::Screenshot),
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Controls {
    down: HashSet<Key>,
    /// Keys pressed since the last tick. They count in it even if they are up again.
    tapped: HashSet<Key>,
    pub requests: Vec<Request>,
    /// The turn and the look that no tick has taken yet, in degrees. The view shows them at once.
    pub swivel: [f64; 2],
    /// Seconds for which a turning key has been down.
    turning: f64,
    /// Seconds since the last tick.
    lag: f64,
}

impl Controls {
    /// Says whether this is news: a key that is held may be reported again and again.
    pub fn set(&mut self, key: Key, down: bool) -> bool {
        if !down {
            return self.down.remove(&key);
        }
        let fresh = self.down.insert(key);
        match key.binding() {
            Some(Binding::Once(request)) if fresh => self.requests.push(request),
            Some(Binding::Hold(_)) if fresh => drop(self.tapped.insert(key)),
            _ => {}
        }
        fresh
    }

    /// Sets both of a pair of modifiers, for a source that does not tell them apart.
    pub fn set_both(&mut self, key: fn(Side) -> Key, down: bool) -> bool {
        self.set(key(Side::Left), down) | self.set(key(Side::Right), down)
    }

    pub fn is_either_down(&self, key: fn(Side) -> Key) -> bool {
        [Side::Left, Side::Right].into_iter().any(|side| self.down.contains(&key(side)))
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// How far the present lies between the last tick and the next.
    pub fn fraction(&self) -> f64 {
        self.lag / World::TICK
    }

    /// Lets time pass, and gives the input of each tick that it completes.
    pub fn advance(&mut self, time: Duration) -> Vec<Input> {
        let (mut left, mut inputs) = (time.as_secs_f64(), Vec::new());
        while self.lag + left >= World::TICK {
            left -= World::TICK - self.lag;
            self.swivel_for(World::TICK - self.lag);
            self.lag = 0.0;
            inputs.push(self.take_input());
        }
        self.swivel_for(left);
        self.lag += left;
        inputs
    }

    fn does(&self, action: Action) -> bool {
        // Using is done once for each press, or a held key would work a door to and fro.
        let down = self.down.iter().filter(|_| action != Action::Press(Button::Use));
        down.chain(&self.tapped).any(|key| key.binding() == Some(Binding::Hold(action)))
    }

    fn axis(&self, positive: Action, negative: Action) -> f64 {
        f64::from(i8::from(self.does(positive)) - i8::from(self.does(negative)))
    }

    fn swivel_for(&mut self, seconds: f64) {
        let turn =
            if self.does(Action::Sidestep) { 0.0 } else { self.axis(Action::TurnRight, Action::TurnLeft) };
        let aiming = (AIMING_TIME - self.turning).clamp(0.0, seconds.max(0.0));
        let haste = if self.does(Action::Press(Button::Run)) { RUNNING_TURN } else { 1.0 };
        self.turning = if turn == 0.0 { 0.0 } else { self.turning + seconds };
        self.swivel[0] += turn * haste * (aiming * AIMING_SPEED + (seconds - aiming) * TURN_SPEED);
        self.swivel[1] += self.axis(Action::LookUp, Action::LookDown) * seconds * LOOK_SPEED;
    }

    fn take_input(&mut self) -> Input {
        let [turn, look] = self.swivel.map(Input::steps);
        let mut input = Input { buttons: 0, turn, look };
        let sidesteps = |button| {
            let turn = if button == Button::Left { Action::TurnLeft } else { Action::TurnRight };
            matches!(button, Button::Left | Button::Right) && self.does(Action::Sidestep) && self.does(turn)
        };
        for button in
            Button::ALL.into_iter().filter(|&button| self.does(Action::Press(button)) || sidesteps(button))
        {
            input = input.with(button);
        }
        let taken = input.degrees();
        self.swivel = [self.swivel[0] - taken[0], self.swivel[1] - taken[1]];
        self.tapped.clear();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The input of a little over a second, in frames of equal length, with `keys` down.
    fn held(keys: &[Key], frames: u32) -> Vec<Input> {
        let mut controls = Controls::default();
        keys.iter().for_each(|&key| assert!(controls.set(key, true)));
        (0..frames).flat_map(|_| controls.advance(Duration::from_millis(1005) / frames)).collect()
    }

    #[test]
    fn a_second_of_input_is_the_same_at_any_frame_rate() {
        let keys = [Key::Up, Key::Left, Key::PageUp];
        assert_eq!(held(&keys, 30).len(), 60);
        assert_eq!(held(&keys, 30), held(&keys, 1000));
    }

    #[test]
    fn held_keys_act_on_every_tick_but_use_acts_once() {
        let inputs = held(&[Key::Up, Key::Left, Key::Enter], 50);
        assert!(inputs.iter().all(|input| input.has(Button::Forward) && input.turn < 0));
        assert_eq!(inputs.iter().filter(|input| input.has(Button::Use)).count(), 1);
    }

    #[test]
    fn alt_makes_the_turning_keys_sidestep() {
        assert_eq!(held(&[Key::Alt(Side::Left), Key::Right], 1)[0], Input::default().with(Button::Right));
    }

    #[test]
    fn a_tap_between_two_frames_counts_for_one_tick() {
        let mut controls = Controls::default();
        controls.set(Key::Click, true);
        controls.set(Key::Click, false);
        let inputs = controls.advance(Duration::from_millis(40));
        assert_eq!(inputs, [Input::default().with(Button::Fire), Input::default()]);
    }

    #[test]
    fn letting_go_of_one_shift_leaves_the_other_down() {
        let mut controls = Controls::default();
        controls.set_both(Key::Shift, true);
        controls.set(Key::Shift(Side::Left), false);
        assert!(controls.advance(Duration::from_millis(100)).iter().all(|input| input.has(Button::Run)));
    }

    #[test]
    fn a_turn_shows_before_the_next_tick() {
        let mut controls = Controls::default();
        controls.set(Key::Right, true);
        assert_eq!(controls.advance(Duration::from_millis(5)), []);
        assert!((controls.swivel[0] - 0.3).abs() < 1e-9);
    }

    #[test]
    fn a_repeating_key_makes_one_request() {
        let mut controls = Controls::default();
        assert_eq!([true; 3].map(|down| controls.set(Key::Tab, down)), [true, false, false]);
        assert_eq!(controls.requests, [Request::Minimap]);
    }
}
