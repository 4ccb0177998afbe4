//! A frame, in two passes. Threads cast wedges of columns, and then paint bands of rows.
//!
//! The sizes of both follow from the frame's alone, so the pixels do not depend on the number of threads.

use std::sync::OnceLock;

use super::cast::Caster;
use super::gbuffer::GBuffer;
use super::kernel::band::Band;
use super::kernel::lanes::WIDEST;
use super::marks::MarkList;
use super::paint::list::{self, DrawList};
use super::paint::scene::{Scene, Scratch};
use super::workers::{Queue, Workers};
use crate::world::World;

/// More wedges share the work better, but each repeats some of it.
const MOST_WEDGES: usize = 4;
const LEAST_WEDGE_COLUMNS: usize = 320;

/// Working memory for some columns of the view.
#[derive(Default)]
pub struct Wedge<'w> {
    caster: Caster<'w>,
    list: DrawList<'w>,
    marks: MarkList<'w>,
}

/// Draws a frame. It takes the last frame's wedges, and gives its own for the next.
pub fn draw<'w>(
    workers: &Workers<Scratch>,
    wedges: Vec<Wedge<'static>>,
    world: Option<&'w World>,
    scene: &Scene<'_, 'w>,
    pixels: &mut [u32],
    mut gbuffer: Option<&mut GBuffer>,
) -> Vec<Wedge<'static>> {
    let (mut wedges, width): (Vec<Wedge>, _) = (wedges, scene.view.width as usize);
    let wedge_columns = width.div_ceil(MOST_WEDGES).next_multiple_of(WIDEST).max(LEAST_WEDGE_COLUMNS);
    wedges.resize_with(MOST_WEDGES, Wedge::default);
    let lists = [const { OnceLock::new() }; MOST_WEDGES];
    let uncast = Queue::new(wedges.iter_mut().zip(&lists).zip((0..width).step_by(wedge_columns)));
    let (marked, band_pixels) = (world.filter(|_| gbuffer.is_some()), width * Band::ROWS);
    let [depths, labels] =
        gbuffer.as_mut().map(|gbuffer| gbuffer.planes(width, pixels.len() / width)).unwrap_or_default();
    let tops = || (0..scene.view.height).step_by(Band::ROWS);
    let unpainted = Queue::new(pixels.chunks_mut(band_pixels).zip(tops()));
    let unmarked = Queue::new(depths.chunks_mut(band_pixels).zip(labels.chunks_mut(band_pixels)).zip(tops()));

    workers.run(|scratch| {
        scratch.lights.clear();
        uncast.work(|((Wedge { caster, list, marks }, finished), left)| {
            let columns = left as i32..width.min(left + wedge_columns) as i32;
            list.begin(scene, columns.clone());
            marked.inspect(|_| marks.begin(scene.view, columns.clone()));
            caster.cast(scene.view, world, columns, |surface| {
                let first = list.walls.len();
                list.add(scene, scratch, &surface);
                marked.inspect(|world| marks.add(scene.view, world, &surface, list, first..list.walls.len()));
            });
            finished.get_or_init(|| (&*list, &*marks));
        });
        uncast.wait();
        let finished = lists.each_ref().map(OnceLock::get);
        let lists = finished.map(|wedge| wedge.map(|&(list, _)| list));
        unpainted.work(|(pixels, top)| {
            Band::with(pixels, width, top, |band| list::paint(scene, scratch, &lists, band));
        });
        let Some(world) = marked else { return };
        unmarked.work(|((depths, labels), top)| {
            Band::with(depths, width, top, |depths| {
                Band::with(labels, width, top, |labels| {
                    finished.iter().flatten().for_each(|(list, marks)| {
                        marks.paint(scene, world, list, &mut scratch.marks, (depths, labels))
                    });
                });
            });
        });
    });
    if let Some(GBuffer { things, .. }) = gbuffer {
        things.clear();
        things.extend(lists.iter().filter_map(OnceLock::get).flat_map(|(_, marks)| &marks.things));
        things.sort_unstable();
    }

    drop(lists);
    let recycled = |Wedge { caster, list, marks }| Wedge {
        caster: caster.recycled(),
        list: list.recycled(),
        marks: marks.recycled(),
    };
    wedges.into_iter().map(recycled).collect()
}
