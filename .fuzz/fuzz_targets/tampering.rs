//! Changing the bytes inside a snapshot. Its checksum is mended, or nothing would get past that.

use std::io::{Read, Write};

pub struct Unpacked {
    /// What comes before the checksum, and what that is of once it is inflated.
    signature: Vec<u8>,
    state: Vec<u8>,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

impl Unpacked {
    pub fn of(bytes: &[u8]) -> Self {
        let is_sum = |&at: &usize| bytes[at..at + 4] == checksum(&bytes[at + 4..]);
        let (at, mut state) = ((0..64).find(is_sum).unwrap(), Vec::new());
        flate2::read::DeflateDecoder::new(&bytes[at + 4..]).read_to_end(&mut state).unwrap();
        Self { signature: bytes[..at].into(), state }
    }

    /// Each three bytes of `changes` are a place and a value.
    pub fn changed(&self, changes: &[u8]) -> Vec<u8> {
        let mut state = self.state.clone();
        for &[low, high, value] in changes.as_chunks().0 {
            state[usize::from(u16::from_le_bytes([low, high])) % self.state.len()] = value;
        }
        let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
        encoder.write_all(&state).unwrap();
        let packed = encoder.finish().unwrap();
        [&self.signature, &checksum(&packed)[..], &packed].concat()
    }
}
