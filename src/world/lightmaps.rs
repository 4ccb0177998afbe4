//! Where baked light is kept: sixteen samples for each lit square of surface.

use super::terrain::Side;
use crate::color;

/// A square of surface in a cell, one unit a side. Vertical ones start at a whole height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Square {
    /// The floor, or the top of a wall.
    Ground,
    Ceiling,
    Roof,
    Flank(Side, i32),
    /// A door or pane, as seen from one side.
    Leaf(Side, i32),
}

impl Square {
    /// The height at which a vertical square starts.
    #[inline(always)]
    pub fn unit(self) -> Option<i32> {
        match self {
            Self::Flank(_, unit) | Self::Leaf(_, unit) => Some(unit),
            _ => None,
        }
    }
}

/// 4×4 samples, edges included, as `0x00RRGGBB` where 128 is full ambient light.
///
/// Sample `4 * a + b` lies `a` thirds east and `b` thirds south on a level square. On a vertical
/// one it lies `a` thirds east or south, and `b` thirds up. Sixteen samples are one vector, so a
/// kernel interpolates them without touching memory.
pub type Samples = [u32; 16];

/// One light's share of a square: red, green and blue for each sample.
pub type Share = [[u16; 3]; 16];

#[derive(Clone)]
pub struct Lightmap {
    pub square: Square,
    pub samples: Samples,
    /// Unclamped, so that a light can be taken out again exactly.
    sums: Box<[[u32; 3]; 16]>,
}

impl Lightmap {
    /// The light at a place on the square, where both coordinates are from 0 to 1.
    pub fn at(&self, a: f32, b: f32) -> u32 {
        let [a, b] = [a, b].map(|at| ((at * 768.0) as u32).min(767));
        let first = (4 * (a >> 8) + (b >> 8)) as usize;
        let across = |first: usize| color::mix(self.samples[first], self.samples[first + 4], a & 255);
        color::mix(across(first), across(first + 1), b & 255)
    }
}

#[derive(Clone, Default)]
pub struct Lightmaps {
    /// For each cell, one more than its place in `lit`, or 0. Empty until there is a light.
    places: Vec<u32>,
    /// Each in the order of its squares.
    lit: Vec<Vec<Lightmap>>,
    /// Places in `lit` that no cell uses.
    vacant: Vec<u32>,
}

impl Lightmaps {
    /// The lit squares of the cell at `offset`, lowest first on each side.
    #[inline(always)]
    pub fn of_cell(&self, offset: usize) -> &[Lightmap] {
        match self.places.get(offset) {
            None | Some(0) => &[],
            Some(&place) => &self.lit[place as usize - 1],
        }
    }

    /// Makes room for a grid of that many cells.
    pub fn cover(&mut self, cells: usize) {
        if self.places.is_empty() {
            self.places = vec![0; cells];
        }
    }

    /// Adds a share of light with `sign` 1, or takes the same share away with −1.
    pub fn apply(&mut self, offset: usize, square: Square, share: &Share, sign: i32) {
        if self.places[offset] == 0 {
            self.places[offset] = self.vacant.pop().unwrap_or_else(|| {
                self.lit.push(Vec::new());
                self.lit.len() as u32
            });
        }
        let maps = &mut self.lit[self.places[offset] as usize - 1];
        let index = maps.binary_search_by_key(&square, |map| map.square).unwrap_or_else(|index| {
            maps.insert(index, Lightmap { square, samples: [0; 16], sums: Box::default() });
            index
        });
        let Lightmap { samples, sums, .. } = &mut maps[index];
        for ((sample, sum), part) in samples.iter_mut().zip(sums.iter_mut()).zip(share) {
            *sum = [0, 1, 2].map(|channel| sum[channel].wrapping_add_signed(sign * i32::from(part[channel])));
            *sample = sum.iter().fold(0, |packed, &channel| packed << 8 | channel.min(255));
        }
        if *samples == [0; 16] {
            maps.remove(index);
        }
        if maps.is_empty() {
            self.vacant.push(std::mem::take(&mut self.places[offset]));
        }
    }
}
