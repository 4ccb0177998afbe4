//! Sorting sides and leaves into a BSP tree.

use super::{District, Fork, LeafPart};
use crate::grid::{Compass, Footprint};
use crate::math::{self, Plane, Point};
use crate::world::plot::Edge;
use crate::world::side::Side;

/// A point this near a plane is on it.
const NEAR: f64 = 4e-7;
/// How many planes are tried at each fork, and how much imbalance one split is worth.
const TRIALS: usize = 8;
const SPLIT_COST: usize = 5;
/// A branch with fewer has no bounds.
const FEW: usize = 5;

#[derive(Clone)]
enum Item {
    Side(Side),
    Leaf(LeafPart),
}

impl Item {
    fn line(&self) -> ([Point; 2], Plane) {
        match *self {
            Self::Side(Side { ends, plane, .. }) | Self::Leaf(LeafPart { ends, plane, .. }) => (ends, plane),
        }
    }

    fn with_ends(mut self, new: [Point; 2]) -> Self {
        let (Self::Side(Side { ends, .. }) | Self::Leaf(LeafPart { ends, .. })) = &mut self;
        *ends = new;
        self
    }

    /// Whether some of it is behind a plane, and whether some is in front.
    fn reaches(&self, plane: Plane) -> [bool; 2] {
        let [one, other] = self.line().0.map(|end| plane.distance(end));
        [(one < -NEAR) | (other < -NEAR), (one > NEAR) | (other > NEAR)]
    }
}

impl District {
    /// The border comes first, so that rays have crossed it before they meet anything within.
    pub(super) fn split_from_border(&mut self, border: Footprint, sides: Vec<Side>, leaves: Vec<LeafPart>) {
        let items = sides.into_iter().map(Item::Side).chain(leaves.into_iter().map(Item::Leaf)).collect();
        self.split(items, &Compass::ALL.map(|side| Edge::of_side(border, side).plane));
    }

    /// Adds the forks of some items, and gives the first. It divides them by the `given` planes before any other.
    fn split(&mut self, items: Vec<Item>, given: &[Plane]) -> Option<u32> {
        let plane = given.first().copied().or_else(|| choose(&items))?;
        let bounds = (given.is_empty() && items.len() >= FEW)
            .then(|| Footprint::around(items.iter().flat_map(|item| item.line().0)));
        let (mut halves, first) =
            ([Vec::new(), Vec::new()], (self.sides.len() as u32, self.leaves.len() as u32));
        for item in items {
            match (item.reaches(plane), item) {
                ([false, false], Item::Side(side)) => self.sides.push(side),
                ([false, false], Item::Leaf(leaf)) => self.leaves.push(leaf),
                ([true, true], item) => {
                    let ends = item.line().0;
                    let [from, to] = ends.map(|end| plane.distance(end));
                    let crossing = math::between(ends, from / (from - to));
                    halves[usize::from(from > 0.0)].push(item.clone().with_ends([ends[0], crossing]));
                    halves[usize::from(to > 0.0)].push(item.with_ends([crossing, ends[1]]));
                }
                ([_, is_in_front], item) => halves[usize::from(is_in_front)].push(item),
            }
        }
        let (sides, leaves) = (first.0..self.sides.len() as u32, first.1..self.leaves.len() as u32);
        let [behind, in_front] = halves;
        let branches = [self.split(behind, given.get(1..).unwrap_or_default()), self.split(in_front, &[])];
        self.forks.push(Fork { plane, branches, sides, leaves, bounds });
        Some(self.forks.len() as u32 - 1)
    }
}

/// A plane that splits few items, and leaves about as many on each side. Each branch gets fewer than there are.
fn choose(items: &[Item]) -> Option<Plane> {
    let tally = |plane: Plane| {
        items.iter().map(|item| item.reaches(plane)).fold(
            [0; 3],
            |[behind, in_front, split], [back, front]| {
                [behind + usize::from(back), in_front + usize::from(front), split + usize::from(back & front)]
            },
        )
    };
    // By its own ends, so that the item is on it however its plane was rounded.
    let own = items.iter().step_by(items.len().div_ceil(TRIALS).max(1)).map(|item| {
        let ([from, to], plane) = item.line();
        let is_on = [from, to].iter().all(|&end| plane.distance(end).abs() <= NEAR);
        if is_on {
            plane
        } else if from == to {
            Plane { offset: math::dot(plane.normal, from), ..plane }
        } else {
            Plane::through([from, to])
        }
    });
    // A curve's own sides would peel off one at a time.
    let halving = [[1.0, 0.0], [0.0, 1.0]].into_iter().filter(|_| items.len() > 2 * TRIALS).map(|normal| {
        let mut places: Vec<_> = items.iter().map(|item| math::dot(normal, item.line().0[0])).collect();
        Plane { normal, offset: *places.select_nth_unstable_by(items.len() / 2, f64::total_cmp).1 }
    });
    let tallied = own.chain(halving).map(|plane| (plane, tally(plane)));
    let useful = tallied.filter(|(_, [behind, in_front, _])| *behind.max(in_front) < items.len());
    useful
        .min_by_key(|&(_, [behind, in_front, split])| behind.max(in_front) + SPLIT_COST * split)
        .map(|(plane, _)| plane)
}
