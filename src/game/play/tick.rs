//! One tick of a level, in its order.

use super::arms;
use super::input::{Button, Input};
use super::inventory::HEALTH;
use super::level::{Level, Outcome};
use super::vector::{self, Point};
use crate::error::printable;
use crate::{Event, MoverKind, ThingId, UseOutcome};

/// How near the player's centre a thing must be to be touched, in units.
pub const REACH: f64 = 0.6;
/// A floor hurts once in so many ticks.
const BURN_TICKS: u32 = 24;
/// In units a second: a landing that is heard.
const HARD_LANDING: f64 = 3.0;

impl Level {
    pub fn tick(&mut self, input: Input) {
        let playing = self.outcome == Outcome::Playing;
        self.ticks += 1;
        self.effects.age(&mut self.world);
        self.arms.cool(&self.rules, &mut self.inventory);
        let haste = self.inventory.factor(&self.rules.player.speed);
        let heeded = if playing { input } else { input.looking_only() };
        self.player.steer(&mut self.world, heeded, &self.rules.player, haste);
        if playing {
            self.inventory.grow_older();
            self.played = self.ticks;
            self.act(input);
        }
        self.run_actors();
        let (from, crossers) = (self.player.feet(&self.world), self.crossers());
        self.move_world();
        self.dodge_movers();
        if self.player.follow(&self.world, self.outcome == Outcome::Dead) {
            self.cue_own("step", None);
        }
        self.hear_events();
        self.run_projectiles();
        self.set_off_explosions();
        if playing && self.is_game {
            self.fire_crossings(from, &crossers);
            self.let_creatures_use();
            self.fire_bumps();
            self.meet_the_level(from);
        }
    }

    fn act(&mut self, input: Input) {
        let is_switch = self.use_triggers(input.has(Button::Use));
        if input.has(Button::Use) {
            match self.world.use_ahead(&self.pose(), &self.inventory.openers()) {
                UseOutcome::Locked(lock) if !is_switch => {
                    let is_found = self
                        .pickups
                        .iter()
                        .filter_map(|&id| self.world.thing(id))
                        .any(|it| it.name == lock && it.kind == "key");
                    let hint = format!(" Find {}.", key_title(&lock));
                    let news = format!("Locked.{}", if is_found { &hint } else { "" });
                    if self
                        .notices
                        .last()
                        .is_none_or(|(last, until)| *last != news || *until < self.ticks + 100)
                    {
                        self.cue_own("locked", None);
                    }
                    self.announce(news);
                }
                UseOutcome::PushWall => self.find_push_wall(),
                _ => {}
            }
        }
        if !input.slot().is_some_and(|choice| self.answer(choice)) {
            self.change_weapon(input);
        }
        if self.is_game {
            self.work_weapon(input.has(Button::Fire));
        }
    }

    fn work_weapon(&mut self, is_pulled: bool) {
        if let Some(weapon) = is_pulled.then(|| self.arms.fire(&self.rules, &mut self.inventory)).flatten() {
            self.cue(weapon.wind_up_sound.as_ref(), None);
        }
        if let Some(weapon) = self.arms.release(&self.rules) {
            self.shoot(&weapon);
        }
    }

    fn change_weapon(&mut self, input: Input) {
        let step = input.axis(Button::NextWeapon, Button::PreviousWeapon) as isize;
        if step == 0 && input.slot().is_none() {
            return;
        }
        let held: Vec<_> = arms::held(&self.rules, &self.inventory).collect();
        let now = self.weapon().and_then(|own| held.iter().position(|weapon| weapon.name == own.name));
        let place = match input.slot() {
            // Of those that share a key the last comes first, and then they take turns.
            Some(slot) => {
                let sharing =
                    || (0..held.len()).rev().filter(|&place| arms::key(held[place], place) == slot + 1);
                sharing().skip_while(|&place| Some(place) != now).nth(1).or(sharing().next())
            }
            None => now.map(|now| (now as isize + step).rem_euclid(held.len() as isize) as usize),
        };
        place.into_iter().for_each(|place| self.arms.choose(held[place]));
    }

    fn hear_events(&mut self) {
        self.paths.follow(&self.world);
        for event in self.world.events().to_vec() {
            match event {
                Event::Landed { body, speed } if body == self.player.body && speed > HARD_LANDING => {
                    self.cue_own("land", None)
                }
                Event::Moved { mover, from: 0.0 | 1.0, .. } => {
                    let Some(mover) = self.world.mover(mover) else { continue };
                    let occasion = match mover.kind {
                        MoverKind::Door => "door",
                        MoverKind::Lift => "lift",
                        MoverKind::PushWall => "push_wall",
                    };
                    self.cue_own(occasion, Some(mover.position));
                }
                _ => {}
            }
        }
    }

    /// Floors that hurt, pickups, exits and triggers. The tick has brought the player `from` somewhere.
    fn meet_the_level(&mut self, from: Point) {
        if self.ticks.is_multiple_of(BURN_TICKS) {
            let feet = self.world.underfoot(self.player.in_world(&self.world));
            let rate = f64::from(vector::damage_at(&self.world, feet));
            let rate =
                u64::from((rate * self.inventory.factor(&self.rules.player.floor_harm)).round() as u32);
            let dealt_by = |tick: u32| rate * u64::from(tick) / 60;
            self.hurt((dealt_by(self.ticks) - dealt_by(self.ticks - BURN_TICKS)) as u32);
        }
        if self.has_died() {
            return;
        }
        let entered = self.note_entries(Some(from));
        let mut pickups = std::mem::take(&mut self.pickups);
        pickups.retain(|&id| self.world.thing(id).is_some() && !self.take(id));
        self.pickups = pickups;
        self.fire_entries(&entered);
        self.run_actions();
        self.settle_dues(self.ticks);
        self.has_died();
    }

    fn has_died(&mut self) -> bool {
        if self.inventory.is_mortal && self.inventory.count(HEALTH) == 0 {
            (self.outcome, self.exit) = (Outcome::Dead, None);
            self.cue_own("death", None);
        }
        self.outcome == Outcome::Dead
    }

    /// Takes a thing if it is in reach and of use, and says whether it is gone.
    fn take(&mut self, id: ThingId) -> bool {
        // Drawing moves a walker by less than this.
        let ([x, y, _], near) = (self.player.feet(&self.world), 2.0 + REACH + self.world.physique().girth());
        let is_near = self
            .world
            .thing(id)
            .is_some_and(|thing| (thing.x - x).abs().max((thing.y - y).abs()) < near + thing.radius);
        let reached = is_near
            .then(|| self.placed(id))
            .flatten()
            .filter(|thing| self.player.touches(&self.world, thing, REACH));
        let Some(thing) = reached.map(|thing| thing.into_owned()) else { return false };
        let Some(kind) = self.rules.kinds.get(&thing.kind).cloned() else { return false };
        let player = &self.rules.player;
        let wanted = |item: &str| {
            kind.up_to.get(item).map_or(u32::MAX, |most| most.saturating_sub(self.inventory.count(item)))
        };
        let is_of_use = |(item, _): (&str, u32)| {
            self.inventory.room(item, !kind.carry, &player.most).min(wanted(item)) > 0
                || player.lasts.contains_key(item)
        };
        if !kind.exit && !kind.always && !kind.items(&thing.name).any(is_of_use) {
            return false;
        }
        let gifts: Vec<_> =
            kind.items(&thing.name).map(|(item, count)| (item, count.min(wanted(item)))).collect();
        self.inventory.raised.extend(kind.raises.clone());
        self.inventory.shares.extend(kind.absorb.clone());
        self.give(gifts.into_iter(), Some(&thing.sprite).filter(|_| !kind.carry));
        if kind.exit {
            self.exit = Some(None);
        } else {
            let names =
                || kind.items(&thing.name).map(|(item, _)| title(item)).collect::<Vec<_>>().join(", ");
            let news = if kind.gives_name && kind.gives.is_empty() {
                format!("You have {}.", key_title(&thing.name))
            } else {
                names()
            };
            self.announce(kind.message.clone().unwrap_or(news));
            self.player.gleam = 1.0;
            self.cue(
                kind.sounds
                    .get("pickup")
                    .cloned()
                    .unwrap_or(crate::sound::Sound::built_in("pickup"))
                    .as_ref(),
                None,
            );
        }
        self.finds.take(id);
        // Even an exit goes, or its sprite would fill the last view.
        self.remove_thing(id);
        true
    }
}

fn key_title(name: &str) -> String {
    if name.is_empty() { "a key".into() } else { format!("the {} key", printable(name, 24)) }
}

/// An item's name as it starts a line.
pub fn title(item: &str) -> String {
    let mut letters = item.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
