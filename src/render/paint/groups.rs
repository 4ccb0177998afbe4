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
    let mut clip = Clip { left, tops, bottoms, lanes: [0; 2], rows: 0..0, full_rows: 0..0 };
    let (mut drawn, mut least, mut most) = (0_u16, [i16::MAX; 2], [0; 2]);
    for (lane, (top, bottom)) in clip.tops.iter_mut().zip(&mut clip.bottoms).enumerate() {
        drawn |= u16::from(*top < *bottom) << lane;
        (*top, *bottom) = if *top < *bottom { (*top, *bottom) } else { (i16::MAX, 0) };
        (least, most) =
            ([least[0].min(*top), least[1].min(*bottom)], [most[0].max(*top), most[1].max(*bottom)]);
    }
    clip.lanes = [drawn.trailing_zeros(), drawn.checked_ilog2()?];
    (clip.rows, clip.full_rows) = (least[0].into()..most[1].into(), most[0].into()..least[1].into());
    Some(clip)
}
