//! Doom's own format for sounds.

use super::directory::{int16, int32};

/// The lump as a WAV file, if it is such a sound: eight unsigned bits a sample, after a header of eight bytes.
pub fn as_wav(lump: &[u8]) -> Option<Vec<u8>> {
    let rate = u32::from(int16(lump.starts_with(&[3, 0]).then_some(lump)?, 2)? as u16);
    let samples = lump.get(8..)?.get(..int32(lump, 4)? as usize)?;
    let length = samples.len() as u32;
    let [whole, rate, length] = [length + 36, rate, length].map(u32::to_le_bytes);
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0";
    Some([b"RIFF", &whole[..], format, &rate, &rate, b"\x01\0\x08\0data", &length, samples].concat())
}
