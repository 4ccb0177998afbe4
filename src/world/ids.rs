//! The names that a world gives its things and its lights.

use super::lights::LightKey;
use super::things::ThingKey;

/// Names a thing in the world that gave it out, and in clones of that world made since.
///
/// Once the thing is removed, it names nothing. In any other world it may name any thing, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThingId(pub(crate) ThingKey);

/// Names a light in the world that gave it out, and in clones of that world made since.
///
/// Once the light is removed, it names nothing. In any other world it may name any light, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LightId(pub(crate) LightKey);
