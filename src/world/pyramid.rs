//! A quadtree kept as arrays: what a grid holds, summed up over ever larger blocks.

use crate::grid::Area;

/// What is known of a block as a whole.
pub trait Summary: Copy {
    /// Of a block with nothing in it, as all are that lie off the grid.
    const EMPTY: Self;

    fn with(self, other: Self) -> Self;
}

/// A square of `1 << shift` cells a side, the `x`th of its size from the west and the `y`th from the north.
#[derive(Clone, Copy)]
pub struct Block {
    pub shift: u32,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone)]
pub struct Pyramid<T> {
    /// That of the smallest blocks.
    pub shift: u32,
    /// Smallest blocks first, up to one block over the whole grid.
    layers: Vec<Layer<T>>,
}

#[derive(Clone)]
struct Layer<T> {
    width: usize,
    /// In rows.
    blocks: Vec<T>,
}

impl Block {
    pub fn area(self) -> Area {
        let min = [self.x << self.shift, self.y << self.shift];
        Area { min, max: min.map(|at| at + (1 << self.shift) - 1) }
    }

    /// Quarter 0 is the north-west one, 1 is east of that, and 2 and 3 are south of those.
    pub fn quarter(self, number: i32) -> Self {
        Self { shift: self.shift - 1, x: 2 * self.x + (number & 1), y: 2 * self.y + (number >> 1) }
    }
}

impl<T: Summary> Pyramid<T> {
    /// An empty pyramid over a grid.
    pub fn new(bounds: Area, shift: u32) -> Self {
        let last = (bounds.max[0].max(bounds.max[1]) as u32 + 1).next_power_of_two().ilog2().max(shift);
        let layers = (shift..=last).map(|shift| {
            let [width, height] = bounds.blocks(shift).max.map(|last| last as usize + 1);
            Layer { width, blocks: vec![T::EMPTY; width * height] }
        });
        Self { shift, layers: layers.collect() }
    }

    pub fn root(&self) -> Block {
        Block { shift: self.shift + self.layers.len() as u32 - 1, x: 0, y: 0 }
    }

    /// `block` is no smaller than the smallest, and within the root.
    pub fn get(&self, block: Block) -> T {
        let Layer { width, blocks } = &self.layers[(block.shift - self.shift) as usize];
        let (x, y) = (block.x as usize, block.y as usize);
        blocks.get(y * width + x).filter(|_| x < *width).copied().unwrap_or(T::EMPTY)
    }

    /// Replaces some of the smallest blocks, and the sums above them.
    pub fn update(&mut self, mut blocks: Area, smallest: impl Fn(Block) -> T) {
        for (index, shift) in (0..self.layers.len()).zip(self.shift..) {
            blocks.cells().for_each(|(x, y)| {
                let block = Block { shift, x, y };
                let sum =
                    if index == 0 { smallest(block) } else { sum_quarters(block, |part| self.get(part)) };
                let layer = &mut self.layers[index];
                layer.blocks[y as usize * layer.width + x as usize] = sum;
            });
            blocks = blocks.blocks(1);
        }
    }
}

fn sum_quarters<T: Summary>(block: Block, summary: impl Fn(Block) -> T) -> T {
    let [a, b, c, d] = [0, 1, 2, 3].map(|number| summary(block.quarter(number)));
    a.with(b).with(c.with(d))
}
