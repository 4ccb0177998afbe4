use super::*;

const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="checks.xpm"/></tileset>"#;
const CSV: &str = r#"<data encoding="csv">1,1,1,1,1,0,0,2,1,1,1,1</data>"#;

fn tmx(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">{body}</map>"#)
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="3">{data}</layer>"#)
}

fn base64(compression: &str, text: &str) -> String {
    format!("<data encoding='base64' compression='{compression}'>\n  {text}\n</data>")
}

#[test]
fn named_layers_give_walls_floor_ceiling_and_void() {
    let map = parse(&sample("layers.tmx"));
    assert_warns(&map, &[]);
    assert_eq!((plan(&map).as_str(), start(&map)), ("~###/#..#/####", (2.5, 1.5, 270.0)));
    let cell = |x| map.cell(x, 1).unwrap();
    assert_eq!((wall(&map, 0, 1).mean_color(), cell(1).floor.mean_color()), (0xff0000, 0x0000ff));
    assert_eq!(
        (cell(1).ceiling.as_ref().unwrap().sheet().rect, &cell(2).ceiling),
        (Some([1, 1, 1, 1]), &None)
    );
}

#[test]
fn an_infinite_map_is_cropped_and_a_tile_may_have_its_own_image() {
    let map = parse(&sample("chunks.tmx"));
    assert_warns(&map, &[]);
    assert_eq!((plan(&map).as_str(), start(&map)), ("####/#..#/####", (1.5, 1.5, 90.0)));
    assert_eq!((wall(&map, 0, 0).width(), wall(&map, 3, 1).mean_color()), (2, 0x0000ff));
}

#[test]
fn every_encoding_is_read() {
    let tiles: String = "111110021111"
        .chars()
        .map(|gid| format!("<tile gid=\"{gid}\"/>").replace(" gid=\"0\"", ""))
        .collect();
    for data in [
        CSV.into(),
        format!("<data>{tiles}</data>"),
        base64("", "AQAAAAEAAAABAAAAAQAAAAEAAAAAAAAAAAAAAAIAAAABAAAAAQAAAAEAAAABAAAA"),
        base64("zlib", "eJxjZGBgYETDMMCERQ4AAUgADA=="),
        base64("gzip", "H4sIAAAAAAACA2NkYGBgRMMwwIRFDgDa6OqlMAAAAA=="),
        base64("zstd", "KLUv/SAwgQEAAQAAAAEAAAABAAAAAQAAAAEAAAAAAAAAAAAAAAIAAAABAAAAAQAAAAEAAAABAAAA"),
    ] {
        let map = parse(&tmx(&format!("{TILESET}{}", layer("any name", &data))));
        assert_warns(&map, &[]);
        assert_eq!(
            (plan(&map).as_str(), wall(&map, 3, 1).sheet().rect),
            ("####/#..#/####", Some([1, 0, 1, 1]))
        );
    }
}

#[test]
fn an_external_tileset_has_margins_spacing_and_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sets")).unwrap();
    image::RgbImage::from_fn(7, 4, |x, _| [x as u8, 0, 0].into())
        .save(folder.path().join("sets/a&b.png"))
        .unwrap();
    let tileset = r#"<tileset tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="a&amp;b.png"/></tileset>"#;
    std::fs::write(folder.path().join("sets/set.tsx"), tileset).unwrap();
    let text = tmx(&format!(r#"<tileset firstgid="1" source="sets\set.tsx"/>{}"#, layer("walls", CSV)));
    let map = Map::parse(&text, folder.path().join("level.tmx")).unwrap();
    assert_warns(&map, &[]);
    assert_eq!(wall(&map, 3, 1).sheet().rect, Some([4, 1, 2, 2]));
    assert_eq!(map.files()[1..], ["sets/a&b.png", "sets/set.tsx"].map(|name| folder.path().join(name)));
}

#[test]
fn each_guess_gets_a_warning() {
    let walls = layer("walls", CSV);
    for (body, cause) in [
        (format!(r#"<tileset firstgid="1" source="gone.tsx"/>{walls}"#), "gone.tsx: no such file"),
        (format!("{}{walls}", TILESET.replace("checks", "gone")), "gone.xpm: no such file"),
        (format!("{TILESET}{}", walls.replace(",2,", ",99,")), "does not fit"),
        (format!("{TILESET}{}", walls.replace(",2,", ",2147483650,")), "flipped"),
        (format!("{TILESET}{}", walls.replace("0,0", "3,3")), "tile 2 is read as the floor"),
        (format!("{TILESET}{walls}{}", layer("enemies", CSV)), "`enemies` is ignored"),
        (walls.clone(), "no tileset"),
    ] {
        let map = parse(&tmx(&body));
        assert_warns(&map, &[cause]);
        assert_eq!(plan(&map), "####/#..#/####");
    }
}

#[test]
fn beside_a_floor_a_layer_whose_name_suggests_walls_is_the_walls() {
    let floor = layer("floor", &CSV.replace('0', "1"));
    for name in ["Collision", "blocks", "north"] {
        let map = parse(&tmx(&format!("{TILESET}{floor}{}", layer(name, CSV))));
        assert_warns(&map, &["is read as the walls"]);
        assert_eq!(plan(&map), "####/#..#/####", "{name}");
    }
}

#[test]
fn unnamed_layers_are_told_apart_by_what_they_hold() {
    let (full, empty) = (CSV.replace('0', "1"), CSV.replace(['1', '2'], "0"));
    for layers in [
        layer("Tile Layer 1", &full) + &layer("Tile Layer 2", CSV),
        layer("Tile Layer 1", CSV) + &layer("Tile Layer 2", &empty),
        layer("background", &empty) + &layer("walls", CSV),
        layer("floor", CSV),
    ] {
        assert_eq!(plan(&parse(&tmx(&format!("{TILESET}{layers}")))), "####/#..#/####", "{layers}");
    }
}

#[test]
fn the_start_is_where_tiled_shows_it() {
    for objects in [
        r#"<objectgroup><object name="player" gid="1" x="16" y="16"/>"#,
        r#"<objectgroup offsetx="8"><object name="player" x="12" y="12"/>"#,
        r#"<objectgroup><object type="start" x="12" y="12"/><object name="player" x="20" y="12"/>"#,
    ] {
        let map = parse(&tmx(&format!("{TILESET}{}{objects}</objectgroup>", layer("walls", CSV))));
        assert_eq!((map.start.x, map.start.y), (2.5, 1.5), "{objects}");
    }
}

#[test]
fn a_broken_map_names_its_cause() {
    let whole = tmx(&format!("{TILESET}{}", layer("walls", CSV)));
    for (text, cause) in [
        (whole.replace("</map>", ""), "cut off"),
        (whole.replace("0,0,", "0,"), "not 4×3"),
        (whole.replace("0,0,", "0,x,"), "not a valid Tiled map"),
        (whole.replace(CSV, &base64("zlib", "eJxjZGBgYETDMMCEJAYAAOwACg==")), "not 4×3"),
        (whole.replace(CSV, &base64("zlib", "eNrtwTEBAAAAwqD1T20KP6AAAAAAgLcBE4gAAQ==")), "not 4×3"),
        (whole.replace(CSV, &base64("", "AQAAAAEAAAA=")), "fewer tiles"),
        (whole.replace("width=\"4\"", "width=\"100000\""), "4096"),
        (whole.replace("</map>", r#"<object name="start" x="1" y="1"/></map>"#), "inside a wall"),
        (whole.replace("</map>", r#"<object name="start" x="NaN" y="1"/></map>"#), "outside"),
        (tmx(TILESET), "no tile layer"),
        (format!("<?xml version=\"1.0\"?>{TILESET}"), "not a Tiled map"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn an_object_of_a_tileset_is_not_the_start() {
    let tileset = TILESET.replace("</tileset>", r#"<tile id="0"><object name="start"/></tile></tileset>"#);
    assert_eq!(start(&parse(&tmx(&format!("{tileset}{}", layer("walls", CSV))))), (1.5, 1.5, 90.0));
}

#[test]
fn claimed_sizes_and_deep_groups_cost_nothing() {
    let tileset = TILESET.replace("firstgid", "tilecount=\"4000000000\" firstgid");
    let (open, close) = ("<group>".repeat(100_000), "</group>".repeat(100_000));
    assert_eq!(
        plan(&parse(&tmx(&format!("{tileset}{open}{}{close}", layer("walls", CSV))))),
        "####/#..#/####"
    );
}
