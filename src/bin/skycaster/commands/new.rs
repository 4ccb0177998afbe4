//! `new`: a small game to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::{Result, report};

const FILES: [(&str, &str); 3] = [
    ("game.toml", include_str!("../../../../maps/starter/game.toml")),
    ("yard.toml", include_str!("../../../../maps/starter/yard.toml")),
    ("cellar.toml", include_str!("../../../../maps/starter/cellar.toml")),
];

pub fn run(folder: &Path) -> Result {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(report::in_file(
            taken,
            "it is there already, and `new` overwrites nothing; give another folder",
        ));
    }
    fs::create_dir_all(folder)
        .map_err(|cause| report::in_file(folder, format_args!("cannot be made a folder: {cause}")))?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|cause| report::in_file(path, format_args!("cannot be written: {cause}")))?;
    }
    report::result(format_args!(
        "Made a game of two levels. Play it with: skycaster {}",
        report::file_name(&paths[0])
    ))
}
