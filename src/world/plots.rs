//! Every plot in use, each kept once, with the stacks that they name.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plot::Plot;
use super::solid::Clearance;
use super::stacks::{StackId, Stacks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlotId(u32);

#[derive(Clone)]
pub struct Plots {
    pub stacks: Stacks,
    all: Vec<Entry>,
    ids: FxHashMap<Arc<Plot>, PlotId>,
    /// Those that may have no cell.
    idle: Vec<PlotId>,
    vacant: Vec<PlotId>,
}

#[derive(Clone)]
struct Entry {
    plot: Arc<Plot>,
    clearance: Clearance,
    /// Whether moves can reach any of its solids.
    moves: bool,
    /// How many cells have it.
    uses: u32,
}

impl PlotId {
    /// It is never counted or dropped.
    pub const VOID: Self = Self(0);
}

impl Plots {
    pub fn new() -> Self {
        let (stacks, (ids, idle, vacant)) = (Stacks::new(), Default::default());
        let void = Entry {
            plot: Plot::whole(StackId::VOID, &stacks).into(),
            clearance: Clearance::EMPTY,
            moves: false,
            uses: 0,
        };
        Self { stacks, all: vec![void], ids, idle, vacant }
    }

    /// The id of a plot, for a cell to [`swap`](Self::swap) in.
    pub fn intern(&mut self, plot: Plot) -> PlotId {
        if let Some(&id) = (!plot.is_placed).then(|| self.ids.get(&plot)).flatten() {
            return id;
        }
        plot.pieces.iter().for_each(|piece| self.stacks.hold(piece.stack));
        let moves = plot.pieces.iter().any(|piece| self.stacks[piece.stack].can_move());
        let entry = Entry { moves, clearance: plot.clearance(&self.stacks), plot: plot.into(), uses: 0 };
        let id = self.vacant.pop().unwrap_or(PlotId(self.all.len() as u32));
        self.ids.extend((!entry.plot.is_placed).then(|| (entry.plot.clone(), id)));
        match self.all.get_mut(id.0 as usize) {
            Some(vacant) => *vacant = entry,
            None => self.all.push(entry),
        }
        id
    }

    /// Gives a cell another plot.
    pub fn swap(&mut self, held: &mut PlotId, new: PlotId) {
        self.all[new.0 as usize].uses += u32::from(new != PlotId::VOID);
        let old = std::mem::replace(held, new);
        if old != PlotId::VOID {
            self.all[old.0 as usize].uses -= 1;
            self.idle.extend((self.all[old.0 as usize].uses == 0).then_some(old));
        }
    }

    /// Drops the plots that no cell has any more, and then the stacks that no plot has.
    pub fn sweep(&mut self) {
        while let Some(id) = self.idle.pop() {
            let (void, entry) = (self.all[0].plot.clone(), &mut self.all[id.0 as usize]);
            if entry.uses == 0 && !Arc::ptr_eq(&entry.plot, &void) {
                let plot = std::mem::replace(&mut entry.plot, void);
                plot.pieces.iter().for_each(|piece| self.stacks.release(piece.stack));
                if !plot.is_placed {
                    self.ids.remove(&plot);
                }
                self.vacant.push(id);
            }
        }
        self.stacks.sweep();
    }

    pub fn moves(&self, id: PlotId) -> bool {
        self.all[id.0 as usize].moves
    }

    /// Follows a change in the clearance of one of a plot's stacks.
    pub fn measure_again(&mut self, id: PlotId) {
        self.all[id.0 as usize].clearance = self[id].clearance(&self.stacks);
    }

    pub fn clearance(&self, id: PlotId) -> Clearance {
        self.all[id.0 as usize].clearance
    }
}

impl Index<PlotId> for Plots {
    type Output = Plot;

    fn index(&self, id: PlotId) -> &Plot {
        &self.all[id.0 as usize].plot
    }
}
