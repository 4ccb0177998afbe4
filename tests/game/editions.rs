//! What rules 3 do, beside what a recording of rules 2 still does.

use skycaster::game::{Key, Outcome, Recording, Session, Status};

use crate::player::{FIRE, Player, USE, files, game, level, trigger};

/// The end of a recording of some lines of input in a lone [`level`].
pub fn replayed(rules: u32, map: &str, input: &str) -> Status {
    let text = format!(
        "skycaster-recording = 2\nrules = {rules}\nmap = {}\n\
         start = {{ x = 1.5, y = 1.5, z = 0.5, heading = 90, pitch = 0, fov = 80 }}\ninput = '''\n{input}\n'''",
        toml::Value::from(map)
    );
    let recording = Recording::load(&files(&[("old.rec", &text)]), "old.rec").unwrap();
    let mut session = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    while session.step().unwrap() {}
    session.status()
}

fn under_both<T>(map: &str, input: &str, outcome: impl Fn(Status) -> T) -> [T; 2] {
    [2, 3].map(|rules| outcome(replayed(rules, map, input)))
}

#[test]
fn a_glow_is_only_a_look_and_lava_hurts() {
    let health = |floor: &str| {
        let map = level(">w", &format!("w = {{ floor = {floor} }}\n[player]\nitems = {{ health = 100 }}"));
        under_both(&map, "30 1 0 0\n114 0 0 0", |end| end.health)
    };
    assert_eq!(health("{ image = 'tiles', glow = true }"), [52, 100]);
    assert_eq!(health("{ image = 'lava', size = [2, 2] }"), [52, 52]);
}

#[test]
fn an_enemy_s_blast_hurts_other_creatures_but_not_itself() {
    let rest = "b = { thing = { kind = 'bomber', name = 'b' } }\nd = { thing = { kind = 'dummy', name = 'd' } }\n\
                [weapons.bomb]\ndamage = 50\ninterval = 99\nblast = 9\n\
                [kinds.bomber]\nsprite = 'imp'\nhealth = 1\nweapon = 'bomb'\n[kinds.dummy]\nsprite = 'imp'\nhealth = 1"
        .to_string()
        + &trigger("death", "d", "", "{ say = 'Dummy.' }")
        + &trigger("death", "b", "", "{ say = 'Bomber.' }");
    assert_eq!(
        under_both(&level(">..b/d...", &rest), "90 0 0 0", |end| end.messages.concat()),
        ["", "Dummy."]
    );
}

#[test]
fn removing_the_last_of_a_name_is_its_death() {
    let rest = "e = { thing = { kind = 'enemy', name = 'guard' } }".to_string()
        + &trigger("start", "", "", "{ remove = 'guard' }")
        + &trigger("death", "guard", "repeat = true", "{ say = 'Gone.' }");
    assert_eq!(under_both(&level(">.ee", &rest), "5 0 0 0", |end| end.messages.concat()), ["", "Gone."]);
}

#[test]
fn a_lift_that_a_trigger_opens_waits_for_it() {
    let height = |keys: &str, ticks: u32| {
        let rest = format!("l = {{ lift = 1, name = 'lift'{keys} }}")
            + &trigger("start", "", "", "{ wait = 5 }, { open = 'lift' }");
        under_both(&level(">l", &rest), &format!("30 1 0 0\n{ticks} 0 0 0"), |end| {
            (end.camera.z * 100.0).round() / 100.0
        })
    };
    assert_eq!((height("", 90), height("", 400)), ([1.5, 0.5], [1.5, 1.5]));
}

#[test]
fn a_table_that_says_nothing_changes_nothing() {
    let legend = "k = { thing = { kind = 'key', name = 'ammo' } }\nG = { door = 'gate', lock = 'staff' }";
    let end = |tables: &str| {
        let map = level(">kG..", &format!("{legend}\n{tables}"));
        under_both(&map, "60 1 0 0\n1 64 0 0\n120 1 0 0\n1 128 0 0", |end| {
            (end.camera.x as u32, end.items["ammo"])
        })
    };
    assert_eq!([end(""), end("[kinds]")], [[(3, 19), (5, 20)], [(5, 20), (5, 20)]]);
    let shots = |tables| Player::new(">.", tables).tap(FIRE).count("ammo");
    assert_eq!(
        [shots(""), shots("[kinds]"), shots("[player]\nitems = { staff = 1, ammo = 20 }")],
        [20, 20, 19]
    );
}

#[test]
fn a_set_that_only_play_shows_to_be_wrong_is_told_of() {
    let rest = "r = { ceiling = 'planks', ceiling_height = 3, name = 'room' }".to_string()
        + &trigger("start", "", "", "{ set = 'room', ceiling_height = 1.5 }")
        + &trigger("start", "", "", "{ set = 'room', floor_height = 2 }");
    let [old, new] = under_both(&level(">rr", &rest), "5 0 0 0", |end| end.messages);
    assert!(
        old.is_empty() && new.len() == 1 && new[0].contains("`room`") && new[0].contains("ceiling_height"),
        "{new:?}"
    );
}

#[test]
fn what_is_to_be_taken_is_taken_on_time_in_a_later_level() {
    let power = trigger(
        "start",
        "",
        "",
        "{ give = { quad = 1 } }, { wait = 4 }, { take = { quad = 1 } }, { wait = 60 }, { give = { medal = 1 } }",
    );
    let mut player = Player::of(&game("", &[level(">E", &power), level(">E", ""), level(">.E", "")]));
    assert_eq!((player.walk_to(2).walk_to(2).status().level, player.count("quad")), (2, 1));
    assert_eq!((player.wait(240).count("quad"), player.count("medal")), (0, 0));
    assert_eq!((player.walk_to(3).status().outcome, player.count("medal")), (Outcome::Won, 1));
}

#[test]
fn the_ending_tallies_the_whole_game() {
    let walled = level(">.E/###/e##", "e = { thing = 'enemy' }");
    let mut player = Player::of(&game("", &[walled.clone(), walled]));
    player.wait(300).walk_to(3).wait(300).hold(Key::Up, 60).pass_tally().sees("Time 0:11").sees("Kills 0/2");
}

#[test]
fn no_prompt_gives_a_secret_wall_away() {
    let prompts = |keys: &str, action: &str| {
        let mut player = Player::new(
            ">w.",
            &(format!("w = {{ {keys}, name = 'w' }}")
                + &trigger("use", "w", "", &format!("{action}, {{ say = 'Used.' }}"))),
        );
        let is_shown = player.wait(600).words().contains("use");
        assert_eq!(player.tap(USE).said(), "Used.");
        is_shown
    };
    assert!(
        prompts("wall = 'switch'", "{ set = 'w', wall = 'switch-on' }")
            && prompts("door = 'door'", "{ wait = 0 }")
    );
    assert!(
        !prompts("wall = 'stone'", "{ wait = 0 }") && !prompts("wall = 'moss'", "{ set = 'w', wall = 0 }")
    );
    assert!(!prompts("door = 'stone'", "{ wait = 0 }"));
}
