//! MSZIP: blocks of deflate, each of which may refer back into the ones before it.

use std::io::Read;

use flate2::read::DeflateDecoder;

use crate::limits;

/// How far back deflate reaches, and the most that a block holds.
const WINDOW: usize = 32 << 10;

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    const DAMAGED: &str = "is a compressed `.x` model that is cut off or damaged; save it as text or binary";
    // The whole length comes first, which the blocks give too.
    let (mut rest, mut bytes) = (packed.get(4..).ok_or(DAMAGED)?, Vec::new());
    // Each block costs a window's copying, however little it holds.
    for _ in 0..limits::MODEL_BYTES as usize / WINDOW {
        let [low, high, packed_low, packed_high, b'C', b'K', ..] = *rest else { break };
        let end = 4 + usize::from(u16::from_le_bytes([packed_low, packed_high]));
        let length = usize::from(u16::from_le_bytes([low, high])).min(WINDOW);
        let block = inflate(rest.get(6..end).ok_or(DAMAGED)?, &bytes[bytes.len().saturating_sub(WINDOW)..]);
        bytes.extend(block.filter(|block| block.len() == length).ok_or(DAMAGED)?);
        rest = &rest[end..];
    }
    match rest {
        [_, _, _, _, b'C', b'K', ..] => {
            Err(format!("unpacks to more than the limit of {} MiB", limits::MODEL_BYTES >> 20))
        }
        _ if bytes.is_empty() => Err(DAMAGED.into()),
        _ => Ok(bytes),
    }
}

/// The decoder learns the `history` from a stored block that is put before the real ones.
fn inflate(block: &[u8], history: &[u8]) -> Option<Vec<u8>> {
    let length = history.len() as u16;
    let stream = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), history, block].concat();
    let mut bytes = Vec::new();
    DeflateDecoder::new(&stream[..]).take(2 * WINDOW as u64 + 1).read_to_end(&mut bytes).ok()?;
    bytes.get(history.len()..).map(Vec::from)
}
