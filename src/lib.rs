//! A pure-software 2.5D raycaster: Doom-style worlds under an open sky, drawn into a `u32` framebuffer.
//!
//! # Axes and units
//!
//! - One unit is one cell. `x` runs east, `y` south and `z` up, so the cell in column `c` and row
//!   `r` covers `[c, c+1) × [r, r+1)`. Every height is absolute, but for those of a
//!   storey's cells and shapes, which count from its base.
//! - Angles are in degrees. A heading is clockwise from north, which is up in a map's text.
//! - Time is in seconds, and a world moves in ticks of [`World::TICK`].
//! - A frame's pixel is `0x00RRGGBB`, in rows from the top left. A colour is `0xRRGGBB`, or
//!   `0xAARRGGBB` where it can be translucent.
//!
//! A pixel shows the first solid that its ray meets. A ray that meets none shows the sky.
//!
//! # From a map to a picture
//!
//! ```
//! use skycaster::{Frame, Map, Renderer, World};
//!
//! let map = Map::parse("#######\n#P....#\n#...#.#\n#######", "yard.txt")?; // or `Map::load(path)`
//! let world = World::new(&map)?;
//! let mut frame = Frame::new(1280, 720)?;
//! Renderer::new().render(&world, &world.start_camera(), &mut frame);
//! # let folder = tempfile::tempdir().unwrap();
//! # std::env::set_current_dir(&folder).unwrap();
//! frame.save("shot.png")?;
//! # Ok::<(), skycaster::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | load, build or save a level | [`Map`], [`Cell`], [`Shape`], [`Thing`], [`Light`], [`Texture`], [`Sky`] |
//! | load from memory or a zip | [`Assets`] |
//! | change it as it runs | [`World::set_cell`], [`World::set_thing`], [`World::set_shapes`], [`World::operate`], [`World::repaint`] |
//! | walk, open doors and shoot | [`Body`], [`World::tick`], [`World::use_ahead`], [`World::cast_ray`], [`Event`] |
//! | show that a thing is hit | [`Thing::flash`] |
//! | save and restore it | [`World::to_bytes`], [`World::to_map`] |
//! | draw it | [`Renderer`], [`Camera`], [`Frame`], [`GBuffer`] |
//! | tell a user what is wrong | [`Error`], [`ErrorKind`], [`Problem`] |
//!
//! A struct with public fields may gain more, so start from its `new` or `default` and assign to them.
//! No argument makes a function panic: a bad value is refused with an [`Error`], or read as its
//! documentation says.
//!
//! The crate's `docs/library.md` is a guide, and its `examples/` are whole programs.
//!
//! # Features
//!
//! The default feature, `app`, builds the `skycaster` program with its window and command line.
//! A library user turns it off with `default-features = false`.
//!
//! `game`, which `app` includes, adds the module `game`. That plays games that are written as data, with
//! their menus, saves and sound, and needs no window or sound device.
//!
//! # Debug builds
//!
//! Unoptimised, the renderer is several hundred times slower. This in your `Cargo.toml` gives it
//! full speed while your own code stays quick to build:
//!
//! ```toml
//! [profile.dev.package.skycaster]
//! opt-level = 3
//! debug-assertions = false
//! ```

#![warn(
    missing_docs,
    clippy::exhaustive_enums,
    clippy::exhaustive_structs,
    clippy::undocumented_unsafe_blocks
)]

mod arena;
mod camera;
mod codec;
mod color;
mod error;
mod files;
mod format;
mod frame;
#[cfg(feature = "game")]
pub mod game;
mod grid;
mod limits;
mod map;
mod math;
mod old_rules;
mod physics;
mod reach;
mod render;
mod sky;
mod sorting;
mod sound;
mod texture;
mod world;

pub use camera::Camera;
pub use error::{Error, ErrorKind, Problem, Result};
pub use files::{Assets, Draft, zip_in_program};
pub use frame::Frame;
pub use map::{Atmosphere, Cell, CellKey, Facade, Light, Map, Opens, Shape, Slope, Start, Thing, Wave};
pub use math::Axis;
pub use physics::{Hit, MoverKind, MoverState, Order, Probe, UseOutcome};
pub use render::{GBuffer, Kernel, Renderer, Settings};
pub use sky::{Convention, Filter, Layout, Sky, SkyOptions};
pub use texture::{Peg, Placement, Sheet, Texture};
pub use world::{Body, BodyId, Event, LightId, MoverId, Target, ThingId, World};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Guide;
