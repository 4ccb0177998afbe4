//! Point lights and the air between them.

use super::form::Form;
use super::key::declare;
use crate::error::Result;
use crate::limits;

declare! {
    /// A coloured point light. Solids and opaque doors and panes shadow it; sprites do not.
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
    pub struct Light, plain(x: f64, y: f64), stored(Light::new(0.0, 0.0)) {
        /// Its position, in units east.
        pub x: f64 = x => Form::Number(limits::COORDINATE), required;
        /// Its position, in units south.
        pub y: f64 = y => Form::Number(limits::COORDINATE), required;
        /// Its height.
        /// The default is 0.7 above the lowest floor, or 0.7 of the way up to a ceiling lower than 1.
        pub z: Option<f64> = None => Form::Number(limits::COORDINATE), optional;
        /// Its colour.
        /// That is `0xRRGGBB`, and the default is white.
        pub color: u32 = 0xff_ffff => Form::Color;
        /// The distance at which it has faded to nothing, from 0.1 to 32.
        /// The default is 5.
        pub radius: f64 = 5.0 => Form::Number(limits::LIGHT_RADIUS);
        /// Its brightness close by, up to 16, where 1 equals full ambient light.
        /// The default is 1.
        pub intensity: f64 = 1.0 => Form::Number(limits::LIGHT_INTENSITY);
        /// The share of its brightness that comes and goes at random, as a flame's does.
        /// The default is 0.
        pub flicker: f64 = 0.0 => Form::Number(limits::FRACTION);
        /// The share of its brightness that fades and returns evenly.
        /// The default is 0.
        pub pulse: f64 = 0.0 => Form::Number(limits::FRACTION);
        /// The seconds that one pulse takes, from 0.05 to 3600.
        /// The default is 2.
        pub period: f64 = 2.0 => Form::Number(limits::LIGHT_PERIOD);
        /// What a game's triggers call it.
        pub(crate) name: Name = Name([0; _], 0) => Form::Name;
    }
}

/// Held in place, so that a light stays `Copy`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Name([u8; limits::NAME_BYTES], u8);

impl Name {
    /// There is none for a text that is too long.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; _];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self(bytes, text.len() as u8))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0[..self.1.into()]).expect("it was made from text")
    }
}

impl std::fmt::Debug for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Light {
    /// How far above the floor it hangs when it is given no height.
    pub(crate) const DEFAULT_HEIGHT: f64 = 0.7;

    /// A white light above the floor at (x, y).
    pub fn new(x: f64, y: f64) -> Self {
        Self::plain(x, y)
    }

    pub(crate) fn is_steady(&self) -> bool {
        self.flicker == 0.0 && self.pulse == 0.0
    }

    /// The share of its brightness that it has at a time. Pulses keep step, and flames do not.
    pub(crate) fn share_at(&self, time: f64) -> f64 {
        let seed = (self.x * 7.3 + self.y * 131.9).to_bits();
        let noise = |rate: f64| {
            let (beat, part) = ((time * rate).floor(), (time * rate).rem_euclid(1.0));
            let random = |beat: f64| super::wave::noise(seed, beat);
            random(beat) + (random(beat + 1.0) - random(beat)) * part * part * (3.0 - 2.0 * part)
        };
        let faded = 0.5 - 0.5 * libm::cos((time % self.period) / self.period * std::f64::consts::TAU);
        let share =
            (1.0 - self.flicker * (0.6 * noise(4.3) + 0.4 * noise(12.7))) * (1.0 - self.pulse * faded);
        crate::math::tame(share, 1.0, limits::FRACTION)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.check_ranges()
    }
}

declare! {
    /// The colours of a level's ambient light and fog.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Atmosphere, plain(), stored(Atmosphere::plain()) {
        /// The colour of the cells' ambient `light`.
        /// That is `0xRRGGBB`, and the default is white.
        pub ambient: u32 = 0xff_ffff => Form::Color;
        /// The colour that distant surfaces fade to.
        /// That is `0xRRGGBB`, and the default is black.
        pub fog: u32 = 0 => Form::Color;
        /// The distance at which a surface is half fog, at least 0.1 units.
        /// The default is 32.
        pub fog_distance: f64 = 32.0 => Form::Number(limits::FOG_DISTANCE);
    }
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self::plain()
    }
}

impl Atmosphere {
    pub(crate) fn validate(&self) -> Result<()> {
        self.check_ranges()
    }
}
