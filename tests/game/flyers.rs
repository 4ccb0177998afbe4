//! Enemies that fly.

use crate::pages::playing;
use crate::player::{FIRE, Player, trigger};

const BAT: &str = "f = { thing = 'bat' }\nG = { door = 'gate', lock = 'never' }\nv = { floor_height = -5 }\n\
    T = { start = 90, name = 'home', floor_height = 3 }\nF = { thing = 'bat', floor_height = 3 }\nh = { floor_height = 2 }\n\
    l = { ceiling = 'stone', ceiling_height = 0.6, top = 9 }\nx = { ceiling = 'stone', ceiling_height = 0.4, top = 9 }\n\
    o = { floor_height = 1.5, ceiling = 'stone', ceiling_height = 2.2, top = 9 }\n'~' = { floor = 'lava' }\n\
    w = { pane = 'glass', along = 'y' }\n[weapons.bite]\ndamage = 1\ninterval = 1\nrange = 0.8\n\
    [kinds.bat]\nsprite = 'imp'\nheight = 0.6\nhealth = 9999\nspeed = 2\nflies = true\nweapon = 'bite'\n";

/// Whether a bat gets to bite. It is woken by a short visit, since most start out of sight and hearing.
fn is_bitten(rows: &str, rest: &str) -> bool {
    let visit = trigger("start", "", "", "{ teleport = 'bat' }, { teleport = 'home' }");
    let homes = format!("H = {{ start = 90, name = 'home' }}\n{BAT}name = 'bat'\n{visit}{rest}");
    let mut player = Player::new(rows, &homes);
    (0..20).any(|_| player.wait(60).status().health < 100)
}

fn feet(player: &mut Player, kind: &str) -> [f64; 3] {
    let (_, thing) = player.session.view().0.things().find(|(_, thing)| thing.kind == kind).unwrap();
    [thing.x, thing.y, thing.z.unwrap()]
}

#[test]
fn the_manual_s_flyer_hovers_crosses_a_pit_and_falls_when_it_dies() {
    let legend = "f = { thing = 'shrike' }\nv = { floor_height = -0.8 }";
    let mut player = playing("enemies", "A flyer", ">vvvvvvvvvv.f", legend);
    assert_eq!(feet(player.wait(30), "shrike"), [13.5, 1.5, 0.35]);
    player.tap(FIRE);
    for _ in 0..600 {
        assert!((feet(player.wait(1), "shrike")[2] - 0.35).abs() < 0.01);
    }
    let x = feet(&mut player, "shrike")[0];
    assert!(x < 4.0 && player.status().health < 100, "{x} {}", player.status());
    assert!((feet(player.hold(FIRE, 25).wait(25), "")[2] + 0.8).abs() < 1e-6);
}

#[test]
fn a_flyer_comes_by_any_way_through_the_air() {
    for (way, rows, arrives) in [
        ("round corners", "H..../####./...../.####/....f", true),
        ("over lava and a pit", "H.~~vvv.f", true),
        ("up a cliff", "T.....f", true),
        ("down a cliff", "H.....F", true),
        ("over a ridge", "H..hh..f", true),
        ("through a low tunnel", "H..lll..f", true),
        ("through a high window", "H..o..f", true),
        ("down and up and down", "H.l.o.l.f", true),
        ("through a door", "H.w.f/..#../..D..", true),
        ("over a wall to a tower", "T.#..f", true),
        ("through a slit", "H..x..f", false),
        ("through a locked door", "H.w.f/..#../..G..", false),
        ("over a wall", "H.w.f/..#..", false),
    ] {
        assert_eq!(is_bitten(rows, ""), arrives, "{way}");
    }
}

#[test]
fn a_flyer_takes_a_way_that_a_ceiling_opens_and_crosses_slopes() {
    let hatch = "[legend.c]\nname = 'hatch'\nceiling = 'stone'\nceiling_height = 0.2\ntop = 9";
    let opening = trigger("start", "", "", "{ wait = 3 }, { move = 'hatch', ceiling_height = 1 }");
    assert!(is_bitten("H.../###./f.c.", &format!("{hatch}{opening}")));
    assert!(is_bitten("Hs.s.f", "[legend.s]\nfloor_height = { west = 0, east = 1.5 }"));
}

#[test]
fn a_flyer_goes_between_storeys_by_a_hole() {
    for (ground, upper) in [("f.....", "H..."), ("H.....", "f...")] {
        let storey = format!("[[storeys]]\nbase = 1.5\nat = [1, 1]\ngrid = '''\n{upper}\n'''");
        assert!(is_bitten(ground, &storey), "{upper}");
    }
}
