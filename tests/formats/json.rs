use super::*;

#[test]
fn a_level_is_found_by_its_structure_however_the_lines_fall() {
    let rows = "[[1, 1, 2, 1], [1, 0, 0, 1], [1, 1, 1, 1]]";
    for text in [
        sample("level.json"),
        sample("level.json").replace('\n', ""),
        sample("level.json").replace(',', ",\n"),
        rows.replace(',', ",\n"),
        r#"{"width": 4, "tiles": [1, 1, 2,\n1, 1, 0, 0, 1, 1, 1, 1, 1]}"#.replace("\\n", "\n"),
        r#####"{"rows": ["####", "#\u002e.#", "####"], "tags": ["one", "two"]}"#####.into(),
        r#####"{"level": {"map": "####\n#..#\n####"}}"#####.into(),
        r##"{"map": [["#", "#", "#", "#"], ["#", ".", ".", "#"], ["#", "#", "#", "#"]]}"##.into(),
        format!(r#"{{"levels": [{{"size": [4, 3], "grid": {rows}}}]}}"#),
    ] {
        let map = parse(&text);
        assert_eq!(plan(&map), "####/#..#/####", "{text}");
        assert_warns(&map, &[]);
    }
    let typed = format!(
        "// A \"level\"\n{}",
        sample("level.json").replace("1]\n", "1], /* last */\n").replace("Cellar", "a\\\"//,]")
    );
    for text in [sample("level.json"), typed] {
        assert_eq!(start(&parse(&text)), (2.5, 1.5, 270.0), "{text}");
    }
    assert_eq!(start(&parse(&format!(r#"{{"start": [2, 1], "map": {rows}}}"#))).0, 2.5);

    let floor = "[[3, 3, 3, 3], [3, 0, 3, 3], [3, 3, 3, 3]]";
    let layered =
        parse(&format!(r#"{{"layers": [{{"name": "Floor", "data": {floor}}}, {{"data": {rows}}}]}}"#));
    assert_eq!(plan(&layered), "####/#..#/####");
    assert_warns(&layered, &["more than one grid"]);
}

#[test]
fn what_is_no_level_is_refused_by_name() {
    for (text, cause) in [
        ("{\"at\": {\n\"x\": 1.5,\n\"y\": 3.5\n}}", "no grid"),
        ("{\"path\": [[1, 1], [0, 3], [2, 0]]}", "no grid"),
        ("{\"tiles\": [1, 1, 1, 1, 1,\n0, 0, 1, 1, 1,\n1, 1]}", "no grid"),
        ("{\"map\": [[1, 1, 1],\n[1, 0, 1] [1, 1, 1]]}", "level:2:11: invalid JSON"),
        ("{\"map\": [[1, 1, 1],\n[1, 0, 1],\n[1, 1", "cut off"),
        ("{\"jsonVersion\": \"1.5.3\", \"defs\": {}, \"levels\": []}", "LDtk"),
        ("PWAD\u{1}\0\0\0", "a WAD that is not in a file"),
        ("TED5v1.0\0\u{1}", "GAMEMAPS"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn json_is_read_inside_a_fence_and_in_tileds_javascript() {
    let level = sample("level.json").replace("1]\n", "1], // last\n");
    for text in [format!("```json\n{level}```\n"), format!("Here it is:\n\n```\n{level}```\nEnjoy!")] {
        assert_eq!(start(&parse(&text)), (2.5, 1.5, 270.0), "{text}");
    }
    let tiled = sample("keys.tmj");
    let export = format!("(function(name,data){{\n module.exports = data;\n}})(\"keys\",\n{tiled});");
    assert_eq!(contents(&parse(&export)), contents(&parse(&tiled)));
}

#[test]
fn comments_keep_the_lines_and_pythons_strings_are_none() {
    assert_refused("/* one\ntwo */\n{\"map\": [[1, 1, 1] [1, 0, 1]]}", "level:3:20: invalid JSON");
    assert_eq!(plan(&parse("{\"map\": [\n'####',\n'#..#',\n'####',\n]}")), "####/#..#/####");
}

#[test]
fn a_start_may_have_a_height_and_a_direction() {
    let level = |keys: &str| {
        parse(&format!("{{{keys}, \"map\": [\"11111\", \"10001\", \"10001\", \"10001\", \"11111\"]}}"))
    };
    for keys in [
        r#""player": {"x": 3.5, "y": 0.5, "z": 2.5, "facing": "north"}"#,
        r#""player": {"x": 3.5, "y": 2.5, "z": 0.5, "facing": "north"}"#,
        r#""player": {"x": 3, "z": 2, "heading": 0}"#,
        r#""spawn": {"forward": [0, 0, -1], "position": [3.5, 0, 2.5]}"#,
        r#""player": {"dir": {"x": 0, "y": -1}, "plane": {"x": 0.66, "y": 0}, "pos": {"x": 3.5, "y": 2.5}}"#,
        r#""player": {"planeX": 0.66, "dirX": 0, "dirY": -1, "posX": 3.5, "posY": 2.5}"#,
        r#""player_dir_x": 0, "playerDirY": -1, "player_x": 3.5, "playerPosY": 2.5"#,
    ] {
        let map = level(keys);
        assert_warns(&map, &[]);
        assert_eq!(start(&map), (3.5, 2.5, 0.0), "{keys}");
    }
    assert_eq!(start(&level(r#""start": {"x": 1, "y": 1, "dirX": -1, "dirY": 0}"#)), (1.5, 1.5, 270.0));
    assert_warns(&level(r#""start": [1.5, 1.6, 3.5]"#), &["both rows with floor"]);
    assert_warns(&level(r#""start": [1, 9, 3]"#), &["ignored"]);
}

#[test]
fn the_start_is_the_players_own_in_the_grid_that_is_read() {
    const MAP: &str = r#""map": ["11111", "10001", "10001", "11111"]"#;
    let (enemy, player) = (r#""x": 1, "y": 1"#, r#""x": 3, "y": 2"#);
    let small = r#""map": ["111", "101", "111"]"#;
    for (keys, warnings) in [
        (format!(r#""spawners": [{{{enemy}}}], "start": {{{player}}}, {MAP}"#), &[][..]),
        (format!(r#""spawn": {{{enemy}}}, "playerStart": [3, 2], {MAP}"#), &[]),
        (format!(r#""spawnEnemy": {{{enemy}}}, "spawnPlayer": {{{player}}}, {MAP}"#), &[]),
        (format!(r#""spawns": {{"enemies": [{{{enemy}}}], "player": {{{player}}}}}, {MAP}"#), &[]),
        (format!(r#""spawns": [{{{enemy}, "type": "rat"}}, {{{player}, "type": "player"}}], {MAP}"#), &[]),
        (format!(r#""spawns": [[3, 2], [1, 1]], {MAP}"#), &["which place is the player's"]),
        (format!(r#""spawners": [{{{player}}}], {MAP}"#), &["which place is the player's"]),
        (
            format!(r#""all": [{{{small}, "start": [1, 1]}}, {{{MAP}, "start": [3, 2]}}]"#),
            &["more than one grid"],
        ),
    ] {
        let map = parse(&format!("{{{keys}}}"));
        assert_eq!((map.start.x, map.start.y), (3.5, 2.5), "{keys}");
        assert_warns(&map, warnings);
    }
}
