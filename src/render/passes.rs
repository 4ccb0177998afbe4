//! A frame, in two passes. Threads cast wedges of columns, and then paint bands of rows.
//!
//! The sizes of both follow from the frame's alone, so the pixels do not depend on the number of threads.

use std::sync::OnceLock;

use super::cast::Caster;
use super::kernel::band::Band;
use super::kernel::lanes::WIDEST;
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
}

/// Draws a frame. It takes the last frame's wedges, and gives its own for the next.
pub fn draw<'w>(
    workers: &Workers<Scratch>,
    wedges: Vec<Wedge<'static>>,
    world: Option<&'w World>,
    scene: &Scene<'_, 'w>,
    pixels: &mut [u32],
) -> Vec<Wedge<'static>> {
    let (mut wedges, width): (Vec<Wedge>, _) = (wedges, scene.view.width as usize);
    let wedge_columns = width.div_ceil(MOST_WEDGES).next_multiple_of(WIDEST).max(LEAST_WEDGE_COLUMNS);
    wedges.resize_with(MOST_WEDGES, Wedge::default);
    let lists = [const { OnceLock::new() }; MOST_WEDGES];
    let uncast = Queue::new(wedges.iter_mut().zip(&lists).zip((0..width).step_by(wedge_columns)));
    let unpainted =
        Queue::new(pixels.chunks_mut(width * Band::ROWS).zip((0..scene.view.height).step_by(Band::ROWS)));
    workers.run(|scratch| {
        scratch.lights.clear();
        uncast.work(|((Wedge { caster, list }, finished), left)| {
            let columns = left as i32..width.min(left + wedge_columns) as i32;
            list.begin(scene, columns.clone());
            caster.cast(scene.view, world, columns, |surface| list.add(scene, scratch, &surface));
            finished.get_or_init(|| &*list);
        });
        uncast.wait();
        let lists = lists.each_ref().map(|list| list.get().copied());
        unpainted.work(|(pixels, top)| {
            Band::with(pixels, width, top, |band| list::paint(scene, scratch, &lists, band));
        });
    });
    drop(lists);
    let recycled = |Wedge { caster, list }| Wedge { caster: caster.recycled(), list: list.recycled() };
    wedges.into_iter().map(recycled).collect()
}
