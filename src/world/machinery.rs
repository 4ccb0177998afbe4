//! A terrain's pistons, and the names that find them.

use rustc_hash::FxHashMap;

use super::piston::{Housing, Piston};
#[cfg(feature = "game")]
use crate::sorting::Arrange;

#[derive(Clone, Default)]
pub struct Machinery {
    /// In the order of their labels. These alone are stored.
    pub pistons: Vec<Piston>,
    /// One for each of those.
    pub housings: Vec<Housing>,
    pub named: FxHashMap<String, Vec<usize>>,
    /// Above the number of any gang.
    pub gangs: u64,
    /// The pistons that someone has held up in the last tick.
    pub stalled: Vec<usize>,
    /// Whether stacks that move have come or gone since it was fitted.
    pub is_stale: bool,
}

impl Machinery {
    pub fn named(&self, name: &str) -> &[usize] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    /// Sends some of the planes of a name back to where the map has them, as of the next fitting.
    #[cfg(feature = "game")]
    pub fn reset(&mut self, name: &str, planes: [bool; 3]) {
        for &number in self.named.get(name).into_iter().flatten() {
            let piston = &mut self.pistons[number];
            let fresh = Piston::new(piston.label.clone());
            for (end, plane) in fresh.label.role.planes().into_iter().enumerate() {
                let is_reached = fresh.label.names.iter().any(|((own, _), ends)| own == name && ends[end]);
                if is_reached && plane.is_some_and(|plane| planes[plane]) {
                    piston.take_end(&fresh, end);
                    self.is_stale = true;
                }
            }
        }
    }

    /// Takes on the pistons that there were before a `set` gave one name in place of another.
    #[cfg(feature = "game")]
    pub fn rename(&mut self, mut pistons: Vec<Piston>, old: &str, new: &str) {
        let names = pistons.iter_mut().flat_map(|piston| &mut piston.label.names);
        names.filter(|((name, _), _)| name == old).for_each(|((name, _), _)| *name = new.into());
        pistons.arrange_by(|one, other| one.label.cmp(&other.label));
        (self.pistons, self.is_stale) = (pistons, true);
    }
}
