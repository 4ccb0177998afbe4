//! Items, and the kinds that give them.

use skycaster::game::{Key, Outcome};

use crate::player::{FIRE, Player, USE, trigger};

const POUCH: &str = "p = { thing = 'pouch' }\n[kinds.pouch]\nsprite = 'ammo'\n";

#[test]
fn the_player_s_items_replace_the_built_in_start() {
    assert_eq!(Player::new(">.E", "").items(), "ammo 20, health 100, staff 1");
    assert_eq!(Player::new(">.E", "[player]\nitems = { map = 2, coin = 0 }").items(), "map 2");
}

#[test]
fn counts_stop_at_their_most_and_a_pickup_stays_while_all_are_there() {
    let start = "[player]\nitems = { stones = 5, health = 95, ammo = 99 }\nmost = { stones = 9 }";
    for (gives, items, left) in [
        ("stones = 3", "ammo 99, health 95, stones 9", 1),
        ("health = 10, ammo = 1", "ammo 99, health 100, stones 5", 2),
        ("ammo = 1", "ammo 99, health 95, stones 5", 3),
        ("ammo = 1, coin = 500", "ammo 99, coin 1500, health 95, stones 5", 0),
    ] {
        let mut player = Player::new(">ppp.", &format!("{POUCH}gives = {{ {gives} }}\n{start}"));
        assert_eq!((&*player.walk_to(5).items(), player.places("pouch").len()), (items, left));
    }
}

#[test]
fn a_lock_wants_the_item_of_its_name() {
    for (gives, column) in [("pass = 1", 5), ("coin = 1", 3)] {
        let rest = format!("G = {{ door = 'gate', lock = 'pass' }}\n{POUCH}gives = {{ {gives} }}");
        assert_eq!(Player::new(">pG..", &rest).walk_to(2).tap(USE).walk_to(5).column(), column);
    }
}

#[test]
fn a_kind_gives_its_things_their_defaults_and_may_be_like_another() {
    let rest = "a = { thing = 'big' }\nb = { thing = { kind = 'big', height = 3 } }\n\
                [kinds.big]\nlike = 'box'\nheight = 2\n[kinds.box]\nlike = 'ammo'\nopacity = 0.5";
    let mut player = Player::new(">ab", rest);
    let things = player.session.view().0.things().map(|(_, it)| (it.x, it.y, it.height, it.opacity));
    assert_eq!(things.collect::<Vec<_>>(), [(2.5, 1.5, 2.0, 0.5), (3.5, 1.5, 3.0, 0.5)]);
    assert_eq!(player.walk_to(3).count("ammo"), 40);
}

#[test]
fn a_built_in_kind_can_be_redefined_and_an_unknown_one_is_scenery() {
    let rest = "a = { thing = 'ammo' }\ns = { thing = { kind = 'urn', sprite = 'barrel' } }\n\
                [kinds.ammo]\nsprite = 'gem'\ngives = { gem = 2 }";
    let mut player = Player::new(">as.", rest);
    assert_eq!(player.walk_to(4).items(), "ammo 20, gem 2, health 100, staff 1");
    assert_eq!(player.places("urn"), [[3.5, 1.5]]);
}

#[test]
fn a_floor_hurts_by_its_damage_or_else_if_it_is_lava() {
    for (keys, health) in [("floor = 'lava'", 60), ("floor = 'lava', damage = 0", 100), ("damage = 5", 90)] {
        let rest = format!("s = {{ start = 90, {keys} }}");
        assert_eq!(Player::new("s.E", &rest).wait(120).status().health, health, "{keys}");
    }
}

#[test]
fn one_who_starts_with_no_health_cannot_be_hurt_and_sees_no_gauges() {
    let rest = "s = { start = 90, damage = 500 }\nr = { thing = 'enemy' }\n[player]\nitems = {}";
    let mut player = Player::new("s..r", rest);
    let status = player.hold(FIRE, 400).status();
    assert_eq!((status.outcome, status.kills, &*player.words()), (Outcome::Playing, 0, ""));
}

#[test]
fn the_status_bar_shows_the_chosen_items_and_the_ammunition_in_use() {
    Player::new(">.E", "").sees("Health 100 Ammo 20");
    let mut player = Player::new(">.", "[player]\nitems = { health = 9, coin = 7 }\nshow = ['coin']");
    assert_eq!(player.wait(300).words(), "Coin 7");
}

#[test]
fn the_dead_start_again_with_what_they_came_with() {
    let rest = format!("x = {{ name = 'pit' }}\n{POUCH}gives = {{ coin = 1 }}")
        + &trigger("enter", "pit", "", "{ take = { health = 500 } }");
    let mut player = Player::new(">px.", &rest);
    assert_eq!(player.walk_to(3).sees("YOU DIED").status().outcome, Outcome::Dead);
    assert_eq!(player.hold(Key::Up, 60).column(), 3);
    assert_eq!(player.tap(USE).items(), "ammo 20, health 100, staff 1");
    assert_eq!((player.x(), player.places("pouch").len()), (1.5, 1));
}
