//! The README, the tutorial and the sample maps against the program.
#![cfg(feature = "app")]

mod links;
mod maps;
mod tutorial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

/// All that is in one of the repository's folders.
fn entries(folder: &str) -> Vec<PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A fenced block of a page, with the prose that comes before it. The last has prose alone.
struct Passage<'a> {
    prose: &'a str,
    language: &'a str,
    code: &'a str,
}

fn passages(page: &str) -> Vec<Passage<'_>> {
    let parts: Vec<_> = page.split("```").collect();
    let passage = |pair: &[_]| {
        let (language, code) =
            pair.get(1).and_then(|&block| str::split_once(block, '\n')).unwrap_or_default();
        Passage { prose: pair[0], language, code }
    };
    parts.chunks(2).map(passage).collect()
}

/// Runs the program in `folder`, expects success with no warning, and gives its output.
#[track_caller]
fn run(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skycaster"));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !messages.contains("warning"), "{arguments:?}\n{messages}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks a map or a game strictly, and draws its first view.
#[track_caller]
fn try_map(map: &Path) {
    let (folder, map) = (tempfile::tempdir().unwrap(), map.to_str().unwrap());
    run(folder.path(), &["check", "--strict", map]);
    run(folder.path(), &["render", map, "--size", "64x36", "-o", "view.png"]);
}
