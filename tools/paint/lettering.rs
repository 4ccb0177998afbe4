//! Fonts. They are pale, so that a game can give them any colour.
//!
//! Each line of the two text files is a character, and then its rows of dots from the top.

use crate::canvas::{CLEAR, Picture, opaque, paint, sheet};
use crate::palette::{Ramp, rgb};

const LETTERS: &str = include_str!("letters.txt");
const SMALL_LETTERS: &str = include_str!("small-letters.txt");
const SILVER: Ramp = Ramp(&[0x786c70, 0xc4bcb4, 0xffffff]);

/// Whether a character's line has a dot at a place.
fn has_dot(line: &str, x: i32, y: i32) -> bool {
    let row = usize::try_from(y).ok().and_then(|y| line.split(' ').nth(1 + y));
    row.zip(usize::try_from(x).ok()).is_some_and(|(row, x)| row.as_bytes().get(x) == Some(&b'#'))
}

/// A grid of all of a file's characters, each shaded from its top down.
fn font(text: &str, columns: u32, [width, height]: [u32; 2]) -> Picture {
    let lines: Vec<_> = text.lines().collect();
    sheet(columns, (lines.len() as u32).div_ceil(columns), |column, row| {
        let line = lines.get((row * columns + column) as usize).unwrap_or(&"");
        paint(width, height, |x, y| match has_dot(line, x as i32, y as i32) {
            true => opaque(SILVER.shade(1.15 - 0.7 * y / height as f32)),
            false => CLEAR,
        })
    })
}

pub fn letters() -> Picture {
    font(LETTERS, 32, [7, 10])
}

pub fn small_letters() -> Picture {
    font(SMALL_LETTERS, 38, [4, 6])
}

/// The font's figures at twice their size, with their corners smoothed, a bevel and a dark rim.
pub fn figures() -> Picture {
    let lines: Vec<_> =
        LETTERS.lines().filter(|line| line.starts_with(|it: char| it.is_ascii_digit())).collect();
    sheet(10, 1, |digit, _| {
        let is_inked = |x: i32, y: i32| {
            let (column, row) = ((x - 1).div_euclid(2), (y - 1).div_euclid(2));
            let (across, down) = (1 - 2 * (x & 1), 1 - 2 * (y & 1));
            let dot = |across, down| has_dot(lines[digit as usize], column + across, row + down);
            let is_in_corner = dot(across, 0) && dot(0, down) && !dot(-across, 0) && !dot(0, -down);
            let is_corner =
                !dot(across, 0) && !dot(0, down) && !dot(across, down) && dot(-across, 0) && dot(0, -down);
            if dot(0, 0) { !is_corner } else { is_in_corner }
        };
        paint(14, 16, |x, y| {
            let (x, y) = (x as i32, y as i32);
            if !is_inked(x, y) {
                let is_rim = (0..9).any(|place| is_inked(x + place % 3 - 1, y + place / 3 - 1));
                return if is_rim { opaque(rgb(0x140c10)) } else { CLEAR };
            }
            let bevel = f32::from(is_inked(x + 1, y) && is_inked(x, y + 1))
                - f32::from(is_inked(x - 1, y) && is_inked(x, y - 1));
            opaque(SILVER.shade(1.0 - 0.04 * y as f32 + 0.3 * bevel))
        })
    })
}
