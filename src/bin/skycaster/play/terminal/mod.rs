//! Playing in a true-colour terminal.

mod held_keys;
mod page;

use std::io::{Write, stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
    KeyboardEnhancementFlags, ModifierKeyCode, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};
use skycaster::Frame;

use super::Screen;
use super::controls::{Controls, Key, Request};
use crate::cli::Size;
use crate::game::Game;
use crate::hud::Caption;
use crate::{Result, report};
use held_keys::HeldKeys;
use page::Page;

const FRAME_TIME: Duration = Duration::from_millis(33);
/// For a terminal that does not know its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const MOST_CELLS_A_SIDE: u16 = 2000;

pub struct Terminal {
    events: Receiver<Event>,
    held: HeldKeys,
    /// Columns and rows.
    cells: (u16, u16),
    /// What is on the screen.
    shown: Page,
    log: Vec<String>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        // A panic's message must be printed after the screen is given back, or it goes with it.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let (sender, events) = mpsc::channel();
        let cells = terminal::size().unwrap_or(USUAL_SIZE);
        let opened =
            Self { events, held: HeldKeys::default(), cells, shown: Page::default(), log: Vec::new() };
        terminal::enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableFocusChange)?;
        // This asks for key releases. A terminal that has none ignores it, and Windows refuses.
        let releases = KeyboardEnhancementFlags::all() - KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS;
        let _ = execute!(stdout(), PushKeyboardEnhancementFlags(releases));
        // Reading has its own thread because it never returns once the terminal has hung up.
        thread::Builder::new()
            .name("keys".into())
            .spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {})?;
        Ok(opened)
    }

    fn hear(&mut self, event: &Event, controls: &mut Controls) {
        match *event {
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                controls.requests.push(Request::Quit);
            }
            Event::Key(KeyEvent { code, modifiers, kind, .. }) => {
                controls.set(Key::Shift, modifiers.contains(KeyModifiers::SHIFT));
                controls.set(Key::Alt, modifiers.contains(KeyModifiers::ALT));
                match translate(code) {
                    Some(key) if kind == KeyEventKind::Release => self.held.release(key, controls),
                    Some(key) => self.held.press(key, Instant::now(), controls),
                    None => {}
                }
            }
            Event::FocusLost => controls.release_all(),
            Event::Resize(columns, rows) => (self.cells, self.shown) = ((columns, rows), Page::default()),
            _ => {}
        }
    }
}

/// Undoes all that `open` did, once. On a terminal that has gone there is nothing to undo.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        let _ = execute!(
            stdout(),
            style::ResetColor,
            DisableFocusChange,
            cursor::Show,
            EnableLineWrap,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        self.log.iter().for_each(report::message);
    }
}

impl Screen for Terminal {
    fn frame_time(&self) -> Duration {
        FRAME_TIME
    }

    /// A cell shows two pixels, one above the other.
    fn size(&self) -> Size {
        let (columns, rows) = if self.cells.0 == 0 || self.cells.1 == 0 { USUAL_SIZE } else { self.cells };
        let [columns, rows] = [columns, rows].map(|cells| u32::from(cells.min(MOST_CELLS_A_SIDE)));
        Size { width: columns, height: 2 * rows }
    }

    fn listen(&mut self, controls: &mut Controls, deadline: Instant) -> Result {
        let first = match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => return Err("the terminal cannot be read".into()),
            first => first.ok(),
        };
        for event in first.into_iter().chain(self.events.try_iter()).collect::<Vec<_>>() {
            self.hear(&event, controls);
        }
        self.held.expire(Instant::now(), controls);
        Ok(())
    }

    fn show(&mut self, frame: &mut Frame, game: &Game, captions: &[Caption]) -> Result {
        let page = Page::new(frame, game, captions);
        let changes = page.changes_from(&self.shown);
        self.shown = page;
        let mut screen = stdout().lock();
        let written = screen.write_all(changes.as_bytes()).and_then(|()| screen.flush());
        Ok(written.map_err(|cause| format!("the terminal cannot be written: {cause}"))?)
    }

    fn log(&mut self, message: String) {
        self.log.push(message);
    }
}

fn translate(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::Character(character.to_ascii_lowercase()),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) => Key::Shift,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt | ModifierKeyCode::RightAlt) => Key::Alt,
        KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => Key::Control,
        _ => return None,
    })
}
