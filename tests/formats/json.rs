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
fn keys_that_are_not_read_are_named_even_on_one_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let level = r#""level": {"width": 3, "sky": 2, "map": [[1, 1, 1], [1, 0, 1], [1, 1, 1]]}"#;
    std::fs::write(&file, format!(r#"{{{level}, "start": [1, 1], "sprites": [{{"x": 1}}]}}"#)).unwrap();
    let (_, problems) = Map::inspect(&file);
    assert!(
        problems.iter().any(|it| it.message() == "these keys are not read: `sky`, `sprites`"),
        "{problems:?}"
    );
}
