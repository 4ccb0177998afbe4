//! Playing a game for a moment, with one saved game.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use skycaster::game::{Controls, Key, Outcome, Request, Session, Storage};
use skycaster::{Frame, Renderer, Settings};

#[derive(Clone, Default)]
pub struct Slot(pub Arc<Mutex<Vec<u8>>>);

impl Storage for Slot {
    fn read(&mut self, _: &str) -> std::io::Result<Vec<u8>> {
        Ok(self.0.lock().unwrap().clone())
    }

    fn write(&mut self, _: &str, bytes: &[u8]) -> std::io::Result<()> {
        *self.0.lock().unwrap() = bytes.into();
        Ok(())
    }
}

/// Gives the complaints.
pub fn press(session: &mut Session, key: Key) -> Vec<Request> {
    let mut controls = Controls::default();
    controls.set(key, true);
    session.resume();
    session.update(&mut controls, Duration::ZERO).unwrap_or_default()
}

/// Unless the game is over, when there is nothing to save.
#[allow(dead_code, reason = "only some targets save")]
pub fn assert_saves_and_loads(session: &mut Session) {
    if session.status().outcome == Outcome::Playing {
        assert_eq!([5, 9].map(|key| press(session, Key::Function(key))).concat(), []);
    }
}

/// Walks, uses and fires for a second, and draws.
pub fn play(session: &mut Session) {
    for _ in 0..4 {
        let mut controls = Controls::default();
        [Key::Up, Key::Click, Key::Enter].into_iter().for_each(|key| _ = controls.set(key, true));
        session.resume();
        let _ = session.update(&mut controls, Duration::from_millis(250));
    }
    let mut settings = Settings::default();
    settings.threads = 1;
    press(session, Key::Tab);
    session.draw(&Renderer::with_settings(settings).unwrap(), &mut Frame::new(32, 20).unwrap());
    session.speaker().fill(&mut [[0.0; 2]; 16]);
}
