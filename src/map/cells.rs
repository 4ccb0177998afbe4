//! The grid's storage: four bytes a cell, and each kind of cell once.

use super::Cell;
use crate::grid::Area;
use crate::math::Axis;

#[derive(Clone, Debug)]
pub struct Cells {
    /// The first cell's column and row. Only a storey's are not 0.
    pub origin: [i32; 2],
    pub width: usize,
    pub height: usize,
    /// For each cell, in rows, its place in `kinds` or [`Cells::VOID`].
    pub indices: Vec<u32>,
    /// All valid.
    pub kinds: Vec<Cell>,
    /// There is none until [`Cells::set`] is first called, after which only that changes the two above.
    ledger: Option<Ledger>,
}

/// Which kinds are in use, so that one is dropped, with its textures, as soon as no cell has it.
#[derive(Clone, Debug)]
struct Ledger {
    uses: Vec<u32>,
    vacant: Vec<u32>,
}

impl Cells {
    pub const VOID: u32 = u32::MAX;

    /// How many of the newest kinds `set` looks through before it adds another.
    const RECENT_KINDS: usize = 64;

    /// A grid that starts at (0, 0).
    pub fn new(width: usize, height: usize, indices: Vec<u32>, kinds: Vec<Cell>) -> Self {
        Self { origin: [0; 2], width, height, indices, kinds, ledger: None }
    }

    /// Void, over an area.
    pub fn void(area: Area) -> Self {
        let [width, height] = area.size();
        Self { origin: area.min, ..Self::new(width, height, vec![Self::VOID; width * height], Vec::new()) }
    }

    pub fn filled(width: usize, height: usize, cell: Cell) -> Self {
        Self::new(width, height, vec![0; width * height], vec![cell])
    }

    pub fn bounds(&self) -> Area {
        let [x, y] = self.origin;
        Area { min: [x, y], max: [x + self.width as i32 - 1, y + self.height as i32 - 1] }
    }

    /// Takes on the cells of another grid that are not void, and grows to hold them.
    pub fn paste(&mut self, other: &Self) {
        let area = self.bounds().with(other.bounds());
        if area != self.bounds() {
            let old = std::mem::replace(self, Self::void(area));
            self.paste(&old);
        }
        self.ledger = None;
        let first = self.kinds.len() as u32;
        self.kinds.extend_from_slice(&other.kinds);
        for ((x, y), &kind) in
            other.bounds().cells().zip(&other.indices).filter(|(_, kind)| **kind != Self::VOID)
        {
            let offset = self.offset(x, y).expect("it has grown");
            self.indices[offset] = first + kind;
        }
    }

    /// A copy without the void rows and columns around it, unless it is all void.
    pub fn cropped(&self) -> Option<Self> {
        let filled = self.bounds().cells().zip(&self.indices).filter(|(_, kind)| **kind != Self::VOID);
        let area = filled.map(|((x, y), _)| Area::cell(x, y)).reduce(Area::with)?;
        let indices = area.cells().filter_map(|(x, y)| Some(self.indices[self.offset(x, y)?])).collect();
        Some(Self { indices, kinds: self.kinds.clone(), ..Self::void(area) })
    }

    /// Where cell (x, y) stands in row order, if it is on the grid.
    #[inline]
    pub fn offset(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x.wrapping_sub(self.origin[0]), y.wrapping_sub(self.origin[1]));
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
        let Self { indices, kinds, ledger, .. } = self;
        let Ledger { uses, vacant } = ledger.get_or_insert_with(|| {
            let uses = Self::count(indices, kinds.len());
            Ledger {
                vacant: (0..).zip(&uses).filter(|(_, uses)| **uses == 0).map(|(kind, _)| kind).collect(),
                uses,
            }
        });
        let new = cell.map_or(Self::VOID, |cell| {
            let mut recent = (0..kinds.len()).rev().take(Self::RECENT_KINDS);
            let kind = recent.find(|&kind| uses[kind] > 0 && kinds[kind] == cell).unwrap_or_else(|| {
                let kind = vacant.pop().map_or(kinds.len(), |kind| kind as usize);
                kinds.resize_with(kinds.len().max(kind + 1), Cell::default);
                uses.resize(kinds.len(), 0);
                kinds[kind] = cell;
                kind
            });
            uses[kind] += 1;
            kind as u32
        });
        let old = std::mem::replace(&mut indices[offset], new);
        if let Some(uses) = uses.get_mut(old as usize) {
            *uses -= 1;
            if *uses == 0 {
                kinds[old as usize] = Cell::default();
                vacant.push(old);
            }
        }
    }

    /// How many cells have each kind.
    pub fn uses(&self) -> Vec<u32> {
        Self::count(&self.indices, self.kinds.len())
    }

    fn count(indices: &[u32], kinds: usize) -> Vec<u32> {
        let mut uses = vec![0; kinds];
        indices.iter().filter(|&&kind| kind != Self::VOID).for_each(|&kind| uses[kind as usize] += 1);
        uses
    }

    /// The highest ceiling among the roofed cells in and beside (x, y), or −∞.
    pub fn highest_ceiling(&self, x: i32, y: i32) -> f64 {
        (y - 1..=y + 1)
            .flat_map(|y| (x - 1..=x + 1).filter_map(move |x| Some((self.get(x, y)?, (x, y)))))
            .filter(|(near, _)| near.has_slab())
            .fold(f64::NEG_INFINITY, |top, (near, cell)| top.max(near.ceiling_peak(cell)))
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

/// Its cells' heights count from `base`.
#[derive(Clone, Debug)]
pub struct Storey {
    pub base: f64,
    pub cells: Cells,
}
