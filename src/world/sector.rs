//! An area with one floor, one ceiling and one light.

use std::hash::{Hash, Hasher};

use super::height::{Height, Tilt, Tract};
use super::piston::Bearer;
use super::solid::{Brightness, Lift, Material, Role, Solid, Water};
use crate::error::{Error, Result, check_range};
use crate::map::moves::Moved;
use crate::map::{Cell, CellKey, Slope};
use crate::math::Incline;
use crate::sky::Sky;
use crate::texture::Texture;
use crate::{limits, math};

/// What one storey has over an area: a cell of its grid, with the shapes that lie there laid over it.
/// The area may be of any form, and in any number of parts. A wall is a sector that is filled.
#[derive(Clone, PartialEq)]
pub struct Sector {
    /// The ground is storey 0, and the rest count up from the lowest.
    pub storey: u8,
    /// What its heights count from.
    pub base: f64,
    pub keys: Cell,
    /// Where its wall or slab ends, with the default applied.
    pub top: f64,
    /// For each of [`Slope::KEYS`](crate::Slope) that slopes, how it rises from the number in that key.
    pub tilts: [Option<Box<Tilt>>; 3],
    /// For a wall that stands under a roof, the sector that has that roof.
    pub shelter: Option<Box<Sector>>,
    /// Shapes, by their places in the list: the last over it, the one that made its wall or slab,
    /// and the one that made it a lift.
    pub shape: Option<u32>,
    pub maker: Option<u32>,
    pub lifter: Option<u32>,
    /// The shapes that gave it its slopes. The rest are its cell's own.
    pub slopers: [Option<u32>; 3],
    /// The names that moves reach it by, from its cell's to that of its last shape.
    pub bearers: Vec<Bearer>,
}

impl Sector {
    /// One that no shape lies over. Its `top` is yet to be found.
    pub fn new(storey: u8, base: f64, keys: Cell) -> Self {
        let (tilts, shelter, shape, maker, lifter, slopers, bearers) = Default::default();
        Self { storey, base, keys, top: 0.0, tilts, shelter, shape, maker, lifter, slopers, bearers }
    }

    /// Lays a key of a shape over it.
    pub fn take_key(&mut self, key: &CellKey, shape: u32) {
        key.apply(&mut self.keys);
        if let Some((which, slope)) = key.height() {
            self.slopers[which] = slope.map(|_| shape);
            self.bearers.iter_mut().for_each(|bearer| bearer.planes[which] = false);
            self.bearers.retain(|bearer| bearer.planes.contains(&true));
        } else if let CellKey::Lift(_) = key {
            self.lifter = Some(shape);
        }
    }

    /// Lets moves reach it by the name of its cell or of a shape, if any are of that name.
    pub fn take_name(&mut self, name: &str, shape: Option<u32>, moved: &Moved) {
        self.bearers.extend(moved.get(name).map(|&planes| Bearer { name: name.into(), shape, planes }));
    }

    /// The keys that its air goes by. Over a sheltered wall, those are the roof's.
    pub fn air(&self) -> &Cell {
        &self.shelter.as_deref().unwrap_or(self).keys
    }

    pub fn brightness(&self) -> Brightness {
        Brightness::new(self.air(), self.shape.unwrap_or(0))
    }

    /// Checks the rules that [`Cell::validate`] leaves for where a slope comes to lie.
    pub fn validate(&self, tract: &Tract) -> Result<()> {
        let Self { ref keys, top, ref tilts, .. } = *self;
        let lows = [keys.floor_height, keys.ceiling_height, top];
        let heights =
            [0, 1, 2].map(|which| Height { low: lows[which] as f32, tilt: tilts[which].as_deref() });
        for (key, height) in Slope::KEYS.into_iter().zip(heights) {
            [height.low, height.peak()]
                .into_iter()
                .try_for_each(|z| check_range(key, z.into(), limits::COORDINATE))?;
        }
        let lowest = if keys.wall.is_some() { 2 } else { 0 };
        if self.storey > 0 && tract.where_below(heights[lowest], Height::level(0.0)).is_some() {
            let message = format!(
                "`{}` cannot be negative on a storey, where heights count from the base",
                Slope::KEYS[lowest]
            );
            return Err(Error::new(message).about_keys(&[Slope::KEYS[lowest]]));
        }
        for (under, over) in [(0, 1), (1, 2)].into_iter().filter(|_| keys.has_slab()) {
            let Some(corner @ [x, y]) = tract.where_below(heights[over], heights[under]) else { continue };
            let ([low, high], [one, other]) = (
                [under, over].map(|it| heights[it].at(corner) as f32),
                [under, over].map(|it| Slope::KEYS[it]),
            );
            let message = format!(
                "`{one}` ({low}) is above `{other}` ({high}) at the corner ({}, {})",
                x as f32, y as f32
            );
            return Err(Error::new(message).about_keys(&if tilts[under].is_some() {
                [one, other]
            } else {
                [other, one]
            }));
        }
        Ok(())
    }

    /// Its own solids, lowest first.
    pub fn solids(&self) -> Vec<Solid> {
        let (keys, bottom) = (&self.keys, if self.storey == 0 { f64::NEG_INFINITY } else { 0.0 });
        let light = self.air().diminish.then(|| self.brightness());
        if let Some(sides @ [north, ..]) = &keys.wall {
            let roof = keys.roof.as_ref().unwrap_or(north);
            let wall = self.solid(Role::Wall, [bottom, self.top], [roof, north], sides.each_ref());
            let slab = self.shelter.as_ref().and_then(|roof| roof.slab());
            return [Solid { light, ..wall }].into_iter().chain(slab).collect();
        }
        let (floor, side) = (&keys.floor, keys.side.as_ref().unwrap_or(&keys.floor));
        let lift =
            |end| Lift { rest: self.base + keys.floor_height, end: self.base + end, shape: self.lifter };
        let ground = keys.has_floor.then(|| Solid {
            lift: keys.lift.map(lift),
            // A picture moves against its `scroll`.
            carry: keys.carries.then(|| floor.placement().scroll.map(|speed| -speed)),
            water: keys.water.as_ref().map(|texture| {
                Water { height: (self.base + keys.water_height) as f32, surface: Material::new(texture) }
                    .into()
            }),
            light,
            ..self.solid(Role::Floor, [bottom, keys.floor_height], [floor; 2], [side; 4])
        });
        ground.into_iter().chain(self.slab()).collect()
    }

    fn slab(&self) -> Option<Solid> {
        let Self { ref keys, top, .. } = *self;
        let ceiling = keys.ceiling.as_ref().or(keys.capped.then_some(&keys.floor))?;
        let [roof, side] = [&keys.roof, &keys.side].map(|own| own.as_ref().unwrap_or(ceiling));
        let slab = self.solid(Role::Slab, [keys.ceiling_height, top], [roof, ceiling], [side; 4]);
        Some(Solid { shows_sky: keys.ceiling.is_none(), ..slab })
    }

    fn solid(
        &self,
        role: Role,
        heights: [f64; 2],
        [upper, lower]: [&Texture; 2],
        sides: [&Texture; 4],
    ) -> Solid {
        let [bottom, top] = heights.map(|height| (self.base + height) as f32);
        let own = match role {
            Role::Slab => [&self.tilts[1], &self.tilts[2]],
            Role::Wall => [&None, &self.tilts[2]],
            _ => [&None, &self.tilts[0]],
        };
        // A tilt makes up for the rounding of its height, so that neighbours still meet exactly.
        let tilt = |side: usize| {
            let (tilt, lost) =
                (own[side].as_deref()?, self.base + heights[side] - f64::from([bottom, top][side]));
            Some(Tilt { plane: Incline { offset: tilt.plane.offset + lost, ..tilt.plane }, ..*tilt }.into())
        };
        let moves = [0, 1].map(|end| self.bearers.iter().any(|bearer| bearer.ends(role)[end]));
        Solid {
            bottom,
            top,
            built: [bottom, top],
            // A ceiling that rises pushes its top up.
            moves: [moves[0], moves[0] || moves[1]],
            piston: None,
            drawn_bottom: bottom,
            carry: None,
            water: None,
            lifted: [top; 2],
            tilts: [0, 1].map(tilt),
            lift: None,
            role,
            storey: self.storey,
            shows_sky: false,
            light: None,
            upper: Material::new(upper),
            lower: Material::new(lower),
            sides: sides.map(Material::new),
        }
    }
}

impl Hash for Sector {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Cell { wall, floor, ceiling, side, roof, pane, door, name, lock, damage, .. } = &self.keys;
        let Cell { floor_height, ceiling_height, light, lift, .. } = self.keys;
        (self.storey, wall, floor, [ceiling, side, roof, pane, door], name, lock, damage).hash(state);
        [self.top, floor_height, ceiling_height, light, lift.unwrap_or(0.0)].map(f64::to_bits).hash(state);
    }
}

impl Solid {
    /// The ground of a sky, if it has any.
    pub fn backdrop(sky: &Sky) -> Option<Self> {
        let floor_height = math::tame(sky.ground_height, 0.0, limits::COORDINATE);
        let cell = Cell { floor: sky.ground.clone()?, floor_height, ..Cell::default() };
        Some(Self { role: Role::Backdrop, ..Sector::new(0, 0.0, cell).solids().pop()? })
    }
}
