//! Walks through a map in a window of your own, with the arrow keys. Esc quits.
//!
//!     cargo run --release --example window

use std::time::Instant;

use minifb::{Key, Window, WindowOptions};
use skycaster::{Body, Camera, Frame, Map, Renderer, World};

/// Units a second.
const WALK: f64 = 3.0;
/// Degrees a second.
const TURN: f64 = 120.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(&Map::parse(include_str!("../maps/day.toml"), "day.toml")?)?;
    let mut camera = world.start_camera();
    let player = world.add_body(Body::new(camera.x, camera.y, camera.z - Camera::EYE_HEIGHT))?;

    let (renderer, mut frame) = (Renderer::new(), Frame::new(960, 540)?);
    let mut window = Window::new("Skycaster", frame.width(), frame.height(), WindowOptions::default())?;
    window.set_target_fps(60);

    let started = Instant::now();
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let axis = |plus, minus| f64::from(window.is_key_down(plus)) - f64::from(window.is_key_down(minus));
        // Fixed ticks, until the world's clock has caught up: the pace is the same at any frame rate.
        while world.time() < started.elapsed().as_secs_f64() {
            camera.heading += axis(Key::Right, Key::Left) * TURN * World::TICK;
            let [east, south] = camera.forward().map(|part| part * axis(Key::Up, Key::Down) * WALK);
            let body = world.body_mut(player).expect("the player is never removed");
            body.velocity = [east, south, body.velocity[2]];
            world.tick();
        }
        let body = world.body(player).expect("the player is never removed");
        (camera.x, camera.y, camera.z) = (body.x, body.y, body.z + Camera::EYE_HEIGHT);

        renderer.render(&world, &camera, &mut frame);
        window.update_with_buffer(frame.pixels(), frame.width(), frame.height())?;
    }
    Ok(())
}
