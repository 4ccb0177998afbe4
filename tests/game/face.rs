//! A game's own colours, font, crosshair and status bar, and the examples of `docs/face.md`.

use skycaster::game::Key::{Character, Down, Enter, Escape, Function, Up};
use skycaster::game::{Game, Overlay};
use skycaster::{Assets, Frame, Renderer};

use crate::player::{FIRE, Player, USE, files, level, trigger};

const SIZE: [usize; 2] = [320, 200];
const RED: u32 = 0xff_0000;
const GREEN: u32 = 0x00_ff00;
const BLUE: u32 = 0x00_00ff;
/// A bar of 100×10, which is drawn three times that size, and a font whose `1` is red and whose `A` is white.
const BAR: &str =
    "[fonts.dots]\npicture = 'dots.ppm'\ncharacters = \"01\\nA2\"\n[bar]\npicture = 'bar.ppm'\n";

fn assets(rows: &str, rest: &str) -> Assets {
    let plain = |width: usize, height: usize, rgb: &str| {
        format!("P3 {width} {height} 255\n{}", rgb.repeat(width * height))
    };
    files(&[
        ("game.toml", &level(rows, rest)),
        ("bar.ppm", &plain(100, 10, "0 0 255\n")),
        ("green.ppm", &plain(20, 2, "0 255 0\n")),
        ("dots.ppm", "P3 2 2 255 9 9 9 255 0 0 255 255 255 9 9 9\n"),
    ])
}

fn drawn(player: &mut Player) -> Frame<'static> {
    let mut frame = Frame::new(SIZE[0], SIZE[1]).unwrap();
    player.session.draw(&Renderer::new(), &mut frame);
    frame
}

/// The left, top, width and height of all that is of a colour.
fn extent(player: &mut Player, rgb: u32) -> Option<[usize; 4]> {
    let frame = drawn(player);
    let places =
        || frame.pixels().iter().enumerate().filter(|(_, it)| **it & 0xff_ffff == rgb).map(|(at, _)| at);
    let [left, top] = [places().map(|at| at % SIZE[0]).min()?, places().min()? / SIZE[0]];
    Some([left, top, places().map(|at| at % SIZE[0]).max()? + 1 - left, places().max()? / SIZE[0] + 1 - top])
}

fn with_parts(parts: &str, rest: &str) -> Player {
    Player::of(&assets(">.E", &format!("{BAR}parts = [{parts}]\n{rest}")))
}

/// The manual's map that has some words in it.
fn example(words: &str) -> Game {
    let page = include_str!("../../docs/face.md").replace("\r\n", "\n");
    let mut blocks = page.split("```toml\n").skip(1).filter_map(|block| block.split("```").next());
    let text = blocks.find(|text| text.contains("[map]") && text.contains(words)).unwrap();
    let (game, problems) = Game::inspect(&files(&[("game.toml", text)]), "game.toml");
    assert!(problems.is_empty(), "{problems:?}");
    game.unwrap()
}

#[test]
fn the_manual_s_skills_choose_the_enemies_and_the_gift() {
    let start = |skill| Player::playing(&example("[skills.").at_skill(skill).unwrap());
    let found = ["easy", "normal", "hard"].map(start).map(|it| (it.status().enemies, it.count("ammo")));
    assert_eq!(found, [(1, 50), (2, 20), (3, 20)]);
}

#[test]
fn the_manual_s_secret_is_found_and_counted() {
    let mut player = Player::playing(&example("secret = true"));
    assert!(!player.wait(1).words().contains("E: use"));
    player.tap(USE).wait(60).walk_to(5).sees("You found a secret!");
    player.hold(Down, 200).sees("THE END Items 1/1 Secrets 1/1");
}

#[test]
fn the_manual_s_bar_follows_the_game_in_its_own_font() {
    let mut player = Player::playing(&example("[bar]"));
    let bar = |player: &mut Player| drawn(player).pixels()[SIZE[0] * 172..].to_vec();
    let before = bar(player.wait(30));
    assert!(bar(player.hold(Up, 5)) == before && bar(player.tap(FIRE)) != before);
    assert!(extent(player.tap(Escape), 0x60_e0ff).is_some());
}

#[test]
fn a_bar_lies_along_the_bottom_and_places_its_parts_in_its_own_pixels() {
    assert_eq!(extent(&mut with_parts("", ""), BLUE), Some([10, 170, 300, 30]));
    for (keys, expected) in [
        ("x = 10", [40, 176, 60, 6]),
        ("x = 50, align = 'center'", [130, 176, 60, 6]),
        ("x = 100, align = 'right'", [250, 176, 60, 6]),
        ("x = 0, fill = 'ammo', full = 80", [10, 176, 15, 6]),
        ("x = 0, size = 10", [10, 190, 30, 3]),
    ] {
        let mut player = with_parts(&format!("{{ picture = 'green.ppm', y = 2, {keys} }}"), "");
        assert_eq!(extent(&mut player, GREEN), Some(expected), "{keys}");
    }
    assert_eq!(extent(&mut with_parts("", "sides = 'green.ppm'"), GREEN), Some([0, 194, 320, 6]));
}

#[test]
fn a_part_writes_in_its_font_and_its_colour() {
    let written = |keys: &str, rgb| {
        extent(&mut with_parts(&format!("{{ x = 10, y = 1, font = 'dots', {keys} }}"), ""), rgb)
    };
    assert_eq!(written("count = 'health'", RED), Some([40, 173, 3, 3]));
    assert_eq!(written("count = 'health', align = 'right'", RED), Some([31, 173, 3, 3]));
    assert_eq!(written("text = '0a', color = '#00ff00'", GREEN), Some([43, 173, 3, 3]));
}

#[test]
fn a_part_shows_only_when_its_conditions_hold() {
    let rest = "[weapons.bow]\ndamage = 1\ninterval = 1".to_owned()
        + &trigger("start", "", "", "{ wait = 1 }, { take = { health = 30 } }, { give = { bow = 1 } }");
    for (keys, expected) in [
        ("needs = { health = 71 }", [true, false, false]),
        ("unless = { health = 71 }", [false, true, true]),
        ("weapon = 'bow'", [false, true, false]),
        ("hurt = true", [false, true, false]),
    ] {
        let mut player = with_parts(&format!("{{ picture = 'green.ppm', x = 40, y = 0, {keys} }}"), &rest);
        let shows = |player: &mut Player| extent(player, GREEN).is_some();
        let found = [shows(&mut player), shows(player.wait(62)), shows(player.wait(60).tap(Character('1')))];
        assert_eq!(found, expected, "{keys}");
    }
}

#[test]
fn a_terminal_prints_the_bar_s_counts_and_an_overlay_changes_only_with_the_bar() {
    let mut player = with_parts("{ x = 0, y = 0, count = 'coin' }, { x = 30, y = 0, show = 'ammo' }", "");
    player.sees("Health 100 Coin 0 Ammo 20");
    let mut overlay = Overlay::new(SIZE[0], SIZE[1]).unwrap();
    let mut changes = |player: &mut Player| {
        player.session.draw_apart(&Renderer::new(), &mut Frame::new(32, 20).unwrap(), &mut overlay)
    };
    assert_eq!(
        [changes(&mut player), changes(player.wait(5)), changes(player.tap(FIRE))],
        [true, false, true]
    );
}

#[test]
fn a_face_has_its_own_colours_and_crosshair() {
    let start = |keys: &str| {
        Player::of(&assets(">.E", &format!("[face]\ntext_color = '#f00'\naccent_color = '#00f'\n{keys}")))
    };
    let mut player = start("");
    assert!(
        [RED, BLUE]
            .iter()
            .all(|&rgb| extent(player.tap(Escape), rgb).is_some() && !player.tap(Escape).session.is_paused())
    );
    assert_eq!(extent(&mut start("crosshair = 'green.ppm'"), GREEN), Some([150, 99, 20, 2]));
    let has_tick = |keys| drawn(&mut start(keys)).pixels()[99 * SIZE[0] + 162] & 0xff_ffff == RED;
    assert!(has_tick("") && !has_tick("crosshair = false"));
}

#[test]
fn a_bad_face_is_an_error_at_its_line() {
    let part = |keys: &str| {
        format!("{BAR}parts = [\n{{ x = 0, y = 0, text = 'a' }},\n{{ x = 0, y = 0{keys} }}, # here\n]")
    };
    for (rest, words) in [
        ("[face]\nfont = 'dots' # here".into(), "no font `dots`"),
        ("[face]\ntext_color = 'red' # here".into(), "a colour"),
        ("[fonts.a]\npicture = 'dots.ppm'\ncharacters = 'abc' # here".into(), "does not divide"),
        ("[fonts.a]\npicture = 'key'\ncharacters = 'abc' # here".into(), "8 frames"),
        ("[fonts.a]\npicture = 'key'\ncharacters = '' # here".into(), "is empty"),
        (part(""), "just one of"),
        (part(", text = 'a', count = 'b'"), "just one of"),
        (part(", text = 'a', fill = 'b'"), "needs a `picture`"),
        (part(", text = 'a', font = 'dot'"), "`dots`"),
        (part(", text = 'a', weapon = 'staf'"), "`staff`"),
        (part(", show = 'amo'"), "`ammo`"),
    ] {
        let error = Game::load(&assets(">.E", &rest), "game.toml").unwrap_err();
        let line = level(">.E", &rest).lines().position(|line| line.ends_with("# here")).map(|line| line + 1);
        assert!(error.problems()[0].line() == line && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_face_of_any_proportions_is_drawn_in_a_frame_of_any_size() {
    let parts = "parts = [{ x = -4096, y = 4096, show = 'keys', size = 4096 }, { x = 4096, y = -4096, show = 'time' },\
                 { x = 0, y = 0, picture = 'key', size = 4096, fill = 'none' }, { x = 0, y = 0, text = 'Ωa' }]";
    for (picture, share) in [("#fff", 1.0), ("bar.ppm", 0.01), ("green.ppm", 0.5)] {
        let rest = format!(
            "[face]\nfont = 'f'\ncrosshair = '{picture}'\n[fonts.f]\npicture = '{picture}'\ncharacters = 'a'\n\
             [bar]\npicture = '{picture}'\nsides = '{picture}'\nshare = {share}\n{parts}"
        ) + &trigger("start", "", "", "{ take = { health = 90 } }");
        let mut player = Player::of(&assets(">.E", &rest));
        for key in [Function(1), Escape, Down, Enter] {
            for [width, height] in [[1, 1], [2, 300], [300, 3], [161, 97]] {
                player.session.draw(&Renderer::new(), &mut Frame::new(width, height).unwrap());
            }
            player.tap(key);
        }
        player.sees("SAVE");
    }
}

#[test]
fn a_face_survives_a_pack_and_a_conversion() {
    let rest = format!(
        "[face]\nfont = 'dots'\ncrosshair = false\n{BAR}parts = [{{ picture = 'green.ppm', x = 1, y = 1 }}]"
    );
    let original = assets(">.E", &rest);
    let game = Game::load(&original, "game.toml").unwrap();
    let packed = Game::load(&Assets::memory([("a.zip", game.pack().unwrap())]), "a.zip").unwrap();
    let images = ["bar.ppm", "green.ppm", "dots.ppm"].map(|name| (name, original.read(name).unwrap()));
    let text = game.level(0).unwrap().to_toml("").unwrap().into_bytes();
    let converted =
        Game::load(&Assets::memory(images.into_iter().chain([("b.toml", text)])), "b.toml").unwrap();
    let [first, rest @ ..] = [game, packed, converted].map(|game| drawn(&mut Player::playing(&game)));
    assert!(rest.iter().all(|frame| frame.pixels() == first.pixels()));
}

#[test]
fn a_small_hit_reddens_only_the_edges_of_the_view() {
    let changed = |damage: u32| {
        let mut player = Player::new(
            ">..",
            &trigger("start", "", "", &format!("{{ wait = 7 }}, {{ take = {{ health = {damage} }} }}")),
        );
        let (before, after) = (drawn(player.wait(415)), drawn(player.wait(6)));
        [[2, 100], [317, 100], [60, 100], [140, 100]]
            .map(|[x, y]| before.pixels()[y * SIZE[0] + x] != after.pixels()[y * SIZE[0] + x])
    };
    assert_eq!(
        [changed(1), changed(20), changed(60)],
        [[true, true, false, false], [true, true, false, false], [true; 4]]
    );
}

#[test]
fn f2_changes_only_a_sky_that_no_author_chose() {
    let changes = |rest: &str| {
        let mut player = Player::new(">..", rest);
        let sky = |player: &mut Player| format!("{:?}", player.session.view().0.sky());
        sky(&mut player) != sky(player.tap(Function(2)))
    };
    assert!(changes("") && !changes("[sky]\nimage = 'ember'") && !changes("[sky]\nimage = 'day'"));
    assert!(!changes(&trigger("start", "", "", "{ wait = 9 }, { sky = 'night' }")));
}
