//! Things that walk between named places.

use crate::pages::{example, is_refused, problems};
use crate::player::{FIRE, Player, files, trigger};

/// The cells among `stops` that a kind's first thing comes to, in order.
fn visits(player: &mut Player, kind: &str, stops: &[[f64; 2]], ticks: u32) -> Vec<usize> {
    let stop = |_| {
        let [x, y] = player.wait(2).places(kind)[0];
        stops.iter().position(|stop| (stop[0] - x).hypot(stop[1] - y) < 0.5)
    };
    let mut visits: Vec<_> = (0..ticks / 2).filter_map(stop).collect();
    visits.dedup();
    visits
}

fn guarded(rows: &str, keys: &str) -> Player {
    let rest = format!(
        "g = {{ thing = {{ kind = 'guard', patrol = ['a', 'b', 'c'] }} }}\nv = {{ floor_height = -3 }}\n\
         a = {{ name = 'a' }}\nb = {{ name = 'b' }}\nc = {{ name = 'c' }}\n\
         [kinds.guard]\nsprite = 'imp'\nhealth = 999\nspeed = 3\n{keys}"
    );
    Player::new(rows, &rest)
}

#[test]
fn the_manual_s_guard_walks_its_round() {
    let map = example("enemies", "A patrol");
    assert_eq!(problems(&map), [""; 0]);
    let mut player = Player::of(&files(&[("game.toml", &map)]));
    assert_eq!(visits(&mut player, "enemy", &[[9.5, 1.5], [5.5, 3.5], [1.5, 1.5]], 1500), [0, 1, 2, 0, 1]);
}

#[test]
fn a_patrol_goes_through_doors_and_skips_what_it_cannot_reach() {
    let stops = [[1.5, 3.5], [5.5, 3.5], [8.5, 3.5]];
    for (keys, round) in [("", [0, 1, 0, 1]), ("flies = true", [0, 1, 2, 1])] {
        assert_eq!(
            visits(&mut guarded(">......./########/a.gDbvvc", keys), "guard", &stops, 900)[..4],
            round
        );
    }
}

#[test]
fn a_guard_leaves_its_round_for_the_player_and_a_villager_does_not() {
    let stops = [[6.5, 1.5], [8.5, 1.5], [10.5, 1.5]];
    for (keys, shoots, goes_on) in [
        ("weapon = 'fireball'", false, false),
        ("weapon = 'fireball'\nsight = 2", false, true),
        ("weapon = 'fireball'\nsight = 2", true, false),
        ("", true, true),
    ] {
        let mut player = guarded(">....agb.c", keys);
        player.wait(10).taps(&[FIRE][..shoots.into()]).wait(200);
        assert_eq!(visits(&mut player, "guard", &stops, 200).len() > 2, goes_on, "{keys} {shoots}");
    }
}

#[test]
fn a_patrol_takes_a_way_that_a_ceiling_opens() {
    let hatch = "[legend.h]\nname = 'hatch'\nceiling = 'stone'\nceiling_height = 0.2\ntop = 9".to_owned()
        + &trigger("start", "", "", "{ wait = 5 }, { move = 'hatch', ceiling_height = 1 }");
    let mut player = guarded(">..../#####/agb.h/####./c....", &hatch);
    assert_eq!([300, 600].map(|ticks| visits(&mut player, "guard", &[[1.5, 5.5]], ticks).len()), [0, 1]);
}

#[test]
fn two_guards_pass_each_other() {
    let mut player = guarded(">......./########/a.g..g.b/c.......", "");
    assert!(visits(&mut player, "guard", &[[1.5, 3.5], [8.5, 3.5]], 1200).len() >= 6);
}

#[test]
fn a_bad_patrol_is_an_error_at_its_line() {
    is_refused(
        ">ag",
        "a = { name = 'post' }\ng = { thing = { kind = 'enemy', patrol = ['post', 'pots'] } }",
        "pots",
    );
    is_refused(
        ">ag",
        "a = { name = 'post' }\ng = {}\n[[things]]\nx = 2\ny = 1\npatrol = 'post'\nkind = 'ammo'",
        "speed",
    );
}
