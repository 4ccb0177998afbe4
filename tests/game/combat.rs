//! Weapons, targets and enemies.

use skycaster::game::{Key, Outcome};

use crate::player::{FIRE, Player, trigger};

/// A player with a sling, among crates and rats. Each text adds keys to that table.
fn armed(rows: &str, sling: &str, rat: &str) -> Player {
    let rest = format!(
        "c = {{ thing = 'crate' }}\nr = {{ thing = 'rat' }}\n\
         [player]\nitems = {{ health = 100, sling = 1, stones = 5 }}\n\
         [weapons.sling]\ndamage = 10\ninterval = 0.5\n{sling}\n\
         [weapons.bite]\ndamage = 5\ninterval = 1\nrange = 1\n[weapons.spit]\ndamage = 7\ninterval = 1\n\
         [kinds.stone]\nsprite = 'orb'\nheight = 0.1\nspeed = 4\n\
         [kinds.crate]\nsprite = 'barrel'\nhealth = 10\n\
         [kinds.rat]\nsprite = 'crawler'\nheight = 0.4\nhealth = 20\n{rat}"
    );
    Player::new(rows, &rest)
}

#[test]
fn a_weapon_is_ready_at_once_and_uses_one_of_its_ammo_each_interval() {
    for (ticks, left) in [(1, 4), (30, 4), (31, 3), (61, 2), (400, 0)] {
        assert_eq!(armed(">..", "ammo = 'stones'", "").hold(FIRE, ticks).count("stones"), left, "{ticks}");
    }
    assert_eq!(armed(">..", "", "").hold(FIRE, 100).count("stones"), 5);
    assert_eq!(armed(">.c", "ammo = 'bolts'", "").hold(FIRE, 300).places("crate").len(), 1);
}

#[test]
fn a_shot_reaches_as_far_as_its_range() {
    let far = format!(">{}c", ".".repeat(70));
    for (rows, sling, left) in [(">..c", "range = 3", 0), (">...c", "range = 3", 1), (&far, "", 0)] {
        for flight in ["", "projectile = 'stone'"] {
            let mut player = armed(rows, &format!("{sling}\n{flight}"), "");
            assert_eq!(player.tap(FIRE).wait(1100).places("crate").len(), left, "{rows} {sling} {flight}");
        }
    }
}

#[test]
fn a_projectile_flies_at_its_kind_s_speed() {
    let mut player = armed(">.......c", "projectile = 'stone'", "");
    assert_eq!(player.tap(FIRE).wait(110).places("crate").len(), 1);
    assert_eq!(player.wait(10).places("crate").len(), 0);
}

#[test]
fn a_target_stops_shots_is_aimed_at_and_leaves_its_drop() {
    let mut player = armed(">.c.r", "", "weapon = 'bite'\ndrops = 'ammo'");
    let tally = |player: &mut Player| (player.status().kills, player.status().enemies);
    assert_eq!(tally(player.hold(FIRE, 60)), (0, 1));
    assert_eq!(tally(player.tap(FIRE)), (1, 1));
    assert_eq!(player.places("ammo"), [[5.5, 1.5]]);
    assert_eq!(player.walk_to(5).count("ammo"), 10);
}

#[test]
fn an_enemy_attacks_once_each_interval_within_its_range() {
    for (rat, loss) in [("weapon = 'spit'", 28), ("weapon = 'bite'", 0), ("weapon = 'bite'\nspeed = 2", 20)] {
        let mut player = armed(">...r", "", rat);
        let before = player.wait(180).status().health;
        assert_eq!(before - player.wait(240).status().health, loss, "{rat}");
    }
    assert_eq!(armed(">.r", "", "weapon = 'spit'").wait(1000).status().outcome, Outcome::Dead);
    assert_eq!(armed(">.c.r", "", "weapon = 'spit'").wait(300).status().health, 100);
}

#[test]
fn an_enemy_sees_as_far_as_its_sight_in_any_direction_and_walks_at_its_speed() {
    for (keys, walked) in [("sight = 7", 0.0), ("sight = 9\nheading = 90", 2.0), ("heading = 270", 2.0)] {
        let mut player = armed(">.......r", "", &format!("speed = 2\n{keys}"));
        let before = player.wait(30).places("rat")[0][0];
        let after = player.wait(60).places("rat")[0][0];
        assert!((before - after - walked).abs() < 0.1, "{keys}: from {before} to {after}");
    }
}

#[test]
fn noise_wakes_round_corners_but_not_through_shut_doors() {
    for (rows, sling, rat, wakes) in [
        (">../##./r..", "", "", true),
        (">../##D/r..", "", "", false),
        (">../##./r..", "noise = 3", "", false),
        (">../##./r..", "", "deaf = true", false),
    ] {
        let mut player = armed(rows, sling, &format!("speed = 2\n{rat}"));
        assert_eq!(player.wait(60).places("rat"), [[1.5, 3.5]]);
        assert_eq!(player.tap(FIRE).wait(60).places("rat") != [[1.5, 3.5]], wakes, "{rows} {sling} {rat}");
    }
}

#[test]
fn the_weapon_in_hand_is_the_chosen_one_of_those_held() {
    let weapon = |name| format!("[weapons.{name}]\ndamage = 1\ninterval = 0.1\nammo = '{name}s'\n");
    let rest = ["bow", "gun", "axe"].map(weapon).concat()
        + "[player]\nitems = { bow = 1, gun = 1, bows = 9, guns = 9, axes = 9 }\nweapon = 'gun'"
        + &trigger("enter", "toll", "", "{ take = { bow = 1, gun = 1 } }");
    let mut player = Player::new(">x", &format!("x = {{ name = 'toll' }}\n{rest}"));
    for (key, left) in [('x', [9, 8]), ('1', [8, 8]), ('3', [7, 8]), ('r', [7, 7])] {
        player.tap(Key::Character(key)).tap(FIRE).wait(10);
        assert_eq!([player.count("bows"), player.count("guns")], left, "{key}");
    }
    assert_eq!(player.walk_to(2).hold(FIRE, 30).items(), "axes 9, bows 7, guns 7");
}
