//! The numbers of Hexen's and ZDoom's lines, which take arguments.

use super::effect::Effect::*;
use super::effect::Swing::*;
use super::effect::{
    AT_ONCE, BLOW, Bearing, Cause, Destination, Effect, Goal, Harm, Lighting, Lock, Onward, Plane, Shift,
    Special, ceiling, floor,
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

const fn crusher(speeds: [f64; 2], lip: f64, blow: f64, is_silent: bool, is_endless: bool) -> Effect {
    Crusher { speeds, lip, blow, is_silent, is_endless }
}

fn generic_move(plane: Plane, [speed, by, target, flags]: Arguments) -> Effect {
    let (flags, target) = (flags as usize, (target as usize).wrapping_sub(1));
    let shift = Shift::generalised(plane, flags & 8 != 0, (target, by), speed, flags & 7);
    Move(shift.crushing(if flags & 16 != 0 { 2.0 * BLOW } else { 0.0 }))
}

fn generic_lift([speed, wait, target, by]: Arguments) -> Effect {
    let (wait, down) = (wait * OCTIC, |mark| floor(Down, mark, 0.0, speed));
    match target as u32 {
        1 => Lift { there: down(LowestFloor), wait },
        2 => Lift { there: down(NextFloorDown), wait },
        3 => Lift { there: down(LowestCeiling), wait },
        4 => Perpetual { speed, wait, lip: 0.0 },
        _ => Lift { there: floor(Up, Home, 8.0 * by, speed), wait },
    }
}

fn generic_stairs([speed, rise, flags, _]: Arguments) -> Effect {
    let flag = |bit: u32| flags as u32 & bit != 0;
    Stairs { rise: if flag(1) { rise } else { -rise }, speed, crushes: false, over_any_flat: flag(2) }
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
    (&[203], generic_lift),

    (&[200], |arguments| generic_move(Plane::Floor, arguments)),
    (&[20], |[speed, by, ..]| Move(floor(Down, Here, -by, speed))),
    (&[21], |[speed, ..]| Move(floor(Down, LowestFloor, 0.0, speed))),
    (&[22], |[speed, ..]| Move(floor(Down, NextFloorDown, 0.0, speed))),
    (&[23], |[speed, by, ..]| Move(floor(Up, Here, by, speed))),
    (&[24], |[speed, ..]| Move(floor(Up, HighestFloor, 0.0, speed))),
    (&[25], |[speed, ..]| Move(floor(Up, NextFloorUp, 0.0, speed))),
    (&[28], |[speed, blow, ..]| Move(floor(Up, Ceiling, -8.0, speed).crushing(blow))),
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
    (&[204], generic_stairs),
    (&[250], |[pillar, ring, ..]| Donut([pillar, ring / 8.0])),

    (&[201], |arguments| generic_move(Plane::Ceiling, arguments)),
    (&[40], |[speed, by, ..]| Move(ceiling(Down, Here, -by, speed))),
    (&[41], |[speed, by, ..]| Move(ceiling(Up, Here, by, speed))),
    (&[42], |[speed, blow, ..]| crusher([speed, speed / 2.0], 8.0, blow, false, true)),
    (&[43], |[speed, blow, ..]| Move(ceiling(Down, Floor, 8.0, speed).crushing(blow))),
    (&[44], |_| Stop(Plane::Ceiling)),
    (&[45], |[speed, blow, ..]| crusher([speed, speed / 2.0], 8.0, blow, false, false)),
    (&[47], |[speed, z, sign, _]| Move(ceiling(Up, Base, signed(z, sign), speed).either_way())),
    (&[69], |[speed, z, sign, _]| Move(ceiling(Up, Base, signed(8.0 * z, sign), speed).either_way())),
    (&[192], |[speed, ..]| Move(ceiling(Down, HighestFloor, 0.0, speed))),
    (&[193], |[_, by, ..]| Move(ceiling(Down, Here, -8.0 * by, AT_ONCE))),
    (&[194], |[_, by, ..]| Move(ceiling(Up, Here, 8.0 * by, AT_ONCE))),
    (&[196], |[down, up, blow, _]| crusher([down, up / 8.0], 0.0, blow, false, true)),
    (&[197], |[down, up, blow, _]| crusher([down, up / 8.0], 0.0, blow, true, true)),
    (&[205], |[down, up, quiet, blow]| crusher([down, up / 8.0], 0.0, blow, quiet != 0.0, true)),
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
    (&[75], |_| Exit(Onward::End)),
    (&[243], |_| Exit(Onward::Usual)),
    (&[244], |_| Exit(Onward::Secret)),
];

/// What a special does, and the tag that it does that to, if its number is known.
pub fn effect(number: u16, args: [i32; 5]) -> Option<(Effect, Option<i32>)> {
    let [first, second, third, ..] = args;
    let to_mark = |bearing, is_silent| Teleport { to: Destination::Mark(first, bearing), is_silent };
    Some(match (number, second) {
        (70, _) => (to_mark(Bearing::Marked, false), Some(second)),
        (71, 0) => (to_mark(Bearing::Kept, true), Some(third)),
        (71, 2) => (to_mark(Bearing::Mirrored, true), Some(third)),
        (71, _) => (to_mark(Bearing::Marked, true), Some(third)),
        (74, _) => (Exit(Onward::To(first.unsigned_abs())), None),
        (215, id) => {
            (Teleport { to: Destination::Line { id, is_reversed: third != 0 }, is_silent: true }, None)
        }
        _ => {
            let [_, speed, rest @ ..] = args.map(|it| f64::from(it.clamp(-65_536, 65_536)));
            let make = TABLE.iter().find(|row| row.0.contains(&number))?.1;
            (make([speed / 8.0, rest[0], rest[1], rest[2]]), Some(first).filter(|&tag| tag != 0))
        }
    })
}

/// What a line does for each of the ways that it is set off, if its number is known.
pub fn specials(line: &Linedef) -> Option<Vec<Special>> {
    let (effect, tag) = effect(line.special, line.args)?;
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
    Some(line.causes.iter().map(|&cause| Special { cause: Cause { lock, ..cause }, effect, tag }).collect())
}
