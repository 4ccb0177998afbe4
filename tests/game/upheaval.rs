//! Random sets, moves, spawns and teleports, in random levels that are roofed all over, while the player runs about.

use fastrand::Rng;
use skycaster::game::{Game, Key, Side};
use skycaster::{Probe, World};

use crate::player::{Player, USE, files, level, trigger};

const TICKS: u32 = 300;
const LOWEST_FLOOR: f64 = -0.5;
const CELLS: [&str; 3] = ["a", "b", "c"];
const SHAPES: [&str; 2] = ["p", "q"];
/// Each of these is the name of one place, as a teleport needs.
const SPOTS: [&str; 4] = ["x", "y", "p", "q"];
const KINDS: &str = "[kinds.rock]\nsprite = 'statue'\nsolid = true\nradius = 0.4\n\
    [kinds.rat]\nsprite = 'crawler'\nheight = 0.3\nradius = 0.1\nhealth = 1\nspeed = 3\n\
    [kinds.ox]\nsprite = 'crawler'\nheight = 0.9\nradius = 0.45\nhealth = 1\nspeed = 1\n";

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn keys(random: &mut Rng) -> String {
    let floor = LOWEST_FLOOR + f64::from(random.u8(..7)) / 4.0;
    match random.u8(..6) {
        0 => "wall = 'brick'".into(),
        1 => "wall = 0".into(),
        2 => format!("floor_height = {floor}"),
        3 => format!("ceiling_height = {}", 0.1 + random.f64() * 2.0),
        _ => format!("floor_height = {floor}, ceiling_height = {}", floor + random.f64() * 1.5),
    }
}

fn a_move(random: &mut Rng, place: &str) -> String {
    let mut aim = || match random.u8(..4) {
        0 => format!(
            "'{}'",
            pick(random, &["lowest_floor", "next_floor_up", "highest_ceiling", "floor", "back"])
        ),
        _ => (LOWEST_FLOOR + random.f64() * 2.5).to_string(),
    };
    let planes = [format!("floor_height = {}", aim()), format!("ceiling_height = {}", aim())];
    let planes = planes[random.choice([0..1, 1..2, 0..2]).unwrap()].join(", ");
    let (speed, crush) = (pick(random, &["0.5", "1", "4", "30", "1000"]), pick(random, &["0", "0", "5"]));
    format!("{{ move = '{place}', {planes}, speed = {speed}, crush = {crush} }}")
}

fn action(random: &mut Rng, has_moves: bool) -> String {
    let place = pick(random, &[&CELLS[..], &SPOTS].concat());
    match random.u8(..if has_moves { 14 } else { 8 }) {
        13 => format!("{{ stop = '{place}' }}"),
        8.. => a_move(random, place),
        0..4 => format!("{{ set = '{place}', {} }}", keys(random)),
        4 => format!("{{ spawn = '{}', at = '{place}' }}", pick(random, &["rock", "rat", "ox"])),
        5 | 6 => format!("{{ teleport = '{}' }}", pick(random, &SPOTS)),
        _ => format!("{{ {} = 'mover' }}", pick(random, &["open", "close"])),
    }
}

fn random_level(random: &mut Rng, has_moves: bool) -> String {
    let (width, height) = (random.usize(4..9), random.usize(3..6));
    let mut symbols: Vec<_> = ">xyabcL".chars().collect();
    symbols.resize_with(width * height, || {
        random.choice("......aabbcc##LDPGor".chars().collect::<Vec<_>>()).unwrap()
    });
    random.shuffle(&mut symbols);
    let rows: Vec<String> = symbols.chunks(width).map(String::from_iter).collect();
    let more = [
        "",
        "",
        ", floor_height = { west = 0, east = 0.2 }",
        ", lift = 0.5",
        ", door = 'gate', opens = 'up'",
        ", floor = { image = 'metal', scroll = [2, -1] }, carries = true",
    ];
    let mut rest = ["a", "b", "c", "x", "y"]
        .map(|name| {
            let more = if CELLS.contains(&name) { pick(random, &more) } else { "" };
            format!("{name} = {{ name = '{name}'{more} }}\n")
        })
        .concat();
    rest += "L = { lift = 1, name = 'mover' }\nP = { wall = 'moss', push = true }\nG = { pane = 'glass' }\n\
        o = { name = 'a', thing = 'ox' }\nr = { name = 'b', thing = 'rat' }\n[defaults]\nceiling = 'planks'\n";
    // A ceiling that rose above the walls would open a way out onto them.
    rest += if has_moves { "top = 4\n" } else { "" };
    rest += KINDS;
    for name in SHAPES {
        let points = [(); 3].map(|()| [width, height].map(|side| 1.0 + random.f64() * side as f64));
        rest += &format!("[[shapes]]\nname = '{name}'\npoints = {points:?}\n");
    }
    let text = level(&rows.join("/"), &rest);
    let wire = |action: String| trigger("start", "", "", &action);
    // A `set` whose keys do not go together is refused as the level loads.
    let loads = |trigger: &String| {
        !trigger.contains("set")
            || Game::load(&files(&[("game.toml", &(text.clone() + trigger))]), "game.toml").is_ok()
    };
    let actions =
        (0..20).map(|_| format!("{{ wait = {} }}, {}", random.f64() * 4.5, action(random, has_moves)));
    text.clone() + &actions.map(wire).filter(loads).collect::<String>()
}

/// Whether there is a floor below a point and a ceiling above it.
fn is_indoors(world: &World, [x, y, z]: [f64; 3]) -> bool {
    let meets = |up| world.cast_ray([x, y, z + 0.01], [0.0, 0.0, up], 9.0, Probe::Sight);
    z > LOWEST_FLOOR - 0.001
        && [1.0, -1.0].map(meets).iter().all(|hit| hit.is_some_and(|it| it.distance > 0.0))
}

#[test]
fn no_body_ends_in_a_solid_or_on_the_roof_or_below_the_world() {
    let effort = std::env::var("SKYCASTER_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut leaps, mut creatures) = (0, 0);
    for seed in 0..60 * effort {
        let random = &mut Rng::with_seed(seed);
        let text = random_level(random, seed % 3 != 0);
        let mut player = Player::of(&files(&[("game.toml", &text)]));
        for tick in 0..TICKS {
            let keys = [Key::Up, Key::Up, Key::Left, Key::Character(' '), Key::Shift(Side::Left), USE];
            if tick % 3 == 0 {
                player.controls.set(random.choice(keys).unwrap(), random.bool());
            }
            let (before, after) = (player.status().camera, player.wait(1).status().camera);
            leaps += u32::from((after.x - before.x).hypot(after.y - before.y) > 0.2);
            let world = player.session.view().0;
            for (_, body) in world.bodies() {
                let is_well = world.fits(body) && is_indoors(world, [body.x, body.y, body.z]);
                assert!(is_well, "seed {seed}, tick {tick}: {body:?} in\n{text}");
            }
            // A sleeper has no body.
            for (_, thing) in world.things().filter(|(_, it)| it.solid && ["rat", "ox"].contains(&&*it.kind))
            {
                let feet = thing.z.or(world.ground(thing.x, thing.y)).map(|z| [thing.x, thing.y, z]);
                let is_well = feet.is_some_and(|feet| is_indoors(world, feet));
                assert!(is_well, "seed {seed}, tick {tick}: {} at {feet:?} in\n{text}", thing.kind);
            }
        }
        creatures += player.session.view().0.bodies().count() - 1;
    }
    assert!(leaps > 100 && creatures > 40, "{leaps} leaps, {creatures} creatures");
}
