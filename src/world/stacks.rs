//! Every stack in use, each kept once. The indexes name them by number, so a change to one shows everywhere.

use std::hash::BuildHasher;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::solid::Solid;
use super::stack::Stack;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StackId(u32);

#[derive(Clone)]
pub struct Stacks {
    /// Each with the number of pieces that have it.
    all: Vec<(Arc<Stack>, u32)>,
    /// One for each hash. A stack that is not listed here is merely not shared.
    shared: FxHashMap<u64, StackId>,
    /// By the places of the shapes.
    under_shapes: FxHashMap<u32, FxHashSet<StackId>>,
    /// Those that may have no piece.
    idle: Vec<StackId>,
    vacant: Vec<StackId>,
    /// Whether any has ever had water, a lift, and a floor that carries.
    pub has_water: bool,
    pub has_lifts: bool,
    pub has_conveyors: bool,
}

impl StackId {
    /// It is never dropped.
    pub const VOID: Self = Self(0);
}

impl Stacks {
    pub fn new() -> Self {
        let (shared, under_shapes, idle, vacant, has_water, has_lifts, has_conveyors) = Default::default();
        Self {
            all: vec![(Arc::default(), 1)],
            shared,
            under_shapes,
            idle,
            vacant,
            has_water,
            has_lifts,
            has_conveyors,
        }
    }

    /// The id of a stack, which lasts until a [`sweep`](Self::sweep) finds that nothing holds it.
    pub fn intern(&mut self, stack: Stack) -> StackId {
        let hash = FxBuildHasher.hash_one(&stack);
        if let Some(&id) = self.shared.get(&hash).filter(|&&id| !stack.is_private && self[id] == stack) {
            return id;
        }
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.all.push((self.all[0].0.clone(), 0));
            StackId(self.all.len() as u32 - 1)
        });
        self.shared.extend((!stack.is_private).then_some((hash, id)));
        stack.shapes.iter().for_each(|&shape| _ = self.under_shapes.entry(shape).or_default().insert(id));
        self.note(&stack);
        self.all[id.0 as usize] = (Arc::new(stack), 0);
        self.idle.push(id);
        id
    }

    pub fn hold(&mut self, id: StackId) {
        self.all[id.0 as usize].1 += 1;
    }

    pub fn release(&mut self, id: StackId) {
        self.all[id.0 as usize].1 -= 1;
        self.idle.push(id);
    }

    /// Drops those that nothing holds.
    pub fn sweep(&mut self) {
        while let Some(id) = self.idle.pop() {
            let void = self.all[0].0.clone();
            if self.all[id.0 as usize].1 == 0 && !Arc::ptr_eq(&self.all[id.0 as usize].0, &void) {
                self.unshare(id);
                for shape in &std::mem::replace(&mut self.all[id.0 as usize].0, void).shapes {
                    self.under_shapes.entry(*shape).or_default().remove(&id);
                }
                self.vacant.push(id);
            }
        }
    }

    /// Those that a shape lies over, in no order.
    pub fn under(&self, shape: u32) -> Vec<StackId> {
        self.under_shapes.get(&shape).into_iter().flatten().copied().collect()
    }

    /// Gives a stack other sectors under the same shapes.
    pub fn replace(&mut self, id: StackId, stack: Stack) {
        self.unshare(id);
        self.shared.extend((!stack.is_private).then(|| (FxBuildHasher.hash_one(&stack), id)));
        self.note(&stack);
        self.all[id.0 as usize].0 = Arc::new(Stack { stirred: self[id].stirred, ..stack });
    }

    fn note(&mut self, stack: &Stack) {
        self.has_water |= stack.solids.iter().any(|solid| solid.water.is_some());
        self.has_lifts |= stack.has_lift();
        self.has_conveyors |= stack.solids.iter().any(|solid| solid.carry.is_some());
    }

    /// Raises [`Stack::stirred`] to a height, and says whether it was lower.
    pub fn stir(&mut self, id: StackId, height: f32) -> bool {
        let is_lower = self[id].stirred < Some(height);
        if is_lower {
            Arc::make_mut(&mut self.all[id.0 as usize].0).stirred = Some(height);
        }
        is_lower
    }

    /// For moving them.
    pub fn solids_mut(&mut self, id: StackId) -> &mut [Solid] {
        &mut Arc::make_mut(&mut self.all[id.0 as usize].0).solids
    }

    fn unshare(&mut self, id: StackId) {
        let hash = FxBuildHasher.hash_one(&self[id]);
        if self.shared.get(&hash) == Some(&id) {
            self.shared.remove(&hash);
        }
    }
}

impl Index<StackId> for Stacks {
    type Output = Stack;

    fn index(&self, id: StackId) -> &Stack {
        &self.all[id.0 as usize].0
    }
}
