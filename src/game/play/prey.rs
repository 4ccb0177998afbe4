//! Whom an enemy is after: the player, or a creature that it has turned on.

use super::level::{Level, Outcome};
use super::vector::{self, Point};
use crate::{Body, Target};

#[derive(Clone, Copy)]
pub struct Prey {
    pub target: Target,
    pub is_player: bool,
    pub feet: Point,
    pub chest: Point,
    /// From 0 for unseen to 1 for plain to see.
    pub visibility: f64,
}

impl Prey {
    fn creature(target: Target, body: &Body) -> Self {
        Self {
            target,
            is_player: false,
            feet: vector::feet(body),
            chest: vector::chest(body),
            visibility: 1.0,
        }
    }
}

impl Level {
    /// Nothing hunts a player whose game is over.
    pub(super) fn player_as_prey(&self) -> Option<Prey> {
        let body = self.world.body(self.player.body).filter(|_| self.outcome == Outcome::Playing)?;
        let visibility = self.inventory.factor(&self.rules.player.visibility);
        Some(Prey { is_player: true, visibility, ..Prey::creature(Target::Body(self.player.body), body) })
    }

    /// The creature that an actor has turned on. It forgets one that has died or gone.
    pub(super) fn foe_as_prey(&mut self, number: usize) -> Option<Prey> {
        let foe = self.actors[number].foe?;
        let body = match foe {
            Target::Body(id) => self.world.body(id).copied(),
            _ => self.actors.iter().find(|it| it.target() == Some(foe)).and_then(|it| it.shape(&self.world)),
        };
        self.actors[number].foe = body.map(|_| foe);
        body.map(|body| Prey::creature(foe, &body))
    }
}
