//! `sky convert` and `sky bake`.

use std::path::Path;

use skycaster::{Layout, Sky};

use crate::cli::{SkyBake, SkyConvert};
use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::{Result, report};

pub fn convert(args: &SkyConvert) -> Result {
    let source = args.reading.load(&args.sky, &mut report::message)?;
    let output = match args.to {
        Layout::Cube => Output::cube(&args.output, source.files())?,
        _ => Output::file(&args.output, source.files())?,
    };
    let size = args.size.map(|size| (size.width, size.height));
    let mut sky = source.convert(args.to, size, report::progress("converting"))?;
    if let Some(degrees) = args.hue {
        sky = sky.shift_hue(degrees);
    }
    save(&sky, &args.output, &output)
}

pub fn bake(args: &SkyBake) -> Result {
    let renderer = args.drawing.renderer()?;
    let (game, world) = args.level.load()?;
    let output = Output::cube(&args.output, game.files())?;
    let sky = renderer.bake_sky(&world, args.at.eye(&world), args.size, report::progress("baking"))?;
    save(&sky, &args.output, &output)
}

/// A signal waits for the save, so that a cube is never half new.
fn save(sky: &Sky, path: &Path, output: &Output) -> Result {
    Interrupt::catch()?;
    output.replace(|| sky.save(path))
}
