//! Flashes, sparks and bursts: seen for a moment, and with no bearing on the rules.

use skycaster::{Light, LightId, Thing, ThingId, World};

use super::art;
use super::vector::{self, Point};

const FLASH_TICKS: u32 = 5;
const PUFF_TICKS: u32 = 16;
/// In units. It doubles as the puff fades.
const PUFF_HEIGHT: f64 = 0.3;
/// A puff that is nearer the eye than this many units is smaller, so that it never fills the view.
const FULL_SIZE_DISTANCE: f64 = 1.2;

/// A level that already has all the lights or things that it may have goes without them.
#[derive(Default)]
pub struct Effects {
    /// The muzzle's light, and its age in ticks.
    flash: Option<(LightId, u32)>,
    puffs: Vec<Puff>,
}

/// A sprite that plays once, swelling and fading.
struct Puff {
    id: ThingId,
    thing: Thing,
    centre: Point,
    height: f64,
    age: u32,
}

pub fn light([x, y, z]: Point, color: u32, radius: f64) -> Light {
    let mut light = Light::new(x, y);
    (light.z, light.color, light.radius) = (Some(z), color, radius);
    light
}

/// Sizes a thing, and puts its middle at a point.
pub fn centre(thing: &mut Thing, [x, y, z]: Point, height: f64) {
    thing.height = height;
    vector::stand(thing, [x, y, z - height / 2.0]);
}

/// Changes how a thing is drawn. One that would leave the world's bounds stays as it was.
pub fn show(world: &mut World, id: ThingId, thing: Thing) {
    if world.thing(id) != Some(&thing) {
        let _ = world.set_thing(id, thing);
    }
}

impl Effects {
    pub fn flash(&mut self, world: &mut World, at: Point) {
        self.flash = world.add_light(light(at, 0x90_c8ff, 3.5)).ok().map(|id| (id, 0));
    }

    pub fn spark(&mut self, world: &mut World, at: Point, eye: Point) {
        self.puff(world, "spark", at, eye);
    }

    pub fn burst(&mut self, world: &mut World, at: Point, eye: Point) {
        self.puff(world, "fireball", at, eye);
    }

    fn puff(&mut self, world: &mut World, sprite: &'static str, at: Point, eye: Point) {
        let height = PUFF_HEIGHT * (vector::distance(eye, at) / FULL_SIZE_DISTANCE).clamp(0.01, 1.0);
        let mut thing = Thing::new(art(sprite), 0.0, 0.0);
        thing.frame = Some(0);
        centre(&mut thing, at, height);
        if let Ok(id) = world.add_thing(thing.clone()) {
            self.puffs.push(Puff { id, thing, centre: at, height, age: 0 });
        }
    }

    pub fn age(&mut self, world: &mut World) {
        if let Some((id, age)) = self.flash.take() {
            if age + 1 < FLASH_TICKS {
                self.flash = Some((id, age + 1));
            } else {
                world.remove_light(id);
            }
        }
        for puff in self.puffs.extract_if(.., |puff| puff.age + 1 == PUFF_TICKS) {
            world.remove_thing(puff.id);
        }
        self.puffs.iter_mut().for_each(|puff| puff.grow(world));
    }
}

impl Puff {
    fn grow(&mut self, world: &mut World) {
        self.age += 1;
        let spent = f64::from(self.age) / f64::from(PUFF_TICKS);
        self.thing.frame = Some(self.age * self.thing.sprite.sheet().frames / PUFF_TICKS);
        self.thing.opacity = 1.0 - spent * spent;
        centre(&mut self.thing, self.centre, self.height * (1.0 + spent));
        show(world, self.id, self.thing.clone());
    }
}
