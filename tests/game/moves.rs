//! Floors, ceilings and tops that move, doors that rise, and floors that carry.

use skycaster::game::{Game, Key};
use skycaster::{Camera, Frame, Probe, Renderer, World};

use crate::player::{FIRE, Player, USE, files, level, trigger};
use crate::shelf::Shelf;

const ROOFED: &str = "x = { name = 'it', ceiling = 'planks' }\n";
const POST: &str = "\n[kinds.post]\nsprite = 'statue'\nheight = 0.5\nhealth = 30\ndeath = 'gem'\n";

fn at_start(rows: &str, rest: &str, actions: &str) -> Player {
    Player::new(rows, &(rest.to_owned() + &trigger("start", "", "", actions)))
}

/// The height of what a ray from a height meets in the first row, going up or down.
fn meets(player: &mut Player, x: f64, z: f64, up: f64) -> f64 {
    let hit = player.session.view().0.cast_ray([x, 1.5, z], [0.0, 0.0, up], 99.0, Probe::Sight);
    (hit.unwrap().point[2] * 1000.0).round() / 1000.0
}

fn floor(player: &mut Player, x: f64) -> f64 {
    (player.ground(x, 1.5) * 1000.0).round() / 1000.0
}

#[test]
fn a_floor_goes_at_its_speed_and_a_wait_ends_as_it_arrives() {
    let actions = "{ move = 'it', floor_height = -2, speed = 2 }, { wait = 'it' }, { say = 'there' }";
    let mut player = at_start(">x", ROOFED, actions);
    assert_eq!((floor(player.wait(30), 2.5), &*player.wait(29).said()), (-1.0, ""));
    assert_eq!((floor(player.wait(1), 2.5), &*player.said()), (-2.0, "there"));
}

#[test]
fn planes_stop_at_each_other_and_a_ceiling_pushes_its_top() {
    let then = ", { wait = 'it' }, { say = 'done' }";
    let mut player = at_start(">x", ROOFED, &format!("{{ move = 'it', floor_height = 5 }}{then}"));
    assert_eq!((floor(player.wait(62), 2.5), &*player.said()), (1.0, "done"));
    let mut player = at_start(">x", ROOFED, "{ move = 'it', ceiling_height = 3, speed = 9 }");
    assert_eq!([meets(player.wait(20), 2.5, 0.1, 1.0), meets(&mut player, 2.5, 9.0, -1.0)], [3.0, 3.0]);
    let mut player = at_start(">x", ROOFED, "{ move = 'it', floor_height = 3, ceiling_height = 3.5 }");
    assert_eq!([floor(player.wait(200), 2.5), meets(&mut player, 2.5, 3.1, 1.0)], [3.0, 3.5]);
    let mut player = at_start(">x.", "x = { name = 'it', wall = 'moss' }", "{ move = 'it', top = 0 }");
    assert_eq!(player.wait(60).walk_to(3).column(), 3);
}

#[test]
fn a_later_move_a_stop_and_a_set_each_end_a_move() {
    let start = "{ move = 'it', floor_height = -5 }, { wait = 0.5 }, ";
    for (action, height) in [
        ("{ move = 'it', floor_height = 0.25 }", 0.25),
        ("{ stop = 'it' }", -0.5),
        ("{ set = 'it', floor_height = 0 }", 0.0),
        ("{ set = 'it', ceiling_height = 2, floor = 'moss' }", -2.0),
        ("{ set = 'it', name = 'other' }", -2.0),
        ("{ set = 'it', name = 'other' }, { move = 'other', floor_height = { by = 0.25 } }", -0.25),
    ] {
        for rest in [ROOFED, "x = {}\n[[shapes]]\nname = 'it'\npoints = [[2, 1], [3, 1.2], [2.5, 2]]"] {
            let mut player = at_start(">x", rest, &format!("{start}{action}"));
            assert_eq!(floor(player.wait(120), 2.5), height, "{action} in {rest}");
        }
    }
}

#[test]
fn a_stop_ends_a_crusher_in_whichever_tick_it_comes() {
    let stroke = |z| format!("{{ move = 'it', floor_height = {z}, speed = 6 }}, {{ wait = 'it' }}");
    let crusher = trigger("start", "", "", &format!("{}, {}, {{ again = true }}", stroke(0.3), stroke(0.0)));
    for ticks in 1..16 {
        let stop = format!("{{ wait = {} }}, {{ stop = 'it' }}", f64::from(ticks) / 60.0);
        let mut player = at_start(">x", &format!("{ROOFED}{crusher}"), &stop);
        let stopped = floor(player.wait(ticks), 2.5);
        assert!((0..9).all(|_| floor(player.wait(1), 2.5) == stopped), "after {ticks} ticks");
    }
}

#[test]
fn marks_are_found_among_the_neighbours() {
    let rest = "a = { floor_height = -1, ceiling = 'moss', ceiling_height = 3 }\nb = { floor_height = 0.5 }\n\
        c = { floor_height = 0.75, ceiling = 'moss', ceiling_height = 1.5 }\n\
        x = { name = 'it', floor_height = 0.25, ceiling = 'planks', ceiling_height = 4 }";
    for (aim, height) in [
        ("'lowest_floor'", -1.0),
        ("'highest_floor'", 0.75),
        ("'next_floor_up'", 0.5),
        ("'next_floor_down'", 0.0),
        ("{ to = 'lowest_ceiling', by = -0.25 }", 1.25),
        ("'highest_ceiling'", 3.0),
        ("'next_ceiling_down'", 0.25),
        ("{ to = 'ceiling', by = -0.5 }", 3.5),
        ("{ by = 1 }", 1.25),
    ] {
        let mut player =
            at_start(">xxa/.bc#", rest, &format!("{{ move = 'it', floor_height = {aim}, speed = 999 }}"));
        assert_eq!([floor(player.wait(1), 2.5), floor(&mut player, 3.5)], [height; 2], "{aim}");
    }
}

#[test]
fn slopes_shift_equally_and_stop_together() {
    let rest = "x = { name = 'it', floor_height = { west = 0.25, east = 0.5 } }\n\
        y = { name = 'it', floor_height = 0.5, ceiling = 'planks', ceiling_height = 2 }";
    for (z, heights) in [(1, [1.125, 1.25]), (9, [1.875, 2.0])] {
        let mut player = at_start(">xy", rest, &format!("{{ move = 'it', floor_height = {z}, speed = 4 }}"));
        assert_eq!([floor(player.wait(200), 2.5), floor(&mut player, 3.5)], heights);
    }
}

#[test]
fn a_move_reaches_what_a_set_would() {
    let shape =
        |x: u32, keys: &str| format!("[[shapes]]\n{keys}\npoints = [[{x}, 1], [{x}.9, 1], [{x}.5, 2]]\n");
    let rest = ["x = { name = 'it' }\n", &shape(2, "name = 'zone'"), &shape(3, "floor_height = 0")].concat();
    let mut player = at_start(">xx", &rest, "{ move = 'it', floor_height = 1 }");
    assert_eq!([2.5, 3.5, 3.05].map(|x| floor(player.wait(60), x)), [1.0, 0.0, 1.0]);
}

#[test]
fn bodies_things_and_corpses_ride_at_any_speed_and_on_a_storey() {
    for (speed, z) in [(1, 1.5), (60, 4.0), (60, -4.0)] {
        let rest = format!(
            "x = {{ name = 'it', start = 90 }}\np = {{ name = 'it', thing = 'post' }}\n\
            g = {{ name = 'it', thing = {{ sprite = 'gem', z = 0 }} }}{POST}"
        );
        let actions = format!("{{ wait = 2 }}, {{ move = 'it', floor_height = {z}, speed = {speed} }}");
        let text =
            level("xpg", &(rest + &trigger("start", "", "", &actions))).replace("'>' = { start = 90 }", "");
        let mut player = Player::of(&files(&[("game.toml", &text)]));
        assert!(player.hold(FIRE, 70).wait(40).places("post").is_empty());
        for _ in 0..110 {
            let (ground, feet) = (player.wait(1).ground(1.5, 1.5), player.feet());
            let things = player.session.view().0.things().filter(|(_, it)| it.x > 2.4 && it.height >= 0.5);
            let heights: Vec<_> = things.map(|(_, thing)| thing.z.unwrap()).chain([feet]).collect();
            assert!(
                heights.len() == 3 && heights.iter().all(|z| (z - ground).abs() < 1e-4),
                "{heights:?} on {ground}"
            );
        }
        assert_eq!(player.feet(), z);
    }
    let rest =
        "x = { name = 'it', thing = 'ammo' }\n[[storeys]]\nbase = 2\ngrid = '''\n####\n#.x#\n####\n'''";
    let mut player = at_start(">.", rest, "{ move = 'it', floor_height = 0.5 }");
    assert_eq!(meets(player.wait(30), 2.5, 9.0, -1.0), 2.5);
    assert_eq!(player.session.view().0.things().next().unwrap().1.z, Some(2.5));
}

#[test]
fn a_move_waits_for_the_living_and_only_a_crush_hurts_them() {
    let rest = format!("{ROOFED}p = {{ name = 'it', ceiling = 'planks', thing = 'post' }}{POST}");
    for (plane, speed) in [("ceiling_height = 0", 1), ("floor_height = 1", 1), ("ceiling_height = 0", 9999)] {
        let gap = |player: &mut Player| {
            let floor = floor(player, 2.1);
            ((meets(player, 2.1, floor + 1e-3, 1.0) - floor) * 100.0).round() / 100.0
        };
        let action =
            |more: &str| format!("{{ wait = 1 }}, {{ move = 'it', {plane}, speed = {speed}{more} }}");
        let mut player = at_start(">x.", &rest, &action(""));
        assert_eq!((gap(player.walk_to(2).wait(120)), player.count("health")), (0.7, 100));
        assert_eq!(player.walk_to(3).wait(60).walk_to(1).column(), 3, "it goes on once the way is clear");
        assert_eq!(gap(at_start(">xp", &rest, &action("")).wait(300)), 0.45);
        let mut player = at_start(">xp", &rest, &action(", crush = 10"));
        assert_eq!([player.wait(230).places("post").len(), player.wait(50).places("post").len()], [1, 0]);
    }
}

#[test]
fn a_door_rises_or_sinks_within_its_doorway() {
    let line = "x = {}\n[[shapes]]\npoints = [[2.5, 1], [2.5, 2]]\ndoor = 'brick'\nopens = 'WAY'";
    for rest in [
        "x = { door = 'brick', opens = 'WAY' }",
        "x = { door = 'brick', opens = 'WAY', ceiling = 'moss' }",
        line,
    ] {
        for (way, open) in [("up", [true, false, true]), ("down", [false, true, true])] {
            let mut player = Player::new(">x.", &rest.replace("WAY", way));
            let world = player.tap(USE).wait(14).session.view().0;
            let passes = |z| world.cast_ray([2.1, 1.5, z], [1.0, 0.0, 0.0], 0.8, Probe::Sight).is_none();
            assert_eq!([0.4, 0.6, 1.1].map(passes), open, "{rest}");
            assert_eq!(player.walk_to(3).column(), 3);
        }
    }
}

#[test]
fn a_wait_holds_for_a_door() {
    let actions = "{ open = 'it' }, { wait = 'it' }, { say = 'open' }";
    let mut player = at_start(">x", "x = { door = 'gate', name = 'it' }", actions);
    assert_eq!([player.wait(28).said(), player.wait(4).said()], ["", "open"]);
}

#[test]
fn a_conveyor_takes_things_along_until_something_stops_them() {
    let belt = "floor = { image = 'metal', scroll = [-2, 0] }, carries = true";
    let rest = format!(
        "'=' = {{ {belt} }}\na = {{ {belt}, thing = 'ammo' }}\np = {{ {belt}, thing = 'post' }}{POST}"
    );
    let mut player = Player::new(">#a==../##p===#", &rest);
    let [ammo, post] = ["ammo", "post"].map(|kind| player.wait(200).places(kind)[0][0]);
    assert!((6.0..6.05).contains(&ammo) && (6.5..6.9).contains(&post), "{ammo}, {post}");
}

#[test]
fn an_enemy_takes_a_way_that_a_move_has_opened() {
    let rest = "x = { name = 'it', floor_height = -3 }\nr = { thing = 'rat' }\n\
        [kinds.rat]\nsprite = 'crawler'\nhealth = 9\nspeed = 3\ndistance = 0.5";
    let mut player = at_start(">.xx.r", rest, "{ wait = 2 }, { move = 'it', floor_height = 0, speed = 3 }");
    assert!(player.wait(150).places("rat")[0][0] > 5.0);
    assert!(player.wait(200).places("rat")[0][0] < 3.0);
}

fn picture(world: &World) -> Vec<u32> {
    let (mut frame, mut camera) = (Frame::new(96, 54).unwrap(), Camera::new(1.3, 1.4, 0.5));
    camera.heading = 95.0;
    Renderer::new().render(world, &camera, &mut frame);
    frame.pixels().to_vec()
}

#[test]
fn what_has_moved_looks_as_if_it_had_been_built_there_with_its_texture_shifted() {
    let cell = |more: &str, shift: f64| {
        format!(
            "x = {{ name = 'it', ceiling = 'planks', side = {{ image = 'brick', offset = [0, {shift}] }}, {more} }}"
        )
    };
    for (before, plane, shift) in [
        ("floor_height = 0.5", "floor_height = 0.25", -0.25),
        ("ceiling_height = 0", "ceiling_height = 0.75", 0.75),
    ] {
        let action = format!("{{ move = 'it', {plane}, speed = 99 }}");
        let mut moved = at_start(">.x.", &cell(before, 0.0), &action);
        let mut built = Player::new(">.x.", &cell(plane, shift));
        let [moved, built] = [&mut moved, &mut built].map(|player| picture(player.wait(3).session.view().0));
        assert!(moved.iter().zip(&built).filter(|(one, other)| one != other).count() < 20, "{plane}");
    }
}

#[test]
fn a_game_that_is_saved_in_the_middle_of_it_all_goes_on_alike() {
    let rest = format!(
        "{ROOFED}y = {{ name = 'it', floor_height = {{ west = 0, east = 0.1 }} }}\n[[lights]]\nx = 1.5\ny = 1.5"
    );
    let actions = "{ move = 'it', floor_height = -0.3, ceiling_height = 0.2, speed = 0.37, crush = 3 }, \
        { fade = 'it', light = 0.2, seconds = 2 }, { ask = 'Well?', choices = [{ say = 'Yes', do = [{ say = 'a' }] }] }";
    let mut player = at_start(">xy", &rest, actions);
    player.session.set_storage(Box::new(Shelf::default()));
    player.hold(Key::Up, 20).wait(20).tap(Key::Function(5));
    let end = |player: &mut Player| {
        player.wait(150).tap(Key::Character('1'));
        (player.status().camera, player.items(), player.said(), picture(player.session.view().0))
    };
    let first = end(&mut player);
    assert!(first == end(player.tap(Key::Function(9))) && first.2 == "a");
}

fn problems(rows: &str, rest: &str) -> Vec<String> {
    let problems = Game::inspect(&files(&[("game.toml", &level(rows, rest))]), "game.toml").1;
    problems.iter().map(|problem| problem.summary()).collect()
}

#[test]
fn a_bad_move_is_an_error_at_its_line() {
    let legend = "x = { name = 'open' }\nw = { name = 'wall', wall = 'moss' }\ng = { name = 'gem', thing = { sprite = 'gem', name = 'thing' } }";
    for (action, told) in [
        ("{ move = 'open' }", "needs a `floor_height`"),
        ("{ move = 'opne', floor_height = 1 }", "no cell, shape"),
        ("{ move = 'thing', floor_height = 1 }", "no cell or shape"),
        ("{ move = 'open', ceiling_height = 1 }", "no `ceiling`"),
        ("{ move = 'wall', floor_height = 1 }", "is a `wall`"),
        ("{ move = 'open', floor_height = 'lowest' }", "floor_height"),
        ("{ move = 'open', floor_height = 1, speed = 0 }", "speed"),
        ("{ move = 'open', floor_height = 1, crush = -1 }", "crush"),
        ("{ wait = 'opne' }", "no cell, shape"),
        ("{ fade = 'open' }", "light"),
        ("{ ask = 'Well?', choices = [] }", "1 to 9"),
        ("{ ask = 'Well?', choices = [{ do = [] }] }", "say"),
        ("{ ask = 'Well?', choices = [{ say = 'a', do = [{ stop = 'opne' }] }] }", "no cell, shape"),
    ] {
        let rest = legend.to_owned() + &trigger("start", "", "", action);
        let (line, found) = (level(">xwg", &rest).trim_end().lines().count(), problems(">xwg", &rest));
        assert!(found[0].starts_with(&format!("game.toml:{line}:")) && found[0].contains(told), "{found:?}");
    }
}

#[test]
fn check_follows_moves_answers_and_crossings() {
    let legend = "x = { name = 'it', floor_height = 3 }\ns = { name = 'slab', ceiling = 'moss', ceiling_height = 0, top = 3 }\n\
        p = { name = 'pad' }\nL = { name = 'pad' , floor_height = 0 }\nH = { floor_height = 2, ceiling = 'moss', ceiling_height = 2.8, top = 9 }\n\
        G = { door = 'gate', lock = 'never', name = 'gate' }\n";
    let line = |x: f64| format!("[[shapes]]\nname = 'line'\npoints = [[{x}, 1], [{x}, 2]]\n");
    let lowers = "{ move = 'it', floor_height = 0 }";
    for (rows, rest, can_win) in [
        (">pxE", trigger("enter", "pad", "", lowers), true),
        (">xpE", trigger("enter", "pad", "", lowers), false),
        (">pxE", trigger("enter", "pad", "", "{ move = 'it', floor_height = 2 }"), false),
        (">pxE", trigger("enter", "pad", "", "{ move = 'it', floor_height = 'lowest_floor' }"), true),
        (">pxE", trigger("enter", "pad", "", "{ move = 'it', floor_height = { by = -1 } }"), false),
        (
            ">pxE",
            trigger("enter", "pad", "repeat = true", "{ move = 'it', floor_height = { by = -1 } }"),
            true,
        ),
        (">psE", trigger("enter", "pad", "", "{ move = 'slab', ceiling_height = 0.8 }"), true),
        (">psE", trigger("enter", "pad", "", "{ move = 'slab', ceiling_height = 0.5 }"), false),
        (">LHE", trigger("enter", "pad", "", "{ move = 'pad', floor_height = 6 }"), true),
        (
            ">pxE",
            trigger(
                "enter",
                "pad",
                "",
                &format!("{{ ask = '?', choices = [{{ say = 'a' }}, {{ say = 'b', do = [{lowers}] }}] }}"),
            ),
            true,
        ),
        (">.xE", line(2.0) + &trigger("cross", "line", "", lowers), true),
        (">x.E", line(4.0) + &trigger("cross", "line", "", lowers), false),
        (">GxE", trigger("cross", "gate", "", lowers), false),
    ] {
        let found = problems(rows, &format!("{legend}{rest}"));
        let is_lost =
            found.iter().any(|problem| problem.contains("exit at") && problem.contains("cannot be reached"));
        assert!(if can_win { found.is_empty() } else { is_lost }, "{rows} {rest}: {found:?}");
    }
}

#[test]
fn a_conveyor_goes_on_up_and_down_a_ramp() {
    let belt = "floor = { image = 'metal', scroll = [-1, 0] }, carries = true";
    for [west, east] in [[0.0, 0.25], [0.0, -0.25]] {
        let rest = format!(
            "'=' = {{ {belt} }}\nr = {{ {belt}, floor_height = {{ west = {west}, east = {east} }} }}\n\
             h = {{ {belt}, floor_height = {east} }}"
        );
        assert_eq!(Player::new(">=rhh", &rest).walk_to(2).wait(400).column(), 5);
    }
}
