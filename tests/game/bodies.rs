//! Bodies keep to the level whatever happens to it, and reach only what is at hand.

use skycaster::game::{Game, Key, Outcome, Side};

use crate::player::{FIRE, Player, USE, files, level, trigger};

const ROOFED: &str = "[defaults]\nceiling = 'planks'\n";
const HOUND: &str = "[weapons.bite]\ndamage = 1\ninterval = 1\nrange = 1\n\
    [kinds.hound]\nsprite = 'crawler'\nheight = 0.5\nhealth = 9999\nspeed = 2\nweapon = 'bite'\nsight = 30\n";

/// A roofed level in which the cells `c`, the start `S` and the enemy's `e` are named `c`.
fn after(rows: &str, actions: &str) -> Player {
    let rest = format!(
        "c = {{ name = 'c' }}\nS = {{ name = 'c', start = 90 }}\ne = {{ name = 'c', thing = 'enemy' }}\n\
         {ROOFED}[kinds.rock]\nsprite = 'statue'\nsolid = true{}",
        trigger("start", "", "", &format!("{{ wait = 0.1 }}, {actions}, {{ say = 'Done.' }}"))
    );
    let mut player = Player::new(rows, &rest);
    player.wait(60);
    player
}

#[track_caller]
fn assert_stands(player: &mut Player, x: f64, z: f64) {
    let camera = player.status().camera;
    assert!((camera.x - x).abs() < 0.01 && (camera.z - 0.5 - z).abs() < 0.01, "{camera:?}");
    let world = player.session.view().0;
    assert!(world.bodies().all(|(_, body)| world.fits(body)));
}

#[test]
fn a_floor_that_is_raised_carries_the_player_if_there_is_headroom() {
    assert_stands(&mut after("S.", "{ set = 'c', floor_height = 0.25 }"), 1.5, 0.25);
    assert_stands(&mut after("S.", "{ set = 'c', floor_height = 2, ceiling_height = 3 }"), 1.5, 2.0);
}

#[test]
fn a_player_who_no_longer_fits_goes_to_the_nearest_room() {
    for keys in ["wall = 'brick'", "ceiling_height = 0.2", "floor_height = 0.4", "floor_height = 1"] {
        let mut player = after(".cSc..c.", &format!("{{ set = 'c', {keys} }}, {{ wait = 0 }}"));
        let x = player.x();
        assert!((x - 3.5).abs() < 1.71 && player.said() == "Done.", "{keys}: {x}");
        assert_stands(&mut player, x, 0.0);
    }
}

#[test]
fn a_room_that_sinks_past_the_player_takes_them_with_it() {
    let mut player = after("cSc", "{ set = 'c', floor_height = -1.5, ceiling_height = -0.25, top = -0.2 }");
    assert_stands(&mut player, 2.5, -1.5);
}

#[test]
fn a_player_who_is_on_a_roof_stays_there() {
    let rest = format!("c = {{ name = 'c' }}\n{ROOFED}")
        + &trigger("start", "", "", "{ wait = 0.1 }, { set = 'c', top = 1.25 }");
    let text = level("ccc", &rest).replace("[map]", "[map]\nstart = { x = 2.5, y = 1.5, z = 1 }");
    assert_stands(Player::of(&files(&[("game.toml", &text)])).wait(30), 2.5, 1.25);
}

#[test]
fn a_teleport_to_a_place_that_is_shut_arrives_beside_it() {
    for keys in ["wall = 'brick'", "floor_height = 1", "ceiling_height = 0"] {
        let mut player = after(">#.c#", &format!("{{ set = 'c', {keys} }}, {{ teleport = 'c' }}"));
        assert_stands(&mut player, 3.8, 0.0);
    }
}

#[test]
fn a_set_that_would_leave_no_room_waits() {
    for keys in ["wall = 'brick'", "ceiling_height = 0.2", "floor_height = 0.4", "floor_height = 1"] {
        let mut player = after("cSc", &format!("{{ set = 'c', {keys} }}"));
        assert_stands(player.wait(120), 2.5, 0.0);
        assert_eq!(player.said(), "", "{keys}");
    }
}

#[test]
fn a_sleeper_stays_in_the_level_when_its_floor_is_raised() {
    let mut player = after(">#.e.", "{ set = 'c', floor_height = 0.5 }");
    let [x, _] = player.places("enemy")[0];
    assert!((3.0..6.0).contains(&x) && !(4.0..5.0).contains(&x), "{x}");
}

#[test]
fn a_solid_thing_that_is_spawned_on_the_player_moves_them_aside() {
    let mut player = after(".S.", "{ spawn = 'rock', at = 'c' }");
    let x = player.x();
    assert!((0.3..1.0).contains(&(x - 2.5).abs()) && player.places("rock") == [[2.5, 1.5]], "{x}");
    assert_stands(&mut player, x, 0.0);
}

#[test]
fn a_teleport_onto_an_enemy_stays_under_the_roof() {
    let mut player = after(">#e", "{ teleport = 'c' }");
    let x = player.x();
    assert!((3.0..4.0).contains(&x), "{x}");
    assert_stands(&mut player, x, 0.0);
}

#[test]
fn a_reload_that_walls_the_player_in_puts_them_in_the_nearest_room() {
    let mut player = Player::new(">....", ROOFED);
    player.walk_to(5);
    for rows in [">.###", ">...."] {
        let game = Game::load(&files(&[("game.toml", &level(rows, ROOFED))]), "game.toml").unwrap();
        player.session.reload(&game).unwrap();
        assert_stands(player.wait(30), 2.8, 0.0);
    }
}

#[test]
fn a_lift_may_start_flush_with_its_ceiling() {
    let lift = format!("w = {{ floor_height = 1, lift = 0, name = 'w' }}\n{ROOFED}");
    let rest = lift + &trigger("start", "", "", "{ wait = 2 }, { open = 'w' }");
    assert!(Game::inspect(&files(&[("game.toml", &level(">w.", &rest))]), "game.toml").1.is_empty());
    let mut player = Player::new(">w.", &rest);
    assert_stands(player.hold(Key::Up, 100), 1.8, 0.0);
    assert_stands(player.hold(Key::Up, 200), 3.8, 0.0);
}

#[test]
fn nothing_is_touched_through_glass() {
    let outcome = |rows| {
        let rest = "G = { pane = 'glass' }\n[[things]]\nkind = 'exit'\nx = 3.8\ny = 1.5";
        Player::new(rows, rest).hold(Key::Up, 120).status().outcome
    };
    assert_eq!([">.G..", ">...."].map(outcome), [Outcome::Playing, Outcome::Won]);
}

#[test]
fn nothing_is_used_through_the_corner_between_two_walls() {
    let rest = "s = { start = 135 }\nL = { wall = 'switch', name = 'lever' }".to_string()
        + &trigger("use", "lever", "", "{ say = 'Pulled.' }");
    let said = |rows| Player::new(rows, &rest).hold(Key::Up, 15).tap(USE).wait(5).said();
    assert_eq!(["s#/#L", "s./.L"].map(said), ["", "Pulled."]);
}

#[test]
fn a_runner_trips_the_thinnest_wire() {
    for start in [4.01, 4.03, 4.05, 4.07] {
        let end = start + 0.005;
        let wire = format!(
            "[[shapes]]\nname = 'wire'\npoints = [[{start}, 1], [{end}, 1], [{end}, 2], [{start}, 2]]"
        );
        let mut player =
            Player::new(">.......", &(wire + &trigger("enter", "wire", "", "{ say = 'Tripped.' }")));
        player.controls.set(Key::Shift(Side::Left), true);
        assert_eq!(player.hold(Key::Up, 90).said(), "Tripped.", "{start}");
    }
}

#[test]
fn a_push_wall_goes_on_when_its_way_is_clear() {
    let rest = "P = { wall = 'brick', push = true }\ng = { thing = { kind = 'enemy', name = 'guard' } }"
        .to_string()
        + &trigger("start", "", "", "{ wait = 4 }, { remove = 'guard' }");
    let mut player = Player::new(">P.g.", &rest);
    player.hold(Key::Up, 30).tap(USE).wait(180);
    assert!(player.hold(Key::Up, 20).x() < 3.0);
    assert!((player.wait(180).hold(Key::Up, 90).x() - 3.8).abs() < 0.01);
}

#[test]
fn an_enemy_climbs_stairs_whose_steps_are_narrower_than_itself() {
    let step = |n: u32| {
        let (end, height) = (5.25 - f64::from(n) / 4.0, f64::from(n) / 4.0);
        format!("[[shapes]]\nfloor_height = {height}\npoints = [[1, 1], [{end}, 1], [{end}, 2], [1, 2]]\n")
    };
    let rest =
        format!("r = {{ thing = 'hound' }}\n[defaults]\ntop = 4\n{HOUND}{}", [1, 2, 3, 4].map(step).concat());
    assert!(Player::new(">......r", &rest).tap(FIRE).wait(600).status().health < 100);
}

#[test]
fn an_enemy_goes_round_a_gap_that_is_too_narrow_for_it() {
    for (start, hound) in [(1.5, 10.5), (1.7, 10.3), (1.3, 10.1), (2.2, 9.4), (1.9, 10.7)] {
        let rest = format!(
            "{HOUND}[weapons.horn]\ndamage = 0\ninterval = 100\nnoise = 64\n\
             [player]\nitems = {{ health = 100, horn = 1 }}\n[[things]]\nkind = 'hound'\nx = {hound}\ny = {hound}\n\
             [[shapes]]\nwall = 2\npoints = [[4.4, 9.6], [5.0, 9.4], [3.7, 6.5], [3.1, 6.7]]\n\
             [[shapes]]\nwall = 2\npoints = [[4.2, 6.3], [4.5, 6.6], [9.2, 2.4], [8.9, 2.0]]"
        );
        let text = level(&[".........."; 10].join("/"), &rest)
            .replace("[map]", &format!("[map]\nstart = {{ x = {start}, y = {start} }}"));
        let mut player = Player::of(&files(&[("game.toml", &text)]));
        player.hold(FIRE, 30);
        assert!(player.wait(900).status().health < 100, "{start}, {hound}");
    }
}
