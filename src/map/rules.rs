//! What a game's tables say, as plain data. `docs/making-games.md` gives the meaning of every key.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::thing::Thing;
pub use super::trigger::Items;
use super::trigger::Trigger;
use crate::sound::Sound;
use crate::texture::Texture;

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
}

/// What is left out is as the built-in player has it.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub items: Option<Items>,
    pub most: Items,
    pub weapon: Option<String>,
    pub show: Option<Vec<String>>,
    pub icons: BTreeMap<String, Texture>,
    pub sounds: Sounds,
}

/// By the occasion. `None` silences one that would be inherited.
pub type Sounds = BTreeMap<&'static str, Option<Sound>>;

/// Times are in seconds, distances in units and angles in degrees.
#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    pub damage: u32,
    pub interval: f64,
    pub ammo: Option<String>,
    pub range: Option<f64>,
    pub projectile: Option<String>,
    pub pellets: u32,
    pub spread: f64,
    pub blast: f64,
    pub aim: f64,
    pub recharge: Option<f64>,
    pub jitter: f64,
    pub noise: f64,
    pub sprite: Texture,
    pub impact: Option<Texture>,
    pub flash: Option<u32>,
    pub sound: Option<Sound>,
    pub impact_sound: Option<Sound>,
}

#[derive(Clone, Debug)]
pub struct Kind {
    /// What its things start from. The sprite counts only if it `has_sprite`.
    pub thing: Thing,
    pub has_sprite: bool,
    pub gives: Items,
    pub gives_name: bool,
    pub carry: bool,
    pub exit: bool,
    pub message: Option<String>,
    pub health: Option<u32>,
    pub speed: f64,
    pub weapon: Option<String>,
    pub sight: f64,
    pub deaf: bool,
    pub distance: f64,
    pub wind_up: f64,
    pub flinch: f64,
    pub drops: Option<String>,
    pub glow: Option<u32>,
    /// By [`Kind::POSES`].
    pub poses: [Option<Texture>; 4],
    pub sounds: Sounds,
}

/// Words and a picture that wait for a key.
#[derive(Clone, Debug)]
pub struct Screen {
    pub text: String,
    pub picture: Option<Texture>,
}

/// A sound that loops at a place.
#[derive(Clone, Debug)]
pub struct Ambience {
    pub sound: Sound,
    pub x: f64,
    pub y: f64,
    /// Without one, it is heard at any height.
    pub z: Option<f64>,
    pub radius: f64,
    pub volume: f64,
    pub name: String,
}

impl Rules {
    pub fn weapon(&self, name: &str) -> Option<&Arc<Weapon>> {
        self.weapons.iter().find(|weapon| weapon.name == name)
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
        fn merged<K: Ord + Clone, V: Clone>(base: &BTreeMap<K, V>, own: &BTreeMap<K, V>) -> BTreeMap<K, V> {
            base.iter().chain(own).map(|(key, value)| (key.clone(), value.clone())).collect()
        }
        let (own, usual) = (&self.player, &base.player);
        let player = Player {
            items: own.items.clone().or(usual.items.clone()),
            most: merged(&usual.most, &own.most),
            weapon: own.weapon.clone(),
            show: own.show.clone().or(usual.show.clone()),
            icons: merged(&usual.icons, &own.icons),
            sounds: merged(&usual.sounds, &own.sounds),
        };
        let (kinds, weapons) = (merged(&base.kinds, &self.kinds), base.weapons.clone());
        let mut rules = Self { player, kinds, weapons, ..self.clone() };
        self.weapons.iter().for_each(|weapon| rules.define(weapon.clone()));
        rules
    }

    /// A level's, less those that it has from its game.
    #[cfg(feature = "game")]
    pub fn without(&self, game: &Self) -> Self {
        fn is_among<'a, T: 'a>(one: &Arc<T>, all: impl IntoIterator<Item = &'a Arc<T>>) -> bool {
            all.into_iter().any(|other| Arc::ptr_eq(one, other))
        }
        let mut own = Self { player: Player::default(), has_tables: false, ..self.clone() };
        own.weapons.retain(|weapon| !is_among(weapon, &game.weapons));
        own.kinds.retain(|name, kind| !is_among(kind, game.kinds.get(name)));
        own.triggers.retain(|trigger| !is_among(trigger, &game.triggers));
        own
    }
}

impl Kind {
    pub const POSES: [&str; 4] = ["walk", "attack", "pain", "death"];

    /// One with no key given.
    pub fn new(name: &str) -> Self {
        Self {
            thing: Thing { kind: name.into(), ..Thing::new(Texture::from_color(0), 0.0, 0.0) },
            has_sprite: false,
            gives: Items::new(),
            gives_name: false,
            carry: true,
            exit: false,
            message: None,
            health: None,
            speed: 0.0,
            weapon: None,
            sight: 10.0,
            deaf: false,
            distance: 1.5,
            wind_up: 0.43,
            flinch: 0.2,
            drops: None,
            glow: None,
            poses: Default::default(),
            sounds: Sounds::new(),
        }
    }

    /// What touching a thing of this kind and this name gives.
    pub fn items<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a str, u32)> {
        let own = (self.gives_name && (self.gives.is_empty() || !name.is_empty())).then_some((name, 1));
        let listed = self.gives.iter().map(|(item, count)| (item.as_str(), *count));
        own.filter(|_| !self.gives.contains_key(name)).into_iter().chain(listed)
    }
}
