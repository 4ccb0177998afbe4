//! A WAD as a game, and among a game file's levels.

use skycaster::game::{Key, Outcome, Recording};

use super::*;
use crate::player::{USE, files, level, trigger};
use crate::shelf::Shelf;
use crate::wad::ON_USE;

/// Each level's usual exit is a line ahead of the start, and its secret one a line behind.
fn episode(names: &str) -> Wad {
    let mut level = Level::hall(3);
    level.things[0].at = [192, 64];
    (level.east_of(0).special, level.east_of(1).special) = (124, 52);
    names.split(' ').fold(Wad::default(), |wad, name| wad.level(name, &level, Format::Doom))
}

/// The level that walking forwards or backwards leads to. There is none if it wins.
#[track_caller]
fn after<'a>(game: &'a Game, name: &str, key: Key) -> Option<&'a str> {
    let first = game.find_level(name).unwrap();
    let mut player = play(game, first);
    for _ in 0..60 {
        match player.tap(key).status() {
            status if status.outcome == Outcome::Won => return None,
            status if status.level != first => return Some(&game.levels()[status.level].name),
            _ => {}
        }
    }
    panic!("{name} does not end");
}

fn game_of(wad: &Wad, text: &str) -> Game {
    load_from(&beside_iwad(wad, text), "game.toml", |_| {})
}

fn unpacked(game: &Game) -> (Game, Vec<String>) {
    let zip = game.pack().unwrap();
    let names = Assets::zip(&zip).unwrap().paths().iter().map(|path| path.display().to_string()).collect();
    (load_from(&Assets::memory([("a.zip", zip)]), "a.zip", |_| {}), names)
}

#[test]
fn only_a_secret_exit_leads_to_a_secret_level() {
    let game = load(&episode("MAP15 MAP16 MAP30 MAP31 MAP32"));
    let ways =
        [("MAP15", Key::Up), ("map15", Key::Down), ("4", Key::Down), ("MAP32", Key::Up), ("MAP30", Key::Up)];
    let expected = [Some("MAP16"), Some("MAP31"), Some("MAP32"), Some("MAP16"), None];
    assert_eq!(ways.map(|(name, key)| after(&game, name, key)), expected);
    assert_eq!(after(&unpacked(&game).0, "3", Key::Up), None);
    let game = load(&episode("E1M3 E1M4 E1M8 E1M9 E2M1"));
    let ways = [("E1M3", Key::Down), ("E1M9", Key::Up), ("E1M8", Key::Up), ("E2M1", Key::Up)];
    assert_eq!(
        ways.map(|(name, key)| after(&game, name, key)),
        [Some("E1M9"), Some("E1M4"), Some("E2M1"), None]
    );
}

#[test]
fn a_switch_ends_a_level_in_each_format() {
    for format in FORMATS {
        let mut level = Level::hall(1);
        let line = level.east_of(0);
        (line.special, line.flags) = if format == Format::Doom { (11, 1) } else { (243, ON_USE) };
        let mut player = play(&load(&pwad(&level, format)), 0);
        assert_eq!(player.hold(Key::Up, 30).status().outcome, Outcome::Playing);
        assert_eq!(player.tap(USE).wait(2).status().outcome, Outcome::Won, "{format:?}");
    }
}

#[test]
fn a_game_s_own_skills_are_spread_over_a_wad_s_five() {
    let mut level = Level::hall(2);
    (level.thing(2035, [200, 32]).skills, level.thing(3001, [200, 96]).skills) = (3, 6);
    let text = "[game]\nlevels = ['a.wad']\n[skills.a]\n[skills.b]\n[skills.c]";
    let game = load_from(&beside_iwad(&pwad(&level, FORMATS[0]), text), "game.toml", |_| {});
    let at = |skill| {
        let world = game.at_skill(skill).unwrap().world(0).unwrap();
        world.things().map(|(_, thing)| &*thing.kind).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["a", "b", "c"].map(at), ["barrel", "barrel imp", "imp"]);
}

#[test]
fn the_skill_chooses_the_things_and_monsters_can_be_left_out() {
    let mut level = Level::hall(2);
    (level.thing(2035, [200, 32]).skills, level.thing(3001, [200, 96]).skills) = (3, 6);
    for format in FORMATS {
        let assets = beside_iwad(&pwad(&level, format), "[game]\nlevels = ['a.wad']");
        for path in ["a.wad", "game.toml"] {
            let at = |skill: Option<u32>| {
                kinds(&load_from(&assets, path, |it| it.skill = skill.map(|it| it.to_string()))).join(" ")
            };
            assert_eq!([Some(2), None, Some(4)].map(at), ["barrel", "barrel imp", "imp"]);
            assert_eq!(kinds(&load_from(&assets, path, |it| it.no_monsters = true)), ["barrel"]);
        }
    }
}

#[test]
fn a_native_game_without_monsters_spawns_none_and_still_packs() {
    let triggers =
        trigger("start", "", "", "{ spawn = 'enemy', at = 'pad' }, { say = 'go' }, { remove = 'boss' }")
            + &trigger("death", "boss", "", "{ say = 'dead' }");
    let legend =
        "b = { thing = { kind = 'enemy', name = 'boss' } }\np = { name = 'pad' }\na = { thing = 'ammo' }";
    let (game, map) = (format!("[game]\nlevels = ['1.toml']{triggers}"), level(">bpa", legend));
    let assets = files(&[("game.toml", &game), ("1.toml", &map), ("lone.toml", &(map.clone() + &triggers))]);
    for path in ["game.toml", "lone.toml"] {
        let game = unpacked(&load_from(&assets, path, |it| it.no_monsters = true)).0;
        let status = play(&game, 0).wait(5).status();
        assert_eq!((kinds(&game), status.enemies, status.messages), (vec!["ammo"], 0, vec!["go".into()]));
    }
}

#[test]
fn a_game_file_names_a_wad_or_one_of_its_levels() {
    let game = game_of(&episode("MAP15 MAP16 MAP31"), "[game]\nlevels = ['a.wad/map16', 'a.wad', 'a.wad/1']");
    let names: Vec<_> = game.levels().iter().map(|map| &*map.name).collect();
    assert_eq!(names, ["MAP16", "MAP15", "MAP16", "MAP31", "MAP15"]);
    let ways = [("1", Key::Down), ("2", Key::Down), ("3", Key::Up), ("5", Key::Up)];
    assert_eq!(
        ways.map(|(name, key)| after(&game, name, key)),
        [Some("MAP15"), Some("MAP31"), Some("MAP15"), None]
    );
    assert!(game.files().iter().any(|file| file.ends_with("a.wad")));
    let error = Game::load(&beside_iwad(&episode("MAP01"), "[game]\nlevels = ['a.wad/E1M1']"), "game.toml");
    assert!(error.unwrap_err().to_string().contains("there is no level"));
    let text = "[game]\nlevels = ['./a.wad/2', 'a.wad']".to_owned()
        + &trigger("start", "", "", "{ exit = 'a.wad' }");
    assert_eq!(after(&game_of(&episode("MAP01 MAP02"), &text), "1", Key::Left), Some("MAP01"));
}

#[test]
fn such_a_game_starts_from_dooms_player_and_kinds() {
    let mut level = Level::hall(2);
    level.thing(3001, [200, 32]);
    level.thing(900, [200, 96]);
    let wad = pwad(&level, Format::Doom);
    let tables = "[kinds.chief]\nlike = 'imp'\nnumber = 900\n".to_owned()
        + &trigger("start", "", "", "{ spawn = 'barrel', at = 'boss' }")
        + "[kinds.imp]\nlike = 'imp'\nname = 'boss'";
    for (player, eye) in [("", 0.76875), ("walk = 1", 0.76875), ("height = 0.6", 0.5), ("eye = 1.5", 1.5)] {
        let game = game_of(&wad, &format!("[game]\nlevels = ['a.wad']\n[player]\n{player}\n{tables}"));
        assert_eq!((kinds(&game), game.world(0).unwrap().start_camera().z), (vec!["imp", "chief"], eye));
        assert_eq!(play(&game, 0).wait(2).places("barrel").len(), 2);
        assert_eq!(game.warnings(), []);
    }
}

#[test]
fn the_manual_s_game_has_no_doom_art_in_it() {
    let text =
        include_str!("../../docs/doom-game.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let mut level = Level::hall(2);
    level.sectors.iter_mut().for_each(|sector| sector.flats = ["FLOOR4_8", "CEIL3_5"]);
    let sides = level.lines.iter_mut().flat_map(|line| &mut line.sides).flatten();
    sides.for_each(|side| side.textures = side.textures.map(|it| if it == "-" { it } else { "startan3" }));
    level.thing(3001, [200, 20]);
    level.thing(5000, [200, 108]);
    let assets = Assets::memory([
        ("game.toml", text.into()),
        ("castle.wad", pwad(&level, Format::Udmf).bytes()),
        ("art/wall.png", b"P3 1 1 1 0 1 0".into()),
    ]);
    let game = load_from(&assets, "game.toml", |_| {});
    assert_eq!((game.warnings(), kinds(&game)), (&[][..], vec!["rat", "coin"]));
    assert_eq!(seen(&view(&game), [256, 64, 90]), GREEN);
    assert_eq!(unpacked(&game).1, ["art/wall.png", "game.toml", "level-1.toml"]);
}

#[test]
fn a_pack_has_only_what_is_used_and_says_where_it_is_from() {
    let mut level = Level::hall(1);
    level.sectors[0].flats[1] = "F_SKY1";
    level.thing(2035, [110, 64]);
    let game = game_of(
        &pwad(&level, Format::Doom),
        "[game]\nlevels = ['a.wad']\n[player]\nsounds = { step = 'doom2.wad/DSBEEP' }",
    );
    let (copy, names) = unpacked(&game);
    let art = "wad-1/DSBEEP.wav wad-1/flats/GREY.png wad-1/skies/SKY1.png wad-1/sprites/BAR1-AB.png wad-1/textures/RED.png";
    assert_eq!(names.join(" "), format!("from-wads.txt game.toml level-1.toml {art}"));
    assert_eq!(
        Assets::zip(&game.pack().unwrap()).unwrap().read("from-wads.txt").unwrap(),
        b"wad-1 has 5 pictures and sounds from doom2.wad\n"
    );
    assert!(view(&copy) == view(&game));
    assert_eq!(unpacked(&copy).1, names);
}

#[test]
fn a_wad_is_found_among_its_papers() {
    let papers = [
        ("a/castle.txt", "#####\n#P..#\n#####".into()),
        ("a/doom2.wad", Wad::iwad().level("MAP02", &Level::hall(1), Format::Doom).bytes()),
    ];
    let assets = Assets::memory(papers.into_iter().chain([("a/castle.dat", episode("MAP07").bytes())]));
    let game = load_from(&assets, "a", |_| {});
    assert_eq!((&*game.levels()[0].name, game.warnings()), ("MAP07", &[][..]));
}

#[test]
fn saves_and_recordings_need_no_iwad() {
    let folder = tempfile::tempdir().unwrap();
    let wad = episode("MAP01 MAP02").walls(&[("RED", wad::patch([8, 8], |_, _| 4))]);
    std::fs::create_dir(folder.path().join("far")).unwrap();
    std::fs::write(folder.path().join("a.wad"), wad.bytes()).unwrap();
    std::fs::write(folder.path().join("far/base.wad"), Wad::iwad().bytes()).unwrap();
    let (assets, shelf) = (Assets::folder(&folder), Shelf::default());
    let game = load_from(&assets, "a.wad", |it| it.iwad = Some("far/base.wad".into()));
    let mut player = play(&game, 0);
    player.session.set_storage(Box::new(shelf.clone()));
    player.session.record(folder.path().join("run.rec")).unwrap();
    let end = player.hold(Key::Up, 20).wait(40).tap(Key::Function(5)).status();
    assert_eq!(end.level, 1);
    player.session.recording().unwrap().save().unwrap();

    let recording = Recording::load(&Assets::folder(&folder), "run.rec").unwrap();
    let recorded = recording.game().unwrap();
    let mut replay = Session::replay(&recording, &recorded).unwrap();
    while replay.step().unwrap() {}
    assert!(replay.status() == end && recorded.warnings().is_empty() && view(&recorded) == view(&game));

    let mut later = play(&load_from(&assets, "a.wad", |_| {}), 0);
    later.session.set_storage(Box::new(shelf));
    assert_eq!(later.tap(Key::Function(9)).status().camera, end.camera);
    assert!(draw(later.session.view().0, true) == view(&game));
}

#[test]
fn checking_names_what_is_not_played_in_one_line() {
    let notes = |wad: &Wad, path| {
        let problems = Game::inspect(&beside_iwad(wad, "[game]\nlevels = ['a.wad']"), path).1;
        problems.iter().map(|problem| problem.message().to_owned()).collect::<Vec<_>>()
    };
    let mut wad = pwad(&Level::hall(1), Format::Hexen);
    assert!(notes(&wad, "a.wad").is_empty());
    wad.bytes_of("BEHAVIOR")[8] = 1;
    let wad = ["DEHACKED", "ZSCRIPT", "DECORATE"]
        .iter()
        .fold(wad.lump("D_RUNNIN", *b"MThd"), |wad, name| wad.lump(name, *b"x"));
    for path in ["a.wad", "game.toml"] {
        assert_eq!(
            notes(&wad, path),
            ["the WAD has these, which are not played: MIDI music, ACS, DECORATE, ZScript, DeHackEd"]
        );
    }
}

#[test]
fn a_secret_level_of_a_short_wad_leads_on_from_the_level_that_has_the_way_in() {
    assert_eq!(after(&load(&episode("MAP01 MAP02 MAP03 MAP31")), "MAP31", Key::Up), Some("MAP02"));
}

#[test]
fn hexens_exits_lead_to_a_numbered_level_or_to_the_end() {
    let mut level = Level::hall(3);
    level.things[0].at = [192, 64];
    (level.east_of(0).special, level.east_of(1).special, level.east_of(1).args[0]) = (75, 74, 3);
    let wad = ["MAP01", "MAP02", "MAP03"]
        .iter()
        .fold(Wad::default(), |wad, name| wad.level(name, &level, Format::Hexen));
    let game = load(&wad);
    assert_eq!([Key::Up, Key::Down].map(|key| after(&game, "MAP01", key)), [Some("MAP03"), None]);
}

#[test]
fn a_level_that_is_listed_again_does_not_lead_back_to_its_first_listing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("a.wad", &episode("MAP15 MAP31").bytes());
    write("doom2.wad", &Wad::iwad().bytes());
    write("game.toml", b"[game]\nlevels = ['a.wad', 'a.wad/MAP15']");
    let assets = Assets::folder(&folder);
    let game = load_from(&assets, "game.toml", |_| {});
    assert_eq!(play(&unpacked(&game).0, 0).hold(Key::Up, 60).status().level, 2);
    let mut player = play(&game, 0);
    player.session.record(folder.path().join("run.rec")).unwrap();
    assert_eq!(player.hold(Key::Up, 60).status().level, 2);
    player.session.recording().unwrap().save().unwrap();
    let recording = skycaster::game::Recording::load(&assets, "run.rec").unwrap();
    let mut replay = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.status(), player.status());
}
