//! Turning the slopes that a sector's keys give into planes.

use super::blueprint::Blueprint;
use crate::grid::{self, Footprint};
use crate::math::Incline;
use crate::world::height::{Tilt, Tract};
use crate::world::sector::Sector;

impl Blueprint {
    /// Gives a sector of a cell its tilts. The number in each key that slopes becomes its lowest height.
    pub fn tilt(&self, cell: (i32, i32), sector: &mut Sector, tract: &Tract) {
        let own = grid::corners(cell);
        for (which, slope) in sector.keys.slopes().map(|slope| slope.copied()).into_iter().enumerate() {
            let Some(slope) = slope else { continue };
            let outline = sector.slopers[which].map_or(&own[..], |shape| &self.shapes[shape as usize].points);
            let (footprint, [low, high]) = (Footprint::around(outline.iter().copied()), slope.range(outline));
            let crease = slope.crease(footprint);
            crease.inspect(|&crease| tract.bend(crease));
            let is_local = crease.is_some() || sector.slopers[which].is_none();
            let plane = slope.plane(footprint, if is_local { tract.middle() } else { outline[0] });
            let tilt =
                Tilt { plane: Incline { offset: plane.offset - low, ..plane }, rise: (high - low) as f32 };
            // One half of a cell of rolling ground may be level.
            let is_level = plane.gradient == [0.0; 2];
            sector.keys.set_height(which, if is_level { plane.offset } else { low });
            sector.tilts[which] = (!is_level).then(|| tilt.into());
        }
    }

    /// The highest that a sector's ceiling is, in its cell or its shape.
    pub fn ceiling_peak(&self, cell: (i32, i32), sector: &Sector) -> f64 {
        match (&sector.keys.ceiling_slope, sector.slopers[1]) {
            (Some(slope), Some(shape)) => slope.range(&self.shapes[shape as usize].points)[1],
            _ => sector.keys.ceiling_peak(cell),
        }
    }
}
