//! The cube sky. On its four sides a screen column is one texture column with a constant step,
//! just as on the strip. Only the top and bottom are sampled pixel by pixel.

use super::{Brush, Track, texel};
use crate::render::kernel::fetch;
use crate::render::kernel::lanes::*;
use crate::render::span::Span;
use crate::sky::Filter;
use crate::sky::rotated::Rotated;

/// `eye` is east, up and north in the cube, which reaches from −1 to 1. `sink` is taken off each ray's rise.
#[cfg_attr(optimized, inline(always))]
pub fn draw<S: Isa>(brush: &mut Brush<S>, faces: &[Rotated; 6], eye: [f32; 3], sink: Floats<S>) {
    let [east_face, west_face, top_face, bottom_face, north_face, south_face] = faces;
    let (east, north, half) = (brush.direction[0], -brush.direction[1], east_face.width as f32 / 2.0);

    let (to_x, to_z) = (depth_to_side(east, eye[0]), depth_to_side(north, eye[2]));
    let (on_x, depth) = (to_x.simd_lt(to_z), to_x.min(to_z));
    let (x, z) = (east * depth + eye[0], north * depth + eye[2]);
    let (eastward, northward) = (east.simd_gt(0.0), north.simd_gt(0.0));
    let s = on_x.select(eastward.select(-z, z), northward.select(x, -x));
    let level = (depth * sink + (1.0 - eye[1])) * half;
    let track = Track::linear(brush.view, (s + 1.0) * half, level, depth * half);

    let [above, within, below] = track.cut(&brush.span, 0.0, 2.0 * half);
    brush.columns(&within.only(on_x & eastward), east_face, &track);
    brush.columns(&within.only(on_x & !eastward), west_face, &track);
    brush.columns(&within.only(!on_x & northward), north_face, &track);
    brush.columns(&within.only(!on_x & !northward), south_face, &track);
    for (span, face, up) in [(above, top_face, 1.0), (below, bottom_face, -1.0)] {
        if !span.is_empty() {
            draw_cap(brush, &span, face, eye, sink, up);
        }
    }
}

/// The depth at which rays reach −1 or 1 on one axis.
#[cfg_attr(optimized, inline(always))]
fn depth_to_side<S: Isa>(speed: Floats<S>, eye: f32) -> Floats<S> {
    (speed.simd.floats(1.0).copysign(speed) - eye).abs() / speed.abs()
}

/// Draws the top face, where `up` is 1, or the bottom one, where it is −1.
#[cfg_attr(optimized, inline(always))]
fn draw_cap<S: Isa>(
    brush: &mut Brush<S>,
    span: &Span<S>,
    face: &Rotated,
    eye: [f32; 3],
    sink: Floats<S>,
    up: f32,
) {
    let Brush { view, direction: [east, south], filter, .. } = *brush;
    let (half, stride) = (face.width as f32 / 2.0, face.stride as i32);
    let mut pen = brush.canvas.pen(span);
    let rows = pen.rows();
    pen.put(
        rows.end - rows.start,
        #[cfg_attr(optimized, inline(always))]
        |n| {
            let row = rows.start + n as i32;
            let depth = sink.simd.floats(1.0 - eye[1] * up) / ((-sink + view.rise(row)) * up).max(1e-9);
            let (column, across) = texel((east * depth + (eye[0] + 1.0)) * half, face.width, filter);
            let (line, down) = texel(((-south * depth + eye[2]) * up + 1.0) * half, face.height, filter);
            let indices = column * stride + line + face.origin as i32;
            if filter == Filter::Nearest {
                fetch::single(&face.texels, indices)
            } else {
                let ([left, right], simd) = (fetch::run_pairs(&face.texels, indices, face.stride), sink.simd);
                simd.mix(simd.mix(left[0], right[0], across), simd.mix(left[1], right[1], across), down)
            }
        },
    );
}
