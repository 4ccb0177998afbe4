use super::*;

const HEADER: &str = "NO checks.xpm\nSO checks.xpm\nWE checks.xpm\nEA checks.xpm\nF 1,2,3\nC 4,5,6\n\n";
const GRID: &str = "1111\n10N1\n1111\n";

#[test]
fn a_scene_has_its_ceiling_doors_sprites_and_start() {
    let map = parse(&sample("room.cub"));
    assert_warns(&map, &[]);
    assert_eq!(
        (plan(&map).as_str(), start(&map)),
        ("~~#####~~/###...###/#.......#/#########", (1.5, 2.5, 90.0))
    );
    let door = map.cell(3, 2).unwrap();
    assert_eq!((door.floor.mean_color(), door.ceiling.as_ref().unwrap().mean_color()), (0xdc6400, 0x0a141e));
    assert_eq!(door.door, Some(wall(&map, 0, 1)));
    assert_eq!(
        map.things.iter().map(|thing| (thing.x, thing.y, thing.sprite.width())).collect::<Vec<_>>(),
        [(4.5, 1.5, 2)]
    );
}

#[test]
fn each_texture_is_the_one_seen_when_looking_its_way() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["art/my walls", "maps"] {
        std::fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    for (name, red) in [("n", 1), ("s", 2), ("w", 3), ("e", 4)] {
        std::fs::write(
            folder.path().join(format!("art/my walls/{name}.ppm")),
            format!("P3 1 1 255 {red} 0 0\n"),
        )
        .unwrap();
    }
    // From the map's folder, and from the folder above, where its author ran the game.
    let header = "NO ../art/my walls/n.ppm\nSO ..\\art\\my walls\\s.ppm\nWE ./art/my walls/w.ppm # west\nEA\tart/my walls/e.ppm\n";
    let map = Map::parse(
        &format!("{header}F 0,0,0\nC art/my walls/n.ppm\n{GRID}"),
        folder.path().join("maps/a.cub"),
    )
    .unwrap();
    assert_warns(&map, &[]);
    let sides = map.cell(0, 0).unwrap().wall.clone().unwrap();
    assert_eq!(sides.each_ref().map(|side| side.mean_color() >> 16), [2, 3, 1, 4]);
    assert_eq!(map.cell(1, 1).unwrap().ceiling.as_ref(), Some(&sides[2]));
}

#[test]
fn cells_may_be_spaced_out() {
    for grid in
        ["1 1 1 1\n1 0 N 1\n1 1 1 1", "1\t1\t1\t1\n1\t0\tN\t1\n1\t1\t1\t1", " 1  1 1 1\n1 0 N 1\n1 1 1 1"]
    {
        let map = parse(&format!("{HEADER}{grid}"));
        assert_eq!((plan(&map).as_str(), start(&map)), ("####/#..#/####", (2.5, 1.5, 0.0)));
        assert_warns(&map, &[]);
    }
}

#[test]
fn what_cub3d_refuses_loads_with_a_warning() {
    for (from, to, cause) in [
        ("EA checks.xpm\n", "", "`EA` is missing"),
        ("EA checks.xpm", "EA", "`EA` is missing"),
        ("EA checks.xpm", "EA gone.xpm", "gone.xpm: no such file"),
        ("EA checks.xpm", "EA room.cub", "is not a PNG"),
        ("C 4,5,6\n", "", "`C` is missing"),
        ("C 4,5,6", "C 4,5,256", "colour `4,5,256`"),
        ("C 4,5,6", "C 4,5", "colour `4,5`"),
        ("C 4,5,6", "C 4 5 6", "colour `4 5 6`"),
        ("C 4,5,6", "C 4,5,6\n2 10", "unknown key `2`"),
        ("C 4,5,6", "C 4,5,6\n1 textures\\wall1", "unknown key `1`"),
        ("C 4,5,6", "C 4,5,6,", "colour `4,5,6,`"),
        ("C 4,5,6", "C 4,5,6\nC 4,5,6", "duplicate"),
        ("C 4,5,6", "C 4,5,6\nR 0 480", "resolution"),
        ("C 4,5,6", "C 4,5,6\nFT ./floor.xpm", "unknown key `FT`"),
        ("C 4,5,6", "C 4,5,6\n1 ./textures/wall1", "unknown key `1`"),
        ("C 4,5,6", "C 4,5,6\n3 10,20,1", "unknown key `3`"),
        ("C 4,5,6", "C 4,5,6\nLEVEL 101", "unknown key `LEVEL`"),
        ("NO", "My map\nNO", "unknown key `My`"),
        ("10N1", "1001", "no player"),
        ("10N1", "1SN1", "more than one player"),
        ("10N1", "1kN1", "unknown symbol `k`"),
        ("10N1", "12N1", "`S` is missing"),
        ("10N1", "1DN1", "`D` is missing"),
        ("10N1", "00N1", "not closed"),
        ("10N1", "1 N1", "spaces inside"),
        ("10N1", " 0N1", "not closed"),
        ("10N1", "\n10N1", "blank line"),
        ("10N1", "10N1\t1", "tab"),
    ] {
        let map = parse(&format!("{HEADER}{GRID}").replacen(from, to, 1));
        assert_warns(&map, &[cause]);
        assert_eq!(map.height(), 3, "{to}");
    }
    assert_warns(&parse(&format!("{GRID}{HEADER}")), &["not the last"]);
    assert_eq!(plan(&parse(&format!("{HEADER}1111\n1Nxy\n1111"))), "####/#.../####");
    assert_refused(&format!("{HEADER} #1111"), "no map grid");
    assert_warns(&parse(&format!("{HEADER}1111\n#0N1\n1111")), &["`#`", "not closed"]);
    assert_refused(HEADER, "no map grid");
}

#[test]
fn a_row_of_invented_cells_is_still_a_row() {
    let map = parse(&format!("{HEADER}MAP\nGGGGG\nGhh0G\n1N001\nGkk0G\nGGGGG\nend"));
    assert_eq!((map.width(), map.height(), start(&map)), (5, 5, (1.5, 2.5, 0.0)));
    assert_warns(
        &map,
        &["key `MAP`", "key `end`", "not the last", "`G` (14 cells)", "`h`", "`k`", "not closed"],
    );
}

#[test]
fn doors_and_sprites_without_a_texture_get_built_in_ones() {
    let map = parse(&format!("{HEADER}11111\n1ND21\n11111"));
    assert_eq!(
        (&map.cell(2, 1).unwrap().door, &map.things[0].sprite),
        (&Some(builtin("door")), &builtin("barrel"))
    );
}

#[test]
fn private_symbols_never_cost_a_row() {
    for grid in ["11111\n/:,=1\n1N001\n11111", "/1111\n10001\n1N001\n11111", "11111\n//001\n1N001\n1111\\"] {
        let map = parse(&format!("{HEADER}{grid}"));
        assert_eq!((map.width(), map.height(), start(&map)), (5, 4, (1.5, 2.5, 0.0)), "{grid}");
        assert!(map.warnings().iter().any(|warning| warning.message().contains("unknown symbol `/`")));
    }
}

#[test]
fn spaces_are_floor_where_walls_enclose_them_and_floor_touches_them() {
    let map = parse(&format!("{HEADER}  1111111\n111  1  1\n1N   1  1\n111111111"));
    assert_eq!(plan(&map), "~~#######/###..#~~#/#....#~~#/#########");
    assert_warns(&map, &["5 in all"]);
}

#[cfg(feature = "game")]
#[test]
fn a_sky_opens_a_ceiling_that_is_only_a_colour() {
    for (ceiling, is_open) in [("C 4,5,6", true), ("C ./checks.xpm", false)] {
        let text = format!("{HEADER}{GRID}").replace("C 4,5,6", ceiling);
        let files = [("a.cub", text.into_bytes()), ("checks.xpm", sample("checks.xpm").into())];
        let mut game = skycaster::game::Game::load(&skycaster::Assets::memory(files), "a.cub").unwrap();
        game.set_sky(&skycaster::Sky::default());
        assert_eq!(game.levels()[0].cell(1, 1).unwrap().ceiling.is_none(), is_open);
    }
}

#[test]
fn a_row_that_starts_like_a_key_is_a_row() {
    let map = parse(&format!("{HEADER}111111\nS 0001\n111111\n"));
    assert_eq!((map.height(), start(&map)), (3, (0.5, 1.5, 180.0)));
}
