//! What an editor asks of a game.

use serde_json::Value;
use skycaster::game::{Game, Session, vocabulary};
use skycaster::{Assets, Frame, Renderer};

const LEVEL: &str = "
lights = [{ x = 3, y = 3, radius = 3 }, { x = 9, y = 5, color = '#f80' }, { x = 17, y = 3, radius = 2 }]
shapes = [{ points = [[6, 3], [7, 4], [6, 5]], wall = 'brick' }]
map = { size = [20, 8], start = { x = 1, y = 4, heading = 90 } }
defaults = { light = 0.2 }
";

fn files(second: &str) -> Assets {
    let texts =
        [("game.toml", "game.levels = ['one.toml', 'two.toml']"), ("one.toml", LEVEL), ("two.toml", second)];
    Assets::memory(texts.map(|(path, text)| (path, text.as_bytes().to_vec())))
}

fn picture(session: &mut Session) -> Vec<u32> {
    let (mut frame, (world, camera)) = (Frame::new(160, 100).unwrap(), session.view());
    Renderer::new().render(world, &camera, &mut frame);
    frame.pixels().to_vec()
}

#[test]
fn a_sketch_that_has_been_relit_is_the_level_as_loaded() {
    // Each edit comes with the lights that it bears on.
    let edits = [
        ("[7, 4]", "[8, 4]", 1),
        ("x = 3,", "x = 4,", 1),
        ("'brick'", "'moss'", 0),
        ("[20, 8]", "[21, 8]", 0),
    ];
    let (mut text, mut game) = (LEVEL.to_owned(), Game::load(&files(LEVEL), "game.toml").unwrap());
    let mut session = Session::new(&game, 1, None).unwrap();
    for (old, new, least) in edits {
        let before = picture(&mut session);
        text = text.replace(old, new);
        game = game.revise(&files(&text), &[1]).0.unwrap();
        session.sketch(&game).unwrap();
        let relit = std::iter::from_fn(|| session.relight().then_some(())).count();
        assert!((least..=2 * least).contains(&relit), "{new} bakes {relit} lights");
        let mut fresh = Session::new(&Game::load(&files(&text), "game.toml").unwrap(), 1, None).unwrap();
        let after = picture(&mut session);
        assert!(after == picture(&mut fresh) && after != before, "{new}");
    }
}

#[test]
fn revising_tells_of_an_error_and_reads_only_the_levels_that_it_is_given() {
    let game = Game::load(&files(LEVEL), "game.toml").unwrap();
    let errors = |levels| game.revise(&files("map.sise = 1"), levels).1.iter().any(|it| it.is_error());
    assert_eq!([errors(&[1]), errors(&[]), errors(&[0])], [true, true, false]);
}

#[test]
fn a_visit_to_a_wall_ends_on_the_nearest_floor() {
    let game = Game::load(&files(LEVEL), "game.toml").unwrap();
    let mut session = Session::new(&game, 0, None).unwrap();
    for feet in [[6.3, 4.0, 0.0], [-3.0, 4.0, 0.0]] {
        session.visit(0, Some(feet)).unwrap();
        let eye = session.status().camera;
        assert!(eye.z == 0.5 && (eye.x - feet[0].max(0.0)).hypot(eye.y - 4.0) < 1.0, "{eye:?}");
    }
}

#[test]
fn the_reader_knows_each_key_that_the_vocabulary_gives_a_table() {
    let words: Value = vocabulary().parse().unwrap();
    let lists = ["shapes", "things", "lights", "storeys", "sounds", "triggers"];
    let mut tried = 0;
    for (path, keys) in words["tables"].as_object().unwrap() {
        let steps: Vec<_> = path.split('.').collect();
        if path.is_empty() || path.starts_with(['(', 'g']) || steps.len() > 1 && lists.contains(&steps[0]) {
            continue;
        }
        let path = path.replace('*', "a");
        let header = if lists.contains(&&*path) || path == "bar.parts" {
            format!("[[{path}]]")
        } else {
            format!("[{path}]")
        };
        let is_unknown = |name: &str| {
            let grid = if path == "map" { "" } else { "[map]\ngrid = 'a'\n" };
            let legend = if path.starts_with("legend") { "" } else { "[legend.a]\n" };
            let text = format!("{grid}{legend}{header}\n{name} = 1");
            let problems = Game::inspect(&Assets::memory([("a.toml", text.into_bytes())]), "a.toml").1;
            problems
                .iter()
                .any(|it| it.message().contains("unknown") && it.message().contains(&format!("`{name}`")))
        };
        assert!(is_unknown("nonsense"), "{path}");
        for key in keys.as_array().unwrap() {
            assert!(!is_unknown(key["name"].as_str().unwrap()) && key["help"] != "", "{path}: {key}");
            tried += 1;
        }
    }
    assert!(tried > 300, "{tried}");
}
