//! The maps and games in `maps/`, and the maps in the README.

use super::*;

#[test]
fn every_sample_map_and_game_passes_strict_checking() {
    let maps = entries("maps");
    assert!(maps.len() >= 5);
    for map in maps {
        try_map(&if map.is_dir() { map.join("game.toml") } else { map });
    }
}

#[test]
fn the_readme_s_maps_pass_strict_checking() {
    let (readme, folder) = (read(&root().join("README.md")), tempfile::tempdir().unwrap());
    let is_map = |passage: &Passage| passage.language == "toml" && passage.code.contains("[map]");
    let maps: Vec<_> = passages(&readme).into_iter().filter(is_map).collect();
    assert!(!maps.is_empty(), "the README shows no map");
    for map in maps {
        let path = folder.path().join("first.toml");
        fs::write(&path, map.code).unwrap();
        try_map(&path);
    }
}
