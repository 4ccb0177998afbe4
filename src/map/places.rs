//! The parts of a level that have a name.

use super::CellKey;
use super::cell::Cell;
use super::cells::Cells;
use super::shape::Shape;
use crate::math::Point;

impl Cells {
    /// The cells with a name, in rows.
    pub fn named(&self, name: &str) -> impl Iterator<Item = ((i32, i32), &Cell)> {
        let is_named: Vec<bool> = self.kinds.iter().map(|kind| kind.name == name).collect();
        let indices = if is_named.contains(&true) { &self.indices[..] } else { &[] };
        let found =
            indices.iter().enumerate().filter(move |(_, kind)| is_named.get(**kind as usize) == Some(&true));
        found.map(|(offset, &kind)| {
            let place = (
                self.origin[0] + (offset % self.width) as i32,
                self.origin[1] + (offset / self.width) as i32,
            );
            (place, &self.kinds[kind as usize])
        })
    }
}

impl Shape {
    pub(crate) fn name(&self) -> &str {
        CellKey::new_name(&self.keys).unwrap_or("")
    }

    pub(crate) fn lock(&self) -> Option<&str> {
        self.keys
            .iter()
            .rev()
            .find_map(|key| if let CellKey::Lock(lock) = key { Some(lock.as_deref()) } else { None })?
    }

    /// The mean of its points.
    pub(crate) fn middle(&self) -> Point {
        let share = 1.0 / self.points.len() as f64;
        self.points.iter().fold([0.0; 2], |sum, &point| crate::math::advanced(sum, point, share))
    }

    /// A copy with some keys in the place of its own.
    pub(crate) fn with(&self, keys: &[CellKey]) -> Self {
        let kept = self.keys.iter().filter(|own| keys.iter().all(|key| key.name() != own.name()));
        Self { keys: kept.chain(keys).cloned().collect(), ..self.clone() }
    }
}
