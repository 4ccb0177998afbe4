//! Somewhere to play: a window or a terminal.

use std::time::{Duration, Instant};

use skycaster::game::{Controls, Key, Session, Side};
use skycaster::{Frame, Renderer};

use crate::Result;
use crate::cli::Size;

/// What a closed window or a Ctrl-C counts as.
pub const QUIT: Key = Key::Function(10);

pub trait Screen {
    /// The shortest time between two frames while the input stays the same.
    fn frame_time(&self) -> Duration;
    /// In pixels.
    fn size(&self) -> Size;
    /// Gives `controls` the input. It returns at `deadline`, or as soon as there is any.
    fn listen(&mut self, controls: &mut Controls, is_paused: bool, deadline: Instant) -> Result;
    fn show(&mut self, session: &mut Session, renderer: &Renderer, frame: &mut Frame) -> Result;
    /// Puts a message on standard error, now or when that can be read again.
    fn log(&mut self, message: String);
    fn toggle_full_screen(&mut self) {}
}

pub fn is_either_down(controls: &Controls, key: fn(Side) -> Key) -> bool {
    controls.is_down(key(Side::Left)) || controls.is_down(key(Side::Right))
}
