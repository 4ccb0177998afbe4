//! The triggers that a level's lines, sectors and bosses come to, and the names that those go by.

use rustc_hash::{FxHashMap, FxHashSet};

use super::art::Role;
use super::effect::{Activation, Cause, Effect, Lock, Plane, Special, Swing};
use super::geometry::Builder;
use super::order::Exits;
use super::records::{Level, Linedef, Surface};
use super::repairs::Repair;
use super::units::{ACROSS, TICS};
use super::{hexen, numbers, specials};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::trigger::{Action, Approach, Crosser, Occasion, Trigger};
use crate::map::value::Items;
use crate::map::{CellKey, Facade, Map, Shape};
use crate::math::Point;
use crate::sorting::Inserted;
use crate::sound::Sound;
use crate::texture::Texture;

/// Of all of a level's triggers together.
const MOST_ACTIONS: usize = 8 * limits::TRIGGERS;

/// What the triggers take from the WAD's game.
pub struct Fittings<'a> {
    pub exits: Exits<'a>,
    pub sound: &'a dyn Fn(&str) -> Option<Sound>,
    pub flare: &'a dyn Fn() -> Option<Texture>,
}

pub struct Wirer<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub map: &'a mut Map,
    pub fittings: Fittings<'a>,
    /// For each sector: its shapes, its lines, the sectors beyond those, and whether its floor and its ceiling can
    /// be set going for ever.
    pub areas: Vec<Vec<usize>>,
    pub lines: Vec<Vec<usize>>,
    pub neighbours: Vec<Vec<usize>>,
    pub cycles: Vec<[bool; 2]>,
    /// The sectors of each tag, the lines of each id, and the teleports' marks with their sectors' tags.
    tagged: FxHashMap<i32, Vec<usize>>,
    pub identified: FxHashMap<i32, Vec<usize>>,
    pub marks: Vec<(usize, Point, i32)>,
    /// The names of the places that teleports lead to.
    pub destinations: FxHashSet<String>,
    /// Each with whether its moves are a round trip.
    triggers: Vec<(Trigger, bool)>,
    action_count: usize,
}

pub fn sector_name(sector: usize) -> String {
    format!("sector-{sector}")
}

/// One for each way that a line is set off, if its number is known.
pub fn specials_of(level: &Level, line: &Linedef) -> Option<Vec<Special>> {
    match line.special {
        0 => None,
        _ if level.is_hexen => hexen::specials(line),
        _ => numbers::special(line).map(|special| vec![special]),
    }
}

fn sector_named(name: &str) -> Option<usize> {
    name.strip_prefix("sector-")?.parse().ok()
}

impl<'a, 'b> Wirer<'a, 'b> {
    /// The map's first shapes are the builder's faces.
    pub fn new(builder: &'a mut Builder<'b>, map: &'a mut Map, fittings: Fittings<'a>) -> Self {
        let (level, count) = (builder.level, builder.level.sectors.len());
        let [mut areas, mut lines, mut neighbours] = [(); 3].map(|()| vec![Vec::new(); count]);
        let (mut tagged, mut identified) = <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for (number, face) in builder.faces.0.iter().enumerate() {
            face.sector.into_iter().for_each(|sector| areas[sector].push(number));
        }
        for (number, line) in level.lines.iter().enumerate() {
            let sectors = level.sectors_of(line);
            sectors.into_iter().flatten().for_each(|sector| lines[sector].push(number));
            if let [Some(one), Some(other)] = sectors {
                neighbours[one].extend((one != other).then_some(other));
                neighbours[other].extend((one != other).then_some(one));
                identified.entry(line.id).or_default().push(number);
            }
        }
        for list in &mut neighbours {
            let mut seen = FxHashSet::default();
            list.retain(|&other| seen.insert(other));
        }
        for (number, sector) in level.sectors.iter().enumerate().filter(|it| !areas[it.0].is_empty()) {
            for &tag in sector.more_tags.iter().chain([&sector.tag]).filter(|&&tag| tag != 0) {
                let sectors = tagged.entry(tag).or_default();
                sectors.extend((sectors.last() != Some(&number)).then_some(number));
            }
        }
        let marks = builder.teleport_marks();
        let (cycles, (destinations, triggers, action_count)) = (vec![[false; 2]; count], Default::default());
        Self {
            builder,
            map,
            fittings,
            areas,
            lines,
            neighbours,
            cycles,
            tagged,
            identified,
            marks,
            destinations,
            triggers,
            action_count,
        }
    }

    /// `shapes` has the number of each line's shape, if it has one.
    pub fn wire_lines(&mut self, shapes: &[Option<usize>]) -> Result<()> {
        let (level, mut known, mut names) = (self.builder.level, Vec::new(), FxHashMap::default());
        for (number, line) in
            level.lines.iter().enumerate().filter(|(_, it)| it.special != 0 && it.sides[0].is_some())
        {
            match specials_of(level, line) {
                Some(all) => known.extend(all.into_iter().map(|special| (number, line, special))),
                None if specials::is_standing(level, line) => {}
                None => self.builder.repairs.note_number(
                    Repair::UnknownSpecial,
                    line.special.into(),
                    format_args!("line {number}, with {},", line.special),
                ),
            }
        }
        for &(_, line, special @ Special { effect, .. }) in &known {
            if let Some(plane) =
                effect.plane().filter(|_| matches!(effect, Effect::Perpetual { .. } | Effect::Crusher { .. }))
            {
                self.targets(line, special).into_iter().for_each(|it| self.cycles[it][plane as usize] = true);
            }
        }
        let mut last_named = None;
        for (number, line, special @ Special { cause, effect, tag }) in known {
            let switch = self.switch(line, special, shapes[number])?;
            // Lines that do the same again and again share a name, and so their triggers.
            let is_alone = !cause.repeats
                || switch.is_some()
                || level.is_hexen && line.causes.len() > 1
                || matches!(effect, Effect::Teleport { is_silent: true, .. });
            let [front, back] = level.sectors_of(line);
            let heeded = [
                front.filter(|_| {
                    !matches!(effect, Effect::Door(..) | Effect::Teleport { .. } | Effect::Lift { .. })
                }),
                back.filter(|_| tag.is_none()),
            ];
            let manner = (
                cause.activation as u8,
                cause.by_player,
                cause.by_monsters,
                line.lock,
                line.is_secret,
                line.passes_use,
                line.is_used_from_behind,
            );
            let first = *names
                .entry((line.special, line.args, heeded, manner, is_alone.then_some(number)))
                .or_insert(number);
            let name = format!("line-{first}");
            match shapes[number] {
                _ if last_named.replace(number) == Some(number) => {}
                Some(shape) => self.map.shapes[shape].keys.push(CellKey::Name(name.clone())),
                None => self.add_line(&name, level.ends(line)),
            }
            if first == number {
                self.wire_line(number, special, name, switch)?;
            }
        }
        Ok(())
    }

    pub fn add_line(&mut self, name: &str, ends: [Point; 2]) {
        self.map.shapes.push(Shape { keys: vec![CellKey::Name(name.into())], ..self.builder.shape(&ends) });
    }

    pub fn tagged(&self, tag: i32) -> Vec<usize> {
        self.tagged.get(&tag).cloned().unwrap_or_default()
    }

    fn targets(&self, line: &Linedef, special: Special) -> Vec<usize> {
        let behind = self.builder.level.sectors_of(line)[1].filter(|&it| !self.areas[it].is_empty());
        special.tag.map_or_else(|| Vec::from_iter(behind), |tag| self.tagged(tag))
    }

    /// There is none for no lump, and a built-in one for a lump that is missing.
    pub fn sound(&self, lump: &str) -> Option<Sound> {
        let stand_in = match lump {
            "" => return None,
            "DSPSTOP" => return (self.fittings.sound)(lump),
            "DSPSTART" => "lift",
            "DSSTNMOV" => "grind",
            "DSSWTCHN" | "DSSWTCHX" => "switch",
            "DSOOF" => "locked",
            _ => "door",
        };
        (self.fittings.sound)(lump).or_else(|| Sound::built_in(stand_in))
    }

    /// If a line shows a switch that its special throws, the face with that thrown and as it was.
    fn switch(
        &mut self,
        line: &Linedef,
        special: Special,
        shape: Option<usize>,
    ) -> Result<Option<[Box<Facade>; 2]>> {
        let builder = &mut *self.builder;
        let face = shape.and_then(|shape| self.map.shapes[shape].front.as_deref());
        let is_thrown = special.cause.activation != Activation::Cross
            && (special.tag.is_some() || builder.level.is_hexen);
        let Some((face, side)) = face.zip(line.sides[0]).filter(|_| is_thrown) else { return Ok(None) };
        for (part, own) in [&face.upper, &face.middle, &face.lower].into_iter().enumerate() {
            let surface = builder.level.sides[side].parts[part];
            let Some((own, name)) = own.clone().zip(builder.art.thrown(surface.name)) else { continue };
            let role = if part == 1 && line.sides[1].is_some() { Role::Hanging } else { Role::Wall };
            let thrown = builder.art.surface(
                &Surface { name, ..surface },
                role,
                own.placement().peg,
                [0.0; 2],
                builder.repairs,
            )?;
            return Ok(Some([thrown, own].map(|texture| {
                let [upper, middle, lower] = [0, 1, 2].map(|which| (which == part).then(|| texture.clone()));
                Facade { upper, middle, lower }.into()
            })));
        }
        Ok(None)
    }

    fn wire_line(
        &mut self,
        number: usize,
        special: Special,
        at: String,
        switch: Option<[Box<Facade>; 2]>,
    ) -> Result<()> {
        let (level, Special { cause, effect, tag }) = (self.builder.level, special);
        let (line, is_used) = (&level.lines[number], cause.activation == Activation::Use);
        let Some(front) = level.sectors_of(line)[0] else { return Ok(()) };
        let by_monsters = cause.by_monsters
            && cause.lock.is_none()
            && cause.activation != Activation::Shoot
            && !(is_used && line.is_secret);
        let is_one_sided = is_used && !line.is_used_from_behind
            || cause.activation == Activation::Bump
            || matches!(effect, Effect::Teleport { .. });
        let plain = Trigger {
            on: [Occasion::Cross, Occasion::Use, Occasion::Shoot, Occasion::Bump][cause.activation as usize],
            at,
            repeat: cause.repeats,
            prompt: !is_used,
            from: is_one_sided.then_some(Approach::Front),
            by: [Crosser::Player, [Crosser::Enemies, Crosser::Anyone][usize::from(cause.by_player)]]
                [usize::from(by_monsters)],
            reach: is_used.then_some(64.0 * ACROSS),
            passes: is_used && line.passes_use,
            ..Trigger::plain()
        };
        let mut own = Vec::new();
        match effect {
            Effect::Exit(onward) => {
                own.push(Trigger { actions: vec![self.fittings.exits.to(onward)], ..plain.clone() });
            }
            Effect::Teleport { to, is_silent } => {
                let seamless = is_silent && matches!(cause.activation, Activation::Cross | Activation::Use);
                let (telefrag, flare) = (true, (!is_silent).then(self.fittings.flare).flatten());
                let actions =
                    self.teleport(number, to, tag.unwrap_or(0), seamless).map(|action| vec![action]);
                own.extend(actions.map(|actions| Trigger {
                    actions,
                    telefrag,
                    seamless,
                    flare,
                    ..plain.clone()
                }));
            }
            _ => {
                let reverses = is_used
                    && cause.repeats
                    && tag.is_none()
                    && matches!(effect, Effect::Door(Swing::OpenClose(_), _));
                for sector in self.targets(line, special) {
                    let trigger = Trigger { reverses, ..self.on_sector(&plain, effect, sector, front)? };
                    self.add_locked(trigger, cause.lock, effect.is_round_trip())?;
                }
            }
        }
        if let Some([thrown, rest]) = switch {
            let paint = |face| Action::Paint { name: plain.at.clone(), front: Some(face), back: None };
            let click = Action::Sound(self.sound(if matches!(effect, Effect::Exit(_)) {
                "DSSWTCHX"
            } else {
                "DSSWTCHN"
            }));
            let mut actions = vec![paint(thrown), click.clone()];
            actions.extend(
                cause.repeats.then(|| [Action::Wait(35.0 / TICS), paint(rest), click]).into_iter().flatten(),
            );
            own.insert(0, Trigger { actions, alone: cause.repeats, ..plain.clone() });
        }
        own.into_iter().try_for_each(|trigger| self.add_locked(trigger, cause.lock, false))?;
        self.refusals(plain, cause, tag.is_none())
    }

    /// A trigger like another, that has an effect on a sector unless its plane is busy.
    pub fn on_sector(
        &mut self,
        like: &Trigger,
        effect: Effect,
        sector: usize,
        front: usize,
    ) -> Result<Trigger> {
        let group = effect
            .plane()
            .map(|plane| format!("{}-{sector}", if plane == Plane::Floor { "floor" } else { "ceiling" }));
        Ok(Trigger {
            group: group.unwrap_or_default(),
            actions: self.actions(effect, sector, front)?,
            ..like.clone()
        })
    }

    fn add_locked(&mut self, trigger: Trigger, lock: Option<Lock>, is_round_trip: bool) -> Result<()> {
        let Some(lock) = lock else { return self.add(trigger, is_round_trip) };
        // One trigger for each key that will do. Their group lets only the first of them fire.
        let group = if trigger.group.is_empty() && lock == Lock::AnyKey {
            format!("lock-{}", self.triggers.len())
        } else {
            trigger.group.clone()
        };
        let needs = if lock == Lock::AnyKey {
            items(lock).map(|key| counted([key])).collect()
        } else {
            vec![counted(items(lock))]
        };
        let reverses = trigger.reverses && lock != Lock::AnyKey;
        needs.into_iter().try_for_each(|needs| {
            self.add(Trigger { needs, group: group.clone(), reverses, ..trigger.clone() }, is_round_trip)
        })
    }

    /// Tells a player who lacks a key.
    fn refusals(&mut self, plain: Trigger, cause: Cause, is_door: bool) -> Result<()> {
        let Some(lock) = cause.lock else { return Ok(()) };
        let wanted = match lock {
            Lock::TableKey(key) => format!("a {}", key.replace('-', " ")),
            Lock::AnyKey => "a key".into(),
            Lock::Colours => "a key of each colour".into(),
            Lock::AllKeys => "all six keys".into(),
        };
        let news =
            if is_door { format!("This door needs {wanted}.") } else { format!("This needs {wanted}.") };
        let actions = vec![Action::Say(news), Action::Sound(self.sound("DSOOF"))];
        let lacks = if lock == Lock::AnyKey {
            vec![counted(items(lock))]
        } else {
            items(lock).map(|key| counted([key])).collect()
        };
        let group = if lacks.len() > 1 { plain.at.clone() } else { String::new() };
        let plain = Trigger { repeat: true, group, actions, ..plain };
        lacks.into_iter().try_for_each(|unless| self.add(Trigger { unless, ..plain.clone() }, false))
    }

    /// One with nothing to do is left out.
    pub fn add(&mut self, trigger: Trigger, is_round_trip: bool) -> Result<()> {
        self.action_count += 1 + trigger.actions.len();
        if self.triggers.len() == limits::TRIGGERS || self.action_count > MOST_ACTIONS {
            let message = format!(
                "has more than the limit of {} triggers, or of {MOST_ACTIONS} actions",
                limits::TRIGGERS
            );
            return Err(Error::too_large(message));
        }
        self.triggers
            .extend((trigger.secret || !trigger.actions.is_empty()).then_some((trigger, is_round_trip)));
        Ok(())
    }

    /// Names the sectors that the triggers speak of, and those in several parts, and hands the triggers over.
    pub fn finish(mut self) -> Vec<Trigger> {
        let (mut triggers, count) = (std::mem::take(&mut self.triggers), self.areas.len());
        let (mut named, [mut moved, mut shifted]) =
            (vec![false; count], [(); 2].map(|()| vec![[false; 2]; count]));
        for (trigger, is_round_trip) in &triggers {
            let names = trigger.actions.iter().filter_map(|action| match action {
                Action::Move { name, .. } | Action::Set(name, _) | Action::Fade { name, .. } => Some(name),
                _ => None,
            });
            names.chain([&trigger.at]).filter_map(|name| sector_named(name)).for_each(|it| named[it] = true);
            for (name, aims) in trigger.actions.iter().filter_map(Action::aims) {
                for (sector, plane) in
                    (0..2).filter_map(|plane| aims[plane].and(Some((sector_named(name)?, plane))))
                {
                    moved[sector][plane] = true;
                    shifted[sector][plane] |= !is_round_trip;
                }
            }
        }
        for action in triggers.iter_mut().flat_map(|(trigger, _)| &mut trigger.actions) {
            let sector = action.aims().and_then(|(name, _)| sector_named(name));
            sector.into_iter().for_each(|sector| self.settle(action, sector, &moved, &shifted));
        }
        // Noise goes between the parts of a sector by their name.
        for sector in (0..count).filter(|&sector| named[sector] || self.areas[sector].len() > 1) {
            for &shape in &self.areas[sector] {
                self.map.shapes[shape].keys.push(CellKey::Name(sector_name(sector)));
            }
        }
        triggers.into_iter().map(|(trigger, _)| trigger).collect()
    }
}

fn items(lock: Lock) -> impl Iterator<Item = &'static str> {
    match lock {
        Lock::TableKey(key) => vec![key],
        Lock::AnyKey | Lock::Colours => Lock::COLOURS.into(),
        Lock::AllKeys => Lock::KEYS.into(),
    }
    .into_iter()
}

fn counted(items: impl IntoIterator<Item = &'static str>) -> Items {
    items.into_iter().map(|item| (item.into(), 1)).inserted()
}
