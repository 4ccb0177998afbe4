//! Moving the player about a game, as an editor does.

use super::hud::seen::Seen;
use super::loaded::Game;
use super::play::level::{Level, Outcome, RULES};
use super::play::run::Run;
use super::session::Session;
use crate::Result;

impl Session {
    /// Takes the player to a level, as an editor would, and there to the floor at `feet` if that is given.
    /// A level that was left in this way goes on from where it was left. One that has ended starts again,
    /// with what was carried into it.
    ///
    /// # Errors
    /// If there is no such level, or it cannot be built.
    pub fn visit(&mut self, level: usize, feet: Option<[f64; 3]>) -> Result<()> {
        self.restore_sky();
        if level != self.run.number {
            let game = &self.run.game;
            game.level(level)?;
            let is_of_level = |(run, _): &(Run, Seen)| {
                run.game.campaign.entries.get(run.number) == game.campaign.entries.get(level)
            };
            let (run, seen) = match self.left.extract_if(.., |left| is_of_level(left)).last() {
                Some((run, seen)) if run.game.is_same(game) => (run, seen),
                Some((run, seen)) => (run.carried_into(game)?, seen),
                None => (Run::new(game, level, None, RULES)?, Seen::default()),
            };
            self.left.push((std::mem::replace(&mut self.run, run), std::mem::replace(&mut self.seen, seen)));
        }
        if self.run.level.outcome != Outcome::Playing {
            (self.run, self.seen) = (self.run.carried_into(&self.run.game)?, Seen::default());
        }
        let Level { player, world, .. } = &mut self.run.level;
        feet.filter(|feet| feet.iter().all(|part| part.is_finite())).into_iter().for_each(|[x, y, z]| {
            let floor = world.rest_height(x, y, z).unwrap_or(z);
            player.teleport(world, [x, y, floor], None);
        });
        self.go_on("");
        self.resume();
        Ok(())
    }

    /// The game that is being played. A saved game brings its own, as that was when it was saved.
    pub fn game(&self) -> &Game {
        &self.run.game
    }
}

impl Game {
    /// Whether one is a clone of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.campaign, &other.campaign)
    }
}
