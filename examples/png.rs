//! Draws the view from a map's start to `shot.png`.
//!
//!     cargo run --release --example png -- maps/demo.toml

use skycaster::{Frame, Map, Renderer, World};

fn main() -> skycaster::Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("maps/demo.toml".into());
    let map = Map::load(path)?;
    for warning in map.warnings() {
        eprintln!("{warning}");
    }
    let world = World::new(&map)?;

    let mut camera = world.start_camera();
    camera.pitch = 10.0;

    let mut frame = Frame::new(1280, 720)?;
    Renderer::new().render(&world, &camera, &mut frame);
    frame.save("shot.png")
}
