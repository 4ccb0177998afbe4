//! Sprites placed in a level.

use super::form::Form;
use super::key::declare;
use crate::error::{Result, check_range};
use crate::limits;
use crate::math::{self, Plane, Point};
use crate::texture::{Placement, Texture};

declare! {
    /// A sprite. Unless it is `flat`, it stands parallel to the screen, at the depth of its centre.
    ///
    /// ```
    /// use skycaster::{Map, Texture, Thing, World};
    ///
    /// let mut world = World::new(&Map::new(8, 8)?)?;
    /// let mut barrel = Thing::new(Texture::builtin("barrel")?, 4.5, 2.5);
    /// (barrel.height, barrel.solid) = (0.6, true);
    /// let id = world.add_thing(barrel.clone())?;
    /// barrel.x += 1.0;
    /// world.set_thing(id, barrel)?;
    /// assert_eq!(world.thing(id).map(|thing| thing.x), Some(5.5));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Thing, plain(sprite: Texture, x: f64, y: f64), stored(Thing::new(Texture::from_color(0), 0.0, 0.0)) {
        /// Its centre, in units east.
        pub x: f64 = x => Form::Number(limits::COORDINATE), required;
        /// Its centre, in units south.
        pub y: f64 = y => Form::Number(limits::COORDINATE), required;
        /// Its picture, which may be cut out, translucent, animated or seen from eight sides.
        pub sprite: Texture = sprite => Form::Texture;
        /// The height of its feet.
        /// The default is the lowest floor, or the top of a wall.
        pub z: Option<f64> = None => Form::Number(limits::COORDINATE), optional;
        /// How tall it is, from 0.001 to 256 units.
        /// The default is 1, and the width follows the picture.
        pub height: f64 = 1.0 => Form::Number(limits::THING_HEIGHT);
        /// Where it faces, in degrees clockwise from north.
        /// It shows with eight facings.
        pub heading: f64 = 0.0 => Form::Number(limits::ANGLE);
        /// Makes it a pane through its centre that faces its `heading`, such as a poster.
        /// It shows in front of any face within 0.01 of it.
        pub flat: bool = false => Form::Flag;
        /// Shows it in front of the walls that it stands beside, within its own width, as a corpse should.
        pub over_walls: bool = false => Form::Flag;
        /// How much it hides of what is behind it, from 0 to 1.
        /// The default is 1.
        pub opacity: f64 = 1.0 => Form::Number(limits::FRACTION);
        /// Holds the sprite at one frame, counted from 0.
        /// By default it plays with the world's clock.
        pub frame: Option<u32> = None => Form::Count(0..=u32::MAX), optional;
        /// Whether it stops bodies and shots.
        /// By default it does not.
        pub solid: bool = false => Form::Flag;
        /// Half the side of the square that it blocks when solid, from 0.01 to 4.
        /// The default is 0.25. A flat thing blocks its pane.
        pub radius: f64 = 0.25 => Form::Number(limits::SOLID_RADIUS);
        /// What it is to a game, such as `"key"`.
        /// The engine gives it no meaning.
        pub kind: String = String::new() => Form::Text;
        /// Which one it is to a game's triggers and locks, such as `"gold"`.
        /// The engine gives it no meaning.
        pub name: String = String::new() => Form::Text;
        /// The names of the game's skills at which it is there.
        /// With none it is there at all of them. The engine gives them no meaning.
        pub skills: Vec<String> = Vec::new() => Form::Names(limits::SKILLS);
        /// The names of the places that it walks between, in a game, until it is roused.
        /// Its kind needs a `speed`.
        pub patrol: Vec<String> = Vec::new() => Form::Names(limits::STOPS);
        /// Whether noise only makes it look all round, in a game, so that it stays until it sees the player.
        pub ambush: bool = false => Form::Flag;
        /// Lights it with this colour, `0xRRGGBB`, at twice full brightness and whatever the light around:
        /// the flash of a hit.
        pub flash: Option<u32> = None;
    }
}

/// A sprite's rectangle, in units from the thing's feet: to the right, and upwards.
#[derive(Clone, Copy)]
pub(crate) struct Billboard {
    pub left: f64,
    pub top: f64,
    pub size: [f64; 2],
}

impl Billboard {
    /// How far it reaches to either side.
    pub fn reach(self) -> f64 {
        (-self.left).max(self.left + self.size[0])
    }
}

impl Thing {
    /// A sprite one unit high, standing on the floor at (x, y).
    pub fn new(sprite: Texture, x: f64, y: f64) -> Self {
        Self::plain(sprite, x, y)
    }

    pub(crate) fn width(&self) -> f64 {
        self.height * f64::from(self.sprite.width()) / f64::from(self.sprite.height())
    }

    /// Where its picture lies when it faces the eye.
    pub(crate) fn billboard(&self) -> Billboard {
        let Placement { size: [width, height], feet, .. } = *self.sprite.placement();
        match feet.filter(|_| !self.flat) {
            None => {
                Billboard { left: -self.width() / 2.0, top: self.height, size: [self.width(), self.height] }
            }
            Some([across, down]) => Billboard {
                left: -across / f64::from(self.sprite.width()) * width,
                top: down / f64::from(self.sprite.height()) * height,
                size: [width, height],
            },
        }
    }

    /// The plane of a flat thing, and its left and right ends as seen from the front.
    pub(crate) fn pane(&self) -> (Plane, [Point; 2]) {
        let (normal, center) = (math::forward(self.heading), [self.x, self.y]);
        let plane = Plane { normal, offset: math::dot(normal, center) };
        (plane, [-0.5, 0.5].map(|share| math::advanced(center, plane.right(), share * self.width())))
    }

    /// Which of its facings shows to an eye at (x, y): 0 from the front.
    pub(crate) fn facing_from(&self, x: f64, y: f64) -> u32 {
        if self.sprite.sheet().facings == 1 {
            return 0;
        }
        let to_eye = libm::atan2(x - self.x, self.y - y).to_degrees();
        ((self.heading - to_eye) / 45.0 + 0.5).rem_euclid(8.0) as u32
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        check_range("height × the picture's aspect", 2.0 * self.billboard().reach(), limits::THING_WIDTH)
            .map_err(|cause| cause.about_keys(&["height"]))
    }
}
