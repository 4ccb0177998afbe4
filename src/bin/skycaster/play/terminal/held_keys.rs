//! Guessing which keys are down in a terminal.
//!
//! Most terminals report only presses, and repeat only the last key, after a pause. So a press
//! counts as held for a moment, and each repeat renews it. A terminal that reports releases needs
//! no guessing.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use skycaster::game::{Controls, Key};

/// Long enough to bridge two repeats.
const HOLD: Duration = Duration::from_millis(110);
/// A single step, which also shortens the stumble before the repeats begin.
const FIRST_STEP: Duration = Duration::from_millis(260);

#[derive(Default)]
pub struct HeldKeys {
    /// When each key is taken to be let go.
    until: HashMap<Key, Instant>,
    reports_releases: bool,
}

fn is_walking(key: Key) -> bool {
    matches!(key, Key::Up | Key::Down | Key::Character('w' | 'z' | 's'))
}

impl HeldKeys {
    pub fn press(&mut self, key: Key, now: Instant, controls: &mut Controls) {
        let fresh = controls.set(key, true);
        // With the usual keys these act once for each press, so the next must count as one.
        if matches!(
            key,
            Key::Enter | Key::Escape | Key::Tab | Key::Function(_) | Key::Character('e' | 'r' | '1'..='9')
        ) {
            controls.set(key, self.reports_releases);
        }
        if self.reports_releases {
            return;
        }
        // Another key silences a walking key that is still down, so it keeps that one going.
        for (_, until) in self.until.iter_mut().filter(|(held, _)| is_walking(**held)) {
            *until =
                if is_walking(key) { now } else { (*until).max(now + if fresh { FIRST_STEP } else { HOLD }) };
        }
        self.until.insert(key, now + if fresh && is_walking(key) { FIRST_STEP } else { HOLD });
    }

    /// Ends the guessing, even for the keys that are down now.
    pub fn expect_releases(&mut self) {
        self.reports_releases = true;
        self.until.clear();
    }

    pub fn release(&mut self, key: Key, controls: &mut Controls) {
        self.expect_releases();
        controls.set(key, false);
    }

    pub fn expire(&mut self, now: Instant, controls: &mut Controls) {
        for (key, _) in self.until.extract_if(|_, until| *until <= now) {
            controls.set(key, false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the player walks in each tenth of a second, given the keys pressed at its start.
    fn walks(presses: &[&[Key]], mut held: HeldKeys) -> Vec<bool> {
        let (mut controls, start, step) = (Controls::default(), Instant::now(), Duration::from_millis(100));
        let moment = |(number, keys): (u32, &&[Key])| {
            keys.iter().for_each(|&key| held.press(key, start + step * number, &mut controls));
            held.expire(start + step * number, &mut controls);
            controls.is_down(Key::Up)
        };
        (0..).zip(presses).map(moment).collect()
    }

    #[test]
    fn a_press_lasts_a_moment_and_repeats_renew_it() {
        let presses: [&[Key]; 7] = [&[Key::Up], &[], &[Key::Up], &[Key::Up], &[], &[], &[]];
        assert_eq!(walks(&presses, HeldKeys::default()), [true, true, true, true, true, false, false]);
    }

    #[test]
    fn turning_does_not_stop_a_walk() {
        let presses: [&[Key]; 6] =
            [&[Key::Up], &[Key::Left], &[Key::Left], &[Key::Left], &[Key::Left], &[Key::Left]];
        assert_eq!(walks(&presses, HeldKeys::default()), [true; 6]);
    }

    #[test]
    fn where_releases_are_reported_a_key_stays_down() {
        let mut held = HeldKeys::default();
        held.expect_releases();
        assert_eq!(walks(&[&[Key::Up], &[], &[], &[], &[]], held), [true; 5]);
    }
}
