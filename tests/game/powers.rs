//! Armour, timed items and powers.

use skycaster::game::{Key, Side};
use skycaster::{Frame, Renderer};

use crate::pages::{is_refused, playing, problems};
use crate::player::{FIRE, Player, game, level, trigger};
use crate::shelf::Shelf;

fn blows(harms: &[u32]) -> String {
    let takes: Vec<_> = harms.iter().map(|harm| format!("{{ take = {{ health = {harm} }} }}")).collect();
    trigger("start", "", "", &takes.join(", "))
}

/// A player who holds a charm, or does not, and whose `[player]` has some more keys.
fn charmed(rows: &str, keys: &str, rest: &str) -> [Player; 2] {
    let items = |count| format!("items = {{ health = 100, staff = 1, ammo = 20, charm = {count} }}");
    [0, 1].map(|count| Player::new(rows, &format!("{rest}\n[player]\n{}\n{keys}", items(count))))
}

#[test]
fn the_manual_s_player_is_taller_and_faster() {
    let mut player = playing("making-games", "Size and speed", ">................", "");
    player.controls.set(Key::Shift(Side::Left), true);
    let from = player.hold(Key::Up, 45).x();
    assert!((player.hold(Key::Up, 40).x() - from - 6.0).abs() < 0.01);
    assert_eq!(player.tap(Key::Character(' ')).wait(10).status().camera.z, 0.8);
}

#[test]
fn the_manual_s_armour_takes_two_thirds_until_it_is_gone() {
    let trap = trigger("enter", "trap", "repeat = true", "{ take = { health = 30 } }");
    let legend = format!("a = {{ thing = 'cuirass' }}\nx = {{ name = 'trap' }}{trap}");
    let mut player = playing("making-games", "Armour", ">a.x.x.x.x", &legend);
    for (column, left) in [(2, [100, 50]), (4, [90, 30]), (6, [80, 10]), (8, [60, 0]), (10, [30, 0])] {
        player.walk_to(column);
        assert_eq!([player.count("health"), player.count("armour")], left);
    }
}

#[test]
fn armour_takes_its_share_of_many_small_harms_and_the_greatest_share_goes_first() {
    let left = |absorb: &str, harms: &[u32]| {
        let keys = format!("[player]\nitems = {{ health = 100, a = 50, b = 50 }}\nabsorb = {{ {absorb} }}");
        Player::new(">", &(keys + &blows(harms))).wait(1).items()
    };
    assert_eq!(left("a = 0.25", &[1; 20]), "a 45, b 50, health 85");
    assert_eq!(left("a = 0.25, b = 0.5", &[20]), "a 45, b 40, health 95");
    assert_eq!(left("a = 0.5, b = 1", &[60]), "a 40, health 100");
    assert_eq!(left("a = 0", &[60]), "a 50, b 50, health 40");
}

#[test]
fn the_manual_s_power_triples_damage_for_ten_seconds() {
    let legend =
        "s = { thing = 'sunstone' }\nc = { thing = 'crate' }\n[kinds.crate]\nsprite = 'barrel'\nhealth = 30";
    let mut player = playing("making-games", "Powers", ">s..cc", legend);
    assert_eq!(player.walk_to(2).tap(FIRE).places("crate").len(), 1);
    assert_eq!(player.wait(500).sees("Fury 2").count("fury"), 1);
    assert_eq!(player.wait(100).count("fury"), 0);
    assert_eq!(player.hold(FIRE, 30).places("crate").len(), 1);
}

#[test]
fn an_item_lasts_from_its_last_giving_through_exits_and_saves() {
    let keys = "[player]\nitems = { fury = 1 }\nmost = { fury = 1 }\nlasts = { fury = 5 }\n\
                [kinds.stone]\nsprite = 'gem'\ngives = { fury = 1 }";
    let mut player = Player::new(">", keys);
    assert_eq!([player.wait(299).count("fury"), player.wait(1).count("fury")], [1, 0]);

    let mut player = Player::of(&game(keys, &[level(">sE", "s = { thing = 'stone' }"), level(">", "")]));
    assert_eq!(player.wait(200).hold(Key::Up, 20).places("stone").len(), 0);
    assert_eq!(player.hold(Key::Up, 30).status().level, 1);
    player.session.set_storage(Box::new(Shelf::default()));
    player.tap(Key::Function(5)).wait(400).tap(Key::Function(9));
    assert_eq!([player.wait(240).count("fury"), player.wait(40).count("fury")], [1, 0]);
}

#[test]
fn a_power_of_speed_multiplies_it() {
    let [plain, quick] =
        charmed(">.........", "speed = { charm = 2 }", "").map(|mut it| it.hold(Key::Up, 60).x());
    assert!(((quick - 1.5) / (plain - 1.5) - 2.0).abs() < 1e-6);
}

#[test]
fn one_power_stops_all_harm_and_another_that_of_floors() {
    let rest = format!("'~' = {{ start = 90, damage = 10 }}{}", blows(&[30]));
    let health = |keys| charmed("~", keys, &rest).map(|mut it| it.wait(120).count("health"));
    assert_eq!(health("harm = { charm = 0 }"), [50, 100]);
    assert_eq!(health("harm = { charm = 0.5 }"), [50, 75]);
    assert_eq!(health("floor_harm = { charm = 0 }"), [50, 70]);
}

#[test]
fn a_player_who_is_hard_to_see_is_noticed_later_and_hit_less() {
    let rest = "g = { thing = 'gun' }\n[weapons.dart]\ndamage = 1\ninterval = 0.2\n\
                [kinds.gun]\nsprite = 'imp'\nweapon = 'dart'";
    let losses = |rows| {
        charmed(rows, "visibility = { charm = 0.4 }", rest).map(|mut it| 100 - it.wait(600).count("health"))
    };
    let ([plain, far], [_, near]) = (losses(">....g"), losses(">..g"));
    assert!(plain > 45 && far == 0 && (1..25).contains(&near), "{plain} {far} {near}");
}

#[test]
fn a_power_of_light_shows_a_dark_level() {
    let [dark, lit] =
        charmed(">.", "full_light = 'charm'", "[atmosphere]\nambient = '#000000'").map(|mut it| {
            let (mut frame, (world, camera)) = (Frame::new(32, 32).unwrap(), it.session.view());
            Renderer::new().render(world, &camera, &mut frame);
            frame.pixels()[16 * 32 + 16] & 0xff_ffff
        });
    assert!(dark == 0 && lit > 0x10_1010, "{dark:x} {lit:x}");
}

#[test]
fn a_bad_power_is_an_error_at_its_line_and_a_misspelt_one_a_warning() {
    for (keys, words) in [
        ("absorb = { ammo = 1.5 }", "ammo"),
        ("absorb = 0.5", "table"),
        ("lasts = { ammo = -1 }", "ammo"),
        ("speed = { ammo = 'fast' }", "number"),
        ("full_light = [3]", "text"),
    ] {
        is_refused(">", &format!("[player]\n{keys}"), words);
    }
    assert!(problems(&level(">", "[player]\nlasts = { amo = 3 }")).concat().contains("did you mean `ammo`"));
}

#[test]
fn check_grants_the_leap_that_a_power_of_speed_gives() {
    let warns = |keys: &str| {
        let rest = format!("v = {{ floor_height = -9 }}\n[player]\nitems = {{ boots = 1 }}\n{keys}");
        problems(&level(">..vvvvvv.E", &rest)).concat().contains("the exit")
    };
    assert_eq!([warns(""), warns("speed = { boots = 3 }")], [true, false]);
}
