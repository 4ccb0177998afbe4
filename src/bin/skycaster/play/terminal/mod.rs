//! Playing in a true-colour terminal.

mod held_keys;
mod modes;
mod page;

use std::io::{Write, stdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};
use crossterm::terminal;
use skycaster::game::{Controls, Key, Session, Side};
use skycaster::{Frame, Renderer};

use super::screen::{QUIT, Screen, is_either_down};
use crate::cli::Size;
use crate::{Result, report};
use held_keys::HeldKeys;
use modes::Suspension;
use page::Page;

const FRAME_TIME: Duration = Duration::from_millis(33);
/// For a terminal that does not know its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const MOST_CELLS_A_SIDE: u16 = 2000;

/// What the reading thread has to tell.
enum News {
    ReportsReleases,
    Event(Event),
}

pub struct Terminal {
    news: Receiver<News>,
    suspension: Suspension,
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
            modes::leave();
            report_panic(panic);
        }));
        let (sender, news) = mpsc::channel();
        let (cells, suspension) = (terminal::size().unwrap_or(USUAL_SIZE), Suspension::catch()?);
        let opened = Self {
            news,
            suspension,
            held: HeldKeys::default(),
            cells,
            shown: Page::default(),
            log: Vec::new(),
        };
        modes::enter()?;
        // Reading has its own thread because it never returns once the terminal has hung up.
        thread::Builder::new().name("keys".into()).spawn(move || {
            let first = modes::reports_releases().then_some(News::ReportsReleases);
            let events = std::iter::from_fn(|| event::read().ok().map(News::Event));
            first.into_iter().chain(events).try_for_each(|news| sender.send(news))
        })?;
        Ok(opened)
    }

    fn hear_key(&mut self, KeyEvent { code, modifiers, kind, .. }: KeyEvent, controls: &mut Controls) {
        let is_command = modifiers == KeyModifiers::CONTROL && kind == KeyEventKind::Press;
        match (code, translate(code)) {
            (KeyCode::Char('c'), _) if is_command => drop(controls.set(QUIT, true)),
            (KeyCode::Char('z'), _) if is_command => self.suspension.request(),
            (KeyCode::Modifier(_), Some(key)) => drop(controls.set(key, kind != KeyEventKind::Release)),
            (_, key) => {
                follow_modifiers(modifiers, controls);
                match key {
                    Some(key) if kind == KeyEventKind::Release => self.held.release(key, controls),
                    Some(key) => self.held.press(key, Instant::now(), controls),
                    None => {}
                }
            }
        }
    }

    fn hear(&mut self, news: &News, controls: &mut Controls) {
        let News::Event(event) = news else { return self.held.expect_releases() };
        match *event {
            Event::Key(key) => self.hear_key(key, controls),
            Event::FocusLost => controls.release_all(),
            Event::Resize(columns, rows) => (self.cells, self.shown) = ((columns, rows), Page::default()),
            _ => {}
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::leave();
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

    fn listen(&mut self, controls: &mut Controls, _: bool, deadline: Instant) -> Result {
        let first = match self.news.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => return Err("the terminal cannot be read".into()),
            first => first.ok(),
        };
        for news in first.into_iter().chain(self.news.try_iter()).collect::<Vec<_>>() {
            self.hear(&news, controls);
        }
        if self.suspension.serve()? {
            controls.release_all();
            (self.cells, self.shown) = (terminal::size().unwrap_or(self.cells), Page::default());
        }
        self.held.expire(Instant::now(), controls);
        Ok(())
    }

    fn show(&mut self, session: &mut Session, renderer: &Renderer, frame: &mut Frame) -> Result {
        let lines = session.draw_for_terminal(renderer, frame);
        let page = Page::new(frame, &lines);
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

/// A modifier's own key may not be reported, but every other key says whether one is down.
fn follow_modifiers(down: KeyModifiers, controls: &mut Controls) {
    for (modifier, flag) in [(Key::Shift as fn(_) -> _, KeyModifiers::SHIFT), (Key::Alt, KeyModifiers::ALT)] {
        if is_either_down(controls, modifier) != down.contains(flag) {
            [Side::Left, Side::Right]
                .into_iter()
                .for_each(|side| _ = controls.set(modifier(side), down.contains(flag)));
        }
    }
}

/// Ctrl is left out. It would fire, and with Shift to run and W to walk, that closes the terminal's window.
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
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Esc => Key::Escape,
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Key::Shift(Side::Left),
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Key::Shift(Side::Right),
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => Key::Alt(Side::Left),
        KeyCode::Modifier(ModifierKeyCode::RightAlt) => Key::Alt(Side::Right),
        _ => return None,
    })
}
