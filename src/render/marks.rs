//! The surfaces of some columns, as a [`GBuffer`](super::GBuffer) takes them.
//!
//! Opaque ones are written by rows, which is as quick as filling. Masked ones go through the wall
//! kernel, so they have the outline that is drawn.

use std::ops::Range;

use super::cast::surface::{Face, Flat, Surface};
use super::gbuffer::label;
use super::identify;
use super::kernel::band::{Band, Group};
use super::paint::flat::spans;
use super::paint::list::DrawList;
use super::paint::scene::Scene;
use super::recycle::recycled;
use super::view::{ROW_BIAS, View};
use crate::math;
use crate::world::World;
use crate::world::things::ThingKey;

#[derive(Default)]
pub struct MarkList<'w> {
    bands: Vec<BandList>,
    flats: Vec<Flat<'w>>,
    /// The depths' bits and the labels of the columns of walls and sprites.
    columns: [Vec<u32>; 2],
    pub things: Vec<ThingKey>,
    /// Working memory for [`spans`].
    starts: Vec<i16>,
}

#[derive(Default)]
struct BandList {
    spans: Vec<(i16, Range<i16>, Mark)>,
    /// Places among the [`DrawList`]'s walls in the order of painting, each with an offset as [`Mark::Upright`] has.
    masked: Vec<(usize, i32)>,
}

#[derive(Clone, Copy)]
enum Mark {
    Sky,
    Flat(u32),
    /// What is added to a screen column to give its place in `columns`.
    Upright(i32),
}

impl<'w> MarkList<'w> {
    /// Makes a new or recycled list ready for a frame.
    pub fn begin(&mut self, view: &View) {
        self.starts.resize(view.height as usize, 0);
        self.bands.resize_with((view.height as usize).div_ceil(Band::ROWS), BandList::default);
        for band in &mut self.bands {
            band.spans.clear();
            band.masked.clear();
        }
        self.columns.iter_mut().for_each(Vec::clear);
        self.things.clear();
    }

    /// `groups` are the places among `list`'s walls that the surface has just taken.
    pub fn add(
        &mut self,
        view: &View,
        world: &World,
        surface: &Surface<'_, 'w>,
        list: &DrawList,
        groups: Range<usize>,
    ) {
        let (first, [depths, labels]) = (self.columns[0].len(), &mut self.columns);
        let offset = first as i32 - surface.left;
        let (thing, opacity) = match surface.face {
            Face::Wall(wall) => (wall.thing, wall.opacity),
            Face::Sprite(sprite) => (Some(sprite.thing), Some(sprite.thing.opacity as f32)),
            _ => (None, None),
        };
        if opacity.is_some_and(|opacity| opacity < 0.5) {
            return;
        }
        let key = thing.map(|thing| world.things.all.key_of(thing));
        self.things.extend(key);
        let mark =
            match surface.face {
                Face::Sky => Mark::Sky,
                Face::Flat(flat) => {
                    self.flats.push(*flat);
                    Mark::Flat(self.flats.len() as u32 - 1)
                }
                Face::Sprite(sprite) => {
                    depths.resize(first + surface.tops.len(), (sprite.depth as f32).to_bits());
                    Mark::Upright(offset)
                }
                Face::Wall(wall) => {
                    let nearing = [view.forward, view.right].map(|way| -math::dot(wall.plane.normal, way));
                    let distance = wall.plane.distance(view.eye);
                    let depth = |aside: f64| distance / math::greater(nearing[0] + nearing[1] * aside, 1e-12);
                    let asides = surface.columns().map(|column| view.aside(column.into()));
                    depths.extend(asides.clone().map(|aside| (depth(aside) as f32).to_bits()));
                    if key.is_none() {
                        labels.extend(asides.map(|aside| {
                            identify::wall(&world.terrain, wall, view.point(aside, depth(aside)))
                        }));
                    }
                    Mark::Upright(offset)
                }
            };
        labels.resize(depths.len(), label::THING | key.map_or(0, |key| key.index));
        if opacity.is_none() {
            return spans(surface, &mut self.starts, |row, columns| {
                self.bands[row as usize / Band::ROWS].spans.push((row, columns, mark));
            });
        }
        for group in groups {
            for band in &mut self.bands[Band::reached(&list.walls[group].clip.rows)] {
                band.masked.push((group, offset));
            }
        }
    }

    /// Writes its part of one band of the depths' bits and of the labels.
    pub fn paint(&self, scene: &Scene, world: &World, list: &DrawList, depths: &mut Band, labels: &mut Band) {
        let (view, top, width) = (scene.view, depths.rows.start, depths.width);
        let BandList { spans, masked } = &self.bands[top as usize / Band::ROWS];
        for &(row, Range { start, end }, mark) in spans {
            let (first, length) =
                ((i32::from(row) - top) as usize * width + start as usize, (end - start) as usize);

            let (depths, labels) =
                (&mut depths.pixels[first..][..length], &mut labels.pixels[first..][..length]);
            match mark {
                Mark::Sky => {
                    depths.fill(f32::INFINITY.to_bits());
                    labels.fill(label::NOTHING);
                }
                Mark::Upright(offset) => {
                    let first = (offset + i32::from(start)) as usize;
                    depths.copy_from_slice(&self.columns[0][first..][..length]);
                    labels.copy_from_slice(&self.columns[1][first..][..length]);
                }
                Mark::Flat(number) => {
                    let flat = &self.flats[number as usize];
                    let rows = math::greater((f64::from(row) + ROW_BIAS - view.level_row).abs(), 1e-15);
                    let across = (view.eye_height - f64::from(flat.z)).abs() / rows;
                    let (depth, step) = (across * view.focal, view.right.map(|part| part * across));
                    let (terrain, start) = (&world.terrain, view.point(view.aside(start.into()), depth));
                    scene.loops.cells(&identify::row(terrain, depth, start, step, length), depths, labels);
                    if flat.is_backdrop {
                        labels.fill(label::NOTHING);
                    } else if !terrain.blueprint.shapes.is_empty() {
                        identify::shapes(terrain, flat, start, step, labels);
                    }
                }
            }
        }
        for &(group, offset) in masked {
            let group = &list.walls[group];
            let [first, last] = group.clip.lanes.map(|lane| lane as usize);
            let from = offset + group.clip.left + first as i32;
            let [own_depths, own_labels] = self.columns.each_ref().map(|columns| {
                let mut values = Group::default();
                values[first..=last].copy_from_slice(&columns[from as usize..][..=last - first]);
                values
            });
            group.stamp(scene, depths, &own_depths);
            group.stamp(scene, labels, &own_labels);
        }
    }

    pub fn recycled<'next>(self) -> MarkList<'next> {
        let Self { bands, flats, columns, things, starts } = self;
        MarkList { bands, flats: recycled(flats), columns, things, starts }
    }
}
