//! `new`: a small game to start from.

use std::fs;
use std::path::Path;

use crate::{Result, output, report};

const FILES: [(&str, &str); 3] = [
    ("game.toml", include_str!("../../../../maps/starter/game.toml")),
    ("yard.toml", include_str!("../../../../maps/starter/yard.toml")),
    ("cellar.toml", include_str!("../../../../maps/starter/cellar.toml")),
];

pub fn run(folder: &Path) -> Result {
    let paths = FILES.map(|(name, _)| folder.join(name));
    let refusal = |path| {
        report::in_file(path, "it is there already, and `new` overwrites nothing; give another folder")
    };
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(refusal(taken));
    }
    fs::create_dir_all(folder)
        .map_err(|cause| report::in_file(folder, format_args!("cannot be made a folder: {cause}")))?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        let unwritable = |cause| report::in_file(path, format_args!("cannot be written: {cause}"));
        if !output::create(path, |path| fs::write(path, text).map_err(unwritable))? {
            return Err(refusal(path));
        }
    }
    report::result(format_args!(
        "Made a game of two levels. Play it with: skycaster {}",
        report::file_name(&paths[0])
    ))
}
