//! Putting a zip in a program for macOS.
//!
//! `codesign` refuses a program with bytes that its header does not account for, so the zip becomes the end of
//! the table of strings, which is the last thing before the signature. That changes the header, and an Arm Mac
//! runs nothing whose signature does not fit. So a signed program is signed afresh as a linker does it: with
//! the hash of each page, and no certificate.

use super::header::number;

const HEADER: usize = 32;
const LC_SYMTAB: usize = 0x02;
const LC_SEGMENT_64: usize = 0x19;
const LC_CODE_SIGNATURE: usize = 0x1d;
/// What one hash covers, and what a segment's size in memory is a multiple of.
const PAGE: usize = 4096;
const SEGMENT_PAGE: usize = 16384;
const HASH: usize = 32;
/// The sizes of a signature's index, and of the fixed part of its code directory.
const INDEX: usize = 20;
const DIRECTORY: usize = 88;
const IDENTIFIER: &[u8] = b"skycaster\0";

/// There is nothing unless `player` is a 64-bit program for one kind of Mac.
pub fn join(player: &[u8], zip: &[u8]) -> Option<Vec<u8>> {
    let count = number(player.starts_with(b"\xcf\xfa\xed\xfe").then_some(player)?, 16)?;
    let next = |&at: &usize| at.checked_add(number(player, at + 4).filter(|&size| size > 0)?);
    let find = |kind, name: &[u8]| {
        let is_named = |at: usize| player.get(at + 8..).is_some_and(|rest| rest.starts_with(name));
        let mut commands = std::iter::successors(Some(HEADER), next).take(count);
        commands.find(|&at| number(player, at) == Some(kind) && is_named(at))
    };
    let (text, links) = (find(LC_SEGMENT_64, b"__TEXT\0")?, find(LC_SEGMENT_64, b"__LINKEDIT\0")?);
    let (symbols, signature) = (find(LC_SYMTAB, b"")?, find(LC_CODE_SIGNATURE, b""));

    let kept = signature.map_or(Some(player.len()), |at| number(player, at + 8))?.min(player.len());
    let mut program = [&player[..kept], zip].concat();
    program.resize(program.len().next_multiple_of(16), 0);
    let end = program.len();
    let signature_size =
        signature.map_or(0, |_| INDEX + DIRECTORY + IDENTIFIER.len() + end.div_ceil(PAGE) * HASH);
    let links_size = (end + signature_size).checked_sub(number(player, links + 40)?)?;
    let sizes = [
        (symbols + 20, end.checked_sub(number(player, symbols + 16)?)?),
        (links + 32, links_size.next_multiple_of(SEGMENT_PAGE)),
        (links + 48, links_size),
    ];
    for (at, value) in sizes
        .into_iter()
        .chain(signature.into_iter().flat_map(|at| [(at + 8, end), (at + 12, signature_size)]))
    {
        program.get_mut(at..at + 4)?.copy_from_slice(&u32::try_from(value).ok()?.to_le_bytes());
    }
    if signature.is_some() {
        program.extend(sign(
            &program,
            signature_size,
            [number(player, text + 40)?, number(player, text + 48)?],
        ));
    }
    Some(program)
}

/// A signature of `size` bytes, for a program whose code has this place and length.
fn sign(program: &[u8], size: usize, [code_start, code_length]: [usize; 2]) -> Vec<u8> {
    const VERSION: usize = 0x2_0400;
    const AD_HOC_BY_LINKER: usize = 0x2_0002;
    /// A byte each: a hash's size, SHA-256, no platform, and the logarithm of a page's size.
    const HASHING: usize = 0x2002_000c;
    const MAIN_PROGRAM: usize = 1;
    let index = [0xfade_0cc0, size, 1, 0, INDEX];
    let directory =
        [0xfade_0c02, size - INDEX, VERSION, AD_HOC_BY_LINKER, DIRECTORY + IDENTIFIER.len(), DIRECTORY];
    let pages = [0, program.len().div_ceil(PAGE), program.len(), HASHING];
    let code = [0, code_start, 0, code_length, 0, MAIN_PROGRAM];
    let words = [&index[..], &directory, &pages, &[0; 6], &code].concat();
    let fixed =
        words.into_iter().flat_map(|word| (word as u32).to_be_bytes()).chain(IDENTIFIER.iter().copied());
    fixed.chain(program.chunks(PAGE).flat_map(hmac_sha256::Hash::hash)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Code up to 8192, strings from 8200, and a signature from 8208.
    fn player() -> Vec<u8> {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let segment = |name: &[u8; 16], start, size| {
            [&words(&[0x19, 72])[..], name, &words(&[0, 0, size, 0, start, 0, size, 0, 0, 0, 0, 0])].concat()
        };
        let mut bytes = [
            words(&[0xfeed_facf, 0x0100_000c, 0, 2, 4, 184, 0, 0]),
            segment(b"__TEXT\0\0\0\0\0\0\0\0\0\0", 0, 8192),
            segment(b"__LINKEDIT\0\0\0\0\0\0", 8192, 116),
            words(&[2, 24, 8192, 0, 8200, 8, 0x1d, 16, 8208, 100]),
        ]
        .concat();
        bytes.resize(8308, 7);
        bytes
    }

    #[test]
    fn the_header_accounts_for_every_byte_and_each_page_has_its_hash() {
        let program = join(&player(), &[9; 5000]).unwrap();
        let field = |at| number(&program, at).unwrap();
        assert_eq!(program[8208..13208], [9; 5000]);
        assert_eq!([field(144) + field(152), field(208) + field(212)], [program.len(); 2]);
        assert_eq!([field(192) + field(196), field(208)], [13216; 2]);
        let (code, signature) = program.split_at(13216);
        let hashes = 20 + u32::from_be_bytes(signature[36..40].try_into().unwrap()) as usize;
        assert_eq!(
            signature[hashes..],
            code.chunks(4096).flat_map(hmac_sha256::Hash::hash).collect::<Vec<_>>()
        );
        assert_eq!(join(&program[..8208], &[9; 5000]).unwrap(), program);
    }

    #[test]
    fn a_header_that_is_cut_off_is_not_taken_for_one() {
        assert!((0..200).all(|length| join(&player()[..length], b"zip").is_none()));
    }
}
