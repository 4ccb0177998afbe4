//! The numbers of Hexen's and ZDoom's lines, which take arguments.

use super::effect::Effect::*;
use super::effect::Swing::*;
use super::effect::{
    AT_ONCE, Cause, Destination, Effect, Goal, Harm, Lighting, Lock, Plane, Special, ceiling, floor,
};
use super::records::Linedef;
use crate::map::moves::Mark::*;
use crate::map::moves::Way::{Down, Up};

/// The arguments after the first, which is a tag. The first of these is a speed, already in units a tic.
type Arguments = [f64; 4];
type Row = (&'static [u16], fn(Arguments) -> Effect);

/// An eighth of a second, in tics.
const OCTIC: f64 = 35.0 / 8.0;

fn signed(height: f64, is_negative: f64) -> f64 {
    if is_negative == 0.0 { height } else { -height }
}

#[rustfmt::skip]
const TABLE: &[Row] = &[
    (&[10], |[speed, ..]| Door(Close, speed)),
    (&[11], |[speed, ..]| Door(Open, speed)),
    (&[12, 13], |[speed, wait, ..]| Door(if wait == 0.0 { Open } else { OpenClose(wait) }, speed)),
    (&[249], |[speed, wait, ..]| Door(CloseOpen(wait * OCTIC), speed)),
    (&[202], |[speed, kind, wait, _]| Door([OpenClose(wait * OCTIC), Open, CloseOpen(wait * OCTIC), Close][kind as usize & 3], speed)),

    (&[60], |[speed, wait, ..]| Perpetual { speed, wait, lip: 8.0 }),
    (&[207], |[speed, wait, lip, _]| Perpetual { speed, wait, lip }),
    (&[46, 61], |_| Stop(Plane::Floor)),
    (&[62], |[speed, wait, ..]| Lift { there: floor(Down, LowestFloor, 8.0, speed), wait }),
    (&[206], |[speed, wait, lip, _]| Lift { there: floor(Down, LowestFloor, lip, speed), wait }),
    (&[63], |[speed, wait, by, _]| Lift { there: floor(Down, Home, -8.0 * by, speed), wait }),
    (&[64], |[speed, wait, ..]| Lift { there: floor(Up, HighestFloor, 0.0, speed), wait }),
    (&[65], |[speed, wait, by, _]| Lift { there: floor(Up, Home, 8.0 * by, speed), wait }),
    (&[172], |[speed, wait, ..]| Lift { there: floor(Up, NextFloorUp, 0.0, speed), wait }),
    (&[228], |[speed, ..]| Move(floor(Up, NextFloorUp, 0.0, speed).like_front(Harm::Cleared))),
    (&[230], |[speed, by, ..]| Move(floor(Up, Here, 8.0 * by, speed).like_front(Harm::Kept))),

    (&[20], |[speed, by, ..]| Move(floor(Down, Here, -by, speed))),
    (&[21], |[speed, ..]| Move(floor(Down, LowestFloor, 0.0, speed))),
    (&[22], |[speed, ..]| Move(floor(Down, NextFloorDown, 0.0, speed))),
    (&[23], |[speed, by, ..]| Move(floor(Up, Here, by, speed))),
    (&[24], |[speed, ..]| Move(floor(Up, HighestFloor, 0.0, speed))),
    (&[25], |[speed, ..]| Move(floor(Up, NextFloorUp, 0.0, speed))),
    (&[28], |[speed, ..]| Move(floor(Up, Ceiling, -8.0, speed).crushing())),
    (&[35], |[speed, by, ..]| Move(floor(Up, Here, 8.0 * by, speed))),
    (&[36], |[speed, by, ..]| Move(floor(Down, Here, -8.0 * by, speed))),
    (&[37], |[speed, z, sign, _]| Move(floor(Up, Base, signed(z, sign), speed).either_way())),
    (&[66], |[_, by, ..]| Move(floor(Down, Here, -8.0 * by, AT_ONCE))),
    (&[67], |[_, by, ..]| Move(floor(Up, Here, 8.0 * by, AT_ONCE))),
    (&[68], |[speed, z, sign, _]| Move(floor(Up, Base, signed(8.0 * z, sign), speed).either_way())),
    (&[238], |[speed, ..]| Move(floor(Up, LowestCeiling, 0.0, speed))),
    (&[239], |[speed, by, ..]| Move(floor(Up, Here, by, speed).like_front(Harm::Copied))),
    (&[240], |[speed, ..]| Move(floor(Up, Here, 0.0, speed).to(Goal::ByTexture))),
    (&[241], |[speed, ..]| Move(floor(Down, LowestFloor, 0.0, speed).like_neighbour())),
    (&[242], |[speed, by, ..]| Move(floor(Down, HighestFloor, by - 128.0, speed))),
    (&[217], |[speed, rise, ..]| Stairs { rise, speed, crushes: false, over_any_flat: false }),
    (&[250], |[pillar, ring, ..]| Donut([pillar, ring / 8.0])),

    (&[40], |[speed, by, ..]| Move(ceiling(Down, Here, -by, speed))),
    (&[41], |[speed, by, ..]| Move(ceiling(Up, Here, by, speed))),
    (&[42], |[speed, ..]| Crusher { speeds: [speed, speed / 2.0], is_silent: false, is_endless: true }),
    (&[43], |[speed, ..]| Move(ceiling(Down, Floor, 8.0, speed).crushing())),
    (&[44], |_| Stop(Plane::Ceiling)),
    (&[45], |[speed, ..]| Crusher { speeds: [speed, speed / 2.0], is_silent: false, is_endless: false }),
    (&[47], |[speed, z, sign, _]| Move(ceiling(Up, Base, signed(z, sign), speed).either_way())),
    (&[69], |[speed, z, sign, _]| Move(ceiling(Up, Base, signed(8.0 * z, sign), speed).either_way())),
    (&[192], |[speed, ..]| Move(ceiling(Down, HighestFloor, 0.0, speed))),
    (&[193], |[_, by, ..]| Move(ceiling(Down, Here, -8.0 * by, AT_ONCE))),
    (&[194], |[_, by, ..]| Move(ceiling(Up, Here, 8.0 * by, AT_ONCE))),
    (&[196], |[down, up, ..]| Crusher { speeds: [down, up / 8.0], is_silent: false, is_endless: true }),
    (&[197], |[down, up, ..]| Crusher { speeds: [down, up / 8.0], is_silent: true, is_endless: true }),
    (&[198], |[speed, by, ..]| Move(ceiling(Up, Here, 8.0 * by, speed))),
    (&[199], |[speed, by, ..]| Move(ceiling(Down, Here, -8.0 * by, speed))),
    (&[252], |[speed, ..]| Move(ceiling(Up, NextCeilingUp, 0.0, speed))),
    (&[253], |[speed, ..]| Move(ceiling(Down, LowestCeiling, 0.0, speed))),
    (&[254], |[speed, ..]| Move(ceiling(Down, Floor, 0.0, speed))),
    (&[262], |[speed, ..]| Move(ceiling(Up, HighestCeiling, 0.0, speed))),

    (&[95], |[speed, by, ..]| Both(ceiling(Down, Here, -by, speed), floor(Down, Here, -by, speed))),
    (&[96], |[speed, by, ..]| Both(ceiling(Up, Here, by, speed), floor(Up, Here, by, speed))),
    (&[245], |[speed, ..]| Elevator(floor(Up, NextFloorUp, 0.0, speed))),
    (&[246], |[speed, ..]| Elevator(floor(Up, Here, 0.0, speed).to(Goal::Front).either_way())),
    (&[247], |[speed, ..]| Elevator(floor(Down, NextFloorDown, 0.0, speed))),

    (&[112], |[eighth, ..]| Light(Lighting::Level((8.0 * eighth) as i32))),
    (&[232], |_| Light(Lighting::Strobe)),
    (&[233], |_| Light(Lighting::Darkest)),
    (&[234], |_| Light(Lighting::Brightest)),
    (&[74, 75, 243], |_| Exit { is_secret: false }),
    (&[244], |_| Exit { is_secret: true }),
];

/// What a line does, if its number is known. It has no special if nothing that is played sets it off.
pub fn special(line: &Linedef) -> Option<Option<Special>> {
    let [first, second, third, ..] = line.args;
    let (effect, tag) = match line.special {
        70 => (Teleport { to: Destination::Mark(first), is_silent: false }, Some(second)),
        71 => (Teleport { to: Destination::Mark(first), is_silent: true }, Some(third)),
        215 => (
            Teleport { to: Destination::Line { id: second, is_reversed: third != 0 }, is_silent: true },
            None,
        ),
        number => {
            let [_, speed, rest @ ..] = line.args.map(|it| f64::from(it.clamp(-65_536, 65_536)));
            let make = TABLE.iter().find(|row| row.0.contains(&number))?.1;
            (make([speed / 8.0, rest[0], rest[1], rest[2]]), Some(first).filter(|&tag| tag != 0))
        }
    };
    let number = match line.special {
        13 => line.args[3],
        202 => line.args[4],
        _ => line.lock,
    };
    let lock = match number {
        1..=6 => Some(Lock::TableKey(Lock::KEYS[number as usize - 1])),
        129..=134 => Some(Lock::TableKey(Lock::COLOURS[(number as usize - 129) % 3])),
        100 | 228 => Some(Lock::AnyKey),
        101 => Some(Lock::AllKeys),
        229 => Some(Lock::Colours),
        _ => None,
    };
    Some(line.cause.map(|cause| Special { cause: Cause { lock, ..cause }, effect, tag }))
}
