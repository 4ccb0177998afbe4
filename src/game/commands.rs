//! What a session does at a key or a menu's choice.

use std::time::Duration;

use super::controls::{Controls, Key};
use super::label::skill_title;
use super::menu::{Choice, Menu};
use super::play::input::{Button, Input};
use super::session::{Request, SCREEN_DELAY, Session};
use super::settings::Action;
use super::slot::Slot;
use crate::map::trigger;
use crate::{Result, Sky, SkyOptions};

/// Besides the default.
const BUILT_IN_SKIES: [&str; 2] = ["night", "ember"];

impl Session {
    /// Acts on the pointer and the presses since the last update.
    pub(super) fn obey(&mut self, controls: &mut Controls) -> Result<()> {
        self.shown.device = controls.device;
        self.shown.reserved.clone_from(&controls.reserved);
        self.shown.count_weapons(&self.run.level);
        if let Some(place) = controls.pointer.take() {
            self.shown.pointer = Some(place);
            if let (Some(menu), Some([_, line])) = (&mut self.menu, self.shown.menu_grid.cell_at(place)) {
                menu.point(line);
            }
        }
        std::mem::take(&mut controls.presses)
            .into_iter()
            .try_for_each(|(key, is_fresh)| self.press(key, is_fresh))
    }

    pub(super) fn open_menu(&mut self) {
        let skills = self.own.skills().iter().map(skill_title).collect();
        let menu = Menu::new(skills, self.own.keeping_skill(self.run.game.skill()).skill, self.is_fresh());
        (self.menu, self.shown.pointer) = (Some(menu), None);
    }

    fn press(&mut self, key: Key, is_fresh: bool) -> Result<()> {
        if self.is_paused() && !matches!(key, Key::Up | Key::Down | Key::Left | Key::Right) {
            self.hands.spent.insert(key);
        }
        match (key, &mut self.menu) {
            (Key::Function(5), _) => _ = self.save(Slot::Quick),
            (Key::Function(9), _) => _ = self.load(Slot::Quick, 0),
            (Key::Function(10), _) => self.requests.push(Request::Quit),
            (Key::Function(11), _) => self.requests.push(Request::FullScreen),
            (Key::Function(12), _) => self.requests.push(Request::Screenshot),
            (_, Some(menu)) => {
                let before = self.settings.clone();
                let pointer = self.shown.pointer.and_then(|place| self.shown.menu_grid.cell_at(place));
                let choice = menu.press(key, pointer, &mut self.settings);
                self.keep_settings(&before);
                choice.map_or(Ok(()), |choice| self.choose(choice))?;
            }
            _ if !is_fresh => {}
            (Key::Escape, None) => self.open_menu(),
            _ if !self.screens.is_empty() => {
                if matches!(key, Key::Enter | Key::Click | Key::Character(' ' | 'e'))
                    && self.screen_time >= SCREEN_DELAY
                {
                    (_, self.screen_time) = (self.screens.pop_front(), Duration::ZERO);
                }
            }
            (Key::Function(1), _) => (self.shown.help, self.shown.is_introduced) = (!self.shown.help, true),
            (Key::Function(2), _) => self.next_sky()?,
            _ if self.settings.action(key) == Some(Action::Minimap) => self.shown.minimap ^= true,
            _ => drop((self.hands.spent.remove(&key), self.hands.tapped.insert(key))),
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        let is_done = match choice {
            Choice::Resume => true,
            Choice::Quit => {
                self.requests.push(Request::Quit);
                false
            }
            Choice::Restart => {
                self.screens.clear();
                self.tick(Input::default().with(Button::Restart)).map(|()| true)?
            }
            Choice::List { is_saving } => {
                let saves = self.list_saves(is_saving);
                if let Some(menu) = &mut self.menu {
                    menu.show_saves(saves, is_saving);
                }
                false
            }
            Choice::Save(slot) => self.save(slot),
            Choice::Load(slot, copy) => self.load(slot, copy),
            Choice::Start(skill) => self.start_anew(skill).map(|()| true)?,
        };
        self.menu.take_if(|_| is_done);
        Ok(())
    }

    /// Only a level whose author has left the sky alone can try others.
    fn next_sky(&mut self) -> Result<()> {
        let mut actions = self.run.level.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        if !self.run.game.levels()[self.run.number].sky.is_default
            || actions.any(|action| matches!(action, trigger::Action::Sky(_)))
        {
            self.tell("This level has a sky of its own.");
            return Ok(());
        }
        let next = self.restore_sky().map_or(0, |number| number + 1);
        if let Some(name) = BUILT_IN_SKIES.get(next) {
            self.shown.other_sky = Some((next, self.run.level.world.sky().clone()));
            self.run.level.world.set_sky(Sky::load(name, &SkyOptions::default())?);
        }
        self.tell(&format!("Sky: {}", BUILT_IN_SKIES.get(next).unwrap_or(&"day")));
        Ok(())
    }
}
