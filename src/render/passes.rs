//! A frame, in two passes. Threads cast wedges of columns, and then paint bands of rows.
//!
//! Both have fixed sizes, so the pixels do not depend on the number of threads.

use std::sync::OnceLock;

use super::cast::Caster;
use super::kernel::band::Band;
use super::paint::list::{DrawList, Painter};
use super::paint::scene::Scratch;
use super::workers::{Queue, Workers};
use crate::limits;
use crate::world::World;

/// A multiple of sixteen. Narrower wedges share the work better, and each repeats some of it.
const WEDGE_COLUMNS: usize = 320;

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
    painter: &Painter<'_, 'w>,
    pixels: &mut [u32],
) -> Vec<Wedge<'static>> {
    let (view, width) = (painter.view, painter.view.width as usize);
    let (mut wedges, count): (Vec<Wedge>, _) = (wedges, width.div_ceil(WEDGE_COLUMNS));
    wedges.resize_with(count.max(wedges.len()), Wedge::default);
    let lists = [const { OnceLock::new() }; limits::FRAME_SIDE.div_ceil(WEDGE_COLUMNS)];
    let uncast = Queue::new(wedges.iter_mut().zip(&lists[..count]).enumerate());
    let unpainted = Queue::new(pixels.chunks_mut(width * Band::ROWS).enumerate());
    workers.run(|scratch| {
        scratch.lights.clear();
        uncast.work(|(number, (Wedge { caster, list }, finished))| {
            let columns = (number * WEDGE_COLUMNS) as i32..width.min((number + 1) * WEDGE_COLUMNS) as i32;
            list.begin(view, columns.clone());
            caster.cast(view, world, columns, |surface| painter.add(scratch, list, &surface));
            finished.get_or_init(|| &*list);
        });
        uncast.wait();
        unpainted.work(|(number, pixels)| {
            let top = (number * Band::ROWS) as i32;
            let mut band = Band { rows: top..top + (pixels.len() / width) as i32, width, pixels };
            painter.paint(scratch, lists[..count].iter().filter_map(|list| list.get().copied()), &mut band);
        });
    });
    drop(lists);
    wedges
        .into_iter()
        .map(|Wedge { caster, list }| Wedge { caster: caster.recycled(), list: list.recycled() })
        .collect()
}
