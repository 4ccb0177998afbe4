//! The air between two solids, and the faces that are seen from it.

use super::surface::{Face, Flat, Wall};
use crate::map::Shape;
use crate::math::{Plane, dot};
use crate::texture::placement::Extent;
use crate::texture::{Peg, Texture};
use crate::world::height::Height;
use crate::world::pose::Pose;
use crate::world::side::Trim;
use crate::world::solid::{Role, Solid};
use crate::world::stack::Stack;

#[derive(Clone, Copy)]
pub struct Gap<'w> {
    /// That which the solids are of.
    pub stack: &'w Stack,
    pub floor: Option<&'w Solid>,
    pub ceiling: Option<&'w Solid>,
    /// Infinite where there is no solid, and a slope's lowest.
    pub low: f32,
    pub high: f32,
    /// Its light at this moment, if that diminishes with distance.
    pub light: Option<f32>,
    /// Whether its rays have yet to cross its water.
    pub awaits_water: bool,
}

/// What lies behind a side: a stack, and the edges of shapes that give its faces their textures.
#[derive(Clone, Copy)]
pub struct Beyond<'w> {
    pub stack: &'w Stack,
    pub trims: &'w [Trim],
}

impl<'w> Gap<'w> {
    /// `floor` comes with its top.
    pub fn new(
        stack: &'w Stack,
        floor: Option<(&'w Solid, f32)>,
        ceiling: Option<&'w Solid>,
        time: f64,
    ) -> Self {
        let (floor, low) = (floor.map(|(floor, _)| floor), floor.map_or(f32::NEG_INFINITY, |(_, top)| top));
        let high = ceiling.map_or(f32::INFINITY, |ceiling| ceiling.drawn_bottom);
        Self {
            stack,
            floor,
            ceiling,
            low,
            high,
            awaits_water: false,
            light: floor.and_then(|floor| floor.light).map(|light| light.at(time)),
        }
    }

    pub fn is_of(&self, stack: &Stack) -> bool {
        std::ptr::eq(self.stack, stack)
    }

    #[inline]
    pub fn heights(&self) -> [Height<'w>; 2] {
        [
            Height { low: self.low, tilt: self.floor.and_then(|floor| floor.tilts[1].as_deref()) },
            Height { low: self.high, tilt: self.ceiling.and_then(|ceiling| ceiling.tilts[0].as_deref()) },
        ]
    }

    pub fn floor_face(&self) -> Option<Face<'w>> {
        let (floor, light, slope) = (self.floor?, self.light, self.heights()[0].slope());
        let (is_backdrop, material) = (floor.role == Role::Backdrop, &floor.upper);
        Some(Face::Flat(Flat {
            z: if slope.is_some() { 0.0 } else { self.low },
            slope,
            is_ceiling: false,
            is_backdrop,
            is_water: false,
            shows_sky: false,
            material,
            light,
        }))
    }

    /// The surface of its water, from above or from below, if it has any.
    pub fn water_face(&self, eye_height: f64) -> Option<Flat<'w>> {
        let water =
            self.floor?.water.as_deref().filter(|it| self.low < it.height && it.height < self.high)?;
        Some(Flat {
            z: water.height,
            slope: None,
            is_ceiling: eye_height < water.height.into(),
            is_backdrop: false,
            is_water: true,
            shows_sky: false,
            material: &water.surface,
            light: self.light,
        })
    }

    pub fn ceiling_face(&self) -> Option<Face<'w>> {
        let (&Solid { shows_sky, lower: ref material, .. }, light) = (self.ceiling?, self.light);
        let slope = self.heights()[1].slope();
        Some(Face::Flat(Flat {
            z: if slope.is_some() { 0.0 } else { self.high },
            slope,
            is_ceiling: true,
            is_backdrop: false,
            is_water: false,
            shows_sky,
            material,
            light,
        }))
    }

    /// What the gap sees of a face between two heights.
    pub fn wall(
        &self,
        plane: Plane,
        texture: &'w Texture,
        extent: Extent,
        [bottom, top]: [f32; 2],
    ) -> Wall<'w> {
        // Solids may touch, so the gap is named by the top of its floor. The ground's may be a lift's.
        let air = self
            .floor
            .filter(|floor| floor.bottom > f32::NEG_INFINITY)
            .map_or(f32::NEG_INFINITY, |floor| self.low.max(floor.underside_at(Pose::Drawn).peak()));
        Wall {
            plane,
            texture,
            extent,
            thing: None,
            line: None,
            bottom: bottom.max(self.low),
            top: top.min(self.heights()[1].peak()),
            air: Some(air),
            light: self.light,
            shows_sky: false,
            opacity: None,
        }
    }

    /// What it sees of the side of a solid of some place, which ends at `top` at its highest.
    pub fn side(
        &self,
        plane: Plane,
        (solid, top): (&'w Solid, f32),
        place: Beyond<'w>,
        shapes: &'w [Shape],
    ) -> Wall<'w> {
        let (material, own) =
            (solid.side(plane.normal), place.trims.iter().find(|trim| trim.storey == solid.storey));
        let texture = own.and_then(|trim| trim.texture(shapes, solid.role)).unwrap_or(&material.texture);
        // A face that another storey has cut goes by that one's outline, unless it is on the grid.
        let trim =
            own.or_else(|| place.trims.last().filter(|_| plane.is_slanted() || plane.offset.fract() != 0.0));
        let u = trim.map_or(0.0, |trim| trim.u) - dot(plane.right(), material.shift.map(f64::from));
        let bottom =
            if solid.role == Role::Slab { solid.drawn_bottom } else { solid.drawn_bottom.max(self.low) };
        let travel = solid.travel();
        // A picture that fits is not squeezed as its face gets shorter, but goes out of sight.
        let heights = match solid.role {
            Role::Slab => [bottom, top.max(solid.upside(Pose::Lit).peak() + travel)],
            _ => [bottom + travel.min(0.0), top],
        };
        // One sky runs on into the next, with no wall between them.
        let sky = place
            .stack
            .solids
            .last()
            .filter(|cap| cap.shows_sky && self.ceiling.is_some_and(|own| own.shows_sky));
        let peg = match texture.placement().peg {
            None => travel,
            Some(Peg::Floor) => self.low,
            Some(Peg::Ceiling) => sky.map_or(self.high, |cap| cap.drawn_bottom),
            Some(Peg::Edge) => {
                if solid.role == Role::Slab {
                    solid.drawn_bottom
                } else {
                    top
                }
            }
        };
        let extent = Extent { u, heights, peg: if peg.is_finite() { peg } else { top }, ends: None };
        let wall = self.wall(plane, texture, extent, [solid.drawn_bottom, top]);
        Wall {
            air: wall.air.filter(|_| material.shift == [0.0; 2]),
            shows_sky: sky.is_some() && solid.shows_sky,
            ..wall
        }
    }
}
