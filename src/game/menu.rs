//! The menu that Esc opens.

use std::ops::Range;

use super::controls::Key;
use super::play::tick::title;
use super::settings::{ACTIONS, Action, DIALS, FOV, MOST_KEYS, MOUSE_SPEED, Settings};

/// The characters of a dial's value with its arrows, and those on either side of a row.
const DIAL_WIDTH: usize = 8;
const EDGE: usize = 2;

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
    Restart,
    Settings,
    Keys,
}

#[derive(Default)]
pub struct Menu {
    page: Page,
    cursor: usize,
    /// The rows that last showed, and their width. There are none until the page has been laid out.
    window: Range<usize>,
    width: usize,
    /// Whether the next key is to be bound to the row's action.
    is_listening: bool,
    /// What the last binding did besides, or why it did nothing.
    remark: String,
}

/// An action's name in the menu and in the list of keys.
pub fn label(name: &str) -> String {
    if name == "back" { "Backward".into() } else { title(name) }
}

/// The names of an action's keys, but for those that the front end keeps for itself.
pub fn key_names(settings: &Settings, action: Action, reserved: &[Key]) -> Vec<String> {
    let mut names = settings.names(action);
    names.retain(|name| reserved.iter().all(|key| key.to_string() != *name));
    names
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
                row("Restart", Row::Open(Page::Restart, 1)),
                row("Settings", Row::Open(Page::Settings, 0)),
                row("Quit", Row::Choose(Choice::Quit)),
            ],
            // The refusal comes to lie where Restart lay, so a double click loses nothing.
            Page::Restart => {
                vec![row("Yes, restart", Row::Choose(Choice::Restart)), row("No", Row::Open(Page::Main, 3))]
            }
            Page::Settings => {
                let dials = DIALS.iter().enumerate().map(|(number, dial)| row(dial.1, Row::Dial(number)));
                dials
                    .chain([row("Keys", Row::Open(Page::Keys, 0)), row("Back", Row::Open(Page::Main, 4))])
                    .collect()
            }
            Page::Keys => {
                let actions =
                    ACTIONS.iter().enumerate().map(|(number, action)| (label(action.1), Row::Bind(number)));
                actions
                    .chain([
                        row("Use the usual keys", Row::UsualKeys),
                        row("Back to the settings", Row::Open(Page::Settings, 4)),
                    ])
                    .collect()
            }
        }
    }

    pub fn heading(&self) -> &'static str {
        ["PAUSED", "RESTART?", "SETTINGS", "KEYS"][self.page as usize]
    }

    /// A line to go under the rows. The Keys page always has one, so that its rows keep their places.
    pub fn footnote(&self) -> &str {
        match self.page {
            Page::Keys if self.is_listening => "Press a key to add or remove it",
            Page::Keys if self.remark.is_empty() => " ",
            _ => &self.remark,
        }
    }

    /// At most `room` lines, all of one width, each with whether it is the chosen one. Where the rows are
    /// more, the first line and the last say how many are out of sight.
    pub fn lay_out(&mut self, settings: &Settings, reserved: &[Key], room: usize) -> Vec<(String, bool)> {
        let value = |row| match row {
            Row::Bind(action) => key_names(settings, ACTIONS[action].0, reserved).join(" "),
            Row::Dial(FOV) => format!("< {:>3}° >", settings.dials[FOV]),
            Row::Dial(MOUSE_SPEED) => format!("< {:>4.1} >", settings.dials[MOUSE_SPEED]),
            Row::Dial(dial) => format!("< {:>3.0}% >", 100.0 * settings.dials[dial]),
            _ => String::new(),
        };
        let rows: Vec<_> = self.rows().into_iter().map(|(label, row)| (label, value(row))).collect();
        let need = |(label, value): &(String, String)| {
            label.chars().count() + if value.is_empty() { 0 } else { 2 + value.chars().count() }
        };
        let width = rows.iter().map(need).fold([8, 8, 23, 31][self.page as usize], usize::max);
        let count = if rows.len() <= room.max(3) { rows.len() } else { room.max(3) - 2 };
        let first = self.window.start.clamp((self.cursor + 1).saturating_sub(count), self.cursor);
        let first = first.min(rows.len() - count);
        (self.window, self.width) = (first..first + count, width + 2 * EDGE);
        let line = |number: usize| {
            let ((label, value), is_chosen) = (&rows[number], number == self.cursor);
            let mark = if is_chosen { ['»', '?'][usize::from(self.is_listening)] } else { ' ' };
            (format!("{mark} {label}{value:>0$}  ", width - label.chars().count()), is_chosen)
        };
        let hidden = |number: usize, way: &str| {
            let text = if number > 0 { format!("... {number} more {way}") } else { String::new() };
            (count < rows.len()).then(|| (format!("{text:^0$}", self.width), false))
        };
        let (above, below) = (hidden(first, "above"), hidden(rows.len() - self.window.end, "below"));
        above.into_iter().chain(self.window.clone().map(line)).chain(below).collect()
    }

    /// The row on one of the lines that show. A line that tells of hidden rows stands for the nearest.
    fn row_on(&self, line: usize) -> Option<usize> {
        let count = self.rows().len();
        let row = (self.window.start + line).checked_sub(usize::from(self.window.len() < count))?;
        Some(row).filter(|&row| !self.window.is_empty() && row < count && row <= self.window.end)
    }

    /// Chooses the row that the pointer has moved to.
    pub fn point(&mut self, line: usize) {
        if let Some(row) = self.row_on(line).filter(|row| !self.is_listening && self.window.contains(row)) {
            self.cursor = row;
        }
    }

    /// `pointer` is the column and the line that the pointer is over, if it is over any.
    pub fn press(
        &mut self,
        key: Key,
        pointer: Option<[usize; 2]>,
        settings: &mut Settings,
    ) -> Option<Choice> {
        let rows = self.rows();
        self.remark.clear();
        if std::mem::take(&mut self.is_listening) {
            if let Row::Bind(action) = rows[self.cursor].1
                && !matches!(key, Key::Escape | Key::Function(_) | Key::Pad(_))
            {
                self.bind(action, key.bound(), settings);
            }
            return None;
        }
        let key = match key {
            Key::Click | Key::RightClick => self.click(key, pointer?)?,
            Key::Escape => {
                self.cursor = if self.page == Page::Main { 0 } else { rows.len() - 1 };
                Key::Enter
            }
            other => other,
        };
        match (key, rows[self.cursor].1) {
            (Key::Up | Key::WheelUp | Key::Character('w'), _) => {
                self.cursor = (self.cursor + rows.len() - 1) % rows.len()
            }
            (Key::Down | Key::WheelDown | Key::Character('s'), _) => {
                self.cursor = (self.cursor + 1) % rows.len()
            }
            (Key::Left | Key::Character('a'), Row::Dial(dial)) => settings.turn(dial, -1.0),
            (Key::Right | Key::Enter | Key::Character('d'), Row::Dial(dial)) => settings.turn(dial, 1.0),
            (Key::Enter | Key::Character(' ' | 'e'), row) => match row {
                Row::Choose(choice) => return Some(choice),
                Row::Open(page, cursor) => *self = Self { page, cursor, ..Self::default() },
                Row::Bind(_) => self.is_listening = true,
                Row::UsualKeys => settings.keys = Settings::default().keys,
                Row::Dial(_) => {}
            },
            _ => {}
        }
        None
    }

    /// Chooses the row under a click, and gives the key that the click stands for there.
    fn click(&mut self, button: Key, [column, line]: [usize; 2]) -> Option<Key> {
        self.cursor = self.row_on(line)?;
        let from_end = self.width.saturating_sub(column + EDGE);
        match (button, self.rows()[self.cursor].1) {
            _ if !self.window.contains(&self.cursor) => None,
            (Key::RightClick, _) => Some(Key::Left),
            (_, Row::Dial(_)) if from_end <= DIAL_WIDTH / 2 => Some(Key::Right),
            (_, Row::Dial(_)) => (from_end <= DIAL_WIDTH + EDGE).then_some(Key::Left),
            _ => Some(Key::Enter),
        }
    }

    /// Gives an action a key, or takes away one that it has.
    fn bind(&mut self, action: usize, key: Key, settings: &mut Settings) {
        match settings.keys.iter().position(|keys| keys.contains(&key)) {
            Some(owner) if owner == action => settings.keys[action].retain(|own| *own != key),
            _ if settings.keys[action].len() >= MOST_KEYS => {
                self.remark = format!("It has {MOST_KEYS} keys: remove one first");
            }
            owner => {
                let taken = |owner: usize| format!("{key} is taken from {}", label(ACTIONS[owner].1));
                self.remark = owner.map(taken).unwrap_or_default();
                settings.bind(action, key);
            }
        }
    }
}
