//! The surfaces of some columns, as a [`GBuffer`](super::GBuffer) takes them.
//!
//! Opaque ones are written by rows, which is as quick as filling. Masked ones go through the wall
//! kernel, so they have the outline that is drawn.

use std::ops::Range;

use super::cast::surface::{Face, Flat, Surface};
use super::gbuffer::label;
use super::identify;
use super::kernel::band::{Band, Group};
use super::kernel::cells;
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
    spans: Vec<Span>,
    /// The last span of each row.
    rows: Vec<Option<u32>>,
    /// For each band, places among the [`DrawList`]'s walls in the order of painting, each with an offset
    /// as [`Mark::Upright`] has.
    masked: Vec<Vec<(usize, i32)>>,
    /// The screen's columns that it is for.
    within: Range<usize>,
    flats: Vec<Flat<'w>>,
    /// The depths' bits and the labels of the columns of walls and sprites.
    columns: [Vec<u32>; 2],
    pub things: Vec<ThingKey>,
    /// Working memory for [`spans`].
    starts: Vec<i16>,
}

struct Span {
    columns: Range<i16>,
    mark: Mark,
    /// The one before it in its row.
    earlier: Option<u32>,
}

/// In a frame of so many pixels, the depths and the labels would only push the colours out of the cache.
const UNCACHED_PIXELS: i32 = 1 << 20;

#[derive(Clone, Copy)]
enum Mark {
    Sky,
    Flat(u32),
    /// What is added to a screen column to give its place in `columns`.
    Upright(i32),
}

impl<'w> MarkList<'w> {
    /// Makes a new or recycled list ready for some columns of a frame.
    pub fn begin(&mut self, view: &View, columns: Range<i32>) {
        self.within = columns.start as usize..columns.end as usize;
        self.starts.resize(view.height as usize, 0);
        self.spans.clear();
        self.rows.clear();
        self.rows.resize(view.height as usize, None);
        self.masked.resize_with((view.height as usize).div_ceil(Band::ROWS), Vec::new);
        self.masked.iter_mut().for_each(Vec::clear);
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
            Face::Flat(flat) if flat.is_water => return,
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
                let earlier = self.rows[row as usize].replace(self.spans.len() as u32);
                self.spans.push(Span { columns, mark, earlier });
            });
        }
        for group in groups {
            for band in &mut self.masked[Band::reached(&list.walls[group].clip.rows)] {
                band.push((group, offset));
            }
        }
    }

    /// Writes its part of one band of the depths' bits and of the labels. `spare` is working memory.
    pub fn paint(
        &self,
        scene: &Scene,
        world: &World,
        list: &DrawList,
        spare: &mut [Vec<u32>; 2],
        (depths, labels): (&mut Band, &mut Band),
    ) {
        let (rows, width) = (depths.rows.clone(), depths.width);
        let lines = rows.clone().zip(depths.pixels.chunks_mut(width).zip(labels.pixels.chunks_mut(width)));
        let lines =
            lines.map(|(row, lines)| (row, [lines.0, lines.1].map(|line| &mut line[self.within.clone()])));
        if scene.view.width * scene.view.height < UNCACHED_PIXELS {
            lines.for_each(|(row, lines)| self.paint_row(scene, world, row, lines));
        } else {
            spare.iter_mut().for_each(|line| line.resize(self.within.len(), 0));
            cells::streaming(|stream| {
                for (row, lines) in lines {
                    self.paint_row(scene, world, row, spare.each_mut().map(Vec::as_mut_slice));
                    spare.iter().zip(lines).for_each(|(from, to)| stream.copy(from, to));
                }
            });
        }
        for &(group, offset) in &self.masked[rows.start as usize / Band::ROWS] {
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

    /// Writes the opaque surfaces in its columns of a row.
    fn paint_row(&self, scene: &Scene, world: &World, row: i32, [depths, labels]: [&mut [u32]; 2]) {
        let (view, mut next) = (scene.view, self.rows[row as usize]);
        let rows = math::greater((f64::from(row) + ROW_BIAS - view.level_row).abs(), 1e-15);
        while let Some(number) = next {
            let Span { columns: Range { start, end }, mark, earlier } = self.spans[number as usize];
            let (first, length) = (start as usize - self.within.start, (end - start) as usize);
            let (depths, labels) = (&mut depths[first..][..length], &mut labels[first..][..length]);
            next = earlier;
            match mark {
                Mark::Sky => scene.loops.cells(&identify::nothing(f32::INFINITY), depths, labels),
                Mark::Upright(offset) => {
                    let first = (offset + i32::from(start)) as usize;
                    depths.copy_from_slice(&self.columns[0][first..][..length]);
                    labels.copy_from_slice(&self.columns[1][first..][..length]);
                }
                Mark::Flat(number) => {
                    let flat = &self.flats[number as usize];
                    if flat.slope.is_some() {
                        let perspective = flat.perspective(view);
                        let meeting =
                            |pixel: usize| perspective.meeting(view, i32::from(start) + pixel as i32, row);
                        identify::slope(&world.terrain, meeting, depths, labels);
                        identify::shapes(&world.terrain, flat, |pixel| meeting(pixel).0, labels);
                        continue;
                    }
                    let across = (view.eye_height - f64::from(flat.z)).abs() / rows;
                    let (depth, step) = (across * view.focal, view.right.map(|part| part * across));
                    if flat.is_backdrop {
                        scene.loops.cells(&identify::nothing(depth as f32), depths, labels);
                        continue;
                    }
                    let (terrain, start) = (&world.terrain, view.point(view.aside(start.into()), depth));
                    scene.loops.cells(&identify::row(terrain, depth, start, step, length), depths, labels);
                    if !terrain.blueprint.shapes.is_empty() {
                        identify::shapes(
                            terrain,
                            flat,
                            |pixel| math::advanced(start, step, pixel as f64),
                            labels,
                        );
                    }
                }
            }
        }
    }

    pub fn recycled<'next>(self) -> MarkList<'next> {
        let Self { spans, rows, masked, within, flats, columns, things, starts } = self;
        MarkList { spans, rows, masked, within, flats: recycled(flats), columns, things, starts }
    }
}
