//! The cells that the player has seen.

use std::collections::BTreeSet;

use crate::codec::record;
use crate::game::play::vector;
use crate::grid::cell_at;
use crate::{Camera, Probe, World};

/// The rays of one look. Each look's lie between those of the last ones.
const RAYS: u32 = 12;
const RANGE: f64 = 24.0;

#[derive(Default)]
pub struct Seen {
    /// Each with the bits of its storey's base.
    cells: BTreeSet<(Option<u64>, (i32, i32))>,
    looks: u32,
}

record!(Seen { cells, looks });

impl Seen {
    pub fn has(&self, base: Option<f64>, cell: (i32, i32)) -> bool {
        self.cells.contains(&(base.map(f64::to_bits), cell))
    }

    /// Adds what some level rays from the eye pass over, and what they end at.
    pub fn look(&mut self, world: &World, camera: &Camera) {
        self.looks = self.looks.wrapping_add(1);
        let (eye, shift) = (vector::eye(camera), (f64::from(self.looks) * 0.618_034).fract());
        for ray in 0..RAYS {
            let direction = vector::ahead(
                camera.heading + camera.fov * ((f64::from(ray) + shift) / f64::from(RAYS) - 0.5),
            );
            let reach =
                world.cast_ray(eye, direction, RANGE, Probe::Sight).map_or(RANGE, |hit| hit.distance + 0.01);
            let mut last = None;
            for distance in (0..)
                .map(|step| 0.4 * f64::from(step))
                .take_while(|&distance| distance < reach)
                .chain([reach])
            {
                let [x, y, z] = vector::advanced(eye, direction, distance);
                if last.replace(cell_at([x, y])) != last {
                    self.cells.extend(
                        world.cell_at(x, y, z).map(|(base, _)| (base.map(f64::to_bits), cell_at([x, y]))),
                    );
                }
            }
        }
    }
}
