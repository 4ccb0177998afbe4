//! What has been seen of the player's storey, north up, at the top right of the view.

use super::chart::Chart;
use super::seen::Seen;
use crate::game::play::level::Level;
use crate::game::play::vector;
use crate::{Camera, Frame};

/// Cells from the player to the minimap's edge, where the frame is large enough.
const REACH: i32 = 14;
/// A small map is shown larger, up to this.
const LEAST_REACH: i32 = 5;
const GROUND: u32 = 0xd010_0808;
const BORDER: u32 = 0x80f4_ecdc;

pub fn draw(frame: &mut Frame, Level { world, rules, inventory, .. }: &Level, seen: &Seen, camera: &Camera) {
    let shorter = frame.width().min(frame.height()) as i32;
    let (side, margin, line) = (shorter * 9 / 20, shorter / 48, (shorter / 360).max(1));
    let reach = (world.width().max(world.height()) as i32 * 2 / 3).clamp(LEAST_REACH, REACH);
    let (left, top, scale) = (frame.width() as i32 - margin - side, margin, (side / (2 * reach)).max(2));
    frame.fill_rect([left - line, top - line, side + 2 * line, side + 2 * line], BORDER);
    frame.fill_rect([left, top, side, side], GROUND);
    let origin = [(left, camera.x), (top, camera.y)];
    let origin = origin.map(|(edge, place)| edge + side / 2 - (place * f64::from(scale)).floor() as i32);
    let (base, clip) = (Chart::storey_of(world, camera), [left, top, side, side]);
    let seen = Some(seen).filter(|_| !inventory.has_any(&rules.player.full_map));
    let mut chart = Chart { frame, world, rules, seen, rock: None, base, clip, origin, scale: scale.into() };
    chart.terrain();
    for (_, thing) in world.things().filter(|(_, thing)| {
        (thing.x - camera.x).abs().max((thing.y - camera.y).abs()) < f64::from(2 * reach)
    }) {
        let [x, y, z] = vector::base(world, thing);
        // One that walks shows only while it is in sight.
        let is_shown = |kind: &crate::map::rules::Kind| {
            kind.speed == 0.0 || vector::in_sight(world, vector::eye(camera), [x, y, z + 0.6 * thing.height])
        };
        if rules.kinds.get(&thing.kind).is_some_and(|kind| thing.opacity > 0.0 && is_shown(kind)) {
            chart.thing(thing);
        }
    }
    chart.arrow(camera, (side / 16).max(5));
}
