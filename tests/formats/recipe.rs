//! The `[plain]` table.

use skycaster::Assets;

use super::*;

fn load(level: &str, recipe: &str) -> skycaster::Result<Map> {
    let files = [("maps/my level.txt", level), ("maps/level.toml", recipe)];
    Assets::memory(files.map(|(path, text)| (path, text.as_bytes().to_vec()))).map("maps/level.toml")
}

#[test]
fn the_lines_that_a_refusal_shows_load() {
    for (text, expected) in [
        ("Hall\nB-1,B-1,B-2,B-1\nB-1,T-9,,B-1\nB-1,B-1,B-1,B-1", "####/#..#/####"),
        ("int map[] = {1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1};", "###/##./.##/###"),
        ("[[1, 1, 1],\n[1, 0, 1],\n[1, 1", "###/#.#"),
        ("1 0 1\n1 1 1 1\n1 0 0 1\n1 1 1 1", "####/#..#/####"),
        ("7\t7\t7\n7\t4\t7\n7\t7\t7", "###/#.#/###"),
        ("0,0,640,0\n640,0,640,480\n640,480,0,480", "..#./#.##/##.#"),
        (
            r#"{"a": [[0, 1, 0], [0, 0, 0], [0, 0, 0]], "b": [[0, 0, 0], [0, 2, 0], [0, 0, 0]]}"#,
            ".#./.../...",
        ),
    ] {
        let error = Map::parse(text, "my level.txt").err().unwrap_or_else(|| panic!("{text}"));
        let (shown, summary) = (error.to_string(), error.problems()[0].summary());
        for recipe in
            [&shown[shown.find("\n[plain]").unwrap()..], &summary[summary.find("plain = ").unwrap()..]]
        {
            assert_eq!(plan(&load(text, recipe).unwrap()), expected, "{recipe}");
        }
    }
}

#[test]
fn each_key_is_obeyed() {
    let level = "title\n4|4|4|4\n4|9|2|4\n4|4|4|4\n4|4|4|4\n";
    let with = |keys: &str| {
        load(level, &format!("[plain]\nfile = 'my level.txt'\nlines = [2, 4]\nseparator = '|'\n{keys}"))
            .unwrap()
    };
    let map = with("walls = [4]\nstart = 2");
    assert_eq!((plan(&map).as_str(), start(&map)), ("####/#..#/####", (2.5, 1.5, 270.0)));
    assert_warns(&map, &[]);
    assert!(map.files().contains(&"maps/my level.txt".into()));
    assert_eq!(plan(&with("floors = ['9']")), "####/#.##/####");
    assert_eq!(start(&with("walls = [4]\nstart = [1, 1]")), (1.5, 1.5, 90.0));
    assert_warns(&with("walls = [4, 5]"), &["no cell has the code `5`"]);
    let list =
        load("a = [1, 1, 1, 1, 1,\n0, 0, 1, 1, 1, 1, 1]", "plain = { file = 'my level.txt', width = 4 }");
    assert_eq!(plan(&list.unwrap()), "####/#..#/####");
}

#[test]
fn a_mistake_is_told_in_the_file_that_has_it() {
    for (keys, cause) in [
        ("file = 'gone.txt'", "level.toml:2:8: maps/gone.txt: no such file"),
        ("file = 'my level.txt'\nwals = [1]", "did you mean `walls`"),
        ("file = 'my level.txt'\nwalls = [1]\nfloors = [0]", "not both"),
        ("file = 'my level.txt'\nseparator = ', '", "one ASCII character"),
        ("file = 'my level.txt'\nlines = [2, 9]", "my level.txt: has lines 1 to 3"),
        ("file = 'my level.txt'\nstart = [0, 0]", "inside a wall"),
        ("file = 'level.toml'", "no grid"),
    ] {
        let error = load("111\n101\n111", &format!("[plain]\n{keys}")).unwrap_err().problems()[0].summary();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "game")]
#[test]
fn it_is_a_level_of_a_game_and_of_its_pack() {
    use skycaster::game::Game;

    let assets = Assets::memory([
        ("game.toml", "[game]\nlevels = ['one.toml']".as_bytes()),
        ("one.toml", b"[plain]\nfile = 'one.txt'\nwalls = [1]"),
        ("one.txt", b"1111\n1021\n1111"),
    ]);
    for path in ["game.toml", "one.toml"] {
        let zip = Game::load(&assets, path).unwrap().pack().unwrap();
        let copy = Game::load(&Assets::memory([("a.zip", zip)]), "a.zip").unwrap();
        assert_eq!(plan(&copy.levels()[0]), "####/#..#/####", "{path}");
    }
}
