//! The zip in a program.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

/// How programs start: on Windows, on Linux, and on macOS for one processor or for several.
const MARKS: [&[u8]; 4] = [b"MZ", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// A zip with no comment ends in a record of this length.
const END_RECORD: usize = 22;

/// Where the zip lies in a program that `skycaster pack` has put one in. A signature may follow it.
///
/// ```
/// let zip = std::fs::read("tests/compatibility/v1.1/game.zip")?;
/// let program = [b"MZ", &zip[..], b"signature"].concat();
/// assert_eq!(skycaster::zip_in_program(&mut std::io::Cursor::new(program)), Some(2..2 + zip.len() as u64));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn zip_in_program(file: &mut (impl Read + Seek)) -> Option<Range<u64>> {
    let length = file.seek(SeekFrom::End(0)).ok()?;
    let mut read = |start: u64, count: u64| {
        let mut bytes = vec![0; usize::try_from(count).ok()?];
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
    };
    read(0, 4).filter(|start| MARKS.iter().any(|mark| start.starts_with(mark)))?;
    // A signature holds certificates, and on macOS up to two hashes of each page.
    let first = length.saturating_sub((1 << 18) + length / 64);
    let tail = read(first, length - first)?;
    let records = tail.windows(END_RECORD).enumerate().rev();
    records.filter(|(_, record)| matches!(record, [b'P', b'K', 5, 6, ..])).find_map(|(at, record)| {
        // The record gives the size of the zip's directory, and where in the zip that starts.
        let number = |at: usize| u64::from(u32::from_le_bytes([0, 1, 2, 3].map(|byte| record[at + byte])));
        let directory = (first + at as u64).checked_sub(number(12))?;
        let start = directory.checked_sub(number(16))?;
        let is_zip = read(directory, 4)? == b"PK\x01\x02" && read(start, 4)? == b"PK\x03\x04";
        is_zip.then_some(start..first + (at + END_RECORD) as u64)
    })
}
