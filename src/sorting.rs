//! One compiled sort, for the code outside the renderer.
//!
//! The standard stable sort is compiled afresh for each closure that it is given, and so is a `collect` into a
//! B-tree, which sorts first. A hundred such copies would be a tenth of the library's code.

use std::cmp::Ordering;

/// As the slice's `sort_by` and `sort_by_key`: equal items keep their order.
pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.arrange_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let partners = swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        partners.into_iter().enumerate().for_each(|(place, partner)| self.swap(place, partner));
    }
}

/// For each place in turn, the one to swap it with. Items that are in order need none, and cost no allocation.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item from an earlier place has been swapped away by now.
        let mut source = sources[place];
        while source < place {
            source = sources[source];
        }
        sources[place] = source;
    }
    sources
}

/// As `collect`, but a B-tree is filled by insertion.
pub trait Inserted: Iterator + Sized {
    fn inserted<C: Default + Extend<Self::Item>>(self) -> C {
        let mut collection = C::default();
        collection.extend(self);
        collection
    }
}

impl<I: Iterator> Inserted for I {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..200).chain([100_000]) {
            let mut items = Vec::from_iter((0..count).map(|place| (random.usize(..=count / 3), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.arrange_by_key(|item| item.0);
            assert!(items == expected, "{count}");
        }
    }
}
