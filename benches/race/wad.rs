//! Just enough of the WAD format to give both programs the same level, with the start on a chosen spot.

use std::path::Path;

/// A level's lumps follow its name.
const PARTS: usize = 10;
/// The types of small pickups, which stand all over a level where a player can.
const PICKUPS: [i16; 9] = [2001, 2007, 2008, 2011, 2012, 2014, 2015, 2048, 2049];
/// In Doom's units. Nothing nearer to the spot is kept, or Doom's player would pick it up.
const CLEARING: i16 = 72;

type Lump = ([u8; 8], Vec<u8>);
/// x, y, angle, type and flags.
pub type Thing = [i16; 5];

pub struct Level {
    pub name: String,
    lumps: Vec<Lump>,
}

/// The levels of a WAD whose names are like `MAP01`.
pub fn levels(path: &Path) -> Vec<Level> {
    let bytes = std::fs::read(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let lump = |at: usize| {
        (bytes[at + 8..at + 16].try_into().unwrap(), bytes[number(at)..][..number(at + 4)].to_vec())
    };
    let lumps: Vec<Lump> = (0..number(4)).map(|index| lump(number(8) + 16 * index)).collect();
    let levels = lumps
        .windows(1 + PARTS)
        .filter(|lumps| lumps[0].0.starts_with(b"MAP") && lumps[1].0.starts_with(b"THINGS"));
    levels
        .map(|lumps| Level { name: String::from_utf8_lossy(&lumps[0].0[..5]).into(), lumps: lumps.to_vec() })
        .collect()
}

impl Level {
    fn things(&self) -> impl Iterator<Item = Thing> {
        self.lumps[1]
            .1
            .chunks_exact(10)
            .map(|bytes| bytemuck::pod_read_unaligned::<Thing>(bytes).map(i16::from_le))
    }

    /// The start, and two pickups that lie far apart in the list.
    pub fn spots(&self) -> Vec<Thing> {
        let pickups: Vec<_> = self.things().filter(|thing| PICKUPS.contains(&thing[3])).collect();
        let start = self.things().filter(|thing| thing[3] == 1).last();
        start.into_iter().chain(pickups.iter().copied().step_by((pickups.len() / 8).max(1)).take(2)).collect()
    }

    /// A PWAD of this level that starts on a spot.
    pub fn starting_at(&self, [x, y, angle, ..]: Thing) -> Vec<u8> {
        let stays = |it: &Thing| it[3] > 4 && it[0].abs_diff(x).max(it[1].abs_diff(y)) > CLEARING as u16;
        let things = [[x, y, angle, 1, 7]].into_iter().chain(self.things().filter(stays));
        let mut lumps = self.lumps.clone();
        lumps[1].1 = things.flatten().flat_map(i16::to_le_bytes).collect();
        // No floor hurts the player, and no light changes.
        lumps[8].1.chunks_exact_mut(26).for_each(|sector| sector[22..24].fill(0));
        let (mut body, mut directory) = (Vec::new(), Vec::new());
        for (name, bytes) in &lumps {
            directory.extend(
                [12 + body.len() as u32, bytes.len() as u32]
                    .into_iter()
                    .flat_map(u32::to_le_bytes)
                    .chain(*name),
            );
            body.extend(bytes);
        }
        let header = [lumps.len() as u32, 12 + body.len() as u32].map(u32::to_le_bytes).concat();
        [b"PWAD", &header[..], &body, &directory].concat()
    }
}
