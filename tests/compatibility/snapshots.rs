//! Version 1.1 stored this world while a lift, two doors and a push wall were on their way. It has shapes, a
//! storey, a changed lock, a repainted texture, a rider, and one body that is about to land on another.

use skycaster::{Texture, World};

fn restored() -> World {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compatibility/v1.1-snapshot/parts.snapshot");
    World::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_snapshot_of_version_1_has_all_its_parts() {
    let world = restored();
    let mover =
        |name| world.mover(world.movers_named(name)[0]).map(|it| (it.lock, it.travel as f32, it.is_parked));
    assert_eq!(
        ["door", "wicket", "lift"].map(mover),
        [(Some("iron"), 0.4, true), (Some("gold"), 0.4, false), (None, 0.525_000_04, false)].map(Some)
    );
    assert_eq!((world.events().len(), world.time()), (4, 0.700_000_000_000_000_5));
    assert_eq!((world.shapes().len(), world.storeys().collect::<Vec<_>>()), (2, vec![1.5]));
    assert_eq!(
        world.things().map(|(_, thing)| &thing.sprite).collect::<Vec<_>>(),
        [&Texture::builtin("imp").unwrap()]
    );
    assert_eq!(
        world.lights().map(|(_, light)| (light.color, light.flicker)).collect::<Vec<_>>(),
        [(0xff_9040, 0.3)]
    );
    assert_eq!(
        (world.atmosphere().fog_distance, world.sky().drift, world.sky().ground_height),
        (14.0, 2.0, -0.5)
    );
    assert_eq!(world.cell(8, 4).and_then(|cell| cell.wall.as_ref()).map(|sides| sides[0].width()), Some(2));
    assert_eq!((world.to_map().name.as_str(), world.cell(2, 3).unwrap().damage), ("Every part", Some(3)));
}

#[test]
fn it_goes_on_to_the_same_end_even_if_it_is_stored_again() {
    for mut world in [restored(), World::from_bytes(&restored().to_bytes()).unwrap()] {
        (0..300).for_each(|_| world.tick());
        assert_eq!(
            world.bodies().map(|(_, body)| [body.x, body.y, body.z]).collect::<Vec<_>>(),
            [
                [2.5, 3.5, 0.999_999_582_767_486_6],
                [5.291_011_851_189_699, 2.204_166_666_666_667, 0.0],
                [5.490_000_000_000_016, 4.360_000_000_000_125_6, 0.7],
                [5.590_000_000_000_016, 4.360_000_000_000_125_6, 0.0]
            ]
        );
        assert_eq!([6, 7, 8].map(|x| world.cell(x, 1).unwrap().wall.is_some()), [false, false, true]);
    }
}
