//! Where rules 1 and 2 put a player who starts or arrives in a solid.

use crate::{Body, Camera, World};

/// No body can be further from the ground plane than this, in units.
const HIGHEST: f64 = 100_000.0;

/// A body at the camera, or the nearest that fits: a little aside, or on top of what is there.
pub fn room_near(world: &World, camera: &Camera) -> Option<Body> {
    let Camera { x, y, .. } = *camera;
    let feet = (camera.z - world.eye_height()).clamp(-HIGHEST, HIGHEST);
    let around = |distance: f64| {
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(i, j)| (x + f64::from(i) * distance, y + f64::from(j) * distance))
    };
    let places = || [(x, y)].into_iter().chain([0.15, 0.3, 0.6, 1.0].into_iter().flat_map(around));
    let standing = |(x, y): (f64, f64)| {
        let open = world.cell_at(x, y, feet).filter(|(_, cell)| cell.wall.is_none());
        let raised = open.and(world.rest_height(x, y, feet).or(world.ground(x, y))).unwrap_or(feet);
        [feet, raised].map(|z| Body::of(&world.physique(), [x, y, z]))
    };
    let on_top = world.ground(x, y).map(|top| Body::of(&world.physique(), [x, y, top]));
    let may_be_near = (0.0..=world.width() as f64).contains(&x) && (0.0..=world.height() as f64).contains(&y);
    places().flat_map(standing).chain(on_top).find(|body| may_be_near && world.fits(body))
}
