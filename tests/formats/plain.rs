use super::*;

const ROOM: &str = "#####/#...#/#.#.#/#####";
const PACKED: &str = "11111\n10001\n10101\n11111\n";

fn separated(gap: &str) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n";
    PACKED.lines().map(row).collect()
}

/// `text` with `before` and `after` around each line.
fn wrapped(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn spellings() -> Vec<String> {
    let mut grids: Vec<String> = ["", " ", "  ", "   ", "\t", ",", ", ", ";", " ; "].map(separated).into();
    grids.extend([
        PACKED.replace('1', "#").replace('0', "."),
        PACKED.replace('1', "#").replace('0', " "),
        PACKED.replace('1', "W").replace('0', "-"),
        PACKED.replace('0', "_"),
        PACKED.replace('0', " "),
        separated(" ").replace('1', "#").replace('0', "."),
        separated(" ").replace('1', "12"),
        separated(" ").replace('1', "117"),
        separated(" ").replace('0', "00").replace('1', "01"),
        separated(" ").replace('0', "0.0").replace('1', "1.0"),
        separated(", ").replace('0', "0x00").replace('1', "0x1F"),
        separated(",").replace('0', ""),
        separated("\t").replace('0', ""),
        separated("|"),
        wrapped(&separated(","), "", ","),
        wrapped(&separated(","), ",,", ",,,"),
        wrapped(&separated("\",\""), "\"", "\""),
        wrapped(&separated("\",\""), "\"\",\"", "\",\"\""),
        wrapped(&separated("]["), "[", "]"),
        wrapped(PACKED, "\"", "\""),
        wrapped(PACKED, "\t", ""),
        wrapped(PACKED, "", ","),
        wrapped(PACKED, "", "\\"),
        wrapped(&separated(","), "", ";"),
        wrapped(&separated(" "), "", ";"),
        separated(" ").replace('0', "000").replace('1', "001"),
        wrapped(PACKED, "", " // row"),
        wrapped(PACKED, "  - ", ""),
        "+-+-+\n|   |\n| + |\n+---+\n".into(),
    ]);
    grids
}

#[track_caller]
fn assert_all_are_the_room(texts: impl IntoIterator<Item = String>) {
    let guesses = |map: &Map| map.warnings().iter().filter(|it| !it.message().contains("left out")).count();
    let reading = |text: &str| try_parse(text).map(|map| (plan(&map), guesses(&map))).ok();
    let misread = texts.into_iter().filter(|text| reading(text) != Some((ROOM.into(), 0)));
    let told: Vec<String> = misread.map(|text| format!("{text:?} gives {:?}", reading(&text))).collect();
    assert!(told.is_empty(), "{}", told.join("\n"));
}

#[test]
fn every_spelling_is_read_whatever_is_written_around_it() {
    let above = [
        "",
        "5 4",
        "4 5",
        "5,4",
        "5x4",
        "5\n4",
        "5 4\n1.5 2.5 90",
        "2.5 1.5\n5 4",
        "2 1\n5 4",
        "5\n4\n2\nX=wall",
        "# 1 : wall\n# 2 :\n# 3 :",
        "My first level",
        "Level 1",
        "level1",
        "# A comment\n# 1 = wall, 0 = floor",
        "// 2024-01-31",
        "% A comment",
        "Maze\n=========",
        "width: 5\nheight: 4\nname: \"It's mine\"",
        "w=5\nh=4",
        "[Level 1]",
        "MAP",
        "Title,,,,\n,,,,",
        "sep=;",
        "NO EXIT",
        "5 4 2 2 90 60",
        "# ****** #\n#        #\n# Cellar #\n# ****** #",
        "0xFF0000\n0x00FF00",
        "w 5\nh 4",
        "x 3\ny 2",
        "Maze\n~~~~~",
        "8:6",
    ];
    let below = [
        "2 1",
        "end",
        "player: 2 1",
        "# the end",
        "e 2 3 9",
        "1 = wall",
        "1 - brick",
        "Legend:\n1 wall\n0 floor",
    ];
    let mut texts = Vec::new();
    for grid in spellings() {
        texts.extend(above.map(|lines| format!("{lines}\n{grid}")));
        texts.extend(below.map(|lines| format!("{grid}\n{lines}\n")));
        texts.extend([grid.replace('\n', "\n\n"), grid.replacen('\n', "\n// inside\n", 2)]);
    }
    assert_all_are_the_room(texts);
}

#[test]
fn array_literals_are_read() {
    let commas = separated(", ");
    let hashes = PACKED.replace('1', "#").replace('0', ".");
    assert_all_are_the_room([
        format!("#define W 5\nint map[4][W] =\n{{\n{}}};", wrapped(&commas, "  {", "}, // it's a row")),
        format!("const map = [ /* 1, 2 */\n{}];\nexport default map;", wrapped(&commas, "[", ",],")),
        format!("_ = False\nmini_map = [\n{}]", wrapped(&commas.replace('0', "_"), "    [", "],  # row")),
        format!("[{}]", wrapped(&commas, "[", "],").replace('\n', " ")),
        format!("MAP = (\n{})", wrapped(&commas, "(", "),")),
        format!("int map[] = {{ // walls\n{}}};", wrapped(&commas, "", ", // row")),
        format!("[{}]", wrapped(&separated(" "), " [", "]")),
        format!("map = [\n{}]", wrapped(&hashes, "    '", "',")),
        format!("map = [{}];", wrapped(&separated(" "), "  ", ";").trim_matches([' ', ';', '\n'])),
        format!("map = [{}]", wrapped(&separated(" "), "  ", "").trim()),
        format!("{{\"name\": \"Cellar\", \"rows\": [{}]}}", wrapped(&hashes, "\"", "\",").replace('\n', "")),
        format!("[{}]", wrapped(&separated("', '").replace('1', "#"), "['", "'],")),
        wrapped(&hashes, "map += L\"", "\";"),
        wrapped(&commas, "{", "},"),
        wrapped(&commas, "map[0] = [", "];"),
        format!("char *map =\n{};", wrapped(PACKED, "\"", "\\n\"")),
        format!("MAP = \"\"\"\n{hashes}\"\"\""),
        format!("map = {{\n{}}}", wrapped(&commas, " {", "}, -- was {1, 2, 2, 2, 1}")),
        format!("map = {{\n{}}}", wrapped(&commas, " {", "},\n--[[\n{1, 2, 2, 2, 1},\n]]")),
        format!("int map[][5] = {{\n{}}};", wrapped(&commas, " {", "},\n#if 0\n{1, 2, 2, 2, 1},\n#endif")),
    ]);
    for rows in
        ["[1]*3,\n[1,0,1],\n[1,1,1]", "[1,1,1],\n[1] + [0] + [1],\n[1,1,1]", "[1,1,1],\n[1,0,1],\n[1] * 3"]
    {
        assert_refused(&format!("m = [\n{rows}\n]"), "an expression");
    }
    assert_refused("|1|1|1|\n|-|-|-|\n|1|0|1|\n|1|1|1|", "Markdown");
    assert_refused("int map[] = {1, 1, 1, 1, 0, 1, 1, 1, 1};", "width is unknown");
    assert_refused("int map[] = {\n1, 1, 1, 1, 1, 0, 0, 1,\n1, 0, 0, 1, 1, 1, 1, 1,\n};", "width is unknown");
    assert_refused("[[1 1 ... 1 1]\n [1 0 ... 0 1]\n ...\n [1 1 ... 1 1]]", "shortened");
    assert_refused("[[1, 1, 1],\n[1, 0, 1],\n[1, 1", "never closed");
}

#[test]
fn numbers_are_built_in_textures_and_wrap() {
    let map = parse("1 2 16\n17 0 18\n1 1 1");
    assert_eq!(
        [(1, 0), (2, 0), (0, 1), (2, 1)].map(|(x, y)| wall(&map, x, y)),
        ["stone", "rust", "brick", "stone"].map(builtin)
    );
    assert_eq!(map.cell(1, 1).unwrap().ceiling, None);
}

#[test]
fn markers_give_the_start() {
    for marker in ["P", "@", "p", "s", "x"] {
        let map = parse(&format!("######\n#...{marker}#\n######"));
        assert_eq!((start(&map), plan(&map).as_str()), ((4.5, 1.5, 270.0), "######/#....#/######"));
        assert_warns(&map, &[]);
    }
    assert_warns(&parse("######\n#.x.x#\n######"), &["`x` (2 cells)"]);
    assert_warns(&parse("######\n#.P.@#\n######"), &["2 cells mark the start"]);
}

#[test]
fn ragged_and_odd_rows_keep_their_cells() {
    for (text, expected) in [
        ("  111\n11101\n10001\n11111", "~~###/###.#/#...#/#####"),
        ("111 111\n101 101\n111 111", "###~###/#.#~#.#/###~###"),
        ("    1 1 1\n1 1 1 0 1\n1 1 1 1 1", "~~###/###.#/#####"),
        ("2222222222\n2     2  3\n2222222222", "##########/#.....#..#/##########"),
        (
            "#####\n# # #\n# # #\n# # #\n# # #\n# # #\n# # #\n#####",
            "#####/#.#.#/#.#.#/#.#.#/#.#.#/#.#.#/#.#.#/#####",
        ),
        ("#######\n#abcd.#\n#,,,,,#\n#######", "#######/#.....#/#.....#/#######"),
        ("111\n101\n111", "###/#.#/###"),
        (
            "11111111\n1      1\n1      1\n1 111111\n1 1\n1 1\n111",
            "########/#......#/#......#/#.######/#.#~~~~~/#.#~~~~~/###~~~~~",
        ),
        ("1,2,1\n2,0,1\n1,0,1,1,1,2\n1,0,0,0,0,1\n1,1,1,1,2,1", "###~~~/#.#~~~/#.####/#....#/######"),
        ("oops,1,1,1,1\n1,1,0,0,1\n1,1,1,1,1", ".####/##..#/#####"),
        ("#DIV/0!,1,1,1,1\n1,1,0,0,1\n1,1,1,1,1", ".####/##..#/#####"),
        ("0 0 0\n0 -1 0\n0 0 0", ".../.../..."),
        ("1,1,1,1\n1,-1,0,0\n1,0,0,1", "####/#.../#..#"),
        ("+-+-+\n|  #|\n+---+", "#####/#..##/#####"),
        ("10 10\n11111\n10001\n11111", "#####/#...#/#####"),
        ("######\n# Cellar\n######\n111\n101\n101\n111", "###/#.#/#.#/###"),
        ("BBBB\nB  B\nBBBB", "####/#..#/####"),
        (
            "oak,oak,oak,oak,oak\noak,,,,oak\noak,oak,,oak,oak\n,oak,,oak,\n,oak,oak,oak,",
            "#####/#...#/##.##/.#.#./.###.",
        ),
        ("QRS QRS QRS QRS\nQRS ZZZ ZZZ QRS\nQRS QRS QRS QRS", "####/#..#/####"),
        ("#### ####\n#       #\n# . # . #\n#### ####", "####.####/#.......#/#...#...#/####.####"),
        ("1111\n\n1001\n1001\n1111", "####/#..#/#..#/####"),
        ("0,0,0,0\n0,-1,-1,0\n0,0,0,0", "####/#..#/####"),
        ("111\n1011\n10011\n111111", "###~~~/#.##~~/#..##~/######"),
        ("A,B,C,D\n1,1,1,1\n1,0,0,1\n1,1,1,1", "####/#..#/####"),
        ("1 art/a.png\n2 art/b.png\n3 art/c.png\n1111\n1001\n1111", "####/#..#/####"),
        ("1 1 1 1 1 1\n6 0 0 0 0 6\n7 0 0 0 7\n5 0 0 0 0 5", "######/#....#/#...#~/#....#"),
        ("XXXX\n1001\n1111", "####/#..#/####"),
        ("V1,V2,V3\n1,1,1\n1,0,1\n1,1,1", "###/#.#/###"),
        ("+-+-+\n    |\n+-+-+", "#####/....#/#####"),
        ("99999\n00009\n99999", "#####/....#/#####"),
        ("#####\n    #\n### #\n#    \n#####", "#####/....#/###.#/#..../#####"),
        ("#####\n# # #\n  #\n#   #\n#####", "#####/#.#.#/..#../#...#/#####"),
        ("#####\n#   #\n     \n#   #\n#####", "#####/#...#/...../#...#/#####"),
        ("1 1 1 1\n1 0 2 1\n1 1 1 1\n\n2 2 1", "####/#.##/####"),
        ("WWWWWWWW\nW  WW  W\nWWW W WW\nWWWWWWWW", "########/#..##..#/###.#.##/########"),
        ("3 3\n111\n101\n111", "###/#.#/###"),
        ("1 2 3\n4 0 5\n6 7 8", "###/#.#/###"),
        ("1,1,1\n1,,\n,,\n,,1", "###/#../.../..#"),
    ] {
        assert_eq!(plan(&parse(text)), expected, "\n{text}");
    }
}

#[test]
fn a_cell_with_several_fields_is_read_as_its_first() {
    for (gap, mark) in [(" ", ":"), (",", ":"), ("\t", ":"), ("\t", ","), (" ", ",")] {
        let map = parse(&separated(gap).replace('0', "0:0:7").replace('1', "2:0:3").replace(':', mark));
        assert_eq!((plan(&map).as_str(), wall(&map, 0, 0)), (ROOM, builtin("stone")));
        assert_warns(&map, &["several fields"]);
    }
}

#[test]
fn one_wide_number_in_a_tall_grid_is_still_one_cell() {
    let rows = |y| if y == 71 { "1 12 1\n" } else { "1 0 1\n" };
    let map = parse(&(0..200).map(rows).collect::<String>());
    assert_eq!((map.width(), wall(&map, 1, 71)), (3, builtin("tiles")));
}

#[test]
fn each_guess_gets_a_warning() {
    for (text, cause) in [
        ("111\n100\n111", "open at (2, 1)"),
        ("1111\n10?1\n1111", "unknown symbol `?`"),
        ("1 1 1 1\n1 0 -1 1\n1 0 0 1\n1 1 1 1", "unknown symbol `-1`"),
        ("XXXX\nX  X\nXXXX", "`X` is read as a wall"),
        ("wwww\nw  w\nwwww", "`w` is read as a wall"),
        ("████\n█  █\n████", "`█` is read as a wall"),
        ("111\n101\n111\n\n222\n202\n222", "more than one grid"),
        ("9 9\n1111\n1001\n1111", "4×3"),
        ("1111\n10N1\n1111", "facing north"),
        ("1 1 1 1\n1     1\n1 1 1 1", "blank throughout"),
        ("walls:\n111\n101\n111\nfloor:\n222\n222\n222", "more than one grid"),
    ] {
        assert_warns(&parse(text), &[cause]);
    }
}

#[test]
fn the_borders_symbols_are_walls_and_so_are_others_of_their_sort() {
    for text in [
        "K,K,L,K,K\nM,,,,M\nK,,R,,K\nK,L,K,K,K",
        "K,K,L,K,K\nM,0,0,0,M\nK,0,R,0,K\nK,L,K,K,K",
        "P;P;L;P;P\nL;;;;L\nP;;R;;P\nP;L;P;P;P",
        "oak,pine,oak,pine,oak\nslate,,,,slate\nslate,,red brick,,slate\nslate,slate,slate,slate,slate",
        "slate oak slate oak slate\nslate 0 0 0 slate\nslate 0 column 0 slate\noak oak oak oak oak",
        "W-1\tW-1\tW-1\tW-1\tW-1\nW-1\t\t\t\tW-1\nW-1\t\tW-3\t\tW-1\nW-1\tW-1\tW-1\tW-1\tW-1",
        "XX2XX\nX   X\nX 3 2\nXXXXX",
        "ABABA\nA...A\nB.C.B\nABABA",
    ] {
        let map = parse(text);
        assert_eq!(plan(&map), ROOM, "\n{text}");
        assert_warns(&map, &["wall"]);
    }
    assert_eq!(plan(&parse("XXXXX\nX.e.X\nX.K.X\nXXEXX")), "#####/#...#/#...#/##.##");
    assert_eq!(plan(&parse("XXXXX\nXoooX\nXo1oX\nXXXXX")), ROOM);
}

#[test]
fn of_stacked_layers_the_walls_are_read() {
    let (floor, things) = ("33333\n".repeat(4), "00000\n00700\n00000\n00000\n");
    for text in [
        format!("5 4\n{PACKED}\n{floor}\n{floor}"),
        format!("{floor}\n{things}\n{PACKED}"),
        format!("5 4\n{PACKED}{floor}"),
        format!("The Lighthouse\n{PACKED}\n{things}"),
        format!("wallHeights\n{}\nmap\n{PACKED}", PACKED.replace("101", "100")),
        format!("{PACKED}{things}"),
        format!("{PACKED}# The floor\n{floor}"),
        format!("5 4\n{PACKED}\n5 4\n{things}"),
        format!("[floor]\n22222\n20002\n20002\n22222\n[walls]\n{PACKED}"),
        format!("{},,,,\n{}", separated(","), "3,3,3,3,3\n".repeat(4)),
        format!(
            "floors = [{}]\nwalls = [{}]",
            "[3, 3, 3, 3, 3],\n".repeat(4),
            wrapped(&separated(", "), "[", "],")
        ),
    ] {
        let map = parse(&text);
        assert_eq!(plan(&map), ROOM, "\n{text}");
        assert_warns(&map, &["more than one grid"]);
    }
    assert_eq!(parse("111\n101\n101\n\n101\n101\n111").height(), 6);
}

#[test]
fn a_note_beside_the_grid_gives_the_start() {
    for (note, expected) in [
        ("start 3 1 south", (3.5, 1.5, 180.0)),
        ("Player: (1.25, 2.75), heading 45", (1.25, 2.75, 45.0)),
        ("start_y = 2\nstart_x = 3\nplayer_speed = 9", (3.5, 2.5, 0.0)),
        ("players 2\nplayer1.x = 3\nplayer1.y = 2", (3.5, 2.5, 0.0)),
        ("spawn row 1 col 3 W", (3.5, 1.5, 270.0)),
        ("spawn enemy 1 1 east\nspawn player 3 2 west", (3.5, 2.5, 270.0)),
        ("spawn 1 1\nstart 3 2\nplayer facing south", (3.5, 2.5, 180.0)),
    ] {
        for text in [format!("{note}\n{PACKED}"), format!("{PACKED}{note}")] {
            let map = parse(&text);
            assert_eq!((plan(&map).as_str(), start(&map)), (ROOM, expected), "{note}");
            assert_warns(&map, &[]);
        }
    }
    assert_eq!(start(&parse(&format!("start,3,2,,\n{}", separated(",")))), (3.5, 2.5, 0.0));
    assert_warns(&parse(&format!("spawn 1 1\nspawn 3 2\n{PACKED}")), &["which place is the player's"]);
    assert_warns(&parse(&format!("start 2 2\n{PACKED}")), &["inside a wall, so it is ignored"]);
    assert_warns(&parse(&format!("start x 1.5 y 1.6 z 2.5\n{PACKED}")), &["both rows with floor"]);
}

#[test]
fn lines_that_only_look_like_a_grid_are_refused() {
    for text in [
        "PPKP PKPP GPGP\nKPPP GPPP PPGP\nPGPP PPPG KPPK\nPPPK PPGP GPPG",
        "4\n0 0 320 0\n48\n320 0 320 240\n48\n320 240 0 240\n48",
        "0,0,640,0\n640,0,640,480\n640,480,0,480\n0,480,0,0",
        "0.0 0.0 4.5 0.0\n4.5 0.0 4.5 3.5\n4.5 3.5 0.0 0.0",
        "0,0,4,0\n4,0,4,3\n4,3,0,3\n0,3,0,0",
        "1,2,3,4,5\n1,1,1,1,1\n1,0,0,0,1\n1,1,1,1,1",
        "255,0,0\n0,255,0\n0,0,255\n0,0,0",
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0",
        "0,0,5,0\n5,0,5,5\n5,5,0,5\n0,5,0,0",
        "     [,1] [,2] [,3]\n[1,]    1    1    1\n[2,]    1    0    1\n[3,]    1    1    1",
        "wall,0,0,8,0\nwall,8,0,8,8\nwall,8,8,0,0",
        "wall 0 0 8 0\nwall 8 0 8 8\nwall 8 8 0 0",
        "00000\n01110\n01110\n00000",
        "5 3 2 1 90\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1",
        ",0,1,2,3\n0,1,1,1,1\n1,1,0,0,1\n2,1,1,1,1",
        "0,0,0,0\n7,\u{2212}1,\u{2212}1,7\n7,\u{2212}1,\u{2212}1,7\n7,\u{2212}1,7,7\n7,\u{2212}1,7,7",
        "12x10\n03x04\nwall:art/slate.png",
    ] {
        let cause = errors(text)[0].summary();
        assert!(cause.contains("no grid") || cause.contains("nothing shows"), "{cause}");
    }
}

/// The numbers of the lines that the messages name as left out.
fn left_out(problems: &[Problem]) -> Vec<usize> {
    let lists = problems.iter().filter_map(|problem| problem.message().split_once(" left out"));
    let runs = lists.flat_map(|(list, _)| list.split(','));
    let numbers = |run: &str| run.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<usize>>();
    runs.map(numbers).flat_map(|ends| ends[0]..=ends[ends.len() - 1]).collect()
}

#[test]
fn every_line_is_a_row_or_is_named_or_the_file_is_refused() {
    const EXTRAS: [&str; 14] = [
        "Level 9",
        "5 4",
        "1 1",
        "1 0 1",
        "111",
        "11011",
        "// note",
        "# a remark",
        "=====",
        "x: 1",
        "",
        "255 0 0",
        "XXXXX",
        "1,1",
    ];
    let (mut rng, grids) = (fastrand::Rng::with_seed(5), spellings());
    let (file, mut loaded) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for _ in 0..1500 {
        let mut lines: Vec<&str> = rng.choice(&grids).unwrap().lines().collect();
        for _ in 0..rng.u8(1..4) {
            lines.insert(rng.usize(..=lines.len()), rng.choice(EXTRAS).unwrap());
        }
        let text = lines.join("\n");
        std::fs::write(file.path(), &text).unwrap();
        let (Some(map), problems) = Map::inspect(file.path()) else { continue };
        let named = left_out(&problems);
        let rows = (1..).zip(&lines).filter(|(number, line)| !line.is_empty() && !named.contains(number));
        assert_eq!(rows.count(), map.height(), "\n{text}\n{problems:?}");
        loaded += 1;
    }
    assert!(loaded > 500, "{loaded}");
}

#[test]
fn a_line_that_could_be_a_row_is_never_left_out() {
    for text in [
        format!("{}1 0 1", separated(" ")),
        format!("1,1,1,1,1,,1 = wall\n{}", &separated(",")[10..]),
        "BRGMK\nB...K\nR...G\nKMGRB".into(),
        format!("map: {}", wrapped(PACKED, "     ", "").trim_start()),
        "11111\n10001\n10001\nwait here\n10001\n".into(),
        format!("11111\n\n{PACKED}"),
        "1 1 1 1\n1 0 0 1\n1 0 0 1\n1 0".into(),
        "1 1 1 1\n1 0 0 1\n1 0 0 1\n1 0 0".into(),
        "oak,oak,oak\noak,,oak\noak,,oak\nThe cellar\noak,oak,oak".into(),
    ] {
        assert_refused(&text, "a row");
    }
}

#[test]
fn a_sheets_quotes_and_its_words_for_no_number_cost_it_no_row() {
    let sheet = "title,,,\n,1,1,1\n,1,,1\n,1,1,1\n,,,\n";
    let quoted = wrapped(&sheet.replace(',', "\",\""), "\"", "\"");
    assert_eq!(plan(&try_parse(&quoted).unwrap()), "###/#.#/###");
    for word in ["NaN", "inf"] {
        let map = try_parse(&sheet.replacen(",1", &format!(",{word}"), 1)).unwrap();
        assert!(plan(&map).ends_with("##/#.#/###"), "{word} gives {}", plan(&map));
    }
}

#[test]
fn walls_of_percent_signs_or_of_drawn_lines_and_no_break_spaces_keep_every_row() {
    let percent = PACKED.replace('1', "%").replace('0', " ");
    for text in [percent, "┌───┐\n│   │\n│ │ │\n└─┴─┘".into(), separated("\u{a0}")]
    {
        assert_eq!(plan(&parse(&text)), ROOM, "{text}");
    }
    assert_eq!(plan(&parse("┌─────┐\n│ @   │\n│  │  │\n└──┴──┘")), "#######/#.....#/#..#..#/#######");
}

#[test]
fn a_space_among_dots_is_floor_where_walls_enclose_it() {
    let map = parse("#####\n#. .#\n#.#.#\n#####");
    assert_eq!(plan(&map), ROOM);
    assert_warns(&map, &["the spaces inside the walls are read as floor"]);
}

#[test]
fn ini_headings_and_full_width_digits_change_nothing() {
    let mut texts = vec![PACKED.replace('1', "１").replace('0', "０"), PACKED.replacen("101", "1０１", 1)];
    for grid in [PACKED.into(), separated(" "), separated(","), PACKED.replace('1', "#").replace('0', ".")] {
        texts.push(format!("[map]\nwidth=5\nname=\"Cellar\"\n{grid}\n[player]\nspeed=2\n"));
        texts.push(format!("[map]\n{grid}"));
    }
    assert_all_are_the_room(texts);
    for text in [
        "0 1111\n1 1001\n2 1111",
        "5: 111\n6: 101\n7: 101\n8: 111",
        "1,1,1,1\n2,1,0,1\n3,1,0,1\n4,1,1,1",
        "1111\n10٣1\n1111",
    ] {
        assert_refused(text, "nothing shows");
    }
}

#[test]
fn a_blank_line_inside_tileds_export_changes_nothing() {
    let rows = ["0,0,0,0,0", "7,-1,-1,-1,7", "7,-1,3,-1,-1", "7,-1,-1,-1,0", "0,0,2,0,0"];
    for at in 1..rows.len() {
        let text = format!("{}\n\n{}", rows[..at].join("\n"), rows[at..].join("\n"));
        assert_eq!(plan(&parse(&text)), "#####/#...#/#.#../#...#/#####", "{text}");
    }
}

#[test]
fn a_maze_whose_floor_is_blanks_keeps_every_row_and_column() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (wall, stretch) = (random.choice(["#", "1", "X", "W", "█"]).unwrap(), random.usize(1..=3));
        let (width, height) = (2 * random.usize(2..5) + 1, random.usize(4..8));
        // Rows that repeat are the likeliest to be taken for cells with blanks between them.
        let is_wall = |x: usize, y: usize, is_cut: bool| {
            y == 0 || y == height - 1 || x.is_multiple_of(2) && (x == 0 || x == width - 1 || !is_cut)
        };
        let mut row = |y| {
            let cut = random.usize(..2 * width);
            String::from_iter(
                (0..width).map(|x| if is_wall(x, y, x == cut) { "#" } else { "." }.repeat(stretch)),
            )
        };
        let expected = (0..height).map(&mut row).collect::<Vec<_>>().join("/");
        let text = expected.replace('/', "\n").replace('#', wall).replace('.', " ");
        assert_eq!(plan(&parse(&text)), expected, "\n{text}");
    }
    let map = parse("##  ######\n##  ##  ##\n##  ##  ##\n##  P   ##\n######  ##\n");
    assert_eq!((map.width(), map.height(), start(&map).0), (10, 5, 4.5));
}
