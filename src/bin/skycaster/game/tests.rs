use std::path::Path;

use skycaster::{Map, Target};

use super::recording::Recording;
use super::*;
use crate::level::DEMO;

/// A corridor that runs east from the start, with things as `(kind, column)`.
fn corridor(row: &str, things: &[(&str, u32)]) -> Game {
    let wall = "#".repeat(row.len() + 2);
    let mut text = format!(
        r##"version = 1
        [map]
        start = {{ x = 1.5, y = 1.5, heading = 90 }}
        grid = "{wall}\n#{row}#\n{wall}"
        [legend]
        "#" = {{ wall = 1, top = 9 }}
        "." = {{}}
        "G" = {{ door = "gate", lock = "gold" }}
        "~" = {{ floor = "lava" }}
        "-" = {{ floor_height = 0.3 }}
        "^" = {{ floor_height = 1 }}
        "L" = {{ lift = 3 }}
        "##
    );
    for (kind, column) in things {
        let sprite = if *kind == "enemy" { "imp" } else { "key" };
        text += &format!(
            "[[things]]\nsprite = '{sprite}'\nkind = '{kind}'\nname = 'gold'\nx = {column}.5\ny = 1.5\n"
        );
    }
    start(&Map::parse(&text, "corridor.toml").unwrap())
}

fn start(map: &Map) -> Game {
    let world = World::new(map).unwrap();
    let camera = world.start_camera();
    Game::new(world, camera).unwrap()
}

fn hold(game: &mut Game, buttons: &[Button], ticks: u32) {
    let input = buttons.iter().fold(Input::default(), |input, &button| input.with(button));
    (0..ticks).for_each(|_| game.tick(input).unwrap());
}

fn pose(game: &Game) -> Camera {
    game.player.pose(&game.world)
}

#[test]
fn a_map_without_game_things_is_only_walked() {
    let mut game = corridor(".~~", &[("statue", 2)]);
    hold(&mut game, &[Button::Forward, Button::Fire], 200);
    assert!(!game.is_game());
    assert!((pose(&game).x - 3.8).abs() < 1e-6);
    assert_eq!((game.player.health, game.weapon.ammo), (100, Weapon::default().ammo));
}

#[test]
fn the_start_cell_can_be_left_and_entered_again() {
    let mut game = corridor("....", &[]);
    hold(&mut game, &[Button::Forward], 45);
    assert!(pose(&game).x > 3.0);
    hold(&mut game, &[Button::Back], 90);
    assert!(pose(&game).x < 1.5);
}

#[test]
fn the_eye_glides_up_a_step() {
    let mut game = corridor(".--", &[]);
    let mut eye = 0.5;
    for _ in 0..90 {
        hold(&mut game, &[Button::Forward], 1);
        let rise = game.stage(1.0).z - std::mem::replace(&mut eye, game.stage(1.0).z);
        assert!((0.0..0.07).contains(&rise), "{rise}");
    }
    assert!((eye - 0.8).abs() < 1e-3);
}

#[test]
fn a_lock_opens_only_to_its_key() {
    let mut without = corridor("...G..", &[("exit", 6), ("key", 5)]);
    hold(&mut without, &[Button::Forward, Button::Use], 300);
    assert_eq!((without.outcome, without.notice()), (Outcome::Playing, Some("Locked. Find the gold key.")));
    assert!(without.player.keys.is_empty());

    let mut with = corridor("...G..", &[("exit", 6), ("key", 2)]);
    hold(&mut with, &[Button::Forward], 60);
    hold(&mut with, &[Button::Use], 1);
    hold(&mut with, &[Button::Forward], 200);
    assert_eq!(with.outcome, Outcome::Won);
}

#[test]
fn the_goal_names_what_is_left_to_find() {
    assert_eq!(corridor("...", &[("key", 3)]).goal(), None);
    let mut game = corridor(".....", &[("key", 2), ("exit", 5)]);
    assert_eq!(game.goal(), Some("Find the key and reach the exit."));
    hold(&mut game, &[Button::Forward], 30);
    assert_eq!(game.goal(), Some("Reach the exit."));
    hold(&mut game, &[Button::Forward], 90);
    assert_eq!((game.outcome, game.world.things().count()), (Outcome::Won, 0));
}

#[test]
fn a_lift_invites_use_until_it_is_boarded() {
    let mut game = corridor(".L", &[]);
    assert!(game.invites_use());
    hold(&mut game, &[Button::Forward], 90);
    assert!(pose(&game).z > 1.0 && !game.invites_use());
}

#[test]
fn lava_kills_and_use_starts_again() {
    let mut game = corridor("..~", &[("ammo", 2)]);
    hold(&mut game, &[Button::Forward], 600);
    assert_eq!((game.outcome, game.player.health, game.weapon.ammo), (Outcome::Dead, 0, 30));
    hold(&mut game, &[Button::Use], 1);
    assert_eq!((game.outcome, game.player.health, game.weapon.ammo), (Outcome::Playing, 100, 20));
    assert_eq!((pose(&game).x, game.pickups.len()), (1.5, 1));
}

#[test]
fn health_is_left_for_when_it_is_needed() {
    let mut game = corridor("..", &[("health", 2)]);
    hold(&mut game, &[Button::Forward], 60);
    assert_eq!(game.pickups.len(), 1);
    game.player.hurt(40);
    hold(&mut game, &[], 1);
    assert_eq!((game.player.health, game.world.things().count()), (85, 0));
}

#[test]
fn an_enemy_sleeps_while_it_cannot_see_and_attacks_when_it_can() {
    let mut hidden = corridor("..#...", &[("enemy", 5)]);
    hold(&mut hidden, &[], 600);
    assert!(all_asleep(&hidden) && hidden.player.health == 100);

    let mut open = corridor("......", &[("enemy", 6)]);
    hold(&mut open, &[], 3000);
    assert_eq!(open.outcome, Outcome::Dead);
    assert!(open.enemies[0].shape(&open.world).unwrap().x < 3.5);
    assert_eq!((open.world.things().count(), open.world.lights().count()), (1, 0));
}

#[test]
fn an_enemy_keeps_off_a_cliff_and_shots_find_it_up_there() {
    let mut game = corridor(".....^^^", &[("enemy", 7)]);
    hold(&mut game, &[], 500);
    let enemy = game.enemies[0].shape(&game.world).unwrap();
    assert!(enemy.z == 1.0 && enemy.x < 7.0, "{enemy:?}");
    hold(&mut game, &[Button::Fire], 45);
    assert_eq!((game.kills(), game.weapon.ammo), ((1, 1), 17));
}

fn all_asleep(game: &Game) -> bool {
    game.enemies.iter().all(|enemy| matches!(enemy.target(), Some(Target::Thing(_))))
}

#[test]
fn a_shot_wakes_an_enemy_too_far_off_to_see() {
    let mut game = corridor("...............", &[("enemy", 15)]);
    hold(&mut game, &[], 60);
    assert!(all_asleep(&game));
    hold(&mut game, &[Button::Fire], 45);
    assert_eq!(game.kills(), (1, 1));
    hold(&mut game, &[Button::Forward], 400);
    assert!(pose(&game).x > 15.7, "a corpse is no obstacle");
}

#[test]
fn an_empty_weapon_gathers_a_shot() {
    let mut game = corridor("...", &[("exit", 3)]);
    hold(&mut game, &[Button::Fire], 20 * 20);
    assert_eq!(game.weapon.ammo, 0);
    hold(&mut game, &[], 120);
    assert_eq!(game.weapon.ammo, 1);
}

#[test]
fn a_reload_keeps_the_place_or_the_nearest_with_room() {
    let mut game = corridor(".....", &[]);
    hold(&mut game, &[Button::Forward], 50);
    assert_eq!(pose(&game.carried_into(corridor("......", &[]).world).unwrap()), pose(&game));
    let displaced = game.carried_into(corridor("..#..", &[]).world).unwrap();
    assert!(displaced.world.fits(displaced.world.body(displaced.player.body).unwrap()));
    assert_eq!(pose(&displaced).z, 0.5);
    assert_eq!(pose(&game.carried_into(corridor(".", &[]).world).unwrap()).x, 1.5);
}

#[test]
fn the_demo_is_safe_at_its_start() {
    let mut game = start(&Map::parse(DEMO, "demo.toml").unwrap());
    hold(&mut game, &[], 30 * TICKS_A_SECOND);
    assert!(game.is_game() && all_asleep(&game));
    assert_eq!(game.player.health, 100);
}

/// The demo without its enemies, with the player's eye at a point.
fn quiet_demo(eye: [f64; 3], heading: f64) -> Game {
    let mut map = Map::parse(DEMO, "demo.toml").unwrap();
    map.things.retain(|thing| Kind::of(thing) != Some(Kind::Enemy));
    let world = World::new(&map).unwrap();
    let mut camera = world.start_camera();
    ([camera.x, camera.y, camera.z], camera.heading) = (eye, heading);
    Game::new(world, camera).unwrap()
}

/// The pilot jumps off the bridge instead.
#[test]
fn the_demo_s_stairs_lead_down_and_under_the_bridge_unharmed() {
    let mut game = quiet_demo([4.0, 26.5, 0.5], 0.0);
    while pose(&game).y > 18.8 && game.ticks < 600 {
        hold(&mut game, &[Button::Forward], 1);
    }
    hold(&mut game, &[Button::Right], 700);
    assert!(pose(&game).x > 32.0 && pose(&game).z < -1.5 && game.player.health == 100, "{game}");
}

#[test]
fn the_demo_s_secret_wall_opens_a_room() {
    let mut game = quiet_demo([9.5, 37.0, 0.5], 0.0);
    hold(&mut game, &[Button::Use], 1);
    assert_eq!(game.notice(), Some("You found a secret!"));
    hold(&mut game, &[Button::Forward], 240);
    hold(&mut game, &[Button::Left], 120);
    assert!(pose(&game).x < 8.0 && pose(&game).y < 35.0, "{game}");
}

/// With `SKYCASTER_RECORD=FILE` this also saves the win.
#[test]
fn the_demo_can_be_won() {
    let map = Map::parse(DEMO, "demo.toml").unwrap();
    let mut game = start(&map);
    let (camera, inputs) = (game.start, pilot::fly(&mut game));
    assert_eq!(game.outcome, Outcome::Won, "{game}");

    let folder = tempfile::tempdir().unwrap();
    let path = std::env::var_os("SKYCASTER_RECORD").map_or(folder.path().join("win.rec"), Into::into);
    let mut recording = Recording::new(&map, camera, &path).unwrap();
    inputs.into_iter().chain([Input::default(); 120]).for_each(|input| recording.push(input));
    recording.save(&path).unwrap();
    hold(&mut game, &[], 120);
    assert_eq!(replayed_while_drawing(&path).to_json(), game.to_json());
}

fn replayed_while_drawing(path: &Path) -> Game {
    let recording = Recording::load(path).unwrap();
    let mut game = Game::new(World::new(&recording.map(path).unwrap()).unwrap(), recording.start).unwrap();
    for input in recording.inputs() {
        game.stage(0.37);
        game.tick(input).unwrap();
    }
    game
}

#[test]
fn the_pilot_manages_doors_stairs_a_bridge_and_a_lift() {
    let text = r##"version = 1
        things = [
            { sprite = "key", kind = "key", name = "gold", x = 1.2, y = 5.5, height = 0.4 },
            { sprite = "barrel", solid = true, x = 1.5, y = 3.5 },
            { sprite = "imp", kind = "enemy", x = 13.5, y = 5.5 },
            { sprite = "portal", kind = "exit", x = 15.5, y = 1.5 },
        ]
        [map]
        start = { x = 1.5, y = 1.5 }
        grid = '''
        #################
        #..D.1234#~~#L99#
        #..#####4#~~#G###
        #..#####44BB44###
        #..#######~~44###
        #..#######~~44###
        #################
        '''
        [legend]
        "#" = { wall = 1, top = 6 }
        "." = {}
        "1" = { floor_height = 0.3 }
        "2" = { floor_height = 0.6 }
        "3" = { floor_height = 0.9 }
        "4" = { floor_height = 1.2 }
        "9" = { floor_height = 4 }
        "~" = { floor = "lava" }
        "B" = { floor = "lava", ceiling = "planks", top = 1.2 }
        "D" = { door = "door" }
        "G" = { door = "gate", lock = "gold", floor_height = 1.2, ceiling_height = 2.2 }
        "L" = { floor_height = 1.2, lift = 4 }
        "##;
    let mut game = start(&Map::parse(text, "course.toml").unwrap());
    pilot::fly(&mut game);
    assert_eq!((game.outcome, game.kills()), (Outcome::Won, (1, 1)), "{game}");
    assert!(game.played < 40 * TICKS_A_SECOND, "{}", game.played);
}
