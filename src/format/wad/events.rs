//! The triggers that no line sets off: those of sectors' types, and of bosses' deaths.

use super::effect::{Effect, Swing};
use super::repairs::Repair;
use super::slot::slot;
use super::wiring::{Wirer, sector_name};
use super::{numbers, specials};
use crate::error::Result;
use crate::files::wad::Name;
use crate::map::rules::Rules;
use crate::map::trigger::{Action, Occasion, Trigger};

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
            let there = |on| Trigger { on, at: sector_name(number), ..Trigger::plain() };
            if nature.is_secret {
                self.add(Trigger { secret: true, ..there(Occasion::Enter) }, false)?;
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
                        ([("health".into(), 11)].into(), vec![self.fittings.exits[0].clone()]);
                    self.add(Trigger { unless, actions, ..there(Occasion::Stay) }, false)?;
                }
                0..=5 | 7..=9 | 12 | 13 | 16 | 17 => {}
                _ => self.builder.repairs.note_number(
                    Repair::UnknownSector,
                    sector.special.into(),
                    format_args!("sector {number}"),
                ),
            }
        }
        Ok(())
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
            if let Effect::Exit { .. } = effect {
                let actions = vec![Action::Wait(LAST_GASP), self.fittings.exits[0].clone()];
                self.add(Trigger { actions, ..death.clone() }, false)?;
            }
            for sector in self.tagged(tag) {
                // It happens just once, so it does not give way to what else is moving there.
                let actions = self.actions(effect, sector, sector)?;
                self.add(Trigger { actions, ..death.clone() }, false)?;
            }
        }
        Ok(())
    }
}
