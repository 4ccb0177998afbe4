//! Enemies among each other.

use crate::player::{FIRE, Player};

/// Rats that do no harm, with some more keys.
fn pack(rows: &str, keys: &str) -> Player {
    let rest = format!(
        "r = {{ thing = 'rat' }}\ns = {{ thing = 'sleeper' }}\n[weapons.staff]\ndamage = 0\ninterval = 1\nnoise = 64\n\
         [weapons.bite]\ndamage = 0\ninterval = 1\nrange = 1\n[weapons.spit]\ndamage = 0\ninterval = 1\n\
         [kinds.sleeper]\nsprite = 'imp'\nhealth = 9\nspeed = 2\nsight = 0\ndeaf = true\nradius = 0.4\n\
         [kinds.rat]\nsprite = 'imp'\nhealth = 9\nspeed = 2\n{keys}"
    );
    let mut player = Player::new(rows, &rest);
    player.tap(FIRE);
    player
}

fn least_gap(places: &[[f64; 2]], radius: f64) -> f64 {
    let pairs =
        places.iter().enumerate().flat_map(|(at, one)| places[..at].iter().map(move |other| (one, other)));
    pairs
        .map(|(one, other)| (one[0] - other[0]).abs().max((one[1] - other[1]).abs()) - 2.0 * radius)
        .fold(9.0, f64::min)
}

#[test]
fn a_pack_of_any_width_gets_through_a_doorway_without_overlapping() {
    for rows in [
        ".........#.rrr/.........#.rrr/>............./.........#.rrr/.........#.rrr",
        ".........###rrr/.........###rrr/>........###rrr/.........###rrr/...............",
    ] {
        for radius in [0.15, 0.25, 0.3, 0.4, 0.45] {
            for keys in ["weapon = 'bite'", "weapon = 'bite'\nflies = true"] {
                let mut player = pack(rows, &format!("radius = {radius}\n{keys}\nsight = 99"));
                let is_through = (0..50).any(|_| {
                    let places = player.wait(30).places("rat");
                    assert!(least_gap(&places, radius) > -1e-3);
                    places.iter().all(|[x, _]| *x < 10.0)
                });
                assert!(is_through, "{rows} {radius} {keys}: {:.1?}", player.places("rat"));
            }
        }
    }
}

#[test]
fn a_file_of_them_spreads_round_the_player() {
    let rows = "............/............/..>...rrrrrr/............/............";
    let places = pack(rows, "weapon = 'bite'").wait(600).places("rat");
    assert!(places.iter().all(|[x, y]| (x - 3.5).hypot(y - 3.5) < 1.6), "{places:.1?}");
    assert!(places.iter().any(|[x, _]| *x < 3.3), "{places:.1?}");
    let places = pack(rows, "weapon = 'spit'\ndistance = 3\nsidestep = 0").wait(600).places("rat");
    assert!(least_gap(&places, 0.25) > 0.1, "{places:.1?}");
}

#[test]
fn one_that_shoots_from_a_doorway_makes_way_for_those_behind() {
    let rows = "....####/....####/>.....rr/....####/....####";
    let places = pack(rows, "weapon = 'spit'\ndistance = 4\nradius = 0.4").wait(600).places("rat");
    assert!(places.iter().any(|[x, _]| *x < 4.7), "{places:.1?}");
}

#[test]
fn a_sleeper_in_the_way_is_woken() {
    assert!(pack("....../.>..##/....s./####.r", "weapon = 'bite'").wait(600).places("rat")[0][0] < 4.0);
}

#[test]
fn an_enemy_sidesteps_between_shots_but_not_off_a_cliff() {
    let sway = |rows: &str, keys: &str| {
        let keys = format!("weapon = 'spit'\ndistance = 9\n{keys}\n[legend.v]\nfloor_height = -2");
        let mut player = pack(rows, &keys);
        (0..60).map(|_| (player.wait(10).places("rat")[0][1] - 2.5).abs()).fold(0.0, f64::max)
    };
    let (open, bridge) = ("....../>....r/......", "vvvvvv/>....r/vvvvvv");
    assert!(sway(open, "") > 0.5);
    assert_eq!([sway(open, "sidestep = 0"), sway(bridge, "")], [0.0; 2]);
}
