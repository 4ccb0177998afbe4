//! A level's sectors and lines as shapes, carved out of a grid of rock.

use super::art::{Art, Role};
use super::faces::{Faces, bounds};
use super::records::{Level, Linedef, Sector};
use super::repairs::{Repair, Repairs};
use super::specials;
use super::units::{ACROSS, UP};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Cell, CellKey, Cells, Facade, Map, Shape, Slope};
use crate::math::{self, Point};
use crate::texture::{Peg, builtin};

/// Where a level lies on its grid.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The place of Doom's (0, 0), in whole units so that flats keep their alignment.
    pub origin: Point,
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
    /// It comes with the number of each line's shape, if that has one.
    pub fn map(&mut self) -> Result<(Map, Vec<Option<usize>>)> {
        let peaks =
            self.faces.0.iter().filter_map(|face| Some((&self.level.sectors[face.sector?], &face.points)));
        let peaks =
            peaks.flat_map(|(sector, points)| points.iter().map(|&point| sector.heights_at(point)[1]));
        let highest =
            self.level.sectors.iter().map(|sector| sector.heights[1]).chain(peaks).fold(0.0, f64::max);
        let rock = builtin::named("basalt").expect("it is built in");
        let defaults = Cell { top: Some((highest * UP).ceil() + 1.0), diminish: true, ..Cell::wall(rock) };
        let mut shapes = self.areas(&defaults)?;
        let mut numbers = Vec::new();
        for (number, line) in self.level.lines.iter().enumerate() {
            let shape = self.line(number, line)?;
            numbers.push(shape.is_some().then_some(shapes.len()));
            shapes.extend(shape);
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
        Ok((map, numbers))
    }

    fn areas(&mut self, rock: &Cell) -> Result<Vec<Shape>> {
        let (lights, mut shapes) = (specials::lights(self.level), Vec::new());
        let has_conveyors = self.level.sectors.iter().any(|sector| sector.carries);
        for face in &self.faces.0 {
            let mut keys = vec![CellKey::Wall(rock.wall.clone().filter(|_| face.sector.is_none()))];
            if let Some(number) = face.sector {
                let sector = &self.level.sectors[number];
                let mut flat = |which: usize| {
                    self.art.surface(&sector.flats[which], Role::Flat, None, self.frame.origin, self.repairs)
                };
                let (floor, ceiling) = (flat(0)?, (!sector.has_sky()).then(|| flat(1)).transpose()?);
                keys.extend([
                    CellKey::Floor(Some(floor)),
                    CellKey::Ceiling(ceiling),
                    CellKey::Capped(sector.has_sky()),
                    self.slope(sector, 0, &face.points)
                        .map_or(CellKey::FloorHeight(sector.heights[0] * UP), CellKey::FloorSlope),
                    self.slope(sector, 1, &face.points)
                        .map_or(CellKey::CeilingHeight(sector.heights[1] * UP), CellKey::CeilingSlope),
                    CellKey::Damage(Some(specials::nature(self.level, sector).damage)),
                ]);
                keys.extend(has_conveyors.then_some(CellKey::Carries(sector.carries)));
                keys.extend_from_slice(&lights[number]);
            }
            shapes.push(Shape { keys, ..self.shape(&face.points) });
        }
        self.note_self_references();
        Ok(shapes)
    }

    /// That of a sector's floor or ceiling, over an outline.
    fn slope(&self, sector: &Sector, plane: usize, outline: &[Point]) -> Option<Slope> {
        let slope = sector.slopes[plane]?;
        Some(Slope::Through([[0.0, 0.0], [64.0, 0.0], [0.0, 64.0]].map(|step| {
            let point = math::add(outline[0], step);
            let [x, y] = self.frame.place(point);
            [x, y, slope.at(point) * UP]
        })))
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

    pub fn shape(&self, points: &[Point]) -> Shape {
        Shape::new(points.iter().map(|&point| self.frame.place(point)).collect())
    }

    /// There is none for a line that shows nothing and stops nobody.
    fn line(&mut self, number: usize, line: &Linedef) -> Result<Option<Shape>> {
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
            muffles: line.muffles && !line.sides.contains(&None),
            ..self.shape(&ends)
        };
        Ok(shape.is_line().then_some(shape))
    }

    fn facade(&mut self, number: usize, line: &Linedef, which: usize) -> Result<Option<Box<Facade>>> {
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
                surface.scroll =
                    math::add(surface.scroll, specials::wall_scroll(level, line, surface.offset));
            }
            let role = if part == 1 && far.is_some() { Role::Hanging } else { Role::Wall };
            textures[part] =
                Some(self.art.surface(&surface, role, Some(pegs[part]), [0.0; 2], self.repairs)?);
        }
        let has_any = textures.iter().any(Option::is_some);
        let [upper, middle, lower] = textures;
        Ok(has_any.then(|| Facade { upper, middle, lower }.into()))
    }
}

/// The unit vector to a line's front.
pub fn rightward(ends @ [from, to]: [Point; 2]) -> Point {
    [to[1] - from[1], from[0] - to[0]].map(|it| it / math::length(ends))
}
