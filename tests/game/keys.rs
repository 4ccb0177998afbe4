//! Keys that must do what they say or be refused, and a game file's rules in a level of any format.

use skycaster::game::{Game, Key};
use skycaster::{Map, Order, World};

use crate::editions::replayed;
use crate::player::{Player, USE, files, game, level, trigger};

#[track_caller]
fn refusal(map: &str) -> String {
    Map::parse(map, "level.toml").expect_err("it should not load").problems()[0].summary()
}

fn gems(texts: &[(&str, &str)]) -> String {
    Player::of(&files(texts)).wait(2).items()
}

const RULES: &str = "[player]\nitems = { health = 50, gem = 3 }\n[kinds.coin]\nsprite = 'gem'\n\
                     [[triggers]]\non = 'start'\ndo = [{ give = { gem = 1 } }]\n";

#[test]
fn a_level_in_any_format_has_its_game_s_rules() {
    let heading = format!("[game]\nlevels = ['level']\n{RULES}");
    let expected = gems(&[("game.toml", &heading), ("level", &level(">.", ""))]);
    assert!(expected.contains('4') && expected.contains("50"), "{expected}");
    for text in [
        "1111\n1P01\n1111",
        "{\"walls\": [[1,1,1,1],[1,0,0,1],[1,1,1,1]]}",
        "F 1,1,1\nC 9,9,9\n1111\n1E01\n1111",
    ] {
        assert_eq!(gems(&[("game.toml", &heading), ("level", text)]), expected, "{text}");
    }
}

#[test]
fn a_converted_level_plays_the_same_in_its_game_and_alone() {
    let rules = RULES.to_string() + &trigger("enter", "plate", "", "{ exit = '1.toml' }");
    let levels = [level(">p", "p = { name = 'plate' }"), level(">.c", "c = { thing = 'coin' }")];
    let assets = game(&rules, &levels);
    let (expected, loaded) = (Player::of(&assets).wait(2).items(), Game::load(&assets, "game.toml").unwrap());
    let converted = [0, 1].map(|number| loaded.level(number).unwrap().to_toml(".").unwrap());
    assert_eq!(Player::of(&game(&rules, &converted)).wait(2).items(), expected);
    for text in &converted {
        assert_eq!(gems(&[("game.toml", text)]), expected);
    }
}

#[test]
fn a_need_of_nothing_is_refused_and_unless_says_it() {
    let map = |keys| {
        level(
            ">.",
            &format!("[player]\nitems = {{ gem = 1 }}{}", trigger("start", "", keys, "{ say = 'None.' }")),
        )
    };
    assert!(refusal(&map("needs = { gem = 0 }")).contains("`unless = { gem = 1 }`"));
    assert!(refusal(&map("unless = { gem = 0 }")).contains("`needs = { gem = 1 }`"));
    let said = |rules, keys| replayed(rules, &map(keys), "2 0 0 0").messages.concat();
    assert_eq!([said(3, "unless = { gem = 1 }"), said(3, "unless = { gem = 2 }")], ["", "None."]);
    assert_eq!(said(2, "needs = { gem = 0 }"), "None.");
}

#[test]
fn a_start_that_repeats_is_refused_and_again_says_it() {
    let map = |keys, last| level(">.", &trigger("start", "", keys, &format!("{{ say = 'x' }}, {last}")));
    assert!(refusal(&map("repeat = true", "{ wait = 1 }")).contains("{ again = true }"));
    let said = |rules, map: String, input| replayed(rules, &map, input).messages.len();
    assert_eq!(said(2, map("repeat = true", "{ wait = 1 }"), "150 0 0 0"), 1);
    assert_eq!(said(3, map("", "{ wait = 1 }, { again = true }"), "150 0 0 0"), 3);
    assert!((5..=6).contains(&said(3, map("", "{ again = true }"), "5 0 0 0")));
}

#[test]
fn a_wall_that_is_opened_as_a_lift_is_refused() {
    let map = |rest: &str, first| {
        level(">.w", &(rest.to_string() + &trigger("start", "", "", &format!("{first}{{ open = 'w' }}"))))
    };
    let cell = "w = { wall = 'brick', top = 1, floor_height = 1, lift = 0, name = 'w' }";
    let shape = "w = {}\n[[shapes]]\npoints = [[3, 1], [4, 1], [4, 2]]\nwall = 'brick'\nlift = 1\nname = 'w'";
    for rest in [cell, shape] {
        assert!(refusal(&map(rest, "")).contains("give the texture as `side`"));
        assert!(Map::parse(&map(rest, "{ set = 'w', wall = 0 }, "), "level.toml").is_ok());
        assert_eq!(replayed(2, &map(rest, ""), "1 0 0 0").camera.x, 1.5);
    }
}

#[test]
fn a_set_that_the_level_would_refuse_is_an_error() {
    let map = |actions| {
        let rest = "r = { ceiling = 'planks', name = 'room' }\n\
                    [[shapes]]\npoints = [[2, 1], [3, 1], [3, 2]]\nfloor_height = 0.25\nname = 'dais'";
        level(">r", &(rest.to_string() + &trigger("start", "", "", actions)))
    };
    for actions in ["{ set = 'dais', floor_height = 2 }", "{ set = 'room', ceiling_height = 0.2 }"] {
        assert!(refusal(&map(actions)).contains("must be above `floor_height`"));
    }
    let in_turn = "{ set = 'room', ceiling_height = 3 }, { set = 'dais', floor_height = 2 }";
    assert!(Map::parse(&map(in_turn), "level.toml").is_ok());
}

fn height_on_lift(rules: u32, keys: &str, rest: &str) -> f64 {
    let map = level(">l", &format!("l = {{ lift = 1, name = 'lift', {keys} }}{rest}"));
    (replayed(rules, &map, "30 1 0 0\n90 0 0 0").camera.z * 100.0).round() / 100.0
}

#[test]
fn by_hand_says_whether_the_player_can_work_a_lift() {
    let later = trigger("start", "", "", "{ wait = 9 }, { open = 'lift' }");
    assert_eq!(
        [height_on_lift(3, "by_hand = true", &later), height_on_lift(3, "by_hand = false", "")],
        [1.5, 0.5]
    );
}

#[test]
fn a_lift_and_a_push_wall_can_be_locked() {
    assert_eq!([2, 3].map(|rules| height_on_lift(rules, "lock = 'gold'", "")), [1.5, 0.5]);
    let column = |items: &str| {
        let rest =
            format!("p = {{ wall = 'moss', push = true, lock = 'gold' }}\n[player]\nitems = {{ {items} }}");
        Player::new(">p...", &rest).tap(USE).wait(200).hold(Key::Up, 30).column()
    };
    assert_eq!([column(""), column("gold = 1")], [1, 2]);
}

#[test]
fn a_world_s_map_keeps_every_lock() {
    let rest = "l = { lift = 1, name = 'it' }\np = { wall = 'moss', push = true, name = 'it' }\n\
                [[shapes]]\npoints = [[4, 1], [5, 1], [5, 2]]\nlift = 1\nname = 'it'";
    let mut world = World::new(&Map::parse(&level(">lp.", rest), "level.toml").unwrap()).unwrap();
    for id in world.movers_named("it") {
        world.operate(id, Order::Lock(Some("gold".into())));
    }
    let again =
        World::new(&Map::parse(&world.to_map().to_toml(".").unwrap(), "level.toml").unwrap()).unwrap();
    let locks: Vec<_> =
        again.movers_named("it").into_iter().map(|id| again.mover(id).unwrap().lock).collect();
    assert_eq!(locks, [Some("gold"); 3]);
}
