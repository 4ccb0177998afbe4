//! A small game in one executable: shove both barrels onto the plates, and the gate opens.
//!
//!     cargo run --release --example barrels
//!
//! The arrow keys walk, S takes a snapshot, R goes back to it, and Esc quits.

use std::time::Instant;

use minifb::{Key, KeyRepeat, Window, WindowOptions};
use skycaster::{Assets, Body, BodyId, Camera, Event, Frame, Order, Renderer, Result, Target, World};

#[derive(Clone)]
struct Game {
    world: World,
    camera: Camera,
    player: BodyId,
    barrels: Vec<BodyId>,
    is_won: bool,
}

impl Game {
    fn new() -> Result<Self> {
        let assets = Assets::memory([
            ("yard.toml", &include_bytes!("yard.toml")[..]),
            ("plate.ppm", include_bytes!("plate.ppm")),
        ]);
        let mut world = World::new(&assets.map("yard.toml")?)?;
        let (camera, mut barrels) = (world.start_camera(), Vec::new());
        let things = world.things().filter(|(_, thing)| thing.kind == "barrel");
        for (thing, body) in
            things.map(|(id, thing)| (id, Body::new(thing.x, thing.y, 0.0))).collect::<Vec<_>>()
        {
            barrels.push(world.add_body(body)?);
            world.ride(thing, barrels.last().copied())?;
        }
        let player = world.add_body(Body::new(camera.x, camera.y, 0.0))?;
        Ok(Self { world, camera, player, barrels, is_won: false })
    }

    /// `walk` and `turn` are from −1 to 1.
    fn tick(&mut self, walk: f64, turn: f64) {
        self.camera.heading += 2.2 * turn;
        let stride = self.camera.forward().map(|part| 2.5 * walk * part);
        self.steer(self.player, stride);
        self.world.tick();

        let (mut shoved, world) = (None, &self.world);
        for event in world.events() {
            match *event {
                Event::Touched { body, target: Target::Body(barrel), .. } if body == self.player => {
                    shoved = Some(barrel)
                }
                Event::Touched { body, target: Target::Thing(thing), .. } if body == self.player => {
                    self.is_won |= world.thing(thing).is_some_and(|thing| thing.kind == "way out");
                }
                _ => {}
            }
        }
        for barrel in self.barrels.clone() {
            self.steer(barrel, if shoved == Some(barrel) { stride } else { [0.0; 2] });
        }
        let order = if self.barrels_in_place() == self.barrels.len() { Order::Open } else { Order::Close };
        self.world
            .movers_named("gate")
            .into_iter()
            .for_each(|gate| _ = self.world.operate(gate, order.clone()));
        if let Some(body) = self.world.body(self.player) {
            (self.camera.x, self.camera.y, self.camera.z) = (body.x, body.y, body.z + Camera::EYE_HEIGHT);
        }
    }

    fn steer(&mut self, id: BodyId, velocity: [f64; 2]) {
        if let Some(body) = self.world.body_mut(id) {
            body.velocity[..2].copy_from_slice(&velocity);
        }
    }

    fn barrels_in_place(&self) -> usize {
        let under =
            |&id: &BodyId| self.world.body(id).and_then(|body| self.world.cell_at(body.x, body.y, body.z));
        self.barrels.iter().filter_map(under).filter(|(_, cell)| cell.name == "plate").count()
    }

    /// The view, with one from above in its corner.
    fn draw(&self, renderer: &Renderer, frame: &mut Frame, inset: &mut Frame) {
        let mut above = Camera::new(5.0, 11.0, 6.0);
        above.pitch = -40.0;
        renderer.render(&self.world, &above, inset);
        let size = [inset.width(), inset.height()];
        if let Some([x, y, _]) = above.project([self.camera.x, self.camera.y, 0.0], size) {
            inset.fill_rect([x as i32 - 3, y as i32 - 3, 6, 6], 0xff40_ff40);
        }
        renderer.render(&self.world, &self.camera, frame);
        frame.draw_frame(inset, [712, 8, 240, 150]);
        let status = format!("{} of {} barrels on plates", self.barrels_in_place(), self.barrels.len());
        frame.draw_text(if self.is_won { "You are out!" } else { &status }, 12, 12, 3, 0xffff_ffff);
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let (mut game, renderer) = (Game::new()?, Renderer::new());
    let (mut snapshot, mut frame, mut inset) = (game.clone(), Frame::new(960, 540)?, Frame::new(240, 150)?);
    let mut window = Window::new("Barrels", frame.width(), frame.height(), WindowOptions::default())?;
    window.set_target_fps(60);

    let (started, mut played) = (Instant::now(), 0.0);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        if window.is_key_pressed(Key::S, KeyRepeat::No) {
            snapshot = game.clone();
        } else if window.is_key_pressed(Key::R, KeyRepeat::No) {
            game = snapshot.clone();
        }
        let axis = |plus, minus| f64::from(window.is_key_down(plus)) - f64::from(window.is_key_down(minus));
        while played < started.elapsed().as_secs_f64() {
            game.tick(axis(Key::Up, Key::Down), axis(Key::Right, Key::Left));
            played += World::TICK;
        }
        game.draw(&renderer, &mut frame, &mut inset);
        window.update_with_buffer(frame.pixels(), frame.width(), frame.height())?;
    }
    Ok(())
}
