//! The geometry of a cube's faces. +X is east, +Y up and +Z north.
//!
//! On a face, `s` runs rightwards and `t` downwards as seen from inside, as in OpenGL and Vulkan.

use std::ops::Neg;

/// The number of the +Y face, in the order +X −X +Y −Y +Z −Z.
pub const TOP: usize = 2;
pub const BOTTOM: usize = 3;
pub const SIDES: [usize; 4] = [0, 1, 4, 5];

/// The `[x, y, z]` of a point on a face that lies `depth` from the centre.
pub fn point<T: Neg<Output = T>>(face: usize, s: T, t: T, depth: T) -> [T; 3] {
    match face {
        0 => [depth, -t, -s],
        1 => [-depth, -t, s],
        2 => [s, depth, t],
        3 => [s, -depth, -t],
        4 => [s, -t, depth],
        _ => [-s, -t, -depth],
    }
}

/// The inverse of [`point`]: the face that a direction meets, and its `[s, t, depth]` there.
pub fn project<T: Copy + PartialOrd + Neg<Output = T>>([x, y, z]: [T; 3]) -> (usize, [T; 3]) {
    let faces = [[-z, -y, x], [z, -y, -x], [x, z, y], [x, -z, -y], [x, -y, z], [-x, -y, -z]];
    let face = (1..6).fold(0, |best, face| if faces[face][2] > faces[best][2] { face } else { best });
    (face, faces[face])
}

/// The face, column and row of a texel that may lie past one edge of `face`, and so on its neighbour.
pub fn fold(face: usize, column: i32, row: i32, side: i32) -> (usize, u32, u32) {
    // In half texels from the face's centre, the cube spans ±side and every texel's centre is whole.
    let [s, t] = [column, row].map(|index| 2 * index + 1 - side);
    let past = (s.abs().max(t.abs()) - side).clamp(0, 2 * side - 1);
    let (face, [s, t, _]) = project(point(face, s.clamp(-side, side), t.clamp(-side, side), side - past));
    (face, ((s + side) / 2) as u32, ((t + side) / 2) as u32)
}

/// Where a texel goes when its face is turned clockwise by `quarters`.
pub fn turn(column: i32, row: i32, side: i32, quarters: u32) -> (i32, i32) {
    (0..quarters).fold((column, row), |(column, row), _| (side - 1 - row, column))
}
