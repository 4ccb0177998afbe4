//! Playing in a window.

mod facts;
#[cfg(all(unix, not(target_os = "macos")))]
mod keysyms;
mod mouse;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
mod system;
#[cfg(all(unix, not(target_os = "macos")))]
mod wayland;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, UseGPU, WindowOptions};
use skycaster::game::{Controls, Key, Session, Side};
use skycaster::{Frame, Renderer};

use super::screen::{QUIT, Screen};
use crate::cli::Size;
use crate::{Result, report};
use facts::Facts;
use mouse::Mouse;
use system::System;
pub use system::prepare;

const FRAME_TIME: Duration = Duration::from_micros(8333);
/// minifb cannot wait for input, so it is asked this often.
const POLL: Duration = Duration::from_millis(1);

pub struct Window {
    /// It uses the window, so it is dropped first.
    system: System,
    window: minifb::Window,
    keys: Receiver<(Key, bool)>,
    had_focus: bool,
    mouse: Mouse,
    is_captured: bool,
    /// Whether the mouse is to be captured again when a menu closes.
    was_captured: bool,
}

impl Window {
    pub fn open(title: &str, size: Size) -> Result<Self> {
        if System::would_crash() {
            return Err("the display cannot show a window: it needs 24-bit colour".into());
        }
        let title = if title.is_empty() {
            "Skycaster".into()
        } else {
            format!("Skycaster - {}", report::printable(title, 80))
        };
        // Frames have the window's size, and this is the mode that copies them without scaling.
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(&title, size.width as usize, size.height as usize, options)
            .map_err(|cause| match cause {
                minifb::Error::WindowCreate(cause) => {
                    format!("there is no display to open a window on ({cause})")
                }
                other => format!("a window cannot be opened: {other}"),
            })?;
        // Its limiter would sleep between reading the keys and our drawing them.
        window.set_target_fps(0);
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        Ok(Self {
            system: System::new(&window),
            window,
            keys,
            had_focus: false,
            mouse: Mouse::default(),
            is_captured: false,
            was_captured: false,
        })
    }

    /// Passes on what minifb and the system have gathered, and says whether a key or button changed.
    fn gather(&mut self, controls: &mut Controls, is_paused: bool) -> bool {
        let mut facts = Facts {
            has_focus: self.window.is_active(),
            buttons: [MouseButton::Left, MouseButton::Right].map(|button| self.window.get_mouse_down(button)),
            keys: self.keys.try_iter().collect(),
            ..Facts::default()
        };
        self.system.correct(&self.window, &mut facts);
        let place = self.window.get_unscaled_mouse_pos(MouseMode::Pass);
        let is_away = self.had_focus && !facts.has_focus;
        self.was_captured &= !is_away;
        let is_clicked = !self.was_captured && (facts.was_pressed || facts.buttons[0]);
        self.capture(!is_paused && !is_away && (self.was_captured || is_clicked));
        let size = self.window.get_size();
        let mut news = match (is_paused, self.is_captured) {
            (true, _) => self.mouse.point(&facts, place, size, controls),
            (_, true) => self.mouse.look(&facts, self.system.motion(size), controls),
            (_, false) => self.mouse.drag(&facts, place, controls),
        };
        if let Some((_, up)) = self.window.get_scroll_wheel().filter(|(_, up)| *up != 0.0) {
            let key = if up > 0.0 { Key::WheelUp } else { Key::WheelDown };
            news |= controls.set(key, true) & controls.set(key, false);
        }
        news |= facts.press_keys(&mut self.had_focus, controls);
        if !self.window.is_open() {
            controls.set(QUIT, true);
        }
        news
    }

    fn capture(&mut self, is_wanted: bool) {
        if is_wanted != self.is_captured {
            self.is_captured = self.system.capture(is_wanted, self.window.get_size());
            self.window.set_cursor_visibility(!self.is_captured);
            self.mouse.forget_pointer();
            if self.is_captured {
                self.mouse.spend_press();
            }
            self.was_captured = self.is_captured || self.was_captured && !is_wanted;
        }
    }
}

impl Screen for Window {
    fn frame_time(&self) -> Duration {
        FRAME_TIME
    }

    fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size { width: width.max(1) as u32, height: height.max(1) as u32 }
    }

    fn listen(&mut self, controls: &mut Controls, is_paused: bool, deadline: Instant) -> Result {
        while !self.gather(controls, is_paused) && Instant::now() < deadline {
            thread::sleep(POLL.min(deadline.saturating_duration_since(Instant::now())));
            self.window.update();
        }
        Ok(())
    }

    fn show(&mut self, session: &mut Session, renderer: &Renderer, frame: &mut Frame) -> Result {
        session.draw(renderer, frame);
        let shown = self.window.update_with_buffer(frame.pixels(), frame.width(), frame.height());
        Ok(shown.map_err(|cause| format!("the window cannot be drawn: {cause:?}"))?)
    }

    fn toggle_full_screen(&mut self) {
        self.system.toggle_full_screen();
    }

    fn log(&mut self, message: String) {
        report::message(message);
    }
}

/// Hears every press and release, where polling would miss a tap shorter than a frame.
struct Keyboard(Sender<(Key, bool)>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = translate(key) {
            // The receiver lives as long as the window.
            let _ = self.0.send((key, down));
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    use minifb::Key as Raw;
    let place_from = |first: Raw| key as u8 - first as u8;
    Some(match key {
        _ if (Raw::A..=Raw::Z).contains(&key) => Key::Character((b'a' + place_from(Raw::A)).into()),
        _ if (Raw::F1..=Raw::F12).contains(&key) => Key::Function(1 + place_from(Raw::F1)),
        _ if (Raw::Key0..=Raw::Key9).contains(&key) => Key::Character((b'0' + place_from(Raw::Key0)).into()),
        Raw::Comma => Key::Character(','),
        Raw::Period => Key::Character('.'),
        Raw::Slash => Key::Character('/'),
        Raw::Semicolon => Key::Character(';'),
        Raw::LeftBracket => Key::Character('['),
        Raw::RightBracket => Key::Character(']'),
        Raw::Space => Key::Character(' '),
        Raw::Up => Key::Up,
        Raw::Down => Key::Down,
        Raw::Left => Key::Left,
        Raw::Right => Key::Right,
        Raw::PageUp => Key::PageUp,
        Raw::PageDown => Key::PageDown,
        Raw::Enter | Raw::NumPadEnter => Key::Enter,
        Raw::Tab => Key::Tab,
        Raw::Escape => Key::Escape,
        Raw::LeftShift => Key::Shift(Side::Left),
        Raw::RightShift => Key::Shift(Side::Right),
        Raw::LeftCtrl => Key::Control(Side::Left),
        Raw::RightCtrl => Key::Control(Side::Right),
        Raw::LeftAlt => Key::Alt(Side::Left),
        Raw::RightAlt => Key::Alt(Side::Right),
        _ => return None,
    })
}
