//! Finding the things that may be in sight, once it is known what hides them.

use super::edge;
use super::surface::{Face, Patch, Sprite, Wall};
use super::trapezoid::{Columns, Linear, Trapezoid, shared};
use crate::grid::{self, Area, Footprint};
use crate::map::Billboard;
use crate::math::{Plane, dot};
use crate::render::view::View;
use crate::texture::placement::Extent;
use crate::world::World;
use crate::world::pose::Pose;
use crate::world::pyramid::Block;
use crate::world::things::{self, Entry, ThingKey, Tier};

/// Sprites nearer than this would be a few enormous texels.
const NEAREST: f64 = 0.01;
/// The columns that share one [`Reach`].
const COLUMNS: i32 = 32;

/// A sprite or a flat thing, and the part of the screen that it would fill with nothing before it.
pub struct Candidate<'w> {
    key: ThingKey,
    depth: f64,
    pub patch: Patch<'w>,
    /// What is nearer than this scale hides it.
    pub scale: Linear,
}

/// How far the view reaches in a few columns.
#[derive(Clone, Copy)]
pub struct Reach {
    /// That of the farthest solid.
    scale: f64,
    /// The row after the lowest one of sky.
    sky_end: f64,
}

/// Bounds on an opaque patch, so that a sprite need not look at most patches.
pub struct Bounds {
    pub columns: [i16; 2],
    pub rows: [i16; 2],
    /// No part of it has a greater scale.
    pub scale: f32,
}

pub struct Finder<'a, 'w> {
    pub view: &'a View,
    pub world: &'w World,
    pub screen: Trapezoid,
    pub reaches: &'a mut Vec<Reach>,
    /// For each opaque patch.
    pub bounds: &'a mut Vec<Bounds>,
    pub found: &'a mut Vec<Candidate<'w>>,
}

impl Finder<'_, '_> {
    /// Lists the sprites that the opaque patches may leave in sight, farthest first.
    pub fn find(&mut self, opaque: &[Patch]) {
        if self.world.things.all.is_empty() {
            return;
        }
        self.survey(opaque);
        for tier in &self.world.things.tiers {
            self.block(tier, tier.tops.root());
        }
        // The key settles ties, or two sprites at one depth would swap places from wedge to wedge.
        self.found.sort_unstable_by_key(|it| std::cmp::Reverse((it.depth.max(0.0).to_bits(), it.key)));
    }

    fn survey(&mut self, opaque: &[Patch]) {
        let count = self.places(&self.screen.columns()).end;
        self.reaches.clear();
        self.reaches.resize(count, Reach { scale: f64::INFINITY, sky_end: f64::NEG_INFINITY });
        self.bounds.clear();
        for Patch { shape, face } in opaque {
            let (ends, rows) = ([shape.left, shape.right - 1], shape.rows());
            let (mut scale, mut nearest, mut sky_end) = (f64::INFINITY, 0.0, f64::NEG_INFINITY);
            match face {
                Face::Wall(wall) => {
                    let line = edge::scale(self.view, wall.plane);
                    let [one, other] = ends.map(|column| line.at(column));
                    (scale, nearest) = (one.min(other), one.max(other));
                }
                Face::Flat(flat) => {
                    let perspective = flat.perspective(self.view);
                    let per_row = 1.0 / perspective.drop;
                    let scales = |line: Linear| ends.map(|end| perspective.rows(end, line.at(end)) * per_row);
                    let [far, near] =
                        if flat.is_ceiling { [shape.bottom, shape.top] } else { [shape.top, shape.bottom] }
                            .map(scales);
                    (scale, nearest) = (far[0].min(far[1]), near[0].max(near[1]));
                }
                _ => sky_end = rows.end.into(),
            }
            self.bounds.push(Bounds {
                columns: [shape.left, shape.right].map(|column| column as i16),
                rows: [rows.start - 1, rows.end + 1].map(|row| row as i16),
                scale: (nearest * 1.001) as f32,
            });
            let places = self.places(&shape.columns());
            for reach in &mut self.reaches[places] {
                *reach = Reach { scale: reach.scale.min(scale), sky_end: reach.sky_end.max(sky_end) };
            }
        }
    }

    /// Where some of the screen's columns stand in `reaches`.
    fn places(&self, columns: &Columns) -> std::ops::Range<usize> {
        let place = |column: i32| ((column - self.screen.left) / COLUMNS) as usize;
        place(columns.start)..place(columns.end - 1) + 1
    }

    /// Whether something might show that has this scale at most, and nothing above the row `top`.
    fn may_show(&self, columns: &Columns, scale: f64, top: f64) -> bool {
        let shows = |reach: &Reach| scale > reach.scale || top < reach.sky_end;
        !columns.is_empty()
            && top < self.view.height.into()
            && self.reaches[self.places(columns)].iter().any(shows)
    }

    fn block(&mut self, tier: &Tier, block: Block) {
        let top = f64::from(tier.tops.get(block).0);
        if top == f64::NEG_INFINITY {
            return;
        }
        // A thing is listed by the block that has its centre, and is no wider than the smallest block.
        let (Footprint { min, max }, margin) =
            (block.area().footprint(), f64::from(1 << tier.tops.shift) / 2.0);
        let grown = Footprint { min: min.map(|at| at - margin), max: max.map(|at| at + margin) };
        let (columns, depths) = edge::extent(self.view, grown);
        let [near, far] = depths.map(|depth| self.view.focal / depth.max(NEAREST));
        let top = self.view.row(top, near).min(self.view.row(top, far));
        if !self.may_show(&shared(&columns, &self.screen.columns()), near, top - 1.0) {
            return;
        }
        if block.shift > tier.tops.shift {
            return (0..4).for_each(|number| self.block(tier, block.quarter(number)));
        }
        let area = block.area();
        for entry in tier.near(area.min[0], area.min[1]) {
            let [x, y] = entry.center.map(grid::floor);
            if Area::cell(x, y).clamped(self.world.terrain.bounds()).overlaps(area) {
                self.thing(entry);
            }
        }
    }

    fn thing(&mut self, entry: &Entry) {
        let (view, [middle, depth]) = (self.view, self.view.relative(entry.center));
        if entry.is_flat {
            return self.flat_thing(entry.key, depth);
        }
        if depth < NEAREST {
            return;
        }
        let columns = |left: f64, right: f64| {
            shared(&(view.column([left, depth])..view.column([right, depth])), &self.screen.columns())
        };
        if columns(middle - entry.half_width, middle + entry.half_width).is_empty() {
            return;
        }
        let (thing, scale) = (&self.world.things.all[entry.key], view.focal / depth);
        let (feet, Billboard { left, top, size }) =
            (things::base(thing, &self.world.terrain, Pose::Drawn), thing.billboard());
        let (columns, left) = (columns(middle + left, middle + (left + size[0])), middle + left);
        let rows = view.row(feet + top, scale).max(0.0)
            ..view.row(feet + (top - size[1]), scale).min(view.height.into());
        if !rows.is_empty() && self.may_show(&columns, scale, rows.start) {
            let (sprite, shape) = (
                Sprite { thing, left, depth, feet, top: feet + top, size },
                Trapezoid::rectangle(columns, rows),
            );
            let (patch, scale) = (Patch { shape, face: Face::Sprite(sprite) }, Linear::level(scale));
            self.found.push(Candidate { key: entry.key, depth, patch, scale });
        }
    }

    fn flat_thing(&mut self, key: ThingKey, depth: f64) {
        /// It shows in front of any face within 0.01 of it.
        const PROUD: f64 = 0.0101;
        let (view, thing) = (self.view, &self.world.things.all[key]);
        let (plane, columns) = edge::either_side(view, thing.pane().0, thing.pane().1);
        let columns = shared(&columns, &self.screen.columns());
        if columns.is_empty() {
            return;
        }
        let (feet, width) = (things::base(thing, &self.world.terrain, Pose::Drawn), thing.width());
        let heights @ [bottom, top] = [feet, feet + thing.height].map(|z| z as f32);
        let u = width / 2.0 - dot(plane.right(), [thing.x, thing.y]);
        let (texture, extent) =
            (&thing.sprite, Extent { u, heights, peg: 0.0, ends: Some([0.0, width as f32]) });
        let (opacity, thing) = (Some(thing.opacity as f32), Some(thing));
        let face = Face::Wall(Wall {
            plane,
            texture,
            extent,
            thing,
            line: None,
            bottom,
            top,
            air: None,
            light: None,
            shows_sky: false,
            opacity,
        });
        let (screen, own) = (self.screen.only(columns), edge::scale(view, plane));
        let [upper, lower] = [top, bottom].map(|z| screen.divider(edge::rows(view, own, z.into())));
        let scale = edge::scale(view, Plane { offset: plane.offset + PROUD, ..plane });
        screen.between(&upper, &lower, |shape| {
            self.found.push(Candidate { key, depth, patch: Patch { shape, face }, scale })
        });
    }
}
