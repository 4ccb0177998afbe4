//! Every plot in use, each kept once.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plot::Plot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlotId(u32);

#[derive(Clone)]
pub struct Plots {
    /// Each with the number of cells that have it.
    all: Vec<(Arc<Plot>, u32)>,
    ids: FxHashMap<Arc<Plot>, PlotId>,
    vacant: Vec<PlotId>,
}

impl PlotId {
    /// It is never counted or dropped.
    pub const VOID: Self = Self(0);
}

impl Plots {
    pub fn new() -> Self {
        let void = Arc::new(Plot::whole(Arc::default(), Arc::default()));
        Self { all: vec![(void, 0)], ids: FxHashMap::default(), vacant: Vec::new() }
    }

    /// The id of a plot, which lasts until the last cell to [`Plots::swap`] it in has swapped it out.
    pub fn intern(&mut self, plot: Plot) -> PlotId {
        if let Some(&id) = self.ids.get(&plot).filter(|_| !plot.is_placed) {
            return id;
        }
        let (plot, id) = (Arc::new(plot), self.vacant.pop().unwrap_or(PlotId(self.all.len() as u32)));
        if !plot.is_placed {
            self.ids.insert(plot.clone(), id);
        }
        match self.all.get_mut(id.0 as usize) {
            Some(entry) => entry.0 = plot,
            None => self.all.push((plot, 0)),
        }
        id
    }

    /// Gives a cell another plot.
    pub fn swap(&mut self, held: &mut PlotId, new: PlotId) {
        self.all[new.0 as usize].1 += u32::from(new != PlotId::VOID);
        let old = std::mem::replace(held, new);
        if old != PlotId::VOID {
            self.all[old.0 as usize].1 -= 1;
            if self.all[old.0 as usize].1 == 0 {
                let void = self.all[0].0.clone();
                self.ids.remove(&std::mem::replace(&mut self.all[old.0 as usize].0, void));
                self.vacant.push(old);
            }
        }
    }
}

impl Index<PlotId> for Plots {
    type Output = Plot;

    fn index(&self, id: PlotId) -> &Plot {
        &self.all[id.0 as usize].0
    }
}
