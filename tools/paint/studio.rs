//! Photographs a model as an outlined pixel-art sprite.

use rayon::prelude::*;

use crate::canvas::{CLEAR, Picture, opaque, paint};
use crate::math::{Vec3, smoothstep, vec3};
use crate::model::{Material, Model};
use crate::noise::solid;

/// How far in front of the model's origin rays start, and behind it they end.
const REACH: f32 = 110.0;
const SUBPIXELS: [(f32, f32); 4] = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];

/// A view whose bottom centre is the model's origin.
#[derive(Clone, Copy)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    /// How far the model is turned clockwise, seen from above.
    pub turn: f32,
    /// How far the camera looks down.
    pub tilt: f32,
    /// Pixels between the bottom edge and the origin.
    pub lift: f32,
    /// Pixels to a unit of the model.
    pub zoom: f32,
    /// One over the distance to the eye; zero gives a parallel view.
    pub perspective: f32,
}

/// What a ray found.
#[derive(Clone, Copy)]
struct Hit {
    material: Material,
    tone: f32,
    depth: f32,
}

impl Camera {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, turn: 0.0, tilt: 0.0, lift: 0.0, zoom: 1.0, perspective: 0.0 }
    }

    fn to_model(self, view: Vec3) -> Vec3 {
        view.pitched(-self.tilt).yawed(self.turn)
    }

    /// Where a point of the model lands in a parallel view.
    pub fn project(self, point: Vec3) -> Vec3 {
        let view = point.yawed(-self.turn).pitched(self.tilt) * self.zoom;
        vec3(self.width as f32 / 2.0 + view.x, self.height as f32 - self.lift - view.y, view.z)
    }

    fn trace(self, model: &Model, x: f32, y: f32) -> Option<Hit> {
        let target =
            vec3(x - self.width as f32 / 2.0, self.height as f32 - self.lift - y, 0.0) * (1.0 / self.zoom);
        let heading = (target * self.perspective + vec3(0.0, 0.0, -1.0)).unit();
        let (start, heading) = (self.to_model(target - heading * REACH), self.to_model(heading));
        let mut depth = 0.0;
        while depth < 2.0 * REACH {
            let point = start + heading * depth;
            let gap = model.distance(point);
            if gap < 0.08 {
                let material = model.material(point);
                return Some(Hit { material, tone: self.light(model, point, material), depth });
            }
            // Tapered and rippled shapes overstate their distance a little.
            depth += gap * 0.8;
        }
        None
    }

    fn light(self, model: &Model, point: Vec3, material: Material) -> f32 {
        let normal = model.normal(point);
        let facing = |x, y, z| normal.dot(self.to_model(vec3(x, y, z).unit()));
        let key = facing(-0.55, 0.65, 0.55).max(0.0);
        let highlight = material.gloss * smoothstep(0.86, 0.98, facing(-0.4, 0.35, 0.85));
        if material.glows {
            return material.tone + 0.35 * key + 0.5 * highlight;
        }
        let rim = 0.25 * smoothstep(0.5, 0.95, facing(0.9, 0.25, -0.3));
        let openness = (model.distance(point + normal * 2.5) / 2.5).clamp(0.0, 1.0);
        let grain = material.grain * solid(point * 0.4, 2);
        material.tone + 0.06 + 0.2 * openness + 0.46 * key + highlight + rim + grain
    }

    /// Averages the commonest material only: blending materials would blur.
    fn resolve(self, model: &Model, x: u32, y: u32) -> Option<Hit> {
        let trace = |&(dx, dy): &(f32, f32)| self.trace(model, x as f32 + dx, y as f32 + dy);
        let hits: Vec<Hit> = SUBPIXELS.iter().filter_map(trace).collect();
        let alike = |material| hits.iter().filter(move |hit| hit.material == material);
        let winner = *hits.iter().max_by_key(|hit| (alike(hit.material).count(), hit.material.glows))?;
        let total: f32 = alike(winner.material).map(|hit| hit.tone).sum();
        let tone = total / alike(winner.material).count() as f32;
        (hits.len() >= 2).then_some(Hit { tone, ..winner })
    }

    pub fn shoot(self, model: &Model) -> Picture {
        let hits: Vec<_> = (0..self.width * self.height)
            .into_par_iter()
            .map(|i| self.resolve(model, i % self.width, i / self.width))
            .collect();
        let at = |x: f32, y: f32| {
            let (x, y) = ((x as u32).min(self.width - 1), (y as u32).min(self.height - 1));
            hits[(y * self.width + x) as usize]
        };
        paint(self.width, self.height, |x, y| {
            let around = [at(x - 1.0, y), at(x + 1.0, y), at(x, y - 1.0), at(x, y + 1.0)];
            let mut neighbours = around.into_iter().flatten();
            let Some(hit) = at(x, y) else {
                return neighbours.next().map_or(CLEAR, |edge| opaque(edge.material.ramp.shade(0.0)));
            };
            // An inner contour separates a limb from the body behind it.
            let behind = !hit.material.glows && neighbours.any(|other| other.depth < hit.depth - 4.5);
            opaque(hit.material.ramp.shade(if behind { hit.tone - 0.2 } else { hit.tone }))
        })
    }
}
