//! XPM as it is really saved.
//!
//! An XPM image is a C array of strings. Editors and people vary the C around the strings, and the
//! decoder accepts one spelling, so the strings are taken out and handed over in that spelling.

use std::io::{Cursor, Read};

use image::{ImageDecoder, ImageResult};
use image_extras::xpm::XpmDecoder;

/// Enough for 4096×4096 pixels of four characters, and their palette.
const FILE_BYTES: u64 = 96 << 20;

/// Whether the first bytes of a file are those of an XPM image.
pub fn is_xpm(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.contains("XPM */") || head.contains("XPM*/") || head.contains("static") && head.contains("char")
}

pub fn decoder(file: impl Read) -> ImageResult<impl ImageDecoder> {
    let mut source = Vec::new();
    file.take(FILE_BYTES).read_to_end(&mut source)?;
    let mut plain = b"/* XPM */\nstatic char *image[] = {\n".to_vec();
    for (index, string) in strings(&source).enumerate() {
        plain.extend_from_slice(if index == 0 { b"\"" } else { b",\n\"" });
        plain.extend_from_slice(string);
        plain.push(b'"');
    }
    plain.extend_from_slice(b"\n};\n");
    XpmDecoder::new(Cursor::new(plain))
}

/// The string literals outside comments. XPM has no escapes.
fn strings(mut source: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            match source {
                [] => return None,
                [b'/', b'*', rest @ ..] => {
                    source = &rest[rest.windows(2).position(|end| end == b"*/")? + 2..]
                }
                [b'/', b'/', rest @ ..] => source = &rest[rest.iter().position(|&end| end == b'\n')?..],
                [b'"', rest @ ..] => {
                    let length = rest.iter().position(|&end| end == b'"')?;
                    source = &rest[length + 1..];
                    return Some(&rest[..length]);
                }
                [_, rest @ ..] => source = rest,
            }
        }
    })
}
