//! The fields of a program's headers.

/// The 32 bits at `at`, low byte first.
pub fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
