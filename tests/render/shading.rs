//! Light, fog and mip levels, against the ray tracer's exact values.
//!
//! The renderer works these out at a few points and steps in between, so each has a tolerance.

use fastrand::Rng;
use skycaster::{Camera, Cell, Light, Map, Texture, World};

use crate::agreement::{TEXEL_SLACK, noise_sky, rays_near};
use crate::common::levels::{Level, Recipe, between, seeds};
use crate::common::pictures::{Picture, Size, channels, gap, places, renderer};
use crate::solids::Solids;
use crate::tracer::{Ray, Sight, Tracer, focal_length};
use crate::verdicts;

const SIZE: Size = (160, 100);
/// In levels of a channel, for ambient light and fog. Every pixel keeps within it.
const SHADE_SLACK: u8 = 4;
/// For point lights, which are sampled a third of a unit apart, and so blur their shadows.
const LAMP_SLACK: u8 = 12;
/// The share of the pixels that lamps light which may be further off than that.
const IN_PENUMBRA: f64 = 0.05;
/// In levels of a channel, for a mip level's rounding at each halving.
const MIP_SLACK: u8 = 3;

/// A random level of solids in other textures, with one ambient light all over.
fn repainted(random: &mut Rng, picture: fn(&mut Rng) -> Picture) -> (Level, Picture) {
    let (mut level, (texels, sky)) = (Level::new(random, Recipe::default()), noise_sky(random));
    let textures: Vec<_> = (0..5).map(|_| level.texture(picture(random))).collect();
    let light = f64::from(random.u8(2..=10)) / 10.0;
    for (x, y) in level.cells() {
        let Some(mut cell) = level.map.cell(x, y).cloned() else { continue };
        let Cell { wall, floor, ceiling, side, roof, .. } = &mut cell;
        let faces = wall.iter_mut().flatten().chain([floor]).chain(ceiling).chain(side).chain(roof);
        faces.for_each(|face| *face = Texture::clone(random.choice(&textures).unwrap()));
        cell.light = light;
        level.map.set_cell(x, y, Some(cell)).unwrap();
    }
    level.map.sky = sky;
    (level, texels)
}

/// Each of these has solids in view, at a field of view that people play with.
fn cameras(random: &mut Rng, level: &Level, solids: &Solids) -> Vec<Camera> {
    let cameras = std::iter::repeat_with(|| {
        let mut camera = level.camera(random);
        (camera.fov, camera.pitch) = (between(random, 60.0..100.0), camera.pitch.clamp(-45.0, 20.0));
        camera
    });
    cameras.filter(|camera| !solids.touch([camera.x, camera.y, camera.z])).take(2).collect()
}

fn dot(one: [f64; 3], other: [f64; 3]) -> f64 {
    (0..3).map(|axis| one[axis] * other[axis]).sum()
}

/// What a lamp gives a point of a surface, unless that is turned away or in shadow.
fn lamp(tracer: &Tracer, light: &Light, point: [f64; 3], normal: [f64; 3]) -> f64 {
    let origin = [light.x, light.y, light.z.expect("every lamp here has a height")];
    let direction = [0, 1, 2].map(|axis| point[axis] - origin[axis]);
    let distance = dot(direction, direction).sqrt();
    let (nearness, facing) = (1.0 - distance / light.radius, -dot(direction, normal) / distance);
    let is_hidden =
        || tracer.walk(&Ray { origin, direction }, &mut Vec::new()).is_some_and(|it| it.depth < 0.9999);
    if nearness <= 0.0 || facing <= 0.0 || is_hidden() {
        return 0.0;
    }
    light.intensity * nearness * nearness * (2.0 - nearness) * (0.4 + 0.6 * facing)
}

/// The exact colour of a flat-coloured solid, and whether a lamp reaches it.
fn shade(tracer: &Tracer, &Sight { ray, back, .. }: &Sight) -> (u32, bool) {
    let Map { atmosphere, lights, .. } = &tracer.level.map;
    let normal @ [east, south, up] = back.normal;
    let by_sign =
        |part: f64, positive: f64, negative: f64| part * part * if part > 0.0 { positive } else { negative };
    let exposure = by_sign(east, 0.78, 0.72) + by_sign(south, 1.0, 0.92) + by_sign(up, 1.0, 0.8);
    let ambient =
        tracer.level.cells().find_map(|(x, y)| tracer.level.map.cell(x, y)).unwrap().light * exposure;
    let lamps: Vec<_> = lights.iter().map(|light| lamp(tracer, light, ray.at(back.depth), normal)).collect();
    let distance = back.depth * ray.direction[0].hypot(ray.direction[1]);
    let clarity = atmosphere.fog_distance / (atmosphere.fog_distance + distance);
    let color = (0..3).fold(0, |color, channel| {
        let level = |color: u32| f64::from(channels(color)[channel]);
        let lamps: f64 =
            lights.iter().zip(&lamps).map(|(light, strength)| level(light.color) * strength).sum();
        let light = ((level(atmosphere.ambient) * ambient + lamps) / 255.0).min(2.0);
        let shaded = level(back.texels[(0, 0)]) * light * clarity + level(atmosphere.fog) * (1.0 - clarity);
        color << 8 | shaded.round().min(255.0) as u32
    });
    (color, lamps.iter().any(|&strength| strength > 0.02))
}

/// Draws foggy levels with some lamps, and counts the pixels that are more than `slack` from the exact picture, and
/// those that are lamplit. With no lamps, none may be that far.
fn lit_levels(lamps: usize, slack: u8) -> [usize; 2] {
    let (mut all_off, mut all_lamplit) = (0, 0);
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let (mut level, sky) =
            repainted(random, |random| Picture::from_fn((1, 1), |_| 0xff00_0000 | random.u32(..)));
        let lights = std::iter::repeat_with(|| {
            let mut light = level.light(random);
            (light.z, light.intensity) = (Some(between(random, 0.2..3.0)), between(random, 0.5..1.5));
            light.radius += 2.0;
            light
        });
        let in_air = |light: &Light| !Solids::at_rest(&level.map).touch([light.x, light.y, light.z.unwrap()]);
        level.map.lights = lights.take(20).filter(in_air).take(lamps).collect();
        let atmosphere = &mut level.map.atmosphere;
        (atmosphere.ambient, atmosphere.fog) = (random.u32(..1 << 24), random.u32(..1 << 24));
        atmosphere.fog_distance = between(random, 2.0..40.0);
        let (world, solids) = (World::new(&level.map).unwrap(), &Solids::at_rest(&level.map));
        let tracer = &Tracer { level: &level, solids, sky: &sky, time: 0.0 };
        for camera in cameras(random, &level, solids) {
            let drawn = Picture::drawn(&renderer(|_| ()), &world, &camera, SIZE);
            let name = &format!("shading {seed} with {lamps} lamps: {camera:?}");
            let exact = |through| {
                let sight = tracer.look(&camera, SIZE, through);
                // From closer, one penumbra may fill the view.
                let nearest = if lamps == 0 { 0.0 } else { 1.0 };
                (nearest..f64::INFINITY).contains(&sight.back.depth).then(|| shade(tracer, &sight))
            };
            let [off, lamplit] = verdicts::once(name, &drawn, || {
                let mut lamplit = 0;
                let expected = Picture::from_fn(SIZE, |(i, j)| {
                    let (color, is_lamplit) =
                        exact([i as f64 + 0.5, j as f64 + 0.5]).unwrap_or((drawn[(i, j)], false));
                    lamplit += usize::from(is_lamplit);
                    color
                });
                let is_off = |&at: &_| {
                    let mut near = rays_near(at).take(37).map(exact);
                    gap(drawn[at], expected[at]) > slack
                        && near.all(|it| it.is_some_and(|it| gap(drawn[at], it.0) > slack))
                };
                let off: Vec<_> = places(SIZE).filter(is_off).collect();
                if lamps == 0 {
                    drawn.assert_none_wrong(&expected, &off, name);
                }
                [off.len(), lamplit]
            });
            (all_off, all_lamplit) = (all_off + off, all_lamplit + lamplit);
        }
    }
    [all_off, all_lamplit]
}

#[test]
fn ambient_light_and_fog_follow_their_formulas() {
    assert_eq!(lit_levels(0, SHADE_SLACK), [0, 0]);
}

#[test]
fn lamps_and_their_shadows_follow_their_formulas() {
    let [off, lamplit] = lit_levels(3, LAMP_SLACK);
    assert!(lamplit > 50_000 && off as f64 / (lamplit as f64) < IN_PENUMBRA, "{off} of {lamplit}");
}

/// The mean of the square of `side` texels a side that holds a place.
fn mean(texels: &Picture, place: [f64; 2], side: usize) -> u32 {
    let [left, top] =
        place.map(|at| (at.rem_euclid(1.0) * texels.size.0 as f64) as usize % texels.size.0 / side * side);
    (0..3).fold(0, |color, channel| {
        let square =
            places((side, side)).map(|(i, j)| u32::from(channels(texels[(left + i, top + j)])[channel]));
        color << 8 | (square.sum::<u32>() / (side * side) as u32)
    })
}

/// A pixel covers a patch of texture. It shows the mean of a square of texels, whose side is at
/// least half of the patch's width and at most 1.5 times its length.
#[test]
fn mip_levels_follow_what_a_pixel_covers() {
    const SIDE: usize = 32;
    let mut all_coarse = 0;
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let (level, sky) =
            repainted(random, |random| Picture::from_fn((SIDE, SIDE), |_| 0xff00_0000 | random.u32(..)));
        let (world, solids) = (World::new(&level.map).unwrap(), &Solids::at_rest(&level.map));
        let tracer = &Tracer { level: &level, solids, sky: &sky, time: 0.0 };
        for camera in cameras(random, &level, solids) {
            let drawn = Picture::drawn(&renderer(|it| it.fullbright = true), &world, &camera, SIZE);
            let name = &format!("mips {seed}: {camera:?}");
            let shows = |through, color, coarse: &mut usize| {
                let Sight { ray, back, .. } = tracer.look(&camera, SIZE, through);
                let width = back.depth / focal_length(&camera, SIZE.0) * SIDE as f64;
                let length = width * (1.0 / dot(ray.direction, back.normal).abs()).max(1.0);
                let (least, most) = ((width * 0.499).min(SIDE as f64), (length * 1.5).max(1.0));
                let mut sides =
                    (0..=SIDE.ilog2()).map(|n| 1 << n).filter(|&it| (least..=most).contains(&(it as f64)));
                *coarse += usize::from(least > 1.0 && back.depth.is_finite());
                let slack = TEXEL_SLACK / SIDE as f64;
                back.depth.is_infinite()
                    || sides.any(|side| {
                        [[-slack, -slack], [-slack, slack], [slack, -slack], [slack, slack]].iter().any(
                            |nudge| {
                                let place = [0, 1].map(|axis| back.place[axis] + nudge[axis] * side as f64);
                                gap(mean(back.texels, place, side), color) <= MIP_SLACK
                            },
                        )
                    })
            };
            let [coarse] = verdicts::once(name, &drawn, || {
                let mut coarse = 0;
                let is_wrong = |&at: &_| !rays_near(at).any(|it| shows(it, drawn[at], &mut coarse));
                drawn.assert_none_wrong(&drawn, &places(SIZE).filter(is_wrong).collect::<Vec<_>>(), name);
                [coarse]
            });
            all_coarse += coarse;
        }
    }
    assert!(all_coarse > 5000, "only {all_coarse} pixels needed a smaller level");
}
