use super::*;

pub const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="checks.xpm"/></tileset>"#;
pub const CSV: &str = r#"<data encoding="csv">1,1,1,1,1,0,0,2,1,1,1,1</data>"#;

pub fn tmx(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">{body}</map>"#)
}

pub fn layer(name: &str, data: &str) -> String {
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
        (format!("{TILESET}{walls}<imagelayer name='sky'/>"), "image layer `sky` is left out"),
        (format!("{TILESET}{walls}<object type='cat' x='9' y='9'/>"), "point object `cat` is left out"),
        (format!("{TILESET}{walls}<object gid='1' x='99' y='9'/>"), "from 0 to 4, so it is left out"),
        (format!("{TILESET}{walls}<object template='gone.tx' gid='1' y='9'/>"), "gone.tx: no such file"),
        (
            format!("{}{walls}", TILESET.replace("source", "trans='ff0000' source")).replace(",2,", ",3,"),
            "seen through",
        ),
        (format!("{TILESET}{}", walls.replace("0,0", "3,3")), "tile 2 is read as the floor"),
        (format!("{TILESET}{walls}{}", layer("enemies", CSV)), "`enemies` is ignored"),
        (format!("{TILESET}<group tintcolor='#ff0000'>{walls}</group>"), "`tintcolor` is left out"),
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
        r#"<objectgroup><object name="player" gid="1" x="19.5" y="12.5"/>"#,
        r#"<objectgroup offsetx="8"><object name="player" x="12" y="12"/>"#,
        r#"<objectgroup><object type="start" x="12" y="12"/><object name="player" x="20" y="12"/>"#,
        r#"<objectgroup><object name="player" x="24" y="8" width="8" height="8" rotation="90"/>"#,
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
        (whole.replace("0,0,", "0,x,"), "not 4×3"),
        (whole.replace(CSV, &base64("zlib", "eJxjZGBgYETDMMCEJAYAAOwACg==")), "not 4×3"),
        (whole.replace(CSV, &base64("zlib", "eNrtwTEBAAAAwqD1T20KP6AAAAAAgLcBE4gAAQ==")), "not 4×3"),
        (whole.replace(CSV, &base64("", "AQAAAAEAAAA=")), "not 4×3"),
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
fn offsets_alignment_classes_and_isometry_all_move_the_start() {
    let (walls, start_at) = (layer("walls", CSV), |x, y| {
        format!("<objectgroup><object name='start' x='{x}' y='{y}'/></objectgroup>")
    });
    let tile_at = |x, y| {
        format!(
            "{walls}<objectgroup><object name='start' gid='1' x='{x}' y='{y}' width='8' height='8'/></objectgroup>"
        )
    };
    let tileset_with = |child: &str| TILESET.replace("</tileset>", &format!("{child}</tileset>"));
    for text in [
        tmx(&format!(
            "{TILESET}{walls}<group offsetx='4'><group offsetx='4' offsety='8'>{}</group></group>",
            start_at(12, 4)
        )),
        tmx(&format!(
            "{TILESET}{}{}",
            walls.replace("name=", "offsetx='-8' offsety='3' name="),
            start_at(12, 15)
        )),
        tmx(&(TILESET.replace("firstgid", "objectalignment='topleft' firstgid") + &tile_at(16, 8))),
        tmx(&(TILESET.replace("firstgid", "objectalignment='center' firstgid") + &tile_at(20, 12))),
        tmx(&(tileset_with("<tileoffset x='1' y='-1'/>") + &tile_at(8, 24))),
        tmx(&(tileset_with("<tile id='0' type='player'/>") + &tile_at(16, 16).replace("name='start'", ""))),
        tmx(&format!("{TILESET}{walls}{}", start_at(20, 12)))
            .replace("orthogonal", "isometric")
            .replace("tilewidth=\"8", "tilewidth=\"16"),
    ] {
        let map = parse(&text);
        assert_eq!((map.start.x, map.start.y), (2.5, 1.5), "{text}");
    }
}

#[test]
fn a_layer_is_placed_by_its_offset_from_the_walls() {
    let ceiling = layer("ceiling", &CSV.replace("1,1,1,1,1,0,0,2,1,1,1,1", "0,3,0,0,0,0,0,0,0,0,0,0"));
    let map = parse(&tmx(&format!(
        "{TILESET}{}{}",
        layer("walls", CSV),
        ceiling.replace("name=", "offsetx='8' offsety='8' name=")
    )));
    assert_eq!([1, 2].map(|x| map.cell(x, 1).unwrap().ceiling.is_some()), [false, true]);
}

#[test]
fn a_tile_is_flipped_as_tiled_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let shade = |x: u32, y: u32| 60 * (2 * y + x + 1);
    image::RgbImage::from_fn(2, 2, |x, y| [0, 0, shade(x, y) as u8].into())
        .save(folder.path().join("a.png"))
        .unwrap();
    let tileset = "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='a.png'/></tileset>";
    for flags in 0..8_u32 {
        let text = tmx(&format!(
            "{tileset}{}",
            layer("walls", &CSV.replace(",2,", &format!(",{},", flags << 29 | 1)))
        ));
        let map = Map::parse(&text, folder.path().join("a.tmx")).unwrap();
        let again = Map::parse(&map.to_toml(folder.path()).unwrap(), folder.path().join("a.toml")).unwrap();
        // The axes are swapped first, so they are swapped back last.
        let expected =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| match (x ^ flags >> 2, y ^ flags >> 1 & 1) {
                (x, y) if flags & 1 == 1 => shade(y, x),
                (x, y) => shade(x, y),
            });
        for map in [map, again] {
            let mut frame = Frame::new(2, 2).unwrap();
            frame.draw_image(&wall(&map, 3, 1), 0, [0, 0, 2, 2]);
            assert_eq!(frame.pixels(), expected, "{flags:03b}");
        }
    }
}

#[test]
fn a_claimed_number_of_tiles_costs_nothing() {
    let tileset = TILESET.replace("firstgid", "tilecount=\"4000000000\" firstgid");
    assert_eq!(plan(&parse(&tmx(&format!("{tileset}{}", layer("walls", CSV))))), "####/#..#/####");
}

#[test]
fn a_tileset_that_is_not_utf8_is_told_so() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), b"<tileset name='Caf\xe9'/>").unwrap();
    let unused = format!("<tileset firstgid='99' source='{}'/>", file.path().display());
    assert_warns(&parse(&tmx(&format!("{TILESET}{unused}{}", layer("walls", CSV)))), &["is not UTF-8"]);
}

/// Two cells of floor, with an object layer.
fn with_objects(group: &str, objects: &str) -> Map {
    parse(&tmx(&format!("{TILESET}{}<objectgroup {group}>{objects}</objectgroup>", layer("walls", CSV))))
}

#[test]
fn a_tile_object_is_what_its_class_or_its_layers_name_says() {
    let tile = |more: &str| format!("<object gid='2' x='17' y='15' width='8' height='8' {more}/>");
    for (group, object) in [
        ("name='Doors'", tile("name='gate'")),
        ("class='door'", tile("name='gate'")),
        ("name='walls'", tile("name='gate' type='door'")),
    ] {
        let map = with_objects(group, &object);
        assert_warns(&map, &[]);
        let cell = map.cell(2, 1).unwrap();
        assert_eq!((cell.door.as_ref().unwrap().sheet().rect, &*cell.name), (Some([1, 0, 1, 1]), "gate"));
        assert!(map.things.is_empty());
    }
    assert!(with_objects("name='panes'", &tile("")).cell(2, 1).unwrap().pane.is_some());
    let drawn = with_objects("name='doors'", "<object x='16' y='8' width='8' height='8'/>");
    assert!(drawn.cell(2, 1).unwrap().door.is_some());
    let wide = with_objects("name='doors'", "<object gid='2' x='8' y='16' width='16' height='8'/>");
    assert_eq!(wide.shapes[0].points, [[1.0, 1.5], [3.0, 1.5]]);
    let block = with_objects("name='walls'", "<object gid='3' x='16' y='12' width='4' height='4'/>");
    assert!(matches!(block.shapes[0].keys[..], [skycaster::CellKey::Wall(Some(_))]));
    assert_eq!(with_objects("name='walls'", &tile("")).things.len(), 1, "its picture is clear");
    assert_eq!(with_objects("name='doors'", &tile("type='key'")).things[0].kind, "key");
}

#[test]
fn a_things_opacity_is_its_own_times_its_layers() {
    let map = with_objects("opacity='0.5' mode='normal'", "<object gid='1' x='8' y='16' opacity='0.5'/>");
    assert_warns(&map, &[]);
    assert_eq!(map.things[0].opacity, 0.25);
}

#[test]
fn a_capsule_has_straight_sides_and_round_ends() {
    let map = with_objects("", "<object type='floor' x='8' y='8' width='16' height='8'><capsule/></object>");
    let points = &map.shapes[0].points;
    let from_spine = |&[x, y]: &[f64; 2]| (x - x.clamp(1.5, 2.5)).hypot(y - 1.5);
    assert!(points.iter().all(|point| (from_spine(point) - 0.5).abs() < 1e-9), "{points:?}");
    assert!([[1.5, 1.0], [2.5, 1.0], [3.0, 1.5], [1.0, 1.5]].iter().all(|point| points.contains(point)));
}

#[test]
fn what_has_no_like_here_is_warned_of_by_name() {
    let walls = layer("walls", CSV);
    let colliding = |shape: &str| {
        let tile =
            format!("<tile id='0' width='8' height='8'><objectgroup>{shape}</objectgroup></tile></tileset>");
        TILESET.replace("</tileset>", &tile) + &walls
    };
    let faint = "<object type='wall' x='17' y='9' width='2' height='2' opacity='0.5'/>";
    for (body, causes) in [
        (format!("{TILESET}<group opacity='0.5'>{walls}</group>"), &["`walls` has an opacity"][..]),
        (format!("{TILESET}<group mode='multiply'>{walls}</group>"), &["blend mode `multiply`"]),
        (format!("{TILESET}{walls}{faint}"), &["opacity of an object"]),
        (colliding("<object x='0' y='0' width='8' height='8'/>"), &[]),
        (colliding("<object x='0' y='4' width='8' height='4'/>"), &["collision shape of tile 0"]),
        (colliding("<object width='8' height='8'><ellipse/></object>"), &["collision shape of tile 0"]),
    ] {
        assert_warns(&parse(&tmx(&body)), causes);
    }
}
