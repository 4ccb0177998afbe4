//! Doom's player, monsters, weapons and pickups at play.

use skycaster::game::{Key, Outcome, Recording};

use super::*;
use crate::player::FIRE;
use crate::shelf::Shelf;

const AMBUSH: i16 = 8;
/// Numbers for things to stand on the start, and so be picked up at once.
const SHOTGUN: i16 = 2001;
const INVULNERABILITY: i16 = 2022;

/// A hall with things along its middle, each at a distance east of the start, and facing it.
fn hall(rooms: usize, things: &[(i16, i16)]) -> Level {
    let mut level = Level::hall(rooms);
    things.iter().for_each(|&(number, away)| level.thing(number, [64 + away, 64]).angle = 180);
    level
}

fn enter(level: &Level) -> Player {
    let mut player = play(&load(&pwad(level, Format::Doom)), 0);
    player.wait(2);
    player
}

fn draw_weapon(player: &mut Player, key: char) -> String {
    player.tap(Key::Character(key)).wait(1).status().weapon.unwrap()
}

#[test]
fn the_player_gathers_speed_and_slides_to_a_stop() {
    let mut player = enter(&hall(12, &[]));
    assert_eq!(player.items(), "bullets 50, fist 1, health 100, pistol 1");
    let places = [
        player.x(),
        player.hold(Key::Up, 6).x(),
        player.hold(Key::Up, 114).x(),
        player.hold(Key::Up, 60).x(),
    ];
    assert!(places[1] - places[0] < 0.12, "{places:?}");
    assert!((64.0 * (places[3] - places[2]) - 291.0).abs() < 2.0, "{places:?}");
    let slide = 64.0 * (player.wait(120).x() - places[3]);
    assert!((75.0..90.0).contains(&slide), "{slide}");
}

#[test]
fn pickups_have_their_limits() {
    let count = |numbers: &[i16], item| {
        enter(&hall(1, &numbers.iter().map(|&number| (number, 0)).collect::<Vec<_>>())).count(item)
    };
    assert_eq!([&[2012][..], &[2014, 2012], &[2013, 2013]].map(|it| count(it, "health")), [100, 101, 200]);
    assert_eq!(
        [&[2018, 2018][..], &[2018, 2015], &[2019, 2018]].map(|it| count(it, "armor")),
        [100, 101, 200]
    );
    assert_eq!([&[2049; 4][..], &[8, 2049, 2049, 2049, 2049]].map(|it| count(it, "shells")), [50, 84]);
    assert_eq!(enter(&hall(1, &[(2012, 0), (2013, 0), (2014, 0)])).status().pickups_taken, 2);
}

#[test]
fn each_armour_takes_its_own_share() {
    for (number, full, share) in [(2018, 100, 1.0 / 3.0), (2019, 200, 0.5)] {
        let mut player = enter(&hall(2, &[(number, 0), (3001, 100)]));
        let lost = [100 - player.wait(300).count("health"), full - player.count("armor")].map(f64::from);
        assert!(lost[0] > 10.0 && (lost[1] - share * (lost[0] + lost[1])).abs() <= 1.0, "{lost:?}");
    }
}

#[test]
fn keys_and_powers_stay_behind_at_the_exit() {
    let mut level = hall(2, &[(5, 0), (38, 0), (2023, 0), (INVULNERABILITY, 0), (SHOTGUN, 0)]);
    level.east_of(0).special = 52;
    let mut player = play(&load(&pwad(&level, Format::Doom).level("MAP02", &level, Format::Doom)), 0);
    let items = ["blue-card", "blue-key", "red-skull", "red-key", "berserk", "invulnerability", "shotgun"];
    assert_eq!(items.map(|item| player.wait(1).count(item)), [1; 7]);
    while player.status().level == 0 {
        player.tap(Key::Up);
    }
    assert_eq!(items.map(|item| player.count(item)), [0, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn weapons_have_their_keys_and_their_appetites() {
    let mut player = enter(&hall(4, &[(SHOTGUN, 0), (82, 0), (2006, 0)]));
    let drawn = ['3', '3', '3', '4', '1', '7'].map(|key| draw_weapon(&mut player, key));
    assert_eq!(drawn, ["super-shotgun", "shotgun", "super-shotgun", "super-shotgun", "fist", "bfg"]);
    assert_eq!(player.tap(FIRE).count("cells"), 0);
    // The empty one gives way, and the next uses two shells.
    assert_eq!(
        (player.hold(FIRE, 120).count("shells"), player.status().weapon.unwrap()),
        (14, "super-shotgun".into())
    );
}

#[test]
fn a_shot_rises_to_a_zombie_on_a_ledge_which_drops_its_clip() {
    let mut level = Level::row(&[Sector::new(0, 256), Sector::new(0, 256), Sector::new(96, 256)]);
    level.thing(3004, [280, 64]);
    let mut player = enter(&level);
    assert_eq!((player.hold(FIRE, 130).status().kills, player.places("dropped-clip").len()), (1, 1));
}

#[test]
fn a_sleeper_sees_only_ahead_and_one_in_ambush_waits_to_see() {
    // The imp has its back to the player, in the open or round a corner.
    let moves = |is_hidden: bool, flags, shoots: bool| {
        let mut level = Level::hall(3);
        level.room(&[[256, 128], [256, 384], [384, 384], [384, 128]], Sector::new(0, 128));
        level.thing(3001, if is_hidden { [320, 340] } else { [320, 100] }).skills |= flags;
        let mut player = enter(&level);
        let first = player.places("imp");
        player.taps(&[FIRE][..shoots.into()]).wait(90).places("imp") != first
    };
    assert!(!moves(false, 0, false) && moves(true, 0, true));
    assert!(!moves(true, AMBUSH, true) && moves(false, AMBUSH, true));
}

#[test]
fn every_monster_hurts_and_can_be_killed() {
    for number in [3004, 9, 65, 84, 3001, 3002, 58, 3006, 3005, 71, 69, 3003, 68, 66, 67, 64, 7, 16] {
        let mut level = Level::default();
        level.room(&[[0, -200], [0, 328], [640, 328], [640, -200]], Sector::new(0, 200));
        level.thing(1, [64, 64]);
        level.thing(number, [400, 64]).angle = 180;
        let mut player = enter(&level);
        assert!((0..90).any(|_| player.wait(10).count("health") < 100), "{number} does no harm");
        let text = "[game]\nlevels = ['a.wad']\n[weapons.pistol]\ndamage = 4000\ninterval = 1";
        let mut player =
            play(&load_from(&beside_iwad(&pwad(&level, Format::Doom), text), "game.toml", |_| {}), 0);
        let kind = player.session.view().0.things().next().unwrap().1.kind.clone();
        assert!(player.wait(2).tap(FIRE).wait(2).places(&kind).is_empty(), "{kind} lives");
    }
}

#[test]
fn a_monster_climbs_what_the_player_does() {
    let mut level = Level::row(&[48, 24, 0].map(|floor| Sector::new(floor, 200)));
    level.thing(3002, [340, 64]).angle = 180;
    assert!(enter(&level).wait(240).count("health") < 100);
}

#[test]
fn barrels_set_each_other_off_and_kill() {
    let mut level = hall(5, &[(2035, 300), (2035, 350)]);
    level.thing(3001, [450, 100]).skills |= AMBUSH;
    let mut player = enter(&level);
    assert_eq!(player.hold(FIRE, 100).wait(60).places("barrel").len(), 0);
    assert_eq!(player.status().kills, 1);
}

#[test]
fn monsters_of_two_kinds_fight() {
    // The zombies are in the way of the mancubus's wide volleys.
    let mut level = hall(5, &[(INVULNERABILITY, 0), (67, 500)]);
    [20, 108].into_iter().for_each(|y| level.thing(3004, [200, y]).angle = 180);
    assert!(enter(&level).wait(1500).status().kills > 0);
}

#[test]
fn an_arch_vile_brings_back_the_dead() {
    let mut level = hall(8, &[(INVULNERABILITY, 0), (SHOTGUN, 0), (3004, 150)]);
    level.thing(64, [900, 64]);
    let mut player = enter(&level);
    assert_eq!(player.tap(FIRE).wait(2).status().kills, 1);
    assert!((0..150).any(|_| player.wait(10).status().kills == 0) && player.places("zombie").len() == 1);
}

#[test]
fn a_spawn_spot_brings_on_monsters_unless_there_are_to_be_none() {
    let assets = beside_iwad(&pwad(&hall(4, &[(INVULNERABILITY, 0), (87, 300)]), Format::Doom), "");
    let enemies = |none| {
        play(&load_from(&assets, "a.wad", |it| it.no_monsters = none), 0)
            .wait(1900)
            .session
            .view()
            .0
            .bodies()
            .count()
            - 1
    };
    assert!(enemies(false) > 0 && enemies(true) == 0);
}

#[test]
fn the_easiest_and_the_hardest_skills_give_more_ammunition() {
    let game = load(&pwad(&hall(1, &[(2007, 0)]), Format::Doom));
    let bullets = |skill| play(&game.at_skill(skill).unwrap(), 0).wait(2).count("bullets");
    assert_eq!(["1", "2", "3", "4", "5"].map(bullets), [70, 60, 60, 60, 70]);
}

/// One with a lunge, a burst, homing missiles and a summoner in it.
fn brawl() -> Wad {
    let things =
        [(INVULNERABILITY, 0), (2006, 0), (17, 0), (3006, 300), (65, 400), (66, 500), (71, 600), (3003, 700)];
    let mut level = hall(7, &things);
    [24, 104].into_iter().for_each(|y| _ = level.thing(3004, [200, y]));
    pwad(&level, Format::Doom)
}

/// `pause` comes between its rounds.
fn fight(player: &mut Player, pause: impl Fn(&mut Player)) -> skycaster::game::Status {
    for round in 0..14 {
        pause(player.hold(if round % 7 == 5 { FIRE } else { Key::Character('x') }, 23));
    }
    player.status()
}

#[test]
fn a_fight_ends_the_same_when_saved_replayed_converted_or_packed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.wad"), brawl().bytes()).unwrap();
    std::fs::write(folder.path().join("doom2.wad"), Wad::iwad().bytes()).unwrap();
    let assets = Assets::folder(&folder);
    let game = load_from(&assets, "a.wad", |_| {});
    let straight = |game: &Game| fight(&mut play(game, 0), |player| _ = player.wait(1));
    let end = straight(&game);
    assert!(end.kills > 0 && end.outcome == Outcome::Playing, "{end}");

    let mut player = play(&game, 0);
    player.session.set_storage(Box::new(Shelf::default()));
    player.session.record(folder.path().join("run.rec")).unwrap();
    assert_eq!(
        fight(&mut player, |player| _ = player.tap(Key::Function(5)).wait(9).tap(Key::Function(9))),
        end
    );
    player.session.recording().unwrap().save().unwrap();
    let recording = Recording::load(&assets, "run.rec").unwrap();
    let mut replay = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.status(), end);

    game.level(0).unwrap().save(folder.path().join("a.toml")).unwrap();
    assert_eq!(straight(&load_from(&assets, "a.toml", |_| {})), end);
    let pack = Assets::memory([("a.zip", game.pack().unwrap())]);
    assert_eq!(straight(&load_from(&pack, "a.zip", |_| {})), end);
}

#[test]
fn a_converted_level_keeps_the_skill_that_was_chosen() {
    let assets = beside_iwad(&pwad(&hall(1, &[]), Format::Doom), "");
    let game = load_from(&assets, "a.wad", |it| (it.only, it.skill) = (Some("1".into()), Some("5".into())));
    let text = game.level(0).unwrap().to_toml(".").unwrap();
    let copy = Assets::memory([("a.toml", text.into()), ("doom2.wad", Wad::iwad().bytes())]);
    assert_eq!(load_from(&copy, "a.toml", |_| {}).skill(), Some("nightmare"));
}

#[test]
fn a_copy_of_dooms_game_file_plays_as_the_wad_does() {
    let tables = include_str!("../../src/format/wad/doom.toml").split("\n[face]").next().unwrap();
    let assets = beside_iwad(&brawl(), &format!("[game]\nlevels = ['a.wad']\n{tables}"));
    let [own, copy] =
        ["a.wad", "game.toml"].map(|path| fight(&mut play(&load_from(&assets, path, |_| {}), 0), |_| {}));
    assert_eq!(own, copy);
}

#[test]
fn a_pack_has_the_sounds_of_what_is_there_and_music_that_is_not_midi() {
    let beep = Wad::iwad().bytes_of("DSBEEP").clone();
    let sounds = ["DSPISTOL", "DSSHOTGN", "DSBFG", "DSBGSIT1", "DSCYBSIT"];
    let wad = pwad(&hall(2, &[(3001, 150), (SHOTGUN, 50)]), Format::Doom).level(
        "MAP02",
        &hall(1, &[]),
        Format::Doom,
    );
    let wad = sounds.iter().fold(wad, |wad, name| wad.lump(name, beep.clone()));
    let wad =
        wad.lump("D_RUNNIN", *include_bytes!("../../textures/sounds/hum.ogg")).lump("D_STALKS", *b"MThd");
    let paths = Assets::zip(&load(&wad).pack().unwrap()).unwrap().paths();
    let names =
        paths.iter().filter_map(|path| path.file_name()?.to_str()).filter(|name| name.starts_with('D'));
    assert_eq!(names.collect::<Vec<_>>(), ["DSBGSIT1.wav", "DSPISTOL.wav", "DSSHOTGN.wav", "D_RUNNIN.ogg"]);
}

#[test]
fn the_manual_s_monster_comes_from_the_wad_and_fires_in_bursts() {
    let page = include_str!("../../docs/doom-game.md");
    let mut examples = page.split("```toml").skip(1).map(|it| it.split("```").next().unwrap());
    let text = format!("[game]\nlevels = ['a.wad']\n{}", examples.nth(1).unwrap());
    let game =
        load_from(&beside_iwad(&pwad(&hall(4, &[(5100, 300)]), Format::Doom), &text), "game.toml", |_| {});
    assert_eq!(game.levels()[0].things[0].sprite.mean_color() & WHITE, YELLOW);
    let mut player = play(&game, 0);
    assert_eq!((0..240).map(|_| player.wait(1).session.view().0.things().count() - 1).max(), Some(3));
}

#[test]
fn a_shot_is_heard_through_any_opening_but_not_past_two_lines_that_block_sound() {
    const BLOCKS_SOUND: u16 = 64;
    let is_woken = |level: &Level| {
        let mut player = play(&load(&pwad(level, Format::Doom)), 0);
        let asleep = player.wait(40).places("imp");
        player.hold(FIRE, 10).wait(120).places("imp") != asleep
    };
    for (slot, muffled, is_joined, wakes) in [
        ([0, 8], 0, false, true),
        ([100, 108], 0, false, true),
        ([0, 0], 0, false, false),
        ([0, 0], 0, true, true),
        ([0, 8], 1, false, true),
        ([0, 8], 2, false, false),
    ] {
        let mut level = Level::hall(4);
        level.sectors[1].heights = slot;
        level.thing(3001, [448, 64]);
        // With a line for monsters in the level, one that is awake walks even where it has no way.
        (level.east_of(2).special, level.east_of(2).args[0], level.sectors[3].tag) = (88, 1, 1);
        (0..muffled).for_each(|room| level.east_of(room).flags |= BLOCKS_SOUND);
        let sides = level.lines.iter_mut().flat_map(|line| &mut line.sides).flatten();
        sides.filter(|side| is_joined && side.sector == 2).for_each(|side| side.sector = 0);
        assert_eq!(is_woken(&level), wakes, "{slot:?}, {muffled}, {is_joined}");
    }
}
