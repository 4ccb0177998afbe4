//! The surfaces of some columns, cut up for the kernels and sorted into bands of rows.

use std::ops::Range;

use super::clouds::Clouds;
use super::flat::{self, FlatPaint};
use super::scene::{Scene, Scratch};
use super::sky::SkyPaint;
use super::stars::Speck;
use super::wall::{self, WallPaint};
use crate::render::cast::surface::{Face, Surface};
use crate::render::kernel::band::Band;
use crate::render::recycle::recycled;

#[derive(Default)]
pub struct DrawList<'w> {
    columns: Range<i32>,
    flats: Vec<FlatPaint<'w>>,
    skies: Vec<SkyPaint<'w>>,
    pub walls: Vec<WallPaint<'w>>,
    bands: Vec<BandList>,
    /// Working memory for [`flat::spans`].
    starts: Vec<i16>,
}

/// What one band has of a [`DrawList`], by places in that. Walls are in the order of painting.
#[derive(Default)]
struct BandList {
    spans: Vec<Span>,
    skies: Vec<u32>,
    stars: Vec<Speck>,
    /// Rows and columns of sky that clouds lie over.
    clouds: Vec<(i16, Range<i16>)>,
    walls: Vec<u32>,
    /// Each with how many of those walls are painted before it.
    water: Vec<(usize, Span)>,
}

struct Span {
    flat: u32,
    row: i16,
    columns: Range<i16>,
}

impl<'w> DrawList<'w> {
    /// Makes a new or recycled list ready for some columns of a frame.
    pub fn begin(&mut self, scene: &Scene, columns: Range<i32>) {
        let bands = (scene.view.height as usize).div_ceil(Band::ROWS);
        self.columns = columns;
        self.starts.resize(scene.view.height as usize, 0);
        self.bands.resize_with(bands.max(self.bands.len()), BandList::default);
        for BandList { spans, skies, stars, clouds, walls, water } in &mut self.bands[..bands] {
            water.clear();
            clouds.clear();
            spans.clear();
            skies.clear();
            stars.clear();
            walls.clear();
        }
    }

    pub fn add(&mut self, scene: &Scene<'_, 'w>, scratch: &mut Scratch, surface: &Surface<'_, 'w>) {
        let Self { flats, skies, walls, bands, starts, .. } = self;
        let (known_walls, known_skies) = (walls.len(), skies.len());
        match surface.face {
            Face::Sky => {
                scene.backdrop.aim(scene.loops, surface, skies);
                scene
                    .backdrop
                    .stars(surface, |speck| bands[speck.row as usize / Band::ROWS].stars.push(speck));
                if scene.backdrop.clouds.is_some() {
                    flat::spans(surface, starts, |row, columns| {
                        let span = Clouds::reach(scene.view, row.into()).then_some((row, columns));
                        bands[row as u16 as usize / Band::ROWS].clouds.extend(span);
                    });
                }
            }
            Face::Wall(face) => wall::wall(scene, &mut scratch.lights, surface, face, walls),
            Face::Sprite(face) => wall::sprite(scene, &mut scratch.lights, surface, face, walls),
            Face::Flat(face) => {
                let flat = flats.len() as u32;
                flats.push(FlatPaint::new(scene, *face));
                flat::spans(surface, starts, |row, columns| {
                    let (band, span) =
                        (&mut bands[row as u16 as usize / Band::ROWS], Span { flat, row, columns });
                    if face.is_water {
                        band.water.push((band.walls.len(), span))
                    } else {
                        band.spans.push(span)
                    }
                });
            }
        }
        for (index, wall) in walls.iter().enumerate().skip(known_walls) {
            bands[Band::reached(&wall.clip.rows)].iter_mut().for_each(|band| band.walls.push(index as u32));
        }
        for (index, sky) in skies.iter().enumerate().skip(known_skies) {
            bands[Band::reached(&sky.clip().rows)].iter_mut().for_each(|band| band.skies.push(index as u32));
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

/// Paints one band from the lists of the whole frame, which come from left to right.
pub fn paint(scene: &Scene, scratch: &mut Scratch, lists: &[Option<&DrawList>], band: &mut Band) {
    let number = band.rows.start as usize / Band::ROWS;
    paint_flats(scene, scratch, lists, band);
    let own = lists.iter().flatten().map(|list| (list, &list.bands[number]));
    for (list, BandList { skies, stars, .. }) in own.clone() {
        skies.iter().for_each(|&index| scene.backdrop.paint(scene.loops, band, &list.skies[index as usize]));
        stars.iter().for_each(|speck| speck.paint(band));
    }
    if let Some(clouds) = &scene.backdrop.clouds {
        let spans = own.clone().flat_map(|(_, own)| &own.clouds);
        clouds.paint((scene.view, scene.loops), spans, &mut scratch.clouds, band);
    }
    for (list, BandList { walls, water, .. }) in own {
        let mut done = 0;
        let mut paint_walls = |until: usize, scratch: &mut Scratch, band: &mut Band| {
            let due = &walls[std::mem::replace(&mut done, until)..until];
            due.iter().for_each(|&index| list.walls[index as usize].paint(scene, &mut scratch.lights, band));
        };
        for (after, Span { flat, row, columns }) in water {
            paint_walls(*after, scratch, band);
            let pixels = &mut band.pixels[(i32::from(*row) - band.rows.start) as usize * band.width..];
            let columns = columns.start.into()..columns.end.into();
            list.flats[*flat as usize].paint_over(scene, scratch, (*row).into(), columns, pixels);
        }
        paint_walls(walls.len(), scratch, band);
    }
}

/// A span that reaches the edge of its list waits for the next list, which may continue it.
fn paint_flats(scene: &Scene, scratch: &mut Scratch, lists: &[Option<&DrawList>], band: &mut Band) {
    let (top, width) = (band.rows.start, band.width);
    let mut paint = |row: i32, (flat, columns): (&FlatPaint, Range<i16>)| {
        let pixels = &mut band.pixels[(row - top) as usize * width..];
        flat.paint(scene, scratch, row, columns.start.into()..columns.end.into(), pixels);
    };
    let mut waiting: [Option<(&FlatPaint, Range<i16>)>; Band::ROWS] = [const { None }; _];
    for list in lists.iter().flatten() {
        // Row after row, the same two flats meet.
        let mut alike = (std::ptr::null(), std::ptr::null());
        let seam = if list.columns.end < scene.view.width { list.columns.end } else { -1 };
        for Span { flat, row, columns } in &list.bands[top as usize / Band::ROWS].spans {
            let (flat, slot) = (&list.flats[*flat as usize], &mut waiting[*row as usize % Band::ROWS]);
            let mut span = (flat, columns.clone());
            if i32::from(columns.start) == list.columns.start
                && let Some((other, before)) = slot
                && before.end == columns.start
            {
                let pair = (std::ptr::from_ref(*other), std::ptr::from_ref(flat));
                if pair == alike || other.flat == flat.flat {
                    (span.1.start, alike) = (before.start, pair);
                    *slot = None;
                }
            }
            let ended = if i32::from(columns.end) == seam { slot.replace(span) } else { Some(span) };
            ended.into_iter().for_each(|span| paint((*row).into(), span));
        }
    }
    (top..).zip(waiting).for_each(|(row, span)| span.into_iter().for_each(|span| paint(row, span)));
}
