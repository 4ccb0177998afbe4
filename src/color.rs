//! Colours packed as `0xAARRGGBB`. A frame's pixels leave the top byte zero.

pub const RGB: u32 = 0x00ff_ffff;
pub const OPAQUE: u32 = 0xff00_0000;

pub fn pack([r, g, b, a]: [u8; 4]) -> u32 {
    u32::from_be_bytes([a, r, g, b])
}

pub fn unpack(color: u32) -> [u8; 4] {
    let [a, r, g, b] = color.to_be_bytes();
    [r, g, b, a]
}

/// Red, green and blue, each from 0 to 1.
pub fn fractions(color: u32) -> [f32; 3] {
    let [r, g, b, _] = unpack(color);
    [r, g, b].map(|channel| f32::from(channel) / 255.0)
}

/// The pixel that lies `weight` 256ths of the way from `from` to `to`.
#[inline(always)]
pub fn mix(from: u32, to: u32, weight: u32) -> u32 {
    let channels = |mask: u32| (((from & mask) * (256 - weight) + (to & mask) * weight) >> 8) & mask;
    channels(0x00ff_00ff) | channels(0x0000_ff00)
}

/// `color` laid over the pixel `below`, by its alpha.
#[inline(always)]
pub fn over(color: u32, below: u32) -> u32 {
    let alpha = color >> 24;
    mix(below, color, alpha + (alpha >> 7))
}
