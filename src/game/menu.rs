//! The menu that Esc opens.

use super::controls::Key;
use super::play::tick::title;
use super::settings::{ACTIONS, DIALS, FOV, MOUSE_SPEED, Settings};

/// The rows that show at once.
const WINDOW: usize = 9;

/// What the menu asks of the session.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Save,
    Load,
    Restart,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Choose(Choice),
    /// With the row that it opens at.
    Open(Page, usize),
    Dial(usize),
    Bind(usize),
    UsualKeys,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    Settings,
    Keys,
}

#[derive(Default)]
pub struct Menu {
    page: Page,
    cursor: usize,
    /// The first row that shows.
    first: usize,
    /// Whether the next key is to be bound to the row's action.
    is_listening: bool,
}

impl Menu {
    /// On every page but the first, the last row leads back.
    fn rows(&self) -> Vec<(String, Row)> {
        let row = |label: &str, row| (label.to_owned(), row);
        match self.page {
            Page::Main => vec![
                row("Resume", Row::Choose(Choice::Resume)),
                row("Save", Row::Choose(Choice::Save)),
                row("Load", Row::Choose(Choice::Load)),
                row("Restart", Row::Choose(Choice::Restart)),
                row("Settings", Row::Open(Page::Settings, 0)),
                row("Quit", Row::Choose(Choice::Quit)),
            ],
            Page::Settings => {
                let dials = DIALS.iter().enumerate().map(|(number, dial)| row(dial.1, Row::Dial(number)));
                dials
                    .chain([row("Keys", Row::Open(Page::Keys, 0)), row("Back", Row::Open(Page::Main, 4))])
                    .collect()
            }
            Page::Keys => {
                let actions =
                    ACTIONS.iter().enumerate().map(|(number, action)| (title(action.1), Row::Bind(number)));
                actions
                    .chain([
                        row("Use the usual keys", Row::UsualKeys),
                        row("Back", Row::Open(Page::Settings, 4)),
                    ])
                    .collect()
            }
        }
    }

    pub fn heading(&self) -> &'static str {
        ["PAUSED", "SETTINGS", "KEYS"][self.page as usize]
    }

    /// The rows that show, all of one width, each with whether it is the chosen one.
    pub fn lines(&self, settings: &Settings) -> Vec<(String, bool)> {
        let line = |(number, (label, row)): (usize, (String, Row))| {
            let value = match row {
                Row::Bind(_) if self.is_listening && number == self.cursor => "press a key".into(),
                Row::Bind(action) => settings.names(ACTIONS[action].0).join(" "),
                Row::Dial(FOV) => format!("< {}° >", settings.dials[FOV]),
                Row::Dial(MOUSE_SPEED) => format!("< {:.1} >", settings.dials[MOUSE_SPEED]),
                Row::Dial(dial) => format!("< {:.0}% >", 100.0 * settings.dials[dial]),
                _ => String::new(),
            };
            let (width, mark) = (
                [8, 23, 31][self.page as usize] - label.chars().count(),
                if number == self.cursor { '»' } else { ' ' },
            );
            (format!("{mark} {label}{value:>width$}  "), number == self.cursor)
        };
        self.rows().into_iter().enumerate().skip(self.first).take(WINDOW).map(line).collect()
    }

    /// Chooses one of the rows that show.
    pub fn point(&mut self, line: usize) {
        if !self.is_listening {
            self.cursor = (self.first + line).min(self.rows().len() - 1);
        }
    }

    pub fn press(&mut self, key: Key, settings: &mut Settings) -> Option<Choice> {
        let rows = self.rows();
        let (row, is_listening) = (rows[self.cursor].1, std::mem::take(&mut self.is_listening));
        let row = if key == Key::Escape && !is_listening {
            rows[if self.page == Page::Main { 0 } else { rows.len() - 1 }].1
        } else {
            row
        };
        match (key, row) {
            (Key::Escape | Key::Function(_) | Key::Pad(_), _) if is_listening => {}
            (_, Row::Bind(action)) if is_listening => settings.bind(action, key),
            (Key::Up | Key::WheelUp | Key::Character('w'), _) => {
                self.cursor = (self.cursor + rows.len() - 1) % rows.len()
            }
            (Key::Down | Key::WheelDown | Key::Character('s'), _) => {
                self.cursor = (self.cursor + 1) % rows.len()
            }
            (Key::Left | Key::RightClick | Key::Character('a'), Row::Dial(dial)) => settings.turn(dial, -1.0),
            (Key::Right | Key::Click | Key::Enter | Key::Character('d'), Row::Dial(dial)) => {
                settings.turn(dial, 1.0)
            }
            (Key::Enter | Key::Click | Key::Escape | Key::Character(' ' | 'e'), _) => match row {
                Row::Choose(choice) => return Some(choice),
                Row::Open(page, cursor) => *self = Self { page, cursor, ..Self::default() },
                Row::Bind(_) => self.is_listening = true,
                Row::UsualKeys => settings.keys = Settings::default().keys,
                Row::Dial(_) => {}
            },
            _ => {}
        }
        self.first = self.first.clamp((self.cursor + 1).saturating_sub(WINDOW), self.cursor);
        None
    }
}
