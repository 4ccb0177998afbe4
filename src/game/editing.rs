//! What an editor asks of a game: to show a change soon, to draw its plan, and to move the player about.

use super::hud::chart::Chart;
use super::hud::seen::Seen;
use super::loaded::Game;
use super::play::level::{Level, Outcome, RULES};
use super::play::run::Run;
use super::session::Session;
use crate::sorting::Arrange;
use crate::{Frame, Result, Texture, World};

impl Session {
    /// As [`reload`](Self::reload), but sooner and in silence. Where the level has changed, its lights shine as they
    /// did until [`relight`](Self::relight) has caught up.
    ///
    /// ```
    /// use skycaster::Assets;
    /// use skycaster::game::{Game, Session};
    ///
    /// let files = |x| Assets::memory([("a.toml", format!("map.size = [8, 8]\nlights = [{{ x = {x}, y = 4 }}]").into_bytes())]);
    /// let game = Game::load(&files(2), "a.toml")?;
    /// let mut session = Session::new(&game, 0, None)?;
    /// session.sketch(&game.revise(&files(3), &[0]).0.expect("it has no error"))?;
    /// assert!(session.relight() && !session.relight());
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `reload`.
    pub fn sketch(&mut self, game: &Game) -> Result<()> {
        let run = self.run.carried(game, |game, number| game.sketch(number, &self.run.level.world))?;
        self.adopt(run, game, "");
        Ok(())
    }

    /// Bakes one of the lights that a sketch has left as they were, and says whether there was any.
    pub fn relight(&mut self) -> bool {
        let World { lights, terrain, .. } = &mut self.run.level.world;
        lights.refresh(terrain)
    }

    /// Draws one storey of the level from above, over every pixel of `frame`. `base` is `None` for the ground, `origin`
    /// is the pixel of the map's north-west corner, and `scale` is in pixels a unit, from 0.01 to 1,000.
    pub fn draw_plan(&self, frame: &mut Frame, base: Option<f64>, origin: [i32; 2], scale: f64) {
        let (Level { world, rules, .. }, clip) =
            (&self.run.level, [0, 0, frame.width() as i32, frame.height() as i32]);
        let (origin, scale) =
            (origin.map(|at| at.clamp(-1 << 24, 1 << 24)), crate::math::tame(scale, 1.0, 0.01..=1000.0));
        frame.fill_rect(clip, super::hud::plan::BACKGROUND);
        let map = &self.run.game.levels()[self.run.number];
        let mut chart = Chart {
            frame,
            world,
            rules,
            seen: None,
            rock: map.defaults.wall.as_ref(),
            base,
            clip,
            origin,
            scale,
        };
        chart.terrain();
        map.things.iter().for_each(|thing| chart.thing(thing));
    }

    /// Takes the player to a level, as an editor would, and there to the floor nearest to `feet` if that is given.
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
        if let Some(feet) = feet.filter(|feet| feet.iter().all(|part| part.is_finite())) {
            let floor = nearest_floor(world, feet).unwrap_or(feet);
            player.teleport(world, floor, None);
        }
        self.go_on("");
        self.resume();
        Ok(())
    }

    /// The game that is being played. A saved game brings its own, as that was when it was saved.
    pub fn game(&self) -> &Game {
        &self.run.game
    }
}

/// The nearest place that is neither wall nor void, on the storey at a point's height.
fn nearest_floor(world: &World, [x, y, z]: [f64; 3]) -> Option<[f64; 3]> {
    /// In halves of a unit.
    const FURTHEST: i32 = 128;
    let floor = |[east, south]: [i32; 2]| {
        let [x, y] = [x + f64::from(east) / 2.0, y + f64::from(south) / 2.0];
        let (base, cell) = world.cell_at(x, y, z).filter(|(_, cell)| cell.wall.is_none())?;
        let level = base.unwrap_or(0.0) + cell.floor_height;
        let highest = if cell.floor_slope.is_some() && base.is_none() { world.ground(x, y)? } else { level };
        Some([x, y, world.rest_height(x, y, highest).unwrap_or(level)])
    };
    (0..=FURTHEST).find_map(|ring| {
        let mut around: Vec<_> =
            (-ring..=ring).flat_map(|at| [[at, -ring], [at, ring], [-ring, at], [ring, at]]).collect();
        around.arrange_by_key(|[east, south]| east * east + south * south);
        around.into_iter().find_map(floor)
    })
}

impl Game {
    /// The name and the sprite of each kind of thing that a level may have, the built-in ones included.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn kinds(&self, level: usize) -> Result<Vec<(String, Texture)>> {
        self.level(level)?;
        let rules = self.rules(level);
        let is_fired =
            |name: &String| rules.weapons.iter().any(|weapon| weapon.projectile.as_ref() == Some(name));
        let kinds = rules.kinds.iter().filter(|(name, kind)| kind.has_sprite && !is_fired(name));
        Ok(kinds.map(|(name, kind)| (name.clone(), kind.thing.sprite.clone())).collect())
    }

    /// Whether one is a clone of the other.
    pub fn is_same(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.campaign, &other.campaign)
    }
}
