//! What happens in a tick, and what it happens to.

use super::body::BodyId;
use super::ids::ThingId;
use super::mover::MoverId;

/// A part of a world that a ray, a body or a pixel has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Some part of the cell in this column and row.
    Cell(i32, i32),
    /// A thing. Only a solid one stops a ray.
    Thing(ThingId),
    /// A body.
    Body(BodyId),
    /// A shape, by its place in [`World::shapes`](crate::World::shapes): the last over that
    /// place. A ray and a pixel tell it from its cells, and a touch does not.
    Shape(usize),
}

/// Something that happened in the last tick.
///
/// ```
/// use skycaster::{Body, Event, Map, World};
///
/// let mut world = World::new(&Map::new(4, 4)?)?;
/// let id = world.add_body(Body::new(1.5, 1.5, 2.0))?;
/// let speed = loop {
///     world.tick();
///     if let [Event::Landed { body, speed, .. }] = *world.events() {
///         assert_eq!(body, id);
///         break speed;
///     }
/// };
/// assert!((6.5..7.5).contains(&speed));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A body pressed against something with its side or its head, or overlaps a thing or another
    /// body. It is told in every tick for which that lasts.
    #[non_exhaustive]
    Touched {
        /// One that [reports touches](crate::Body::reports_touches).
        body: BodyId,
        /// What it touched.
        target: Target,
    },
    /// A body came down on something.
    #[non_exhaustive]
    Landed {
        /// The body.
        body: BodyId,
        /// How fast it was falling, in units a second.
        speed: f64,
    },
    /// A door, lift or push wall moved. A push wall goes from 0 to 1 for each cell of its way.
    #[non_exhaustive]
    Moved {
        /// Which one.
        mover: MoverId,
        /// Its [`travel`](crate::MoverState::travel) before the tick.
        from: f64,
        /// Its travel now.
        to: f64,
    },
}
