//! XPM as it is really saved.
//!
//! An XPM image is a C array of strings. Editors and people vary the C around the strings, and the
//! decoder accepts one spelling, so the strings are taken out and handed over in that spelling.

use std::io::{Cursor, Read, Write};

use image::{ImageDecoder, ImageResult};
use image_extras::xpm::XpmDecoder;

/// Enough for 4096×4096 pixels of four characters, and their palette.
const FILE_BYTES: u64 = 96 << 20;

/// Colours that ImageMagick and today's X11 name, but not the decoder's X11R6.
const NEWER_NAMES: [(&str, &str); 18] = [
    ("aqua", "#00ffff"),
    ("crimson", "#dc143c"),
    ("debianred", "#d70751"),
    ("fractal", "#808080"),
    ("fuchsia", "#ff00ff"),
    ("indigo", "#4b0082"),
    ("lime", "#00ff00"),
    ("olive", "#808000"),
    ("opaque", "#000000"),
    ("rebeccapurple", "#663399"),
    ("silver", "#c0c0c0"),
    ("teal", "#008080"),
    ("transparent", "None"),
    ("webgray", "#808080"),
    ("webgreen", "#008000"),
    ("webgrey", "#808080"),
    ("webmaroon", "#800000"),
    ("webpurple", "#800080"),
];

/// Whether the first bytes of a file are those of an XPM image.
pub fn is_xpm(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.contains("XPM */") || head.contains("XPM*/") || head.contains("static") && head.contains("char")
}

pub fn decoder(file: impl Read) -> ImageResult<impl ImageDecoder> {
    let mut source = Vec::new();
    file.take(FILE_BYTES).read_to_end(&mut source)?;
    // A backslash is a symbol like any other, but the decoder refuses it. No file has this control code.
    source.iter_mut().filter(|byte| **byte == b'\\').for_each(|byte| *byte = 1);
    let mut plain = b"/* XPM */\nstatic char *image[] = {\n".to_vec();
    let mut strings = strings(&source);
    // A hot spot or `XPMEXT` may follow these four numbers, and extensions the pixels.
    let header = String::from_utf8_lossy(strings.next().unwrap_or_default());
    let header: Vec<&str> = header.split_ascii_whitespace().take(4).collect();
    let [height, colors, symbol_length] =
        [1, 2, 3].map(|at| header.get(at).and_then(|it| it.parse().ok()).unwrap_or(0));
    write!(plain, "\"{}", header.join(" "))?;
    for (index, string) in strings.take(usize::saturating_add(colors, height)).enumerate() {
        plain.extend_from_slice(b"\",\n\"");
        match string.split_at_checked(symbol_length).filter(|_| index < colors) {
            Some((symbol, visuals)) => {
                plain.extend_from_slice(symbol);
                write!(plain, " c {}", color(&String::from_utf8_lossy(visuals)))?;
            }
            None => plain.extend_from_slice(string),
        }
    }
    plain.extend_from_slice(b"\"\n};\n");
    XpmDecoder::new(Cursor::new(plain))
}

/// The best of a palette entry's visuals, such as `m white c light blue`, in a form that the decoder knows.
fn color(visuals: &str) -> String {
    // Colour, greys, four greys, black and white; and last a symbolic name, which is no colour.
    const KEYS: [&str; 5] = ["c", "g", "g4", "m", "s"];
    let value = |key: &&str| {
        let words = visuals.split_ascii_whitespace().skip_while(|word| word != key).skip(1);
        Some(words.take_while(|word| !KEYS.contains(word)).collect::<String>()).filter(|it| !it.is_empty())
    };
    let value = KEYS[..4].iter().find_map(value).unwrap_or_default();
    let value = value.to_ascii_lowercase();
    // Today's X11 has its own old colours under this prefix, beside the web's.
    let value = value.strip_prefix("x11").unwrap_or(&value);
    let newer = NEWER_NAMES.iter().find(|(name, _)| *name == value).map(|&(_, color)| color.into());
    newer.or_else(|| by_levels(value)).unwrap_or_else(|| value.into())
}

/// X11's `rgb:ff/80/00`, or ImageMagick's `srgb(255,128,0)` or `gray(128)`.
fn by_levels(value: &str) -> Option<String> {
    if let Some(levels) = value.strip_prefix("rgb:") {
        return Some(format!("#{}", levels.replace('/', "")));
    }
    let levels = value.strip_suffix(')')?.split_once('(')?.1.split(',').map(|level| level.parse::<u8>().ok());
    match levels.collect::<Option<Vec<_>>>()?[..] {
        [red, green, blue] | [red @ green @ blue] => Some(format!("#{red:02x}{green:02x}{blue:02x}")),
        _ => None,
    }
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
