//! A program with a game in it, which is the player's bytes and then a zip.

use std::env;
use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// A zip with no comment ends in a record of this length.
const END_RECORD: usize = 22;

/// This program, if it has a game in it.
pub fn own_game() -> Option<PathBuf> {
    env::current_exe().ok().filter(|path| ends_in_zip(path))
}

pub fn ends_in_zip(path: &Path) -> bool {
    let mut end = [0; END_RECORD];
    let read = |mut file: File| {
        file.seek(SeekFrom::End(-(END_RECORD as i64))).and_then(|_| file.read_exact(&mut end))
    };
    File::open(path).and_then(read).is_ok() && zip_length(&end).is_some()
}

/// A program without its game, unless it is not one that would play a game put in it.
pub fn player(program: &[u8]) -> Option<&[u8]> {
    // Every such program holds these words, since it looks for them.
    let mark = black_box(&b"This Skycaster plays the zip at its own end."[..]);
    let game = program.last_chunk().and_then(zip_length).unwrap_or(0);
    let player = &program[..program.len().checked_sub(game)?];
    player.windows(mark.len()).any(|bytes| bytes[0] == mark[0] && bytes == mark).then_some(player)
}

/// The record gives the size of the zip's directory, and where in the zip that starts.
fn zip_length(end: &[u8; END_RECORD]) -> Option<usize> {
    let number = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| end[at + byte])) as usize;
    end.starts_with(b"PK\x05\x06").then(|| number(12).saturating_add(number(16)).saturating_add(END_RECORD))
}
