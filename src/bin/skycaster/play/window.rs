//! Playing in a window.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, UseGPU, WindowOptions};
use skycaster::Frame;

use super::Screen;
use super::controls::{Controls, Key, Request};
use crate::cli::Size;
use crate::game::Game;
use crate::hud::{self, Caption};
use crate::{Result, report};

const FRAME_TIME: Duration = Duration::from_micros(8333);
/// minifb cannot wait for input, so it is asked this often.
const POLL: Duration = Duration::from_millis(1);
const DEGREES_A_PIXEL: f64 = 0.2;
/// A press that moves further than this many pixels is a drag, not a click.
const CLICK_TRAVEL: f64 = 5.0;

pub struct Window {
    window: minifb::Window,
    keys: Receiver<(Key, bool)>,
    had_focus: bool,
    drag: Option<Drag>,
}

/// A mouse button that is down.
struct Drag {
    last: (f32, f32),
    travel: f64,
    /// Whether letting go soon enough fires.
    could_click: bool,
}

impl Window {
    pub fn open(title: &str, size: Size) -> Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        if super::x11::would_crash() {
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
        Ok(Self { window, keys, had_focus: false, drag: None })
    }

    /// Passes on what minifb has gathered, and says whether a key or button changed.
    fn gather(&mut self, controls: &mut Controls) -> bool {
        let mut news = self.mouse(controls);
        for (key, down) in self.keys.try_iter() {
            news |= controls.set(key, down);
        }
        // A key let go in another window is never reported. With no window manager there is never
        // focus, so only its loss counts.
        if std::mem::replace(&mut self.had_focus, self.window.is_active()) && !self.had_focus {
            controls.release_all();
        }
        if !self.window.is_open() {
            controls.requests.push(Request::Quit);
        }
        news
    }

    /// Either button drags the view. The left fires when clicked, or at once while the right is down.
    fn mouse(&mut self, controls: &mut Controls) -> bool {
        let [left, right] =
            [MouseButton::Left, MouseButton::Right].map(|button| self.window.get_mouse_down(button));
        let Some(now) = self.window.get_unscaled_mouse_pos(MouseMode::Pass).filter(|_| left || right) else {
            let clicked =
                self.drag.take().is_some_and(|drag| drag.could_click && drag.travel <= CLICK_TRAVEL);
            return controls.set(Key::Click, clicked);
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
        controls.set(Key::Click, left && right)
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

    fn listen(&mut self, controls: &mut Controls, deadline: Instant) -> Result {
        while !self.gather(controls) && Instant::now() < deadline {
            thread::sleep(POLL.min(deadline.saturating_duration_since(Instant::now())));
            self.window.update();
        }
        Ok(())
    }

    fn show(&mut self, frame: &mut Frame, game: &Game, captions: &[Caption]) -> Result {
        hud::letter(frame, game, captions);
        let shown = self.window.update_with_buffer(frame.pixels(), frame.width(), frame.height());
        Ok(shown.map_err(|cause| format!("the window cannot be drawn: {cause:?}"))?)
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
        Raw::LeftShift | Raw::RightShift => Key::Shift,
        Raw::LeftCtrl | Raw::RightCtrl => Key::Control,
        Raw::LeftAlt | Raw::RightAlt => Key::Alt,
        _ => return None,
    })
}
