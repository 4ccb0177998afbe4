//! Flashes, sparks and bursts: seen for a moment, and with no bearing on the rules.

use crate::{Light, LightId, Texture, Thing, ThingId, World};

use super::vector::{self, Point};
use crate::codec::record;

const FLASH_TICKS: u32 = 5;
const PUFF_TICKS: u32 = 16;
/// In units. It doubles as the puff fades.
const PUFF_HEIGHT: f64 = 0.3;
/// A puff that is nearer the eye than this many units is smaller, so that it never fills the view.
const FULL_SIZE_DISTANCE: f64 = 1.2;

/// In units: the height of the thing of a puff whose sprite has its own size.
const OWN_SIZE: f64 = 0.1;

/// A level that already has all the lights or things that it may have goes without them.
#[derive(Clone, Default)]
pub struct Effects {
    /// The place and the colour of the muzzle's light, and the ticks that it has left.
    flash: Option<(Point, u32)>,
    flash_ticks: u32,
    /// The passing lights that are in the world.
    lights: Vec<LightId>,
    puffs: Vec<Puff>,
}

/// A sprite that plays once, swelling and fading. One with `feet` has a size and a speed of its own, and keeps those.
#[derive(Clone)]
struct Puff {
    id: ThingId,
    thing: Thing,
    centre: Point,
    height: f64,
    age: u32,
}

record!(Effects { flash, flash_ticks, lights, puffs });
record!(Puff { id, thing, centre, height, age });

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
    /// It takes the place of any flash that is still there.
    pub fn flash(&mut self, at: Point, color: u32) {
        (self.flash, self.flash_ticks) = (Some((at, color)), FLASH_TICKS);
    }

    /// Has the flash and some other passing lights shine, and no more. Baking one takes longer than all
    /// the rest of a tick, so it waits until there is a frame to show it in.
    pub fn stage(&mut self, world: &mut World, others: impl Iterator<Item = Light>) {
        let flash = self.flash.filter(|_| self.flash_ticks > 0).map(|(at, color)| light(at, color, 3.5));
        let mut wanted: Vec<_> = others.chain(flash).collect();
        self.lights.retain(|&id| {
            let place = wanted.iter().position(|light| world.light(id) == Some(light));
            place.map(|place| wanted.swap_remove(place)).ok_or_else(|| world.remove_light(id)).is_ok()
        });
        self.lights.extend(wanted.into_iter().filter_map(|light| world.add_light(light).ok()));
    }

    /// A blast with some radius makes it larger.
    pub fn puff(&mut self, world: &mut World, sprite: &Texture, at: Point, eye: Point, blast: f64) {
        let height =
            PUFF_HEIGHT.max(0.4 * blast) * (vector::distance(eye, at) / FULL_SIZE_DISTANCE).clamp(0.01, 1.0);
        let mut thing = Thing::new(sprite.clone(), 0.0, 0.0);
        thing.frame = Some(0);
        centre(&mut thing, at, if sprite.placement().feet.is_some() { OWN_SIZE } else { height });
        if let Ok(id) = world.add_thing(thing.clone()) {
            self.puffs.push(Puff { id, thing, centre: at, height, age: 0 });
        }
    }

    pub fn age(&mut self, world: &mut World) {
        self.flash_ticks = self.flash_ticks.saturating_sub(1);
        for puff in self.puffs.extract_if(.., |puff| puff.age >= puff.span() - 1) {
            world.remove_thing(puff.id);
        }
        self.puffs.iter_mut().for_each(|puff| puff.grow(world));
    }
}

impl Puff {
    /// The ticks that it lasts.
    fn span(&self) -> u32 {
        let (sprite, sheet) = (&self.thing.sprite, self.thing.sprite.sheet());
        let own = || vector::ticks(f64::from(sheet.frames) / sheet.fps).clamp(1, 20 * PUFF_TICKS);
        sprite.placement().feet.map_or(PUFF_TICKS, |_| own())
    }

    fn grow(&mut self, world: &mut World) {
        self.age += 1;
        self.thing.frame = Some(self.age * self.thing.sprite.sheet().frames / self.span());
        if self.thing.sprite.placement().feet.is_some() {
            return show(world, self.id, self.thing.clone());
        }
        let spent = f64::from(self.age) / f64::from(PUFF_TICKS);
        self.thing.opacity = 1.0 - spent * spent;
        centre(&mut self.thing, self.centre, self.height * (1.0 + spent));
        show(world, self.id, self.thing.clone());
    }
}
