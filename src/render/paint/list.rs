//! The surfaces of some columns, cut up for the kernels and sorted into bands of rows.

use std::ops::Range;

use super::flat::{self, FlatPaint};
use super::scene::{Scene, Scratch};
use super::sky::Backdrop;
use super::wall::{self, WallPaint};
use crate::render::cast::surface::{Face, Surface};
use crate::render::kernel::Loops;
use crate::render::kernel::band::{Band, Clip};
use crate::render::kernel::sky::SkyColumns;
use crate::render::recycle::recycled;
use crate::render::view::View;

#[derive(Default)]
pub struct DrawList<'w> {
    columns: Range<i32>,
    flats: Vec<FlatPaint<'w>>,
    skies: Vec<(Clip, SkyColumns<'w>)>,
    walls: Vec<(Clip, WallPaint<'w>)>,
    bands: Vec<BandList>,
    /// Working memory for [`flat::spans`].
    starts: Vec<i32>,
}

/// What one band has of a [`DrawList`], by places in that. Walls are in the order of painting.
#[derive(Default)]
struct BandList {
    spans: Vec<Span>,
    skies: Vec<u32>,
    walls: Vec<u32>,
}

struct Span {
    flat: u32,
    row: i32,
    columns: Range<i32>,
}

/// Paints a frame. Without a scene, there is only sky.
pub struct Painter<'a, 'w> {
    pub view: &'a View,
    pub loops: &'a dyn Loops,
    pub backdrop: Backdrop<'a, 'w>,
    pub scene: Option<Scene<'a, 'w>>,
}

impl DrawList<'_> {
    /// Makes a new or recycled list ready for some columns of a frame.
    pub fn begin(&mut self, view: &View, columns: Range<i32>) {
        let bands = (view.height as usize).div_ceil(Band::ROWS);
        self.columns = columns;
        self.starts.resize(view.height as usize, 0);
        self.bands.resize_with(bands.max(self.bands.len()), BandList::default);
        for BandList { spans, skies, walls } in &mut self.bands[..bands] {
            spans.clear();
            skies.clear();
            walls.clear();
        }
    }

    pub fn recycled<'next>(self) -> DrawList<'next> {
        let Self { columns, flats, skies, walls, bands, starts } = self;
        DrawList {
            columns,
            flats: recycled(flats),
            skies: recycled(skies),
            walls: recycled(walls),
            bands,
            starts,
        }
    }
}

/// The bands that some rows reach.
fn bands_of<'a>(bands: &'a mut [BandList], rows: &Range<i32>) -> &'a mut [BandList] {
    &mut bands[rows.start as usize / Band::ROWS..(rows.end as usize).div_ceil(Band::ROWS)]
}

impl<'w> Painter<'_, 'w> {
    pub fn add(&self, scratch: &mut Scratch, list: &mut DrawList<'w>, surface: &Surface<'_, 'w>) {
        let DrawList { flats, skies, walls, bands, starts, .. } = list;
        let add_wall = |clip: Clip, paint| {
            bands_of(bands, &clip.rows).iter_mut().for_each(|band| band.walls.push(walls.len() as u32));
            walls.push((clip, paint));
        };
        match (surface.face, &self.scene) {
            (Face::Wall(face), Some(scene)) => {
                wall::wall(scene, &mut scratch.lights, surface, face, add_wall)
            }
            (Face::Sprite(face), Some(scene)) => {
                wall::sprite(scene, &mut scratch.lights, surface, face, add_wall)
            }
            (Face::Flat(face), Some(scene)) => {
                let flat = flats.len() as u32;
                flats.push(FlatPaint::new(scene, *face));
                flat::spans(surface.left, surface.rows, starts, |row, columns| {
                    bands[row as usize / Band::ROWS].spans.push(Span { flat, row, columns });
                });
            }
            _ => self.backdrop.aim(surface, |clip, columns| {
                bands_of(bands, &clip.rows).iter_mut().for_each(|band| band.skies.push(skies.len() as u32));
                skies.push((clip, columns));
            }),
        }
    }

    /// Paints one band from the lists of the whole frame, which come from left to right.
    pub fn paint<'l>(
        &self,
        scratch: &mut Scratch,
        lists: impl Iterator<Item = &'l DrawList<'w>> + Clone,
        band: &mut Band,
    ) where
        'w: 'l,
    {
        let number = band.rows.start as usize / Band::ROWS;
        for list in lists.clone() {
            for (clip, columns) in list.bands[number].skies.iter().map(|&index| &list.skies[index as usize]) {
                self.loops.sky(band, clip, self.view, columns);
            }
        }
        let Some(scene) = &self.scene else { return };
        paint_flats(scene, scratch, lists.clone(), band);
        for list in lists {
            for (clip, wall) in list.bands[number].walls.iter().map(|&index| &list.walls[index as usize]) {
                wall.paint(scene, &mut scratch.lights, clip, band);
            }
        }
    }
}

/// A span that reaches the edge of its list waits for the next list, which may continue it.
fn paint_flats<'l, 'w: 'l>(
    scene: &Scene,
    scratch: &mut Scratch,
    lists: impl Iterator<Item = &'l DrawList<'w>>,
    band: &mut Band,
) {
    let (top, width) = (band.rows.start, band.width);
    let mut paint = |row: i32, (flat, columns): (&FlatPaint, Range<i32>)| {
        flat.paint(scene, scratch, row, columns, &mut band.pixels[(row - top) as usize * width..]);
    };
    let mut waiting: [Option<(&FlatPaint, Range<i32>)>; Band::ROWS] = [const { None }; _];
    for list in lists {
        for Span { flat, row, columns } in &list.bands[top as usize / Band::ROWS].spans {
            let (flat, slot) = (&list.flats[*flat as usize], &mut waiting[*row as usize % Band::ROWS]);
            let before =
                slot.take_if(|(other, before)| before.end == columns.start && other.flat == flat.flat);
            let span = (flat, before.map_or(columns.start, |(_, before)| before.start)..columns.end);
            let ended = if columns.end == list.columns.end { slot.replace(span) } else { Some(span) };
            ended.into_iter().for_each(|span| paint(*row, span));
        }
    }
    (top..).zip(waiting).for_each(|(row, span)| span.into_iter().for_each(|span| paint(row, span)));
}
