//! What one square of the grid is made of.

use super::cell_key::declare_cell;
use super::form::Form;
use super::moves::Opens;
use super::slope::Slope;
use super::value::{Field, Value};
use super::wave::Wave;
use crate::error::{Error, Result};
use crate::limits::{COORDINATE, COUNT, FRACTION, LIGHT_PERIOD};
use crate::math::{Axis, Point};
use crate::texture::{Texture, builtin};

declare_cell! {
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
        /// Makes the cell a wall with this texture, which is solid below `top`.
        /// The four are for its north, east, south and west sides.
        pub wall as Wall: Option<[Texture; 4]> = None => Form::Wall;
        /// The texture of the ground.
        pub floor: Texture = builtin::default_floor() => Form::Texture, optional;
        /// On a storey, `false` leaves the floor out, and takes away a ceiling that is at the storey's
        /// base. That makes a stairwell. On the ground it must be `true`, the default.
        pub has_floor: bool = true;
        /// The texture under a slab from `ceiling_height` to `top`, without which the sky shows.
        pub ceiling as Ceiling: Option<Texture> = None => Form::Ceiling;
        /// Whether the sky ends at `ceiling_height`, where it stops bodies and hides what is beyond, as a ceiling does.
        pub capped as Capped: bool = false => Form::Flag;
        /// The height where the ground ends.
        /// The default is 0, and like every height it is within ±100,000.
        pub floor_height as FloorHeight: f64 = 0.0 => Form::Height;
        /// The height where a slab starts, and a pane or door ends.
        /// The default is 1.
        pub ceiling_height as CeilingHeight: f64 = 1.0 => Form::Height;
        /// The height where a wall or slab ends.
        /// The default is the highest `ceiling_height` among the roofed cells of the 3×3 neighbourhood,
        /// and for a wall at least 1.
        pub top as Top: Option<f64> = None => Form::Height, optional;
        /// What takes the place of `floor_height`, if the floor slopes.
        pub floor_slope: Option<Box<Slope>> = None;
        /// What takes the place of `ceiling_height`.
        pub ceiling_slope: Option<Box<Slope>> = None;
        /// What takes the place of `top`.
        pub top_slope: Option<Box<Slope>> = None;
        /// The texture of the vertical faces of a floor step or a slab.
        /// The default is `floor` or `ceiling`.
        pub side as Side: Option<Texture> = None => Form::Texture, optional;
        /// The texture of the upper face of a wall or slab.
        /// The default is the north wall or `ceiling`.
        pub roof as Roof: Option<Texture> = None => Form::Texture, optional;
        /// The ambient brightness, from 0 to 1.
        /// The default is 1.
        pub light as Light: f64 = 1.0 => Form::Number(FRACTION);
        /// Whether the light is even all over, and diminishes with distance: the sooner, the lower it is.
        pub diminish as Diminish: bool = false => Form::Flag;
        /// How the light comes and goes, between `light` and `low_light`.
        pub wave as Wave: Option<Wave> = None => Form::Choice(&Wave::NAMES), optional;
        /// The brightness that a `wave` falls to.
        /// The default is 0.
        pub low_light as LowLight: f64 = 0.0 => Form::Number(FRACTION);
        /// The seconds that one `wave` takes.
        /// The default is 2.
        pub period as Period: f64 = 2.0 => Form::Number(LIGHT_PERIOD);
        /// The texture of a thin see-through wall across the middle.
        pub pane as Pane: Option<Texture> = None => Form::Texture, optional;
        /// The texture of a sliding door across the middle.
        /// A cell cannot have both this and a pane.
        pub door as Door: Option<Texture> = None => Form::Texture, optional;
        /// Whether a door slides aside, rises or sinks.
        pub opens as Opens: Opens = Opens::Aside => Form::Choice(&Opens::NAMES);
        /// The axis that a pane or door runs along.
        /// The default follows the neighbouring walls.
        pub along as Along: Option<Axis> = None => Form::Choice(&Axis::NAMES), optional;
        /// The name of the key or other item that a door, a lift or a push wall needs, in at most 64 bytes.
        pub lock as Lock: Option<String> = None => Form::Name, optional;
        /// Whether the wall slides away when used, by up to two cells.
        /// Its place becomes a copy of the first cell that it slides into.
        pub push as Push: bool = false => Form::Flag;
        /// Makes the floor a lift, between `floor_height` and this height.
        pub lift as Lift: Option<f64> = None => Form::Number(COORDINATE), optional;
        /// Whether the player can work the lift by stepping on it or using it.
        /// By default they can, unless a trigger opens it.
        pub by_hand as ByHand: Option<bool> = None => Form::FlagOrAuto;
        /// Whether the floor carries what stands on it, as fast as its texture scrolls.
        pub carries as Carries: bool = false => Form::Flag;
        /// The texture of a see-through surface at `water_height`, under which bodies wade.
        pub water as Water: Option<Texture> = None => Form::Texture, optional;
        /// The height of the water's surface.
        /// The default is 0, and there is no water where the floor is as high.
        pub water_height as WaterHeight: f64 = 0.0 => Form::Number(COORDINATE);
        /// What a game's triggers call it, in at most 64 bytes.
        /// The engine gives it no meaning.
        pub name as Name: String = String::new() => Form::Name, optional;
        /// The health that its floor takes each second in a game.
        /// The default is 20 if that glows, and otherwise 0.
        pub damage as Damage: Option<u32> = None => Form::Count(COUNT), optional;
    }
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
        Self::plain()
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

    /// Whether a ceiling or a capped sky is over its floor.
    pub(crate) fn has_slab(&self) -> bool {
        self.wall.is_none() && (self.ceiling.is_some() || self.capped)
    }

    /// In the order of [`Slope::KEYS`].
    pub(crate) fn slopes(&self) -> [Option<&Slope>; 3] {
        [&self.floor_slope, &self.ceiling_slope, &self.top_slope].map(Option::as_deref)
    }

    pub(crate) fn has_slopes(&self) -> bool {
        self.slopes().iter().any(Option::is_some)
    }

    /// Sets the number of one of [`Slope::KEYS`], by its place among those.
    pub(crate) fn set_height(&mut self, which: usize, z: f64) {
        *match which {
            0 => &mut self.floor_height,
            1 => &mut self.ceiling_height,
            _ => self.top.insert(z),
        } = z;
    }

    /// The height of its floor at a point, when it is a cell or a shape with this outline.
    pub(crate) fn floor_at(&self, outline: &[Point], point: Point) -> f64 {
        self.floor_slope.as_ref().map_or(self.floor_height, |slope| slope.at(outline, point))
    }

    /// The highest that its ceiling is in a cell.
    pub(crate) fn ceiling_peak(&self, cell: (i32, i32)) -> f64 {
        self.ceiling_slope
            .as_ref()
            .map_or(self.ceiling_height, |slope| slope.range(&crate::grid::corners(cell))[1])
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
        if self.wall.is_none() && !self.has_slab() {
            return self.floor_height;
        }
        self.top.unwrap_or_else(|| {
            highest_ceiling().max(if self.wall.is_some() { 1.0 } else { self.ceiling_height })
        })
    }

    /// What a storey takes of a map's defaults.
    pub(crate) fn upstairs(&self) -> Self {
        self.with(&[
            CellKey::Wall(None),
            CellKey::Top(None),
            CellKey::FloorHeight(0.0),
            CellKey::CeilingHeight(1.0),
        ])
    }

    /// Checks the rules that the renderer and the physics rely on.
    pub(crate) fn validate(&self, placing: Placing) -> Result<()> {
        self.check_ranges()?;
        let mut slopes = Slope::KEYS.into_iter().zip(self.slopes());
        slopes.try_for_each(|(key, slope)| slope.map_or(Ok(()), |slope| slope.validate(key)))?;
        // A slope is checked where it comes to lie, and here no comparison with it holds.
        let level = |slope: &Option<_>, z: f64| if slope.is_some() { f64::NAN } else { z };
        let (floor_height, ceiling_height, top) = (
            level(&self.floor_slope, self.floor_height),
            level(&self.ceiling_slope, self.ceiling_height),
            self.top.map(|top| level(&self.top_slope, top)),
        );
        let lowest = match self.wall {
            Some(_) => [("top", top), ("top", None)],
            None => [("floor_height", Some(floor_height)), ("lift", self.lift)],
        };
        if let Some((key, _)) = lowest
            .iter()
            .find(|(_, height)| placing == Placing::Storey && *height < Some(0.0) && height.is_some())
        {
            return Err(Error::new(format!(
                "`{key}` cannot be negative on a storey, where heights count from the base"
            ))
            .about_keys(&[key]));
        }
        if self.wall.is_some() {
            return Ok(());
        }
        let roofed = self.has_slab();
        let (fault, keys): (String, &[&str]) = if !self.has_floor && placing != Placing::Storey {
            ("`floor` cannot be false on the ground; `void = true` makes a hole".into(), &["floor"])
        } else if roofed && ceiling_height < floor_height
            || self.leaf().is_some() && ceiling_height <= floor_height
        {
            let fault = format!(
                "`ceiling_height` ({ceiling_height}) must be above `floor_height` ({floor_height}); heights are absolute"
            );
            (fault, &["ceiling_height", "floor_height"])
        } else if let Some(top) = top.filter(|&top| roofed && top < ceiling_height) {
            let fault = format!("`top` ({top}) cannot be below `ceiling_height` ({ceiling_height})");
            (fault, &["top", "ceiling_height"])
        } else if let Some(lift) =
            self.lift.filter(|&lift| placing == Placing::Only && roofed && lift > ceiling_height)
        {
            let fault = format!("`lift` ({lift}) cannot be above `ceiling_height` ({ceiling_height})");
            (fault, &["lift", "ceiling_height"])
        } else if self.pane.is_some() && self.door.is_some() {
            ("a cell cannot have both a `pane` and a `door`".into(), &["pane", "door"])
        } else if self.lift.is_some() && self.leaf().is_some() {
            ("a `lift` cannot carry a `pane` or a `door`".into(), &["lift", "pane", "door"])
        } else {
            return Ok(());
        };
        Err(Error::new(fault).about_keys(keys))
    }

    /// A copy with some keys laid over it.
    pub(crate) fn with(&self, keys: &[CellKey]) -> Self {
        let mut cell = self.clone();
        keys.iter().for_each(|key| key.apply(&mut cell));
        cell
    }

    /// The keys that turn another cell into this one.
    pub(crate) fn keys_over(&self, other: &Self) -> impl Iterator<Item = CellKey> {
        let pairs = CellKey::all_of(self.clone()).zip(CellKey::all_of(other.clone()));
        pairs.filter(|(own, its)| own != its).map(|(own, _)| own)
    }
}

impl CellKey {
    /// The name that some keys give, if any.
    pub(crate) fn new_name(keys: &[Self]) -> Option<&str> {
        keys.iter().rev().find_map(|key| if let Self::Name(name) = key { Some(&**name) } else { None })
    }

    /// If it is one of [`Slope::KEYS`], its place among those, and its slope if it has one.
    pub(crate) fn height(&self) -> Option<(usize, Option<&Slope>)> {
        Some(match self {
            Self::FloorHeight(_) => (0, None),
            Self::CeilingHeight(_) => (1, None),
            Self::Top(_) => (2, None),
            Self::FloorSlope(slope) => (0, Some(slope)),
            Self::CeilingSlope(slope) => (1, Some(slope)),
            Self::TopSlope(slope) => (2, Some(slope)),
            _ => return None,
        })
    }
}
