use fastrand::Rng;

use super::*;

#[track_caller]
fn assert_printable(message: &str) {
    assert!(message.lines().all(|line| line.len() < 2000), "{message:.3000}");
    assert!(
        message.len() < 100_000 && message.chars().all(|c| c == '\n' || !c.is_control()),
        "{message:.3000?}"
    );
}

#[test]
fn what_is_no_map_is_refused_with_its_cause() {
    let deep = |open: &str| open.repeat(100_000);
    for (text, cause) in [
        (String::new(), "empty"),
        (" \n\t\n".into(), "empty"),
        ("\u{89}PNG\r\n\0\0".into(), "binary"),
        ("Dear reader,\n\nthis is not a map.\nSorry.\n".into(), "no grid"),
        ("{\"name\": \"thing\", \"size\": 3}".into(), "no grid"),
        ("11111".into(), "no grid"),
        ("version = 1".into(), "no `[map]`"),
        ("[map]".into(), "`grid`"),
        ("[map]\ngrid = '''\n111\n10".into(), "cut off"),
        (deep("["), "no grid"),
        (format!("[map]\ngrid = {}", deep("[")), "TOML"),
        (format!("[map]\ngrid = {}", deep("{a=")), "TOML"),
        (format!("[map]\n{}a = 1", deep("a.")), "TOML"),
        (format!("<map>{}", deep("<group>")), "nested 40 deep"),
        (format!("{{\"tilesets\": [], {}{}}}", deep("\"layers\": [{"), deep("}]")), "nested 40 deep"),
    ] {
        assert_refused(&text, cause);
    }
    assert!(Map::load(sample_path("gone.toml")).unwrap_err().to_string().contains("gone.toml: no such file"));
    assert!(Map::load(sample_path("")).unwrap_err().to_string().contains("more than one map"));
}

#[test]
fn each_limit_is_met_exactly_and_refused_one_past() {
    let things =
        |count| format!("things = [{}]\n[map]\ngrid = '0'", "{ sprite = 1, x = 0, y = 0 },".repeat(count));
    let wide = |count| format!("{0}\n{0}", "0".repeat(count));
    let tall = |count| format!("[map]\ngrid = '''\n{}'''", "0\n".repeat(count));
    assert_eq!(parse(&things(100_000)).things.len(), 100_000);
    assert_eq!((parse(&wide(4096)).width(), parse(&tall(4096)).height()), (4096, 4096));
    assert_refused(&things(100_001), "limit is 100000");
    assert_refused(&wide(4097), "4096×4096");
    assert_refused(&tall(4097), "4096×4096");
    assert_refused(&format!("[map]\nx = [{}]", "{},".repeat(1 << 20)), "too many");

    assert_refused(&format!("[map]\nx = [{}]", "1,".repeat(1 << 21)), "too many");
    let paths: String = (0..=16_384).map(|number| format!("'{number}.png',")).collect();
    assert_refused(&format!("[map]\ntextures = [{paths}]"), "16384 image files");
    assert_refused(&"101\n".repeat(100_000), "4096×4096");

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(Map::load(file.path()).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn messages_are_short_and_printable_whatever_the_input() {
    let long = "x".repeat(1 << 20);
    let keys: String = (0..10_000).map(|number| format!("key{number} = 1\n")).collect();
    for text in [
        format!("[map]\n{long} = 1"),
        format!("[map]\nname = '{long}' oops {long}"),
        format!("[map]\ngrid = '0'\n[defaults]\nfloor = '{long}.png'"),
        format!("[map]\n{keys}"),
        "[map]\n\"\\u001b[2J\\u0007\" = 1".into(),
        "[map]\nname = \u{1b}]0;title\u{7}\u{9b}".into(),
    ] {
        assert_printable(&Map::parse(&text, "bad\u{1b}[0m.toml").unwrap_err().to_string());
    }
}

fn mutate(text: &mut Vec<char>, rng: &mut Rng) {
    const PIECES: [&str; 16] = [
        "\n",
        " ",
        "\t",
        ",",
        "\"",
        "'",
        "[",
        "}",
        "<",
        "-1",
        "0",
        "é",
        "\u{1b}",
        "nan",
        "1e99",
        "4294967296",
    ];
    let start = rng.usize(..=text.len());
    let end = (start + rng.usize(..12)).min(text.len());
    match rng.u8(..8) {
        0 => text.truncate(start),
        1 | 2 => drop(text.drain(start..end)),
        3 => drop(text.splice(start..start, text[start..end].to_vec())),
        4 => drop(text.splice(start..end, rng.choice(PIECES).unwrap().chars())),
        _ => drop(text.splice(start..start, rng.choice(PIECES).unwrap().chars())),
    }
}

#[test]
fn any_mutated_text_gives_a_map_that_converts_or_an_error() {
    let mut rng = Rng::with_seed(2);
    for name in SAMPLES {
        let (original, mut loaded) = (sample(name), 0);
        for _ in 0..400 {
            let mut text: Vec<char> = original.chars().collect();
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut text, &mut rng));
            match try_parse(&String::from_iter(text)) {
                Ok(map) => {
                    assert_eq!(contents(&parse(&map.to_toml(sample_path("")).unwrap())), contents(&map));
                    map.warnings().iter().for_each(|warning| assert_printable(&warning.to_string()));
                    loaded += 1;
                }
                Err(error) => assert_printable(&error.to_string()),
            }
        }
        assert!((1..400).contains(&loaded), "{name} loaded {loaded} times");
    }
}

#[test]
fn a_file_that_is_not_utf8_is_told_so_at_the_first_lost_character() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), b"[map]\nname = 'Caf\xe9'\ngrid = '0'").unwrap();
    let map = Map::load(file.path()).unwrap();
    assert_warns(&map, &["not UTF-8"]);
    assert_eq!((map.warnings()[0].line(), map.warnings()[0].column()), (Some(2), Some(12)));
}

#[test]
fn only_a_near_miss_gets_a_did_you_mean() {
    for (key, is_near) in
        [("grdi", true), ("Name", true), ("textrues", true), ("gold", false), ("me", false), ("stop", false)]
    {
        let summary = errors(&format!("[map]\ngrid = '0'\n{key} = 1"))[0].summary();
        assert_eq!(
            (summary.contains("did you mean"), summary.contains("it can be one of: name, ")),
            (is_near, !is_near),
            "{summary}"
        );
    }
}

#[test]
fn a_brace_or_a_quote_that_is_left_open_is_blamed_where_it_opens() {
    for (rest, opening, line) in [
        ("[legend]\na = { wall = 1\nb = {}\n", "{", 4),
        ("textures = [\n  { image = 'brick',\n  'moss',\n]\n", "{", 4),
        ("textures = ['brick'\n\n[sky]\n", "[", 3),
        ("[legend]\na = { wall = \"brick }\nb = {}\n", "\"", 4),
        ("name = 'a # ]\n", "'", 3),
    ] {
        let problem = &errors(&format!("[map]\nsize = [1, 1]\n{rest}"))[0];
        assert!(problem.message().contains(&format!("this `{opening}` is never closed")), "{problem}");
        assert_eq!(problem.line(), Some(line), "{problem}");
    }
}
