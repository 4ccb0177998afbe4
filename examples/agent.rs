//! A headless agent that looks for a portal in many worlds at once, one on each thread.
//!
//!     cargo run --release --example agent [THREADS]
//!
//! Each step is one tick, and one 160×120 view with its depths and labels.

use std::time::Instant;

use skycaster::{Body, Camera, Event, Frame, GBuffer, Map, Renderer, Settings, Target, World};

const SIZE: [usize; 2] = [160, 120];
const STEPS: u32 = 100_000;
const EPISODE_STEPS: u32 = 3600;

const ROOMS: &str = r##"
things = [{ sprite = "portal", x = 17.5, y = 8.5 }]
defaults = { ceiling = "planks" }
legend = { "#" = { wall = "stone" }, "B" = { wall = "brick" }, "M" = { wall = "moss" }, "." = {} }

[map]
start = { x = 2.5, y = 2.5 }
grid = '''
######BBBBBBBMMMMMMM
#....#B....BBM.....M
#..................M
#....#B....BBM.....M
#....#BB.BBBBMMM.MMM
##.###BB.BBBB###.###
M....MB....BB#.....#
M..........BB#.....#
M....MB............#
M....MB....BB#.....#
MMMMMMBBBBBBB#######
'''
"##;

fn main() -> skycaster::Result<()> {
    let threads: u32 = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(2);
    let level = World::new(&Map::parse(ROOMS, "rooms.toml")?)?;
    let (level, started) = (&level, Instant::now());
    let wins = std::thread::scope(|scope| {
        let agents: Vec<_> = (0..threads).map(|seed| scope.spawn(move || train(level, seed))).collect();
        agents.into_iter().map(|agent| agent.join().expect("no agent panics")).sum::<skycaster::Result<u32>>()
    })?;
    let rate = f64::from(threads) * f64::from(STEPS) / started.elapsed().as_secs_f64();
    println!("{threads} threads: {rate:.0} steps a second, and the portal was reached {wins} times");
    Ok(())
}

/// Runs episodes, each in a clone of the level, and counts the wins.
fn train(level: &World, seed: u32) -> skycaster::Result<u32> {
    let mut settings = Settings::default();
    settings.threads = 1;
    let (renderer, mut frame) = (Renderer::with_settings(settings)?, Frame::new(SIZE[0], SIZE[1])?);
    let (mut seen, mut steps, mut wins) = (GBuffer::default(), 0, 0);
    while steps < STEPS {
        let (mut world, mut camera) = (level.clone(), level.start_camera());
        camera.heading = f64::from(steps + 77 * seed);
        let id = world.add_body(Body::new(camera.x, camera.y, 0.0))?;
        for _ in 0..EPISODE_STEPS.min(STEPS - steps) {
            steps += 1;
            renderer.render_with(&world, &camera, &mut frame, &mut seen);
            camera.heading += choose_turn(&frame, &seen, steps);
            let ([east, south], body) = (camera.forward(), world.body_mut(id).expect("it is never removed"));
            body.velocity = [3.0 * east, 3.0 * south, body.velocity[2]];
            (camera.x, camera.y, camera.z) = (body.x, body.y, body.z + Camera::EYE_HEIGHT);
            world.tick();
            if world
                .events()
                .iter()
                .any(|event| matches!(event, Event::Touched { target: Target::Thing(_), .. }))
            {
                wins += 1;
                break;
            }
        }
    }
    Ok(wins)
}

/// In degrees: towards the portal if the middle row shows it, away from a near wall, or else towards green.
fn choose_turn(frame: &Frame, seen: &GBuffer, step: u32) -> f64 {
    let [width, height] = SIZE;
    let row = width * (height / 2)..width * (height / 2 + 1);
    let (colors, depths, labels) =
        (&frame.pixels()[row.clone()], &seen.depths()[row.clone()], &seen.labels()[row]);
    let portal = labels.iter().position(|&label| matches!(seen.target(label), Some(Target::Thing(_))));
    let appeal = |column: usize| depths[column] * (1.0 + (colors[column] >> 8 & 0xff) as f32 / 1000.0);
    let furthest = (0..width).max_by(|&one, &other| appeal(one).total_cmp(&appeal(other)));
    match portal.or(furthest.filter(|&column| depths[column] > 2.5 && step % 400 > 20)) {
        Some(column) => (column as f64 - width as f64 / 2.0) / 20.0,
        None => 5.0,
    }
}
