//! Point lights and the air between them.

use crate::error::{Result, check_range};
use crate::limits;

/// A coloured point light. Walls, steps and slabs shadow it; doors, panes and sprites do not.
///
/// ```
/// use skycaster::{Light, Map, World};
///
/// let mut world = World::new(&Map::new(8, 8)?)?;
/// let mut flash = Light::new(4.5, 2.5);
/// (flash.color, flash.radius) = (0xff9040, 3.0);
/// let id = world.add_light(flash)?;
/// assert_eq!(world.remove_light(id), Some(flash));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its position, in units east.
    pub x: f64,
    /// Its position, in units south.
    pub y: f64,
    /// Its height. The default is 0.7 above the floor, or 0.7 of the way up to a ceiling lower than 1.
    pub z: Option<f64>,
    /// `0xRRGGBB`. The default is white.
    pub color: u32,
    /// The distance at which it has faded to nothing, from 0.1 to 32. The default is 5.
    pub radius: f64,
    /// Its brightness close by, where 1, the default, equals full ambient light. Up to 16.
    pub intensity: f64,
}

impl Light {
    /// A white light above the floor at (x, y).
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, z: None, color: 0xff_ffff, radius: 5.0, intensity: 1.0 }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        check_range("x", self.x, limits::COORDINATE)?;
        check_range("y", self.y, limits::COORDINATE)?;
        check_range("z", self.z.unwrap_or(0.0), limits::COORDINATE)?;
        check_range("radius", self.radius, limits::LIGHT_RADIUS)?;
        check_range("intensity", self.intensity, limits::LIGHT_INTENSITY)
    }
}

/// The colours of a level's ambient light and fog.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atmosphere {
    /// The colour of the cells' ambient `light`, `0xRRGGBB`. The default is white.
    pub ambient: u32,
    /// The colour that distant surfaces fade to, `0xRRGGBB`. The default is black.
    pub fog: u32,
    /// The distance at which a surface is half fog, at least 0.1 units. The default is 32.
    pub fog_distance: f64,
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self { ambient: 0xff_ffff, fog: 0, fog_distance: 32.0 }
    }
}

impl Atmosphere {
    pub(crate) fn validate(&self) -> Result<()> {
        check_range("fog_distance", self.fog_distance, limits::FOG_DISTANCE)
    }
}
