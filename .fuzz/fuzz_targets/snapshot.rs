//! A snapshot of either version is refused, or gives a world that ticks, draws and is stored again, whatever is changed in it.
#![no_main]

mod tampering;

use skycaster::{Frame, Renderer, Settings, World};
use tampering::Unpacked;

const SAMPLES: [&[u8]; 3] = [
    include_bytes!("../../tests/compatibility/v1.1-snapshot/parts.snapshot"),
    include_bytes!("../../tests/compatibility/v2.0/hall.snapshot"),
    include_bytes!("../../tests/compatibility/v2.0/hill.snapshot"),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&sample, changes)) = input.split_first() else { return };
    let bytes = Unpacked::of(SAMPLES[usize::from(sample) % SAMPLES.len()]).changed(changes);
    let Ok(mut world) = World::from_bytes(&bytes) else { return };
    (0..20).for_each(|_| _ = world.tick());
    let mut settings = Settings::default();
    settings.threads = 1;
    let renderer = Renderer::with_settings(settings).unwrap();
    renderer.render(&world, &world.start_camera(), &mut Frame::new(32, 20).unwrap());
    World::from_bytes(&world.to_bytes()).expect("what is stored can be read");
});
