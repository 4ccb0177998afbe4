//! Every plot in use, each kept once.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plot::Plot;
use super::solid::Stack;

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
        let void = Arc::new(Plot::whole(Stack::default()));
        Self { all: vec![(void, 0)], ids: FxHashMap::default(), vacant: Vec::new() }
    }

    /// The id of a plot, which lasts until the last cell to [`Plots::swap`] it in has swapped it out.
    pub fn intern(&mut self, plot: Plot) -> PlotId {
        *self.ids.entry(Arc::new(plot)).or_insert_with_key(|plot| {
            let id = self.vacant.pop().unwrap_or(PlotId(self.all.len() as u32));
            match self.all.get_mut(id.0 as usize) {
                Some(entry) => entry.0 = plot.clone(),
                None => self.all.push((plot.clone(), 0)),
            }
            id
        })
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
