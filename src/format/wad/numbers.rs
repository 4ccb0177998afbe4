//! The numbers of Doom's and Boom's lines.

use super::effect::Bearing::*;
use super::effect::Effect::*;
use super::effect::Swing::*;
use super::effect::{
    self, Activation, BLOW, Cause, Destination, Effect, Goal, Harm, Lighting, Lock, Onward, Plane, Shift,
    Special, ceiling, floor,
};
use super::records::Linedef;
use crate::map::moves::Mark::*;
use crate::map::moves::Way::{Down, Up};

const fn crusher(speed: f64, is_silent: bool) -> Effect {
    Crusher { speeds: [speed; 2], lip: 8.0, blow: BLOW, is_silent, is_endless: true }
}

const fn to_line(is_reversed: bool) -> Effect {
    Teleport { to: Destination::Line { id: 0, is_reversed }, is_silent: true }
}

/// Each number has what sets it off, as Doom's editors write that: W for walking over it, S for a switch, G for a
/// gunshot or D for a door's own line, and then 1 for once or R for repeatedly. After that, `m` lets monsters do it too,
/// `o` lets only them, and `r`, `b` and `y` ask for a key.
#[rustfmt::skip]
const TABLE: &[(&str, Effect)] = &[
    ("1:DRm 26:DRb 27:DRy 28:DRr 4:W1m 90:WR 29:S1 63:SR", Door(OpenClose(150.0), 2.0)),
    ("117:DR 108:W1 105:WR 111:S1 114:SR", Door(OpenClose(150.0), 8.0)),
    ("31:D1 32:D1b 33:D1r 34:D1y 2:W1 86:WR 103:S1 61:SR 46:GR", Door(Open, 2.0)),
    ("118:D1 109:W1 106:WR 112:S1 115:SR 133:S1b 135:S1r 137:S1y 99:SRb 134:SRr 136:SRy", Door(Open, 8.0)),
    ("3:W1 75:WR 50:S1 42:SR", Door(Close, 2.0)),
    ("110:W1 107:WR 113:S1 116:SR", Door(Close, 8.0)),
    ("16:W1 76:WR 175:S1 196:SR", Door(CloseOpen(1050.0), 2.0)),

    ("10:W1m 88:WRm 21:S1 62:SR", Lift { there: floor(Down, LowestFloor, 0.0, 4.0), wait: 105.0 }),
    ("121:W1 120:WR 122:S1 123:SR", Lift { there: floor(Down, LowestFloor, 0.0, 8.0), wait: 105.0 }),
    ("53:W1 87:WR 162:S1 181:SR", Perpetual { speed: 1.0, wait: 105.0, lip: 0.0 }),
    ("54:W1 89:WR 163:S1 182:SR", Stop(Plane::Floor)),
    ("143:W1 148:WR 15:S1 66:SR", Move(floor(Up, Here, 24.0, 0.5).like_front(Harm::Kept))),
    ("144:W1 149:WR 14:S1 67:SR", Move(floor(Up, Here, 32.0, 0.5).like_front(Harm::Kept))),
    ("22:W1 95:WR 20:S1 68:SR 47:G1", Move(floor(Up, NextFloorUp, 0.0, 0.5).like_front(Harm::Cleared))),

    ("38:W1 82:WR 23:S1 60:SR", Move(floor(Down, LowestFloor, 0.0, 1.0))),
    ("37:W1 84:WR 159:S1 177:SR", Move(floor(Down, LowestFloor, 0.0, 1.0).like_neighbour())),
    ("219:W1 220:WR 221:S1 222:SR", Move(floor(Down, NextFloorDown, 0.0, 1.0))),
    ("19:W1 83:WR 102:S1 45:SR", Move(floor(Down, HighestFloor, 0.0, 1.0))),
    ("36:W1 98:WR 71:S1 70:SR", Move(floor(Down, HighestFloor, 8.0, 4.0))),
    ("5:W1 91:WR 101:S1 64:SR 24:G1", Move(floor(Up, LowestCeiling, 0.0, 1.0))),
    ("56:W1 94:WR 55:S1 65:SR", Move(floor(Up, LowestCeiling, -8.0, 1.0).crushing(BLOW))),
    ("119:W1 128:WR 18:S1 69:SR", Move(floor(Up, NextFloorUp, 0.0, 1.0))),
    ("130:W1 129:WR 131:S1 132:SR", Move(floor(Up, NextFloorUp, 0.0, 4.0))),
    ("58:W1 92:WR 161:S1 180:SR", Move(floor(Up, Here, 24.0, 1.0))),
    ("59:W1 93:WR 160:S1 179:SR", Move(floor(Up, Here, 24.0, 1.0).like_front(Harm::Copied))),
    ("30:W1 96:WR 158:S1 176:SR", Move(floor(Up, Here, 0.0, 1.0).to(Goal::ByTexture))),
    ("142:W1 147:WR 140:S1 178:SR", Move(floor(Up, Here, 512.0, 1.0))),
    ("153:W1 154:WR 189:S1 190:SR", Change(effect::Change { is_numeric: false, harm: Harm::Copied, is_late: false })),
    ("239:W1 240:WR 241:S1 78:SR", Change(effect::Change { is_numeric: true, harm: Harm::Copied, is_late: false })),

    ("145:W1 152:WR 41:S1 43:SR", Move(ceiling(Down, Floor, 0.0, 1.0))),
    ("44:W1 72:WR 167:S1 187:SR", Move(ceiling(Down, Floor, 8.0, 1.0))),
    ("199:W1 201:WR 203:S1 205:SR", Move(ceiling(Down, LowestCeiling, 0.0, 1.0))),
    ("200:W1 202:WR 204:S1 206:SR", Move(ceiling(Down, HighestFloor, 0.0, 1.0))),
    ("40:W1 166:S1 186:SR", Move(ceiling(Up, HighestCeiling, 0.0, 1.0))),
    ("151:WR", Both(ceiling(Up, HighestCeiling, 0.0, 1.0), floor(Down, LowestFloor, 0.0, 1.0))),
    ("25:W1 73:WR 49:S1 184:SR", crusher(1.0, false)),
    ("6:W1 77:WR 164:S1 183:SR", crusher(2.0, false)),
    ("141:W1 150:WR 165:S1 185:SR", crusher(1.0, true)),
    ("57:W1 74:WR 168:S1 188:SR", Stop(Plane::Ceiling)),

    ("8:W1 256:WR 7:S1 258:SR", Stairs { rise: 8.0, speed: 0.25, crushes: false, over_any_flat: false }),
    ("100:W1 257:WR 127:S1 259:SR", Stairs { rise: 16.0, speed: 4.0, crushes: true, over_any_flat: false }),
    ("146:W1 155:WR 9:S1 191:SR", Donut([0.5; 2])),
    ("227:W1 228:WR 229:S1 230:SR", Elevator(floor(Up, NextFloorUp, 0.0, 4.0))),
    ("231:W1 232:WR 233:S1 234:SR", Elevator(floor(Down, NextFloorDown, 0.0, 4.0))),
    ("235:W1 236:WR 237:S1 238:SR", Elevator(floor(Up, Here, 0.0, 4.0).to(Goal::Front).either_way())),

    ("35:W1 79:WR 170:S1 139:SR", Light(Lighting::Level(35))),
    ("13:W1 81:WR 171:S1 138:SR", Light(Lighting::Level(255))),
    ("12:W1 80:WR 169:S1 192:SR", Light(Lighting::Brightest)),
    ("104:W1 157:WR 173:S1 194:SR", Light(Lighting::Darkest)),
    ("17:W1 156:WR 172:S1 193:SR", Light(Lighting::Strobe)),

    ("39:W1m 97:WRm 174:S1m 195:SRm 125:W1o 126:WRo", Teleport { to: Destination::Mark(0, Marked), is_silent: false }),
    ("207:W1m 208:WRm 209:S1m 210:SRm 268:W1o 269:WRo", Teleport { to: Destination::Mark(0, Mirrored), is_silent: true }),
    ("243:W1m 244:WRm 266:W1o 267:WRo", to_line(false)),
    ("262:W1m 263:WRm 264:W1o 265:WRo", to_line(true)),
    ("52:W1 11:S1 197:G1", Exit(Onward::Usual)),
    ("124:W1 51:S1 198:G1", Exit(Onward::Secret)),
];

/// The first of the numbers that are bit fields.
const GENERALISED: u16 = 0x2f80;

pub fn special(line: &Linedef) -> Option<Special> {
    let (code, mut effect) = match line.special {
        GENERALISED.. => generalised(line.special)?,
        number => listed(number)?,
    };
    let has = |letter| code[2..].contains(letter);
    let colour =
        ['r', 'b', 'y'].into_iter().position(has).map(|colour| Lock::TableKey(Lock::COLOURS[colour]));
    let cause = Cause {
        activation: match &code[..1] {
            "W" => Activation::Cross,
            "G" => Activation::Shoot,
            _ => Activation::Use,
        },
        repeats: &code[1..2] == "R",
        by_player: !has('o'),
        by_monsters: has('m') || has('o'),
        lock: colour.or(generalised_lock(line.special)),
    };
    if let Teleport { to: Destination::Line { id, .. }, .. } = &mut effect {
        *id = line.args[0];
    }
    Some(Special { cause, effect, tag: (!code.starts_with('D')).then_some(line.args[0]) })
}

/// The effect of a number, whatever sets it off.
pub fn effect(number: u16) -> Effect {
    listed(number).expect("it is in the table").1
}

fn listed(number: u16) -> Option<(String, Effect)> {
    let label = format!("{number}:");
    TABLE.iter().find_map(|(numbers, effect)| {
        Some((numbers.split(' ').find_map(|word| word.strip_prefix(&label))?.into(), *effect))
    })
}

fn generalised_lock(number: u16) -> Option<Lock> {
    let (key, is_by_colour) = (usize::from(number >> 6 & 7), number >> 9 & 1 == 1);
    (0x3800..0x3c00).contains(&number).then(|| match (key, is_by_colour) {
        (0, _) => Lock::AnyKey,
        (7, true) => Lock::Colours,
        (7, false) => Lock::AllKeys,
        (_, true) => Lock::TableKey(Lock::COLOURS[(key - 1) % 3]),
        (_, false) => Lock::TableKey(Lock::KEYS[key - 1]),
    })
}

fn generalised(number: u16) -> Option<(String, Effect)> {
    let bits = |first: u16, count: u16| usize::from(number >> first & ((1 << count) - 1));
    let (flag, pace) = (|bit| bits(bit, 1) == 1, [1.0, 2.0, 4.0, 8.0][bits(3, 2)]);
    let (effect, by_monsters) = match number {
        0x8000.. => return None,
        0x4000.. => {
            let plane = if number >= 0x6000 { Plane::Floor } else { Plane::Ceiling };
            let (target, change) = (bits(7, 3), bits(10, 2) | bits(5, 1) << 2);
            let by = if target == 6 { 24.0 } else { 32.0 };
            let shift = Shift::generalised(plane, flag(6), (target, by), pace, change);
            (Move(shift.crushing(if flag(12) { BLOW } else { 0.0 })), shift.change.is_none() && flag(5))
        }
        0x3c00.. => {
            let wait = [35.0, 150.0, 300.0, 1050.0][bits(8, 2)];
            (Door([OpenClose(wait), Open, CloseOpen(wait), Close][bits(5, 2)], 2.0 * pace), flag(7))
        }
        0x3800.. => (Door([OpenClose(150.0), Open][bits(5, 1)], 2.0 * pace), false),
        0x3400.. => {
            let (speed, wait) = (2.0 * pace, [35.0, 105.0, 175.0, 350.0][bits(6, 2)]);
            let lift = [LowestFloor, NextFloorDown, LowestCeiling].get(bits(8, 2));
            let lift = lift.map(|&mark| Lift { there: floor(Down, mark, 0.0, speed), wait });
            (lift.unwrap_or(Perpetual { speed, wait, lip: 0.0 }), flag(5))
        }
        0x3000.. => {
            let rise = [4.0, 8.0, 16.0, 24.0][bits(6, 2)] * [-1.0, 1.0][bits(8, 1)];
            let speed = [0.25, 0.5, 2.0, 4.0][bits(3, 2)];
            (Stairs { rise, speed, crushes: false, over_any_flat: flag(9) }, flag(5))
        }
        _ => (crusher(pace, flag(6)), flag(5)),
    };
    let code = ["W1", "WR", "S1", "SR", "G1", "GR", "D1", "DR"][bits(0, 3)];
    Some((format!("{code}{}", if by_monsters { "m" } else { "" }), effect))
}
