//! Tiled's properties, classes and objects as the map format's keys.

use skycaster::CellKey;

use super::tiled::{CSV, TILESET, layer, tmx};
use super::*;

fn with_object(attributes: &str, properties: &[(&str, &str)]) -> Map {
    let properties: String =
        properties.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    let object = format!("<object {attributes}><properties>{properties}</properties></object>");
    parse(&tmx(&format!("{TILESET}{}<objectgroup>{object}</objectgroup>", layer("walls", CSV))))
}

/// `keys.tmj` is `keys.tmx` as Tiled exports it.
#[test]
fn json_gives_the_same_map_as_xml() {
    let (xml, json) = (parse(&sample("keys.tmx")), parse(&sample("keys.tmj")));
    assert_eq!(contents(&json), contents(&xml));
    assert_warns(&json, &[]);
}

#[test]
fn properties_of_the_map_its_layers_and_its_tiles_are_keys() {
    let map = parse(&sample("keys.tmx"));
    assert_warns(&map, &[]);
    assert_eq!((map.name.as_str(), map.atmosphere.fog, map.sky.drift), ("1984", 0x102030, 2.0));
    let cell = |x, y| map.cell(x, y).unwrap();
    assert_eq!(
        (cell(0, 0).top, cell(4, 2).floor_height, &cell(4, 2).floor),
        (Some(1.5), 0.25, &builtin("cobble"))
    );
    assert_eq!(
        (cell(4, 1).door.as_ref().map(Texture::mean_color), cell(4, 1).lock.as_deref()),
        (Some(0xff), Some("gold"))
    );
    assert_eq!(
        map.storey_cells().map(|(base, at, _)| (base, at)).collect::<Vec<_>>(),
        [(2.0, (2, 1)), (2.0, (3, 1))]
    );

    let mut facing_west = map;
    facing_west.start.heading = 270.0;
    assert_eq!([0.05, 0.2, 0.45].map(|time| ahead(&facing_west, time)), [0xff0000, 0xff, 0xff0000]);
}

#[test]
fn objects_are_things_lights_and_shapes() {
    let Map { things, lights, shapes, .. } = parse(&sample("keys.tmx"));
    let [key, barrel] = &things[..] else { panic!("{things:?}") };
    assert_eq!((key.x, key.y, key.z, key.height, key.opacity), (2.5, 1.5, Some(2.0), 0.5, 0.5));
    assert_eq!(
        (&*key.kind, &*key.name, &barrel.sprite, barrel.solid),
        ("key", "gold", &builtin("barrel"), true)
    );
    assert_eq!(
        lights.iter().map(|it| (it.x, it.y, it.radius, it.color)).collect::<Vec<_>>(),
        [(2.0, 2.0, 2.0, 0xff8000)]
    );

    let [wall, pool, pane, hole] = &shapes[..] else { panic!("{shapes:?}") };
    assert!(
        matches!(wall.keys[..], [CellKey::Wall(Some(_))])
            && wall.points == [[1.0, 3.0], [1.5, 3.0], [1.0, 2.5]]
    );
    assert_eq!(pool.points, [[3.5, 2.0], [3.5, 2.5], [3.25, 2.5], [3.25, 2.0]]);
    let [CellKey::Floor(Some(water)), CellKey::Name(name)] = &pool.keys[..] else { panic!("{pool:?}") };
    assert_eq!((water.placement().scroll, name.as_str()), ([0.1, 0.0], "pool"));
    assert_eq!((&pane.keys[..], pane.points.len()), (&[CellKey::Pane(Some(builtin("glass")))][..], 3));
    assert!(hole.void && hole.points.len() == 24);

    let door = &with_object("type='door' x='15' y='8' width='2' height='8'", &[]).shapes[0];
    assert_eq!(door.points, [[2.0, 1.0], [2.0, 2.0]]);
}

#[test]
fn a_property_that_cannot_be_used_costs_only_a_warning() {
    let area = "x='8' y='8' width='4' height='4'";
    for (attributes, property, causes) in [
        (area, ("flor_height", "1"), &["`flor_height` is not read", "is left out"][..]),
        (area, ("light", "true"), &["`light` must be a finite number, not `true`, so it is left out"]),
        (area, ("push", "true"), &["cannot have `push`"]),
        ("name='start' x='12' y='12'", ("radius", "2"), &["`radius` does not apply to the start"]),
    ] {
        let map = with_object(attributes, &[property]);
        assert_warns(&map, causes);
        assert_eq!(map.shapes, []);
    }
    let low = layer("walls", CSV)
        + &layer("ceiling", CSV)
            .replace("<data", "<properties><property name='ceiling_height' value='-1'/></properties><data")
            .replace('0', "1");
    let map = parse(&tmx(&format!("{TILESET}{}", low.replace("'-1'", "'-2'"))));
    assert_warns(&map, &["some cells' properties are left out"]);
}

#[test]
fn a_template_in_either_syntax_gives_what_its_object_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("parts")).unwrap();
    write("checks.xpm", &sample("checks.xpm"));
    write(
        "parts/set.tsj",
        r#"{"type": "tileset", "tilewidth": 1, "tileheight": 1, "image": "../checks.xpm"}"#,
    );
    write(
        "parts/imp.tx",
        "<template><tileset firstgid='11' source='set.tsj'/><object type='enemy' gid='13' width='4' height='4'>\
         <properties><property name='solid' value='true'/><property name='radius' value='1'/></properties></object></template>",
    );
    write(
        "parts/imp.tj",
        r#"{"type": "template", "tileset": {"firstgid": 11, "source": "set.tsj"}, "object": {"type": "enemy", "gid": 13,
            "width": 4, "height": 4, "properties": [{"name": "solid", "value": true}, {"name": "radius", "value": 1}]}}"#,
    );
    for name in ["imp.tx", "imp.tj"] {
        let object = format!(
            "<object template='parts/{name}' x='10' y='14'><properties><property name='radius' value='0.5'/></properties></object>"
        );
        let map = Map::parse(
            &tmx(&format!("{TILESET}{}{object}", layer("walls", CSV))),
            folder.path().join("a.tmx"),
        )
        .unwrap();
        assert_warns(&map, &[]);
        let imp = &map.things[0];
        assert_eq!(
            (imp.x, imp.y, &*imp.kind, imp.solid, imp.radius, imp.sprite.mean_color()),
            (1.5, 1.5, "enemy", true, 0.5, 0xff)
        );
        assert!(map.files().iter().any(|file| file.ends_with(name)));
    }
}

/// A map in each syntax whose object 1 has a trigger with these actions, and whose object 2 is a door with no name.
fn with_actions(xml: &str, json: &str) -> [String; 2] {
    let xml = format!(
        "<map width='3' height='1' tilewidth='64' tileheight='64' orientation='orthogonal'>\
         <layer name='walls' width='3' height='1'><data encoding='csv'>0,0,0</data></layer><objectgroup>\
         <object id='1' name='porch' x='0' y='0' width='64' height='64'><properties>\
         <property name='on' value='enter'/><property name='do' type='list'>{xml}</property></properties></object>\
         <object id='2' type='door' x='128' y='0' width='8' height='64'/></objectgroup></map>"
    );
    let json = format!(
        r#"{{"width": 3, "height": 1, "tilewidth": 64, "tileheight": 64, "orientation": "orthogonal", "tilesets": [],
        "layers": [{{"type": "tilelayer", "name": "walls", "width": 3, "height": 1, "data": [0, 0, 0]}},
        {{"type": "objectgroup", "objects": [{{"id": 1, "name": "porch", "x": 0, "y": 0, "width": 64, "height": 64,
        "properties": [{{"name": "on", "value": "enter"}}, {{"name": "do", "type": "list", "value": [{json}]}}]}},
        {{"id": 2, "type": "door", "x": 128, "y": 0, "width": 8, "height": 64}}]}}]}}"#
    );
    [xml, json].map(|text| parse(&text).to_toml(".").unwrap())
}

#[test]
fn a_list_holds_actions_and_a_reference_names_its_object() {
    let item = |member: &str| format!("<item type='class'><properties>{member}</properties></item>");
    let xml = [
        "<property name='say' value='42'/>",
        "<property name='open' type='object' value='2'/>",
        "<property name='give' type='class'><properties><property name='Open' type='int' value='2'/></properties></property>",
        "<property name='exit' type='bool' value='true'/>",
    ];
    let json = [r#"{"say": "42"}"#, r#"{"open": 2}"#, r#"{"give": {"Open": 2}}"#, r#"{"exit": true}"#];
    let [xml, json] = with_actions(
        &(xml.map(item).concat() + "<item value='{ wait = 0.5 }'/>"),
        &(json.map(|value| format!(r#"{{"type": "class", "value": {value}}}, "#)).concat()
            + r#"{"type": "string", "value": "{ wait = 0.5 }"}"#),
    );
    let actions = r#"{ say = "42" }, { open = "object id 2" }, { give = { Open = 2 } }, { exit = true }, { wait = 0.5 }"#;
    assert!(xml.split_whitespace().collect::<Vec<_>>().join(" ").contains(actions), "{xml}");
    assert!(xml.contains(r#"name = "object id 2""#), "{xml}");
    assert_eq!(json, xml);
}

#[test]
fn a_class_that_sets_no_member_is_told_of() {
    let object = "<object x='8' y='8' width='8' height='8' name='plate'><properties><property name='on' value='use'/>\
                  <property name='do' value='[]'/><property name='needs' type='class'/></properties></object>";
    let map = parse(&tmx(&format!("{TILESET}{}<objectgroup>{object}</objectgroup>", layer("walls", CSV))));
    assert_warns(&map, &["`needs` sets no member"]);
}

#[test]
fn a_default_that_only_the_project_has_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let members =
        r#"[{"name": "radius", "value": 9}, {"name": "flicker", "value": 0}, {"name": "mood", "value": 1}]"#;
    let project =
        format!(r#"{{"propertyTypes": [{{"name": "light", "type": "class", "members": {members}}}]}}"#);
    std::fs::write(folder.path().join("game.tiled-project"), project).unwrap();
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    for (own, causes) in
        [("", &["`radius` that the project"][..]), ("<property name='radius' value='3'/>", &[])]
    {
        let object = format!("<object type='light' x='24' y='24'><properties>{own}</properties></object>");
        let text = tmx(&format!("{TILESET}{}<objectgroup>{object}</objectgroup>", layer("walls", CSV)));
        for place in ["level.tmx", "maps/level.tmx"] {
            let path = folder.path().join(place);
            std::fs::copy(sample_path("checks.xpm"), path.with_file_name("checks.xpm")).unwrap();
            assert_warns(&Map::parse(&text, path).unwrap(), causes);
        }
    }
}
