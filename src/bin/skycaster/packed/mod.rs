//! A program with a game in it, which is the player's bytes, a zip, and perhaps a signature.

mod header;
mod mach_o;

use std::env;
use std::fs::File;
use std::hint::black_box;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::LazyLock;

use skycaster::zip_in_program;

use header::number;

/// This program, if it has a game in it.
pub fn own_game() -> Option<PathBuf> {
    static OWN: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let path = env::current_exe().ok()?;
        zip_in_program(&mut File::open(&path).ok()?).map(|_| path)
    });
    OWN.clone()
}

/// A program without its game, unless it is not one that would play a game put in it.
pub fn player(program: &[u8]) -> Option<&[u8]> {
    // Every such program holds these words, since it looks for them.
    let mark = black_box(&b"This Skycaster plays the zip at its own end."[..]);
    let player =
        &program[..zip_in_program(&mut Cursor::new(program)).map_or(program.len(), |zip| zip.start as usize)];
    player.windows(mark.len()).any(|bytes| bytes[0] == mark[0] && bytes == mark).then_some(player)
}

/// The two as one program, which its author can sign.
pub fn join(player: &[u8], zip: &[u8]) -> Vec<u8> {
    mach_o::join(player, zip).unwrap_or_else(|| {
        let mut program = without_certificates(player).unwrap_or_else(|| player.into());
        program.extend(zip);
        program
    })
}

/// A signed Windows program as it was before. Its certificates must come last, and would no longer fit it.
fn without_certificates(program: &[u8]) -> Option<Vec<u8>> {
    const PE32_PLUS: &[u8] = &[0x0b, 0x02];
    let header = number(program.starts_with(b"MZ").then_some(program)?, 0x3c)?;
    let optional = program.get(header..)?.starts_with(b"PE\0\0").then_some(header + 24)?;
    let entry = optional + if program.get(optional..)?.starts_with(PE32_PLUS) { 144 } else { 128 };
    let start = number(program, entry).filter(|&start| start > 0)?;
    let mut bare = program[..start.min(program.len())].to_vec();
    bare.get_mut(entry..entry + 8)?.fill(0);
    Some(bare)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signed_windows_player_loses_its_certificates() {
        let mut bare = vec![0; 512];
        bare[..2].copy_from_slice(b"MZ");
        bare[0x3c] = 64;
        bare[64..66].copy_from_slice(b"PE");
        bare[88..90].copy_from_slice(&[0x0b, 0x02]);
        let mut signed = [&bare[..], b"a signer"].concat();
        signed[232..240].copy_from_slice(&[0, 2, 0, 0, 8, 0, 0, 0]);
        for player in [&bare, &signed] {
            assert_eq!(join(player, b"zip"), [&bare[..], b"zip"].concat());
        }
    }
}
