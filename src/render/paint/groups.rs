//! Cutting a surface into the groups of columns that the kernels draw.

use crate::render::cast::surface::Surface;
use crate::render::kernel::band::{Clip, Group};
use crate::render::kernel::lanes::WIDEST;
use crate::render::view::View;

/// Cuts a surface at every multiple of `width` columns, which divides sixteen.
pub fn clips<'a>(view: &View, surface: &'a Surface, width: i32) -> impl Iterator<Item = Clip> + 'a {
    let (columns, last_group) = (surface.columns(), (view.width - WIDEST as i32).max(0));
    let mut start = columns.start;
    let parts = std::iter::from_fn(move || {
        let part = start..columns.end.min((start | (width - 1)) + 1);
        start = part.end;
        (!part.is_empty()).then_some(part)
    });
    parts.filter_map(move |part| {
        // Groups start on cache lines, but the last stays within the frame.
        let left = (part.start & -(WIDEST as i32)).min(last_group);
        let within = |from: i32| (part.start - from) as usize..(part.end - from) as usize;
        let (mut tops, mut bottoms) = ([0; WIDEST], [0; WIDEST]);
        tops[within(left)].copy_from_slice(&surface.tops[within(surface.left)]);
        bottoms[within(left)].copy_from_slice(&surface.bottoms[within(surface.left)]);
        clip(left, tops, bottoms)
    })
}

/// The clip of some rows in each column, unless there are none.
pub fn clip(left: i32, tops: Group<i16>, bottoms: Group<i16>) -> Option<Clip> {
    let drawn: Group<bool> = std::array::from_fn(|lane| tops[lane] < bottoms[lane]);
    let bytes = std::num::NonZero::new(u128::from_le_bytes(drawn.map(u8::from)))?;
    let lanes = [bytes.trailing_zeros() / 8, bytes.ilog2() / 8];
    let or_else = |rows: Group<i16>, none: i16| -> Group<i16> {
        std::array::from_fn(|lane| if drawn[lane] { rows[lane] } else { none })
    };
    let (tops, bottoms) = (or_else(tops, i16::MAX), or_else(bottoms, 0));
    let least = |rows: Group<i16>| i32::from(rows.into_iter().fold(i16::MAX, i16::min));
    let most = |rows: Group<i16>| i32::from(rows.into_iter().fold(0, i16::max));
    Some(Clip {
        left,
        tops,
        bottoms,
        lanes,
        rows: least(tops)..most(bottoms),
        full_rows: most(tops)..least(bottoms),
    })
}
