//! Ways of dividing a texture into stones, boards and plates.

use crate::math::hypot;
use crate::noise::hash;
use crate::relief::{SIZE, mottle};

/// The piece that a point falls in.
#[derive(Clone, Copy)]
pub struct Cell {
    pub id: i32,
    /// Pixels to the nearest border.
    pub edge: f32,
    /// The point's offset from the middle of the piece.
    pub dx: f32,
    pub dy: f32,
}

impl Cell {
    /// A value from -1 to 1 that is the same all over the piece.
    pub fn random(self, seed: i32) -> f32 {
        hash(self.id, 0, seed)
    }
}

/// A rectangle as left, top, width and height. It may wrap round the texture.
pub type Block = (u8, u8, u8, u8);

/// Finds the point among `layout`, whose corners are rounded by `radius`.
pub fn blocks(x: f32, y: f32, layout: impl IntoIterator<Item = Block>, radius: f32) -> Cell {
    let locate = |((left, top, width, height), id): (Block, i32)| {
        let (half_x, half_y) = (f32::from(width) / 2.0, f32::from(height) / 2.0);
        // The half-pixel shift centres each joint on one row of pixels.
        let dx = (x - 0.5 - f32::from(left)).rem_euclid(SIZE) - half_x;
        let dy = (y - 0.5 - f32::from(top)).rem_euclid(SIZE) - half_y;
        let (over_x, over_y) = (dx.abs() - half_x + radius, dy.abs() - half_y + radius);
        let outside = hypot(over_x.max(0.0), over_y.max(0.0)) + over_x.max(over_y).min(0.0);
        Cell { id, edge: radius - outside, dx, dy }
    };
    let cells = layout.into_iter().zip(0..).map(locate);
    cells.max_by(|a, b| a.edge.total_cmp(&b.edge)).expect("a layout has blocks")
}

/// Rows of equal blocks, every other row shifted by half a block.
pub fn running_bond(width: u8, height: u8) -> impl Iterator<Item = Block> {
    let side = SIZE as u8;
    (0..side / height).flat_map(move |row| {
        (0..side / width).map(move |i| (i * width + row % 2 * width / 2, row * height, width, height))
    })
}

/// Irregular polygons: the Voronoi diagram of a jittered, staggered grid.
pub fn polygons(x: f32, y: f32, (across, down): (i32, i32), seed: i32) -> Cell {
    let (width, height) = (SIZE / across as f32, SIZE / down as f32);
    let mut sites: [Cell; 25] = std::array::from_fn(|n| {
        let i = (x / width).floor() as i32 + n as i32 % 5 - 2;
        let j = (y / height).floor() as i32 + n as i32 / 5 - 2;
        let row = j.rem_euclid(down);
        let id = row * across + i.rem_euclid(across);
        let stagger = (row % 2) as f32 * 0.5;
        let dx = x - (i as f32 + stagger + 0.33 * hash(id, 1, seed)) * width;
        let dy = y - (j as f32 + 0.5 + 0.33 * hash(id, 2, seed)) * height;
        Cell { id, edge: 0.0, dx, dy }
    });
    // Measuring in grid steps makes the polygons as stretched as the grid.
    let reach = |site: &Cell| (site.dx / width).powi(2) + (site.dy / height).powi(2);
    sites.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
    let [nearest, others @ ..] = sites;
    let to_border = |other: &Cell| {
        let slope_x = (other.dx - nearest.dx) / (width * width);
        let slope_y = (other.dy - nearest.dy) / (height * height);
        (reach(other) - reach(&nearest)) / (2.0 * hypot(slope_x, slope_y))
    };
    Cell { edge: others.iter().map(to_border).fold(f32::MAX, f32::min), ..nearest }
}

/// Whether the point lies on one of a few wandering hairline cracks.
pub fn cracked(x: f32, y: f32, seed: i32) -> bool {
    let wander = |salt| 2.5 * mottle(x, y, (8, 8), seed + salt);
    mottle(x, y, (4, 4), seed) > 0.22 && polygons(x + wander(1), y + wander(2), (3, 2), seed).edge < 0.5
}
