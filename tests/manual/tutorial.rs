//! Follows `docs/tutorial.md` in an empty folder.

use super::*;

/// Does what the sentence before a block says: it names a file last, and may add "to the end of" it.
fn save(folder: &Path, Passage { prose, code, .. }: &Passage) {
    let sentence = prose.replace('\n', " ");
    let sentence = sentence.rsplit(". ").next().unwrap();
    let path = folder.join(sentence.rsplit('`').nth(1).expect("the sentence names a file"));
    let before = if sentence.contains("to the end of") { read(&path) } else { String::new() };
    fs::write(&path, before + code).unwrap();
    try_map(&path);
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
                ref arguments => run(folder, arguments),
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
}
