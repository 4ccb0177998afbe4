//! The world's bodies, filed by place so that each meets only those nearby.

use super::body::{Body, BodyKey};
use crate::arena::Arena;
use crate::grid::{self, Area, Footprint};
use crate::math::{self, Point};

/// With at least so many lists for each body, few that are far apart share one.
const LISTS_A_BODY: usize = 2;

#[derive(Clone)]
pub struct Crowd {
    /// Positions and radii change only through [`Crowd::set`] and [`Crowd::lend`].
    pub all: Arena<'b', Body>,
    /// A square of lists that repeats across the world. A body is in that of its centre's cell, unless it is lent.
    lists: Vec<Vec<Entry>>,
    /// The square's side is this power of two.
    shift: u32,
    /// The body that a caller was last given to change.
    lent: Option<BodyKey>,
    /// No filed body has a greater radius.
    widest: f64,
}

/// Enough of a body to rule it out without looking it up.
#[derive(Clone, Copy)]
struct Entry {
    key: BodyKey,
    center: Point,
    radius: f64,
}

impl Entry {
    fn new(key: BodyKey, body: &Body) -> Self {
        let Body { x, y, radius, .. } = body.tamed();
        Self { key, center: [x, y], radius }
    }
}

impl Default for Crowd {
    fn default() -> Self {
        Self { all: Arena::default(), lists: vec![Vec::new()], shift: 0, lent: None, widest: 0.0 }
    }
}

impl Crowd {
    fn place(&self, (x, y): (i32, i32)) -> usize {
        let mask = (1 << self.shift) - 1;
        ((y & mask) << self.shift | x & mask) as usize
    }

    fn list_at(&mut self, center: Point) -> &mut Vec<Entry> {
        let place = self.place(grid::cell_at(center));
        &mut self.lists[place]
    }

    pub fn insert(&mut self, body: Body) -> BodyKey {
        let key = self.all.insert(body);
        self.file(key);
        if LISTS_A_BODY * self.all.len() > self.lists.len() {
            self.file_all();
        }
        key
    }

    pub fn remove(&mut self, key: BodyKey) -> Option<Body> {
        self.lend(key)?;
        self.lent = None;
        self.all.remove(key)
    }

    /// A body to change in any way. It is filed again when the next one is lent.
    pub fn lend(&mut self, key: BodyKey) -> Option<&mut Body> {
        let center = Entry::new(key, self.all.get(key)?).center;
        let last = self.lent.replace(key);
        if last != Some(key) {
            self.list_at(center).retain(|entry| entry.key != key);
            last.into_iter().for_each(|last| self.file(last));
        }
        self.all.get_mut(key)
    }

    /// Replaces a live body with a tame one, during a tick.
    pub fn set(&mut self, key: BodyKey, body: Body) {
        let (old, new) =
            (Entry::new(key, &std::mem::replace(&mut self.all[key], body)), Entry::new(key, &body));
        if old.center != new.center {
            let list = self.list_at(old.center);
            let place = list.iter().position(|entry| entry.key == key).expect("no body is lent in a tick");
            list.swap_remove(place);
            self.file(key);
        }
    }

    /// Files every body anew, in a square of a size that suits their number.
    pub fn file_all(&mut self) {
        self.shift = (LISTS_A_BODY * self.all.len()).next_power_of_two().ilog2().div_ceil(2);
        self.lists.resize_with(1 << (2 * self.shift), Vec::new);
        self.lists.iter_mut().for_each(Vec::clear);
        (self.lent, self.widest) = (None, 0.0);
        self.all.keys().into_iter().for_each(|key| self.file(key));
    }

    fn file(&mut self, key: BodyKey) {
        let entry = Entry::new(key, &self.all[key]);
        self.widest = self.widest.max(entry.radius);
        self.list_at(entry.center).push(entry);
    }

    /// Calls `visit` once for each body that may touch a rectangle, in no order.
    pub fn each_within(&self, Footprint { min, max }: Footprint, mut visit: impl FnMut(BodyKey, &Body)) {
        /// More than any rounding.
        const SLACK: f64 = 1e-6;
        let reach = self.widest + SLACK;
        let area = Footprint { min: min.map(|at| at - reach), max: max.map(|at| at + reach) }.area();
        let side = |axis: usize| f64::from(area.max[axis]) - f64::from(area.min[axis]) + 1.0;
        if side(0) * side(1) >= self.all.len() as f64 {
            return self.all.iter().for_each(|(key, body)| visit(key, body));
        }
        let (middle, half) =
            (math::between([min, max], 0.5), math::sub(max, min).map(|side| side / 2.0 + SLACK));
        // No list is looked at twice.
        let last = |axis: usize| area.max[axis].min(area.min[axis].saturating_add((1 << self.shift) - 1));
        for cell in (Area { max: [last(0), last(1)], ..area }).cells() {
            // Which ones are near cannot be foreseen, so they are first picked out with no branch.
            for entries in self.lists[self.place(cell)].chunks(64) {
                let mut near =
                    entries.iter().rev().fold(0_u64, |near, &Entry { center: [x, y], radius, .. }| {
                        near << 1
                            | u64::from(
                                ((x - middle[0]).abs() < half[0] + radius)
                                    & ((y - middle[1]).abs() < half[1] + radius),
                            )
                    });
                while near != 0 {
                    let key = entries[near.trailing_zeros() as usize].key;
                    visit(key, &self.all[key]);
                    near &= near - 1;
                }
            }
        }
        self.lent.into_iter().for_each(|key| visit(key, &self.all[key]));
    }

    /// Whether any body that may touch a rectangle passes a test.
    pub fn any_within(&self, footprint: Footprint, test: impl Fn(&Body) -> bool) -> bool {
        let mut found = false;
        self.each_within(footprint, |_, body| found = found || test(body));
        found
    }
}
