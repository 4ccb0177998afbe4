//! Other people's levels. `.ci/run` installs them.

use skycaster::game::Key;

use super::*;

#[test]
#[ignore = "it needs Debian's package `freedoom`"]
fn all_of_freedoom_loads_and_can_be_walked() {
    for (name, count) in [("freedoom1.wad", 36), ("freedoom2.wad", 32)] {
        let game = load_from(&Assets::folder("/usr/share/games/doom"), name, |it| it.no_monsters = true);
        assert_eq!(game.levels().len(), count);
        (0..count).for_each(|level| assert_walkable(&game, level));
    }
}

/// The player starts on the floor where the level says, gets away from there, and stays in the level.
fn assert_walkable(game: &Game, level: usize) {
    let (map, mut player) = (&game.levels()[level], play(game, level));
    let start = player.wait(10).status().camera;
    let away = |x: f64, y: f64| (x - start.x).hypot(y - start.y);
    assert!(away(map.start.x, map.start.y) < 0.26, "{} starts at {start:?}", map.name);
    let mut furthest = 0.0;
    for key in [Key::Up, Key::Down, Key::Left, Key::Up, Key::Right, Key::Down] {
        let eye = player.hold(key, 30).status().camera;
        let floor = player.session.view().0.ground(eye.x, eye.y);
        assert!(floor.is_some_and(|floor| eye.z > floor), "{} is left at {eye:?}", map.name);
        furthest = away(eye.x, eye.y).max(furthest);
    }
    assert!(furthest > 0.2, "{} holds the player at {start:?}", map.name);
}

#[test]
#[ignore = "it needs Debian's package `freedoom`"]
fn check_finds_the_exits_of_freedoom() {
    for name in ["freedoom1.wad", "freedoom2.wad"] {
        let problems = Game::inspect(&Assets::folder("/usr/share/games/doom"), name).1;
        let told: Vec<_> = problems.iter().map(|problem| problem.message()).collect();
        assert!(!told.iter().any(|it| it.contains("be reached")), "{told:#?}");
        // Freedoom has 6,281 lines with a special.
        let unknown = told.iter().find_map(|it| it.strip_prefix("lines with a special that is not known: "));
        let count: usize = unknown.map_or(0, |rest| rest.split(',').next().unwrap().parse().unwrap());
        assert!(count < 6281 / 200 / 2, "{told:#?}");
    }
}
