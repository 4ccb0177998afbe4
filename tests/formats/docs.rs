use super::*;

/// The text of each fenced block that is marked as a map.
fn examples(page: &str) -> Vec<&str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks
        .filter(|(language, _)| ["toml", "text", "xml", "json"].contains(language))
        .map(|(_, text)| text)
        .collect()
}

#[test]
fn every_map_in_the_docs_loads_without_a_problem() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    for name in ["wall.png", "tiles.png", "torch.png"] {
        image::RgbImage::new(128, 64).save(folder.path().join("art").join(name)).unwrap();
    }
    let cellar = "Cellar\nW-1,W-1,W-2,W-1\nW-1,O-4,S,W-1\nW-1,W-1,W-1,W-1\n";
    std::fs::write(folder.path().join("cellar.csv"), cellar).unwrap();
    for page in [
        include_str!("../../docs/map-format.md"),
        include_str!("../../docs/shapes.md"),
        include_str!("../../docs/other-formats.md"),
        include_str!("../../docs/tiled.md"),
    ] {
        assert!(!examples(page).is_empty());
        for text in examples(page) {
            std::fs::write(folder.path().join("example"), text).unwrap();
            let mut problems = Map::inspect(folder.path().join("example")).1;
            problems.retain(|problem| !problem.message().ends_with("left out of the grid"));
            assert_eq!(problems, [], "\n{text}");
        }
    }
}
