//! The triggers that no line sets off: those of sectors' types, of bosses' deaths and of things' specials.

use super::effect::{Effect, Onward, Swing};
use super::repairs::Repair;
use super::slot::slot;
use super::wiring::{Wirer, sector_name};
use super::{hexen, numbers, specials};
use crate::error::Result;
use crate::files::wad::Name;
use crate::map::rules::Rules;
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::map::{CellKey, Shape};

/// The episode and the number of a level, or none for any; a thing's type, with the name of Doom's kind for that;
/// and the special and the tag that the death of the last of those sets off.
type Boss = (Option<(u8, u32)>, u32, &'static str, u16, i32);

const BOSSES: [Boss; 9] = [
    (Some((1, 8)), 3003, "baron", 23, 666),
    (Some((2, 8)), 16, "cyberdemon", 11, 0),
    (Some((3, 8)), 7, "mastermind", 11, 0),
    (Some((4, 6)), 16, "cyberdemon", 112, 666),
    (Some((4, 8)), 7, "mastermind", 23, 666),
    (Some((0, 7)), 67, "mancubus", 23, 666),
    (Some((0, 7)), 68, "arachnotron", 30, 667),
    (None, 72, "keen", 103, 666),
    (None, 88, "brain", 11, 0),
];
/// In seconds, from a boss's death to the end of the level.
const LAST_GASP: f64 = 2.0;

impl Wirer<'_, '_> {
    pub fn wire_sectors(&mut self) -> Result<()> {
        let level = self.builder.level;
        for (number, sector) in level.sectors.iter().enumerate() {
            if self.areas[number].is_empty() {
                continue;
            }
            let nature = specials::nature(level, sector);
            let at =
                if nature.is_secret || nature.kind == 11 { self.place_within(number) } else { String::new() };
            // A teleport's arrival is no `enter`.
            let there = Trigger { on: Occasion::Stay, at, ..Trigger::plain() };
            if nature.is_secret {
                self.add(Trigger { secret: true, ..there.clone() }, false)?;
            }
            match nature.kind {
                kind @ (10 | 14) => {
                    let (seconds, swing) =
                        if kind == 10 { (30.0, Swing::Close) } else { (300.0, Swing::OpenClose(150.0)) };
                    let mut actions = self.actions(Effect::Door(swing, 2.0), number, number)?;
                    // Starting over would mean waiting all that time again.
                    for action in &mut actions {
                        if let Action::Move { bounce, .. } = action {
                            *bounce = None;
                        }
                    }
                    actions.insert(0, Action::Wait(seconds));
                    self.add(Trigger { actions, ..Trigger::plain() }, false)?;
                }
                11 => {
                    let (unless, actions) =
                        ([("health".into(), 11)].into(), vec![self.fittings.exits.to(Onward::Usual)]);
                    self.add(Trigger { unless, actions, ..there }, false)?;
                }
                0..=5 | 7..=9 | 12 | 13 | 16 | 17 => {}
                _ => self.builder.repairs.note_number(
                    Repair::UnknownSector,
                    sector.special.into(),
                    format_args!("sector {number}, of type {},", sector.special),
                ),
            }
        }
        Ok(())
    }

    /// The name of just the ground of a sector. Its own shapes also lie under all that it encloses.
    fn place_within(&mut self, sector: usize) -> String {
        let faces = self.builder.faces;
        let parts: Vec<_> =
            self.areas[sector].iter().map(|&face| (&faces.0[face], faces.holes(face))).collect();
        if parts.iter().all(|(_, holes)| holes.iter().all(|hole| hole.sector.is_none())) {
            return sector_name(sector);
        }
        let name = format!("within-{sector}");
        for (face, holes) in parts {
            // The outline goes out to each hole, round it, and back.
            let (mut points, home) = (face.points.clone(), face.points[0]);
            for hole in holes {
                points.extend([home].iter().chain(&hole.points).chain(&hole.points[..1]));
            }
            self.map
                .shapes
                .push(Shape { keys: vec![CellKey::Name(name.clone())], ..self.builder.shape(&points) });
        }
        name
    }

    /// `rules` have the kinds of the map's things.
    pub fn wire_bosses(&mut self, level: Name, rules: &Rules) -> Result<()> {
        for (_, number, usual, special, tag) in
            BOSSES.into_iter().filter(|it| it.0.is_none() || it.0 == slot(level))
        {
            let is_boss = |name: &str| {
                let kind = rules.kinds.get(name).filter(|kind| kind.health.is_some());
                kind.is_some_and(|kind| kind.number.map_or(name == usual, |own| own == number))
            };
            let mut bosses = self.map.things.iter_mut().filter(|thing| is_boss(&thing.kind)).peekable();
            let Some(first) = bosses.peek() else { continue };
            let at = if first.name.is_empty() { usual.into() } else { first.name.clone() };
            bosses.for_each(|boss| boss.name.clone_from(&at));
            let (death, effect) =
                (Trigger { on: Occasion::Death, at, ..Trigger::plain() }, numbers::effect(special));
            self.wire_once(&death, effect, tag)?;
        }
        Ok(())
    }

    /// `numbers` are those that the map's things have in the level, and `rules` have their kinds.
    pub fn wire_things(&mut self, numbers: &[usize], rules: &Rules) -> Result<()> {
        let level = self.builder.level;
        for (place, &number) in numbers.iter().enumerate() {
            let (record, thing) = (&level.things[number], &mut self.map.things[place]);
            let on = match rules.kinds.get(&thing.kind).filter(|_| level.is_hexen && record.special != 0) {
                Some(kind) if kind.health.is_some() => Occasion::Death,
                Some(kind) if kind.items(&thing.name).next().is_some() => Occasion::Enter,
                _ => continue,
            };
            let known = hexen::effect(record.special, record.args);
            let Some((effect, tag)) = known.filter(|it| !matches!(it.0, Effect::Teleport { .. })) else {
                let place = format_args!("thing {number}, with {},", record.special);
                self.builder.repairs.note_number(Repair::UnknownThingSpecial, record.special.into(), place);
                continue;
            };
            if thing.name.is_empty() {
                thing.name = format!("thing-{number}");
            }
            let plain = Trigger { on, at: thing.name.clone(), ..Trigger::plain() };
            self.wire_once(&plain, effect, tag.unwrap_or(0))?;
        }
        Ok(())
    }

    /// What happens just once does not give way to what else is moving in the sectors of its tag.
    fn wire_once(&mut self, like: &Trigger, effect: Effect, tag: i32) -> Result<()> {
        if let Effect::Exit(onward) = effect {
            let pause = (like.on == Occasion::Death).then_some(Action::Wait(LAST_GASP));
            let actions = pause.into_iter().chain([self.fittings.exits.to(onward)]).collect();
            return self.add(Trigger { actions, ..like.clone() }, false);
        }
        for sector in self.tagged(tag) {
            let actions = self.actions(effect, sector, sector)?;
            self.add(Trigger { actions, ..like.clone() }, false)?;
        }
        Ok(())
    }
}
