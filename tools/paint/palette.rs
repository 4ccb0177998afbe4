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
pub const BRICK: Ramp = Ramp(&[0x28121c, 0x5e322e, 0x965642, 0xbc8260, 0xecbc88]);
pub const SAND: Ramp = Ramp(&[0x38202a, 0x745236, 0xa88456, 0xd0b07a, 0xf6e4b0]);
pub const BASALT: Ramp = Ramp(&[0x120e1a, 0x35303c, 0x5c555c, 0x887e7c, 0xbcaca4]);
pub const SLATE: Ramp = Ramp(&[0x141626, 0x383e54, 0x5e687e, 0x8e9aa6, 0xc8d4d4]);
pub const JADE: Ramp = Ramp(&[0x0c1c20, 0x26463c, 0x4a765a, 0x84a882, 0xd4e6bc]);
pub const MOSS: Ramp = Ramp(&[0x121e1a, 0x324628, 0x5a6e36, 0x8c9a4c, 0xc8cc74]);
pub const EARTH: Ramp = Ramp(&[0x22161a, 0x52382c, 0x82603f, 0xa88858, 0xd0b884]);
pub const WOOD: Ramp = Ramp(&[0x22121a, 0x543426, 0x865e3a, 0xb28a54, 0xe4bc78]);
pub const BARK: Ramp = Ramp(&[0x160f18, 0x3a2a2c, 0x654e42, 0x917860, 0xc4ac88]);
pub const IRON: Ramp = Ramp(&[0x100f1a, 0x303442, 0x585e6c, 0x9098a0, 0xe4e6de]);
pub const STEEL: Ramp = Ramp(&[0x161c28, 0x424a58, 0x727c86, 0xa6aeae, 0xe8f0e4]);
pub const RUST: Ramp = Ramp(&[0x241218, 0x583024, 0x8e5432, 0xb87e48, 0xe8b068]);
pub const GOLD: Ramp = Ramp(&[0x301818, 0x76461c, 0xbc8628, 0xecc450, 0xfff8c8]);
pub const BONE: Ramp = Ramp(&[0x2a1c22, 0x6a5648, 0xa89474, 0xd6c8a2, 0xfaf4dc]);
pub const CRIMSON: Ramp = Ramp(&[0x240818, 0x620e22, 0xa81e28, 0xe04a38, 0xffc0a0]);
pub const HIDE: Ramp = Ramp(&[0x1e0a1a, 0x541622, 0x942e26, 0xc85e38, 0xf8b874]);
pub const PELT: Ramp = Ramp(&[0x140812, 0x30141c, 0x542426, 0x7e4234, 0xb07850]);
pub const DUSK: Ramp = Ramp(&[0x140a20, 0x38244e, 0x624480, 0x9878ac, 0xdcc4e0]);
pub const LEATHER: Ramp = Ramp(&[0x180e16, 0x36201e, 0x5c3a2c, 0x8a6244, 0xc8a478]);
pub const FIRE: Ramp = Ramp(&[0x400a10, 0xa01c10, 0xec5c14, 0xffb430, 0xfff8c8]);
pub const ARCANE: Ramp = Ramp(&[0x141450, 0x1c44b4, 0x2c90f0, 0x84e0ff, 0xffffff]);
pub const VENOM: Ramp = Ramp(&[0x082820, 0x106c34, 0x30b848, 0x98ec68, 0xf4ffd8]);
pub const VORTEX: Ramp = Ramp(&[0x1c0840, 0x5c20ac, 0x7468f0, 0x50dcf4, 0xf0ffff]);
