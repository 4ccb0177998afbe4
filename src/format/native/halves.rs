//! Cells that are cut along a diagonal, as shapes.

use std::str::FromStr;

use crate::format::survey::Survey;
use crate::limits;
use crate::math::Point;

/// The corner of a cell that a half has.
#[derive(Clone, Copy)]
pub struct Corner {
    is_east: bool,
    is_south: bool,
}

impl Corner {
    pub const NAMES: [&str; 4] = ["northwest", "northeast", "southwest", "southeast"];
}

impl FromStr for Corner {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let number = Self::NAMES.iter().position(|known| *known == name).ok_or(())?;
        Ok(Self { is_east: number % 2 == 1, is_south: number >= 2 })
    }
}

/// An outline for each diagonal run of one symbol, so that its texture is unbroken. `corners` has
/// that of each symbol which is a half. They end at one more than a map may have.
pub fn outlines(survey: &Survey, corners: &[Option<Corner>]) -> Vec<(usize, Vec<Point>)> {
    let cells = if corners.iter().any(Option::is_some) { &survey.indices[..] } else { &[] };
    let symbol_at = |x: i32, y: i32| {
        let is_on_grid = (x as usize) < survey.width && (y as usize) < survey.height;
        is_on_grid.then(|| cells[y as usize * survey.width + x as usize])
    };
    let outlines = cells.iter().enumerate().filter_map(|(offset, &symbol)| {
        let Corner { is_east, is_south } = (*corners.get(symbol as usize)?)?;
        let (x, y, step) = (
            (offset % survey.width) as i32,
            (offset / survey.width) as i32,
            if is_east == is_south { -1 } else { 1 },
        );
        if symbol_at(x - step, y - 1) == Some(symbol) {
            return None;
        }
        // The diagonal runs down from the first cell's top. The way back is a staircase.
        let count = (0..).take_while(|n| symbol_at(x + n * step, y + n) == Some(symbol)).count() as i32;
        let on_diagonal = |n: i32| [x + i32::from(step < 0) + n * step, y + n];
        let stairs = (0..count).rev().flat_map(|n| {
            [on_diagonal(n + 1), [x + n * step + i32::from(is_east), y + n + i32::from(is_south)]]
        });
        Some((
            symbol as usize,
            [on_diagonal(0)].into_iter().chain(stairs).map(|point| point.map(f64::from)).collect(),
        ))
    });
    outlines.take(limits::SHAPES + 1).collect()
}
