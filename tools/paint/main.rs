//! Paints all of Skycaster's textures, sprites and skies from fixed seeds.
//!
//! Run `cargo run --release --example paint [FOLDER [NAME]]`; the default folder is
//! `textures`. With a name, it paints only those whose paths hold that. It needs `zopflipng` and `cwebp`.
//!
//! Surfaces are height fields lit by [`relief`], sprites are solid
//! [`model`]s photographed by [`studio`], and both use the ramps in [`palette`].

mod armoury;
mod canvas;
mod castellan;
mod cells;
mod clouds;
mod crawler;
mod dashboard;
mod daylight;
mod devices;
mod effects;
mod ember;
mod figure;
mod fixtures;
mod imp;
mod joinery;
mod keg;
mod launcher;
mod lettering;
mod masonry;
mod math;
mod model;
mod night;
mod noise;
mod outlook;
mod palette;
mod panorama;
mod pickups;
mod props;
mod relief;
mod scattergun;
mod shrike;
mod studio;
mod terrain;
mod warden;
mod weapon;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use canvas::Picture;
use relief::Texel;

type Surface = fn(f32, f32) -> Texel;
type Painter = fn() -> Picture;

const SURFACES: &[(&str, Surface)] = &[
    ("brick", masonry::brick),
    ("stone", masonry::stone),
    ("moss", masonry::moss),
    ("panel", joinery::panel),
    ("metal", joinery::metal),
    ("flagstone", masonry::flagstone),
    ("planks", joinery::planks),
    ("cobble", masonry::cobble),
    ("marble", masonry::marble),
    ("basalt", terrain::basalt),
    ("sandstone", masonry::sandstone),
    ("tiles", masonry::tiles),
    ("shingles", masonry::shingles),
    ("dirt", terrain::dirt),
    ("runes", masonry::runes),
    ("rust", joinery::rust),
    ("door", fixtures::door),
    ("gate", fixtures::gate),
    ("lift", joinery::lift),
    ("banner", fixtures::banner),
    ("window", fixtures::window),
    ("grate", fixtures::grate),
    ("fence", fixtures::fence),
    ("glass", fixtures::glass),
    ("switch", devices::switch),
    ("switch-on", devices::switch_on),
    ("pad", devices::pad),
];

const PICTURES: &[(&str, Painter)] = &[
    ("lava", terrain::lava),
    ("water", terrain::water),
    ("sprites/brazier", props::brazier),
    ("sprites/lamp", props::lamp),
    ("sprites/barrel", props::barrel),
    ("sprites/tree", props::tree),
    ("sprites/statue", props::statue),
    ("sprites/bones", props::bones),
    ("sprites/key", pickups::key),
    ("sprites/health", pickups::health),
    ("sprites/ammo", pickups::ammo),
    ("sprites/heart", pickups::heart),
    ("sprites/portal", effects::portal),
    ("sprites/fireball", effects::fireball),
    ("sprites/spark", effects::spark),
    ("sprites/imp", imp::walk),
    ("sprites/imp-attack", imp::attack),
    ("sprites/imp-death", imp::death),
    ("sprites/weapon", weapon::frames),
    ("sprites/crawler", crawler::walk),
    ("sprites/crawler-attack", crawler::attack),
    ("sprites/crawler-death", crawler::death),
    ("sprites/warden", || warden::WARDEN.walk()),
    ("sprites/warden-attack", || warden::WARDEN.attack()),
    ("sprites/warden-death", || warden::WARDEN.death()),
    ("sprites/scattergun", scattergun::frames),
    ("sprites/scattergun-pickup", scattergun::pickup),
    ("sprites/launcher", launcher::frames),
    ("sprites/launcher-pickup", launcher::pickup),
    ("sprites/shells", pickups::shells),
    ("sprites/cinders", pickups::cinders),
    ("sprites/gem", pickups::gem),
    ("sprites/orb", effects::orb),
    ("sprites/venom", effects::venom),
    ("sprites/blast", effects::blast),
    ("sprites/keg", keg::whole),
    ("sprites/keg-death", keg::death),
    ("sprites/armour", pickups::armour),
    ("sprites/sunstone", pickups::sunstone),
    ("sprites/shrike", shrike::flight),
    ("sprites/shrike-attack", shrike::attack),
    ("sprites/shrike-death", shrike::death),
    ("sprites/castellan", || castellan::CASTELLAN.walk()),
    ("sprites/castellan-attack", || castellan::CASTELLAN.attack()),
    ("sprites/castellan-death", || castellan::CASTELLAN.death()),
    ("face/font", lettering::letters),
    ("face/font-small", lettering::small_letters),
    ("face/font-figures", lettering::figures),
    ("face/bar", dashboard::bar),
    ("face/bar-side", dashboard::side),
    ("face/bar-highlight", dashboard::highlight),
    ("face/gauge-red", dashboard::red_gauge),
    ("face/gauge-blue", dashboard::blue_gauge),
    ("face/crosshair", dashboard::crosshair),
    ("sky/clouds", clouds::layer),
    ("sky/ember", ember::strip),
    ("sky/night", night::strip),
];

/// Each has its WebP quality. Losses show most in a dark sky.
const PAINTINGS: &[(&str, Painter, u8)] = &[
    ("sky/paintings/ember", ember::painting, 86),
    ("sky/paintings/night", night::painting, 93),
    ("sky/paintings/day", daylight::painting, 86),
];

/// Packs a picture tightly, since a web page has to fetch them all. With a `quality` it is a WebP, and otherwise a PNG.
fn write(path: &Path, picture: Picture, quality: Option<u8>) -> Result<(), Box<dyn Error>> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    picture.save_with_format(path, image::ImageFormat::Png)?;
    let (packer, flags) = match quality {
        Some(quality) => ("cwebp", format!("-q {quality} -m 6 -sharp_yuv -sns 0 -f 40 -o")),
        None => ("zopflipng", "-y".into()),
    };
    let packed = Command::new(packer).args(flags.split(' ')).args([path, path]).output();
    let packed = packed.map_err(|cause| format!("{packer} cannot be run: {cause}"))?;
    if packed.status.success() { Ok(()) } else { Err(format!("{packer} failed").into()) }
}

fn main() -> ExitCode {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or("textures".into()));
    let only = env::args().nth(2).unwrap_or_default();
    let surfaces = SURFACES.iter().filter(|it| it.0.contains(&only));
    let surfaces = surfaces.map(|(name, surface)| (format!("{name}.png"), relief::bake(surface), None));
    let pictures = PICTURES.iter().filter(|it| it.0.contains(&only));
    let pictures = pictures.map(|(name, paint)| (format!("{name}.png"), paint(), None));
    let paintings = PAINTINGS.iter().filter(|it| it.0.contains(&only));
    let paintings = paintings.map(|(name, paint, quality)| (format!("{name}.webp"), paint(), Some(*quality)));
    for (name, picture, quality) in surfaces.chain(pictures).chain(paintings) {
        let path = folder.join(name);
        if let Err(error) = write(&path, picture, quality) {
            eprintln!("cannot write {}: {error}", path.display());
            return ExitCode::FAILURE;
        }
        println!("{}", path.display());
    }
    ExitCode::SUCCESS
}
