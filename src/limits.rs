//! Every bound on input. Each is checked before the memory that it guards is taken.

use std::ops::RangeInclusive;

pub const MAP_FILE_BYTES: u64 = 64 << 20;
/// The files in a zip, unpacked.
pub const PACK_BYTES: u64 = 512 << 20;
pub const PACK_ENTRIES: usize = 65_536;
/// Cells along either side of a grid.
pub const GRID_SIDE: usize = 4096;
/// Each kind of cell holds its own copy of its name and its lock's.
pub const NAME_BYTES: usize = 64;
pub const SHAPES: usize = 65_536;
/// Of all shapes together.
pub const POINTS: usize = 1_000_000;
pub const STOREYS: usize = 64;
/// The cells that storeys and shapes cover, with [`EDGE_COST`] for each point and each unit of outline.
pub const COVERAGE: u64 = 64_000_000;
pub const EDGE_COST: u64 = 24;
/// The convex pieces that outlines cut cells into.
pub const PIECES: usize = 2_500_000;
/// The steps of working those out, which grow with the square of the outlines in one cell.
pub const CUTTING_STEPS: u64 = 500_000_000;
pub const THINGS: usize = 100_000;
pub const LIGHTS: usize = 4096;
/// Texels along either side of a texture's image.
pub const TEXTURE_SIDE: u32 = 4096;
/// The memory of all of a map's textures, with their mip levels and padding.
pub const TEXTURE_BYTES: u64 = 1 << 30;
/// Width and height of a sky image.
pub const SKY_SIZE: (u32, u32) = (16384, 8192);
/// Six faces of this side hold no more texels than the largest sky image.
pub const CUBE_SIDE: u32 = (SKY_SIZE.0 * SKY_SIZE.1 / 6).isqrt();
/// Of one animation.
pub const FRAMES: usize = 4096;
/// The frames of one GIF, at four bytes a texel.
pub const ANIMATION_BYTES: u64 = 256 << 20;
/// A sky's model, packed or unpacked.
pub const MODEL_BYTES: u64 = 64 << 20;
pub const MODEL_TRIANGLES: usize = 1_000_000;
/// The memory that restoring a snapshot takes, before its solids and light are worked out.
pub const SNAPSHOT_BYTES: u64 = 4 << 30;
pub const WAD_LUMPS: usize = 65_536;
/// In one table of textures.
pub const WAD_TEXTURES: usize = 32_768;
/// Of one level, as are the next two.
pub const WAD_LINES: usize = 65_536;
pub const WAD_THINGS: usize = 65_536;
/// Its vertices, sides or sectors, or the places where its lines cross.
pub const WAD_RECORDS: usize = 262_144;
pub const THREADS: usize = 256;
pub const FRAME_SIDE: usize = 16384;
pub const FRAME_PIXELS: usize = 64_000_000;

/// Any position or height in a map, in units. An `f32` still resolves 1/128 of a unit here.
pub const COORDINATE: RangeInclusive<f64> = -100_000.0..=100_000.0;
/// Any angle in a map, in degrees.
pub const ANGLE: RangeInclusive<f64> = -1e9..=1e9;
pub const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
pub const THING_HEIGHT: RangeInclusive<f64> = 0.001..=256.0;
pub const THING_WIDTH: RangeInclusive<f64> = 0.0..=512.0;
/// The radius of a solid thing or of a body.
pub const SOLID_RADIUS: RangeInclusive<f64> = 0.01..=4.0;
/// Baking a light costs the cube of its radius.
pub const LIGHT_RADIUS: RangeInclusive<f64> = 0.1..=32.0;
pub const LIGHT_INTENSITY: RangeInclusive<f64> = 0.0..=16.0;
pub const FOG_DISTANCE: RangeInclusive<f64> = 0.1..=1e9;
pub const SKY_REPEAT: RangeInclusive<u32> = 1..=256;
/// The units that one copy of a texture covers.
pub const TEXTURE_SIZE: RangeInclusive<f64> = 0.001..=100_000.0;
/// In seconds.
pub const LIGHT_PERIOD: RangeInclusive<f64> = 0.05..=3600.0;
/// How long one frame of an animation shows, in seconds.
pub const FRAME_DURATION: RangeInclusive<f64> = 0.001..=100_000.0;
/// In stops.
pub const EXPOSURE: RangeInclusive<f64> = -32.0..=32.0;
/// Of one game, and the cells of all their grids.
pub const LEVELS: usize = 256;
#[cfg(feature = "game")]
pub const GAME_CELLS: u64 = 128_000_000;
/// Of one file, or of one level of a WAD.
pub const TRIGGERS: usize = 65_536;
/// The kinds, weapons or sounds of one file, the items of one table, and the actions of one trigger.
pub const RULES: usize = 4096;
/// Of one kind.
pub const WEAPONS: usize = 16;
/// The places of one patrol.
pub const STOPS: usize = 64;
/// What a power multiplies by.
pub const FACTOR: RangeInclusive<f64> = 0.0..=1000.0;
/// Of an item, health included.
pub const COUNT: RangeInclusive<u32> = 0..=1_000_000_000;
pub const SECONDS: RangeInclusive<f64> = 0.0..=1_000_000.0;
pub const DISTANCE: RangeInclusive<f64> = 0.0..=1_000_000.0;
/// Of one game.
pub const SKILLS: usize = 16;
/// The pixels along either side of a font's character.
pub const GLYPH_SIDE: u32 = 256;
pub const BAR_PARTS: usize = 256;
/// Of a `move`, in units a second.
pub const MOVE_SPEED: RangeInclusive<f64> = 0.001..=1_000_000.0;
/// Of one question: one for each number key.
pub const CHOICES: usize = 9;
/// Of a message or a screen.
pub const WORDS_BYTES: usize = 4096;
pub const SOUND_BYTES: u64 = 64 << 20;
/// A sound is cut off here, which is after some twenty minutes.
#[cfg(feature = "game")]
pub const SOUND_FRAMES: usize = 64 << 20;
#[cfg(feature = "game")]
pub const SAMPLE_RATE: RangeInclusive<u32> = 1000..=384_000;
