//! What a game's tables say, as plain data. `docs/making-games.md` gives the meaning of every key.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::CellKey;
use super::face::Face;
use super::form::Form;
use super::key::{Keyed, declare};
use super::moves::Moved;
use super::physique::{FASTEST, GRAVITY, Physique, SLOPE};
use super::skill::Skill;
use super::sort::Sort;
use super::thing::Thing;
use super::trigger::{Action, Trigger};
use super::value::{Amounts, Items, Sounds};
use crate::limits::{COORDINATE, COUNT, DISTANCE, FACTOR, FRACTION, SECONDS, WEAPONS};
use crate::sorting::Inserted;
use crate::sound::Sound;
use crate::texture::{Texture, builtin};

/// Those of one level, with its game's beneath them. The built-in ones are not among them.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Whether any table was given, even an empty one.
    pub has_tables: bool,
    pub player: Player,
    /// In the order of their tables.
    pub weapons: Vec<Arc<Weapon>>,
    pub kinds: BTreeMap<String, Arc<Kind>>,
    pub triggers: Vec<Arc<Trigger>>,
    pub intro: Option<Screen>,
    pub music: Option<Sound>,
    pub sounds: Vec<Ambience>,
    /// From the easiest to the hardest. Like the face, a level of a game has the game's.
    pub skills: Vec<Skill>,
    pub face: Arc<Face>,
    /// For a level of a game, the game file's rules, which are among the above.
    pub game: Option<Arc<Rules>>,
}

declare! {
    /// What is left out is as the built-in player has it.
    #[derive(Clone, Debug)]
    pub struct Player, plain(), stored(Player::plain()) {
        /// What the player holds at the start.
        pub items: Option<Items> = None => Form::Items;
        /// The most that the player can hold of some items.
        pub most: Items = Items::new() => Form::Items;
        /// The weapon in hand at the start.
        pub weapon: Option<String> = None => Form::Reference(Sort::Weapon);
        /// The items on the status bar, besides the ammunition in use and the keys.
        pub show: Option<Vec<String>> = None => Form::Names(16);
        /// The status bar's pictures, by item.
        pub icons: BTreeMap<String, Texture> = BTreeMap::new() => Form::Icons;
        /// How many units wide the player is.
        pub width: f64 = Physique::USUAL.width => Form::Number(0.02..=8.0);
        /// How many units tall the player is.
        pub height: Option<f64> = None => Form::Number(0.02..=64.0);
        /// The height of the eye above the feet.
        pub eye: Option<f64> = None => Form::Number(0.01..=64.0);
        /// The highest step that the player walks up.
        pub step: f64 = Physique::USUAL.step => Form::Number(0.0..=64.0);
        /// The steepest floor that the player walks up, as its rise in each unit.
        pub slope: f64 = Physique::USUAL.slope => Form::Number(SLOPE);
        /// How many units high the player jumps, or 0 for not at all.
        pub jump: f64 = Physique::USUAL.jump => Form::Number(0.0..=64.0);
        /// How many units the player walks each second.
        pub walk: f64 = Physique::USUAL.walk => Form::Number(0.0..=60.0);
        /// How many units the player runs each second, which is never fewer than at a walk.
        pub run: f64 = Physique::USUAL.run => Form::Number(0.0..=60.0);
        /// The seconds that it takes to make up about two thirds of a change of speed.
        pub momentum: Option<f64> = None => Form::Number(0.0..=10.0), optional;
        /// How many units a second the player's fall quickens by each second.
        pub gravity: f64 = GRAVITY => Form::Number(GRAVITY..=100.0);
        /// Whether the noise of a shot goes through any opening, and not only where one can see or walk.
        pub airborne_noise: bool = false => Form::Flag;
        /// The weapons to change to when the one in hand runs out, from the best to the worst.
        pub prefers: Vec<String> = Vec::new() => Form::Names(16);
        /// The items that are left behind at the end of each level.
        pub leaves: Vec<String> = Vec::new() => Form::Names(64);
        /// The items that show the whole level on the map while one is held.
        pub full_map: Vec<String> = Vec::new() => Form::Names(16);
        /// For each of these items, the share of any harm that it is lost in place of.
        pub absorb: Amounts = Amounts::new() => Form::Amounts(FRACTION);
        /// The seconds after it was last given that each of these items goes.
        pub lasts: Amounts = Amounts::new() => Form::Amounts(SECONDS);
        /// What holding each of these items multiplies the damage of the player's weapons by.
        pub damage: Amounts = Amounts::new() => Form::Amounts(FACTOR);
        /// What holding each of these items multiplies walking and running by.
        pub speed: Amounts = Amounts::new() => Form::Amounts(FACTOR);
        /// What holding each of these items multiplies all harm to the player by.
        pub harm: Amounts = Amounts::new() => Form::Amounts(FACTOR);
        /// What holding each of these items multiplies the harm from floors by.
        pub floor_harm: Amounts = Amounts::new() => Form::Amounts(FACTOR);
        /// How well enemies see a player who holds each of these items, from 0 to 1.
        pub visibility: Amounts = Amounts::new() => Form::Amounts(FRACTION);
        /// The items that show the level in full light while one is held.
        pub full_light: Vec<String> = Vec::new() => Form::Names(16);
        /// The sounds of what the player does and suffers.
        pub sounds: Sounds = Sounds::new() => Form::Sounds(&[
            "step", "land", "hurt", "death", "door", "lift", "push_wall", "locked", "teleport", "exit", "secret",
        ]);
    }
}

declare! {
    #[derive(Clone, Debug)]
    pub struct Weapon, plain(name: &str), stored(Weapon::plain("")) {
        /// That of its table, and of the item that the player holds it as.
        pub name: String = name.into();
        /// The health that a hit takes.
        pub damage: u32 = 0 => Form::Count(COUNT), required;
        /// The seconds between shots.
        pub interval: f64 = 0.0 => Form::Number(SECONDS), required;
        /// The item of which the player's shot uses one.
        pub ammo: Option<String> = None => Form::Name, optional;
        /// How many of that one shot uses.
        pub uses: u32 = 1 => Form::Count(1..=*COUNT.end());
        /// The number key that draws it, which several may share.
        pub slot: Option<u32> = None => Form::Count(1..=9), optional;
        /// Each hit's damage is multiplied by the roll of a die with so many sides.
        pub dice: u32 = 1 => Form::Count(1..=100);
        /// What holding each of these items multiplies its damage by, in the player's hands.
        pub boost: Amounts = Amounts::new() => Form::Amounts(FACTOR);
        /// The seconds from starting an attack to its shot, in place of an enemy's own.
        pub wind_up: Option<f64> = None => Form::Number(SECONDS), optional;
        /// How many shots an enemy fires in one attack.
        pub burst: u32 = 1 => Form::Count(1..=100);
        /// The seconds between those.
        pub burst_interval: f64 = 0.2 => Form::Number(SECONDS);
        /// Has an enemy throw itself at its prey, at so many units a second, in place of a shot.
        pub lunge: f64 = 0.0 => Form::Number(0.0..=60.0);
        /// How many degrees a second an enemy's projectile turns towards the player.
        pub homing: f64 = 0.0 => Form::Number(0.0..=3600.0);
        /// A weapon that the player fires along the same line when the projectile ends.
        pub then: Option<String> = None => Form::Reference(Sort::Weapon), optional;
        /// How many units a shot reaches.
        pub range: Option<f64> = None => Form::Number(DISTANCE), optional;
        /// A kind that flies at its `speed`, in place of an instant hit.
        pub projectile: Option<String> = None => Form::Reference(Sort::Projectile), optional;
        /// How many hits or projectiles one shot has.
        pub pellets: u32 = 1 => Form::Count(1..=32);
        /// How many degrees each of them may stray.
        pub spread: f64 = 0.0 => Form::Number(0.0..=180.0);
        /// The radius around a hit in which others are hurt too, less with distance.
        pub blast: f64 = 0.0 => Form::Number(0.0..=32.0);
        /// The damage at the middle of the blast, which one who is hit takes as well.
        pub blast_damage: Option<u32> = None => Form::Count(COUNT), optional;
        /// How many units beside the line of fire a target is still aimed at.
        pub aim: f64 = 0.3 => Form::Number(0.0..=32.0);
        /// Whether that aim turns a shot sideways, and not only up and down.
        pub aims_sideways: bool = true => Form::Flag;
        /// The seconds after which an empty weapon gathers one shot.
        pub recharge: Option<f64> = None => Form::Number(SECONDS), optional;
        /// The most seconds that an enemy adds to `interval`, at random.
        pub jitter: f64 = 0.0 => Form::Number(SECONDS);
        /// How likely an enemy is to choose it when it reaches, from 0 to 1.
        pub chance: f64 = 1.0 => Form::Number(FRACTION);
        /// A kind of which each pellet makes one, beside the shooter or where its projectile ends.
        pub spawns: Option<String> = None => Form::Reference(Sort::Spawned), optional;
        /// The most things that one enemy may have spawned and not yet lost.
        pub brood: u32 = 8 => Form::Count(1..=512);
        /// How far the player's shot wakes sleepers, round corners and through open doors.
        pub noise: f64 = 20.0 => Form::Number(0.0..=64.0);
        /// Its picture in the player's hand, whose first frame is at rest.
        pub sprite: Texture = builtin::named("weapon").expect("it is built in") => Form::Texture;
        /// The seconds over which its other frames play.
        pub firing: f64 = 0.2 => Form::Number(SECONDS);
        /// A picture that plays once over that with each shot.
        pub muzzle: Option<Texture> = None => Form::Texture, optional;
        /// An enemy's picture while it attacks with this, in place of its `attack`.
        pub attack: Option<Texture> = None => Form::Texture, optional;
        /// A sprite that plays where it hits.
        pub impact: Option<Texture> = builtin::named("spark") => Form::Texture, optional;
        /// The colour of the light of a shot.
        pub flash: Option<u32> = None => Form::Color, optional;
        /// The sound of a shot.
        pub sound: Option<Sound> = None => Form::Sound;
        /// The sound of the start of its wind-up.
        pub wind_up_sound: Option<Sound> = None => Form::Sound;
        /// The sound of a hit.
        pub impact_sound: Option<Sound> = None => Form::Sound;
    }
}

declare! {
    #[derive(Clone, Debug)]
    pub struct Kind, plain(name: &str), stored(Kind::plain("")) {
        /// What its things start from.
        pub thing: Thing = Thing { kind: name.into(), ..Thing::new(Texture::from_color(0), 0.0, 0.0) };
        /// Whether the sprite of that counts.
        pub has_sprite: bool = false;
        /// The type of the things in a WAD's levels that are of this kind.
        pub number: Option<u32> = None => Form::Count(1..=65_535), optional;
        /// Whether those hang from the ceiling.
        pub hangs: bool = false => Form::Flag;
        /// Its picture while it walks.
        pub walk: Option<Texture> = None => Form::Texture, optional;
        /// Its picture while it attacks, whose last frame shows as it shoots.
        pub attack: Option<Texture> = None => Form::Texture, optional;
        /// Its picture when it is hit, of which the first frame shows.
        pub pain: Option<Texture> = None => Form::Texture, optional;
        /// Its picture as it dies, which plays once and stays.
        pub death: Option<Texture> = None => Form::Texture, optional;
        /// Its picture as it dies of a hit that would have killed it once more.
        pub gibs: Option<Texture> = None => Form::Texture, optional;
        /// The seconds that it takes to die.
        pub dying: f64 = 0.6 => Form::Number(SECONDS);
        /// Whether the last frame of its death stays.
        pub corpse: bool = true => Form::Flag;
        /// A sprite that plays where an instant shot hits it, in place of the impact and the flash.
        pub blood: Option<Texture> = None => Form::Texture, optional;
        /// The items that touching it gives, after which it is gone.
        pub gives: Items = Items::new() => Form::Items;
        /// The counts past which it gives no more of some items.
        pub up_to: Items = Items::new() => Form::Items;
        /// The player's new `most` of some items, once it is picked up.
        pub raises: Items = Items::new() => Form::Items;
        /// The shares of harm that some of the player's armour absorbs from then on, until that is gone.
        pub absorb: Amounts = Amounts::new() => Form::Amounts(FRACTION);
        /// Whether it is picked up even when it is of no use.
        pub always: bool = false => Form::Flag;
        /// Whether it also gives the item of its own `name`, as a key does.
        pub gives_name: bool = false => Form::Flag;
        /// Whether what it gives goes on to the next level.
        pub carry: bool = true => Form::Flag;
        /// Whether touching it leads to the next level, or after the last one wins.
        pub exit: bool = false => Form::Flag;
        /// Whether the tally counts it, as an item or as a kill.
        pub counted: bool = true => Form::Flag;
        /// What is shown when it is picked up.
        pub message: Option<String> = None => Form::Words, optional;
        /// Makes it a target that takes this much damage to kill.
        pub health: Option<u32> = None => Form::Count(1..=*COUNT.end()), optional;
        /// How many units it moves each second.
        pub speed: f64 = 0.0 => Form::Number(0.0..=1000.0);
        /// The highest step that it walks up or down.
        pub step: f64 = Physique::USUAL.step => Form::Number(0.0..=64.0);
        /// Whether it keeps off the ground, crosses pits and follows the player up and down.
        pub flies: bool = false => Form::Flag;
        /// The weapon that it attacks with, or a list of which it uses the first that reaches.
        pub weapon: Vec<String> = Vec::new() => Form::References(Sort::Weapon, WEAPONS);
        /// A weapon that goes off where it dies.
        pub explodes: Option<String> = None => Form::Reference(Sort::Weapon), optional;
        /// The seconds from its death to its explosion.
        pub fuse: f64 = 0.0 => Form::Number(SECONDS);
        /// A name that it shares with the kinds that it does not fight.
        pub team: Option<String> = None => Form::Name, optional;
        /// Whether it turns on an enemy of another team that hurts it.
        pub infights: bool = true => Form::Flag;
        /// Whether it brings back the dead that it passes, of the kinds that are `revivable`.
        pub revives: bool = false => Form::Flag;
        /// Whether it can be brought back.
        pub revivable: bool = true => Form::Flag;
        /// Whether only direct hits hurt it.
        pub blast_proof: bool = false => Form::Flag;
        /// How far it sees while asleep.
        pub sight: f64 = 10.0 => Form::Number(DISTANCE);
        /// How many degrees wide its view is while asleep.
        pub view: f64 = 360.0 => Form::Number(0.0..=360.0);
        /// Whether noise leaves it asleep.
        pub deaf: bool = false => Form::Flag;
        /// How near it comes, if its weapon reaches so far.
        pub distance: Option<f64> = None => Form::Number(DISTANCE), optional;
        /// How likely it is to step aside after an attack from afar, from 0 to 1.
        pub sidestep: f64 = 0.6 => Form::Number(FRACTION);
        /// The seconds from starting an attack to the shot.
        pub wind_up: f64 = 0.43 => Form::Number(SECONDS);
        /// The seconds for which a hit stops it.
        pub flinch: f64 = 0.2 => Form::Number(SECONDS);
        /// How likely a hit is to stop it, from 0 to 1.
        pub flinch_chance: f64 = 1.0 => Form::Number(FRACTION);
        /// The seconds after a hit in which no other stops it.
        pub steady: f64 = 0.5 => Form::Number(SECONDS);
        /// A kind that is left where it dies.
        pub drops: Option<String> = None => Form::Reference(Sort::Spawned), optional;
        /// The colour of the light that it carries as a projectile.
        pub glow: Option<u32> = None => Form::Color, optional;
        /// The sounds of what happens to it.
        pub sounds: Sounds = Sounds::new() => Form::Sounds(&["wake", "roam", "pain", "death", "gibs", "revive", "pickup"]);
    }
}

declare! {
    /// Words and a picture that wait for a key.
    #[derive(Clone, Debug)]
    pub struct Screen, plain(), stored(Screen::plain()) {
        /// The words that it shows.
        pub text: String = String::new() => Form::Words;
        /// The picture that it shows.
        pub picture: Option<Texture> = None => Form::Texture;
    }
}

declare! {
    /// A sound that loops at a place.
    #[derive(Clone, Debug)]
    pub struct Ambience, plain(sound: Sound), stored(Ambience::plain(Sound::built_in("hum").expect("it is built in"))) {
        /// The sound that loops.
        pub sound: Sound = sound => Form::Sound, required;
        /// Its position, in units east.
        pub x: f64 = 0.0 => Form::Number(COORDINATE), required;
        /// Its position, in units south.
        pub y: f64 = 0.0 => Form::Number(COORDINATE), required;
        /// Its height, without which it is heard at any.
        pub z: Option<f64> = None => Form::Number(COORDINATE), optional;
        /// The distance at which it has faded to nothing.
        pub radius: f64 = 8.0 => Form::Number(0.1..=10_000.0);
        /// How loud it is close by, up to 4, where 1 is as it was recorded.
        pub volume: f64 = 1.0 => Form::Number(0.0..=4.0);
        /// What triggers call it.
        pub name: String = String::new() => Form::Name;
    }
}

/// The entries of two tables, with those of `own` in the place of any in `base`.
pub fn merged<K: Ord + Clone, V: Clone>(base: &BTreeMap<K, V>, own: &BTreeMap<K, V>) -> BTreeMap<K, V> {
    base.iter().chain(own).map(|(key, value)| (key.clone(), value.clone())).inserted()
}

impl Default for Player {
    fn default() -> Self {
        Self::plain()
    }
}

impl Player {
    /// The items that do something while they are held, or go by themselves.
    pub fn powers(&self) -> impl Iterator<Item = &String> {
        let Self { absorb, lasts, damage, speed, harm, floor_harm, visibility, full_light, full_map, .. } =
            self;
        let tables = [absorb, lasts, damage, speed, harm, floor_harm, visibility];
        tables.into_iter().flat_map(Amounts::keys).chain(full_light).chain(full_map)
    }

    /// This, with what it leaves out taken from `base`.
    fn over(&self, base: &Self) -> Self {
        let (mut player, plain) = (self.clone(), Self::plain());
        for key in Self::KEYS.iter().filter(|key| self.get(key.name) == plain.get(key.name)) {
            player.set(key.name, base.get(key.name));
        }
        Self {
            most: merged(&base.most, &self.most),
            icons: merged(&base.icons, &self.icons),
            sounds: merged(&base.sounds, &self.sounds),
            ..player
        }
    }

    /// As [`physique`](Self::physique), at the pace of one who holds every power of speed.
    pub fn physique_at_best(&self) -> Physique {
        let (physique, haste) = (self.physique(), self.speed.values().map(|it| it.max(1.0)).product::<f64>());
        Physique { run: (physique.run * haste.min(1e6)).min(FASTEST), ..physique }
    }

    /// If only one of the height and the eye is given, the other gives way so that the eye is in the body.
    pub fn physique(&self) -> Physique {
        const BROW: f64 = 0.05;
        let (usual, &Self { width, step, slope, jump, walk, run, .. }) = (Physique::USUAL, self);
        let height = self.height.unwrap_or(usual.height.max(self.eye.unwrap_or(0.0) + BROW));
        let eye = if height > usual.eye { usual.eye } else { height * usual.eye / usual.height };
        Physique { width, height, eye: self.eye.unwrap_or(eye), step, slope, jump, walk, run: run.max(walk) }
    }
}

impl Rules {
    pub fn weapon(&self, name: &str) -> Option<&Arc<Weapon>> {
        self.weapons.iter().find(|weapon| weapon.name == name)
    }

    /// Each name whose places a `set` renames, with the name that it gives them.
    pub fn renamings(&self) -> impl Iterator<Item = (&str, &str)> {
        let actions = self.triggers.iter().flat_map(|trigger| &trigger.actions);
        let sets =
            actions.filter_map(|it| if let Action::Set(old, keys) = it { Some((old, keys)) } else { None });
        sets.flat_map(|(old, keys)| {
            keys.iter()
                .filter_map(|key| if let CellKey::Name(new) = key { Some((&**old, &**new)) } else { None })
        })
    }

    /// Whether a thing that is spawned could have a name.
    pub fn may_spawn(&self, name: &str) -> bool {
        self.kinds.values().any(|kind| kind.thing.name == name)
    }

    /// The kinds that one of a kind can leave behind: what it drops, and what its weapons spawn.
    pub fn offspring<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = &'a String> {
        let weapons = kind.weapon.iter().chain(&kind.explodes).filter_map(|name| self.weapon(name));
        kind.drops.iter().chain(weapons.filter_map(|weapon| weapon.spawns.as_ref()))
    }

    /// Adds a weapon, in the place of any of its name.
    pub fn define(&mut self, weapon: Arc<Weapon>) {
        match self.weapons.iter_mut().find(|old| old.name == weapon.name) {
            Some(old) => *old = weapon,
            None => self.weapons.push(weapon),
        }
    }

    /// These, with what they leave out taken from `base`.
    pub fn over(&self, base: &Self) -> Self {
        let player = self.player.over(&base.player);
        let (kinds, weapons) = (merged(&base.kinds, &self.kinds), base.weapons.clone());
        let mut rules = Self { player, kinds, weapons, ..self.clone() };
        self.weapons.iter().for_each(|weapon| rules.define(weapon.clone()));
        rules
    }

    /// A level's, less those that it has from its game.
    pub fn own(&self) -> Self {
        fn is_among<'a, T: 'a>(one: &Arc<T>, all: impl IntoIterator<Item = &'a Arc<T>>) -> bool {
            all.into_iter().any(|other| Arc::ptr_eq(one, other))
        }
        let Some(game) = &self.game else { return self.clone() };
        let mut own = Self { player: Player::default(), has_tables: false, game: None, ..self.clone() };
        (own.skills, own.face) = Default::default();
        own.weapons.retain(|weapon| !is_among(weapon, &game.weapons));
        own.kinds.retain(|name, kind| !is_among(kind, game.kinds.get(name)));
        own.triggers.retain(|trigger| !is_among(trigger, &game.triggers));
        own
    }

    /// What a `set` renames stays where it has moved to, so its new name counts too.
    pub(crate) fn moved(&self) -> Moved {
        let (mut moved, mut renamings) = (Moved::new(), BTreeMap::<&str, Vec<&str>>::new());
        let mut pending = Vec::new();
        for action in self.triggers.iter().flat_map(|trigger| &trigger.actions) {
            pending.extend(action.aims().map(|(name, aims)| (name, aims.map(|aim| aim.is_some()))));
            if let Action::Set(old, keys) = action {
                renamings.entry(old).or_default().extend(CellKey::new_name(keys));
            }
        }
        while let Some((name, planes)) = pending.pop() {
            let known = moved.entry(name.into()).or_default();
            let all = [0, 1, 2].map(|plane| known[plane] | planes[plane]);
            if std::mem::replace(known, all) != all {
                pending.extend(renamings.get(name).into_iter().flatten().map(|&new| (new, all)));
            }
        }
        moved
    }

    /// Whether what has these marks is in the game at any of the skills.
    pub fn admits(&self, marks: &[String]) -> bool {
        marks.is_empty() || self.skills.iter().any(|skill| marks.contains(&skill.name))
    }

    /// These as they are played at one of their skills, counted from 0, which is then their only one.
    pub fn at_skill(mut self, number: usize) -> Self {
        let Some(skill) = self.skills.get(number).cloned() else { return self };
        for (item, &times) in &skill.plenty {
            for kind in self.kinds.values_mut().filter(|kind| kind.gives.contains_key(item)) {
                let gives = Arc::make_mut(kind).gives.entry(item.clone());
                gives.and_modify(|count| *count = count.saturating_mul(times));
            }
        }
        self.skills = vec![skill];
        let triggers = self.triggers.iter().filter(|trigger| self.admits(&trigger.skills)).cloned().collect();
        Self { triggers, ..self }
    }

    /// The seconds that an enemy waits in place of so many, in rules that are [at a skill](Self::at_skill).
    #[cfg(feature = "game")]
    pub fn hastened(&self, seconds: f64) -> f64 {
        seconds / self.skills.first().map_or(1.0, |skill| skill.haste)
    }

    /// What a weapon's damage comes to for the player, in rules that are [at a skill](Self::at_skill). Unless
    /// the skill takes all harm away, a hit still takes something.
    #[cfg(feature = "game")]
    pub fn harm(&self, damage: u32) -> u32 {
        let harm = f64::from(damage) * self.skills.first().map_or(1.0, |skill| skill.harm);
        (harm.round() as u32).max(u32::from(harm > 0.0))
    }
}

impl Kind {
    /// One with no key given.
    pub fn new(name: &str) -> Self {
        Self::plain(name)
    }

    /// What a table starts from if it is `like` no other: a `key` stays a key, and an `exit` an exit.
    pub fn usual(name: &str, has_gives: bool) -> Self {
        let is_key = name == "key";
        Self { gives_name: is_key && !has_gives, carry: !is_key, exit: name == "exit", ..Self::plain(name) }
    }

    #[cfg(feature = "game")]
    pub fn poses(&self) -> [&Option<Texture>; 5] {
        [&self.walk, &self.attack, &self.pain, &self.death, &self.gibs]
    }

    /// Whether it can be killed, and moves or attacks.
    pub fn is_enemy(&self) -> bool {
        self.health.is_some() && (self.speed > 0.0 || !self.weapon.is_empty())
    }

    /// What touching a thing of this kind and this name gives.
    pub fn items<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a str, u32)> {
        let own = (self.gives_name && (self.gives.is_empty() || !name.is_empty())).then_some((name, 1));
        let listed = self.gives.iter().map(|(item, count)| (item.as_str(), *count));
        own.filter(|_| !self.gives.contains_key(name)).into_iter().chain(listed)
    }
}
