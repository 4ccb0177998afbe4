//! Follows `docs/tutorial.md` in an empty folder.

use serde_json::{Value, json};

use super::*;

/// What a reader might press to win the finished game. In the yard: north, east, pull the lever, back to
/// the door and through it. In the lair: stand and fire, and then walk on.
const WIN: &str = "skycaster-recording = 2
rules = 2
map = ''
start = { x = 1.5, y = 3.5, z = 0.5, heading = 90, pitch = 0, fov = 80 }
input = '''
70 4 0 0
160 1 0 0
1 0 -5760 0
1 64 0 0
1 0 5760 0
49 8 0 0
30 0 0 0
100 1 0 0
360 128 0 0
400 1 0 0
'''
";

/// Does what the sentence before a block says: it names a file last, and may add "to the end of" it.
fn save(folder: &Path, Passage { prose, code, .. }: &Passage) {
    let sentence = prose.replace('\n', " ");
    let sentence = sentence.rsplit(". ").next().unwrap();
    let path = folder.join(sentence.rsplit('`').nth(1).expect("the sentence names a file"));
    let before = if sentence.contains("to the end of") { read(&path) } else { String::new() };
    fs::write(&path, before + code).unwrap();
    // A game's level needs the game's kinds.
    let game = path.with_file_name("game.toml");
    try_map(if game.exists() { &game } else { &path });
}

#[test]
fn the_tutorial_can_be_followed() {
    let (page, folder) = (read(&root().join("docs/tutorial.md")), tempfile::tempdir().unwrap());
    let folder = folder.path();
    for passage in passages(&page) {
        for line in passage.prose.lines().filter_map(|line| line.strip_prefix("    skycaster ")) {
            match line.split(' ').collect::<Vec<_>>()[..] {
                // Playing needs a display, so the map's first view stands in for it.
                [map] => try_map(&folder.join(map)),
                [_, "--record", file] => fs::write(folder.join(file), WIN).unwrap(),
                ref arguments => drop(run(folder, arguments)),
            }
        }
        if !passage.code.is_empty() {
            save(folder, &passage);
        }
    }
    for made in ["room.txt", "clouds/px.png", "plan.png", "above.png"] {
        assert!(folder.join(made).is_file(), "{made}");
    }
    let map = skycaster::Map::load(folder.join("keep.toml")).unwrap();
    assert_eq!((map.things.len(), map.lights.len(), map.sky.layout()), (3, 1, skycaster::Layout::Cube));
    assert_eq!((map.shapes.len(), map.storeys()), (4, vec![1.0]));

    let end = run(folder, &["replay", "win.rec", "--on", "quest/game.toml", "--json"]);
    let end: Value = serde_json::from_str(&end).unwrap();
    assert_eq!((&end["outcome"], &end["level"]), (&json!("won"), &json!(2)), "{end}");
    // Only the death of the reader's own enemy says this.
    assert_eq!(end["messages"][1], "The wraith's seal is broken.", "{end}");
}
