//! The command line. The doc comments here are the text of `--help`.

mod typos;
mod values;

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use skycaster::{Convention, Kernel, Layout};

use crate::{packed, report};
pub use values::{Place, Size};
use values::{finite, named, place_or_name, within};

/// A pure-software 2.5D raycaster. Without a command it plays MAP, or the demo.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  skycaster                               play the demo; F1 lists the keys
  skycaster maze.txt                      play a map, reloading it whenever it is saved
  skycaster render maze.txt -o maze.png   draw one frame, with no display
  skycaster check maze.txt                list a map's problems
  skycaster new cellar                    start a game of your own
  skycaster pack maze.txt -o maze.zip     put it in one file, to give to a friend
  skycaster help sky convert              explain one command"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: Play,
}

impl Cli {
    /// Reads the program's arguments, or exits with status 2.
    pub fn read() -> Command {
        typos::refuse_misspelt_command(Self::command());
        let cli = Self::for_own_game()
            .try_get_matches()
            .and_then(|matches| Self::from_arg_matches(&matches))
            .unwrap_or_else(|error| exit(&typos::reworded(error, Self::command())));
        cli.command.unwrap_or(Command::Play(cli.play))
    }

    /// In a program that has a game in it, no command has to be given one.
    fn for_own_game() -> clap::Command {
        let Some(path) = packed::own_game() else { return Self::command() };
        let path: &'static OsStr = Box::leak(path.into_os_string().into_boxed_os_str());
        [("check", "maps"), ("convert", "map"), ("pack", "game")].into_iter().fold(
            Self::command(),
            |cli, (name, id)| {
                cli.mut_subcommand(name, |command| {
                    command.mut_arg(id, |game| game.required(false).default_value(path))
                })
            },
        )
    }
}

/// Clap would print the argument that it objects to just as it is.
fn exit(error: &clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    report::message(error.render().to_string().trim_end());
    std::process::exit(error.exit_code())
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a map or a game in a window or a terminal
    #[command(after_help = "Examples:
  skycaster play maze.txt --sky day --size 1920x1080
  skycaster play --record run.rec
  skycaster play --terminal")]
    Play(Play),
    /// Draw one frame to an image file
    #[command(after_help = "Examples:
  skycaster render -o demo.png
  skycaster render maze.txt --at 4.5,4.5,6 --heading 135 --pitch -30 -o above.png")]
    Render(Render),
    /// Time whole frames while turning once on the spot
    #[command(after_help = "Examples:
  skycaster bench --size 1920x1080 --fov 90 --threads 1
  skycaster bench maze.txt --kernel scalar --json")]
    Bench(Bench),
    /// List the errors and warnings of maps and games
    #[command(after_help = "Examples:
  skycaster check --strict castle.toml maze.txt
  skycaster check castle.toml --plan plan.png")]
    Check(Check),
    /// Write any map as a native one
    #[command(after_help = "Example:
  skycaster convert dungeon.cub -o dungeon.toml")]
    Convert(Convert),
    /// Convert a sky, or bake one from a level
    #[command(subcommand)]
    Sky(SkyCommand),
    /// Run a recording with no display
    #[command(after_help = "Examples:
  skycaster replay run.rec --json
  skycaster replay run.rec --from 20 --to 28 --size 400x225 -o run.gif
  skycaster replay run.rec --on cellar/game.toml -o run.wav
  skycaster replay run.rec --bench --size 1920x1080")]
    Replay(Replay),
    /// Write a small game to start from
    #[command(after_help = "Example:
  skycaster new cellar")]
    New(New),
    /// Gather a game and its files into a zip, a program or a web folder
    #[command(after_help = "Examples:
  skycaster pack cellar/game.toml -o cellar.zip
  skycaster pack cellar/game.toml --for program -o play-cellar
  skycaster pack cellar/game.toml --for web -o site")]
    Pack(Pack),
}

#[derive(Args)]
pub struct Pack {
    /// A game, a map, a WAD, a zip or a folder
    pub game: PathBuf,
    /// The file to write, or the folder for the web
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// What to make
    #[arg(long = "for", value_name = "WHAT", default_value = "zip")]
    pub package: Package,
    /// Another platform's Skycaster program, or the folder from tools/web [default: this program, or `web` beside it]
    #[arg(long, value_name = "PATH", requires = "package")]
    pub player: Option<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Package {
    /// A file that every command takes in place of the game
    Zip,
    /// One executable that starts the game
    Program,
    /// A folder for any static web host
    Web,
}

#[derive(Args)]
pub struct New {
    /// Where game.toml and its levels go
    pub folder: PathBuf,
}

#[derive(Args, Clone)]
pub struct Which {
    /// Which of a game's levels: its place, counted from 1, or a name such as E2M3
    #[arg(long, value_name = "N|NAME", default_value = "1", value_parser = place_or_name, help_heading = None)]
    pub level: String,
}

#[derive(Args, Clone)]
pub struct Loading {
    /// Where a PWAD's missing textures, sprites and sounds come from [default: one that suits it]
    #[arg(long, value_name = "FILE", help_heading = None)]
    pub iwad: Option<PathBuf>,
    /// Which of a game's skills: its place, counted from 1, or its name. A WAD has 5 [default: the middle one]
    #[arg(long, value_name = "N|NAME", value_parser = place_or_name, help_heading = None)]
    pub skill: Option<String>,
    /// Leave out every enemy
    #[arg(long, help_heading = None)]
    pub no_monsters: bool,
}

#[derive(Subcommand)]
pub enum SkyCommand {
    /// Turn a sky into a strip, a cube or a panorama
    #[command(after_help = "Examples:
  skycaster sky convert day --to strip --hue 140 -o hell.png
  skycaster sky convert dome.jpg --to cube --size 512 -o faces")]
    Convert(SkyConvert),
    /// Draw a level from one point into the six faces of a cube
    #[command(after_help = "Example:
  skycaster sky bake town.toml --at 16,16,3 -o skyline")]
    Bake(SkyBake),
}

#[derive(Args)]
pub struct Play {
    /// Save the game to this file, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play in this terminal [default: only if there is no display]
    #[arg(long)]
    pub terminal: bool,
    /// Play without sound
    #[arg(long)]
    pub mute: bool,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(Args)]
pub struct Render {
    /// The image to write
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
    /// The clock, which moves animations and a drifting sky
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = finite, allow_hyphen_values = true)]
    pub time: f64,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(Args)]
pub struct Bench {
    /// How many frames to draw
    #[arg(long, value_name = "N", default_value_t = 360, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub frames: u32,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(Args)]
pub struct Check {
    /// Games, zips, folders, native maps, plain grids, cub3D files, Tiled maps or WADs
    #[arg(value_name = "MAP", required = true)]
    pub maps: Vec<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    /// Print a line of JSON for each level that loads
    #[arg(long)]
    pub json: bool,
    /// Draw one map from above, with its start and problems marked
    #[arg(long, value_name = "FILE.png")]
    pub plan: Option<PathBuf>,
    #[command(flatten)]
    pub which: Which,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub struct Convert {
    /// A game, a zip, a folder, a native map, a plain grid, a cub3D file, a Tiled map or a WAD
    pub map: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "FILE.toml")]
    pub output: PathBuf,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub which: Which,
    #[command(flatten)]
    pub loading: Loading,
}

#[derive(Args)]
pub struct SkyConvert {
    /// An image, a folder of six faces, or ember, day or night
    pub sky: PathBuf,
    /// The image to write, or the folder for a cube
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The layout to make: strip, cube or panorama
    #[arg(long, value_name = "LAYOUT", value_parser = named::<Layout>)]
    pub to: Layout,
    /// The size of the image or of one face [default: 512x128 for a strip, else as detailed as SKY]
    #[arg(long, value_name = "WxH", value_parser = Size::or_square)]
    pub size: Option<Size>,
    /// Turn every colour round the colour wheel
    #[arg(long, value_name = "DEGREES", value_parser = finite, allow_hyphen_values = true)]
    pub hue: Option<f64>,
    #[command(flatten)]
    pub reading: SkyReading,
}

#[derive(Args)]
pub struct SkyBake {
    /// The point to look from
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    pub at: Place,
    /// The folder for px.png, nx.png, py.png, ny.png, pz.png and nz.png
    #[arg(short, long, value_name = "FOLDER")]
    pub output: PathBuf,
    /// The side of a face, in pixels
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = value_parser!(u32).range(1..))]
    pub size: u32,
    #[command(flatten)]
    pub level: Level,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Replay {
    /// A file from `play --record`
    pub file: PathBuf,
    /// Play its input on this map or game instead, from that one's own start
    #[arg(long, value_name = "GAME")]
    pub on: Option<PathBuf>,
    /// Which level of that game to start in
    #[arg(long, value_name = "N|NAME", default_value = "1", value_parser = place_or_name, requires = "on")]
    pub level: String,
    #[command(flatten)]
    pub loading: Loading,
    /// Write an animation, or what the player heard
    #[arg(short, long, value_name = "FILE.gif|FILE.wav")]
    pub output: Option<PathBuf>,
    /// Print the final state as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw every tick, and report the frame times
    #[arg(long, conflicts_with = "output")]
    pub bench: bool,
    /// The size of a frame [default: 480x270, or 1280x720 with --bench]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Start drawing here
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = within(0.0, 1e9))]
    pub from: f64,
    /// Stop drawing here [default: the end]
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0, 1e9))]
    pub to: Option<f64>,
    /// The animation's frames a second, up to 50
    #[arg(long, value_name = "N", default_value_t = 12.5, value_parser = within(1.0, 50.0), requires = "output")]
    pub fps: f64,
    #[command(flatten)]
    pub drawing: Drawing,
}

/// What `play`, `render` and `bench` share.
#[derive(Args)]
pub struct Scene {
    #[command(flatten)]
    pub level: Level,
    #[command(flatten)]
    pub view: View,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args, Clone)]
pub struct Level {
    /// A game, a zip, a folder, a native map, a plain grid, a cub3D file, a Tiled map or a WAD [default: the demo]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    pub which: Which,
    #[command(flatten)]
    pub loading: Loading,
    /// Treat the map's warnings as errors
    #[arg(long, help_heading = None)]
    pub strict: bool,
    /// Replace the map's sky: an image, a folder of six faces, or ember, day or night
    #[arg(long, help_heading = "Sky")]
    pub sky: Option<PathBuf>,
    #[command(flatten)]
    pub reading: SkyReading,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Sky")]
pub struct SkyReading {
    /// Read SKY as a strip, cube or panorama [default: by its shape]
    #[arg(long, requires = "sky", value_parser = named::<Layout>)]
    pub layout: Option<Layout>,
    /// How a cube's faces are turned, such as opengl, unity or quake [default: so that edges meet]
    #[arg(long, requires = "sky", value_parser = named::<Convention>)]
    pub convention: Option<Convention>,
    /// Brighten an HDR sky by this many stops, or darken it if negative [default: 0]
    #[arg(long, requires = "sky", value_name = "STOPS", value_parser = finite, allow_hyphen_values = true)]
    pub exposure: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct View {
    /// In pixels
    #[arg(long, value_name = "WxH", default_value_t = Size::FRAME)]
    pub size: Size,
    /// Where the eye is; without Z, standing there [default: the map's start]
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true)]
    pub at: Option<Place>,
    /// Clockwise from north [default: as the map starts]
    #[arg(long, value_name = "DEGREES", value_parser = finite, allow_hyphen_values = true)]
    pub heading: Option<f64>,
    /// Upwards, from -85 to 85
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = within(-85.0, 85.0), allow_hyphen_values = true)]
    pub pitch: f64,
    /// The horizontal field of view, from 1 to 170 [default: 80, or in play the setting]
    #[arg(long, value_name = "DEGREES", value_parser = within(1.0, 170.0), allow_hyphen_values = true)]
    pub fov: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub struct Drawing {
    /// No light, face shading or fog
    #[arg(long)]
    pub fullbright: bool,
    /// Sample every texture at its full size
    #[arg(long)]
    pub no_mipmaps: bool,
    /// How many threads draw; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub threads: usize,
    /// auto, scalar, or an instruction set such as avx2
    #[arg(long, default_value = "auto", value_parser = named::<Kernel>)]
    pub kernel: Kernel,
}
