//! What a WAD has that is not played.

use std::path::Path;

use crate::error::Problem;
use crate::files::wad::{Wad, int32};

/// Whether a lump, given by its name and its bytes, is of some sort.
type Test = fn(&[u8], &[u8]) -> bool;

const SORTS: [(&str, Test); 5] = [
    ("MIDI music", |_, bytes| bytes.starts_with(b"MUS\x1a") || bytes.starts_with(b"MThd")),
    ("ACS", |name, bytes| name == b"LOADACS" || name == b"BEHAVIOR" && has_scripts(bytes)),
    ("DECORATE", |name, _| name == b"DECORATE"),
    ("ZScript", |name, _| name == b"ZSCRIPT"),
    ("DeHackEd", |name, _| name == b"DEHACKED"),
];

/// Every level in Hexen's format has a BEHAVIOR, if only one with no script.
fn has_scripts(behavior: &[u8]) -> bool {
    // ZDoom's own form lists its scripts in a chunk, and may leave Hexen's list empty.
    let listed = int32(behavior, 4).and_then(|list| int32(behavior, list as usize));
    behavior.starts_with(b"ACS\0") && listed.is_some_and(|count| count > 0)
        || behavior.windows(4).any(|word| word == b"SPTR")
}

pub fn note(wad: &Wad, path: &Path) -> Option<Problem> {
    let lumps = || wad.lumps.iter().enumerate().map(|(number, lump)| (lump.name.bytes(), wad.data(number)));
    let has = |test: Test| lumps().any(|(name, bytes)| !bytes.is_empty() && test(name, bytes));
    let found: Vec<_> = SORTS.into_iter().filter(|sort| has(sort.1)).map(|sort| sort.0).collect();
    let message = format!("the WAD has these, which are not played: {}", found.join(", "));
    (!found.is_empty()).then(|| Problem::note(message).in_file(path))
}
