//! The player's storey around the player, north up, at the top right of the view.

use skycaster::{Camera, Frame, World};

use crate::chart::Chart;

/// Cells from the player to the minimap's edge, where the frame is large enough.
const REACH: i32 = 14;
/// A small map is shown larger, up to this.
const LEAST_REACH: i32 = 5;
const GROUND: u32 = 0xd010_0808;
const BORDER: u32 = 0x80f4_ecdc;

pub fn draw(frame: &mut Frame, world: &World, camera: &Camera) {
    let shorter = frame.width().min(frame.height()) as i32;
    let (side, margin, line) = (shorter * 9 / 20, shorter / 48, (shorter / 360).max(1));
    let reach = (world.width().max(world.height()) as i32 * 2 / 3).clamp(LEAST_REACH, REACH);
    let (left, top, scale) = (frame.width() as i32 - margin - side, margin, (side / (2 * reach)).max(2));
    frame.fill_rect([left - line, top - line, side + 2 * line, side + 2 * line], BORDER);
    frame.fill_rect([left, top, side, side], GROUND);
    let origin = [(left, camera.x), (top, camera.y)];
    let origin = origin.map(|(edge, place)| edge + side / 2 - (place * f64::from(scale)).floor() as i32);
    let (base, clip) = (Chart::storey_of(world, camera), [left, top, side, side]);
    let mut chart = Chart { frame, world, base, clip, origin, scale: scale.into() };
    chart.terrain();
    world.things().filter(|(_, thing)| !thing.kind.is_empty()).for_each(|(_, thing)| chart.thing(thing));
    chart.arrow(camera, (side / 16).max(5));
}
