//! A level's things, and where the player starts.

use rustc_hash::FxHashMap;

use super::geometry::Builder;
use super::kinds::Kinds;
use super::repairs::Repair;
use super::units::UP;
use crate::error::{Error, Result};
use crate::format::LoadOptions;
use crate::map::choice::{WAD_SKILLS, place_of_skill};
use crate::map::rules::Rules;
use crate::map::skill::Skill;
use crate::map::{Start, Thing};
use crate::math::Point;
use crate::sorting::Arrange;

/// The numbers of the four players' starts, those for a deathmatch, and teleports' ends.
const STARTS: [u32; 6] = [1, 2, 3, 4, 11, 14];
/// The types of the things that teleports lead to.
const MARKS: [u32; 3] = [14, 9001, 9044];

/// Whether a thing only marks a place, for the game or for an editor, or is the lost soul that leaves no corpse.
fn is_mark(number: u32) -> bool {
    STARTS.contains(&number)
        || matches!(number, 0 | 23 | 89 | 4001..=4004 | 5001 | 5002 | 9001 | 9044 | 32000)
}

pub fn heading(angle: f64) -> f64 {
    (90.0 - angle).rem_euclid(360.0)
}

/// The marks of a thing that has a bit for each of Doom's skills, unless it is never there. A game's own skills
/// are spread evenly over those. A game with none has only the things of the `chosen` one.
fn marks(bits: u8, skills: &[Skill], chosen: usize) -> Option<Vec<String>> {
    let (has, last) = (|skill: usize| bits >> skill & 1 == 1, WAD_SKILLS - 1);
    let Some(steps) = skills.len().checked_sub(1) else { return has(chosen).then(Vec::new) };
    let dooms = |place: usize| (2 * last * place + steps).checked_div(2 * steps).unwrap_or(last / 2);
    let present = skills.iter().enumerate().filter(|(place, _)| has(dooms(*place)));
    let names: Vec<_> = present.map(|(_, skill)| skill.name.clone()).collect();
    if names.len() == skills.len() { Some(Vec::new()) } else { Some(names).filter(|it| !it.is_empty()) }
}

impl Builder<'_> {
    /// Each comes with its number in the level. The kinds that they are of are added to `rules`.
    pub fn things(
        &mut self,
        kinds: &mut Kinds,
        rules: &mut Rules,
        options: &LoadOptions,
    ) -> Result<Vec<(usize, Thing)>> {
        // A skill that is not there is told of once the whole game has been read.
        let (chosen, mut things) = (place_of_skill(&[], options.skill.as_deref()).unwrap_or(0), Vec::new());
        let mut known = FxHashMap::default();
        for (number, thing) in self.level.things.iter().enumerate() {
            let Some(skills) = marks(thing.skills, &rules.skills, chosen) else { continue };
            let name = kinds.name_of(thing.number, rules);
            // Its kind is then left out too, and with that its pictures.
            if options.no_monsters && name.as_ref().is_some_and(|name| kinds.is_hostile(name, rules)) {
                continue;
            }
            let kind = name.and_then(|name| {
                known.entry(name).or_insert_with_key(|name| kinds.named(name, rules, self.repairs)).clone()
            });
            let Some(kind) = kind else {
                if !is_mark(thing.number) {
                    self.repairs.note_number(
                        Repair::UnknownThing,
                        thing.number,
                        format_args!("thing {number}, of type {},", thing.number),
                    );
                }
                continue;
            };
            let Some((at, sector)) = self.faces.locate(thing.at) else {
                self.repairs.note(Repair::StrayThing, format_args!("thing {number}"));
                continue;
            };
            let ([x, y], [floor, ceiling]) =
                (self.frame.place(at), self.level.sectors[sector].heights_at(at));
            let z = match kind.hangs {
                true => Some((ceiling - thing.z) * UP - kind.thing.height),
                false => (thing.z != 0.0).then_some((floor + thing.z) * UP),
            };
            let ambush = kind.thing.ambush || thing.is_ambush && !kind.weapon.is_empty();
            let thing =
                Thing { x, y, z, heading: heading(thing.angle), skills, ambush, ..kind.thing.clone() };
            thing.validate()?;
            things.push((number, thing));
        }
        self.art.check_size().map(|()| things)
    }

    /// The teleports' marks in the order of their sectors, each with its number, its place and its sector's tag.
    pub fn teleport_marks(&self) -> Vec<(usize, Point, i32)> {
        let marks = self.level.things.iter().enumerate().filter(|(_, thing)| MARKS.contains(&thing.number));
        let mut marks: Vec<_> =
            marks.filter_map(|(number, it)| Some((number, self.faces.locate(it.at)?))).collect();
        marks.arrange_by_key(|&(_, (_, sector))| sector);
        marks.into_iter().map(|(number, (at, sector))| (number, at, self.level.sectors[sector].tag)).collect()
    }

    /// The last start for player 1 that is not shut in. Failing that it is another mark, or else the middle of the largest room.
    pub fn start(&mut self) -> Result<Start> {
        let sectors = &self.level.sectors;
        let marks = STARTS
            .iter()
            .flat_map(|&number| self.level.things.iter().rev().filter(move |it| it.number == number));
        let fits = |headroom: f64| {
            move |&(_, sector): &(Point, usize)| {
                sectors[sector].heights[1] - sectors[sector].heights[0] >= headroom
            }
        };
        let marks = marks.filter_map(|mark| {
            Some((self.faces.locate(mark.at).filter(fits(1.0))?.0, mark.angle, mark.number == 1))
        });
        let rooms = |headroom: f64| {
            let places = self.faces.0.iter().filter_map(|face| self.faces.locate(face.middle()?));
            places.filter(fits(headroom)).map(|it| (it.0, 90.0, false))
        };
        let found = marks.chain(rooms(56.0)).chain(rooms(1.0)).next();
        let (at, angle, is_own) = found.ok_or_else(|| Error::new("has no sector to stand in"))?;
        if !is_own {
            self.repairs.note(Repair::NoStart, format_args!("moved to {:.0},{:.0}", at[0], at[1]));
        }
        let mut dolls = self.level.things.iter().enumerate().filter(|(_, it)| it.number == 1);
        dolls.next_back();
        for (number, _) in dolls {
            self.repairs.note(Repair::Doll, format_args!("thing {number}"));
        }
        let [x, y] = self.frame.place(at);
        Ok(Start { x, y, heading: heading(angle), z: None })
    }
}
