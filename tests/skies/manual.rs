//! The sample maps, and the snippets in docs/skies.md.

use std::fs;
use std::path::Path;

use skycaster::{Layout, Map, World};

use crate::fixtures::*;

#[test]
fn each_sample_map_shows_its_sky() {
    for (name, layout) in [("day", Layout::Cube), ("night", Layout::Strip)] {
        let map = Map::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("maps/{name}.toml"))).unwrap();
        let world = World::new(&map).unwrap();
        assert_eq!(world.sky().layout(), layout);
        assert_eq!(worst_gap(&images_of(world.sky()), &images_of(&load(name))), 0);
    }
}

#[test]
fn the_manual_s_maps_load() {
    let blocks = include_str!("../../docs/skies.md").split("```toml\n").skip(1);
    let maps: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(!maps.is_empty());
    let folder = tempfile::tempdir().unwrap();
    for text in maps {
        fs::write(folder.path().join("map.toml"), text).unwrap();
        Map::load(folder.path().join("map.toml")).unwrap();
    }
}
