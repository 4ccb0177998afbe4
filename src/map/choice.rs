//! The level or the skill that a user means by a number or a name.

use std::path::Path;

use super::skill::Skill;
use crate::error::{Error, Result, quote};

pub const WAD_SKILLS: usize = 5;

/// The place from 0 of the level that the user gives by its place from 1, or by the name in its entry.
pub fn place_of_level(entries: &[String], given: &str) -> Result<usize> {
    let is_named = |entry: &String| {
        let parts = [
            Some(entry.as_ref()),
            Path::new(entry).file_name(),
            Path::new(entry).file_stem(),
            Path::new(entry).parent().filter(|it| it.extension().is_some()).map(Path::as_os_str),
        ];
        parts.into_iter().flatten().any(|part| part.eq_ignore_ascii_case(given))
    };
    let count = entries.len().max(1);
    match (given.parse::<usize>(), entries) {
        (Ok(number), _) if (1..=count).contains(&number) => Ok(number - 1),
        (Ok(number), _) => Err(Error::new(format!("there is no level {number}, since the game has {count}"))),
        _ => entries.iter().position(is_named).ok_or_else(|| {
            let known = match entries {
                [] => "a map is level 1".into(),
                [only] => format!("the only one is {}", quote(only)),
                [first, .., last] => format!("they go from {} to {}", quote(first), quote(last)),
            };
            Error::new(format!("there is no level {}; {known}", quote(given)))
        }),
    }
}

/// The place from 0 of the skill that the user gives by its place from 1 or its name, or else of the default one.
/// A game with no skills is taken to have a WAD's five.
pub fn place_of_skill(skills: &[Skill], given: Option<&str>) -> Result<usize> {
    let count = if skills.is_empty() { WAD_SKILLS } else { skills.len() };
    let Some(given) = given else {
        return Ok(skills.iter().position(|it| it.default).unwrap_or((count - 1) / 2));
    };
    let numbered = given.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
    let named = || skills.iter().position(|skill| skill.name.eq_ignore_ascii_case(given));
    numbered.map(|number| number - 1).or_else(named).ok_or_else(|| {
        let names: Vec<_> =
            (1..).zip(skills).map(|(number, it)| format!("{number} {}", quote(&it.name))).collect();
        let known = match skills {
            [] => format!("the game has none of its own, and a WAD's are from 1 to {WAD_SKILLS}"),
            _ => format!("the game has {}", names.join(", ")),
        };
        Error::new(format!("there is no skill {}; {known}", quote(given)))
    })
}
