//! Worlds at their limits: crowds, whole games, edits without end, many lights and many frames.
//! On Linux it also prints the memory that each one takes.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/wad.rs"]
mod wad;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use skycaster::game::{Controls, Game, Key, Recording, Session};
use skycaster::{Assets, Body, Cell, Light, Map, Texture, World};

/// Runs `work` once, and prints how long that took and how far it raised the process's memory.
fn measure_once<T>(name: &str, work: impl FnOnce() -> T) {
    let kibibytes = |key: &str| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<f64>().ok())
    };
    // This starts the count of the peak anew.
    let before = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| kibibytes("VmRSS:"));
    let (started, _made) = (Instant::now(), black_box(work()));
    let peak =
        kibibytes("VmHWM:").zip(before).map(|(peak, before)| format!("{:.1} MiB", (peak - before) / 1024.0));
    println!("{name}: {:.2?}, {}", started.elapsed(), peak.unwrap_or("memory unknown".into()));
}

fn walled(side: i32) -> Map {
    let mut map = Map::new(side as usize, side as usize).unwrap();
    for (x, y) in (0..side).flat_map(|at| [(at, 0), (0, at), (at, side - 1), (side - 1, at)]) {
        map.set_cell(x, y, Some(Cell::wall(Texture::builtin("brick").unwrap()))).unwrap();
    }
    map
}

/// Bodies on a spiral, two to a cell, all walking towards its middle.
fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("a tick of bodies");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(2));
    for count in [500, 5000, 50_000] {
        let mut world = World::new(&walled(200)).unwrap();
        for number in 0..count {
            let (far, (sin, cos)) = (0.4 * f64::from(number).sqrt(), (f64::from(number) * 2.39996).sin_cos());
            let mut body = Body::new(100.0 + far * cos, 100.0 + far * sin, 0.0);
            body.velocity = [-cos, -sin, 0.0];
            world.add_body(body).unwrap();
        }
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| bencher.iter(|| world.tick()));
    }
}

/// Every tick of the episode's win, and the first half second of enemies on a spiral, all in sight of the player.
fn games(_: &mut Criterion) {
    let recording = Recording::load(&Assets::default(), "tests/program/episode-win.rec").unwrap();
    let mut session = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    let mut level = None;
    let step = || {
        // A player takes long enough over a level for the next to be built.
        if level.replace(session.status().level) != level {
            std::thread::sleep(Duration::from_secs(1));
        }
        Some(Instant::now()).filter(|_| session.step().unwrap()).map(|started| started.elapsed())
    };
    let mut ticks: Vec<_> = std::iter::from_fn(step).collect();
    ticks.sort();
    let [median, p99, p999] = [500, 990, 999].map(|rank| ticks[ticks.len() * rank / 1000]);
    println!(
        "a tick of the episode: median {median:.2?}, 99% within {p99:.2?}, 99.9% within {p999:.2?}, slowest {:.2?}",
        ticks[ticks.len() - 1]
    );

    for count in [500, 5000] {
        let mut text = "[map]\nsize = [24, 24]\nstart = { x = 12, y = 12 }\n".to_owned();
        for number in (0..count).map(f64::from) {
            let (far, (sin, cos)) =
                ((9.0 + 81.0 * number / f64::from(count)).sqrt(), (number * 2.39996).sin_cos());
            text +=
                &format!("[[things]]\nkind = 'enemy'\nx = {}\ny = {}\n", 12.0 + far * cos, 12.0 + far * sin);
        }
        let game = Game::load(&Assets::memory([("crowd.toml", text.into_bytes())]), "crowd.toml").unwrap();
        let (mut session, started) = (Session::new(&game, 0, None).unwrap(), Instant::now());
        for _ in 0..30 {
            session.update(&mut Controls::default(), Duration::from_secs_f64(World::TICK)).unwrap();
        }
        println!("a tick of {count} enemies: {:.2?}", started.elapsed() / 30);
    }
}

/// As many monsters as Freedoom's fullest level has, all awake, in a hall with pillars. The player cannot be hurt.
fn monsters(criterion: &mut Criterion) {
    let mut level = wad::Level::default();
    for (column, row) in (0..15 * 15).map(|at| (at % 15, at / 15)).filter(|at| at.0 % 3 != 2 || at.1 % 3 != 2)
    {
        let [x, y] = [256 * column, 256 * row];
        level.room(
            &[[x, y], [x, y + 256], [x + 256, y + 256], [x + 256, y]],
            wad::Sector::new(8 * (row % 2), 200),
        );
    }
    level.thing(1, [1920, 1920]);
    let places = (0..45 * 45)
        .map(|at| [at % 45, at / 45])
        .filter(|at| at.iter().any(|it| it / 3 % 3 != 2) && *at != [22, 22]);
    let numbers = [3001, 3004, 3001, 9, 3002, 3001, 3005, 9, 3006, 58, 3003].into_iter().cycle();
    for (at, number) in places.step_by(2).zip(numbers).take(630) {
        level.thing(number, at.map(|it| it / 3 * 256 + it % 3 * 80 + 48));
    }
    // One loud shot wakes all but the furthest few.
    let text = "[game]\nlevels = ['a.wad']\n[player]\nitems = { pistol = 1 }\n[weapons.pistol]\ndamage = 0\ninterval = 1\nnoise = 64";
    let wad = wad::Wad::default().level("MAP01", &level, wad::Format::Doom).bytes();
    let game =
        Game::load(&Assets::memory([("game.toml", text.into()), ("a.wad", wad)]), "game.toml").unwrap();
    let (mut first, tick) = (Controls::default(), Duration::from_secs_f64(World::TICK));
    first.set(Key::Character('f'), true);
    // They kill each other in time, so each sample is the first five seconds.
    let awake = || {
        let mut session = Session::new(&game, 0, None).unwrap();
        (0..2).for_each(|_| _ = session.update(&mut first.clone(), tick).unwrap());
        assert!(session.view().0.bodies().count() > 619, "those that sleep have no bodies");
        session
    };
    criterion.benchmark_group("a tick of monsters").sample_size(10).bench_function("619", |bencher| {
        bencher.iter_custom(|count| {
            let five_seconds = |mut session: Session| {
                let started = Instant::now();
                (0..300).for_each(|_| _ = session.update(&mut Controls::default(), tick).unwrap());
                started.elapsed() / 300
            };
            five_seconds(awake()) * count as u32
        })
    });
}

/// A thousand crushers with a trigger each, all out of step, and a sleeper under every tenth.
fn moves(criterion: &mut Criterion) {
    let mut text = "[map]\nsize = [84, 54]\nstart = { x = 1, y = 1 }\n[defaults]\nceiling = 'planks'\nceiling_height = 2\n\
        [kinds.post]\nsprite = 'statue'\nhealth = 1\n"
        .to_owned();
    for number in 0..1000 {
        let (x, y, speed) = (2 + 2 * (number % 40), 2 + 2 * (number / 40), 1.0 + f64::from(number) / 1000.0);
        let points = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        let stroke = |z: f64| {
            format!("{{ move = '{number}', ceiling_height = {z}, speed = {speed} }}, {{ wait = '{number}' }}")
        };
        text += &format!("[[shapes]]\nname = '{number}'\npoints = {points:?}\n");
        text += &format!(
            "[[triggers]]\non = 'start'\ndo = [{}, {}, {{ again = true }}]\n",
            stroke(1.2),
            stroke(2.0)
        );
        if number % 10 == 0 {
            text += &format!("[[things]]\nkind = 'post'\nx = {x}.5\ny = {y}.5\n");
        }
    }
    let game = Game::load(&Assets::memory([("mill.toml", text.into_bytes())]), "mill.toml").unwrap();
    let (mut session, tick) = (Session::new(&game, 0, None).unwrap(), Duration::from_secs_f64(World::TICK));
    criterion.bench_function("a tick of 1,000 moving sectors", |bencher| {
        bencher.iter(|| session.update(&mut Controls::default(), tick).unwrap())
    });
}

fn memory(_: &mut Criterion) {
    let mut world = World::new(&walled(256)).unwrap();
    measure_once("set_cell with a fresh 64×64 texture, on each frame of an hour", || {
        for frame in 0..60 * 60 * 60 {
            let texture = Texture::from_pixels(64, 64, &[0xff00_0000 | frame; 64 * 64]).unwrap();
            world.set_cell(9, 9, Some(Cell::wall(texture))).unwrap();
        }
    });

    let image = [&b"P6 1024 512 255\n"[..], &vec![0; 1024 * 512 * 3]].concat();
    let text = "[map]\ntextures = [{ image = 'a.ppm', frames = 1024 }]\ngrid = '101'";
    let assets = Assets::memory([("a.toml", text.into()), ("a.ppm", image)]);
    measure_once("a 1024×512 image cut into 1,024 frames", || assets.map("a.toml").unwrap());

    let (mut map, mut roofed) = (walled(514), Cell::default());
    (roofed.ceiling, roofed.light) = (Texture::builtin("planks").ok(), 0.1);
    (0..512 * 512).for_each(|at| map.set_cell(1 + at % 512, 1 + at / 512, Some(roofed.clone())).unwrap());
    for number in 0..4096 {
        let mut light = Light::new(5.5 + f64::from(number % 64 * 8), 5.5 + f64::from(number / 64 * 8));
        light.radius = 32.0;
        map.lights.push(light);
    }
    measure_once("4,096 lights of radius 32", || World::new(&map).unwrap());
}

criterion_group!(benches, crowds, games, monsters, moves, memory);
criterion_main!(benches);
