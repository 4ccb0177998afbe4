//! What one square of the grid is made of.

use crate::error::{Error, Result, check_range};
use crate::limits;
use crate::math::Axis;
use crate::texture::{Texture, builtin};

/// One square of the grid: a wall, a roofed floor or an open floor.
///
/// The fields are the map file's cell keys. Heights are absolute on the ground, and count from the
/// base on a storey. A field that does not apply is ignored. The default is a flagstone floor under the sky.
///
/// ```
/// use skycaster::{Cell, Map, Texture};
///
/// let mut bridge = Cell::default();
/// bridge.ceiling = Some(Texture::builtin("planks")?);
/// (bridge.ceiling_height, bridge.top) = (1.5, Some(1.75));
/// Map::new(8, 8)?.set_cell(3, 4, Some(bridge))?;
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Makes the cell solid below `top`. The textures are for its north, east, south and west sides.
    pub wall: Option<[Texture; 4]>,
    /// The upper face of the ground.
    pub floor: Texture,
    /// On a storey, `false` leaves the floor out, and takes away a ceiling that is at the storey's
    /// base. That makes a stairwell. On the ground it must be `true`, the default.
    pub has_floor: bool,
    /// The underside of a slab from `ceiling_height` to `top`. Without one, the sky shows.
    pub ceiling: Option<Texture>,
    /// The cell is solid below this. The default is 0, and like every height it is within ±100,000.
    pub floor_height: f64,
    /// Where a slab starts, and a pane or door ends. The default is 1.
    pub ceiling_height: f64,
    /// Where a wall or slab ends. The default is the highest `ceiling_height` among the roofed
    /// cells of the 3×3 neighbourhood, and for a wall at least 1.
    pub top: Option<f64>,
    /// The vertical faces of a floor step or a slab. The default is `floor` or `ceiling`.
    pub side: Option<Texture>,
    /// The upper face of a wall or slab. The default is the north wall or `ceiling`.
    pub roof: Option<Texture>,
    /// Ambient brightness, from 0 to 1. The default is 1.
    pub light: f64,
    /// A thin see-through wall across the middle.
    pub pane: Option<Texture>,
    /// A sliding door across the middle. A cell cannot have both this and a pane.
    pub door: Option<Texture>,
    /// The axis that a pane or door runs along. The default follows the neighbouring walls.
    pub along: Option<Axis>,
    /// The name of the key that the door needs, in at most 64 bytes.
    pub lock: Option<String>,
    /// Whether the wall slides away when used, by up to two cells. Its place becomes a copy of
    /// the first cell that it slides into.
    pub push: bool,
    /// Makes the floor a lift, between `floor_height` and this height.
    pub lift: Option<f64>,
    /// What a game calls it, in at most 64 bytes. The engine gives it no meaning.
    pub name: String,
    /// The health that its floor takes each second in a game. The default is 20 if that glows, and otherwise 0.
    pub damage: Option<u32>,
}

/// Where a cell lies, which decides some of its rules. Where there are storeys, one may open the
/// ceiling over a lift, so the lift's way is checked once they are put together.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placing {
    /// On the ground of a map with no storey or shape.
    Only,
    Ground,
    Storey,
}

impl Default for Cell {
    fn default() -> Self {
        Self {
            wall: None,
            floor: builtin::default_floor(),
            ceiling: None,
            floor_height: 0.0,
            ceiling_height: 1.0,
            top: None,
            side: None,
            roof: None,
            light: 1.0,
            pane: None,
            door: None,
            along: None,
            lock: None,
            push: false,
            lift: None,
            has_floor: true,
            name: String::new(),
            damage: None,
        }
    }
}

impl Cell {
    /// A wall with one texture on every side.
    pub fn wall(texture: Texture) -> Self {
        Self { wall: Some(std::array::from_fn(|_| texture.clone())), ..Self::default() }
    }

    pub(crate) fn is_roofed(&self) -> bool {
        self.wall.is_none() && self.ceiling.is_some()
    }

    /// Whether it is one block that never moves.
    pub(crate) fn is_plain(&self) -> bool {
        !self.push && self.pane.is_none() && self.door.is_none() && self.lift.is_none()
    }

    /// The door or pane, if one applies.
    pub(crate) fn leaf(&self) -> Option<&Texture> {
        self.door.as_ref().or(self.pane.as_ref()).filter(|_| self.wall.is_none())
    }

    /// Where its wall or slab ends, given the highest ceiling around it. For an open cell, its floor.
    pub(crate) fn top_under(&self, highest_ceiling: impl FnOnce() -> f64) -> f64 {
        if self.wall.is_none() && self.ceiling.is_none() {
            return self.floor_height;
        }
        self.top.unwrap_or_else(|| {
            highest_ceiling().max(if self.wall.is_some() { 1.0 } else { self.ceiling_height })
        })
    }

    /// What a storey takes of a map's defaults.
    pub(crate) fn upstairs(&self) -> Self {
        Self { wall: None, top: None, floor_height: 0.0, ceiling_height: 1.0, ..self.clone() }
    }

    /// Checks each value on its own.
    pub(crate) fn check_ranges(&self) -> Result<()> {
        let Self { floor_height, ceiling_height, .. } = *self;
        let heights = [
            ("floor_height", Some(floor_height)),
            ("ceiling_height", Some(ceiling_height)),
            ("top", self.top),
            ("lift", self.lift),
        ];
        for (name, height) in heights {
            check_range(name, height.unwrap_or(0.0), limits::COORDINATE)?;
        }
        check_range("light", self.light, limits::FRACTION)?;
        check_range("damage", self.damage.unwrap_or(0).into(), 0.0..=(*limits::COUNT.end()).into())?;
        for (key, name) in [("lock", self.lock.as_deref().unwrap_or("")), ("name", &self.name)] {
            if name.len() > limits::NAME_BYTES {
                return Err(Error::new(format!(
                    "`{key}` must be a name of at most {} bytes",
                    limits::NAME_BYTES
                )));
            }
        }
        Ok(())
    }

    /// Checks the rules that the renderer and the physics rely on.
    pub(crate) fn validate(&self, placing: Placing) -> Result<()> {
        self.check_ranges()?;
        let Self { floor_height, ceiling_height, .. } = *self;
        let lowest = match self.wall {
            Some(_) => [("top", self.top), ("top", None)],
            None => [("floor_height", Some(floor_height)), ("lift", self.lift)],
        };
        if let Some((key, _)) = lowest
            .iter()
            .find(|(_, height)| placing == Placing::Storey && *height < Some(0.0) && height.is_some())
        {
            return Err(Error::new(format!(
                "`{key}` cannot be negative on a storey, where heights count from the base"
            )));
        }
        if self.wall.is_some() {
            return Ok(());
        }
        let roofed = self.ceiling.is_some();
        let fault = if !self.has_floor && placing != Placing::Storey {
            "`floor` cannot be false on the ground; `void = true` makes a hole".into()
        } else if (roofed || self.leaf().is_some()) && ceiling_height <= floor_height {
            format!(
                "`ceiling_height` ({ceiling_height}) must be above `floor_height` ({floor_height}); heights are absolute"
            )
        } else if let Some(top) = self.top.filter(|&top| self.is_roofed() && top < ceiling_height) {
            format!("`top` ({top}) cannot be below `ceiling_height` ({ceiling_height})")
        } else if let Some(lift) =
            self.lift.filter(|&lift| placing == Placing::Only && roofed && lift >= ceiling_height)
        {
            format!("`lift` ({lift}) must be below `ceiling_height` ({ceiling_height})")
        } else if self.pane.is_some() && self.door.is_some() {
            "a cell cannot have both a `pane` and a `door`".into()
        } else if self.lift.is_some() && self.leaf().is_some() {
            "a `lift` cannot carry a `pane` or a `door`".into()
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }
}
