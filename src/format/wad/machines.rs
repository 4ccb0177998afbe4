//! The actions by which a special moves, changes or lights a sector.

use super::art::Role;
use super::effect::{
    AT_ONCE, BLOW, BLOW_TICS, Change, Effect, Goal, Harm, Lighting, Plane, Shift, Swing, ceiling, floor,
};
use super::specials;
use super::units::{TICS, UP};
use super::wiring::{Wirer, sector_name};
use crate::error::Result;
use crate::limits;
use crate::map::moves::{Aim, Mark, Way};
use crate::map::trigger::Action;
use crate::map::{CellKey, Wave};
use crate::math::tame;

/// The lumps that are heard as a move starts and as it ends, where there are any.
type Noise = [&'static str; 2];
const LIFT: Noise = ["DSPSTART", "DSPSTOP"];
const STONE: Noise = ["DSSTNMOV", "DSPSTOP"];
const GRIND: Noise = ["DSSTNMOV", ""];
const SILENCE: Noise = ["", ""];

impl Effect {
    /// The plane that it keeps busy.
    pub fn plane(self) -> Option<Plane> {
        match self {
            Self::Door(..) | Self::Crusher { .. } => Some(Plane::Ceiling),
            Self::Move(shift) => Some(shift.plane),
            Self::Stop(_) | Self::Change(_) | Self::Light(_) | Self::Teleport { .. } | Self::Exit(_) => None,
            _ => Some(Plane::Floor),
        }
    }

    /// Whether it goes out and comes back to where it started.
    pub fn is_round_trip(self) -> bool {
        matches!(self, Self::Lift { .. } | Self::Perpetual { .. } | Self::Crusher { .. })
    }
}

impl Wirer<'_, '_> {
    /// `front` is the sector before the line.
    pub fn actions(&mut self, effect: Effect, sector: usize, front: usize) -> Result<Vec<Action>> {
        let (name, pause) =
            (sector_name(sector), |tics: f64| Action::Wait(tame(tics / TICS, 0.0, limits::SECONDS)));
        let end = || Action::Await(name.clone());
        Ok(match effect {
            Effect::Door(swing, speed) => {
                let [opening, closing] =
                    if speed < 8.0 { ["DSDOROPN", "DSDORCLS"] } else { ["DSBDOPN", "DSBDCLS"] };
                let open =
                    self.stroke(sector, ceiling(Way::Up, Mark::LowestCeiling, -4.0, speed), [opening, ""]);
                let close = self.stroke(sector, ceiling(Way::Down, Mark::Floor, 0.0, speed), [closing, ""]);
                match swing {
                    Swing::Open => vec![open, end()],
                    Swing::Close => vec![close, end()],
                    Swing::OpenClose(wait) => vec![open, end(), pause(wait), bouncing(close), end()],
                    Swing::CloseOpen(wait) => {
                        let back =
                            self.stroke(sector, ceiling(Way::Up, Mark::Back, 0.0, speed), [opening, ""]);
                        vec![close, end(), pause(wait), back, end()]
                    }
                }
            }
            Effect::Lift { there, wait } => {
                let back = self.stroke(sector, there.to(Goal::At(Mark::Home, 0.0)), LIFT);
                vec![
                    only(self.stroke(sector, there, LIFT), there.way),
                    end(),
                    pause(wait),
                    bouncing(back),
                    end(),
                ]
            }
            Effect::Perpetual { speed, wait, lip } => {
                let own = self.height(sector, Plane::Floor);
                let low = self.mark(sector, Mark::LowestFloor, own).map_or(own, |z| own.min(z + lip));
                let high = self.mark(sector, Mark::HighestFloor, own).map_or(own, |z| own.max(z));
                let [down, up] =
                    [low, high].map(|z| self.stroke(sector, floor(Way::Up, Mark::Base, z, speed), LIFT));
                vec![down, end(), pause(wait), bouncing(up), end(), pause(wait), Action::Again]
            }
            Effect::Move(shift) => self.shift(sector, shift, front)?,
            Effect::Both(above, below) => {
                let mut first = self.shift(sector, above, front)?;
                first.pop();
                [first, self.shift(sector, below, front)?].concat()
            }
            Effect::Elevator(shift) => self.elevator(sector, shift, front),
            Effect::Crusher { speeds: [down, up], lip, blow, is_silent, is_endless } => {
                let noise = if is_silent { ["", "DSPSTOP"] } else { GRIND };
                let down =
                    self.stroke(sector, ceiling(Way::Down, Mark::Floor, lip, down).crushing(blow), noise);
                let up = self.stroke(sector, ceiling(Way::Up, Mark::Home, 0.0, up), noise);
                [down, end(), up, end()].into_iter().chain(is_endless.then_some(Action::Again)).collect()
            }
            Effect::Stop(plane) => {
                Vec::from_iter(self.cycles[sector][plane as usize].then_some(Action::Stop(name)))
            }
            Effect::Stairs { rise, speed, crushes, over_any_flat } => {
                let (steps, first) = (self.steps(sector, over_any_flat), self.height(sector, Plane::Floor));
                let goals =
                    (1..).zip(steps).map(|(count, step)| (step, first + rise * f64::from(count), speed));
                self.floors(&goals.collect::<Vec<_>>(), crushes)
            }
            Effect::Donut([sinking, rising]) => {
                let ring = self.neighbours[sector].first().copied();
                let outside =
                    ring.and_then(|ring| self.neighbours[ring].iter().copied().find(|&it| it != sector));
                let Some((ring, outside)) = ring.zip(outside) else { return Ok(Vec::new()) };
                let z = self.height(outside, Plane::Floor);
                let mut actions = self.floors(&[(ring, z, rising), (sector, z, sinking)], false);
                actions.extend(self.restyle(ring, Plane::Floor, outside, Harm::Cleared)?);
                actions
            }
            Effect::Change(change) => {
                let own = self.height(sector, Plane::Floor);
                Vec::from_iter(self.change(sector, Plane::Floor, change, (own, false), front)?)
            }
            Effect::Light(lighting) => vec![self.light(sector, lighting)],
            Effect::Teleport { .. } | Effect::Exit(_) => Vec::new(),
        })
    }

    fn height(&self, sector: usize, plane: Plane) -> f64 {
        self.builder.level.sectors[sector].heights[plane as usize]
    }

    /// The height of a mark as the level starts, for a plane that is at `own`.
    fn mark(&self, sector: usize, mark: Mark, own: f64) -> Option<f64> {
        let plane = if mark.is_of_ceilings() { Plane::Ceiling } else { Plane::Floor };
        match mark {
            Mark::Base => Some(0.0),
            Mark::Here | Mark::Home | Mark::Back => Some(own),
            Mark::Floor | Mark::Ceiling => Some(self.height(sector, plane)),
            _ => {
                let heights = self.neighbours[sector].iter().map(|&other| self.height(other, plane) as f32);
                mark.among(heights, own as f32).map(f64::from)
            }
        }
    }

    /// A bare move, whose goal is at a mark.
    fn stroke(
        &mut self,
        sector: usize,
        Shift { plane, goal, speed, blow, .. }: Shift,
        noise: Noise,
    ) -> Action {
        let aim = if let Goal::At(to, by) = goal {
            Some(Aim { to, by: tame(by * UP, 0.0, limits::COORDINATE) })
        } else {
            None
        };
        let [sound, end_sound] = noise.map(|lump| self.sound(lump));
        Action::Move {
            name: sector_name(sector),
            floor_height: aim.filter(|_| plane == Plane::Floor),
            ceiling_height: aim.filter(|_| plane == Plane::Ceiling),
            top: None,
            speed: Some(tame(speed * UP * TICS, 1.0, limits::MOVE_SPEED)),
            crush: (blow > 0.0).then(|| (blow * TICS / BLOW_TICS).round() as u32),
            quiet: sound.is_none().then_some(true),
            sound,
            end_sound,
            way: None,
            together: (self.areas[sector].len() > 1).then_some(true),
            bounce: None,
        }
    }

    /// The mark that a goal comes to, with the distance above that.
    fn aim(&mut self, sector: usize, shift: Shift, front: usize) -> (Mark, f64) {
        let (level, own) = (self.builder.level, self.height(sector, shift.plane));
        match shift.goal {
            Goal::Front => (Mark::Base, self.height(front, Plane::Floor)),
            Goal::ByTexture => {
                let lines = self.lines[sector].iter().map(|&line| &level.lines[line]);
                let sides =
                    lines.filter(|line| !line.sides.contains(&None)).flat_map(|line| line.sides).flatten();
                let parts = sides.map(|side| level.sides[side].parts[[2, 0][shift.plane as usize]]);
                let heights =
                    parts.filter(|it| !it.is_blank()).filter_map(|it| self.builder.art.height(it.name));
                let height = f64::from(heights.min().unwrap_or(64));
                (Mark::Here, if shift.way == Some(Way::Down) { -height } else { height })
            }
            // A floor's own ceiling counts among those around it.
            Goal::At(Mark::LowestCeiling, by)
                if by < 0.0
                    && self.mark(sector, Mark::LowestCeiling, own)
                        > Some(self.height(sector, Plane::Ceiling)) =>
            {
                (Mark::Ceiling, by)
            }
            // A floor that is level with the highest around it is left so.
            Goal::At(Mark::HighestFloor, 8.0) if self.mark(sector, Mark::HighestFloor, own) == Some(own) => {
                (Mark::HighestFloor, 0.0)
            }
            Goal::At(mark, by) => (mark, by),
        }
    }

    /// It ends with the wait for its move, unless a change comes after that.
    fn shift(&mut self, sector: usize, shift: Shift, front: usize) -> Result<Vec<Action>> {
        let ((mark, by), own) = (self.aim(sector, shift, front), self.height(sector, shift.plane));
        let (shift, goal) =
            (shift.to(Goal::At(mark, by)), self.mark(sector, mark, own).map_or(own, |z| z + by));
        let plain = self.stroke(sector, shift, if shift.plane == Plane::Floor { STONE } else { GRIND });
        let is_contrary = |way: &Way| goal != own && (*way == Way::Up) != (goal > own);
        let mut actions = match shift.way.filter(is_contrary) {
            // Its own floor counts among those around it.
            _ if (shift.plane, mark) == (Plane::Floor, Mark::LowestFloor) && shift.way == Some(Way::Down) => {
                vec![only(plain, shift.way)]
            }
            Some(way) => {
                let jump = self.stroke(sector, Shift { speed: AT_ONCE, ..shift }, SILENCE);
                vec![
                    only(jump, Some(if way == Way::Up { Way::Down } else { Way::Up })),
                    only(plain, Some(way)),
                ]
            }
            None => vec![plain],
        };
        actions.push(Action::Await(sector_name(sector)));
        if let Some(change) = shift.change {
            let is_of_ceilings = mark.is_of_ceilings() || shift.plane == Plane::Ceiling && mark == Mark::Here;
            let (set, place) =
                (self.change(sector, shift.plane, change, (goal, is_of_ceilings), front)?, actions.len());
            set.into_iter().for_each(|set| actions.insert(if change.is_late { place } else { 0 }, set));
        }
        Ok(actions)
    }

    /// Its ceiling aims at the floor's mark, and as much above that as it is above the floor.
    fn elevator(&mut self, sector: usize, shift: Shift, front: usize) -> Vec<Action> {
        let ((mark, by), [low, high]) =
            (self.aim(sector, shift, front), self.builder.level.sectors[sector].heights);
        let mut both = self.stroke(sector, shift.to(Goal::At(mark, by)), STONE);
        if let Action::Move { ceiling_height, .. } = &mut both {
            *ceiling_height = Some(Aim { to: mark, by: (by + high - low) * UP });
        }
        vec![both, Action::Await(sector_name(sector))]
    }

    /// Sends some floors to some heights at some speeds, and waits for them all.
    fn floors(&mut self, goals: &[(usize, f64, f64)], crushes: bool) -> Vec<Action> {
        let goals: Vec<_> = goals.iter().filter(|goal| !self.areas[goal.0].is_empty()).collect();
        let moves = goals.iter().enumerate().map(|(place, &&(sector, z, speed))| {
            let noise = if place == 0 { STONE } else { ["", STONE[1]] };
            let shift = floor(Way::Up, Mark::Base, z, speed).crushing(if crushes { BLOW } else { 0.0 });
            self.stroke(sector, shift, noise)
        });
        moves.chain(goals.iter().map(|goal| Action::Await(sector_name(goal.0)))).collect()
    }

    /// Each step is behind the first line that faces the step before, and has the first one's flat.
    fn steps(&self, first: usize, over_any_flat: bool) -> Vec<usize> {
        let (level, mut steps) = (self.builder.level, vec![first]);
        let flat = |sector: usize| level.sectors[sector].flats[0].name;
        while let Some(&last) = steps.last().filter(|_| steps.len() < limits::RULES / 2) {
            let sides = self.lines[last].iter().map(|&line| level.sectors_of(&level.lines[line]));
            let mut behind = sides.filter_map(|[front, back]| back.filter(|_| front == Some(last)));
            let is_step =
                |next: &usize| (over_any_flat || flat(*next) == flat(first)) && !steps.contains(next);
            let Some(next) = behind.find(is_step) else { break };
            steps.push(next);
        }
        steps
    }

    /// `level` is the height at which the plane ends, with whether a model's ceiling is to be there.
    fn change(
        &mut self,
        sector: usize,
        plane: Plane,
        change: Change,
        level: (f64, bool),
        front: usize,
    ) -> Result<Option<Action>> {
        let is_level =
            |&other: &usize| self.builder.level.sectors[other].heights[usize::from(level.1)] == level.0;
        let model = if change.is_numeric {
            self.neighbours[sector].iter().copied().find(is_level)
        } else {
            Some(front)
        };
        model.map_or(Ok(None), |model| self.restyle(sector, plane, model, change.harm))
    }

    fn restyle(&mut self, sector: usize, plane: Plane, model: usize, harm: Harm) -> Result<Option<Action>> {
        let (builder, mut keys) = (&mut *self.builder, Vec::new());
        let (own, model) = (&builder.level.sectors[sector], &builder.level.sectors[model]);
        if plane == Plane::Floor || !own.has_sky() && !model.has_sky() {
            let surface = super::records::Surface {
                name: model.flats[plane as usize].name,
                ..own.flats[plane as usize]
            };
            let flat = Some(builder.art.surface(
                &surface,
                Role::Flat,
                None,
                builder.frame.origin,
                builder.repairs,
            )?);
            keys.push(if plane == Plane::Floor { CellKey::Floor(flat) } else { CellKey::Ceiling(flat) });
        }
        keys.extend(match harm {
            Harm::Kept => None,
            Harm::Cleared => Some(CellKey::Damage(Some(0))),
            Harm::Copied => Some(CellKey::Damage(Some(specials::nature(builder.level, model).damage))),
        });
        Ok((!keys.is_empty() && !self.areas[sector].is_empty())
            .then(|| Action::Set(sector_name(sector), keys)))
    }

    fn light(&self, sector: usize, lighting: Lighting) -> Action {
        let (name, sectors) = (sector_name(sector), &self.builder.level.sectors);
        let (own, around) =
            (sectors[sector].light, self.neighbours[sector].iter().map(|&it| sectors[it].light));
        let light = match lighting {
            Lighting::Level(light) => light,
            Lighting::Brightest => around.max().unwrap_or(0),
            Lighting::Darkest => around.fold(own, i32::min),
            Lighting::Strobe => {
                let low = specials::brightness(around.filter(|&light| light < own).min().unwrap_or(0));
                let keys =
                    [CellKey::LowLight(low), CellKey::Period(40.0 / TICS), CellKey::Wave(Some(Wave::Strobe))];
                return Action::Set(name, keys.into());
            }
        };
        Action::Fade { name, light: specials::brightness(light), seconds: None }
    }

    /// Once it is known which planes move: a mark among neighbours that never do becomes a height, and a round trip
    /// on a plane that something else moves too goes `back` and not `home`.
    pub fn settle(&self, action: &mut Action, sector: usize, moved: &[[bool; 2]], shifted: &[[bool; 2]]) {
        let Action::Move { floor_height, ceiling_height, bounce, .. } = action else { return };
        for (plane, aim) in [floor_height, ceiling_height].into_iter().enumerate() {
            let Some(aim) = aim else { continue };
            let is_fixed =
                self.neighbours[sector].iter().all(|&it| !moved[it][usize::from(aim.to.is_of_ceilings())]);
            match aim.to {
                Mark::Home if shifted[sector][plane] => {
                    (aim.to, *bounce) = (if aim.by == 0.0 { Mark::Back } else { Mark::Here }, None);
                }
                Mark::LowestFloor | Mark::HighestFloor | Mark::LowestCeiling | Mark::HighestCeiling
                    if is_fixed =>
                {
                    let z =
                        self.mark(sector, aim.to, 0.0).map(|z| Aim { to: Mark::Base, by: z * UP + aim.by });
                    *aim = z.unwrap_or(*aim);
                }
                _ => {}
            }
        }
    }
}

fn bouncing(mut action: Action) -> Action {
    if let Action::Move { bounce, .. } = &mut action {
        *bounce = Some(true);
    }
    action
}

fn only(mut action: Action, only_way: Option<Way>) -> Action {
    if let Action::Move { way, .. } = &mut action {
        *way = only_way;
    }
    action
}
