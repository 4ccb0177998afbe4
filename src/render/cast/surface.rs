//! What casting finds, and hands to painting.

use super::trapezoid::{Columns, Linear, Trapezoid};
use crate::map::Thing;
use crate::math::{Incline, Plane, Point};
use crate::render::view::{ROW_BIAS, View, first_row};
use crate::texture::Texture;
use crate::texture::placement::Extent;
use crate::world::solid::Material;

#[derive(Clone, Copy, PartialEq)]
pub enum Face<'w> {
    Sky,
    Flat(Flat<'w>),
    Wall(Wall<'w>),
    Sprite(Sprite<'w>),
}

impl Face<'_> {
    pub fn shows_sky(&self) -> bool {
        matches!(self, Self::Flat(Flat { shows_sky: true, .. }) | Self::Wall(Wall { shows_sky: true, .. }))
    }
}

/// A floor, a roof or a ceiling.
#[derive(Clone, Copy, PartialEq)]
pub struct Flat<'w> {
    /// Its height, unless it has a slope.
    pub z: f32,
    pub slope: Option<Incline>,
    pub is_ceiling: bool,
    /// Whether it is the sky's ground, which lies beyond the map.
    pub is_backdrop: bool,
    /// Whether it is laid over what is behind it, which shows through.
    pub is_water: bool,
    pub shows_sky: bool,
    pub material: &'w Material,
    /// That of its sector, if that diminishes with distance.
    pub light: Option<f32>,
}

/// How the eye sees a [`Flat`].
#[derive(Clone, Copy)]
pub struct Perspective {
    /// How far the eye is above its plane, or below that.
    pub drop: f64,
    horizon: Linear,
    /// 1 if it shows below that, and −1 if above.
    side: f64,
}

impl Flat<'_> {
    pub fn plane(&self) -> Incline {
        self.slope.unwrap_or(Incline::level(self.z.into()))
    }

    pub fn perspective(&self, view: &View) -> Perspective {
        let (plane, side) = (self.plane(), if self.is_ceiling { -1.0 } else { 1.0 });
        Perspective {
            drop: (view.eye_height - plane.at(view.eye)).abs(),
            horizon: super::edge::horizon(view, plane),
            side,
        }
    }
}

impl Perspective {
    /// How many rows a place on the screen is from the horizon. Its scale is that over `drop`.
    pub fn rows(&self, column: i32, row: f64) -> f64 {
        /// It keeps the depth finite if rounding lets a span reach the horizon.
        const LEAST: f64 = 1e-15;
        (row - self.horizon.at(column)).abs() + LEAST
    }

    /// What each column adds to those rows.
    pub fn rows_a_column(&self) -> f64 {
        -self.side * self.horizon.slope
    }

    /// The point that a pixel shows, and its depth.
    pub fn meeting(&self, view: &View, column: i32, row: i32) -> (Point, f64) {
        let depth = self.drop / self.rows(column, f64::from(row) + ROW_BIAS) * view.focal;
        (view.point(view.aside(column.into()), depth), depth)
    }
}

/// Any vertical face, a door or a pane.
#[derive(Clone, Copy, PartialEq)]
pub struct Wall<'w> {
    /// The eye is in front of it.
    pub plane: Plane,
    pub texture: &'w Texture,
    pub extent: Extent,
    /// The flat thing that it is, if any.
    pub thing: Option<&'w Thing>,
    /// The line that it hangs on as a middle texture, by its place among the shapes.
    pub line: Option<u32>,
    /// The heights between which it may be seen.
    pub bottom: f32,
    pub top: f32,
    /// A height in the solid under the air that it looks into. What moves about has none.
    pub air: Option<f32>,
    /// That of this air, if that diminishes with distance.
    pub light: Option<f32>,
    pub shows_sky: bool,
    /// What its alpha is multiplied by, if what is behind it shows through.
    pub opacity: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Sprite<'w> {
    pub thing: &'w Thing,
    /// Its left edge, in units right of the view's axis.
    pub left: f64,
    pub depth: f64,
    pub feet: f64,
    /// The height of its top edge, and its width and height.
    pub top: f64,
    pub size: [f64; 2],
}

impl PartialEq for Sprite<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.thing, other.thing)
    }
}

/// Part of the screen, and what it shows.
#[derive(Clone, Copy)]
pub struct Patch<'w> {
    pub shape: Trapezoid,
    pub face: Face<'w>,
}

/// One face in neighbouring columns, with one run of rows in each. A run may be empty.
pub struct Surface<'a, 'w> {
    pub face: &'a Face<'w>,
    pub left: i32,
    /// The first row of each column, and the row after its last, which is no less.
    pub tops: &'a [i16],
    pub bottoms: &'a [i16],
}

impl Surface<'_, '_> {
    pub fn columns(&self) -> Columns {
        self.left..self.left + self.tops.len() as i32
    }
}

/// Working memory for joining patches into surfaces.
#[derive(Default)]
pub struct Joiner {
    /// Each patch's first column and number, in order. The number is `None` once it is used.
    order: Vec<(i32, Option<u32>)>,
    tops: Vec<i16>,
    bottoms: Vec<i16>,
}

impl Joiner {
    /// Joins patches that show one face side by side, so that a floor is painted in long rows and a
    /// wall in full vectors, whatever cut them up. The patches do not overlap.
    pub fn join<'w>(&mut self, patches: &[Patch<'w>], height: i32, found: &mut impl FnMut(Surface<'_, 'w>)) {
        let Self { order, tops, bottoms } = self;
        order.clear();
        order.extend((0..).zip(patches).map(|(number, patch)| (patch.shape.left, Some(number))));
        order.sort_unstable();
        for first in 0..order.len() {
            let Some(number) = order[first].1.take() else { continue };
            let Patch { mut shape, ref face } = patches[number as usize];
            let left = shape.left;
            tops.clear();
            bottoms.clear();
            loop {
                trace(shape.top, shape.columns(), tops);
                trace(shape.bottom, shape.columns(), bottoms);
                let (top, bottom) = (tops[tops.len() - 1], bottoms[bottoms.len() - 1]);
                let continues = |number: &mut u32| {
                    let Patch { shape: next, face: its_face } = &patches[*number as usize];
                    row(next.top, next.left) <= bottom
                        && top <= row(next.bottom, next.left)
                        && its_face == face
                };
                let from = order.partition_point(|&(left, _)| left < shape.right);
                let mut beside = order[from..].iter_mut().take_while(|(left, _)| *left == shape.right);
                let Some(next) = beside.find_map(|(_, number)| number.take_if(continues)) else { break };
                shape = patches[next as usize].shape;
            }
            // Only rounding can put a row off the frame, or a bottom above its top.
            for (top, bottom) in tops.iter_mut().zip(&mut *bottoms) {
                *top = (*top).max(0).min(height as i16);
                *bottom = (*bottom).min(height as i16).max(*top);
            }
            found(Surface { face, left, tops, bottoms });
        }
    }
}

fn row(line: Linear, column: i32) -> i16 {
    first_row(line.at(column)) as i16
}

/// Adds a line's row in each of some columns.
fn trace(line: Linear, columns: Columns, rows: &mut Vec<i16>) {
    match (row(line, columns.start), row(line, columns.end - 1)) {
        (first, last) if first == last => rows.resize(rows.len() + columns.len(), first),
        _ => rows.extend(columns.map(|column| row(line, column))),
    }
}
