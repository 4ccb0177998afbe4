//! The grid's storage: four bytes a cell, and each kind of cell once.

use super::Cell;
use crate::grid::Area;
use crate::math::Axis;

#[derive(Clone, Debug)]
pub struct Cells {
    pub width: usize,
    pub height: usize,
    /// For each cell, in rows, its place in `kinds` or [`Cells::VOID`].
    pub indices: Vec<u32>,
    /// All valid.
    pub kinds: Vec<Cell>,
}

impl Cells {
    pub const VOID: u32 = u32::MAX;

    /// How many of the newest kinds `set` looks through before it adds another.
    const RECENT_KINDS: usize = 64;

    pub fn bounds(&self) -> Area {
        Area::of_size(self.width, self.height)
    }

    /// Where cell (x, y) stands in row order, if it is on the grid.
    #[inline]
    pub fn offset(&self, x: i32, y: i32) -> Option<usize> {
        ((x as usize) < self.width && (y as usize) < self.height)
            .then(|| y as usize * self.width + x as usize)
    }

    /// The cell at (x, y), or `None` for void.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<&Cell> {
        self.at(self.offset(x, y)?)
    }

    #[inline]
    pub fn at(&self, offset: usize) -> Option<&Cell> {
        self.kinds.get(self.indices[offset] as usize)
    }

    pub fn set(&mut self, offset: usize, cell: Option<Cell>) {
        self.indices[offset] = cell.map_or(Self::VOID, |cell| self.intern(cell));
    }

    fn intern(&mut self, cell: Cell) -> u32 {
        let mut recent = self.kinds.iter().enumerate().rev().take(Self::RECENT_KINDS);
        if let Some((index, _)) = recent.find(|(_, kind)| **kind == cell) {
            return index as u32;
        }
        if self.kinds.len() > 2 * self.indices.len() + Self::RECENT_KINDS {
            self.drop_unused_kinds();
        }
        self.kinds.push(cell);
        self.kinds.len() as u32 - 1
    }

    /// Keeps memory bounded for a program that changes a cell on every frame.
    fn drop_unused_kinds(&mut self) {
        let old = std::mem::take(&mut self.kinds);
        let mut moved = vec![None; old.len()];
        for index in self.indices.iter_mut().filter(|index| **index != Self::VOID) {
            *index = *moved[*index as usize].get_or_insert_with(|| {
                self.kinds.push(old[*index as usize].clone());
                self.kinds.len() as u32 - 1
            });
        }
    }

    /// Where the wall or slab at (x, y) ends, with the default applied. For an open cell, its floor.
    pub fn top(&self, x: i32, y: i32, cell: &Cell) -> f64 {
        if cell.wall.is_none() && cell.ceiling.is_none() {
            return cell.floor_height;
        }
        cell.top.unwrap_or_else(|| {
            let least = if cell.wall.is_some() { 1.0 } else { cell.ceiling_height };
            (y - 1..=y + 1)
                .flat_map(|y| (x - 1..=x + 1).filter_map(move |x| self.get(x, y)))
                .filter(|near| near.is_roofed())
                .fold(least, |top, near| top.max(near.ceiling_height))
        })
    }

    /// The axis that the pane or door at (x, y) runs along, with the default applied: towards
    /// the neighbouring walls, or failing those the neighbouring panes and doors.
    pub fn along(&self, x: i32, y: i32, cell: &Cell) -> Axis {
        cell.along.unwrap_or_else(|| {
            let pull = |x, y| match self.get(x, y) {
                Some(near) if near.wall.is_some() => 3,
                Some(near) if near.leaf().is_some() => 2,
                _ => 0,
            };
            if pull(x, y - 1) + pull(x, y + 1) > pull(x - 1, y) + pull(x + 1, y) { Axis::Y } else { Axis::X }
        })
    }
}
