//! Cutting a surface into the groups of columns that the kernels draw.

use std::ops::Range;

use crate::render::kernel::band::Clip;
use crate::render::kernel::lanes::WIDEST;

/// Some of a surface's columns, all within one group of sixteen. The first and the last have pixels.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub left: i32,
    pub rows: &'a [[i32; 2]],
}

/// Cuts a surface's columns at every multiple of `width`, which divides sixteen.
pub fn parts(mut left: i32, mut rows: &[[i32; 2]], width: i32) -> impl Iterator<Item = Part<'_>> {
    let has_pixels = |[top, bottom]: &[i32; 2]| top < bottom;
    std::iter::from_fn(move || {
        let first = rows.iter().position(has_pixels)?;
        let start = left + first as i32;
        let part = rows[first..].get(..(width - (start & (width - 1))) as usize).unwrap_or(&rows[first..]);
        (left, rows) = (start + part.len() as i32, &rows[first + part.len()..]);
        Some(Part { left: start, rows: &part[..=part.iter().rposition(has_pixels)?] })
    })
}

impl Part<'_> {
    pub fn columns(&self) -> Range<i32> {
        self.left..self.left + self.rows.len() as i32
    }

    pub fn clip(&self) -> Clip {
        let (first, mut tops, mut bottoms) = (lane(self.left), [Clip::NOWHERE; WIDEST], [0; WIDEST]);
        let (mut rows, mut full_rows) =
            (i32::MAX..0, 0..if self.rows.len() == WIDEST { i32::MAX } else { 0 });
        for ((&[top, bottom], top_lane), bottom_lane) in
            self.rows.iter().zip(&mut tops[first..]).zip(&mut bottoms[first..])
        {
            full_rows = full_rows.start.max(top)..full_rows.end.min(bottom);
            if top < bottom {
                (*top_lane, *bottom_lane) = (top as u32, bottom as u32);
                rows = rows.start.min(top)..rows.end.max(bottom);
            }
        }
        Clip { left: self.left as usize - first, tops, bottoms, rows, full_rows }
    }
}

/// A column's place in its group.
pub fn lane(column: i32) -> usize {
    column as usize % WIDEST
}
