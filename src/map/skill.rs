//! How hard a game is played.

use super::form::Form;
use super::key::declare;
use super::value::Items;

declare! {
    #[derive(Clone, Debug)]
    pub struct Skill, plain(name: &str), stored(Skill::plain("")) {
        /// That of its table, which things and triggers are marked with.
        pub name: String = name.into();
        /// What the menu calls it.
        pub title: Option<String> = None => Form::Name, optional;
        /// Whether it is the one that is played unless another is chosen, in place of the middle one.
        pub default: bool = false => Form::Flag;
        /// What the harm that weapons do to the player is multiplied by.
        pub harm: f64 = 1.0 => Form::Number(0.0..=100.0);
        /// How many times as often enemies attack.
        pub haste: f64 = 1.0 => Form::Number(0.01..=100.0);
        /// How many times as much of some items each pickup gives.
        pub plenty: Items = Items::new() => Form::Items;
    }
}
