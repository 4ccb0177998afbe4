//! What is untidy in a level, how it is mended, and the one warning for each kind of that.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::records::Level;
use crate::error::{Error, Problem, Result};
use crate::files::wad::Name;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    LooseLine,
    Unclosed,
    SelfReferring,
    InsideOut,
    BareFace,
    MissingTexture,
    MissingSprite,
    UnknownThing,
    StrayThing,
    NoStart,
    Doll,
    UnknownSpecial,
    UnknownThingSpecial,
    UnknownSector,
    CrossedSlope,
}

impl Repair {
    /// What is counted, and what is done about it.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::LooseLine => ["lines with no length or no side", "they are left out"],
            Self::Unclosed => ["sectors that do not close", "their gaps are closed with straight lines"],
            Self::SelfReferring => ["sectors that refer to themselves", "each is the area inside its lines"],
            Self::InsideOut => {
                ["sectors whose floor is above the ceiling", "the floor is lowered to the ceiling"]
            }
            Self::BareFace => {
                ["steps and walls with no texture", "a step shows its floor or ceiling, and a wall rock"]
            }
            Self::MissingTexture => ["textures that are in no WAD or are damaged", "built-in ones stand in"],
            Self::MissingSprite => ["sprites that are in no WAD or are damaged", "built-in ones stand in"],
            Self::UnknownThing => {
                ["things of no known kind", "they are left out; a game's kind can claim a `number`"]
            }
            Self::StrayThing => ["things outside every sector", "they are left out"],
            Self::NoStart => ["levels with no start for player 1", "the player starts at another place"],
            Self::Doll => {
                ["more starts for player 1 (voodoo dolls)", "they are left out, and set nothing off"]
            }
            Self::UnknownThingSpecial => ["things with a special that is not played", "it does nothing"],
            Self::UnknownSpecial => ["lines with a special that is not known", "they do nothing"],
            Self::UnknownSector => ["sectors of a type that is not known", "they are plain ones"],
            Self::CrossedSlope => ["slopes that take a floor above its ceiling", "the sector is left level"],
        }
    }
}

#[derive(Default)]
pub struct Repairs {
    /// The level that is being read.
    pub level: Name,
    /// Each kind with its count and its first place.
    found: Vec<(Repair, usize, String)>,
    /// The numbers that are not known.
    numbers: BTreeSet<(Repair, u32)>,
}

impl Repairs {
    pub fn note(&mut self, repair: Repair, place: impl Display) {
        match self.found.iter_mut().find(|found| found.0 == repair) {
            Some(found) => found.1 += 1,
            None => self.found.push((repair, 1, format!("{place} in {}", self.level))),
        }
    }

    pub fn note_number(&mut self, repair: Repair, number: u32, place: impl Display) {
        self.numbers.insert((repair, number));
        self.note(repair, place);
    }

    /// What a warning adds of the numbers that are not known, if it has any.
    fn listing(&self, repair: Repair) -> String {
        const MOST: usize = 64;
        let own = self.numbers.iter().filter(|it| it.0 == repair).take(MOST + 1).enumerate();
        let own: Vec<_> =
            own.map(|(place, it)| if place < MOST { it.1.to_string() } else { "…".into() }).collect();
        if own.len() < 2 { String::new() } else { format!(" (all their numbers: {})", own.join(", ")) }
    }

    /// With no IWAD, all that is missing is for that one reason.
    pub fn warnings(&self, has_iwad: bool) -> Vec<Problem> {
        let is_art = |repair| !has_iwad && matches!(repair, Repair::MissingTexture | Repair::MissingSprite);
        let (art, rest): (Vec<_>, Vec<_>) = self.found.iter().partition(|found| is_art(found.0));
        let no_iwad = art.first().map(|(.., place)| {
            let count: usize = art.iter().map(|found| found.1).sum();
            let help = "get Freedoom from https://freedoom.github.io or as the package `freedoom`, and put it beside this WAD or name it with --iwad";
            Problem::warning(format!("no IWAD was found, so built-in pictures stand in: {count}, first {place}")).help(help)
        });
        let others = rest.into_iter().map(|(repair, count, place)| {
            let [what, remedy] = repair.words();
            Problem::warning(format!("{what}: {count}, first {place}{}", self.listing(*repair))).help(remedy)
        });
        no_iwad.into_iter().chain(others).collect()
    }

    /// Leaves a level in which every number leads to a record. A line that is to be left out has no sides.
    pub fn tidy(&mut self, level: &mut Level) -> Result<()> {
        let Level { vertices, lines, sides, sectors, .. } = level;
        for (number, line) in lines.iter_mut().enumerate() {
            let lacking = |what: &str, index: usize| {
                Err(Error::new(format!(
                    "is damaged: its line {number} has the {what} {index}, which does not exist"
                )))
            };
            if let Some(&end) = line.ends.iter().find(|&&end| end >= vertices.len()) {
                return lacking("vertex", end);
            }
            for &side in line.sides.iter().flatten() {
                match sides.get(side) {
                    None => return lacking("side", side),
                    Some(side) if side.sector >= sectors.len() => return lacking("sector", side.sector),
                    Some(_) => {}
                }
            }
            if line.sides == [None; 2] || crate::math::length(line.ends.map(|end| vertices[end])) < 0.01 {
                self.note(Repair::LooseLine, format_args!("line {number}"));
                line.sides = [None; 2];
            }
        }
        for (number, sector) in sectors.iter_mut().enumerate().filter(|(_, it)| it.heights[0] > it.heights[1])
        {
            self.note(Repair::InsideOut, format_args!("sector {number}"));
            sector.heights[0] = sector.heights[1];
        }
        Ok(())
    }
}
