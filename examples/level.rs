//! Builds a level in code, and flies a fireball and its light round a pillar.
//! Writes `level-0.png` to `level-3.png`, a quarter of a turn apart.
//!
//!     cargo run --release --example level

use skycaster::{Camera, Cell, Frame, Light, Map, Renderer, Result, Texture, Thing, World};

/// Cells along each side of the level.
const SIDE: i32 = 9;
const MIDDLE: f64 = SIDE as f64 / 2.0;

fn main() -> Result<()> {
    let mut world = World::new(&courtyard()?)?;

    let mut fireball = Thing::new(Texture::builtin("fireball")?, MIDDLE, MIDDLE);
    (fireball.z, fireball.height) = (Some(0.4), 0.5);
    let mut glow = Light::new(MIDDLE, MIDDLE);
    (glow.color, glow.radius, glow.intensity) = (0xff9040, 4.0, 2.0);
    let (fireball_id, glow_id) = (world.add_thing(fireball.clone())?, world.add_light(glow)?);

    let (renderer, mut frame) = (Renderer::new(), Frame::new(960, 540)?);
    let camera = Camera::new(MIDDLE, 7.9, 0.8);
    for step in 0..4 {
        let (sin, cos) = (45.0 + 90.0 * f64::from(step)).to_radians().sin_cos();
        (fireball.x, fireball.y) = (MIDDLE + 1.5 * sin, MIDDLE - 1.5 * cos);
        (glow.x, glow.y) = (fireball.x, fireball.y);
        // The world holds its own copies, so it is told of each change.
        world.set_thing(fireball_id, fireball.clone())?;
        world.set_light(glow_id, glow)?;

        renderer.render(&world, &camera, &mut frame);
        frame.save(format!("level-{step}.png"))?;
    }
    Ok(())
}

/// A dim, walled yard under the sky, with a pillar in its middle.
fn courtyard() -> Result<Map> {
    // A cell with no ceiling is open to the sky.
    let mut ground = Cell::default();
    (ground.floor, ground.light) = (Texture::builtin("cobble")?, 0.3);
    let wall = Cell::wall(Texture::builtin("stone")?);
    let mut pillar = Cell::wall(Texture::builtin("runes")?);
    pillar.top = Some(2.0);

    let mut map = Map::new(SIDE as usize, SIDE as usize)?;
    for y in 0..SIDE {
        for x in 0..SIDE {
            let is_border = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
            map.set_cell(x, y, Some(if is_border { wall.clone() } else { ground.clone() }))?;
        }
    }
    map.set_cell(SIDE / 2, SIDE / 2, Some(pillar))?;
    Ok(map)
}
