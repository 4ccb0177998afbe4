//! How hard a game is played.

use std::sync::Arc;

use super::key::{Form, declare};
use super::rules::{Items, Rules};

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

impl Rules {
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
