//! A level's sectors and lines as shapes, carved out of a grid of rock.

use super::art::{Art, Role};
use super::faces::{Faces, bounds};
use super::records::{Activation, Level, Line};
use super::repairs::{Repair, Repairs};
use super::{ACROSS, UP, specials};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::map::{Cell, CellKey, Cells, Facade, Map, Shape};
use crate::math::{self, Point};
use crate::texture::{Peg, builtin};

/// Where a level lies on its grid.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The place of Doom's (0, 0), in whole units so that flats keep their alignment.
    origin: Point,
    size: [usize; 2],
}

impl Frame {
    /// It has a cell of rock all round.
    pub fn around(points: &[Point]) -> Result<Self> {
        let [low, high] = bounds(points).map(|corner| corner.map(|it| it * ACROSS));
        let origin = [1.0 - low[0].floor(), 1.0 + high[1].ceil()];
        let size = [high[0].ceil() + origin[0] + 1.0, origin[1] - low[1].floor() + 1.0].map(|it| it as usize);
        if size.iter().any(|&side| side > limits::GRID_SIDE) {
            return Err(Error::too_large(format!("is wider than the limit of {} cells", limits::GRID_SIDE)));
        }
        Ok(Self { origin, size })
    }

    pub fn place(self, [x, y]: Point) -> Point {
        [self.origin[0] + x * ACROSS, self.origin[1] - y * ACROSS]
    }
}

pub struct Builder<'a> {
    pub level: &'a Level,
    pub faces: &'a Faces,
    pub frame: Frame,
    pub art: &'a mut Art,
    pub repairs: &'a mut Repairs,
}

impl Builder<'_> {
    /// `exits` are what the usual exit and the secret one do. The map comes with their triggers.
    pub fn map(&mut self, exits: [Action; 2]) -> Result<(Map, Vec<Trigger>)> {
        let highest = self.level.sectors.iter().map(|sector| sector.heights[1]).fold(0.0, f64::max);
        let rock = builtin::named("basalt").expect("it is built in");
        let defaults = Cell { top: Some((highest * UP).ceil() + 1.0), diminish: true, ..Cell::wall(rock) };
        let mut shapes = self.areas(&defaults)?;
        let triggers = self.exits(exits, &mut shapes);
        for (number, line) in self.level.lines.iter().enumerate() {
            shapes.extend(self.line(number, line)?);
        }
        if shapes.len() > limits::SHAPES {
            return Err(Error::too_large(format!(
                "has more than the limit of {} lines and areas",
                limits::SHAPES
            )));
        }
        let [width, height] = self.frame.size;
        let mut map = Map {
            shapes,
            defaults: defaults.clone(),
            ..Map::from_cells(Cells::filled(width, height, defaults))
        };
        map.atmosphere.fog_distance = *limits::FOG_DISTANCE.end();
        Ok((map, triggers))
    }

    fn areas(&mut self, rock: &Cell) -> Result<Vec<Shape>> {
        let (lights, mut shapes) = (specials::lights(self.level), Vec::new());
        for face in &self.faces.0 {
            let mut keys = vec![CellKey::Wall(rock.wall.clone().filter(|_| face.sector.is_none()))];
            if let Some(number) = face.sector {
                let sector = &self.level.sectors[number];
                let mut flat = |which: usize| {
                    self.art.surface(&sector.flats[which], Role::Flat, None, self.frame.origin, self.repairs)
                };
                keys.extend([
                    CellKey::Floor(Some(flat(0)?)),
                    CellKey::Ceiling((!sector.has_sky()).then(|| flat(1)).transpose()?),
                    CellKey::Capped(sector.has_sky()),
                    CellKey::FloorHeight(sector.heights[0] * UP),
                    CellKey::CeilingHeight(sector.heights[1] * UP),
                ]);
                keys.extend_from_slice(&lights[number]);
            }
            shapes.push(Shape { keys, ..self.shape(&face.points) });
        }
        self.note_self_references();
        Ok(shapes)
    }

    fn note_self_references(&mut self) {
        // For each sector with a line, whether all of them have it on both sides.
        let mut is_alone = vec![None; self.level.sectors.len()];
        for sectors in self.level.lines.iter().map(|line| self.level.sectors_of(line)) {
            for sector in sectors.into_iter().flatten() {
                *is_alone[sector].get_or_insert(true) &= sectors[0] == sectors[1];
            }
        }
        for sector in (0..is_alone.len()).filter(|&sector| is_alone[sector] == Some(true)) {
            self.repairs.note(Repair::SelfReferring, format_args!("sector {sector}"));
        }
    }

    fn shape(&self, points: &[Point]) -> Shape {
        Shape::new(points.iter().map(|&point| self.frame.place(point)).collect())
    }

    /// There is none for a line that shows nothing and stops nobody.
    fn line(&mut self, number: usize, line: &Line) -> Result<Option<Shape>> {
        if line.sides == [None; 2] {
            return Ok(None);
        }
        let ends @ [from, to] = self.level.ends(line);
        // Rock stops bodies by itself, but an untidy wall may have none behind it.
        let lacks_rock = |side: usize| {
            let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
            self.faces.locate(math::advanced(middle, rightward(ends), [0.25, -0.25][side])).is_some()
        };
        let blocks = line.sides.iter().position(Option::is_none).map_or(line.blocks, lacks_rock);
        let shape = Shape {
            front: self.facade(number, line, 0)?,
            back: self.facade(number, line, 1)?,
            blocks,
            ..self.shape(&ends)
        };
        Ok(shape.is_line().then_some(shape))
    }

    fn facade(&mut self, number: usize, line: &Line, which: usize) -> Result<Option<Box<Facade>>> {
        let level = self.level;
        let Some(side) = line.sides[which].map(|side| &level.sides[side]) else { return Ok(None) };
        let (near, far) =
            (&level.sectors[side.sector], level.sectors_of(line)[1 - which].map(|it| &level.sectors[it]));
        let pegs = [
            if line.is_upper_unpegged { Peg::Ceiling } else { Peg::Edge },
            if line.is_lower_unpegged { Peg::Floor } else { Peg::Ceiling },
            if line.is_lower_unpegged { Peg::Ceiling } else { Peg::Edge },
        ];
        let shows = far.map_or([false, near.heights[0] < near.heights[1], false], |far| {
            [
                far.heights[1] < near.heights[1] && !(far.has_sky() && near.has_sky()),
                false,
                far.heights[0] > near.heights[0],
            ]
        });
        let mut textures = [None, None, None];
        for (part, mut surface) in
            side.parts.into_iter().enumerate().filter(|(part, _)| far.is_some() || *part == 1)
        {
            if surface.is_blank() {
                if shows[part] {
                    self.repairs.note(Repair::BareFace, format_args!("line {number}"));
                }
                continue;
            }
            if which == 0 {
                surface.scroll = specials::wall_scroll(level, line, surface.offset);
            }
            let role = if part == 1 && far.is_some() { Role::Hanging } else { Role::Wall };
            textures[part] =
                Some(self.art.surface(&surface, role, Some(pegs[part]), [0.0; 2], self.repairs)?);
        }
        let has_any = textures.iter().any(Option::is_some);
        let [upper, middle, lower] = textures;
        Ok(has_any.then(|| Facade { upper, middle, lower }.into()))
    }

    /// Lays a named strip along each line that ends the level.
    fn exits(&self, actions: [Action; 2], shapes: &mut Vec<Shape>) -> Vec<Trigger> {
        let mut triggers = Vec::<Trigger>::new();
        for line in self.level.lines.iter().filter(|line| line.sides != [None; 2]) {
            let Some((activation, is_secret)) = specials::exit(self.level, line) else { continue };
            // How far it reaches behind the line. No tick's step is as long as a strip is wide.
            let (on, word, behind) = match activation {
                Activation::Cross => (Occasion::Enter, "line", 8.0),
                Activation::Use => (Occasion::Use, "switch", 1.0),
                Activation::Shoot => (Occasion::Shoot, "target", 1.0),
            };
            let (at, ends) =
                (format!("{}exit-{word}", if is_secret { "secret-" } else { "" }), self.level.ends(line));
            let corners = [(0, 8.0), (1, 8.0), (1, -behind), (0, -behind)];
            let corners = corners.map(|(end, aside)| math::advanced(ends[end], rightward(ends), aside));
            shapes.push(Shape { keys: vec![CellKey::Name(at.clone())], ..self.shape(&corners) });
            if triggers.iter().all(|trigger| trigger.at != at) {
                triggers.push(Trigger {
                    on,
                    at,
                    actions: vec![actions[usize::from(is_secret)].clone()],
                    ..Trigger::plain()
                });
            }
        }
        triggers
    }
}

/// The unit vector to a line's front.
fn rightward(ends @ [from, to]: [Point; 2]) -> Point {
    [to[1] - from[1], from[0] - to[0]].map(|it| it / math::length(ends))
}
