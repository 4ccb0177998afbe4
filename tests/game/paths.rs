//! How enemies find their way to a player who stands still.

use crate::player::{FIRE, Player, trigger};

const HOUND: &str = "r = { thing = 'hound' }\nG = { door = 'gate', lock = 'never', name = 'gate' }\n\
    1 = { floor_height = 0.25 }\n2 = { floor_height = 0.5 }\n3 = { floor_height = 0.75 }\n\
    4 = { floor_height = 1 }\n5 = { floor_height = 1.25 }\nS = { start = 90, floor_height = 1 }\n\
    R = { thing = 'hound', floor_height = 1 }\nL = { lift = 1 }\n'~' = { floor = 'lava' }\n\
    b = { thing = { sprite = 'barrel', solid = true, radius = 0.45 } }\n\
    [weapons.bite]\ndamage = 1\ninterval = 1\nrange = 0.8\n\
    [kinds.hound]\nsprite = 'crawler'\nheight = 0.6\nhealth = 9999\nspeed = 2\nweapon = 'bite'\n";

/// A shot wakes it, since some start out of sight.
fn is_bitten(rows: &str, rest: &str) -> bool {
    Player::new(rows, &format!("{HOUND}{rest}")).tap(FIRE).wait(1200).status().health < 100
}

#[test]
fn an_enemy_comes_by_any_way_that_it_can_walk() {
    for (way, rows, arrives) in [
        ("round corners", ">..../####./...../.####/....r", true),
        ("round a barrel", ">.b.r/.....", true),
        ("up steps", "S321./####./r....", true),
        ("down steps", ">.12#/###3#/R444#", true),
        ("up a lift", "S4L..r", true),
        ("round lava", ">.~.r/.....", true),
        ("over lava", ">.~~.r", false),
        ("up a cliff", "S44..r", false),
    ] {
        assert_eq!(is_bitten(rows, ""), arrives, "{way}");
    }
}

#[test]
fn an_enemy_opens_only_the_doors_that_have_no_lock() {
    let window = "w = { pane = 'glass', along = 'y' }\n";
    let bitten = |rows: &str, rest: &str| {
        let mut player = Player::new(rows, &format!("{window}{HOUND}{rest}"));
        player.wait(1200).status().health < 100
    };
    assert!(bitten(">.w.r/..#../..D..", ""));
    assert!(!bitten(">.w.r/..#../..G..", ""));
    assert!(bitten(">.w.r/..#../..G..", &trigger("start", "", "", "{ wait = 3 }, { open = 'gate' }")));
}

#[test]
fn an_enemy_goes_between_storeys() {
    for (ground, upper) in [("..r../####1/#5432", ">"), ("..>../####1/#5432", "r")] {
        let storey = format!("[[storeys]]\nbase = 1.5\nat = [1, 1]\ngrid = '''\n..{upper}\n.\n.\n'''");
        assert!(is_bitten(ground, &storey), "{upper}");
    }
}

#[test]
fn an_enemy_takes_open_stairs_that_turn_either_way() {
    for rows in
        ["R443/...2/>..1", "344R/2.../1..>", ">..1/...2/R443", "1..>/2.../344R", "R.>/4../321", ">.R/..4/123"]
    {
        assert!(is_bitten(rows, ""), "down {rows}");
        assert!(is_bitten(&rows.replace('R', "S").replace('>', "r"), ""), "up {rows}");
    }
}

#[test]
fn an_enemy_keeps_off_cliffs() {
    let mut player = Player::new(">..4R/...44", HOUND);
    assert_eq!(player.tap(FIRE).wait(600).status().health, 100);
    assert!(player.places("hound")[0][0] > 4.0);
}
