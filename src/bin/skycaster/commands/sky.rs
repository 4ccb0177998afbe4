//! `sky convert` and `sky bake`.

use skycaster::Layout;

use crate::cli::{SkyBake, SkyConvert};
use crate::level::{self, Loaded};
use crate::{Result, output, report};

pub fn convert(args: &SkyConvert) -> Result {
    let source = args.reading.load(&args.sky, &mut report::message)?;
    match args.to {
        Layout::Cube => output::spare_from_cube(&args.output, source.files())?,
        _ => output::spare(&args.output, source.files())?,
    }
    let size = args.size.map(|size| (size.width, size.height));
    let mut sky = source.convert(args.to, size, report::progress("converting"))?;
    if let Some(degrees) = args.hue {
        sky = sky.shift_hue(degrees);
    }
    Ok(sky.save(&args.output)?)
}

pub fn bake(args: &SkyBake) -> Result {
    let renderer = args.drawing.renderer()?;
    let Loaded { map, world } = args.level.load()?;
    output::spare_from_cube(&args.output, &level::inputs(&map))?;
    let sky = renderer.bake_sky(&world, args.at.eye(&world), args.size, report::progress("baking"))?;
    Ok(sky.save(&args.output)?)
}
