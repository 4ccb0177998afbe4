//! The colour ramps that every picture shares.
//!
//! Each runs from a cool shadow to a warm highlight. Shading picks a place on
//! a ramp and never multiplies a colour, which keeps shadows from going grey.

use crate::math::{Vec3, vec3};

/// Colours as `0xRRGGBB`, darkest first.
#[derive(Clone, Copy, PartialEq)]
pub struct Ramp(pub &'static [u32]);

/// Few enough shades that neighbouring pixels form deliberate clusters.
const STEPS: f32 = 16.0;

impl Ramp {
    /// The colour at `tone`, from 0 to 1.
    pub fn blend(self, tone: f32) -> Vec3 {
        let place = tone.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let index = (place as usize).min(self.0.len() - 2);
        rgb(self.0[index]).mix(rgb(self.0[index + 1]), place - index as f32)
    }

    /// The nearest of the ramp's fixed shades.
    pub fn shade(self, tone: f32) -> Vec3 {
        self.blend((tone * STEPS).round() / STEPS)
    }
}

pub fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red.into(), green.into(), blue.into())
}

pub const STONE: Ramp = Ramp(&[0x1c1a26, 0x494a58, 0x7d7c80, 0xaca89e, 0xe0dac4]);
pub const PAVING: Ramp = Ramp(&[0x201a20, 0x504646, 0x847868, 0xb0a48a, 0xded4b4]);
pub const BRICK: Ramp = Ramp(&[0x28121c, 0x622c2a, 0xa0503a, 0xc88056, 0xecbc88]);
pub const SAND: Ramp = Ramp(&[0x38202a, 0x78502f, 0xb0854e, 0xd8b474, 0xf6e4b0]);
pub const BASALT: Ramp = Ramp(&[0x120e1a, 0x342e40, 0x5c5462, 0x887c82, 0xbcaca4]);
pub const SLATE: Ramp = Ramp(&[0x141626, 0x343e58, 0x5a6c86, 0x8a9eae, 0xc8d4d4]);
pub const JADE: Ramp = Ramp(&[0x0c1c20, 0x224a40, 0x468062, 0x82b088, 0xd4e6bc]);
pub const MOSS: Ramp = Ramp(&[0x121e1a, 0x2e4a26, 0x587630, 0x8ca044, 0xc8cc74]);
pub const EARTH: Ramp = Ramp(&[0x22161a, 0x52382c, 0x82603f, 0xa88858, 0xd0b884]);
pub const WOOD: Ramp = Ramp(&[0x22121a, 0x583222, 0x8e5e34, 0xba8a4c, 0xe4bc78]);
pub const BARK: Ramp = Ramp(&[0x160f18, 0x3a2a2c, 0x654e42, 0x917860, 0xc4ac88]);
pub const IRON: Ramp = Ramp(&[0x100f1a, 0x303442, 0x585e6c, 0x9098a0, 0xe4e6de]);
pub const STEEL: Ramp = Ramp(&[0x161c28, 0x3e4c5c, 0x6e808c, 0xa2b2b4, 0xe8f0e4]);
pub const RUST: Ramp = Ramp(&[0x241218, 0x5c2c1e, 0x985028, 0xc47c3a, 0xe8b068]);
pub const GOLD: Ramp = Ramp(&[0x301818, 0x76461c, 0xbc8628, 0xecc450, 0xfff8c8]);
pub const BONE: Ramp = Ramp(&[0x2a1c22, 0x6a5648, 0xa89474, 0xd6c8a2, 0xfaf4dc]);
pub const CRIMSON: Ramp = Ramp(&[0x240818, 0x620e22, 0xa81e28, 0xe04a38, 0xffc0a0]);
pub const HIDE: Ramp = Ramp(&[0x1e0a1a, 0x5a1a22, 0x9c3828, 0xd06c3c, 0xf8b874]);
pub const LEATHER: Ramp = Ramp(&[0x180e16, 0x40241e, 0x70442c, 0xa06e44, 0xd4a870]);
pub const FIRE: Ramp = Ramp(&[0x400a10, 0xa01c10, 0xec5c14, 0xffb430, 0xfff8c8]);
pub const ARCANE: Ramp = Ramp(&[0x141450, 0x1c44b4, 0x2c90f0, 0x84e0ff, 0xffffff]);
pub const VORTEX: Ramp = Ramp(&[0x1c0840, 0x5c20ac, 0x7468f0, 0x50dcf4, 0xf0ffff]);
