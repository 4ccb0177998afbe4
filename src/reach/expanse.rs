//! Sets of cells that one can walk between.

use std::ops::Range;

use crate::map::Cells;

/// Kept as runs along rows, which makes filling a large room fast.
#[derive(Default)]
pub struct Expanse {
    runs: Vec<Range<u32>>,
}

impl Expanse {
    /// Becomes the `unseen` cells that join `seed` by steps of no more than `climb`, and marks them seen.
    pub fn flood(&mut self, cells: &Cells, seed: usize, climb: f64, unseen: &mut [bool]) {
        self.runs.clear();
        self.runs.push(take_run(cells, seed, climb, unseen));
        let mut done = 0;
        while let Some(run) = self.runs.get(done).cloned() {
            done += 1;
            for here in run.start as usize..run.end as usize {
                for next in [here.wrapping_sub(cells.width), here + cells.width] {
                    if unseen.get(next) == Some(&true) && is_level(cells, here, next, climb) {
                        self.runs.push(take_run(cells, next, climb, unseen));
                    }
                }
            }
        }
    }

    pub fn size(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.runs.iter().any(|run| run.contains(&(offset as u32)))
    }

    /// Every `step`th cell, as (x, y).
    pub fn positions(&self, cells: &Cells, step: usize) -> impl Iterator<Item = (i32, i32)> {
        let width = cells.width as u32;
        let offsets = self.runs.iter().cloned().flatten().step_by(step);
        offsets.map(move |offset| ((offset % width) as i32, (offset / width) as i32))
    }
}

/// The unseen cells that join `seed` along its row, which are marked seen.
fn take_run(cells: &Cells, seed: usize, climb: f64, unseen: &mut [bool]) -> Range<u32> {
    let row = seed - seed % cells.width;
    let west = (row..seed).rev().take_while(|&at| unseen[at] && is_level(cells, at, at + 1, climb)).count();
    let east = (seed + 1..row + cells.width)
        .take_while(|&at| unseen[at] && is_level(cells, at, at - 1, climb))
        .count();
    unseen[seed - west..=seed + east].fill(false);
    (seed - west) as u32..(seed + east + 1) as u32
}

#[inline]
fn is_level(cells: &Cells, one: usize, other: usize, climb: f64) -> bool {
    let floor = |offset| cells.at(offset).map_or(0.0, |cell| cell.floor_height);
    cells.indices[one] == cells.indices[other] || (floor(one) - floor(other)).abs() <= climb
}
