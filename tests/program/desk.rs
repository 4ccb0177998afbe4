//! A scratch folder to run the program in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

/// An open 7×7 room with walls of four colours, and the eye in its middle facing east.
pub const ROOM: &str = r##"version = 1
[map]
name = "Room"
start = { x = 3.5, y = 3.5, heading = 90 }
grid = '''
NNNNNNN
W.....E
W.....E
W.....E
W.....E
W.....E
SSSSSSS
'''
[legend]
"N" = { wall = "#ff0000" }
"E" = { wall = "#00ff00" }
"S" = { wall = "#0000ff" }
"W" = { wall = "#ffff00" }
"." = { floor = "#808080" }
"##;
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const YELLOW: [u8; 3] = [255, 255, 0];

/// It starts with [`ROOM`] in `room.toml`. The second folder is the cache.
pub struct Desk(TempDir, TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        desk.write("room.toml", ROOM);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn paint(&self, name: &str, (width, height): (u32, u32), color: [u8; 3]) {
        RgbImage::from_pixel(width, height, color.into()).save(self.path(name)).unwrap();
    }

    pub fn image(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with no display and no terminal. `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skycaster"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        self.confine(&mut command);
        command
    }

    /// Keeps a command from the display, the speakers, the settings and the saved games of whoever runs the tests.
    pub fn confine(&self, command: &mut Command) {
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command.env("XDG_CACHE_HOME", self.1.path());
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse").display()));
        command.env("ALSA_CONFIG_PATH", "/dev/null");
    }

    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Printed {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "skycaster {line}\n{err}");
        Printed { out, err }
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Printed {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).out).unwrap()
    }

    /// Expects exit status 1, with `cause` in the message and no result.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let Printed { out, err } = self.exits(1, line);
        assert!(out.is_empty() && err.contains(cause), "skycaster {line}\n{out}{err}");
    }

    /// A small, unshaded view.
    #[track_caller]
    pub fn view(&self, flags: &str) -> RgbImage {
        self.run(&format!("render {flags} --size 64x40 --fullbright -o view.png"));
        self.image("view.png")
    }
}

pub fn middle(image: &RgbImage) -> [u8; 3] {
    image[(image.width() / 2, image.height() / 2)].0
}

pub fn in_repository(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// Tries again and again until there is an answer.
#[track_caller]
#[cfg(target_os = "linux")]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = std::time::Instant::now();
    while start.elapsed() < std::time::Duration::from_secs(30) {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("waited in vain for {what}");
}
