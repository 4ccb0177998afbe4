//! Explosions, several weapons, summoning and infighting.

use crate::pages::{example, is_refused, playing, problems, survives_saving};
use crate::player::{FIRE, Player, level, trigger};

const STURDY: &str =
    "[player]\nitems = { health = 100000, staff = 1, ammo = 99 }\nmost = { health = 100000 }\n";

/// The harm of each tick that has any.
fn harms(player: &mut Player, ticks: u32) -> Vec<u32> {
    let mut harm = || player.count("health") - player.wait(1).count("health");
    (0..ticks).map(|_| harm()).filter(|&harm| harm > 0).collect()
}

#[test]
fn the_manual_s_barrels_set_each_other_off_and_hurt_all_in_sight() {
    let legend = "k = { thing = 'keg' }\ne = { thing = 'enemy' }";
    let mut player = playing("enemies", "A barrel", ">...k.k.ke....k", legend);
    assert_eq!(player.tap(FIRE).wait(5).places("keg"), [[15.5, 1.5]]);
    assert_eq!((player.status().kills, player.status().health), (1, 100));

    let mut player = playing("enemies", "A barrel", ">.k./###./..k.", "k = { thing = 'keg' }");
    assert_eq!(player.tap(FIRE).wait(5).places("keg"), [[3.5, 3.5]]);
    assert_eq!(player.status().health, 78);
}

#[test]
fn a_fuse_delays_an_explosion_and_a_long_row_all_goes_off() {
    let rest = |fuse: f64| {
        let keg =
            example("enemies", "A barrel").replace("health = 10", &format!("health = 10\nfuse = {fuse}"));
        format!("k = {{ thing = 'keg' }}\n{keg}")
    };
    let mut player = Player::new(">...kk", &rest(1.0));
    assert_eq!([player.tap(FIRE).wait(55).places("keg").len(), player.wait(10).places("keg").len()], [1, 0]);
    let mut player = Player::new(&format!(">...{}", "k".repeat(300)), &rest(0.0));
    assert_eq!(player.tap(FIRE).wait(300).places("keg").len(), 0);
}

#[test]
fn the_manual_s_boss_clubs_close_by_and_alternates_from_afar() {
    let legend = format!("o = {{ thing = 'ogre' }}\n{STURDY}");
    let near = harms(&mut playing("enemies", "A boss", ">o", &legend), 600);
    assert!(near.len() >= 7 && near.iter().all(|&harm| harm == 25), "{near:?}");
    let far = harms(&mut playing("enemies", "A boss", ">...o", &legend), 3000);
    assert!(far.contains(&5) && far.contains(&12) && !far.contains(&25), "{far:?}");
}

#[test]
fn a_weapon_is_chosen_as_often_as_its_chance() {
    let counts = |list: &str, chance: f64| {
        let rest = format!(
            "g = {{ thing = 'gun' }}\n{STURDY}[kinds.gun]\nsprite = 'imp'\nweapon = {list}\n\
             [weapons.a]\ndamage = 1\ninterval = 0.1\nchance = {chance}\n[weapons.b]\ndamage = 2\ninterval = 0.1"
        );
        let harms = harms(&mut Player::new(">.g", &rest), 2400);
        [1, 2].map(|harm| (harms.iter().filter(|&&it| it == harm).count() + 20) / 40)
    };
    assert_eq!([counts("['a', 'b']", 1.0), counts("['a', 'b']", 0.0)], [[10, 0], [0, 10]]);
    assert_eq!(
        [counts("['a', 'b']", 0.3), counts("'a'", 0.3), counts("false", 1.0)],
        [[3, 7], [3, 0], [0, 0]]
    );
}

#[test]
fn an_enemy_comes_near_enough_for_its_shortest_weapon_unless_it_has_a_distance() {
    let last_harm = |keys: &str| {
        let rest = format!(
            "g = {{ thing = 'gun' }}\n{STURDY}[kinds.gun]\nsprite = 'imp'\nspeed = 2\nweapon = ['a', 'b']\n{keys}\n\
             [weapons.a]\ndamage = 1\ninterval = 1\nrange = 0.8\n[weapons.b]\ndamage = 2\ninterval = 1"
        );
        harms(&mut Player::new(">.....g", &rest), 900).pop()
    };
    assert_eq!([last_harm(""), last_harm("distance = 3")], [Some(1), Some(2)]);
}

#[test]
fn one_that_is_hard_to_make_flinch_keeps_coming() {
    let place = |chance: f64| {
        let rest = format!(
            "r = {{ thing = 'ram' }}\n[kinds.ram]\nsprite = 'imp'\nhealth = 999\nspeed = 1\nflinch = 0.6\nflinch_chance = {chance}"
        );
        let mut player = Player::new(">...............r", &rest);
        (0..12).for_each(|_| _ = player.tap(FIRE).wait(39));
        player.places("ram")[0][0]
    };
    let [never, seldom, always] = [0.0, 0.3, 1.0].map(place);
    assert!(never < 9.6 && never < seldom && seldom < always && always > 15.0, "{never} {seldom} {always}");
}

#[test]
fn the_manual_s_nest_keeps_its_brood_up() {
    let legend = format!("n = {{ thing = 'nest' }}\n{STURDY}");
    let mut player = playing("enemies", "Summoning", ">.......n/........./.........", &legend);
    assert_eq!(player.wait(60).places("enemy").len(), 1);
    assert_eq!(player.wait(900).places("enemy").len(), 2);
    assert!(player.count("health") < 100_000);
    assert!(player.hold(FIRE, 900).status().enemies > 3);
}

#[test]
fn a_kind_can_burst_into_others_and_check_knows_what_they_leave() {
    let rest = "p = { thing = 'pod' }\nG = { door = 'gate', lock = 'seed' }\n\
        [kinds.pod]\nsprite = 'barrel'\nhealth = 1\nexplodes = 'burst'\n\
        [weapons.burst]\ndamage = 0\npellets = 3\nspawns = 'mite'\n\
        [kinds.mite]\nsprite = 'crawler'\nhealth = 1\nspeed = 1\ndrops = 'seed'\n\
        [kinds.seed]\nsprite = 'gem'\ngives = { seed = 1 }";
    assert_eq!(problems(&level(">..p.GE", rest)), [""; 0]);
    assert_eq!(Player::new(">..p.GE", rest).tap(FIRE).places("mite").len(), 3);
}

#[test]
fn what_summons_its_own_kind_comes_to_an_end() {
    let rest = "m = { thing = 'mite' }\n[weapons.split]\ndamage = 0\ninterval = 0\npellets = 32\nspawns = 'mite'\nbrood = 512\n\
                [kinds.mite]\nsprite = 'crawler'\nradius = 0.05\nspeed = 1\nweapon = 'split'";
    let count = Player::new(">.....m/......./.......", rest).wait(30).places("mite").len();
    assert!((33..=513).contains(&count), "{count}");
}

/// A bomber's one blast reaches a guard, which cannot see the player.
fn feud(bomber: &str, guard: &str) -> String {
    format!(
        "b = {{ thing = {{ kind = 'bomber', name = 'b' }} }}\ng = {{ thing = 'guard' }}\n{STURDY}\
         [weapons.bomb]\ndamage = 10\ninterval = 99\nblast = 9\n[weapons.claw]\ndamage = 5\ninterval = 0.5\nrange = 1\n\
         [kinds.bomber]\nsprite = 'imp'\nhealth = 20\nweapon = 'bomb'\n{bomber}\n\
         [kinds.guard]\nsprite = 'imp'\nhealth = 99\nspeed = 2\nsight = 0\nweapon = 'claw'\n{guard}{}",
        trigger("death", "b", "", "{ say = 'Avenged.' }")
    )
}

#[test]
fn an_enemy_turns_on_one_of_another_team_that_hurts_it_and_then_on_the_player() {
    for (bomber, guard, said) in [
        ("", "", "Avenged."),
        ("speed = 0.1", "flies = true", "Avenged."),
        ("team = 'x'", "team = 'x'", ""),
        ("", "infights = false", ""),
    ] {
        let mut player = Player::new(">....b/..####/.g####", &feud(bomber, guard));
        assert_eq!(player.wait(700).said(), said, "{bomber} {guard}");
        assert!(harms(&mut player, 60).contains(&5), "{bomber} {guard}");
    }
}

#[test]
fn a_stray_shot_hurts_another_team_and_spares_its_own() {
    let is_hurt = |kind: &str| {
        let rest = format!(
            "m = {{ thing = 'master' }}\nx = {{ name = 'spot' }}\n{}\n[kinds.stray]\nlike = 'hound'\nteam = false\n{}",
            example("enemies", "Infighting")
                .replace("infights", "health = 1\nspeed = 0\nweapon = false\ninfights"),
            trigger("start", "", "", &format!("{{ wait = 2.2 }}, {{ spawn = '{kind}', at = 'spot' }}"))
        );
        let mut player = Player::new(">x.......m", &rest.replacen("team", "speed = 0\nteam", 1));
        player.wait(400).places(kind).is_empty()
    };
    assert_eq!([is_hurt("hound"), is_hurt("stray")], [false, true]);
}

#[test]
fn a_save_in_the_middle_of_it_all_changes_nothing() {
    let rest = format!(
        "n = {{ thing = 'nest' }}\ns = {{ thing = 'shrike' }}\nk = {{ thing = 'keg' }}\no = {{ thing = 'ogre' }}\n\
         p = {{ thing = {{ kind = 'guard', patrol = ['a', 'z'] }} }}\na = {{ name = 'a' }}\nz = {{ name = 'z' }}\n{}{}",
        feud("", ""),
        ["Summoning", "A flyer", "A barrel", "A boss"].map(|heading| example("enemies", heading)).concat()
    );
    let rows = "...k....n/>.....b../..#..g..s/.s#....o./######.##/a...p...z";
    survives_saving(rows, &rest, &["enemy", "shrike", "keg", "ogre", "guard"]);
}

#[test]
fn a_bad_key_is_an_error_at_its_line() {
    let many = format!("weapon = {:?}", ["staff"; 17]);
    for (keys, words) in [
        ("weapon = ['staff', 'firebal']", "fireball"),
        ("weapon = 3", "text"),
        (&many, "16"),
        ("explodes = 'nothing'", "no weapon"),
        ("flies = 1", "true"),
        ("flinch_chance = 2", "flinch_chance"),
        ("[weapons.w]\ndamage = 1\ninterval = 1\nchance = -1", "chance"),
        ("[weapons.w]\ndamage = 1\ninterval = 1\nspawns = 'nobody'", "no kind"),
    ] {
        is_refused(">", &format!("[kinds.k]\n{keys}"), words);
    }
}

#[test]
fn a_barrel_that_is_crushed_flat_still_does_harm() {
    let rest = "k = { thing = 'keg', ceiling = 'planks', name = 'press' }\n\
        [kinds.keg]\nsprite = 'keg'\nheight = 0.6\nhealth = 10\nfuse = 0.4\nexplodes = 'powder'\n\
        [weapons.powder]\ndamage = 50\nblast = 6\n";
    let press = trigger("start", "", "", "{ move = 'press', ceiling_height = 0.1, crush = 40, speed = 2 }");
    assert!(Player::new(">..k", &(rest.to_owned() + &press)).wait(180).count("health") < 90);
}

#[test]
fn airborne_noise_goes_over_a_wall_but_not_through_a_shut_door() {
    for (barrier, is_airborne, wakes) in [('#', false, false), ('#', true, true), ('d', true, false)] {
        let roof = if barrier == 'd' { "ceiling = 'planks'" } else { "light = 1" };
        let rest = format!(
            "d = {{ door = 'door', {roof} }}\nr = {{ {roof}, thing = 'rat' }}\ns = {{ {roof} }}\n\
             [kinds.rat]\nsprite = 'crawler'\nhealth = 9\nsight = 0\nspeed = 2\nweapon = 'bite'\n\
             [weapons.bite]\ndamage = 1\ninterval = 1\n[player]\nairborne_noise = {is_airborne}"
        );
        // With a line for enemies in the level, one that is awake walks even where it has no way.
        let line = "\n[[shapes]]\npoints = [[2, 1], [2, 2]]\nname = 'wire'\n";
        let rest = rest + line + &trigger("cross", "wire", "by = 'enemies'", "");
        let mut player = Player::new(&format!(">.{barrier}sssr"), &rest);
        assert_eq!(player.tap(FIRE).wait(90).places("rat")[0][0] != 7.5, wakes, "{barrier} {is_airborne}");
    }
}
