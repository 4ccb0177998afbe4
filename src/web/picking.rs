//! What is at a place of the level or of the view, for the playground to select.

use serde_json::{Value, json};
use skycaster::game::Session;
use skycaster::{Camera, Probe, World};

use crate::Result;

/// In units.
const FURTHEST: f64 = 1000.0;

fn size(request: &Value) -> [usize; 2] {
    ["width", "height"].map(|key| request[key].as_f64().unwrap_or(1.0) as usize)
}

/// The storey and the floor at a point, unless it is in void.
pub fn place(world: &World, [x, y, z]: [f64; 3]) -> Value {
    world.cell_at(x, y, z).map_or(Value::Null, |(base, cell)| {
        let floor = base.unwrap_or(0.0) + cell.floor_height;
        json!({ "x": x, "y": y, "base": base, "isWall": cell.wall.is_some(), "floor": floor })
    })
}

/// The places just behind and just before the surface at a `column` and a `row` of the view, unless that is sky.
pub fn surface(session: &mut Session, request: &Value) -> Value {
    let (world, camera) = session.view();
    let ray =
        camera.ray(["column", "row"].map(|key| request[key].as_f64().unwrap_or_default()), size(request));
    world.cast_ray([camera.x, camera.y, camera.z], ray, FURTHEST, Probe::Sight).map_or(Value::Null, |hit| {
        let beside = |distance: f64| [0, 1, 2].map(|axis| hit.point[axis] + distance * hit.normal[axis]);
        json!({ "behind": place(world, beside(-0.01)), "before": place(world, beside(0.01)), "isLevel": hit.normal[2] != 0.0 })
    })
}

/// The things, the lights and the start that are in sight, where the map puts them. Each has its box in the view.
pub fn sights(session: &mut Session, request: &Value) -> Result {
    let (game, level) = (session.game().clone(), session.status().level);
    let (map, (world, camera)) = (game.level(level)?, session.view());
    let ground = |x, y| world.ground(x, y).unwrap_or_default();
    let things =
        map.things.iter().map(|it| ("things", [it.x, it.y, it.z.unwrap_or(ground(it.x, it.y))], it.height));
    let lights =
        map.lights.iter().map(|it| ("lights", [it.x, it.y, it.z.unwrap_or(ground(it.x, it.y) + 0.7)], 0.0));
    let start = world.start_body();
    let all = things.chain(lights).chain([("start", [start.x, start.y, start.z + 0.1], 0.0)]);
    let sight = |(sort, [x, y, z], height): (&str, [f64; 3], f64)| {
        let [column, bottom, depth] = camera.project([x, y, z], size(request))?;
        let [_, top, _] = camera.project([x, y, z + height], size(request))?;
        let base = world.cell_at(x, y, z + 0.01).and_then(|(base, _)| base);
        (depth > 0.2 && is_seen(world, &camera, [x, y, z + 0.7 * height])).then(|| {
            json!({ "sort": sort, "x": x, "y": y, "base": base, "column": column, "top": top, "bottom": bottom, "depth": depth })
        })
    };
    Ok(all.filter_map(sight).collect())
}

fn is_seen(world: &World, camera: &Camera, point: [f64; 3]) -> bool {
    let eye = [camera.x, camera.y, camera.z];
    let way = [0, 1, 2].map(|axis| point[axis] - eye[axis]);
    let length = way.iter().map(|part| part * part).sum::<f64>().sqrt();
    world.cast_ray(eye, way.map(|part| part / length), length - 0.05, Probe::Sight).is_none()
}
