//! Pictures: filling them, layering them and joining them into sheets.

use image::{Rgba, RgbaImage, imageops};
use rayon::prelude::*;

use crate::math::Vec3;

pub type Picture = RgbaImage;
pub type Pixel = Rgba<u8>;

pub const CLEAR: Pixel = Rgba([0; 4]);

pub fn translucent(colour: Vec3, opacity: f32) -> Pixel {
    match (opacity * 255.0).round() as u8 {
        0 => CLEAR,
        alpha => Rgba([colour.x as u8, colour.y as u8, colour.z as u8, alpha]),
    }
}

pub fn opaque(colour: Vec3) -> Pixel {
    translucent(colour, 1.0)
}

/// Calls `brush` with the centre of every pixel.
pub fn paint(width: u32, height: u32, brush: impl Fn(f32, f32) -> Pixel + Sync) -> Picture {
    let bytes = (0..width * height)
        .into_par_iter()
        .flat_map_iter(|i| brush((i % width) as f32 + 0.5, (i / width) as f32 + 0.5).0)
        .collect();
    Picture::from_raw(width, height, bytes).expect("four bytes were made for each pixel")
}

pub fn layered(mut back: Picture, front: &Picture) -> Picture {
    imageops::overlay(&mut back, front, 0, 0);
    back
}

/// Joins equal pictures, made by `cell(column, row)`, into a grid.
pub fn sheet(columns: u32, rows: u32, cell: impl Fn(u32, u32) -> Picture) -> Picture {
    let cells: Vec<_> = (0..columns * rows).map(|i| cell(i % columns, i / columns)).collect();
    let (width, height) = cells[0].dimensions();
    Picture::from_fn(width * columns, height * rows, |x, y| {
        cells[(y / height * columns + x / width) as usize][(x % width, y % height)]
    })
}

/// A row of frames, each given its place in the loop from 0 up to 1.
pub fn animation(frames: u32, frame: impl Fn(f32) -> Picture) -> Picture {
    sheet(frames, 1, |index, _| frame(index as f32 / frames as f32))
}

/// Lowers a sprite until it touches the bottom row, so that it never hovers.
pub fn grounded(sprite: &Picture) -> Picture {
    let gap = sprite.rows().rev().position(|mut row| row.any(|pixel| pixel[3] > 0));
    let mut lowered = Picture::new(sprite.width(), sprite.height());
    imageops::replace(&mut lowered, sprite, 0, gap.unwrap_or(0) as i64);
    lowered
}
