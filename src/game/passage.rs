//! A session's way through its game: choosing a skill, and what is shown between levels.

use std::time::Duration;

use super::hud::seen::Seen;
use super::play::level::{Outcome, RULES};
use super::play::run::Run;
use super::play::tally::Tally;
use super::session::Session;
use crate::Result;
use crate::map::rules::Screen;

impl Session {
    /// Has the player choose a skill from the menu, after the game's title. It does nothing in a game with fewer
    /// than two, or once a tick has been played.
    pub fn offer_skills(&mut self) {
        if self.own.skills().len() > 1 && self.is_fresh() {
            self.offer = Some(usize::from(self.run.level.rules.intro.is_some()));
            self.make_offer();
        }
    }

    /// Opens the menu at the skills, if they are to be offered now.
    pub(super) fn make_offer(&mut self) {
        if self.offer.take_if(|after| self.screens.len() <= *after && self.menu.is_none()).is_some() {
            self.open_menu();
            self.menu.iter_mut().for_each(|menu| menu.show_skills());
        }
    }

    /// Whether the run is the one that the session began with, and has had no tick.
    pub(super) fn is_fresh(&self) -> bool {
        self.run.level.ticks == 0 && self.run.beginnings == 1
    }

    /// Starts a new game at the skill of this place. One that has not been played yet keeps its level and its view.
    pub(super) fn start_anew(&mut self, skill: usize) -> Result<()> {
        let (game, is_fresh) = (self.own.at_skill_number(skill), self.is_fresh());
        let (level, start) = if is_fresh { (self.run.number, Some(self.run.start)) } else { (0, None) };
        (self.run, self.seen) = (Run::new(&game, level, start, RULES)?, Seen::default());
        match &mut self.recording {
            Some(recording) if is_fresh && recording.is_empty() => {
                recording.skill = game.skill().map(Into::into)
            }
            _ => {
                self.go_on("");
                // It goes on from no tick of the recording, as a save from before that does.
                self.recording.iter_mut().for_each(|recording| recording.note_load(&[]));
            }
        }
        (self.shown.is_introduced, self.hands.swivel) = (false, [0.0; 2]);
        self.resume();
        self.introduce();
        Ok(())
    }

    pub(super) fn introduce(&mut self) {
        let name = &self.run.game.levels()[self.run.number].name;
        self.screens.extend(self.run.level.rules.intro.clone().map(|intro| (name.clone(), intro)));
        self.screen_time = Duration::ZERO;
    }

    /// For when the level of this number has been left by an exit, with this tally.
    pub(super) fn finish_level(&mut self, number: usize, tally: Tally) {
        let (game, face) = (&self.run.game, &self.run.level.rules.face);
        // A level that leads on as it starts was never seen, and a lone one's tally is the whole game's.
        let (was_played, is_won) = (tally.ticks > 1, self.run.level.outcome == Outcome::Won);
        if face.tally && was_played && game.levels().len() > 1 {
            let name = &game.levels()[number].name;
            let heading = if name.is_empty() { format!("Level {}", number + 1) } else { name.clone() };
            self.screens
                .push_back((heading, Screen { text: tally.table(), picture: face.tally_picture.clone() }));
        }
        self.screens.extend(
            game.campaign.ending.iter().filter(|_| is_won).map(|it| (game.name().into(), it.clone())),
        );
        self.screen_time = Duration::ZERO;
        if was_played && !is_won {
            self.save_by_itself();
        }
    }
}
