//! The menu that Esc opens.

use std::ops::Range;

use super::controls::Key;
use super::label::Label;
use super::play::tally::clock;
use super::play::tick::title;
use super::settings::{ACTIONS, Action, DIALS, FOV, MOST_KEYS, MOUSE_SPEED, Settings};
use super::slot::Slot;
use crate::Texture;

/// The characters of a dial's value with its arrows, and those on either side of a row.
const DIAL_WIDTH: usize = 8;
const EDGE: usize = 2;

/// What the menu asks of the session.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    /// To be [shown](Menu::show_saves) the saves, so as to save or to load.
    List {
        is_saving: bool,
    },
    Save(Slot),
    /// A slot's own save, or one that has been set aside from it.
    Load(Slot, u32),
    Restart,
    /// A new game, at the skill of this place.
    Start(usize),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Choose(Choice),
    Open(Page),
    /// To the page that this one was opened from.
    Back,
    Dial(usize),
    Bind(usize),
    UsualKeys,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Main,
    /// Asks before a choice that loses something.
    Confirm(Choice),
    Saves {
        is_saving: bool,
    },
    Skills,
    Settings,
    Keys,
}

/// A saved game.
pub struct Entry {
    pub slot: Slot,
    /// It is 0 unless the save has been set aside.
    pub copy: u32,
    pub label: Option<Label>,
    pub remark: String,
}

#[derive(Default)]
pub struct Menu {
    page: Page,
    cursor: usize,
    /// The pages that led here, each with its cursor.
    trail: Vec<(Page, usize)>,
    /// The rows that last showed, and their width. There are none until the page has been laid out.
    window: Range<usize>,
    width: usize,
    /// Whether the next key is to be bound to the row's action.
    is_listening: bool,
    /// What the last binding did besides, or why it did nothing.
    remark: String,
    /// The titles of the game's skills, and the place of the one that it is at.
    skills: Vec<String>,
    skill: usize,
    /// Whether nothing has been played yet, so that a new game loses nothing.
    is_fresh: bool,
    saves: Vec<Entry>,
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

impl Entry {
    fn level(&self) -> &str {
        self.label.as_ref().map_or("Saved game", |label| &label.level)
    }
}

impl Menu {
    pub fn new(skills: Vec<String>, skill: usize, is_fresh: bool) -> Self {
        Self { skills, skill, is_fresh, ..Self::default() }
    }

    pub fn show_skills(&mut self) {
        self.open(Page::Skills);
    }

    /// It opens at the first empty slot, or at the newest save.
    pub fn show_saves(&mut self, saves: Vec<Entry>, is_saving: bool) {
        self.saves = saves;
        self.open(Page::Saves { is_saving });
        let made = |number: &usize| self.saves[*number].label.as_ref().and_then(|label| label.made);
        let cursor = match is_saving {
            true => Slot::numbered().position(|slot| self.entry(slot, 0).is_none()),
            false => (0..self.saves.len()).rev().max_by_key(made),
        };
        self.cursor = cursor.unwrap_or(0);
    }

    fn open(&mut self, page: Page) {
        self.trail.push((self.page, self.cursor));
        let cursor = match page {
            Page::Confirm(_) => 1,
            Page::Skills => self.skill.min(self.skills.len()),
            _ => 0,
        };
        self.turn_to((page, cursor));
    }

    fn turn_to(&mut self, place: (Page, usize)) {
        ((self.page, self.cursor), self.window) = (place, 0..0);
    }

    fn entry(&self, slot: Slot, copy: u32) -> Option<&Entry> {
        self.saves.iter().find(|entry| (entry.slot, entry.copy) == (slot, copy))
    }

    /// The save that a row stands for.
    fn entry_of(&self, row: Row) -> Option<&Entry> {
        match row {
            Row::Choose(Choice::Load(slot, copy)) => self.entry(slot, copy),
            Row::Open(Page::Confirm(Choice::Save(slot))) => self.entry(slot, 0),
            _ => None,
        }
    }

    /// On every page but the first, the last row leads back.
    fn rows(&self) -> Vec<(String, Row)> {
        let row = |label: &str, row| (label.to_owned(), row);
        let (back, load) =
            (row("Back", Row::Back), row("Load", Row::Choose(Choice::List { is_saving: false })));
        let asking = |choice, asks| if asks { Row::Open(Page::Confirm(choice)) } else { Row::Choose(choice) };
        match self.page {
            Page::Main => {
                let first = [
                    row("Resume", Row::Choose(Choice::Resume)),
                    row("Save", Row::Choose(Choice::List { is_saving: true })),
                    load,
                    row("Restart", asking(Choice::Restart, true)),
                ];
                let anew = (self.skills.len() > 1).then(|| row("New game", Row::Open(Page::Skills)));
                let last =
                    [row("Settings", Row::Open(Page::Settings)), row("Quit", Row::Choose(Choice::Quit))];
                first.into_iter().chain(anew).chain(last).collect()
            }
            // The refusal comes to lie where Restart lay, so a double click loses nothing.
            Page::Confirm(choice) => {
                let consent = match choice {
                    Choice::Save(_) => "Yes, replace",
                    Choice::Start(_) => "Yes, start anew",
                    _ => "Yes, restart",
                };
                vec![row(consent, Row::Choose(choice)), row("No", Row::Back)]
            }
            Page::Saves { is_saving: true } => {
                let slot = |slot: Slot| {
                    let entry = self.entry(slot, 0);
                    let label = format!("{}  {}", slot.title(), entry.map_or("Empty", Entry::level));
                    (label, asking(Choice::Save(slot), entry.is_some()))
                };
                Slot::numbered().map(slot).chain([back]).collect()
            }
            Page::Saves { is_saving: false } => {
                let entry = |entry @ &Entry { slot, copy, .. }: &Entry| {
                    let title = if copy == 0 { slot.title() } else { "Kept".into() };
                    (format!("{title:5}  {}", entry.level()), Row::Choose(Choice::Load(slot, copy)))
                };
                self.saves.iter().map(entry).chain([back]).collect()
            }
            Page::Skills => {
                let skill =
                    |(place, title): (_, &String)| row(title, asking(Choice::Start(place), !self.is_fresh));
                self.skills
                    .iter()
                    .enumerate()
                    .map(skill)
                    .chain(self.is_fresh.then_some(load))
                    .chain([back])
                    .collect()
            }
            Page::Settings => {
                let dials = DIALS.iter().enumerate().map(|(number, dial)| row(dial.1, Row::Dial(number)));
                dials.chain([row("Keys", Row::Open(Page::Keys)), back]).collect()
            }
            Page::Keys => {
                let actions =
                    ACTIONS.iter().enumerate().map(|(number, action)| (label(action.1), Row::Bind(number)));
                let last =
                    [row("Use the usual keys", Row::UsualKeys), row("Back to the settings", Row::Back)];
                actions.chain(last).collect()
            }
        }
    }

    /// With the least width of the rows.
    fn style(&self) -> (&'static str, usize) {
        match self.page {
            Page::Main => ("PAUSED", 8),
            Page::Confirm(Choice::Save(_)) => ("REPLACE?", 8),
            Page::Confirm(Choice::Start(_)) => ("NEW GAME?", 8),
            Page::Confirm(_) => ("RESTART?", 8),
            Page::Saves { is_saving } => (if is_saving { "SAVE" } else { "LOAD" }, 23),
            Page::Skills => ("NEW GAME", 8),
            Page::Settings => ("SETTINGS", 23),
            Page::Keys => ("KEYS", 31),
        }
    }

    pub fn heading(&self) -> &'static str {
        self.style().0
    }

    /// A line to go under the rows. A page that can have one always does, so that its rows keep their places.
    pub fn footnote(&self) -> String {
        let text = match self.page {
            Page::Keys if self.is_listening => "Press a key to add or remove it",
            Page::Keys => &self.remark,
            Page::Saves { is_saving: false } if self.saves.is_empty() => NO_SAVE,
            Page::Saves { .. } => self.entry_of(self.rows()[self.cursor].1).map_or("", |entry| &entry.remark),
            _ => return String::new(),
        };
        if text.is_empty() { " " } else { text }.into()
    }

    /// On a page of saves, the picture of the chosen one.
    pub fn inset(&self) -> Option<Option<&Texture>> {
        let picture = || self.entry_of(self.rows()[self.cursor].1)?.label.as_ref()?.picture.as_ref();
        (matches!(self.page, Page::Saves { .. }) && !self.saves.is_empty()).then(picture)
    }

    /// At most `room` lines, all of one width, each with whether it is the chosen one. Where the rows are
    /// more, the first line and the last say how many are out of sight.
    pub fn lay_out(&mut self, settings: &Settings, reserved: &[Key], room: usize) -> Vec<(String, bool)> {
        let value = |row| match row {
            Row::Bind(action) => key_names(settings, ACTIONS[action].0, reserved).join(" "),
            Row::Dial(FOV) => format!("< {:>3}° >", settings.dials[FOV]),
            Row::Dial(MOUSE_SPEED) => format!("< {:>4.1} >", settings.dials[MOUSE_SPEED]),
            Row::Dial(dial) => format!("< {:>3.0}% >", 100.0 * settings.dials[dial]),
            _ => self.entry_of(row).and_then(|it| Some(clock(it.label.as_ref()?.ticks))).unwrap_or_default(),
        };
        let rows: Vec<_> = self.rows().into_iter().map(|(label, row)| (label, value(row))).collect();
        let need = |(label, value): &(String, String)| {
            label.chars().count() + if value.is_empty() { 0 } else { 2 + value.chars().count() }
        };
        let width = rows.iter().map(need).fold(self.style().1, usize::max);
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
                Row::Open(page) => self.open(page),
                Row::Back => {
                    let place = self.trail.pop().unwrap_or_default();
                    self.turn_to(place);
                }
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

pub const NO_SAVE: &str = "There is no saved game.";
